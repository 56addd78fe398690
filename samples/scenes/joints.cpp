// A scene for each joint.
module;
#include <coroutine>
#include <functional>
#include <string>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

Script<> drive(Body, Joint wheel, Axis pedal) {
  for (float push = 0.6f;; push = co_await changed(pedal))
    wheel.set_motor(Motor{.speed = -30 * push, .max_force = 8});
}

void car(World& world, const Controls& controls) {
  Points road;
  for (const float x : spaced(121, 100, -1))
    road.push_back({x, x < -8 ? 0 : 0.5f * reproducible::sin((x + 8) / 2)});
  world.add_body({.type = BodyType::fixed}).add_chain({road}, {.material = {.friction = 1}});
  const Body chassis = world.add_body({.position = {-14, 1}, .name = "car"});
  chassis.add_shape(Polygon{
      {{-1.5f, -0.3f}, {1.5f, -0.3f}, {1.5f, 0.1f}, {0.3f, 0.8f}, {-1.1f, 0.8f}, {-1.5f, 0.3f}}});
  for (const float x : {-15.0f, -13.0f}) {
    const Body wheel =
        add_ball(world, {x, 0.45f}, 0.45f, {.density = 2, .material = {.friction = 1.5f}});
    start(wheel, drive,
          world.add_joint(WheelJointDef{
              .a = chassis, .b = wheel, .anchor = wheel.position(), .limit = Limit{-0.25f, 0.25f}}),
          controls.sideways);
  }
}

void add_bridge(World& world, Strength strength) {
  const Body bank = add_floor(world);
  Body previous = bank;
  for (const float x : spaced(20, -10, 1)) {
    const Body plank = add_crate(world, {x + 0.5f, 6}, {1, 0.25f}, {.density = 10});
    world.add_joint(
        RevoluteJointDef{.a = previous, .b = plank, .anchor = {x, 6}, .strength = strength});
    previous = plank;
  }
  world.add_joint(RevoluteJointDef{.a = previous, .b = bank, .anchor = {10, 6}});
}

void bridge(World& world, const Controls&) {
  add_bridge(world, {});
  for (const float x : spaced(6, -5, 2)) add_crate(world, {x, 8 + x / 4});
}

void breaking(World& world, const Controls&) {
  add_bridge(world, {.force = 12'000});
  add_ball(world, {1, 12}, 1, {.density = 100});
}

void ragdoll(World& world, const Controls&) {
  add_floor(world);
  for (const float step : spaced(8, 0, 1))
    add_block(world, {step * 0.6f - 3, 1.6f - step * 0.2f}, {0.6f, 3.2f - step * 0.4f});
  JounceStage stage(world);
  for (int doll = 1; doll <= 3; ++doll)
    add_ragdoll(stage, {static_cast<float>(doll) - 3.7f, 3.5f}, doll);
}

void distance_joints(World& world, const Controls&) {
  const Body beam = add_block(world, {0, 10.25f}, {20, 0.5f});
  const auto hang = [&](float x, DistanceJointDef def) {
    def.a = beam;
    def.b = add_crate(world, {x + 2, 7});
    def.anchor_a = {x, 10};
    def.anchor_b = {x + 2, 7.5f};
    world.add_joint(def);
  };
  hang(-8, {});
  hang(-3, {.spring = Spring{.hertz = 1, .damping_ratio = 0.05f}});
  hang(2, {.limit = Limit{.upper = 6}});
  hang(7, {.limit = Limit{1, 8}, .motor = Motor{.speed = 0.5f, .max_force = 100}});
}

void piston(World& world, const Controls&) {
  const Body frame = add_floor(world);
  const Body crank = add_crate(world, {0, 3}, {0.4f, 2});
  const Body rod = add_crate(world, {0, 6}, {0.3f, 4});
  const Body head = add_crate(world, {0, 8}, {3, 1});
  world.add_joint(
      RevoluteJointDef{.a = frame, .b = crank, .anchor = {0, 2}, .motor = Motor{2, 2000}});
  world.add_joint(RevoluteJointDef{.a = crank, .b = rod, .anchor = {0, 4}});
  world.add_joint(RevoluteJointDef{.a = rod, .b = head, .anchor = {0, 8}});
  world.add_joint(PrismaticJointDef{.a = frame, .b = head, .anchor = {0, 8}, .axis = {0, 1}});
  add_crate(world, {0, 9});
  const Body buffer = add_crate(world, {6, 3}, {3, 0.4f});
  world.add_joint(PrismaticJointDef{.a = frame,
                                    .b = buffer,
                                    .anchor = {6, 3},
                                    .axis = {0, 1},
                                    .spring = Spring{1.5f, 0.1f},
                                    .limit = Limit{-2, 1}});
  add_ball(world, {6, 9});
}

void welds(World& world, const Controls&) {
  add_floor(world);
  const Body wall = add_block(world, {-6.5f, 6}, {1, 12});
  for (const float y : {10.0f, 5.0f}) {
    Body previous = wall;
    for (const float x : spaced(8, -6, 1)) {
      const Body piece = add_crate(world, {x + 0.5f, y}, {1, 0.4f});
      WeldJointDef weld{.a = previous, .b = piece, .anchor = {x, y}};
      if (y < 6) weld.angular_spring = Spring{30, 0.5f};
      world.add_joint(weld);
      previous = piece;
    }
  }
}

Script<> wander(Body, Joint motor) {
  for (float time = 0;; time += co_await next_step())
    motor.set_target({6 * reproducible::sin(time), 4 + 2 * reproducible::sin(2 * time)}, time);
}

void motor_joint(World& world, const Controls&) {
  const Body floor = add_floor(world);
  const Body paddle = add_crate(world, {0, 3}, {4, 0.6f});
  start(
      paddle, wander,
      world.add_joint(MotorJointDef{.a = floor, .b = paddle, .max_force = 500, .max_torque = 500}));
  for (const float y : spaced(5, 0.5f, 1)) add_crate(world, {5, y});
}

void mouse_and_filter(World& world, const Controls&) {
  add_floor(world);
  world
      .add_joint(MouseJointDef{
          .body = add_crate(world, {-6, 1}, {2, 2}), .anchor = {-5, 2}, .max_force = 200})
      .set_target({-4, 8});
  world.add_joint(FilterJointDef{add_crate(world, {4, 1}, {3, 2}), add_ball(world, {4, 8}, 1.5f)});
}

void top_down_friction(World& world, const Controls&) {
  const Body table = world.add_body({.type = BodyType::fixed});
  table.add_chain({.points = {{-12, 0}, {-12, 12}, {12, 12}, {12, 0}}, .loop = true});
  const auto add_puck = [&](Vec2 place) {
    const Body puck =
        add_ball(world, place, 0.5f, {.material = {.friction = 0.1f, .restitution = 0.9f}});
    world.add_joint(FrictionJointDef{.a = table, .b = puck, .max_force = 1, .max_torque = 0.2f});
    return puck;
  };
  for (int row = 0; row < 5; ++row) {
    for (const float y : spaced(row + 1, 6 - 0.52f * static_cast<float>(row), 1.04f))
      add_puck({3 + 0.9f * static_cast<float>(row), y});
  }
  add_puck({-8, 6.1f}).set_velocity({30, 0});
}

void gears(World& world, const Controls&) {
  const Body frame = add_floor(world);
  const Body small = add_ball(world, {-3, 6}, 1);
  const Body large = add_ball(world, {0, 6}, 2);
  const Body rack = add_crate(world, {2.25f, 6}, {0.5f, 8});
  rack.set_gravity_scale(0);
  world.add_joint(
      RevoluteJointDef{.a = frame, .b = small, .anchor = {-3, 6}, .spring = Spring{1.5f, 0, 1}});
  world.add_joint(RevoluteJointDef{.a = frame, .b = large, .anchor = {0, 6}});
  world.add_joint(PrismaticJointDef{.a = frame, .b = rack, .anchor = {2.25f, 6}, .axis = {0, 1}});
  world.add_joint(GearJointDef{.a = small, .b = large, .ratio = 0.5f});
  world.add_joint(GearJointDef{.a = large, .b = rack, .ratio = -2, .rack_axis = Vec2{0, 1}});
}

void pulley(World& world, const Controls&) {
  add_floor(world);
  world.add_joint(PulleyJointDef{.a = add_crate(world, {-3, 5}, {1.5f, 1.5f}),
                                 .b = add_crate(world, {3, 5}, {2, 2}),
                                 .anchor_a = {-3, 5.75f},
                                 .anchor_b = {3, 6},
                                 .pulley_a = {-3, 11},
                                 .pulley_b = {3, 11},
                                 .ratio = 2});
}

}  // namespace

std::vector<Scene> joint_scenes() {
  constexpr Aabb view{{-13, -1}, {13, 13}};
  return {
      {"car", "Wheel joints. Left and right drive.", {{-20, -4}, {30, 10}}, car},
      {"bridge", "Hinged planks.", view, bridge},
      {"breaking", "The same bridge, with hinges that break.", view, breaking},
      {"ragdoll", "Hinges with limits, springs and friction.", {{-5, -0.5f}, {5, 6}}, ragdoll},
      {"distance", "A rod, a spring, a rope and a winch.", view, distance_joints},
      {"piston", "A motor turns a crank; a slider on a spring.", view, piston},
      {"welds", "A rigid beam and a soft one.", view, welds},
      {"motor", "A motor joint follows a moving target.", view, motor_joint},
      {"mouse_and_filter", "A mouse joint holds a crate; a filter joint lets a ball through one.",
       view, mouse_and_filter},
      {"billiards",
       "Friction joints, seen from above.",
       view,
       top_down_friction,
       {.gravity = {0, 0}}},
      {"gears", "Two gears and a rack.", view, gears},
      {"pulley", "A block and tackle.", view, pulley},
  };
}

}  // namespace scenes
