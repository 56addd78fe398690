// The code of docs/destruction.md.
#include <chrono>
#include <cstdio>
#include <optional>
#include <span>
#include <variant>

import jounce;
using namespace jounce;
using namespace jounce::destruction;
using namespace std::chrono_literals;

Script<> window(Body me, State<int> score) {
  const Shattered crash = co_await shattered(me);
  *score += crash.pieces;
}

Script<> fade(Body me) {
  co_await delay(3s);
  me.destroy();
}

Script<> sweep_up(World& world) {
  for (;;) {
    const Body piece = (co_await split_off(world)).piece;
    if (piece.valid() && piece.has_tag("glass")) start(piece, fade);
  }
}

int main() {
  World world;
  const State<int> score = add_state(world, 0);

  Body ground = world.add_body({.type = BodyType::fixed});
  ground.add_shape(Box{.size = {200, 20}, .center = {0, -10}});
  Carving crater = carve(ground, Circle{.radius = 2, .center = {30, 0}});
  fill(ground, Capsule{.length = 6, .radius = 0.3f, .center = {30, 0}});

  Body log = world.add_body({.position = {-9, 0.5f}});
  log.add_shape(Capsule{.length = 4, .radius = 0.5f});
  Results<Body> halves = slice(log, {-9, 0}, {-9, 1});
  Results<Body> chips = fracture(halves[1], {-9, 1}, {.pieces = 6, .burst = 2});

  Body pane = world.add_body({.type = BodyType::fixed, .position = {0, 2}});
  pane.add_shape(Box{.size = {0.1f, 4}});
  pane.add_tag("glass");
  make_breakable(pane, {.impulse = 5, .pieces = 12});
  start(pane, window, score);

  start(world, sweep_up);
  world.add_body({.position = {-3, 2}, .velocity = {20, 0}}).add_shape(Circle{.radius = 0.5f});
  for (int i = 0; i < 300; ++i) {
    world.step();
    for (const Shattered& crash : events<Shattered>(world))
      std::printf("broken at %.0f m/s\n", crash.speed);
  }
  const bool swept = world.bodies_tagged("glass").size() == 1;
  return crater.area > 6 && chips.size() == 6 && *score == 12 && swept ? 0 : 1;
}
