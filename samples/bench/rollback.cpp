// What a rollback frame costs, and whether bodies that sleep add to it.
module;
#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

constexpr int steps_in_frame = 8;
constexpr int frames = 300;

/// The game-sized world with sleep allowed, though not for its own 200 bodies.
struct Game {
  explicit Game(int sleepers) {
    scenes::unusual_scenes().front().build(stage, 1);
    for (const Body body : world.bodies()) body.set_allow_sleep(false);
    // In stacks of five, on the level's shelves.
    for (int i = 0; i < sleepers; ++i) {
      const int stack = i / 5;
      const int shelf = stack / 2000;
      const Vec2 place{static_cast<float>(stack % 2000),
                       static_cast<float>(41 + 8 * shelf + i % 5)};
      stage.add({.position = place, .sleeping = true}, Box{.size = {0.8f, 1}});
    }
    stage.run(60);
    world.snapshot(snapshots[0]);
  }

  /// Goes back to the last snapshot, takes the next a step later, and steps on to the present.
  void frame(int number) {
    seconds.push_back(seconds_of([&] {
      world.restore(snapshots[number % 2]);
      world.step();
      world.snapshot(snapshots[1 - number % 2]);
      stage.run(steps_in_frame - 1);
    }));
  }

  World world;
  scenes::JounceStage stage{world};
  std::array<Snapshot, 2> snapshots;
  std::vector<double> seconds;
};

}  // namespace

Table measure_rollback() {
  Table table{"A rollback frame in game_sized: a restore, a snapshot and eight steps",
              {"sleeping bodies", "median ms", "over that with none", "snapshot, KB"}};
  progress("rollback");
  const std::array games{std::make_unique<Game>(0), std::make_unique<Game>(50'000)};
  for (int number = 0; number < frames; ++number) {
    for (const auto& game : games) game->frame(number);
  }
  for (const auto& game : games) {
    std::ranges::sort(game->seconds);
    table.rows.push_back({std::to_string(game->world.statistics().asleep),
                          1000 * game->seconds[frames / 2],
                          game->seconds[frames / 2] / games[0]->seconds[frames / 2],
                          static_cast<double>(game->snapshots[0].bytes()) / 1000});
  }
  return table;
}

}  // namespace bench
