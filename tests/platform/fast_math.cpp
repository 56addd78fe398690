// This is built with -ffast-math. What it computes must be what the compiler does in a constant
// expression, where arithmetic is always exact.
#include <cstdint>
#include <limits>

#include "require.hpp"

import jounce.math;
using namespace jounce;

namespace {

/// The inline functions of the engine, and a script's own arithmetic.
constexpr std::uint64_t hash_from(float start) {
  Random random(1);
  Hasher all;
  for (int i = 0; i < 100; ++i) {
    const float x = start + random.uniform(-9, 9);
    const Transform place{{x, x / 3}, Rotation::from_angle(x)};
    all.add(rotate({1, 0}, x), place.rotation.angle(), (place * place).to_local({0.1f, x}));
    all.add(lerp({x, 1}, {7, x}, 0.3f) / 7, degrees(radians(x)), (x + 1e4f) - 1e4f, x * -0.0f);
  }
  return all.value();
}

}  // namespace

int main() {
  const volatile float one = 1, not_a_number = std::numeric_limits<float>::quiet_NaN();
  constexpr std::uint64_t exact = hash_from(1);
  require(hash_from(one) == exact, "the game's flag changes no bit");
  require(!is_finite({not_a_number, 0}), "NaN is not finite");
}
