// The code of docs/online.md. Usage: guide_online LOCAL_ADDRESS:PORT [HOST:PORT]
#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

import jounce;
import jounce.net;
using namespace jounce;
using namespace std::chrono_literals;

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const char* local = argv[1];
  const char* host = argc > 2 ? argv[2] : nullptr;

  World world;
  world.add_body({.type = BodyType::fixed}).add_shape(Box{.size = {40, 1}});
  net::SessionDef def{.game = "tag 1.0", .players_to_start = 1};
  for (float x : {-3.0f, 3.0f}) {
    const Character hero = add_character(world, {.position = {x, 2}});
    const net::Seat seat{.axes = {add_axis(world)}, .buttons = {add_button(world)}};
    start(hero, movement::run, seat.axes[0]);
    start(hero, movement::jump, seat.buttons[0]);
    def.seats.push_back(seat);
  }

  net::UdpTransport udp(net::resolve(local));
  net::Session session = host ? net::Session::join(world, udp, net::resolve(host), def)
                              : net::Session::host(world, udp, def);
  while (session.status() != net::Status::ended && world.step_count() < 60) {
    session.controls().axes[0].set(1);  // or bind keys to these
    session.advance(1.0f / 60);         // in place of world.advance
    std::this_thread::sleep_for(16ms);  // draw the world here
  }
  if (session.ending()) std::puts(session.ending()->message.c_str());
  return world.step_count() >= 60 ? 0 : 1;
}
