// Carries out a plan, and takes it back if a set-up fails.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

#include "../syntax/syntax.hpp"
module jounce.tiled;

import :layout;
import :plan;
import :values;
import jounce.check;

namespace jounce::tiled {
namespace {

void check_arguments(const Planner& planner) {
  const Placement& placement = planner.def.placement;
  Check check("LevelDef");
  check.within("placement.pixels_per_unit", placement.pixels_per_unit, 1e-3f, 1e6f)
      .within("placement.origin", placement.origin, planner.world.range());
  if (check.error()) planner.world.raise(*check.error());

  const Map& map = planner.map;
  for (const Layer& layer : map.layers) {
    const auto valid_cell = [&](PlacedTile tile) { return tile.empty() || is_valid(map, tile); };
    const auto valid_chunk = [&](const Chunk& chunk) {
      return is_valid(chunk) && std::ranges::all_of(chunk.cells, valid_cell);
    };
    const auto valid_object = [&](const Object& object) {
      return object.kind != ObjectKind::tile || is_valid(map, object.tile);
    };
    if (!std::ranges::all_of(layer.chunks, valid_chunk) ||
        !std::ranges::all_of(layer.objects, valid_object))
      planner.fail(place_of(layer),
                   "it has a tile that the map lacks, or a chunk of the wrong size");
  }
}

/// Puts the world back as it was, unless it is dismissed.
class Undo {
 public:
  explicit Undo(World& world) : world_(world) {
    for (const Body body : world.bodies()) before_.insert(body.id());
#ifdef __cpp_exceptions
    // A world refuses a snapshot during a step, or while it has a script that cannot roll back.
    // Then destroying the new bodies has to do. With a handler, a refusal would end the program.
    if (world.settings().on_error != nullptr) return;
    try {
      world.snapshot(snapshot_);
    } catch (const Error&) {
      snapshot_ = {};
    }
#endif
  }
  Undo(const Undo&) = delete;
  Undo& operator=(const Undo&) = delete;

  ~Undo() {
    if (dismissed_) return;
    // Also with a snapshot, since this ends the bodies' scripts and runs their destructors.
    for (const Body body : world_.bodies()) {
      if (body.valid() && !before_.contains(body.id())) body.destroy();
    }
    if (!snapshot_.empty()) world_.restore(snapshot_);
  }

  void dismiss() { dismissed_ = true; }

 private:
  World& world_;
  std::unordered_set<std::uint64_t> before_;
  Snapshot snapshot_;
  bool dismissed_ = false;
};

/// Runs a call into the registry, and adds the object's place to any `Error` from it.
template <class Action>
void on_behalf_of([[maybe_unused]] const Planner& planner, [[maybe_unused]] const ThingPlan& thing,
                  Action action) {
#ifdef __cpp_exceptions
  try {
    action();
  } catch (const Error& error) {
    planner.fail(place_of(planner.map.layers[thing.layer], *thing.object), error.what());
  }
#else
  action();
#endif
}

Body add_terrain(Planner& planner, const TerrainPlan& plan) {
  const Body body = planner.world.add_body(plan.body);
  const Layer& layer = planner.map.layers[plan.layer];
  body.set_name(body_name(layer.name));
  for (const TileGridDef& grid : plan.grids) body.add_tile_grid(grid);
  for (const auto& [stamp, corner] : plan.loose) {
    for (const Part& part : plan.stamps[stamp].parts) {
      // Far from the origin, rounding can flatten a sliver.
      const Geometry geometry = translated(part.geometry, corner);
      if (validate(geometry)) {
        planner.warn(place_of(layer), "a shape that is too thin to collide is left out");
      } else {
        body.add_shape(geometry, part.def);
      }
    }
  }
  return body;
}

Body begin_thing(const Planner& planner, const ThingPlan& thing) {
  Body body;
  if (thing.type.empty()) {
    body = planner.world.add_body(thing.body);
    for (const Part& part : thing.parts) body.add_shape(part.geometry, part.def);
  } else {
    on_behalf_of(planner, thing, [&] {
      body = planner.registry->begin_body(planner.world, thing.type, thing.options);
    });
  }
  return body;
}

void add_things(Planner& planner, Level& level) {
  std::unordered_map<const Object*, Body> bodies;
  for (const ThingPlan& thing : planner.things) {
    const Body body = bodies[thing.object] = begin_thing(planner, thing);
    level.things.push_back({thing.layer, thing.index, thing.object->id, body});
  }
  for (ThingPlan& thing : planner.things) {
    const Body body = bodies.at(thing.object);
    if (thing.type.empty() || !body.valid()) continue;
    for (const auto& [name, target] : thing.links) {
      if (bodies.at(target).valid()) {
        thing.options.set(name, bodies.at(target));
      } else {
        planner.warn(place_of(planner.map.layers[thing.layer], *thing.object),
                     join({"property ", syntax::quote(name), " refers to object ", target->id,
                           ", whose body a set-up has destroyed"}));
      }
    }
    on_behalf_of(planner, thing,
                 [&] { planner.registry->finish_body(body, thing.type, thing.options); });
  }
}

Level add(Planner planner) {
  const StandardFloats floats;
  check_arguments(planner);
  read_intentions(planner);
  plan_terrain(planner);
  plan_things(planner);
  if (planner.terrain.empty() && planner.things.empty())
    planner.warn("the map", "nothing is solid; give a layer or a tile the property \"solid\"");

  // The plan has been checked, so only the code of a registered type can still fail.
  std::optional<Undo> undo;
  if (std::ranges::any_of(planner.things, [](const ThingPlan& one) { return !one.type.empty(); }))
    undo.emplace(planner.world);
  Level level{.placement = planner.def.placement,
              .unknown_classes = std::move(planner.unknown_classes)};
  for (const TerrainPlan& plan : planner.terrain)
    level.terrain.push_back({plan.layer, add_terrain(planner, plan)});
  add_things(planner, level);
  level.warnings.assign(planner.map.warnings.begin(), planner.map.warnings.end());
  for (const std::string& warning : planner.single_warnings)
    level.warnings.push_back(join({utf8(planner.map.path), ": ", warning}));
  for (const auto& [cause, where] : planner.warnings) {
    const auto& [place, count] = where;
    level.warnings.push_back(
        join({utf8(planner.map.path), ": ", place,
              count > 1 ? join({" and ", count - 1, " more"}) : "", ": ", cause}));
  }
  if (undo) undo->dismiss();
  return level;
}

}  // namespace

std::optional<Body> Level::find_body(int object_id) const {
  const auto found = std::ranges::find(things, object_id, &Thing::id);
  if (object_id == 0 || found == things.end() || !found->body.valid()) return std::nullopt;
  return found->body;
}

Level add_level(World& world, const Map& map, const Registry& registry, const LevelDef& def) {
  return add({.world = world,
              .map = map,
              .def = def,
              .registry = &registry,
              .types = registry.body_names()});
}

Level add_level(World& world, const Map& map, const LevelDef& def) {
  return add({.world = world, .map = map, .def = def});
}

}  // namespace jounce::tiled
