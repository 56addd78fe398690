// The owner of tile grids: their cells, their kinds of tile, and which shape each run of cells is.
module;
#include <cstddef>
#include <span>
#include <vector>
module jounce.physics:grids;

import jounce.geometry;
import :adjacency;
import :cores;
import :field_list;
import :handle;
import :results;
import :shapes;
import :slots;
import :table;
import :tile_grid;
import :transfer;

namespace jounce {

struct TileKind {
  ShapeRecord shape{};
  Index core = none;  // none for a whole cell
};

/// Where a grid is, and how it is divided.
struct GridFrame {
  Index body = none;
  int columns = 0;
  int rows = 0;
  Vec2 cell_size{};
  Vec2 origin{};

  [[nodiscard]] inline Index cell_count() const { return static_cast<Index>(columns * rows); }
  [[nodiscard]] inline Index index_of(Cell cell) const {
    return static_cast<Index>(cell.row * columns + cell.column);
  }
};

template <>
struct Fields<GridFrame> {
  static constexpr void list(auto& g, auto& field) {
    field(g.body, described(0));
    field(g.columns, described(1));
    field(g.rows, described(2));
    field(g.cell_size, described(3));
    field(g.origin, described(4));
  }
};
static_assert(lists_every_field<GridFrame>());

struct GridPlaces {
  static constexpr FieldUse kinds = described(5);
  static constexpr FieldUse tiles = described(6);
  static constexpr FieldUse shapes = described(7);
};

struct GridCell {
  Index shape = none;  // in the first cell of each run
  TileId tile = 0;
};

/// Cells of one row, from column `first` up to `last`.
struct CellRun {
  int row = 0;
  int first = 0;
  int last = 0;
};

class Grids {
 public:
  inline explicit Grids(WorldImpl* world) : world_(world) {}

  /// With no `tiles`, it is empty. The grid takes over the references to its kinds' cores, and has
  /// no shapes yet.
  Index add(const GridFrame& frame, std::span<const TileKind> kinds, std::span<const TileId> tiles);
  /// Its shapes must be gone. This may move the cells and kinds of the others.
  void remove(Index grid, Cores& cores);
  [[nodiscard]] inline const Slots& slots() const { return slots_; }
  [[nodiscard]] inline TileGrid handle(Index grid) const {
    return Access::handle<TileGrid>(world_, slots_, grid);
  }
  /// The grids of a body, in order of index.
  [[nodiscard]] Results<Index> on(Index body) const;

  inline const GridFrame& operator[](Index grid) const { return records_[grid].frame; }
  [[nodiscard]] inline std::span<const TileKind> kinds(Index grid) const {
    return kinds_.span(records_[grid].first_kind, records_[grid].kind_count);
  }
  /// Row by row.
  [[nodiscard]] inline std::span<const GridCell> cells(Index grid) const {
    return cells_.span(records_[grid].first_cell, records_[grid].frame.cell_count());
  }
  [[nodiscard]] inline TileId tile(Index grid, Cell cell) const {
    return cells(grid)[records_[grid].frame.index_of(cell)].tile;
  }
  inline GridCell& edit_cell(Index grid, Index cell) {
    return cells_.edit(records_[grid].first_cell + cell);
  }

  inline TileKind& edit_kind(Index grid, Index kind) {
    return kinds_.edit(records_[grid].first_kind + kind);
  }
  inline void place(Index grid, Vec2 origin, Vec2 cell_size) {
    records_.edit(grid).frame.origin = origin;
    records_.edit(grid).frame.cell_size = cell_size;
  }
  /// The cells that share a shape with this one.
  [[nodiscard]] CellRun run_around(Index grid, Cell cell) const;
  /// Acquires the geometry of a run that is not empty.
  Index acquire_core(Index grid, CellRun run, Cores& cores) const;

  void transfer(StateTransfer& parts);
  /// For loading: replaces the handles of an empty world, whose grids are then `put`.
  void adopt_slots(Slots slots);
  void put(Index grid, const GridFrame& frame, std::span<const TileKind> kinds,
           std::span<const TileId> tiles);

 private:
  struct Record {
    GridFrame frame{};
    Index first_cell = none;  // none once the grid is gone
    Index first_kind = 0;
    Index kind_count = 0;
  };

  /// The bytes that a grid has in `cells_` and `kinds_`.
  static std::size_t bytes_of(const Record& record);
  void compact();

  WorldImpl* world_;
  Slots slots_;
  Adjacency<Record> records_;  // each is linked to its body
  // A new grid goes at the end of both. Those that are gone leave gaps, until these are compacted.
  Table<GridCell> cells_;
  Table<TileKind> kinds_;
  std::size_t used_bytes_ = 0;
  std::size_t gap_bytes_ = 0;
};

}  // namespace jounce
