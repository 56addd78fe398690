// Shares the groups, and the bodies with no constraint, out among the threads.
module;
#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :batches;
import :body_batches;
import :body_state;
import :budget;
import :buffers;
import :effort;
import :integration;
import :islands;
import :layout;
import :prefetch;
import :solver;
import :solver_access;
import :table;

namespace jounce {
namespace {

/// A group with more constraints than this is worth the cost of sharing out each of its passes.
constexpr Index shared_group_size = 2048;
constexpr Index free_bodies_per_task = 128;

void move_free_bodies(const SolverAccess& access) {
  const Index start = access.islands.first_free();
  const std::span free = access.islands.bodies().subspan(start);
  access.workers.for_each(
      size_of(free), free_bodies_per_task, [&](Index first, Index last, int worker) {
        std::array<kernel::Quad, free_bodies_per_task> displacements, velocities;
        for (Index i = first; i < last; ++i) {
          // A body in flight is as restless as one that slides.
          EffortMemory& memory = access.bodies.edit_effort(free[i]);
          memory = {.unrest = next_unrest(access.tuning.settings, memory.unrest, 1)};
          access.bodies.note_neighbours(free[i], 0);
          access.finalizer.expect(free[i]);
          if (i + prefetch_distance < last) prefetch(access.bodies[free[i + prefetch_distance]]);
          const StepMotion motion = free_motion(access.tuning, access.bodies[free[i]]);
          displacements[i - first] = quad_of(motion.displacement);
          velocities[i - first] = quad_of(motion.velocity);
        }
        access.finalizer.finalize({start + first, free.subspan(first, last - first),
                                   displacements.data(), velocities.data()},
                                  worker);
      });
}

}  // namespace

void Solver::solve(const SolverAccess& access) {
  access.finalizer.begin(size_of(access.islands.bodies()), access.workers.count());
  impacts_.propagate(access.tuning, access.contacts, access.islands.bouncy(), access.bodies);
  solve_groups(access);
  impacts_.report(access.tuning, access.contacts, access.outcomes);
  move_free_bodies(access);
  access.finalizer.end();

  broken_.clear();
  worker_broken_.drain_into(broken_);
  sort_unique(broken_);
}

// A large island wanders through the list of groups. It has layouts of its own kind, so that it
// does not leave each of the others as large as itself.
void Solver::choose_layouts(std::span<const Group> groups) {
  const auto is_large = [](const Group& group) { return group.constraints() > group_size; };
  const auto large = static_cast<std::size_t>(std::ranges::count_if(groups, is_large));
  grow_to(large_layouts_, large);
  grow_to(layouts_, groups.size() - large);
  grow_to(layout_of_, groups.size());
  std::array next{layouts_.data(), large_layouts_.data()};
  std::ranges::transform(groups, layout_of_.begin(),
                         [&](const Group& group) { return next[is_large(group) ? 1 : 0]++; });
}

void Solver::solve_groups(const SolverAccess& access) {
  workspaces_.resize(access.workers.count());
  worker_broken_.prepare(access.workers.count());
  const std::span groups = access.islands.groups();
  make_room(efforts_, access.islands.constrained_count());
  efforts_.resize(access.islands.constrained_count());
  extra_work_ = access.islands.plan().work;
  short_of_budget_ = false;
  if (groups.empty()) return;
  choose_layouts(groups);

  // Each group has its own part of what the plan left, so none depends on how another turns out.
  const Work spare = (access.tuning.settings.work_budget - extra_work_) / std::ssize(groups);
  std::atomic<Work> spent = 0;
  const auto solve_with = [&](const Group& group, int worker, Workspace& workspace) {
    Layout& layout = *layout_of_[&group - groups.data()];
    spent +=
        solve_group(access, group, {worker, workspace, layout, spare, efforts_, worker_broken_});
  };
  const auto is_shared = [&](const Group& group) {
    return access.workers.count() > 1 && group.constraints() > shared_group_size;
  };
  for (const Group& group : groups) {
    if (is_shared(group)) solve_with(group, all_workers, shared_);
  }
  access.workers.for_each(size_of(groups), 1, [&](Index i, Index, int worker) {
    if (!is_shared(groups[i])) solve_with(groups[i], worker, workspaces_[worker]);
  });
  extra_work_ += spent;
  short_of_budget_ = std::ranges::any_of(efforts_, &IslandEffort::short_of_budget);

  // Any worker may get any group next time, so each gets the room that the fullest one needed.
  Workspace& first = workspaces_.front();
  for (const Workspace& other : std::span(workspaces_).subspan(1)) first.reserve_like(other);
  for (Workspace& other : std::span(workspaces_).subspan(1)) other.reserve_like(first);
  for (Workspace& workspace : workspaces_) make_room(workspace.rejected, efforts_.size());
}

}  // namespace jounce
