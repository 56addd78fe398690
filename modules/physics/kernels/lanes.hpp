// What the data of all the kernels is made of.
//
// A batch always has sixteen lanes, whatever the vector width, and no lane depends on another. That
// is why every instruction set gives the same bits.
#pragma once

#include <array>
#include <cstdint>

namespace jounce::kernel {

inline constexpr std::uint32_t batch_size = 16;  // the floats in a vector of AVX-512
inline constexpr std::uint32_t max_corners = 8;  // larger polygons take the scalar path
inline constexpr float no_point = 1e9f;          // the separation of a point that is not there
/// A contact whose normal has turned by over 45 degrees is a new one, and is not warm-started.
inline constexpr float min_warm_start_cosine = 0.7f;

/// A pair's slop is this share of its thinner shape's least extent, from this share of the world's
/// slop up to all of it. Its speculative distance is this many slops. See `Tolerances`.
inline constexpr float slop_per_extent = 0.1f;
inline constexpr float least_slop_share = 0.02f;
inline constexpr float speculative_slops = 4;

using Lanes = std::array<float, batch_size>;
using Indices = std::array<std::uint32_t, batch_size>;

struct alignas(16) Quad {
  float x = 0, y = 0, z = 0, w = 0;
};

/// A stored convex shape, which equal shapes share.
struct Core {
  std::uint32_t first = 0;  // corner
  std::uint32_t count = 0;
  float radius = 0;
  float min_extent = 0;  // from its centroid to its nearest side
  std::uint32_t references = 0;
};

struct CoreStore {
  const Core* cores;
  const float* corners;  // each a quad: the point, then its edge's normal
};

}  // namespace jounce::kernel
