#include <cstdio>

import jounce;
using namespace jounce;

Script<> fire(Body me) {
  while ((co_await fluids::wetted(me)).drop.substance != fluids::water) continue;
  std::puts("the fire is out");
  me.destroy();
}

int main() {
  World world;
  const Body ground = world.add_body({.type = BodyType::fixed});
  ground.add_shape(Box{.size = {20, 1}, .center = {0, -0.5f}});
  const Body flame = world.add_body({.type = BodyType::fixed, .position = {3, 0.5f}});
  flame.add_shape(Circle{.radius = 0.5f}, {.sensor = true});
  start(flame, fire);

  auto& fluid = world.add_behavior<fluids::Fluid>();
  fluid.fill(Box{.size = {2, 1}, .center = {-5, 0.5f}}, {.substance = fluids::sand});
  fluid.add_emitter({.position = {0, 2}, .velocity = {4, 1}, .width = 0.3f, .lifetime = 5});
  fluid.set_drain(ground.add_shape(Box{.size = {1, 0.4f}, .center = {6, 0}}, {.sensor = true}));

  for (int i = 0; i < 120; ++i) world.step();
  return flame.valid() ? 1 : 0;
}
