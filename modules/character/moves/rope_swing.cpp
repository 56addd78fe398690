module;
#include <coroutine>
#include <optional>
module jounce.character;

import :move_tools;

namespace jounce::movement {
namespace {

constexpr float default_reach = 0.4f, default_acceleration = 8,
                default_jump_speed = 6;  // in metres and seconds
constexpr float hands = 0.35f;           // of its height, above its middle

/// A hinge to the nearest point of a rope, if one is within reach.
Joint catch_rope(Character me, float reach) {
  const PrecisePoint origin = me.body().precise_position() + me.up() * (hands * me.size().y);
  const auto is_rope = [](Shape shape) {
    return shape.body().type() == BodyType::dynamic && shape.body().has_tag("rope");
  };
  const std::optional<QueryHit> rope =
      me.world().closest({}, reach, {.sensors = true, .accept = is_rope, .origin = origin});
  if (!rope) return {};
  return me.world().add_joint(
      RevoluteJointDef{.a = rope->body, .b = me.body(), .anchor = rope->point, .origin = origin});
}

Stock swing(Character me, Stick stick, Button leap, SwingDef def) {
  const State<Status> state = status(me);
  const Grip grip(state, &Status::rope);
  const Mover mover(me);
  const float acceleration = or_meters(me, def.acceleration, default_acceleration);
  state->jumps = 1;
  co_await each_step([&](float) {
    if (!state->rope.valid() || me.grounded() || stick.y.value() <= -held_stick) return false;
    if (leap.take_press()) {
      mover.set_rise_speed(mover.rise_speed() + or_meters(me, def.jump_speed, default_jump_speed));
      return false;
    }
    if (stick.x.value() != 0) state->facing = stick.x.value() > 0 ? 1 : -1;
    me.body().apply_force(me.right() * (stick.x.value() * acceleration * me.mass()));
    return true;
  });
}

Stock use_ropes(Character me, Stick stick, Button leap, SwingDef def) {
  const State<Status> state = status(me);
  const auto catches = [&] {
    if (state->priority() >= holding_priority) return false;
    if (!state->rope.valid() && !me.grounded() && stick.y.value() > -held_stick)
      state->rope = catch_rope(me, or_meters(me, def.reach, default_reach));
    return state->rope.valid();
  };
  for (Loop loop; loop.next(); co_await next_step()) {
    co_await until(catches);
    co_await take_over(me, {Pose::swing, holding_priority}, swing(me, stick, leap, def));
    co_await delay(def.pause);
  }
}

}  // namespace

Script<> RopeSwing::operator()(Character me, Stick stick, Button leap, const SwingDef& def) const {
  return use_ropes(me, stick, leap, checked(me, def));
}

}  // namespace jounce::movement
