// Knockback and hit-stop.
module;
#include <algorithm>
#include <cmath>
#include <coroutine>
#include <cstdint>
#include <optional>
module jounce.character;

import jounce.check;
import :move_tools;

namespace jounce::movement {
namespace {

constexpr float default_friction = 20;  // m/s^2

Stock reel(Character me, Vec2 velocity, KnockbackDef def) {
  const Mover mover(me);
  const float friction = or_meters(me, def.friction, default_friction);
  once([&] { me.set_velocity(velocity); });
  status(me)->jumps = std::max(status(me)->jumps, 1);
  float left = def.stun.count();
  // A hundredth of a step is rounding, and earns no further step.
  for (Loop loop(left); loop.next() && left > me.world().step_time() / 100;) {
    const float dt = co_await next_step();
    left -= dt;
    if (me.grounded()) mover.accelerate(0, friction, dt);
    if (me.top_down()) me.set_velocity(me.velocity() - clamp_length(me.velocity(), friction * dt));
  }
}

Stock be_stunned(Character me, Vec2 velocity, KnockbackDef def) {
  co_await take_over(me, {Pose::stun, stun_priority}, reel(me, velocity, def));
}

/// Holds a character still until a step, however its script ends. Of several, the last lets go.
class Stillness {
 public:
  Stillness(Character me, std::uint64_t last_step) : me_(me), last_step_(last_step) {}
  Stillness(const Stillness&) = delete;
  Stillness& operator=(const Stillness&) = delete;

  void hold() const {
    std::optional<Stopped>& stopped = status(me_)->stopped;
    if (!stopped) stopped = Stopped{.gravity_scale = me_.gravity_scale()};
    stopped->last_step = std::max(stopped->last_step, last_step_);
    stopped->velocity += me_.velocity();
    me_.set_velocity({});
    me_.set_gravity_scale(0);
    pause_scripts(me_);
  }

  ~Stillness() {
    const auto state = me_.valid() ? find_component<Status>(me_) : std::nullopt;
    const std::optional<Stopped> stopped = state ? (*state)->stopped : std::nullopt;
    if (!state || !stopped || stopped->last_step != last_step_) return;
    (*state)->stopped.reset();
    me_.set_velocity(
        clamp_length(stopped->velocity + me_.velocity(), me_.world().settings().max_speed));
    me_.set_gravity_scale(stopped->gravity_scale);
    pause_scripts(me_, false);
  }

 private:
  Character me_;
  std::uint64_t last_step_;
};

Stock stop_for(World& world, Character me, Seconds duration) {
  constexpr float max_time = 3600;  // seconds
  if (const std::optional<Error> error =
          Check("movement::hit_stop").non_negative("duration", duration.count(), max_time).error())
    world.raise(*error);
  constexpr float rounding = 0.01f;  // of a step
  const auto count =
      static_cast<std::uint64_t>(std::ceil(duration.count() / world.step_time() - rounding));
  const std::uint64_t last_step = once([&] { return world.step_count() + count; });
  const Stillness still(me, last_step);
  co_await each_step([&](float) {
    if (world.step_count() >= last_step || !me.valid()) return false;
    still.hold();
    return true;
  });
}

}  // namespace

Script<> Knockback::operator()(Character me, Vec2 velocity, const KnockbackDef& def) const {
  return be_stunned(me, velocity, checked(me, def));
}

Script<> hit_stop(World& world, Character me, Seconds duration) {
  return stop_for(world, me, duration);
}

}  // namespace jounce::movement
