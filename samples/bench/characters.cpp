// Characters that run and jump on a tile level.
module;
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <memory>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

constexpr int steps = 300;
constexpr int floor_spacing = 8;
constexpr int per_floor = 50;

void add_level(World& world, int floors) {
  TileGridDef level{.columns = 8 * per_floor, .rows = floor_spacing * floors};
  level.cells.resize(static_cast<std::size_t>(level.columns) * level.rows);
  for (int row = 0; row < level.rows; ++row) {
    for (int column = 0; column < level.columns; ++column) {
      const bool wall = column == 0 || column + 1 == level.columns;
      const bool hurdle = row % floor_spacing == 1 && column % 16 == 0;
      level.cells[row * level.columns + column] =
          wall || hurdle || row % floor_spacing == 0 ? 1 : 0;
    }
  }
  world.add_body({.type = BodyType::fixed}).add_tile_grid(level);
}

double milliseconds_a_step(int count) {
  World world({.gravity = {0, -30}});
  add_level(world, count / per_floor);
  std::vector<scenes::Controls> pads(25);
  for (scenes::Controls& pad : pads) pad = scenes::add_controls(world);
  for (int i = 0; i < count; ++i) {
    const int floor = i / per_floor;
    const Character runner =
        add_character(world, {.position = {static_cast<float>(8 * (i % per_floor) + 4),
                                           static_cast<float>(floor_spacing * floor + 2)}});
    start(runner, movement::run, pads[i % pads.size()].sideways);
    start(runner, movement::jump, pads[i % pads.size()].jump);
  }
  world.step();
  return 1000 * seconds_of([&] {
           for (int step = 0; step < steps; ++step) {
             for (int phase = step; const scenes::Controls& pad : pads) {
               phase += 7;
               pad.sideways.set(phase % 240 < 120 ? 1 : -1);
               pad.jump.set(phase % 90 < 20);
             }
             world.step();
           }
         }) /
         steps;
}

}  // namespace

Table measure_characters() {
  Table table{"Characters running and jumping on tiles",
              {"scene", "ms a step", "microseconds a character"}};
  for (const int count : {250, 1000, 4000}) {
    const double time = milliseconds_a_step(count);
    table.rows.push_back({std::to_string(count) + " characters", time, 1000 * time / count});
  }
  const scenes::SpeedScene pyramid = scenes::standard_scenes().front();
  const std::unique_ptr<Engine> engine = make_jounce(pyramid.world);
  pyramid.build(engine->stage(), 1);
  engine->stage().step();
  table.rows.push_back(
      {"large_pyramid, for scale", 1000 * seconds_of([&] { engine->stage().run(steps); }) / steps});
  return table;
}

}  // namespace bench
