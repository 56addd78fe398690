// Tile layers, as grids of shapes on one body each.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>
module jounce.tiled;

import :layout;
import :plan;
import jounce.check;

namespace jounce::tiled {
namespace {

constexpr std::size_t no_stamp = std::numeric_limits<std::size_t>::max();
/// Whole cells in a row share a shape, up to this many.
constexpr int max_run_length = 16;

auto key_of(const ShapeDef& def) {
  const Material& m = def.material;
  return std::tuple(def.density, m.friction, m.restitution, m.rolling_resistance, m.surface_speed,
                    m.id, def.filter.category, def.filter.mask, def.sensor, def.one_way);
}

class LayerPlanner {
 public:
  LayerPlanner(Planner& planner, std::size_t index, const Traits& traits)
      : planner_(planner),
        map_(planner.map),
        layer_(map_.layers[index]),
        place_(place_of(layer_)),
        traits_(traits),
        reading_(planner.readings[index]),
        scale_(scale_of(planner.def.placement)),
        cell_(map_.cell_size / planner.def.placement.pixels_per_unit),
        plan_{.layer = index, .body = traits.body} {}

  void run() {
    for (const Chunk& chunk : layer_.chunks) add_chunk(chunk);
    if (!plan_.grids.empty() || !plan_.loose.empty()) planner_.terrain.push_back(std::move(plan_));
  }

 private:
  [[nodiscard]] bool y_down() const { return planner_.def.placement.y_down; }

  [[nodiscard]] bool is_cell(const Geometry& geometry) const {
    const auto* box = std::get_if<Box>(&geometry);
    constexpr float relative_tolerance = 1e-4f;  // above rounding, and far under a pixel
    const float tolerance = relative_tolerance * length(cell_);
    return box != nullptr && distance(box->size, cell_) < tolerance &&
           distance(box->center, cell_ / 2) < tolerance;
  }

  Stamp make_stamp(PlacedTile placed) {
    const Tile& tile = map_.tiles[placed.index];
    Traits traits = traits_of(planner_, tile, traits_);
    if (!settle_tile(reading_, tile, traits)) return {};
    // An offset is for pictures that overhang their cells, as tall walls do.
    if (!has_colliders(tile) && map_.tilesets[tile.tileset].offset != Vec2{}) {
      planner_.accept(traits);
      return {{{Box{.size = cell_, .center = cell_ / 2}, traits.shape}}, true};
    }

    const Picture picture = picture_in_cell(map_, placed);
    Affine frame = picture.frame;
    frame.origin += picture.center - Vec2{0, y_down() ? 0 : map_.cell_size.y};
    // Shapes are counted where they are placed. Only work beyond that counts here.
    Stamp stamp{parts_of(planner_, place_of(map_, tile), tile, scale_.after(frame), traits)};
    planner_.shapes -= stamp.parts.size();
    stamp.fills_cell = stamp.parts.size() == 1 && is_cell(stamp.parts[0].geometry);
    return stamp;
  }

  /// Tiles that fill their cells alike share a stamp whatever they look like, so their runs merge.
  std::size_t stamp_of(PlacedTile placed) {
    if (placed.empty()) return no_stamp;
    // The three flips take the low bits.
    const std::uint64_t key = std::uint64_t{placed.index} * 8 + (placed.flip_x ? 4 : 0) +
                              (placed.flip_y ? 2 : 0) + (placed.flip_diagonal ? 1 : 0);
    const auto [known, fresh] = by_tile_.try_emplace(key, no_stamp);
    if (!fresh) return known->second;
    Stamp stamp = make_stamp(placed);
    if (stamp.parts.empty()) return no_stamp;
    known->second = plan_.stamps.size();
    if (stamp.fills_cell)
      known->second = by_def_.try_emplace(key_of(stamp.parts[0].def), known->second).first->second;
    if (known->second < plan_.stamps.size()) return known->second;
    for (const Part& part : stamp.parts)
      overhang_ = merge(overhang_, bounds(Convex(part.geometry)));
    plan_.stamps.push_back(std::move(stamp));
    return known->second;
  }

  /// The stamp's number in a grid, or 0 if the grid cannot hold it.
  TileId admit(TileGridDef& grid, std::size_t index) {
    const Stamp& stamp = plan_.stamps[index];
    if (stamp.parts.size() > 1) return 0;
    const auto [known, fresh] = in_grid_.try_emplace(index, 0);
    if (fresh && grid.tiles.size() < std::numeric_limits<TileId>::max()) {
      grid.tiles.push_back({.shape = stamp.parts[0].def});
      if (!stamp.fills_cell) grid.tiles.back().geometry = stamp.parts[0].geometry;
      known->second = static_cast<TileId>(grid.tiles.size());
    }
    return known->second;
  }

  void add_chunk(const Chunk& chunk) {
    // A grid's rows go along the world's +y, so with y up they come in the other order.
    const Cell least{chunk.first.column, chunk.first.row + (y_down() ? 0 : chunk.rows)};
    TileGridDef grid{.columns = chunk.columns,
                     .rows = chunk.rows,
                     .cell_size = cell_,
                     .origin = scale_(layer_.offset + corner_of(map_, least)),
                     .tiles = {},
                     .cells = std::vector<TileId>(chunk.cells.size())};
    in_grid_ = {};
    const std::size_t before = planner_.shapes;
    for (std::size_t i = 0; i < chunk.cells.size(); ++i) {
      const std::size_t index = stamp_of(chunk.cells[i]);
      if (index == no_stamp) continue;
      const Cell cell = cell_of(chunk, i);
      put(grid,
          {cell.column - least.column, y_down() ? cell.row - least.row : least.row - 1 - cell.row},
          index);
    }
    if (planner_.shapes == before) return;
    check_extent(grid);
    if (grid.tiles.empty()) return;
    planner_.enforce(place_, validate(grid));
    plan_.grids.push_back(std::move(grid));
  }

  void put(TileGridDef& grid, Cell cell, std::size_t index) {
    const std::size_t at = static_cast<std::size_t>(cell.row) * grid.columns + cell.column;
    const TileId id = grid.cells[at] = admit(grid, index);
    if (id == 0) plan_.loose.emplace_back(index, corner_in(grid, cell));
    const bool extends_run = id != 0 && plan_.stamps[index].fills_cell &&
                             cell.column % max_run_length != 0 && grid.cells[at - 1] == id;
    if (!extends_run) planner_.count_shapes(place_, plan_.stamps[index].parts.size());
  }

  [[nodiscard]] Vec2 corner_in(const TileGridDef& grid, Cell cell) const {
    return grid.origin +
           times({static_cast<float>(cell.column), static_cast<float>(cell.row)}, cell_);
  }

  void check_extent(const TileGridDef& grid) const {
    const Vec2 far = corner_in(grid, {grid.columns, grid.rows});
    const Aabb box{grid.origin + overhang_.min, far + overhang_.max};
    planner_.check_reach(place_, box);
    planner_.check_reach(place_, {box.min + plan_.body.position, box.max + plan_.body.position});
    const Vec2 extent = max(max(far, -far), max(grid.origin, -grid.origin));
    constexpr float min_ratio = 1e-6f;  // a cell is then some ten roundings of a float across
    if (!(cell_.x > extent.x * min_ratio && cell_.y > extent.y * min_ratio))
      planner_.fail(place_, "it has solid tiles a million cells or more from the map's origin");
  }

  Planner& planner_;
  const Map& map_;
  const Layer& layer_;
  std::string place_;
  Traits traits_;
  Reading reading_;
  Affine scale_;
  Vec2 cell_;  ///< In the world's units.
  TerrainPlan plan_;
  Aabb overhang_{};  ///< Around every stamp so far.
  std::unordered_map<std::uint64_t, std::size_t> by_tile_;
  std::map<decltype(key_of({})), std::size_t> by_def_;
  std::map<std::size_t, TileId> in_grid_;
};

}  // namespace

void plan_terrain(Planner& planner) {
  for (std::size_t i = 0; i < planner.map.layers.size(); ++i) {
    const Layer& layer = planner.map.layers[i];
    if (layer.chunks.empty()) continue;
    const Traits traits = traits_of(planner, layer);
    if (takes_part(layer, traits)) LayerPlanner(planner, i, traits).run();
  }
}

}  // namespace jounce::tiled
