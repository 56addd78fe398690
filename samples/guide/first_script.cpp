// A ball that hops half a second after each landing. It takes no options.
#include <chrono>
#include <cstdio>

import jounce;
using namespace jounce;
using namespace std::chrono_literals;

Script<> hop(Body me) {
  for (;;) {
    Collision landing = co_await collision(me);
    std::printf("landed at %.1f m/s\n", landing.speed);
    co_await delay(500ms);
    me.set_velocity({0, 5});
  }
}

int main() {
  World world;
  world.add_body({.type = BodyType::fixed}).add_shape(Box{.size = {20, 1}});
  Body ball = world.add_body({.position = {0, 3}});
  ball.add_shape(Circle{.radius = 0.5f});
  start(ball, hop);
  for (int i = 0; i < 240; ++i) world.step();
}
