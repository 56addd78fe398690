// Tilesets, their tiles and their images.
module;
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :element;
import :layout;
import :reader;
import :values;
import jounce.check;

namespace jounce::tiled {
namespace {

Vec2 read_size(const Element& element, std::string_view width, std::string_view height,
               Vec2 fallback = {}) {
  const auto side = [&](std::string_view name, float otherwise) {
    const int given = element.integer(name, 0, max_side, 0);
    return given > 0 ? static_cast<float>(given) : otherwise;
  };
  return {side(width, fallback.x), side(height, fallback.y)};
}

std::uint32_t add_tile(Reader& reader, const Element& user, std::size_t tileset, int id) {
  // Twice its size for a growing vector's spare room, and a node of the table that finds it.
  reader.spend(user, 2 * sizeof(Tile) + 64);
  reader.map.tiles.push_back(
      {.tileset = tileset, .id = id, .source = {{}, reader.map.tilesets[tileset].tile_size}});
  const auto index = static_cast<std::uint32_t>(reader.map.tiles.size() - 1);
  return reader.sheets[tileset].others[id] = index;
}

std::optional<std::uint32_t> tile_of(Reader& reader, const Element& user, std::size_t tileset,
                                     int id) {
  const Sheet& sheet = reader.sheets[tileset];
  if (id < sheet.count) return sheet.first + static_cast<std::uint32_t>(id);
  if (const auto found = sheet.others.find(id); found != sheet.others.end()) return found->second;
  if (sheet.unbounded) return add_tile(reader, user, tileset, id);
  return std::nullopt;
}

/// Makes the tiles of a tileset that is cut from one image, or that has no images at all.
void cut_sheet(Reader& reader, const Element& element, std::size_t tileset) {
  const Vec2 size = reader.map.tilesets[tileset].tile_size;
  const std::optional<std::size_t> image = read_image(reader, element);
  const Vec2 whole = image ? reader.map.images[*image].size : Vec2{};
  const int margin = element.integer("margin", 0, max_side, 0);
  const int spacing = element.integer("spacing", 0, max_side, 0);
  const auto fitting = [&](float room, float side) -> std::int64_t {
    return std::max(static_cast<int>(room) - margin + spacing, 0) /
           (static_cast<int>(side) + spacing);
  };
  std::int64_t columns = element.whole("columns", 0, largest_tile_id, 0);
  if (columns == 0 && whole.x > 0) columns = fitting(whole.x, size.x);
  const std::int64_t count = std::max(
      element.whole("tilecount", 0, largest_tile_id, 0),
      whole.y > 0 ? std::min<std::int64_t>(columns * fitting(whole.y, size.y), largest_tile_id)
                  : 0);

  reader.spend(element, static_cast<std::size_t>(count) * 2 * sizeof(Tile));
  Sheet& sheet = reader.sheets[tileset];
  sheet.first = static_cast<std::uint32_t>(reader.map.tiles.size());
  sheet.count = static_cast<int>(count);
  sheet.unbounded = count == 0;
  const Vec2 pitch = size + Vec2{1, 1} * static_cast<float>(spacing);
  for (int id = 0; id < sheet.count; ++id) {
    Tile tile{.tileset = tileset, .id = id, .source = {{}, size}};
    if (image && columns > 0) {
      const std::int64_t row = id / columns;
      const Vec2 place{static_cast<float>(id % columns), static_cast<float>(row)};
      const Vec2 corner = times(place, pitch) + Vec2{1, 1} * static_cast<float>(margin);
      tile.image = image;
      tile.source = {corner, corner + size};
    }
    if (!(tile.source.size().x > 0 && tile.source.size().y > 0))
      element.fail(join({"tile ", id, " lies too far out in its image"}));
    reader.map.tiles.push_back(std::move(tile));
  }
}

void read_tile(Reader& reader, const Element& element, std::size_t tileset) {
  const int id = element.integer("id", 0, largest_tile_id);
  std::optional<std::uint32_t> index = tile_of(reader, element, tileset, id);
  if (!index) index = add_tile(reader, element, tileset, id);
  // A collider's template can bring in more tiles, so no reference is held across this.
  const std::optional<Element> group = element.child("objectgroup");
  std::vector<Object> colliders;
  if (group) colliders = read_objects(reader, *group, {}, group->vector("offsetx", "offsety"));

  Tile& tile = reader.map.tiles[*index];
  if (group) tile.colliders = std::move(colliders);
  if (!element.class_name().empty()) tile.class_name = element.class_name();
  tile.properties = read_properties(reader, element, tile.properties);
  if (const std::optional<std::size_t> image = read_image(reader, element)) {
    const Vec2 whole = reader.map.images[*image].size;
    const Vec2 corner = read_size(element, "x", "y");
    const Vec2 fallback = whole.x > 0 && whole.y > 0 ? whole : tile.source.size();
    tile.image = image;
    tile.source = {corner, corner + read_size(element, "width", "height", fallback)};
    Vec2& largest = reader.map.tilesets[tileset].tile_size;
    largest = max(largest, tile.source.size());
  }
}

void read_animation(Reader& reader, const Element& element, std::size_t tileset) {
  const std::optional<Element> animation = element.child("animation");
  if (!animation) return;
  std::vector<AnimationFrame> frames;
  for (const Element& frame : animation->children("frame")) {
    const std::optional<std::uint32_t> shown =
        tile_of(reader, frame, tileset, frame.integer("tileid", 0, largest_tile_id));
    if (!shown) {
      reader.lose(frame, "frame", "its tile is not in this tileset, so it is left out");
      continue;
    }
    const auto milliseconds = static_cast<float>(frame.integer("duration", 0, largest_id));
    frames.push_back({*shown, Seconds(milliseconds / 1000)});
  }
  const int id = element.integer("id", 0, largest_tile_id);
  const std::uint32_t index = *tile_of(reader, element, tileset, id);
  reader.map.tiles[index].animation = std::move(frames);
}

Vec2 read_anchor(const Element& element) {
  const int chosen =
      element.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left",
                                         "center", "right", "bottomleft", "bottom", "bottomright"});
  if (chosen == 0) return {0, 1};
  // The alignments are a grid of three by three, row by row.
  const int row = (chosen - 1) / 3;
  return Vec2{static_cast<float>((chosen - 1) % 3), static_cast<float>(row)} / 2;
}

std::size_t read_tileset(Reader& reader, const Element& element) {
  const std::size_t index = reader.map.tilesets.size();
  const std::optional<Element> offset = element.child("tileoffset");
  reader.spend(element, 2 * (sizeof(Tileset) + sizeof(Sheet)) + element.file().native().size() * 8);
  reader.map.tilesets.push_back(
      {.name = std::string(element.text("name")),
       .class_name = std::string(element.class_name()),
       .path = element.file(),
       .tile_size = read_size(element, "tilewidth", "tileheight", reader.map.cell_size),
       .offset = offset ? offset->vector("x", "y") : Vec2{},
       .fit_grid = element.choice("tilerendersize", {"tile", "grid"}) == 1,
       .keep_aspect = element.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1,
       .properties = read_properties(reader, element)});
  reader.sheets.push_back({.anchor = read_anchor(element)});

  const std::vector<Element> tiles = element.children("tile");
  const auto has_image = [](const Element& one) { return one.child("image").has_value(); };
  if (has_image(element) || std::ranges::none_of(tiles, has_image))
    cut_sheet(reader, element, index);
  for (const Element& tile : tiles) read_tile(reader, tile, index);
  for (const Element& tile : tiles) read_animation(reader, tile, index);
  return index;
}

std::size_t read_tileset_file(Reader& reader, const Element& user) {
  const std::filesystem::path path = user.path("source");
  const std::string key = utf8(path);
  if (!reader.tilesets.contains(key)) {
    with_file(reader, path, "tileset", &user, [&](const Element& root) {
      reader.tilesets.emplace(key, read_tileset(reader, root));
    });
  }
  return reader.tilesets.at(key);
}

std::optional<std::size_t> read_embedded_image(Reader& reader, const Element& element) {
  const std::optional<Element> data = element.child("data");
  if (!data) return std::nullopt;
  if (data->text("encoding") != "base64") data->refuse("encoding", "base64");
  reader.spend(element, 2 * sizeof(Image) + 2 * data->content().size());
  std::vector<unsigned char> bytes;
  if (const auto problem = syntax::decode_base64(data->content(), bytes)) data->fail(*problem);
  const std::span file = std::as_bytes(std::span(bytes));
  const Vec2 measured = measure_image(std::string(bytes.begin(), bytes.end()));
  reader.map.images.push_back({.size = read_size(element, "width", "height", measured),
                               .transparent = element.color("trans"),
                               .embedded = {file.begin(), file.end()}});
  return reader.map.images.size() - 1;
}

}  // namespace

std::optional<std::size_t> read_image(Reader& reader, const Element& owner) {
  const std::optional<Element> element = owner.child("image");
  if (!element) return std::nullopt;
  if (element->text("source").empty()) return read_embedded_image(reader, *element);
  Image image{.path = element->path("source"),
              .size = read_size(*element, "width", "height"),
              .transparent = element->color("trans")};
  // With another transparent colour it is another texture.
  const std::string key =
      (image.transparent ? as_text(*image.transparent) : "") + ":" + utf8(image.path);
  const auto [entry, fresh] = reader.images.emplace(key, reader.map.images.size());
  if (fresh) {
    reader.spend(*element, 2 * sizeof(Image) + key.size() * sizeof(image.path));
    if (image.size.x == 0 || image.size.y == 0) image.size = measure_image(reader, image.path);
    reader.map.images.push_back(std::move(image));
  } else if (reader.map.images[entry->second].size == Vec2{}) {
    reader.map.images[entry->second].size = image.size;
  }
  return entry->second;
}

Numbering read_tilesets(Reader& reader, const Element& owner) {
  Numbering numbering;
  for (const Element& element : owner.children("tileset")) {
    const auto first = static_cast<std::uint32_t>(element.integer("firstgid", 1, largest_tile_id));
    // An empty tileset shares its first id with the next, which then takes its place.
    numbering[first] = element.text("source").empty() ? read_tileset(reader, element)
                                                      : read_tileset_file(reader, element);
  }
  return numbering;
}

std::optional<PlacedTile> find_tile(Reader& reader, const Element& user, const Numbering& numbering,
                                    std::uint32_t global_id) {
  const std::uint32_t id = global_id & largest_tile_id;
  if (id == 0) return PlacedTile{};
  const auto after = numbering.upper_bound(id);
  if (after == numbering.begin()) return std::nullopt;
  const auto [first, tileset] = *std::prev(after);
  const auto index = tile_of(reader, user, tileset, static_cast<int>(id - first));
  if (!index) return std::nullopt;
  return PlacedTile{.index = *index,
                    .flip_x = (global_id >> 31 & 1) != 0,
                    .flip_y = (global_id >> 30 & 1) != 0,
                    .flip_diagonal = (global_id >> 29 & 1) != 0};
}

std::string no_such_tile(std::uint32_t global_id) {
  return join({"tile ", global_id & largest_tile_id, " is in none of the tilesets"});
}

}  // namespace jounce::tiled
