// The code of docs/extending.md and docs/particles.md.
#include <cstddef>
#include <cstdio>
#include <span>

import jounce;
using namespace jounce;

struct Tally {
  int hits = 0;
  Body last{};
};

class HitCounter final : public Stateful<Tally> {
 public:
  void after_step(World& world) override {
    for (const Hit& hit : world.events<Hit>()) data = {data.hits + 1, hit.b};
  }
  [[nodiscard]] int hits() const { return data.hits; }
};

struct WhirlDef {
  Vec2 center{};
  float strength = 1;
  Targets targets{};
};

class Whirl final : public ConfigurableField<WhirlDef> {
 public:
  using ConfigurableField::ConfigurableField;
  void accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) override {
    for (std::size_t i = 0; i < points.size(); ++i)
      accelerations[i] += perp(points[i].position - settings().center) * settings().strength;
  }
};

struct Spin {
  float speed = 0;
};

Script<> spin_when_told(Body me) {
  for (;;) me.set_angular_velocity((co_await received<Spin>(me)).speed);
}

int main() {
  World world;
  world.add_behavior<Bounds>(BoundsDef{.region = {{-10, 0}, {10, 20}}, .restitution = 0.5f});
  auto& air = world.add_behavior<Drag>(DragDef{.wind = {5, 0}, .targets = {.tag = "leaf"}});
  air.set_settings({.wind = {-5, 0}, .targets = {.tag = "leaf"}});

  world.add_behavior(Phase::before_solve, [](World& w) {
    for (Body body : w.bodies_tagged("slow")) body.set_velocity(clamp_length(body.velocity(), 2));
  });
  const auto& counter = world.add_behavior<HitCounter>();
  world.add_behavior<Whirl>(WhirlDef{.strength = 0.01f});

  Registry registry;
  registry.define_body("wheel", {.extends = "circle",
                                 .defaults = {{"radius", 1}, {"friction", 0.9}},
                                 .scripts = {spin_when_told}});
  Body wheel = registry.add_body(world, "wheel", {{"position", Vec2{0, 3}}});
  emit(wheel, Spin{-8});

  auto& particles = world.add_behavior<Particles>();
  SoftBody rope = particles.add_rope({.from = {5, 9}, .to = {8, 9}, .strength = 200});
  Body lamp = registry.add_body(world, "circle", {{"position", Vec2{8.5f, 9}}});
  particles.attach(rope.particles.back(), lamp);
  particles.add_blob({.center = {-6, 3}, .radius = 1});

  Subscription painter = world.on<Stepped>([&](const Stepped& stepped) {
    if (stepped.step % 30 == 0) std::printf("the wheel is at x = %.1f\n", wheel.position().x);
  });
  for (int i = 0; i < 120; ++i) world.step();
  return counter.hits() > 0 && wheel.position().x > 1 && lamp.position().y > 5 ? 0 : 1;
}
