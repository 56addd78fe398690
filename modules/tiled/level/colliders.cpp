// From Tiled's shapes to the engine's convex geometries.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.tiled;

import :layout;
import :plan;

namespace jounce::tiled {
namespace {

using Pieces = std::vector<Geometry>;

Polygon polygon_through(const Affine& frame, const Points& corners) {
  Polygon polygon;
  for (const Vec2 corner : corners) polygon.points.push_back(frame(corner));
  return polygon;
}

Geometry rectangle(Vec2 size, const Affine& frame) {
  const Vec2 half = size / 2;
  if (size.x == 0 || size.y == 0) return Segment{frame(-half), frame(half)};
  if ((frame.x.y == 0 && frame.y.x == 0) || (frame.x.x == 0 && frame.y.y == 0)) {
    const Vec2 diagonal = frame.stretch(size);
    return Box{.size = max(diagonal, -diagonal), .center = frame.origin};
  }
  return polygon_through(frame, {-half, {half.x, -half.y}, half, {-half.x, half.y}});
}

/// Whether a circle with these two radii, once at right angles, is still a circle.
bool stays_round(Vec2 a, Vec2 b) {
  constexpr float relative_tolerance = 1e-3f;  // half a pixel on a radius of a thousand
  const float tolerance = relative_tolerance * length_squared(a);
  return std::abs(length_squared(a) - length_squared(b)) <= tolerance &&
         std::abs(dot(a, b)) <= tolerance;
}

/// An ellipse with these radii, cut in two and drawn apart by `reach` each way.
Geometry oval(Vec2 radii, Vec2 reach, const Affine& frame) {
  const Vec2 across = frame.x * radii.x;
  if (stays_round(across, frame.y * radii.y)) {
    if (reach == Vec2{}) return Circle{.radius = length(across), .center = frame.origin};
    const Vec2 axis = frame.stretch(reach);
    return Capsule{.length = 2 * length(axis),
                   .radius = length(across),
                   .center = frame.origin,
                   .angle = reproducible::atan2(axis.y, axis.x)};
  }
  // With 32 sides, the polygon is within half a percent of the radius of the curve.
  constexpr int sides = 32;
  constexpr float on_the_cut = 0.01f;  // a cosine; the next corner along has 0.195
  Points corners;
  for (int i = 0; i < sides; ++i) {
    const Vec2 unit = rotate({1, 0}, static_cast<float>(i) * (2 * pi / sides));
    const float side = dot(unit, normalize(reach));
    const Vec2 point = times(unit, radii);
    if (std::abs(side) > on_the_cut || reach == Vec2{}) {
      corners.push_back(side > 0 ? point + reach : point - reach);
      continue;
    }
    // Where the halves meet there is a corner for each, in the order that the turn comes to them.
    const Vec2 ahead = dot(perp(unit), reach) > 0 ? reach : -reach;
    corners.push_back(point - ahead);
    corners.push_back(point + ahead);
  }
  return polygon_through(frame, corners);
}

Geometry rounded(const Object& object, const Affine& frame) {
  const Vec2 half = object.size / 2;
  const float radius = std::min(half.x, half.y);
  if (radius == 0) return rectangle(object.size, frame);
  if (object.kind == ObjectKind::ellipse) return oval(half, {}, frame);
  return oval({radius, radius}, half - Vec2{radius, radius}, frame);
}

Pieces edges(const Points& points, bool closed) {
  Pieces pieces;
  for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
    const Vec2 from = points[(i + points.size() - 1) % points.size()];
    if (from != points[i]) pieces.emplace_back(Segment{from, points[i]});
  }
  return pieces;
}

Pieces region(Planner& planner, std::string_view place, const Points& points) {
  const Outline outline{points};
  if (const auto error = validate(outline)) {
    planner.warn(place, std::string("only the edges of this polygon collide: ") + error->what());
    return edges(points, points.size() > 2);
  }
  const std::vector<Polygon> polygons = decompose(outline);
  return {polygons.begin(), polygons.end()};
}

Pieces unchecked_pieces(Planner& planner, std::string_view place, const Object& object,
                        const Affine& frame) {
  if (object.kind == ObjectKind::polyline)
    return edges(polygon_through(frame, object.points).points, false);
  if (object.kind == ObjectKind::polygon)
    return region(planner, place, polygon_through(frame, object.points).points);
  if (object.size == Vec2{}) return {};
  if (object.kind == ObjectKind::rectangle) return {rectangle(object.size, frame)};
  if (object.kind == ObjectKind::ellipse || object.kind == ObjectKind::capsule)
    return {rounded(object, frame)};
  return {};
}

void shift(Triangle& shape, Vec2 by) { shape = {shape.a + by, shape.b + by, shape.c + by}; }
void shift(Segment& shape, Vec2 by) { shape = {shape.from + by, shape.to + by, shape.one_sided}; }
void shift(Polygon& shape, Vec2 by) {
  for (Vec2& point : shape.points) point += by;
}
template <class Centered>
void shift(Centered& shape, Vec2 by) {
  shape.center += by;
}

}  // namespace

bool has_colliders(const Tile& tile) {
  return std::ranges::any_of(tile.colliders, [](const Object& collider) {
    return collider.kind != ObjectKind::text && collider.size != Vec2{};
  });
}

std::vector<Geometry> pieces_of(Planner& planner, std::string_view place, const Object& object,
                                const Affine& frame) {
  const Vec2 a = frame.stretch(object.size / 2);
  const Vec2 b = frame.stretch(times(object.size, {0.5f, -0.5f}));
  const Vec2 half = max(max(a, -a), max(b, -b));
  planner.check_reach(place, {frame.origin - half, frame.origin + half});

  Pieces pieces = unchecked_pieces(planner, place, object, frame);
  // Work that gives few shapes or none counts too, so that the limit also bounds the time.
  planner.count_shapes(
      place, std::max({pieces.size(), object.points.size() / points_per_shape, std::size_t{1}}));
  if (std::erase_if(pieces, [](const Geometry& piece) { return validate(piece).has_value(); }) > 0)
    planner.warn(place, "a shape that is too thin to collide is left out");
  for (const Geometry& piece : pieces) planner.check_reach(place, bounds(Convex(piece)));
  return pieces;
}

std::vector<Part> parts_of(Planner& planner, std::string_view place, const Tile& tile,
                           const Affine& frame, const Traits& traits) {
  std::vector<Part> parts;
  const auto add = [&](const Object& collider) {
    if (collider.size == Vec2{}) return;
    const Traits own = refine(planner, place, traits, collider.class_name, collider.properties);
    if (own.solid != false) planner.accept(own);
    for (Geometry& piece : pieces_of(planner, place, collider, frame.after(frame_of(collider)))) {
      if (own.solid != false) parts.push_back({std::move(piece), own.shape});
    }
  };
  for (const Object& collider : tile.colliders) add(collider);
  if (!has_colliders(tile)) add({.position = tile.source.size() / 2, .size = tile.source.size()});
  return parts;
}

std::vector<Part> parts_of(Planner& planner, std::string_view place, const Object& object,
                           const Traits& traits) {
  const Affine scale = scale_of(planner.def.placement);
  if (object.kind == ObjectKind::tile) {
    const Picture picture = picture_in_box(planner.map, object.tile, object.size);
    return parts_of(planner, place, planner.map.tiles[object.tile.index],
                    scale.after(picture.frame), traits);
  }
  std::vector<Part> parts;
  for (Geometry& piece : pieces_of(planner, place, object, scale))
    parts.push_back({std::move(piece), traits.shape});
  if (!parts.empty()) planner.accept(traits);
  return parts;
}

Geometry translated(Geometry geometry, Vec2 by) {
  std::visit([&](auto& shape) { shift(shape, by); }, geometry);
  return geometry;
}

}  // namespace jounce::tiled
