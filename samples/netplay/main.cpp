// Two worlds play one game over a bad simulated link. Each guesses that the other player still
// holds the same keys, and when it learns otherwise, rolls back and simulates the steps again.
#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <range/v3/view/zip.hpp>
#include <vector>

#include "options.hpp"

import jounce;
using namespace jounce;
using namespace std::chrono_literals;

namespace {

struct Keys {
  float stick = 0;
  bool jump = false;

  bool operator==(const Keys&) const = default;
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
      start(runner, movement::run, sticks_[player] = add_axis(world));
      start(runner, movement::jump, buttons_[player] = add_button(world));
    }
    start(world, mint, score);
  }

  void step(const std::array<Keys, 2>& keys) {
    for (const auto& [held, stick, button] : ranges::views::zip(keys, sticks_, buttons_)) {
      stick.set(held.stick);
      button.set(held.jump);
    }
    world.step();
  }

  World world{{.gravity = {0, -30}}};
  State<int> score = add_state(world, 0);

 private:
  std::array<Axis, 2> sticks_;
  std::array<Button, 2> buttons_;
};

/// It repeats all the keys that have not been acknowledged, so a loss needs no resending.
struct Packet {
  std::size_t first_step = 0;
  std::vector<Keys> keys{};
  std::size_t received = 0;
  float arrival = 0;
};

class Peer {
 public:
  explicit Peer(std::size_t player) : player_(player) {}

  /// It waits if it is so far ahead of what it knows that it could not roll back.
  void tick(const std::vector<Keys>& own_keys) {
    const std::size_t now = used_.size();
    std::size_t step = checked_;
    while (step < std::min(now, remote_.size()) && used_[step] == remote_[step]) ++step;
    if (step < std::min(now, remote_.size())) {
      game.world.restore(snapshots_[step % snapshots_.size()]);
      used_.resize(step);
      ++rollbacks;
      repeated += now - step;
    }
    const std::size_t goal =
        std::min({now + 1, own_keys.size(), remote_.size() + snapshots_.size()});
    while (used_.size() < goal) simulate(own_keys[used_.size()]);
    checked_ = std::min(used_.size(), remote_.size());
    chimes += take_effects<Chime>(game.world).size();
  }

  [[nodiscard]] Packet packet(const std::vector<Keys>& own_keys) const {
    const auto at = [&](std::size_t step) {
      return own_keys.begin() + static_cast<std::ptrdiff_t>(step);
    };
    return {acknowledged_, {at(acknowledged_), at(used_.size())}, remote_.size()};
  }

  void receive(const Packet& packet) {
    acknowledged_ = std::max(acknowledged_, packet.received);
    for (std::size_t i = remote_.size() - packet.first_step; i < packet.keys.size(); ++i)
      remote_.push_back(packet.keys[i]);
  }

  [[nodiscard]] std::size_t steps_confirmed() const { return checked_; }

  Game game;
  std::size_t rollbacks = 0, repeated = 0, chimes = 0;

 private:
  void simulate(Keys own) {
    const std::size_t step = used_.size();
    game.world.snapshot(snapshots_[step % snapshots_.size()]);
    used_.push_back(remote_.empty() ? Keys() : remote_[std::min(step, remote_.size() - 1)]);
    std::array<Keys, 2> keys{used_.back(), used_.back()};
    keys[player_] = own;
    game.step(keys);
  }

  std::size_t player_;
  std::vector<Keys> remote_;  // the other player's, as far as they are known
  std::vector<Keys> used_;    // what each step took them to be
  std::size_t checked_ = 0, acknowledged_ = 0;
  std::array<Snapshot, 32> snapshots_;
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

  Random random(static_cast<std::uint64_t>(seed));
  const auto length = static_cast<std::size_t>(steps);
  const std::array keys{mash_keys(random, length), mash_keys(random, length)};
  std::array peers{Peer(0), Peer(1)};
  std::array<std::vector<Packet>, 2> on_the_way;
  const auto unfinished = [&](const Peer& peer) { return peer.steps_confirmed() < length; };
  for (int tick = 0; std::ranges::any_of(peers, unfinished); ++tick) {
    const float now = static_cast<float>(tick) * 1000 / 60;
    for (std::size_t i = 0; i < 2; ++i) {
      std::erase_if(on_the_way[i], [&](const Packet& packet) {
        if (packet.arrival <= now) peers[i].receive(packet);
        return packet.arrival <= now;
      });
      peers[i].tick(keys[i]);
      Packet packet = peers[i].packet(keys[i]);
      packet.arrival = now + static_cast<float>(delay_ms) +
                       random.uniform(-1, 1) * static_cast<float>(jitter_ms);
      if (random.integer(0, 99) >= loss) on_the_way[1 - i].push_back(packet);
    }
  }

  Game local;
  for (std::size_t step = 0; step < length; ++step) local.step({keys[0][step], keys[1][step]});
  bool agree = true;
  for (const Peer& peer : peers) {
    std::printf(
        "%zu rollbacks, %zu steps repeated, %zu chimes heard, score %d, hash %016" PRIx64 "\n",
        peer.rollbacks, peer.repeated, peer.chimes, *peer.game.score, peer.game.world.state_hash());
    agree = agree && peer.game.world.state_hash() == local.world.state_hash();
  }
  std::puts(agree ? "Both match a game played on one machine."
                  : "They do not match a game played on one machine.");
  return agree ? 0 : 1;
}
