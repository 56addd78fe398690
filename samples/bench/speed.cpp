// Whole scenes. The engines take turns, a stretch of steps at a time, so that they share whatever
// else the machine is doing.
module;
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

constexpr int stretch = 50;

struct Run {
  std::unique_ptr<Engine> engine;
  scenes::Director director;
  bool asks = false;
  Random random{1};
  std::vector<double> times;
  double asking = 0;  // seconds
  PhaseTimes phases;
  double bytes = 0;
  // At the end of each stretch.
  double censuses = 0;
  double awake = 0;
  double contacts = 0;
  float widest_gap = 0;

  void step(int number) {
    times.push_back(seconds_of([&] {
      if (director) director(engine->stage(), number);
      engine->stage().step();
    }));
    const PhaseTimes last = engine->times();
    for (const auto phase : {&PhaseTimes::pairs, &PhaseTimes::manifolds, &PhaseTimes::islands,
                             &PhaseTimes::solve, &PhaseTimes::events})
      phases.*phase += last.*phase;
  }
  /// What a game might ask in a step.
  void ask(const Aabb& view) {
    asking += seconds_of([&] {
      for (int i = 0; i < 10; ++i) engine->raycast(random_ray(random, view));
      for (int i = 0; i < 2; ++i) engine->cast_circle(0.4f, random_ray(random, view));
      const Vec2 place = random_ray(random, view).origin;
      engine->overlap(inflate({place, place}, 2));
    });
  }
  void take_census() {
    const scenes::Census census = engine->stage().census();
    ++censuses;
    awake += static_cast<double>(census.awake);
    contacts += static_cast<double>(census.contacts);
  }

  [[nodiscard]] double mean() const {
    double sum = 0;
    for (const double time : times) sum += time;
    return 1000 * sum / static_cast<double>(times.size());
  }

  [[nodiscard]] double mean_with_queries() const {
    return mean() + 1000 * asking / static_cast<double>(times.size());
  }
  [[nodiscard]] double slow() const {
    std::vector<double> sorted = times;
    std::ranges::sort(sorted);
    return 1000 * sorted[(sorted.size() - 1) * 99 / 100];
  }

  [[nodiscard]] double bytes_a_body() const {
    int bodies = 0;
    for (int body = 0; body < engine->stage().body_count(); ++body)
      bodies += engine->stage().exists(body) ? 1 : 0;
    return bytes / bodies;
  }
};

/// Jounce with queries, then Jounce without, since queries change what its steps keep up to date.
/// They change nothing in the peer, so that comes last and once, and they are timed apart.
std::vector<Run> run_scene(const scenes::SpeedScene& scene, int threads, int steps) {
  WorldDef def = scene.world;
  def.threads = threads;
  std::vector<Run> runs;
  std::vector<MakeEngine> makers = engines();
  makers.insert(makers.begin(), make_jounce);
  for (const MakeEngine make : makers) {
    Run& run = runs.emplace_back();
    run.asks = runs.size() != 2;
    run.times.reserve(steps);
    run.bytes = -heap_bytes();
    run.engine = make(def);
    run.director = scene.build(run.engine->stage(), 1);
    // The first step takes in the whole scene, so it belongs to the building.
    if (run.director) run.director(run.engine->stage(), 0);
    run.engine->stage().step();
    run.bytes += heap_bytes();
  }
  for (int first = 1; first < steps; first += stretch) {
    progress(std::string(scene.name) + ": step " + std::to_string(first) + " of " +
             std::to_string(steps));
    for (Run& run : runs) {
      run.bytes -= heap_bytes();
      for (int step = first; step < std::min(steps, first + stretch); ++step) {
        run.step(step);
        if (run.asks) run.ask(scene.view);
      }
      run.bytes += heap_bytes();
      run.take_census();
      if (scene.widest_gap != nullptr)
        run.widest_gap = std::max(run.widest_gap, scene.widest_gap(run.engine->stage()));
      if (threads > 1)
        std::this_thread::sleep_for(
            std::chrono::milliseconds(3));  // until its threads have stopped spinning
    }
  }
  return runs;
}

/// Jounce's figure and the peer's, as "a / b".
template <class Figure>
std::string both(const std::vector<Run>& runs, Figure figure) {
  std::string text;
  for (const Run& run : runs)
    text += (text.empty() ? "" : " / ") + std::to_string(std::lround(figure(run)));
  return text;
}

}  // namespace

Ray random_ray(Random& random, const Aabb& view) {
  return {{random.uniform(view.min.x, view.max.x), random.uniform(view.min.y, view.max.y)},
          random.direction(),
          length(view.size()) / 4};
}

Table measure_speed(const std::vector<scenes::SpeedScene>& list, int threads, int step_limit) {
  Table table{
      "Milliseconds a step on " + std::to_string(threads) + (threads == 1 ? " thread" : " threads"),
      {"scene", "Jounce", "Box2D", "ratio", "with queries", "p99 ratio", "pairs", "manifolds",
       "islands", "solve", "events", "bytes a body", "awake", "contacts", "peak joint gap, mm",
       "outcome"}};
  double log_sum = 0;
  double asking_log_sum = 0;
  for (const scenes::SpeedScene& scene : list) {
    const int steps = step_limit > 0 ? std::clamp(step_limit, 2, scene.steps) : scene.steps;
    std::vector<Run> runs = run_scene(scene, threads, steps);
    const double asking = runs.back().mean_with_queries() / runs.front().mean_with_queries();
    asking_log_sum += std::log(asking);
    runs.erase(runs.begin());
    const Run& ours = runs.front();
    std::vector<double> means(runs.size());
    std::ranges::transform(runs, means.begin(), &Run::mean);
    log_sum += std::log(means.back() / means.front());

    auto& row = table.rows.emplace_back(1, std::string(scene.name));
    add_comparison(row, means);
    row.push_back(runs.size() > 1 ? Table::Cell(asking) : Table::Cell());
    row.push_back(runs.size() > 1 ? Table::Cell(runs.back().slow() / ours.slow()) : Table::Cell());
    for (const float phase : {ours.phases.pairs, ours.phases.manifolds, ours.phases.islands,
                              ours.phases.solve, ours.phases.events})
      row.emplace_back(1000.0 * phase / (steps - 1));
    row.emplace_back(both(runs, [](const Run& run) { return run.bytes_a_body(); }));
    row.emplace_back(both(runs, [](const Run& run) { return run.awake / run.censuses; }));
    row.emplace_back(both(runs, [](const Run& run) { return run.contacts / run.censuses; }));
    row.push_back(scene.widest_gap == nullptr ? Table::Cell() : both(runs, [](const Run& run) {
      return 1000 * run.widest_gap;
    }));
    const std::string fault = scene.fault(ours.engine->stage());
    const std::string peer_fault = runs.size() > 1 ? scene.fault(runs.back().engine->stage()) : "";
    row.emplace_back((fault.empty() ? "ok" : "WRONG: " + fault) +
                     (peer_fault.empty() ? "" : " (Box2D: " + peer_fault + ")"));
    table.failed = table.failed || !fault.empty();
  }
  if (engines().size() > 1 && list.size() > 1)
    table.rows.push_back({"geometric mean", "", "",
                          std::exp(log_sum / static_cast<double>(list.size())),
                          std::exp(asking_log_sum / static_cast<double>(list.size()))});
  return table;
}

}  // namespace bench
