// Rays and shapes that are moved until they meet something.
module;
#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
module jounce.physics;

import jounce.check;
import :body_state;
import :cores;
import :query_rules;
import :shapes;
import :table;
import :tuning;
import :world_impl;

namespace jounce {
namespace {

/// The sine of an angle. A cast that goes into a surface at less than this is sliding along it.
constexpr float sliding_sine = 0.02f;

Convex convex_of(const WorldImpl& w, const Geometry& geometry) {
  // The constructor throws for itself, but would not call the world's handler.
  if (w.tuning.settings.on_error != nullptr) w.guard.enforce(validate(geometry));
  return Convex(geometry);
}

void check_ray(const WorldImpl& w, std::string_view call, const Ray& ray,
               const QueryFilter& filter) {
  w.guard.enforce(
      Check(call)
          .place("ray.origin", filter.origin + ray.origin, query_range * w.tuning.precise_range)
          .finite("ray.direction", ray.direction)
          .non_negative("ray.max_distance", ray.max_distance));
}

/// A ray, or a convex shape that follows one.
class Cast {
 public:
  Cast(const WorldImpl& w, std::string_view call, const Ray& ray, const QueryFilter& filter)
      : w_(w),
        start_(ray.origin),
        origin_(filter.origin + ray.origin),
        ray_{{}, ray.direction, ray.max_distance},
        filter_(filter) {
    check_ray(w, call, ray, filter);
  }

  Cast& of(ConvexView convex, Rotation rotation = {}) {
    convex_ = convex;
    rotation_ = rotation;
    box_ = bounds(convex, {{}, rotation});
    if (!filter_.skip_grazing) return *this;
    tolerances_ = tolerances_for(w_.tuning, thinner_of(min_extent_of(convex), unlimited));
    sunk_ = depth_at_start(convex);
    return *this;
  }

  [[nodiscard]] std::optional<QueryHit> closest() const {
    std::optional<QueryHit> best;
    run([&](const QueryHit& hit) {
      if (!best || is_nearer(hit, *best)) best = hit;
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
    std::ranges::sort(hits, is_nearer);
    return hits;
  }

 private:
  [[nodiscard]] std::optional<CastHit> against(Index shape) const {
    const Transform pose = w_.shapes.pose_from(origin_, shape);
    std::optional<CastHit> hit =
        convex_ ? shapecast(*convex_, rotation_, ray_, w_.shapes.convex(shape), pose)
                : raycast(ray_, w_.shapes.convex(shape), pose);
    if (!hit || (hit->inside && filter_.skip_inside)) return std::nullopt;
    if (convex_ && filter_.skip_grazing) hit = unless_grazing(*convex_, shape, pose, *hit);
    if (!hit) return std::nullopt;
    const ShapeRecord& record = w_.shapes[shape];
    const bool from_behind =
        record.sided() && (hit->inside ? filter_.skip_grazing
                                       : dot(hit->normal, pose.rotation * record.solid_side) <= 0);
    return from_behind ? std::nullopt : hit;
  }

  /// How far it has sunk into what it rests on.
  [[nodiscard]] float depth_at_start(ConvexView convex) const {
    float deepest = 0;
    for (const AabbTree& tree : w_.broad_phase.trees()) {
      tree.overlapping(w_.broad_phase.box_from(origin_, box_), [&](Index shape) {
        const float depth =
            -separation(w_.shapes.convex(shape), w_.shapes.pose_from(origin_, shape), convex,
                        {{}, rotation_})
                 .distance;
        if (depth > deepest && depth <= tolerances_.allowance && passes_filter(w_, filter_, shape))
          deepest = depth;
      });
    }
    return deepest;
  }

  // A hit counts if the cast would go on to be a slop deeper than it began.
  [[nodiscard]] std::optional<CastHit> unless_grazing(ConvexView convex, Index shape,
                                                      const Transform& pose, CastHit hit) const {
    const ConvexView other = w_.shapes.convex(shape);

    const Vec2 heading = normalize(ray_.direction);
    const float depth = hit.inside ? -separation(other, pose, convex, {{}, rotation_}).distance : 0;
    const float descent = -dot(hit.normal, heading);
    const bool against = hit.distance == 0;
    hit.inside = depth > tolerances_.allowance;
    if (hit.inside) return descent > sliding_sine ? std::optional(hit) : std::nullopt;

    const float span = length(box_.size()) + length(bounds(other).size());
    const Sweep sweep{{heading * hit.distance, rotation_}, {}, heading * span};
    const std::optional<float> deep = time_of_impact(
        other, {pose}, convex, sweep, -sunk_ - tolerances_.slop, tolerances_.slop / 8);
    if (!deep) return std::nullopt;
    if (!against || descent > sliding_sine) return hit;
    const Separation there = separation(other, pose, convex, sweep.at(*deep));
    if (*deep * span > ray_.max_distance) return std::nullopt;
    return CastHit{there.point_a, there.normal, *deep * span};
  }

  template <class Found>
  void run(Found found) const {
    const Aabb box = w_.broad_phase.box_from(origin_, box_);
    Ray path{box.center(), ray_.direction, ray_.max_distance};
    for (const AabbTree& tree : w_.broad_phase.trees()) {
      tree.along(path, box.size() / 2, [&](Index shape) {
        if (!passes_filter(w_, filter_, shape)) return path.max_distance;
        if (const std::optional<CastHit> hit = against(shape))
          path.max_distance = found(hit_on(w_, shape, start_, *hit));
        return path.max_distance;
      });
    }
  }

  const WorldImpl& w_;
  Vec2 start_;
  PrecisePoint origin_;  // the same point, from which all else is measured
  Ray ray_;
  const QueryFilter& filter_;
  std::optional<ConvexView> convex_;
  Rotation rotation_;
  Tolerances tolerances_{};
  float sunk_ = 0;
  Aabb box_{};
};

}  // namespace

std::optional<QueryHit> World::raycast(const Ray& ray, const QueryFilter& filter) const {
  const StandardFloats floats;
  return floats.settled(Cast(*state_, "World::raycast", ray, filter).closest());
}

void World::raycast_batch(std::span<const Ray> rays, std::span<std::optional<QueryHit>> hits,
                          const QueryFilter& filter) const {
  const StandardFloats floats;
  constexpr std::string_view call = "World::raycast_batch";
  constexpr Index rays_per_task = 16;
  WorldImpl& w = *state_;
  w.guard.enforce(
      Check(call).that(hits.size() == rays.size(), "there must be as many hits as rays"));
  for (const Ray& ray : rays) check_ray(w, call, ray, filter);

  const auto cast = [&](Index first, Index last, int) {
    for (Index i = first; i < last; ++i) hits[i] = Cast(w, call, rays[i], filter).closest();
  };
  if (filter.accept) return cast(0, size_of(rays), 0);
  w.workers.for_each_if_idle(size_of(rays), rays_per_task, cast);
}

Results<QueryHit> World::raycast_all(const Ray& ray, const QueryFilter& filter) const {
  const StandardFloats floats;
  return Cast(*state_, "World::raycast_all", ray, filter).all();
}

std::optional<QueryHit> World::shapecast(const Geometry& geometry, const Ray& ray,
                                         const QueryFilter& filter) const {
  const StandardFloats floats;
  return floats.settled(
      Cast(*state_, "World::shapecast", ray, filter).of(convex_of(*state_, geometry)).closest());
}

Results<QueryHit> World::shapecast_all(const Geometry& geometry, const Ray& ray,
                                       const QueryFilter& filter) const {
  const StandardFloats floats;
  return Cast(*state_, "World::shapecast_all", ray, filter).of(convex_of(*state_, geometry)).all();
}

std::optional<QueryHit> World::bodycast(Body body, Vec2 direction, float max_distance,
                                        const QueryFilter& filter) const {
  const StandardFloats floats;
  const WorldImpl& w = *state_;
  w.guard.enforce(
      Check("World::bodycast")
          .that(&reading(body, "World::bodycast") == &w, "the body belongs to another world")
          .place("filter.origin", filter.origin)
          .finite("direction", direction)
          .non_negative("max_distance", max_distance));
  const BodyState& state = w.bodies[body.index()];
  QueryFilter own = filter;
  own.origin = position_of(state);
  own.skip_grazing = true;
  std::optional<QueryHit> best;
  w.shapes.for_each_of(body.index(), [&](Index shape) {
    if (w.shapes[shape].sensor) return;
    own.accept = [&](Shape other) {
      return other.body() != body && w.shapes[shape].filter.meets(other.filter()) &&
             !w.joints.prevent_collision(body.index(), other.body().index()) &&
             (!filter.accept || filter.accept(other));
    };
    const Ray ray{{}, direction, best ? best->distance : max_distance};
    const std::optional<QueryHit> hit =
        Cast(w, "World::bodycast", ray, own).of(w.shapes.convex(shape), state.rotation).closest();
    if (hit && (!best || is_nearer(*hit, *best))) best = hit;
  });
  if (best) best->point = own.origin + best->point - filter.origin;
  return floats.settled(best);
}

}  // namespace jounce
