#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(bounds_tests)

BOOST_AUTO_TEST_CASE(bounds_have_their_own_material_and_hold_only_their_targets) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame, 0);
    const Body held = rig.ball({0, 0}, 0.5f, {.material = {.restitution = 1}});
    const Body free = rig.ball({0, 2});
    const Body fast = rig.ball({0, -2}, 0.05f);
    const Vec2 corner = Vec2{5, 5} * frame.unit;
    auto& bounds = rig.world.add_behavior<Bounds>(
        BoundsDef{.region = {-corner, corner}, .restitution = 0.5f, .targets = {{held, fast}}});
    for (const Body body : {held, free}) body.set_velocity(rig.to({8, 0}));
    fast.set_velocity(rig.to({390, 0}));
    rig.run(60);
    CHECK_NEAR(rig.velocity(held).x, -4, 0.01);
    CHECK_NEAR(rig.position(free).x, 8, 0.01);
    BOOST_CHECK_LT(std::abs(rig.position(fast).x), 5);
    held.teleport(rig.to({0, 40}));
    rig.run(1);
    CHECK_NEAR(rig.position(held).y, 4.5, 0.01);
    const Vec2 far{rig.world.range(), 0};
    CHECK_REFUSED("region.max", bounds.set_settings({.region = {{}, far + corner}}));
    CHECK_REFUSED("region.min", rig.world.add_behavior<Bounds>(BoundsDef{{-far, corner}}));
    rig.run(1);
    rig.world.remove_behavior(bounds);
    BOOST_CHECK_EQUAL(rig.world.bodies().size(), 3U);
  }
}

BOOST_AUTO_TEST_SUITE_END()
