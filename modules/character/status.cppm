// How the movement scripts of one owner work together.
module;
#include <cstdint>
#include <optional>
export module jounce.character:status;

import jounce.script;

export namespace jounce::movement {

/// What a character is doing, for choosing its animation.
enum class Pose : std::uint8_t {
  idle,
  run,
  jump,
  fall,
  wall_slide,
  dash,
  land,
  climb,
  swim,
  hang,
  pull_up,
  swing,
  stun,
  custom,  ///< For your own moves, which `Move::variant` tells apart.
};

/// What to draw. `animate` emits it to its owner whenever it changes.
struct Animation {
  Pose pose = Pose::idle;
  int jump = 0;     ///< Which jump since the last landing, from 1, while the pose is `jump`.
  int variant = 0;  ///< Of the move that has taken over.
  bool carrying = false;

  constexpr bool operator==(const Animation&) const = default;
};

/// A move that takes over from the others.
struct Move {
  Pose pose = Pose::custom;
  /// From 1. Swimming has 10; ladders, ledges and ropes have 20; and a stun has 30.
  int priority = 1;
  int variant = 0;
};

/// What `hit_stop` will give back.
struct Stopped {
  Vec2 velocity{};
  float gravity_scale = 1;
  std::uint64_t last_step = 0;
};

/// The component through which the movement scripts of one owner work together.
struct Status {
  Animation animation{};  ///< Kept by `animate`.
  int jumps = 0;          ///< Used since the last landing.
  float facing = 1;       ///< -1 or 1: the last way that it ran.
  float speed_scale = 1;  ///< Multiplies the running speed.
  bool kicking = false;   ///< Just after a wall jump, when `run` does nothing.
  bool dashing = false;
  bool crouching = false;
  bool wall_sliding = false;
  bool wall_jumps = false;  ///< `jump` leaves a press by a wall to `wall_jump`.
  ScriptHandle<> taker{};   ///< The last script to take over. It has control while it runs.
  Move move{};              ///< That script's. It may change the pose as it goes.
  Joint rope{};             ///< That it hangs by.
  Joint load{};             ///< That holds what it carries, which is the joint's b.
  std::optional<Stopped> stopped{};

  /// That of the move which has taken over, or 0 if none has.
  [[nodiscard]] inline int priority() const {
    return taker != ScriptHandle<>() && taker.running() ? move.priority : 0;
  }
};

/// Adds it if it is missing, which changes the world. To only look, use `find_component`.
[[nodiscard]] inline State<Status> status(Owner owner) { return component<Status>(owner); }

/// Runs a script while the owner's running, jumping and other stock moves stand aside, and hands
/// back to them as it ends. It cancels a move of no higher priority that has taken over, at once.
/// Gives whether the script ran to its end: it does not begin if a higher one has control.
Script<bool> take_over(Owner owner, Move move, Script<> script);

}  // namespace jounce::movement
