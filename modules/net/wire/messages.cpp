#include "messages.hpp"

#include <algorithm>
#include <concepts>
#include <limits>
#include <type_traits>
#include <utility>

namespace jounce::net::wire {
namespace {

constexpr int digit_bits = 7;
constexpr std::uint64_t digit_mask = 0x7f, more_digits = 0x80;

/// Writes values or reads them, so that one list of a message's fields serves for both.
class Codec {
 public:
  Codec() = default;
  explicit Codec(std::span<const std::byte> bytes) : rest_(bytes), reading_(true) {}

  template <class... T>
  void operator()(T&... values) {
    (one(values), ...);
  }
  [[nodiscard]] bool read_all() const { return good_ && rest_.empty(); }

  Bytes written;

 private:
  void number(std::uint64_t& value, std::uint64_t most) {
    if (!reading_) {
      std::uint64_t left = value;
      for (; left > digit_mask; left >>= digit_bits)
        written.push_back(static_cast<std::byte>((left & digit_mask) | more_digits));
      return written.push_back(static_cast<std::byte>(left));
    }
    value = 0;
    for (int shift = 0; good_; shift += digit_bits) {
      good_ = !rest_.empty() && shift < std::numeric_limits<std::uint64_t>::digits;
      if (!good_) break;
      const auto digit = std::to_integer<std::uint64_t>(rest_.front());
      rest_ = rest_.subspan(1);
      value |= (digit & digit_mask) << shift;
      if (digit < more_digits) break;
    }
    good_ = good_ && value <= most;
    if (!good_) value = 0;
  }

  template <class T>
  void bounded(T& value, std::uint64_t most) {
    auto wide = static_cast<std::uint64_t>(value);
    number(wide, most);
    value = static_cast<T>(wide);
  }

  /// Of a list of at most so many items, which it makes that long.
  template <class List>
  void length(List& list, std::size_t most) {
    std::size_t size = list.size();
    bounded(size, std::min(most, rest_.size()));
    list.resize(size);
  }
  template <class T>
  void items(std::vector<T>& list, std::size_t most) {
    length(list, most);
    for (T& item : list) one(item);
  }
  template <class List>
  void octets(List& list, std::size_t most) {
    length(list, most);
    const std::span bytes = std::as_writable_bytes(std::span(list));
    if (!reading_) return void(written.insert(written.end(), bytes.begin(), bytes.end()));
    good_ = good_ && bytes.size() <= rest_.size();
    if (!good_) return;
    std::ranges::copy(rest_.first(bytes.size()), bytes.begin());
    rest_ = rest_.subspan(bytes.size());
  }

  template <std::unsigned_integral T>
  void one(T& value) {
    bounded(value, std::numeric_limits<T>::max());
  }
  template <class T, std::size_t Size>
  void one(std::array<T, Size>& values) {
    for (T& value : values) one(value);
  }
  template <class T>
  void one(std::optional<T>& value) {
    bool has_value = value.has_value();
    one(has_value);
    if (has_value) one(reading_ ? value.emplace() : *value);
  }
  template <class... T>
  void one(std::variant<T...>& value) {
    std::size_t index = value.index(), at = 0;
    bounded(index, sizeof...(T) - 1);
    if (reading_) ((at++ == index ? void(value.template emplace<T>()) : void()), ...);
    std::visit(*this, value);
  }

  void one(Step& step) { bounded(step.number, std::uint64_t{1} << 62); }
  void one(Cargo& cargo) { bounded(cargo, static_cast<std::uint64_t>(Cargo::evidence)); }
  void one(Hello& m) {
    (*this)(m.nonce, m.cookie, m.revision, m.game, m.world_hash, m.spectator, m.padding);
  }
  void one(Challenge& m) { (*this)(m.nonce, m.cookie, m.salt); }
  void one(Farewell& m) {
    (*this)(m.nonce, m.reason, m.step);
    octets(m.text, max_text);
  }
  void one(Offer& m) { (*this)(m.cargo, m.size, m.hash); }
  void one(Chunk& m) {
    (*this)(m.cargo, m.index);
    octets(m.bytes, chunk_size);
  }
  void one(Receipt& m) { (*this)(m.cargo, m.first_missing, m.later); }
  void one(Checksum& m) { (*this)(m.step, m.hash); }
  void one(Orders& m) {
    (*this)(m.begin, m.started, m.check_interval, m.last_step, m.player, m.first_step, m.offer);
  }
  void one(Report& m) {
    constexpr std::size_t max_checksums = 8;
    (*this)(m.ready, m.receipt);
    items(m.checksums, max_checksums);
  }
  void one(Run& m) {
    (*this)(m.player, m.first);
    octets(m.frames, chunk_size);
  }
  void one(Update& m) {
    one(m.step);
    items(m.wanted, max_players);
    one(m.side);
    items(m.runs, max_players);
  }
  void one(Packet& m) { (*this)(m.sequence, m.clock, m.echo, m.message); }
  void one(Evidence::Part& m) { (*this)(m.key, m.hash); }
  void one(Evidence& m) {
    one(m.step);
    items(m.parts, std::numeric_limits<std::size_t>::max());
  }
  void one(std::vector<Evidence>& steps) { items(steps, max_run); }

  std::span<const std::byte> rest_;
  bool reading_ = false;
  bool good_ = true;
};

template <class T>
Bytes written(T& value) {
  Codec codec;
  codec(value);
  return std::move(codec.written);
}

template <class T>
std::optional<T> parsed(std::span<const std::byte> bytes) {
  Codec codec(bytes);
  std::optional<T> value(std::in_place);
  codec(*value);
  return codec.read_all() ? std::move(value) : std::nullopt;
}

}  // namespace

Bytes encode(Packet packet) { return written(packet); }
Bytes encode(std::vector<Evidence> evidence) { return written(evidence); }

std::optional<Packet> parse_packet(std::span<const std::byte> bytes) {
  return parsed<Packet>(bytes);
}

std::optional<std::vector<Evidence>> parse_evidence(std::span<const std::byte> bytes) {
  return parsed<std::vector<Evidence>>(bytes);
}

}  // namespace jounce::net::wire
