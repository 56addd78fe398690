// The hero's scripts.
module;
#include <array>
#include <chrono>
#include <cmath>
#include <coroutine>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>
module game;

import jounce;

namespace game {
namespace {

using namespace std::chrono_literals;

Vec2 feet_of(Character me) { return me.position() - Vec2{0, hero_size.y / 2}; }

Resumable<> splash(Character me) {
  for (Loop loop; loop.next();) {
    co_await entered(me, {.mask = category::water});
    if (me.velocity().y < -5) burst(me, Burst::Kind::splash, me.position());
  }
}

Resumable<> bounce(Character me) {
  for (Loop loop; loop.next();) {
    const Launch launch = co_await received<Launch>(me);
    me.set_velocity({me.velocity().x, std::sqrt(2 * gravity * launch.height)});
    movement::status(me)->jumps = 1;
  }
}

/// Tells each body when the hero comes to stand on it.
Resumable<> tread(Character me) {
  Body last;
  const auto look_down = [&](float) {
    const Body under = me.ground().value_or(Surface{}).body;
    if (under != std::exchange(last, under) && under.valid()) emit(under, Trodden{me});
  };
  co_await each_step(look_down, last);
}

Resumable<> raise_dust(Character me) {
  using movement::Pose;
  for (Loop loop; loop.next();) {
    const Pose pose = (co_await received<movement::Animation>(me)).pose;
    if (pose == Pose::jump || pose == Pose::land || pose == Pose::dash)
      burst(me, Burst::Kind::dust, feet_of(me));
  }
}

/// Every move that the hero has, until something goes wrong.
Resumable<> play(Character me, Controls controls, float abyss) {
  const JumpDef jumps{.heights = {2.4f, 1.5f, 1.2f}, .fall_gravity = 1.25f, .apex_gravity = 0.7f};
  const WallDef walls{.jump_speed = 13.5f};
  const movement::Stick stick{controls.run, controls.climb};
  const std::array moves{
      spawn(movement::run(me, controls.run)),
      spawn(movement::jump(me, controls.jump, jumps)),
      spawn(movement::wall_slide(me, controls.run, walls)),
      spawn(movement::wall_jump(me, controls.jump, walls)),
      spawn(movement::dash(me, controls.dash, {.duration = 180ms})),
      spawn(movement::drop_through(me, controls.down)),
      spawn(movement::ladder(me, stick, controls.jump)),
      spawn(movement::ledge(me, stick, controls.jump)),
      spawn(movement::rope_swing(me, stick, controls.jump, {.acceleration = 14, .jump_speed = 10})),
      spawn(movement::swim(me, stick, controls.jump,
                           {.speed = 6, .drag = 8, .lift = 0, .leap_speed = 14})),
      spawn(movement::carry(me, controls.grab)),
      spawn(splash(me)),
      spawn(bounce(me)),
      spawn(tread(me)),
      spawn(raise_dust(me)),
      spawn(movement::animate(me))};
  co_await race(received<Hurt>(me), crushed(me), until([=] { return me.position().y < abyss; }));
}

}  // namespace

Resumable<> live(Character me, Controls controls, float abyss) {
  const State<Progress> progress = progress_of(me);
  for (Loop loop; loop.next();) {
    co_await play(me, controls, abyss);
    ++progress->score.mishaps;
    component(me, Mishap{me.world().step_count()});
    burst(me, Burst::Kind::pop, me.position());
    me.body().set_enabled(false);
    co_await delay(900ms);

    me.teleport(progress->checkpoint);
    me.set_velocity({});
    me.body().set_enabled(true);
    component<Mishap>(me).destroy();
    burst(me, Burst::Kind::sparkle, me.position());
  }
}

Resumable<> cheer(Character me) {
  component<Mishap>(me).destroy();
  me.set_velocity({});
  me.body().set_enabled(true);
  for (Loop loop; loop.next();) {
    co_await grounded(me);
    co_await delay(100ms);
    me.set_velocity({0, 9});
    burst(me, Burst::Kind::sparkle, me.position() + Vec2{0, 1.5f});
    co_await next_step();
  }
}

}  // namespace game
