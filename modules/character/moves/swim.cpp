module;
#include <algorithm>
#include <coroutine>
#include <optional>
module jounce.character;

import :move_tools;

namespace jounce::movement {
namespace {

constexpr float default_speed = 4, default_leap_speed = 11;  // m/s

bool is_wet(Character me, float share_of_height) {
  return sensor_at(me, me.up() * (share_of_height * me.size().y), "water").has_value();
}

/// It stays a swimmer while the water is up to its waist, so that it does not flicker as it bobs.
Stock paddle(Character me, Stick stick, Button leap, SwimDef def) {
  constexpr float waist = -0.25f, head = 0.5f;
  const Mover mover(me);
  const float speed = or_meters(me, def.speed, default_speed);
  bool leapt = false;
  const auto goes_on = [&](float dt) {
    if (!is_wet(me, waist)) return false;
    if (leapt) return mover.rise_speed() > 0;
    status(me)->jumps = 1;
    if (!is_wet(me, head) && leap.take_press()) {
      mover.set_rise_speed(or_meters(me, def.leap_speed, default_leap_speed));
      leapt = true;
      return mover.rise_speed() > 0;
    }
    if (stick.x.value() != 0) status(me)->facing = stick.x.value() > 0 ? 1 : -1;
    const Vec2 wanted =
        clamp_length(
            {stick.x.value(), is_wet(me, 0) ? stick.y.value() : std::min(stick.y.value(), 0.0f)},
            1) *
        speed;
    const Vec2 next =
        lerp({mover.run_speed(), mover.rise_speed()}, wanted, std::min(def.drag * dt, 1.0f));
    const float lift =
        is_wet(me, 0) && !(me.grounded() && wanted.y <= 0) ? def.lift * mover.gravity() * dt : 0;
    mover.set_run_speed(next.x);
    mover.set_rise_speed(next.y + lift);
    // The step moves it by the mean of its velocities, which gives it half a step's lift too much.
    me.move(me.up() * (-lift * dt / 2));
    return true;
  };
  co_await each_step(goes_on, leapt);
}

Stock use_water(Character me, Stick stick, Button leap, SwimDef def) {
  const auto is_in_water = [&] {
    return status(me)->priority() < swimming_priority && !me.shape().overlaps().empty() &&
           is_wet(me, 0);
  };
  for (Loop loop; loop.next(); co_await next_step()) {
    co_await until(is_in_water);
    co_await take_over(me, {Pose::swim, swimming_priority}, paddle(me, stick, leap, def));
  }
}

}  // namespace

Script<> Swim::operator()(Character me, Stick stick, Button leap, const SwimDef& def) const {
  return use_water(me, stick, leap, checked(me, def));
}

}  // namespace jounce::movement
