// Soft bodies: a block under a load against the closed form, and the cost of heaps.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;

namespace bench {
namespace {

using softbody::add_jelly;
using softbody::Jelly;

void add_wall(World& world, Vec2 center, Vec2 size, float friction = 0.6f) {
  world.add_body({.type = BodyType::fixed, .position = center})
      .add_shape(Box{.size = size}, {.material = {.friction = friction}});
}

Table measure_block() {
  constexpr float squash = 0.1f;
  Table table{"A soft block of 1 m under a load that should squash it by 100 mm",
              {"spacing, m", "nodes", "squash, mm", "bulge, mm, of 40"}};
  for (const float spacing : {0.5f, 0.25f, 0.125f, 0.0625f}) {
    World world;
    add_wall(world, {0, -1}, {20, 2}, 0);
    const Jelly block = add_jelly(world, Box{.size = {1, 1}},
                                  {.position = {0, 0.5f}, .spacing = spacing, .gravity_scale = 0});
    const Body plate = world.add_body({.position = {0, 1.1f},
                                       .mass = softbody::gel.stiffness * squash / 10,
                                       .fixed_rotation = true});
    plate.add_shape(Box{.size = {2, 0.2f}}, {.material = {.friction = 0}});
    for (int step = 0; step < 600; ++step) world.step();
    const Vec2 size = block.bounds().size();
    table.rows.push_back({double{spacing}, static_cast<double>(block.nodes().size()),
                          1000.0 * (1 - size.y), 1000.0 * (size.x - 1)});
  }
  return table;
}

// Under its own weight, a beam of length L and thickness t droops by
// 1.5 density g L^4 / (stiffness t^2), and by 0.8 (t / L)^2 of that more through shear.
Table measure_beam() {
  constexpr float length = 2, thickness = 0.4f, stiffness = 20'000;
  constexpr float slenderness = length * length / (thickness * thickness);
  constexpr float droop = 15 * length * length * slenderness / stiffness * (1 + 0.8f / slenderness);
  Table table{"A soft cantilever under its own weight",
              {"elements through it", "droop, % of the closed form"}};
  for (const float across : {1.0f, 2.0f, 4.0f, 8.0f}) {
    World world;
    const Jelly beam = add_jelly(world, Box{.size = {length, thickness}},
                                 {.position = {length / 2, 0},
                                  .substance = {.stiffness = stiffness, .poisson_ratio = 0},
                                  .spacing = thickness / across});
    beam.pin_all({{-1, -1}, {0.01f, 1}});
    const Body tip = beam.node_near({length, thickness / 2});
    for (int step = 0; step < 300; ++step) world.step();
    table.rows.push_back({double{across}, 100.0 * (thickness / 2 - tip.position().y) / droop});
  }
  return table;
}

/// Four deep, and about a metre across each.
void fill_bin(World& world, int count) {
  const int columns = count / 4;
  const float width = 1.3f * static_cast<float>(columns);
  add_wall(world, {width / 2, -1}, {width + 4, 2});
  for (const float x : {-1.0f, width + 1}) add_wall(world, {x, 10}, {2, 20});
  Random random(1);
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    softbody::JellyDef def{
        .position =
            Vec2{static_cast<float>(i % columns) + 0.5f, static_cast<float>(row) + 0.5f} * 1.3f,
        .angle = random.uniform(0, pi)};
    if (i % 3 == 0) def.substance = softbody::blob;
    const float size = random.uniform(0.8f, 1);
    add_jelly(world, i % 3 == 1 ? Geometry(Box{.size = {size, 0.75f}}) : Circle{.radius = size / 2},
              def);
  }
}

std::vector<Table::Cell> measure_heap(int count, int threads) {
  constexpr int timed_steps = 180, most_steps = 3600;
  progress(std::to_string(count) + " soft bodies");
  World world({.threads = threads});
  const double making = seconds_of([&] { fill_bin(world, count); });
  std::size_t nodes = 0;
  for (const Jelly jelly : softbody::jellies(world)) nodes += jelly.nodes().size();
  const auto step_ms = [&] {
    return 1000 * seconds_of([&] {
             for (int i = 0; i < timed_steps; ++i) world.step();
           }) /
           timed_steps;
  };
  const double falling = step_ms();
  while (world.statistics().awake > 0 && world.step_count() < most_steps) world.step();
  const double settled = static_cast<double>(world.step_count()) * world.step_time();
  return {static_cast<double>(count),
          static_cast<double>(nodes),
          static_cast<double>(threads),
          1000 * making / count,
          falling,
          settled,
          step_ms()};
}

}  // namespace

std::vector<Table> measure_soft_bodies() {
  Table heaps{"Heaps of soft bodies",
              {"soft bodies", "nodes", "threads", "making one, ms", "first 3 s, ms a step",
               "asleep after, s", "then, ms a step"}};
  for (const int count : {12, 48, 192}) heaps.rows.push_back(measure_heap(count, 1));
  heaps.rows.push_back(measure_heap(192, 2));
  return {measure_block(), measure_beam(), heaps};
}

}  // namespace bench
