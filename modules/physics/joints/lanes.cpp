// Moves joints into the lanes of their batches, and their forces back out.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :solver;

namespace jounce {
namespace {

using kernel::FreedomLanes;
using kernel::JointBatch;
using kernel::Lanes;
using kernel::Part;

void put(Lanes& x, Lanes& y, Index lane, Vec2 value) {
  x[lane] = value.x;
  y[lane] = value.y;
}

/// A row that is off gets no strength, and so no impulse.
void load_freedom(FreedomLanes& out, Index lane, const Freedom& in, bool spring, bool motor,
                  float rest, float time) {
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
float store_freedom(const FreedomLanes& in, Index lane, Freedom& out, float rate) {
  out.spring_force = in.spring_impulse[lane] * rate;
  out.motor_force = in.motor_impulse[lane] * rate;
  out.limit_force = in.limit_impulse[lane] * rate;
  return out.spring_force + out.motor_force + out.limit_force;
}

void load_point(JointBatch& out, Index lane, const JointRecord& j, kernel::Softness rigid,
                float time) {
  const bool on = (j.parts & Part::point) != 0;
  kernel::Softness soft =
      j.soft_point ? softness(j.point_spring.hertz, j.point_spring.damping_ratio, time) : rigid;
  if (j.type == JointType::friction) soft = {};
  out.point_rate[lane] = soft.rate;
  out.point_scale[lane] = on ? soft.scale : 0;
  out.point_rigid[lane] = on && !j.soft_point ? 1 : 0;
  out.point_max[lane] = j.point_max * time;
  put(out.point_impulse_x, out.point_impulse_y, lane, j.point_force * time);
}

void load_slide(JointBatch& out, Index lane, const JointRecord& j, const Motion& a, const Motion& b,
                float time) {
  const bool rack = j.slide_kind == kernel::Slide::rack;
  load_freedom(out.slide, lane, j.slide, (j.parts & Part::slide_spring) != 0,
               (j.parts & Part::slide_motor) != 0, j.length, time);
  out.slide_kind[lane] = static_cast<float>(j.slide_kind);
  put(out.axis_x, out.axis_y, lane, rack ? j.axis : a.pose.rotation * j.axis);
  out.side_on[lane] = (j.parts & Part::side) != 0 ? 1 : 0;
  out.side_impulse[lane] = j.side_force * time;
  if ((out.parts & Part::pulley) == 0) return;
  out.slide_ratio[lane] = j.slide_ratio;
  out.start_slide[lane] =
      static_cast<float>(dot(b.center, j.axis) + j.slide_ratio * a.angle - j.rack_origin);
  put(out.rope_a_x, out.rope_a_y, lane, a.center - j.pulley_a);
  put(out.rope_b_x, out.rope_b_y, lane, b.center - j.pulley_b);
}

}  // namespace

void load_joints(const WorldImpl& s, JointBatch& batch, float time) {
  static constexpr JointRecord nothing{};
  batch.parts = 0;
  for (Index lane = 0; lane < batch.count; ++lane) batch.parts |= s.joints[batch.joint[lane]].parts;
  const kernel::Softness rigid = joint_softness(time);

  for (Index lane = 0; lane < kernel::batch_size; ++lane) {
    const Index joint = batch.joint[lane];
    const JointRecord& j = lane < batch.count ? s.joints[joint] : nothing;
    const Motion& a = s.motions[s.joint_links[joint].body[0]];
    const Motion& b = s.motions[s.joint_links[joint].body[1]];
    const Vec2 arm_b = b.pose.rotation * (j.anchor_b - b.local_center);
    // Friction acts wherever b's centre is now.
    const Vec2 arm_a = j.type == JointType::friction
                           ? b.center + arm_b - a.center
                           : a.pose.rotation * (j.anchor_a - a.local_center);
    put(batch.start_a_x, batch.start_a_y, lane, arm_a);
    put(batch.start_b_x, batch.start_b_y, lane, arm_b);
    put(batch.offset_x, batch.offset_y, lane, b.center - a.center);
    if ((batch.parts & Part::point) != 0) load_point(batch, lane, j, rigid, time);
    if ((batch.parts & Part::any_turn) != 0) {
      batch.start_angle[lane] = static_cast<float>(b.angle - j.turn_ratio * a.angle - j.reference);
      batch.turn_ratio[lane] = j.turn_ratio;
      load_freedom(batch.turn, lane, j.turn, (j.parts & Part::turn_spring) != 0,
                   (j.parts & Part::turn_motor) != 0, 0, time);
    }
    if ((batch.parts & (Part::any_slide | Part::side)) != 0) load_slide(batch, lane, j, a, b, time);
  }
}

void store_joints(WorldImpl& s, WorkerScratch& worker, const JointBatch& batch, float rate) {
  for (Index lane = 0; lane < batch.count; ++lane) {
    JointRecord& j = s.joints.edit(batch.joint[lane]);
    if ((j.parts & Part::point) != 0)
      j.point_force = Vec2{batch.point_impulse_x[lane], batch.point_impulse_y[lane]} * rate;
    j.force = j.point_force;
    j.torque = (j.parts & Part::any_turn) != 0 ? store_freedom(batch.turn, lane, j.turn, rate) : 0;
    if ((j.parts & Part::any_slide) != 0) {
      j.force += Vec2{batch.slide_row.b_x[lane], batch.slide_row.b_y[lane]} *
                 store_freedom(batch.slide, lane, j.slide, rate);
    }
    if ((j.parts & Part::side) != 0) {
      j.side_force = batch.side_impulse[lane] * rate;
      j.force += Vec2{batch.side_row.b_x[lane], batch.side_row.b_y[lane]} * j.side_force;
    }
    // These are also true of a force that is not finite.
    const bool too_strong = !(length_squared(j.force) <= j.strength.force * j.strength.force) ||
                            !(std::abs(j.torque) <= j.strength.torque);
    if (too_strong) worker.broken.push_back(batch.joint[lane]);
  }
}

void break_joints(WorldImpl& s) {
  std::vector<Index>& broken = s.scratch.list;
  broken.clear();
  s.scratch.collect(&WorkerScratch::broken, broken);
  std::sort(broken.begin(), broken.end());
  for (const Index joint : broken) {
    const auto [a, b] = s.joint_links[joint].body;
    const JointRecord& j = s.joints[joint];
    s.pending.emplace_back(JointBroke{Access::make<Joint>(s, joint),
                                      a == ground ? Body{} : body_handle(s, a), body_handle(s, b),
                                      j.force, j.torque});
    destroy_joint(s, joint);
  }
}

}  // namespace jounce
