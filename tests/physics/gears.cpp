// Gears that ride on a third body.
#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(gears_tests)

namespace {

constexpr ShapeDef ghost{.filter = {.mask = 0}};

/// Two wheels hinged to a plate, with no gravity.
struct Gearbox : Rig {
  explicit Gearbox(float ratio, BodyType type = BodyType::dynamic)
      : Rig({}, 0), plate(add(type, {}, box({4, 1}), ghost)) {
    gear = world.add_joint(GearJointDef{.a = small, .b = large, .ratio = ratio, .carrier = plate});
  }

  [[nodiscard]] float angular_momentum() const {
    float sum = 0;
    for (const Body body : world.bodies()) {
      sum += body.inertia() * body.angular_velocity() +
             body.mass() * cross(body.center_of_mass(), body.velocity());
    }
    return sum;
  }

  Body plate;
  Body small = ball({-1, 0}, 0.5f, ghost);
  Body large = ball({0.5f, 0}, 1, ghost);
  Joint drive = world.add_joint(RevoluteJointDef{.a = plate, .b = small, .anchor = {-1, 0}});
  Joint driven = world.add_joint(RevoluteJointDef{.a = plate, .b = large, .anchor = {0.5f, 0}});
  Joint gear;
};

}  // namespace

BOOST_AUTO_TEST_CASE(wheels_keep_their_ratio_on_a_free_carrier_and_give_it_the_reaction) {
  for (const float ratio : {0.5f, -2.0f, 10.0f}) {
    for (const float speed : {1.0f, 10.0f}) {
      Gearbox box(ratio);
      box.drive.set_motor(Motor{speed, 500});
      box.run(180);
      BOOST_TEST(box.drive.angle() > 0.9);
      BOOST_TEST(std::abs(box.plate.angle()) > 0.01);
      CHECK_NEAR(box.driven.angle(), -ratio * box.drive.angle(), 0.005);
      CHECK_NEAR(box.gear.angle(), 0, 0.005);
      CHECK_NEAR(box.angular_momentum(), 0, 0.02 * std::abs(ratio) * speed);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_held_sun_makes_a_planet_turn_by_willis_equation) {
  Gearbox box(0.5f, BodyType::kinematic);
  box.small.set_fixed_rotation(true);
  box.plate.set_angular_velocity(2);
  box.run(120);
  CHECK_NEAR(box.large.angle(), (1 + 0.5) * 4, 0.01);
}

BOOST_AUTO_TEST_CASE(a_rack_slides_along_its_turning_carrier) {
  Rig rig({}, 0);
  const Body plate = rig.crate({}, {4, 1}, {.density = 10, .filter = ghost.filter});
  plate.teleport({}, 1);
  const Vec2 axis = rotate({1, 0}, 1);
  const Body pinion = rig.ball({}, 0.5f, ghost);
  const Body rack = rig.crate(perp(axis), {1, 1}, ghost);
  const Joint drive =
      rig.world.add_joint(RevoluteJointDef{.a = plate, .b = pinion, .motor = Motor{1, 100}});
  const Joint slide = rig.world.add_joint(
      PrismaticJointDef{.a = plate, .b = rack, .anchor = rack.position(), .axis = axis});
  rig.world.add_joint(
      GearJointDef{.a = pinion, .b = rack, .ratio = 0.5f, .rack_axis = axis, .carrier = plate});
  plate.set_angular_velocity(2);
  rig.run(180);
  CHECK_NEAR(drive.angle(), 3, 0.05);
  CHECK_NEAR(slide.translation(), -0.5f * drive.angle(), 0.005);
}

BOOST_AUTO_TEST_CASE(a_carried_gear_rolls_back_sleeps_and_follows_a_teleport) {
  Gearbox box(0.5f);
  box.small.set_angular_velocity(3);
  const Snapshot start = box.world.snapshot();
  box.run(30);
  const std::uint64_t hash = box.world.state_hash();
  box.gear.destroy();
  box.world.restore(start);
  box.run(30);
  BOOST_TEST(box.world.state_hash() == hash);

  box.plate.sleep();
  box.plate.teleport({5, 5}, 2);
  box.run(60);
  BOOST_TEST(box.large.sleeping());
  CHECK_NEAR(distance(box.large.position(), box.plate.to_world({0.5f, 0})), 0, 0.005);
}

BOOST_AUTO_TEST_CASE(a_carried_gear_breaks_past_its_strength_and_goes_with_its_carrier) {
  Gearbox weak(0.5f);
  weak.gear.set_strength({.torque = 1});
  weak.drive.set_motor(Motor{10, 50});
  weak.run(2);
  BOOST_TEST(!weak.gear.valid());

  Gearbox box(0.5f);
  BOOST_TEST((box.gear.carrier() == box.plate));
  CHECK_REFUSED("carrier is a or b", box.world.add_joint(GearJointDef{
                                         .a = box.small, .b = box.large, .carrier = box.small}));
  box.plate.destroy();
  BOOST_TEST(!box.gear.valid());
  CHECK_REFUSED(
      "carrier has been destroyed",
      box.world.add_joint(GearJointDef{.a = box.small, .b = box.large, .carrier = box.plate}));
}

BOOST_AUTO_TEST_SUITE_END()
