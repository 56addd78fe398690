#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <thread>
#include <vector>

#include "checks.hpp"
#include "require.hpp"

import jounce;
import jounce.net;
using namespace jounce;
using namespace std::chrono_literals;

namespace {

constexpr int patience = 20'000;  // milliseconds

struct Player {
  Player() {
    world.add_body({.type = BodyType::fixed}).add_shape(Box{.size = {400, 1}});
    for (Character& hero : heroes) {
      hero = add_character(world, {.position = {&hero == heroes.data() ? -3.0f : 3.0f, 2}});
      def.seats.push_back({.axes = {add_axis(world)}});
      start(hero, movement::run, def.seats.back().axes[0]);
    }
  }

  World world;
  std::array<Character, 2> heroes{};
  net::SessionDef def{.game = "platform"};
  net::UdpTransport udp{net::resolve("127.0.0.1:0")};
};

// Windows reports both of these packets as errors of the socket.
void check_stray_packets() {
  net::UdpTransport one(net::resolve("127.0.0.1:0")), other(net::resolve("127.0.0.1:0"));
  const net::Address closed = net::UdpTransport(net::resolve("127.0.0.1:0")).address();
  const std::vector<std::byte> too_long(2 * net::max_packet_size), last(5);
  one.send(closed, last);
  other.send(one.address(), too_long);
  other.send(one.address(), last);

  std::array<std::byte, net::max_packet_size> buffer{};
  std::optional<net::Datagram> got;
  for (int waited = 0; !got || got->size != last.size(); ++waited) {
    require(waited < patience, "a packet comes after a refused one and a long one");
    got = one.receive(buffer);
    std::this_thread::sleep_for(1ms);
  }
  require(got->from == other.address(), "a packet says who sent it");
}

void check_session() {
  Player first, second;
  net::Session host = net::Session::host(first.world, first.udp, first.def);
  net::Session guest =
      net::Session::join(second.world, second.udp, first.udp.address(), second.def);
  host.controls().axes[0].set(-1);
  guest.controls().axes[0].set(1);
  for (int waited = 0; host.confirmed_step() < 200 || guest.confirmed_step() < 200; ++waited) {
    require(waited < patience && !host.ending() && !guest.ending(), "the game goes on in step");
    host.advance(1.0f / 60);
    guest.advance(1.0f / 60);
    std::this_thread::sleep_for(1ms);
  }
  require(first.heroes[1].position().x > 8 && second.heroes[0].position().x < -8,
          "each player sees the other run");
}

}  // namespace

void check_udp() {
  check_stray_packets();
  check_session();
}
