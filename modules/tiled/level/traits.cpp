// The classes and properties that decide how things collide.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.tiled;

import :layout;
import :plan;
import :values;
import jounce.check;

namespace jounce::tiled {
namespace {

/// A property's value, read as what its rule needs.
struct Setting {
  [[nodiscard]] bool flag() const { return required(as_flag(value), "true or false"); }
  [[nodiscard]] float number() const { return narrow(required(as_number(value), "a number")); }
  [[nodiscard]] BodyType body_type() const {
    return required(parse_body_type(as_text(value)), "fixed, static, kinematic or dynamic");
  }

  /// A negative number gives its two's complement, so that -1 is every bit.
  [[nodiscard]] std::uint64_t bits(double low, double high) const {
    const double whole = as_number(value).value_or(0.5);  // not whole, so text is refused too
    if (!(whole == std::floor(whole) && whole >= low && whole <= high)) {
      const std::string range = join({"a whole number from ", as_text(low), " to ", as_text(high)});
      problem = misfit(name, value, range);
      return 0;
    }
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
  }

  template <class T>
  [[nodiscard]] T required(const std::optional<T>& result, std::string_view requirement) const {
    if (!result) problem = misfit(name, value, requirement);
    return result.value_or(T{});
  }

  std::string_view name;
  const Property::Value& value;
  std::string& problem;
};

struct Rule {
  std::string_view name;
  void (*apply)(Traits&, const Setting&);
};

/// 2^53, up to which a double holds every whole number.
constexpr double max_exact = 9007199254740992.0;

// clang-format off
constexpr std::array<Rule, 19> rules{{
    {"collides", [](Traits& t, const Setting& s) { t.solid = s.flag(); }},
    {"collidable", [](Traits& t, const Setting& s) { t.solid = s.flag(); }},
    {"solid", [](Traits& t, const Setting& s) { t.solid = s.flag(); }},
    {"one_way", [](Traits& t, const Setting& s) { t.shape.one_way = s.flag(); }},
    {"sensor", [](Traits& t, const Setting& s) { t.shape.sensor = s.flag(); }},
    {"density", [](Traits& t, const Setting& s) { t.shape.density = s.number(); }},
    {"friction", [](Traits& t, const Setting& s) { t.shape.material.friction = s.number(); }},
    {"restitution", [](Traits& t, const Setting& s) { t.shape.material.restitution = s.number(); }},
    {"rolling_resistance",
     [](Traits& t, const Setting& s) { t.shape.material.rolling_resistance = s.number(); }},
    {"surface_speed",
     [](Traits& t, const Setting& s) { t.shape.material.surface_speed = s.number(); }},
    {"material_id", [](Traits& t, const Setting& s) {
       t.shape.material.id = static_cast<std::uint32_t>(s.bits(0, UINT32_MAX));
     }},
    {"collision_category",
     [](Traits& t, const Setting& s) { t.shape.filter.category = s.bits(-max_exact, max_exact); }},
    {"collision_mask",
     [](Traits& t, const Setting& s) { t.shape.filter.mask = s.bits(-max_exact, max_exact); }},
    {"body_type", [](Traits& t, const Setting& s) {
       t.body.type = s.body_type();
       t.physical = true;
     }},
    {"fixed_rotation", [](Traits& t, const Setting& s) { t.body.fixed_rotation = s.flag(); }},
    {"bullet", [](Traits& t, const Setting& s) { t.body.bullet = s.flag(); }},
    {"gravity_scale", [](Traits& t, const Setting& s) { t.body.gravity_scale = s.number(); }},
    {"linear_damping", [](Traits& t, const Setting& s) { t.body.linear_damping = s.number(); }},
    {"angular_damping", [](Traits& t, const Setting& s) { t.body.angular_damping = s.number(); }},
}};
// clang-format on

bool names_collision(std::string_view name) {
  return is_one_of(name, {"solid", "solids", "collision", "collisions", "collider", "colliders"});
}

bool decides_solidity(std::string_view name) {
  return is_one_of(name, {"collides", "collidable", "solid", "one_way", "sensor", "body_type"});
}

bool is_solid_class(std::string_view name) {
  return names_collision(name) || is_one_of(name, {"ground", "floor", "wall", "platform"});
}

}  // namespace

std::optional<BodyType> parse_body_type(std::string_view text) {
  constexpr std::size_t max_length = 20;  // twice the longest name, to allow for spaces
  if (text.size() > max_length) return std::nullopt;
  if (is_one_of(text, {"fixed", "static"})) return BodyType::fixed;
  if (same_name(text, "kinematic")) return BodyType::kinematic;
  if (same_name(text, "dynamic")) return BodyType::dynamic;
  return std::nullopt;
}

bool is_trait(std::string_view property) {
  return std::ranges::any_of(rules,
                             [&](const Rule& rule) { return same_name(rule.name, property); });
}

bool is_trait_class(std::string_view class_name) {
  return is_solid_class(class_name) || is_one_of(class_name, {"one_way", "sensor"});
}

Traits refine(const Planner& planner, std::string_view place, Traits outer,
              std::string_view class_name, const Properties& properties) {
  if (is_solid_class(class_name)) outer.solid = true;
  if (same_name(class_name, "one_way")) outer.shape.one_way = true;
  if (same_name(class_name, "sensor")) outer.shape.sensor = true;
  for (const Rule& rule : rules) {
    const Property::Value* value = properties.find(rule.name);
    // A property that was added and never filled in is empty text.
    if (value == nullptr || as_text(*value).empty()) continue;
    Traits changed = outer;
    std::string problem;
    rule.apply(changed, {rule.name, *value, problem});
    for (const std::optional<Error>& error : {validate(changed.shape), validate(changed.body)}) {
      if (error && problem.empty()) problem = error->what();
    }
    if (problem.empty()) {
      outer = std::move(changed);
    } else if (!planner.def.infer && decides_solidity(rule.name)) {
      planner.fail(place, problem);
    } else if (!outer.misfit) {
      outer.misfit.emplace(place, std::move(problem));
    }
  }
  outer.physical = outer.physical || outer.shape.one_way || outer.shape.sensor;
  return outer;
}

Traits traits_of(const Planner& planner, const Layer& layer) {
  Traits traits;
  traits.body.position = planner.def.placement.origin;
  traits.shape.one_way_normal = {0, planner.def.placement.y_down ? -1.0f : 1.0f};
  traits = refine(planner, "the map", traits, "", planner.map.properties);
  if (names_collision(layer.name) || std::ranges::any_of(layer.groups, names_collision))
    traits.solid = true;
  return refine(planner, place_of(layer), traits, layer.class_name, layer.properties);
}

Traits traits_of(const Planner& planner, const Tile& tile, const Traits& of_layer) {
  const Tileset& tileset = planner.map.tilesets[tile.tileset];
  const std::string place = place_of(planner.map, tile);
  return refine(planner, place,
                refine(planner, place, of_layer, tileset.class_name, tileset.properties),
                tile.class_name, tile.properties);
}

bool takes_part(const Layer& layer, const Traits& traits) {
  return traits.solid.value_or(layer.parallax == Vec2{1, 1});
}

}  // namespace jounce::tiled
