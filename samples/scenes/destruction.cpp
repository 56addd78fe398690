// Scenes for things that break and terrain that is carved.
module;
#include <array>
#include <chrono>
#include <coroutine>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

using namespace std::chrono_literals;
using namespace destruction;

void add_targets(World& world) {
  add_floor(world);
  make_breakable(add_block(world, {-6, 2.5f}, {0.25f, 5}), {.impulse = 15, .pieces = 14});
  for (const float y : spaced(3, 0.9f, 1.8f))
    make_breakable(add_crate(world, {0, y}, {1.8f, 1.8f}),
                   {.impulse = 14, .pieces = 7, .burst = 1, .generations = 2});
  make_breakable(add_ball(world, {5, 1.5f}, 1.5f), {.impulse = 20, .pieces = 24, .burst = 2});

  const Body beam = add_block(world, {7, 12}, {9, 0.3f});
  const Body sign = world.add_body({.position = {7, 8.5f}});
  sign.add_outline({{{-3, -1}, {3, -1}, {3, 1}, {-3, 1}},
                    {{{-2.2f, -0.4f}, {2.2f, -0.4f}, {2.2f, 0.4f}, {-2.2f, 0.4f}}}});
  for (const float x : {4.5f, 9.5f})
    world.add_joint(DistanceJointDef{beam, sign, {x, 12}, {x, 9.3f}});
}

void shoot(World& world) {
  add_ball(world, {-12, 2.2f}, 0.45f, {.density = 12}).set_velocity({30, 2});
}

Script<> shooting_gallery(World& world) {
  for (;;) {
    add_targets(world);
    co_await delay(500ms);
    shoot(world);
    co_await delay(500ms);
    slice(world, {6, 6.5f}, {8, 11});
    co_await delay(6s);
    world.clear();
  }
}

Script<> shoot_when_told(World& world, Button button) {
  for (;;) {
    co_await pressed(button);
    shoot(world);
  }
}

void fracture_scene(World& world, const Controls& controls) {
  start(world, shooting_gallery);
  start(world, shoot_when_told, controls.jump);
}

constexpr std::uint64_t bedrock = 2;

Script<> shell(Body me, Body ground, bool of_earth) {
  const auto met = co_await timeout(collision(me), 5s);
  World& world = me.world();
  me.destroy();
  if (met && of_earth) {
    fill(ground, Circle{1.1f, met->point}, {.around_bodies = true});
  } else if (met) {
    carve(world, Circle{1.3f, met->point}, {.filter = {.mask = ~bedrock}});
    world.explode({.center = met->point, .radius = 1.5f, .falloff = 1, .impulse_per_length = 1});
  }
}

Script<> barrage(World& world, Body ground) {
  Random random(4);
  for (int shot = 0;; ++shot) {
    // The first is aimed at the foot of the rock.
    const Body ball =
        add_ball(world, {shot == 0 ? 2 : random.uniform(-12, 12), shot == 0 ? 7.0f : 14.0f}, 0.15f);
    ball.set_velocity(shot == 0 ? Vec2{14, 0} : Vec2{random.uniform(-3, 3), -12});
    start(ball, shell, ground, shot % 4 == 3);
    co_await delay(600ms);
  }
}

void carve_scene(World& world, const Controls& controls) {
  add_block(world, {0, -0.5f}, {60, 1}, {.filter = {.category = bedrock}});
  Outline hills{{{13, 0}, {-13, 0}}};
  for (const float x : spaced(27, -13, 1))
    hills.points.push_back({x, 4.5f + reproducible::sin(x / 2.5f)});
  const Body ground = world.add_body({.type = BodyType::fixed});
  ground.add_outline(hills);
  fill(ground, Box{{0.9f, 4}, {7, 6.5f}});
  fill(ground, Capsule{3, 0.9f, {7.6f, 9}, 0.15f});
  for (const float y : spaced(3, 4.2f, 1.05f)) add_crate(world, {-4, y});

  const Character hero = add_character(world, {.position = {-9, 6}});
  start(hero, movement::run, controls.sideways);
  start(hero, movement::jump, controls.jump);
  start(world, barrage, ground);
}

}  // namespace

std::vector<Scene> destruction_scenes() {
  constexpr Aabb view{{-13, -1}, {13, 13}};
  return {{"fracture",
           "A shot through a pane, crates and a disc, and a sign that is sliced. Space shoots.",
           view, fracture_scene},
          {"carve", "Shells dig craters and heap up earth, and what they cut loose falls.", view,
           carve_scene}};
}

}  // namespace scenes
