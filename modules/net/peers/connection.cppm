// Sealed packets to and from one address, each taken at most once, and how well they travel.
module;
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "../wire/messages.hpp"
#include "../wire/seal.hpp"
module jounce.net:connection;

import :session;
import :transport;

namespace jounce::net {

using Message = decltype(wire::Packet::message);

/// For the messages from before there is a connection.
class Porch {
 public:
  Porch(Transport& transport, const wire::Key& password, wire::Direction outward);

  void send(const Address& to, Message message) const;
  [[nodiscard]] std::optional<Message> open(std::span<const std::byte> packet) const;

 private:
  Transport& transport_;
  wire::Key out_, in_;
};

class Connection {
 public:
  struct Arrival {
    Message message;
    bool newest;  // no later one has come
  };

  Connection(Transport& transport, const Address& address, const wire::Key& password,
             const wire::Challenge& challenge, wire::Direction outward, double now);

  void send(Message message, double now);
  /// Nothing if it is forged, malformed, repeated or very late.
  std::optional<Arrival> open(std::span<const std::byte> packet, double now);

  [[nodiscard]] inline const Address& address() const { return statistics_.address; }
  /// In seconds.
  [[nodiscard]] inline double round_trip() const { return round_trip_.value_or(0); }
  [[nodiscard]] inline double silence(double now) const { return now - heard_; }
  [[nodiscard]] LinkStatistics statistics(double now) const;

 private:
  static constexpr std::size_t window = 256;

  bool is_new(std::uint64_t sequence);

  Transport* transport_;
  wire::Key out_, in_;
  std::uint64_t sent_ = 0;
  std::uint64_t newest_ = 0;  // of its sequence numbers, which begin at 1
  std::bitset<window> seen_;  // from that back
  double heard_;
  std::optional<std::uint32_t> their_clock_;  // as of then
  std::optional<double> round_trip_;
  LinkStatistics statistics_;
};

}  // namespace jounce::net
