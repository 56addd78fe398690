// Graph colouring: constraints of one colour share no dynamic body, so they can fill the lanes of a
// batch, and the batches of a colour can go to different threads.
module;
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :solver;

namespace jounce {
namespace {

using kernel::batch_size;

/// What is left over when a body has more constraints than this gets a batch to itself.
constexpr Index color_count = 32;
constexpr Index overflow = color_count;

/// Contacts with terrain come in colours of their own, after the rest, so they have the last word.
constexpr Index set_count = 2;
constexpr Index bucket_count = set_count * (color_count + 1);

class Batcher {
 public:
  Batcher(const WorldImpl& s, const Group& group, GroupScratch& scratch)
      : s_(s), first_body_(group.first.body), scratch_(scratch) {}

  template <class Batch, class Ends>
  void fill(std::span<const Edge> edges, bool terrain_last, std::vector<Batch>& batches,
            kernel::Indices Batch::* index, std::vector<Stage>& stages, Ends bodies_of) {
    std::array<Index, bucket_count> cursor = color(edges, terrain_last);
    stages.clear();
    Index batch_count = 0;
    const std::array<Index, bucket_count> sizes = cursor;
    for (Index bucket = 0; bucket < bucket_count; ++bucket) {
      if (sizes[bucket] == 0) continue;
      const Index first = batch_count;
      batch_count +=
          is_overflow(bucket) ? sizes[bucket] : (sizes[bucket] + batch_size - 1) / batch_size;
      stages.push_back({first, batch_count, bucket > color_count, is_overflow(bucket)});
      cursor[bucket] = first * batch_size;
    }
    grow_to(batches, batch_count);
    make_body_room(edges.size() + batch_count);

    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Edge& edge = edges[i];
      const Index bucket = scratch_.color[i];
      const Index lane = cursor[bucket] % batch_size;
      Batch& batch = batches[cursor[bucket] / batch_size];
      cursor[bucket] += is_overflow(bucket) ? batch_size : 1;
      (batch.*index)[lane] = edge.index;
      batch.ends.a[lane] =
          edge.a != none ? edge.a - first_body_ : stand_in(bodies_of(edge.index)[0]);
      batch.ends.b[lane] =
          edge.b != none ? edge.b - first_body_ : stand_in(bodies_of(edge.index)[1]);
      batch.count = lane + 1;
    }
    for (const Stage& stage : stages) {
      for (Index i = stage.serial ? stage.first : stage.last - 1; i < stage.last; ++i)
        pad(batches[i], batches[i].*index);
    }
  }

  /// The passes over bodies take them two at a time.
  void even_out() {
    make_body_room(1);
    if (scratch_.body_count % 2 == 1) stand_in(ground);
  }

 private:
  static bool is_overflow(Index bucket) { return bucket % (color_count + 1) == overflow; }

  std::array<Index, bucket_count> color(std::span<const Edge> edges, bool terrain_last) {
    std::array<Index, bucket_count> sizes{};
    if (edges.empty()) return sizes;
    const std::size_t words = std::size_t{set_count} * (dynamic_count_ + 1);
    grow_to(scratch_.used_colors, words);
    grow_to(scratch_.color, edges.size());
    std::uint32_t* used = scratch_.used_colors.data();
    std::fill_n(used, words, 0);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Edge& edge = edges[i];
      const Index set = terrain_last && edge.a == none ? 1 : 0;
      std::uint32_t& a = used[set_count * ((edge.a != none ? edge.a : edge.b) - first_body_) + set];
      std::uint32_t& b = used[set_count * ((edge.b != none ? edge.b : edge.a) - first_body_) + set];
      const std::uint32_t taken = a | b;
      const std::uint32_t lowest_free = ~taken & (taken + 1);
      a |= lowest_free;
      b |= lowest_free;
      const Index bucket = set * (color_count + 1) + static_cast<Index>(std::countr_one(taken));
      scratch_.color[i] = static_cast<std::uint8_t>(bucket);
      ++sizes[bucket];
    }
    return sizes;
  }

  void make_body_room(std::size_t more) {
    for (auto* quads : {&scratch_.velocity, &scratch_.unforced, &scratch_.moved, &scratch_.mass,
                        &scratch_.push, &scratch_.keep}) {
      grow_to(*quads, scratch_.body_count + more);
    }
  }

  /// Each constraint gets its own copy of a body that is not dynamic, so no two lanes write to one.
  Index stand_in(Index body) {
    const Motion& motion = s_.motions[body];
    const Index i = scratch_.body_count++;
    scratch_.velocity[i] =
        scratch_.unforced[i] = {motion.velocity.x, motion.velocity.y, motion.spin, 0};
    scratch_.moved[i] = scratch_.mass[i] = scratch_.push[i] = {};
    scratch_.keep[i] = {1, 1, 1, 0};
    return i;
  }

  template <class Batch>
  void pad(Batch& batch, kernel::Indices& index) {
    if (batch.count == batch_size) return;
    const Index nobody = stand_in(ground);
    for (Index lane = batch.count; lane < batch_size; ++lane) {
      index[lane] = index[0];
      batch.ends.a[lane] = batch.ends.b[lane] = nobody;
    }
  }

  const WorldImpl& s_;
  Index first_body_;
  GroupScratch& scratch_;
  Index dynamic_count_ = scratch_.body_count;
};

}  // namespace

void make_batches(const WorldImpl& s, const Group& group, GroupScratch& scratch) {
  const Islands& islands = s.scratch.islands;
  scratch.body_count = group.last.body - group.first.body;
  Batcher batcher(s, group, scratch);
  batcher.fill(std::span(islands.contacts.data() + group.first.contact,
                         group.last.contact - group.first.contact),
               true, scratch.contacts, &kernel::ContactBatch::contact, scratch.contact_stages,
               [&](Index slot) { return std::array{s.pairs[slot].body_a, s.pairs[slot].body_b}; });
  batcher.fill(
      std::span(islands.joints.data() + group.first.joint, group.last.joint - group.first.joint),
      false, scratch.joints, &kernel::JointBatch::joint, scratch.joint_stages,
      [&](Index joint) { return s.joint_links[joint].body; });
  batcher.even_out();
}

}  // namespace jounce
