// A small game that uses every part of a save. The fixtures were written from it, so its types must
// stay readable from them. Include this after importing the engine.
#pragma once

namespace quest {
using namespace jounce;

struct Progress {
  int laps = 0;
  Body target{};
  std::optional<float> best{};
  InlineVector<Vec2, 4> trail{};
};

struct Bell {
  int strokes = 0;
};

struct Diary {
  std::vector<std::string> lines{};
  std::uint64_t steps = 0;
};

class Scribe final : public Stateful<Diary> {
 public:
  using Stateful::data;
  void after_step(World&) override { ++data.steps; }
};

inline Script<> count_laps(Body, State<Progress> progress, Seconds lap) {
  for (;; ++progress->laps) co_await delay(lap);
}

inline Script<> listen(World& world, State<int> heard) {
  for (;;) *heard += (co_await received<Bell>(world)).strokes;
}

inline SaveTypes types() {
  SaveTypes all;
  all.add_value<Progress>("progress");
  all.add_value<Bell>("bell");
  all.add_script("count_laps", count_laps);
  all.add_script("listen", listen);
  all.add_behavior<Scribe>("scribe");
  return all;
}

struct Game {
  explicit Game(World& world)
      : stick(add_axis(world)), jump(add_button(world)), duck(add_button(world)) {
    const Body ground =
        world.add_body({.type = BodyType::fixed, .position = {-20, -1}, .name = "ground"});
    ground.add_tile_grid({.columns = 60, .rows = 1, .cells = std::vector<TileId>(60, 1)});
    const Body crate =
        world.add_body({.position = {-4, 0.5f}, .name = "crate", .user_data = ~std::uint64_t{0}});
    crate.add_shape(Box{.size = {1, 1}}, {.density = 3, .material = {.friction = 0.25f, .id = 7}});
    crate.add_tag("wood");
    const Body lamp = world.add_body({.position = {-8, 6}, .name = "lamp"});
    lamp.add_shape(Circle{.radius = 0.5f});
    world.add_joint(
        RevoluteJointDef{.a = ground, .b = lamp, .anchor = {-10, 6}, .limit = Limit{-3, 1}});
    world.add_behavior<Buoyancy>(BuoyancyDef{{{30, 0}, {40, 2}}, 5});
    world.add_behavior<Particles>().add_rope({.from = {-15, 6}, .to = {-13, 6}, .segments = 4});
    world.add_behavior<Scribe>().data.lines = {"día uno"};

    hero = add_character(world, {.position = {0, 1}, .name = "hero"});
    start(hero, movement::run, stick);
    start(hero, movement::jump, jump, JumpDef{.speeds = {5, 6}});
    start(hero, movement::crouch, duck);
    progress = component(world, Progress{.target = crate, .best = 2.5f, .trail = {{1, 2}}});
    heard = component(world, 0);
    start(crate, count_laps, progress, std::chrono::milliseconds(500));
    start(world, listen, heard);
  }

  void play(World& world, int steps) const {
    for (int i = 0; i < steps; ++i) {
      stick.set(world.step_count() % 50 < 30 ? 0.5f : 0);
      jump.set(world.step_count() % 70 == 20);
      world.step();
    }
  }

  Axis stick;
  Button jump, duck;
  Character hero;
  State<Progress> progress;
  State<int> heard;
};

}  // namespace quest
