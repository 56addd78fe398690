// A .world file, whose maps become one. They share their tilesets, and each keeps its own layers.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <variant>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import jounce.check;
import :element;
import :reader;
import :values;

namespace jounce::tiled {
namespace {

struct Member {
  std::filesystem::path path;
  Vec2 offset;
  Element source;
};

std::vector<Element> items_of(const Element& root, std::string_view list) {
  const std::optional<Element> found = root.child(list);
  return found ? found->children() : std::vector<Element>();
}

/// The files beside the world whose names give their places.
void add_matches(Reader& reader, const Element& pattern, std::vector<Member>& members) {
  if (reader.options.read_file)
    pattern.fail("a pattern needs a folder to look in, which LoadOptions::read_file has not");
  const std::filesystem::path folder = pattern.file().parent_path();
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator file(folder.empty() ? "." : folder, error), end;
       !error && file != end; file.increment(error))
    names.push_back(utf8(file->path().filename()));
  if (error) pattern.fail("cannot list its folder: " + error.message());
  std::ranges::sort(names);
  std::vector<syntax::Match> matches;
  if (const auto problem = syntax::match_names(pattern.text("regexp"), names, matches))
    pattern.refuse("regexp", *problem);
  const Vec2 pitch = pattern.vector("multiplierX", "multiplierY", {1, 1});
  for (const auto& [name, captures] : matches) {
    const Vec2 place{narrow(parse_number(captures[0]).value_or(0)),
                     narrow(parse_number(captures[1]).value_or(0))};
    const Vec2 offset =
        Vec2{place.x * pitch.x, place.y * pitch.y} + pattern.vector("offsetX", "offsetY");
    if (!inflate({}, largest_value).contains(offset))
      pattern.fail(join({"it puts ", syntax::quote(name), " over 1e9 pixels from the origin"}));
    members.push_back(
        {(folder / std::u8string(name.begin(), name.end())).lexically_normal(), offset, pattern});
  }
}

void renumber(Properties& properties, int by) {
  std::vector<Property> changed;
  for (const Property& property : properties.all()) {
    const auto* reference = std::get_if<Reference>(&property.value);
    if (reference != nullptr && reference->id != 0)
      changed.push_back(
          {property.name, Reference{reference->id + std::min(by, largest_id - reference->id)}});
  }
  for (Property& property : changed) properties.set(std::move(property));
}

/// Puts the ids of a map's objects after those of the earlier maps, and gives the last.
int renumber(const Element& source, std::span<Layer> layers, int after) {
  int last = after;
  for (Layer& layer : layers) {
    renumber(layer.properties, after);
    for (Object& object : layer.objects) {
      if (object.id > largest_id - after)
        source.fail("the maps' objects have too many ids between them");
      if (object.id != 0) last = std::max(last, object.id += after);
      renumber(object.properties, after);
    }
  }
  return last;
}

}  // namespace

void read_world(Reader& reader, const Element& root) {
  std::vector<Member> members;
  for (const Element& entry : items_of(root, "maps")) {
    if (entry.text("fileName").empty()) entry.refuse("fileName", "the name of a map");
    members.push_back({entry.path("fileName"), entry.vector("x", "y"), entry});
  }
  for (const Element& pattern : items_of(root, "patterns")) add_matches(reader, pattern, members);
  if (members.empty()) root.fail("it has no maps");

  Map& map = reader.map;
  std::optional<Map> first;  // all but its lists
  int last_id = 0;
  for (const Member& member : members) {
    const std::size_t before = map.layers.size();
    with_file(reader, member.path, "map", &member.source,
              [&](const Element& inner) { read_map(reader, inner, member.offset); });
    if (!first) {
      first = {.class_name = map.class_name,
               .cell_size = map.cell_size,
               .bounds = map.bounds,
               .render_order = map.render_order,
               .parallax_origin = map.parallax_origin,
               .background = map.background};
    }
    if (map.cell_size != first->cell_size) {
      member.source.fail(
          join({utf8(member.path), " has cells of ", map.cell_size, ", and the first map of ",
                first->cell_size, "; they must be alike"}));
    }
    first->bounds = merge(first->bounds, map.bounds);
    first->infinite = first->infinite || map.infinite;
    const std::span own = std::span(map.layers).subspan(before);
    for (Layer& layer : own) {
      layer.properties = inherit(reader, member.source, map.properties, layer.properties);
      layer.map_bounds = map.bounds;
    }
    last_id = renumber(member.source, own, last_id);
  }
  map.class_name = first->class_name;
  map.bounds = first->bounds;
  map.infinite = first->infinite;
  map.render_order = first->render_order;
  map.parallax_origin = first->parallax_origin;
  map.background = first->background;
  map.properties = read_properties(reader, root);
}

}  // namespace jounce::tiled
