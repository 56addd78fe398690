// The plain values that cross the interface.
module;
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
module jounce.flat:arguments;

import jounce;

namespace jounce::flat {

/// Thrown for a handle that names nothing, which has a status of its own.
class StaleHandle : public Error {
 public:
  using Error::Error;
};

[[noreturn]] void refuse_null(std::string_view name);
/// Refuses a null pointer.
template <class T>
void require(const T* pointer, std::string_view name) {
  if (pointer == nullptr) refuse_null(name);
}
/// The same, unless the size is 0. Gives the size.
std::size_t require_array(const void* array, std::int32_t size, std::string_view name);
std::string_view string_from(const char* text, std::string_view name);
std::span<const std::byte> bytes_from(const char* bytes, std::int32_t size, std::string_view name);
/// Refuses what is not a whole number in the range.
std::int64_t whole_from(double value, std::int64_t low, std::int64_t high, std::string_view name);

constexpr std::uint64_t bits_from(std::int32_t low, std::int32_t high) {
  return std::uint64_t{static_cast<std::uint32_t>(high)} << 32 | static_cast<std::uint32_t>(low);
}
constexpr std::int32_t low_half(std::uint64_t bits) { return static_cast<std::int32_t>(bits); }
constexpr std::int32_t high_half(std::uint64_t bits) { return low_half(bits >> 32); }

template <class Enum>
Enum choice(double value, int count, std::string_view name) {
  return static_cast<Enum>(whole_from(value, 0, count - 1, name));
}

/// A snapshot that a world keeps for its user.
struct SnapshotHandle {
  std::uint64_t id = 0;
  Snapshot* snapshot = nullptr;
};

/// Inputs are never destroyed and are numbered together, so this tells only their kinds apart.
template <class Input>
constexpr std::int32_t input_generation = std::same_as<Input, Axis> ? 1 : 2;

/// A handle's index and generation, as the halves of one number.
template <class H>
std::uint64_t id_of(const H& handle) {
  if constexpr (std::same_as<H, Axis> || std::same_as<H, Button>) {
    return bits_from(low_half(handle.id()), input_generation<H>);
  } else {
    return handle.id();
  }
}
inline std::uint64_t id_of(const SnapshotHandle& handle) { return handle.id; }
template <class H>
std::uint64_t id_of(const std::optional<H>& handle) {
  return handle ? id_of(*handle) : 0;
}

// These put a result where its caller asked.

template <class T>
void give(T* result, T value) {
  *result = value;
}
inline void give(std::int32_t* result, TileId tile) { *result = tile; }
inline void give(double* result, std::uint64_t count) { *result = static_cast<double>(count); }
inline void give(float* result, Vec2 value) { result[0] = value.x, result[1] = value.y; }
inline void give(double* result, PrecisePoint value) { result[0] = value.x, result[1] = value.y; }
inline void give(std::int32_t* result, std::uint64_t bits) {
  result[0] = low_half(bits), result[1] = high_half(bits);
}

}  // namespace jounce::flat
