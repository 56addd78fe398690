#include <functional>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(sleep_tests)

BOOST_AUTO_TEST_CASE(a_stack_wakes_when_its_support_changes) {
  using Change = std::function<void(Rig&, Body shelf, Body lowest)>;
  const std::vector<Change> changes{
      [](Rig&, Body, Body lowest) { lowest.destroy(); },
      [](Rig&, Body shelf, Body) { shelf.destroy(); },
      [](Rig& rig, Body shelf, Body) { shelf.teleport(rig.to({0, -3})); },
      [](Rig& rig, Body shelf, Body) { shelf.shapes()[0].set_geometry(rig.box({4, 0.5f})); },
      [](Rig&, Body shelf, Body) { shelf.shapes()[0].set_material({.surface_speed = 1}); },
      [](Rig& rig, Body, Body) { rig.world.set_gravity(rig.to({0, -5})); }};
  IN_EVERY_FRAME(frame) {
    for (const Change& change : changes) {
      Rig rig(frame);
      const Body shelf = rig.block({0, -0.5f}, {4, 1});
      rig.block({20, -0.5f}, {4, 1});
      std::vector<Body> near;
      std::vector<Body> far;
      for (const float y : {0.5f, 1.5f, 2.5f, 3.5f, 4.5f}) {
        near.push_back(rig.crate({0, y}));
        far.push_back(rig.crate({20, y}));
      }
      rig.run(120);
      BOOST_REQUIRE_EQUAL(rig.world.statistics().asleep, 10U);
      change(rig, shelf, near[0]);
      rig.run(1);
      BOOST_CHECK(!near[1].sleeping() && !near[4].sleeping());
      BOOST_CHECK_EQUAL(far[4].sleeping(), &change != &changes.back());
    }
  }
}

BOOST_AUTO_TEST_CASE(islands_sleep_and_wake_as_one) {
  Rig rig;
  rig.floor();
  const Body lower = rig.crate({0, 0.5f});
  const Body upper = rig.crate({0, 1.5f});
  rig.run(2);
  lower.sleep();
  BOOST_CHECK(upper.sleeping());
  rig.ball({0, 4});
  rig.run(45);
  BOOST_CHECK(!lower.sleeping() && rig.seen<BodySlept>().size() == 2 &&
              rig.seen<BodyWoke>().size() == 2);
  BOOST_CHECK(rig.world.events<BodyMoved>().size() == 3 && rig.world.islands().size() == 1);
}

BOOST_AUTO_TEST_CASE(bouncy_balls_in_a_bin_fall_asleep) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    rig.floor();
    for (const float x : {-2.5f, 2.5f}) rig.block({x, 20}, {1, 40});
    Random random(1);
    for (int i = 0; i < 100; ++i)
      rig.ball({static_cast<float>(i % 5) * 0.7f - 1.4f + random.uniform(-0.1f, 0.1f),
                1 + std::floor(static_cast<float>(i) / 5) * 0.6f},
               0.25f, {.material = {.restitution = 0.8f}});
    for (int step = 0; step < 1200; ++step) rig.world.step();
    BOOST_CHECK_EQUAL(rig.world.statistics().asleep, 100U);
  }
}

BOOST_AUTO_TEST_SUITE_END()
