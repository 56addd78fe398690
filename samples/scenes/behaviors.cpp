// Scenes for fields, particles and factories.
module;
#include <chrono>
#include <cmath>
#include <coroutine>
#include <functional>
#include <string>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

using namespace std::chrono_literals;

/// The velocity of a circular orbit about the origin, where G times the mass within it is `pull`.
Vec2 orbiting(Vec2 position, float pull) {
  return perp(normalize(position)) * std::sqrt(pull / length(position));
}

void orbits(World& world, const Controls&) {
  world.add_behavior<MutualGravity>();
  world.add_behavior<Integration>();
  const auto add = [&](Vec2 position, Vec2 velocity, float radius, float mass) {
    const Body body = world.add_body({.position = position, .velocity = velocity, .mass = mass});
    body.add_shape(Circle{.radius = radius});
    return body;
  };
  const Body sun = add({}, {}, 1.5f, 400);
  add({4, 0}, orbiting({4, 0}, 400), 0.25f, 0.05f);
  add({0, 7}, orbiting({0, 7}, 400) * 0.85f, 0.35f, 0.1f);
  const Body giant = add({-14, 0}, orbiting({-14, 0}, 400), 0.5f, 8);
  add({-15, 0}, giant.velocity() - orbiting({-1, 0}, 8), 0.12f, 0.001f);
  sun.set_velocity(giant.velocity() * (-giant.mass() / sun.mass()));
}

void galaxy(World& world, const Controls&) {
  constexpr int count = 500;
  constexpr float core = 300, disc = 100, rim = 16;
  world.add_behavior<MutualGravity>(MutualGravityDef{.softening = 0.5f});
  auto& stars = world.add_behavior<Particles>(ParticlesDef{.radius = 0.06f, .substeps = 1});
  stars.add({.mass = core});
  Random random(5);
  for (int i = 0; i < count; ++i) {
    const float radius = random.uniform(2, rim);
    const float arm = pi * static_cast<float>(i % 2) - radius / 4;
    const Vec2 position = rotate({radius, 0}, arm + random.uniform(-0.5f, 0.5f));
    stars.add({position, orbiting(position, core + disc * radius / rim), disc / count});
  }
}

Script<> wander(World& world) {
  for (float angle = 0;; angle += co_await next_step()) {
    Attractor& attractor = *world.find_behavior<Attractor>();
    attractor.set_settings(
        {.position = rotate({6, 0}, angle), .strength = 25, .order = 0, .min_distance = 1.0f});
  }
}

void attractor(World& world, const Controls&) {
  world.add_behavior<Bounds>(BoundsDef{.region = {{-16, -9}, {16, 9}}, .restitution = 0.8f});
  world.add_behavior<Attractor>();
  world.add_behavior<Drag>(DragDef{.linear = 0.2f});
  Random random(6);
  for (const float x : spaced(12, -14, 2.5f)) {
    for (const float y : spaced(4, -6, 4))
      world.add_body({.position = {x, y}}).add_shape(random_geometry(random));
  }
  start(world, wander);
}

void cloth(World& world, const Controls&) {
  add_floor(world);
  auto& particles = world.add_behavior<Particles>(ParticlesDef{.damping = 0.3f});
  particles.add_cloth({.corner = {-9, 11},
                       .across = {8, 0},
                       .down = {0, -6},
                       .columns = 21,
                       .rows = 15,
                       .strength = 60,
                       .pin_every = 4});
  particles.add_rope({.from = {2, 5}, .to = {9, 5}, .segments = 40, .pin_to = true});
  const SoftBody cord = particles.add_rope({.from = {5, 12}, .to = {9, 12}});
  particles.attach(cord.particles.back(), add_ball(world, {9.5f, 12}));
  add_crate(world, {5, 6.5f});
  world.add_behavior<Drag>(DragDef{.linear = 0.02f, .wind = {4, 0}});
}

void blob(World& world, const Controls&) {
  add_floor(world);
  add_block(world, {-5, 6}, {8, 0.3f}, {}, -0.35f);
  add_block(world, {3, 2.5f}, {7, 0.3f}, {}, 0.3f);
  for (const float y : spaced(3, 0.5f, 1)) add_crate(world, {-4, y});
  add_crate(world, {8, 6}, {1.5f, 0.5f});
  auto& particles = world.add_behavior<Particles>(ParticlesDef{.radius = 0.08f});
  particles.add_blob({.center = {-7, 10}, .radius = 1.2f, .stiffness = 0.6f});
  particles.add_blob({.center = {8, 2}, .radius = 1.3f, .count = 40});
}

void buoyancy(World& world, const Controls&) {
  add_floor(world);
  for (const float x : {-10.5f, 10.5f}) add_block(world, {x, 3.5f}, {1, 7});
  world.add_behavior<Buoyancy>(BuoyancyDef{.region = {{-10, 0}, {10, 5}}, .linear_drag = 1});
  Random random(8);
  for (const float x : spaced(9, -8, 1.3f))
    world.add_body({.position = {x, 8 + x / 4}})
        .add_shape(random_geometry(random), {.density = 1.5f + x / 6});
  add_crate(world, {6.5f, 5.5f}, {5, 0.7f}, {.density = 0.5f});
  add_crate(world, {7, 8});
}

struct Spin {
  float speed = 0;
};

Script<> spin_when_told(Body me) {
  for (;;) me.set_angular_velocity((co_await received<Spin>(me)).speed);
}

Script<> tell_wheels(World& world, Button button) {
  for (float speed = -14;; speed = -speed) {
    for (const Body wheel : world.bodies_tagged("wheel")) emit(wheel, Spin{speed});
    co_await race(pressed(button), delay(2s));
  }
}

Vec2 ellipse(Vec2 way, const Options& options) {
  const Vec2 radii = options.vector("radii");
  const Vec2 unit = normalize({way.x * radii.x, way.y * radii.y});
  return {unit.x * radii.x, unit.y * radii.y};
}

void wheel(World& world, const Controls& controls) {
  Registry registry;
  registry.define_body("wheel", {.extends = "circle",
                                 .defaults = {{"friction", 1}, {"tag", "wheel"}},
                                 .scripts = {spin_when_told}});
  registry.define_geometry("ellipse", {.defaults = {{"radii", Vec2{1, 0.6f}}}, .support = ellipse});
  registry.add_behavior(world, "bounds",
                        {{"min", Vec2{-12, 0}}, {"max", Vec2{12, 12}}, {"friction", 1}});
  for (const float radius : {0.6f, 1.0f, 1.5f})
    registry.add_body(world, "wheel",
                      {{"position", Vec2{8 * radius - 14, radius}}, {"radius", radius}});
  for (const float y : spaced(3, 1, 1.5f))
    registry.add_body(world, "ellipse", {{"position", Vec2{5 + y / 4, y}}});
  start(world, tell_wheels, controls.jump);
}

}  // namespace

std::vector<Scene> behavior_scenes() {
  const WorldDef space{.gravity = {0, 0}};
  const Aabb room{{-13, -1}, {13, 13}};
  return {{"orbits",
           "Planets and a moon, under each other's gravity.",
           {{-17, -17}, {17, 17}},
           orbits,
           space},
          {"galaxy", "Stars that all pull on each other.", {{-18, -18}, {18, 18}}, galaxy, space},
          {"attractor",
           "Shapes chase a moving attractor, within bounds.",
           {{-18, -11}, {18, 11}},
           attractor,
           space},
          {"cloth", "A cloth that tears, in the wind, and two ropes.", room, cloth},
          {"blob", "Soft rings that keep their area.", room, blob},
          {"buoyancy", "Things float or sink by their density.", room, buoyancy},
          {"wheel",
           "Wheels from a factory, which space tells to spin; ellipses from a support function.",
           room, wheel}};
}

}  // namespace scenes
