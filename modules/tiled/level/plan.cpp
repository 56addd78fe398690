// Errors, warnings and limits while a level is planned.
module;
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :plan;
import :values;
import jounce.check;

namespace jounce::tiled {

void Planner::fail(std::string_view place, std::string_view cause) const {
  world.raise(Error(join({utf8(map.path), ": ", place, ": ", cause})));
}

void Planner::enforce(std::string_view place, const std::optional<Error>& error) const {
  if (error) fail(place, error->what());
}

void Planner::warn(std::string_view place, const std::string& cause) {
  ++warnings.try_emplace(cause, place, 0).first->second.second;
}

void Planner::warn_each(std::string_view place, const std::string& cause) {
  single_warnings.push_back(join({place, ": ", cause}));
}

void Planner::accept(const Traits& traits) {
  if (!traits.misfit) return;
  if (!def.infer) fail(traits.misfit->first, traits.misfit->second);
  warn(traits.misfit->first, traits.misfit->second + ", so it is passed over");
}

void Planner::count_shapes(std::string_view place, std::size_t count) {
  shapes += count;
  if (shapes <= def.max_shapes) return;
  fail(place, join({"the level needs more than ", def.max_shapes,
                    " shapes, the limit that LevelDef::max_shapes sets"}));
}

void Planner::check_reach(std::string_view place, const Aabb& box) const {
  const float reach = world.range();
  for (const Vec2 corner : {box.min, box.max}) {
    if (inflate({}, reach).contains(corner)) continue;
    fail(place, join({"it reaches to ", corner, ", and this world ends ", reach,
                      " units from its origin"}));
  }
}

std::string place_of(const Layer& layer) { return describe("layer", layer.id, layer.name); }

std::string place_of(const Layer& layer, const Object& object) {
  const bool nameless = object.id == 0 && object.name.empty();
  return join({place_of(layer), ", ", describe("object", object.id, object.name),
               nameless ? join({" at ", object.position}) : ""});
}

std::string place_of(const Map& map, const Tile& tile) {
  return join({describe("tileset", 0, map.tilesets[tile.tileset].name), ", tile ", tile.id});
}

std::string_view body_name(const std::string& name) {
  constexpr std::size_t max_bytes = 63;  // the most that a body's name holds
  return syntax::clip(name.c_str(), max_bytes);
}

}  // namespace jounce::tiled
