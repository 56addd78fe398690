// Scenes for scripts. The testbed's script list shows what each is waiting for.
module;
#include <chrono>
#include <coroutine>
#include <functional>
#include <string>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

using namespace std::chrono_literals;

Script<> hop(Body me) {
  for (;;) {
    co_await collision(me);
    co_await delay(500ms);
    me.set_velocity({0, 8});
  }
}

Script<> nap(Body me) {
  for (;;) {
    co_await asleep(me);
    me.apply_impulse({0, 6}, me.position() + Vec2{0.1f, 0});
  }
}

Script<> coin(Body me) {
  co_await timeout(entered(me), 5s);
  me.destroy();
}

void waits(World& world, const Controls&) {
  add_floor(world);
  start(add_ball(world, {-4, 3}), hop);
  start(add_crate(world, {4, 1}), nap);
  for (const float y : spaced(6, 1.5f, 1))
    start(add_block(world, {-4, y + 2}, {0.4f, 0.4f}, {.sensor = true}), coin);
}

struct Switched {
  bool on;
};

Script<> pressure_plate(Body me, Body gate) {
  for (;;) {
    co_await entered(me);
    emit(gate, Switched{true});
    co_await exited(me);
    emit(gate, Switched{false});
  }
}

Script<> slide_to(Body me, Vec2 goal) {
  co_await tween(me.position(), goal, 600ms, [=](Vec2 place) { me.move_to(place); }, Ease::in_out);
}

Script<> gate(Body me) {
  const Vec2 shut = me.position();
  Inbox orders(received<Switched>(me));
  for (ScriptSlot motion;;) {
    const Switched order = co_await orders.next();
    motion.start(me, slide_to, shut + Vec2{0, order.on ? 4.0f : 0.0f});
  }
}

void signals(World& world, const Controls&) {
  add_block(world, {0, -1}, {80, 2}, {.material = {.surface_speed = 3}});
  const Body door =
      world.add_body({.type = BodyType::kinematic, .position = {2, 2}, .name = "gate"});
  door.add_shape(Box{.size = {0.5f, 4}}, {.filter = {.category = 2}});
  start(door, gate);
  start(add_block(world, {1, 1}, {9, 1.6f}, {.filter = {.mask = 4}, .sensor = true}),
        pressure_plate, door);
  for (const float x : {-9.0f, -24.0f})
    add_crate(world, {x, 0.5f}, {1, 1}, {.filter = {.category = 4}});
}

Script<> spin(Body me) {
  for (;;) co_await tween(0.0f, 2 * pi, 2s, [=](float angle) { me.move_to(me.position(), angle); });
}

Script<> shuttle(Body me, Button stop) {
  for (;;) {
    co_await all(follow_path(me, {.points = {{8, 6}}, .speed = 5.0f}), delay(2s));
    co_await interrupt(follow_path(me, {.points = {{-8, 6}}, .speed = 5.0f}), pressed(stop));
    const Child<> twirl = spawn(spin(me));
    co_await race(pressed(stop), delay(2s));
  }
}

void combinators(World& world, const Controls& controls) {
  const Body body =
      world.add_body({.type = BodyType::kinematic, .position = {0, 6}, .name = "shuttle"});
  body.add_shape(Box{.size = {3, 0.5f}});
  start(body, shuttle, controls.jump);
}

Script<> freeze_in_turn(World&, Body target) {
  for (bool paused = false;; paused = !paused) {
    pause_scripts(target, paused);
    co_await delay(1s);
  }
}

void paths(World& world, const Controls&) {
  for (const float x : spaced(4, -9, 6)) {
    const Body lift = add_platform(world, {3, 0.4f},
                                   {.points = {{x, 1}, {x, 8}, {x + 2, 10}},
                                    .repeat = Repeat::back_and_forth,
                                    .ease = Ease::in_out});
    add_crate(world, {x, 1.7f});
    if (x < 8) set_script_time_scale(lift, (x + 15) / 12);
    if (x > 8) start(world, freeze_in_turn, lift);
  }
}

}  // namespace

std::vector<Scene> script_scenes() {
  constexpr Aabb view{{-13, -1}, {13, 13}};
  return {
      {"waits", "Scripts wait for collisions, sleep, sensors and time.", view, waits},
      {"signals", "A sensor signals a gate, which tweens in a slot.", view, signals},
      {"combinators", "all, race, interrupt and a child. Space interrupts.", view, combinators},
      {"paths", "One path at three time scales, and paused in turn.", view, paths},
  };
}

}  // namespace scenes
