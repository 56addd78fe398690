// Making convex polygons out of arbitrary points and outlines.
module;
#include <optional>
#include <span>
#include <vector>
export module jounce.geometry:outline;

import jounce.arena;
import jounce.math;
import :shapes;

export namespace jounce {

/// The smallest convex polygon around the points. Throws `Error` if they enclose no area.
[[nodiscard]] Polygon convex_hull(std::span<const Vec2> points);

/// The polygon of the convex shape whose farthest point along each unit direction is given by
/// `support`. Its corners lie on the shape, and it adds them until no more than `tolerance` of the
/// shape's width is cut off anywhere, or it has 256. Throws `Error` if the shape has no area. The
/// tolerance is from 1e-5 to 1.
[[nodiscard]] Polygon polygon_from_support(FunctionRef<Vec2(Vec2)> support,
                                           float tolerance = 0.002f);

/// A region that may be concave and have holes. Each ring comes in either winding, and none may
/// cross or touch itself or another. At most 20,000 points in all.
struct Outline {
  Points points{};
  rewinding::Rewound<std::vector<Points>> holes{};
};

/// What is wrong with an outline and where, if anything.
[[nodiscard]] std::optional<Error> validate(const Outline& outline);

/// Convex polygons of at most eight corners that cover the outline without overlapping. Slivers
/// too thin to be a `Polygon` are left out. Throws `Error` if `validate(outline)` finds one.
[[nodiscard]] rewinding::Rewound<std::vector<Polygon>> decompose(const Outline& outline);

}  // namespace jounce
