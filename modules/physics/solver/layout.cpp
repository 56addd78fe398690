// Greedy graph colouring: constraints of one colour share no dynamic body, so they can fill the
// lanes of a batch, and the batches of a colour can go to different threads.
module;
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :buffers;
import :constraints;
import :islands;
import :joint_record;
import :joints;
import :layout;
import :table;

namespace jounce {
namespace {

using kernel::batch_size;

/// The bits in a word. What is left over when a body has more constraints goes by levels.
constexpr Index color_count = 32;
constexpr Index overflow = color_count;

/// Contacts with terrain come in colours of their own, after the rest, so they have the last word.
constexpr Index set_count = 2;
/// Each set's colours are followed by its overflow, and by its contacts with hubs.
constexpr Index with_hub = overflow + 1;
constexpr Index buckets_per_set = with_hub + 1;
constexpr Index bucket_count = set_count * buckets_per_set;
/// A heap of like bodies needs fewer colours than this. Only past them is a hub looked for.
constexpr Index colors_before_hubs = 12;

Color::Kind kind_of_bucket(Index bucket) {
  const Index color = bucket % buckets_per_set;
  return color < overflow    ? Color::Kind::independent
         : color == overflow ? Color::Kind::overflow
                             : Color::Kind::hubs;
}

constexpr BodyCopy nobody{ground, BodyCopy::Of::body};

class Batcher {
 public:
  Batcher(const Bodies& bodies, const Group& group, FunctionRef<Index(const Edge&)> hub_of,
          Coloring& work, Layout& out)
      : bodies_(bodies),
        hub_of_(hub_of),
        first_body_(group.first.body),
        dynamic_count_(group.body_count()),
        work_(work),
        out_(out) {
    out.copies.clear();
  }

  template <bool OfContacts>
  void fill(std::span<const Edge> edges, std::vector<Layout::Batch>& batches,
            std::vector<Color>& colors) {
    const std::array<Index, bucket_count> sizes = color(edges, OfContacts);
    std::array<LaneRun, bucket_count> runs{};
    colors.clear();
    work_.levels.clear();
    Index batch_count = 0;
    const auto lay_out = [&](LaneRun& run) {
      run.first_batch = batch_count;
      batch_count += (run.count + batch_size - 1) / batch_size;
    };
    for (Index bucket = 0; bucket < bucket_count; ++bucket) {
      if (sizes[bucket] == 0) continue;
      const Index first = batch_count;
      const Color::Kind kind = kind_of_bucket(bucket);
      if (kind == Color::Kind::independent) {
        runs[bucket].count = sizes[bucket];
        lay_out(runs[bucket]);
      } else {
        std::ranges::for_each(
            kind == Color::Kind::hubs ? add_hub_levels(edges) : add_levels(edges, bucket), lay_out);
      }
      colors.push_back({first, batch_count, kind});
    }
    make_room(batches, batch_count);
    batches.resize(batch_count);

    const std::span colors_of = work_.color_of;
    const auto place = [&](const Edge& edge, Index end, BodyCopy::Of of) {
      return end != none ? end - first_body_ : add_copy({edge.index, of});
    };
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Edge edge = edges[i];
      const Index bucket = colors_of[i];
      LaneRun& run = runs[bucket].count > 0 ? runs[bucket] : work_.levels[work_.level_of[i]];
      const Index lane = run.placed % batch_size;
      Layout::Batch& batch = batches[run.first_batch + run.placed++ / batch_size];
      batch.constraint[lane] = edge.index;
      batch.a.set(lane,
                  place(edge, edge.a, OfContacts ? BodyCopy::Of::contact : BodyCopy::Of::joint_a));
      batch.b.set(lane,
                  OfContacts ? edge.b - first_body_ : place(edge, edge.b, BodyCopy::Of::joint_b));
      if (OfContacts && bucket == with_hub) [[unlikely]]
        (hub_of_(edge) == edge.a ? batch.a : batch.b).set(lane, out_.first_hub_copy + lane);
    }

    const auto finish = [&](const LaneRun& run) {
      for (Index i = run.first_batch, left = run.count; left > 0; left -= batches[i++].count) {
        batches[i].count = std::min<Index>(left, batch_size);
        pad(batches[i]);
      }
    };
    std::ranges::for_each(runs, finish);
    std::ranges::for_each(work_.levels, finish);
  }

  /// Straight after the contacts have been coloured, if there are any.
  void count_neighbours(const Islands& islands, const Group& group) {
    constexpr Index fewest_in_heap = 32;
    make_room(out_.neighbours, dynamic_count_);
    out_.neighbours.assign(dynamic_count_, 0);
    if (islands.contacts(group).empty()) return;
    const std::span counts = out_.neighbours;
    const std::span used = work_.used_colors;
    for (Index island = group.first_island; island < group.last_island; ++island) {
      const Group own = islands.alone(island, group.effort);
      if (own.body_count() < fewest_in_heap) continue;
      const std::size_t last = own.last.body - first_body_;
      for (std::size_t i = own.first.body - first_body_; i < last; ++i)
        counts[i] = static_cast<std::uint8_t>(std::popcount(used[set_count * i]));
    }
  }

  void add_carried_gears(const Joints& joints, const Islands& islands, const Group& group) {
    out_.carried_gears.clear();
    if (!joints.any_carried()) return;
    const auto place_of = [&](Index body) {
      const bool solved = bodies_.is_dynamic(body) && bodies_.is_awake(body);
      return solved ? islands.place_of(bodies_.awake_index(body)) - first_body_
                    : add_copy({body, BodyCopy::Of::body});
    };
    for (const Edge& edge : islands.joints(group)) {
      const JointEdge& ends = joints.edge(edge.index);
      if (ends.carrier == ground) continue;
      const std::array places{place_of(ends.body[0]), place_of(ends.body[1]),
                              place_of(ends.carrier)};
      out_.carried_gears.push_back({edge.index, places});
    }
  }

  /// The passes over bodies take whole rows of them.
  void pad_bodies() {
    while ((dynamic_count_ + out_.copies.size()) % kernel::bodies_per_row != 0) add_copy(nobody);
  }

 private:
  std::array<Index, bucket_count> color(std::span<const Edge> edges, bool of_contacts) {
    std::array<Index, bucket_count> sizes{};
    if (edges.empty()) return sizes;
    const std::size_t words = std::size_t{set_count} * (dynamic_count_ + 1);
    grow_to(work_.used_colors, words);
    grow_to(work_.color_of, edges.size());
    std::uint32_t* used = work_.used_colors.data();
    std::uint8_t* colors_of = work_.color_of.data();
    const Index first_body = first_body_;  // a local, which no store can change
    std::fill_n(used, words, 0);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Edge edge = edges[i];
      const Index set = of_contacts && edge.a == none ? 1 : 0;
      std::uint32_t& a = used[set_count * ((edge.a != none ? edge.a : edge.b) - first_body) + set];
      std::uint32_t& b = used[set_count * ((edge.b != none ? edge.b : edge.a) - first_body) + set];
      const std::uint32_t taken = a | b;
      const auto lowest_free = [](std::uint32_t colors) { return ~colors & (colors + 1); };
      auto bucket = static_cast<Index>(std::countr_one(taken));
      if (bucket >= colors_before_hubs && of_contacts && set == 0 && is_with_hub(edge))
          [[unlikely]] {
        std::uint32_t& light = hub_of_(edge) == edge.a ? b : a;
        light |= lowest_free(light);  // which counts the hub among its neighbours
        bucket = with_hub;
      } else {
        a |= lowest_free(taken);
        b |= lowest_free(taken);
        bucket += set * buckets_per_set;
      }
      colors_of[i] = static_cast<std::uint8_t>(bucket);
      ++sizes[bucket];
    }
    return sizes;
  }

  /// Masses can change while the islands do not, so a layout that asks this is not kept.
  bool is_with_hub(const Edge& edge) {
    out_.key = {};
    return hub_of_(edge) != none;
  }

  /// Fills one batch after another. Only a light body must not be in one twice.
  std::span<LaneRun> add_hub_levels(std::span<const Edge> edges) {
    const Index first = begin_levels(edges);
    out_.hubs.clear();
    out_.first_hub_copy = add_copy(nobody);
    for (Index lane = 1; lane < batch_size; ++lane) add_copy(nobody);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (work_.color_of[i] != with_hub) continue;
      const Index hub = hub_of_(edges[i]);
      Index& next = work_.next_level[(hub == edges[i].a ? edges[i].b : edges[i].a) - first_body_];
      if (next == work_.levels.size() || work_.levels.back().count == batch_size) {
        work_.levels.emplace_back();
        out_.hubs.emplace_back();
      }
      next = size_of(work_.levels);
      work_.level_of[i] = next - 1;
      out_.hubs.back()[work_.levels.back().count++] = hub - first_body_;
    }
    return std::span(work_.levels).subspan(first);
  }

  /// Returns the first.
  Index begin_levels(std::span<const Edge> edges) {
    grow_to(work_.level_of, edges.size());
    grow_to(work_.next_level, dynamic_count_);
    std::fill_n(work_.next_level.begin(), dynamic_count_, size_of(work_.levels));
    return size_of(work_.levels);
  }

  /// Level scheduling: each constraint of the bucket goes one level after the last that shares a
  /// body with it. Solving level by level gives the same bits as solving them one by one.
  std::span<LaneRun> add_levels(std::span<const Edge> edges, Index bucket) {
    const Index first = begin_levels(edges);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (work_.color_of[i] != bucket) continue;
      const Edge& edge = edges[i];
      Index& a = work_.next_level[(edge.a != none ? edge.a : edge.b) - first_body_];
      Index& b = work_.next_level[(edge.b != none ? edge.b : edge.a) - first_body_];
      const Index level = work_.level_of[i] = std::max(a, b);
      a = b = level + 1;
      if (level == work_.levels.size()) work_.levels.emplace_back();
      ++work_.levels[level].count;
    }
    return std::span(work_.levels).subspan(first);
  }

  Index add_copy(BodyCopy copy) {
    out_.copies.push_back(copy);
    return dynamic_count_ + size_of(out_.copies) - 1;
  }

  void pad(Layout::Batch& batch) {
    if (batch.count == batch_size) return;
    const Index spare = add_copy(nobody);
    for (Index lane = batch.count; lane < batch_size; ++lane) {
      batch.constraint[lane] = batch.constraint[0];
      batch.a.set(lane, spare);
      batch.b.set(lane, spare);
    }
  }

  const Bodies& bodies_;
  FunctionRef<Index(const Edge&)> hub_of_;
  Index first_body_;
  Index dynamic_count_;
  Coloring& work_;
  Layout& out_;
};

}  // namespace

void Layout::reserve_like(const Layout& other) {
  reserve_lists_like(*this, other, &Layout::contacts, &Layout::joints, &Layout::contact_colors,
                     &Layout::joint_colors, &Layout::carried_gears, &Layout::hubs, &Layout::copies,
                     &Layout::neighbours);
}

void Coloring::reserve_like(const Coloring& other) {
  reserve_lists_like(*this, other, &Coloring::used_colors, &Coloring::color_of, &Coloring::levels,
                     &Coloring::level_of, &Coloring::next_level);
}

void lay_out(const Bodies& bodies, const Joints& joints, const Islands& islands, const Group& group,
             FunctionRef<Index(const Edge&)> hub_of, Coloring& coloring, Layout& layout) {
  const Layout::Key key{islands.revision(), group.first_island, group.last_island};
  if (std::exchange(layout.key, key) == key) return;

  Batcher batcher(bodies, group, hub_of, coloring, layout);
  batcher.fill<true>(islands.contacts(group), layout.contacts, layout.contact_colors);
  batcher.count_neighbours(islands, group);
  batcher.fill<false>(islands.joints(group), layout.joints, layout.joint_colors);
  batcher.add_carried_gears(joints, islands, group);
  batcher.pad_bodies();
}

}  // namespace jounce
