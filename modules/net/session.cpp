module;
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "wire/frames.hpp"
#include "wire/messages.hpp"
module jounce.net;

import jounce.check;
import jounce.save;
import jounce.script;
import :peer;
import :timeline;

namespace jounce::net {
namespace {

void require_fit(World& world, const SessionDef& def) {
  if (const auto error = validate(def)) world.raise(*error);
  const std::size_t count = input_samples(world).size();
  for (const Seat& seat : def.seats) {
    for (const std::size_t input : inputs_of(seat)) {
      if (input >= count) world.raise(Error("SessionDef: a seat has an input of another world"));
    }
  }
}

}  // namespace

std::optional<Error> validate(const SessionDef& def) {
  const StandardFloats floats;
  constexpr int max_delay = 30, max_rollback = 120, max_spectators = 64;
  constexpr float max_seconds = 3600;
  const auto seats = static_cast<std::int64_t>(def.seats.size());
  Check check("SessionDef");
  check.count("the number of seats", seats, 2, wire::max_players)
      .count("input_delay", def.input_delay, 0, max_delay)
      .count("max_rollback", def.max_rollback, 0, max_rollback)
      .positive("timeout", def.timeout.count(), max_seconds)
      .positive("connect_timeout", def.connect_timeout.count(), max_seconds)
      .count("players_to_start", def.players_to_start, 1, seats)
      .count("max_spectators", def.max_spectators, 0, max_spectators)
      .count("check_interval", def.check_interval, 1, max_check_interval);
  std::set<std::size_t> seen;
  for (const Seat& seat : def.seats) {
    check
        .count("the number of a seat's inputs",
               static_cast<std::int64_t>(seat.axes.size() + seat.buttons.size()), 1,
               wire::max_inputs)
        .that(seat.axes.size() == def.seats[0].axes.size() &&
                  seat.buttons.size() == def.seats[0].buttons.size(),
              "the seats differ in their numbers of axes or buttons");
    for (const std::size_t input : inputs_of(seat))
      check.that(seen.insert(input).second, "an input is empty, or is listed twice");
  }
  return check.error();
}

Session Session::host(World& world, Transport& transport, SessionDef def) {
  const StandardFloats floats;
  require_fit(world, def);
  if (def.spectator) world.raise(Error("Session::host: the host cannot be a spectator"));
  return Session(make_host(world, transport, std::move(def)));
}

Session Session::join(World& world, Transport& transport, const Address& host, SessionDef def) {
  const StandardFloats floats;
  require_fit(world, def);
  return Session(make_guest(world, transport, host, std::move(def)));
}

Session::Session(std::unique_ptr<Peer> peer) : peer_(std::move(peer)) {}
Session::Session(Session&&) noexcept = default;

Session& Session::operator=(Session&& other) noexcept {
  const Session old(std::exchange(peer_, std::move(other.peer_)));
  return *this;
}

Session::~Session() {
  if (peer_) leave();
}

const Seat& Session::controls() const { return peer_->controls(); }

int Session::advance(float seconds) {
  return advance(seconds, [](std::uint64_t) {});
}

int Session::advance(float seconds, FunctionRef<void(std::uint64_t)> steer) {
  const StandardFloats floats;
  return peer_->advance(seconds, steer);
}

void Session::leave() { peer_->leave(); }
Status Session::status() const { return peer_->status(); }
const std::optional<Ending>& Session::ending() const { return peer_->ending(); }
std::optional<int> Session::player() const { return peer_->player(); }
std::uint64_t Session::confirmed_step() const { return peer_->confirmed_step(); }
std::vector<SessionEvent> Session::take_events() { return peer_->take_events(); }
SessionStatistics Session::statistics() const { return peer_->statistics(); }

}  // namespace jounce::net
