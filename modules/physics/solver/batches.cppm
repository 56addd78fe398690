// A group's bodies and constraints, laid out for the kernels.
module;
#include <cstdint>

#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:batches;

import jounce.geometry;
import :bodies;
import :body_state;
import :carried_gears;
import :islands;
import :joints;
import :layout;
import :strain;
import :table;

namespace jounce {

struct Batches {
  /// The arrays of `kernel::SolverData`: the group's bodies, then copies of fixed and kinematic
  /// ones.
  std::vector<kernel::Quad> velocity, free_velocity, displacement, mass, velocity_change, damping;
  std::vector<kernel::Quad> contact_deflection, joint_deflection;
  Index body_count = 0;
  // Of the group's own bodies.
  std::vector<BodySize> sizes;
  std::vector<float> peak_loads, ballast;
  std::vector<const EffortMemory*> memories;  // null where the step is discarded
  std::vector<EffortMemory> island_memories;  // that those point to
  std::vector<kernel::ContactBatch> contacts;
  std::vector<kernel::SpecialLanes> specials;
  std::vector<kernel::JointBatch> joints;
  std::vector<CarriedGear> gears;

  /// Makes room for a group's bodies, and keeps those that have been loaded.
  void fit_bodies(const Group& group, Index count);
  /// Likewise, for all of a group. The batches' lanes are left to `take_lanes`.
  void fit(const Group& group, const Layout& layout, bool any_special);
  /// Makes each list's capacity at least that of the other's.
  void reserve_like(const Batches& other);
};

template <class Batch>
inline void take_lanes(const Layout::Batch& lanes, Batch& batch, kernel::Indices& constraints) {
  constraints = lanes.constraint;
  batch.bodies.a = lanes.a;
  batch.bodies.b = lanes.b;
  batch.count = lanes.count;
  batch.stored = (1U << lanes.count) - 1;
}

struct JointLoading {
  const kernel::Kernels& kernels;
  const kernel::SolverData& data;
  /// Whether any of the group's bodies has its mass split among its joints, and a locked axis.
  bool any_crowded, any_locked;
};

/// Fills in a batch from its joints, up to a whole number of vectors.
void load_joints(const Bodies& bodies, const Joints& joints, const JointLoading& how,
                 kernel::JointBatch& batch);
/// Keeps a batch's impulses as forces, and calls `broken` with each joint that they are too much
/// for.
void store_joints(const kernel::JointBatch& batch, const kernel::SolverData& data, float step_rate,
                  Joints& joints, FunctionRef<void(Index)> broken);

}  // namespace jounce
