// Scenes for liquids and sand.
module;
#include <chrono>
#include <coroutine>
#include <functional>
#include <string>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

using namespace std::chrono_literals;

Script<> lift_gate(Body gate) {
  co_await delay(500ms);
  gate.set_velocity({0, 12});
  co_await delay(500ms);
  gate.set_velocity({});
}

void dam_break(World& world, const Controls&) {
  add_floor(world, 24);
  for (const float x : {-10.5f, 10.5f}) add_block(world, {x, 7}, {1, 14});
  const Body gate = world.add_body({.type = BodyType::kinematic, .position = {-4.9f, 3}});
  gate.add_shape(Box{.size = {0.2f, 6}});
  start(gate, lift_gate);
  for (const float y : spaced(4, 0.4f, 0.8f)) add_crate(world, {3, y}, {0.8f, 0.8f});
  add_crate(world, {-7.5f, 5.4f}, {2, 0.4f}, {.density = 0.7f});
  add_ball(world, {6.5f, 0.5f}, 0.5f, {.density = 6});

  auto& fluid = world.add_behavior<fluids::Fluid>(fluids::FluidDef{.radius = 0.06f});
  fluid.fill(Box{.size = {5, 5}, .center = {-7.5f, 2.5f}});
}

void sand(World& world, const Controls&) {
  add_floor(world, 24);
  const Body hopper = world.add_body({.type = BodyType::fixed, .position = {-4, 4}});
  for (const float side : {-1.0f, 1.0f})
    hopper.add_chain(
        {.points = {{0.55f * side, 0}, {2.5f * side, 2.2f}, {2.5f * side, 4}}, .one_sided = false});

  // A wheel of paddles under a tap, over a basin with an overflow.
  const Body basin = add_block(world, {2.5f, 0.6f}, {0.3f, 1.2f});
  add_block(world, {8.5f, 0.6f}, {0.3f, 1.2f});
  const Body wheel = world.add_body({.position = {5.5f, 3.5f}, .angular_damping = 0.5f});
  for (const float angle : spaced(3, 0, pi / 3))
    wheel.add_shape(Box{.size = {3, 0.12f}, .angle = angle});
  world.add_joint(RevoluteJointDef{.a = basin, .b = wheel, .anchor = wheel.position()});

  auto& fluid = world.add_behavior<fluids::Fluid>(fluids::FluidDef{.radius = 0.06f});
  fluid.fill(
      Polygon{
          .points =
              {{-4.5f, 4}, {-3.5f, 4}, {-1.5f, 6.2f}, {-1.5f, 7.6f}, {-6.5f, 7.6f}, {-6.5f, 6.2f}}},
      {.substance = fluids::sand});
  fluid.add_emitter({.position = {6.4f, 7.5f}, .velocity = {0, -2}, .width = 0.35f});
  fluid.add_emitter({.position = {3.3f, 7.5f},
                     .velocity = {0, -1},
                     .rate = 6,
                     .substance = fluids::sand,
                     .lifetime = 60});
  fluid.set_drain(
      basin.add_shape(Box{.size = {0.3f, 0.2f}, .center = {5.7f, 0.4f}}, {.sensor = true}));
}

}  // namespace

std::vector<Scene> fluid_scenes() {
  return {{"dam_break",
           "A gate lifts, and the water takes the crates away.",
           {{-11, -1}, {11, 10}},
           dam_break},
          {"sand",
           "Sand runs from a hopper into a heap, and a tap turns a wheel.",
           {{-10, -1}, {10, 9}},
           sand}};
}

}  // namespace scenes
