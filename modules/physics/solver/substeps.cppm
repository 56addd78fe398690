// The method for a group: sub-steps of projected Gauss-Seidel over soft constraints. Joints
// that need to be stiffer than that can make them are handed to the direct solver.
module;
#include <atomic>
#include <optional>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics:substeps;

import jounce.geometry;
import :batches;
import :body_state;
import :buffers;
import :constraints;
import :control;
import :couplings;
import :direct_solver;
import :islands;
import :layout;
import :solver_access;
import :strain;
import :table;
import :workers;

namespace jounce {

class SubstepSolver {
 public:
  SubstepSolver(const SolverAccess& access, const Group& group, Layout& layout, int worker,
                Workspace& workspace);

  /// Takes the group through the step in its batches, and changes nothing of the world.
  void advance();
  [[nodiscard]] IslandDeflections deflections(const Group& island) const;
  /// Whether an island has ended with far more kinetic energy than it began with and forces gave
  /// it.
  [[nodiscard]] bool has_blown_up(const Group& island) const;
  /// Says what one of the group's islands is to remember. Given nothing, `commit` leaves it out.
  void conclude(const Group& island, std::optional<EffortMemory> memory);
  /// Applies the bounces, and stores the results in the contacts, the joints and the bodies.
  void commit(WorkerLists<Index>& broken);

 private:
  /// Takes in the bodies, and lays the constraints out.
  void load();
  void set_up();
  void point_at_batches();
  [[nodiscard]] Index hub_of(const Edge& contact) const;
  [[nodiscard]] Index body_at(Index i) const;
  void load_bodies(Index first, Index last);
  void load_unusual_body(Index i);
  void load_copies(Index first, Index last);
  [[nodiscard]] Index lanes_for(Index count) const;
  void add_ballast();
  void add_ballast(const Group& island);
  void load_special(kernel::ContactBatch& batch, kernel::SpecialLanes& special) const;
  void store_bodies(Index first, Index last, int worker);
  void prepare_joints(const Color& color);
  void begin_couplings();
  void run_couplings(void (control::Coupling::*pass)(std::span<control::CoupledBody>));
  void substep(bool last);
  [[nodiscard]] bool is_at_rest() const;
  void solve_joints();
  void relax_joints(bool last);
  void renew_warm_start();
  void mask_discarded_lanes();
  /// True if any should bounce.
  bool store_contacts();
  void bounce();

  void share_out(Index count, Index grain, Workers::Work work);
  template <class Each>
  void each(Index count, Index grain, Each work);
  void bodies(kernel::Pass pass);
  void run_color(const Color& color, kernel::Pass pass);
  void by_color(std::span<const Color> colors, kernel::Pass pass);

  const SolverAccess& access_;
  const Group& group_;
  Layout& layout_;
  int worker_;
  Batches& batches_;
  Coloring& coloring_;
  const kernel::Kernels* kernels_ = nullptr;  // that suit the layout
  DirectSolver* direct_;                      // null if the joints are iterated over
  std::span<const Couplings::Entry> couplings_;
  int substeps_;
  bool any_discarded_ = false;
  std::atomic<bool> any_crowded_ = false, any_locked_ = false;  // see `JointLoading`
  std::atomic<bool> on_moving_terrain_ = false;
  kernel::SolverData data_{};
};

}  // namespace jounce
