#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(grab_tests)

BOOST_AUTO_TEST_CASE(pointers_grab_drag_throw_and_poke) {
  using Kind = GrabEvent::Kind;
  IN_EVERY_FRAME(frame) {
    Rig rig(frame, 0);
    const Body crate = rig.crate({0, 0});
    const Body other = rig.crate({0, -5});
    auto& particles = rig.world.add_behavior<Particles>();
    const ParticleId speck = particles.add({.position = rig.to({0, 5})});
    auto& grab = rig.world.add_behavior<Grab>();
    BOOST_CHECK(grab.press(1, {}) && grab.press(2, rig.to({0, 5.1f})) &&
                !grab.press(3, rig.to({9, 9})));
    BOOST_CHECK(grab.poke(3, other.position(), rig.to({0, -2})));
    rig.run(1);
    BOOST_REQUIRE_EQUAL(grab.events().size(), 4U);
    BOOST_CHECK(grab.events()[0].body == crate && grab.events()[1].particle == speck);
    BOOST_CHECK(grab.events()[2].kind == Kind::missed && grab.events()[3].kind == Kind::poked);
    CHECK_NEAR(rig.velocity(other).y, -2, 1e-4);
    for (int i = 1; i <= 60; ++i) {
      grab.move(1, rig.to({static_cast<float>(i) / 10, 0}));
      grab.move(2, rig.to({static_cast<float>(-i) / 20, 5.1f}));
      rig.run(1);
    }
    CHECK_NEAR(rig.position(crate).x, 6, 0.3);
    grab.release(1);
    grab.release(2);
    rig.run(1);
    BOOST_CHECK(grab.events()[1].kind == Kind::released && rig.world.joints().empty());
    CHECK_NEAR(rig.velocity(crate).x, 6, 0.01);
    CHECK_NEAR(rig.from(particles.velocity(speck)).x, -3, 0.01);

    grab.press(1, crate.position());
    crate.destroy();
    rig.run(1);
    BOOST_CHECK(!grab.holding(1) && grab.events().back().kind == Kind::released);
  }
}

BOOST_AUTO_TEST_CASE(a_pointer_keeps_to_its_own_set_of_particles) {
  World world({.gravity = {0, 0}});
  auto& first = world.add_behavior<Particles>();
  auto& second = world.add_behavior<Particles>();
  const ParticleId held = first.add(ParticleDef{});
  const ParticleId idle = second.add({.position = {5, 0}});
  CHECK_REFUSED("another set", second.position(held));
  CHECK_REFUSED("another set", second.add(DistanceConstraint{idle, held}));
  auto& grab = world.add_behavior<Grab>();
  grab.press(1, {});
  second.set_priority(1);
  grab.move(1, {0, 1});
  world.step();
  CHECK_NEAR(first.position(held).y, 1, 1e-5);
  world.remove_behavior(first);
  world.step();
  BOOST_CHECK(!grab.holding(1) && second.position(idle) == Vec2(5, 0));
  world.remove_behavior(second);
  auto& third = world.add_behavior<Particles>();
  third.add(ParticleDef{});
  BOOST_CHECK(!third.valid(held) && !third.valid(idle));
}

BOOST_AUTO_TEST_SUITE_END()
