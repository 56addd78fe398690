// What the algorithms on rings of points share.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
module jounce.geometry:rings;

import jounce.math;
import :outline;
import :shapes;

namespace jounce {

inline constexpr float max_coordinate = 1e9f;
inline constexpr int max_outline_points = 20'000;

/// Twice the signed area of a triangle. In double, its sign is right for all but extreme floats.
inline double turn(Vec2 a, Vec2 b, Vec2 c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

inline double signed_area(std::span<const Vec2> ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += turn(ring[0], ring[i - 1], ring[i]);
  return twice / 2;
}

/// The corners of the convex hull, winding from +x toward +y.
Points hull_of(std::span<const Vec2> points);

using Ring = std::vector<Vec2>;

/// The border and then the holes, with no repeated points, each with the region on its left.
std::vector<Ring> rings_of(const Outline& outline);

struct Mesh {
  std::vector<Vec2> points;
  std::vector<std::array<std::uint32_t, 3>> triangles;  ///< Each winds from +x toward +y.
};

Mesh triangulate(const std::vector<Ring>& rings);

}  // namespace jounce
