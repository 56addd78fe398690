// The kinds of field that a state may have. Each must reach the world's hash.
#include <array>
#include <optional>
#include <set>
#include <variant>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(state_fields_tests)

namespace {

struct Flags {
  bool armed : 1 = false;
  unsigned charges : 3 = 0;
};

struct Mixed {
  std::optional<Vec2> target{};
  std::variant<int, float> level{};
  Body handle{};
  std::array<int, 2> ammunition{};
  Flags flags{};
};

}  // namespace

BOOST_AUTO_TEST_CASE(every_kind_of_field_is_hashed_even_a_bit_field) {
  World world;
  const Body body = world.add_body({});
  const State<Mixed> state = add_state(world, Mixed{});
  const std::array values{Mixed{},
                          Mixed{.target = Vec2{}},
                          Mixed{.level = 0.0f},
                          Mixed{.handle = body},
                          Mixed{.ammunition = {0, 1}},
                          Mixed{.flags = {.armed = true}},
                          Mixed{.flags = {.charges = 5}}};
  std::set<decltype(world.state_hash())> hashes;
  for (const Mixed& value : values) {
    *state = value;
    hashes.insert(world.state_hash());
  }
  BOOST_CHECK_EQUAL(hashes.size(), values.size());
}

BOOST_AUTO_TEST_SUITE_END()
