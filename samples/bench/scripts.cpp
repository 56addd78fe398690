module;
#include <algorithm>
#include <array>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "script_load.hpp"
module bench;

import jounce;

namespace bench {
namespace {

constexpr int count = 100'000;

Script<> tick(World&, std::uint64_t* ticks) {
  for (;;) {
    ++*ticks;
    co_await next_step();
  }
}

Script<> wait(World&) { co_await delay(std::chrono::hours(1)); }

Script<int> give(World&, int value) { co_return value; }

double bytes_of_a_finished_script() {
  World world;
  const double before = heap_bytes();
  for (int i = 0; i < count; ++i) {
    start(world, give, i);
    if (i % 100 == 99) world.step();
  }
  return (heap_bytes() - before) / count;
}

class JounceLoad final : public ScriptLoad {
 public:
  void start_ticking(int scripts) override {
    for (int i = 0; i < scripts; ++i) start(world_, tick, &ticks);
  }
  void start_waiting(int scripts) override {
    for (int i = 0; i < scripts; ++i) start(world_, wait);
  }
  void step() override { world_.step(); }
  void cancel_all() override { cancel_scripts(world_); }

 private:
  World world_;
};

/// Nanoseconds a script for a start, a resume and a step of waiting; and bytes a script.
std::array<double, 4> measure_round(ScriptLoad& load) {
  constexpr int steps = 20;
  const auto each_step = [&] {
    return 1e9 * seconds_of([&] {
             for (int i = 0; i < steps; ++i) load.step();
           }) /
           steps / count;
  };
  const double heap = heap_bytes();
  const double starting = 1e9 * seconds_of([&] {
                            load.start_ticking(count);
                            load.step();
                          }) /
                          count;
  const double resuming = each_step();
  const double bytes = (heap_bytes() - heap) / count;
  load.cancel_all();
  load.start_waiting(count);
  load.step();
  const double waiting = each_step();
  load.cancel_all();
  load.step();
  return {starting, resuming, waiting, bytes};
}

}  // namespace

Table measure_scripts() {
  std::vector<std::unique_ptr<ScriptLoad>> loads;
  loads.push_back(std::make_unique<JounceLoad>());
#ifdef WITH_SQUID_TASKS
  loads.push_back(make_squid_load());
#endif
  std::array<std::vector<double>, 4> figures;
  for (auto& figure : figures) figure.resize(loads.size(), 1e300);
  for (int round = 0; round < 7; ++round) {
    for (std::size_t i = 0; i < loads.size(); ++i) {
      const std::array<double, 4> measured = measure_round(*loads[i]);
      for (std::size_t k = 0; k < (round == 0 ? 4 : 3); ++k)
        figures[k][i] = std::min(figures[k][i], measured[k]);
    }
  }
  Table table{"100,000 scripts", {"for each script", "Jounce", "SquidTasks", "ratio"}};
  const std::array names{"start and first run, ns", "resume, ns",
                         "a step spent waiting on a timer, ns", "memory, bytes"};
  for (std::size_t k = 0; k < names.size(); ++k)
    add_comparison(table.rows.emplace_back(1, std::string(names[k])), figures[k]);
  add_comparison(table.rows.emplace_back(1, std::string("memory once it has given an int, bytes")),
                 {bytes_of_a_finished_script()});
  table.failed = loads.front()->ticks == 0 || loads.front()->ticks != loads.back()->ticks;
  return table;
}

}  // namespace bench
