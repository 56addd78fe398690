module;
#include <algorithm>
#include <span>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :cores;
import :table;
import :transfer;

namespace jounce {

float min_extent_of(ConvexView convex) {
  if (convex.corners.size() < 3) return convex.radius;
  const Vec2 centroid = mass_properties(convex).center;
  float least = unlimited;
  for (const Corner& corner : convex.corners)
    least = std::min(least, dot(corner.normal, corner.point - centroid));
  return least + convex.radius;
}

Cores::Cores() {
  free_lists_.fill(none);
  recent_.fill(none);
  corners_.grow(kernel::max_corners);
}

Index Cores::acquire(ConvexView convex, float given_extent) {
  Index unshared = none;
  Index& known = given_extent > 0 ? unshared : recent(convex);
  if (known != none && cores_[known].radius == convex.radius &&
      std::ranges::equal(view(known).corners, convex.corners)) {
    ++cores_.edit(known).references;
    return known;
  }
  known = allocate(size_of(convex.corners));
  Core& core = cores_.edit(known);
  core = {core.first, core.count, convex.radius, std::max(min_extent_of(convex), given_extent), 1};
  for (Index i = 0; i < core.count; ++i) corners_.edit(core.first + i) = convex.corners[i];
  return known;
}

void Cores::release(Index core) {
  if (--cores_.edit(core).references > 0) return;
  Index& known = recent(view(core));
  if (known == core) known = none;
  cores_.edit(core).references = std::exchange(free_list(cores_[core].count), core);
}

void Cores::transfer(StateTransfer& parts) { parts(cores_, corners_, free_lists_, recent_); }

Index& Cores::free_list(Index corner_count) {
  return free_lists_[corner_count <= kernel::max_corners ? corner_count : 0];
}

Index& Cores::recent(ConvexView convex) {
  Hasher hasher;
  hasher.add(convex.corners.front().point, convex.corners.back().point, convex.radius);
  return recent_[hasher.value() % recent_.size()];
}

Index Cores::allocate(Index corner_count) {
  for (Index* link = &free_list(corner_count); *link != none;
       link = &cores_.edit(*link).references) {
    const Index core = *link;
    if (cores_[core].count != corner_count) continue;
    *link = cores_[core].references;
    return core;
  }
  const Index core = size_of(cores_);
  cores_.put(core, {.first = size_of(corners_) - kernel::max_corners, .count = corner_count});
  corners_.grow(corners_.size() + corner_count);
  return core;
}

}  // namespace jounce
