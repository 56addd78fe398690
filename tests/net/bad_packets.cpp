// Packets that a session must drop, on a simulated network.
#include <array>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <span>
#include <utility>
#include <variant>

#include "../../modules/net/wire/messages.hpp"
#include "../../modules/net/wire/seal.hpp"
#include "test.hpp"

import jounce;
import jounce.net;
#include "match.hpp"
#include "table.hpp"
// After those.
#include "impostor.hpp"
using namespace match;
using namespace std::chrono_literals;

BOOST_AUTO_TEST_SUITE(bad_packets_tests)

namespace {

/// Passes each packet on, after spoiled copies of it and of older ones.
class Spoiler final : public net::Transport {
 public:
  explicit Spoiler(net::Transport& inner) : inner_(inner) {}

  void send(const net::Address& to, std::span<const std::byte> packet) override {
    const wire::Bytes& old = history.emplace_back(packet.begin(), packet.end());
    for (wire::Bytes bad : {old, history[random_.bits() % history.size()]}) {
      inner_.send(to, std::span(bad).first(random_.bits() % bad.size()));
      bad[random_.bits() % bad.size()] ^= static_cast<std::byte>(1 << random_.bits() % 8);
      inner_.send(to, bad);
      bad.resize(net::max_packet_size + 1 + random_.bits() % 3000);
      inner_.send(to, bad);
    }
    inner_.send(to, packet);
    inner_.send(to, history[random_.bits() % history.size()]);
  }
  std::optional<net::Datagram> receive(std::span<std::byte> buffer) override {
    return inner_.receive(buffer);
  }
  void advance(float seconds) override { inner_.advance(seconds); }

  std::deque<wire::Bytes> history;

 private:
  net::Transport& inner_;
  Random random_{1};
};

/// Always has another packet waiting.
class Endless final : public net::Transport {
 public:
  void send(const net::Address&, std::span<const std::byte>) override {}
  std::optional<net::Datagram> receive(std::span<std::byte> buffer) override {
    return net::Datagram{.size = ++count % buffer.size()};
  }
  std::size_t count = 0;
};

}  // namespace

BOOST_AUTO_TEST_CASE(short_long_altered_and_repeated_packets_change_nothing) {
  std::deque<Spoiler> spoilers;
  Table table({50ms}, 3);
  for (int i = 0; i < 3; ++i) {
    const auto [transport, address] = table.network.add();
    table.add({spoilers.emplace_back(transport), address});
    table.run(40);
  }
  BOOST_CHECK_LT(table.finish(), 360);
  BOOST_CHECK(table.count_agreeing() == 3 && table.endings().empty());
  BOOST_CHECK_GT(table.parties[1].session->statistics().packets_dropped, 2000U);
  table.parties.clear();
}

BOOST_AUTO_TEST_CASE(a_recording_of_one_who_left_does_not_bring_them_back) {
  Table table;
  const Party& host = table.add();
  const auto [transport, address] = table.network.add();
  Spoiler recorder(transport);
  Party& guest = table.add({recorder, address});
  table.run(50);
  guest.session->leave();
  for (const wire::Bytes& packet : recorder.history) {
    transport.send(table.host_address, packet);
    table.run(1);
    BOOST_REQUIRE(host.session->statistics().links.empty());
  }
}

BOOST_AUTO_TEST_CASE(a_flood_from_strangers_costs_no_step_and_gets_few_answers) {
  Table table;
  Game game;
  wire::Hello hello = hello_of(game);
  const Party& host = table.add();
  const auto endpoint = table.network.add();
  table.add(endpoint);
  table.run(20);
  Impostor stranger(table.network, wire::Direction::to_host);
  for (int i = 0; i < 20; ++i) {
    const std::uint64_t step = host.world.step_count();
    for (hello.nonce = 0; hello.nonce < 500; ++hello.nonce) {
      for (const net::Address& victim : {table.host_address, endpoint.address}) {
        stranger.other = victim;
        stranger.send(hello, false);
        stranger.send(wire::Farewell{hello.nonce}, hello.nonce % 2 == 0);
      }
    }
    table.run(1);
    std::array<std::byte, 100> buffer{};
    std::size_t answers = 0;
    for (; const auto answer = stranger.endpoint.transport.receive(buffer); ++answers)
      BOOST_CHECK_LE(answer->size, wire::hello_padding);
    BOOST_CHECK(answers <= 32 && host.world.step_count() == step + 1);
  }
  table.finish();
  BOOST_CHECK_EQUAL(table.count_agreeing(), 2);

  Endless endless;
  game.def.players_to_start = 1;
  net::Session flooded = net::Session::host(game.world, endless, game.def);
  BOOST_CHECK(flooded.advance(tick) == 1 && endless.count <= 4096);
}

BOOST_AUTO_TEST_CASE(a_peer_of_another_revision_is_refused) {
  Table table;
  Game game;
  wire::Hello hello = hello_of(game);
  BOOST_CHECK_EQUAL(hello.revision++, simulation_revision());
  Party& host = table.add();
  Impostor guest(table.network, wire::Direction::to_host);
  guest.other = table.host_address;
  knock(guest, *host.session, hello);
  check_contains(guest.receive<wire::Farewell>().value().text, "simulation_revision()");
  BOOST_CHECK(host.session->take_events().at(0).ending.value().reason ==
              net::Reason::other_revision);
}

BOOST_AUTO_TEST_CASE(a_player_cannot_give_anothers_input_or_what_is_not_a_number) {
  Table table({}, 3);
  table.last_step = 300;
  Game game(3);
  Party& host = table.add();
  Impostor cheat(table.network, wire::Direction::to_host);
  cheat.other = table.host_address;
  knock(cheat, *host.session, hello_of(game));
  const auto run_of = [](std::uint8_t player, float value) {
    wire::Run run{player, {1}};
    wire::append_frame(run.frames, {true, {{{value}}}}, {}, 3);
    return run;
  };
  for (int i = 0; i < 200; ++i, table.run(1)) {
    cheat.send(wire::Update{
        {},
        {{1}, {1}, {1}},
        wire::Report{true},
        {run_of(0, 1), run_of(2, 1), run_of(9, 1), run_of(1, not_a_number), run_of(1, 1.5f)}});
  }
  table.run(30);
  BOOST_CHECK(table.endings().at(0).reason == net::Reason::too_slow);
  table.finish();
  BOOST_CHECK_EQUAL(table.count_agreeing(), 1);
}

BOOST_AUTO_TEST_CASE(sixteen_restless_axes_for_each_of_eight_fit_in_packets) {
  net::SimulatedNetwork network({150ms});
  std::array<World, 8> worlds;
  std::vector<net::Session> sessions;
  net::Address host;
  for (World& world : worlds) {
    net::SessionDef def{
        .seats = std::vector<net::Seat>(8), .players_to_start = 8, .last_step = 120};
    for (net::Seat& seat : def.seats)
      std::generate_n(std::back_inserter(seat.axes), 16, [&] { return add_axis(world); });
    const auto [transport, address] = network.add();
    if (sessions.empty()) host = address;
    sessions.push_back(sessions.empty() ? net::Session::host(world, transport, def)
                                        : net::Session::join(world, transport, host, def));
  }
  Random random(1);
  for (int i = 0; i < 240; ++i) {
    for (net::Session& session : sessions) {
      for (const Axis axis : session.controls().axes) axis.set(random.uniform(-1, 1));
      session.advance(tick);
    }
  }
  for (std::size_t i = 0; i < 8; ++i) {
    BOOST_CHECK(sessions[i].status() == net::Status::finished &&
                worlds[i].state_hash() == worlds[0].state_hash());
    BOOST_CHECK_LT(sessions[i].statistics().packets_dropped,
                   200U);  // only hellos that were on their way
  }
}

BOOST_AUTO_TEST_SUITE_END()
