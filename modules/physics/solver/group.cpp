// Solves a group of islands, judges each by its strain, and solves again those that were far short
// of effort: step rejection, as in an adaptive integrator. So a sudden load gets its effort in the
// step in which it comes.
module;
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :effort;
import :islands;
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
/// An island by itself leaves most lanes empty, so it costs at least two batches a sub-step.
constexpr Work least_work_alone = 2 * kernel::batch_size;

class GroupSolver {
 public:
  GroupSolver(const SolverAccess& access, const GroupTask& task)
      : access_(access), settings_(access.tuning.settings), task_(task), spare_(task.spare_work) {}

  Work run(const Group& group) {
    solve(group);
    // Solving one again may reject it again, and add it to the end of the list.
    for (std::size_t i = 0; i < task_.workspace.rejected.size(); ++i)
      solve(Group(task_.workspace.rejected[i]));
    task_.workspace.rejected.clear();
    return task_.spare_work - spare_;
  }

 private:
  void solve(const Group& group) {
    SubstepSolver method(access_, group, task_.worker, task_.workspace.batches);
    method.advance();
    for (Index island = group.first_island; island < group.last_island; ++island) {
      const Group own = access_.islands.alone(island, group.level);
      method.conclude(own, judge(own, method.deflections(own)));
    }
    method.commit(task_.broken);
  }

  /// What the island is to remember, or nothing if its step is rejected.
  std::optional<EffortMemory> judge(const Group& island, const IslandDeflections& deflections) {
    const Aabb bounds = bounds_of(deflections.sizes);
    const Strain strain = strain_of(access_.tuning, deflections, bounds);
    const EffortMemory last = access_.islands.memory(island.first_island);
    const int most = most_for_contacts(settings_, last.unrest, island.work_per_substep());
    const int needed = needed_level(settings_, strain, island.level, most);
    if (strain.greatest() > strain_to_reject && reject(island, needed)) return std::nullopt;

    const std::span bodies = access_.islands.bodies(island);
    task_.efforts[island.first_island] = {.body = access_.bodies.handle(bodies.front()),
                                          .bodies = bodies.size(),
                                          .bounds = bounds,
                                          .substeps = substeps_at(settings_, island.level),
                                          .strain = strain.greatest(),
                                          .short_of_budget = short_of_budget(island, needed, last)};
    return next_effort(settings_, last, strain, needed,
                       std::max<int>(needed, last.level) > 0
                           ? needed_level(settings_, strain, island.level, most, headroom)
                           : 0);
  }

  /// It asked for more than it got, and still needs more.
  static bool short_of_budget(const Group& island, int needed, EffortMemory last) {
    return needed > island.level && last.level > island.level;
  }

  bool reject(Group island, int needed) {
    const Work work = std::max(island.work_per_substep(), least_work_alone);
    const int level =
        std::min(needed, level_within(settings_, work, spare_ - work * settings_.substeps));
    // One level more would not be worth the whole step's work.
    if (level < island.level + 2 && level < needed) return false;
    if (level <= island.level) return false;
    spare_ -= work * substeps_at(settings_, level);
    island.level = level;
    task_.workspace.rejected.push_back(island);
    return true;
  }

  const SolverAccess& access_;
  const WorldDef& settings_;
  const GroupTask& task_;
  Work spare_;
};

}  // namespace

Work solve_group(const SolverAccess& access, const Group& group, const GroupTask& task) {
  return GroupSolver(access, task).run(group);
}

}  // namespace jounce
