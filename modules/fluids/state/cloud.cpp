module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids;

import jounce.physics;
import :cloud;

namespace jounce::fluids {
namespace {

/// Fewer particles than this are not worth sharing among threads.
constexpr Index least_shared = 4096;

/// Sorts `b.order` by these keys, by counting unless they lie far apart. Equals keep their order.
void sort_by(std::span<const std::int32_t> keys, SortBuffers& b) {
  constexpr std::size_t most_counts_per_key = 16;
  std::int32_t low = keys[0], high = keys[0];
  for (const std::int32_t key : keys) low = std::min(low, key), high = std::max(high, key);
  const auto range = static_cast<std::size_t>(high - low) + 1;
  if (range > most_counts_per_key * keys.size()) {
    std::ranges::stable_sort(b.order, {}, [&](Index i) { return keys[i]; });
    return;
  }
  b.counts.assign(range + 1, 0);
  for (const Index i : b.order) ++b.counts[keys[i] - low + 1];
  std::partial_sum(b.counts.begin(), b.counts.end(), b.counts.begin());
  b.other.resize(b.order.size());
  for (const Index i : b.order) b.other[b.counts[keys[i] - low]++] = i;
  std::swap(b.order, b.other);
}

template <class T>
void permute(std::vector<T>& column, std::span<const Index> order, std::vector<T>& spare) {
  spare.resize(order.size() + kernel::padding);
  const T* const from = column.data();
  T* const to = spare.data();
  for (std::size_t i = 0; i < order.size(); ++i) to[i] = from[order[i]];
  std::fill_n(to + order.size(), kernel::padding, T{});
  std::swap(column, spare);
}

}  // namespace

Member Cloud::operator[](Index i) const {
  return {position(i), velocity(i), stress[i], relaxed[i], slot[i], substance[i]};
}

void Cloud::push_back(const Member& member) {
  const Index i = size_++;
  const std::size_t length = std::size_t{size_} + kernel::padding;
  for (std::vector<float>* column : floats()) column->resize(length);
  slot.resize(length);
  substance.resize(length);
  set_position(i, member.position);
  set_velocity(i, member.velocity);
  stress[i] = member.stress;
  relaxed[i] = member.relaxed;
  slot[i] = member.slot;
  substance[i] = member.substance;
  has_holes_ = has_holes_ || member.slot == none;
}

void Cloud::set_scale(float support) {
  per_row_ = 1 / support;
  per_cell_ = cells_per_support / support;
}

void Cloud::sort(const World& world, float support, SortBuffers& b) {
  set_scale(support);
  b.rows.resize(size_);
  b.cells.resize(size_);
  std::transform(y.begin(), y.begin() + size_, b.rows.begin(), [&](float v) { return row_at(v); });
  std::transform(x.begin(), x.begin() + size_, b.cells.begin(),
                 [&](float v) { return cell_at(v); });
  b.order.resize(size_);
  std::iota(b.order.begin(), b.order.end(), 0);
  if (has_holes_) std::erase_if(b.order, [&](Index i) { return slot[i] == none; });
  if (!b.order.empty()) {
    sort_by(b.cells, b);
    sort_by(b.rows, b);
  }
  size_ = sorted_ = static_cast<Index>(b.order.size());
  has_holes_ = false;

  const auto list_rows = [&] {
    rows_.clear();
    const auto row_of = [&](Index i) { return b.rows[i]; };
    for (auto at = b.order.begin(); at != b.order.end();) {
      const auto end = std::ranges::upper_bound(at, b.order.end(), row_of(*at), {}, row_of);
      rows_.push_back({row_of(*at), static_cast<Index>(at - b.order.begin()),
                       static_cast<Index>(end - b.order.begin())});
      at = end;
    }
    cells_.resize(size_);
    std::ranges::transform(b.order, cells_.begin(), [&](Index i) { return b.cells[i]; });
  };
  const std::array columns = floats();
  const std::size_t tasks = columns.size() + 2;
  world.parallel_for(tasks, size_ < least_shared ? tasks : 1,
                     [&](std::size_t task, std::size_t end) {
                       for (; task < end; ++task) {
                         if (task < columns.size()) {
                           permute(*columns[task], b.order, b.floats[task]);
                         } else if (task == columns.size()) {
                           permute(slot, b.order, b.slots);
                           permute(substance, b.order, b.substances);
                         } else {
                           list_rows();
                         }
                       }
                     });
}

bool Cloud::assume_sorted(Index count, float support) {
  if (count > size_) return false;
  set_scale(support);
  sorted_ = count;
  rows_.clear();
  cells_.clear();
  for (Index i = 0; i < count; ++i) {
    const std::int32_t row = row_at(y[i]);
    cells_.push_back(cell_at(x[i]));
    if (i > 0 && std::pair(row, cells_[i]) < std::pair(rows_.back().row, cells_[i - 1]))
      return false;
    if (i == 0 || rows_.back().row != row) rows_.push_back({row, i, i});
    ++rows_.back().last;
  }
  return true;
}

std::span<const GridRow> Cloud::rows_between(float low, float high) const {
  const auto first = std::ranges::lower_bound(rows_, row_at(low), {}, &GridRow::row);
  return {first, std::ranges::upper_bound(first, rows_.end(), row_at(high), {}, &GridRow::row)};
}

}  // namespace jounce::fluids
