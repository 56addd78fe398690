// Queries. Ties go to the lower index and lists are sorted, so that no answer depends on the shape
// of a tree.
module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <variant>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

bool passes(const WorldImpl& s, const QueryFilter& filter, Index shape) {
  const ShapeRecord& record = s.shapes[shape];
  if ((record.filter.category & filter.mask) == 0 || (record.sensor && !filter.sensors))
    return false;
  if (filter.ignore.index() == s.proxies[shape].body &&
      filter.ignore == body_handle(s, filter.ignore.index()))
    return false;
  return !filter.accept || filter.accept(shape_handle(s, shape));
}

bool nearer(const QueryHit& a, const QueryHit& b) {
  return std::tuple(a.distance, a.shape.index()) < std::tuple(b.distance, b.shape.index());
}

QueryHit hit_on(const WorldImpl& s, Index shape, const CastHit& hit) {
  return {body_handle(s, s.proxies[shape].body),
          shape_handle(s, shape),
          hit.point,
          hit.normal,
          hit.distance,
          hit.inside};
}

/// A ray, or a convex shape that follows one.
class Cast {
 public:
  Cast(const WorldImpl& s, std::string_view call, const Ray& ray, const QueryFilter& filter,
       const Geometry* geometry = nullptr)
      : s_(s), ray_(ray), filter_(filter) {
    s.enforce(Check(call)
                  .within("ray.origin", ray.origin, 4 * s.tuning.range)
                  .finite("ray.direction", ray.direction)
                  .non_negative("ray.max_distance", ray.max_distance));
    if (geometry == nullptr) return;
    if (s.settings.on_error != nullptr) s.enforce(validate(*geometry));
    box_ = bounds(convex_.emplace(*geometry));
  }

  [[nodiscard]] std::optional<QueryHit> closest() const {
    std::optional<QueryHit> best;
    run([&](const QueryHit& hit) {
      if (!best || nearer(hit, *best)) best = hit;
      return best->distance;
    });
    return best;
  }

  [[nodiscard]] Results<QueryHit> all() const {
    Results<QueryHit> hits;
    run([&](const QueryHit& hit) {
      hits.push_back(hit);
      return ray_.max_distance;
    });
    std::ranges::sort(hits, nearer);
    return hits;
  }

 private:
  [[nodiscard]] std::optional<CastHit> against(Index shape) const {
    const Transform& pose = s_.pose_of(shape);
    const std::optional<CastHit> hit = convex_
                                           ? shapecast(*convex_, {}, ray_, s_.convex(shape), pose)
                                           : raycast(ray_, s_.convex(shape), pose);
    if (!hit || (hit->inside && filter_.skip_inside)) return std::nullopt;
    const ShapeRecord& record = s_.shapes[shape];
    const bool from_behind = (record.one_way || record.one_sided) && !hit->inside &&
                             dot(hit->normal, pose.rotation * record.solid_side) <= 0;
    return from_behind ? std::nullopt : hit;
  }

  template <class Found>
  void run(Found found) const {
    Ray path{ray_.origin + box_.center(), ray_.direction, ray_.max_distance};
    for (const AabbTree& tree : current_index(s_).trees) {
      tree.along(path, box_.size() / 2, [&](Index shape) {
        if (!passes(s_, filter_, shape)) return path.max_distance;
        if (const std::optional<CastHit> hit = against(shape))
          path.max_distance = found(hit_on(s_, shape, *hit));
        return path.max_distance;
      });
    }
  }

  const WorldImpl& s_;
  const Ray& ray_;
  const QueryFilter& filter_;
  std::optional<Convex> convex_;
  Aabb box_{};
};

template <class Test>
Results<Shape> shapes_in(const WorldImpl& s, const Aabb& box, const QueryFilter& filter,
                         Test test) {
  Results<Shape> shapes;
  for (const AabbTree& tree : current_index(s).trees) {
    tree.overlapping(box, [&](Index shape) {
      if (test(shape) && passes(s, filter, shape)) shapes.push_back(shape_handle(s, shape));
    });
  }
  std::ranges::sort(shapes, {}, &Shape::index);
  return shapes;
}

}  // namespace

std::optional<QueryHit> World::raycast(const Ray& ray, const QueryFilter& filter) const {
  return Cast(*state_, "World::raycast", ray, filter).closest();
}

Results<QueryHit> World::raycast_all(const Ray& ray, const QueryFilter& filter) const {
  return Cast(*state_, "World::raycast_all", ray, filter).all();
}

std::optional<QueryHit> World::shapecast(const Geometry& geometry, const Ray& ray,
                                         const QueryFilter& filter) const {
  return Cast(*state_, "World::shapecast", ray, filter, &geometry).closest();
}

Results<QueryHit> World::shapecast_all(const Geometry& geometry, const Ray& ray,
                                       const QueryFilter& filter) const {
  return Cast(*state_, "World::shapecast_all", ray, filter, &geometry).all();
}

Results<Shape> World::overlap_point(Vec2 point, const QueryFilter& filter) const {
  const WorldImpl& s = *state_;
  s.enforce(Check("World::overlap_point").finite("point", point));
  return shapes_in(s, {point, point}, filter, [&](Index shape) {
    return contains(s.convex(shape), s.pose_of(shape).to_local(point));
  });
}

Results<Shape> World::overlap_aabb(const Aabb& box, const QueryFilter& filter) const {
  const WorldImpl& s = *state_;
  s.enforce(Check("World::overlap_aabb")
                .finite("box.min", box.min)
                .within("box.max.x", box.max.x, box.min.x, unlimited)
                .within("box.max.y", box.max.y, box.min.y, unlimited));
  return shapes_in(s, box, filter, [&](Index shape) {
    return box.contains(s.proxies[shape].box) ||
           overlaps(box, bounds(s.convex(shape), s.pose_of(shape)));
  });
}

Results<Shape> World::overlap_shape(const Geometry& geometry, const Transform& place,
                                    const QueryFilter& filter) const {
  const WorldImpl& s = *state_;
  s.enforce(validate(geometry));
  s.enforce(Check("World::overlap_shape")
                .finite("place.position", place.position)
                .within("the length of place.rotation",
                        length({place.rotation.cos, place.rotation.sin}), 0.999f, 1.001f));
  const Convex convex(geometry);
  return shapes_in(s, bounds(convex, place), filter, [&](Index shape) {
    return separation(convex, place, s.convex(shape), s.pose_of(shape)).distance <= 0;
  });
}

// Searches a square that grows until it holds the circle of the nearest shape found.
std::optional<QueryHit> World::closest(Vec2 point, float max_distance,
                                       const QueryFilter& filter) const {
  const WorldImpl& s = *state_;
  s.enforce(Check("World::closest")
                .within("point", point, 4 * s.tuning.range)
                .non_negative("max_distance", max_distance));
  const Corner corner{{}, {1, 0}};
  const float farthest = std::min(max_distance, 16 * s.tuning.range);
  std::optional<QueryHit> best;
  const auto consider = [&](Index shape) {
    const Separation gap = separation(s.convex(shape), s.pose_of(shape), {{&corner, 1}}, {point});
    const bool inside = gap.distance < 0;
    if (gap.distance > max_distance || (inside && filter.skip_inside) || !passes(s, filter, shape))
      return;
    const QueryHit hit = hit_on(
        s, shape, {inside ? point : gap.point_a, gap.normal, std::max(gap.distance, 0.0f), inside});
    if (!best || nearer(hit, *best)) best = hit;
  };
  float reach = std::min(farthest, s.settings.units_per_meter);
  for (;;) {
    for (const AabbTree& tree : current_index(s).trees)
      tree.overlapping(inflate({point, point}, reach), consider);
    if (reach >= farthest || (best && best->distance <= reach)) return best;
    reach = std::min(farthest, best ? best->distance : 3 * reach);
  }
}

}  // namespace jounce
