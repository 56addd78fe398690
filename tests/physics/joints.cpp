#include <algorithm>
#include <cmath>
#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(joints_tests)

namespace {

/// A unit crate of mass 1 at the origin, and a fixed post.
struct Pair : Rig {
  explicit Pair(float gravity = 10, const Frame& in = {}) : Rig(in, gravity) {}

  /// The period of what `measure` gives, from its rising crossings of zero.
  template <class Measure>
  float period(Measure measure) {
    std::vector<float> times;
    for (int step = 0; times.size() < 3 && step < 2000; ++step) {
      const float before = measure();
      run(1);
      if (before < 0 && measure() >= 0)
        times.push_back(static_cast<float>(step) + before / (before - measure()));
    }
    return (times.back() - times.front()) / 120;
  }

  Body post = world.add_body({.type = BodyType::fixed});
  Body body = crate({});
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_hinged_body_swings_as_a_physical_pendulum) {
  Pair p;
  const Joint hinge =
      p.world.add_joint(RevoluteJointDef{.a = p.post, .b = p.body, .anchor = {0, 2}});
  p.body.set_velocity({0.2f, 0});
  CHECK_NEAR(p.period([&] { return hinge.angle(); }), 2 * pi * std::sqrt((4 + 1.0 / 6) / 20), 0.01);
  CHECK_NEAR(hinge.force().y, 10, 0.05);
}

BOOST_AUTO_TEST_CASE(a_hinge_stops_at_270_degrees_with_no_jolt_at_180) {
  IN_EVERY_FRAME(frame) {
    Pair p(0, frame);
    const float end = p.turn(radians(270));
    const Joint hinge = p.world.add_joint(
        RevoluteJointDef{.a = p.post,
                         .b = p.body,
                         .limit = Limit{std::min(0.0f, end), std::max(0.0f, end)},
                         .motor = Motor{p.turn(2), 100 * frame.unit * frame.unit}});
    for (int step = 0; step < 138; ++step) {
      p.run(1);
      CHECK_NEAR(hinge.angular_speed(), p.turn(2), 1e-3);
    }
    p.run(30);
    CHECK_NEAR(hinge.angle(), end, 0.01);
  }
}

BOOST_AUTO_TEST_CASE(a_motor_gives_no_more_than_its_torque) {
  Pair p(0);
  const Joint hinge =
      p.world.add_joint(RevoluteJointDef{.a = p.post, .b = p.body, .motor = Motor{100, 0.5f}});
  p.run(60);
  CHECK_NEAR(hinge.angular_speed(), 3, 1e-3);
  CHECK_NEAR(hinge.torque(), 0.5, 1e-4);
  hinge.set_motor(std::nullopt);
  p.run(60);
  CHECK_NEAR(hinge.angle(), 4.5, 0.01);
}

BOOST_AUTO_TEST_CASE(a_motor_of_any_strength_stops_at_its_limit) {
  // The last kind bears a long chain with a heavy load, which brings in the direct solver.
  for (int kind = 0; kind < 4; ++kind) {
    for (const float force : {1e2f, 1e4f, 1e6f, 1e12f, unlimited}) {
      for (const float speed : {-20.0f, -1.0f, 0.5f, 7.0f}) {
        Pair p(0);
        const Motor motor{speed, force};
        const RevoluteJointDef hinge{
            .a = p.post, .b = p.body, .limit = Limit{-1, 1}, .motor = motor};
        const std::vector<JointDef> defs{
            hinge,
            PrismaticJointDef{.a = p.post, .b = p.body, .limit = Limit{-1, 1}, .motor = motor},
            DistanceJointDef{.a = p.post,
                             .b = p.body,
                             .anchor_a = {-3, 0},
                             .limit = Limit{2, 4},
                             .motor = motor},
            hinge};
        const Joint joint = p.world.add_joint(defs[kind]);
        Body last = p.body;
        for (int link = 1; kind == 3 && link <= 60; ++link) {
          const auto depth = static_cast<float>(link);
          const Body next =
              p.world.add_body({.position = {0, 0.5f - depth}, .mass = link < 60 ? 1 : 1e5f});
          next.add_shape(Box{.size = {0.1f, 1}}, {.filter = {.mask = 0}});
          next.set_constant_force({0, -10 * next.mass()});
          p.world.add_joint(RevoluteJointDef{.a = last, .b = next, .anchor = {0, 1 - depth}});
          last = next;
        }
        const auto travel = [&] {
          return kind % 3 == 0 ? joint.angle() : joint.translation() - (kind == 2 ? 3.0f : 0.0f);
        };
        float farthest = 0;
        for (int step = 0; step < 240; ++step) {
          p.world.step();
          farthest = std::max(farthest, std::abs(travel()));
          if (kind == 3 && step == 10) BOOST_CHECK(p.world.statistics().efforts[0].direct);
        }
        BOOST_TEST_INFO_SCOPE("kind " << kind << ", " << force << " at " << speed);
        CHECK_NEAR(travel(), std::copysign(1.0f, speed), 0.005);
        BOOST_CHECK_LT(farthest, 1.05f);
        BOOST_CHECK(kind == 3 || p.body.sleeping());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(springs_ring_at_their_frequency) {
  const Spring spring{.hertz = 1.5f, .damping_ratio = 0};
  for (int kind = 0; kind < 6; ++kind) {
    Pair p(0);
    const std::vector<JointDef> defs{
        RevoluteJointDef{.a = p.post, .b = p.body, .spring = spring},
        WeldJointDef{.a = p.post, .b = p.body, .angular_spring = spring},
        DistanceJointDef{.a = p.post, .b = p.body, .anchor_a = {-3, 0}, .spring = spring},
        PrismaticJointDef{.a = p.post, .b = p.body, .spring = spring},
        WheelJointDef{.a = p.post, .b = p.body, .axis = {1, 0}, .spring = spring},
        WeldJointDef{.a = p.post, .b = p.body, .linear_spring = spring}};
    p.world.add_joint(defs[kind]);
    kind < 2 ? p.body.set_angular_velocity(3) : p.body.set_velocity({3, 0});
    CHECK_NEAR(p.period([&] { return kind < 2 ? p.body.angle() : p.body.position().x; }), 1 / 1.5,
               0.005);
  }
}

BOOST_AUTO_TEST_CASE(a_distance_joint_is_a_rod_a_rope_or_a_winch) {
  Pair p;
  const Joint joint = p.world.add_joint(
      DistanceJointDef{.a = p.post, .b = p.body, .local = LocalAnchors{.a = {0, 2}}});
  p.run(30);
  CHECK_NEAR(joint.translation(), 2, 1e-3);
  CHECK_NEAR(joint.force().y, 10, 0.01);
  joint.set_limit(Limit{.upper = 4});
  p.run(30);
  CHECK_NEAR(joint.speed(), 5, 0.02);
  p.run(30);
  CHECK_NEAR(joint.translation(), 4, 2e-3);
  joint.set_motor(Motor{-1, 20});
  p.run(60);
  CHECK_NEAR(joint.translation(), 3.05, 0.02);
  joint.set_motor({});
  joint.set_limit({});
  joint.set_length(1);
  p.run(60);
  CHECK_NEAR(joint.translation(), 1, 2e-3);
}

BOOST_AUTO_TEST_CASE(a_slider_falls_along_its_axis_to_its_limit) {
  Pair p;
  const Joint slider = p.world.add_joint(PrismaticJointDef{
      .a = p.post, .b = p.body, .anchor = {1, 0}, .axis = {3, -4}, .limit = Limit{0, 6}});
  p.run(60);
  CHECK_NEAR(slider.speed(), 8, 0.01);
  CHECK_NEAR(slider.angle(), 0, 1e-3);
  p.run(60);
  CHECK_NEAR(distance(p.body.position(), {3.6f, -4.8f}), 0, 0.005);
  slider.set_motor(Motor{-2, 100});
  p.run(30);
  CHECK_NEAR(slider.speed(), -2, 0.01);
}

BOOST_AUTO_TEST_CASE(a_wheel_sags_on_its_spring_and_is_driven) {
  Pair p;
  const Joint wheel = p.world.add_joint(
      WheelJointDef{.a = p.post, .b = p.body, .spring = Spring{1, 1}, .motor = Motor{3, 50}});
  p.run(180);
  CHECK_NEAR(wheel.translation(), -10 / (4 * pi * pi), 1e-3);
  CHECK_NEAR(wheel.angular_speed(), 3, 1e-3);
  wheel.set_limit(Limit{-0.1f, 0.1f});
  p.run(60);
  CHECK_NEAR(wheel.translation(), -0.1, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_weld_carries_its_moment_and_breaks_past_its_strength) {
  Pair p;
  const Joint weld =
      p.world.add_joint(WeldJointDef{.a = p.post, .b = p.body, .anchor = {-0.5f, 0}});
  p.run(25);
  CHECK_NEAR(weld.torque(), 5, 0.05);
  CHECK_NEAR(weld.angle(), 0, 1e-3);
  weld.set_strength({.force = 11, .torque = 6});
  p.run(5);
  BOOST_REQUIRE(weld.valid());
  weld.set_strength({.torque = 4});
  p.run(1);
  BOOST_CHECK(!weld.valid() && p.seen<JointBroke>().size() == 1 &&
              p.seen<JointBroke>()[0].joint == weld);
}

BOOST_AUTO_TEST_CASE(a_welded_beam_stays_straight) {
  Pair p;
  Body tip = p.post;
  for (int i = 1; i <= 8; ++i) {
    const auto x = static_cast<float>(i);
    const Body piece = p.crate({x + 0.5f, 5}, {1, 0.4f});
    p.world.add_joint(WeldJointDef{.a = tip, .b = piece, .anchor = {x, 5}});
    tip = piece;
  }
  p.run(240);
  CHECK_NEAR(tip.position().y, 5, 0.02);
}

BOOST_AUTO_TEST_CASE(motor_and_mouse_joints_reach_their_targets_with_bounded_force) {
  Pair p(0);
  const Joint motor = p.world.add_joint(
      MotorJointDef{.a = p.post, .b = p.body, .offset = Vec2{9, 0}, .angle = 1.0f, .max_force = 2});
  p.run(30);
  CHECK_NEAR(p.body.velocity().x, 1, 1e-3);
  motor.set_max_force(unlimited);
  motor.set_target({1, 2}, -1);
  p.run(60);
  CHECK_NEAR(distance(p.body.position(), {1, 2}) + std::abs(p.body.angle() + 1), 0, 1e-3);
  motor.destroy();
  p.world.set_gravity({0, -10});
  p.world.add_joint(MouseJointDef{.body = p.body, .anchor = p.body.position(), .spring = {2, 1}})
      .set_target({5, 5});
  p.run(120);
  CHECK_NEAR(distance(p.body.position(), {5, 5 - 10 / (16 * pi * pi)}), 0, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_friction_joint_slows_steadily) {
  Pair p(0);
  p.world.add_joint(FrictionJointDef{.a = p.post, .b = p.body, .max_force = 2, .max_torque = 0.5f});
  p.body.set_velocity({3, 4});
  p.body.set_angular_velocity(6);
  p.run(240);
  CHECK_NEAR(length(p.body.position()), 25.0 / 4, 0.02);
  CHECK_NEAR(p.body.angle(), 6, 0.02);
}

BOOST_AUTO_TEST_CASE(gears_and_racks_keep_their_ratio) {
  Pair p(0);
  const Body wheel = p.ball({3, 0});
  const Body rack = p.crate({6, 0});
  p.world.add_joint(RevoluteJointDef{.a = p.post, .b = p.body, .motor = Motor{4, 100}});
  const Joint gear = p.world.add_joint(GearJointDef{.a = p.body, .b = wheel, .ratio = 0.5f});
  p.world.add_joint(GearJointDef{.a = wheel, .b = rack, .ratio = 0.25f, .rack_axis = Vec2{0, 1}});
  p.run(300);
  CHECK_NEAR(p.body.angle(), 20, 0.1);
  CHECK_NEAR(wheel.angle(), -p.body.angle() / 2, 1e-3);
  CHECK_NEAR(rack.position().y, p.body.angle() / 8, 1e-3);
  gear.set_ratio(-1);
  p.run(30);
  CHECK_NEAR(wheel.angular_velocity(), 4, 0.01);
}

BOOST_AUTO_TEST_CASE(a_pulley_is_atwoods_machine) {
  for (const float ratio : {1.0f, 2.0f}) {
    Pair p;
    const Body heavy = p.crate({4, 0}, {1, 1}, {.density = 3});
    p.world.add_joint(PulleyJointDef{.a = p.body,
                                     .b = heavy,
                                     .anchor_b = {4, 0},
                                     .pulley_a = {0, 9},
                                     .pulley_b = {4, 9},
                                     .ratio = ratio});
    p.run(60);
    CHECK_NEAR(heavy.velocity().y, -10 * (3 - ratio) / (3 + ratio * ratio), 0.01);
    CHECK_NEAR(p.body.velocity().y, -ratio * heavy.velocity().y, 0.01);
  }
}

BOOST_AUTO_TEST_CASE(joined_bodies_collide_only_if_asked) {
  Rig rig;
  const Body ball = rig.ball({0, 0.5f});
  const Joint filter = rig.world.add_joint(FilterJointDef{rig.floor(), ball});
  rig.run(10);
  BOOST_CHECK_LT(ball.position().y, 0.4f);
  filter.set_collide_connected(true);
  rig.run(60);
  CHECK_NEAR(ball.position().y, 0.5, 0.005);
}

BOOST_AUTO_TEST_CASE(joints_conserve_momentum_and_survive_whole_turns) {
  Pair p(0);
  const Body other = p.crate({2, 0}, {1, 1}, {.density = 3});
  const Joint hinge = p.world.add_joint(
      RevoluteJointDef{.a = p.body, .b = other, .anchor = {1, 0}, .limit = Limit{-1, 1}});
  p.body.teleport({}, 4 * pi);
  CHECK_NEAR(hinge.angle(), 0, 1e-5);
  p.body.set_velocity({1, 4});
  p.run(120);
  CHECK_NEAR(distance(p.body.velocity() + other.velocity() * 3, {1, 4}), 0, 5e-3);
  CHECK_REFUSED("RevoluteJointDef has no such", hinge.set_length(1));
  CHECK_REFUSED("limit.lower is 2", hinge.set_limit(Limit{2, 1}));
  CHECK_REFUSED("same body", p.world.add_joint(WeldJointDef{.a = other, .b = other}));
  other.destroy();
  BOOST_CHECK(!hinge.valid() && p.body.joints().empty());
}

BOOST_AUTO_TEST_CASE(springs_and_caps_can_be_set_later) {
  Pair hinged(0), welded(0), braked(0);
  hinged.world.add_joint(RevoluteJointDef{.a = hinged.post, .b = hinged.body})
      .set_spring(Spring{1, 0});
  hinged.body.set_angular_velocity(1);
  CHECK_NEAR(hinged.period([&] { return hinged.body.angle(); }), 1, 0.02);
  welded.world.add_joint(WeldJointDef{.a = welded.post, .b = welded.body})
      .set_linear_spring(Spring{2, 0});
  welded.body.set_velocity({1, 0});
  CHECK_NEAR(welded.period([&] { return welded.body.position().x; }), 0.5, 0.01);
  braked.world.add_joint(FrictionJointDef{.a = braked.post, .b = braked.body}).set_max_torque(0.5f);
  braked.body.set_angular_velocity(5);
  braked.run(60);
  CHECK_NEAR(braked.body.angular_velocity(), 2, 0.01);
}

BOOST_AUTO_TEST_SUITE_END()
