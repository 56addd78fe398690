module;
#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :broad_phase;
import :buffers;
import :prefetch;
import :strays;
import :table;
import :workers;

namespace jounce {

void Strays::clear() {
  for (const Index shape : in_tree_) far_.erase(shape);
  in_tree_.clear();
  grow_to(path_boxes_, shapes_.slots().end());
}

void Strays::drop_harmless(std::vector<Index>& bodies, Workers& workers) {
  constexpr Index bodies_per_task = 128;
  const auto crowded =
      std::ranges::count_if(bodies, [&](Index body) { return bodies_.is_crowded(body); });
  if (crowded == 0) return;
  broad_phase_.expect_searches(BroadPhase::Among::obstacles, static_cast<Index>(crowded));
  workers.for_each(size_of(bodies), bodies_per_task, [&](Index first, Index last, int) {
    for (Index i = first; i < last; ++i) {
      if (i + prefetch_distance < last) prefetch(bodies_[bodies[i + prefetch_distance]]);
      if (is_harmless(bodies[i])) bodies[i] = none;
    }
  });
  std::erase(bodies, none);
}

// However it turns, a shape stays within a circle about the centre of mass.
bool Strays::is_harmless(Index body) const {
  if (!bodies_.is_crowded(body) || paths_.is_bent(body)) return false;
  const BodyState& state = bodies_[body];
  const Vec2 center = state.center - broad_phase_.origin();
  const Aabb way = extend({center, center}, -state.delta_position);
  bool harmless = true;
  for (Index shape = shapes_.first_of(body); harmless && shape != none;
       shape = shapes_.next(shape)) {
    const float radius = state.max_extent + shapes_.convex(shape).radius;
    const Aabb path = inflate(way, radius + rounding_at(center));
    if (!stays_in_crowd(shape, path)) return false;
    const auto meet = [&](Index other) {
      harmless =
          harmless && (bodies_.is_dynamic(shapes_.body(other)) || clears(state, radius, other));
    };
    broad_phase_.fixed_tree().overlapping(path, meet);
    broad_phase_.search_start_boxes(path, BroadPhase::Among::obstacles, meet);
  }
  return harmless;
}

bool Strays::clears(const BodyState& body, float radius, Index obstacle) const {
  const BodyState& other = bodies_[shapes_.body(obstacle)];
  const Transform pose = pose_from(body.center, other);
  const ConvexView convex = shapes_.convex(obstacle);
  const float shift = length(other.delta_position);
  const float swing = std::abs(other.delta_angle) *
                      (length(body.center - other.center) + length(body.delta_position) + shift);
  const float room = radius + convex.radius + shift + swing + rounding_at(pose.position);
  const Vec2 from = pose.to_local(-body.delta_position);
  const Vec2 to = pose.to_local({});
  return std::ranges::any_of(convex.corners, [&](const Corner& face) {
    return std::min(dot(face.normal, from - face.point), dot(face.normal, to - face.point)) > room;
  });
}

void Strays::track(Index body, float from) {
  shapes_.for_each_of(body, [&](Index shape) {
    path_boxes_[shape] = paths_.swept_box(broad_phase_.origin(), body, shapes_.convex(shape), from);
    if (stays_in_crowd(shape, path_boxes_[shape]))
      return broad_phase_.expect_searches(BroadPhase::Among::obstacles, 1);
    if (!goes_far(shape)) return;
    broad_phase_.expect_searches(BroadPhase::Among::all, 1);
    if (!far_.contains(shape)) in_tree_.push_back(shape);
    far_.set(shape, path_boxes_[shape]);
  });
}

void Strays::for_each_near(Index shape, FunctionRef<void(Index, Index)> visit) const {
  const Aabb& path = path_boxes_[shape];
  if (stays_in_crowd(shape, path)) return for_each_obstacle(shape, visit);
  contacts_.for_each_of_shape(shape, [&](Index slot, Index end) {
    const Index other = end == 0 ? contacts_.pair(slot).shape_b : contacts_.pair(slot).shape_a;
    if (overlaps(path, inflate(broad_phase_.start_box(other), shapes_.min_extent(other) / 2)) ||
        far_.contains(other))
      visit(other, slot);
  });

  const auto consider = [&](Index other) {
    if (filter_.may_collide(shape, other) && contacts_.find(shape, other) == none)
      visit(other, none);
  };
  if (!broad_phase_.start_box(shape).contains(path))
    broad_phase_.fixed_tree().overlapping(path, consider);
  if (goes_far(shape)) broad_phase_.search_start_boxes(path, BroadPhase::Among::all, consider);
  if (!in_tree_.empty()) far_.overlapping(path, consider);
}

void Strays::for_each_obstacle(Index shape, FunctionRef<void(Index, Index)> visit) const {
  const auto consider = [&](Index other) {
    if (!bodies_.is_dynamic(shapes_.body(other)) && filter_.may_collide(shape, other))
      visit(other, contacts_.find(shape, other));
  };
  broad_phase_.fixed_tree().overlapping(path_boxes_[shape], consider);
  broad_phase_.search_start_boxes(path_boxes_[shape], BroadPhase::Among::obstacles, consider);
}

bool Strays::stays_in_crowd(Index shape, const Aabb& path) const {
  constexpr float most_extents = 6;
  return bodies_.is_crowded(shapes_.body(shape)) &&
         inflate(broad_phase_.start_box(shape), most_extents * shapes_.min_extent(shape))
             .contains(path);
}

bool Strays::goes_far(Index shape) const {
  return !inflate(broad_phase_.start_box(shape), shapes_.min_extent(shape) / 2)
              .contains(path_boxes_[shape]);
}

}  // namespace jounce
