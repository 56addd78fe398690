// Structures that are held up by contacts alone.
module;
#include <algorithm>
#include <functional>
#include <vector>
module scenes;

import jounce;

namespace scenes::measured {
namespace {

constexpr BodyDef fixed{.type = BodyType::fixed};

float real(int number) { return static_cast<float>(number); }

/// With its place and size in metres. It never sleeps, since sleep would hide a slow fall.
int add_piece(Stage& stage, const Variation& v, Vec2 center, Vec2 size, float density = 1) {
  return stage.add({.position = center * unit(v), .allow_sleep = false}, block(size, v),
                   {.density = density});
}

/// How far the last body added is from where it began, at the end.
Measure moving(Stage& stage, const Variation& v, int seconds) {
  const int top = stage.body_count() - 1;
  return [=, &stage, start = stage.pose(top).position] {
    stage.run(60 * seconds);
    return millimeters(distance(start, stage.pose(top).position), v);
  };
}

void add_pyramid(Stage& stage, const Variation& v, int base, float side) {
  for (int row = 0; row < base; ++row) {
    for (int i = 0; i < base - row; ++i)
      add_piece(stage, v, Vec2{real(2 * i + row + 1 - base), real(2 * row + 1)} * (side / 2),
                {side, side});
  }
}

Measure loaded_wall(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  const int width = count(40, v);
  const int courses = count(20, v);
  add_brick_wall(stage, v, -real(width) / 2, width, courses);
  add_piece(stage, v, {0, real(courses) / 2 + 1}, {2, 2}, 125 * v.extent);
  return moving(stage, v, 10);
}

Measure crowded_plank(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  const int boxes = count(300, v);
  const float length = 0.3f * real(boxes) + 4;
  add_piece(stage, v, {0, 0.25f}, {length, 0.5f});
  for (int i = 0; i < boxes; ++i)
    add_piece(stage, v, {0.5f + 0.3f * real(i) - length / 2, 0.625f}, {0.25f, 0.25f});
  add_piece(stage, v, {length / 2 - 1, 1}, {1, 1});
  add_piece(stage, v, {length / 2 - 1, 2}, {1, 1}, 1000 * v.extent);
  return moving(stage, v, 10);
}

Measure brick_tower(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  add_brick_wall(stage, v, -1.5f, 3, count(60, v));
  return moving(stage, v, 30);
}

Measure lintel(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  const int boxes = count(30, v);
  for (const float x : {-1.5f, 1.5f}) add_column(stage, v, x, boxes);
  add_piece(stage, v, {0, real(boxes) + 0.25f}, {4, 0.5f});
  return moving(stage, v, 30);
}

Measure storeys(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  for (int storey = 0; storey < count(12, v); ++storey) {
    const float floor = 1.7f * real(storey);
    for (int post = -2; post <= 2; ++post)
      add_piece(stage, v, {2 * real(post), floor + 0.75f}, {0.25f, 1.5f});
    // A slab for each bay. They meet over the inner posts, and cover the outer ones.
    for (int bay = -2; bay < 2; ++bay) {
      const float left = bay == -2 ? -4.125f : 2 * real(bay) + 0.01f;
      const float right = bay == 1 ? 4.125f : 2 * real(bay + 1) - 0.01f;
      add_piece(stage, v, {(left + right) / 2, floor + 1.6f}, {right - left, 0.2f});
    }
  }
  return moving(stage, v, 20);
}

Measure small_pyramid(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  add_pyramid(stage, v, count(40, v), 0.1f);
  return moving(stage, v, 10);
}

/// The force grows with the boxes' weight, so that it bends their springs as gravity would.
void press_row(Stage& stage, const Variation& v, int step) {
  const float full = 5000 * v.extent * v.size * v.size * v.gravity * v.units_per_meter;
  stage.apply_force(stage.body_count() - 1, {-full * std::min(1.0f, real(step + 1) / 60), 0});
}

Measure pressed_row(Stage& stage, const Variation& v) {
  stage.add(fixed, Box{.size = Vec2{2, 6} * unit(v), .center = {-unit(v), 0}});
  for (int i = 0; i < 5; ++i)
    stage.add({.position = {(real(i) + 0.5f) * unit(v), 0}, .fixed_rotation = true},
              block({1, 1}, v));
  const int last = stage.body_count() - 1;
  return [=, &stage, start = stage.pose(last).position] {
    for (int step = 0; step < 300; ++step) {
      press_row(stage, v, step);
      stage.step();
    }
    return millimeters(distance(start, stage.pose(last).position), v);
  };
}

Measure stone_tower(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  for (int storey = 0; storey < count(8, v); ++storey) {
    const float floor = 2.2f * real(storey);
    for (const float x : {-1.05f, 1.05f}) add_piece(stage, v, {x, floor + 1}, {0.25f, 2}, 2400);
    add_piece(stage, v, {0, floor + 2.1f}, {2.48f, 0.2f}, 500);
  }
  return moving(stage, v, 30);
}

Measure column_on_seam(Stage& stage, const Variation& v) {
  for (const float x : {-50.0f, 50.0f})
    stage.add(fixed, Box{.size = Vec2{100, 2} * unit(v), .center = Vec2{x, -1} * unit(v)});
  add_column(stage, v, 0, count(50, v));
  return moving(stage, v, 60);
}

Measure column_by_wall(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  // The nearer boxes reach to 0.51, and the wall's face is at 0.52.
  stage.add(fixed, Box{.size = Vec2{1, 60} * unit(v), .center = Vec2{1.02f, 30} * unit(v)});
  add_column(stage, v, 0, count(50, v));
  return moving(stage, v, 60);
}

Measure loaded_pyramid(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  const int base = count(30, v);
  add_pyramid(stage, v, base, 1);
  add_piece(stage, v, {0, real(base) + 0.5f}, {1, 1}, 1000 * v.extent);
  return moving(stage, v, 10);
}

}  // namespace

void add_brick_wall(Stage& stage, const Variation& v, float left, int width, int courses) {
  for (int course = 0; course < courses; ++course) {
    for (int halves = 0; halves < 2 * width;) {
      const int span = course % 2 == 1 && (halves == 0 || halves == 2 * width - 1) ? 1 : 2;
      add_piece(stage, v, {left + real(2 * halves + span) / 4, real(2 * course + 1) / 4},
                {real(span) / 2 - 0.01f, 0.5f});
      halves += span;
    }
  }
}

std::vector<Trial> stacked_structures() {
  constexpr Aabb tall{{-20, -2}, {20, 52}};
  constexpr Aabb middling{{-18, -2}, {18, 33}};
  constexpr Aabb low{{-12, -2}, {12, 22}};
  return {
      {"loaded_wall", "box moves, mm", 50, {{-22, -2}, {22, 14}}, false, loaded_wall},
      {"crowded_plank", "top moves, mm", 20, {{30, -2}, {50, 6}}, false, crowded_plank},
      {"brick_tower", "top moves, mm", 50, middling, false, brick_tower},
      {"lintel", "lintel moves, mm", 50, middling, false, lintel},
      {"storeys", "top moves, mm", 50, low, false, storeys, 3},
      {"small_pyramid", "top moves, mm", 20, {{-3, -0.5f}, {3, 4.5f}}, false, small_pyramid},
      {"pressed_row", "row shortens, mm", 30, {{-2, -3}, {7, 3}}, true, pressed_row, 1, press_row},
      {"stone_tower", "top moves, mm", 50, low, false, stone_tower},
      {"column_on_seam", "top moves, mm", 50, tall, false, column_on_seam},
      {"column_by_wall", "top moves, mm", 50, tall, false, column_by_wall},
      {"loaded_pyramid", "box moves, mm", 150, middling, false, loaded_pyramid},
  };
}

}  // namespace scenes::measured
