module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
module jounce.geometry;

import jounce.check;
import :features;

namespace jounce {
namespace {

float least_separation(const Manifold& manifold) {
  float least = infinity;
  for (const ManifoldPoint& point : manifold.points) least = std::min(least, point.separation);
  return least;
}

Manifold clip_to_edge(ConvexView a, const Transform& place_a, std::size_t edge, ConvexView b,
                      const Transform& place_b) {
  const Transform b_in_a = relative(place_a, place_b);
  const Vec2 normal = a.corners[edge].normal;
  const Vec2 tangent = perp(normal);
  const Vec2 from = a.corners[edge].point;
  const float width = dot(a.corners[next_corner(a, edge)].point - from, tangent);

  // The facing edge runs the other way, so its second corner comes first along the tangent.
  const Vec2 axis = inverse(b_in_a.rotation) * normal;
  const std::size_t facing = facing_edge(b, lowest_corner(b, axis), axis);
  const Vec2 low = b_in_a.to_world(b.corners[next_corner(b, facing)].point);
  const Vec2 high = b_in_a.to_world(b.corners[facing].point);
  const float start = dot(low - from, tangent);
  const float end = dot(high - from, tangent);

  Manifold manifold{.normal = place_a.rotation * normal};
  if (start > width || end < 0) return manifold;
  const auto add = [&](Vec2 on_b) {
    const float gap = dot(on_b - from, normal) - a.radius - b.radius;
    manifold.points.push_back({place_a.to_world(on_b - normal * (b.radius + gap / 2)), gap});
  };
  add(start < 0 ? lerp(low, high, -start / (end - start)) : low);
  if (b.corners.size() > 1)
    add(end > width ? lerp(high, low, (end - width) / (end - start)) : high);
  return manifold;
}

}  // namespace

Manifold collide_with_edge(ConvexView a, const Transform& place_a, std::size_t edge, ConvexView b,
                           const Transform& place_b, float margin) {
  const StandardFloats floats;
  if (edge >= a.corners.size()) {
    Error(join({"collide_with_edge: edge is ", edge, "; a has ", a.corners.size()})).raise();
  }
  const Manifold manifold = clip_to_edge(a, place_a, edge, b, place_b);
  return floats.settled(least_separation(manifold) <= margin ? manifold : Manifold{});
}

Manifold collide(ConvexView a, const Transform& place_a, ConvexView b, const Transform& place_b,
                 float margin) {
  const StandardFloats floats;
  const Separation nearest = separation(a, place_a, b, place_b);
  if (nearest.distance > margin) return {};

  const float tolerance = margin / 20 + 1e-5f * (a.radius + b.radius);
  Manifold manifold;
  if (a.corners.size() > 1 && b.corners.size() > 1) {
    const Axis of_a = widest_axis(a, b, relative(place_a, place_b));
    const Axis of_b = widest_axis(b, a, relative(place_b, place_a));
    if (of_b.gap > of_a.gap + tolerance) {
      manifold = clip_to_edge(b, place_b, of_b.edge, a, place_a);
      manifold.normal = -manifold.normal;
    } else {
      manifold = clip_to_edge(a, place_a, of_a.edge, b, place_b);
    }
    // Sharp corners that overlap always share a stretch of edge; others may meet at a point.
    const bool sharp_overlap =
        a.radius + b.radius == 0 && nearest.distance < 0 && !manifold.points.empty();
    if (sharp_overlap || least_separation(manifold) <= nearest.distance + 2 * tolerance)
      return floats.settled(manifold);
  }
  return floats.settled(
      Manifold{nearest.normal, {{lerp(nearest.point_a, nearest.point_b, 0.5f), nearest.distance}}});
}

}  // namespace jounce
