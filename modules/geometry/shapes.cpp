// Checks each kind of geometry and turns it into corners.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <variant>
#include <vector>
module jounce.geometry;

import jounce.check;
import :rings;

namespace jounce {
namespace {

struct Core {
  SmallVector<Corner, 8> corners;
  float radius = 0;
};

void add_corners(Core& core, std::span<const Vec2> points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 edge = points[(i + 1) % points.size()] - points[i];
    core.corners.push_back({points[i], -perp(normalize(edge))});
  }
}

/// The ring without its repeated points, winding from +x toward +y.
Points wound(std::span<const Vec2> points) {
  Points ring;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i] != points[(i + 1) % points.size()]) ring.push_back(points[i]);
  }
  if (signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());
  return ring;
}

void add_polygon(Check& check, Core& core, std::span<const Vec2> points) {
  check.count("the number of points", static_cast<long>(points.size()), 3, max_outline_points);
  for (const Vec2 point : points) check.within("a point", point, max_coordinate);
  if (check.error()) return;

  Aabb box{points[0], points[0]};
  for (const Vec2 point : points) box = merge(box, {point, point});
  const Points ring = wound(points);
  if (signed_area(ring) <= 1e-6 * length_squared(box.size())) {
    return check.refuse(join({"the points from ", points[0],
                              " on enclose no area: they lie on one line or cross over"}));
  }

  // Rounding to float can dent an edge by a few units in the last place, which is forgiven.
  const double dent = 4e-7 * length(max(max(box.min, -box.min), max(box.max, -box.max)));
  int laps = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 before = ring[(i + ring.size() - 1) % ring.size()];
    const Vec2 after = ring[(i + 1) % ring.size()];
    const double bend = turn(before, ring[i], after);
    const bool doubles_back = bend <= 0 && dot(ring[i] - before, after - ring[i]) < 0;
    if (bend < -dent * distance(before, after) || doubles_back) {
      return check.refuse(
          join({"the points are not convex at ", ring[i], "; use convex_hull, or an Outline"}));
    }
    const float middle = box.center().y;
    laps += before.y < middle && ring[i].y >= middle ? 1 : 0;
  }
  if (laps > 1) return check.refuse("the points wind round more than once, so the edges cross");

  const Points hull = hull_of(ring);
  const Vec2* first = std::find(hull.begin(), hull.end(), ring[0]);
  Points corners = hull;
  if (first != hull.end()) std::rotate_copy(hull.begin(), first, hull.end(), corners.begin());
  add_corners(core, corners);
}

std::optional<Error> build(const Circle& circle, Core& core) {
  core = {{{circle.center, {1, 0}}}, circle.radius};
  return Check("Circle")
      .positive("radius", circle.radius, max_coordinate)
      .within("center", circle.center, max_coordinate)
      .error();
}

std::optional<Error> build(const Box& box, Core& core) {
  Check check("Box");
  check.positive("size.x", box.size.x, max_coordinate)
      .positive("size.y", box.size.y, max_coordinate);
  check.within("center", box.center, max_coordinate).finite("angle", box.angle);
  check.non_negative("radius", box.radius);
  const Vec2 half = box.size / 2 - Vec2{box.radius, box.radius};
  if (!(half.x > 0 && half.y > 0))
    check.refuse("radius", box.radius, "under half the shorter side");

  const Transform place{box.center, Rotation::from_angle(box.angle)};
  core.radius = box.radius;
  for (const Corner corner : {Corner{-half, {0, -1}}, Corner{{half.x, -half.y}, {1, 0}},
                              Corner{half, {0, 1}}, Corner{{-half.x, half.y}, {-1, 0}}}) {
    core.corners.push_back({place.to_world(corner.point), place.rotation * corner.normal});
  }
  if (core.corners[0].point == core.corners[1].point ||
      core.corners[1].point == core.corners[2].point) {
    check.refuse("size", box.size, "large enough to tell its corners apart at its center");
  }
  return check.error();
}

std::optional<Error> build(const Triangle& triangle, Core& core) {
  Check check("Triangle");
  add_polygon(check, core, Points{triangle.a, triangle.b, triangle.c});
  return check.error();
}

std::optional<Error> build(const Polygon& polygon, Core& core) {
  Check check("Polygon");
  check.non_negative("radius", polygon.radius, max_coordinate);
  add_polygon(check, core, polygon.points);
  core.radius = polygon.radius;
  return check.error();
}

std::optional<Error> build(const Capsule& capsule, Core& core) {
  const Vec2 axis = rotate({1, 0}, capsule.angle);
  const Vec2 half = axis * (capsule.length / 2);
  core = {{{capsule.center - half, -perp(axis)}, {capsule.center + half, perp(axis)}},
          capsule.radius};
  return Check("Capsule")
      .positive("length", capsule.length, max_coordinate)
      .positive("radius", capsule.radius, max_coordinate)
      .within("center", capsule.center, max_coordinate)
      .finite("angle", capsule.angle)
      .error();
}

std::optional<Error> build(const Segment& segment, Core& core) {
  Check check("Segment");
  check.within("from", segment.from, max_coordinate).within("to", segment.to, max_coordinate);
  if (segment.from == segment.to) check.refuse("to", segment.to, "different from from");
  add_corners(core, Points{segment.from, segment.to});
  return check.error();
}

std::optional<Error> build_any(const Geometry& geometry, Core& core) {
  return std::visit([&](const auto& shape) { return build(shape, core); }, geometry);
}

}  // namespace

std::optional<Error> validate(const Geometry& geometry) {
  const StandardFloats floats;
  Core core;
  return build_any(geometry, core);
}

Convex::Convex(const Geometry& geometry) {
  const StandardFloats floats;
  Core core;
  if (const auto error = build_any(geometry, core)) error->raise();
  corners_ = std::move(core.corners);
  radius_ = core.radius;
}

}  // namespace jounce
