module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

constexpr std::int64_t most_cells = std::int64_t{1} << 26;

const GridRecord& record_of(const TileGrid& grid, std::string_view call) {
  return reading(grid, call).grids[grid.index()];
}

Check& check_cell(Check& check, const GridRecord& grid, Cell cell) {
  return check.count("cell.column", cell.column, 0, grid.columns - 1)
      .count("cell.row", cell.row, 0, grid.rows - 1);
}

}  // namespace

std::optional<Error> validate(const TileGridDef& def) {
  Check check("TileGridDef");
  const std::int64_t cells = std::int64_t{def.columns} * def.rows;
  const auto kinds = static_cast<std::int64_t>(def.tiles.size());
  check.count("columns", def.columns, 1, most_cells)
      .count("rows", def.rows, 1, most_cells)
      .count("columns times rows", cells, 1, most_cells);
  if (def.cell_size != Vec2{})
    check.positive("cell_size.x", def.cell_size.x).positive("cell_size.y", def.cell_size.y);
  check.finite("origin", def.origin).count("the number of tiles", kinds, 1, 65'535);
  for (const TileDef& tile : def.tiles) {
    check.also(validate(tile.shape));
    if (tile.geometry) check.also(validate(*tile.geometry));
  }
  if (!def.cells.empty()) {
    check.count("the number of cells", static_cast<std::int64_t>(def.cells.size()), cells, cells);
    check.count("the greatest of cells", std::ranges::max(def.cells), 0, kinds);
  }
  return check.error();
}

TileGrid Body::add_tile_grid(const TileGridDef& def) const {
  WorldImpl& s = writing(*this, "Body::add_tile_grid");
  s.enforce(validate(def));
  for (const TileDef& tile : def.tiles) enforce_shape_def(s, tile.shape);
  const Vec2 cell =
      def.cell_size == Vec2{} ? Vec2{1, 1} * s.settings.units_per_meter : def.cell_size;
  const Vec2 far = def.origin + Vec2{cell.x * static_cast<float>(def.columns),
                                     cell.y * static_cast<float>(def.rows)};
  const Vec2 extent = max(max(far, -far), max(def.origin, -def.origin));
  s.enforce(Check("TileGridDef")
                .within("its farthest corner", extent, s.tuning.range)
                .that(cell.x > extent.x * 1e-6f && cell.y > extent.y * 1e-6f,
                      "its cells are too small to tell apart so far from the body's origin"));
  return Access::make<TileGrid>(s, create_grid(s, index(), def));
}

bool TileGrid::valid() const { return Access::valid(*this); }

void TileGrid::destroy() const {
  WorldImpl& s = writing(*this, "TileGrid::destroy");
  destroy_grid(s, index());
  recount_mass(s, s.grids[index()].body);
}

Body TileGrid::body() const {
  return body_handle(reading(*this, "TileGrid::body"), record_of(*this, "TileGrid::body").body);
}
int TileGrid::columns() const { return record_of(*this, "TileGrid::columns").columns; }
int TileGrid::rows() const { return record_of(*this, "TileGrid::rows").rows; }

TileId TileGrid::tile(Cell cell) const {
  const WorldImpl& s = reading(*this, "TileGrid::tile");
  const GridRecord& grid = s.grids[index()];
  Check check("TileGrid::tile");
  s.enforce(check_cell(check, grid, cell));
  return s.cells[cell_index(grid, cell)].tile;
}

void TileGrid::set_tile(Cell cell, TileId tile) const {
  WorldImpl& s = writing(*this, "TileGrid::set_tile");
  Check check("TileGrid::set_tile");
  s.enforce(check_cell(check, s.grids[index()], cell)
                .count("tile", tile, 0, s.grids[index()].kind_count));
  jounce::set_tile(s, index(), cell, tile);
}

std::optional<Cell> TileGrid::cell_at(Vec2 point) const {
  const GridRecord& grid = record_of(*this, "TileGrid::cell_at");
  const Vec2 local = body().to_local(point) - grid.origin;
  const float column = std::floor(local.x / grid.cell_size.x);
  const float row = std::floor(local.y / grid.cell_size.y);
  const bool on_grid = column >= 0 && row >= 0 && column < static_cast<float>(grid.columns) &&
                       row < static_cast<float>(grid.rows);
  if (!on_grid) return std::nullopt;
  return Cell{static_cast<int>(column), static_cast<int>(row)};
}

Vec2 TileGrid::center_of(Cell cell) const {
  const GridRecord& grid = record_of(*this, "TileGrid::center_of");
  return body().to_world(grid.origin +
                         Vec2{(static_cast<float>(cell.column) + 0.5f) * grid.cell_size.x,
                              (static_cast<float>(cell.row) + 0.5f) * grid.cell_size.y});
}

}  // namespace jounce
