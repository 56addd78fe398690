// The solver. It keeps nothing from one step to the next but the room in its lists.
module;
#include <cstdint>
#include <span>
#include <vector>
module jounce.physics:solver;

import jounce.geometry;
import :batches;
import :bodies;
import :buffers;
import :contacts;
import :finalizer;
import :impacts;
import :islands;
import :joints;
import :table;
import :tuning;
import :workers;

namespace jounce {

/// All that solving may read and write.
struct SolverAccess {
  const Tuning& tuning;
  const Islands& islands;
  Bodies& bodies;
  Contacts& contacts;
  Joints& joints;
  std::span<std::uint8_t> outcomes;
  Finalizer& finalizer;
  Workers& workers;
};

class Solver {
 public:
  /// Takes every awake body through the step.
  void solve(const SolverAccess& access);
  /// In order: the joints whose strength that exceeded.
  [[nodiscard]] inline std::span<const Index> broken_joints() const { return broken_; }

 private:
  struct alignas(cache_line) Workspace {
    Batches batches;
  };

  void solve_groups(const SolverAccess& access);

  std::vector<Workspace> workspaces_;  // one for each worker
  Batches shared_;                     // for a group that all the workers solve together
  ImpactPropagator impacts_;
  WorkerLists<Index> worker_broken_;
  std::vector<Index> broken_;
};

/// In place of a worker's number: the group's passes are shared out among them all.
inline constexpr int all_workers = -1;

/// The method for a group: sub-steps of projected Gauss-Seidel over soft constraints.
void solve_by_substeps(const SolverAccess& access, const Group& group, int worker, Batches& batches,
                       WorkerLists<Index>& broken);

}  // namespace jounce
