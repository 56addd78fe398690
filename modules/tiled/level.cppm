// Making a map's bodies in a world.
module;
#include <cstddef>
#include <optional>
#include <string>
#include <vector>
export module jounce.tiled:level;

import :map;
import jounce.arena;
import jounce.factory;
import jounce.physics;

export namespace jounce::tiled {

/// How a map lies in a world. The default suits a world in pixels with y down.
struct Placement {
  float pixels_per_unit = 1;  ///< 0.001 to 1e6.
  bool y_down = true;         ///< Whether the world's +y is down the screen, as the map's is.
  Vec2 origin{};              ///< Where the map's (0, 0) goes. Within `World::range`.

  [[nodiscard]] constexpr Vec2 to_world(Vec2 pixel) const {
    return origin + Vec2{pixel.x, y_down ? pixel.y : -pixel.y} / pixels_per_unit;
  }
  [[nodiscard]] constexpr Vec2 to_map(Vec2 point) const {
    const Vec2 pixel = (point - origin) * pixels_per_unit;
    return {pixel.x, y_down ? pixel.y : -pixel.y};
  }
  [[nodiscard]] constexpr Aabb to_world(const Aabb& pixels) const {
    const Vec2 a = to_world(pixels.min);
    const Vec2 b = to_world(pixels.max);
    return {min(a, b), max(a, b)};
  }
};

/// For `add_level`.
struct LevelDef {
  Placement placement{};
  /// If the map marks nothing as solid, the tile layers that do not look like scenery are.
  bool guess_solid = true;
  std::size_t max_shapes = std::size_t{1} << 21;  ///< A level that needs more is an `Error`.
  /// Where the map does not say what is solid, go also by what its layers and objects are named: a
  /// coin's hit box is then a sensor, and a spawn marker is no wall. A property of the wrong kind
  /// is only a warning. Without this, a warning names each place that it would change.
  bool infer = false;
};

/// What a map became in a world. Scripts and set-ups may since have destroyed any of the bodies.
struct Level {
  struct Terrain {
    std::size_t layer = 0;  ///< In `Map::layers`.
    Body body{};            ///< Its origin is that of the map.
  };
  struct Thing {
    std::size_t layer = 0;   ///< In `Map::layers`.
    std::size_t object = 0;  ///< In that layer's `objects`.
    int id = 0;              ///< As `Object::id`.
    Body body{};             ///< Its origin is the object's centre.
  };

  Placement placement{};
  rewinding::Rewound<std::vector<Terrain>>
      terrain{};  ///< One for each tile layer with anything solid in it.
  rewinding::Rewound<std::vector<Thing>>
      things{};  ///< One for each object that got a body, in the map's order.
  rewinding::Rewound<std::vector<std::string>>
      unknown_classes{};                                    ///< Of objects: each once, sorted.
  rewinding::Rewound<std::vector<std::string>> warnings{};  ///< Sentences for the level's author.

  /// The body of an object, if it got one and that still exists.
  [[nodiscard]] std::optional<Body> find_body(int object_id) const;
};

/// Adds a map's terrain and objects. An object whose class names a body type of the registry is
/// made by that type. After an `Error`, the world is as it was.
Level add_level(World& world, const Map& map, const Registry& registry, const LevelDef& def = {});
Level add_level(World& world, const Map& map, const LevelDef& def = {});

}  // namespace jounce::tiled
