module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>
module jounce.net;

import jounce.check;
import jounce.physics;

namespace jounce::net {

Transport::~Transport() = default;
void Transport::advance(float) {}

std::optional<Error> validate(const LinkDef& def) {
  const StandardFloats floats;
  constexpr float max_seconds = 60;
  return Check("LinkDef")
      .non_negative("delay", def.delay.count(), max_seconds)
      .non_negative("jitter", def.jitter.count(), max_seconds)
      .within("loss", def.loss, 0, 1)
      .within("repeats", def.repeats, 0, 1)
      .error();
}

BadLink::BadLink(Transport& inner, const LinkDef& def)
    : inner_(inner), def_(def), random_(def.seed) {
  if (const auto error = validate(def)) error->raise();
}

void BadLink::send(const Address& to, std::span<const std::byte> packet) {
  if (random_.chance(def_.loss)) return;
  for (int copies = random_.chance(def_.repeats) ? 2 : 1; copies > 0; --copies) {
    const float delay = def_.delay.count() + random_.uniform(-1, 1) * def_.jitter.count();
    if (delay <= 0) {
      inner_.send(to, packet);
    } else {
      held_.emplace(now_ + delay, Held{to, {packet.begin(), packet.end()}});
    }
  }
}

std::optional<Datagram> BadLink::receive(std::span<std::byte> buffer) {
  return inner_.receive(buffer);
}

void BadLink::advance(float seconds) {
  inner_.advance(seconds);
  for (now_ += seconds; !held_.empty() && held_.begin()->first <= now_; held_.erase(held_.begin()))
    inner_.send(held_.begin()->second.to, held_.begin()->second.bytes);
}

/// The n-th has the port n, from 1.
class SimulatedNetwork::Mailbox final : public Transport {
 public:
  Mailbox(SimulatedNetwork& network, const Address& address)
      : network_(network), address_(address) {}

  void send(const Address& to, std::span<const std::byte> packet) override {
    if (to.host != address_.host || to.port == 0 || to.port > network_.mailboxes_.size()) return;
    constexpr std::size_t max_waiting = 16384;  // as a socket's buffer does, it drops the rest
    std::deque<Letter>& letters = network_.mailboxes_[to.port - 1U]->letters_;
    if (letters.size() < max_waiting) letters.push_back({address_, {packet.begin(), packet.end()}});
  }

  std::optional<Datagram> receive(std::span<std::byte> buffer) override {
    if (letters_.empty()) return std::nullopt;
    const Letter& letter = letters_.front();
    const Datagram datagram{letter.from, std::min(letter.bytes.size(), buffer.size())};
    std::ranges::copy(std::span(letter.bytes).first(datagram.size), buffer.begin());
    letters_.pop_front();
    return datagram;
  }

 private:
  struct Letter {
    Address from;
    std::vector<std::byte> bytes;
  };

  SimulatedNetwork& network_;
  Address address_;
  std::deque<Letter> letters_;
};

SimulatedNetwork::SimulatedNetwork(const LinkDef& def) : def_(def) {
  if (const auto error = validate(def)) error->raise();
}

SimulatedNetwork::~SimulatedNetwork() = default;

SimulatedNetwork::Endpoint SimulatedNetwork::add() {
  LinkDef def = def_;
  def.seed = Random(def_.seed + mailboxes_.size()).bits();
  return add(def);
}

SimulatedNetwork::Endpoint SimulatedNetwork::add(const LinkDef& def) {
  Check("SimulatedNetwork::add")
      .also(validate(def))
      .that(mailboxes_.size() < std::numeric_limits<std::uint16_t>::max(), "it has no more ports")
      .enforce();
  const Address address{.port = static_cast<std::uint16_t>(mailboxes_.size() + 1)};
  mailboxes_.push_back(std::make_unique<Mailbox>(*this, address));
  return {links_.emplace_back(*mailboxes_.back(), def), address};
}

}  // namespace jounce::net
