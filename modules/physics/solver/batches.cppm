// A group's bodies and constraints, laid out for the kernels.
module;
#include <cstdint>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:batches;

import jounce.geometry;
import :bodies;
import :contacts;
import :islands;
import :joints;
import :table;

namespace jounce {

/// Batches that share no body, so that they can be solved at once.
struct Color {
  Index first;
  Index last;
  bool overflow;  // these do share bodies, so they must go one after another
};

struct Batches {
  /// The arrays of `kernel::SolverData`: the group's bodies, then copies of fixed and kinematic
  /// ones.
  std::vector<kernel::Quad> velocity, free_velocity, displacement, mass, velocity_change, damping;
  Index body_count = 0;
  std::vector<kernel::ContactBatch> contacts;
  std::vector<kernel::JointBatch> joints;
  std::vector<Color> contact_colors, joint_colors;
  std::vector<std::uint32_t> used_colors;
  std::vector<std::uint8_t> color_of;

  [[nodiscard]] inline Index contact_batch_count() const {
    return contact_colors.empty() ? 0 : contact_colors.back().last;
  }
  [[nodiscard]] inline Index joint_batch_count() const {
    return joint_colors.empty() ? 0 : joint_colors.back().last;
  }
  /// Makes each list's capacity at least that of the other's.
  void reserve_like(const Batches& other);
};

/// Sorts a group's constraints into colours and lanes.
void make_batches(const Bodies& bodies, const Contacts& contacts, const Joints& joints,
                  const Islands& islands, const Group& group, Batches& batches);

/// See `kernel::Softness`.
inline kernel::Softness softness(float hertz, float damping_ratio, float time) {
  const float omega = 2 * pi * hertz;
  const float damping = 2 * damping_ratio + time * omega;
  const float stiffness = time * omega * damping;
  return {omega / damping, stiffness / (1 + stiffness)};
}

/// Rigid joints are springs too, as stiff as one iteration a sub-step can bear: four sub-steps a
/// period, and overdamped so that they do not ring.
inline kernel::Softness joint_softness(float time) { return softness(0.25f / time, 2, time); }

/// Fills in a batch's lanes from its joints, for sub-steps of this length.
void load_joints(const Bodies& bodies, const Joints& joints, float time, kernel::JointBatch& batch);
/// Keeps a batch's impulses as forces, and calls `broken` with each joint that they are too much
/// for.
void store_joints(const kernel::JointBatch& batch, float rate, Joints& joints,
                  FunctionRef<void(Index)> broken);

}  // namespace jounce
