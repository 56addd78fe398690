// Looking things up in a map and among properties.
module;
#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.tiled;

import :values;

namespace jounce::tiled {

void Properties::set(Property property) {
  const auto place = std::ranges::lower_bound(sorted_, property.name, name_before, &Property::name);
  if (place != sorted_.end() && same_name(place->name, property.name)) {
    *place = std::move(property);
  } else {
    sorted_.insert(place, std::move(property));
  }
}

const Property::Value* Properties::find(std::string_view name) const {
  const auto place = std::ranges::lower_bound(sorted_, name, name_before, &Property::name);
  return place != sorted_.end() && same_name(place->name, name) ? &place->value : nullptr;
}

std::span<const Property> Properties::all() const { return sorted_; }

bool Properties::flag(std::string_view name, bool fallback) const {
  const Property::Value* value = find(name);
  const std::optional<bool> result = value != nullptr ? as_flag(*value) : fallback;
  if (!result) Error("Properties::flag: " + misfit(name, *value, "true or false")).raise();
  return *result;
}

double Properties::number(std::string_view name, double fallback) const {
  const Property::Value* value = find(name);
  const std::optional<double> result = value != nullptr ? as_number(*value) : fallback;
  if (!result) Error("Properties::number: " + misfit(name, *value, "a number")).raise();
  return *result;
}

std::string Properties::text(std::string_view name, std::string_view fallback) const {
  const Property::Value* value = find(name);
  return value != nullptr ? as_text(*value) : std::string(fallback);
}

const Object* Map::find_object(int id) const {
  if (id == 0) return nullptr;
  for (const Layer& layer : layers) {
    const auto found = std::ranges::find(layer.objects, id, &Object::id);
    if (found != layer.objects.end()) return &*found;
  }
  return nullptr;
}

const Layer* Map::find_layer(std::string_view name) const {
  const auto found =
      std::ranges::find_if(layers, [&](const Layer& layer) { return same_name(layer.name, name); });
  return found != layers.end() ? &*found : nullptr;
}

std::vector<const Object*> Map::objects_of_class(std::string_view name) const {
  std::vector<const Object*> found;
  for (const Layer& layer : layers) {
    for (const Object& object : layer.objects) {
      if (same_name(object.class_name, name)) found.push_back(&object);
    }
  }
  return found;
}

}  // namespace jounce::tiled
