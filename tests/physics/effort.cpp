#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(effort_tests)

namespace {

/// A crate on another, which is this many times lighter. Gives the top one.
Body stack(Rig& rig, float x, float ratio, float size = 1, float drop = 0) {
  rig.crate({x, size / 2}, {size, size});
  return rig.crate({x, 1.5f * size + drop}, {size, size}, {.density = ratio});
}

void configure(Rig& rig, int budget) {
  WorldDef def = rig.world.settings();
  def.allow_sleep = false;
  def.work_budget = budget;
  rig.world.set_settings(def);
}

IslandEffort effort_at(const World& world, Body body) {
  for (const IslandEffort& island : world.statistics().efforts) {
    if (inflate(island.bounds, 0.1f).contains(body.position())) return island;
  }
  return {};
}

}  // namespace

BOOST_AUTO_TEST_CASE(effort_comes_in_the_step_that_a_load_does) {
  IN_EVERY_FRAME(frame) {
    for (const float size : {0.1f, 1.0f, 5.0f}) {
      for (const float gravity : {5.0f, 50.0f}) {
        for (const float ratio : {30.0f, 1000.0f}) {
          Rig rig(frame, gravity);
          rig.floor();
          const Body top = stack(rig, 0, ratio, size);
          float lowest = 1.5f * size;
          for (int step = 0; step < 120; ++step) {
            rig.run(1);
            lowest = std::min(lowest, rig.position(top).y);
          }
          BOOST_TEST(1.5f * size - lowest < 0.012,
                     size << " m, " << gravity << " m/s2, ratio " << ratio << ": " << lowest);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_dropped_weight_does_not_crush_a_light_crate) {
  for (const float drop : {0.05f, 0.3f, 1.0f, 3.0f}) {
    for (const float ratio : {100.0f, 1000.0f}) {
      Rig rig;
      rig.floor();
      const Body top = stack(rig, 0, ratio, 1, drop);
      rig.run(300);
      CHECK_NEAR(distance(top.position(), {0, 1.5f}), 0, 0.02);
    }
  }
}

BOOST_AUTO_TEST_CASE(effort_goes_only_to_the_loaded_island_and_leaves_with_the_load) {
  Rig rig;
  configure(rig, WorldDef{}.work_budget);
  rig.floor();
  const Body light = stack(rig, -5, 1);
  const Body heavy = stack(rig, 5, 1000);
  rig.run(120);
  BOOST_TEST(effort_at(rig.world, light).substeps == 4);
  BOOST_TEST(effort_at(rig.world, heavy).substeps > 32);
  BOOST_TEST(effort_at(rig.world, heavy).strain <= 1);
  BOOST_TEST(effort_at(rig.world, heavy).bodies == 2U);
  BOOST_TEST(!rig.world.statistics().short_of_budget);

  heavy.set_mass(1);
  rig.run(120);
  BOOST_TEST(effort_at(rig.world, heavy).substeps == 4);
  BOOST_TEST(rig.world.statistics().extra_work == 0U);
}

BOOST_AUTO_TEST_CASE(stiffening_a_sunken_stack_throws_nothing) {
  for (const float ratio : {50.0f, 70.0f}) {
    Rig rig;
    configure(rig, 0);
    rig.floor();
    const Body top = stack(rig, 0, ratio);
    rig.run(180);
    const float sunk = 1.5f - top.position().y;
    BOOST_TEST(sunk > 0.02);
    BOOST_TEST(rig.world.statistics().short_of_budget);

    configure(rig, WorldDef{}.work_budget);
    for (int step = 0; step < 300; ++step) {
      rig.run(1);
      BOOST_TEST(top.position().y <= 1.5f);
      BOOST_TEST(length_squared(top.velocity()) / 2 < 10 * sunk / 4);
    }
    CHECK_NEAR(top.position().y, 1.5, 0.006);
  }
}

BOOST_AUTO_TEST_CASE(the_budget_bounds_every_step_and_serves_cheap_needs_first) {
  for (const int budget : {0, 300, 5000, 20'000}) {
    Rig rig;
    configure(rig, budget);
    rig.floor();
    const Body modest = stack(rig, -95, 30);
    for (int i = 0; i < 60; ++i)
      stack(rig, static_cast<float>(3 * i - 90), 300, 1, i % 2 == 0 ? 0 : 1);
    for (int step = 0; step < 120; ++step) {
      rig.run(1);
      BOOST_TEST(rig.world.statistics().extra_work <= static_cast<std::size_t>(budget));
    }
    if (budget >= 5000) BOOST_TEST(!effort_at(rig.world, modest).short_of_budget);
    if (budget != 5000) BOOST_TEST(rig.world.statistics().short_of_budget == (budget < 5000));
  }
}

BOOST_AUTO_TEST_CASE(care_buys_stiffness_and_none_asks_for_nothing) {
  const auto sinks = [](float care) {
    Rig rig;
    configure(rig, WorldDef{}.work_budget);
    rig.floor();
    const Body top = stack(rig, 0, 50);
    for (const Body body : rig.world.bodies()) body.set_care(care);
    rig.run(400);
    BOOST_TEST((rig.world.statistics().extra_work == 0) == (care == 0));
    return 1.5f - top.position().y;
  };
  BOOST_TEST(sinks(16) < sinks(1) / 6);
  BOOST_TEST(sinks(0) > 6 * sinks(1));

  Rig rig;
  CHECK_REFUSED("care", rig.world.add_body({.care = -1}));
  CHECK_REFUSED("care", rig.crate({}).set_care(not_a_number));
  CHECK_REFUSED("work_budget", World({.work_budget = -1}));
}

BOOST_AUTO_TEST_CASE(a_slab_under_a_column_does_not_hide_its_strain) {
  for (const float slab_density : {0.5f, 1000.0f}) {
    Rig rig;
    configure(rig, WorldDef{}.work_budget);
    rig.floor();
    rig.crate({0, 0.5f}, {60, 1}, {.density = slab_density});
    Body top;
    for (int i = 0; i < 30; ++i)
      top = rig.crate({i % 2 == 0 ? 0.01f : -0.01f, 1.5f + static_cast<float>(i)});
    rig.run(900);
    CHECK_NEAR(distance(top.position(), {-0.01f, 30.5f}), 0, 0.03);
  }
}

BOOST_AUTO_TEST_CASE(a_strained_stack_sleeps_and_wakes_with_its_effort) {
  Rig rig;
  rig.floor();
  const Body top = stack(rig, 0, 1000);
  rig.run(180);
  BOOST_TEST(top.sleeping());
  const float height = top.position().y;
  top.wake();
  rig.run(10);
  CHECK_NEAR(top.position().y, height, 0.001);
}

BOOST_AUTO_TEST_CASE(a_limb_caught_through_another_is_not_torn_open_by_effort) {
  for (const float size : {0.1f, 0.5f}) {
    for (const float offset : {0.0f, 0.1f, 0.2f}) {
      Rig rig({}, 0);
      configure(rig, WorldDef{}.work_budget);
      const auto limb = [&](Vec2 at, Vec2 half, int group) {
        const ShapeDef def{.filter = {.group = group}};
        const Vec2 extent = Vec2{std::abs(half.x), std::abs(half.y)} * 2 + Vec2{size, size};
        return rig.world.add_joint(RevoluteJointDef{.a = rig.crate(at - half, extent, def),
                                                    .b = rig.crate(at + half, extent, def),
                                                    .anchor = at});
      };
      limb({2 * size, 0}, {3 * size, 0}, -1);
      const Joint knee = limb({0, offset * size}, {0, size}, -2);
      rig.run(180);
      BOOST_TEST(distance(knee.anchor_a(), knee.anchor_b()) < 0.1f * size,
                 size << " m, offset " << offset);
      BOOST_TEST(!rig.world.statistics().short_of_budget);
    }
  }
}

BOOST_AUTO_TEST_CASE(effort_rolls_back_and_is_the_same_on_any_number_of_threads) {
  std::vector<std::uint64_t> hashes;
  for (const int threads : {1, 2, 5}) {
    Rig rig;
    WorldDef def = rig.world.settings();
    def.threads = threads;
    def.work_budget = 6000;
    rig.world.set_settings(def);
    rig.floor();
    for (int i = 0; i < 40; ++i) {
      const auto n = static_cast<float>(i);
      stack(rig, 3 * n - 90, 10 + 20 * n, 1, n / 20);
    }
    rig.run(15);
    const Snapshot snapshot = rig.world.snapshot();
    for (int round = 0; round < 2; ++round) {
      rig.world.restore(snapshot);
      rig.run(60);
      hashes.push_back(rig.world.state_hash());
    }
  }
  BOOST_TEST(std::ranges::count(hashes, hashes[0]) == 6);
}

BOOST_AUTO_TEST_CASE(a_body_that_is_leaving_an_overlap_touches_however_stiff_its_island_is) {
  for (const float ratio : {1.0f, 100.0f, 3000.0f}) {
    for (const float speed : {4.0f, 6.0f, 10.0f}) {
      Rig rig;
      rig.floor();
      const Body top = stack(rig, 0, ratio);
      rig.run(10);
      const Body leaving = rig.crate(top.position() + Vec2{0, 0.6f});
      leaving.set_velocity({0, speed});
      rig.run(1);
      BOOST_TEST_INFO_SCOPE("ratio " << ratio << ", speed " << speed);
      BOOST_REQUIRE_LT(leaving.position().y - top.position().y, 0.9f);
      BOOST_CHECK_EQUAL(leaving.contacts().size(), 1U);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
