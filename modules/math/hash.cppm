// Hashing, for comparing worlds.
module;
#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>
export module jounce.math:hash;

import :precise_point;
import :vec2;

namespace jounce {

// The output function of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

}  // namespace jounce

export namespace jounce {

/// Folds values, in order, into a hash that is the same on every platform. Not for security.
class Hasher {
 public:
  template <class T>
    requires std::integral<T> || std::is_enum_v<T>
  constexpr void add(T value) {
    state_ = scramble((state_ + golden_gamma) ^ static_cast<std::uint64_t>(value));
  }
  // Adding zero makes -0 into +0: processors differ in which one min and max return.
  constexpr void add(float value) { add(std::bit_cast<std::uint32_t>(value + 0.0f)); }
  constexpr void add(double value) { add(std::bit_cast<std::uint64_t>(value + 0.0)); }
  constexpr void add(Vec2 value) { add(value.x, value.y); }
  template <std::same_as<PrecisePoint> Point>  // so that `add({x, y})` means a `Vec2`
  constexpr void add(Point value) {
    add(value.x, value.y);
  }

  template <class... T>
    requires(sizeof...(T) > 1)
  constexpr void add(const T&... values) {
    (add(values), ...);
  }

  [[nodiscard]] constexpr std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace jounce
