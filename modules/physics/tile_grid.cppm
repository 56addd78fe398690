// Terrain that is made of tiles.
module;
#include <cstdint>
#include <optional>
#include <vector>
export module jounce.physics:tile_grid;

import jounce.arena;
import jounce.geometry;
import :body;
import :handle;
import :shape;

export namespace jounce {

/// One kind of tile.
struct TileDef {
  /// With the cell's least corner as origin. Nothing means the whole cell.
  std::optional<Geometry> geometry{};
  ShapeDef shape{};
};

/// 0 is an empty cell, and n is `TileGridDef::tiles[n - 1]`.
using TileId = std::uint16_t;

/// For `Body::add_tile_grid`.
struct TileGridDef {
  int columns = 0;   ///< Along +x. At least 1, and columns times rows is at most 2^26.
  int rows = 0;      ///< Along +y. At least 1.
  Vec2 cell_size{};  ///< Zero means one metre square. Otherwise each is above 0.
  Vec2 origin{};     ///< The least corner of cell (0, 0), in the body's frame.
  /// The kinds of tile, 1 to 65,535 of them.
  rewinding::Rewound<std::vector<TileDef>> tiles{TileDef{}};
  rewinding::Rewound<std::vector<TileId>> cells{};  ///< Row by row, or none to start empty.
};

[[nodiscard]] std::optional<Error> validate(const TileGridDef& def);

/// A place in a grid, counted from 0.
struct Cell {
  int column = 0;
  int row = 0;

  constexpr bool operator==(const Cell&) const = default;
};

/// A grid of tiles on a body. Up to 16 whole-cell tiles of one kind in a row share a shape; those
/// shapes belong to the grid, which replaces them when their cells change.
class TileGrid : public Handle<TileGrid> {
 public:
  [[nodiscard]] bool valid() const;
  void destroy() const;
  [[nodiscard]] Body body() const;

  [[nodiscard]] int columns() const;
  [[nodiscard]] int rows() const;
  /// A cell that is outside the grid is an `Error`.
  [[nodiscard]] TileId tile(Cell cell) const;
  void set_tile(Cell cell, TileId tile) const;

  /// The cell at a point of the world, if the point is on the grid.
  [[nodiscard]] std::optional<Cell> cell_at(Vec2 point) const;
  /// In the world.
  [[nodiscard]] Vec2 center_of(Cell cell) const;
  /// Their counterparts for large worlds.
  [[nodiscard]] std::optional<Cell> precise_cell_at(PrecisePoint point) const;
  [[nodiscard]] PrecisePoint precise_center_of(Cell cell) const;
};

}  // namespace jounce
