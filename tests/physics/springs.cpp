#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(springs_tests)

namespace {

constexpr int kinds_of_spring = 6;

/// Hangs a body at the origin from a post, by a spring that acts along y.
Joint hang(Rig& rig, Body body, const Spring& spring, int kind) {
  World& world = rig.world;
  const Body post = world.add_body({.type = BodyType::fixed});
  switch (kind) {
    case 0:
      return world.add_joint(
          DistanceJointDef{.a = post, .b = body, .anchor_a = rig.to({0, 50}), .spring = spring});
    case 1:
      return world.add_joint(
          PrismaticJointDef{.a = post, .b = body, .axis = {0, 1}, .spring = spring});
    case 2: return world.add_joint(WheelJointDef{.a = post, .b = body, .spring = spring});
    case 3: return world.add_joint(WeldJointDef{.a = post, .b = body, .linear_spring = spring});
    case 4: return world.add_joint(MotorJointDef{.a = post, .b = body, .spring = spring});
    default: return world.add_joint(MouseJointDef{.body = body, .spring = spring});
  }
}

/// Of a mass on a spring of this angular frequency, from its place and speed.
float amplitude(float place, float speed, float omega) { return std::hypot(place, speed / omega); }

}  // namespace

BOOST_AUTO_TEST_CASE(an_undamped_spring_keeps_its_swing) {
  for (int kind = 0; kind < kinds_of_spring; ++kind) {
    for (const float hertz : {0.5f, 2.0f, 7.0f, 15.0f}) {
      BOOST_TEST_CONTEXT("kind " << kind << " at " << hertz << " Hz") {
        Rig rig({}, 0);
        const Body body = rig.crate({}, {1, 1}, {.density = 3 * hertz});
        body.set_allow_sleep(false);
        hang(rig, body, {.hertz = hertz, .damping_ratio = 0}, kind);
        body.set_velocity({0, 1});
        rig.run(300);
        // Its velocity is that of the last sub-step, so its place is taken in the middle of that.
        const float speed = body.velocity().y;
        const float omega = 2 * pi * hertz;
        CHECK_NEAR(amplitude(body.position().y - speed / 480, speed, omega) * omega, 1, 0.025);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(an_undamped_hinge_spring_keeps_its_swing) {
  Rig rig({}, 0);
  const Body body = rig.crate({});
  const Joint hinge = rig.world.add_joint(RevoluteJointDef{
      .a = rig.world.add_body({.type = BodyType::fixed}), .b = body, .spring = Spring{2, 0}});
  body.set_angular_velocity(5);
  rig.run(300);
  CHECK_NEAR(amplitude(hinge.angle(), hinge.angular_speed(), 4 * pi) * 4 * pi, 5, 0.15);
}

BOOST_AUTO_TEST_CASE(a_spring_in_newtons_a_metre_obeys_hooke_whatever_the_mass_and_units) {
  IN_EVERY_FRAME(frame) {
    for (int kind = 0; kind < kinds_of_spring; ++kind) {
      for (const float mass : {0.05f, 20.0f, 1200.0f}) {
        BOOST_TEST_CONTEXT("kind " << kind << " with " << mass << " kg") {
          Rig rig(frame);
          const Body body = rig.crate({}, {1, 1}, {.density = mass});
          body.set_allow_sleep(false);
          hang(rig, body, {.stiffness = 40'000}, kind);
          rig.run(240);
          // The lightest is too quick for the sub-steps, so its spring is softened within the slop.
          const float sag = mass * 10 / 40'000;
          CHECK_NEAR(-rig.position(body).y, sag, 0.01 * sag + 5e-4);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_chassis_sags_by_its_weight_over_its_springs) {
  for (const float chassis_mass : {20.0f, 1200.0f}) {
    Rig rig;
    rig.floor();
    const Body chassis = rig.crate({0, 1.5f}, {4, 0.5f});
    chassis.set_mass(chassis_mass);
    for (const float x : {-1.5f, 1.5f}) {
      const Body wheel = rig.ball({x, 0.5f});
      wheel.set_mass(20);
      rig.world.add_joint(WheelJointDef{.a = chassis,
                                        .b = wheel,
                                        .anchor = wheel.position(),
                                        .spring = Spring{.stiffness = 30'000, .damping = 3000}});
    }
    rig.run(300);
    CHECK_NEAR(1.5f - chassis.position().y, chassis_mass * 10 / 60'000, 0.004);
  }
}

BOOST_AUTO_TEST_CASE(a_damper_in_newton_seconds_gives_the_decay_of_a_damped_oscillator) {
  for (int kind = 0; kind < kinds_of_spring; ++kind) {
    for (const Spring& spring :
         {Spring{.stiffness = 8 * pi * pi * 4, .damping = 2}, Spring{.hertz = 2, .damping = 2}}) {
      Rig rig({}, 0);
      const Body body = rig.crate({}, {1, 1}, {.density = 2});
      hang(rig, body, spring, kind);
      body.set_velocity({0, 1});
      rig.run(120);
      // The swing falls as exp(-c t / 2 m).
      CHECK_NEAR(amplitude(body.position().y, body.velocity().y, 4 * pi) * 4 * pi, std::exp(-1),
                 0.01);
    }
  }
}

BOOST_AUTO_TEST_CASE(very_stiff_springs_stay_stable_however_many_share_a_body) {
  for (const float hertz : {20.0f, 40.0f, 100.0f, 1e5f}) {
    for (const int spokes : {1, 6, 40}) {
      Rig rig({}, 0);
      const ShapeDef ghost{.filter = {.mask = 0}};
      const Body hub = rig.ball({}, 0.1f, ghost);
      for (int i = 0; i < spokes; ++i) {
        const Vec2 place = rotate({1, 0}, static_cast<float>(i));
        rig.world.add_joint(DistanceJointDef{.a = hub,
                                             .b = rig.ball(place, 0.5f, ghost),
                                             .anchor_b = place,
                                             .spring = Spring{hertz, 0}});
      }
      hub.set_velocity({1, 0});
      float fastest = 0;
      for (int step = 0; step < 300; ++step) {
        rig.run(1);
        fastest = std::max(fastest, length(hub.velocity()));
      }
      BOOST_TEST(fastest < 1.15, hertz << " Hz and " << spokes << " spokes gave " << fastest);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_stiffness_or_a_damping_that_makes_no_sense_is_refused) {
  Rig rig;
  const Body body = rig.crate({});
  CHECK_REFUSED("spring.stiffness", hang(rig, body, {.stiffness = 0}, 0));
  CHECK_REFUSED("spring.damping", hang(rig, body, {.damping = not_a_number}, 3));
  BOOST_TEST(body.joints().empty());
}

BOOST_AUTO_TEST_SUITE_END()
