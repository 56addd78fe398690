#include <any>
#include <memory>
#include <range/v3/view/filter.hpp>
#include <stdexcept>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(hooks_tests)

BOOST_AUTO_TEST_CASE(behaviors_run_by_phase_then_priority_then_age) {
  World world;
  std::string log;
  const auto add = [&](char letter, Phase phase, int priority) -> Behavior& {
    return world.add_behavior(phase, [&log, letter](World&) { log += letter; },
                              {.priority = priority});
  };
  add('z', Phase::after_step, 9);
  Behavior& a = add('a', Phase::before_solve, 0);
  add('b', Phase::before_solve, 0);
  add('c', Phase::before_solve, 5);
  add('f', Phase::apply_forces, -5);
  const auto order = [&] {
    log.clear();
    world.step();
    return log;
  };
  BOOST_CHECK_EQUAL(order(), "fcabz");
  const Snapshot past = world.snapshot();
  a.set_priority(6);
  add('n', Phase::before_step, 0);
  BOOST_CHECK_EQUAL(order(), "nfacbz");
  world.remove_behavior(a);
  BOOST_CHECK_EQUAL(order(), "nfcbz");
  world.restore(past);
  BOOST_CHECK_EQUAL(order(), "fcabz");
  BOOST_CHECK_EQUAL(a.priority(), 0);
}

BOOST_AUTO_TEST_CASE(a_hook_may_add_and_remove_behaviors_itself_included) {
  World world;
  int runs = 0;
  Behavior* self = nullptr;
  self = &world.add_behavior(Phase::before_step, [&](World& w) {
    w.remove_behavior(*self);
    w.add_behavior(Phase::after_solve, [&](World&) { ++runs; });
  });
  world.step();
  world.step();
  BOOST_CHECK_EQUAL(runs, 2);
  BOOST_CHECK_EQUAL(world.behaviors().size(), 1U);
}

BOOST_AUTO_TEST_CASE(a_mutable_lambda_rolls_back_or_says_that_it_cannot) {
  World world;
  int seen = 0;
  world.add_behavior(Phase::before_step, [&seen, count = 0](World&) mutable { seen = ++count; });
  world.step();
  const Snapshot past = world.snapshot();
  world.step();
  world.restore(past);
  world.step();
  BOOST_CHECK_EQUAL(seen, 2);
  world.add_behavior(Phase::before_step,
                     [n = std::make_unique<int>()](World&) mutable { n.reset(); },
                     {.name = "hoarder"});
  CHECK_REFUSED("hoarder", world.snapshot());
}

BOOST_AUTO_TEST_CASE(a_behavior_that_throws_changes_nothing_else) {
  Rig calm, troubled;
  for (Rig* rig : {&calm, &troubled}) {
    rig->floor();
    for (const float y : {0.5f, 1.6f, 2.7f}) rig->crate({y / 9, y});
  }
  for (int phase = 0; phase <= static_cast<int>(Phase::after_step); ++phase)
    troubled.world.add_behavior(static_cast<Phase>(phase),
                                [](World&) { throw std::runtime_error("oops"); });
  for (int i = 0; i < 60; ++i) {
    calm.world.step();
    CHECK_REFUSED("oops", troubled.world.step());
  }
  BOOST_CHECK_EQUAL(calm.world.state_hash(), troubled.world.state_hash());
}

BOOST_AUTO_TEST_CASE(bad_settings_are_refused_and_change_nothing) {
  World world;
  CHECK_REFUSED("order is 99", world.add_behavior<Attractor>(AttractorDef{.order = 99}));
  CHECK_REFUSED("least corner first", world.add_behavior<Buoyancy>(BuoyancyDef{{{1, 1}, {0, 2}}}));
  BOOST_CHECK(world.behaviors().empty());
  auto& drag = world.add_behavior<Drag>();
  const std::uint64_t before = world.state_hash();
  CHECK_REFUSED("linear is nan", drag.set_settings({.linear = not_a_number}));
  BOOST_CHECK_EQUAL(world.state_hash(), before);
  drag.set_settings({.linear = 3});
  BOOST_CHECK_NE(world.state_hash(), before);
  BOOST_CHECK(world.find_behavior<Field>() == &drag &&
              drag.name().find("Drag") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(bodies_are_found_by_tag_component_point_and_predicate) {
  struct Health {
    int points = 3;
  };
  Rig rig;
  World& world = rig.world;
  const Body a = rig.crate({0, 0});
  const Body b = rig.ball({0.6f, 0});
  a.add_shape(Circle{.radius = 0.4f});
  for (const char* tag : {"wood", "red", "wood"}) a.add_tag(tag);
  b.add_tag("red");
  component<Health>(b);
  BOOST_CHECK(a.tags().size() == 2 && a.tags()[1] == "red" && !b.has_tag("wood"));
  BOOST_CHECK(world.bodies_tagged("red").size() == 2 && bodies_with<Health>(world)[0] == b);
  BOOST_CHECK(world.bodies_at({0.3f, 0}).size() == 2 && world.bodies_at({-0.3f, 0}).size() == 1);
  BOOST_CHECK(world.bodies_where([](Body body) { return body.position().x > 0; })[0] == b);
  int wooden = 0;
  const auto is_wood = [](Body body) { return body.has_tag("wood"); };
  for (const Body body : world.bodies_tagged("red") | ranges::views::filter(is_wood))
    wooden += body == a;
  BOOST_CHECK_EQUAL(wooden, 1);
  CHECK_REFUSED("length is 64", a.add_tag(std::string(64, 'x')));

  const Snapshot past = world.snapshot();
  a.remove_tag("wood");
  b.destroy();
  BOOST_CHECK(rig.ball({}).tags().empty() && world.bodies_tagged("wood").empty());
  world.restore(past);
  BOOST_CHECK(a.has_tag("wood") && b.has_tag("red"));
}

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
