// docs/concepts/filtering.md
module;
#include <cstdint>
#include <optional>
module pages;

import jounce;
import picture;

namespace pages {
namespace {

namespace category {
constexpr std::uint64_t terrain = 1 << 0;  // what a shape is unless it says otherwise
constexpr std::uint64_t hero = 1 << 1;
constexpr std::uint64_t shot = 1 << 2;
}  // namespace category

constexpr Filter hero_filter{.category = category::hero};
constexpr Filter shot_filter{.category = category::shot, .mask = ~category::hero};

/// A ball that is dropped on a shelf above a floor, or thrown up at it.
struct Trial {
  const char* title = "";
  ShapeDef shelf{};
  Filter ball{};
  bool from_below = false;
};

struct Outcome {
  bool on_shelf = false;
  bool contact = false;  ///< The shelf raised a `ContactBegan`.
  bool sensed = false;
  bool operator==(const Outcome&) const = default;
};

Outcome draw_trial(Picture& picture, const Trial& trial) {
  Panel& panel = picture.panel({{-3, -0.4f}, {3, 4.9f}}, trial.title);
  World world;
  add_block(world, {0, -0.25f}, {8, 0.5f});
  const Body shelf = add_block(world, {0.4f, 1.7f}, {4, 0.3f}, trial.shelf);
  const BodyDef dropped{.position = {-1.2f, 3.4f}, .velocity = {1.6f, 0}, .fixed_rotation = true};
  const BodyDef thrown{.position = {-1.6f, 0.4f}, .velocity = {2, 7.4f}, .fixed_rotation = true};
  const Body ball =
      add_ball(world, trial.from_below ? thrown : dropped, 0.3f, {.filter = trial.ball});

  Outcome outcome;
  for (int step = 0; step < 90; ++step) {
    if (step % 10 == 0) panel.ghost(ball);
    world.step();
    for (const ContactBegan& began : world.events<ContactBegan>())
      outcome.contact |= began.a == shelf || began.b == shelf;
    outcome.sensed |= !world.events<SensorBegan>().empty();
  }
  outcome.on_shelf = ball.position().y > shelf.position().y;
  panel.draw(world, {.palette = {.sleeping = orange}});
  panel.caption(outcome.contact  ? "ContactBegan"
                : outcome.sensed ? "SensorBegan"
                                 : "no event",
                faint);
  return outcome;
}

void check_queries() {
  World world;
  const Body wall = add_block(world, {5, 0}, {1, 4});
  const Body hero = add_ball(world, {.position = {3, 0}}, 0.5f, {.filter = hero_filter});
  const Body ghost = add_ball(world, {.position = {2, 0}}, 0.25f, {.filter = {1 << 3, 0}});
  add_block(world, {1, 0}, {0.5f, 4}, {.sensor = true});
  const Ray ray{{0, 0}, {1, 0}};

  const std::optional<QueryHit> hit = world.raycast(ray, {.mask = category::terrain});
  expect(hit && hit->body == wall,
         "a query passes sensors, and the categories that its mask lacks");
  expect(world.raycast(ray)->body == ghost, "a query does not ask a shape's own mask");
  expect(world.raycast(ray, {.ignore = ghost})->body == hero, "a query can ignore a body");
}

/// Whether a sensor reports a ball that lies in it.
bool senses(BodyType sensor_type, BodyType visitor_type, const ShapeDef& visitor = {}) {
  World world({.gravity = {0, 0}});
  add_ball(world, {.type = sensor_type}, 1, {.sensor = true});
  add_ball(world, {.type = visitor_type}, 0.5f, visitor);
  world.step();
  return !world.events<SensorBegan>().empty();
}

void check_sensors() {
  using enum BodyType;
  expect(senses(fixed, dynamic) && senses(fixed, kinematic) && senses(kinematic, fixed),
         "a sensor reports a shape if either body can move");
  expect(!senses(fixed, fixed), "two fixed bodies never meet");
  expect(!senses(fixed, dynamic, {.sensor = true}), "two sensors never meet");
  expect(!senses(fixed, dynamic, {.filter = {.mask = 0}}), "masks apply to sensors too");
}

void check_joints_and_pair_filters() {
  World world({.gravity = {0, 0}});
  const Body a = add_ball(world, {}, 1);
  const Body b = add_ball(world, {.position = {1, 0}}, 1);
  const Joint hinge = world.add_joint(RevoluteJointDef{.a = a, .b = b});
  world.step();
  expect(world.contacts().empty(), "two bodies on a hinge do not collide");

  bool allowed = false;
  world.set_pair_filter([&](Shape, Shape) { return allowed; });
  hinge.destroy();
  run(world, 2);
  allowed = true;
  run(world, 2);
  expect(world.contacts().empty(), "the pair filter is not asked in every step");
  const Shape shape = a.shapes()[0];
  shape.set_filter(shape.filter());
  world.step();
  expect(!world.contacts().empty(), "set_filter has it asked again");
}

}  // namespace

void filtering(const Output& output) {
  constexpr Outcome stopped{.on_shelf = true, .contact = true}, passed{}, sensed{.sensed = true};
  Picture picture(200, 3);
  expect(draw_trial(picture, {"a shot, on terrain", {}, shot_filter}) == stopped,
         "shapes meet if each mask has the other's category");
  expect(draw_trial(picture, {"a shot, on a hero's shape", {.filter = hero_filter}, shot_filter}) ==
             passed,
         "one mask is enough to keep two shapes from meeting");
  expect(
      draw_trial(picture, {"both in group -1", {.filter = {.group = -1}}, {.group = -1}}) == passed,
      "shapes of one negative group never meet");
  const Trial in_group{
      "in group 1, whatever the masks", {.filter = {.mask = 0, .group = 1}}, {.group = 1}};
  expect(draw_trial(picture, in_group) == stopped, "shapes of one positive group always meet");
  expect(draw_trial(picture, {"a sensor", {.sensor = true}}) == sensed,
         "a sensor reports, and stops nothing");
  expect(draw_trial(picture, {"one-way, from below", {.one_way = true}, {}, true}) == stopped,
         "a one-way shape stops only what comes down on it");
  output.write(picture, "filtering.svg");
  check_queries();
  check_sensors();
  check_joints_and_pair_filters();
}

}  // namespace pages
