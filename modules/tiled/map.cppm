// A map as plain data. Lengths are in pixels with y down, so positive angles turn clockwise.
module;
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
export module jounce.tiled:map;

import :properties;
import jounce.draw;

export namespace jounce::tiled {

/// The picture of a tileset, a tile or an image layer.
struct Image {
  std::filesystem::path path{};        ///< Ready to open, though the file may be missing.
  Vec2 size{};                         ///< Zero if it is not known.
  std::optional<Color> transparent{};  ///< A colour that is not to be drawn.
  std::vector<std::byte>
      embedded{};  ///< The bytes of its file, if they are in the map. It then has no path.
};

/// A tile as a cell or an object shows it. The diagonal flip, which swaps x and y, comes first.
struct PlacedTile {
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  std::uint32_t index = none;  ///< In `Map::tiles`.
  bool flip_x = false;
  bool flip_y = false;
  bool flip_diagonal = false;

  [[nodiscard]] constexpr bool empty() const { return index == none; }
  constexpr bool operator==(const PlacedTile&) const = default;
};

enum class ObjectKind : std::uint8_t {
  rectangle,
  ellipse,
  capsule,
  polygon,
  polyline,
  point,
  tile,
  text,
};

/// What a text object says.
struct Text {
  std::string words{};
  float size = 16;  ///< The height of the font.
  Color color{};
};

/// An object of a layer, or a collision shape of a tile. Its template has been applied, and it has
/// the class and the properties of its tile unless it sets its own.
struct Object {
  int id = 0;  ///< 0 in old maps, whose objects have none.
  std::string name{};
  std::string class_name{};
  ObjectKind kind = ObjectKind::rectangle;
  Vec2 position{};             ///< Of its centre, with its layer's offset included.
  Vec2 size{};                 ///< Before it is turned. For a polygon or polyline, of its bounds.
  float angle = 0;             ///< Radians, about `position`.
  std::vector<Vec2> points{};  ///< Of a polygon or polyline: from `position`, before the turn.
  PlacedTile tile{};
  Text text{};
  bool visible = true;
  float opacity = 1;  ///< 0 to 1.
  Properties properties{};
};

/// One frame of an animated tile.
struct AnimationFrame {
  std::uint32_t tile = 0;  ///< In `Map::tiles`.
  Seconds duration{};
};

/// A tile of a tileset.
struct Tile {
  std::size_t tileset = 0;  ///< In `Map::tilesets`.
  int id = 0;               ///< Within its tileset, as the editor shows it.
  std::string class_name{};
  std::optional<std::size_t> image{};       ///< In `Map::images`.
  Aabb source{};                            ///< Its part of the image. Without one, just its size.
  std::vector<AnimationFrame> animation{};  ///< Loops. Empty for a still tile.
  std::vector<Object> colliders{};          ///< From the tile's top left corner.
  Properties properties{};
};

struct Tileset {
  std::string name{};
  std::string class_name{};
  std::filesystem::path path{};  ///< Its own file, or the map's if it is embedded.
  Vec2 tile_size{};              ///< The greatest width and height of its tiles.
  Vec2 offset{};                 ///< Moves its tiles, and their colliders with them.
  bool fit_grid = false;         ///< In tile layers, its tiles are scaled to the size of a cell.
  bool keep_aspect = false;      ///< Scaled tiles keep their proportions, and are centred.
  Properties properties{};
};

/// A rectangle of cells. A finite map has one for each tile layer.
struct Chunk {
  Cell first{};  ///< Its top left cell. Negative in parts of an infinite map.
  int columns = 0;
  int rows = 0;
  std::vector<PlacedTile> cells{};  ///< Row by row from the top.
};

enum class LayerKind : std::uint8_t { tiles, objects, image };

/// A layer, with all that it inherits from the groups around it.
struct Layer {
  int id = 0;
  std::string name{};
  std::string class_name{};
  LayerKind kind = LayerKind::tiles;
  Vec2 offset{};
  Vec2 parallax{1, 1};  ///< How fast it scrolls: 0 stays with the camera.
  float opacity = 1;    ///< 0 to 1.
  Color tint{255, 255, 255};
  bool visible = true;
  Properties properties{};

  std::vector<Chunk> chunks{};         ///< Of a tile layer.
  std::vector<Object> objects{};       ///< Of an object layer, back to front.
  std::optional<std::size_t> image{};  ///< Of an image layer, in `Map::images`.
  bool repeat_x = false;               ///< Of an image layer.
  bool repeat_y = false;
  std::vector<std::string> groups{};  ///< The names of those around it, the outermost first.
  std::optional<Aabb> map_bounds{};   ///< In a world, those of the map that it came from.
};

/// The way that the cells of a layer are drawn, which shows where large tiles overlap.
enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

/// What `load_map` reads.
struct Map {
  std::filesystem::path path{};
  std::string class_name{};
  Vec2 cell_size{};
  /// A finite map's grid. For an infinite one, the box around its occupied cells and its objects.
  Aabb bounds{};
  bool infinite = false;
  RenderOrder render_order = RenderOrder::right_down;
  Vec2 parallax_origin{};
  std::optional<Color> background{};
  Properties properties{};

  std::vector<Image> images{};  ///< Each once.
  std::vector<Tileset> tilesets{};
  std::vector<Tile> tiles{};    ///< Of all the tilesets.
  std::vector<Layer> layers{};  ///< Back to front. Groups are dissolved into their layers.
  /// What was lost in reading it, such as a tile that has been deleted. `add_level` repeats these.
  std::vector<std::string> warnings{};

  /// Null if there is none. These search the whole map, and point into its `layers`.
  [[nodiscard]] const Object* find_object(int id) const;
  [[nodiscard]] const Layer* find_layer(std::string_view name) const;
  [[nodiscard]] std::vector<const Object*> objects_of_class(std::string_view name) const;
};

}  // namespace jounce::tiled
