// Moves that go with the world round a character: `start(hero, movement::ladder, stick, button)`.
// They use only the public API, so copy one from moves/ to change it. Lengths that are left out
// take the default named, scaled to the world's units.
module;
#include <chrono>
#include <optional>
export module jounce.character:moves;

import jounce.script;
import :controller;
// If this came later, GCC would warn that `Pose::swim` shadows `swim`.
import :status;

export namespace jounce::movement {

/// Along a character's `right` and its `up`.
struct Stick {
  Axis x{};
  Axis y{};
};

/// For `ladder`.
struct LadderDef {
  std::optional<float> speed{};       ///< By default 4 m/s. Above 0, up to 1e7.
  std::optional<float> jump_speed{};  ///< Upward, on jumping off. By default 9 m/s. 0 to 1e7.
};

/// For `swim`.
struct SwimDef {
  std::optional<float> speed{};  ///< By default 4 m/s. 0 to 1e7.
  /// How fast it comes to that speed: the share of what it lacks, a second. At least 0.
  float drag = 4;
  /// The share of its weight that swimming bears. Make it 0 where a `Buoyancy` field does that.
  /// 0 to 100.
  float lift = 1;
  std::optional<float> leap_speed{};  ///< Upward, from the surface. By default 11 m/s. 0 to 1e7.
};

/// For `ledge`.
struct LedgeDef {
  /// Beside its head and above it. By default 0.25 m. Above 0, up to 1e7.
  std::optional<float> reach{};
  std::optional<float> climb_speed{};  ///< By default 5 m/s. Above 0, up to 1e7.
  std::optional<float> jump_speed{};   ///< Upward, on jumping off. By default 11 m/s. 0 to 1e7.
};

/// For `rope_swing`.
struct SwingDef {
  std::optional<float> reach{};  ///< From its hands. By default 0.4 m. 0 to 1e7.
  /// With which the stick works up a swing. By default 8 m/s^2. 0 to 1e7.
  std::optional<float> acceleration{};
  std::optional<float> jump_speed{};  ///< Added upward, on letting go. By default 6 m/s. 0 to 1e7.
  Seconds pause = std::chrono::milliseconds(400);  ///< Before it takes hold again. Up to an hour.
};

/// For `carry`.
struct CarryDef {
  std::optional<float> reach{};  ///< In front of it. By default 0.5 m. 0 to 1e7.
  float max_mass = 2;  ///< The most that it lifts, as a multiple of its own mass. At least 0.
  /// Ahead and upward, relative to it. By default 8 and 5 m/s. Within 1e7.
  std::optional<Vec2> throw_velocity{};
};

/// For `knockback`.
struct KnockbackDef {
  Seconds stun = std::chrono::milliseconds(400);  ///< How long it has no control. Up to an hour.
  /// How fast it slows on the ground. By default 20 m/s^2. At least 0.
  std::optional<float> friction{};
};

/// For `top_down`.
struct TopDownDef {
  std::optional<float> speed{};  ///< At full stick, in any direction. By default 6 m/s. 0 to 1e7.
  std::optional<float> acceleration{};  ///< By default 50 m/s^2. Above 0.
};

[[nodiscard]] std::optional<Error> validate(const LadderDef& def);
[[nodiscard]] std::optional<Error> validate(const SwimDef& def);
[[nodiscard]] std::optional<Error> validate(const LedgeDef& def);
[[nodiscard]] std::optional<Error> validate(const SwingDef& def);
[[nodiscard]] std::optional<Error> validate(const CarryDef& def);
[[nodiscard]] std::optional<Error> validate(const KnockbackDef& def);
[[nodiscard]] std::optional<Error> validate(const TopDownDef& def);

/// Climbs the sensors of bodies that are tagged "ladder", from when the stick is held up or down.
inline constexpr struct Ladder {
  Script<> operator()(Character me, Stick stick, Button leap, const LadderDef& def = {}) const;
} ladder;

/// Swims while its middle is in a sensor of a body that is tagged "water".
inline constexpr struct Swim {
  Script<> operator()(Character me, Stick stick, Button leap, const SwimDef& def = {}) const;
} swim;

/// Catches an edge of the terrain that it falls past with the stick held toward it. Up climbs onto
/// it, and down or away lets go.
inline constexpr struct Ledge {
  Script<> operator()(Character me, Stick stick, Button leap, const LedgeDef& def = {}) const;
} ledge;

/// Catches a dynamic body that is tagged "rope" in the air, unless the stick is held down. Give
/// ropes a filter that lets it through.
inline constexpr struct RopeSwing {
  Script<> operator()(Character me, Stick stick, Button leap, const SwingDef& def = {}) const;
} rope_swing;

/// A press lifts the dynamic body in front of it over its head, and the next throws that. It runs
/// and jumps meanwhile, as the two masses allow. It drops its load if it is stunned, or if that is
/// caught on something out of reach.
inline constexpr struct Carry {
  Script<> operator()(Character me, Button button, const CarryDef& def = {}) const;
} carry;

/// Sends it off at a velocity, with no control until the stun is over. Start it for each blow.
inline constexpr struct Knockback {
  Script<> operator()(Character me, Vec2 velocity, const KnockbackDef& def = {}) const;
} knockback;

/// Stops one character and its scripts for a while: `start(world, movement::hit_stop, hero, 80ms)`.
/// It then goes on as it was, with any velocity that it was given meanwhile. It must not be one of
/// that character's own scripts. The duration is up to an hour.
Script<> hit_stop(World& world, Character me, Seconds duration);

/// Moves a character that is `top_down`.
inline constexpr struct TopDown {
  Script<> operator()(Character me, Stick stick, const TopDownDef& def = {}) const;
} top_down;

}  // namespace jounce::movement
