// How much of the work more threads could share.
module;
#include <algorithm>
#include <optional>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

/// Runs the tasks one after another, and times them. So it needs only one core.
class Stopwatch final : public Executor {
 public:
  void run(int count, FunctionRef<void(int)> task) override {
    ++loops;
    seconds += seconds_of([&] {
      for (int i = 0; i < count; ++i) task(i);
    });
  }

  double seconds = 0;
  double loops = 0;
};

}  // namespace

Table measure_serial_shares(const std::vector<scenes::SpeedScene>& list, int step_limit) {
  Table table{"The time of a step that is outside the loops which eight threads would share",
              {"scene", "serial, %", "shared loops a step"}};
  for (const scenes::SpeedScene& scene : list) {
    progress(std::string(scene.name));
    Stopwatch shared;
    WorldDef def = scene.world;
    def.threads = 8;
    def.executor = &shared;
    World world(def);
    scenes::JounceStage stage(world);
    const scenes::Director director = scene.build(stage, 1);
    const int steps = step_limit > 0 ? std::clamp(step_limit, 2, scene.steps) : scene.steps;
    double seconds = 0;
    for (int step = 0; step < steps; ++step) {
      // The first step belongs to the building.
      if (step == 1) seconds = shared.seconds = shared.loops = 0;
      if (director) director(stage, step);
      seconds += seconds_of([&] { world.step(); });
    }
    table.rows.push_back({std::string(scene.name), 100 * (1 - shared.seconds / seconds),
                          shared.loops / (steps - 1)});
  }
  return table;
}

Table measure_ray_batches() {
  constexpr int ray_count = 10'000;
  constexpr int rounds = 9;
  Table table{"A batch of 10,000 rays through many_pyramids", {"threads", "ns a ray"}};
  const scenes::SpeedScene scene = scenes::standard_scenes()[1];
  Random random(1);
  std::vector<Ray> rays(ray_count);
  for (Ray& ray : rays) ray = random_ray(random, scene.view);
  std::vector<std::optional<QueryHit>> hits(rays.size());
  for (const int threads : {1, 2}) {
    World world({.threads = threads});
    scenes::JounceStage stage(world);
    scene.build(stage, 1);
    double least = unlimited;
    for (int round = 0; round < rounds; ++round)
      least = std::min(least, seconds_of([&] { world.raycast_batch(rays, hits); }));
    table.rows.push_back({std::to_string(threads), 1e9 * least / ray_count});
  }
  return table;
}

}  // namespace bench
