// Keeps the trees of shapes in step with the simulation, lazily.
module;
#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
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

AabbTree& tree_of(ShapeIndex& index, Home home) {
  return index.trees[static_cast<std::size_t>(home)];
}

void rebuild(WorldImpl& s, Home home) {
  std::vector<AabbTree::Item>& items = s.index.items;
  items.clear();
  const auto add = [&](Index shape) { items.push_back({shape, s.proxies[shape].box}); };
  if (home == Home::awake) {
    for (const Index body : s.awake) s.for_each_shape(body, add);
  } else {
    s.shape_slots.for_each([&](Index shape) {
      if (home_of(s, shape) == home) add(shape);
    });
  }
  tree_of(s.index, home).assign(items);
}

void apply_changes(WorldImpl& s) {
  ShapeIndex& index = s.index;
  std::array<std::size_t, 4> arrivals{};
  for (const Index shape : index.changed) ++arrivals[static_cast<std::size_t>(home_of(s, shape))];

  // Packing a tree anew is cheaper than editing much of it, and gives a better tree.
  const auto wholesale = [&](Home home) {
    const std::size_t count = arrivals[static_cast<std::size_t>(home)];
    return count > 32 + index[home].size() / 3 &&
           (home == Home::awake || count > s.shape_slots.end() / 64);
  };
  index.awake_stale = index.awake_stale || wholesale(Home::awake);
  for (const Home home : {Home::fixed, Home::asleep, Home::awake}) {
    if (home == Home::awake && index.awake_stale) continue;
    if (wholesale(home)) {
      rebuild(s, home);
      continue;
    }
    AabbTree& tree = tree_of(index, home);
    for (const Index shape : index.changed) {
      if (home_of(s, shape) == home) {
        tree.set(shape, s.proxies[shape].box);
      } else {
        tree.erase(shape);
      }
    }
  }
  for (const Index shape : index.changed) index.listed[shape] = 0;
  index.changed.clear();
}

}  // namespace

Home home_of(const WorldImpl& s, Index shape) {
  if (shape >= s.shape_slots.end() || !s.shape_slots.alive(shape)) return Home::nowhere;
  const Index body = s.proxies[shape].body;
  if (s.is_awake(body)) return Home::awake;
  if (!s.motions[body].enabled) return Home::nowhere;
  return s.motions[body].type == BodyType::fixed ? Home::fixed : Home::asleep;
}

void note_change(WorldImpl& s, Index shape) {
  ShapeIndex& index = s.index;
  index.ready.store(false, std::memory_order_relaxed);
  if (shape < s.proxies.size()) s.proxies.edit(shape);  // so that `restore` knows to look at it
  if (shape >= index.listed.size()) {
    grow_to(index.listed, std::max(s.shape_slots.end(), shape + 1));
    index.changed.reserve(index.listed.size());
  }
  if (index.listed[shape] != 0) return;
  index.listed[shape] = 1;
  index.changed.push_back(shape);
}

void refresh_shape(WorldImpl& s, Index shape, const Aabb& box) {
  s.proxies.edit(shape).box = box;
  note_change(s, shape);
  if (s.shapes[shape].fresh) return;
  s.shapes.edit(shape).fresh = true;
  s.fresh_shapes.push_back(shape);
}

void refresh_shape(WorldImpl& s, Index shape) {
  const Proxy& proxy = s.proxies[shape];
  const Motion& motion = s.motions[proxy.body];
  refresh_shape(
      s, shape,
      inflate(reach_box(s, proxy, motion), motion.type == BodyType::fixed ? 0 : proxy.slack));
}

void refresh_shapes(WorldImpl& s, Index body) {
  s.for_each_shape(body, [&](Index shape) { refresh_shape(s, shape); });
}

void sync_index(WorldImpl& s, bool awake_too) {
  if (!s.index.changed.empty()) apply_changes(s);
  if (awake_too && s.index.awake_stale) {
    rebuild(s, Home::awake);
    s.index.awake_stale = false;
  }
}

const ShapeIndex& current_index(const WorldImpl& s) {
  // The index is only a cache of the simulation, so a const query may fill it.
  auto& cache = const_cast<WorldImpl&>(s);
  if (!s.index.ready.load(std::memory_order_acquire)) {
    const std::scoped_lock lock(cache.index.mutex);
    if (!s.index.ready.load(std::memory_order_relaxed)) {
      sync_index(cache, true);
      cache.index.ready.store(true, std::memory_order_release);
    }
  }
  return s.index;
}

}  // namespace jounce
