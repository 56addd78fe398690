// The state of one call of `load_map`, and the steps that share it.
module;
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled:reader;

import :properties;
import :map;
import :read;
import :element;
import jounce.draw;

namespace jounce::tiled {

/// The four high bits of a global tile id are flags.
inline constexpr int largest_tile_id = 0x0FFF'FFFF;
inline constexpr int largest_id = 0x7FFF'FFFF;
/// Of a cell, a tile or an image, in pixels.
inline constexpr int max_side = 1 << 20;

/// What the reader knows of a tileset beyond `Tileset`.
struct Sheet {
  std::uint32_t first = 0;  ///< The tiles with ids under `count` are in `Map::tiles` from here.
  int count = 0;
  std::map<int, std::uint32_t> others{};
  bool unbounded = false;  ///< Nothing tells how many tiles it has, so any id is one.
  Vec2 anchor{0, 1};       ///< The point of a tile object that its x and y place, from 0 to 1.
};

/// The tilesets of one file, by their first global id.
using Numbering = std::map<std::uint32_t, std::size_t>;

struct Reader {
  explicit Reader(const LoadOptions& limits)
      : options(limits),
        file_bytes(options.max_file_bytes, "bytes of files", "max_file_bytes"),
        cells(options.max_cells, "cells", "max_cells"),
        memory(options.max_memory_bytes, "bytes of memory", "max_memory_bytes") {}

  void spend(const Element& on, std::size_t bytes) {
    if (!memory.spend(bytes)) on.fail(memory.refusal());
  }

  /// Only the first of each `kind` of loss is told, since a map may have millions.
  void lose(const Element& on, const std::string& kind, std::string_view cause) {
    constexpr std::size_t most = 100;
    if (losses.size() < most && losses.insert(kind).second)
      map.warnings.push_back(on.message(cause));
  }

  const LoadOptions& options;
  syntax::Budget file_bytes;
  syntax::Budget cells;
  syntax::Budget memory;
  Map map;
  std::vector<Sheet> sheets;  ///< Beside `map.tilesets`.
  std::vector<std::filesystem::path> open_files;
  // By path, so that each file is read once.
  std::map<std::string, std::size_t> tilesets;
  std::map<std::string, std::size_t> images;
  std::map<std::string, Object> templates;  ///< As `read_draft` leaves them.
  std::set<std::string> losses;
};

// files.cpp

/// Parses a file, whose root must be a `tag`, and hands that to `use`. `from` is the element that
/// asked for it, if one did.
void with_file(Reader& reader, const std::filesystem::path& path, std::string_view tag,
               const Element* from, const std::function<void(const Element&)>& use);
/// From the header of a PNG or JPEG file. Zero for any other.
Vec2 measure_image(Reader& reader, const std::filesystem::path& path);
Vec2 measure_image(std::string_view bytes);

// properties.cpp

/// An element's properties, over those that it inherits.
Properties read_properties(Reader& reader, const Element& owner, const Properties& inherited = {});
Properties inherit(Reader& reader, const Element& owner, const Properties& inherited,
                   const Properties& own);

// tilesets.cpp

/// The image of a tileset, a tile or a layer, if it has one.
std::optional<std::size_t> read_image(Reader& reader, const Element& owner);
/// The tilesets of a map or a template.
Numbering read_tilesets(Reader& reader, const Element& owner);
/// Nothing if the id is in none of the tilesets.
std::optional<PlacedTile> find_tile(Reader& reader, const Element& user, const Numbering& numbering,
                                    std::uint32_t global_id);
std::string no_such_tile(std::uint32_t global_id);

// objects.cpp

/// The objects of a group, back to front, moved by `offset`.
std::vector<Object> read_objects(Reader& reader, const Element& group, const Numbering& numbering,
                                 Vec2 offset);

// layers.cpp

/// Adds the layers in the map's root, or in a group that `outer` describes.
void read_layers(Reader& reader, const Element& parent, const Numbering& numbering,
                 const Layer& outer);

// root.cpp, world.cpp

/// Adds a map's layers, with its origin at `offset`.
void read_map(Reader& reader, const Element& root, Vec2 offset = {});
void read_world(Reader& reader, const Element& root);

}  // namespace jounce::tiled
