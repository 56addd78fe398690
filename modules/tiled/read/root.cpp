// The root of a map.
module;
#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import jounce.check;
import :element;
import :layout;
import :reader;

namespace jounce::tiled {
namespace {

std::optional<Aabb> occupied_bounds(const Map& map, std::size_t first_layer) {
  std::optional<Aabb> all;
  const auto include = [&](const Aabb& box) { all = merge(all.value_or(box), box); };
  for (const Layer& layer : std::span(map.layers).subspan(first_layer)) {
    for (const Object& object : layer.objects)
      include(bounds_of(object.position, object.size, object.angle));
    for (const Chunk& chunk : layer.chunks) {
      for (std::size_t i = 0; i < chunk.cells.size(); ++i) {
        if (chunk.cells[i].empty()) continue;
        const Vec2 corner = layer.offset + corner_of(map, cell_of(chunk, i));
        include({corner, corner + map.cell_size});
      }
    }
  }
  return all;
}

}  // namespace

void read_map(Reader& reader, const Element& root, Vec2 offset) {
  if (root.text("orientation", "orthogonal") != "orthogonal")
    root.refuse("orientation", "orthogonal, the only kind of map that can be loaded");
  Map& map = reader.map;
  map.class_name = root.class_name();
  map.cell_size = {static_cast<float>(root.integer("tilewidth", 1, max_side)),
                   static_cast<float>(root.integer("tileheight", 1, max_side))};
  map.infinite = root.flag("infinite", false);
  if (!map.infinite) {
    const Cell size{root.integer("width", 0, largest_id), root.integer("height", 0, largest_id)};
    map.bounds = {offset, offset + corner_of(map, size)};
  }
  map.render_order = static_cast<RenderOrder>(
      root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"}));
  map.parallax_origin = root.vector("parallaxoriginx", "parallaxoriginy");
  map.background = root.color("backgroundcolor");
  map.properties = read_properties(reader, root);
  const std::size_t first = map.layers.size();
  read_layers(reader, root, read_tilesets(reader, root), Layer{.offset = offset});
  if (map.infinite) map.bounds = occupied_bounds(map, first).value_or(Aabb{offset, offset});
}

Map load_map(const std::filesystem::path& path, const LoadOptions& options) {
  const StandardFloats floats;
  Reader reader(options);
  reader.map.path = path;
  with_file(reader, path, "map", nullptr, [&](const Element& root) {
    root.tag() == "world" ? read_world(reader, root) : read_map(reader, root);
  });
  return std::move(reader.map);
}

}  // namespace jounce::tiled
