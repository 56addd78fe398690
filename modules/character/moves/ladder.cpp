module;
#include <algorithm>
#include <cmath>
#include <coroutine>
#include <optional>
#include <utility>
module jounce.character;

import :move_tools;

namespace jounce::movement {
namespace {

constexpr float default_speed = 4, default_jump_speed = 9;  // m/s
/// The share of its height by which it looks under its feet, and over them, for a ladder.
constexpr float foot_share = 0.02f;

/// Going down, a ladder that ends under its feet counts too.
std::optional<Shape> ladder_at(Character me, float way) {
  const float height = me.size().y;
  const std::optional<Shape> at_feet = sensor_at(
      me, me.up() * (height * (way < 0 ? -0.5f - foot_share : -0.5f + foot_share / 2)), "ladder");
  return at_feet || (way < 0 && me.grounded()) ? at_feet : sensor_at(me, {}, "ladder");
}

Stock climb(Character me, Stick stick, Button leap, LadderDef def) {
  const Mover mover(me);
  const float speed = or_meters(me, def.speed, default_speed);
  once([&] {
    status(me)->jumps = 0;
    if (stick.y.value() < 0) me.drop_through();
  });
  bool begun = false;
  const auto goes_on = [&](float dt) {
    const bool landed = std::exchange(begun, true) && me.grounded() && stick.y.value() <= 0;
    const std::optional<Shape> ladder =
        landed ? std::nullopt : ladder_at(me, stick.y.value() > 0 ? 1.0f : -1.0f);
    if (!ladder) {
      mover.set_run_speed(0);
      return false;
    }
    if (leap.take_press()) {
      mover.set_rise_speed(or_meters(me, def.jump_speed, default_jump_speed));
      status(me)->jumps = 1;
      return false;
    }
    const Vec2 rungs = ladder->bounds_from(me.body().precise_position()).center();
    const Vec2 carried = me.grounded() ? Vec2{} : ladder->body().velocity();
    mover.fly(std::clamp(dot(rungs, me.right()) / dt, -speed, speed) + dot(carried, me.right()),
              stick.y.value() * speed + dot(carried, me.up()));
    return true;
  };
  co_await each_step(goes_on, begun);
}

Stock use_ladders(Character me, Stick stick, Button leap, LadderDef def) {
  const float speed = or_meters(me, def.speed, default_speed);
  const auto takes_hold = [&] {
    const float way = stick.y.value();
    // It does not catch hold while it is still rising from a jump.
    return std::abs(way) >= held_stick && status(me)->priority() < holding_priority &&
           Mover(me).rise_speed() <= speed && ladder_at(me, way).has_value();
  };
  for (Loop loop; loop.next(); co_await next_step()) {
    co_await until(takes_hold);
    co_await take_over(me, {Pose::climb, holding_priority}, climb(me, stick, leap, def));
  }
}

}  // namespace

Script<> Ladder::operator()(Character me, Stick stick, Button leap, const LadderDef& def) const {
  return use_ladders(me, stick, leap, checked(me, def));
}

}  // namespace jounce::movement
