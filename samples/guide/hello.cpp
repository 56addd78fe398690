// A ball falls onto a floor. It takes no options.
#include <cstdio>

import jounce;
using namespace jounce;

int main() {
  World world;
  world.add_body({.type = BodyType::fixed}).add_shape(Box{.size = {20, 1}});
  Body ball = world.add_body({.position = {0, 3}});
  ball.add_shape(Circle{.radius = 0.5f});

  for (int i = 0; i < 60; ++i) world.step();
  std::printf("the ball is at y = %.2f\n", ball.position().y);
}
