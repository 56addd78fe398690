module;
#include <algorithm>
#include <cmath>
#include <coroutine>
#include <optional>
module jounce.character;

import :move_tools;

namespace jounce::movement {
namespace {

constexpr float default_reach = 0.5f;         // m
constexpr Vec2 default_throw_velocity{8, 5};  // m/s
/// Its arms are a spring, and can give a load this acceleration in m/s^2 beside bearing its weight.
constexpr Spring arms{.hertz = 6};
constexpr float arm_acceleration = 150;

/// The longest that its arms take to draw a load most of the way, in seconds.
constexpr float slowest_lift = 0.5f;

// Only the weight of the two stops a rising load: any harder, and it would pluck the character off
// the ground. An approach over a height h with a time constant t slows by at most h / t^2, and
// a spring with the damping ratio w t / 2 gives that approach.
Spring arms_for(Character me, Body load, float height) {
  const float braking = Mover(me).gravity() * (1 + me.mass() / load.mass());
  if (braking <= 0) return arms;
  const float time = std::min(std::sqrt(height / braking), slowest_lift);
  return {.hertz = arms.hertz, .damping_ratio = std::max(pi * arms.hertz * time, 1.0f)};
}

/// It is caught on something, out of reach.
bool is_snagged(Character me, Body load, const CarryDef& def) {
  if (load.contact_impulse() == 0) return false;
  const float reach = or_meters(me, def.reach, default_reach) + me.size().x / 2;
  const PrecisePoint origin = load.precise_position();
  return !overlaps(inflate(me.body().bounds_from(origin), reach), load.bounds_from(origin));
}

/// A joint that draws the body in front of it over its head, if there is one that it can lift.
Joint pick_up(Character me, const CarryDef& def) {
  const Body body = me.body();
  const Mover mover(me);
  const auto can_lift = [&](Shape shape) {
    return shape.body().type() == BodyType::dynamic &&
           shape.body().mass() <= def.max_mass * me.mass() && shape.body().joints().empty();
  };
  const std::optional<QueryHit> found =
      me.world().bodycast(body, me.right() * status(me)->facing,
                          or_meters(me, def.reach, default_reach), {.accept = can_lift});
  if (!found) return {};

  const Body load = found->body;
  const Aabb box = load.bounds_from(load.precise_position());
  const float height = me.size().y / 2 + std::abs(dot(box.size(), max(me.up(), -me.up()))) / 2;
  const float force = load.mass() * (mover.gravity() + mover.meters(arm_acceleration));
  return me.world().add_joint(MotorJointDef{.a = body,
                                            .b = load,
                                            .offset = me.up() * height - box.center(),
                                            .spring = arms_for(me, load, height),
                                            .max_force = force,
                                            .collide_connected = false});
}

/// The two share the change of velocity by their masses.
void throw_load(Character me, Body load, const CarryDef& def) {
  const Vec2 own = def.throw_velocity.value_or(default_throw_velocity * Mover(me).meters(1));
  const Vec2 velocity = me.right() * (status(me)->facing * own.x) + me.up() * own.y;
  const Vec2 impulse = velocity * (me.mass() * load.mass() / (me.mass() + load.mass()));
  load.apply_impulse(impulse);
  me.body().apply_impulse(-impulse);
}

Stock use_loads(Character me, Button button, CarryDef def) {
  const State<Status> state = status(me);
  for (Loop loop; loop.next();) {
    if (!once([&] { return state->load.valid(); })) {
      co_await pressed(button);
      if (state->priority() == 0) state->load = pick_up(me, def);
      continue;
    }
    const Grip grip(state, &Status::load);
    const auto drops = [&] {
      return !state->load.valid() || state->priority() >= stun_priority ||
             is_snagged(me, state->load.b(), def);
    };
    if (co_await interrupt(pressed(button), until(drops)) && !drops())
      throw_load(me, state->load.b(), def);
  }
}

}  // namespace

Script<> Carry::operator()(Character me, Button button, const CarryDef& def) const {
  return use_loads(me, button, checked(me, def));
}

}  // namespace jounce::movement
