module;
#include <coroutine>
module jounce.character;

import :move_tools;

namespace jounce::movement {
namespace {

constexpr float default_speed = 6, default_acceleration = 50;  // in metres and seconds

Stock roam(Character me, Stick stick, TopDownDef def) {
  const State<Status> state = status(me);
  const float speed = or_meters(me, def.speed, default_speed);
  const float acceleration = or_meters(me, def.acceleration, default_acceleration);
  co_await each_step([&](float dt) {
    if (state->priority() > 0) return;
    if (stick.x.value() != 0) state->facing = stick.x.value() > 0 ? 1 : -1;
    const Vec2 way = clamp_length(me.right() * stick.x.value() + me.up() * stick.y.value(), 1);
    const Vec2 change =
        clamp_length(way * (speed * state->speed_scale) - me.velocity(), acceleration * dt);
    me.set_velocity(me.velocity() + change);
    // The step will move it at its new velocity throughout, though it took a while to get there.
    me.move(change * (-length(change) / acceleration / 2));
  });
}

}  // namespace

Script<> TopDown::operator()(Character me, Stick stick, const TopDownDef& def) const {
  if (!me.top_down()) me.world().raise(Error("movement::top_down: the character is not top_down"));
  return roam(me, stick, checked(me, def));
}

}  // namespace jounce::movement
