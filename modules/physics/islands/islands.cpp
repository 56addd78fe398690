// Finds the islands by union-find, and packs them into groups.
module;
#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :budget;
import :buffers;
import :constraints;
import :contact_record;
import :contacts;
import :effort;
import :islands;
import :joints;
import :prefetch;
import :table;
import :tuning;
import :workers;

namespace jounce {
namespace {

/// Enough constraints to fill their batches, and few enough to stay in a core's own cache.
constexpr Index group_size = 1024;

void add_memory(EffortMemory& all, const EffortMemory& own) {
  all.lack += own.lack;  // the sums, for now
  all.unrest += own.unrest;
  if (!own.asks()) return;
  all.contacts = merge(all.contacts, own.contacts);
  all.joints = merge(all.joints, own.joints);
  all.swing = merge(all.swing, own.swing);
}

/// One that is solved directly is the dearest.
constexpr int top_rank = top_level + 1;
int rank_of(Effort effort) { return effort.direct() ? top_rank : effort.level; }

}  // namespace

void Islands::build(const Tuning& tuning, const Contacts& contacts, const Joints& joints,
                    Bodies& bodies, std::span<std::uint8_t> outcomes, Workers& workers) {
  const std::span awake = bodies.awake();
  const bool same_joints = joint_list_.update(joints, bodies);
  const bool same = contact_list_.update(contacts, bodies, outcomes, workers) && same_joints &&
                    awake.size() == bodies_.size();
  if (!same) find_islands(joints, size_of(awake));
  recall_efforts(bodies);
  grant_efforts(tuning.settings);
  if (!lay_out() || !same) sort_by_island(size_of(awake));

  make_room(bodies_, awake.size());
  bodies_.resize(awake.size());
  for (Index i = 0; i < size_of(awake); ++i) bodies_[place_[i]] = awake[i];
}

void Islands::find_islands(const Joints& joints, Index count) {
  if (joint_list_.edges().empty()) {
    forest_.reset(count);
  } else {
    forest_ = joint_list_.forest();
  }

  // At first, `place_` is twice a body's contacts as b, plus 1 if it is bound in another way.
  grow_to(island_of_, count);
  grow_to(place_, count);
  const std::span held = std::span(place_).first(count);
  std::ranges::fill(held, 0);
  contact_list_.for_each([&](const Edge& edge) {
    held[edge.b] += 2;
    if (edge.a != none) forest_.unite(edge.a, edge.b);
  });
  for (const Edge& edge : joint_list_.edges()) held[edge.dynamic_end()] |= 1;
  for (Index i = 0; i < count; ++i) held[forest_.parent(i)] |= forest_.parent(i) != i ? 1 : 0;

  tallies_.clear();
  for (Index i = 0; i < count; ++i) {
    if (forest_.parent(i) != i) {
      island_of_[i] = island_of_[forest_.parent(i)];
    } else if (held[i] == 0) {
      island_of_[i] = none;
      continue;
    } else {
      island_of_[i] = size_of(tallies_);
      make_room(tallies_, tallies_.size() + 1);
      tallies_.emplace_back();
    }
    IslandCounts& size = tallies_[island_of_[i]].size;
    ++size.body;
    size.contact += held[i] / 2;
  }

  for (const Edge& edge : joint_list_.edges()) {
    Tally& island = tallies_[island_of_[edge.dynamic_end()]];
    ++island.size.joint;
    if (joints.any_carried() && joints.edge(edge.index).carrier != ground)
      island.has_carried_gear = true;
  }
  for (const Index body : joint_list_.on_loops()) ++tallies_[island_of_[body]].loops;
}

void Islands::recall_efforts(const Bodies& bodies) {
  for (Tally& island : tallies_) island.memory = {};
  const std::span awake = bodies.awake();
  // Those that are in an island are picked out first, with no branch.
  constexpr Index block_size = 128;
  std::array<Index, block_size> places;
  for (Index first = 0; first < size_of(awake); first += block_size) {
    Index count = 0;
    for (Index i = first; i < std::min(first + block_size, size_of(awake)); ++i) {
      prefetch_start(bodies.effort(awake[std::min(i + block_size, size_of(awake) - 1)]));
      places[count] = i;
      count += island_of_[i] != none ? 1 : 0;
    }
    for (const Index i : std::span(places).first(count))
      add_memory(tallies_[island_of_[i]].memory, bodies.effort(awake[i]));
  }
}

// The direct solver's rows join two bodies, and a carried gear joins three.
Cost Islands::Tally::cost() const {
  Cost cost{iterative_work(size.contact, size.joint)};
  if (size.joint > 0 && !has_carried_gear) cost.direct = direct_work(size.joint, loops);
  return cost;
}

void Islands::grant_efforts(const WorldDef& settings) {
  demands_.clear();
  make_room(demands_, tallies_.size());
  for (Index i = 0; i < size_of(tallies_); ++i) {
    Tally& island = tallies_[i];
    island.effort = {};
    island.memory.lack /= static_cast<float>(island.size.body);
    island.memory.unrest /= static_cast<float>(island.size.body);
    if (island.memory.asks())
      demands_.push_back({i, island.cost(), needs_of(island.memory), island.memory.unrest});
  }
  plan_ = share_out_budget(settings, demands_);
  for (const Demand& demand : demands_) tallies_[demand.island].effort = demand.granted;
}

/// Finds where each island's lists begin, the dearest first. True if that is where they did.
bool Islands::lay_out() {
  starts_.assign(1, {});
  make_room(starts_, tallies_.size() + 1);
  groups_.clear();
  memories_.clear();
  costs_.clear();
  make_room(memories_, tallies_.size());
  make_room(costs_, tallies_.size());

  std::bitset<top_rank + 1> ranks;
  for (const Tally& island : tallies_) ranks.set(rank_of(island.effort));
  bool same = true;
  for (int rank = top_rank; rank >= 0; --rank) {
    if (!ranks[rank]) continue;
    for (Tally& island : tallies_) {
      if (rank_of(island.effort) != rank) continue;
      same = std::exchange(island.first, starts_.back()) == starts_.back() && same;
      add_to_groups(island);
    }
  }
  return same;
}

/// One that is solved directly has a group to itself.
void Islands::add_to_groups(const Tally& island) {
  const IslandCounts first = starts_.back();
  const IslandCounts last{first.body + island.size.body, first.contact + island.size.contact,
                          first.joint + island.size.joint};
  const bool fits = !groups_.empty() && groups_.back().effort == island.effort &&
                    !island.effort.direct() &&
                    groups_.back().constraints() + island.size.constraints() <= group_size;
  if (!fits) groups_.push_back({first, last, size_of(memories_), 0, island.effort});
  memories_.push_back(island.memory);
  costs_.push_back(island.cost());
  groups_.back().last = last;
  groups_.back().last_island = size_of(memories_);
  starts_.push_back(last);
}

/// Free bodies go last.
void Islands::sort_by_island(Index count) {
  ++revision_;
  grow_to(cursors_, tallies_.size());
  std::ranges::transform(tallies_, cursors_.begin(), &Tally::first);
  Index next_free = first_free();
  for (Index i = 0; i < count; ++i)
    place_[i] = island_of_[i] != none ? cursors_[island_of_[i]].body++ : next_free++;

  grow_to(contacts_, contact_list_.size());
  grow_to(joints_, joint_list_.edges().size());
  const auto placed = [&](const Edge& edge) {
    const auto place = [&](Index i) { return place_[i != none ? i : 0] | (i != none ? 0 : none); };
    return Edge{edge.index, place(edge.a), place(edge.b)};
  };
  contact_list_.for_each(
      [&](const Edge& edge) { contacts_[cursors_[island_of_[edge.b]].contact++] = placed(edge); });
  for (const Edge& edge : joint_list_.edges())
    joints_[cursors_[island_of_[edge.dynamic_end()]].joint++] = placed(edge);
}

std::vector<Index> island_of(const Bodies& bodies, const Contacts& contacts, const Joints& joints,
                             Index body, std::vector<bool>& reached) {
  std::vector<Index> island{body};
  reached[bodies.awake_index(body)] = true;
  const auto reach = [&](Index other) {
    if (!bodies.is_dynamic(other) || !bodies.is_awake(other) || reached[bodies.awake_index(other)])
      return;
    reached[bodies.awake_index(other)] = true;
    island.push_back(other);
  };
  for (std::size_t i = 0; i < island.size() && bodies.is_dynamic(body); ++i) {
    joints.for_each_of(island[i], [&](Index, Index other) { reach(other); });
    contacts.for_each_of(island[i], [&](Index slot, Index end) {
      const ContactPair& pair = contacts.pair(slot);
      if (pair.point_count > 0) reach(end == 0 ? pair.body_b : pair.body_a);
    });
  }
  return island;
}

}  // namespace jounce
