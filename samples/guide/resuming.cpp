// The code of docs/resuming.md, and of the containers in docs/rollback.md.
#include <chrono>
#include <cstdio>

import jounce;
using namespace jounce;
using namespace std::chrono_literals;
using scripting::each_step;
using scripting::Loop;
using scripting::once;

Resumable<> trap(Body me, State<int> score) {
  *score += 1;
  co_await delay(10s);
  *score += 100;
  me.destroy();
}

Resumable<> cannon(Body me) {
  int shots = 0;
  for (Loop loop(shots); loop.next(); ++shots) {
    const Body ball = once([&] { return me.world().add_body({.position = me.position()}); });
    ball.set_velocity({shots % 2 == 0 ? 9.0f : -9.0f, 3});
    co_await timeout(collision(ball), 2s);
    ball.destroy();
  }
}

Resumable<> hover(Body me) {
  float fuel = 3;
  const auto burn = [&](float seconds) {
    me.set_velocity({0, 1});
    return (fuel -= seconds) > 0;
  };
  co_await each_step(burn, fuel);
}

struct Ledger {
  scripting::Map<scripting::String, int> kills{};
};

Script<> count_down(World& world, State<Ledger> ledger) {
  for (const Body body : world.bodies()) {
    co_await next_step();
    if (body.valid()) ++ledger->kills[body.name()];
  }
}

int main() {
  World world;
  const State<int> score = add_state(world, 0);
  start(world.add_body({.type = BodyType::fixed}), trap, score);
  start(world.add_body({.type = BodyType::fixed}), cannon);
  start(world.add_body({}), hover);
  start(world, count_down, add_state(world, Ledger{}));
  SaveTypes types;
  types.add_script("trap", trap);
  types.add_script("cannon", cannon);
  types.add_script("hover", hover);
  types.add_value<Ledger>("ledger");

  for (int second = 0; second < 11; ++second) {
    for (int i = 0; i < 60; ++i) world.step();
    if (const auto problem = check_save(world, types)) std::puts(problem->what());
    save(world, "slot2.save", types);
    load(world, "slot2.save", types,
         {.if_changed = scripting::IfChanged::restart,
          .on_restart = [](const scripting::ChangedScript& script) {
            std::puts(script.name.c_str());
          }});
  }
  return *score == 101 ? 0 : 1;
}
