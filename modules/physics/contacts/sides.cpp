// One-way shapes and one-sided segments.
module;
#include <algorithm>
#include <cstddef>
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
namespace {

/// A normal must lean this far toward the solid side: within about 80 degrees.
constexpr float least_lean = 0.17f;

Vec2 solid_side(const WorldImpl& s, Index shape) {
  return s.pose_of(shape).rotation * s.shapes[shape].solid_side;
}

/// `outward` is +1 if the segment is the pair's a, and -1 if it is b.
void keep_in_front(WorldImpl& s, Index slot, Index segment, Index other, float outward,
                   bool was_solid) {
  Pair& pair = s.pairs[slot];
  Patch& patch = s.patches[slot];
  const Vec2 middle = s.pose_of(other).to_world(bounds(s.convex(other)).center());
  if (!was_solid && !in_front(s, segment, middle)) return set_patch(pair, patch, {}, {}, {});
  if (outward * dot({patch.normal_x, patch.normal_y}, solid_side(s, segment)) >= least_lean) return;
  Manifold manifold = collide_with_edge(s.convex(segment), s.pose_of(segment), 0, s.convex(other),
                                        s.pose_of(other), s.tuning.margin);
  // Something that comes at its end from the side only passes it.
  const bool deep = std::ranges::any_of(manifold.points, [&](const ManifoldPoint& p) {
    return p.separation < -s.cores[s.proxies[other].core].thickness;
  });
  if (deep && !was_solid) manifold = {};
  manifold.normal *= outward;
  set_patch(pair, patch, manifold, s.motions[pair.body_a].center, s.motions[pair.body_b].center);
}

}  // namespace

bool one_way_stops(const WorldImpl& s, Index shape, Vec2 normal, float gap_before) {
  return dot(normal, solid_side(s, shape)) >= least_lean && gap_before >= -s.tuning.margin;
}

bool in_front(const WorldImpl& s, Index segment, Vec2 point) {
  return dot(s.shapes[segment].solid_side,
             s.pose_of(segment).to_local(point) - s.convex(segment).corners[0].point) >= 0;
}

void filter_by_side(WorldImpl& s, Index slot, bool was_solid) {
  Pair& pair = s.pairs[slot];
  Patch& patch = s.patches[slot];
  for (const float outward : {1.0f, -1.0f}) {
    if (pair.points == 0) return;
    const Index shape = outward > 0 ? pair.shape_a : pair.shape_b;
    if (s.shapes[shape].one_sided) {
      keep_in_front(s, slot, shape, outward > 0 ? pair.shape_b : pair.shape_a, outward, was_solid);
    } else if (s.shapes[shape].one_way) {
      const Vec2 normal{patch.normal_x, patch.normal_y};
      const Motion& a = s.motions[pair.body_a];
      const Motion& b = s.motions[pair.body_b];
      const float closed =
          dot(a.travel - b.travel, normal) + (a.turn * patch.arm_a1 - b.turn * patch.arm_b1);
      const float gap_before =
          was_solid ? 0 : std::min(patch.gap_1, patch.gap_2) + std::max(closed, 0.0f);
      if (gap_before < -s.tuning.margin) set_flag(pair, PairFlag::dropping, false);
      if (has(pair, PairFlag::dropping) || !one_way_stops(s, shape, normal * outward, gap_before))
        set_patch(pair, patch, {}, {}, {});
    }
  }
}

}  // namespace jounce
