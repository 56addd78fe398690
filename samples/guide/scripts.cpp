// The code of docs/scripting.md.
#include <chrono>

import jounce;
using namespace jounce;
using namespace std::chrono_literals;

struct Damage {
  int amount;
};

Script<> coin(Body me, State<int> score) {
  if (co_await timeout(entered(me), 5s)) *score += 10;
  me.destroy();
}

Script<> patrol(Body me) {
  co_await follow_path(me, {.points = {{0, 0}, {6, 0}}, .repeat = Repeat::back_and_forth});
}

Script<> guard(Body me, int health) {
  Inbox blows(received<Damage>(me));
  while (health > 0) {
    const Child<> walking = spawn(patrol(me));
    health -= (co_await blows.next()).amount;
    walking.cancel();
    co_await delay(300ms);  // stunned; blows that land now wait in the inbox
  }
  me.destroy();
}

int main() {
  World world;
  const State<int> score = add_state(world, 0);
  const Body gold = world.add_body({.type = BodyType::fixed, .position = {2, 0}});
  gold.add_shape(Circle{.radius = 0.25f}, {.sensor = true});
  const Body enemy = world.add_body({.type = BodyType::kinematic});
  enemy.add_shape(Box{.size = {1, 1}});

  start(gold, coin, score);
  start(enemy, guard, 3);
  for (int i = 0; i < 180; ++i) {
    if (i == 90 || i == 95) emit(enemy, Damage{2});
    world.step();
  }
  return *score == 10 && !enemy.valid() ? 0 : 1;
}
