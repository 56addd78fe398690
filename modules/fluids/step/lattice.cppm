// Figures of a liquid at rest, whose particles lie in a triangular lattice. Lengths are in
// spacings.
module;
#include <algorithm>
module jounce.fluids:lattice;

import jounce.physics;
import :state;

namespace jounce::fluids {

/// Wendland's kernel, as `weigh` has it, before it is scaled.
inline float wendland(float distance) {
  const float q = distance / support_in_spacings, rest = std::max(0.0f, 1 - q);
  return rest * rest * rest * rest * (1 + 4 * q);
}

/// A wall makes up for the particles that are not behind it.
struct WallShare {
  float fullness;
  float slope;  // how fast that grows as it nears
};

/// Sums over the neighbours of a particle.
struct Lattice {
  float weight = 0;          // that makes its fullness 1
  float company = 0;         // see `weigh`
  float viscous_moment = 0;  // of (gradient x distance)^2
  float stiffest = 0;        // of gradient^2, which bounds the shortest wave of viscosity
  WallShare missing{};       // of the rows on one side

  inline Lattice() {
    float sum = 0;
    for (int row = -2; row <= 2; ++row) {
      for (int column = -3; column <= 3; ++column) {
        const Vec2 at{static_cast<float>(column) + (row % 2 != 0 ? 0.5f : 0),
                      static_cast<float>(row) * row_pitch};
        const float q = length(at) / support_in_spacings, rest = std::max(0.0f, 1 - q);
        const float slope = 20 * rest * rest * rest * q / support_in_spacings;
        sum += wendland(length(at));
        company += rest * (1 + q) * rest * (1 + q);
        viscous_moment += slope * slope * length_squared(at);
        stiffest += slope * slope;
        if (row <= 0) continue;
        missing.fullness += wendland(length(at));
        missing.slope += slope * at.y / length(at);
      }
    }
    weight = 1 / sum;
    viscous_moment *= weight * weight;
    stiffest *= weight * weight;
    missing = {missing.fullness * weight, missing.slope * weight};
  }

  /// Half a row from a wall, a particle misses what the rows behind it would give. Moving, it
  /// should feel that change twice as fast, as it would from its mirror image. A cubic meets both,
  /// and nearer than that it goes on straight, or the wall would be too stiff. The first row packs
  /// a little closer than the rest, and standing the wall out by as much keeps the volume.
  [[nodiscard]] inline WallShare wall_at(float distance) const {
    constexpr float rest = row_pitch / 2 + 0.05f;
    const float slope = 2 * missing.slope;
    if (distance < rest) return {missing.fullness + (rest - distance) * slope, slope};
    const float left = std::max(0.0f, 1 - (distance - rest) * slope / (3 * missing.fullness));
    return {missing.fullness * left * left * left, slope * left * left};
  }
};

inline const Lattice& lattice() {
  static const Lattice sums;
  return sums;
}

}  // namespace jounce::fluids
