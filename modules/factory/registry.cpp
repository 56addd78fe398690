module;
#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.factory;

import jounce.check;

namespace jounce {
namespace {

template <class Factory>
using Types = std::map<std::string, Factory, std::less<>>;

template <class Factory>
std::vector<std::string> names_in(const Types<Factory>& types) {
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const auto& [name, factory] : types) names.push_back(name);
  return names;
}

template <class Factory>
Error unknown(const Types<Factory>& types, std::string_view what, std::string_view name) {
  return Error(join({"Registry: there is no ", what, " type \"", name,
                     "\"; the known ones are: ", listing(names_in(types))}));
}

/// A type with its ancestors, eldest first, and the options of one thing to make.
template <class Factory>
struct Recipe {
  std::vector<const Factory*> lineage{};
  Options options{};
  std::optional<Error> error{};
};

template <class Factory>
Recipe<Factory> recipe_for(const Types<Factory>& types, std::string_view what,
                           std::string_view type, const Options& given) {
  if (!types.contains(type)) return {.error = unknown(types, what, type)};
  Recipe<Factory> recipe;
  for (auto at = types.find(type); at != types.end(); at = types.find(at->second.extends))
    recipe.lineage.insert(recipe.lineage.begin(), &at->second);
  Options& options = recipe.options;
  for (const Factory* factory : recipe.lineage) {
    for (const std::string& name : factory->defaults.names())
      options.set(name, factory->defaults.at(name));
  }
  for (const std::string& name : given.names()) {
    const std::string subject = join({"Registry: the ", what, " type \"", type, "\" "});
    if (!options.has(name)) {
      return {.error = Error(join({subject, "has no option \"", name,
                                   "\"; its options are: ", listing(options.names())}))};
    }
    if (options.at(name).index() != given.at(name).index()) {
      return {.error = Error(join({subject, "takes ", kind_of(options.at(name)), " for \"", name,
                                   "\", not ", kind_of(given.at(name))}))};
    }
    options.set(name, given.at(name));
  }
  return recipe;
}

template <class Factory>
void check_definition(const Types<Factory>& types, std::string_view what, std::string_view name,
                      const Factory& factory) {
  Check check("Registry");
  check.that(!name.empty(), "a type needs a name").enforce();
  std::string line(name);
  for (std::string_view at = factory.extends; !at.empty(); at = types.find(at)->second.extends) {
    line += join({" extends ", at});
    check.that(at != name, join({"the parents of \"", name, "\" form a cycle: ", line})).enforce();
    if (!types.contains(at)) unknown(types, what, at).raise();
  }
  if (factory.extends.empty()) return;
  const Options inherited = recipe_for(types, what, factory.extends, {}).options;
  Options overridden;
  for (const std::string& option : factory.defaults.names()) {
    if (inherited.has(option)) overridden.set(option, factory.defaults.at(option));
  }
  check.also(recipe_for(types, what, factory.extends, overridden).error).enforce();
}

Geometry shape_from(const std::vector<GeometryFactory>& lineage, const Options& options) {
  Geometry geometry;
  for (const GeometryFactory& factory : lineage) {
    if (factory.support)
      geometry = polygon_from_support([&](Vec2 way) { return factory.support(way, options); });
    if (factory.set_up) factory.set_up(geometry, options);
  }
  return geometry;
}

std::vector<GeometryFactory> copies_of(const std::vector<const GeometryFactory*>& lineage) {
  std::vector<GeometryFactory> copies;
  copies.reserve(lineage.size());
  for (const GeometryFactory* factory : lineage) copies.push_back(*factory);
  return copies;
}

std::optional<BodyType> body_type_named(std::string_view name) {
  if (name == "fixed") return BodyType::fixed;
  if (name == "kinematic") return BodyType::kinematic;
  return name == "dynamic" ? std::optional(BodyType::dynamic) : std::nullopt;
}

/// It views the options' text.
BodyDef body_def(const Options& o) {
  return {.type = body_type_named(o.text("body_type")).value_or(BodyType::dynamic),
          .position = o.vector("position"),
          .angle = o.number("angle"),
          .velocity = o.vector("velocity"),
          .angular_velocity = o.number("angular_velocity"),
          .linear_damping = o.number("linear_damping"),
          .angular_damping = o.number("angular_damping"),
          .gravity_scale = o.number("gravity_scale"),
          .fixed_rotation = o.flag("fixed_rotation"),
          .bullet = o.flag("bullet"),
          .name = o.text("name")};
}

Recipe<BodyFactory> body_recipe(const Types<BodyFactory>& types, std::string_view type,
                                const Options& given) {
  Recipe<BodyFactory> recipe = recipe_for(types, "body", type, given);
  if (recipe.error) return recipe;
  const Options& o = recipe.options;
  Check check("Registry");
  if (!body_type_named(o.text("body_type")))
    check.refuse("body_type", '"' + o.text("body_type") + '"', "fixed, kinematic or dynamic");
  check.that(o.text("tag").size() < 64, "tag is longer than 63 bytes");
  recipe.error = check.also(validate(body_def(o))).also(validate(shape_def(o))).error();
  return recipe;
}

}  // namespace

ShapeDef shape_def(const Options& options) {
  return {.density = options.number("density"),
          .material = {.friction = options.number("friction"),
                       .restitution = options.number("restitution")},
          .sensor = options.flag("sensor"),
          .one_way = options.flag("one_way")};
}

Registry::Registry(float units_per_meter) {
  const StandardFloats floats;
  Check("Registry").within("units_per_meter", units_per_meter, 0.001f, 10'000).enforce();
  const BodyDef body;
  const ShapeDef shape;
  bodies_["body"] = {.extends = "",
                     .defaults = {{"body_type", "dynamic"},
                                  {"position", body.position},
                                  {"angle", body.angle},
                                  {"velocity", body.velocity},
                                  {"angular_velocity", body.angular_velocity},
                                  {"linear_damping", body.linear_damping},
                                  {"angular_damping", body.angular_damping},
                                  {"gravity_scale", body.gravity_scale},
                                  {"fixed_rotation", body.fixed_rotation},
                                  {"bullet", body.bullet},
                                  {"name", ""},
                                  {"tag", ""},
                                  {"density", shape.density},
                                  {"friction", shape.material.friction},
                                  {"restitution", shape.material.restitution},
                                  {"sensor", shape.sensor},
                                  {"one_way", shape.one_way}}};
  define_stock_types(*this, units_per_meter);
}

void Registry::define_body(std::string_view name, BodyFactory factory) {
  Check("Registry")
      .that(name != "body" && !factory.extends.empty(),
            "every body type must descend from \"body\"")
      .enforce();
  check_definition(bodies_, "body", name, factory);
  bodies_[std::string(name)] = std::move(factory);
}

void Registry::define_geometry(std::string_view name, GeometryFactory factory) {
  check_definition(geometries_, "geometry", name, factory);
  check_definition(bodies_, "body", name, BodyFactory{.defaults = factory.defaults});
  geometries_[std::string(name)] = std::move(factory);

  // The body types hold copies, so those of its heirs are made again too.
  for (const auto& [heir, unused] : geometries_) {
    const auto recipe = recipe_for(geometries_, "geometry", heir, {});
    if (std::ranges::count(recipe.lineage, &geometries_.find(name)->second) == 0) continue;
    bodies_[heir] = {.defaults = recipe.options,
                     .set_up = [lineage = copies_of(recipe.lineage)](Body body, const Options& o) {
                       body.add_shape(shape_from(lineage, o), shape_def(o));
                     }};
  }
}

void Registry::define_behavior(std::string_view name, BehaviorFactory factory) {
  check_definition(behaviors_, "behavior", name, factory);
  Check("Registry")
      .that(factory.add || !factory.extends.empty(), "a behavior type needs `add`, or a parent")
      .enforce();
  behaviors_[std::string(name)] = std::move(factory);
}

std::optional<Error> Registry::validate_body(std::string_view type, const Options& options) const {
  return body_recipe(bodies_, type, options).error;
}

Body Registry::begin_body(World& world, std::string_view type, const Options& options) const {
  const StandardFloats floats;
  const auto recipe = body_recipe(bodies_, type, options);
  if (recipe.error) world.raise(*recipe.error);
  const Body body = world.add_body(body_def(recipe.options));
  if (const std::string& tag = recipe.options.text("tag"); !tag.empty()) body.add_tag(tag.c_str());
  return body;
}

void Registry::finish_body(Body body, std::string_view type, const Options& options) const {
  const StandardFloats floats;
  const auto recipe = body_recipe(bodies_, type, options);
  if (recipe.error) body.world().raise(*recipe.error);
  for (const BodyFactory* factory : recipe.lineage) {
    if (factory->set_up && body.valid()) factory->set_up(body, recipe.options);
  }
  for (const BodyFactory* factory : recipe.lineage) {
    for (const auto script : factory->scripts) {
      if (body.valid()) start(body, script);
    }
    for (const auto script : factory->resumable_scripts) {
      if (body.valid()) start(body, script);
    }
  }
}

Body Registry::add_body(World& world, std::string_view type, const Options& options) const {
  const StandardFloats floats;
  Body unfinished = begin_body(world, type, options);
  const Finally undo([&] {
    if (unfinished.valid()) unfinished.destroy();
  });
  finish_body(unfinished, type, options);
  return std::exchange(unfinished, {});
}

Geometry Registry::make_geometry(std::string_view type, const Options& options) const {
  const StandardFloats floats;
  const auto recipe = recipe_for(geometries_, "geometry", type, options);
  if (recipe.error) recipe.error->raise();
  Geometry geometry = shape_from(copies_of(recipe.lineage), recipe.options);
  Check("Registry").also(validate(geometry)).enforce();
  return geometry;
}

Behavior& Registry::add_behavior(World& world, std::string_view type,
                                 const Options& options) const {
  const StandardFloats floats;
  const auto recipe = recipe_for(behaviors_, "behavior", type, options);
  if (recipe.error) world.raise(*recipe.error);
  const auto maker = std::find_if(recipe.lineage.rbegin(), recipe.lineage.rend(),
                                  [](const BehaviorFactory* f) { return f->add != nullptr; });
  Behavior* unfinished = &(*maker)->add(world, recipe.options);
  const Finally undo([&] {
    if (unfinished != nullptr) world.remove_behavior(*unfinished);
  });
  for (const BehaviorFactory* factory : recipe.lineage) {
    if (factory->set_up) factory->set_up(*unfinished, recipe.options);
  }
  return *std::exchange(unfinished, nullptr);
}

std::vector<std::string> Registry::body_names() const { return names_in(bodies_); }
std::vector<std::string> Registry::geometry_names() const { return names_in(geometries_); }
std::vector<std::string> Registry::behavior_names() const { return names_in(behaviors_); }

Options Registry::body_defaults(std::string_view type) const {
  const auto recipe = recipe_for(bodies_, "body", type, {});
  if (recipe.error) recipe.error->raise();
  return recipe.options;
}

}  // namespace jounce
