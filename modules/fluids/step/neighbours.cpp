// Which particles each block must look at, and what grains remember of their contacts.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids;

import jounce.physics;
import :cloud;
import :state;
import :step;

namespace jounce::fluids {
namespace {

using kernel::block_size;
using kernel::Window;

/// A block's particles lie in at most as many parts, each with three rows round it.
constexpr std::size_t max_runs = std::size_t{3} * block_size;
/// Only a clump that was made at one point needs more.
constexpr std::size_t max_windows = max_runs + 16;

class WindowFinder {
 public:
  WindowFinder(const Cloud& cloud, Index first)
      : cloud_(cloud),
        rows_(cloud.rows()),
        row_(static_cast<std::size_t>(std::ranges::upper_bound(rows_, first, {}, &GridRow::last) -
                                      rows_.begin())) {}

  /// In order, and without repeats. Blocks must come in order.
  std::span<Window> of(Run block) {
    std::size_t count = 0;
    for (Index i = block.first; i < block.last;) {
      for (; rows_[row_].last <= i; ++row_) cursors_ = {};
      const Index end = end_of_part(i, std::min(block.last, rows_[row_].last));
      for (std::size_t near = std::max<std::size_t>(row_, 1) - 1;
           near < std::min(row_ + 2, rows_.size()); ++near) {
        if (std::abs(rows_[near].row - rows_[row_].row) > 1) continue;
        Run& run = cursors_[near + 1 - row_];
        run.first = skip_to(run.first, rows_[near], cloud_.cell(i) - cells_per_support);
        run.last = skip_to(run.last, rows_[near], cloud_.cell(end - 1) + cells_per_support + 1);
        runs_[count++] = run;
      }
      i = end;
    }
    const std::span runs(runs_.data(), count);
    if (!std::ranges::is_sorted(runs, {}, &Run::first)) std::ranges::sort(runs, {}, &Run::first);
    count = 0;
    Index covered = 0;
    for (const Run run : runs) {
      for (covered = std::max(covered, run.first); covered < run.last && count < max_windows;
           ++count) {
        windows_[count].first = covered;
        windows_[count].count = std::min(kernel::window_size, run.last - covered);
        covered += windows_[count].count;
      }
    }
    return {windows_.data(), count};
  }

 private:
  /// The first of a row whose cell is not below this one, which is seldom far past the last such.
  /// Counting is faster than bisection, as it vectorises and does not branch.
  [[nodiscard]] Index skip_to(Index from, const GridRow& row, std::int32_t cell) const {
    constexpr Index stride = 32;
    from = std::max(from, row.first);
    if (from + stride > row.last || cloud_.cell(from + stride - 1) < cell)
      return cloud_.lower_bound({from, row.last}, cell);
    Index below = 0;
    for (const std::int32_t other : cloud_.cells().subspan(from).first<stride>())
      below += other < cell ? 1 : 0;
    return from + below;
  }

  /// A gap ends a part, or spray would have to look at all of the pool beneath it.
  [[nodiscard]] Index end_of_part(Index first, Index last) const {
    constexpr std::int32_t gap = 2 * cells_per_support;
    if (cloud_.cell(last - 1) - cloud_.cell(first) < 3 * gap) return last;
    Index end = first + 1;
    while (end < last && cloud_.cell(end) - cloud_.cell(end - 1) <= gap) ++end;
    return end;
  }

  const Cloud& cloud_;
  std::span<const GridRow> rows_;
  std::size_t row_;
  std::array<Run, 3> cursors_{};  // the last runs of the rows round it
  std::array<Run, max_runs> runs_;
  std::array<Window, max_windows> windows_;
};

}  // namespace

void link_neighbours(const Context& c, const kernel::Kernels& kernels,
                     const kernel::Columns& columns, const kernel::Constants& constants,
                     Run particles, kernel::Chunk& chunk) {
  const Cloud& cloud = c.state.awake;
  WindowFinder finder(cloud, particles.first);
  std::array<kernel::Bonds, block_size> bonds{};
  chunk.max_slip_squared = {};
  for (Index first = particles.first; first < particles.last; first += block_size) {
    const Index block = first / block_size, lanes = std::min(block_size, particles.last - first);
    const std::span windows = finder.of({first, first + lanes});
    kernels.find_neighbours(columns, constants, block, lanes, windows);
    if (constants.any_liquid) kernels.link_liquid(block, windows, chunk);
    if (!constants.any_grains) continue;
    for (Index lane = 0; lane < lanes; ++lane) {
      if (columns.grain_radius[first + lane] > 0)
        bonds[lane] = c.state.bonds[cloud.slot[first + lane]];
    }
    kernels.link_grains(columns, constants, block, windows, bonds, chunk);
  }
}

Load keep_bonds(const Context& c, Run particles, const kernel::Chunk& chunk) {
  const Cloud& cloud = c.state.awake;
  const auto& [rows, windows, first_row] = chunk.grains;
  const std::vector<kernel::GrainContacts>& contacts = chunk.contacts;
  Load load;
  for (Index i = particles.first; i < particles.last; ++i) {
    if (c.work.columns.grain_radius[i] == 0) continue;
    const Index place = i / block_size % kernel::blocks_per_chunk, lane = i % block_size;
    // Each is written to the next place, and kept only if it touches, as that is not predictable.
    std::array<kernel::Bond, std::tuple_size_v<kernel::Bonds> + 1> found{};
    std::size_t count = 0;
    for (Index r = first_row[place]; r < first_row[place + 1] && count + 1 < found.size(); ++r) {
      found[count] = {cloud.slot[windows[r] + (rows[r].words[lane] & kernel::offset_bits)],
                      contacts[r].spring[lane], contacts[r].shear[lane]};
      count += found[count].spring > 0 && found[count].spring <= unlimited ? 1 : 0;
    }
    found[count] = {};
    kernel::Bonds& bonds = c.state.bonds[cloud.slot[i]];
    std::copy_n(found.begin(), bonds.size(), bonds.begin());
    for (const kernel::Bond& bond : bonds) load.add(bond.spring);
  }
  return load;
}

}  // namespace jounce::fluids
