module;
#include <coroutine>
#include <initializer_list>
#include <optional>
module jounce.character;

import :move_tools;

namespace jounce::movement {
namespace {

constexpr float default_reach = 0.25f, default_climb_speed = 5,
                default_jump_speed = 11;  // m, and m/s
constexpr float least_flatness = 0.7f;    // the cosine of the steepest ledge
/// The share of its reach by which it clears a ledge that it climbs.
constexpr float clearance = 0.2f;
constexpr Seconds pause{0.25f};

/// Where its hands are, on a body that may move.
struct Handhold {
  Body body{};
  Vec2 local{};
  float side = 0;
};

/// A top of the terrain, beside its head, that there is room to stand on.
std::optional<Handhold> ledge_by(Character me, float side, float reach) {
  const Vec2 half = me.size() / 2;
  const Vec2 ahead = me.right() * side;
  const QueryFilter solid{.mask = me.shape().filter().mask,
                          .ignore = me.body(),
                          .origin = me.body().precise_position()};
  const float fall = -Mover(me).rise_speed() * me.world().step_time();
  const std::optional<QueryHit> top = me.world().raycast(
      {ahead * (half.x + reach) + me.up() * (half.y + reach), -me.up(), reach + fall}, solid);
  if (!top || top->inside || top->body.mass() > 0 || dot(top->normal, me.up()) < least_flatness)
    return std::nullopt;
  const Box room{.size = me.size(), .angle = reproducible::atan2(me.right().y, me.right().x)};
  const Vec2 above = me.up() * (dot(top->point, me.up()) + half.y + reach);
  if (me.world().shapecast(room, {above, ahead, half.x + reach}, solid)) return std::nullopt;
  return Handhold{top->body, top->body.precise_to_local(solid.origin + top->point), side};
}

/// Heads for an offset from the handhold, sideways and upward. True once it is there.
bool reach_for(Character me, const Handhold& hold, Vec2 offset, float speed) {
  const PrecisePoint at = hold.body.precise_to_world(hold.local);
  const Vec2 gap = at + me.right() * offset.x + me.up() * offset.y - me.body().precise_position();
  const float dt = me.world().step_time();
  const Vec2 velocity =
      clamp_length(gap / dt, speed) + (me.grounded() ? Vec2{} : hold.body.precise_velocity_at(at));
  Mover(me).fly(dot(velocity, me.right()), dot(velocity, me.up()));
  return length(gap) <= speed * dt;
}

Stock pull_up(Character me, Handhold hold, Vec2 half, float reach, float speed) {
  for (const float sideways : {-hold.side * (half.x + reach), 0.0f}) {
    bool there = false;
    const auto goes_on = [&](float) {
      if (there || !hold.body.valid()) return false;
      there = reach_for(me, hold, {sideways, half.y + clearance * reach}, speed);
      return true;
    };
    co_await each_step(goes_on, there);
  }
}

Stock hang(Character me, Handhold hold, Stick stick, Button leap, LedgeDef def) {
  const Vec2 half = once([&] { return me.size() / 2; });
  const float reach = or_meters(me, def.reach, default_reach);
  const float speed = or_meters(me, def.climb_speed, default_climb_speed);
  status(me)->facing = hold.side;
  status(me)->jumps = 1;
  bool climbs = false;
  const auto holds_on = [&](float) {
    if (!hold.body.valid() || !hold.body.enabled() || me.grounded() ||
        stick.y.value() <= -held_stick || stick.x.value() * hold.side <= -held_stick)
      return false;
    if (leap.take_press()) {
      Mover(me).set_rise_speed(or_meters(me, def.jump_speed, default_jump_speed));
      return false;
    }
    climbs = stick.y.value() >= held_stick;
    if (!climbs) reach_for(me, hold, {-hold.side * (half.x + reach), -half.y}, speed);
    return !climbs;
  };
  co_await each_step(holds_on, climbs);
  if (!climbs) co_return;

  status(me)->move.pose = Pose::pull_up;
  // Twice the time that it takes, in case something has come in the way.
  co_await timeout(pull_up(me, hold, half, reach, speed),
                   Seconds(2 * (2 * half.x + 2 * half.y + reach) / speed));
  me.set_velocity({});
}

Stock use_ledges(Character me, Stick stick, Button leap, LedgeDef def) {
  const Mover mover(me);
  for (Loop loop; loop.next(); co_await next_step()) {
    std::optional<Handhold> hold;
    const auto misses = [&](float) {
      const float side = mover.wall_side();
      if (me.grounded() || mover.rise_speed() > 0 || side * stick.x.value() < held_stick ||
          stick.y.value() <= -held_stick || status(me)->priority() >= holding_priority)
        return true;
      hold = ledge_by(me, side, or_meters(me, def.reach, default_reach));
      return !hold;
    };
    co_await each_step(misses, hold);
    co_await take_over(me, {Pose::hang, holding_priority},
                       hang(me, hold.value_or(Handhold{}), stick, leap, def));
    co_await delay(pause);
  }
}

}  // namespace

Script<> Ledge::operator()(Character me, Stick stick, Button leap, const LedgeDef& def) const {
  return use_ledges(me, stick, leap, checked(me, def));
}

}  // namespace jounce::movement
