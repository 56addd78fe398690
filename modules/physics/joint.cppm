// Reading and changing a joint. `JointDef` lists the kinds.
module;
#include <cstdint>
#include <optional>
export module jounce.physics:joint;

import jounce.geometry;
import :body;
import :handle;
import :joint_defs;

export namespace jounce {

/// In the order of `JointDef`.
enum class JointType : std::uint8_t {
  revolute,
  distance,
  prismatic,
  wheel,
  weld,
  motor,
  mouse,
  filter,
  friction,
  gear,
  pulley
};

/// A joint of any type. Every setter wakes its bodies, and is an `Error` on a type whose
/// definition has no such setting.
class Joint : public Handle<Joint> {
 public:
  [[nodiscard]] bool valid() const;
  void destroy() const;
  [[nodiscard]] JointType type() const;
  /// A mouse joint has only b: its a is not valid, and its anchor on a is the target.
  [[nodiscard]] Body a() const;
  [[nodiscard]] Body b() const;
  /// These two are in the world.
  [[nodiscard]] Vec2 anchor_a() const;
  [[nodiscard]] Vec2 anchor_b() const;
  /// Only on a gear joint. It is not valid if that is the world.
  [[nodiscard]] Body carrier() const;
  /// These two are only on a pulley joint.
  [[nodiscard]] Vec2 pulley_a() const;
  [[nodiscard]] Vec2 pulley_b() const;

  /// Their counterparts for large worlds.
  [[nodiscard]] PrecisePoint precise_anchor_a() const;
  [[nodiscard]] PrecisePoint precise_anchor_b() const;
  [[nodiscard]] PrecisePoint precise_pulley_a() const;
  [[nodiscard]] PrecisePoint precise_pulley_b() const;

  /// These two give how far b has turned from a, in radians and counting whole turns, and how fast.
  [[nodiscard]] float angle() const;
  [[nodiscard]] float angular_speed() const;
  /// Along the axis of a prismatic or wheel joint; the length on a's side of a pulley; otherwise
  /// the distance between the anchors.
  [[nodiscard]] float translation() const;
  /// The rate of change of `translation()`.
  [[nodiscard]] float speed() const;
  /// These two give what the joint exerted on b, at its anchor, at the end of the last step.
  [[nodiscard]] Vec2 force() const;
  [[nodiscard]] float torque() const;

  /// These move an anchor on its body, to a point of the world or of the body's frame. If that
  /// opens the joint by over 2 cm, the next step closes it as it would after a teleport. A rod
  /// keeps its length. On every type that is defined with an anchor; a mouse joint has only that on
  /// b.
  void set_anchor_a(Vec2 point) const;
  void set_anchor_b(Vec2 point) const;
  void precise_set_anchor_a(PrecisePoint point) const;
  void precise_set_anchor_b(PrecisePoint point) const;
  void set_local_anchors(Vec2 on_a, Vec2 on_b) const;

  /// Puts `to` in the place of `from`, which is its a, its b or its carrier. Its anchors and its
  /// axis stay where they are in the world, and it keeps its angle, its settings and its handle. A
  /// gear holds from the bodies' present places on, and friction acts at b's present centre of
  /// mass, even if the two are the same body.
  void replace_body(Body from, Body to) const;

  /// On a weld joint this is the angular spring.
  [[nodiscard]] std::optional<Spring> spring() const;
  void set_spring(const std::optional<Spring>& spring) const;
  /// Of a weld joint.
  void set_linear_spring(const std::optional<Spring>& spring) const;
  [[nodiscard]] std::optional<Limit> limit() const;
  void set_limit(const std::optional<Limit>& limit) const;
  [[nodiscard]] std::optional<Motor> motor() const;
  void set_motor(const std::optional<Motor>& motor) const;
  /// Of a distance joint. Above 0, up to 1e10.
  void set_length(float length) const;
  /// Of a gear or pulley joint. It holds from the bodies' present places on.
  void set_ratio(float ratio) const;
  /// A mouse joint's target, or a motor joint's offset.
  void set_target(Vec2 target) const;
  /// A mouse joint's.
  void precise_set_target(PrecisePoint target) const;
  /// A motor joint's offset and angle.
  void set_target(Vec2 offset, float angle) const;
  /// These are for a motor or friction joint; a mouse joint has only the force. At least 0.
  [[nodiscard]] float max_force() const;
  [[nodiscard]] float max_torque() const;
  void set_max_force(float force) const;
  void set_max_torque(float torque) const;
  /// The force and the torque at which it breaks.
  [[nodiscard]] Strength strength() const;
  void set_strength(const Strength& strength) const;
  /// Whether its two bodies collide with each other.
  [[nodiscard]] bool collide_connected() const;
  void set_collide_connected(bool collide) const;
  [[nodiscard]] std::uint64_t user_data() const;
  void set_user_data(std::uint64_t data) const;
};

}  // namespace jounce
