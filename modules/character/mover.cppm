// What movement scripts steer: a character or a plain body.
module;
#include <optional>
export module jounce.character:mover;

import jounce.script;
import :controller;

export namespace jounce::movement {

/// A character or a plain dynamic body, in the terms that movement scripts need: sideways and
/// upward speed against the ground. A body's up is against gravity, and it is grounded by any
/// contact that is no steeper than 50 degrees.
class Mover {
 public:
  Mover(Character character);
  /// An `Error` unless the body is dynamic or a character's.
  Mover(Body body);

  [[nodiscard]] inline Body body() const { return body_; }
  [[nodiscard]] bool grounded() const;
  /// -1 or 1 for the side that a wall is on, and otherwise 0.
  [[nodiscard]] float wall_side() const;
  /// The downward acceleration of free fall.
  [[nodiscard]] float gravity() const;
  /// A length in metres, in the world's units.
  [[nodiscard]] float meters(float length) const;

  /// Sideways, in units a second.
  [[nodiscard]] float run_speed() const;
  /// Upward, in units a second.
  [[nodiscard]] float rise_speed() const;
  /// The sideways part of a character's `carried_velocity`.
  [[nodiscard]] float carried_speed() const;
  [[nodiscard]] bool top_down() const;
  void set_run_speed(float speed) const;
  void set_rise_speed(float speed) const;
  /// Brings the sideways speed toward `target` at `acceleration` for `seconds`. A character covers
  /// the distance that this takes exactly, so the step rate does not change it.
  void accelerate(float target, float acceleration, float seconds) const;
  /// Sets the speeds with which the coming step takes it this fast, whatever gravity does.
  void fly(float run_speed, float rise_speed) const;

 private:
  [[nodiscard]] Vec2 up() const;
  [[nodiscard]] Vec2 velocity() const;
  void set_speed(Vec2 axis, float speed) const;

  Body body_;
  std::optional<Character> character_;
};

}  // namespace jounce::movement
