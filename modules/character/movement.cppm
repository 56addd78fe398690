// Platformer movement, as scripts to start on a character: `start(hero, movement::run, stick)`.
// They resume from a save, and use only the public API, so copy one from movement.cpp to change it.
// Lengths that are left out take the default named, scaled to the world's units.
module;
#include <chrono>
#include <cstdint>
#include <optional>
export module jounce.character:movement;

import jounce.script;
import :controller;
import :mover;
import :status;

export namespace jounce {

/// For `movement::run`.
struct RunDef {
  std::optional<float> speed{};         ///< At full stick. By default 8 m/s. 0 to 1e7.
  std::optional<float> acceleration{};  ///< By default 60 m/s^2. Above 0.
  /// How fast it stops with no input. By default 60 m/s^2. At least 0.
  std::optional<float> friction{};
  float air_control = 0.6f;   ///< The share of the acceleration that works in the air. 0 to 1.
  float air_friction = 0.2f;  ///< The share of the friction that does. 0 to 1.
  /// How much of the friction is spared a runner who is going faster than `speed`, the right way.
  /// 0 to 1.
  float momentum = 0.8f;
};

/// For `movement::jump`.
struct JumpDef {
  /// One for each jump between landings. With no speeds and no heights, one jump of 2.5 m. Each is
  /// above 0, up to 1e7.
  InlineVector<float, 8> speeds{};
  InlineVector<float, 8> heights{};  ///< In place of `speeds`. Each is above 0, up to 1e7.
  /// Up to an hour.
  Seconds coyote_time =
      std::chrono::milliseconds(100);  ///< It can still jump this long after leaving the ground.
  /// Up to an hour.
  Seconds buffer =
      std::chrono::milliseconds(100);  ///< A press counts this long before it can jump.
  /// The share of its rise that is left when the button is let go. 0 to 1.
  float release_cut = 0.5f;
  float fall_gravity = 1;  ///< Multiplies gravity on the way down. 0 to 100.
  /// Multiplies it near the top of a jump, while the button is held. 0 to 100.
  float apex_gravity = 1;
  /// What counts as near the top. By default 2 m/s. At least 0.
  std::optional<float> apex_speed{};
  std::optional<float> max_fall_speed{};  ///< By default 30 m/s. Above 0.
};

/// For `movement::wall_slide` and `movement::wall_jump`.
struct WallDef {
  /// The fastest it falls while pushing on a wall. By default 3 m/s. At least 0.
  std::optional<float> slide_speed{};
  std::optional<float> jump_speed{};  ///< Upward. By default 14 m/s. 0 to 1e7.
  std::optional<float> kick_speed{};  ///< Away from the wall. By default 8 m/s. 0 to 1e7.
  /// The stick does nothing for this long. Up to an hour.
  Seconds kick_time = std::chrono::milliseconds(150);
  Seconds buffer = std::chrono::milliseconds(100);  ///< As in `JumpDef`.
};

/// For `movement::dash`.
struct DashDef {
  std::optional<float> speed{};                       ///< By default 20 m/s. Above 0, up to 1e7.
  Seconds duration = std::chrono::milliseconds(150);  ///< Above 0, up to an hour.
  Seconds cooldown = std::chrono::milliseconds(400);  ///< Before it can dash again. Up to an hour.
  int air_dashes = 1;                                 ///< Between landings. 0 to 1,000.
  Seconds buffer = std::chrono::milliseconds(100);    ///< As in `JumpDef`.
};

/// For `movement::crouch`.
struct CrouchDef {
  float height = 0.55f;  ///< As a share of its standing height. Above 0, up to 1.
  float speed = 0.4f;    ///< As a share of its running speed. 0 to 1.
};

[[nodiscard]] std::optional<Error> validate(const RunDef& def);
[[nodiscard]] std::optional<Error> validate(const JumpDef& def);
[[nodiscard]] std::optional<Error> validate(const WallDef& def);
[[nodiscard]] std::optional<Error> validate(const DashDef& def);
[[nodiscard]] std::optional<Error> validate(const CrouchDef& def);

namespace movement {

/// Runs left and right by the stick. This and those below are objects, not functions, so that
/// `start` can take them with their default arguments.
inline constexpr struct Run {
  Script<> operator()(Mover me, Axis stick, const RunDef& def = {}) const;
} run;

/// Jumps at a press, and less high if the button is let go early.
inline constexpr struct Jump {
  Script<> operator()(Mover me, Button button, const JumpDef& def = {}) const;
} jump;

/// Slows a fall while the stick is held toward a wall.
inline constexpr struct WallSlide {
  Script<> operator()(Character me, Axis stick, const WallDef& def = {}) const;
} wall_slide;

/// Give it the same button as `jump`. It spends none of that script's jumps.
inline constexpr struct WallJump {
  Script<> operator()(Character me, Button button, const WallDef& def = {}) const;
} wall_jump;

/// A level burst the way that it faces, which overrides running and gravity.
inline constexpr struct Dash {
  Script<> operator()(Character me, Button button, const DashDef& def = {}) const;
} dash;

/// Crouches while the button is held, and then until there is room to stand.
inline constexpr struct Crouch {
  Script<> operator()(Character me, Button button, const CrouchDef& def = {}) const;
} crouch;

/// Drops through a one-way platform at each press.
Script<> drop_through(Character me, Button button);

/// Keeps `Status::animation`, which follows a move that has taken over. Start it after the others,
/// so that it sees what they did.
Script<> animate(Mover me);

}  // namespace movement
}  // namespace jounce
