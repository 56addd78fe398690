// Structures that are held up by joints.
module;
#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>
module scenes;

import jounce;

namespace scenes::measured {
namespace {

constexpr BodyDef fixed{.type = BodyType::fixed};
/// Meets all but its own kind, so that a chain can fold through itself.
constexpr ShapeDef link_shape{.filter = {.group = -1}};

float real(int number) { return static_cast<float>(number); }

/// How much faster than the published one a scene swings, squared.
float haste(const Variation& v) { return std::max(1.0f, v.gravity / v.size); }

/// Hinges links of one size end to end from `post`, level along +x. Gives the last.
int add_links(Stage& stage, Rigging& rigging, const Variation& v, int post, Vec2 from, int links,
              Vec2 size, BodyDef def = {}) {
  int last = post;
  for (int i = 0; i < links; ++i) {
    const Vec2 end = from + Vec2{size.x * real(i), 0};
    def.position = (end + Vec2{size.x / 2, 0}) * unit(v);
    const int link = stage.add(def, block(size, v), link_shape);
    rigging.hinge({last, link, end * unit(v)});
    last = link;
  }
  return last;
}

/// The peak sum of the joints' gaps over ten seconds, in percent of a length in metres.
Measure stretching(Stage& stage, const Rigging& rigging, const Variation& v, float length) {
  return [=, &stage] {
    float peak = 0;
    for (int step = 0; step < 600; ++step) {
      stage.step();
      peak = std::max(peak, rigging.sum_of_gaps());
    }
    return 100 * peak / (length * unit(v)) / haste(v);
  };
}

Measure pressing_arm(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  stage.add({.position = Vec2{2, 0.5f} * unit(v)}, block({1, 1}, v));
  const int post = stage.add_body(fixed);
  const int arm = stage.add({.position = Vec2{1.5f, 1.15f} * unit(v)}, block({3, 0.3f}, v));
  // The torque grows with the arm's weight and length.
  const float torque =
      10'000 * v.extent * v.size * v.size * v.gravity * v.units_per_meter * unit(v);
  stage.add_hinge(
      {.a = post, .b = arm, .anchor = {0, 1.15f * unit(v)}, .motor = Motor{-1, torque}});
  const Vec2 over_box{unit(v) / 2, 0};
  return [=, &stage, start = stage.pose(arm).to_world(over_box)] {
    stage.run(300);
    return millimeters(std::abs(start.y - stage.pose(arm).to_world(over_box).y), v);
  };
}

Measure wrecking_ball(Stage& stage, const Variation& v) {
  add_floor(stage, v);
  const int width = count(24, v);
  add_brick_wall(stage, v, -real(width), width, count(30, v));
  Rigging rigging(stage);
  const Vec2 pivot{1, 19};
  const int last = add_links(stage, rigging, v, stage.add_body(fixed), pivot, 20, {0.75f, 0.2f});
  const int ball =
      stage.add({.position = (pivot + Vec2{16, 0}) * unit(v)}, Circle{.radius = unit(v)},
                {.density = 45 * v.extent, .filter = link_shape.filter});
  rigging.hinge({last, ball, (pivot + Vec2{15, 0}) * unit(v)});
  return stretching(stage, rigging, v, 15);
}

Measure long_chain(Stage& stage, const Variation& v) {
  Rigging rigging(stage);
  const int links = count(200, v);
  const float length = real(links) / 4;
  const int last = add_links(stage, rigging, v, stage.add_body(fixed), {}, links, {0.25f, 0.0625f});
  const int box = stage.add({.position = {(length + 0.5f) * unit(v), 0}}, block({1, 1}, v),
                            {.density = 15 * v.extent, .filter = link_shape.filter});
  rigging.hinge({last, box, {length * unit(v), 0}});
  return stretching(stage, rigging, v, length);
}

Measure net(Stage& stage, const Variation& v) {
  Rigging rigging(stage);
  const int side = count(30, v);
  const float pitch = unit(v) / 2;
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) {
      const bool corner = y == 0 && (x == 0 || x == side - 1);
      const Vec2 place = Vec2{real(x), real(-y)} * pitch;
      const int knot =
          stage.add({.type = corner ? BodyType::fixed : BodyType::dynamic, .position = place},
                    Circle{.radius = unit(v) / 5}, link_shape);
      if (y > 0) rigging.hinge({knot - 1, knot, place + Vec2{0, pitch / 2}});
      if (x > 0) rigging.hinge({knot - side, knot, place - Vec2{pitch / 2, 0}});
    }
  }
  return [=, &stage] {
    stage.run(600);
    return millimeters(rigging.widest_gap(), v);
  };
}

Measure loaded_bridge(Stage& stage, const Variation& v) {
  Rigging rigging(stage);
  const int planks = count(40, v);
  // The slope runs evenly from -steepest to steepest, which sags 3 in 40.
  constexpr float steepest = 0.3024f;
  const auto slope = [&](int i) { return steepest * (real(2 * i + 1) / real(planks) - 1); };
  Vec2 end{};
  for (int i = 0; i < planks; ++i) end.x -= reproducible::cos(slope(i)) / 2;
  const int banks = stage.add_body(fixed);
  for (int i = 0; i < planks; ++i) {
    const Vec2 along = rotate({1, 0}, slope(i));
    const int plank = stage.add({.position = (end + along / 2) * unit(v), .angle = slope(i)},
                                block({1, 0.2f}, v), link_shape);
    rigging.hinge({plank - 1, plank, end * unit(v)});
    end += along;
  }
  rigging.hinge({stage.body_count() - 1, banks, end * unit(v)});
  const int columns = count(30, v);
  for (int i = 0; i < 5 * columns; ++i) {
    const int row = i / columns;
    const Vec2 place{real(i % columns) - real(columns - 1) / 2, 1 + real(row)};
    stage.add({.position = place * unit(v)}, block({0.7f, 0.7f}, v), {.density = 10});
  }
  return stretching(stage, rigging, v, real(planks));
}

Measure cantilever(Stage& stage, const Variation& v) {
  stage.add_body(fixed);
  for (int i = 0; i < count(24, v); ++i) {
    const int piece =
        stage.add({.position = {(real(i) + 0.5f) * unit(v), 0}}, block({1, 0.25f}, v), link_shape);
    stage.add_weld({piece - 1, piece, {real(i) * unit(v), 0}});
  }
  return [=, &stage] {
    stage.run(900);
    return millimeters(std::abs(stage.pose(stage.body_count() - 1).to_world({unit(v) / 2, 0}).y),
                       v);
  };
}

Measure triple_pendulum(Stage& stage, const Variation& v) {
  Rigging rigging(stage);
  const int last = add_links(stage, rigging, v, stage.add_body(fixed), {}, 3, {1, 0.25f});
  return [=, &stage] {
    // All that it can lose: hanging still, its links are 0.5, 1.5 and 2.5 below the pivot.
    const float whole = stage.mass(last).mass * gravity(v) * 4.5f * unit(v);
    stage.run(3600);
    const auto lost = static_cast<float>(std::abs(mechanical_energy(stage, gravity(v))));
    return 100 * lost / whole / (haste(v) * haste(v));
  };
}

constexpr int settling_steps = 30 * 60;

/// An even number, so that the planks are numbered from 1 to this.
int level_planks(const Variation& v) { return 2 * count(15, v); }

/// Once the bridge has settled, puts 2 kg at rest on a middle plank.
void set_load(Stage& stage, const Variation& v, int step) {
  if (step != settling_steps) return;
  const Transform plank = stage.pose(level_planks(v) / 2);
  stage.add({.position = plank.to_world({0, 0.375f * unit(v)}), .angle = plank.rotation.angle()},
            block({0.5f, 0.5f}, v), {.density = 8});
}

Measure roped_bridge(Stage& stage, const Variation& v) {
  Rigging rigging(stage);
  const int planks = level_planks(v);
  const int banks = stage.add_body(fixed);
  const int last = add_links(stage, rigging, v, banks, {}, planks, {1, 0.25f},
                             {.linear_damping = 1, .angular_damping = 1});
  stage.add_hinge({last, banks, {real(planks) * unit(v), 0}});
  stage.add_rod({banks, 3, Vec2{2.5f, 5} * unit(v), {2.5f * unit(v), 0}, 5 * unit(v)});
  return [=, &stage] {
    stage.run(settling_steps);
    set_load(stage, v, settling_steps);
    const int load = stage.body_count() - 1;
    const float start = stage.pose(load).position.y;
    float rise = 0;
    for (int step = 0; step < 600; ++step) {
      stage.step();
      rise = std::max(rise, stage.pose(load).position.y - start);
    }
    return rise / (v.units_per_meter * std::max({1.0f, v.size, v.gravity}));
  };
}

}  // namespace

std::vector<Trial> jointed_structures() {
  constexpr auto gaps = "peak sum of gaps / length, %";
  return {
      {"pressing_arm", "arm sinks, mm", 20, {{-1, -1}, {4, 3}}, false, pressing_arm},
      {"wrecking_ball", gaps, 1, {{-30, -2}, {20, 22}}, false, wrecking_ball},
      {"long_chain", gaps, 1, {{-54, -56}, {54, 4}}, false, long_chain},
      {"net", "widest gap, mm", 20, {{-4, -20}, {19, 2}}, false, net},
      {"loaded_bridge", gaps, 1, {{-22, -10}, {22, 8}}, false, loaded_bridge},
      {"cantilever", "tip droops, mm", 50, {{-2, -8}, {26, 4}}, false, cantilever},
      {"triple_pendulum", "energy lost in 60 s, %", 10, {{-4, -4}, {4, 2}}, false, triple_pendulum},
      {"roped_bridge",
       "load is thrown up, m",
       0.05f,
       {{-2, -6}, {32, 10}},
       false,
       roped_bridge,
       1,
       set_load},
  };
}

}  // namespace scenes::measured
