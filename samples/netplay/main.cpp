// Two worlds play one game over a bad simulated link, each in a session. Each guesses that the
// other player still holds the same keys, and rolls back when it learns otherwise.
#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "options.hpp"

import jounce;
import jounce.net;
using namespace jounce;
using namespace std::chrono_literals;

namespace {

struct Keys {
  float stick = 0;
  bool jump = false;

  void press(const net::Seat& seat) const {
    seat.axes[0].set(stick);
    seat.buttons[0].set(jump);
  }
};

struct Chime {};

Script<> coin(Body me, State<int> score) {
  if (co_await timeout(entered(me), 3s)) {
    ++*score;
    emit_effect(me.world(), Chime{});
  }
  me.destroy();
}

Script<> mint(World& world, State<int> score) {
  for (Random random(1);; co_await delay(250ms)) {
    const Body body =
        world.add_body({.type = BodyType::fixed, .position = {random.uniform(-9, 9), 2.5f}});
    body.add_shape(Circle{.radius = 0.3f}, {.sensor = true});
    start(body, coin, score);
  }
}

/// Two runners among crates and coins.
class Game {
 public:
  Game() {
    world.add_behavior<Bounds>(BoundsDef{.region = {{-10, 0}, {10, 20}}});
    for (int i = 0; i < 12; ++i)
      world.add_body({.position = {0, static_cast<float>(i) + 0.5f}})
          .add_shape(Box{.size = {0.8f, 0.8f}});
    for (std::size_t player = 0; player < 2; ++player) {
      const Character runner = add_character(world, {.position = {player == 0 ? -5.0f : 5.0f, 1}});
      const net::Seat& seat = seats.emplace_back(net::Seat{{add_axis(world)}, {add_button(world)}});
      start(runner, movement::run, seat.axes[0]);
      start(runner, movement::jump, seat.buttons[0]);
    }
    start(world, mint, score);
  }

  World world{{.gravity = {0, -30}}};
  State<int> score = add_state(world, 0);
  std::vector<net::Seat> seats;
};

struct Peer {
  /// One frame. The keys are those of each step, from the first.
  void tick(net::Session& session, const std::vector<Keys>& keys) {
    session.advance(game.world.step_time(),
                    [&](std::uint64_t step) { keys[step - 1].press(session.controls()); });
    chimes += take_effects<Chime>(game.world).size();
    retracted += take_retracted_effects<Chime>(game.world).size();
  }

  void report(const net::Session& session) const {
    const net::SessionStatistics figures = session.statistics();
    std::printf("%" PRIu64 " rollbacks, %" PRIu64
                " steps repeated, %zu chimes heard and %zu taken back, score %d, hash %016" PRIx64
                "\n",
                figures.rollbacks, figures.steps_repeated, chimes, retracted, *game.score,
                game.world.state_hash());
    if (session.status() == net::Status::ended) std::puts(session.ending()->message.c_str());
  }

  Game game;
  std::size_t chimes = 0, retracted = 0;
};

std::vector<Keys> mash_keys(Random& random, std::size_t steps) {
  std::vector<Keys> all(steps);
  for (Keys held; Keys& keys : all) {
    if (random.chance(0.04f)) held.stick = static_cast<float>(random.integer(-1, 1));
    if (random.chance(0.06f)) held.jump = !held.jump;
    keys = held;
  }
  return all;
}

}  // namespace

int main(int argc, char** argv) {
  int steps = 1800, delay_ms = 150, jitter_ms = 50, loss = 10, seed = 1;
  if (const auto stop = samples::parse_options(
          argc, argv, "Two worlds play one game over a simulated link, and must end alike.",
          {{"--steps", &steps, "How long the game is; 1800"},
           {"--delay", &delay_ms, "Each way, in milliseconds; 150"},
           {"--jitter", &jitter_ms, "The most that a packet is early or late, in milliseconds; 50"},
           {"--loss", &loss, "The percentage of packets that are lost; 10"},
           {"--seed", &seed, "For the players and the link; 1"}}))
    return *stop;
  if (loss > 99) return std::fputs("netplay: --loss must be under 100\n", stderr), 2;
  if (std::max(delay_ms, jitter_ms) > 60'000)
    return std::fputs("netplay: --delay and --jitter must be at most 60000\n", stderr), 2;

  Random random(static_cast<std::uint64_t>(seed));
  const auto length = static_cast<std::size_t>(steps);
  const std::array keys{mash_keys(random, length), mash_keys(random, length)};
  const auto seconds = [](int milliseconds) { return std::chrono::milliseconds(milliseconds); };
  net::SimulatedNetwork network(
      {seconds(delay_ms), seconds(jitter_ms), static_cast<float>(loss) / 100, 0, random.bits()});
  std::array<Peer, 2> peers;
  const auto def_for = [&](const Game& game) {
    return net::SessionDef{
        .seats = game.seats, .timeout = 1h, .connect_timeout = 1h, .last_step = length};
  };
  const auto [transport, address] = network.add();
  std::array sessions{net::Session::host(peers[0].game.world, transport, def_for(peers[0].game)),
                      net::Session::join(peers[1].game.world, network.add().transport, address,
                                         def_for(peers[1].game))};
  const auto is_playing = [](const net::Session& session) {
    return session.status() < net::Status::finished;
  };
  while (std::ranges::any_of(sessions, is_playing)) {
    for (std::size_t i = 0; i < 2; ++i) peers[i].tick(sessions[i], keys[i]);
  }

  Game local;
  for (std::size_t step = 0; step < length; ++step) {
    for (std::size_t i = 0; i < 2; ++i) keys[i][step].press(local.seats[i]);
    local.world.step();
  }
  bool agree = true;
  for (std::size_t i = 0; i < 2; ++i) {
    peers[i].report(sessions[i]);
    agree = agree && peers[i].game.world.state_hash() == local.world.state_hash();
  }
  std::puts(agree ? "Both match a game played on one machine."
                  : "They do not match a game played on one machine.");
  return agree ? 0 : 1;
}
