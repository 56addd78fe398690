// Generated structures: which stand in each engine, and at what cost.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

// The reference has the most sub-steps that a world may, and the stiffest contacts that they allow.
constexpr int reference_substeps = 64;
constexpr float reference_hertz = 480;

constexpr double least_percent_standing = 99;
constexpr double most_percent_rise = 1;
/// As a share of a piece's thickness: no more than the rounding of a place far from the origin.
constexpr float most_initial_overlap = 0.002f;

struct Outcome {
  scenes::Verdict verdict;
  double milliseconds = 0;

  [[nodiscard]] bool stands() const { return verdict.fault.empty(); }
};

struct Case {
  std::uint64_t seed = 0;
  std::string_view kind{};
  int bodies = 0;
  bool has_motor = false;
  Outcome ours{}, reference{}, peer{}, bought{};
  int bought_substeps = 0;
};

using Cases = std::vector<Case>;
using Row = std::vector<Table::Cell>;

Outcome run_in(MakeEngine make, const WorldDef& def, Case& found) {
  const auto engine = make(def);
  scenes::Stage& stage = engine->stage();
  const scenes::Structure structure = scenes::generate(stage, found.seed);
  if (scenes::deepest_overlap(stage, structure) > most_initial_overlap)
    throw std::runtime_error("seed " + std::to_string(found.seed) + " starts with an overlap");
  found.kind = structure.kind;
  found.bodies = stage.body_count() - 1;
  found.has_motor = structure.has_motor;
  return {scenes::judge(stage, structure), engine->milliseconds_a_step()};
}

Case run_case(std::uint64_t seed, bool alone) {
  Case found{seed};
  WorldDef def = scenes::generated_world(seed);
  found.ours = run_in(make_jounce, def, found);
  if (alone) return found;
  WorldDef careful = def;
  careful.substeps = reference_substeps;
  careful.contact_hertz = reference_hertz;
  found.reference = run_in(make_jounce, careful, found);
  if (engines().size() == 1) return found;
  found.peer = run_in(engines().back(), def, found);
  found.bought_substeps =
      buy_substeps(found.ours.milliseconds, found.peer.milliseconds, [&](int substeps) {
        def.substeps = substeps;
        found.bought = run_in(engines().back(), def, found);
        return found.bought.milliseconds;
      });
  if (found.bought_substeps == WorldDef{}.substeps) found.bought = found.peer;
  return found;
}

/// One engine's results over some cases.
struct Tally {
  double standing = 0;
  double percent = 0;  ///< Of those that stand in the reference.
  double microseconds = 0;
  double percent_rise = 0;  ///< The worst without a motor.
};

Tally tally(const Cases& cases, Outcome Case::* engine) {
  Tally sum;
  double fair = 0;
  double both = 0;
  for (const Case& each : cases) {
    const Outcome& outcome = each.*engine;
    sum.standing += outcome.stands() ? 1 : 0;
    fair += each.reference.stands() ? 1 : 0;
    both += outcome.stands() && each.reference.stands() ? 1 : 0;
    sum.microseconds += 1000 * outcome.milliseconds / static_cast<double>(cases.size());
    if (!each.has_motor)
      sum.percent_rise = std::max(sum.percent_rise, 100 * outcome.verdict.energy_rise);
  }
  sum.percent = fair > 0 ? 100 * both / fair : 100;
  return sum;
}

Row summary_row(std::string_view name, const Cases& cases, bool alone) {
  const auto count = static_cast<double>(cases.size());
  const Tally ours = tally(cases, &Case::ours);
  if (alone) return {std::string(name), count, ours.standing, ours.microseconds, ours.percent_rise};
  const Tally reference = tally(cases, &Case::reference);
  Row row{std::string(name),      count,        reference.standing,
          reference.microseconds, ours.percent, ours.microseconds,
          ours.percent_rise};
  if (engines().size() == 1) return row;
  const Tally peer = tally(cases, &Case::peer);
  const Tally bought = tally(cases, &Case::bought);
  double substeps = 0;
  for (const Case& each : cases) substeps += each.bought_substeps;
  row.insert(row.end(), {peer.percent, peer.microseconds, peer.percent_rise, bought.percent,
                         bought.microseconds, substeps / count});
  return row;
}

Table summarise(const Cases& cases, bool alone) {
  Table table{
      "Generated structures: how many stand, microseconds a step, and the worst rise of energy "
      "without a motor",
      {"kind", "made", "stand", "us", "rise %"}};
  if (!alone) {
    table.columns = {
        "kind",      "made",         "stand in reference", "reference us", "of those, Jounce %",
        "Jounce us", "Jounce rise %"};
    if (engines().size() > 1)
      table.columns.insert(table.columns.end(), {"Box2D %", "Box2D us", "Box2D rise %",
                                                 "Box2D, same time %", "its us", "sub-steps"});
  }
  for (const std::string_view kind : scenes::generated_kinds()) {
    Cases some = cases;
    std::erase_if(some, [&](const Case& each) { return each.kind != kind; });
    if (!some.empty()) table.rows.push_back(summary_row(kind, some, alone));
  }
  table.rows.push_back(summary_row("all", cases, alone));
  table.failed = !alone && tally(cases, &Case::ours).percent < least_percent_standing;
  return table;
}

/// Lists the chosen cases, with what became of them in Jounce at its defaults.
Table list(const std::string& title, const Cases& cases, FunctionRef<bool(const Case&)> chosen,
           bool is_failure) {
  Table table{title, {"seed", "kind", "bodies", "us", "rise %", "why"}};
  for (const Case& each : cases) {
    if (!chosen(each)) continue;
    table.rows.push_back(
        {static_cast<double>(each.seed), std::string(each.kind), static_cast<double>(each.bodies),
         1000 * each.ours.milliseconds,
         each.has_motor ? Table::Cell("motor") : Table::Cell(100 * each.ours.verdict.energy_rise),
         each.ours.stands() ? "stands" : each.ours.verdict.fault});
  }
  table.failed = is_failure && !table.rows.empty();
  return table;
}

}  // namespace

std::vector<Table> measure_generated(int first_seed, int count, bool alone) {
  Cases cases;
  for (int seed = first_seed; seed < first_seed + count; ++seed) {
    progress("seed " + std::to_string(seed));
    cases.push_back(run_case(seed, alone));
  }
  std::vector<Table> tables{summarise(cases, alone)};
  if (alone) {
    tables.push_back(list(
        "Seeds that fall", cases, [](const Case& each) { return !each.ours.stands(); }, false));
  } else {
    tables.push_back(list(
        "Seeds that fall by default but stand in the reference", cases,
        [](const Case& each) { return !each.ours.stands() && each.reference.stands(); }, false));
  }
  if (!alone && engines().size() > 1) {
    tables.push_back(list(
        "Seeds that fall in Jounce but stand in Box2D at its defaults", cases,
        [](const Case& each) { return !each.ours.stands() && each.peer.stands(); }, true));
  }
  tables.push_back(list(
      "Seeds whose energy rises by more than 1% without a motor", cases,
      [](const Case& each) {
        return !each.has_motor && 100 * each.ours.verdict.energy_rise > most_percent_rise;
      },
      true));
  return tables;
}

}  // namespace bench
