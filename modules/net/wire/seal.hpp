// A packet is a byte for the version of the protocol, its body, and eight bytes of SipHash-2-4
// (Aumasson and Bernstein, 2012) over those. Nothing is parsed until that has been checked.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "frames.hpp"

namespace jounce::net::wire {

using Key = std::array<unsigned char, 16>;

enum class Direction : std::uint8_t { to_host, to_guest };

/// From the system, for nonces and secrets.
std::uint64_t random_number();
Key key_from(std::string_view password);
/// A number that cannot be worked out without the key.
std::uint64_t keyed_hash(const Key& key, std::initializer_list<std::uint64_t> numbers,
                         std::span<const std::uint8_t> bytes = {});
Key derive(const Key& key, std::uint64_t first, std::uint64_t second, Direction direction);

Bytes seal(const Key& key, std::span<const std::byte> body);
/// The body, if it was sealed with this key.
std::optional<std::span<const std::byte>> unseal(const Key& key, std::span<const std::byte> packet);

}  // namespace jounce::net::wire
