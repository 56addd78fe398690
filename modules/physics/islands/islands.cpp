// Finds the islands by union-find, and packs them into groups.
module;
#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <cstring>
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
import :couplings;
import :effort;
import :islands;
import :joints;
import :prefetch;
import :table;
import :tuning;
import :workers;

namespace jounce {
namespace {

bool has_same_levels(const EffortMemory& a, const EffortMemory& b) {
  return std::memcmp(&a, &b, offsetof(EffortMemory, lack)) == 0;
}

/// Adds up the memories of bodies. Most follow another of their island, with the same levels.
class MemorySum {
 public:
  MemorySum() = default;
  MemorySum(const MemorySum&) = delete;
  MemorySum& operator=(const MemorySum&) = delete;
  ~MemorySum() { put_back(); }

  void add(EffortMemory& all, const EffortMemory& own) {
    if (&all != all_) {
      put_back();
      all_ = &all;
      lack_ = all.lack;
      unrest_ = all.unrest;
    }
    lack_ += own.lack;
    unrest_ += own.unrest;
    if (has_same_levels(all, own) || !own.asks()) return;
    all.contacts = merge(all.contacts, own.contacts);
    all.joints = merge(all.joints, own.joints);
    all.swing = merge(all.swing, own.swing);
  }

 private:
  void put_back() const {
    if (all_ == nullptr) return;
    all_->lack = lack_;
    all_->unrest = unrest_;
  }

  EffortMemory* all_ = nullptr;
  float lack_ = 0;
  float unrest_ = 0;
};

/// One that is solved directly is the dearest.
constexpr int top_rank = top_level + 1;
int rank_of(Effort effort) { return effort.direct() ? top_rank : effort.level; }

}  // namespace

void Islands::build(const Tuning& tuning, const Contacts& contacts, const Joints& joints,
                    Couplings& couplings, Bodies& bodies, std::span<std::uint8_t> outcomes,
                    Workers& workers) {
  const std::span awake = bodies.awake();
  const bool same_joints = joint_list_.update(joints, bodies);
  const bool same_couplings = couplings.update(bodies);
  const bool same = contact_list_.update(contacts, bodies, outcomes, workers) && same_joints &&
                    same_couplings && awake.size() == bodies_.size();
  if (!same) find_islands(joints, couplings, size_of(awake));
  recall_efforts(bodies);
  grant_efforts(tuning.settings, couplings);
  if (!lay_out() || !same) sort_by_island(size_of(awake));
  couplings.place(place_);

  make_room(bodies_, awake.size());
  bodies_.resize(awake.size());
  for (Index i = 0; i < size_of(awake); ++i) bodies_[place_[i]] = awake[i];
}

// Half of the contacts or more join what is joined already, and a search would mispredict its way
// to finding that out. So each body is first hooked to its lowest neighbour, with no branch, and
// only the contacts between the trees that this leaves are united (after Shiloach and Vishkin,
// 1982).
void Islands::join_bodies(const Couplings& couplings, Index count) {
  forest_.reset(count);
  grow_to(held_, count);
  const std::span held = std::span(held_).first(count);
  std::ranges::fill(held, Held{});
  contact_list_.for_each([&](const Edge& edge) {
    ++held[edge.b].contacts;
    forest_.hook(edge.a != none ? edge.a : edge.b, edge.b);
  });
  forest_.flatten();
  contact_list_.for_each_block([&](std::span<const Edge> edges) {
    std::array<std::array<Index, 2>, ContactList::block_size> between;
    Index found = 0;
    for (const Edge& edge : edges) {
      const std::array trees{forest_.parent(edge.a != none ? edge.a : edge.b),
                             forest_.parent(edge.b)};
      between[found] = trees;
      found += trees[0] != trees[1] ? 1 : 0;
    }
    for (const auto& [a, b] : std::span(between).first(found)) forest_.unite(a, b);
  });

  for (const Edge& edge : joint_list_.edges()) held[edge.dynamic_end()].otherwise = 1;
  for (Index i = 0; i < count && !joint_list_.edges().empty(); ++i)
    forest_.unite(joint_list_.forest().parent(i), i);
  couplings.for_each([&](const Couplings::Entry&, std::span<const Index> members) {
    held[members.front()].otherwise = 1;
    for (const Index member : members) forest_.unite(members.front(), member);
  });
  for (Index i = 0; i < count; ++i)
    held[forest_.parent(i)].otherwise |= forest_.parent(i) != i ? 1 : 0;
}

void Islands::find_islands(const Joints& joints, const Couplings& couplings, Index count) {
  join_bodies(couplings, count);
  grow_to(island_of_, count);
  tallies_.clear();
  for (Index i = 0; i < count; ++i) {
    if (forest_.parent(i) != i) {
      island_of_[i] = island_of_[forest_.parent(i)];
    } else if (held_[i].contacts + held_[i].otherwise == 0) {
      island_of_[i] = none;
      continue;
    } else {
      island_of_[i] = size_of(tallies_);
      make_room(tallies_, tallies_.size() + 1);
      tallies_.emplace_back();
    }
    IslandCounts& size = tallies_[island_of_[i]].size;
    ++size.body;
    size.contact += held_[i].contacts;
  }

  for (const Edge& edge : joint_list_.edges()) {
    Tally& island = tallies_[island_of_[edge.dynamic_end()]];
    ++island.size.joint;
    if (joints.any_carried() && joints.edge(edge.index).carrier != ground)
      island.has_carried_gear = true;
  }
  for (const Index body : joint_list_.on_loops()) ++tallies_[island_of_[body]].loops;
  couplings.for_each([&](const Couplings::Entry& entry, std::span<const Index> members) {
    tallies_[island_of_[members.front()]].coupled += entry.count;
  });
}

void Islands::recall_efforts(const Bodies& bodies) {
  for (Tally& island : tallies_) island.memory = {};
  const std::span awake = bodies.awake();
  // Those that are in an island are picked out first, with no branch.
  constexpr Index block_size = 128;
  std::array<Index, block_size> places;
  MemorySum sum;
  for (Index first = 0; first < size_of(awake); first += block_size) {
    Index count = 0;
    for (Index i = first; i < std::min(first + block_size, size_of(awake)); ++i) {
      prefetch_start(bodies.effort(awake[std::min(i + block_size, size_of(awake) - 1)]));
      places[count] = i;
      count += island_of_[i] != none ? 1 : 0;
    }
    for (const Index i : std::span(places).first(count))
      sum.add(tallies_[island_of_[i]].memory, bodies.effort(awake[i]));
  }
}

// The direct solver's rows join two bodies, and a carried gear joins three. A coupled body costs
// about what a joint does.
Cost Islands::Tally::cost() const {
  Cost cost{iterative_work(size.contact, size.joint + coupled)};
  if (size.joint > 0 && !has_carried_gear && coupled == 0)
    cost.direct = direct_work(size.joint, loops);
  return cost;
}

void Islands::grant_efforts(const WorldDef& settings, const Couplings& couplings) {
  demands_.clear();
  make_room(demands_, tallies_.size());
  for (Index i = 0; i < size_of(tallies_); ++i) {
    Tally& island = tallies_[i];
    island.effort = {};
    island.memory.lack /= static_cast<float>(island.size.body);
    island.memory.unrest /= static_cast<float>(island.size.body);
    // What is elastic slides at each change of effort, and would never cease to count as flowing.
    if (island.coupled > 0) island.memory.unrest = 0;
    if (island.memory.asks())
      demands_.push_back({i, island.cost(), needs_of(island.memory), island.memory.unrest});
  }
  plan_ = share_out_budget(settings, demands_);
  for (const Demand& demand : demands_) tallies_[demand.island].effort = demand.granted;
  couplings.for_each([&](const Couplings::Entry& entry, std::span<const Index> members) {
    Effort& effort = tallies_[island_of_[members.front()]].effort;
    while (effort.level < top_level &&
           static_cast<float>(substeps_at(settings, effort.level)) * settings.step_rate <
               entry.substep_rate)
      effort.joint_level = ++effort.level;
  });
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
  IslandCounts first;
  for (int rank = top_rank; rank >= 0; --rank) {
    if (!ranks[rank]) continue;
    for (Tally& island : tallies_) {
      if (rank_of(island.effort) != rank) continue;
      const IslandCounts last{first.body + island.size.body, first.contact + island.size.contact,
                              first.joint + island.size.joint};
      same = std::exchange(island.first, first) == first && same;
      add_to_groups(island, std::exchange(first, last), last);
    }
  }
  return same;
}

/// One that is solved directly has a group to itself.
void Islands::add_to_groups(const Tally& island, IslandCounts first, IslandCounts last) {
  const bool fits = !groups_.empty() && groups_.back().effort == island.effort &&
                    !island.effort.direct() &&
                    last.constraints() - groups_.back().first.constraints() <= group_size;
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
  grow_to(place_, count);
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
