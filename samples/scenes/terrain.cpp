// Scenes for terrain and surfaces.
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

void chain(World& world, const Controls&) {
  Chain bowl;
  for (const float x : spaced(25, 12, -1)) {
    bowl.points.push_back({x, x * x / 16});
    if (x > -12) bowl.materials.push_back({.friction = x > 0 ? 0.0f : 1.0f});
  }
  world.add_body({.type = BodyType::fixed}).add_chain(bowl);
  for (const float x : {-10.0f, 10.0f}) add_crate(world, {x, 8});
  add_ball(world, {-6, 8});
}

Points star(Vec2 center, int rays, float inner, float outer) {
  Points points;
  for (int i = 0; i < 2 * rays; ++i)
    points.push_back(center + rotate({0, i % 2 == 0 ? outer : inner},
                                     pi * static_cast<float>(i) / static_cast<float>(rays)));
  return points;
}

void concave(World& world, const Controls&) {
  Outline hills{{{12, -1}, {-12, -1}}, {star({-7, 1}, 4, 0.6f, 1.2f)}};
  for (const float x : spaced(49, -12, 0.5f))
    hills.points.push_back({x, 1.5f + x * x / 30 + 0.5f * reproducible::sin(x)});
  world.add_body({.type = BodyType::fixed}).add_outline(hills);
  for (const float x : spaced(5, -7, 3.5f))
    world.add_body({.position = {x, 9}, .angle = x})
        .add_outline({star({}, 5, 0.9f, 1.6f), {star({}, 3, 0.4f, 0.5f)}});
  Random random(4);
  Points cloud;
  for (int i = 0; i < 30; ++i) cloud.push_back(random.direction());
  world.add_body({.position = {0, 12}}).add_shape(convex_hull(cloud));
}

Script<> crumble(Body, TileGrid grid) {
  for (int row = 4; row > 0; --row) {
    for (int column = 10; column < 14; ++column) {
      co_await delay(200ms);
      grid.set_tile({column, row}, 0);
    }
  }
}

void tiles(World& world, const Controls&) {
  const TileDef slope{Triangle{{0, 0}, {1, 0}, {0, 1}}};
  const TileGrid grid =
      world.add_body({.type = BodyType::fixed})
          .add_tile_grid({.columns = 24, .rows = 12, .origin = {-12, -1}, .tiles = {{}, slope}});
  for (int column = 0; column < 24; ++column) {
    const int height = column < 5 ? 9 - column : column == 23 ? 8 : 5;
    for (int row = 0; row < height; ++row) grid.set_tile({column, row}, 1);
    if (column < 5) grid.set_tile({column, height}, 2);
  }
  start(grid.body(), crumble, grid);
  for (const float y : spaced(8, 10, 1.5f)) add_ball(world, {-11, y}, 0.4f);
}

void seams(World& world, const Controls&) {
  constexpr ShapeDef ice{.material = {.friction = 0, .restitution = 0}};
  for (const float x : spaced(24, -11.5f, 1)) add_block(world, {x, -0.5f}, {1, 1}, ice);
  for (const float x : {-12.5f, 12.5f})
    add_block(world, {x, 1}, {1, 4}, {.material = {.friction = 0, .restitution = 1}});
  add_crate(world, {-10, 0.5f}, {1, 1}, ice).set_velocity({8, 0});
}

Script<> leap_and_drop(Body me) {
  for (;;) {
    me.set_velocity({0, 14});
    co_await delay(2500ms);
    for (int floor = 0; floor < 3; ++floor) {
      me.drop_through();
      co_await delay(1s);
    }
  }
}

void one_way(World& world, const Controls&) {
  add_floor(world);
  for (const float y : spaced(3, 2.5f, 3)) add_block(world, {0, y}, {8, 0.3f}, {.one_way = true});
  start(add_crate(world, {0, 0.5f}), leap_and_drop);
}

void surfaces(World& world, const Controls&) {
  add_floor(world);
  add_block(world, {-3, 9}, {14, 0.5f}, {.material = {.surface_speed = 2}});
  for (const float x : spaced(5, -9, 2)) add_crate(world, {x, 10});
  for (const float y : {2.0f, 4.0f, 6.0f}) {
    add_block(world, {-3, y - 0.6f}, {18, 0.2f});
    add_ball(world, {-11, y}, 0.5f, {.material = {.rolling_resistance = y / 25}})
        .set_velocity({7, 0});
  }
}

void filters(World& world, const Controls&) {
  add_floor(world);
  add_block(world, {-6, 5}, {10, 0.4f}, {.user_data = 1});
  add_block(world, {6, 5}, {10, 0.4f}, {.pre_solve = true});
  for (const float x : spaced(10, -9, 2)) add_ball(world, {x, 10}, std::abs(x) < 4 ? 0.7f : 0.35f);
  world.set_pair_filter(
      [](Shape a, Shape b) { return a.user_data() != 1 || b.convex().radius > 0.5f; });
  world.set_pre_solve([](const Contact& contact, ContactResponse& response) {
    response.restitution = contact.points[0].point.x / 10;
  });
}

Script<> patrol(Body me) {
  for (float time = 0;; time += co_await next_step())
    me.move_to({8 * reproducible::sin(time / 2), 1.5f}, time);
}

Script<> swell(Body, Shape shape) {
  for (;;) {
    co_await tween(0.5f, 2.5f, 2s,
                   [=](float radius) { shape.set_geometry(Circle{.radius = radius}); });
    shape.set_geometry(Box{.size = {4, 1}});
    co_await delay(1s);
  }
}

void kinematic(World& world, const Controls&) {
  add_floor(world);
  start(world.add_body({.type = BodyType::kinematic, .position = {0, 1.5f}})
            .add_shape(Capsule{.length = 2.4f, .radius = 0.2f})
            .body(),
        patrol);
  const Shape blob = world.add_body({.type = BodyType::fixed, .position = {-6, 7}})
                         .add_shape(Circle{.radius = 0.5f});
  start(blob.body(), swell, blob);
  for (const float x : spaced(30, -9, 0.6f)) add_ball(world, {x, 11}, 0.28f);
}

}  // namespace

std::vector<Scene> terrain_scenes() {
  constexpr Aabb view{{-13, -1}, {13, 13}};
  return {
      {"chain", "A chain that is rough on the left and slick on the right.", view, chain},
      {"concave", "Outlines with holes, and a convex hull.", view, concave},
      {"tiles", "A tile grid that is dug away while it runs.", view, tiles},
      {"seams", "A crate slides over separate bodies without catching.", view, seams},
      {"one_way", "Up through one-way shelves, and dropping back down.", view, one_way},
      {"surfaces", "A conveyor, and three rolling resistances.", view, surfaces},
      {"filters", "A pair filter sieves by size; a pre-solve function sets the bounce by place.",
       view, filters},
      {"kinematic", "A body moved to poses, and geometry replaced while running.", view, kinematic},
  };
}

}  // namespace scenes
