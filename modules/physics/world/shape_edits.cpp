// The life of a shape, and of the shapes that a tile grid is made of.
module;
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :contact_record;
import :edits;
import :grids;
import :mass;
import :shapes;
import :table;
import :world_impl;

namespace jounce {
namespace {

void build_runs(WorldImpl& w, Index grid, CellRun cells) {
  for (int column = cells.first; column < cells.last;) {
    const Cell cell{column, cells.row};
    column = w.grids.run_around(grid, cell).last;
    const TileId tile = w.grids.tile(grid, cell);
    if (tile == 0) continue;
    const Index core =
        w.grids.acquire_core(grid, {cell.row, cell.column, column}, w.shapes.edit_cores());
    const Index shape = w.shapes.add(w.grids[grid].body, core, w.grids.kinds(grid)[tile - 1].shape);
    register_shape(w, shape);
    w.grids.edit_cell(grid, w.grids[grid].index_of(cell)).shape = shape;
  }
}

void destroy_runs(WorldImpl& w, Index grid, Index first_cell, Index last_cell) {
  for (Index cell = first_cell; cell < last_cell; ++cell) {
    if (w.grids.cells(grid)[cell].shape == none) continue;
    const Index shape = std::exchange(w.grids.edit_cell(grid, cell).shape, none);
    withdraw_shape_mass(w.tuning, w.shapes, w.bodies, shape);
    destroy_shape(w, shape);
  }
}

/// The first cell of a shape's run, if it is of this grid. A shape's first corner is that of its
/// kind, moved by the cell's least corner.
std::optional<Cell> first_cell_of(const WorldImpl& w, Index grid, Index shape) {
  const GridFrame& frame = w.grids[grid];
  for (const TileKind& kind : w.grids.kinds(grid)) {
    const Vec2 own = kind.core == none ? Vec2{} : w.shapes.cores().view(kind.core).corners[0].point;
    const Vec2 low = w.shapes.convex(shape).corners[0].point - own - frame.origin;
    const float column = std::floor(low.x / frame.cell_size.x + 0.5f);
    const float row = std::floor(low.y / frame.cell_size.y + 0.5f);
    if (!(column >= 0 && column < static_cast<float>(frame.columns) && row >= 0 &&
          row < static_cast<float>(frame.rows)))
      continue;
    const Cell cell{static_cast<int>(column), static_cast<int>(row)};
    if (w.grids.cells(grid)[frame.index_of(cell)].shape == shape) return cell;
  }
  return std::nullopt;
}

void empty_run(WorldImpl& w, Index grid, Cell first) {
  const CellRun run = w.grids.run_around(grid, first);
  for (int column = run.first; column < run.last; ++column)
    w.grids.edit_cell(grid, w.grids[grid].index_of({column, run.row})) = {};
}

}  // namespace

ShapeRecord shape_record_for(const WorldImpl& w, Index body, const ShapeDef& def) {
  return shape_record(def, inverse(w.bodies[body].rotation) * -w.tuning.settings.gravity);
}

void register_shape(WorldImpl& w, Index shape) {
  const Index body = w.shapes.body(shape);
  add_shape_mass(w.tuning, w.shapes, w.bodies, shape);
  w.broad_phase.fit(shape);
  if (w.shapes.count_of(body) == 2) w.contacts.update_materials_of(body);  // it has seams now
  // A body that was added asleep, and has nothing to do with any other, stays so while it is built.
  if (w.sleep.next_asleep(body) != body || w.contacts.count_of(body) > 0 ||
      w.joints.graph().degree(body) > 0)
    w.sleep.wake(body);
}

void destroy_shape(WorldImpl& w, Index shape) {
  const Index body = w.shapes.body(shape);
  w.sleep.wake(body);
  w.sleep.wake_neighbours_of_shape(shape);
  w.contacts.for_each_of_shape(shape,
                               [&](Index slot, Index) { w.contacts.remove(slot, w.events); });
  w.shapes.remove(shape);
  w.broad_phase.remove(shape);
  if (w.shapes.count_of(body) == 1) w.contacts.update_materials_of(body);
}

void update_shape_contacts(WorldImpl& w, Index shape) {
  w.sleep.wake(w.shapes.body(shape));
  w.sleep.wake_neighbours_of_shape(shape);
  w.contacts.for_each_of_shape(shape,
                               [&](Index slot, Index) { w.contacts.update_materials(slot); });
}

void refilter_shape(WorldImpl& w, Index shape) {
  update_shape_contacts(w, shape);
  w.contacts.for_each_of_shape(shape, [&](Index slot, Index) {
    const ContactPair& pair = w.contacts.pair(slot);
    if (!w.filter.may_collide(pair.shape_a, pair.shape_b) ||
        !w.filter.user_allows(pair.shape_a, pair.shape_b))
      w.contacts.remove(slot, w.events);
  });
  w.broad_phase.refilter(shape);
}

Index create_grid(WorldImpl& w, Index body, const TileGridDef& def) {
  std::vector<TileKind> kinds;
  for (const TileDef& tile : def.tiles) {
    TileKind& kind = kinds.emplace_back(TileKind{.shape = shape_record_for(w, body, tile.shape)});
    if (!tile.geometry) continue;
    set_sidedness(kind.shape, *tile.geometry);
    kind.core = w.shapes.edit_cores().acquire(Convex(*tile.geometry));
  }
  const float meter = w.tuning.settings.units_per_meter;
  const Vec2 cell_size = def.cell_size == Vec2{} ? Vec2{meter, meter} : def.cell_size;
  const Index grid =
      w.grids.add({body, def.columns, def.rows, cell_size, def.origin}, kinds, def.cells);
  build_grid_shapes(w, grid);
  return grid;
}

void build_grid_shapes(WorldImpl& w, Index grid) {
  for (int row = 0; row < w.grids[grid].rows; ++row)
    build_runs(w, grid, {row, 0, w.grids[grid].columns});
}

void destroy_grid_shapes(WorldImpl& w, Index grid) {
  destroy_runs(w, grid, 0, w.grids[grid].cell_count());
}

void destroy_grid(WorldImpl& w, Index grid) {
  destroy_grid_shapes(w, grid);
  w.grids.remove(grid, w.shapes.edit_cores());
}

void replace_tile(WorldImpl& w, Index grid, Cell cell, TileId tile) {
  if (w.grids.tile(grid, cell) == tile) return;
  const GridFrame frame = w.grids[grid];
  const CellRun before = w.grids.run_around(grid, cell);
  w.grids.edit_cell(grid, frame.index_of(cell)).tile = tile;
  const CellRun after = w.grids.run_around(grid, cell);
  const CellRun changed{cell.row, std::min(before.first, after.first),
                        std::max(before.last, after.last)};
  destroy_runs(w, grid, frame.index_of({changed.first, cell.row}),
               frame.index_of({changed.last, cell.row}));
  build_runs(w, grid, changed);
  if (w.bodies[frame.body].type != BodyType::fixed)
    settle_mass(w.tuning, w.shapes, w.bodies, frame.body);
}

void release_from_grid(WorldImpl& w, Index shape) {
  w.shapes.edit(shape).tile = false;
  const Results<Index> grids = w.grids.on(w.shapes.body(shape));
  for (const Index grid : grids) {
    if (const auto cell = first_cell_of(w, grid, shape)) return empty_run(w, grid, *cell);
  }
  // Rounding hides the cell of a tile whose geometry lies millions of cells from it.
  for (const Index grid : grids) {
    const auto cells = w.grids.cells(grid);
    const auto at =
        static_cast<int>(std::ranges::find(cells, shape, &GridCell::shape) - cells.begin());
    const int columns = w.grids[grid].columns;
    if (std::cmp_less(at, cells.size())) return empty_run(w, grid, {at % columns, at / columns});
  }
}

}  // namespace jounce
