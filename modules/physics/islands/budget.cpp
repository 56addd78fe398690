module;
#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
module jounce.physics;

import :budget;
import :effort;
import :table;

namespace jounce {
namespace {

/// Measured on chains and nets. The loops of a plane graph add their number to the power of 1.5,
/// as in nested dissection.
constexpr Work direct_work_per_joint = 26;
constexpr double direct_work_of_loops = 2;

/// Short sub-steps follow a whipping chain better. So what swings has them, unless they cost this
/// many times as much, or more than is allowed.
constexpr Work saving_for_direct = 2;

/// Stiffness costs the direct solver nothing, so it gives joints this many levels more than they
/// need: a sixteenth of the deflection. With much more, the rounding of positions would pass for a
/// load on redundant joints.
constexpr int direct_margin = 4;

/// With more than this share of its contacts sliding, an island is a flowing heap and not a
/// structure: no deflection in it lasts long enough to matter.
constexpr float flowing_share = 0.15f;
/// The part of the budget that the contacts of all such islands may claim between them, so that a
/// few heavy things sliding on light ones are still held up.
constexpr int flowing_claim_divisor = 16;
/// The plan leaves one part in this many of the budget for solving islands again.
constexpr Work reserve_divisor = 10;

Effort iterative_within(const WorldDef& settings, const Cost& cost, int most, Work allowance) {
  int level = 0;
  while (level < most && extra_work(settings, cost, {level + 1, level + 1}) <= allowance) ++level;
  return {level, level};
}

/// The greatest share for which the sum of `work(demand, share)` is within the budget. The work
/// never falls as the share rises, so it is found by bisection.
template <class WorkOf>
Work fair_share(std::span<const Demand> demands, Work budget, WorkOf work) {
  const auto fits = [&](Work share) {
    Work total = 0;
    for (const Demand& demand : demands) total += work(demand, share);
    return total <= budget;
  };
  if (fits(budget)) return budget;
  Work low = 0;
  for (Work high = budget; high - low > 1;) {
    const Work middle = (low + high) / 2;
    (fits(middle) ? low : high) = middle;
  }
  return low;
}

}  // namespace

Work direct_work(Index joints, Index loops) {
  const double count = loops;
  return direct_work_per_joint * joints +
         static_cast<Work>(direct_work_of_loops * count * std::sqrt(count));
}

Work extra_work(const WorldDef& settings, const Cost& cost, Effort effort) {
  const Work per_substep = cost.iterative + (effort.direct() ? cost.direct.value_or(0) : 0);
  return per_substep * substeps_at(settings, effort.level) - cost.iterative * settings.substeps;
}

Effort grant(const WorldDef& settings, const Cost& cost, Needs needs, Work allowance) {
  const int level = std::min(std::max(needs.substeps(), needs.joints), top_level);
  const Effort iterative = iterative_within(settings, cost, level, allowance);
  if (cost.direct && needs.joints > needs.substeps()) {
    Effort direct{needs.substeps(), std::min(needs.joints + direct_margin, top_joint_level)};
    const auto work = [&](Effort effort) { return extra_work(settings, cost, effort); };
    const Work iterating = work({level, level});
    const Work saving = needs.swing > 0 && iterating <= allowance ? saving_for_direct : 1;
    if (needs.joints > top_level || saving * work(direct) < iterating) {
      while (direct.level > 0 && work(direct) > allowance) --direct.level;
      // If neither can be had in full, the one that falls short by fewer levels is the better.
      const bool nearer =
          needs.substeps() - direct.level <= std::max(needs.joints - iterative.level, 0);
      if (work(direct) <= allowance && nearer) return direct;
    }
  }
  return iterative;
}

Plan share_out_budget(const WorldDef& settings, std::span<Demand> demands) {
  Plan plan;
  plan.heap_share = fair_share(demands, settings.work_budget / flowing_claim_divisor,
                               [&](const Demand& demand, Work share) {
                                 if (demand.unrest <= flowing_share) return Work{0};
                                 const int level = claim(settings, demand, share).contacts;
                                 return extra_work(settings, demand.cost, {level, level});
                               });
  for (Demand& demand : demands) demand.needs = claim(settings, demand, plan.heap_share);

  const auto work_for = [&](const Demand& demand, Work share) {
    return extra_work(settings, demand.cost, grant(settings, demand.cost, demand.needs, share));
  };
  const Work share =
      fair_share(demands, settings.work_budget - settings.work_budget / reserve_divisor, work_for);
  for (Demand& demand : demands) {
    demand.granted = grant(settings, demand.cost, demand.needs, share);
    plan.work += extra_work(settings, demand.cost, demand.granted);
  }
  return plan;
}

Needs claim(const WorldDef& settings, const Demand& demand, Work heap_share) {
  Needs needs = demand.needs;
  if (demand.unrest > flowing_share)
    needs.contacts = iterative_within(settings, demand.cost, needs.contacts, heap_share).level;
  return needs;
}

}  // namespace jounce
