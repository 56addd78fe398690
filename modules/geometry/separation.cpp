// In the plane, the nearest point of a convex polygon lies on the edge whose line is farthest
// from the query. Applied to the Minkowski difference, whose edges are those of the two cores,
// this gives the exact distance from the separating-axis test, with no iteration.
module;
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <span>
module jounce.geometry;

import jounce.check;
import :features;

namespace jounce {
namespace {

/// In the frame of `a`, which owns the widest axis.
Separation across_axis(ConvexView a, ConvexView b, const Transform& b_in_a, const Axis& axis) {
  const Vec2 face_normal = a.corners[axis.edge].normal;
  const Vec2 from = a.corners[axis.edge].point;
  const Vec2 to = a.corners[next_corner(a, axis.edge)].point;
  const std::size_t facing = facing_edge(b, axis.corner, inverse(b_in_a.rotation) * face_normal);
  const Vec2 first = b_in_a.to_world(b.corners[facing].point);
  const Vec2 second = b_in_a.to_world(b.corners[next_corner(b, facing)].point);

  // The lowest corner is nearest unless the edges are parallel, when any of the four may be.
  Vec2 on_b = facing == axis.corner ? first : second;
  Vec2 on_a = nearest_on_segment(from, to, on_b);
  Separation result{axis.gap, face_normal, on_b - face_normal * axis.gap, on_b};
  if (on_a == from || on_a == to) {
    on_b = nearest_on_segment(first, second, on_a);
    on_a = nearest_on_segment(from, to, on_b);
    result = {axis.gap, face_normal, on_b - face_normal * axis.gap, on_b};

    const Vec2 between = on_b - on_a;
    const float sideways = std::abs(cross(face_normal, between));
    const float noise = 1e-6f * (length(on_a) + length(second - first));
    const bool off_face =
        sideways > noise || (axis.gap < 0 && a.corners.size() + b.corners.size() == 2);
    if (off_face && may_be_apart(a, b, axis.gap, noise))
      result = {length(between), normalize(between), on_a, on_b};
  }
  return {result.distance - a.radius - b.radius, result.normal,
          result.point_a + result.normal * a.radius, result.point_b - result.normal * b.radius};
}

}  // namespace

Separation separation(ConvexView a, const Transform& place_a, ConvexView b,
                      const Transform& place_b) {
  const StandardFloats floats;
  const Transform b_in_a = relative(place_a, place_b);
  const Transform a_in_b = relative(place_b, place_a);
  // A circle has no edge to offer, unless the other shape has none either.
  const bool a_has_edge = a.corners.size() > 1 || b.corners.size() == 1;
  const Axis of_a = a_has_edge ? widest_axis(a, b, b_in_a) : Axis{};
  const Axis of_b = b.corners.size() > 1 ? widest_axis(b, a, a_in_b) : Axis{};
  if (of_a.gap >= of_b.gap) {
    const Separation s = across_axis(a, b, b_in_a, of_a);
    return floats.settled(Separation{s.distance, place_a.rotation * s.normal,
                                     place_a.to_world(s.point_a), place_a.to_world(s.point_b)});
  }
  const Separation s = across_axis(b, a, a_in_b, of_b);
  return floats.settled(Separation{s.distance, place_b.rotation * -s.normal,
                                   place_b.to_world(s.point_b), place_b.to_world(s.point_a)});
}

}  // namespace jounce
