// Finds new overlaps among all the awake shapes from scratch. The plane is cut into horizontal
// strips, boxes are radix-sorted by strip and then by their left side, and each is swept against
// those that follow it.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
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

using Entry = SweepScratch::Entry;

constexpr int x_bits = 20;
constexpr int strip_bits = 10;
constexpr std::uint32_t strip_count = 1 << strip_bits;  // they wrap round, so outliers cost nothing
constexpr Index begins_here = 1U << 31;

class Grid {
 public:
  explicit Grid(std::span<const AabbTree::Item> items) {
    Aabb all = items.front().box;
    double heights = 0;
    for (const AabbTree::Item& item : items) {
      all = merge(all, item.box);
      heights += item.box.size().y;
    }
    origin_ = all.min;
    const auto strip_height = static_cast<float>(3 * heights / static_cast<double>(items.size()));
    scale_ = {((1 << x_bits) - 2) / std::max(all.size().x, 1e-20f),
              1 / std::max({strip_height, all.size().y * 1e-9f, 1e-20f})};
  }

  [[nodiscard]] std::uint32_t column(float x) const {
    return whole((x - origin_.x) * scale_.x, (1 << x_bits) - 1);
  }
  [[nodiscard]] std::uint32_t strip(float y) const {
    return whole((y - origin_.y) * scale_.y, 2e9f);
  }

 private:
  /// Only a box that is not a number, as nonsense in a save can make, is ever out of range.
  static std::uint32_t whole(float value, float most) {
    return static_cast<std::uint32_t>(std::min(std::max(0.0f, value), most));
  }

  Vec2 origin_;
  Vec2 scale_;
};

void list_entries(SweepScratch& sweep, const Grid& grid) {
  sweep.entries.clear();
  make_room(sweep.entries, sweep.items.size() * 4 / 3);
  for (Index i = 0; i < size_of(sweep.items); ++i) {
    const Aabb& box = sweep.items[i].box;
    const std::uint32_t column = grid.column(box.min.x);
    const std::uint32_t first = grid.strip(box.min.y);
    const std::uint32_t last = std::min(grid.strip(box.max.y), first + strip_count - 1);
    // A box that wraps round all the strips may meet any other for the first time in any of them.
    const Index later = last - first == strip_count - 1 ? i | begins_here : i;
    sweep.entries.push_back({first % strip_count << x_bits | column, i | begins_here});
    for (std::uint32_t strip = first + 1; strip <= last; ++strip)
      sweep.entries.push_back({strip % strip_count << x_bits | column, later});
  }
}

void sort_entries(SweepScratch& sweep) {
  constexpr int digit_bits = 10;
  constexpr std::uint32_t digit_mask = (1 << digit_bits) - 1;
  std::array<std::array<Index, digit_mask + 1>, 3> starts{};
  for (const Entry& entry : sweep.entries) {
    for (int pass = 0; pass < 3; ++pass)
      ++starts[pass][entry.key >> (pass * digit_bits) & digit_mask];
  }
  sweep.sorted.reserve(sweep.entries.capacity());
  sweep.sorted.resize(sweep.entries.size());
  for (int pass = 0; pass < 3; ++pass) {
    Index total = 0;
    for (Index& start : starts[pass]) total += std::exchange(start, total);
    for (const Entry& entry : sweep.entries)
      sweep.sorted[starts[pass][entry.key >> (pass * digit_bits) & digit_mask]++] = entry;
    sweep.entries.swap(sweep.sorted);
  }
}

void lay_out(WorldImpl& s, const Grid& grid) {
  SweepScratch& sweep = s.scratch.sweep;
  const Index count = size_of(sweep.entries);
  const std::size_t padded = std::size_t{count} + kernel::batch_size;
  grow_to(sweep.shape, padded);
  for (auto* row : {&sweep.key, &sweep.last_key, &sweep.first_strip}) grow_to(*row, padded);
  for (auto* rows : {&sweep.box, &sweep.old}) {
    for (auto& row : *rows) grow_to(row, padded);
  }
  std::fill_n(sweep.key.begin() + count, kernel::batch_size,
              std::numeric_limits<std::int32_t>::max());

  s.workers.for_each(count, 2048, [&](Index first, Index last, int) {
    const auto put = [](std::array<std::vector<float>, 4>& rows, Index i, const Aabb& box) {
      rows[0][i] = box.min.x;
      rows[1][i] = box.min.y;
      rows[2][i] = box.max.x;
      rows[3][i] = box.max.y;
    };
    for (Index i = first; i < last; ++i) {
      const Entry entry = sweep.entries[i];
      const AabbTree::Item item = sweep.items[entry.item & ~begins_here];
      sweep.shape[i] = item.id;
      sweep.key[i] = static_cast<std::int32_t>(entry.key);
      sweep.last_key[i] =
          static_cast<std::int32_t>(entry.key >> x_bits << x_bits | grid.column(item.box.max.x));
      sweep.first_strip[i] = (entry.item & begins_here) != 0 ? -1 : 0;
      put(sweep.box, i, item.box);
      put(sweep.old, i, s.scratch.moving[item.id] != 0 ? s.scratch.old_box[item.id] : item.box);
    }
  });
}

}  // namespace

void sweep_awake_shapes(WorldImpl& s) {
  SweepScratch& sweep = s.scratch.sweep;
  sweep.items.clear();
  for (const Index body : s.awake) {
    s.for_each_shape(body,
                     [&](Index shape) { sweep.items.push_back({shape, s.proxies[shape].box}); });
  }
  const Grid grid(sweep.items);
  list_entries(sweep, grid);
  sort_entries(sweep);
  lay_out(s, grid);

  const auto rows = [](const std::array<std::vector<float>, 4>& r) {
    return std::array{r[0].data(), r[1].data(), r[2].data(), r[3].data()};
  };
  const kernel::SweepInput input{sweep.key.data(), sweep.last_key.data(), sweep.first_strip.data(),
                                 rows(sweep.box), rows(sweep.old)};
  s.workers.for_each(size_of(sweep.entries), 512, [&](Index first, Index last, int worker) {
    auto propose = [&](Index i, Index j) {
      propose_pair(s, s.scratch.workers[worker], sweep.shape[i], sweep.shape[j]);
    };
    const auto call = [](void* context, Index i, Index j) {
      (*static_cast<decltype(propose)*>(context))(i, j);
    };
    s.kernels->sweep(input, first, last, call, &propose);
  });
}

}  // namespace jounce
