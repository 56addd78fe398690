// Finding the edge and corner at which two convex cores are nearest, by separating axes.
module;
#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>

#include "corner_scan.hpp"
module jounce.geometry:features;

import jounce.math;
import :convex;

namespace jounce {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

inline std::size_t next_corner(ConvexView shape, std::size_t i) {
  return i + 1 < shape.corners.size() ? i + 1 : 0;
}
inline std::size_t previous_corner(ConvexView shape, std::size_t i) {
  return (i > 0 ? i : shape.corners.size()) - 1;
}

inline Transform relative(const Transform& frame, const Transform& other) {
  return {frame.to_local(other.position), inverse(frame.rotation) * other.rotation};
}

inline Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 along = to - from;
  const float reach = dot(point - from, along);
  if (reach <= 0) return from;
  const float whole = dot(along, along);
  return reach >= whole ? to : from + along * (reach / whole);
}

inline std::size_t lowest_corner(ConvexView shape, Vec2 axis) {
  std::size_t lowest = 0;
  float least = infinity;
  for (std::size_t i = 0; i < shape.corners.size(); ++i) {
    const float height = dot(axis, shape.corners[i].point);
    lowest = height < least ? i : lowest;
    least = std::min(least, height);
  }
  return lowest;
}

/// An edge of one core, and the corner of the other that lies lowest over it.
struct Axis {
  float gap = -infinity;
  std::size_t edge = 0;
  std::size_t corner = 0;
};

inline corner_scan::Corners corners_of(ConvexView shape) {
  static_assert(sizeof(Corner) == 4 * sizeof(float));
  return {reinterpret_cast<const float*>(shape.corners.data()), shape.corners.size()};
}

/// The edge of `a` that `b`, placed in a's frame, is farthest outside of.
inline Axis widest_axis(ConvexView a, ConvexView b, const Transform& b_in_a) {
  const auto in_b = [&](std::size_t edge) {
    return inverse(b_in_a.rotation) * a.corners[edge].normal;
  };
  const auto axis_of = [&](std::size_t edge, std::size_t corner) {
    const Corner& face = a.corners[edge];
    return Axis{dot(face.normal, b_in_a.to_world(b.corners[corner].point) - face.point), edge,
                corner};
  };
  if (a.corners.size() <= 8 || b.corners.size() <= 8) {
    const std::size_t edge = corner_scan::widest_edge(
        corners_of(a), corners_of(b),
        {b_in_a.position.x, b_in_a.position.y, b_in_a.rotation.cos, b_in_a.rotation.sin});
    return axis_of(edge, lowest_corner(b, in_b(edge)));
  }

  // Between large polygons the lowest corner turns with the edge, so each is passed only once.
  std::size_t corner = lowest_corner(b, in_b(0));
  Axis best = axis_of(0, corner);
  for (std::size_t edge = 1; edge < a.corners.size(); ++edge) {
    while (cross(b.corners[corner].normal, in_b(edge)) < 0) corner = next_corner(b, corner);
    if (const Axis axis = axis_of(edge, corner); axis.gap > best.gap) best = axis;
  }
  return best;
}

/// Of the two edges that meet at a corner, the one that most nearly faces against `axis`.
inline std::size_t facing_edge(ConvexView shape, std::size_t corner, Vec2 axis) {
  const std::size_t before = previous_corner(shape, corner);
  const bool earlier =
      dot(shape.corners[before].normal, axis) < dot(shape.corners[corner].normal, axis);
  return earlier ? before : corner;
}

/// Whether the gap along the widest axis leaves it open that two cores are apart. Points and
/// collinear segments have no axis that shows it, so their gap reads as zero or less.
inline bool may_be_apart(ConvexView a, ConvexView b, float gap, float tolerance) {
  const std::size_t most = std::max(a.corners.size(), b.corners.size());
  return gap > 0 || most == 1 || (most == 2 && gap > -tolerance);
}

}  // namespace jounce
