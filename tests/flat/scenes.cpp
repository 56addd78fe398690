// Three scenes, which c/scenes.c and tests/typescript/hashes.test.js build too. For each, this
// leaves NAME.hash and NAME.save in the working folder.
#include <array>
#include <fstream>
#include <optional>
#include <string>

import jounce;
using namespace jounce;

namespace {

constexpr BodyDef fixed{.type = BodyType::fixed};

void run(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

void keep(World& world, const std::string& name) {
  std::ofstream(name + ".hash") << world.state_hash();
  save(world, name + ".save");
}

/// Every kind of shape and of joint.
void machine() {
  World world;
  const Body ground = world.add_body(fixed);
  ground.add_chain({.points = {{30, 1}, {0, 0}, {-30, 1}}}, {.material = {.friction = 0.3f}});
  const std::array<Geometry, 6> kinds{Circle{.radius = 0.4f},
                                      Box{.size = {0.9f, 0.6f}, .radius = 0.1f},
                                      Triangle{{0, 0}, {0.8f, 0}, {0, 0.7f}},
                                      Polygon{{{-0.4f, 0}, {0, -0.3f}, {0.5f, 0}, {0, 0.6f}}},
                                      Capsule{.length = 0.5f, .radius = 0.2f, .angle = 0.3f},
                                      Segment{{-0.5f, 0}, {0.5f, 0}}};
  std::array<Body, 12> p;
  for (int i = 0; i < 12; ++i) {
    p[i] = world.add_body({.position = {static_cast<float>(2 * i - 11), 3}, .angle = 0.1f});
    p[i].add_shape(kinds[i % 6], {.density = 2, .material = {.restitution = 0.2f}});
  }
  world.add_joint(
      RevoluteJointDef{.a = ground, .b = p[0], .anchor = {-11, 3}, .motor = Motor{3, 50}});
  world.add_joint(DistanceJointDef{.a = p[0],
                                   .b = p[1],
                                   .anchor_a = {-11, 3},
                                   .anchor_b = {-9, 3},
                                   .spring = Spring{.hertz = 2}});
  world.add_joint(PrismaticJointDef{
      .a = ground, .b = p[2], .anchor = {-7, 3}, .axis = {1, 1}, .limit = Limit{-1, 1}});
  world.add_joint(WheelJointDef{.a = p[2], .b = p[3], .anchor = {-5, 3}, .spring = std::nullopt});
  world.add_joint(
      WeldJointDef{.a = p[4], .b = p[5], .anchor = {-2, 3}, .angular_spring = Spring{}});
  world.add_joint(MotorJointDef{.a = ground, .b = p[6], .offset = Vec2{1, 5}});
  world.add_joint(MouseJointDef{.body = p[7], .anchor = {3, 3.1f}}).set_target({4, 6});
  world.add_joint(FilterJointDef{.a = p[7], .b = p[8]});
  world.add_joint(FrictionJointDef{.a = ground, .b = p[8], .max_force = 1});
  world.add_joint(GearJointDef{.a = p[0], .b = p[9], .ratio = 2, .strength = {.torque = 40}});
  world.add_joint(PulleyJointDef{.a = p[10],
                                 .b = p[11],
                                 .anchor_a = {9, 3},
                                 .anchor_b = {11, 3},
                                 .pulley_a = {9, 7},
                                 .pulley_b = {11, 7}});
  run(world, 240);
  keep(world, "machine");
}

/// A character on tiles, with a rollback.
void platformer() {
  World world({.gravity = {0, -30}});
  const TileGrid grid = world.add_body(fixed).add_tile_grid({.columns = 40, .rows = 2});
  for (int column = 0; column < 40; ++column) grid.set_tile({column, column % 9 == 8 ? 1 : 0}, 1);
  const Character hero = add_character(world, {.position = {2, 2}, .step_height = 0.2f});
  const Axis stick = add_axis(world);
  const Button button = add_button(world);
  start(hero, movement::run, stick, RunDef{.speed = 6.5f});
  start(hero, movement::jump, button, JumpDef{.heights = {2.2f, 1.1f}, .buffer = Seconds(0.2f)});
  stick.set(0.9f);
  Snapshot snapshot;
  for (int step = 0; step < 240; ++step) {
    if (step == 100) snapshot = world.snapshot();
    if (step == 130) world.restore(snapshot);
    button.set(step % 40 > 15);
    world.step();
  }
  keep(world, "platformer");
}

/// In pixels with y down, far from the origin, and with the high halves of masks.
void quarry() {
  constexpr PrecisePoint origin{1e8 + 0.3, -2e7};
  World world({.gravity = {0, 320}, .units_per_meter = 32});
  world.add_body({.type = BodyType::fixed, .origin = origin})
      .add_outline({.points = {{-300, 0}, {0, 90}, {300, 0}, {300, 200}, {-300, 200}}});
  for (int i = 0; i < 60; ++i) {
    const int row = i / 10;
    const Vec2 place{static_cast<float>(i % 10 * 21 - 100), static_cast<float>(row) * -21};
    world.add_body({.position = place, .name = "rock", .origin = origin})
        .add_shape(Box{.size = {20, 20}},
                   {.filter = {.category = 1ULL << (40 + i % 2), .mask = ~(1ULL << 41)}});
  }
  run(world, 90);
  world.explode({.radius = 80, .impulse_per_length = 3, .origin = origin});
  run(world, 90);
  keep(world, "quarry");
}

}  // namespace

int main() {
  machine();
  platformer();
  quarry();
}
