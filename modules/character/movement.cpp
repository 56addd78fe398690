// The movement scripts. They use only the public API: copy one and change it.
module;
#include <algorithm>
#include <cmath>
#include <coroutine>
#include <cstddef>
#include <optional>
#include <utility>
module jounce.character;

import :move_tools;

namespace jounce::movement {
namespace {

// The defaults that movement.cppm documents, in metres and seconds.
constexpr float default_run_speed = 8, default_acceleration = 60, default_friction = 60;
constexpr float default_jump_height = 2.5f, default_apex_speed = 2, default_max_fall_speed = 30;
constexpr float default_slide_speed = 3, default_kick_speed = 8, default_wall_jump_speed = 14;
constexpr float default_dash_speed = 20;

constexpr float landing_pose_time = 0.1f;   // seconds
constexpr float min_run_pose_speed = 0.1f;  // m/s

/// Sets a field of the status for as long as it lives, however its script ends. A script that a
/// load restarts finds its fields held, so it lets go of them as it begins.
template <class T>
class Hold {
 public:
  Hold(State<Status> status, T Status::* field, T value)
      : status_(status),
        field_(field),
        before_(once([&] { return std::exchange(*status.*field, value); })) {}
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() {
    if (status_.valid()) *status_.*field_ = before_;
  }

 private:
  State<Status> status_;
  T Status::* field_;
  T before_;
};

float step_time(Owner owner) { return owner.world().step_time(); }

Stock running(Mover me, Axis stick, RunDef def) {
  const State<Status> state = status(me);
  const float speed = def.speed.value_or(me.meters(default_run_speed));
  const float acceleration = def.acceleration.value_or(me.meters(default_acceleration));
  const float friction = def.friction.value_or(me.meters(default_friction));
  co_await each_step([&](float dt) {
    if (state->dashing || state->kicking || state->priority() > 0) return;
    const float target = stick.value() * speed * state->speed_scale;
    if (target != 0) state->facing = target > 0 ? 1 : -1;

    const bool on_ground = me.grounded();
    const float slowing = friction * (on_ground ? 1 : def.air_friction);
    // In the air it keeps what speed it has left from its ground, unless it steers against that.
    const float carried = target * me.carried_speed() < 0 ? 0 : me.carried_speed();
    const float base =
        target != 0 ? carried
                    : std::clamp(me.run_speed(), std::min(carried, 0.0f), std::max(carried, 0.0f));
    const float own = me.run_speed() - base;
    const bool coasting = target != 0 && own / target > 1;
    float rate = acceleration * (on_ground ? 1 : def.air_control);
    if (target == 0) rate = slowing;
    if (coasting) rate = std::abs(own) > speed ? slowing * (1 - def.momentum) : slowing;
    me.accelerate(base + target, rate, dt);
  });
}

/// A height h takes a speed of sqrt(2 g h).
float launch_speed(const Mover& me, const JumpDef& def, int jump) {
  const auto i = static_cast<std::size_t>(jump);
  if (!def.speeds.empty()) return def.speeds[i];
  return std::sqrt(2 * me.gravity() *
                   (def.heights.empty() ? me.meters(default_jump_height) : def.heights[i]));
}

/// Makes gravity lighter at the top of a held jump, and heavier on the way down.
void shape_flight(const Mover& me, const JumpDef& def, bool holding, float dt) {
  const float rise = me.rise_speed();
  const bool at_apex =
      holding && std::abs(rise) < def.apex_speed.value_or(me.meters(default_apex_speed));
  const float weight = at_apex ? def.apex_gravity : rise < 0 ? def.fall_gravity : 1;
  const float pull = me.gravity() * dt;
  // The controller will take `pull` off again, so only the difference is applied here.
  const float shaped =
      std::max(rise - (weight - 1) * pull,
               pull - def.max_fall_speed.value_or(me.meters(default_max_fall_speed)));
  if (shaped != rise) me.set_rise_speed(shaped);
}

Stock jumping(Mover me, Button button, JumpDef def) {
  const State<Status> state = status(me);
  const auto jumps =
      static_cast<int>(std::max({def.speeds.size(), def.heights.size(), std::size_t{1}}));
  float in_air = 0;
  bool holding = false;
  const auto act = [&](float dt) {
    const bool on_ground = me.grounded();
    in_air = on_ground ? 0 : in_air + dt;
    if (on_ground) state->jumps = 0;
    holding = holding && state->priority() == 0;
    if (state->dashing || state->priority() > 0) return;

    // Once coyote time is over, the jump from the ground is forfeit. A hundredth of a step allows
    // for rounding in the sum of the steps.
    const int next = std::max(state->jumps, in_air > def.coyote_time.count() + dt / 100 ? 1 : 0);
    const bool for_wall = state->wall_jumps && !on_ground && me.wall_side() != 0;
    if (next < jumps && !for_wall && button.take_press(def.buffer)) {
      me.set_rise_speed(launch_speed(me, def, next));
      state->jumps = next + 1;
      holding = true;
      return;
    }
    if (holding && !button.down() && me.rise_speed() > 0 && !on_ground)
      me.set_rise_speed(me.rise_speed() * def.release_cut);
    holding = holding && button.down() && !on_ground;
    if (!on_ground) shape_flight(me, def, holding, dt);
  };
  co_await each_step(act, in_air, holding);
}

Stock wall_sliding(Mover me, Axis stick, WallDef def) {
  const State<Status> state = status(me);
  const float speed = def.slide_speed.value_or(me.meters(default_slide_speed));
  state->wall_sliding = false;
  const auto clinging = [&] {
    return !me.grounded() && me.rise_speed() <= 0 && me.wall_side() * stick.value() > 0 &&
           state->priority() == 0;
  };
  const auto slide = [&](float) {
    if (!clinging()) return false;
    me.set_rise_speed(
        std::max(me.rise_speed(), std::min(0.0f, me.gravity() * step_time(me) - speed)));
    return true;
  };
  for (Loop loop; loop.next();) {
    co_await until(clinging);
    const Hold sliding(state, &Status::wall_sliding, true);
    co_await each_step(slide);
  }
}

Stock wall_jumping(Mover me, Button button, WallDef def) {
  const State<Status> state = status(me);
  state->kicking = state->wall_jumps = false;
  const Hold claim(state, &Status::wall_jumps, true);
  const auto by_wall = [&] {
    return !me.grounded() && me.wall_side() != 0 && !state->dashing && state->priority() == 0;
  };
  for (Loop loop; loop.next();) {
    co_await until([&] { return by_wall() && button.take_press(def.buffer); });
    once([&] {
      state->facing = -me.wall_side();
      state->jumps = std::max(state->jumps, 1);
      me.set_run_speed(state->facing * def.kick_speed.value_or(me.meters(default_kick_speed)));
      me.set_rise_speed(def.jump_speed.value_or(me.meters(default_wall_jump_speed)));
    });

    const Hold kicking(state, &Status::kicking, true);
    co_await next_step();
    co_await timeout(until([&] { return me.grounded() || by_wall(); }), def.kick_time);
  }
}

Stock burst(Mover me, DashDef def) {
  const State<Status> state = status(me);
  const Hold dashing(state, &Status::dashing, true);
  const float before = once([&] { return std::max(0.0f, me.run_speed() * state->facing); });
  const float speed = def.speed.value_or(me.meters(default_dash_speed));
  const float dt = step_time(me);
  float left = def.duration.count();
  // A hundredth of a step is rounding, and earns no further step.
  for (Loop loop(left); loop.next() && left > dt / 100;) {
    once([&] { me.fly(state->facing * speed, 0); });
    left -= co_await next_step();
    if (state->priority() > 0) co_return;
  }
  me.set_run_speed(state->facing * std::min(speed, before));
}

Stock dashing(Mover me, Button button, DashDef def) {
  status(me)->dashing = false;
  int in_air = 0;
  float rest = 0;
  const auto waits = [&](float dt) {
    if (me.grounded()) in_air = 0;
    if (rest > 0 || status(me)->priority() > 0 || !(me.grounded() || in_air < def.air_dashes) ||
        !button.take_press(def.buffer)) {
      rest -= dt;
      return true;
    }
    in_air += me.grounded() ? 0 : 1;
    return false;
  };
  for (Loop loop(in_air, rest); loop.next();) {
    co_await each_step(waits, in_air, rest);
    co_await burst(me, def);
    const float dt = co_await next_step();
    rest = def.cooldown.count() - dt;
  }
}

Stock crouching(Character me, Button button, CrouchDef def) {
  const State<Status> state = status(me);
  for (Loop loop; loop.next();) {
    const bool restarted = once([&] { return std::exchange(state->crouching, false); });
    if (!restarted) {
      co_await held(button);
      co_await until([&] { return state->priority() == 0; });
    }
    const Vec2 standing = once([&] {
      const Vec2 size{me.size().x, restarted ? me.size().y / def.height : me.size().y};
      if (restarted) state->speed_scale = 1;
      me.resize({size.x, size.y * def.height});
      return size;
    });
    const Hold crouched(state, &Status::crouching, true);
    const Hold slowed(state, &Status::speed_scale, def.speed);
    co_await until([&] { return !button.down() && me.resize(standing); });
  }
}

Animation animation_of(const Mover& me, const Status& state, float since_landing) {
  if (state.priority() > 0) return {.pose = state.move.pose, .variant = state.move.variant};
  if (me.top_down()) {
    const float speed = length({me.run_speed(), me.rise_speed()});
    return {speed > me.meters(min_run_pose_speed) ? Pose::run : Pose::idle};
  }
  if (state.dashing) return {Pose::dash};
  if (state.wall_sliding) return {Pose::wall_slide};
  const bool rising = me.rise_speed() > 0 && state.jumps > 0;
  if (rising) return {Pose::jump, state.jumps};
  if (!me.grounded()) return {Pose::fall};
  if (since_landing < landing_pose_time) return {Pose::land};
  return {std::abs(me.run_speed()) > me.meters(min_run_pose_speed) ? Pose::run : Pose::idle};
}

Stock dropping_through(Character me, Button button) {
  for (Loop loop; loop.next();) {
    co_await pressed(button);
    if (status(me)->priority() == 0) me.drop_through();
  }
}

Stock animating(Mover me) {
  const State<Status> state = status(me);
  float since_landing = 1;
  const auto act = [&](float dt) {
    if (!me.grounded()) since_landing = 0;
    Animation now = animation_of(me, *state, since_landing);
    now.carrying = state->load.valid();
    if (now != std::exchange(state->animation, now)) emit(me, now);
    since_landing += dt;
  };
  co_await each_step(act, since_landing);
}

}  // namespace

Script<> Run::operator()(Mover me, Axis stick, const RunDef& def) const {
  return running(me, stick, checked(me, def));
}
Script<> Jump::operator()(Mover me, Button button, const JumpDef& def) const {
  return jumping(me, button, checked(me, def));
}
Script<> WallSlide::operator()(Character me, Axis stick, const WallDef& def) const {
  return wall_sliding(me, stick, checked(me, def));
}
Script<> WallJump::operator()(Character me, Button button, const WallDef& def) const {
  return wall_jumping(me, button, checked(me, def));
}
Script<> Dash::operator()(Character me, Button button, const DashDef& def) const {
  return dashing(me, button, checked(me, def));
}
Script<> Crouch::operator()(Character me, Button button, const CrouchDef& def) const {
  return crouching(me, button, checked(me, def));
}

Script<> drop_through(Character me, Button button) { return dropping_through(me, button); }
Script<> animate(Mover me) { return animating(me); }

}  // namespace jounce::movement
