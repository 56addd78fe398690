// Continuous collision between moving bodies. Before the solve, a bullet's boxes are stretched over
// its path, and each shape that it would really meet gets a contact made at the time of impact.
// The solver then stops and bounces both bodies as it would any others.
module;
#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

/// A body that covers several times its own size in a step is a bullet without being told.
bool is_bullet(const Motion& motion, float dt) {
  const float far = 8 * (motion.reach + motion.thickness);
  return motion.bullet || length_squared(motion.velocity * dt) > far * far;
}

Sweep expected_sweep(const WorldImpl& s, const Motion& motion) {
  Sweep sweep = coming_sweep(motion, s.tuning.dt);
  if (motion.type != BodyType::dynamic) return sweep;
  sweep.travel = clamp_length(sweep.travel, s.settings.max_speed * s.tuning.dt);
  sweep.turn = std::clamp(sweep.turn, -pi, pi);
  return sweep;
}

}  // namespace

Aabb swept_box(ConvexView shape, const Sweep& sweep, float reach) {
  // An arc strays from its chord by no more than reach * turn^2 / 8.
  const Aabb ends = merge(bounds(shape, sweep.start), bounds(shape, sweep.at(1)));
  return inflate(ends, reach * std::min(sweep.turn * sweep.turn / 8, 2.0f));
}

void extend_bullet_boxes(WorldImpl& s) {
  const float dt = s.tuning.dt;
  s.scratch.any_look_ahead = s.settings.continuous && std::ranges::any_of(s.awake, [&](Index body) {
                               return is_bullet(s.motions[body], dt);
                             });
  if (!s.scratch.any_look_ahead) return;
  // Whatever else is fast may run into a bullet's path, so it is stretched too.
  for (const Index body : s.awake) {
    const Sweep sweep = expected_sweep(s, s.motions[body]);
    if (!is_fast(s.motions[body], sweep.travel, sweep.turn)) continue;
    s.motions.edit(body).looks_ahead = true;
    s.for_each_shape(body, [&](Index shape) {
      const Aabb path = swept_box(s.convex(shape), sweep, s.motions[body].reach);
      refresh_shape(s, shape, merge(s.proxies[shape].box, inflate(path, s.tuning.margin)));
    });
  }
}

void look_ahead(WorldImpl& s, Index slot) {
  Pair& pair = s.pairs[slot];
  const Motion& a = s.motions[pair.body_a];
  const Motion& b = s.motions[pair.body_b];
  if (!(a.looks_ahead || b.looks_ahead) || a.type == BodyType::fixed) return;
  if (!is_bullet(a, s.tuning.dt) && !is_bullet(b, s.tuning.dt)) return;

  const ConvexView shape_a = s.core_view(pair.core_a);
  const ConvexView shape_b = s.core_view(pair.core_b);
  const Sweep sweep_a = expected_sweep(s, a);
  const Sweep sweep_b = expected_sweep(s, b);
  const std::optional<float> time =
      time_of_impact(shape_a, sweep_a, shape_b, sweep_b, 0, s.tuning.slop / 4);
  if (!time) return;

  Patch& patch = s.patches[slot];
  const Manifold manifold =
      collide(shape_a, sweep_a.at(*time), shape_b, sweep_b.at(*time), s.tuning.margin);
  set_patch(pair, patch, manifold, a.center + sweep_a.travel * *time,
            b.center + sweep_b.travel * *time);
  // The gaps are wound back to the start of the step, as the solver measures them.
  const float closing = dot(sweep_a.travel - sweep_b.travel, manifold.normal);
  patch.gap_1 += *time * (closing + sweep_a.turn * patch.arm_a1 - sweep_b.turn * patch.arm_b1);
  patch.gap_2 += *time * (closing + sweep_a.turn * patch.arm_a2 - sweep_b.turn * patch.arm_b2);
}

}  // namespace jounce
