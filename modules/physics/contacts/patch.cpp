// Between manifolds as geometry and users see them, and patches as the solver does.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {

void set_patch(Pair& pair, Patch& patch, const Manifold& manifold, Vec2 center_a, Vec2 center_b) {
  const Patch old = patch;
  const Vec2 normal = manifold.normal;
  pair.points = static_cast<std::uint8_t>(manifold.points.size());
  patch.force_1 = patch.force_2 = patch.friction_force = patch.rolling_torque = 0;
  if (manifold.points.empty()) return;

  const ManifoldPoint& first = manifold.points[0];
  const ManifoldPoint& last = manifold.points[pair.points - 1];
  const ManifoldPoint& deepest = last.separation < first.separation ? last : first;
  patch.normal_x = normal.x;
  patch.normal_y = normal.y;
  patch.gap_1 = first.separation;
  patch.gap_2 = pair.points == 2 ? last.separation : kernel::far_away;
  patch.arm_a1 = cross(first.point - center_a, normal);
  patch.arm_b1 = cross(first.point - center_b, normal);
  patch.arm_a2 = cross(last.point - center_a, normal);
  patch.arm_b2 = cross(last.point - center_b, normal);
  patch.depth_a = dot(deepest.point - center_a, normal) - deepest.separation / 2;
  patch.depth_b = dot(deepest.point - center_b, normal) + deepest.separation / 2;

  if (dot(normal, {old.normal_x, old.normal_y}) <= 0.7f) return;
  const auto nearer = [&](float arm) -> float& {
    return std::abs(arm - patch.arm_b2) < std::abs(arm - patch.arm_b1) ? patch.force_2
                                                                       : patch.force_1;
  };
  nearer(old.arm_b1) += old.force_1;
  nearer(old.arm_b2) += old.force_2;
  patch.friction_force = old.friction_force;
  patch.rolling_torque = old.rolling_torque;
}

Manifold manifold_at(const WorldImpl& s, Index slot) {
  const Pair& pair = s.pairs[slot];
  if (pair.points == 0) {
    const Separation gap = s.separation_of(pair.shape_a, pair.shape_b);
    return {gap.normal, {{lerp(gap.point_a, gap.point_b, 0.5f), gap.distance}}};
  }
  const Patch& patch = s.patches[slot];
  const float least = std::min(patch.gap_1, patch.gap_2);
  Manifold manifold{.normal = {patch.normal_x, patch.normal_y}};
  const auto add = [&](float arm, float gap) {
    if (gap > std::max(least, 0.0f) + s.tuning.margin) return;
    const float depth = patch.depth_b + gap - least - std::min(gap, s.tuning.margin) / 2;
    manifold.points.push_back(
        {s.motions[pair.body_b].center + manifold.normal * depth - perp(manifold.normal) * arm,
         gap});
  };
  add(patch.arm_b1, patch.gap_1);
  add(patch.arm_b2, patch.gap_2);
  return manifold;
}

Contact contact_at(const WorldImpl& s, Index slot) {
  const Pair& pair = s.pairs[slot];
  const Manifold manifold = manifold_at(s, slot);
  return {body_handle(s, pair.body_b),
          body_handle(s, pair.body_a),
          shape_handle(s, pair.shape_b),
          shape_handle(s, pair.shape_a),
          manifold.normal,
          manifold.points,
          pair.points > 0 ? s.patches[slot].impulse : 0};
}

}  // namespace jounce
