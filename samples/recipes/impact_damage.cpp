// The code of docs/recipes/impact-damage.md: crates lose health by how hard they are hit.
#include <array>
#include <cstddef>
#include <format>

import jounce;
import picture;
using namespace jounce;
using picture::expect;

struct Health {
  float points = 100;
};

struct Toughness {
  float harmless = 4;  // m/s: a jolt up to this does nothing
  float fatal = 10;    // m/s: one jolt of this takes 100 points
};

struct Crack {
  Vec2 point{};
  float damage = 0;
};

Script<> fragile(Body me, Toughness toughness) {
  const State<Health> health = component<Health>(me);
  while (health->points > 0) {
    const Collision blow = co_await hit(me);
    const float jolt = blow.impulse / me.mass();
    if (jolt <= toughness.harmless) continue;
    const float damage = 100 * (jolt - toughness.harmless) / (toughness.fatal - toughness.harmless);
    health->points -= damage;
    emit_effect(me.world(), Crack{blow.point, damage});
  }
  me.destroy();
}

Body add_crate(World& world, Vec2 position) {
  const Body crate = world.add_body({.position = position, .mass = 10});
  crate.add_shape(Box{.size = {1, 1}});
  start(crate, fragile, Toughness{});
  return crate;
}

void drop_ball(World& world, Vec2 position, float radius, float mass, float speed) {
  world.add_body({.position = position, .velocity = {0, -speed}, .mass = mass})
      .add_shape(Circle{.radius = radius});
}

float health_of(Body crate) { return crate.valid() ? component<Health>(crate)->points : 0; }

int main(int argc, char** argv) {
  World world;
  world.add_body({.type = BodyType::fixed, .position = {0, -0.5f}}).add_shape(Box{.size = {60, 1}});
  const std::array crates{add_crate(world, {0, 1}),     add_crate(world, {3, 3}),
                          add_crate(world, {6, 6.5f}),  add_crate(world, {9, 0.5f}),
                          add_crate(world, {12, 0.5f}), add_crate(world, {15, 0.5f})};
  drop_ball(world, {9, 4}, 0.12f, 0.2f, 30);
  drop_ball(world, {12, 2.6f}, 0.6f, 15, 0);
  drop_ball(world, {15, 1.8f}, 0.8f, 500, 0);

  picture::Picture sheet(370);
  picture::Panel& panel = sheet.panel({{-1.6f, -2}, {16.6f, 7.3f}});
  panel.ghost(world);
  int cracks = 0;
  for (int frame = 0; frame < 180; ++frame) {
    world.advance(1.0f / 60);
    for (const Effect<Crack>& crack : take_effects<Crack>(world)) {
      panel.dot(crack.value.point, picture::red);  // or a sound, and splinters
      ++cracks;
    }
  }

  panel.draw(world, {.palette = {.sleeping = picture::orange}});
  const std::array names{"falls 0.5 m",    "falls 2.5 m",    "falls 6 m",
                         "0.2 kg, 30 m/s", "15 kg, 4.5 m/s", "500 kg, still"};
  for (std::size_t i = 0; i < crates.size(); ++i) {
    const float x = 3 * static_cast<float>(i);
    const float health = health_of(crates[i]);
    panel.label({x, -0.5f}, names[i]);
    panel.label({x, -1.5f}, health > 0 ? std::format("health {:.0f}", health) : "destroyed",
                health == 100 ? picture::green : picture::red);
  }
  sheet.write(argc, argv, "impact-damage.svg");
  expect(health_of(crates[0]) == 100, "a short fall does nothing");
  expect(health_of(crates[1]) > 40 && health_of(crates[1]) < 60, "a fall of 2.5 m takes half");
  expect(!crates[2].valid(), "a long fall destroys a crate");
  expect(health_of(crates[3]) == 100, "a fast pebble does nothing");
  expect(health_of(crates[4]) < 70, "a slow, heavy ball does much");
  expect(health_of(crates[5]) == 100, "a resting load does nothing");
  expect(cracks == 3, "each damaging blow made one effect");
}
