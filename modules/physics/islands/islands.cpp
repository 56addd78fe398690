// Sorts the awake bodies and their constraints into islands, and the islands into groups.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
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

/// Enough constraints to fill their batches, and few enough to stay in a core's own cache.
constexpr Index group_size = 1024;

Index root_of(std::vector<Index>& parent, Index i) {
  while (parent[i] != i) i = parent[i] = parent[parent[i]];
  return i;
}

/// The lower root wins, so every body's parent comes before it.
void unite(std::vector<Index>& parent, Index a, Index b) {
  if (parent[a] == parent[b]) return;
  a = root_of(parent, a);
  b = root_of(parent, b);
  parent[std::max(a, b)] = std::min(a, b);
}

void keep_awake_beside(WorldImpl& s, Index mover, Index body) {
  if (s.is_awake(mover) && is_moving(s.motions[mover])) s.motions.edit(body).idle_time = 0;
}

void list_contacts(WorldImpl& s) {
  Islands& islands = s.scratch.islands;
  grow_to(s.scratch.status, s.active);
  grow_to(islands.loose_contacts, s.active);
  Index count = 0;
  for (Index slot = 0; slot < s.active; ++slot) {
    const Pair& pair = s.pairs[slot];
    s.scratch.status[slot] = has(pair, PairFlag::touching) ? kernel::ended : 0;
    islands.loose_contacts[count].index = slot;
    count += pair.points > 0 ? 1 : 0;
  }
  islands.contact_count = 0;
  islands.bouncy.clear();
  for (Index i = 0; i < count; ++i) {
    const Index slot = islands.loose_contacts[i].index;
    const Pair& pair = s.pairs[slot];
    const bool terrain = has(pair, PairFlag::terrain);
    const Edge edge{slot, terrain ? none : s.awake_slot[pair.body_a], s.awake_slot[pair.body_b]};
    if (edge.b == none || (edge.a == none && !terrain)) {
      s.scratch.status[slot] = 0;  // with a sleeper, it stays as it is
      continue;
    }
    if (terrain) {
      keep_awake_beside(s, pair.body_a, pair.body_b);
    } else {
      unite(islands.parent, edge.a, edge.b);
      if (has(pair, PairFlag::bouncy)) islands.bouncy.push_back(slot);
    }
    islands.loose_contacts[islands.contact_count++] = edge;
  }
}

void list_joints(WorldImpl& s) {
  Islands& islands = s.scratch.islands;
  islands.loose_joints.clear();
  if (s.joint_slots.count() == 0) return;
  for (Index slot = 0; slot < size_of(s.awake); ++slot) {
    const Index body = s.awake[slot];
    if (!s.motions[body].jointed || !s.is_dynamic(body)) continue;
    for_each_link(s.joint_links, s.bodies[body].joints, [&](Index joint, Index end) {
      const Index other = s.joint_links[joint].body[1 - end];
      if (s.is_dynamic(other)) {
        if (end == 0 || !s.is_awake(other)) return;
        islands.loose_joints.push_back({joint, s.awake_slot[other], slot});
        unite(islands.parent, s.awake_slot[other], slot);
      } else if (s.motions[other].enabled) {
        islands.loose_joints.push_back({joint, end == 0 ? slot : none, end == 0 ? none : slot});
        keep_awake_beside(s, other, body);
      }
    });
  }
}

Index anchor_of(const Edge& edge) { return edge.b != none ? edge.b : edge.a; }

void tally_islands(WorldImpl& s) {
  Islands& islands = s.scratch.islands;
  islands.tallies.clear();
  make_room(islands.tallies, s.awake.size());
  for (Index slot = 0; slot < size_of(s.awake); ++slot) {
    const bool root = islands.parent[slot] == slot;
    islands.island_of[slot] =
        root ? size_of(islands.tallies) : islands.island_of[islands.parent[slot]];
    if (root) islands.tallies.emplace_back();
    ++islands.tallies[islands.island_of[slot]].size.body;
  }
  for (const Edge& edge : std::span(islands.loose_contacts).first(islands.contact_count)) {
    Islands::Tally& tally = islands.tallies[islands.island_of[edge.b]];
    ++tally.size.contact;
    tally.supports += edge.a == none ? 1 : 0;
  }
  for (const Edge& edge : islands.loose_joints) {
    Islands::Tally& tally = islands.tallies[islands.island_of[anchor_of(edge)]];
    ++tally.size.joint;
    tally.anchors += edge.a == none || edge.b == none ? 1 : 0;
    tally.welds += s.joint_links[edge.index].welded ? 1 : 0;
  }
}

/// Turns each tally's sizes into where its lists begin: level by level, and free bodies last.
void lay_out_islands(Islands& islands) {
  const auto is_free = [](const Islands::Tally& t) { return t.size.contact + t.size.joint == 0; };
  islands.starts.assign(1, {});
  make_room(islands.starts, islands.tallies.capacity() + 1);
  islands.groups.clear();
  int top_level = 0;
  for (Islands::Tally& tally : islands.tallies) {
    if (is_free(tally)) tally.level = -1;
    top_level = std::max(top_level, tally.level);
  }
  for (int level = top_level; level >= 0; --level) {
    for (Islands::Tally& tally : islands.tallies) {
      if (tally.level != level) continue;
      const IslandStart first = islands.starts.back();
      const IslandStart last{first.body + tally.size.body, first.contact + tally.size.contact,
                             first.joint + tally.size.joint};
      const bool joins =
          !islands.groups.empty() && islands.groups.back().level == level &&
          islands.groups.back().constraints() + tally.size.contact + tally.size.joint <= group_size;
      if (!joins) islands.groups.push_back({first, last, level});
      islands.groups.back().last = last;
      islands.starts.push_back(last);
      tally.size = first;
    }
  }
  islands.first_free = islands.starts.back().body;
  Index next = islands.first_free;
  for (Islands::Tally& tally : islands.tallies) {
    if (tally.level < 0) tally.size.body = next++;
  }
}

void sort_edges(Islands& islands, std::span<const Edge> loose, Index IslandStart::* cursor,
                std::vector<Edge>& sorted) {
  grow_to(sorted, loose.size());
  const auto place = [&](Index slot) { return slot == none ? none : islands.place[slot]; };
  for (const Edge& edge : loose) {
    sorted[(islands.tallies[islands.island_of[anchor_of(edge)]].size.*cursor)++] = {
        edge.index, place(edge.a), place(edge.b)};
  }
}

}  // namespace

void build_islands(WorldImpl& s) {
  Islands& islands = s.scratch.islands;
  const Index count = size_of(s.awake);
  for (auto* list : {&islands.parent, &islands.island_of, &islands.place}) grow_to(*list, count);
  grow_to(islands.sleepy, count);
  std::iota(islands.parent.begin(), islands.parent.begin() + count, 0);

  list_contacts(s);
  list_joints(s);
  tally_islands(s);
  choose_levels(s);
  lay_out_islands(islands);

  make_room(islands.bodies, count);
  islands.bodies.resize(count);
  for (Index slot = 0; slot < count; ++slot) {
    islands.place[slot] = islands.tallies[islands.island_of[slot]].size.body++;
    islands.bodies[islands.place[slot]] = s.awake[slot];
  }
  sort_edges(islands, std::span(islands.loose_contacts).first(islands.contact_count),
             &IslandStart::contact, islands.contacts);
  sort_edges(islands, islands.loose_joints, &IslandStart::joint, islands.joints);
}

}  // namespace jounce
