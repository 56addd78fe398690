module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>
module jounce.physics;

import jounce.check;
import :edits;
import :grids;
import :mass;
import :table;
import :world_impl;

namespace jounce {
namespace {

/// Half a gigabyte of cells.
constexpr std::int64_t most_cells = std::int64_t{1} << 26;
/// About ten times the rounding of a float at the far corner.
constexpr float min_relative_cell = 1e-6f;

const GridFrame& record_of(const TileGrid& grid, std::string_view call) {
  return reading(grid, call).grids[grid.index()];
}

Check& check_cell(Check& check, const GridFrame& grid, Cell cell) {
  return check.count("cell.column", cell.column, 0, grid.columns - 1)
      .count("cell.row", cell.row, 0, grid.rows - 1);
}

}  // namespace

std::optional<Error> validate(const TileGridDef& def) {
  const StandardFloats floats;
  Check check("TileGridDef");
  const std::int64_t cells = std::int64_t{def.columns} * def.rows;
  const auto kinds = static_cast<std::int64_t>(def.tiles.size());
  check.count("columns", def.columns, 1, most_cells)
      .count("rows", def.rows, 1, most_cells)
      .count("columns times rows", cells, 1, most_cells);
  if (def.cell_size != Vec2{})
    check.positive("cell_size.x", def.cell_size.x).positive("cell_size.y", def.cell_size.y);
  check.finite("origin", def.origin)
      .count("the number of tiles", kinds, 1, std::numeric_limits<TileId>::max());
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

Check& check_frame(Check& check, const GridFrame& frame, float range) {
  const Vec2 cell = frame.cell_size;
  const Vec2 far = frame.origin + Vec2{cell.x * static_cast<float>(frame.columns),
                                       cell.y * static_cast<float>(frame.rows)};
  const Vec2 extent = max(max(far, -far), max(frame.origin, -frame.origin));
  return check.within("its farthest corner", extent, range)
      .that(cell.x > extent.x * min_relative_cell && cell.y > extent.y * min_relative_cell,
            "its cells are too small to tell apart so far from the body's origin");
}

TileGrid Body::add_tile_grid(const TileGridDef& def) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::add_tile_grid");
  w.guard.enforce(validate(def));
  for (const TileDef& tile : def.tiles) enforce_shape_def(w, tile.shape);
  const Vec2 cell =
      def.cell_size == Vec2{} ? Vec2{1, 1} * w.tuning.settings.units_per_meter : def.cell_size;
  Check check("TileGridDef");
  w.guard.enforce(
      check_frame(check, {index(), def.columns, def.rows, cell, def.origin}, w.tuning.range));
  return w.grids.handle(create_grid(w, index(), def));
}

bool TileGrid::valid() const { return is_valid(*this); }

void TileGrid::destroy() const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "TileGrid::destroy");
  const Index body = w.grids[index()].body;
  destroy_grid(w, index());
  settle_mass(w.tuning, w.shapes, w.bodies, body);
}

Body TileGrid::body() const {
  return reading(*this, "TileGrid::body").bodies.handle(record_of(*this, "TileGrid::body").body);
}
int TileGrid::columns() const { return record_of(*this, "TileGrid::columns").columns; }
int TileGrid::rows() const { return record_of(*this, "TileGrid::rows").rows; }

TileId TileGrid::tile(Cell cell) const {
  const WorldImpl& w = reading(*this, "TileGrid::tile");
  const GridFrame& grid = w.grids[index()];
  Check check("TileGrid::tile");
  w.guard.enforce(check_cell(check, grid, cell));
  return w.grids.tile(index(), cell);
}

void TileGrid::set_tile(Cell cell, TileId tile) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "TileGrid::set_tile");
  Check check("TileGrid::set_tile");
  w.guard.enforce(check_cell(check, w.grids[index()], cell)
                      .count("tile", tile, 0, size_of(w.grids.kinds(index()))));
  replace_tile(w, index(), cell, tile);
}

std::optional<Cell> TileGrid::cell_at(Vec2 point) const {
  const StandardFloats floats;
  return floats.settled(precise_cell_at(PrecisePoint::from(point)));
}

std::optional<Cell> TileGrid::precise_cell_at(PrecisePoint point) const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "TileGrid::cell_at");
  w.guard.enforce(Check("TileGrid::cell_at").place("point", point));
  const GridFrame& grid = w.grids[index()];
  const Vec2 local = body().precise_to_local(point) - grid.origin;
  const float column = std::floor(local.x / grid.cell_size.x);
  const float row = std::floor(local.y / grid.cell_size.y);
  const bool on_grid = column >= 0 && row >= 0 && column < static_cast<float>(grid.columns) &&
                       row < static_cast<float>(grid.rows);
  if (!on_grid) return std::nullopt;
  return floats.settled(Cell{static_cast<int>(column), static_cast<int>(row)});
}

Vec2 TileGrid::center_of(Cell cell) const {
  const StandardFloats floats;
  return floats.settled(precise_center_of(cell).rounded());
}

PrecisePoint TileGrid::precise_center_of(Cell cell) const {
  const StandardFloats floats;
  const GridFrame& grid = record_of(*this, "TileGrid::center_of");
  return floats.settled(body().precise_to_world(
      grid.origin + Vec2{(static_cast<float>(cell.column) + 0.5f) * grid.cell_size.x,
                         (static_cast<float>(cell.row) + 0.5f) * grid.cell_size.y}));
}

}  // namespace jounce
