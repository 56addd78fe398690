// Trials with a known right answer, and what each engine's answer costs.
module;
#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

struct Result {
  double figure = 0;
  double milliseconds = 0;
};

Result run_trial(const scenes::Trial& trial, MakeEngine make, int substeps = WorldDef{}.substeps) {
  WorldDef def = trial.world();
  def.substeps = substeps;
  const auto engine = make(def);
  const double figure = trial.build(engine->stage(), {})();
  return {figure, engine->milliseconds_a_step()};
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The two worlds take turns, so that they share whatever else the machine is doing.
Result run_cost(const scenes::Cost& cost, MakeEngine make) {
  constexpr int timed_steps = 120;
  const auto tested = make({});
  const auto plain = make({});
  cost.build(tested->stage(), true);
  cost.build(plain->stage(), false);
  tested->stage().run(cost.wait);
  plain->stage().run(cost.wait);
  std::vector<double> tested_times(timed_steps);
  std::vector<double> plain_times(timed_steps);
  for (int step = 0; step < timed_steps; ++step) {
    tested_times[step] = seconds_of([&] { tested->stage().step(); });
    plain_times[step] = seconds_of([&] { plain->stage().step(); });
  }
  return {median(tested_times) / median(plain_times), 1000 * median(tested_times)};
}

void add_result(std::vector<Table::Cell>& row, const Result& result) {
  row.emplace_back(result.figure);
  row.emplace_back(1000 * result.milliseconds);
}

/// Begins a row with Jounce's result, and fails the table if that is over the limit.
template <class Scene>
std::vector<Table::Cell>& add_row(Table& table, const Scene& scene, const Result& ours) {
  const bool within = ours.figure <= scene.must;
  table.failed = table.failed || !within;
  auto& row = table.rows.emplace_back(
      std::vector<Table::Cell>{std::string(scene.name), std::string(scene.figure),
                               double{scene.must}, within ? "ok" : "OVER"});
  add_result(row, ours);
  return row;
}

Table begin_table(const std::string& title, bool with_peer) {
  Table table{title + ", with microseconds a step",
              {"trial", "figure", "limit", "outcome", "Jounce", "Jounce us"}};
  if (with_peer) table.columns.insert(table.columns.end(), {"Box2D", "Box2D us"});
  return table;
}

}  // namespace

Table measure_trials(const std::string& title, const std::vector<scenes::Trial>& list, bool alone) {
  const bool with_peer = !alone && engines().size() > 1;
  Table table = begin_table(title, with_peer);
  if (with_peer)
    table.columns.insert(table.columns.end(), {"Box2D, same time", "its us", "sub-steps"});
  for (const scenes::Trial& trial : list) {
    progress(std::string(trial.name));
    const Result ours = run_trial(trial, make_jounce);
    auto& row = add_row(table, trial, ours);
    if (!with_peer) continue;
    const Result peer = run_trial(trial, engines().back());
    Result bought;
    const int substeps = buy_substeps(ours.milliseconds, peer.milliseconds, [&](int count) {
      bought = run_trial(trial, engines().back(), count);
      return bought.milliseconds;
    });
    add_result(row, peer);
    add_result(row, substeps > WorldDef{}.substeps ? bought : peer);
    row.emplace_back(static_cast<double>(substeps));
  }
  return table;
}

Table measure_costs(const std::vector<scenes::Cost>& list, bool alone) {
  const bool with_peer = !alone && engines().size() > 1;
  Table table = begin_table("Ratios of time", with_peer);
  for (const scenes::Cost& cost : list) {
    progress(std::string(cost.name));
    auto& row = add_row(table, cost, run_cost(cost, make_jounce));
    if (with_peer) add_result(row, run_cost(cost, engines().back()));
  }
  return table;
}

}  // namespace bench
