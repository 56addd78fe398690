// Separate processes over UDP on the loopback address, in real time.
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <thread>
#include <utility>
#include <variant>

#include "test.hpp"

import jounce;
import jounce.net;
#include "match.hpp"
using namespace match;
using namespace std::chrono_literals;

BOOST_AUTO_TEST_SUITE(processes_tests)

namespace {

constexpr std::uint64_t last_step = 480, late_step = 60, vanishing_step = 200;
constexpr int players = 4;

net::LinkDef link_for(std::uint64_t seed) { return {150ms, 10ms, 0.1f, 0, seed}; }

/// Calls `each_frame` until that gives false or the session is over.
void play(net::Session& session, FunctionRef<bool()> each_frame) {
  for (auto last = std::chrono::steady_clock::now();
       session.status() < net::Status::finished && each_frame();) {
    std::this_thread::sleep_for(8ms);
    const auto now = std::chrono::steady_clock::now();
    advance(session, Seconds(now - std::exchange(last, now)).count());
  }
}

class Pipe {
 public:
  Pipe() { BOOST_REQUIRE_EQUAL(pipe(ends_.data()), 0); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() { std::ranges::for_each(ends_, close); }

  [[nodiscard]] bool put(std::uint64_t value) const {
    return write(ends_[1], &value, sizeof value) == sizeof value;
  }
  /// Once every other process has ended or written, it cannot wait for ever.
  [[nodiscard]] std::optional<std::uint64_t> get() {
    close(std::exchange(ends_[1], -1));
    std::uint64_t value = 0;
    return read(ends_[0], &value, sizeof value) == sizeof value ? std::optional(value)
                                                                : std::nullopt;
  }

 private:
  std::array<int, 2> ends_{};
};

enum class Role : std::uint8_t { player, vanisher, latecomer, spectator };

/// The life of a guest's process. It writes its last hash, or 0.
[[noreturn]] void be_guest(Role role, const net::Address& host, Pipe& cue,
                           const Pipe& result) noexcept {
  if (role >= Role::latecomer && !cue.get()) _exit(1);
  Game game(players);
  game.def.spectator = role == Role::spectator;
  net::UdpTransport udp(net::resolve("127.0.0.1:0"));
  net::BadLink link(udp, link_for(2 + static_cast<std::uint64_t>(role)));
  net::Session session = net::Session::join(game.world, link, host, game.def);
  play(session, [&] { return role != Role::vanisher || game.world.step_count() < vanishing_step; });
  const bool finished = session.status() == net::Status::finished;
  for (int i = 0; finished && i < 60; ++i) std::this_thread::sleep_for(8ms), advance(session);
  _exit(result.put(finished ? game.world.state_hash() : 0) ? 0 : 1);
}

}  // namespace

BOOST_AUTO_TEST_CASE(all_end_on_the_hash_of_the_game_on_one_machine) {
  net::UdpTransport udp(net::resolve("127.0.0.1:0"));
  CHECK_REFUSED("cannot listen on 127.0.0.1:", net::UdpTransport(udp.address()));
  std::array<Pipe, 4> cues, results;
  for (std::size_t role = 0; role < results.size(); ++role) {
    if (fork() == 0) be_guest(static_cast<Role>(role), udp.address(), cues[role], results[role]);
  }

  Game game(players), alone(players);
  game.def.players_to_start = 3;
  game.def.last_step = last_step;
  net::BadLink link(udp, link_for(1));
  net::Session host = net::Session::host(game.world, link, game.def);
  const auto began = std::chrono::steady_clock::now();
  bool cued = false;
  const auto cue_the_late = [&] {
    if (!std::exchange(cued, true)) BOOST_CHECK(cues[2].put(1) && cues[3].put(1));
  };
  play(host, [&] {
    if (game.world.step_count() >= late_step) cue_the_late();
    return std::chrono::steady_clock::now() - began < 2min;
  });
  cue_the_late();
  for (int i = 0; i < 60; ++i) std::this_thread::sleep_for(8ms), advance(host);
  while (wait(nullptr) > 0) continue;

  const std::vector<net::SessionEvent> events = host.take_events();
  const std::uint64_t hash = play_alone(alone, events, last_step);
  BOOST_CHECK_EQUAL(game.world.state_hash(), hash);
  for (std::size_t role = 0; role < results.size(); ++role)
    BOOST_CHECK_EQUAL(results[role].get().value_or(1),
                      static_cast<Role>(role) == Role::vanisher ? 0 : hash);
  const auto count = [&](net::SessionEvent::Kind kind, std::uint64_t from) {
    return std::ranges::count_if(
        events, [&](const auto& event) { return event.kind == kind && event.step >= from; });
  };
  BOOST_CHECK_EQUAL(count(net::SessionEvent::Kind::joined, late_step), 1);
  BOOST_CHECK_EQUAL(count(net::SessionEvent::Kind::left, late_step), 1);
}

BOOST_AUTO_TEST_SUITE_END()
