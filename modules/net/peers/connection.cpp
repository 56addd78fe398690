module;
#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "../wire/messages.hpp"
#include "../wire/seal.hpp"
module jounce.net;

import jounce.physics;
import :connection;

namespace jounce::net {
namespace {

using wire::Direction;

Direction opposite(Direction direction) {
  return direction == Direction::to_host ? Direction::to_guest : Direction::to_host;
}

std::optional<wire::Packet> unpack(const wire::Key& key, std::span<const std::byte> packet) {
  const auto body = wire::unseal(key, packet);
  return body ? wire::parse_packet(*body) : std::nullopt;
}

std::uint32_t milliseconds(double seconds) {
  return static_cast<std::uint32_t>(std::llround(seconds * 1000));
}

}  // namespace

Porch::Porch(Transport& transport, const wire::Key& password, Direction outward)
    : transport_(transport),
      out_(wire::derive(password, 0, 0, outward)),
      in_(wire::derive(password, 0, 0, opposite(outward))) {}

void Porch::send(const Address& to, Message message) const {
  transport_.send(to, wire::seal(out_, wire::encode(wire::Packet{.message = std::move(message)})));
}

std::optional<Message> Porch::open(std::span<const std::byte> packet) const {
  std::optional<wire::Packet> opened = unpack(in_, packet);
  return opened ? std::optional(std::move(opened->message)) : std::nullopt;
}

Connection::Connection(Transport& transport, const Address& address, const wire::Key& password,
                       const wire::Challenge& challenge, Direction outward, double now)
    : transport_(&transport),
      out_(wire::derive(password, challenge.nonce, challenge.salt, outward)),
      in_(wire::derive(password, challenge.nonce, challenge.salt, opposite(outward))),
      heard_(now),
      statistics_{.address = address} {}

void Connection::send(Message message, double now) {
  wire::Packet packet{++sent_, milliseconds(now), {}, std::move(message)};
  if (their_clock_) packet.echo = *their_clock_ + milliseconds(now - heard_);
  const wire::Bytes bytes = wire::seal(out_, wire::encode(std::move(packet)));
  statistics_.bytes_sent += bytes.size();
  transport_->send(address(), bytes);
}

bool Connection::is_new(std::uint64_t sequence) {
  if (sequence > newest_) {
    seen_ <<= static_cast<std::size_t>(std::min<std::uint64_t>(sequence - newest_, window));
    newest_ = sequence;
  }
  const std::uint64_t age = newest_ - sequence;
  if (sequence == 0 || age >= window || seen_[static_cast<std::size_t>(age)]) return false;
  seen_.set(static_cast<std::size_t>(age));
  return true;
}

std::optional<Connection::Arrival> Connection::open(std::span<const std::byte> packet, double now) {
  std::optional<wire::Packet> opened = unpack(in_, packet);
  if (!opened || !is_new(opened->sequence)) return std::nullopt;
  statistics_.bytes_received += packet.size();
  const bool newest = opened->sequence == newest_;
  if (newest) {
    heard_ = now;
    their_clock_ = opened->clock;
  }
  // The smoothing is TCP's (RFC 6298).
  constexpr double gain = 1.0 / 8, max_round_trip = 5;
  const double sample =
      opened->echo ? (milliseconds(now) - *opened->echo) / 1000.0 : max_round_trip;
  if (sample < max_round_trip) round_trip_ = std::lerp(round_trip_.value_or(sample), sample, gain);
  return Arrival{std::move(opened->message), newest};
}

LinkStatistics Connection::statistics(double now) const {
  LinkStatistics figures = statistics_;
  figures.round_trip = Seconds(static_cast<float>(round_trip()));
  figures.silence = Seconds(static_cast<float>(silence(now)));
  if (newest_ > 0)
    figures.loss = 1 - static_cast<float>(seen_.count()) /
                           static_cast<float>(std::min<std::uint64_t>(newest_, window));
  return figures;
}

}  // namespace jounce::net
