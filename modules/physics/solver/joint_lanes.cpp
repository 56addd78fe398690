// Moves joints into the lanes of their batches, and their forces back out.
module;
#include <cmath>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :batches;
import :bodies;
import :body_state;
import :joint_record;
import :joints;
import :table;

namespace jounce {
namespace {

using kernel::DofLanes;
using kernel::JointBatch;
using kernel::JointRow;
using kernel::Lanes;

void put(Lanes& x, Lanes& y, Index lane, Vec2 value) {
  x[lane] = value.x;
  y[lane] = value.y;
}

/// A row that is off gets no strength, and so no impulse.
void load_dof(DofLanes& out, Index lane, const JointDof& in, bool spring, bool motor, float rest,
              float time) {
  const kernel::Softness soft =
      spring ? softness(in.spring.hertz, in.spring.damping_ratio, time) : kernel::Softness{0, 0};
  out.spring_rate[lane] = soft.rate;
  out.spring_scale[lane] = soft.scale;
  out.spring_target[lane] = in.spring.target + rest;
  out.spring_max[lane] = in.spring_max * time;
  out.motor_speed[lane] = in.motor.speed;
  out.motor_max[lane] = motor ? in.motor.max_force * time : 0;
  out.lower[lane] = in.limit.lower;
  out.upper[lane] = in.limit.upper;
  out.spring_impulse[lane] = in.spring_force * time;
  out.motor_impulse[lane] = in.motor_force * time;
  out.limit_impulse[lane] = in.limit_force * time;
}

/// Returns the sum.
float store_dof(const DofLanes& in, Index lane, JointDof& out, float rate) {
  out.spring_force = in.spring_impulse[lane] * rate;
  out.motor_force = in.motor_impulse[lane] * rate;
  out.limit_force = in.limit_impulse[lane] * rate;
  return out.spring_force + out.motor_force + out.limit_force;
}

void load_point(JointBatch& out, Index lane, const JointRecord& j, kernel::Softness rigid,
                float time) {
  const bool on = j.has(JointRow::point);
  kernel::Softness soft =
      j.soft_point ? softness(j.point_spring.hertz, j.point_spring.damping_ratio, time) : rigid;
  if (j.type == JointType::friction) soft = {};
  out.point_rate[lane] = soft.rate;
  out.point_scale[lane] = on ? soft.scale : 0;
  out.point_rigid[lane] = on && !j.soft_point ? 1 : 0;
  out.point_max[lane] = j.point_max * time;
  put(out.point_impulse_x, out.point_impulse_y, lane, j.point_force * time);
}

void load_linear(JointBatch& out, Index lane, const JointRecord& j, const BodyState& a,
                 const BodyState& b, float time) {
  const bool rack = j.linear_kind == kernel::LinearKind::rack;
  load_dof(out.linear, lane, j.linear, j.has(JointRow::linear_spring),
           j.has(JointRow::linear_motor), j.length, time);
  out.linear_kind[lane] = static_cast<float>(j.linear_kind);
  put(out.axis_x, out.axis_y, lane, rack ? j.axis : a.pose.rotation * j.axis);
  out.lateral_on[lane] = j.has(JointRow::lateral) ? 1 : 0;
  out.lateral_impulse[lane] = j.lateral_force * time;
  if ((out.rows & JointRow::pulley) == 0) return;
  out.linear_ratio[lane] = j.linear_ratio;
  out.start_translation[lane] =
      static_cast<float>(dot(b.center, j.axis) + j.linear_ratio * a.angle - j.rack_origin);
  put(out.rope_a_x, out.rope_a_y, lane, a.center - j.pulley_a);
  put(out.rope_b_x, out.rope_b_y, lane, b.center - j.pulley_b);
}

}  // namespace

void load_joints(const Bodies& bodies, const Joints& joints, float time, JointBatch& batch) {
  static constexpr JointRecord nothing{};
  batch.rows = 0;
  for (Index lane = 0; lane < batch.count; ++lane) batch.rows |= joints[batch.joint[lane]].rows;
  const kernel::Softness rigid = joint_softness(time);

  for (Index lane = 0; lane < kernel::batch_size; ++lane) {
    const Index joint = batch.joint[lane];
    const JointRecord& j = lane < batch.count ? joints[joint] : nothing;
    const BodyState& a = bodies[joints.edge(joint).body[0]];
    const BodyState& b = bodies[joints.edge(joint).body[1]];
    const Vec2 arm_b = b.pose.rotation * (j.anchor_b - b.local_center);
    // Friction acts wherever b's centre is now.
    const Vec2 arm_a = j.type == JointType::friction
                           ? b.center + arm_b - a.center
                           : a.pose.rotation * (j.anchor_a - a.local_center);
    put(batch.start_a_x, batch.start_a_y, lane, arm_a);
    put(batch.start_b_x, batch.start_b_y, lane, arm_b);
    put(batch.offset_x, batch.offset_y, lane, b.center - a.center);
    if ((batch.rows & JointRow::point) != 0) load_point(batch, lane, j, rigid, time);
    if ((batch.rows & JointRow::any_angular) != 0) {
      batch.start_angle[lane] = static_cast<float>(joint_angle(j, a, b));
      batch.angular_ratio[lane] = j.angular_ratio;
      load_dof(batch.angular, lane, j.angular, j.has(JointRow::angular_spring),
               j.has(JointRow::angular_motor), 0, time);
    }
    if ((batch.rows & (JointRow::any_linear | JointRow::lateral)) != 0)
      load_linear(batch, lane, j, a, b, time);
  }
}

void store_joints(const JointBatch& batch, float rate, Joints& joints,
                  FunctionRef<void(Index)> broken) {
  for (Index lane = 0; lane < batch.count; ++lane) {
    JointRecord& j = joints.edit(batch.joint[lane]);
    if (j.has(JointRow::point))
      j.point_force = Vec2{batch.point_impulse_x[lane], batch.point_impulse_y[lane]} * rate;
    j.force = j.point_force;
    j.torque = j.has(JointRow::any_angular) ? store_dof(batch.angular, lane, j.angular, rate) : 0;
    if (j.has(JointRow::any_linear)) {
      j.force += Vec2{batch.linear_row.b_x[lane], batch.linear_row.b_y[lane]} *
                 store_dof(batch.linear, lane, j.linear, rate);
    }
    if (j.has(JointRow::lateral)) {
      j.lateral_force = batch.lateral_impulse[lane] * rate;
      j.force += Vec2{batch.lateral_row.b_x[lane], batch.lateral_row.b_y[lane]} * j.lateral_force;
    }
    // These are also true of a force that is not finite.
    const bool too_strong = !(length_squared(j.force) <= j.strength.force * j.strength.force) ||
                            !(std::abs(j.torque) <= j.strength.torque);
    if (too_strong) broken(batch.joint[lane]);
  }
}

}  // namespace jounce
