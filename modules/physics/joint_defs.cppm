// The kinds of joint. Anchors and axes are given in the world, as the bodies stand now, and a
// joint's angle is 0 as they stand now. `local` gives the same in the bodies' own frames instead.
// Points are measured from the definition's `origin`, which is for large worlds.
module;
#include <optional>
#include <variant>
export module jounce.physics:joint_defs;

import jounce.geometry;
import :body;
import :shape;

export namespace jounce {

/// A spring is given by its frequency or by its stiffness.
struct Spring {
  /// The frequency at which the joint's two bodies would swing on it if nothing else held them.
  /// That follows the lighter one, so a light wheel's spring is soft however heavy the chassis:
  /// give a `stiffness` for a spring that must bear a known load. Above 0, up to 1e6.
  float hertz = 1;
  float damping_ratio = 1;  ///< 0 rings on, and 1 just fails to overshoot. Up to 1e6.
  /// The angle or translation at which it is relaxed; for a distance joint, added to its length.
  /// Within 1e10.
  float target = 0;
  /// Replaces `hertz`: newtons a metre, in any units, or torque a radian. Above 0, up to 1e15.
  std::optional<float> stiffness{};
  /// Replaces `damping_ratio`: newton seconds a metre, or torque seconds a radian. 0 to 1e15.
  std::optional<float> damping{};

  constexpr bool operator==(const Spring&) const = default;
};

/// Bounds on an angle in radians, a translation or a length. Angles may span more than a turn.
struct Limit {
  float lower = -unlimited;  ///< At most `upper`.
  float upper = unlimited;

  constexpr bool operator==(const Limit&) const = default;
};

/// With a speed of 0, a motor is friction in the joint.
struct Motor {
  float speed = 0;              ///< Radians or units a second. Within 1e10.
  float max_force = unlimited;  ///< A torque on a turning joint. At least 0.

  constexpr bool operator==(const Motor&) const = default;
};

/// Replaces a definition's anchors, and puts its axis in a's frame.
struct LocalAnchors {
  Vec2 a{};         ///< In a's frame.
  Vec2 b{};         ///< In b's frame.
  float angle = 0;  ///< b's angle less a's, when the joint's angle is 0.
};

/// If its mean over a step is past either of these, the joint is destroyed and raises `JointBroke`.
struct Strength {
  float force = unlimited;   ///< At least 0.
  float torque = unlimited;  ///< At least 0.
};

/// A hinge.
struct RevoluteJointDef {
  Body a{};
  Body b{};
  Vec2 anchor{};  ///< The point that both turn about.
  std::optional<LocalAnchors> local{};
  std::optional<Spring> spring{};
  std::optional<Limit> limit{};  ///< On b's angle from a, in radians.
  std::optional<Motor> motor{};
  Strength strength{};
  bool collide_connected = false;  ///< Whether a and b collide with each other.
  PrecisePoint origin{};
};

/// A rigid rod. With a spring, a limit (a rope) or a motor (a winch or a ram), its length is free
/// but for what those do.
struct DistanceJointDef {
  Body a{};
  Body b{};
  Vec2 anchor_a{};
  Vec2 anchor_b{};
  std::optional<LocalAnchors> local{};
  /// By default, the distance between the anchors. Above 0, up to 1e10.
  std::optional<float> length{};
  std::optional<Spring> spring{};
  std::optional<Limit> limit{};
  std::optional<Motor> motor{};
  Strength strength{};
  bool collide_connected = false;
  PrecisePoint origin{};
};

/// A slider: b moves along an axis that is fixed to a, and does not turn.
struct PrismaticJointDef {
  Body a{};
  Body b{};
  Vec2 anchor{};
  Vec2 axis{1, 0};  ///< Of any length but 0.
  std::optional<LocalAnchors> local{};
  std::optional<Spring> spring{};
  std::optional<Limit> limit{};  ///< On how far b has slid along the axis.
  std::optional<Motor> motor{};
  Strength strength{};
  bool collide_connected = false;
  PrecisePoint origin{};
};

/// A wheel b on a chassis a. The spring and the limit act along the axis, and the motor turns it.
struct WheelJointDef {
  Body a{};
  Body b{};
  Vec2 anchor{};    ///< The wheel's axle.
  Vec2 axis{0, 1};  ///< That the suspension moves along. Of any length but 0.
  std::optional<LocalAnchors> local{};
  std::optional<Spring> spring = Spring{.hertz = 4, .damping_ratio = 0.7f};
  std::optional<Limit> limit{};
  std::optional<Motor> motor{};
  Strength strength{};
  bool collide_connected = false;
  PrecisePoint origin{};
};

/// Holds two bodies together: rigidly, but for the parts that are given a spring.
struct WeldJointDef {
  Body a{};
  Body b{};
  Vec2 anchor{};
  std::optional<LocalAnchors> local{};
  std::optional<Spring> linear_spring{};
  std::optional<Spring> angular_spring{};
  Strength strength{};
  bool collide_connected = false;
  PrecisePoint origin{};
};

/// Drives b's origin to an offset in a's frame, and b to an angle from a's.
struct MotorJointDef {
  Body a{};
  Body b{};
  std::optional<Vec2> offset{};  ///< By default, as they stand now.
  std::optional<float> angle{};  ///< Likewise.
  Spring spring{.hertz = 5};
  float max_force = unlimited;   ///< At least 0.
  float max_torque = unlimited;  ///< At least 0.
  Strength strength{};
  bool collide_connected = true;
};

/// Pulls a point of a body toward a target in the world, which starts at that point.
struct MouseJointDef {
  Body body{};
  Vec2 anchor{};
  Spring spring{.hertz = 5, .damping_ratio = 0.7f};
  float max_force = unlimited;  ///< At least 0.
  Strength strength{};
  PrecisePoint origin{};
};

/// Only keeps two bodies from colliding.
struct FilterJointDef {
  Body a{};
  Body b{};
};

/// Dry friction at b's centre of mass, as from a floor `a` that is seen from above.
struct FrictionJointDef {
  Body a{};
  Body b{};
  float max_force = 0;   ///< That resists sliding. At least 0.
  float max_torque = 0;  ///< That resists turning. At least 0.
  Strength strength{};
  bool collide_connected = true;
};

/// Makes b turn by `-ratio` times what a turns or, as a rack, slide that far along an axis. Both
/// are measured against the carrier; other joints must hold the bodies in place.
struct GearJointDef {
  Body a{};
  Body b{};
  /// For meshed wheels, a's radius over b's; negative for a belt. Its size is from 1e-6 to 1e6.
  float ratio = 1;
  std::optional<Vec2> rack_axis{};  ///< Makes b a rack that slides this way. Of any length but 0.
  Strength strength{};
  bool collide_connected = false;
  /// A third body that both ride on, and which takes the reaction. By default, the world. The
  /// rack's axis turns with it, and the joint is destroyed with it.
  Body carrier{};
};

/// A rope from each anchor over a fixed point of the world. The length on a's side plus `ratio`
/// times that on b's side cannot grow.
struct PulleyJointDef {
  Body a{};
  Body b{};
  Vec2 anchor_a{};
  Vec2 anchor_b{};
  Vec2 pulley_a{};
  Vec2 pulley_b{};
  std::optional<LocalAnchors> local{};
  float ratio = 1;  ///< 1e-6 to 1e6.
  Strength strength{};
  bool collide_connected = true;
  PrecisePoint origin{};
};

/// For `World::add_joint`.
using JointDef = std::variant<RevoluteJointDef, DistanceJointDef, PrismaticJointDef, WheelJointDef,
                              WeldJointDef, MotorJointDef, MouseJointDef, FilterJointDef,
                              FrictionJointDef, GearJointDef, PulleyJointDef>;

[[nodiscard]] std::optional<Error> validate(const JointDef& def);

}  // namespace jounce
