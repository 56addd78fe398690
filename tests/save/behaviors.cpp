// Behaviors that loading cannot make by itself.
#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(saved_behaviors_tests)

namespace {

struct Weather : Behavior {
  using Family = Weather;
  void archive(Archive& archive) override { archive(rain); }
  int rain = 0;
};

struct Storm final : Weather {
  explicit Storm(int force) : gale(force) {}
  int gale;
};

}  // namespace

BOOST_AUTO_TEST_CASE(loading_adds_a_behavior_with_the_given_function) {
  SaveTypes types;
  types.add_behavior<Weather>(
      "weather", [](World& world) -> Behavior& { return world.add_behavior<Storm>(9); });
  World world;
  world.add_behavior<Storm>(1).rain = 4;
  const auto bytes = save_bytes(world, types);

  World other;
  for (int round = 0; round < 2; ++round) load(other, bytes, types);
  BOOST_REQUIRE_EQUAL(other.behaviors<Storm>().size(), 1U);
  BOOST_CHECK_EQUAL(other.find_behavior<Storm>()->rain, 4);
  BOOST_CHECK_EQUAL(other.find_behavior<Storm>()->gale, 9);
  CHECK_REFUSED("SaveTypes::add_behavior: the name \"weather\" is taken",
                types.add_behavior<Weather>("weather"));
}

BOOST_AUTO_TEST_SUITE_END()
