// Tile grids, as shapes on a body.
module;
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

/// Runs do not cross multiples of this, so a change to one cell remakes only a few shapes.
constexpr int longest_run = 16;

const TileKind& tile_kind(const WorldImpl& s, const GridRecord& grid, TileId tile) {
  return s.tile_kinds[grid.first_kind + tile - 1];
}

/// The run of cells that share a shape with `cell`, as its first column and the one after its last.
std::pair<int, int> run_around(const WorldImpl& s, const GridRecord& grid, Cell cell) {
  const auto tile_at = [&](int column) {
    return s.cells[cell_index(grid, {column, cell.row})].tile;
  };
  const TileId tile = tile_at(cell.column);
  int first = cell.column;
  int last = first + 1;
  if (tile == 0 || tile_kind(s, grid, tile).core != none) return {first, last};
  while (first % longest_run != 0 && tile_at(first - 1) == tile) --first;
  while (last % longest_run != 0 && last < grid.columns && tile_at(last) == tile) ++last;
  return {first, last};
}

Index run_core(WorldImpl& s, const GridRecord& grid, const TileKind& kind, Cell first, int last) {
  // Neighbours compute their shared side alike, so they are exactly flush.
  const auto corner = [&](int column, int row) {
    return grid.origin + Vec2{static_cast<float>(column) * grid.cell_size.x,
                              static_cast<float>(row) * grid.cell_size.y};
  };
  const Vec2 low = corner(first.column, first.row);
  const Vec2 high = corner(last, first.row + 1);
  if (kind.core == none) {
    const SmallVector<Corner, 4> box{
        {low, {0, -1}}, {{high.x, low.y}, {1, 0}}, {high, {0, 1}}, {{low.x, high.y}, {-1, 0}}};
    return acquire_core(s, {box});
  }
  SmallVector<Corner, 8> corners = s.core_view(kind.core).corners;
  for (Corner& moved : corners) moved.point += low;
  return acquire_core(s, {corners, s.cores[kind.core].radius});
}

void build_runs(WorldImpl& s, const GridRecord& grid, int row, int first, int last) {
  for (int column = first; column < last;) {
    const Cell cell{column, row};
    column = run_around(s, grid, cell).second;
    const TileId tile = s.cells[cell_index(grid, cell)].tile;
    if (tile == 0) continue;
    const TileKind& kind = tile_kind(s, grid, tile);
    s.cells.edit(cell_index(grid, cell)).shape =
        create_shape(s, grid.body, run_core(s, grid, kind, cell, column), kind.shape);
  }
}

void clear_cells(WorldImpl& s, Index first, Index count) {
  for (Index i = first; i < first + count; ++i) {
    if (s.cells[i].shape == none) continue;
    destroy_shape(s, s.cells[i].shape);
    s.cells.edit(i).shape = none;
  }
}

}  // namespace

Index create_grid(WorldImpl& s, Index body, const TileGridDef& def) {
  const Index index = s.grid_slots.acquire();
  s.grids.grow(std::size_t{index} + 1);
  GridRecord& grid = s.grids.edit(index);
  const auto cell_count = static_cast<Index>(def.columns * def.rows);
  // A slot keeps its storage when its grid is destroyed, for the next grid that fits.
  if (cell_count > grid.cell_capacity) {
    grid.first_cell = size_of(s.cells);
    grid.cell_capacity = cell_count;
    s.cells.grow(s.cells.size() + cell_count);
  }
  grid.kind_count = size_of(def.tiles);
  if (grid.kind_count > grid.kind_capacity) {
    grid.first_kind = size_of(s.tile_kinds);
    grid.kind_capacity = grid.kind_count;
  }
  const float meter = s.settings.units_per_meter;
  grid.body = body;
  grid.columns = def.columns;
  grid.rows = def.rows;
  grid.cell_size = def.cell_size == Vec2{} ? Vec2{meter, meter} : def.cell_size;
  grid.origin = def.origin;
  s.bodies.edit(body).tiled = true;

  Index next_kind = grid.first_kind;
  for (const TileDef& tile : def.tiles) {
    TileKind kind{.shape = shape_record(s, body, tile.shape)};
    kind.shape.tile = true;
    if (tile.geometry) {
      set_sidedness(kind.shape, *tile.geometry);
      kind.core = acquire_core(s, Convex(*tile.geometry));
    }
    s.tile_kinds.put(next_kind++, kind);
  }
  for (Index i = 0; i < cell_count; ++i)
    s.cells.edit(grid.first_cell + i) = {.tile = def.cells.empty() ? TileId{0} : def.cells[i]};
  for (int row = 0; row < grid.rows; ++row) build_runs(s, grid, row, 0, grid.columns);
  return index;
}

void destroy_grid(WorldImpl& s, Index grid) {
  const GridRecord& record = s.grids[grid];
  clear_cells(s, record.first_cell, static_cast<Index>(record.columns * record.rows));
  for (const TileKind& kind : s.tile_kinds.span(record.first_kind, record.kind_count)) {
    if (kind.core != none) release_core(s, kind.core);
  }
  s.grid_slots.release(grid);
}

void set_tile(WorldImpl& s, Index grid, Cell cell, TileId tile) {
  const GridRecord& record = s.grids[grid];
  if (s.cells[cell_index(record, cell)].tile == tile) return;
  const auto before = run_around(s, record, cell);
  s.cells.edit(cell_index(record, cell)).tile = tile;
  const auto after = run_around(s, record, cell);
  const int first = std::min(before.first, after.first);
  const int last = std::max(before.second, after.second);
  clear_cells(s, cell_index(record, {first, cell.row}), static_cast<Index>(last - first));
  build_runs(s, record, cell.row, first, last);
  if (s.motions[record.body].type != BodyType::fixed) recount_mass(s, record.body);
}

}  // namespace jounce
