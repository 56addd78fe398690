// Solves a group of islands, judges each by its strain, and solves again those that were far short
// of effort: step rejection, as in an adaptive integrator. So a sudden load gets its effort in the
// step in which it comes.
module;
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

module jounce.physics;

import :body_state;
import :budget;
import :direct_solver;
import :effort;
import :islands;
import :layout;
import :solver_access;
import :strain;
import :substeps;
import :table;

namespace jounce {
namespace {

/// A step with more strain than this is thrown away, if the budget allows a better one.
constexpr float strain_to_reject = 2;
/// When effort changes, it is to what would leave a strain of 1 over this.
constexpr float headroom = 1.5f;
/// An island by itself leaves most lanes empty, so a sub-step costs as much as this.
constexpr Work least_work_alone = 16;

/// A factorisation may take this many times the work that was planned for it.
constexpr Work most_over_estimate = 4;

/// To be rid of a step that blew up, it may have a quarter of the sub-steps.
constexpr int most_levels_given_up = 4;

/// One level more would not be worth a whole step's work, unless it is enough.
bool worthwhile(int had, int gets, int needs) {
  return needs > had && gets >= std::min(had + 2, needs);
}

class GroupSolver {
 public:
  GroupSolver(const SolverAccess& access, const GroupTask& task)
      : access_(access), settings_(access.tuning.settings), task_(task), spare_(task.spare_work) {}

  Work run(const Group& group) {
    solve(group, task_.layout);
    // Solving one again may reject it again, and add it to the end of the list.
    Layout& layout =
        group.last_island - group.first_island == 1 ? task_.layout : task_.workspace.layout;
    for (std::size_t i = 0; i < task_.workspace.rejected.size(); ++i)
      solve(task_.workspace.rejected[i], layout);
    task_.workspace.rejected.clear();
    return task_.spare_work - spare_;
  }

 private:
  void solve(Group group, Layout& layout) {
    if (group.effort.direct()) analyze(group);
    substeps_ = substeps_at(settings_, group.effort.level);
    SubstepSolver method(access_, group, layout, task_.worker, task_.workspace);
    method.advance();
    for (Index island = group.first_island; island < group.last_island; ++island) {
      const Group own = access_.islands.alone(island, group.effort);
      // A hard blow on a light jointed body can set the direct solver and the contacts against each
      // other.
      const bool blown_up = group.effort.direct() && own.last.contact > own.first.contact &&
                            method.has_blown_up(own) && iterate_instead(own);
      method.conclude(own, blown_up ? std::nullopt : judge(own, method.deflections(own)));
    }
    method.commit(task_.broken);
  }

  /// If its joints turn out to be too tangled to factorise, it spends its work on iterating.
  void analyze(Group& island) {
    const Cost& cost = access_.islands.cost(island.first_island);
    if (task_.workspace.direct.analyze(access_.islands, island,
                                       cost.direct.value_or(0) * most_over_estimate))
      return;
    tangled_ = true;
    island.effort = grant(settings_, {cost.iterative}, {.joints = island.effort.joint_level},
                          extra_work(settings_, cost, island.effort));
  }

  /// What the island is to remember, or nothing if its step is rejected.
  std::optional<EffortMemory> judge(const Group& island, const IslandDeflections& deflections) {
    const Aabb bounds = bounds_of(deflections.sizes);
    const Strain strain = strain_of(access_.tuning, deflections, bounds);
    const EffortMemory& last = access_.islands.memory(island.first_island);
    const Effort effort = island.effort;
    const auto report = [&](bool short_of_budget) {
      const PrecisePoint origin = deflections.sizes.front().center;
      const std::span bodies = access_.islands.bodies(island);
      task_.efforts[island.first_island] = {
          .body = access_.bodies.handle(bodies.front()),
          .bodies = bodies.size(),
          .bounds = {(origin + bounds.min).rounded(), (origin + bounds.max).rounded()},
          .substeps = substeps_,
          .strain = strain.greatest(),
          .short_of_budget = short_of_budget,
          .direct = effort.direct()};
    };
    if (!last.asks() && needs_nothing(strain, effort)) {
      report(false);
      return EffortMemory{.unrest = next_unrest(settings_, last.unrest, strain.sliding)};
    }

    const auto claimed = [&](Needs needs) {
      if (needs.contacts == 0) return needs;
      return claim(settings_,
                   {.cost = access_.islands.cost(island.first_island),
                    .needs = needs,
                    .unrest = last.unrest},
                   access_.islands.plan().heap_share);
    };
    const Needs asked = needs_of(last);
    const Needs needed = needs_of(settings_, strain, effort);
    if (strain.greatest() > strain_to_reject && reject(island, claimed(greater_of(needed, asked))))
      return std::nullopt;

    // It asked for more than it got, and still needs more.
    report(!meets(effort, claimed(asked)) && !meets(effort, claimed(needed)));
    const bool idle = greater_of(needed, asked) == Needs{};
    EffortMemory next =
        next_effort(settings_, last, strain, claimed(needed),
                    idle ? Needs{} : claimed(needs_of(settings_, strain, effort, headroom)));
    // A need that is new will be met in the next step, if it can be.
    const bool denied =
        claimed(asked).contacts > effort.level || claimed(needed).contacts < needed.contacts;
    if (denied) next.lack = static_cast<float>(std::max(needed.contacts - effort.level, 0));
    return next;
  }

  bool iterate_instead(Group island) {
    const Cost cost{
        std::max(access_.islands.cost(island.first_island).iterative, least_work_alone)};
    const Work wasted = cost.iterative * settings_.substeps;
    const Effort iterative =
        grant(settings_, cost, {.joints = island.effort.joint_level}, spare_ - wasted);
    if (iterative.level + most_levels_given_up < island.effort.level) return false;
    spare_ -= wasted + extra_work(settings_, cost, iterative);
    tangled_ = true;
    island.effort = iterative;
    task_.workspace.rejected.push_back(island);
    return true;
  }

  bool reject(Group island, Needs needed) {
    Cost cost = access_.islands.cost(island.first_island);
    cost.iterative = std::max(cost.iterative, least_work_alone);
    if (tangled_) cost.direct.reset();
    const Work wasted = cost.iterative * settings_.substeps;
    const Effort better = grant(settings_, cost, needed, spare_ - wasted);
    const Effort had = island.effort;
    if (better.level < std::min(had.level, needed.substeps()) ||
        better.joint_level < std::min(had.joint_level, needed.joints))
      return false;
    if (!worthwhile(had.level, better.level, needed.substeps()) &&
        !worthwhile(had.joint_level, better.joint_level, needed.joints))
      return false;
    spare_ -= wasted + extra_work(settings_, cost, better);
    island.effort = better;
    task_.workspace.rejected.push_back(island);
    return true;
  }

  const SolverAccess& access_;
  const WorldDef& settings_;
  const GroupTask& task_;
  Work spare_;
  int substeps_ = 0;  // of the group that is being solved
  bool tangled_ = false;
};

}  // namespace

Work solve_group(const SolverAccess& access, const Group& group, const GroupTask& task) {
  return GroupSolver(access, task).run(group);
}

}  // namespace jounce
