// The records of a joint. Every type is a choice of the solver's rows:
//
//   type       point     lateral  angular               linear
//   revolute   rigid              spring, limit, motor
//   distance                                            spring, limit, motor; or locked
//   prismatic            yes      locked                spring, limit, motor
//   wheel                yes      motor                 spring, limit
//   weld       either             locked or spring
//   motor      spring             spring
//   mouse      spring
//   friction   bounded            motor at rest
//   gear                          locked, with a ratio  or that, for a rack
//   pulley                                              limit
module;
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

#include "../kernels/kernels.hpp"
module jounce.physics:joint_record;

import jounce.geometry;
import :body_state;
import :field_list;
import :joint;
import :joint_defs;
import :table;

namespace jounce {

/// What the constraint graph needs of a joint.
struct JointEdge {
  std::array<Index, 2> body{};
  Index carrier = ground;  // of a gear
  bool collide = false;
};

template <>
struct Fields<JointEdge> {
  static constexpr void list(auto& j, auto& field) {
    field(j.body, described(1));
    field(j.collide, described(2));
    field(j.carrier, described(23));
  }
};
static_assert(lists_every_field<JointEdge>(3));

/// One degree of freedom of a joint: its angle, or its translation.
struct JointDof {
  Spring spring{};
  float spring_max = unlimited;
  Motor motor{};
  Limit limit{};
  float spring_force = 0;
  float motor_force = 0;
  float limit_force = 0;
};

template <>
struct Fields<JointDof> {
  static constexpr void list(auto& d, auto& field) {
    field(d.spring, described(0));
    field(d.spring_max, described(1));
    field(d.motor, described(2));
    field(d.limit, described(3));
    field(d.spring_force, cached(0));
    field(d.motor_force, cached(1));
    field(d.limit_force, cached(2));
  }
};
static_assert(lists_every_field<JointDof>());

/// A stiffer spring with the same stretch would hold more energy, which came from nowhere. So when
/// a joint is stiffened, it keeps as play the part of its error that the load no longer explains.
/// The play goes when the load or the effort does.
struct JointPlay {
  float substep_rate = 0;  // that would make it as stiff as it last was
  float gap = 0;           // between the anchors, or off the axis
  float angular = 0;
  float linear = 0;
};

/// A step reads only the first cache line of a plain hinge. The kernels depend on its order.
struct alignas(kernel::JointQuads) JointRecord {
  JointType type = JointType::filter;
  bool soft_point = false;
  std::uint16_t rows = 0;
  float torque = 0;  // on b, in the last step
  Strength strength{};
  Vec2 anchor_a{};  // local
  Vec2 anchor_b{};
  Vec2 point_force{};
  Vec2 force{};  // like `torque`
  JointPlay play{};
  double reference_angle = 0;  // b's less `angular_ratio` times a's, where the joint's angle is 0
  float angular_ratio = 1;
  JointDof angular{};
  Spring point_spring{};
  float point_max = unlimited;
  JointDof linear{};
  Vec2 axis{1, 0};
  float linear_ratio = 1;
  float length = 0;
  float lateral_force = 0;
  PrecisePoint pulley_a{};
  PrecisePoint pulley_b{};
  Vec2 spring_line_a{};  // the direction of a linear spring in each body's frame, as it was made
  Vec2 spring_line_b{};
  double rack_origin = 0;
  std::uint64_t user_data = 0;
  Vec2 residue_a{};  // see `Anchor`
  Vec2 residue_b{};
  kernel::LinearKind linear_kind = kernel::LinearKind::along_axis;
  bool limited = false;  // the user set a limit, as against the type's own lock

  [[nodiscard]] inline bool has(kernel::JointRow row) const { return (rows & row) != 0; }
  /// Whether it bounds where its bodies can be, and does not only pull on them.
  [[nodiscard]] inline bool is_rigid() const {
    if (type == JointType::gear || type == JointType::friction) return false;
    return (has(kernel::point) && !soft_point) || has(kernel::lateral) || has(kernel::linear_limit);
  }
};

template <>
struct Fields<JointRecord> {
  static constexpr void list(auto& j, auto& field) {
    field(j.type, described(0));
    field(j.rows, described(7));
    field(j.soft_point, described(9));
    field(j.anchor_a, described(3));
    field(j.anchor_b, described(4));
    field(j.point_force, cached(0));
    field(j.point_max, described(11));
    field(j.strength, described(5));
    field(j.reference_angle, described(12));
    field(j.angular_ratio, described(13));
    field(j.point_spring, described(10));
    field(j.axis, described(16));
    field(j.linear_ratio, described(17));
    field(j.length, described(18));
    field(j.lateral_force, cached(1));
    field(j.pulley_a, described(19));
    field(j.pulley_b, described(20));
    field(j.rack_origin, described(21));
    field(j.user_data, described(6));
    field(j.angular, {.described = 14, .cached = 4});
    field(j.linear, {.described = 22, .cached = 5});
    field(j.spring_line_a, described(24));
    field(j.spring_line_b, described(25));
    field(j.residue_a, described(26));
    field(j.residue_b, described(27));
    field(j.limited, described(8));
    field(j.linear_kind, described(15));
    field(j.force, cached(2));
    field(j.torque, cached(3));
    field(j.play, cached(6));
  }
};
static_assert(lists_every_field<JointRecord>(54));

static_assert(sizeof(JointRecord) == sizeof(kernel::JointQuads));
static_assert(offsetof(JointRecord, rows) * 8 == kernel::joint_rows_shift);
static_assert(offsetof(JointRecord, anchor_a) == offsetof(kernel::JointQuads, anchors));
static_assert(offsetof(JointRecord, point_force) == offsetof(kernel::JointQuads, forces));
static_assert(offsetof(JointRecord, play) == offsetof(kernel::JointQuads, play));

/// A point of a body. That of a fixed body may be too far from its origin for a float to place, as
/// when one body is the ground of a whole large world. What rounding lost is then kept beside it.
struct Anchor {
  Vec2 local{};
  Vec2 residue{};  // in the world's frame
};

inline bool is_far_anchor(const BodyState& body, Vec2 local) {
  return body.type == BodyType::fixed &&
         length_squared(local) > kernel::far_anchor * kernel::far_anchor;
}

inline Anchor anchor_at(const BodyState& body, PrecisePoint point) {
  const Vec2 local = to_local(body, point);
  return {local, is_far_anchor(body, local) ? point - to_world(body, local) : Vec2{}};
}

inline void set_anchor_a(JointRecord& joint, const Anchor& anchor) {
  joint.anchor_a = anchor.local;
  joint.residue_a = anchor.residue;
}

inline void set_anchor_b(JointRecord& joint, const Anchor& anchor) {
  joint.anchor_b = anchor.local;
  joint.residue_b = anchor.residue;
}

inline PrecisePoint anchor_on_a(const JointRecord& joint, const BodyState& a) {
  const PrecisePoint point = to_world(a, joint.anchor_a);
  return is_far_anchor(a, joint.anchor_a) ? point + joint.residue_a : point;
}

inline PrecisePoint anchor_on_b(const JointRecord& joint, const BodyState& b) {
  const PrecisePoint point = to_world(b, joint.anchor_b);
  return is_far_anchor(b, joint.anchor_b) ? point + joint.residue_b : point;
}

struct JointBodies {
  const BodyState& a;
  const BodyState& b;
  const BodyState& carrier;
};

JointEdge edge_of(const JointDef& def);
/// With its bodies as they stand now.
JointRecord assemble(const JointDef& def, const JointBodies& bodies);
/// Takes the line of its linear spring as it lies now.
void reset_spring_line(JointRecord& joint, const JointBodies& bodies);
/// Gives the spring, the limit and the motor to whichever rows the joint's type has them on.
void set_drives(JointRecord& joint, const std::optional<Spring>& spring,
                const std::optional<Limit>& limit, const std::optional<Motor>& motor);
/// Makes a gear or a pulley hold from where its bodies are now.
void reset_reference(JointRecord& joint, const JointBodies& bodies);

inline double joint_angle(const JointRecord& joint, const BodyState& a, const BodyState& b) {
  return b.angle - joint.angular_ratio * a.angle - joint.reference_angle;
}

// What a gear holds constant, as its carrier sees it: for wheels, and for a rack.
inline double gear_angle(const JointRecord& joint, const JointBodies& bodies) {
  const auto& [a, b, carrier] = bodies;
  return b.angle - carrier.angle - joint.angular_ratio * (a.angle - carrier.angle);
}
inline double rack_position(const JointRecord& joint, const JointBodies& bodies) {
  const auto& [a, b, carrier] = bodies;
  const Vec2 axis = carrier.rotation * joint.axis;
  return (b.center.x - carrier.center.x) * axis.x + (b.center.y - carrier.center.y) * axis.y +
         joint.linear_ratio * (a.angle - carrier.angle);
}

/// How fast its angle grows.
inline float angular_speed(const JointRecord& joint, const JointBodies& bodies) {
  const auto& [a, b, carrier] = bodies;
  return b.angular_velocity - joint.angular_ratio * a.angular_velocity -
         (1 - joint.angular_ratio) * carrier.angular_velocity;
}

/// How fast its translation grows.
float linear_speed(const JointRecord& joint, const JointBodies& bodies);

/// How far it is out of mesh.
inline double gear_error(const JointRecord& joint, const JointBodies& bodies) {
  return joint.linear_kind == kernel::LinearKind::rack
             ? rack_position(joint, bodies) - joint.rack_origin
             : gear_angle(joint, bodies) - joint.reference_angle;
}

/// Whether this load, or one that is not finite, is too much. If so, it is what the joint reports.
inline bool breaks_under(JointRecord& joint, Vec2 force, float torque) {
  const Strength& most = joint.strength;
  if (length_squared(force) <= most.force * most.force && std::abs(torque) <= most.torque)
    return false;
  joint.force = force;
  joint.torque = torque;
  return true;
}

}  // namespace jounce
