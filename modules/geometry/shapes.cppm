// The shapes as a user describes them, in the local frame of whatever carries them.
module;
#include <optional>
#include <variant>
export module jounce.geometry:shapes;

import jounce.math;

export namespace jounce {

/// A list of points. Up to 16 need no memory but its own.
using Points = SmallVector<Vec2, 16>;

struct Circle {
  float radius = 0;  ///< Greater than 0.
  Vec2 center{};
};

struct Box {
  Vec2 size{};  ///< Full width and height, each greater than 0.
  Vec2 center{};
  float angle = 0;   ///< Radians.
  float radius = 0;  ///< Rounds the corners off, inside `size`. Under half the shorter side.
};

/// In either winding.
struct Triangle {
  Vec2 a{};
  Vec2 b{};
  Vec2 c{};
};

struct Polygon {
  /// Three or more corners of a convex polygon, in order, in either winding. Repeated points and
  /// points along an edge are dropped.
  Points points{};
  float radius = 0;  ///< Grows the polygon outward, with round corners. At least 0.
};

/// Lies along x, until it is turned by `angle`.
struct Capsule {
  float length = 0;  ///< Between the centres of the caps. Greater than 0.
  float radius = 0;  ///< Greater than 0.
  Vec2 center{};
  float angle = 0;  ///< Radians.
};

/// A line with no thickness and no mass.
struct Segment {
  Vec2 from{};
  Vec2 to{};
  bool one_sided = false;  ///< With d = to - from, stops only what is on the side (d.y, -d.x).
};

/// Any convex shape. For a concave one, see `Outline`.
using Geometry = std::variant<Circle, Box, Triangle, Polygon, Capsule, Segment>;

/// What is wrong with a geometry, if anything. No length may exceed 1e9.
[[nodiscard]] std::optional<Error> validate(const Geometry& geometry);

}  // namespace jounce
