#include "seal.hpp"

#include <boost/endian/conversion.hpp>
#include <boost/hash2/siphash.hpp>
#include <random>

namespace jounce::net::wire {
namespace {

constexpr std::byte protocol{1};
constexpr std::size_t tag_size = 8;

using Digits = std::array<unsigned char, sizeof(std::uint64_t)>;

Digits digits_of(std::uint64_t number) {
  Digits digits{};
  boost::endian::store_little_u64(digits.data(), number);
  return digits;
}

Key key_of(std::uint64_t low, std::uint64_t high) {
  Key key{};
  boost::endian::store_little_u64(key.data(), low);
  boost::endian::store_little_u64(key.data() + sizeof low, high);
  return key;
}

std::uint64_t tag_of(const Key& key, std::span<const std::byte> bytes) {
  boost::hash2::siphash_64 hash(key.data(), key.size());
  hash.update(bytes.data(), bytes.size());
  return hash.result();
}

}  // namespace

std::uint64_t random_number() {
  std::random_device source;
  return std::uniform_int_distribution<std::uint64_t>()(source);
}

Key key_from(std::string_view password) {
  const std::span bytes = std::as_bytes(std::span(password));
  return key_of(tag_of(key_of(0, 0), bytes), tag_of(key_of(0, 1), bytes));
}

std::uint64_t keyed_hash(const Key& key, std::initializer_list<std::uint64_t> numbers,
                         std::span<const std::uint8_t> bytes) {
  boost::hash2::siphash_64 hash(key.data(), key.size());
  for (const std::uint64_t number : numbers) hash.update(digits_of(number).data(), sizeof number);
  hash.update(bytes.data(), bytes.size());
  return hash.result();
}

Key derive(const Key& key, std::uint64_t first, std::uint64_t second, Direction direction) {
  // The first byte of what is hashed here is never that of a packet.
  const auto half = [&](std::uint64_t which) {
    return keyed_hash(key, {0, which, first, second, static_cast<std::uint64_t>(direction)});
  };
  return key_of(half(0), half(1));
}

Bytes seal(const Key& key, std::span<const std::byte> body) {
  Bytes packet;
  packet.reserve(1 + body.size() + tag_size);
  packet.push_back(protocol);
  packet.insert(packet.end(), body.begin(), body.end());
  for (const unsigned char digit : digits_of(tag_of(key, packet)))
    packet.push_back(std::byte{digit});
  return packet;
}

std::optional<std::span<const std::byte>> unseal(const Key& key,
                                                 std::span<const std::byte> packet) {
  if (packet.size() <= tag_size || packet.front() != protocol) return std::nullopt;
  const std::span sealed = packet.first(packet.size() - tag_size);
  const std::uint64_t tag = boost::endian::load_little_u64(
      reinterpret_cast<const unsigned char*>(packet.last(tag_size).data()));
  return tag == tag_of(key, sealed) ? std::optional(sealed.subspan(1)) : std::nullopt;
}

}  // namespace jounce::net::wire
