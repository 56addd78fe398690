// What peers say to each other. A value is its fields in order: a number in LEB128, and a list or a
// text after its length, an optional after 0 or 1, and a variant after its index.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "frames.hpp"

namespace jounce::net::wire {

inline constexpr std::size_t max_players = 8;
inline constexpr std::size_t max_text = 300;
inline constexpr std::size_t chunk_size = 1024;
/// Bytes. No hello is shorter than its answer, so forging its sender gains an attacker nothing.
inline constexpr std::size_t hello_padding = 48;

/// A step's number. One that is too large for sums to be safe is malformed.
struct Step {
  std::uint64_t number = 0;
};

// These three are sealed with the key of the password alone.

/// Sent until it is answered: at first with no cookie, and then with that of the challenge.
struct Hello {
  std::uint64_t nonce = 0;
  std::uint64_t cookie = 0;
  std::uint64_t revision = 0;
  std::uint64_t game = 0;
  std::uint64_t world_hash = 0;
  bool spectator = false;
  std::array<std::uint8_t, hello_padding> padding{};
};

/// The host keeps nothing until the cookie comes back, which shows that the address is real.
struct Challenge {
  std::uint64_t nonce = 0;
  std::uint64_t cookie = 0;
  std::uint64_t salt = 0;  // for the keys of the connection
};

/// Also a goodbye, with the keys of the connection.
struct Farewell {
  std::uint64_t nonce = 0;
  std::uint8_t reason = 0;
  Step step{};  // of a desync
  std::string text{};
};

enum class Cargo : std::uint8_t { save, evidence };

/// Something too large for one packet is on its way.
struct Offer {
  Cargo cargo = Cargo::save;
  std::uint32_t size = 0;
  std::uint64_t hash = 0;  // of the world in a save
};

struct Chunk {
  Cargo cargo = Cargo::save;
  std::uint32_t index = 0;
  Bytes bytes{};
};

struct Receipt {
  Cargo cargo = Cargo::save;
  std::uint32_t first_missing = 0;
  std::array<std::uint64_t, 4> later{};  // a bit for each chunk from that on
};

struct Checksum {
  Step step{};
  std::uint64_t hash = 0;
};

/// What only the host says.
struct Orders {
  Step begin{};  // at which the guest's world begins
  bool started = false;
  std::uint8_t check_interval = 1;
  std::optional<Step> last_step{};
  std::optional<std::uint8_t> player{};
  std::optional<Step> first_step{};  // whose input the guest gives
  std::optional<Offer> offer{};
};

/// What only a guest says.
struct Report {
  bool ready = false;  // it has the world, and has caught up
  std::optional<Receipt> receipt{};
  std::vector<Checksum> checksums{};  // the latest few
};

struct Run {
  std::uint8_t player = 0;
  Step first{};
  Bytes frames{};
};

/// It repeats all the input that has not been acknowledged, so a loss needs no resending.
struct Update {
  Step step{};
  std::vector<Step> wanted{};  // for each player, the first step whose input it lacks
  std::variant<Orders, Report> side{};
  std::vector<Run> runs{};
};

struct Packet {
  std::uint64_t sequence = 0;
  // In milliseconds, modulo 2^32: the sender's clock; and the receiver's as last heard, plus how
  // long ago that was.
  std::uint32_t clock = 0;
  std::optional<std::uint32_t> echo{};
  std::variant<Hello, Challenge, Farewell, Update, Chunk> message{};
};

/// The hashes of the parts of the host's world after one step, for a guest whose world differs.
struct Evidence {
  struct Part {
    std::uint64_t key = 0;
    std::uint64_t hash = 0;
  };
  Step step{};
  std::vector<Part> parts{};
};

Bytes encode(Packet packet);
Bytes encode(std::vector<Evidence> evidence);
/// Nothing unless the bytes are exactly one well-formed value.
std::optional<Packet> parse_packet(std::span<const std::byte> bytes);
std::optional<std::vector<Evidence>> parse_evidence(std::span<const std::byte> bytes);

}  // namespace jounce::net::wire
