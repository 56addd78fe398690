// What may differ from one system to the next, beside the hashes that the determinism test pins.
//
//   test_platform              checks this system by itself
//   test_platform save FILE    saves a game, and prints the hash that it goes on to
//   test_platform resume FILE  loads that, on any system, and must print the same
#include <cinttypes>
#include <cstdio>
#include <string_view>

#include "checks.hpp"
#include "require.hpp"

int main(int argc, char** argv) {
  if (argc == 1) {
    check_rollback_of_scripts();
    check_threads();
    check_files();
#ifdef WITH_NET
    check_udp();
#endif
    return 0;
  }
  const std::string_view command = argv[1];
  require(argc == 3 && (command == "save" || command == "resume"),
          "the arguments are `save FILE` or `resume FILE`");
  std::printf("%" PRIu64 "\n", command == "save" ? save_game(argv[2]) : resume_game(argv[2]));
}
