// What things are made of, and where they stand.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>
module slingshot;

import jounce;

namespace slingshot {
namespace {

using enum Stuff;
using fluids::Fluid;

constexpr float beam = 0.3f;  // how thick

void make_breakable(Body body, Stuff stuff) {
  if (stuff == wood) destruction::make_breakable(body, {.impulse = 7, .pieces = 4});
  if (stuff == glass) destruction::make_breakable(body, {.impulse = 5, .pieces = 9, .burst = 1});
  if (stuff == stone) destruction::make_breakable(body, {.impulse = 26, .pieces = 5});
}

/// `foot` is the middle of its underside. Its own x runs along it, as the grain is drawn.
Body add_block(World& world, Stuff stuff, Vec2 foot, Vec2 size, BodyType type = BodyType::dynamic) {
  const Body body = world.add_body({.type = type,
                                    .position = foot + Vec2{0, size.y / 2},
                                    .angle = size.y > size.x ? pi / 2 : 0});
  body.add_shape(Box{.size = {std::max(size.x, size.y), std::min(size.x, size.y)}}, made_of(stuff));
  make_breakable(body, stuff);
  return body;
}

/// Two posts and a lintel. Gives the middle of its top, to build on.
Vec2 add_storey(World& world, Stuff posts, Stuff lintel, Vec2 foot, Vec2 size) {
  const float thick = posts == stone ? 2 * beam : beam;
  for (const float side : {-0.5f, 0.5f})
    add_block(world, posts, foot + Vec2{side * (size.x - thick), 0}, {thick, size.y - beam});
  add_block(world, lintel, foot + Vec2{0, size.y - beam}, {size.x + beam, beam});
  return foot + Vec2{0, size.y};
}

void add_roof(World& world, Vec2 foot, float width) {
  const Body roof = world.add_body({.position = foot});
  roof.add_shape(Polygon{.points = {{-width / 2, 0}, {width / 2, 0}, {0, width / 3}}},
                 made_of(wood));
  make_breakable(roof, wood);
}

void add_ember(World& world, Vec2 foot) {
  const Body body = world.add_body({.position = foot + Vec2{0, ember_radius}});
  body.add_shape(Circle{.radius = ember_radius}, made_of(ember));
  body.add_tag("ember");
}

/// One body of glass, open at the top and nearly full.
void add_tank(World& world, Fluid& water, Vec2 foot, Vec2 size) {
  constexpr float wall = 0.2f;
  const float x = size.x / 2;
  const Body tank = world.add_body({.position = foot});
  tank.add_shape(Box{.size = {size.x, wall}, .center = {0, wall / 2}}, made_of(glass));
  for (const float side : {wall / 2 - x, x - wall / 2})
    tank.add_shape(Box{.size = {wall, size.y - wall}, .center = {side, (size.y + wall) / 2}},
                   made_of(glass));
  destruction::make_breakable(tank, {.impulse = 16, .pieces = 18, .focus = 0.3f, .burst = 1});
  water.fill(Box{.size = size - Vec2{2 * wall, 0.4f}, .center = foot + Vec2{0, size.y / 2 - 0.1f}});
}

void cottage(World& world, Fluid& water) {
  const Vec2 upstairs = add_storey(world, wood, wood, {16.5f, 0}, {3, 2.4f});
  add_roof(world, add_storey(world, glass, wood, upstairs, {2.6f, 2.1f}), 3.4f);
  add_ember(world, upstairs);
  add_ember(world, add_storey(world, stone, wood, {20, 0}, {2.4f, 1.8f}));
  add_block(world, glass, {13.5f, 0}, {beam, 2});
  water.fill(Box{.size = {4, 1.1f}, .center = {23.6f, -0.85f}});
}

// The way into the cellar is too narrow for a shot.
void water_tower(World& world, Fluid& water) {
  const Vec2 deck = add_storey(world, stone, stone, {14.5f, 0}, {3.4f, 2});
  add_tank(world, water, add_storey(world, wood, stone, deck, {3, 2}), {3.4f, 2.9f});
  add_block(world, rock, {22.4f, -0.5f}, {5.2f, 0.8f}, BodyType::fixed);
  add_block(world, rock, {20, -1.35f}, {0.4f, 0.85f}, BodyType::fixed);
  add_roof(world, add_storey(world, wood, wood, {22.6f, 0.3f}, {2.4f, 2}), 3);
  for (const float x : {22.0f, 23.3f}) add_ember(world, {x, -2.2f});
}

void houseboat(World& world, Fluid& water) {
  const Body raft = world.add_body({.position = {17, -0.5f}});
  ShapeDef hull = made_of(wood);
  hull.density = 0.25f;
  raft.add_shape(
      Polygon{.points = {{-2.7f, -0.45f}, {2.7f, -0.45f}, {3.2f, 0.45f}, {-3.2f, 0.45f}}}, hull);
  destruction::make_breakable(raft, {.impulse = 10, .pieces = 9, .focus = 0.2f, .burst = 1});
  const Vec2 deck{17, -0.05f};
  add_ember(world, add_storey(world, wood, wood, deck, {2.2f, 1.9f}));
  for (const float x : {-2.1f, 2.1f}) add_ember(world, deck + Vec2{x, 0});
  add_storey(world, glass, stone, add_storey(world, stone, stone, {10, 0}, {1.8f, 1.8f}),
             {1.6f, 1.6f});
  water.fill(Box{.size = {12, 2}, .center = {17.5f, -1.35f}});
}

void dam(World& world, Fluid& water) {
  const Vec2 first = add_storey(world, stone, stone, {11.5f, -1}, {2.8f, 2.2f});
  add_roof(world, add_storey(world, wood, wood, first, {2.4f, 2}), 3);
  add_ember(world, {11.5f, -1});
  const Vec2 second = add_storey(world, wood, wood, {15.6f, -1}, {2.4f, 2});
  add_ember(world, {15.6f, -1});
  add_ember(world, add_storey(world, glass, wood, second, {2.2f, 1.8f}));
  // A fixed body's pieces are dynamic.
  add_block(world, glass, {20.2f, 2}, {0.4f, 4}, BodyType::fixed);
  add_block(world, wood, {22.6f, 5.3f}, {1.4f, 0.6f});
  water.fill(Box{.size = {4.8f, 3.6f}, .center = {22.8f, 3.8f}});
}

}  // namespace

ShapeDef made_of(Stuff stuff) {
  // In the order of `Stuff`. Water's is 2, so wood floats and the rest sinks.
  constexpr std::array densities{1.0f, 1.0f, 1.0f, 2.5f, 5.0f, 11.0f, 2.2f};
  const auto id = static_cast<std::uint32_t>(stuff);
  const bool round = stuff == ball || stuff == ember;
  return {.density = densities[id],
          .material = {.friction = 0.7f, .rolling_resistance = round ? 0.1f : 0, .id = id}};
}

std::span<const Level> levels() {
  // clang-format off
  static const std::vector<Level> all{
      {"The cottage", "Drag back and let go. Put out the embers.", 3,
       {{21.6f, 0}, {22.4f, -1.4f}, {24.8f, -1.4f}, {25.6f, 0}},
       cottage, {{-0.96f, -0.28f}}},
      {"The water tower", "Water finds its way into any cellar.", 3,
       {{8, 0}, {10, 0.7f}, {11.5f, 0}, {16.6f, 0}, {20.5f, -2.2f}, {24.2f, -2.2f}, {24.4f, 0}},
       water_tower, {{-0.87f, -0.5f}}},
      {"The houseboat", "Wood floats. Embers do not.", 3,
       {{11.5f, 0}, {12.5f, -2.3f}, {22.5f, -2.3f}, {23.5f, 0}},
       houseboat, {{-0.28f, -0.96f}}},
      {"The dam", "Let the flood do the work.", 2,
       {{7.5f, 0}, {9, -1}, {17.6f, -1}, {19.8f, 2}, {25.2f, 2}, {25.3f, 6.2f}},
       dam, {{-0.85f, -0.53f}}}};
  // clang-format on
  return all;
}

void build(World& world, const Level& level) {
  Fluid& water = *world.find_behavior<Fluid>();
  water.clear();
  world.clear();

  const Body ground = world.add_body({.type = BodyType::fixed});
  Outline land{{{60, level.ground.back().y}, {60, -6}, {-30, -6}, {-30, level.ground.front().y}}};
  for (const Vec2 point : level.ground) land.points.push_back(point);
  ground.add_outline(land, made_of(earth));
  for (const float x : {field.min.x - 8, field.max.x + 8})
    water.set_drain(ground.add_shape(Box{.size = {1, 40}, .center = {x, 0}}, {.sensor = true}));
  level.build(world, water);
}

}  // namespace slingshot
