// What it takes to rebuild a body: reading definitions back, and moving joints and tiles' shapes.
#include <array>
#include <cstdint>
#include <variant>

#include "test.hpp"

import jounce.physics;
using namespace jounce;

BOOST_AUTO_TEST_SUITE(handing_over_tests)

BOOST_AUTO_TEST_CASE(a_definition_makes_the_same_body_and_shape) {
  const BodyDef body{.angle = 0,
                     .velocity = {1, 2},
                     .angular_velocity = 3,
                     .mass = 4,
                     .linear_damping = 0.1f,
                     .angular_damping = 0.2f,
                     .gravity_scale = 2,
                     .bullet = true,
                     .allow_sleep = false,
                     .touch_distance = 0.1f,
                     .name = "crate",
                     .user_data = 7,
                     .care = 3,
                     .origin = {1e7, 0.125},
                     .axis_lock = AxisLock::y,
                     .dominance = -5};
  const ShapeDef shape{.density = 3,
                       .material = {.friction = 0.1f, .id = 9},
                       .filter = {.category = 4, .group = -1},
                       .one_way = true,
                       .pre_solve = true,
                       .user_data = 8,
                       .max_impulse = 5};
  World first;
  World second;
  const Shape made = first.add_body(body).add_shape(Box{.size = {1, 2}}, shape);
  second.add_body(made.body().definition()).add_shape(Box{.size = {1, 2}}, made.definition());
  BOOST_CHECK_EQUAL(first.state_hash(), second.state_hash());
  BOOST_CHECK_EQUAL(made.body().shape_count(), 1U);
  BOOST_CHECK(!first.add_body({}).definition().mass);
  CHECK_NEAR(first.add_body({.angle = 4 * pi + 1}).definition().angle, 1, 1e-5);
}

// The stand-in is the same disc, but its origin and its angle are others.
BOOST_AUTO_TEST_CASE(a_joint_goes_on_as_before_with_another_body) {
  const auto run = [](int kind, bool a_is_replaced, bool replace) {
    World world;
    const auto disc = [&](Vec2 center, Vec2 origin, float angle) {
      const Body body = world.add_body({.position = origin, .angle = angle});
      body.add_shape(Circle{0.3f, body.to_local(center)});
      return body;
    };
    const Body a = disc({0, 0}, {0, 0}, 0.3f);
    const Body b = disc({2, 0}, {2, 0}, -0.2f);
    const std::array<JointDef, 9> defs{
        RevoluteJointDef{.a = a, .b = b, .anchor = {1, 0}, .limit = Limit{-0.2f, 0.2f}},
        DistanceJointDef{.a = a, .b = b, .anchor_a = {0, 0.2f}, .anchor_b = {2, 0.1f}},
        PrismaticJointDef{.a = a, .b = b, .anchor = {1, 0}, .axis = {1, 1}, .spring = Spring{}},
        WheelJointDef{.a = a, .b = b, .anchor = {2, 0}},
        WeldJointDef{.a = a, .b = b, .anchor = {1, 0}},
        MotorJointDef{.a = a, .b = b, .max_force = 3},
        FrictionJointDef{.a = a, .b = b, .max_force = 0.1f, .max_torque = 0.01f},
        GearJointDef{.a = a, .b = b, .ratio = 2, .rack_axis = Vec2{0, 1}},
        PulleyJointDef{.a = a, .b = b, .anchor_b = {2, 0}, .pulley_a = {0, 3}, .pulley_b = {2, 3}}};
    const Joint joint = world.add_joint(defs[kind]);
    if (replace) {
      const Body old = a_is_replaced ? a : b;
      joint.replace_body(old, disc(old.position(), {5, 1}, 2));
      old.destroy();
    }
    joint.b().set_velocity({0.5f, 1});
    joint.a().set_angular_velocity(2);
    for (int i = 0; i < 30; ++i) world.step();
    return std::array{joint.a().center_of_mass(), joint.b().center_of_mass(),
                      Vec2{joint.angle(), joint.b().angular_velocity()}};
  };
  for (int kind = 0; kind < 9; ++kind) {
    for (const bool a_is_replaced : {false, true}) {
      const auto plain = run(kind, a_is_replaced, false);
      const auto moved = run(kind, a_is_replaced, true);
      for (const int i : {0, 1, 2})
        BOOST_CHECK_MESSAGE(distance(plain[i], moved[i]) < 5e-3f, kind << ' ' << a_is_replaced);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_replaced_body_collides_again_and_a_carrier_can_be_replaced) {
  World world({.gravity = {0, 0}});
  const auto ball = [&](float x) {
    return world.add_body({.position = {x, 0}}).add_shape(Circle{.radius = 1}).body();
  };
  const Body middle = ball(0);
  const Body left = ball(-1.5f);
  const Body right = ball(1.5f);
  const Joint filter = world.add_joint(FilterJointDef{middle, left});
  world.step();
  BOOST_CHECK(left.contacts().empty() && !right.contacts().empty());
  filter.replace_body(left, right);
  world.step();
  BOOST_CHECK(!left.contacts().empty() && right.contacts().empty());
  CHECK_REFUSED("from is not one of its bodies", filter.replace_body(left, right));
  CHECK_REFUSED("to is already one of its bodies", filter.replace_body(right, middle));
  CHECK_REFUSED("to is empty", filter.replace_body(right, {}));
  CHECK_REFUSED("no such setting", filter.max_force());

  const Joint gear = world.add_joint(GearJointDef{.a = left, .b = right, .carrier = middle});
  const Body other = ball(9);
  gear.replace_body(middle, other);
  BOOST_CHECK(middle.carried_gears().empty() && other.carried_gears()[0] == gear);
  const Joint floor = world.add_joint(FrictionJointDef{middle, other, 2, 3});
  BOOST_CHECK(floor.max_force() == 2 && floor.max_torque() == 3);
}

BOOST_AUTO_TEST_CASE(a_shape_that_leaves_its_grid_empties_its_cells) {
  World world;
  const Body ground = world.add_body({.type = BodyType::fixed});
  const TileGrid grid =
      ground.add_tile_grid({.columns = 5,
                            .rows = 1,
                            .origin = {-7, 3},
                            .tiles = {{}, {.geometry = Triangle{{1, 1}, {0, 0}, {1, 0}}}},
                            .cells = {2, 1, 1, 2, 1}});
  const Results<Shape> shapes = ground.shapes();
  for (const int i : {1, 2, 2}) shapes[i].leave_grid();
  for (int column = 0; column < 5; ++column)
    BOOST_CHECK_EQUAL(grid.tile({column, 0}) == 0, column >= 1 && column <= 3);
  BOOST_CHECK(shapes[0].in_grid() && !shapes[1].in_grid());
  grid.destroy();
  BOOST_CHECK_EQUAL(ground.shape_count(), 2U);
  shapes[1].destroy();
}

BOOST_AUTO_TEST_CASE(a_shape_can_count_as_thicker_than_it_is) {
  World world;
  const Body body = world.add_body({});
  const Shape thin = body.add_shape(Box{.size = {1, 0.01f}});
  const Shape twin = body.add_shape(Box{.size = {1, 0.01f}});
  const float mass = body.mass();
  thin.set_thickness(0.1f);
  BOOST_CHECK(thin.thickness() == 0.1f && twin.thickness() == 0.01f && body.mass() == mass);
  body.scale(2);
  BOOST_CHECK_EQUAL(thin.thickness(), 0.2f);
  thin.set_thickness(0);
  BOOST_CHECK_EQUAL(thin.thickness(), twin.thickness());
  CHECK_REFUSED("thickness is 2", thin.set_thickness(2));
  CHECK_REFUSED("segment", body.add_shape(Segment{{}, {1, 0}}).set_thickness(0.1f));
}

BOOST_AUTO_TEST_CASE(the_impulses_on_a_resting_body_sum_to_its_weight) {
  World world;
  for (const float x : {-1.0f, 1.0f})
    world.add_body({.type = BodyType::fixed}).add_shape(Box{{1, 1}, {x, -1}});
  const Body beam = world.add_body({}).add_shape(Box{.size = {3, 1}}).body();
  for (int i = 0; i < 25; ++i) world.step();
  CHECK_NEAR(beam.contact_impulse(), 3 * 10 * world.step_time(), 1e-3);
}

BOOST_AUTO_TEST_SUITE_END()
