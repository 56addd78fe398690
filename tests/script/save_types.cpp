// Scripts and states in an archive of a game's own.
#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <variant>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(save_types_tests)

namespace {

enum class Bracket : std::uint8_t { open, close };
using Tokens = std::deque<std::variant<Bracket, std::int64_t, float, double, std::string>>;

/// Writes to the back of a queue, and reads from its front.
class Tape final : public Archive {
 public:
  Tape(World& home, Tokens& tokens, bool reads) : Archive(home, reads), tokens_(tokens) {}

 private:
  template <class T>
  void transfer(T& value) {
    if (!loading()) return void(tokens_.emplace_back(value));
    value = std::get<T>(tokens_.at(0));
    tokens_.pop_front();
  }
  void bracket(Bracket which) { transfer(which); }

  void integer(std::int64_t& value) override { transfer(value); }
  void real(float& value) override { transfer(value); }
  void real(double& value) override { transfer(value); }
  void text(std::string& value) override { transfer(value); }
  void open() override { bracket(Bracket::open); }
  void close() override { bracket(Bracket::close); }
  bool at_end() override {
    if (tokens_.empty()) return true;
    const auto* next = std::get_if<Bracket>(&tokens_.front());
    return next != nullptr && *next == Bracket::close;
  }

  Tokens& tokens_;
};

struct Score {
  int points = 0;
};

Script<> earn(World& world, int wage) {
  for (;; co_await next_step()) component<Score>(world)->points += wage;
}

/// Takes no owner at all.
struct NoOwners {
  template <class O, class... Rest>
  static bool restart(Rest&&...) {
    return false;
  }
};

struct Saved {
  Saved() {
    types.add_value<Score>("score");
    start(world, earn, 5);
    for (int i = 0; i < 3; ++i) world.step();
  }
  /// The problem with it, if there is one.
  std::string copy_into(World& other) {
    Tokens tokens;
    Tape writer(world, tokens, false);
    types.archive(writer);
    scripting::SaveTypes::prepare_to_load(other);
    Tape reader(other, tokens, true);
    types.archive(reader);
    return reader.error() ? reader.error()->what() : "";
  }

  World world;
  scripting::SaveTypes types;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(scripts_and_states_go_through_any_archive, Saved) {
  types.add_script("earn", earn);
  BOOST_CHECK(types.unsavable(world).empty());
  World other;
  start(other, earn, 1000);
  BOOST_CHECK_EQUAL(copy_into(other), "");
  BOOST_CHECK_EQUAL(component<Score>(other)->points, 15);
  other.step();
  BOOST_CHECK_EQUAL(component<Score>(other)->points, 20);
}

BOOST_FIXTURE_TEST_CASE(what_has_no_name_is_listed_and_left_out, Saved) {
  BOOST_REQUIRE_EQUAL(types.unsavable(world).size(), 1U);
  check_contains(types.unsavable(world)[0], "earn");
  World other;
  BOOST_CHECK_EQUAL(copy_into(other), "");
  BOOST_CHECK(list_scripts(other).empty());
  CHECK_REFUSED("the name \"score\" is taken", types.add_value<int>("score"));
}

BOOST_FIXTURE_TEST_CASE(the_given_owners_restart_a_script, Saved) {
  types.add_script("earn", earn, NoOwners());
  World other;
  check_contains(copy_into(other), "an owner of the wrong kind");
}

BOOST_AUTO_TEST_SUITE_END()
