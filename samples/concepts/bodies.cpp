// docs/concepts/bodies.md
module;
#include <cmath>
#include <vector>
module pages;

import jounce;
import picture;

namespace pages {
namespace {

void draw_hammer(const Output& output) {
  World world;
  Body hammer = world.add_body({.position = {0, 1}});
  hammer.add_shape(Box{.size = {1.2f, 0.12f}, .center = {0.6f, 0}});                  // handle
  hammer.add_shape(Box{.size = {0.3f, 0.6f}, .center = {1.35f, 0}}, {.density = 4});  // head
  hammer.set_velocity({7, 7});
  hammer.set_angular_velocity(-5);
  expect(std::abs(hammer.mass() - (1.2f * 0.12f + 4 * 0.3f * 0.6f)) < 1e-5f,
         "a body weighs its shapes' areas times their densities");

  Picture picture(280);
  Panel& panel = picture.panel({{-0.8f, 0.3f}, {12.4f, 5.2f}}, "One body with two shapes, thrown");
  panel.caption("position(): the origin of its frame", blue);
  panel.caption("center_of_mass()", red);
  const Vec2 start = hammer.center_of_mass();
  std::vector<Vec2> origins, centers;
  for (int step = 0; step <= 84; ++step) {
    if (step > 0) world.step();
    origins.push_back(hammer.position());
    centers.push_back(hammer.center_of_mass());
    const float t = now(world) * world.step_time();
    expect(distance(centers.back(), start + Vec2{7, 7} * t + world.gravity() * (t * t / 2)) < 1e-3f,
           "the centre of mass follows a parabola");
    if (step % 14 != 0) continue;
    step < 84 ? panel.ghost(hammer, orange) : panel.draw(world);
    panel.dot(origins.back(), blue);
    panel.dot(centers.back(), red);
  }
  panel.path(origins, blue);
  panel.path(centers, red);
  output.write(picture, "bodies_shapes.svg");
}

void draw_type(Picture& picture, BodyType type, const char* name, const char* outcome) {
  Panel& panel = picture.panel({{-3, -0.5f}, {3, 4}}, name);
  panel.caption(outcome, faint);
  World world;
  add_block(world, {0, -0.25f}, {8, 0.5f});
  add_block(world, {0.7f, 1}, {0.3f, 2});
  const Vec2 start{-2.2f, 1.7f};
  const Body box = world.add_body({.type = type, .position = start});
  box.add_shape(Box{.size = {0.9f, 0.9f}});
  if (type != BodyType::fixed) box.set_velocity({4, 0});
  for (int i = 0; i < 4; ++i) {
    if (type != BodyType::fixed) panel.ghost(box);
    run(world, 16);
  }
  if (type == BodyType::dynamic) run(world, 60);
  panel.draw(world, {.palette = {.sleeping = orange}});

  const Vec2 end = box.position();
  if (type == BodyType::fixed) expect(end == start, "a fixed body stays where it is");
  if (type == BodyType::kinematic)
    expect(end.x > 2 && end.y == start.y, "a kinematic body ignores gravity and walls");
  if (type == BodyType::dynamic)
    expect(end.x < 0.2f && end.y < 0.7f, "a dynamic body falls, and a wall stops it");
}

void draw_islands(const Output& output) {
  World world;
  add_block(world, {0, -0.25f}, {30, 0.5f});
  std::vector<Body> tops;
  for (const float x : {-2.0f, 2.0f}) {
    Body crate;
    for (const float y : {0.4f, 1.2f, 2.0f}) {
      crate = world.add_body({.position = {x, y}});
      crate.add_shape(Box{.size = {0.8f, 0.8f}});
    }
    tops.push_back(crate);
  }
  run(world, 90);
  expect(world.statistics().awake == 0, "bodies at rest fall asleep");
  const Body ball = add_ball(world, {.position = {-4, 0.5f}, .velocity = {6, 0.5f}}, 0.25f);

  Picture picture(190, 2);
  const Aabb view{{-4.6f, -0.5f}, {3.4f, 3.6f}};
  Panel& before = picture.panel(view, "Two islands, both asleep");
  before.draw(world);
  before.arrow(ball.position(), ball.position() + ball.velocity() / 6);
  run(world, 18);
  picture.panel(view, "The ball wakes all of one, and only that").draw(world, {.islands = true});
  expect(!tops[0].sleeping() && tops[1].sleeping(), "an island wakes as one, and alone");
  output.write(picture, "bodies_islands.svg");
}

void check_handles() {
  World world;
  Body crate = world.add_body({});
  Body same = crate;  // a second name for the one body
  crate.destroy();
  const bool alive = same.valid();  // false; same.position() would throw an Error
  expect(!alive, "every copy of a handle goes stale");

  world.add_body({});
  bool threw = false;
  try {
    same.wake();
  } catch (const Error&) {
    threw = true;
  }
  expect(threw, "a stale handle is an Error, even once another body has taken its place");
}

void check_moving_a_platform() {
  for (const bool teleports : {false, true}) {
    World world;
    const Body platform = world.add_body({.type = BodyType::kinematic});
    platform.add_shape(Box{.size = {8, 1}});
    const Body crate = world.add_body({.position = {0, 1}});
    crate.add_shape(Box{.size = {1, 1}});
    for (int i = 1; i <= 60; ++i) {
      const Vec2 place{static_cast<float>(i) / 60, 0};
      teleports ? platform.teleport(place) : platform.move_to(place);
      world.step();
    }
    expect(teleports ? std::abs(crate.position().x) < 0.01f : crate.position().x > 0.8f,
           "move_to carries a rider along, and teleport does not");
  }
}

}  // namespace

void bodies(const Output& output) {
  draw_hammer(output);
  Picture types(190, 3);
  draw_type(types, BodyType::fixed, "fixed", "stays where it is put");
  draw_type(types, BodyType::kinematic, "kinematic", "keeps its velocity");
  draw_type(types, BodyType::dynamic, "dynamic", "falls, and is stopped");
  output.write(types, "bodies_types.svg");
  draw_islands(output);
  check_handles();
  check_moving_a_platform();
}

}  // namespace pages
