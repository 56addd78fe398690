#include <coroutine>
#include <stdexcept>
#include <variant>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(registry_tests)

namespace {

struct Spin {
  float speed = 0;
};

Script<> spin_when_told(Body me) {
  for (;;) me.set_angular_velocity((co_await received<Spin>(me)).speed);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_type_inherits_defaults_set_ups_and_scripts) {
  Registry registry;
  std::string log;
  registry.define_body(
      "wheel",
      {.extends = "circle",
       .defaults = {{"radius", 2}, {"spokes", 5}},
       .set_up = [&](Body b, const Options&) { log += b.shapes().size() == 1 ? "w" : "?"; },
       .scripts = {spin_when_told}});
  registry.define_body(
      "tyre",
      {.extends = "wheel", .defaults = {{"friction", 2}}, .set_up = [&](Body, const Options& o) {
         log += std::to_string(o.integer("spokes"));
       }});
  Rig rig({}, 0);
  const Body tyre = registry.add_body(rig.world, "tyre",
                                      {{"position", Vec2{1, 2}}, {"spokes", 7}, {"tag", "rubber"}});
  BOOST_CHECK_EQUAL(log, "w7");
  BOOST_CHECK(tyre.position() == Vec2(1, 2) && tyre.has_tag("rubber") &&
              tyre.shapes()[0].material().friction == 2);
  CHECK_NEAR(tyre.mass(), 4 * pi, 1e-4);
  emit(tyre, Spin{3});
  BOOST_CHECK_EQUAL(tyre.angular_velocity(), 0);
  rig.run(1);
  CHECK_NEAR(tyre.angle(), 3.0 / 60, 1e-6);
}

BOOST_AUTO_TEST_CASE(a_support_function_defines_a_geometry_and_a_body) {
  Registry registry;
  const auto ellipse = [](Vec2 way, const Options& o) {
    const Vec2 r = o.vector("radii");
    const Vec2 unit = normalize({way.x * r.x, way.y * r.y});
    return Vec2{unit.x * r.x, unit.y * r.y};
  };
  registry.define_geometry("ellipse", {.defaults = {{"radii", Vec2{2, 1}}}, .support = ellipse});
  registry.define_geometry("egg", {.extends = "ellipse", .defaults = {{"radii", Vec2{1, 3}}}});
  CHECK_NEAR(mass_properties(Convex(registry.make_geometry("ellipse"))).mass / (2 * pi), 1, 0.01);
  World world;
  CHECK_NEAR(registry.add_body(world, "egg", {{"density", 2}}).mass() / (6 * pi), 1, 0.01);

  // A corner between two axes leaves the axes' points on one line.
  const Convex sliver(Triangle{{0, 0}, {4, 4}, {1, 2}});
  BOOST_CHECK_EQUAL(
      polygon_from_support([&](Vec2 way) { return support(sliver, way); }).points.size(), 3U);
  CHECK_REFUSED("no area", polygon_from_support([](Vec2) { return Vec2{}; }));
  CHECK_REFUSED("nan", polygon_from_support([](Vec2) { return Vec2{not_a_number, 0}; }));
}

BOOST_AUTO_TEST_CASE(behaviors_are_made_and_extended_by_name) {
  Registry registry(64);
  registry.define_behavior(
      "gale", {.extends = "drag", .defaults = {{"wind", Vec2{9, 0}}, {"priority", 4}}});
  World world({.units_per_meter = 64});
  for (const std::string& name : registry.behavior_names()) registry.add_behavior(world, name);
  BOOST_CHECK_EQUAL(world.behaviors().size(), registry.behavior_names().size());
  BOOST_CHECK(world.find_behavior<Drag>()->priority() == 4 &&
              world.find_behavior<Drag>()->settings().wind.x == 9);
  CHECK_NEAR(registry.add_body(world, "box").mass(), 1, 1e-6);
}

BOOST_AUTO_TEST_CASE(mistakes_are_named_and_change_nothing) {
  Registry registry;
  World world;
  CHECK_REFUSED("\"cricle\"; the known ones are: body, box, capsule, circle",
                registry.add_body(world, "cricle"));
  CHECK_REFUSED("no option \"size\"; its options are: radius",
                registry.make_geometry("circle", {{"size", 1}}));
  CHECK_REFUSED("takes a number for \"radius\", not text",
                registry.add_body(world, "circle", {{"radius", "big"}}));
  CHECK_REFUSED("fixed, kinematic or dynamic",
                registry.add_body(world, "box", {{"body_type", "static"}}));
  CHECK_REFUSED("radius is -1", registry.add_body(world, "circle", {{"radius", -1}}));
  CHECK_REFUSED("attractor, bounds", registry.add_behavior(world, "magnet"));
  CHECK_REFUSED("whole number", registry.add_behavior(world, "drag", {{"priority", 0.5}}));
  CHECK_REFUSED("improved_euler", registry.add_behavior(world, "integration", {{"method", "rk4"}}));
  BOOST_CHECK(world.bodies().empty() && world.behaviors().empty());

  CHECK_REFUSED("no body type \"b\"", registry.define_body("a", {.extends = "b"}));
  registry.define_body("a", {});
  registry.define_body("b", {.extends = "a"});
  CHECK_REFUSED("cycle: a extends b extends a", registry.define_body("a", {.extends = "b"}));
  CHECK_REFUSED("cycle", registry.define_geometry("box", {.extends = "box"}));
  CHECK_REFUSED("takes a vector", registry.define_body("c", {.defaults = {{"position", 3}}}));
  BOOST_CHECK(registry.add_body(world, "b").valid());
}

BOOST_AUTO_TEST_SUITE_END()
