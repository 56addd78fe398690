// Turns the deflections that the kernels measured at each body into an island's strain.
module;
#include <algorithm>
#include <cstddef>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics:strain;

import jounce.geometry;
import :body_state;
import :effort;
import :joint_defs;
import :shape;
import :table;
import :tuning;

namespace jounce {

/// What the measure needs of a body.
struct alignas(kernel::Quad) BodySize {
  PrecisePoint center;
  float thickness;  // of its thinnest shape
  float length;     // at its longest
  float care;
  float coupled;  // 1 if it is in a coupling, and otherwise 0
};

// The kernel that loads bodies writes each as two quads.
static_assert(sizeof(BodySize) == 2 * sizeof(kernel::Quad) &&
              offsetof(BodySize, thickness) == sizeof(kernel::Quad));

/// An island's bodies, in the same order in each list.
struct IslandDeflections {
  std::span<const BodySize> sizes;
  std::span<const kernel::Quad> masses;  // see `kernel::SolverData`
  std::span<const kernel::Quad> contacts;
  std::span<const kernel::Quad> joints;  // empty if it has none
  Index contact_count;
  float weight_deflection;  // of a contact under the weight of its own body
};

/// Measured from the first.
Aabb bounds_of(std::span<const BodySize> sizes);
Strain strain_of(const Tuning& tuning, const IslandDeflections& island, const Aabb& bounds);

}  // namespace jounce
