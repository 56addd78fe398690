module;
#include <span>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :cores;
import :grids;
import :slots;
import :table;
import :transfer;

namespace jounce {
namespace {

/// Cells. Runs do not cross multiples of this, so a change to one cell remakes only a few shapes.
constexpr int longest_run = 16;

}  // namespace

Index Grids::add(const GridFrame& frame, std::span<const TileKind> kinds,
                 std::span<const TileId> tiles) {
  const Index grid = slots_.acquire();
  put(grid, frame, kinds, tiles);
  return grid;
}

void Grids::put(Index grid, const GridFrame& frame, std::span<const TileKind> kinds,
                std::span<const TileId> tiles) {
  Record& record = records_.grow_and_edit(grid);
  record.frame = frame;
  record.kind_count = size_of(kinds);
  // A slot keeps its storage when its grid is destroyed, for the next grid that fits.
  if (frame.cell_count() > record.cell_capacity) {
    record.first_cell = size_of(cells_);
    record.cell_capacity = frame.cell_count();
    cells_.grow(cells_.size() + frame.cell_count());
  }
  if (record.kind_count > record.kind_capacity) {
    record.first_kind = size_of(kinds_);
    record.kind_capacity = record.kind_count;
  }
  for (Index i = 0; i < record.kind_count; ++i) {
    kinds_.put(record.first_kind + i, kinds[i]);
    kinds_.edit(record.first_kind + i).shape.tile = true;
  }
  for (Index i = 0; i < frame.cell_count(); ++i)
    edit_cell(grid, i) = {.tile = tiles.empty() ? TileId{0} : tiles[i]};
  ++count_on_.grow_and_edit(frame.body);
}

void Grids::remove(Index grid, Cores& cores) {
  for (const TileKind& kind : kinds(grid)) {
    if (kind.core != none) cores.release(kind.core);
  }
  --count_on_.edit(records_[grid].frame.body);
  slots_.release(grid);
}

CellRun Grids::run_around(Index grid, Cell cell) const {
  const TileId own = tile(grid, cell);
  const auto same = [&](int column) { return tile(grid, {column, cell.row}) == own; };
  CellRun run{cell.row, cell.column, cell.column + 1};
  if (own == 0 || kinds(grid)[own - 1].core != none) return run;
  while (run.first % longest_run != 0 && same(run.first - 1)) --run.first;
  while (run.last % longest_run != 0 && run.last < (*this)[grid].columns && same(run.last))
    ++run.last;
  return run;
}

Index Grids::acquire_core(Index grid, CellRun run, Cores& cores) const {
  const GridFrame& frame = (*this)[grid];
  // Neighbours compute their shared side alike, so they are exactly flush.
  const auto corner = [&](int column, int row) {
    return frame.origin + Vec2{static_cast<float>(column) * frame.cell_size.x,
                               static_cast<float>(row) * frame.cell_size.y};
  };
  const Vec2 low = corner(run.first, run.row);
  const Vec2 high = corner(run.last, run.row + 1);
  const Index own = kinds(grid)[tile(grid, {run.first, run.row}) - 1].core;
  if (own == none) {
    const SmallVector<Corner, 4> box{
        {low, {0, -1}}, {{high.x, low.y}, {1, 0}}, {high, {0, 1}}, {{low.x, high.y}, {-1, 0}}};
    return cores.acquire({box});
  }
  SmallVector<Corner, kernel::max_corners> corners = cores.view(own).corners;
  for (Corner& moved : corners) moved.point += low;
  return cores.acquire({corners, cores[own].radius});
}

void Grids::transfer(StateTransfer& parts) { parts(slots_, records_, cells_, kinds_, count_on_); }

void Grids::adopt_slots(Slots slots) { slots_ = std::move(slots); }

}  // namespace jounce
