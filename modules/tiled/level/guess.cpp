// What is solid where the map does not say. There are two rules: the plain one, and that of
// `LevelDef::infer`. docs/tiled.md states both.
module;
#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
module jounce.tiled;

import jounce.check;
import :layout;
import :plan;
import :values;

namespace jounce::tiled {
namespace {

using Colliders = Reading::Colliders;

/// What a layer holds. The counts are of cells and objects that say nothing of being solid.
struct Survey {
  Role role = Role::unknown;
  bool open = false;          ///< It takes part, and says nothing either.
  bool marked = false;        ///< It is marked solid.
  bool marks_tile = false;    ///< One of its cells is, by a property or a class.
  bool marks_object = false;  ///< Likewise.
  bool may_guess = false;     ///< It is to be seen, and leaves room to move in.
  bool fills_map = false;
  std::size_t plain_tiles = 0, with_colliders = 0, blocks = 0, shapes = 0;

  /// Whether its author gave collision shapes to what is solid, and not only to slopes and coins.
  [[nodiscard]] bool goes_by_colliders() const {
    constexpr std::size_t tiles_per_block = 10;
    const std::size_t all = plain_tiles + with_colliders;
    return with_colliders > 0 && (with_colliders >= plain_tiles || blocks * tiles_per_block >= all);
  }
};

/// Whether it has a rectangle that covers most of it.
bool is_block(const Tile& tile) {
  constexpr float most = 0.8f;
  const Vec2 least = tile.source.size() * most;
  return std::ranges::any_of(tile.colliders, [&](const Object& collider) {
    return collider.kind == ObjectKind::rectangle && collider.size.x >= least.x &&
           collider.size.y >= least.y;
  });
}

/// False if its traits settle it.
bool count_tile(const Tile& tile, const Traits& traits, std::size_t count, Survey& survey) {
  // Platforms and sensors need their marks in any case, so they say nothing of the ground.
  if (traits.physical || traits.solid) return false;
  (has_colliders(tile) ? survey.with_colliders : survey.plain_tiles) += count;
  if (is_block(tile)) survey.blocks += count;
  return true;
}

// A layer that leaves no room to move in is a backdrop, or the floor of a map seen from above. One
// that is only a few cells high is a strip of ground.
bool fills_map(const Map& map, const Layer& layer, std::size_t filled) {
  constexpr double backdrop_fill = 0.9, strip_rows = 4;
  const Vec2 size = layer.map_bounds.value_or(map.bounds).size();
  const double rows = size.y / map.cell_size.y, columns = size.x / map.cell_size.x;
  return rows > strip_rows && static_cast<double>(filled) >= backdrop_fill * rows * columns;
}

Survey survey_of(const Planner& planner, const Layer& layer, std::vector<std::size_t>& uses) {
  const Traits traits = traits_of(planner, layer);
  Survey survey{.role = role_of(layer), .marked = traits.solid == true};
  survey.open = takes_part(layer, traits) && !traits.solid;
  if (!survey.open) return survey;
  std::vector<std::size_t> used;
  std::size_t filled = 0;
  for (const Chunk& chunk : layer.chunks) {
    for (const PlacedTile placed : chunk.cells) {
      if (!placed.empty() && uses[placed.index]++ == 0) used.push_back(placed.index);
    }
  }
  for (const std::size_t index : used) {
    const Traits own = traits_of(planner, planner.map.tiles[index], {});
    filled += uses[index];
    if (!count_tile(planner.map.tiles[index], own, uses[index], survey))
      survey.marks_tile = survey.marks_tile || (!own.physical && own.solid == true);
    uses[index] = 0;
  }
  for (const Object& object : layer.objects) {
    if (object.kind == ObjectKind::point || object.kind == ObjectKind::text) continue;
    if (!type_for(planner, object).empty()) continue;
    const Traits own =
        refine(planner, place_of(layer, object), {}, object.class_name, object.properties);
    survey.marks_object = survey.marks_object || (!own.physical && own.solid == true);
    if (object.kind == ObjectKind::tile) {
      count_tile(planner.map.tiles[object.tile.index], own, 1, survey);
    } else if (!own.physical && !own.solid && object.class_name.empty() && object.size != Vec2{}) {
      ++survey.shapes;
    }
  }
  survey.fills_map = fills_map(planner.map, layer, filled);
  survey.may_guess = layer.visible && !traits.physical && !survey.fills_map;
  if (traits.physical) survey.plain_tiles = survey.with_colliders = survey.shapes = 0;
  return survey;
}

bool named_as_scenery(std::string name) {
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  return has("back") || has("foreground") || has("deco") || has("sky") || has("cloud") ||
         has("shadow") || has("water") || name.starts_with("bg") || name.starts_with("fg");
}

/// Both rules, over the surveys of a map's layers.
class Rules {
 public:
  explicit Rules(const Planner& planner) : planner_(planner), layers_(planner.map.layers) {
    std::vector<std::size_t> uses(planner.map.tiles.size());
    for (const Layer& layer : layers_) surveys_.push_back(survey_of(planner, layer, uses));
    const auto any = [&](auto test) {
      for (std::size_t i = 0; i < layers_.size(); ++i) {
        if (test(surveys_[i], !layers_[i].chunks.empty())) return true;
      }
      return false;
    };
    plainly_marked_ = any([](const Survey& s, bool tiles) {
      return s.marked || s.marks_tile || (tiles && s.with_colliders > 0);
    });
    says_ = any([](const Survey& s, bool) { return s.marked || s.marks_tile; });
    has_ground_shapes_ = any([](const Survey& s, bool) {
      return s.marks_object || (s.role == Role::ground && s.shapes > 0);
    });
    const auto may_be_ground = [](const Survey& s) {
      return s.role == Role::ground || s.role == Role::unknown;
    };
    const bool has_colliders =
        any([&](const Survey& s, bool) { return may_be_ground(s) && s.with_colliders > 0; });
    from_above_ = has_colliders &&
                  any([](const Survey& s, bool) { return s.role == Role::ground && s.fills_map; });
    has_ground_ = has_ground_shapes_ || any([&](const Survey& s, bool) {
                    return (s.role == Role::ground && s.may_guess && s.plain_tiles > 0) ||
                           (may_be_ground(s) && s.goes_by_colliders());
                  });
    has_unknown_ = any([](const Survey& s, bool tiles) {
      return tiles && s.role == Role::unknown && s.may_guess && s.plain_tiles > 0;
    });
  }

  [[nodiscard]] const Survey& survey(std::size_t i) const { return surveys_[i]; }

  [[nodiscard]] Reading plain(std::size_t i) const {
    return {.plain_tiles = planner_.def.guess_solid && !plainly_marked_ &&
                           !layers_[i].chunks.empty() && surveys_[i].may_guess &&
                           !named_as_scenery(layers_[i].name)};
  }

  [[nodiscard]] Reading inferred(std::size_t i) const {
    const Survey& s = surveys_[i];
    const bool tiles = !layers_[i].chunks.empty();
    // With only a background and a foreground, the foreground is what one stands on.
    const bool in_front =
        !has_ground_ && !has_unknown_ && is_one_of(layers_[i].name, {"foreground", "fg"});
    const bool is_ground =
        s.role == Role::ground || (tiles && !has_ground_ && (s.role == Role::unknown || in_front));
    Reading reading{.plain_tiles = planner_.def.guess_solid && is_ground && s.may_guess && !says_ &&
                                   !from_above_ && !s.goes_by_colliders(),
                    .shapes = s.role == Role::ground ||
                              (s.role == Role::unknown && !says_ && !has_ground_shapes_)};
    reading.named_shapes = s.role == Role::ground || !has_ground_;
    if (s.role == Role::touchable) reading.colliders = Colliders::sensors;
    if (s.role == Role::scenery && !in_front) reading.colliders = Colliders::nothing;
    return reading;
  }

 private:
  const Planner& planner_;
  std::span<const Layer> layers_;
  std::vector<Survey> surveys_;
  bool plainly_marked_ = false;  ///< Anything in a tile layer is solid without a guess.
  bool says_ = false;            ///< By a name or a property, and not by a collision shape alone.
  bool has_ground_shapes_ = false;  ///< Objects make the ground.
  bool has_ground_ = false;         ///< Some layer evidently does.
  bool has_unknown_ = false;        ///< A tile layer might.
  bool from_above_ = false;         ///< The ground is a floor, and collision shapes stand on it.
};

void warn_of_guesses(Planner& planner, const Layer& layer, const Survey& survey,
                     const Reading& plain, const Reading& inferred) {
  const auto tell = [&](std::string_view what) {
    planner.warn_each(place_of(layer), join({what, "; give the layer the property \"solid\" to say",
                                             planner.def.infer ? "" : ", or set LevelDef::infer"}));
  };
  const bool infer = planner.def.infer;
  if (survey.plain_tiles > 0 && inferred.plain_tiles && infer)
    tell("its tiles are taken to be solid");
  if (survey.plain_tiles > 0 && inferred.plain_tiles && !plain.plain_tiles && !infer)
    tell("it looks like the ground, but its tiles without collision shapes are not solid");
  if (survey.plain_tiles > 0 && plain.plain_tiles && !infer)
    planner.warn(place_of(layer),
                 "taken to be solid, as no layer or tile has the property \"solid\" or a collider");
  if (survey.with_colliders > 0 && inferred.colliders != Colliders::solid) {
    tell(!infer ? "its tiles' collision shapes are solid, though it does not look like the ground"
         : inferred.colliders == Colliders::sensors
             ? "its tiles' collision shapes are taken for sensors"
             : "it is taken for scenery, though its tiles have collision shapes");
  }
  if (survey.shapes > 0 && !inferred.shapes)
    tell(infer ? "its shapes with no class are taken for markers"
               : "its shapes with no class are solid, though they look like markers");
}

}  // namespace

void read_intentions(Planner& planner) {
  const Rules rules(planner);
  for (std::size_t i = 0; i < planner.map.layers.size(); ++i) {
    const Reading plain = rules.plain(i), inferred = rules.inferred(i);
    planner.readings.push_back(planner.def.infer ? inferred : plain);
    planner.readings.back().named_shapes = inferred.named_shapes;  // the plain rule warns of them
    warn_of_guesses(planner, planner.map.layers[i], rules.survey(i), plain, inferred);
  }
}

bool settle_tile(const Reading& reading, const Tile& tile, Traits& traits) {
  if (traits.solid || traits.physical) return traits.solid.value_or(true);
  if (!has_colliders(tile)) return reading.plain_tiles;
  traits.shape.sensor = reading.colliders == Colliders::sensors;
  return reading.colliders != Colliders::nothing;
}

}  // namespace jounce::tiled
