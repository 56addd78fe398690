module;
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :buffers;
import :prefetch;
import :proxy;
import :sweep_and_prune;
import :table;
import :workers;

namespace jounce {
namespace {

// A key is the strip, then the left side. It has no more bits than the boxes need, which saves a
// pass of the radix sort in most worlds. Strips wrap round, so outliers cost nothing.
constexpr int most_x_bits = 20;
constexpr int most_strip_bits = 10;
constexpr int most_digit_bits = 11;
constexpr int most_digits = 3;
/// The narrowest box is this many columns wide.
constexpr float columns_per_box = 2;
constexpr Index begins_here = 1U << 31;

/// In mean heights of a box. A box is then in 4/3 strips, and meets few that it does not overlap.
constexpr float strip_height = 3;
/// Keeps a division by a size of 0 finite.
constexpr float tiny_size = 1e-20f;
/// Strips are made high enough for their number to fit in 31 bits.
constexpr float max_strips = 1e9f;

/// In widths of a box. A wider gap would hold more that is near none of them than the cluster
/// saves.
constexpr float widest_gap_in_cluster = 3;
constexpr Index cluster_size = 12;

constexpr Index rows_per_task = 2048;
constexpr Index boxes_per_task = 512;

/// Only a box that is not a number, as nonsense in a save can make, is ever out of range.
std::uint32_t whole(float value, float most) {
  return static_cast<std::uint32_t>(std::min(std::max(0.0f, value), most));
}

struct alignas(cache_line) Survey {
  Aabb all = empty_box;
  double heights = 0;
  float least_width = unlimited;

  void add(const Survey& other) {
    all = merge(all, other.all);
    heights += other.heights;
    least_width = std::min(least_width, other.least_width);
  }
};

Survey survey(const SweepAndPrune::Boxes& boxes, Workers& workers) {
  std::array<Survey, max_threads> parts;
  workers.for_each(size_of(boxes.shapes), rows_per_task, [&](Index first, Index last, int worker) {
    Survey part;
    for (const Index shape : boxes.shapes.subspan(first, last - first)) {
      const Aabb& box = boxes.proxies[shape].box;
      part.add({box, box.size().y, box.size().x});
    }
    parts[worker].add(part);
  });
  for (int worker = 1; worker < workers.count(); ++worker) parts[0].add(parts[worker]);
  return parts[0];
}

}  // namespace

class SweepAndPrune::Strips {
 public:
  Strips(const Survey& boxes, std::size_t count) : origin_(boxes.all.min) {
    const Vec2 size = max(boxes.all.size(), {tiny_size, tiny_size});
    const auto mean = static_cast<float>(boxes.heights / static_cast<double>(count));
    scale_.y = 1 / std::max({strip_height * mean, size.y / max_strips, tiny_size});
    const auto bits_for = [](float value, int most) {
      return static_cast<int>(
          std::bit_width(whole(value + 1, static_cast<float>((1 << most) - 1))));
    };
    strip_bits_ = bits_for(size.y * scale_.y, most_strip_bits);
    x_bits_ =
        bits_for(columns_per_box * size.x / std::max(boxes.least_width, tiny_size), most_x_bits);
    last_column_ = static_cast<float>((1 << x_bits_) - 1);
    scale_.x = last_column_ / size.x;
  }

  [[nodiscard]] int key_bits() const { return strip_bits_ + x_bits_; }
  [[nodiscard]] std::uint32_t last_strip() const { return (1U << strip_bits_) - 1; }
  [[nodiscard]] std::uint32_t key(std::uint32_t strip, std::uint32_t column) const {
    return (strip & last_strip()) << x_bits_ | column;
  }
  [[nodiscard]] std::uint32_t strip_of(std::uint32_t key) const { return key >> x_bits_; }
  [[nodiscard]] std::uint32_t column(float x) const {
    return whole((x - origin_.x) * scale_.x, last_column_);
  }
  [[nodiscard]] std::uint32_t strip(float y) const {
    return whole((y - origin_.y) * scale_.y, 2 * max_strips);
  }

 private:
  Vec2 origin_;
  Vec2 scale_;
  float last_column_;
  int strip_bits_;
  int x_bits_;
};

void SweepAndPrune::run(const Boxes& boxes, const kernel::Kernels& kernels, Workers& workers,
                        Found found) {
  count_ = 0;
  if (boxes.shapes.empty()) return;
  const Strips strips(survey(boxes, workers), boxes.shapes.size());
  Index count = size_of(boxes.shapes) * 4 / 3;
  do {
    grow_to(entries_, count);
    count = list_entries(boxes, strips, workers);
  } while (count > entries_.size());
  count_ = count;
  sort_entries(count, strips.key_bits());
  fill_rows(count, boxes, strips, workers);

  const auto rows = [](const std::array<std::vector<float>, 4>& r) {
    return std::array{r[0].data(), r[1].data(), r[2].data(), r[3].data()};
  };
  const kernel::SweepInput input{key_.data(), last_key_.data(), first_strip_.data(), rows(box_),
                                 rows(old_)};
  workers.for_each(count, boxes_per_task, [&](Index first, Index last, int worker) {
    auto report = [&](Index i, Index j) { found(shape_[i], shape_[j], worker); };
    const auto call = [](void* context, Index i, Index j) {
      (*static_cast<decltype(report)*>(context))(i, j);
    };
    kernels.sweep(input, first, last, call, &report);
  });
}

void SweepAndPrune::for_each_cluster(const MovedBoxes& moved, Workers& workers,
                                     Cluster visit) const {
  workers.for_each(count_, boxes_per_task, [&](Index first, Index last, int worker) {
    std::array<Index, cluster_size> shapes;
    Index count = 0;
    Aabb bounds = empty_box;
    const auto flush = [&] {
      if (count > 0)
        visit(std::exchange(bounds, empty_box), std::span(shapes).first(count), worker);
      count = 0;
    };
    // Which boxes take part is hard to predict, so those are picked out first, with no branch.
    std::array<Index, boxes_per_task> places;
    Index wanted = 0;
    for (Index i = first; i < last; ++i) {
      places[wanted] = i;
      wanted += static_cast<Index>(first_strip_[i] & (moved.has_moved(shape_[i]) ? 1 : 0));
    }
    for (const Index i : std::span(places).first(wanted)) {
      const Aabb box{{box_[0][i], box_[1][i]}, {box_[2][i], box_[3][i]}};
      if (count == cluster_size || gap_between(bounds, box) > widest_gap_in_cluster * box.size().x)
        flush();
      bounds = merge(bounds, box);
      shapes[count++] = shape_[i];
    }
    flush();
  });
}

// Each box's first entry has a place of its own. The others are added after those, in any order.
Index SweepAndPrune::list_entries(const Boxes& boxes, const Strips& shared, Workers& workers) {
  std::atomic<Index> total = size_of(boxes.shapes);
  workers.for_each(size_of(boxes.shapes), rows_per_task, [&](Index from, Index to, int) {
    const Strips strips = shared;
    std::array<Entry, 256> more;
    Index count = 0;
    const auto flush = [&] {
      const Index place = total.fetch_add(count, std::memory_order_relaxed);
      if (place + count <= entries_.size())
        std::copy_n(more.begin(), count, entries_.begin() + place);
      count = 0;
    };
    for (Index i = from; i < to; ++i) {
      const Index shape = boxes.shapes[i];
      const Aabb& box = boxes.proxies[shape].box;
      const std::uint32_t column = strips.column(box.min.x);
      const std::uint32_t first = strips.strip(box.min.y);
      const std::uint32_t last = std::min(strips.strip(box.max.y), first + strips.last_strip());
      // A box that wraps round all the strips may meet any other for the first time in any of them.
      const Index later = last - first == strips.last_strip() ? shape | begins_here : shape;
      entries_[i] = {strips.key(first, column), shape | begins_here};
      // Whether there is a second is hard to predict, so it is written either way.
      std::uint32_t strip = first + 1;
      do {
        more[count] = {strips.key(strip, column), later};
        count += strip <= last ? 1 : 0;
        if (count == more.size()) flush();
      } while (++strip <= last);
    }
    flush();
  });
  return total;
}

void SweepAndPrune::sort_entries(Index count, int key_bits) {
  // With few entries, short digits make less work than their tables would.
  const int longest = std::min(most_digit_bits, static_cast<int>(std::bit_width(count)) + 1);
  const int digits = std::clamp((key_bits + longest - 1) / longest, 1, most_digits);
  const int digit_bits = (key_bits + digits - 1) / digits;
  const std::uint32_t mask = (1U << digit_bits) - 1;
  sorted_.reserve(entries_.size());
  sorted_.resize(entries_.size());
  for (int shift = 0; shift < key_bits; shift += digit_bits) {
    const std::span from = std::span(entries_).first(count);
    const std::span to = sorted_;
    std::array<Index, 1 << most_digit_bits> starts;
    std::fill_n(starts.begin(), mask + 1, 0);
    for (const Entry entry : from) ++starts[entry.key >> shift & mask];
    std::exclusive_scan(starts.begin(), starts.begin() + mask + 1, starts.begin(), Index{0});
    for (const Entry entry : from) to[starts[entry.key >> shift & mask]++] = entry;
    entries_.swap(sorted_);
  }
}

void SweepAndPrune::fill_rows(Index count, const Boxes& boxes, const Strips& strips,
                              Workers& workers) {
  const std::size_t padded = std::size_t{count} + kernel::batch_size;
  grow_to(shape_, padded);
  for (auto* row : {&key_, &last_key_, &first_strip_}) grow_to(*row, padded);
  for (auto* rows : {&box_, &old_}) {
    for (auto& row : *rows) grow_to(row, padded);
  }
  std::fill_n(key_.begin() + count, kernel::batch_size, std::numeric_limits<std::int32_t>::max());

  workers.for_each(count, rows_per_task, [&](Index first, Index last, int) {
    const auto put = [](std::array<std::vector<float>, 4>& rows, Index i, const Aabb& box) {
      rows[0][i] = box.min.x;
      rows[1][i] = box.min.y;
      rows[2][i] = box.max.x;
      rows[3][i] = box.max.y;
    };
    for (Index i = first; i < last; ++i) {
      const Index coming =
          entries_[std::min(i + 2 * prefetch_distance, count - 1)].shape & ~begins_here;
      prefetch_start(boxes.proxies[coming]);
      prefetch_start(boxes.moved.old[coming]);

      const Entry entry = entries_[i];
      const Index shape = entry.shape & ~begins_here;
      const Aabb box = boxes.proxies[shape].box;
      const Aabb old = boxes.moved.before(shape, boxes.proxies[shape]);
      shape_[i] = shape;
      key_[i] = static_cast<std::int32_t>(entry.key);
      last_key_[i] = static_cast<std::int32_t>(
          strips.key(strips.strip_of(entry.key), strips.column(box.max.x)));
      first_strip_[i] = (entry.shape & begins_here) != 0 ? -1 : 0;
      put(box_, i, box);
      put(old_, i, old);
    }
  });
}

}  // namespace jounce
