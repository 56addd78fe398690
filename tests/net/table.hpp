// Sessions of one match, in one process. Include this after match.hpp.
#pragma once

namespace match {

struct Party : Game {
  using Game::Game;

  [[nodiscard]] bool playing() const {
    return session && session->status() < net::Status::finished;
  }
  [[nodiscard]] net::Reason reason() const { return session->ending().value().reason; }

  std::optional<net::Session> session;
  bool frozen = false;
  std::vector<net::SessionEvent> events;
  int bangs = 0;  // heard, less those taken back
};

class Table {
 public:
  explicit Table(const net::LinkDef& link = {}, int players = 2, int crates = 4)
      : network(link), players_(players), crates_(crates) {}

  /// The first is the host. `set_up` may change its game and its definition.
  Party& add(FunctionRef<void(Party&)> set_up = [](Party&) {}) {
    return add(network.add(), set_up);
  }
  Party& add(
      const net::SimulatedNetwork::Endpoint& endpoint,
      FunctionRef<void(Party&)> set_up = [](Party&) {}) {
    Party& party = parties.emplace_back(players_, crates_);
    party.def.last_step = last_step;
    set_up(party);
    if (parties.size() == 1) host_address = endpoint.address;
    party.session =
        parties.size() == 1
            ? net::Session::host(party.world, endpoint.transport, party.def)
            : net::Session::join(party.world, endpoint.transport, host_address, party.def);
    return party;
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      for (Party& party : parties) {
        if (party.frozen) continue;
        advance(party.session.value());
        std::ranges::copy(party.session->take_events(), std::back_inserter(party.events));
        party.bangs += static_cast<int>(take_effects<Bang>(party.world).size()) -
                       static_cast<int>(take_retracted_effects<Bang>(party.world).size());
      }
    }
  }

  /// Gives how many ticks that took.
  int finish() {
    const auto is_busy = [](const Party& party) { return party.playing() && !party.frozen; };
    int ticks = 0;
    for (; std::ranges::any_of(parties, is_busy); ++ticks, run(1)) BOOST_REQUIRE_LT(ticks, 20'000);
    return ticks;
  }

  /// How many finished, each of which must have the hash of the game on one machine.
  int count_agreeing() {
    Game alone(players_, crates_);
    const std::uint64_t hash = play_alone(alone, parties[0].events, last_step);
    int finished = 0;
    for (const Party& party : parties) {
      if (party.session->status() != net::Status::finished) continue;
      BOOST_CHECK_EQUAL(party.world.state_hash(), hash);
      ++finished;
    }
    return finished;
  }

  [[nodiscard]] std::vector<net::Ending> endings() const {
    std::vector<net::Ending> all;
    for (const net::SessionEvent& event : parties[0].events) {
      if (event.ending) all.push_back(*event.ending);
    }
    return all;
  }

  net::SimulatedNetwork network;
  net::Address host_address;
  std::uint64_t last_step = 400;
  std::deque<Party> parties;

 private:
  int players_, crates_;
};

}  // namespace match
