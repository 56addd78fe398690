module;
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>
module jounce.geometry;

import jounce.check;
import :rings;

namespace jounce {

// The monotone chain (Andrew, 1979): the lower side left to right, then the upper side back.
Points hull_of(std::span<const Vec2> points) {
  Points sorted = points;
  std::sort(sorted.begin(), sorted.end(),
            [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  Points hull;
  Points side = sorted;
  for (int pass = 0; pass < 2; ++pass) {
    std::size_t count = 0;
    for (const Vec2 point : sorted) {
      while (count >= 2 && turn(side[count - 2], side[count - 1], point) <= 0) --count;
      side[count++] = point;
    }
    for (std::size_t i = 0; i + 1 < count; ++i) hull.push_back(side[i]);
    std::reverse(sorted.begin(), sorted.end());
  }
  return hull;
}

Polygon convex_hull(std::span<const Vec2> points) {
  const StandardFloats floats;
  Check check("convex_hull");
  for (const Vec2 point : points) check.within("a point", point, max_coordinate);
  check.enforce();
  Polygon hull{hull_of(points)};
  check.that(hull.points.size() >= 3,
             "the points enclose no area: there are under three, or they lie on one line");
  check.also(validate(hull)).enforce();
  return hull;
}

// Each round pushes out every side that is too far inside the shape.
Polygon polygon_from_support(FunctionRef<Vec2(Vec2)> support, float tolerance) {
  const StandardFloats floats;
  Check("polygon_from_support").within("tolerance", tolerance, 1e-5f, 1).enforce();
  const auto farthest = [&](Vec2 direction) {
    const Vec2 point = support(direction);
    Check("polygon_from_support").within("a point that it gave", point, max_coordinate).enforce();
    return point;
  };
  const Points axes{farthest({1, 0}), farthest({0, 1}), farthest({-1, 0}), farthest({0, -1})};
  const float allowed = tolerance * std::max(axes[0].x - axes[2].x, axes[1].y - axes[3].y);
  Points ring = hull_of(axes);
  for (int round = 0; round < 32; ++round) {
    Points more = ring;
    for (std::size_t i = 0; i < ring.size() && more.size() < 256; ++i) {
      const Vec2 out = normalize(perp(ring[i] - ring[(i + 1) % ring.size()]));
      if (out == Vec2{}) continue;
      const Vec2 point = farthest(out);
      if (dot(point - ring[i], out) > allowed) more.push_back(point);
    }
    if (more.size() == ring.size()) break;
    ring = hull_of(more);
  }
  return convex_hull(ring);
}

}  // namespace jounce
