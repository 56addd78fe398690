// What to draw of a layer.
module;
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>
module jounce.tiled;

import :layout;
import jounce.check;

namespace jounce::tiled {
namespace {

/// Of an image that repeats, along each axis and in all, so that a tiny image in a wide view
/// cannot take all the memory.
constexpr int max_repeats = 4096;
constexpr int max_total_repeats = 1 << 18;

/// The tile that another shows at some time. Both are indices in `Map::tiles`.
std::uint32_t frame_at(const Map& map, std::uint32_t index, Seconds time) {
  const Tile& tile = map.tiles[index];
  double period = 0;
  for (const AnimationFrame& frame : tile.animation) period += frame.duration.count();
  if (!(period > 0)) return index;
  double left = std::fmod(double{time.count()}, period);
  if (left < 0) left += period;
  for (const AnimationFrame& frame : tile.animation) {
    left -= frame.duration.count();
    if (left < 0 && frame.tile < map.tiles.size()) return frame.tile;
  }
  return index;
}

/// The steps of a grid that meet a span, among `count` from `first`: the first and one past the
/// last.
std::pair<int, int> steps_within(double low, double high, double step, int first, int count) {
  const auto limited = [&](double at) {
    return at > first ? static_cast<int>(std::min<double>(at, first + count)) : first;
  };
  return {limited(std::floor(low / step)), limited(std::floor(high / step) + 1)};
}

class Painter {
 public:
  Painter(const Map& map, const Layer& layer, const Placement& placement, const Aabb& view,
          Seconds time)
      : map_(map), layer_(layer), placement_(placement), view_(view), time_(time) {
    const Vec2 from_origin = placement.to_map(view.center()) - map.parallax_origin;
    const Vec2 shift = times(from_origin, Vec2{1, 1} - layer.parallax);
    scrolled_.position = scale_of(placement)(shift);
  }

  /// How far parallax moves what has no body.
  [[nodiscard]] const Transform& scrolled() const { return scrolled_; }
  std::vector<Sprite> take() { return std::move(sprites_); }

  // In these, `moved` takes things from where the map has them to where they are drawn.

  void add_cells(const Transform& moved) {
    float overhang = 0;
    for (const Tileset& set : map_.tilesets) {
      const Vec2 size = max(set.tile_size, map_.cell_size);
      const float most = std::max(size.x, size.y);
      // The offset is scaled with a tile that is fitted to its cell.
      overhang = std::max(overhang, most + length(set.offset) * (set.fit_grid ? most : 1));
    }
    const Aabb seen = inflate(seen_of_layer(moved), overhang);
    std::vector<std::pair<Cell, PlacedTile>> cells;
    for (const Chunk& chunk : layer_.chunks) gather(chunk, seen, cells);

    const RenderOrder order = map_.render_order;
    const int across = order == RenderOrder::left_down || order == RenderOrder::left_up ? -1 : 1;
    const int down = order == RenderOrder::right_up || order == RenderOrder::left_up ? -1 : 1;
    if (order != RenderOrder::right_down || layer_.chunks.size() > 1) {
      std::ranges::stable_sort(cells, {}, [&](const auto& one) {
        return std::pair(one.first.row * down, one.first.column * across);
      });
    }
    for (const auto& [cell, placed] : cells) {
      const Picture picture = picture_in_cell(map_, placed);
      const Vec2 center = layer_.offset + corner_of(map_, cell) + picture.center;
      add(tile_sprite(placed, center, picture.size, 0), 1, moved);
    }
  }

  void add_object(const Object& object, const Transform& moved) {
    if (object.kind != ObjectKind::tile || !object.visible) return;
    require(is_valid(map_, object.tile));
    const Vec2 size = picture_in_box(map_, object.tile, object.size).size;
    Sprite sprite = tile_sprite(object.tile, object.position, size, object.angle);
    sprite.object = &object;
    add(sprite, object.opacity, moved);
  }

  void add_image() {
    if (!layer_.image) return;
    require(*layer_.image < map_.images.size());
    const Vec2 size = map_.images[*layer_.image].size;
    if (!(size.x > 0 && size.y > 0)) return;
    const Aabb seen = seen_of_layer(scrolled_);
    const auto copies = [](bool repeats, float low, float high, float step) {
      // As far each way as leaves their sums within an int.
      const auto [first, end] = steps_within(low, high, step, -(1 << 29), 1 << 30);
      return repeats ? std::pair(first, std::min(end, first + max_repeats)) : std::pair(0, 1);
    };
    const auto [left, right] = copies(layer_.repeat_x, seen.min.x, seen.max.x, size.x);
    const auto [top, bottom] = copies(layer_.repeat_y, seen.min.y, seen.max.y, size.y);
    for (int row = top; row < bottom && (row - top) * (right - left) < max_total_repeats; ++row) {
      for (int column = left; column < right; ++column) {
        const Vec2 place{static_cast<float>(column) + 0.5f, static_cast<float>(row) + 0.5f};
        const Vec2 center = layer_.offset + times(place, size);
        add({.image = layer_.image, .source = {{}, size}, .center = center, .size = size}, 1,
            scrolled_);
      }
    }
  }

 private:
  static void require(bool valid) {
    Check("tiled::sprites")
        .that(valid,
              "the layer has a tile or image that the map lacks, or a chunk of the wrong size")
        .enforce();
  }

  /// The view, in pixels from the layer's origin.
  [[nodiscard]] Aabb seen_of_layer(const Transform& moved) const {
    const Aabb box =
        bounds_of(moved.to_local(view_.center()), view_.size(), moved.rotation.angle());
    const Vec2 a = placement_.to_map(box.min) - layer_.offset;
    const Vec2 b = placement_.to_map(box.max) - layer_.offset;
    return {min(a, b), max(a, b)};
  }

  void gather(const Chunk& chunk, const Aabb& seen,
              std::vector<std::pair<Cell, PlacedTile>>& cells) const {
    require(is_valid(chunk));
    const auto [left, right] =
        steps_within(seen.min.x, seen.max.x, map_.cell_size.x, chunk.first.column, chunk.columns);
    const auto [top, bottom] =
        steps_within(seen.min.y, seen.max.y, map_.cell_size.y, chunk.first.row, chunk.rows);
    for (int row = top; row < bottom && left < right; ++row) {
      const std::size_t start = static_cast<std::size_t>(row - chunk.first.row) * chunk.columns;
      for (int column = left; column < right; ++column) {
        const PlacedTile placed = chunk.cells[start + (column - chunk.first.column)];
        if (placed.empty()) continue;
        require(is_valid(map_, placed));
        cells.emplace_back(Cell{column, row}, placed);
      }
    }
  }

  /// Swapping x and y is a vertical flip and then a quarter turn, which also swaps the other flips.
  [[nodiscard]] Sprite tile_sprite(PlacedTile placed, Vec2 center, Vec2 size, float angle) const {
    const Tile& shown = map_.tiles[frame_at(map_, placed.index, time_)];
    return {.image = shown.image,
            .source = shown.source,
            .center = center,
            .size = size,
            .angle = placed.flip_diagonal ? angle + pi / 2 : angle,
            .flip_x = placed.flip_diagonal ? placed.flip_y : placed.flip_x,
            .flip_y = placed.flip_diagonal ? !placed.flip_x : placed.flip_y,
            .tile = placed.index};
  }

  /// Takes a sprite from the map's pixels to the world, and keeps it if it is in view.
  void add(Sprite sprite, float opacity, const Transform& moved) {
    sprite.center = moved.to_world(placement_.to_world(sprite.center));
    sprite.size /= placement_.pixels_per_unit;
    sprite.angle = angle_in_world(placement_, sprite.angle);
    if (moved.rotation != Rotation{}) sprite.angle += moved.rotation.angle();
    const float alpha = static_cast<float>(layer_.tint.a) * layer_.opacity * opacity;
    sprite.tint = layer_.tint.with_alpha(static_cast<std::uint8_t>(std::lround(alpha)));
    if (overlaps(view_, bounds_of(sprite.center, sprite.size, sprite.angle)))
      sprites_.push_back(sprite);
  }

  const Map& map_;
  const Layer& layer_;
  const Placement& placement_;
  Aabb view_;
  Seconds time_;
  Transform scrolled_;
  std::vector<Sprite> sprites_;
};

/// How a body has moved since it was at `start`. Nothing if it is gone.
std::optional<Transform> movement_of(Body body, const Transform& start) {
  if (!body.valid() || !body.enabled()) return std::nullopt;
  const Transform now = body.render_transform();
  return now == start ? Transform{} : now * inverse(start);
}

}  // namespace

std::vector<Sprite> sprites(const Map& map, const Level& level, std::size_t layer, const Aabb& view,
                            Seconds time) {
  Check("tiled::sprites")
      .count("layer", static_cast<std::int64_t>(layer), 0, std::ssize(map.layers) - 1)
      .within("view.min", view.min, 1e30f)
      .within("view.max", view.max, 1e30f)
      .finite("time", time.count())
      .enforce();
  const Layer& shown = map.layers[layer];
  if (!shown.visible) return {};
  const Placement& placement = level.placement;
  Painter painter(map, shown, placement, view, time);
  painter.add_image();

  const auto terrain = std::ranges::find(level.terrain, layer, &Level::Terrain::layer);
  const std::optional<Transform> of_cells = terrain == level.terrain.end()
                                                ? painter.scrolled()
                                                : movement_of(terrain->body, {placement.origin});
  if (of_cells && !shown.chunks.empty()) painter.add_cells(*of_cells);

  auto thing = std::ranges::lower_bound(level.things, layer, {}, &Level::Thing::layer);
  for (std::size_t i = 0; i < shown.objects.size(); ++i) {
    const Object& object = shown.objects[i];
    std::optional<Transform> moved = painter.scrolled();
    if (thing != level.things.end() && thing->layer == layer && thing->object == i) {
      moved = movement_of((thing++)->body,
                          {placement.to_world(object.position),
                           Rotation::from_angle(angle_in_world(placement, object.angle))});
    }
    if (moved) painter.add_object(object, *moved);
  }
  return painter.take();
}

std::vector<Sprite> sprites(const Map& map, std::size_t layer, const Aabb& view, Seconds time) {
  return sprites(map, Level{}, layer, view, time);
}

}  // namespace jounce::tiled
