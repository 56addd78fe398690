// Where a tile's picture goes. Drawing and colliders both follow this, so they cannot disagree.
module;
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>
module jounce.tiled:layout;

import :map;
import :level;
import jounce.physics;

namespace jounce::tiled {

constexpr Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

/// A map of the plane that keeps lines straight: where the two axes and the origin go.
struct Affine {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 origin{};

  [[nodiscard]] constexpr Vec2 stretch(Vec2 v) const { return x * v.x + y * v.y; }
  [[nodiscard]] constexpr Vec2 operator()(Vec2 point) const { return stretch(point) + origin; }
  /// Applies `first`, then this.
  [[nodiscard]] constexpr Affine after(const Affine& first) const {
    return {stretch(first.x), stretch(first.y), (*this)(first.origin)};
  }
};

/// From an object's own frame to that of its layer or tile.
constexpr Affine frame_of(const Object& object) {
  const Rotation turn = Rotation::from_angle(object.angle);
  return {turn * Vec2{1, 0}, turn * Vec2{0, 1}, object.position};
}

/// From pixels to the world's units, leaving the origin alone.
constexpr Affine scale_of(const Placement& placement) {
  const float scale = 1 / placement.pixels_per_unit;
  return {{scale, 0}, {0, placement.y_down ? scale : -scale}};
}

constexpr float angle_in_world(const Placement& placement, float angle) {
  return placement.y_down ? angle : 0 - angle;
}

constexpr Vec2 corner_of(const Map& map, Cell cell) {
  return times({static_cast<float>(cell.column), static_cast<float>(cell.row)}, map.cell_size);
}

/// The cell of the map that `chunk.cells[index]` is.
inline Cell cell_of(const Chunk& chunk, std::size_t index) {
  const auto columns = static_cast<std::size_t>(chunk.columns);
  return {chunk.first.column + static_cast<int>(index % columns),
          chunk.first.row + static_cast<int>(index / columns)};
}

/// The box around a turned rectangle.
constexpr Aabb bounds_of(Vec2 center, Vec2 size, float angle) {
  const Rotation turn = Rotation::from_angle(angle);
  const Vec2 a = turn * (size / 2);
  const Vec2 b = turn * times(size, {0.5f, -0.5f});
  const Vec2 half = max(max(a, -a), max(b, -b));
  return {center - half, center + half};
}

/// A tile fitted into a box.
struct Picture {
  Vec2 size{};     ///< Before any flip.
  Vec2 center{};   ///< From the box's bottom left corner.
  Affine frame{};  ///< From the tile's own pixels to offsets from `center`, flips included.
};

inline Picture picture_in_box(const Map& map, PlacedTile placed, Vec2 box) {
  const Tile& tile = map.tiles[placed.index];
  const Tileset& tileset = map.tilesets[tile.tileset];
  const Vec2 natural = tile.source.size();
  Vec2 scale{box.x / natural.x, box.y / natural.y};
  if (tileset.keep_aspect) scale = Vec2{1, 1} * std::min(scale.x, scale.y);

  const auto swapped = [&](Vec2 v) { return placed.flip_diagonal ? Vec2{v.y, v.x} : v; };
  const Vec2 mirror{placed.flip_x ? -1.0f : 1.0f, placed.flip_y ? -1.0f : 1.0f};
  Affine frame{times(swapped({scale.x, 0}), mirror), times(swapped({0, scale.y}), mirror)};
  frame.origin = frame.stretch(natural / -2);
  return {.size = times(natural, scale),
          .center = times(swapped(box), {0.5f, -0.5f}) + times(tileset.offset, scale),
          .frame = frame};
}

/// The same for a tile of a layer, with `center` measured from its cell's top left corner.
inline Picture picture_in_cell(const Map& map, PlacedTile placed) {
  const Tile& tile = map.tiles[placed.index];
  const bool fits = map.tilesets[tile.tileset].fit_grid;
  Picture picture = picture_in_box(map, placed, fits ? map.cell_size : tile.source.size());
  picture.center.y += map.cell_size.y;
  return picture;
}

/// A program may have edited the map since it was read, so indices are checked before use.
inline bool is_valid(const Map& map, PlacedTile placed) {
  return placed.index < map.tiles.size() && map.tiles[placed.index].tileset < map.tilesets.size();
}
inline bool is_valid(const Chunk& chunk) {
  constexpr int far = 1 << 30;  // cells; the sum of two such still fits an int
  const auto fits = [&](int first, int count) {
    return first > -far && first < far && count >= 0 && count < far;
  };
  return fits(chunk.first.column, chunk.columns) && fits(chunk.first.row, chunk.rows) &&
         chunk.cells.size() == static_cast<std::size_t>(chunk.columns) * chunk.rows;
}

}  // namespace jounce::tiled
