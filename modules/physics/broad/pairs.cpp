// Finds the pairs of shapes whose boxes have come to overlap. Which method finds a pair makes no
// difference, because the pairs are sorted before they become contacts.
module;
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :workers;

namespace jounce {
namespace {

constexpr Aabb no_box{{unlimited, unlimited}, {-unlimited, -unlimited}};

/// A tree costs about this many times more for each shape that moved than a sweep for each shape.
constexpr std::size_t tree_cost = 10;
constexpr int calm_steps_before_tree = 8;

bool kept_apart_by_joint(const WorldImpl& s, Index a, Index b) {
  if (!s.motions[a].jointed || !s.motions[b].jointed) return false;
  if (s.bodies[b].joints.count < s.bodies[a].joints.count) std::swap(a, b);
  bool apart = false;
  s.for_each_joint(a, [&](Index joint, Index other) {
    apart = apart || (other == b && !s.joint_links[joint].collide);
  });
  return apart;
}

/// Adds the fresh shapes to the movers, as having come from nowhere.
void take_fresh_shapes(WorldImpl& s) {
  Scratch& scratch = s.scratch;
  grow_to(scratch.old_box, s.shape_slots.end());
  grow_to(scratch.moving, s.shape_slots.end());
  for (const Index shape : s.fresh_shapes) {
    if (!s.shapes[shape].fresh) continue;
    s.shapes.edit(shape).fresh = false;
    scratch.old_box[shape] = no_box;
    if (scratch.moving[shape] == 0) scratch.movers.push_back(shape);
    scratch.moving[shape] = 1;
  }
  s.fresh_shapes.clear();
}

void search_trees(WorldImpl& s, WorkerScratch& worker, Index shape, bool swept) {
  const Home home = home_of(s, shape);
  if (home == Home::nowhere) return;
  const Aabb& old = s.scratch.old_box[shape];
  const auto consider = [&](Index other) {
    const bool known = s.scratch.moving[other] != 0 ? other < shape && home_of(s, other) == home
                                                    : overlaps(old, s.proxies[other].box);
    if (!known) propose_pair(s, worker, shape, other);
  };
  const Aabb& box = s.proxies[shape].box;
  if (home != Home::fixed) s.index[Home::fixed].overlapping(box, consider);
  s.index[Home::asleep].overlapping(box, consider);
  if (home != Home::awake || !swept) s.index[Home::awake].overlapping(box, consider);
}

void create_found_contacts(WorldImpl& s) {
  std::vector<std::uint64_t>& found = s.scratch.found;
  found.clear();
  s.scratch.collect(&WorkerScratch::found, found);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  for (const std::uint64_t key : found) {
    const auto a = static_cast<Index>(key >> 32);
    const auto b = static_cast<Index>(key);
    if (user_lets_meet(s, a, b)) create_contact(s, a, b);
  }
}

}  // namespace

bool may_meet(const WorldImpl& s, Index shape_a, Index shape_b) {
  const Index a = s.proxies[shape_a].body;
  const Index b = s.proxies[shape_b].body;
  const ShapeRecord& first = s.shapes[shape_a];
  const ShapeRecord& second = s.shapes[shape_b];
  if (a == b || !first.filter.meets(second.filter) || (first.sensor && second.sensor)) return false;
  const Motion& one = s.motions[a];
  const Motion& two = s.motions[b];
  if (one.type != BodyType::dynamic && two.type != BodyType::dynamic) {
    const bool watched =
        first.sensor || second.sensor || one.touch_distance > 0 || two.touch_distance > 0;
    if (!watched || (one.type == BodyType::fixed && two.type == BodyType::fixed)) return false;
  }
  return !kept_apart_by_joint(s, a, b);
}

bool user_lets_meet(WorldImpl& s, Index shape_a, Index shape_b) {
  bool meet = true;
  if (s.pair_filter) {
    s.guarded_and_locked([&] {
      meet = s.pair_filter(shape_handle(s, std::min(shape_a, shape_b)),
                           shape_handle(s, std::max(shape_a, shape_b)));
    });
  }
  return meet;
}

Index contact_between(const WorldImpl& s, Index shape_a, Index shape_b) {
  const auto contacts_of = [&](Index shape) { return s.bodies[s.proxies[shape].body].contacts; };
  if (contacts_of(shape_b).count < contacts_of(shape_a).count) std::swap(shape_a, shape_b);
  for (Index key = contacts_of(shape_a).first; key != none;) {
    const ContactLink& link = s.contact_links[key / 2];
    if (link.shape[key % 2] == shape_a && link.shape[1 - key % 2] == shape_b) return link.slot;
    key = link.next[key % 2];
  }
  return none;
}

void propose_pair(const WorldImpl& s, WorkerScratch& worker, Index shape_a, Index shape_b) {
  if (!may_meet(s, shape_a, shape_b) || contact_between(s, shape_a, shape_b) != none) return;
  worker.found.push_back(std::uint64_t{std::min(shape_a, shape_b)} << 32 |
                         std::max(shape_a, shape_b));
}

void note_movers(WorldImpl& s) {
  if (s.scratch.movers.empty()) return;
  s.index.ready.store(false, std::memory_order_relaxed);
  if (s.scratch.movers.size() * tree_cost > s.awake.size()) s.index.awake_stale = true;
  if (s.index.awake_stale) return;
  for (const Index shape : s.scratch.movers) note_change(s, shape);
}

void find_pairs(WorldImpl& s) {
  Scratch& scratch = s.scratch;
  ShapeIndex& index = s.index;
  take_fresh_shapes(s);
  if (scratch.movers.empty()) return;

  std::size_t awake_movers = 0;
  for (const Index shape : scratch.movers)
    awake_movers += s.is_awake(s.proxies[shape].body) ? 1 : 0;
  const bool calm = awake_movers * tree_cost <= s.awake.size();
  index.calm_steps = calm ? index.calm_steps + 1 : 0;
  const bool swept = !calm || (index.awake_stale && index.calm_steps < calm_steps_before_tree);
  sync_index(s, !swept || awake_movers < scratch.movers.size());

  if (swept && awake_movers > 0) sweep_awake_shapes(s);
  s.workers.for_each(size_of(scratch.movers), 256, [&](Index first, Index last, int worker) {
    for (Index i = first; i < last; ++i)
      search_trees(s, scratch.workers[worker], scratch.movers[i], swept);
  });
  for (const Index shape : scratch.movers) scratch.moving[shape] = 0;
  scratch.movers.clear();
  create_found_contacts(s);
}

}  // namespace jounce
