module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_batches;
import :body_state;
import :buffers;
import :finalizer;
import :integration;
import :prefetch;
import :rest;
import :table;
import :tuning;

namespace jounce {
namespace {

// Boxes that hold the paths of a swarm of crowded bodies make many times the pairs. So with more
// than this many going fast, only the very fastest have such boxes.
constexpr std::size_t most_rushing_outside_swarm = 512;

/// A body may go twice as far as one can be put.
bool has_failed(const Tuning& tuning, const BodyState& body, const StepMotion& motion) {
  const PrecisePoint center = body.center + motion.displacement.linear;
  const bool in_range = std::abs(center.x) <= 2 * tuning.precise_range &&
                        std::abs(center.y) <= 2 * tuning.precise_range;
  return !in_range || !is_finite(motion.displacement) || !is_finite(motion.velocity) ||
         !is_finite(external_acceleration(tuning, body));
}

}  // namespace

void Finalizer::begin(Index body_count, int workers) {
  if (tuning_.settings.allow_sleep) bodies_.make_room_for_rest();
  input_ = motion_input(tuning_, bodies_);
  broad_phase_.begin_moves(workers);
  events_.begin_moves(body_count);
  grow_to(sleepy_, body_count);
  worker_strayed_.prepare(workers);
  worker_failed_.prepare(workers);
  worker_rushing_.prepare(workers);
}

void Finalizer::finalize(const Run& run, int worker) {
  const auto ahead = [&](Index body) {
    prefetch(bodies_[body]);
    broad_phase_.prepare_to_follow(body);
  };
  for_each_body_batch(run.bodies, 0, size_of(run.bodies), ahead,
                      [&](const kernel::BodyBatch& batch) { finalize(run, batch, worker); });
}

void Finalizer::finalize(const Run& run, const kernel::BodyBatch& batch, int worker) {
  const auto tame_lanes = [&](kernel::LaneSet wild) {
    for_each_bit(wild, [&](Index lane) {
      const Index i = batch.place[lane];
      tame(batch.body[lane], run.displacements[i], run.velocities[i], worker);
    });
  };
  const auto call = [](const void* context, kernel::LaneSet wild) {
    (*static_cast<decltype(tame_lanes)*>(context))(wild);
  };
  kernel::Moves moves;
  for (Index lane = 0; lane < kernel::batch_size; ++lane)
    moves.crowded_steps[lane] = bodies_.crowded_steps(batch.body[lane]);
  tuning_.kernels_for(batch.count)
      .move_bodies(input_, batch, {run.displacements, run.velocities, call, &tame_lanes}, moves);
  if (tuning_.settings.continuous)
    for_each_bit(moves.strayed, [&](Index lane) { worker_strayed_.add(worker, batch.body[lane]); });
  for_each_bit(moves.rushing, [&](Index lane) { worker_rushing_.add(worker, batch.body[lane]); });

  const Index first_place = run.first_place + batch.place[0];
  const std::span sleepy = std::span(sleepy_).subspan(first_place, batch.count);
  std::ranges::fill(sleepy, 0);
  for_each_bit(moves.may_be_slow, [&](Index lane) {
    const Twist before{{moves.old_x[lane], moves.old_y[lane]}, moves.old_spin[lane]};
    const bool pushed = (moves.pushed >> lane & 1) != 0;
    sleepy[lane] = update_rest(tuning_, before, pushed, batch.body[lane], bodies_) ? 1 : 0;
  });

  kernel::LaneSet moved = 0;
  for (Index lane = 0; lane < batch.count; ++lane) {
    const Index body = batch.body[lane];
    events_.set_moved(first_place + lane, bodies_.handle(body));
    bodies_.edit(body);  // marks the page that the kernel wrote
    moved |= kernel::LaneSet{!bodies_.stays_still(body, moves.creep[lane])} << lane;
  }
  broad_phase_.follow(batch.body, moved, moves.foreseen, worker);
}

void Finalizer::tame(Index body, kernel::Quad& displacement, kernel::Quad& velocity, int worker) {
  const BodyState& state = bodies_[body];
  StepMotion motion{twist_of(displacement), twist_of(velocity)};
  if (has_failed(tuning_, state, motion)) {
    worker_failed_.add(worker, body);
    motion = {};
  }
  if (state.type == BodyType::dynamic) {
    motion.velocity = clamp_velocity(tuning_, motion.velocity);
    // A joint may need its bodies to turn farther than a path can show.
    if (joints_.graph().degree(body) == 0)
      motion.displacement.angular = std::clamp(motion.displacement.angular, -pi, pi);
  }
  displacement = quad_of(motion.displacement);
  velocity = quad_of(motion.velocity);
}

void Finalizer::end() {
  const auto gather = [&](WorkerLists<Index>& parts, std::vector<Index>& all) {
    all.clear();
    parts.drain_into(all);
    sort_indices(all, bodies_.slots().end(), bits_);
  };
  gather(worker_strayed_, strayed_);
  gather(worker_failed_, failed_);
  rushing_.clear();
  worker_rushing_.drain_into(rushing_);
  if (rushing_.size() > most_rushing_outside_swarm) return;
  for (const Index body : rushing_) broad_phase_.follow(body);
}

}  // namespace jounce
