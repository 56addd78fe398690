// Scenes for speeds, sizes, places and the ways to hold or drive a body.
module;
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

using namespace std::chrono_literals;

constexpr ShapeDef elastic{.material = {.friction = 0, .restitution = 1}};
constexpr ShapeDef ice{.material = {.friction = 0}};
constexpr PrecisePoint far_place{1e7, -1e7};

void ricochets(World& world, const Controls&) {
  const Body drum =
      world.add_body({.type = BodyType::kinematic, .position = {0, 6}, .angular_velocity = 0.5f});
  Outline wall{{}, {{}}};
  for (const float angle : spaced(7, 0, 2 * pi / 7)) {
    wall.points.push_back(rotate({6.2f, 0}, angle));
    wall.holes[0].push_back(rotate({6, 0}, angle));
  }
  drum.add_outline(wall, elastic);
  Random random(2);
  for (const float x : spaced(12, -3.3f, 0.6f))
    add_ball(world, {x, 6}, random.uniform(0.05f, 0.25f), elastic)
        .set_velocity(random.direction() * 80);
}

void decks(World& world, const Controls&) {
  add_floor(world);
  const Body barge = world.add_body({.position = {0, 0.5f}});
  for (const float x : spaced(20, -9.5f, 1)) barge.add_shape(Box{{1, 1}, {x, 0}}, ice);
  for (const float x : {-10.5f, 10.5f}) barge.add_shape(Box{{1, 3}, {x, 1}}, elastic);
  add_crate(world, {-8, 1.5f}, {1, 1}, ice).set_velocity({8, 0});
}

void sizes(World& world, const Controls&) {
  add_floor(world, 400);
  add_crate(world, {0, 5}, {100, 10});
  for (const float size : {0.01f, 0.02f, 0.04f}) {
    for (const float y : spaced(5, 10 + size / 2, size))
      add_crate(world, {6 * size - 0.15f, y}, {size, size});
  }
  for (const float y : spaced(6, 10.1f, 0.03f))
    add_crate(world, {-0.15f, y}, {0.01f, 0.01f}).set_angular_velocity(y);
}

void far_away(World& world, const Controls&) {
  const auto add = [&](BodyType type, Vec2 position, const Geometry& geometry) {
    return world.add_body({.type = type, .position = position, .origin = far_place})
        .add_shape(geometry)
        .body();
  };
  const Body floor = add(BodyType::fixed, {0, -1}, Box{{80, 2}});
  for (const float y : spaced(10, 0.5f, 1)) add(BodyType::dynamic, {3, y}, Box{{1, 1}});
  const Body ball = add(BodyType::dynamic, {-8, 10}, Circle{0.8f});
  world.add_joint(DistanceJointDef{.a = floor,
                                   .b = ball,
                                   .anchor_a = {0, 10},
                                   .anchor_b = {-8, 10},
                                   .collide_connected = true,
                                   .origin = far_place});
}

void locks(World& world, const Controls&) {
  add_floor(world);
  float x = -7;
  for (const AxisLock lock : {AxisLock::x, AxisLock::y, AxisLock::both}) {
    world.add_body({.position = {x, 4}, .angle = 0.4f, .axis_lock = lock})
        .add_shape(Box{{4, 0.5f}});
    for (const float y : spaced(3, 7, 2)) add_ball(world, {x + 1, y});
    x += 7;
  }
}

void dominance(World& world, const Controls&) {
  for (const int level : {0, 1}) {
    const float y = 6.0f * static_cast<float>(level);
    add_block(world, {0, y - 0.25f}, {24, 0.5f});
    add_block(world, {12, y + 1}, {0.5f, 2});
    add_crate(world, {-6, y + 1.5f}, {3, 3});
    const Body puck = add_crate(world, {-10, y + 0.25f}, {0.5f, 0.5f}, ice);
    puck.set_dominance(level);
    puck.set_velocity({3, 0});
  }
}

Script<> grow_and_turn(Body me) {
  for (const float factor : {1.1f, 1.1f, 1.1f, 1.1f, 1.1f}) {
    co_await delay(300ms);
    me.scale(factor);
  }
  for (;;) {
    co_await delay(1s);
    me.scale({-1, 1});
  }
}

void scaling(World& world, const Controls&) {
  add_floor(world);
  const Body crane = world.add_body({.name = "crane"});
  crane.add_shape(Box{{6, 1}, {0, 0.5f}}, {.density = 5});
  crane.add_shape(Box{{0.5f, 5}, {0, 3.5f}});
  crane.add_shape(Triangle{{0.25f, 5}, {4, 6}, {0.25f, 6}});
  start(crane, grow_and_turn);
}

void mixing(World& world, const Controls&) {
  add_block(world, {0, -1}, {80, 2}, {.material = {.restitution = 0.4f}});
  float x = -8;
  for (const Mixing rule : {Mixing::product, Mixing::minimum, Mixing::geometric_mean,
                            Mixing::average, Mixing::maximum}) {
    add_ball(world, {x, 11}, 0.5f, {.material = {.restitution = 0.9f, .restitution_mixing = rule}});
    x += 4;
  }
}

void thrusters(World& world, const Controls&) {
  add_floor(world);
  add_block(world, {0, 12.5f}, {24, 1});
  const Body balloon = add_ball(world, {-8, 1}, 1);
  balloon.set_constant_force({0, 11 * balloon.mass()});
  const Body rocket = world.add_body(
      {.position = {3, 3}, .linear_damping = 1, .angular_damping = 1, .gravity_scale = 0});
  rocket.add_shape(Triangle{{-0.5f, -0.4f}, {1, 0}, {-0.5f, 0.4f}});
  rocket.set_constant_local_force({8 * rocket.mass(), 0});
  rocket.set_constant_torque(1.5f * rocket.inertia());
}

Script<> shatter(Body me) {
  co_await hit(me);
  me.destroy();
}

void panes(World& world, const Controls&) {
  add_floor(world, 200);
  add_ball(world, {-11, 1}, 1, {.density = 100, .material = {.friction = 0}}).set_velocity({20, 0});
  for (const float x : spaced(5, -6, 3.5f))
    start(add_block(world, {x, 2}, {0.1f, 4}, {.max_impulse = 1200}), shatter);
}

Script<> aim_and_throw(Body me, Axis turn) {
  constexpr std::size_t steps_per_dot = 5;
  InlineVector<Body, 24> dots;
  for (int i = 0; i < 24; ++i)
    dots.push_back(me.world()
                       .add_body({.type = BodyType::kinematic})
                       .add_shape(Circle{0.06f}, {.sensor = true})
                       .body());
  const Vec2 start = me.position();
  for (float angle = 0.9f;;) {
    for (int step = 0; step < 60; ++step) {
      angle -= turn.value() / 60;
      me.teleport(start, 0);
      me.set_velocity({});
      me.set_angular_velocity(0);
      {
        const PredictedPath path =
            me.world().predict_path(me, {.velocity = rotate({16, 0}, angle)});
        for (std::size_t i = 0; i < dots.size(); ++i)
          dots[i].teleport(path.poses[(i + 1) * steps_per_dot].position);
      }
      co_await next_step();
    }
    me.teleport(start, 0);
    me.set_velocity(rotate({16, 0}, angle));
    co_await delay(2s);
  }
}

void prediction(World& world, const Controls& controls) {
  add_floor(world);
  add_block(world, {4, 7}, {0.5f, 8}, {}, 0.2f);
  start(add_ball(world, {-10, 1}, 0.3f, {.material = {.restitution = 0.7f}}), aim_and_throw,
        controls.sideways);
}

}  // namespace

std::vector<Scene> motion_scenes() {
  constexpr Aabb view{{-13, -2}, {13, 14}};
  return {
      {"ricochets", "Balls at 80 m/s stay in a thin drum that turns.", view, ricochets},
      {"decks", "A slick box on a barge of twenty pieces catches on none.", view, decks},
      {"sizes",
       "Dice of 1 to 4 cm, on a ship of 100 m.",
       {{-0.22f, 9.97f}, {0.22f, 10.27f}},
       sizes},
      {"far_away",
       "A stack and a pendulum, 10,000 km from the origin.",
       view,
       far_away,
       {},
       far_place},
      {"locks", "Planks that are locked along x, along y, and along both.", view, locks},
      {"dominance", "The upper puck is dominant, and the lower is not.", view, dominance},
      {"scaling", "A body grows, and is mirrored.", view, scaling},
      {"mixing", "Like balls, with five rules for mixing restitution.", view, mixing},
      {"thrusters", "A constant force, and one that turns with its body.", view, thrusters},
      {"panes", "Each pane takes a most impulse from the ball, and breaks.", view, panes},
      {"prediction", "The dots show where the ball will go. A and D aim.", view, prediction},
  };
}

}  // namespace scenes
