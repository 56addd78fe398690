// What to draw of a map.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>
export module jounce.tiled:sprites;

import :map;
import :level;
import jounce.draw;

export namespace jounce::tiled {

/// A picture to draw: take `source` from the image, flip it, stretch it to `size` upright on the
/// screen, and turn it about its centre.
struct Sprite {
  std::optional<std::size_t> image{};  ///< In `Map::images`. Nothing for a tile that has none.
  Aabb source{};                       ///< In the image's pixels.
  Vec2 center{};
  Vec2 size{};
  float angle = 0;  ///< Radians, from +x toward +y, as a body's.
  bool flip_x = false;
  bool flip_y = false;
  Color tint{255, 255, 255};              ///< To multiply by. Its alpha includes the opacity.
  std::uint32_t tile = PlacedTile::none;  ///< In `Map::tiles`: as placed, whatever frame shows.
  const Object* object = nullptr;         ///< The map's tile object that it shows, if any.
};

/// What a camera that sees `view` shows of `map.layers[layer]`, back to front and in the map's
/// pixels, with parallax applied and animations at `time`. A hidden layer has none.
[[nodiscard]] std::vector<Sprite> sprites(const Map& map, std::size_t layer, const Aabb& view,
                                          Seconds time = {});

/// The same, with the view and the sprites in the world's units. Whatever has a body is drawn at
/// that body's render pose, and not at all once the body is destroyed or disabled.
[[nodiscard]] std::vector<Sprite> sprites(const Map& map, const Level& level, std::size_t layer,
                                          const Aabb& view, Seconds time = {});

}  // namespace jounce::tiled
