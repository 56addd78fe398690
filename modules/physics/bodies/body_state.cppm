// The records of a body.
module;
#include <cstdint>

#include "../kernels/kernels.hpp"
module jounce.physics:body_state;

import jounce.geometry;
import :body;
import :field_list;
import :table;

namespace jounce {

/// A body that is always there and never moves. It stands for the world at one end of a joint.
inline constexpr Index ground = 0;

struct BodyFlags {
  bool enabled = true;

  bool allow_sleep = true;
  bool has_target = false;      // `move_to` set its velocity
  bool reached_target = false;  // and a step has used it
  bool depenetrating = false;   // `resolve_overlaps` was asked for, and it has not stepped yet
  bool redirected = false;      // its velocity has been changed since its path was foreseen
  bool pushed = false;          // a force has been applied for this step
  bool forced = false;          // it has a constant force or torque
  bool controlled = false;      // kinematic to its user and dynamic to the step; see control.cppm
};

template <>
struct Fields<BodyFlags> {
  static constexpr void list(auto& f, auto& field) {
    field(f.enabled, described(11));

    field(f.allow_sleep, described(13));
    field(f.has_target, described(15));
    field(f.reached_target, described(16));
    field(f.depenetrating, described(17));
    field(f.redirected, cached(11));
    field(f.pushed, cached(12));
    field(f.forced, derived);
    field(f.controlled, described(30));
  }
};
static_assert(lists_every_field<BodyFlags>());

/// A level of effort that is asked for, and how near it is to being lowered.
struct HeldLevel {
  std::uint16_t calm_steps = 0;  // in a row in which less would have done
  std::uint8_t level = 0;
  std::uint8_t calm_level = 0;  // the most that those steps needed
};

/// What a body remembers of its island's effort, since islands split and merge.
struct EffortMemory {
  HeldLevel contacts{};
  HeldLevel joints{};
  HeldLevel swing{};
  float lack = 0;       // the levels by which its contacts fell short of their need
  float unrest = 0;     // the share of its contacts that slide, smoothed over time
  float peak_load = 0;  // its own; see solver/ballast.cppm

  [[nodiscard]] inline bool asks() const { return contacts.level + joints.level + swing.level > 0; }
};

/// How a slow body has been moving; see islands/rest.cpp.
struct RestMemory {
  Vec2 velocity{};  // that it would have, had it coasted for `steady_time`
  float spin = 0;
  float steady_time = 0;
  Vec2 drift{};  // over `confined_time`
  float turn = 0;
  float confined_time = 0;
  float gaining_time = 0;  // for which it has only got faster
};

/// What the step reads and writes of a body. The kernels depend on the order.
struct alignas(kernel::BodyQuads) BodyState {
  PrecisePoint center{};  // of mass
  Rotation rotation{};
  Vec2 local_center{};
  Vec2 velocity{};
  float angular_velocity = 0;
  float max_extent = 0;  // from the centre to the farthest corner of a core
  double angle = 0;      // counts whole turns, which a float could not do for long
  float inverse_mass = 0;
  float inverse_inertia = 0;
  Vec2 delta_position{};  // of the centre, in the last step
  float delta_angle = 0;
  float torque = 0;
  Vec2 force{};
  float linear_damping = 0;
  float angular_damping = 0;
  float gravity_scale = 1;
  float min_extent = 0;  // of its thinnest shape
  float touch_distance = 0;
  float care = 1;
  float sleep_time = 0;  // for which it has been slow enough to sleep
  BodyType type = BodyType::fixed;
  AxisLock axis_lock = AxisLock::none;
  std::int8_t dominance = 0;
  BodyFlags flags{};
};

template <>
struct Fields<BodyState> {
  static constexpr void list(auto& b, auto& field) {
    field(b.rotation, derived);
    field(b.angle, described(2));
    field(b.center, cached(0));
    field(b.local_center, cached(1));
    field(b.velocity, described(3));
    field(b.angular_velocity, described(4));
    field(b.force, described(5));
    field(b.torque, described(6));
    field(b.inverse_mass, cached(2));
    field(b.inverse_inertia, cached(3));
    field(b.sleep_time, cached(7));
    field(b.linear_damping, described(7));
    field(b.angular_damping, described(8));
    field(b.gravity_scale, described(9));
    field(b.max_extent, cached(5));
    field(b.min_extent, cached(6));
    field(b.touch_distance, described(10));
    field(b.type, described(0));
    field(b.care, described(24));
    field(b.axis_lock, described(25));
    field(b.dominance, described(26));

    field(b.delta_position, cached(8));
    field(b.delta_angle, cached(9));
    field(b.flags, derived);  // listed by themselves
  }
};
static_assert(lists_every_field<BodyState>());

// The kernels see each record as `kernel::BodyQuads`.
static_assert(sizeof(BodyState) == sizeof(kernel::BodyQuads));
static_assert(offsetof(BodyState, rotation) == offsetof(kernel::BodyQuads, pose));
static_assert(offsetof(BodyState, velocity) == offsetof(kernel::BodyQuads, motion));
static_assert(offsetof(BodyState, angle) == offsetof(kernel::BodyQuads, inertia));
static_assert(offsetof(BodyState, delta_position) == offsetof(kernel::BodyQuads, last_step));
static_assert(offsetof(BodyState, force) == offsetof(kernel::BodyQuads, forces));
static_assert(offsetof(BodyState, gravity_scale) == offsetof(kernel::BodyQuads, sizes));
static_assert(offsetof(BodyState, sleep_time) == offsetof(kernel::BodyQuads, flags));
static_assert(offsetof(BodyState, type) == offsetof(BodyState, sleep_time) + 4 &&
              offsetof(BodyState, axis_lock) == offsetof(BodyState, type) + 1 &&
              static_cast<int>(BodyType::dynamic) == kernel::BodyBits::dynamic_and_unlocked);
static_assert(offsetof(BodyState, flags) == offsetof(BodyState, type) + 3 &&
              offsetof(BodyFlags, allow_sleep) == 1 && offsetof(BodyFlags, depenetrating) == 4 &&
              offsetof(BodyFlags, redirected) == 5 && offsetof(BodyFlags, pushed) == 6 &&
              offsetof(BodyFlags, controlled) == 8);

enum class MassSource : std::uint8_t { shapes, scaled_shapes, given };

/// What only the API needs of a body.
struct BodyRecord {
  std::uint64_t user_data = 0;
  MassProperties shape_mass{};  // summed over its shapes
  MassProperties given_mass{};
  Vec2 constant_force{};
  Vec2 constant_local_force{};
  float constant_torque = 0;
  Index withdrawn_shapes = 0;  // taken out of `shape_mass` since it was last summed
  float controlled_mass = 0;   // 0 unless it is controlled
  MassSource mass_source = MassSource::shapes;
  bool fixed_rotation = false;
  bool bullet = false;
  bool target_listed = false;  // among the bodies that `Bodies` will stop
};

template <>
struct Fields<BodyRecord> {
  static constexpr void list(auto& b, auto& field) {
    field(b.user_data, described(20));
    field(b.mass_source, described(18));
    field(b.given_mass, described(19));
    field(b.fixed_rotation, described(14));
    field(b.bullet, described(12));
    field(b.constant_force, described(27));
    field(b.constant_local_force, described(28));
    field(b.constant_torque, described(29));
    field(b.controlled_mass, described(31));
    field(b.target_listed, derived);
    field(b.shape_mass, cached(4));
    field(b.withdrawn_shapes, cached(16));
  }
};
static_assert(lists_every_field<BodyRecord>());

/// The places of what other owners keep of a body.
struct BodyPlaces {
  static constexpr FieldUse position = described(1);
  static constexpr FieldUse name = described(21);
  static constexpr FieldUse tags = described(22);
  static constexpr FieldUse shapes = described(23);
  static constexpr FieldUse effort = cached(10);
  static constexpr FieldUse contacts = cached(13);
  static constexpr FieldUse joints = cached(14);
  static constexpr FieldUse rest = cached(15);
  static constexpr FieldUse crowded = cached(17);
  static constexpr FieldUse creep = cached(18);
};

// Only positions are doubles. Whatever works on them first measures them from a point nearby.

/// Of its own origin.
inline PrecisePoint position_of(const BodyState& body) {
  return body.center - body.rotation * body.local_center;
}

inline Transform pose_from(PrecisePoint origin, const BodyState& body) {
  return {position_of(body) - origin, body.rotation};
}

inline PrecisePoint to_world(const BodyState& body, Vec2 local_point) {
  return position_of(body) + body.rotation * local_point;
}

inline Vec2 to_local(const BodyState& body, PrecisePoint point) {
  return inverse(body.rotation) * (point - position_of(body));
}

inline void set_pose(BodyState& body, PrecisePoint position, double angle) {
  body.rotation = Rotation::from_angle(angle);
  body.center = position + body.rotation * body.local_center;
  body.angle = angle;
}

/// Moves the centre of mass, and turns the body about it.
inline void displace(BodyState& body, Vec2 delta_position, float delta_angle) {
  body.center += delta_position;
  if (delta_angle == 0) return;
  body.angle += delta_angle;
  body.rotation = Rotation::from_angle(body.angle);
}

/// Without its parts along the body's locked axes.
inline Vec2 unlocked_part(const BodyState& body, Vec2 v) {
  if (body.axis_lock == AxisLock::none || body.type != BodyType::dynamic) return v;
  return {body.axis_lock == AxisLock::y ? v.x : 0, body.axis_lock == AxisLock::x ? v.y : 0};
}
/// As the API gives it.
inline BodyType public_type(const BodyState& body) {
  return body.flags.controlled ? BodyType::kinematic : body.type;
}
inline Vec2 gravity_on(const BodyState& body, Vec2 gravity) {
  return gravity * (body.flags.controlled ? 0 : body.gravity_scale);
}
inline bool is_moving(const BodyState& body) {
  return body.velocity != Vec2{} || body.angular_velocity != 0;
}

inline Vec2 velocity_at(const BodyState& body, PrecisePoint point) {
  return body.velocity + perp(point - body.center) * body.angular_velocity;
}

/// The coming step's motion, were nothing to act on the body.
inline Sweep coming_sweep(PrecisePoint origin, const BodyState& body, float dt) {
  return {pose_from(origin, body), body.local_center, body.velocity * dt,
          body.angular_velocity * dt};
}

/// The last step's motion, backward from where the body is now.
inline Sweep sweep_back(PrecisePoint origin, const BodyState& body) {
  return {pose_from(origin, body), body.local_center, -body.delta_position, -body.delta_angle};
}

}  // namespace jounce
