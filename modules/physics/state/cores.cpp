// The store of convex shapes. Equal shapes made at about the same time share one entry, which
// keeps a pile of crates in cache and out of snapshots.
module;
#include <algorithm>
#include <array>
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

Index& free_list(WorldImpl& s, Index count) {
  return s.free_cores[count <= kernel::max_corners ? count : 0];
}

Index& recent(WorldImpl& s, ConvexView convex) {
  Hasher hasher;
  hasher.add(convex.corners.front().point, convex.corners.back().point, convex.radius);
  return s.recent_cores[hasher.value() % s.recent_cores.size()];
}

float thickness_of(ConvexView convex) {
  if (convex.corners.size() < 3) return convex.radius;
  const Vec2 centroid = mass_properties(convex).center;
  float least = unlimited;
  for (const Corner& corner : convex.corners)
    least = std::min(least, dot(corner.normal, corner.point - centroid));
  return least + convex.radius;
}

/// An unused core with room for exactly `count` corners.
Index vacant_core(WorldImpl& s, Index count) {
  for (Index* link = &free_list(s, count); *link != none; link = &s.cores.edit(*link).users) {
    const Index core = *link;
    if (s.cores[core].count != count) continue;
    *link = s.cores[core].users;
    return core;
  }
  const Index core = size_of(s.cores);
  s.cores.put(core, {.first = size_of(s.corners), .count = count});
  s.corners.grow(s.corners.size() + count);
  return core;
}

}  // namespace

Index acquire_core(WorldImpl& s, ConvexView convex) {
  Index& cached = recent(s, convex);
  if (cached != none && s.cores[cached].radius == convex.radius &&
      std::ranges::equal(s.core_view(cached).corners, convex.corners)) {
    ++s.cores.edit(cached).users;
    return cached;
  }
  cached = vacant_core(s, size_of(convex.corners));
  Core& core = s.cores.edit(cached);
  core = {core.first, core.count, convex.radius, thickness_of(convex), 1};
  for (Index i = 0; i < core.count; ++i) s.corners.edit(core.first + i) = convex.corners[i];
  return cached;
}

void release_core(WorldImpl& s, Index core) {
  if (--s.cores.edit(core).users > 0) return;
  Index& cached = recent(s, s.core_view(core));
  if (cached == core) cached = none;
  Index& first_free = free_list(s, s.cores[core].count);
  s.cores.edit(core).users = first_free;
  first_free = core;
}

}  // namespace jounce
