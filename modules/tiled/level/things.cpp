// Which objects get bodies, and of what shapes.
module;
#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <range/v3/view/enumerate.hpp>
#include <set>
#include <string>
#include <string_view>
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

/// Whether an object collides. A tile's `traits` may be changed to a sensor's.
bool settle_object(Planner& planner, const ThingPlan& thing, std::string_view place,
                   Traits& traits) {
  const Object& object = *thing.object;
  const Reading& reading = planner.readings[thing.layer];
  if (object.kind == ObjectKind::tile)
    return settle_tile(reading, planner.map.tiles[object.tile.index], traits);
  if (traits.solid || traits.physical) return traits.solid.value_or(true);
  if (!object.class_name.empty() || !reading.shapes) return false;
  const Role role = role_of(object.name);
  const bool stands_out = role == Role::unknown && !object.name.empty() && !reading.named_shapes;
  if (role != Role::marker && role != Role::touchable && !stands_out) return true;
  planner.warn(place, planner.def.infer
                          ? "taken for a marker by its name; give it the property \"solid\" to say"
                          : "it is solid, though named as a marker; set its property \"solid\" to "
                            "false, or set LevelDef::infer");
  return !planner.def.infer;
}

void plan_plain(Planner& planner, const Traits& of_layer, ThingPlan& thing) {
  const Layer& layer = planner.map.layers[thing.layer];
  const Object& object = *thing.object;
  if (object.kind == ObjectKind::point || object.kind == ObjectKind::text) return;
  const std::string place = place_of(layer, object);
  Traits traits = of_layer;
  if (object.kind == ObjectKind::tile) {
    const Tileset& tileset = planner.map.tilesets[planner.map.tiles[object.tile.index].tileset];
    traits = refine(planner, place, traits, tileset.class_name, tileset.properties);
  }
  traits = refine(planner, place, traits, object.class_name, object.properties);
  if (!settle_object(planner, thing, place, traits)) return;

  // One-way shapes are open to the top of the map, however the object is turned.
  traits.shape.one_way_normal = rotate(traits.shape.one_way_normal, -thing.body.angle);
  thing.parts = parts_of(planner, place, object, traits);
  if (thing.parts.empty()) return;
  traits.body.position = thing.body.position;
  traits.body.angle = thing.body.angle;
  traits.body.name = thing.body.name;
  thing.body = traits.body;
  for (const Property& property : object.properties.all()) {
    if (!is_trait(property.name))
      planner.warn(place, "unknown property " + syntax::quote(property.name));
  }
}

std::map<int, const Object*> objects_by_id(const Map& map) {
  std::map<int, const Object*> objects;
  for (const Layer& layer : map.layers) {
    for (const Object& object : layer.objects) {
      if (object.id != 0) objects.emplace(object.id, &object);
    }
  }
  return objects;
}

ThingPlan bare_thing(const Planner& planner, std::size_t layer, std::size_t index) {
  const Object& object = planner.map.layers[layer].objects[index];
  return {.layer = layer,
          .index = index,
          .object = &object,
          .body = {.type = BodyType::fixed,
                   .position = planner.def.placement.to_world(object.position),
                   .angle = angle_in_world(planner.def.placement, object.angle),
                   .name = body_name(object.name)}};
}

/// An object that is referred to needs a body even if it has no shape, so that it can mark a place.
void add_markers(Planner& planner) {
  std::set<const Object*> wanted;
  for (const ThingPlan& thing : planner.things) {
    for (const auto& link : thing.links) wanted.insert(link.second);
  }
  for (const ThingPlan& thing : planner.things) wanted.erase(thing.object);
  if (wanted.empty()) return;
  for (const auto& [i, layer] : ranges::views::enumerate(planner.map.layers)) {
    for (const auto& [k, object] : ranges::views::enumerate(layer.objects)) {
      if (wanted.contains(&object)) planner.things.push_back(bare_thing(planner, i, k));
    }
  }
  std::ranges::sort(planner.things, {},
                    [](const ThingPlan& thing) { return std::pair(thing.layer, thing.index); });
}

}  // namespace

// One that is spelled exactly so comes first.
std::string type_for(const Planner& planner, const Object& object) {
  const std::vector<std::string>& types = planner.types;
  auto found = std::ranges::find(types, object.class_name);
  if (found == types.end())
    found = std::ranges::find_if(
        types, [&](const auto& type) { return same_name(type, object.class_name); });
  return found == types.end() || object.class_name.empty() ? "" : *found;
}

void plan_things(Planner& planner) {
  const std::map<int, const Object*> objects = objects_by_id(planner.map);
  std::set<std::string> unknown;
  for (const auto& [i, layer] : ranges::views::enumerate(planner.map.layers)) {
    const Traits traits = traits_of(planner, layer);
    for (const auto& [k, object] : ranges::views::enumerate(layer.objects)) {
      const std::string& class_name = object.class_name;
      ThingPlan thing = bare_thing(planner, i, k);
      thing.type = type_for(planner, object);
      if (!thing.type.empty()) {
        plan_options(planner, objects, thing);
      } else if (takes_part(layer, traits)) {
        plan_plain(planner, traits, thing);
      }
      if (thing.type.empty() && !class_name.empty() && !is_trait_class(class_name)) {
        unknown.insert(class_name);
        planner.warn(place_of(layer, *thing.object), "unknown class " + syntax::quote(class_name));
      }
      if (!thing.type.empty() || !thing.parts.empty()) planner.things.push_back(std::move(thing));
    }
  }
  planner.unknown_classes.assign(unknown.begin(), unknown.end());

  add_markers(planner);
  for (const ThingPlan& thing : planner.things) {
    const std::string place = place_of(planner.map.layers[thing.layer], *thing.object);
    planner.enforce(place, validate(thing.body));
    planner.check_reach(place, {thing.body.position, thing.body.position});
  }
}

}  // namespace jounce::tiled
