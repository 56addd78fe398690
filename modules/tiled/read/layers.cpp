// Layers, groups and cells.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :element;
import :layout;
import :reader;
import jounce.check;

namespace jounce::tiled {
namespace {

constexpr int farthest_cell = 1 << 26;

/// `extent` gives the chunk's size, `data` its encoding and `holder` its cells.
Chunk read_chunk(Reader& reader, const Numbering& numbering, Cell first, const Element& extent,
                 const Element& data, const Element& holder) {
  Chunk chunk{.first = first,
              .columns = extent.integer("width", 0, farthest_cell),
              .rows = extent.integer("height", 0, farthest_cell)};
  const std::uint64_t wanted =
      std::uint64_t{static_cast<std::uint32_t>(chunk.columns)} * chunk.rows;
  const auto count = static_cast<std::size_t>(wanted);
  if (wanted > SIZE_MAX / sizeof(PlacedTile) || !reader.cells.spend(count))
    extent.fail(reader.cells.refusal());
  if (count == 0) return chunk;

  std::vector<std::uint32_t> ids;
  if (const auto problem = syntax::decode_cells(holder.content(), data.text("encoding"),
                                                data.text("compression"), count, ids))
    holder.fail(*problem);
  chunk.cells.reserve(count);
  bool has_lost = false;
  for (const std::uint32_t id : ids) {
    const std::optional<PlacedTile> tile = find_tile(reader, holder, numbering, id);
    if (!tile && !std::exchange(has_lost, true)) {
      const auto [column, row] = cell_of(chunk, chunk.cells.size());
      reader.lose(holder, no_such_tile(id),
                  join({"at column ", column, ", row ", row, ", ", no_such_tile(id),
                        ", so that cell and any others like it are empty"}));
    }
    chunk.cells.push_back(tile.value_or(PlacedTile{}));
  }
  return chunk;
}

std::vector<Chunk> read_chunks(Reader& reader, const Element& layer, const Numbering& numbering) {
  std::vector<Chunk> chunks;
  const std::optional<Element> data = layer.child("data");
  if (!data) return chunks;
  for (const Element& part : data->children("chunk")) {
    const Cell first{part.integer("x", -farthest_cell, farthest_cell),
                     part.integer("y", -farthest_cell, farthest_cell)};
    chunks.push_back(read_chunk(reader, numbering, first, part, *data, part));
  }
  const bool blank = reader.map.infinite && syntax::trim(data->content()).empty();
  if (chunks.empty() && !blank)
    chunks.push_back(read_chunk(reader, numbering, {}, layer, *data, *data));
  return chunks;
}

Color multiply(Color a, Color b) {
  // The product of two fractions of 255, rounded to the nearest.
  const auto channel = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
  return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

/// What every kind of layer has, groups too.
Layer read_common(Reader& reader, const Element& element, const Layer& outer) {
  reader.spend(element, 2 * sizeof(Layer) + outer.class_name.size());
  for (const std::string& group : outer.groups)
    reader.spend(element, sizeof(std::string) + group.size());
  const std::string_view own_class = element.class_name();
  Layer layer{.id = element.integer("id", 0, largest_id, 0),
              .name = std::string(element.identifier("name")),
              .class_name = own_class.empty() ? outer.class_name : std::string(own_class),
              .offset = outer.offset + element.vector("offsetx", "offsety"),
              .parallax = times(outer.parallax, element.vector("parallaxx", "parallaxy", {1, 1})),
              .opacity = outer.opacity * std::clamp(element.number("opacity", 1), 0.0f, 1.0f),
              .tint = multiply(outer.tint, element.color("tintcolor").value_or(Layer{}.tint)),
              .visible = element.flag("visible", true) && outer.visible,
              .properties = read_properties(reader, element, outer.properties),
              .groups = outer.groups};
  if (!inflate({}, largest_value).contains(layer.parallax))
    element.fail("its parallax, times that of its groups, is over 1e9");
  return layer;
}

}  // namespace

void read_layers(Reader& reader, const Element& parent, const Numbering& numbering,
                 const Layer& outer) {
  for (const Element& element : parent.children()) {
    const std::string_view tag = element.tag();
    if (tag != "layer" && tag != "objectgroup" && tag != "imagelayer" && tag != "group") continue;
    Layer layer = read_common(reader, element, outer);
    if (tag == "group") {
      layer.groups.push_back(layer.name);
      read_layers(reader, element, numbering, layer);
      continue;
    }
    if (tag == "layer") {
      layer.chunks = read_chunks(reader, element, numbering);
    } else if (tag == "objectgroup") {
      layer.kind = LayerKind::objects;
      layer.objects = read_objects(reader, element, numbering, layer.offset);
    } else {
      layer.kind = LayerKind::image;
      // Before layers had offsets, an image layer had a position.
      if (!element.has("offsetx")) layer.offset += element.vector("x", "y");
      layer.image = read_image(reader, element);
      layer.repeat_x = element.flag("repeatx", false);
      layer.repeat_y = element.flag("repeaty", false);
    }
    reader.map.layers.push_back(std::move(layer));
  }
}

}  // namespace jounce::tiled
