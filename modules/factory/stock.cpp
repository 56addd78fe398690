// The types that every registry begins with.
module;
#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.factory;

import jounce.behavior;
import jounce.check;

namespace jounce {
namespace {

void define_shapes(Registry& registry, float meter) {
  const auto define = [&](std::string_view name, Options defaults, auto make) {
    registry.define_geometry(name,
                             {.defaults = std::move(defaults),
                              .set_up = [make](Geometry& g, const Options& o) { g = make(o); }});
  };
  define("circle", {{"radius", meter / 2}},
         [](const Options& o) { return Circle{o.number("radius")}; });
  define("box", {{"size", Vec2{meter, meter}}},
         [](const Options& o) { return Box{o.vector("size")}; });
  define("capsule", {{"length", meter}, {"radius", meter / 4}},
         [](const Options& o) { return Capsule{o.number("length"), o.number("radius")}; });
  define("polygon", {{"points", Points{}}},
         [](const Options& o) { return Polygon{o.points("points")}; });
  registry.define_body("compound", {.defaults = {{"shapes", std::vector<Geometry>{}}},
                                    .set_up = [](Body body, const Options& o) {
                                      for (const Geometry& geometry : o.shapes("shapes"))
                                        body.add_shape(geometry, shape_def(o));
                                    }});
}

/// All of them also know `priority`, and `tag`, which picks their targets.
template <class T, class Make>
void define(Registry& registry, std::string_view name, Options defaults, Make make) {
  defaults.set("priority", 0);
  defaults.set("tag", "");
  const auto add = [make](World& world, const Options& o) -> Behavior& {
    auto def = make(o);
    if constexpr (requires { def.targets; }) {
      def.targets.tag = o.text("tag");
    } else {
      def.tag = o.text("tag");
    }
    return world.add_behavior<T>(std::move(def));
  };
  const auto set_up = [](Behavior& made, const Options& o) {
    made.set_priority(o.integer("priority"));
  };
  registry.define_behavior(name, {.defaults = std::move(defaults), .add = add, .set_up = set_up});
}

Aabb region_of(const Options& o) { return {o.vector("min"), o.vector("max")}; }

Integrator integrator_named(const std::string& name) {
  const std::vector<std::string> names{"semi_implicit_euler", "verlet", "velocity_verlet",
                                       "improved_euler"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Integrator>(i);
  }
  Error(join({"Registry: there is no method \"", name, "\"; the known ones are: ", listing(names)}))
      .raise();
}

void define_fields(Registry& registry, float meter) {
  define<ConstantAcceleration>(
      registry, "constant_acceleration", {{"acceleration", Vec2{}}},
      [](const Options& o) { return ConstantAccelerationDef{o.vector("acceleration")}; });
  const AttractorDef pull;
  define<Attractor>(registry, "attractor",
                    {{"position", pull.position},
                     {"strength", pull.strength},
                     {"order", pull.order},
                     {"min_distance", meter / 10},
                     {"max_distance", pull.max_distance}},
                    [](const Options& o) {
                      return AttractorDef{o.vector("position"), o.number("strength"),
                                          o.integer("order"), o.number("min_distance"),
                                          o.number("max_distance")};
                    });
  define<MutualGravity>(registry, "mutual_gravity",
                        {{"strength", MutualGravityDef().strength}, {"softening", meter / 100}},
                        [](const Options& o) {
                          return MutualGravityDef{o.number("strength"), o.number("softening")};
                        });
  const DragDef air;
  define<Drag>(registry, "drag",
               {{"linear", air.linear}, {"quadratic", air.quadratic}, {"wind", air.wind}},
               [](const Options& o) {
                 return DragDef{o.number("linear"), o.number("quadratic"), o.vector("wind")};
               });
  const BuoyancyDef water;
  define<Buoyancy>(registry, "buoyancy",
                   {{"min", Vec2{}},
                    {"max", Vec2{}},
                    {"density", water.density},
                    {"linear_drag", water.linear_drag},
                    {"angular_drag", water.angular_drag},
                    {"flow", water.flow}},
                   [](const Options& o) {
                     return BuoyancyDef{region_of(o), o.number("density"), o.number("linear_drag"),
                                        o.number("angular_drag"), o.vector("flow")};
                   });
}

void define_others(Registry& registry, float meter) {
  const BoundsDef walls;
  define<Bounds>(registry, "bounds",
                 {{"min", walls.region.min * meter},
                  {"max", walls.region.max * meter},
                  {"restitution", walls.restitution},
                  {"friction", walls.friction}},
                 [](const Options& o) {
                   return BoundsDef{region_of(o), o.number("restitution"), o.number("friction")};
                 });
  define<Integration>(
      registry, "integration", {{"method", "velocity_verlet"}},
      [](const Options& o) { return IntegrationDef{integrator_named(o.text("method"))}; });
  define<Grab>(registry, "grab", {{"reach", meter / 10}},
               [](const Options& o) { return GrabDef{.reach = o.number("reach")}; });
  define<Particles>(
      registry, "particles", {{"radius", meter / 20}, {"friction", ParticlesDef().friction}},
      [](const Options& o) { return ParticlesDef{o.number("radius"), o.number("friction")}; });
}

}  // namespace

void define_stock_types(Registry& registry, float meter) {
  const StandardFloats floats;
  define_shapes(registry, meter);
  define_fields(registry, meter);
  define_others(registry, meter);
}

}  // namespace jounce
