module;
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :buffers;
import :constraints;
import :contact_record;
import :contacts;
import :joint_record;
import :joints;
import :prefetch;
import :table;
import :workers;

namespace jounce {

bool ContactList::update(const Contacts& contacts, Bodies& bodies, std::span<std::uint8_t> outcomes,
                         Workers& workers) {
  constexpr Index blocks_per_task = 4;
  const Index count = (size_of(outcomes) + block_size - 1) / block_size;
  bool same = std::exchange(block_count_, count) == count;
  grow_to(blocks_, count);
  worker_bouncy_.prepare(workers.count());
  worker_stirred_.prepare(workers.count());
  workers.for_each(count, blocks_per_task, [&](Index first, Index last, int worker) {
    for (Index block = first; block < last; ++block)
      list_block(block, contacts, bodies, outcomes, worker);
  });

  size_ = 0;
  for (const Block& block : std::span(blocks_).first(count)) {
    size_ += block.count;
    same = same && !block.changed;
  }
  bouncy_.clear();
  worker_bouncy_.drain_into(bouncy_);
  sort_indices(bouncy_, size_of(outcomes), bits_);
  stirred_.clear();
  worker_stirred_.drain_into(stirred_);
  for (const Index body : stirred_) bodies.edit(body).sleep_time = 0;
  return same;
}

// Which contacts have points is hard to predict, so those are picked out first, with no branch.
void ContactList::list_block(Index block, const Contacts& contacts, const Bodies& bodies,
                             std::span<std::uint8_t> outcomes, int worker) {
  // The views are local, since the compiler must suppose that writing a byte changes any member.
  const std::span pairs = contacts.pairs();
  const std::span places = bodies.awake_indices();
  std::array<Index, block_size> slots;
  Index with_points = 0;
  const Index last = std::min((block + 1) * block_size, size_of(outcomes));
  for (Index slot = block * block_size; slot < last; ++slot) {
    prefetch_start(pairs[std::min(slot + block_size, size_of(pairs) - 1)]);
    const bool any = pairs[slot].point_count > 0;
    const int if_touching = any ? kernel::held : kernel::ended;
    slots[with_points] = slot;
    with_points += any ? 1 : 0;
    outcomes[slot] =
        static_cast<std::uint8_t>(if_touching * (has(pairs[slot], PairFlag::touching) ? 1 : 0));
  }

  std::array<Edge, block_size> edges;
  Index count = 0;
  for (const Index slot : std::span(slots).first(with_points)) {
    const ContactPair& pair = pairs[slot];
    const Index a = places[pair.body_a];
    const Index b = places[pair.body_b];
    const bool terrain = has(pair, PairFlag::terrain);
    if (b == none || terrain != (a == none)) [[unlikely]] {
      if (b == none || !terrain) continue;  // with a sleeper, it stays as it is
      if (is_moving(bodies[pair.body_a])) worker_stirred_.add(worker, pair.body_b);
    }
    if (has(pair, PairFlag::bouncy)) worker_bouncy_.add(worker, slot);
    edges[count++] = {slot, terrain ? none : a, b};
  }

  Block& kept = blocks_[block];
  kept.changed = std::exchange(kept.count, count) != count ||
                 std::memcmp(kept.edges.data(), edges.data(), count * sizeof(Edge)) != 0;
  if (kept.changed) std::copy_n(edges.begin(), count, kept.edges.begin());
}

bool JointList::update(const Joints& joints, Bodies& bodies) {
  const std::uint64_t revision = joints.revision() + bodies.awake_revision();
  bool same = std::exchange(revision_, revision) == revision;
  if (!same) {
    same = edges_.empty();
    list(joints, bodies);
    same = same && edges_.empty();
  }
  for (const auto& [terrain, body] : moorings_) {
    if (is_moving(bodies[terrain])) bodies.edit(body).sleep_time = 0;
  }
  return same;
}

void JointList::list(const Joints& joints, const Bodies& bodies) {
  edges_.clear();
  on_loops_.clear();
  moorings_.clear();
  if (joints.slots().count() == 0) return;
  make_room(edges_, joints.slots().count());
  forest_.reset(size_of(bodies.awake()));
  for (Index i = 0; i < size_of(bodies.awake()); ++i) {
    const Index body = bodies.awake()[i];
    if (joints.graph().degree(body) == 0 || !bodies.is_dynamic(body)) continue;
    joints.graph().for_each(body, [&](Index joint, Index end) {
      const Index other = joints.edge(joint).body[1 - end];
      if (bodies.is_dynamic(other)) {
        if (end == 0 || !bodies.is_awake(other)) return;  // it is listed from its b
        edges_.push_back({joint, bodies.awake_index(other), i});
        if (!forest_.unite(bodies.awake_index(other), i)) on_loops_.push_back(i);
      } else if (bodies[other].flags.enabled) {
        edges_.push_back({joint, end == 0 ? i : none, end == 0 ? none : i});
        if (bodies.is_awake(other)) moorings_.push_back({other, body});
      }
    });
  }
  if (joints.any_carried()) join_carriers(joints, bodies);
}

void JointList::join_carriers(const Joints& joints, const Bodies& bodies) {
  std::erase_if(edges_, [&](const Edge& edge) {
    const Index carrier = joints.edge(edge.index).carrier;
    if (bodies.is_awake(carrier) && bodies.is_dynamic(carrier)) {
      forest_.unite(edge.dynamic_end(), bodies.awake_index(carrier));
    } else if (bodies.is_awake(carrier)) {
      moorings_.push_back({carrier, bodies.awake()[edge.dynamic_end()]});
    }
    return !bodies[carrier].flags.enabled;
  });
}

}  // namespace jounce
