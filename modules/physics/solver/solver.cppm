// The solver. Nothing that it keeps from one step to the next affects a result.
module;
#include <span>
#include <vector>
module jounce.physics:solver;

import jounce.geometry;
import :budget;
import :buffers;

import :impacts;
import :islands;
import :layout;
import :settings;
import :solver_access;
import :table;

namespace jounce {

class Solver {
 public:
  /// Takes every awake body through the step.
  void solve(const SolverAccess& access);
  /// In order: the joints whose strength that exceeded.
  [[nodiscard]] inline std::span<const Index> broken_joints() const { return broken_; }
  /// Of each island that has a constraint.
  [[nodiscard]] inline std::span<const IslandEffort> efforts() const { return efforts_; }
  /// What it spent of the budget.
  [[nodiscard]] inline Work extra_work() const { return extra_work_; }
  [[nodiscard]] inline bool short_of_budget() const { return short_of_budget_; }

 private:
  void choose_layouts(std::span<const Group> groups);
  void solve_groups(const SolverAccess& access);

  std::vector<Workspace> workspaces_;  // one for each worker
  Workspace shared_;                   // for a group that all the workers solve together
  std::vector<Layout> layouts_, large_layouts_;
  std::vector<Layout*> layout_of_;  // by group
  ImpactPropagator impacts_;
  WorkerLists<Index> worker_broken_;
  std::vector<Index> broken_;
  std::vector<IslandEffort> efforts_;
  Work extra_work_ = 0;
  bool short_of_budget_ = false;
};

}  // namespace jounce
