// Queries about a region or a point.
module;
#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :body_state;
import :query_rules;
import :shapes;
import :table;
import :world_impl;

namespace jounce {
namespace {

/// In multiples of the world's precise range.
constexpr float world_diagonal = 16;
/// The squares that a search for the closest shape has tried cost an eighth of the last one.
constexpr float search_growth = 3;

template <class Test>
Results<Shape> shapes_in(const WorldImpl& w, const Aabb& box, const QueryFilter& filter,
                         Test test) {
  w.guard.enforce(
      Check("QueryFilter").place("origin", filter.origin, query_range * w.tuning.precise_range));
  const Aabb searched = w.broad_phase.box_from(filter.origin, box);
  Results<Shape> shapes;
  for (const AabbTree& tree : w.broad_phase.trees()) {
    tree.overlapping(searched, [&](Index shape) {
      if (test(shape) && passes_filter(w, filter, shape)) shapes.push_back(w.shapes.handle(shape));
    });
  }
  std::ranges::sort(shapes, {}, &Shape::index);
  return shapes;
}

}  // namespace

Results<Shape> World::overlap_point(Vec2 point, const QueryFilter& filter) const {
  const StandardFloats floats;
  const WorldImpl& w = *state_;
  w.guard.enforce(Check("World::overlap_point").finite("point", point));
  return shapes_in(w, {point, point}, filter, [&](Index shape) {
    return contains(w.shapes.convex(shape),
                    to_local(w.bodies[w.shapes.body(shape)], filter.origin + point));
  });
}

Results<Shape> World::overlap_aabb(const Aabb& box, const QueryFilter& filter) const {
  const StandardFloats floats;
  const WorldImpl& w = *state_;
  w.guard.enforce(Check("World::overlap_aabb")
                      .finite("box.min", box.min)
                      .within("box.max.x", box.max.x, box.min.x, unlimited)
                      .within("box.max.y", box.max.y, box.min.y, unlimited));
  const bool same_origin = filter.origin == w.broad_phase.origin();
  return shapes_in(w, box, filter, [&](Index shape) {
    return (same_origin && box.contains(w.broad_phase.box(shape))) ||
           overlaps(box, bounds(w.shapes.convex(shape), w.shapes.pose_from(filter.origin, shape)));
  });
}

Results<Shape> World::overlap_shape(const Geometry& geometry, const Transform& place,
                                    const QueryFilter& filter) const {
  const StandardFloats floats;
  const WorldImpl& w = *state_;
  w.guard.enforce(validate(geometry));
  w.guard.enforce(Check("World::overlap_shape")
                      .finite("place.position", place.position)
                      .within("the length of place.rotation",
                              length({place.rotation.cos, place.rotation.sin}), 1 - unit_tolerance,
                              1 + unit_tolerance));
  const Convex convex(geometry);
  return shapes_in(w, bounds(convex, place), filter, [&](Index shape) {
    return separation(convex, {{}, place.rotation}, w.shapes.convex(shape),
                      w.shapes.pose_from(filter.origin + place.position, shape))
               .distance <= 0;
  });
}

// Searches a square that grows until it holds the circle of the nearest shape found.
std::optional<QueryHit> World::closest(Vec2 point, float max_distance,
                                       const QueryFilter& filter) const {
  const StandardFloats floats;
  const WorldImpl& w = *state_;
  const PrecisePoint origin = filter.origin + point;
  w.guard.enforce(Check("World::closest")
                      .place("point", origin, query_range * w.tuning.precise_range)
                      .non_negative("max_distance", max_distance));
  const Corner corner{{}, {1, 0}};
  const float farthest = std::min(max_distance, world_diagonal * w.tuning.precise_range);
  std::optional<QueryHit> best;
  const auto consider = [&](Index shape) {
    const Separation nearest =
        separation(w.shapes.convex(shape), w.shapes.pose_from(origin, shape), {{&corner, 1}}, {});
    const bool inside = nearest.distance < 0;
    if (nearest.distance > max_distance || (inside && filter.skip_inside) ||
        !passes_filter(w, filter, shape))
      return;
    const QueryHit hit = hit_on(w, shape, point,
                                {inside ? Vec2{} : nearest.point_a, nearest.normal,
                                 std::max(nearest.distance, 0.0f), inside});
    if (!best || is_nearer(hit, *best)) best = hit;
  };
  float reach = std::min(farthest, w.tuning.settings.units_per_meter);
  for (;;) {
    for (const AabbTree& tree : w.broad_phase.trees())
      tree.overlapping(w.broad_phase.box_from(origin, inflate({}, reach)), consider);
    if (reach >= farthest || (best && best->distance <= reach)) return best;
    reach = std::min(farthest, best ? best->distance : search_growth * reach);
  }
}

}  // namespace jounce
