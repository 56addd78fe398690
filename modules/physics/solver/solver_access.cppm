// What the parts of the solver share.
module;
#include <cstdint>
#include <span>
#include <vector>
module jounce.physics:solver_access;

import jounce.geometry;
import :batches;
import :bodies;
import :budget;
import :buffers;
import :contacts;
import :couplings;
import :direct_solver;
import :effort;
import :finalizer;
import :islands;
import :joints;
import :layout;
import :settings;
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
  Couplings& couplings;
  std::span<std::uint8_t> outcomes;
  Finalizer& finalizer;
  Workers& workers;
};

/// In place of a worker's number: the group's passes are shared out among them all.
inline constexpr int all_workers = -1;

struct alignas(cache_line) Workspace {
  Coloring coloring;
  Layout layout;  // of an island that is solved again
  Batches batches;
  DirectSolver direct;
  std::vector<Group> rejected;

  inline void reserve_like(const Workspace& other) {
    coloring.reserve_like(other.coloring);
    layout.reserve_like(other.layout);
    batches.reserve_like(other.batches);
    direct.reserve_like(other.direct);
  }
};

/// What a group is solved with, and where it reports.
struct GroupTask {
  int worker;
  Workspace& workspace;
  Layout& layout;
  Work spare_work;                  // that it may spend on solving islands again
  std::span<IslandEffort> efforts;  // by island
  WorkerLists<Index>& broken;       // joints
};

/// Returns how much of the spare work it spent.
Work solve_group(const SolverAccess& access, const Group& group, const GroupTask& task);

}  // namespace jounce
