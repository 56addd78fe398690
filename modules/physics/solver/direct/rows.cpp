// kernels/joint_rows.inl.hpp derives the rows. Each is the same soft constraint here as there.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "../../kernels/kernels.hpp"
module jounce.physics;

import :cholesky;
import :direct_rows;
import :joint_defs;
import :table;

namespace jounce {
namespace {

using kernel::DofLanes;
using kernel::JointRow;
using kernel::Lanes;

/// A row's Jacobian, and its `DirectRow::reach`.
struct Geometry {
  std::array<Vector3, 2> jacobian{};
  std::array<float, 2> reach{};
};

/// Of a point's mass, the least share that its second row is left by rounding.
constexpr float min_point_pivot = 1e-6f;

class RowReader {
 public:
  RowReader(const kernel::SolverData& s, kernel::JointBatch& batch, Index lane,
            const JointPlaces& places, std::vector<DirectRow>& rows)
      : s_(s),
        j_(batch),
        lane_(lane),
        body_{batch.bodies.a[lane], batch.bodies.b[lane]},
        places_(places),
        rows_(rows),
        arm_a_(vector(batch.arm_a_x, batch.arm_a_y)),
        arm_b_(vector(batch.arm_b_x, batch.arm_b_y)),
        reach_{length(arm_a_), length(arm_b_)} {}

  void read() {
    if (has(JointRow::point)) read_point();
    if (has(JointRow::any_angular)) {
      read_dof({{Vector3{0, 0, -j_.angular_ratio[lane_]}, Vector3{0, 0, 1}}}, j_.angular,
               JointRow::angular_spring, JointRow::angular_motor, JointRow::angular_limit);
    }
    if (has(JointRow::any_linear)) {
      const Index first = size_of(rows_);
      read_dof(geometry(j_.linear_row), j_.linear, JointRow::linear_spring, JointRow::linear_motor,
               JointRow::linear_limit);
      if (size_of(rows_) > first) add_geometric_rows(first);
    }
    if (has(JointRow::lateral) && j_.lateral_on[lane_] > 0) {
      add_rigid(geometry(j_.lateral_row), j_.lateral_mass[lane_], j_.lateral_error[lane_],
                j_.lateral_impulse[lane_]);
    }
  }

 private:
  [[nodiscard]] bool has(JointRow row) const { return (j_.rows & row) != 0; }
  [[nodiscard]] Vec2 vector(const Lanes& x, const Lanes& y) const { return {x[lane_], y[lane_]}; }
  [[nodiscard]] bool is(kernel::LinearKind kind) const {
    return j_.linear_kind[lane_] == static_cast<float>(kind);
  }

  [[nodiscard]] double rigid_gain(float mass) const { return double{mass} * s_.joint_gain; }

  [[nodiscard]] Geometry geometry(const kernel::JacobianLanes& row) const {
    Geometry made{{Vector3{-row.a_x[lane_], -row.a_y[lane_], -row.angular_a[lane_]},
                   Vector3{row.b_x[lane_], row.b_y[lane_], row.angular_b[lane_]}},
                  reach_};
    if (is(kernel::LinearKind::along_axis)) made.reach[0] += std::abs(j_.linear.value[lane_]);
    if (is(kernel::LinearKind::pulley)) made.reach[1] *= j_.linear_ratio[lane_];
    if (is(kernel::LinearKind::rack)) made.reach = {};
    return made;
  }

  /// The speed of b's anchor along one vector, less that of a's along another. In single precision,
  /// as the kernels apply the same impulses.
  [[nodiscard]] Geometry between(Vec2 at_a, Vec2 at_b) const {
    return {{Vector3{-at_a.x, -at_a.y, -cross(arm_a_, at_a)},
             Vector3{at_b.x, at_b.y, cross(arm_b_, at_b)}},
            reach_};
  }

  DirectRow& add(RowKind kind, const Geometry& row, double gain, float bias, float impulse,
                 float* lane) {
    DirectRow& added = rows_.emplace_back();
    added.jacobian = row.jacobian;
    added.gain = gain;
    added.impulse = added.solved = impulse;
    added.bias = bias;
    added.reach = row.reach;
    added.places = places_;
    added.lanes[0] = lane;
    added.kind = kind;
    for (std::size_t side = 0; side < 2; ++side) {
      const kernel::Quad& inverse = s_.mass[body_[side]];
      if (inverse.y == 0) leave_out_fixed(added, side);
      if (inverse.z == 0) added.jacobian[side][0] = 0;  // its axis is locked
      if (inverse.w == 0) added.jacobian[side][1] = 0;
    }
    return added;
  }

  void leave_out_fixed(DirectRow& row, std::size_t side) const {
    const kernel::Quad& v = s_.velocity[body_[side]];
    Vector3& entries = row.jacobian[side];
    row.driven_speed += std::exchange(entries[2], 0) * v.z;
    if (s_.mass[body_[side]].x > 0) return;
    row.driven_speed += entries[0] * v.x + entries[1] * v.y;
    entries = {};
  }

  void add_rigid(const Geometry& row, float mass, float error, float& impulse) {
    add(RowKind::rigid, row, rigid_gain(mass), s_.joint.rate * error, impulse, &impulse);
  }

  static void bound(DirectRow& row, float lower, float upper) {
    row.lower = lower;
    row.upper = upper;
    if (row.impulse <= lower) row.bound = Bound::lower;
    if (row.impulse >= upper) row.bound = Bound::upper;
  }

  /// As in the kernel of that name.
  [[nodiscard]] float speed_within_limit(const DofLanes& f) const {
    const float speed = f.motor_speed[lane_];
    const float stop = speed > 0 ? f.upper[lane_] : f.lower[lane_];
    return std::clamp((stop - f.value[lane_]) * s_.rate, -std::abs(speed), std::abs(speed));
  }

  // A row that has been turned off is read for as long as it has an impulse to give back.
  void read_dof(const Geometry& row, DofLanes& f, JointRow spring, JointRow motor, JointRow limit) {
    const float mass = f.mass[lane_];
    if (mass == 0) return;
    const float value = f.value[lane_];
    if (float& impulse = f.spring_impulse[lane_];
        has(spring) && (f.spring_stiffness[lane_] + f.spring_damping[lane_] > 0 || impulse != 0)) {
      const float pull = -f.spring_stiffness[lane_] * (value - f.spring_target[lane_]);
      bound(add(RowKind::spring, row, f.spring_damping[lane_], pull, impulse, &impulse),
            -f.spring_max[lane_], f.spring_max[lane_]);
    }
    if (float& impulse = f.motor_impulse[lane_];
        has(motor) && (f.motor_max[lane_] > 0 || impulse != 0)) {
      bound(add(RowKind::motor, row, rigid_gain(mass), -speed_within_limit(f), impulse, &impulse),
            -f.motor_max[lane_], f.motor_max[lane_]);
    }
    if (!has(limit)) return;
    float& impulse = f.limit_impulse[lane_];
    if (f.lower[lane_] == f.upper[lane_])
      return add_rigid(row, mass, value - f.lower[lane_], impulse);
    add_stop(row, 1, f.lower[lane_], f);
    add_stop(row, -1, f.upper[lane_], f);
  }

  /// The row is turned to face the way that the stop pushes.
  void add_stop(Geometry row, float sign, float place, DofLanes& f) {
    const bool absent = std::abs(place) >= unlimited;
    const float impulse = std::max(sign * f.limit_impulse[lane_], 0.0f);
    if (absent && impulse == 0) return;
    for (Vector3& side : row.jacobian) {
      for (double& entry : side) entry *= sign;
    }
    const float separation = absent ? 0 : sign * (f.value[lane_] - place);
    DirectRow& added = add(RowKind::stop, row, rigid_gain(f.mass[lane_]),
                           separation * (separation > 0 ? s_.rate : s_.joint.rate), impulse,
                           &f.limit_impulse[lane_]);
    added.relaxed_bias = std::max(separation, 0.0f) * s_.rate;
    added.shares = {sign, 0};
    bound(added, 0, absent ? 0 : unlimited);
  }

  // A rope of length l that pulls with a force F resists a move across it with a stiffness F / l.
  void add_geometric_rows(Index first_pulling) {
    const auto pulling = static_cast<std::uint8_t>(size_of(rows_) - first_pulling);
    const auto across = [&](Vec2 at_a, Vec2 at_b, float rope_length) {
      Geometry row = between(perp(at_a), perp(at_b));
      row.reach = {};
      double inverse_mass = 0;
      for (std::size_t side = 0; side < 2; ++side) {
        const auto [x, y, z] = row.jacobian[side];
        inverse_mass += s_.mass[body_[side]].x * (x * x + y * y) + s_.mass[body_[side]].y * z * z;
      }
      if (inverse_mass == 0) return;
      DirectRow& added = add(RowKind::geometric, row, 0, 0, 0, nullptr);
      added.mass = static_cast<float>(1 / inverse_mass);
      added.curvature = 1 / std::max(rope_length, s_.slop);
      added.first_pulling = first_pulling;
      added.pulling = pulling;
    };
    const Vec2 along_a = vector(j_.linear_row.a_x, j_.linear_row.a_y);
    const Vec2 along_b = vector(j_.linear_row.b_x, j_.linear_row.b_y);
    if (is(kernel::LinearKind::distance)) across(along_a, along_b, j_.linear.value[lane_]);
    if (!is(kernel::LinearKind::pulley)) return;
    const auto rope = [&](Vec2 to_center, Index body, Vec2 arm) {
      return length(to_center + Vec2{s_.displacement[body].x, s_.displacement[body].y} + arm);
    };
    across(along_a, {}, rope(vector(j_.rope_a_x, j_.rope_a_y), body_[0], arm_a_));
    // This row is `ratio` times a unit one.
    across({}, along_b,
           rope(vector(j_.rope_b_x, j_.rope_b_y), body_[1], arm_b_) * j_.linear_ratio[lane_]);
  }

  void read_point() {
    const bool hinge = j_.point_scale[lane_] * j_.point_rate[lane_] > 0;
    if (hinge) return read_hinge();
    if (j_.point_scale[lane_] > 0) return read_round(RowKind::motor);
    if (has(JointRow::point_spring)) read_round(RowKind::spring);
  }

  DirectRow& add_point_row(RowKind kind, Vec2 axis, double gain, float bias, float impulse) {
    DirectRow& added =
        add(kind, between(axis, axis), gain, bias, impulse, &j_.point_impulse_x[lane_]);
    added.lanes[1] = &j_.point_impulse_y[lane_];
    added.shares = axis;
    return added;
  }

  // Its mass matrix is written as L D L^T, with the greater pivot first. Each column of L is then
  // the axis of a row, whose mass is in D.
  void read_hinge() {
    const Vec2 diagonal = vector(j_.point_mass_xx, j_.point_mass_yy);
    const Vec2 first = diagonal.x >= diagonal.y ? Vec2{1, 0} : Vec2{0, 1};
    const Vec2 second{first.y, first.x};
    const float pivot = dot(diagonal, first);
    if (pivot == 0) return;
    const float slope = j_.point_mass_xy[lane_] / pivot;
    const float rest =
        std::max(dot(diagonal, second) - slope * slope * pivot, min_point_pivot * pivot);
    const Vec2 bias = vector(j_.point_error_x, j_.point_error_y) * j_.point_rate[lane_];
    const Vec2 impulse = vector(j_.point_impulse_x, j_.point_impulse_y);
    const Vec2 axis = first + second * slope;
    add_point_row(RowKind::rigid, axis, rigid_gain(pivot), dot(bias, axis), dot(impulse, first));
    add_point_row(RowKind::rigid, second, rigid_gain(rest), dot(bias, second),
                  dot(impulse, second - first * slope));
  }

  // A spring or friction: two rows, equally stiff. If the impulse is bounded in size, the first
  // lies along the way that it tends to point, and the second gets what that leaves of the bound.
  void read_round(RowKind kind) {
    const bool spring = kind == RowKind::spring;
    const Vec2 pull =
        spring ? vector(j_.point_error_x, j_.point_error_y) * -j_.point_stiffness[lane_] : Vec2{};
    const Vec2 impulse = vector(j_.point_impulse_x, j_.point_impulse_y);
    const float mass =
        spring ? j_.point_damping[lane_] : (j_.point_mass_xx[lane_] + j_.point_mass_yy[lane_]) / 2;
    if (mass == 0 && pull == Vec2{} && impulse == Vec2{}) return;
    float most = j_.point_max[lane_];
    const Vec2 tendency = (spring ? pull : impulse) - anchor_velocity() * mass;
    const Vec2 axis =
        most < unlimited && length_squared(tendency) > 0 ? normalize(tendency) : Vec2{1, 0};
    for (const Vec2 each : {axis, perp(axis)}) {
      DirectRow& added = add_point_row(kind, each, spring ? double{mass} : rigid_gain(mass),
                                       dot(pull, each), dot(impulse, each));
      if (most >= unlimited) continue;
      bound(added, -most, most);
      const float used = std::min(std::abs(dot(impulse, each)), most);
      most = std::sqrt(most - used) * std::sqrt(most + used);
    }
  }

  [[nodiscard]] Vec2 anchor_velocity() const {
    const kernel::Quad& a = s_.velocity[body_[0]];
    const kernel::Quad& b = s_.velocity[body_[1]];
    return Vec2{b.x - a.x, b.y - a.y} + perp(arm_b_ * b.z - arm_a_ * a.z);
  }

  const kernel::SolverData& s_;
  kernel::JointBatch& j_;
  Index lane_;
  NodePair body_;
  const JointPlaces& places_;
  std::vector<DirectRow>& rows_;
  Vec2 arm_a_, arm_b_;
  std::array<float, 2> reach_;
};

}  // namespace

void read_rows(const kernel::SolverData& s, kernel::JointBatch& batch, Index lane,
               const JointPlaces& places, std::vector<DirectRow>& rows) {
  RowReader(s, batch, lane, places, rows).read();
}

}  // namespace jounce
