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
  Check check("convex_hull");
  for (const Vec2 point : points) check.within("a point", point, max_coordinate);
  check.enforce();
  Polygon hull{hull_of(points)};
  check.that(hull.points.size() >= 3,
             "the points enclose no area: there are under three, or they lie on one line");
  check.also(validate(hull)).enforce();
  return hull;
}

}  // namespace jounce
