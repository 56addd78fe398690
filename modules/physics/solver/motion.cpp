// Moves bodies by what the solver found, and those that it had no need to see.
module;
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :solver;
import :workers;

namespace jounce {
namespace {

bool all_finite(const Rates& r) { return std::isfinite(r.linear.x + r.linear.y + r.angular); }

Rates limited(const WorldImpl& s, Rates velocity) {
  return {clamp_length(velocity.linear, s.settings.max_speed),
          std::clamp(velocity.angular, -s.tuning.max_spin, s.tuning.max_spin)};
}

Rates acceleration_of(const WorldImpl& s, const Motion& motion) {
  return {s.settings.gravity * motion.gravity_scale + motion.force * motion.inverse_mass,
          motion.torque * motion.inverse_inertia};
}

bool calls_user_code(const WorldImpl& s) { return s.pair_filter || s.has_pre_solve(); }

void shift(Motion& motion, Vec2 travel, float turn) {
  motion.center += travel;
  if (turn != 0) {
    motion.angle += turn;
    motion.pose.rotation = Rotation::from_angle(motion.angle);
  }
  motion.pose.position = motion.center - motion.pose.rotation * motion.local_center;
}

/// Takes back the part of a body's motion that would have put it into a fixed shape, and the speed
/// that gravity gave it on that part.
void stop_at_walls(WorldImpl& s, Index body) {
  Motion& motion = s.motions.edit(body);
  const float lost = 1 - clear_fraction(s, body, past_sweep(motion));
  if (lost == 0) return;
  const Vec2 undone = motion.travel * lost;
  const float speed_squared = length_squared(motion.velocity);
  const float gained = 2 * dot(s.settings.gravity * motion.gravity_scale, undone);
  if (gained > 0 && gained < speed_squared)
    motion.velocity -= s.settings.gravity * (motion.gravity_scale * s.tuning.dt * lost);
  shift(motion, -undone, -motion.turn * lost);
  motion.travel -= undone;
  motion.turn -= motion.turn * lost;
}

void update_boxes(WorldImpl& s, WorkerScratch& worker, Index body) {
  Motion& motion = s.motions.edit(body);
  s.for_each_shape(body, [&](Index shape) {
    const Proxy& proxy = s.proxies[shape];
    const Aabb needed = reach_box(s, proxy, motion);
    if (proxy.box.contains(needed) && !motion.looks_ahead) return;
    s.scratch.old_box[shape] = proxy.box;
    s.scratch.moving[shape] = 1;
    s.proxies.edit(shape).box = inflate(needed, proxy.slack);
    worker.movers.push_back(shape);
  });
  motion.looks_ahead = false;
}

bool is_idle(const WorldImpl& s, const Motion& motion) {
  if (!motion.allow_sleep) return false;
  if (motion.type == BodyType::kinematic) return !is_moving(motion);
  const float spin = std::abs(motion.spin);
  const float spare =
      s.settings.sleep_speed -
      spin * (motion.reach + std::min(motion.thickness, s.settings.units_per_meter));
  // Being pushed out of an overlap moves a body without giving it any velocity.
  const float drift = 2 * s.settings.sleep_speed * s.tuning.dt;
  return spin <= s.settings.sleep_spin && spare >= 0 &&
         length_squared(motion.velocity) <= spare * spare &&
         length_squared(motion.travel) <= drift * drift;
}

// With nothing but steady forces on it, the mean of the first and last velocity is exact.
void fly(WorldImpl& s, WorkerScratch& worker, Index place) {
  const Motion& motion = s.motions[s.scratch.islands.bodies[place]];
  const float dt = s.tuning.dt;
  if (motion.type == BodyType::kinematic) {
    return finish_body(s, worker, place, {motion.velocity * dt, motion.spin * dt},
                       {motion.velocity, motion.spin});
  }
  const auto [before, acceleration] = launch_of(s, motion);
  const float keep = kept_after(motion.linear_damping, dt);
  const float keep_spin = kept_after(motion.angular_damping, dt);
  const auto push_time = [&](float damping, float kept) {
    return damping * dt < 1e-2f ? dt * (1 + kept) / 2 : (1 - kept) / damping;
  };
  const Rates after{
      before.linear * keep + acceleration.linear * push_time(motion.linear_damping, keep),
      before.angular * keep_spin +
          acceleration.angular * push_time(motion.angular_damping, keep_spin)};
  finish_body(
      s, worker, place,
      {(before.linear + after.linear) * (dt / 2), (before.angular + after.angular) * (dt / 2)},
      after);
}

void disable_failed_bodies(WorldImpl& s) {
  std::vector<Index>& failed = s.scratch.failed;
  std::sort(failed.begin(), failed.end());
  for (const Index body : failed) {
    withdraw_body(s, body);
    s.motions.edit(body).enabled = false;
    s.pending.emplace_back(BodyFailed{body_handle(s, body)});
  }
  failed.clear();
}

}  // namespace

Launch launch_of(const WorldImpl& s, const Motion& motion) {
  const Rates velocity = limited(s, {motion.velocity, motion.spin});
  const Rates acceleration = acceleration_of(s, motion);
  if (!all_finite(acceleration)) return {};  // `finish_body` reports it; its island must not suffer
  const float dt = s.tuning.dt;
  const Rates reached{velocity.linear + acceleration.linear * dt,
                      velocity.angular + acceleration.angular * dt};
  const Rates allowed = limited(s, reached);
  if (allowed.linear == reached.linear && allowed.angular == reached.angular)
    return {velocity, acceleration};
  return {velocity,
          {(allowed.linear - velocity.linear) / dt, (allowed.angular - velocity.angular) / dt}};
}

void finish_body(WorldImpl& s, WorkerScratch& worker, Index place, Rates moved, Rates velocity) {
  const Index body = s.scratch.islands.bodies[place];
  Motion& motion = s.motions.edit(body);
  const bool dynamic = motion.type == BodyType::dynamic;
  const Vec2 center = motion.center + moved.linear;
  const bool in_range =
      std::abs(center.x) <= 2 * s.tuning.range && std::abs(center.y) <= 2 * s.tuning.range;
  if (!in_range || !all_finite(moved) || !all_finite(velocity) ||
      !all_finite(acceleration_of(s, motion))) {
    worker.failed.push_back(body);
    moved = velocity = {};
  }
  if (dynamic) velocity = limited(s, velocity);
  motion.velocity = velocity.linear;
  motion.spin = velocity.angular;
  motion.travel = moved.linear;
  motion.turn = moved.angular;
  motion.force = {};
  motion.torque = 0;
  motion.settling = false;
  shift(motion, moved.linear, moved.angular);

  motion.idle_time =
      s.settings.allow_sleep && is_idle(s, motion) ? motion.idle_time + s.tuning.dt : 0;
  s.scratch.islands.sleepy[place] = motion.idle_time > s.settings.sleep_time ? 1 : 0;
  s.moved[place] = {body_handle(s, body)};

  const bool squeezed = motion.squeezed;
  motion.squeezed = false;
  if (s.settings.continuous && (squeezed || is_fast(motion, motion.travel, motion.turn))) {
    if (s.sensor_count > 0 || calls_user_code(s)) worker.fast.push_back(body);
    if (calls_user_code(s)) return;
    if (dynamic && s.index[Home::fixed].size() > 0) stop_at_walls(s, body);
  }
  update_boxes(s, worker, body);
}

void move_free_bodies(WorldImpl& s) {
  const Islands& islands = s.scratch.islands;
  s.workers.for_each(size_of(islands.bodies) - islands.first_free, 256,
                     [&](Index first, Index last, int worker) {
                       for (Index i = first; i < last; ++i)
                         fly(s, s.scratch.workers[worker], islands.first_free + i);
                     });
}

void finish_motion(WorldImpl& s) {
  Scratch& scratch = s.scratch;
  scratch.fast.clear();
  scratch.collect(&WorkerScratch::fast, scratch.fast);
  if (calls_user_code(s)) {
    std::sort(scratch.fast.begin(), scratch.fast.end());
    for (const Index body : scratch.fast) {
      if (s.is_dynamic(body)) stop_at_walls(s, body);
      update_boxes(s, scratch.workers[0], body);
    }
  }
  make_room(scratch.movers, s.shape_slots.end());
  scratch.collect(&WorkerScratch::movers, scratch.movers);
  note_movers(s);
  scratch.collect(&WorkerScratch::failed, scratch.failed);
}

void remove_casualties(WorldImpl& s) {
  break_joints(s);
  disable_failed_bodies(s);
}

}  // namespace jounce
