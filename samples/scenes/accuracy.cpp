// The scenes that accuracy is measured on.
module;
#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>
module scenes;

import jounce;

namespace scenes::measured {

float unit(const Variation& v) { return v.size * v.units_per_meter; }
float gravity(const Variation& v) { return 10 * v.gravity * v.units_per_meter; }
int count(int full, const Variation& v) {
  return std::max(3, static_cast<int>(static_cast<float>(full) * v.extent));
}

Box block(Vec2 size, const Variation& v) {
  return {.size = size * unit(v),
          .radius = v.rounded ? std::min(size.x, size.y) * unit(v) / 20 : 0};
}

void add_floor(Stage& stage, const Variation& v) {
  stage.add({.type = BodyType::fixed},
            Box{.size = Vec2{200, 2} * unit(v), .center = {0, -unit(v)}});
}

void add_column(Stage& stage, const Variation& v, float x, int boxes) {
  for (int i = 0; i < boxes; ++i) {
    const Vec2 place{x + (i % 2 == 0 ? -0.01f : 0.01f), static_cast<float>(i) + 0.5f};
    stage.add({.position = place * unit(v), .allow_sleep = false}, block({1, 1}, v));
  }
}

float millimeters(float length, const Variation& v) {
  return 1000 * length / (v.units_per_meter * std::max(1.0f, v.gravity));
}

}  // namespace scenes::measured

namespace scenes {
namespace {

using namespace measured;

constexpr Material elastic{.friction = 0, .restitution = 1};

Box cube(const Variation& v) { return block({1, 1}, v); }

/// How far the last body added sinks.
Measure sinking(Stage& stage, const Variation& v, int seconds) {
  const int top = stage.body_count() - 1;
  return [=, &stage, start = stage.pose(top).position] {
    stage.run(60 * seconds);
    return millimeters(std::abs(start.y - stage.pose(top).position.y), v);
  };
}

Measure parabola(Stage& stage, const Variation& v) {
  const Vec2 launch = Vec2{10, 20} * unit(v);
  const int ball = stage.add({.velocity = launch}, Circle{.radius = unit(v) / 2});
  return [=, &stage] {
    stage.run(240);
    return 1000 * distance(stage.pose(ball).position, launch * 4 - Vec2{0, 8 * gravity(v)}) /
           (v.units_per_meter * std::max({1.0f, v.size, v.gravity}));
  };
}

template <int Ratio>
Measure heavy_on_light(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  stage.add({.position = {0, 0.5f * unit(v)}}, cube(v));
  stage.add({.position = {0, 1.5f * unit(v)}}, cube(v), {.density = Ratio * v.extent});
  return sinking(stage, v, 10);
}

Measure column(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  add_column(stage, v, 0, count(50, v));
  return sinking(stage, v, 60);
}

Measure pyramid(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  const int base = count(100, v);
  for (int row = 0; row < base; ++row) {
    for (int i = 0; i < base - row; ++i) {
      stage.add({.position = Vec2{static_cast<float>(2 * i + row + 1 - base),
                                  static_cast<float>(2 * row + 1)} *
                             (unit(v) / 2),
                 .allow_sleep = false},
                cube(v));
    }
  }
  return sinking(stage, v, 10);
}

Measure bounce(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  const int ball = stage.add({.position = {0, 5.5f * unit(v)}}, Circle{.radius = unit(v) / 2},
                             {.material = elastic});
  return [=, &stage] {
    float apex = 0;
    for (int step = 0, tops = 0; tops < 50 && step < 20'000; ++step) {
      const float rise = stage.velocity(ball).y;
      stage.step();
      const float now = stage.velocity(ball).y;
      tops += rise > 0 && now <= 0 ? 1 : 0;
      apex = stage.pose(ball).position.y - unit(v) / 2 + now * now / (2 * gravity(v));
    }
    return 100 * std::abs(apex / (5 * unit(v)) - 1);
  };
}

Measure cradle(Stage& stage, const Variation& v) {
  const Circle ball{.radius = unit(v) / 2};
  const float speed = 5 * unit(v);
  stage.add({.position = {-2.03f * unit(v), 0}, .velocity = {speed, 0}}, ball,
            {.material = elastic});
  for (int i = 0; i < count(4, v); ++i)
    stage.add({.position = {static_cast<float>(i) * unit(v), 0}}, ball, {.material = elastic});
  return [=, &stage] {
    stage.run(60);
    return 100 * std::abs(1 - stage.velocity(stage.body_count() - 1).x / speed);
  };
}

template <int Ratio>
Measure loaded_chain(Stage& stage, const Variation& v) {
  const int links = count(30, v);
  const float length = unit(v);
  const Geometry link = v.rounded
                            ? Geometry(Capsule{.length = 0.75f * length, .radius = length / 8})
                            : Box{.size = {length, length / 4}};
  stage.add_body({.type = BodyType::fixed, .position = {-length / 2, 0}});
  for (int i = 0; i < links; ++i) {
    const float x = static_cast<float>(i) * length;
    stage.add({.position = {x + length / 2, 0}}, link,
              {.density = i + 1 == links ? Ratio * v.extent : 1, .filter = {.mask = 0}});
    stage.add_hinge({i, i + 1, {x, 0}});
  }
  return [=, &stage] {
    float peak = 0;
    for (int step = 0; step < 600; ++step) {
      stage.step();
      float gaps = 0;
      for (int i = 0; i < links; ++i)
        gaps += distance(stage.pose(i).to_world({length / 2, 0}),
                         stage.pose(i + 1).to_world({-length / 2, 0}));
      peak = std::max(peak, gaps);
    }
    return 100 * peak / (static_cast<float>(links) * length) / std::max(1.0f, v.gravity / v.size);
  };
}

Measure pendulum(Stage& stage, const Variation& v) {
  const float length = 2 * unit(v);
  const float radius = unit(v) / 4;
  const int post = stage.add_body({.type = BodyType::fixed});
  const int bob = stage.add({.position = {length, 0}}, Circle{.radius = radius});
  stage.add_hinge({post, bob, {}});
  return [=, &stage] {
    stage.run(3600);
    const float turning = radius * stage.spin(bob);
    const float energy = gravity(v) * stage.pose(bob).position.y +
                         length_squared(stage.velocity(bob)) / 2 + turning * turning / 4;
    // Loss grows with the number of swings, and with the angle of each sub-step.
    const float haste = std::max(1.0f, v.gravity / v.size);
    return 100 * std::abs(energy) / (gravity(v) * length) / (haste * haste);
  };
}

Measure tile_seams(Stage& stage, const Variation& v) {
  constexpr ShapeDef slick{.material = {.friction = 0}};
  std::vector<float> speeds;
  std::vector<int> boxes;
  for (const float drop : {0.0f, 0.5f, 2.0f, 5.0f}) {
    for (int speed = 1; speed <= 20; ++speed) {
      const auto lane = static_cast<float>(8 * boxes.size());
      for (int x = -1; x <= 4 * speed + 1; ++x) {
        stage.add({.type = BodyType::fixed,
                   .position = Vec2{static_cast<float>(x), lane - 0.5f} * unit(v)},
                  Box{.size = Vec2{1, 1} * unit(v)}, slick);
      }
      speeds.push_back(static_cast<float>(speed) * unit(v));
      boxes.push_back(stage.add({.position = Vec2{0, lane + 0.5f + drop} * unit(v),
                                 .velocity = {speeds.back(), 0},
                                 .fixed_rotation = true},
                                cube(v), slick));
    }
  }
  return [=, &stage] {
    stage.run(240);
    float caught = 0;
    for (std::size_t i = 0; i < boxes.size(); ++i)
      caught += stage.velocity(boxes[i]).x < 0.99f * speeds[i] ? 1.0f : 0.0f;
    return caught;
  };
}

template <int Bullets>
Measure head_on(Stage& stage, const Variation& v) {
  for (int phase = 0; phase < 100; ++phase) {
    const float reach = 10 + static_cast<float>(phase) / 60;
    for (const int side : {-1, 1}) {
      const Vec2 place{reach * static_cast<float>(side), static_cast<float>(phase)};
      const bool bullet = Bullets == 2 || (Bullets == 1 && side < 0);
      stage.add({.position = place * unit(v),
                 .velocity = {static_cast<float>(-100 * side) * unit(v), 0},
                 .bullet = bullet},
                Circle{.radius = unit(v) / 10});
    }
  }
  return [&stage] {
    stage.run(20);
    float passed = 0;
    for (int left = 0; left < 200; left += 2)
      passed += stage.pose(left).position.x > stage.pose(left + 1).position.x ? 1.0f : 0.0f;
    return passed;
  };
}

}  // namespace

WorldDef Trial::world(const Variation& variation) const {
  return {.gravity = {0, weightless ? 0 : -heaviness * gravity(variation)},
          .units_per_meter = variation.units_per_meter};
}

std::vector<Trial> trials() {
  constexpr Aabb near{{-4, -1}, {4, 7}};
  constexpr Aabb swing{{-33, -34}, {33, 4}};
  constexpr Aabb range{{-14, -2}, {14, 16}};
  return {
      {"parabola", "error after 4 s, mm", 2, {{-2, -2}, {44, 24}}, false, parabola},
      {"heavy_100", "top sinks, mm", 10, near, false, heavy_on_light<100>},
      {"heavy_1000", "top sinks, mm", 50, near, false, heavy_on_light<1000>},
      {"heavy_10000", "top sinks, mm", 50, near, false, heavy_on_light<10'000>},
      {"column", "top sinks, mm", 400, {{-20, -2}, {20, 52}}, false, column},
      {"pyramid", "top sinks, mm", 350, {{-60, -4}, {60, 104}}, false, pyramid},
      {"bounce", "change of apex 50, %", 3, near, false, bounce},
      {"cradle", "last ball's speed is off, %", 2, {{-4, -3}, {10, 3}}, true, cradle},
      {"chain_100", "peak stretch, %", 1, swing, false, loaded_chain<100>},
      {"chain_1000", "peak stretch, %", 5, swing, false, loaded_chain<1000>},
      {"pendulum", "energy lost in 60 s, %", 0.4f, {{-3, -3}, {3, 1}}, false, pendulum},
      {"tile_seams", "of 80 runs, caught", 0, {{-4, 100}, {84, 170}}, false, tile_seams},
      {"two_bullets", "of 100, pass through", 0, range, true, head_on<2>},
      {"one_bullet", "of 100, pass through", 0, range, true, head_on<1>},
      {"no_bullets", "of 100, pass through", 0, range, true, head_on<0>},
  };
}

std::vector<Trial> structures() {
  std::vector<Trial> all = stacked_structures();
  for (const Trial& trial : jointed_structures()) all.push_back(trial);
  return all;
}

}  // namespace scenes
