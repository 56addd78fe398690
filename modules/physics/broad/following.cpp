// Fits the padded boxes of shapes to where they are and where they are going.
module;
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :broad_phase;
import :buffers;
import :cores;
import :integration;
import :proxy;
import :shapes;
import :table;

namespace jounce {

static_assert(offsetof(Proxy, margin) == sizeof(Aabb) &&
              sizeof(Proxy) == sizeof(kernel::ProxyFloats));

void BroadPhase::follow(std::span<const Index> bodies, kernel::LaneSet moved,
                        kernel::LaneSet foreseen, int worker) {
  kernel::ShapeBatch batch;
  Index count = 0;
  kernel::LaneSet foreseen_shapes = 0;
  const auto flush = [&] {
    batch.count = std::exchange(count, 0);
    batch.foreseen = std::exchange(foreseen_shapes, 0);
    follow_batch(batch, worker);
  };
  for (; moved != 0; moved &= moved - 1) {
    const int lane = std::countr_zero(moved);
    const Index body = bodies[lane];
    for (Index shape = shapes_.first_of(body); shape != none; shape = shapes_.next(shape)) {
      batch.shape[count] = shape;
      batch.body[count] = body;
      batch.core[count] = shapes_.core(shape);
      foreseen_shapes |= (foreseen >> lane & 1) << count;
      if (++count == kernel::batch_size) flush();
    }
  }
  if (count > 0) flush();
}

void BroadPhase::follow_batch(kernel::ShapeBatch& batch, int worker) {
  for (Index lane = batch.count; lane < kernel::batch_size; ++lane) {
    for (kernel::Indices* row : {&batch.shape, &batch.body, &batch.core})
      (*row)[lane] = (*row)[batch.count - 1];
  }
  const kernel::BoxInput input{
      .bodies = bodies_.quads(),
      .store = shapes_.cores().store(),
      .proxies = reinterpret_cast<const kernel::ProxyFloats*>(proxies_.data()),
      .origin = {origin_.x, origin_.y},
      .slop = tuning_.slop,
      .step_time = tuning_.settings.continuous ? tuning_.dt : 0};
  for_each_bit(tuning_.kernels_for(batch.count).fit_boxes(input, batch), [&](Index lane) {
    move_box(batch.shape[lane],
             {{batch.min_x[lane], batch.min_y[lane]}, {batch.max_x[lane], batch.max_y[lane]}},
             worker);
  });
  for_each_bit(batch.large, [&](Index lane) {
    follow_large(batch.shape[lane], (batch.foreseen >> lane & 1) != 0, worker);
  });
}

void BroadPhase::follow_large(Index shape, bool foresee, int worker) {
  const auto [needed, margin] = box_needs(shape, bodies_[shapes_.body(shape)], foresee);
  const Vec2 spare = box(shape).size() - needed.size();
  if (!box(shape).contains(needed) ||
      spare.x + spare.y > kernel::most_spare_margins * proxies_[shape].margin)
    move_box(shape, inflate(needed, margin), worker);
}

void BroadPhase::move_box(Index shape, const Aabb& to, int worker) {
  if (!moved_boxes_.has_moved(shape)) {
    moved_boxes_.move[shape] = MovedBoxes::Move::followed;
    moved_boxes_.old[shape] = box(shape);
    worker_movers_.add(worker, shape);
  }
  proxies_.edit(shape).box = to;
}

BroadPhase::BoxNeeds BroadPhase::box_needs(Index shape, const BodyState& state,
                                           bool foresee) const {
  const Transform pose = pose_from(origin_, state);
  const Aabb now = bounds(shapes_.convex(shape), pose);
  const float pad = tolerances_of(tuning_, shapes_, shape).speculative_distance / 2;
  const float room = pad + state.touch_distance + rounding_at(pose.position);
  const float margin = state.type == BodyType::fixed ? 0 : proxies_[shape].margin;
  const float speed = std::abs(state.velocity.x) + std::abs(state.velocity.y) +
                      std::abs(state.angular_velocity) * state.max_extent;
  if (!foresee || speed * tuning_.dt <= pad || !tuning_.settings.continuous)
    return {inflate(now, room), margin};
  const Aabb path = along_path(now, state);
  const Vec2 travel = path.size() - now.size();
  return {inflate(path, room), std::max(travel.x, travel.y) > 2 * margin ? 0 : margin};
}

// The middle of the box goes nearly in a line, and the shape turns about that.
Aabb BroadPhase::along_path(const Aabb& now, const BodyState& state) const {
  const Twist motion = coasting_displacement(tuning_, state);
  if (motion.angular == 0 || state.max_extent == 0) return extend(now, motion.linear);
  const Vec2 arm = now.center() - (state.center - origin_);
  const float turn = std::clamp(motion.angular, -pi, pi);
  const float swing =
      std::min(state.max_extent, length(now.size()) / 2) * std::min(std::abs(turn), 1.0f);
  return inflate(extend(now, motion.linear + perp(arm) * turn),
                 swing + length(arm) * turn * turn / 2);
}

}  // namespace jounce
