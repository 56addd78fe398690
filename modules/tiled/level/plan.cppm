// All that a level will add, worked out and checked before the world is touched.
module;
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.tiled:plan;

import :properties;
import :map;
import :level;
import :layout;
import jounce.factory;
import jounce.physics;

namespace jounce::tiled {

/// This many points of an outline count as one shape toward `LevelDef::max_shapes`.
inline constexpr std::size_t points_per_shape = 8;

/// What the properties of a map, a layer, a tile, an object and a collider add up to.
struct Traits {
  std::optional<bool> solid{};
  bool physical = false;  ///< It is one-way or a sensor, or has a body type, so it needs shapes.
  BodyDef body{.type = BodyType::fixed};
  ShapeDef shape{};
  /// The place and cause of a property that was passed over. It may be the game's own, so it
  /// matters only to what collides.
  std::optional<std::pair<std::string, std::string>> misfit{};
};

/// What a layer or an object is for, by its name.
enum class Role : std::uint8_t { unknown, scenery, touchable, marker, ground };

/// What becomes of the things in a layer that have no `solid` property.
struct Reading {
  enum class Colliders : std::uint8_t { solid, sensors, nothing };

  bool plain_tiles = false;                ///< Whether those with no collision shapes are solid.
  Colliders colliders = Colliders::solid;  ///< Of the other tiles.
  bool shapes = true;                      ///< Whether those with no class are solid.
  bool named_shapes = true;                ///< And those of them that have a name.
};

struct Part {
  Geometry geometry{};
  ShapeDef def{};
};

/// The colliders of one tile, flipped one way, from its cell's least corner in the world.
struct Stamp {
  std::vector<Part> parts{};
  bool fills_cell = false;  ///< Its one part is exactly the cell.
};

struct TerrainPlan {
  std::size_t layer = 0;
  BodyDef body{};
  std::vector<Stamp> stamps{};
  std::vector<TileGridDef> grids{};
  /// The stamps that a grid cannot hold, each with its cell's least corner.
  std::vector<std::pair<std::size_t, Vec2>> loose{};
};

struct ThingPlan {
  std::size_t layer = 0;
  std::size_t index = 0;
  const Object* object = nullptr;
  std::string type{};  ///< In the registry. Empty for a body that the level makes itself.
  BodyDef body{};
  std::vector<Part> parts{};
  Options options{};
  /// Options that are to be the bodies of other objects.
  std::vector<std::pair<std::string, const Object*>> links{};
};

struct Planner {
  [[noreturn]] void fail(std::string_view place, std::string_view cause) const;
  void enforce(std::string_view place, const std::optional<Error>& error) const;
  /// A warning about something that was already warned of is only counted.
  void warn(std::string_view place, const std::string& cause);
  /// This one is told of each place.
  void warn_each(std::string_view place, const std::string& cause);
  /// For traits that are about to make shapes.
  void accept(const Traits& traits);
  void count_shapes(std::string_view place, std::size_t count);
  /// Refuses what lies beyond the world's reach.
  void check_reach(std::string_view place, const Aabb& box) const;

  World& world;
  const Map& map;
  const LevelDef& def;
  const Registry* registry = nullptr;

  std::vector<std::string> types{};  ///< Of the registry.
  std::vector<Reading> readings{};   ///< By layer.
  std::vector<TerrainPlan> terrain{};
  std::vector<ThingPlan> things{};
  std::vector<std::string> unknown_classes{};
  std::size_t shapes = 0;
  /// By cause: the first place, and how many there were.
  std::map<std::string, std::pair<std::string, std::size_t>> warnings{};
  std::vector<std::string> single_warnings{};
};

// traits.cpp

Traits traits_of(const Planner& planner, const Layer& layer);
Traits traits_of(const Planner& planner, const Tile& tile, const Traits& of_layer);
/// `outer`, with what a class and its properties change.
Traits refine(const Planner& planner, std::string_view place, Traits outer,
              std::string_view class_name, const Properties& properties);
/// Whether `refine` acts on it.
bool is_trait(std::string_view property);
bool is_trait_class(std::string_view class_name);
std::optional<BodyType> parse_body_type(std::string_view text);
/// Whether anything in a layer with these traits may collide.
bool takes_part(const Layer& layer, const Traits& traits);

// colliders.cpp

/// Whether it has a collision shape that is more than a point.
bool has_colliders(const Tile& tile);
/// The convex pieces of an object's own shape, taken through `frame`. Points and text have none.
std::vector<Geometry> pieces_of(Planner& planner, std::string_view place, const Object& object,
                                const Affine& frame);
/// A tile's collision shapes, or the whole of it if it has none.
std::vector<Part> parts_of(Planner& planner, std::string_view place, const Tile& tile,
                           const Affine& frame, const Traits& traits);
/// The colliders of an object, in the frame of its body.
std::vector<Part> parts_of(Planner& planner, std::string_view place, const Object& object,
                           const Traits& traits);
Geometry translated(Geometry geometry, Vec2 by);

// guess.cpp, terrain.cpp, things.cpp, options.cpp

/// Fills in `readings`, and warns of what is a guess.
void read_intentions(Planner& planner);
/// Whether a tile collides. If it is to be a sensor, `traits` is changed so.
bool settle_tile(const Reading& reading, const Tile& tile, Traits& traits);
void plan_terrain(Planner& planner);
/// The type of the registry that its class names, or nothing.
std::string type_for(const Planner& planner, const Object& object);
void plan_things(Planner& planner);
/// For an object whose class is a type of the registry.
void plan_options(Planner& planner, const std::map<int, const Object*>& objects, ThingPlan& thing);

// names.cpp

Role role_of(std::string_view name);
/// By its own name, or else by that of the nearest group that says.
Role role_of(const Layer& layer);

// plan.cpp

std::string place_of(const Layer& layer);
std::string place_of(const Layer& layer, const Object& object);
std::string place_of(const Map& map, const Tile& tile);
/// A name, cut to what a body can hold.
std::string_view body_name(const std::string& name);

}  // namespace jounce::tiled
