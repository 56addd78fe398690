#include "options.hpp"

#include <CLI/CLI.hpp>
#include <type_traits>

namespace samples {

std::optional<int> parse_options(int argc, char** argv, const std::string& about,
                                 const std::vector<Option>& options) {
  CLI::App app(about);
  for (const Option& option : options) {
    std::visit(
        [&]<class T>(T* value) {
          if constexpr (std::is_same_v<T, bool>) {
            app.add_flag(option.name, *value, option.help);
          } else {
            CLI::Option* added = app.add_option(option.name, *value, option.help);
            if constexpr (std::is_same_v<T, int>)
              added->check(CLI::Range(0, 100'000'000).description(""));
          }
        },
        option.value);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  return std::nullopt;
}

}  // namespace samples
