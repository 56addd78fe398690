// The code of docs/soft-bodies.md.
#include <vector>

import jounce;
using namespace jounce;
using softbody::Jelly;

Script<> burst_when_hit_hard(Jelly me, State<int> score) {
  while ((co_await hit(me)).speed < 8) continue;
  *score += 100;
  me.cut(me.center() - Vec2{0, 5}, me.center() + Vec2{0, 5});
}

int main() {
  World world;
  world.add_body({.type = BodyType::fixed, .position = {0, -1}}).add_shape(Box{.size = {200, 2}});

  Jelly cushion = softbody::add_jelly(world, Box{.size = {3, 1}}, {.position = {0, 0.5f}});
  Jelly drop = softbody::add_jelly(world, Circle{.radius = 0.5f},
                                   {.position = {0, 3}, .substance = softbody::blob});
  drop.set_velocity({0, -8});

  const Outline banner{{{0, 0}, {2, 0}, {2, -3}, {1, -2}, {0, -3}}};
  Jelly flag = softbody::add_jelly(
      world, banner, {.position = {5, 6}, .substance = {.stiffness = 500, .tear_strain = 0.5f}});
  flag.pin_all({{4, 5.9f}, {8, 6.1f}});

  const State<int> score = add_state(world, 0);
  start(drop, burst_when_hit_hard, score);
  for (int frame = 0; frame < 60; ++frame) world.step();

  if (const auto seen = world.raycast({{1.4f, 9}, {0, -1}})) {
    if (const auto jelly = softbody::jelly_of(seen->body)) jelly->apply_impulse({0, 2});
  }
  return *score == 100 && cushion.valid() && softbody::jellies(world).size() == 4 ? 0 : 1;
}
