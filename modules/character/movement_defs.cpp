// Checks the settings of the movement scripts.
module;
#include <optional>
module jounce.character;

import jounce.check;

namespace jounce {
namespace {

// Limits that no game comes near; a value beyond them is a mistake.
constexpr float max_speed = 1e7f;  // in the world's units
constexpr float max_time = 3600;   // seconds

}  // namespace

std::optional<Error> validate(const RunDef& def) {
  const StandardFloats floats;
  return Check("RunDef")
      .non_negative("speed", def.speed.value_or(0), max_speed)
      .positive("acceleration", def.acceleration.value_or(1))
      .non_negative("friction", def.friction.value_or(0))
      .non_negative("air_control", def.air_control, 1)
      .non_negative("air_friction", def.air_friction, 1)
      .non_negative("momentum", def.momentum, 1)
      .error();
}

std::optional<Error> validate(const JumpDef& def) {
  const StandardFloats floats;
  Check check("JumpDef");
  check.that(def.speeds.empty() || def.heights.empty(),
             "speeds and heights are both given; give one of them");
  for (const float speed : def.speeds) check.positive("one of speeds", speed, max_speed);
  for (const float height : def.heights) check.positive("one of heights", height, max_speed);
  check.non_negative("coyote_time", def.coyote_time.count(), max_time)
      .non_negative("buffer", def.buffer.count(), max_time);
  check.non_negative("release_cut", def.release_cut, 1)
      .non_negative("fall_gravity", def.fall_gravity, 100)
      .non_negative("apex_gravity", def.apex_gravity, 100);
  return check.non_negative("apex_speed", def.apex_speed.value_or(0))
      .positive("max_fall_speed", def.max_fall_speed.value_or(1))
      .error();
}

std::optional<Error> validate(const WallDef& def) {
  const StandardFloats floats;
  return Check("WallDef")
      .non_negative("slide_speed", def.slide_speed.value_or(0))
      .non_negative("jump_speed", def.jump_speed.value_or(0), max_speed)
      .non_negative("kick_speed", def.kick_speed.value_or(0), max_speed)
      .non_negative("kick_time", def.kick_time.count(), max_time)
      .non_negative("buffer", def.buffer.count(), max_time)
      .error();
}

std::optional<Error> validate(const DashDef& def) {
  const StandardFloats floats;
  return Check("DashDef")
      .positive("speed", def.speed.value_or(1), max_speed)
      .positive("duration", def.duration.count(), max_time)
      .non_negative("cooldown", def.cooldown.count(), max_time)
      .count("air_dashes", def.air_dashes, 0, 1000)
      .non_negative("buffer", def.buffer.count(), max_time)
      .error();
}

std::optional<Error> validate(const CrouchDef& def) {
  const StandardFloats floats;
  return Check("CrouchDef")
      .positive("height", def.height, 1)
      .non_negative("speed", def.speed, 1)
      .error();
}

namespace movement {

std::optional<Error> validate(const LadderDef& def) {
  const StandardFloats floats;
  return Check("LadderDef")
      .positive("speed", def.speed.value_or(1), max_speed)
      .non_negative("jump_speed", def.jump_speed.value_or(0), max_speed)
      .error();
}

std::optional<Error> validate(const SwimDef& def) {
  const StandardFloats floats;
  return Check("SwimDef")
      .non_negative("speed", def.speed.value_or(0), max_speed)
      .non_negative("drag", def.drag)
      .non_negative("lift", def.lift, 100)
      .non_negative("leap_speed", def.leap_speed.value_or(0), max_speed)
      .error();
}

std::optional<Error> validate(const LedgeDef& def) {
  const StandardFloats floats;
  return Check("LedgeDef")
      .positive("reach", def.reach.value_or(1), max_speed)
      .positive("climb_speed", def.climb_speed.value_or(1), max_speed)
      .non_negative("jump_speed", def.jump_speed.value_or(0), max_speed)
      .error();
}

std::optional<Error> validate(const SwingDef& def) {
  const StandardFloats floats;
  return Check("SwingDef")
      .non_negative("reach", def.reach.value_or(0), max_speed)
      .non_negative("acceleration", def.acceleration.value_or(0), max_speed)
      .non_negative("jump_speed", def.jump_speed.value_or(0), max_speed)
      .non_negative("pause", def.pause.count(), max_time)
      .error();
}

std::optional<Error> validate(const CarryDef& def) {
  const StandardFloats floats;
  return Check("CarryDef")
      .non_negative("reach", def.reach.value_or(0), max_speed)
      .non_negative("max_mass", def.max_mass)
      .within("throw_velocity", def.throw_velocity.value_or(Vec2{}), max_speed)
      .error();
}

std::optional<Error> validate(const KnockbackDef& def) {
  const StandardFloats floats;
  return Check("KnockbackDef")
      .non_negative("stun", def.stun.count(), max_time)
      .non_negative("friction", def.friction.value_or(0))
      .error();
}

std::optional<Error> validate(const TopDownDef& def) {
  const StandardFloats floats;
  return Check("TopDownDef")
      .non_negative("speed", def.speed.value_or(0), max_speed)
      .positive("acceleration", def.acceleration.value_or(1))
      .error();
}

}  // namespace movement
}  // namespace jounce
