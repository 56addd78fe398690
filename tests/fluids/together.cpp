// Liquids with soft bodies and with things that break.
#include <cstdint>

#include "test.hpp"

import rig;
using namespace rig;

#include "../save/matter.hpp"

BOOST_AUTO_TEST_SUITE(fluids_with_other_matter)

namespace {

std::uint64_t hash_after(World& world, int steps) {
  for (; steps > 0; --steps) world.step();
  return world.state_hash();
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_jelly_of_half_the_density_floats_half_under_and_lets_no_water_in) {
  World world;
  matter::build(world);
  hash_after(world, 420);
  const fluids::Fluid& fluid = *world.find_behavior<fluids::Fluid>();
  const softbody::Jelly jelly = softbody::jellies(world)[0];
  const Results<fluids::Drop> pool = fluid.overlap(Box{{3, 9}, {-1.5f, 0}});
  const float level =
      (static_cast<float>(pool.size()) * fluid.drop_area() + jelly.mass() / 2) / 2.725f;
  CHECK_NEAR(jelly.center().y, level, 0.1);
  BOOST_CHECK_LT(length(jelly.velocity()), 0.2f);
  BOOST_CHECK(std::ranges::none_of(
      pool, [&](const fluids::Drop& drop) { return jelly.contains(drop.position); }));
}

BOOST_AUTO_TEST_CASE(a_burst_dam_drains_into_a_crater_and_all_of_it_rolls_back_and_saves) {
  World world({.threads = 2});
  matter::build(world);
  hash_after(world, 60);
  World loaded;
  load(loaded, save_bytes(world));
  const Snapshot before = world.snapshot();
  const auto flood = [](World& in) {
    matter::throw_stone(in);
    hash_after(in, 30);
    destruction::carve(*in.find_body("ground"), Circle{1, {2, 0}});
    return hash_after(in, 200);
  };
  const std::uint64_t after = flood(world);
  const fluids::Fluid& fluid = *world.find_behavior<fluids::Fluid>();
  BOOST_CHECK_GT(
      static_cast<float>(fluid.overlap(Box{{2, 1}, {2, -0.5f}}).size()) * fluid.drop_area(), 1);
  for (const fluids::Drop& drop : fluid.drops())
    BOOST_REQUIRE(drop.position.y > 0 || distance(drop.position, {2, 0}) < 1.02f);
  BOOST_CHECK_EQUAL(flood(loaded), after);
  world.restore(before);
  BOOST_CHECK_EQUAL(flood(world), after);
}

BOOST_AUTO_TEST_SUITE_END()
