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

struct RunDef {
  std::optional<float> speed{};         ///< At full stick. 8 m/s.
  std::optional<float> acceleration{};  ///< 60 m/s^2.
  std::optional<float> friction{};      ///< How fast it stops with no input. 60 m/s^2.
  float air_control = 0.6f;             ///< The share of the acceleration that works in the air.
  float air_friction = 0.2f;            ///< The share of the friction that does.
  /// How much of the friction is spared a runner who is going faster than `speed`, the right way.
  float momentum = 0.8f;
};

struct JumpDef {
  /// One for each jump between landings. With no speeds and no heights, one jump of 2.5 m.
  InlineVector<float, 8> speeds{};
  InlineVector<float, 8> heights{};  ///< In place of `speeds`.
  Seconds coyote_time =
      std::chrono::milliseconds(100);  ///< It can still jump this long after leaving the ground.
  Seconds buffer =
      std::chrono::milliseconds(100);  ///< A press counts this long before it can jump.
  float release_cut = 0.5f;  ///< The share of its rise that is left when the button is let go.
  float fall_gravity = 1;    ///< Multiplies gravity on the way down.
  float apex_gravity = 1;    ///< Multiplies it near the top of a jump, while the button is held.
  std::optional<float> apex_speed{};      ///< What counts as near the top. 2 m/s.
  std::optional<float> max_fall_speed{};  ///< 30 m/s.
};

struct WallDef {
  std::optional<float> slide_speed{};  ///< The fastest it falls while pushing on a wall. 3 m/s.
  std::optional<float> jump_speed{};   ///< Upward. 14 m/s.
  std::optional<float> kick_speed{};   ///< Away from the wall. 8 m/s.
  Seconds kick_time = std::chrono::milliseconds(150);  ///< The stick does nothing for this long.
  Seconds buffer = std::chrono::milliseconds(100);
};

struct DashDef {
  std::optional<float> speed{};  ///< 20 m/s.
  Seconds duration = std::chrono::milliseconds(150);
  Seconds cooldown = std::chrono::milliseconds(400);
  int air_dashes = 1;  ///< Between landings.
  Seconds buffer = std::chrono::milliseconds(100);
};

struct CrouchDef {
  float height = 0.55f;  ///< As a share of its standing height.
  float speed = 0.4f;    ///< As a share of its running speed.
};

[[nodiscard]] std::optional<Error> validate(const RunDef& def);
[[nodiscard]] std::optional<Error> validate(const JumpDef& def);
[[nodiscard]] std::optional<Error> validate(const WallDef& def);
[[nodiscard]] std::optional<Error> validate(const DashDef& def);
[[nodiscard]] std::optional<Error> validate(const CrouchDef& def);

namespace movement {

/// These are objects, not functions, so that `start` can take them with their default arguments.
inline constexpr struct Run {
  Script<> operator()(Mover me, Axis stick, const RunDef& def = {}) const;
} run;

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
