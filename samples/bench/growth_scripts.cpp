// The rows of the table of growth for scripts and effects.
module;
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>
module bench;

import jounce;
import :growth;

namespace bench {
namespace {

using std::ignore;

struct Ping {};
struct Pong {};

Action each(const std::function<void(Site&, int)>& action) {
  return [=](Site& s) {
    for (int i = 0; i < s.n; ++i) action(s, i);
  };
}

void step(Site& s) { s.world->step(); }

Resumable<> await_ping(World& world) { co_await received<Ping>(world); }

Script<> hear_all(World& world, bool racing) {
  for (;;) {
    if (racing) co_await race(received<Ping>(world), received<Pong>(world));
    if (!racing) co_await received<Ping>(world);
  }
}

Script<> await_landing(Body me, Body ground) { co_await collision(ground, {.body = me}); }

Script<> count_landings(Body ground) {
  for (;;) co_await collision(ground, {.mask = 2});
}

Script<int> give_result(World&, int wait) {
  co_await steps(wait);
  co_return wait;
}

SaveTypes types() {
  SaveTypes all;
  all.add_script("await_ping", await_ping);
  return all;
}

/// They all land in the third step.
void add_falling_balls(Site& s) {
  s.hub = s.world->add_body({.type = BodyType::fixed});
  for (int i = 0; i < s.n; ++i) {
    const auto x = static_cast<float>(2 * i);
    s.hub.add_shape(Box{.size = {1, 1}, .center = {x, -0.5f}});
    s.bodies.push_back(s.world->add_body({.position = {x, 0.65f}, .velocity = {0, -3.6f}}));
    s.bodies.back().add_shape(Circle{.radius = 0.5f}, {.filter = {i % 2 == 0 ? 2U : 4U}});
  }
}

void land(Site& s) {
  for (int i = 0; i < 4; ++i) step(s);
}

}  // namespace

std::vector<GrowthRow> script_rows() {
  const Action waiters = each([](Site& s, int) { start(*s.world, await_ping); });
  const Action pongs = each([](Site& s, int) { emit(*s.world, Pong{}); });
  const Action pings = each([](Site& s, int) { emit(*s.world, Ping{}); });
  const auto listener = [](bool racing) {
    return [=](Site& s) { start(*s.world, hear_all, racing); };
  };
  const Action write = [](Site& s) { s.file = save_bytes(*s.world, types()); };
  return {
      {"scripts: n wait, and n signals are of another type", {waiters, step, pongs}, step},
      {"scripts: one hears n signals in a step", {listener(false), step, pings, pongs}, step},
      {"scripts: one races for 2n signals in a step", {listener(true), step, pongs, pings}, step},
      {"scripts: n each wait for their own collision with the ground",
       {add_falling_balls, each([](Site& s, int i) { start(s.bodies[i], await_landing, s.hub); })},
       land},
      {"scripts: one hears half of n collisions in a step",
       {add_falling_balls, [](Site& s) { start(s.hub, count_landings); }},
       land},
      {"scripts: n give results, out of order",
       {each([](Site& s, int i) { start(*s.world, give_result, i % 3); })},
       land},
      {"scripts: save n that are resumable", {waiters, step}, write},
      {"scripts: load n that are resumable", {waiters, step, write}, [](Site& s) {
         load(*s.world, s.file, types());
       }}};
}

std::vector<GrowthRow> effect_rows() {
  const Action emit = each([](Site& s, int i) { emit_effect(*s.world, i); });
  const Action take = [](Site& s) { ignore = take_effects<int>(*s.world); };
  const Action snapshot = [](Site& s) { s.world->snapshot(s.snapshot); };
  const auto restore = [](Site& s) { s.world->restore(s.snapshot); };
  return {{"effects: emit in one step", {}, emit},
          {"effects: emit and take in turn", {}, each([=](Site& s, int i) {
             emit_effect(*s.world, i), take(s);
           })},
          {"effects: roll back, emit again and take",
           {snapshot, emit, take},
           [=](Site& s) { restore(s), emit(s), take(s); }},
          {"effects: roll back, and retract", {snapshot, emit, take}, [=](Site& s) {
             restore(s), ignore = take_retracted_effects<int>(*s.world);
           }}};
}

}  // namespace bench
