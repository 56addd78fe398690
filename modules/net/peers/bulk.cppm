// Sending what is too large for one packet, by selective repeat.
module;
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "../wire/messages.hpp"
module jounce.net:bulk;

import :connection;

namespace jounce::net {

inline constexpr std::size_t max_cargo_size = std::size_t{16} << 20;

class Sender {
 public:
  Sender(wire::Cargo cargo, std::shared_ptr<const wire::Bytes> bytes, std::uint64_t hash = 0);

  [[nodiscard]] inline const wire::Offer& offer() const { return offer_; }
  void acknowledge(const wire::Receipt& receipt);
  /// A few chunks, once the other side has answered the offer.
  void send(Connection& connection, double now);

 private:
  wire::Offer offer_;
  std::shared_ptr<const wire::Bytes> bytes_;
  std::optional<wire::Receipt> receipt_;
  std::vector<std::optional<double>> sent_;  // when each chunk last was
};

class Receiver {
 public:
  /// Its size must be at most `max_cargo_size`.
  explicit Receiver(const wire::Offer& offer);

  [[nodiscard]] inline const wire::Offer& offer() const { return offer_; }
  void take(const wire::Chunk& chunk);
  [[nodiscard]] wire::Receipt receipt() const;
  [[nodiscard]] inline bool complete() const { return first_missing_ == has_.size(); }
  [[nodiscard]] inline const wire::Bytes& bytes() const { return bytes_; }

 private:
  wire::Offer offer_;
  wire::Bytes bytes_;
  std::vector<bool> has_;
  std::uint32_t first_missing_ = 0;
};

}  // namespace jounce::net
