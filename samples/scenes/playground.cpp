module;
#include <chrono>
#include <coroutine>
#include <cstdint>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

using namespace std::chrono_literals;

constexpr Vec2 entrance{-2, 1};

void add_heap(World& world, float left, int base) {
  constexpr float side = 0.5f;
  for (int row = 0; row < base; ++row) {
    const float lift = side * (static_cast<float>(row) + 0.5f);
    for (const float x : spaced(base - row, left + lift / 2, side))
      add_crate(world, {x, lift}, {side, side}, {.density = 0.3f});
  }
}

/// A dash ends in a blast, so that there is a way through the heaps as well as over them.
Script<> barge(Character me) {
  const State<movement::Status> status = movement::status(me);
  for (;;) {
    co_await until([&] { return status->dashing && me.wall(); });
    me.body().world().explode({.center = me.position() - Vec2{0, 0.6f},
                               .radius = 3,
                               .falloff = 5,
                               .impulse_per_length = 5});
    co_await until([&] { return !status->dashing; });
  }
}

}  // namespace

Character add_hero(World& world, const Controls& controls, const CharacterDef& def) {
  const Character hero = add_character(world, def);
  start(hero, movement::run, controls.sideways);
  start(hero, movement::jump, controls.jump, JumpDef{.speeds = {15, 16, 17}, .fall_gravity = 1.4f});
  start(hero, movement::wall_slide, controls.sideways);
  start(hero, movement::wall_jump, controls.jump);
  start(hero, movement::dash, controls.dash);
  start(hero, movement::crouch, controls.down);
  start(hero, movement::drop_through, controls.down);
  start(hero, movement::animate);
  return hero;
}

WorldDef playground_world() { return {.gravity = {0, -30}, .threads = 2}; }

Character build_playground(World& world, const Controls& controls) {
  add_block(world, {60, -5}, {170, 10});
  for (const float x : {-22.0f, 142.0f}) add_block(world, {x, 60}, {6, 120});
  add_block(world, {-14, 12}, {1, 18});
  for (const float y : spaced(4, 3.5f, 3.5f))
    add_block(world, {-8, y}, {5, 0.3f}, {.one_way = true});
  add_platform(world, {4, 0.4f},
               {.points = {{-2, 15}, {60, 19}},
                .speed = 4.0f,
                .repeat = Repeat::back_and_forth,
                .pause = 1s});
  float left = 8;
  for (const int base : {16, 26, 34, 40, 30, 36}) {
    add_heap(world, left, base);
    left += static_cast<float>(base) / 2 + 5;
  }
  const Character hero =
      add_hero(world, controls, {.position = entrance, .push_force = 400.0f, .name = "hero"});
  start(hero, barge);
  return hero;
}

void play_demo(const Controls& controls, std::uint64_t step) {
  const std::uint64_t beat = step % 150;
  controls.sideways.set(1);
  controls.dash.set(beat == 62);
  controls.jump.set(beat >= 90 && beat % 20 != 9);
}

}  // namespace scenes
