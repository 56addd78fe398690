// Moves joints into the lanes of their batches, and their forces back out.
module;
#include <algorithm>
#include <array>
#include <cstdint>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :batches;
import :bodies;
import :body_state;
import :joint_record;
import :joints;
import :springs;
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

Vec2 get(const Lanes& x, const Lanes& y, Index lane) { return {x[lane], y[lane]}; }

float inverse_or_zero(float value) { return value > 0 ? 1 / value : 0; }

/// Whether it locks the angle and has only rigid rows between the anchors, but for its slide.
bool acts_anywhere(const JointRecord& j) {
  return j.type == JointType::prismatic ||
         (j.type == JointType::weld && !j.soft_point && !j.has(JointRow::angular_spring));
}

/// Those that `Kernels::load_hinges` leaves nothing of.
constexpr std::uint16_t hinge_rows = JointRow::point | JointRow::stiffened | JointRow::breakable;

/// Amends and completes what that kernel has put in a lane.
struct LaneLoader {
  JointBatch& out;
  Index lane;
  const JointRecord& j;
  const BodyState& a;
  const BodyState& b;
  std::array<Index, 2> degrees;  // the joints on each body, if it is dynamic
  float time;
  float stiffening;  // see `kernel::SolverData`

  [[nodiscard]] Index degree() const { return std::max(degrees[0], degrees[1]); }
  [[nodiscard]] float split(Index joints) const {
    return (out.rows & JointRow::crowded) != 0 && j.is_rigid() ? mass_split(joints) : 1;
  }

  [[nodiscard]] float warm_time() const { return out.warm_time[lane]; }

  // A fixed body does not turn, so its anchor may stand in for its centre, with no arm.
  [[nodiscard]] PrecisePoint center_a() const {
    return is_far_anchor(a, j.anchor_a) ? anchor_on_a(j, a) : a.center;
  }
  [[nodiscard]] PrecisePoint center_b() const {
    return is_far_anchor(b, j.anchor_b) ? anchor_on_b(j, b) : b.center;
  }

  void load(bool far) const {
    if ((out.rows & JointRow::crowded) != 0)
      put(out.split_a, out.split_b, lane, {split(degrees[0]), split(degrees[1])});
    if ((out.rows & JointRow::locked) != 0)
      put(out.least_mass_a, out.least_mass_b, lane,
          Vec2{a.inverse_mass, b.inverse_mass} * kernel::locked_mass_share);
    const bool friction = j.type == JointType::friction;
    const Vec2 moved =
        far || friction || (out.rows & JointRow::shifted) != 0 ? move_arms() : Vec2{};
    if (friction || j.soft_point) loosen_point();
    if ((out.rows & JointRow::point_spring) != 0) load_point_spring();
    if ((out.rows & JointRow::any_angular) != 0) load_angular(cross(moved, j.force));
    if ((out.rows & (JointRow::any_linear | JointRow::lateral)) != 0) load_linear();
  }

  /// Returns the shift.
  [[nodiscard]] Vec2 move_arms() const {
    Vec2 arm_a = is_far_anchor(a, j.anchor_a) ? Vec2{} : get(out.start_a_x, out.start_a_y, lane);
    Vec2 arm_b = is_far_anchor(b, j.anchor_b) ? Vec2{} : get(out.start_b_x, out.start_b_y, lane);
    const Vec2 offset = center_b() - center_a();
    // Friction acts wherever b's centre is now.
    if (j.type == JointType::friction) arm_a = offset + arm_b;
    Vec2 moved;
    if (acts_anywhere(j)) {
      moved = shift(offset, arm_b);
      arm_a += moved - perp(moved) * static_cast<float>(joint_angle(j, a, b));
      arm_b += moved;
    }
    put(out.shift_x, out.shift_y, lane, moved);
    put(out.start_a_x, out.start_a_y, lane, arm_a);
    put(out.start_b_x, out.start_b_y, lane, arm_b);
    put(out.offset_x, out.offset_y, lane, offset);
    return moved;
  }

  // A joint that locks the angle is the same joint wherever its anchors are. Far from a small body,
  // its angular row and its linear ones are nearly parallel, and solving them in turn gets nowhere.
  // They are orthogonal at the point where ra / Ia + rb / Ib = 0, so that is where they act.
  [[nodiscard]] Vec2 shift(Vec2 offset, Vec2 arm_b) const {
    const float of_a = a.inverse_inertia * split(degrees[0]);
    const float sum = of_a + b.inverse_inertia * split(degrees[1]);
    return sum > 0 ? offset * (-of_a / sum) - arm_b : Vec2{};
  }

  /// K for a row with these moment arms.
  [[nodiscard]] float inverse_mass(float arm_a, float arm_b) const {
    return a.inverse_mass + b.inverse_mass + a.inverse_inertia * arm_a * arm_a +
           b.inverse_inertia * arm_b * arm_b;
  }
  /// The least that a spring may have to itself, whichever way it pulls.
  [[nodiscard]] float least_linear_mass() const {
    const auto share = [](const BodyState& body, Vec2 anchor, Index joints) {
      return (body.inverse_mass +
              body.inverse_inertia * length_squared(anchor - body.local_center)) *
             mass_split(joints);
    };
    return inverse_or_zero(share(a, j.anchor_a, degrees[0]) + share(b, j.anchor_b, degrees[1]));
  }

  /// A row that is off gets no strength, and so no impulse.
  void load_dof(DofLanes& lanes, const JointDof& dof, SpringImpulse spring, bool motor,
                float rest) const {
    lanes.spring_stiffness[lane] = spring.stiffness;
    lanes.spring_damping[lane] = spring.damping;
    lanes.spring_shortfall[lane] = spring.shortfall;
    lanes.spring_target[lane] = dof.spring.target + rest;
    lanes.spring_max[lane] = dof.spring_max * time;
    lanes.motor_speed[lane] = dof.motor.speed;
    lanes.motor_max[lane] = motor ? dof.motor.max_force * time : 0;
    lanes.lower[lane] = dof.limit.lower;
    lanes.upper[lane] = dof.limit.upper;
    lanes.spring_impulse[lane] = dof.spring_force * time;
    lanes.motor_impulse[lane] = dof.motor_force * time;
    lanes.limit_impulse[lane] = dof.limit_force * warm_time();
  }

  /// For a point that is held by a spring or by friction, with a bounded force.
  void loosen_point() const {
    if (!j.soft_point) out.point_rate[lane] = 0;
    out.point_scale[lane] = j.soft_point ? 0 : 1;
    out.point_max[lane] = j.point_max * time;
    put(out.point_impulse_x, out.point_impulse_y, lane, j.point_force * time);
  }

  // It is equally stiff in all directions. Otherwise its force would not lie along the line between
  // the anchors, and it would wind the bodies up.
  void load_point_spring() const {
    const SpringImpulse spring =
        j.soft_point ? spring_impulse(j.point_spring, inverse_or_zero(inverse_mass(0, 0)),
                                      least_linear_mass(), degree(), time, stiffening)
                     : SpringImpulse{};
    put(out.point_stiffness, out.point_damping, lane, {spring.stiffness, spring.damping});
    out.point_shortfall[lane] = spring.shortfall;
  }

  /// `moment` is what the linear rows gain about the anchor by acting where they do.
  void load_angular(float moment) const {
    out.start_angle[lane] = static_cast<float>(joint_angle(j, a, b));
    out.angular_ratio[lane] = j.angular_ratio;
    SpringImpulse spring;
    if (j.has(JointRow::angular_spring)) {
      const float inertia = inverse_or_zero(a.inverse_inertia + b.inverse_inertia);
      spring = spring_impulse(j.angular.spring, inertia, inertia / mass_split(degree()), degree(),
                              time, stiffening);
    }
    load_dof(out.angular, j.angular, spring, j.has(JointRow::angular_motor), 0);
    out.angular.limit_impulse[lane] -= moment * warm_time();
  }

  // A stiffness that changed as the bodies turned would pump energy in. So the mass that a spring's
  // hertz refers to is taken with its line as it lay in each body when the joint was made.
  [[nodiscard]] SpringImpulse linear_spring() const {
    const float k = inverse_mass(cross(j.anchor_a - a.local_center, j.spring_line_a),
                                 cross(j.anchor_b - b.local_center, j.spring_line_b));
    return spring_impulse(j.linear.spring, inverse_or_zero(k), least_linear_mass(), degree(), time,
                          stiffening);
  }

  void load_linear() const {
    const bool rack = j.linear_kind == kernel::LinearKind::rack;
    load_dof(out.linear, j.linear,
             j.has(JointRow::linear_spring) ? linear_spring() : SpringImpulse{},
             j.has(JointRow::linear_motor), j.length);
    out.linear_kind[lane] = static_cast<float>(j.linear_kind);
    put(out.axis_x, out.axis_y, lane, rack ? j.axis : a.rotation * j.axis);
    out.lateral_on[lane] = j.has(JointRow::lateral) ? 1 : 0;
    out.lateral_impulse[lane] = j.lateral_force * warm_time();
    if ((out.rows & JointRow::pulley) == 0) return;
    out.linear_ratio[lane] = j.linear_ratio;
    out.start_translation[lane] = static_cast<float>(gear_error(j, {a, b, BodyState{}}));
    put(out.rope_a_x, out.rope_a_y, lane, center_a() - j.pulley_a);
    put(out.rope_b_x, out.rope_b_y, lane, center_b() - j.pulley_b);
  }
};

/// Returns the sum.
float store_dof(const DofLanes& in, Index lane, JointDof& out, float rate) {
  out.spring_force = in.spring_impulse[lane] * rate;
  out.motor_force = in.motor_impulse[lane] * rate;
  out.limit_force = in.limit_impulse[lane] * rate;
  return out.spring_force + out.motor_force + out.limit_force;
}

}  // namespace

void load_joints(const Bodies& bodies, const Joints& joints, const JointLoading& how,
                 JointBatch& __restrict batch) {
  static constexpr JointRecord nothing{};
  const kernel::SolverData& data = how.data;
  const auto degree = [&](Index body) {
    return bodies[body].inverse_mass > 0 ? joints.graph().degree(body) : 0;
  };
  kernel::JointSources sources;
  sources.bodies = bodies.quads();
  sources.joints = joints.quads();
  const Index lanes = (batch.count + how.kernels.width - 1) / how.kernels.width * how.kernels.width;
  int rows = data.joints_stiffened ? JointRow::stiffened : 0;
  for (Index lane = 0; lane < lanes; ++lane) {
    const JointRecord& j = joints[batch.joint[lane]];
    const JointEdge& edge = joints.edge(batch.joint[lane]);
    const auto [a, b] = edge.body;
    sources.body_a[lane] = a;
    sources.body_b[lane] = b;
    if (edge.carrier != ground) {
      batch.stored &= ~(1U << lane);
      continue;
    }
    if (how.any_crowded && std::max(degree(a), degree(b)) > joints_without_split)
      rows |= JointRow::crowded;
    if (how.any_locked &&
        (bodies[a].axis_lock != AxisLock::none || bodies[b].axis_lock != AxisLock::none))
      rows |= JointRow::locked;
    rows |= j.rows;
    if (j.soft_point) rows |= JointRow::point_spring;
    if (std::min(j.strength.force, j.strength.torque) < unlimited) rows |= JointRow::breakable;
    if (acts_anywhere(j)) rows |= JointRow::shifted;
  }
  batch.rows = static_cast<std::uint16_t>(rows);

  const kernel::LaneSet far = how.kernels.load_hinges(sources, data, batch);
  if ((rows & ~hinge_rows) == 0 && far == 0) return;
  for (Index lane = 0; lane < lanes; ++lane) {
    const JointRecord& j = (batch.stored >> lane & 1) != 0 ? joints[batch.joint[lane]] : nothing;
    const Index a = sources.body_a[lane];
    const Index b = sources.body_b[lane];
    LaneLoader{batch,     lane,
               j,         bodies[a],
               bodies[b], {degree(a), degree(b)},
               data.time, data.joint_stiffening}
        .load((far >> lane & 1) != 0);
  }
}

void store_joints(const JointBatch& __restrict batch, const kernel::SolverData& data,
                  float step_rate, Joints& joints, FunctionRef<void(Index)> broken) {
  const float rate = data.rate;
  for (Index lane = 0; lane < batch.count; ++lane) {
    if ((batch.stored >> lane & 1) == 0) continue;
    JointRecord& j = joints.edit(batch.joint[lane]);
    if (j.has(JointRow::point))
      j.point_force = Vec2{batch.point_impulse_x[lane], batch.point_impulse_y[lane]} * rate;
    j.play = (batch.rows & JointRow::stiffened) != 0
                 ? JointPlay{rate * data.joint_stiffening, batch.gap_play[lane],
                             batch.angular_play[lane], batch.linear_play[lane]}
                 : JointPlay{rate};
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
    // The torque is kept and reported about the anchor.
    const bool shifted = (batch.rows & JointRow::shifted) != 0;
    const Vec2 moved = shifted ? Vec2{batch.shift_x[lane], batch.shift_y[lane]} : Vec2{};
    if (shifted) {
      j.angular.limit_force += cross(moved, j.force);
      j.torque += cross(moved, j.force);
    }

    bool breaks = false;
    if ((batch.rows & JointRow::breakable) != 0) {
      const Vec2 mean = Vec2{batch.total_x[lane], batch.total_y[lane]} * step_rate;
      breaks = breaks_under(j, mean, batch.total_torque[lane] * step_rate + cross(moved, mean));
    } else {
      breaks = breaks_under(j, j.force, j.torque);
    }
    if (breaks) broken(batch.joint[lane]);
  }
}

}  // namespace jounce
