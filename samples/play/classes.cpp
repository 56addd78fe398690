// What the class of an object in a map makes of it.
module;
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module game;

import jounce;

namespace game {
namespace {

using Shapes = std::vector<Geometry>;

/// For objects that have no shape of their own, such as points.
Shapes block(Vec2 size) { return {Box{.size = size}}; }

void add_triggers(Body body, const Options& o, std::uint64_t kind = category::trigger) {
  for (const Geometry& geometry : o.shapes("shapes"))
    body.add_shape(geometry, {.filter = {kind, category::hero}, .sensor = true});
}

float positive(const Options& o, const std::string& name) {
  if (!(o.number(name) > 0)) Error("\"" + name + "\" must be greater than 0").raise();
  return o.number(name);
}

/// Something that stays where it is, and notices the hero.
BodyFactory trigger(Resumable<> (*script)(Body)) {
  return {.defaults = {{"body_type", "fixed"}, {"shapes", block({0.8f, 0.8f})}},
          .set_up = [](Body body, const Options& o) { add_triggers(body, o); },
          .resumable_scripts = {script}};
}

BodyFactory solid(const char* body_type, Options defaults,
                  std::function<void(Body, const Options&)> set_up = {}) {
  defaults.set("body_type", body_type);
  if (!defaults.has("shapes")) defaults.set("shapes", block({1, 1}));
  return {.extends = "compound", .defaults = std::move(defaults), .set_up = std::move(set_up)};
}

/// Only marks where the hero's feet begin.
void set_up_player(Body body, const Options& o) {
  const float above_feet = hero_size.y / 2 + 0.02f;
  progress_of(body)->checkpoint = body.position() + Vec2{0, above_feet - o.vector("size").y / 2};
  body.destroy();
}

void set_up_enemy(Body body, const Options& o) {
  // It walks through the hero, and it is its sensor that notices.
  ShapeDef def = shape_def(o);
  def.filter = {category::enemy, category::solid};
  for (const Geometry& geometry : o.shapes("shapes")) body.add_shape(geometry, def);
  add_triggers(body, o);
  start(body, enemy, positive(o, "speed"), positive(o, "reach"));
}

void set_up_platform(Body body, const Options& o) {
  Path path{.speed = o.number("speed"),
            .repeat = Repeat::back_and_forth,
            .ease = Ease::in_out,
            .pause = Seconds(o.number("pause"))};
  for (const Vec2 point : o.points("path")) {
    if (path.points.full()) Error("its path has more than 32 points").raise();
    path.points.push_back(point);
  }
  if (!path.points.empty()) start(body, follow_path, path);
}

void set_up_seesaw(Body body, const Options&) {
  World& world = body.world();
  world.add_joint(RevoluteJointDef{.a = world.add_body({.type = BodyType::fixed}),
                                   .b = body,
                                   .anchor = body.position(),
                                   .spring = Spring{.hertz = 0.3f, .damping_ratio = 0.3f}});
}

/// A chain of planks between the object's ends, laid out as it will hang.
void set_up_bridge(Body ends, const Options& o) {
  World& world = ends.world();
  const float span = o.vector("size").x;
  const int count = static_cast<int>(std::clamp(2 * span, 2.0f, 400.0f));
  const auto knot = [&](int i) {
    const float t = 2 * static_cast<float>(i) / static_cast<float>(count) - 1;
    return ends.to_world({t * span / 2, o.number("sag") * span * (t * t - 1)});
  };
  Body last = ends;
  for (int i = 0; i < count; ++i) {
    const Vec2 along = knot(i + 1) - knot(i);
    const Body plank = world.add_body({.position = knot(i) + along / 2,
                                       .angle = reproducible::atan2(along.y, along.x),
                                       .linear_damping = 1.5f});
    plank.add_shape(Capsule{.length = length(along), .radius = 0.12f}, shape_def(o));
    component(plank, Plank{length(along)});
    world.add_joint(
        RevoluteJointDef{.a = std::exchange(last, plank), .b = plank, .anchor = knot(i)});
  }
  world.add_joint(RevoluteJointDef{.a = last, .b = ends, .anchor = knot(count)});
}

/// Links hung from the top of the object. Only the hero's hands find them.
void set_up_rope(Body top, const Options& o) {
  World& world = top.world();
  const float length = o.vector("size").y;
  const int count = static_cast<int>(std::clamp(2 * length, 1.0f, 400.0f));
  const float each = std::max(length / static_cast<float>(count), 0.1f);
  Body last = top;
  for (int i = 0; i < count; ++i) {
    const Vec2 knot = top.to_world({0, length / 2 - each * static_cast<float>(i)});
    const Body link =
        world.add_body({.position = knot - Vec2{0, each / 2}, .linear_damping = 0.5f});
    link.add_shape(Box{.size = {0.1f, each}},
                   {.density = 0.2f, .filter = {category::trigger, category::solid}});
    link.add_tag("rope");
    component(link, RopeLink{each});
    world.add_joint(RevoluteJointDef{.a = std::exchange(last, link), .b = link, .anchor = knot});
  }
}

void set_up_ladder(Body body, const Options& o) {
  add_triggers(body, o);
  body.add_tag("ladder");
}

/// Only its bounds are used.
void set_up_zone(Body body, const Options& o) {
  for (const Geometry& geometry : o.shapes("shapes"))
    body.add_shape(geometry, {.filter = {category::trigger, 0}, .sensor = true});
}

void set_up_plate(Body body, const Options& o) {
  for (const Geometry& geometry : o.shapes("shapes"))
    body.add_shape(geometry, {.filter = {category::trigger, category::solid}, .sensor = true});
  const Body gate = o.body("gate");
  if (!gate.valid() || gate.type() != BodyType::kinematic)
    Error("\"gate\" must name an object of class gate").raise();
  start(body, plate, gate);
}

void set_up_boulder(Body body, const Options& o) {
  if (!o.body("zone").valid()) Error("\"zone\" must name an object").raise();
  start(body, boulder, o.body("zone"), o.number("push"), Seconds(std::max(o.number("delay"), 0.0f)),
        Seconds(positive(o, "lasts")));
}

void set_up_water(Body body, const Options& o) {
  body.add_tag("water");
  add_triggers(body, o, category::water);
  component(body, Pool{body.bounds()});
  body.world().add_behavior<Buoyancy>(BuoyancyDef{body.bounds(), o.number("density")});
}

void set_up_cue(Body body, const Options& o) {
  constexpr std::array<std::string_view, 6> states{"",     "grounded", "falling",
                                                   "wall", "still",    "carrying"};
  const auto state = std::ranges::find(states, o.text("when"));
  if (state == states.end())
    Error("\"when\" is \"" + o.text("when") +
          "\"; it must be grounded, falling, wall, still or carrying")
        .raise();
  const Vec2 half = o.vector("size") / 2;
  component(body, Cue{{body.position() - half, body.position() + half},
                      o.body("watch"),
                      static_cast<Cue::When>(state - states.begin()),
                      o.number("run"),
                      o.number("jump"),
                      o.flag("dash"),
                      o.flag("down"),
                      o.number("up"),
                      o.flag("grab")});
}

}  // namespace

Registry classes() {
  Registry registry;
  const auto define = [&](const char* name, Options defaults,
                          void (*set_up)(Body, const Options&)) {
    if (!defaults.has("body_type")) defaults.set("body_type", "fixed");
    registry.define_body(name, {.defaults = std::move(defaults), .set_up = set_up});
  };
  define("player", {{"size", Vec2{}}}, set_up_player);
  define("path", {}, [](Body, const Options&) {});  // only so that a line is not solid
  define("bridge", {{"size", Vec2{8, 1}}, {"sag", 0.05}}, set_up_bridge);
  define("water", {{"shapes", block({1, 1})}, {"density", 1.15}}, set_up_water);
  define("rope", {{"size", Vec2{0.2f, 5}}}, set_up_rope);
  define("ladder", {{"shapes", block({1, 1})}}, set_up_ladder);
  define("plate", {{"shapes", block({1, 0.3f})}, {"gate", Body{}}}, set_up_plate);
  define("zone", {{"shapes", block({1, 1})}}, set_up_zone);
  define("enemy",
         {{"body_type", "dynamic"},
          {"shapes", block({0.8f, 0.8f})},
          {"fixed_rotation", true},
          {"friction", 0.1},
          {"speed", 2},
          {"reach", 4}},
         set_up_enemy);
  define("cue",
         {{"size", Vec2{1, 1}},
          {"watch", Body{}},
          {"when", ""},
          {"run", 1},
          {"jump", 0},
          {"dash", false},
          {"down", false},
          {"up", 0},
          {"grab", false}},
         set_up_cue);

  registry.define_body("coin", trigger(coin));
  registry.define_body("hazard", trigger(hazard));
  registry.define_body("checkpoint", trigger(checkpoint));
  registry.define_body("goal", trigger(goal));

  registry.define_body("crate", solid("dynamic", {{"density", 0.4}}));
  registry.define_body("gate", solid("kinematic", {}));
  registry.define_body(
      "boulder",
      solid("fixed", {{"density", 4}, {"zone", Body{}}, {"push", 0}, {"delay", 0}, {"lasts", 7}},
            set_up_boulder));
  registry.define_body("seesaw", solid("dynamic", {{"density", 0.6}}, set_up_seesaw));
  registry.define_body(
      "platform",
      solid("kinematic", {{"path", Points{}}, {"speed", 3}, {"pause", 0.7}}, set_up_platform));
  registry.define_body(
      "crumbling", solid("fixed", {}, [](Body body, const Options&) { start(body, crumbling); }));
  registry.define_body("spring", solid("fixed", {{"height", 7.5}}, [](Body body, const Options& o) {
                         start(body, spring, positive(o, "height"));
                       }));
  return registry;
}

}  // namespace game
