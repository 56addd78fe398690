// Random numbers that can be reproduced.
module;
#include <cstdint>
#include <string>
export module jounce.math:random;

import :error;
import :hash;
import :transform;
import :trigonometry;
import :vec2;

export namespace jounce {

/// Random numbers (SplitMix64) that are the same for a seed on every platform, which the standard
/// distributions are not. Call it once in an expression: compilers order arguments differently.
class Random {
 public:
  constexpr Random() = default;
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  /// 64 random bits.
  constexpr std::uint64_t bits() { return scramble(state_ += golden_gamma); }
  /// From `low` up to `high`.
  constexpr float uniform(float low = 0, float high = 1) {
    return low + (high - low) * (static_cast<float>(bits() >> 40) * 0x1p-24f);
  }
  /// From `low` to `high`, both included.
  inline int integer(int low, int high) {
    if (low > high) Error("Random::integer: low is greater than high").raise();
    const auto range = static_cast<std::uint64_t>(std::int64_t{high} - low) + 1;
    return static_cast<int>(low + static_cast<std::int64_t>(bits() % range));
  }
  /// True with this probability, from 0 to 1.
  constexpr bool chance(float probability) { return uniform() < probability; }
  /// A unit vector.
  constexpr Vec2 direction() { return rotate({1, 0}, uniform(-pi, pi)); }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace jounce
