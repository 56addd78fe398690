// Which tile layers are solid when the map does not say.
module;
#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
module jounce.tiled;

import :layout;
import :plan;
import :values;

namespace jounce::tiled {
namespace {

bool has_marked_tile(const Planner& planner, const Layer& layer, std::vector<bool>& seen) {
  for (const Chunk& chunk : layer.chunks) {
    for (const PlacedTile placed : chunk.cells) {
      if (placed.empty() || seen[placed.index]) continue;
      seen[placed.index] = true;
      const Tile& tile = planner.map.tiles[placed.index];
      // Platforms and sensors need their marks in any case, so they say nothing of the ground.
      const Traits traits = traits_of(planner, tile, {});
      if (!traits.physical && traits.solid.value_or(!tile.colliders.empty())) return true;
    }
  }
  return false;
}

bool marks_solids(const Planner& planner) {
  std::vector<bool> seen(planner.map.tiles.size());
  return std::ranges::any_of(planner.map.layers, [&](const Layer& layer) {
    const Traits traits = traits_of(planner, layer);
    return takes_part(layer, traits) &&
           (traits.solid.has_value() || has_marked_tile(planner, layer, seen));
  });
}

bool named_as_scenery(std::string name) {
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  return has("back") || has("foreground") || has("deco") || has("sky") || has("cloud") ||
         has("shadow") || has("water") || name.starts_with("bg") || name.starts_with("fg");
}

bool looks_solid(const Planner& planner, const Layer& layer) {
  const Traits traits = traits_of(planner, layer);
  if (!layer.visible || !takes_part(layer, traits) || traits.physical) return false;
  if (named_as_scenery(layer.name)) return false;
  std::size_t filled = 0;
  for (const Chunk& chunk : layer.chunks)
    filled += chunk.cells.size() - std::ranges::count_if(chunk.cells, &PlacedTile::empty);
  // A layer that leaves no room to move in is a backdrop, or the floor of a map seen from above.
  // A map that is only a few cells high is a strip of ground.
  constexpr double backdrop_fill = 0.9, strip_rows = 4;
  const Vec2 size = planner.map.bounds.size();
  const double rows = size.y / planner.map.cell_size.y;
  const double cells = rows * (size.x / planner.map.cell_size.x);
  return filled > 0 && (rows <= strip_rows || static_cast<double>(filled) < backdrop_fill * cells);
}

}  // namespace

std::vector<bool> guess_solid_layers(Planner& planner) {
  std::vector<bool> guessed(planner.map.layers.size());
  if (!planner.def.guess_solid || marks_solids(planner)) return guessed;
  for (std::size_t i = 0; i < guessed.size(); ++i) {
    guessed[i] = looks_solid(planner, planner.map.layers[i]);
    if (!guessed[i]) continue;
    planner.warn(place_of(planner.map.layers[i]),
                 "taken to be solid, as no layer or tile has the property \"solid\" or a collider");
  }
  return guessed;
}

}  // namespace jounce::tiled
