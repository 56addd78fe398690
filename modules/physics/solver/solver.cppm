// What the files of the solver share.
module;
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics:solver;

import jounce.geometry;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {

/// A spring of this frequency and damping ratio, for sub-steps of this length.
inline kernel::Softness softness(float hertz, float damping_ratio, float time) {
  const float omega = 2 * pi * hertz;
  const float damping = 2 * damping_ratio + time * omega;
  const float stiffness = time * omega * damping;
  return {omega / damping, stiffness / (1 + stiffness)};
}

/// Rigid joints are springs too, as stiff as the sub-steps can bear.
inline kernel::Softness joint_softness(float time) { return softness(0.25f / time, 2, time); }

/// What is left of a speed after `time`: exp(-damping * time), to second order.
inline float kept_after(float damping, float time) {
  const float x = damping * time;
  return damping == 0 ? 1 : 1 / (1 + x + x * x / 2);
}

/// Linear and angular.
struct Rates {
  Vec2 linear;
  float angular;
};

/// A dynamic body's velocity and acceleration at the start of the step, held within the limits.
struct Launch {
  Rates velocity;
  Rates acceleration;
};
Launch launch_of(const WorldImpl& s, const Motion& motion);

/// Moves the body at a place in `Islands::bodies`, and does all that follows from that.
void finish_body(WorldImpl& s, WorkerScratch& worker, Index place, Rates moved, Rates velocity);
void move_free_bodies(WorldImpl& s);
/// Continuous collision where it calls user code, and the lists that the workers kept.
void finish_motion(WorldImpl& s);

void pass_impacts_on(WorldImpl& s);
/// Adds them to what the solve found out about their contacts.
void report_passed_impacts(WorldImpl& s);

/// Sorts a group's constraints into batches and stages, and adds the bodies that stand in for
/// fixed and kinematic ones.
void make_batches(const WorldImpl& s, const Group& group, GroupScratch& scratch);

void load_joints(const WorldImpl& s, kernel::JointBatch& batch, float time);
void store_joints(WorldImpl& s, WorkerScratch& worker, const kernel::JointBatch& batch, float rate);
void break_joints(WorldImpl& s);

}  // namespace jounce
