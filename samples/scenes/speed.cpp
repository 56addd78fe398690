// The scenes that speed is measured on. The standard ten keep the dimensions of Box2D's benchmarks.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <functional>
#include <string>
#include <utility>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

constexpr BodyDef fixed{.type = BodyType::fixed};
constexpr Box unit_box{.size = {1, 1}};
/// A joint that is open by this share of a piece's length is seen to have come apart. Generated
/// structures are held to the same.
constexpr float widest_gap_share = 0.25f;

int scaled(int count, float size) {
  return std::max(2, static_cast<int>(static_cast<float>(count) * size));
}
Vec2 at(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

template <class Visit>
void for_grid(int columns, int rows, Visit visit) {
  for (int x = 0; x < columns; ++x) {
    for (int y = 0; y < rows; ++y) visit(at(x, y));
  }
}

void add_pyramid(Stage& stage, Vec2 left, int base) {
  for (int row = 0; row < base; ++row) {
    for (int i = 0; i < base - row; ++i)
      stage.add({.position = left + at(i, row) + Vec2{0.5f * static_cast<float>(row + 1), 0.5f}},
                unit_box);
  }
}

/// A floor and two walls of separate, overlapping tiles.
int add_bin(Stage& stage, int half_width, int height) {
  const int bin = stage.add_body(fixed);
  for (int x = -half_width; x <= half_width; ++x)
    stage.add_shape(bin, Box{.size = {1.1f, 1}, .center = at(x, 0)}, {});
  for (const int x : {-half_width, half_width}) {
    for (int y = 1; y <= height; ++y)
      stage.add_shape(bin, Box{.size = {1, 1.1f}, .center = at(x, y)}, {});
  }
  return bin;
}

template <class Inside>
std::string strays(const Stage& stage, int first, Inside inside, int allowed = 0) {
  int count = 0;
  for (int body = first; body < stage.body_count(); ++body)
    count += stage.exists(body) && !inside(stage.pose(body).position) ? 1 : 0;
  return count > allowed ? std::to_string(count) + " bodies escaped" : "";
}

std::string sunk(const Stage& stage, float height, float allowed) {
  const float top = stage.pose(stage.body_count() - 1).position.y;
  return std::abs(top - height) > allowed ? "the top is at " + std::to_string(top) : "";
}

/// Between two anchors, each in its body's frame.
float gap(const Stage& stage, int a, Vec2 anchor_a, int b, Vec2 anchor_b) {
  return distance(stage.pose(a).to_world(anchor_a), stage.pose(b).to_world(anchor_b));
}

/// `piece` is the length of the scene's typical moving body.
std::string parted(float widest, float piece) {
  return widest < widest_gap_share * piece ? "" : "a joint is " + std::to_string(widest) + " apart";
}

std::string either(const std::string& first, const std::string& second) {
  return first.empty() ? second : first;
}

Director large_pyramid(Stage& stage, float size) {
  stage.add(fixed, Box{.size = {200, 2}, .center = {0, -1}});
  add_pyramid(stage, {-50 * size, 0}, scaled(100, size));
  return {};
}

Director many_pyramids(Stage& stage, float size) {
  const int count = scaled(20, size);
  const int floors = stage.add_body(fixed);
  for (int y = 0; y < count; ++y)
    stage.add_shape(floors, Segment{at(-110, 11 * y), at(111, 11 * y)}, {});
  for_grid(count, count,
           [&](Vec2 cell) { add_pyramid(stage, Vec2{cell.y, cell.x} * 11 - Vec2{110, 0}, 10); });
  return {};
}

Director joint_grid(Stage& stage, float size) {
  const int side = scaled(100, size);
  for (int x = 0; x < side; ++x) {
    for (int y = 0; y < side; ++y) {
      const bool pinned = y == 0 && std::abs(x - side / 2) <= 3;
      const int body =
          stage.add({.type = pinned ? BodyType::fixed : BodyType::dynamic, .position = at(x, -y)},
                    Circle{.radius = 0.4f}, {.filter = {.category = 2, .mask = 1}});
      if (y > 0) stage.add_hinge({body - 1, body, at(x, -y) + Vec2{0, 0.5f}});
      if (x > 0) stage.add_hinge({body - side, body, at(x, -y) - Vec2{0.5f, 0}});
    }
  }
  return {};
}

float grid_gap(const Stage& stage) {
  constexpr int side = 100;
  float widest = 0;
  for (int body = 0; body < stage.body_count(); ++body) {
    if (body % side > 0)
      widest = std::max(widest, gap(stage, body - 1, {0, -0.5f}, body, {0, 0.5f}));
    if (body >= side)
      widest = std::max(widest, gap(stage, body - side, {0.5f, 0}, body, {-0.5f, 0}));
  }
  return widest;
}

Director tumbler(Stage& stage, float size) {
  const int post = stage.add_body(fixed);
  const int drum = stage.add_body({.position = {0, 10}});
  for (const float side : {-10.0f, 10.0f}) {
    stage.add_shape(drum, Box{.size = {1, 20}, .center = {side, 0}}, {.density = 50});
    stage.add_shape(drum, Box{.size = {20, 1}, .center = {0, side}}, {.density = 50});
  }
  stage.add_hinge({.a = post, .b = drum, .anchor = {0, 10}, .motor = Motor{radians(25), 1e8f}});
  for_grid(scaled(45, size), scaled(45, size), [&](Vec2 cell) {
    stage.add({.position = Vec2{cell.y, cell.x} * 0.4f + Vec2{-9, 1}}, Box{.size = {0.25f, 0.25f}});
  });
  return {};
}

float tumbler_gap(const Stage& stage) { return gap(stage, 0, {0, 10}, 1, {}); }

std::string tumbler_fault(const Stage& stage) {
  const auto in_drum = [&](Vec2 p) {
    return Aabb{{-10, -10}, {10, 10}}.contains(stage.pose(1).to_local(p));
  };
  return either(strays(stage, 2, in_drum), parted(tumbler_gap(stage), 0.25f));
}

Director washer(Stage& stage, float size) {
  const int drum = stage.add_body(
      {.type = BodyType::kinematic, .position = {0, 10}, .angular_velocity = radians(25)});
  const auto add_sector = [&](float inner, float outer, float from, float to) {
    const Vec2 a = rotate({1, 0}, radians(from));
    const Vec2 b = rotate({1, 0}, radians(to));
    stage.add_shape(drum, Polygon{{a * inner, a * outer, b * outer, b * inner}}, {});
  };
  for (int i = 0; i < 36; ++i) {
    const auto angle = static_cast<float>(10 * i);
    add_sector(16, 18, angle - 1, angle + 11);
    if (i % 9 == 0) add_sector(14, 16, angle, angle + 10);
  }
  for_grid(scaled(90, size), scaled(90, size), [&](Vec2 cell) {
    stage.add({.position = Vec2{cell.y, cell.x} * 0.21f + Vec2{-9.9f, 0.1f}},
              Box{.size = {0.2f, 0.2f}});
  });
  return {};
}

Director smash(Stage& stage, float size) {
  stage.add({.position = {30 - 50 * size, 0}, .velocity = {40, 0}}, Box{.size = {8, 8}},
            {.density = 8});
  for_grid(scaled(120, size), scaled(80, size), [&](Vec2 cell) {
    stage.add({.position = cell * 0.4f + Vec2{34 - 4 * size, -16 * size}, .sleeping = true},
              Box{.size = {0.4f, 0.4f}});
  });
  return {};
}

std::string momentum_changed(const Stage& stage) {
  float momentum = 512 * stage.velocity(0).x;
  for (int body = 1; body < stage.body_count(); ++body) momentum += 0.16f * stage.velocity(body).x;
  return std::abs(momentum / (512 * 40) - 1) < 0.01f
             ? ""
             : "the momentum is " + std::to_string(momentum);
}

Director spinner(Stage& stage, float size) {
  const int bowl = stage.add_body(fixed);
  Points ring;
  for (int i = 0; i < 360; ++i)
    ring.push_back(rotate({40, 0}, radians(static_cast<float>(-i))) + Vec2{0, 32});
  stage.add_loop(bowl, ring, {.friction = 0.1f});
  const int bar =
      stage.add({.position = {0, 12}, .allow_sleep = false},
                Box{.size = {1.2f, 40.4f}, .radius = 0.2f}, {.material = {.friction = 0}});
  stage.add_hinge({.a = bowl, .b = bar, .anchor = {0, 12}, .motor = Motor{.speed = 5}});
  const std::array<Geometry, 3> kinds{Capsule{.length = 0.5f, .radius = 0.25f},
                                      Circle{.radius = 0.35f}, Box{.size = {0.7f, 0.7f}}};
  for (int i = 0; i < scaled(6076, size * size); ++i) {
    stage.add({.position = at(i % 92, i / 92) * 0.5f + Vec2{-23, 2}}, kinds[i % 3],
              {.density = 0.25f, .material = {.friction = 0.1f, .restitution = 0.1f}});
  }
  return {};
}

float spinner_gap(const Stage& stage) { return gap(stage, 0, {0, 12}, 1, {}); }

std::string spinner_fault(const Stage& stage) {
  const auto in_bowl = [](Vec2 p) { return distance(p, {0, 32}) < 40; };
  return either(strays(stage, 2, in_bowl), parted(spinner_gap(stage), 0.7f));
}

Director junkyard(Stage& stage, float size) {
  add_bin(stage, 80, 50);
  const int plough =
      stage.add({.type = BodyType::kinematic}, Box{.size = {4, 8}, .center = {0, 4}});
  Points corners;
  for (int i = 0; i < 5; ++i)
    corners.push_back(rotate({0.25f, 0}, 3.8832f * static_cast<float>(i)));
  const Polygon pentagon = convex_hull(corners);
  float stagger = 0.1f;
  for_grid(scaled(200, size), scaled(40, size), [&](Vec2 cell) {
    stagger = -stagger;
    stage.add({.position = {0.75f * cell.x - 75 * size + stagger, cell.y + 15 * size}}, pentagon);
  });
  return [plough](Stage& s, int step) {
    s.move_to(plough, {60 * reproducible::sin(static_cast<float>(step) / 300), 0});
  };
}

Director compounds(Stage& stage, float size) {
  add_bin(stage, 40, 100);
  float stagger = -0.25f;
  for_grid(scaled(20, size), scaled(150, size), [&](Vec2 cell) {
    stagger = -stagger;
    const int body =
        stage.add_body({.position = {2 * cell.x - 19 + stagger, 2.25f * cell.y + 5.575f}});
    for (const float side : {-1.0f, 1.0f})
      stage.add_shape(body, Triangle{{side, 0}, {-side / 2, 1}, {0, 2}},
                      {.material = {.friction = 0.5f}});
  });
  return {};
}

struct Bone {
  int parent;
  float height, length, radius, pivot, lower, upper;
};
constexpr std::array<Bone, 11> bones{{
    {-1, 0.95f, 0.04f, 0.095f, 0, 0, 0},        // hips
    {0, 1.2f, 0.27f, 0.09f, 1.0f, -45, 0},      // chest
    {1, 1.48f, 0.08f, 0.075f, 1.4f, -54, 18},   // head
    {0, 0.78f, 0.25f, 0.06f, 0.9f, -9, 72},     // thigh
    {3, 0.46f, 0.28f, 0.045f, 0.62f, -90, -4},  // shin
    {0, 0.78f, 0.25f, 0.06f, 0.9f, -9, 72},
    {5, 0.46f, 0.28f, 0.045f, 0.62f, -90, -4},
    {1, 1.22f, 0.25f, 0.035f, 1.35f, -18, 144},  // upper arm
    {7, 0.97f, 0.25f, 0.03f, 1.1f, -36, 54},     // forearm
    {1, 1.22f, 0.25f, 0.035f, 1.35f, -18, 144},
    {9, 0.97f, 0.25f, 0.03f, 1.1f, -36, 54},
}};

Director rain(Stage& stage, float size) {
  const int floors = scaled(5, size);
  const int level = stage.add_body(fixed);
  for_grid(501, floors, [&](Vec2 cell) {
    stage.add_shape(level, Box{.size = {0.5f, 0.5f}, .center = {cell.x / 2 - 125, 45 * cell.y}},
                    {});
  });
  const int columns = scaled(40, size);
  const float drop = 40 * size;
  return [=, dolls = std::deque<int>()](Stage& s, int step) mutable {
    if (step % 8 != 0) return;
    const int wave = step / 8;
    for (int i = 0; i < 5 * floors; ++i) {
      if (wave >= columns) {
        for (int part = 0; part < 11; ++part) s.destroy(dolls.front() + part);
        dolls.pop_front();
      }
      const Vec2 place = at(wave % columns, i / 5);
      dolls.push_back(add_ragdoll(
          s, {6.25f * place.x - 121.875f + static_cast<float>(i % 5) / 2, drop + 45 * place.y},
          1 + i % 5));
    }
  };
}

float rain_gap(const Stage& stage) {
  float widest = 0;
  for (int first = 1; first < stage.body_count(); first += static_cast<int>(bones.size())) {
    if (!stage.exists(first)) continue;
    for (int i = 1; i < std::ssize(bones); ++i) {
      const Bone& bone = bones[i];
      widest = std::max(widest,
                        gap(stage, first + bone.parent, {0, bone.pivot - bones[bone.parent].height},
                            first + i, {0, bone.pivot - bone.height}));
    }
  }
  return widest;
}

std::string rain_fault(const Stage& stage) {
  const auto over_floor = [](Vec2 p) { return p.y > -0.5f || std::abs(p.x) > 124; };
  return either(strays(stage, 1, over_floor), parted(rain_gap(stage), 0.25f));
}

Director game_sized(Stage& stage, float size) {
  const int level = stage.add_body(fixed);
  for_grid(scaled(2000, size), 10, [&](Vec2 cell) {
    stage.add_shape(level,
                    Box{.size = {1, 1}, .center = {cell.x, cell.y < 5 ? -cell.y : 8 * cell.y}}, {});
  });
  Random random(1);
  for (int i = 0; i < scaled(200, size); ++i) {
    const BodyDef def{.position = at(100 + 2 * (i / 2), 2 + 2 * (i % 2)),
                      .velocity = {random.uniform(-4, 4), 0}};
    stage.add(def, i % 3 == 0 ? Geometry(unit_box) : Circle{.radius = 0.5f},
              {.material = {.restitution = 0.5f}});
  }
  return {};
}

Director mostly_asleep(Stage& stage, float size) {
  const int floors = stage.add_body(fixed);
  const int rows = scaled(100, size);
  for (int y = 0; y <= rows; ++y)
    stage.add_shape(floors, Segment{at(-100, 3 * y), at(2100, 3 * y)}, {});
  for_grid(scaled(1000, size), rows, [&](Vec2 cell) {
    stage.add({.position = {2 * cell.x, 3 * cell.y + 0.5f}, .sleeping = true}, unit_box);
  });
  for (int i = 0; i < 100; ++i)
    stage.add({.position = at(2 * i, 3 * rows + 2), .velocity = {3, 0}, .allow_sleep = false},
              Circle{.radius = 0.5f});
  return {};
}

Director mixed_sizes(Stage& stage, float size) {
  stage.add(fixed, Box{.size = {4000, 20}, .center = {0, -10}});
  stage.add({.position = {0, 100}}, Box{.size = {200, 200}});
  Random random(2);
  float x = -100;
  float y = 201;
  float tallest = 0;
  for (int i = 0; i < scaled(5000, size * size); ++i) {
    const float spread = random.uniform();
    const float side = 0.05f / (0.01f + 0.99f * spread);
    if (x + side > 100) {
      x = -100;
      y += std::exchange(tallest, 0) + 0.1f;
    }
    stage.add({.position = {x + side / 2, y + side / 2}}, Box{.size = {side, side}});
    x += side + 0.05f;
    tallest = std::max(tallest, side);
  }
  return {};
}

Director long_row(Stage& stage, float size) {
  const int count = scaled(10'000, size * size);
  stage.add(fixed, Box{.size = {12'000, 2}, .center = {0, -1}}, {.material = {.friction = 0}});
  for (int i = 0; i < count; ++i)
    stage.add({.position = Vec2{0, 0.45f} + at(i - count / 2, 0), .velocity = at(i % 7 - 3, 0)},
              Box{.size = {0.9f, 0.9f}});
  return {};
}

Director tall_column(Stage& stage, float size) {
  stage.add(fixed, Box{.size = {4000, 2}, .center = {0, -1}});
  for (int i = 0; i < scaled(10'000, size * size); ++i)
    stage.add({.position = Vec2{0, 1} + at(0, i) * 1.1f}, unit_box);
  return {};
}

std::string under_floor(const Stage& stage) {
  return strays(stage, 1, [](Vec2 p) { return p.y > -1; });
}

}  // namespace

int add_ragdoll(Stage& stage, Vec2 feet, int group) {
  const int first = stage.body_count();
  for (const Bone& bone : bones) {
    const int body =
        stage.add({.position = feet + Vec2{0, bone.height}},
                  Capsule{.length = bone.length, .radius = bone.radius, .angle = pi / 2},
                  {.material = {.friction = 0.2f}, .filter = {.group = -group}});
    if (bone.parent < 0) continue;
    stage.add_hinge({first + bone.parent, body, feet + Vec2{0, bone.pivot}, Spring{5, 0.5f},
                     Limit{radians(bone.lower), radians(bone.upper)}, Motor{0, 0.025f}});
  }
  return first;
}

std::vector<SpeedScene> standard_scenes() {
  const WorldDef restless{.allow_sleep = false};
  return {
      {"large_pyramid",
       500,
       restless,
       {{-60, -4}, {60, 104}},
       large_pyramid,
       [](const Stage& s) { return sunk(s, 99.5f, 1); }},
      {"many_pyramids",
       200,
       restless,
       {{-115, -4}, {115, 224}},
       many_pyramids,
       [](const Stage& s) { return sunk(s, 218.5f, 0.05f); }},
      {"joint_grid",
       500,
       restless,
       {{-20, -150}, {120, 10}},
       joint_grid,
       [](const Stage& s) { return parted(grid_gap(s), 1); },
       grid_gap},
      {"tumbler", 750, {}, {{-15, -5}, {15, 25}}, tumbler, tumbler_fault, tumbler_gap},
      {"washer",
       500,
       {},
       {{-19, -9}, {19, 29}},
       washer,
       [](const Stage& s) {
         return strays(s, 1, [](Vec2 p) { return distance(p, {0, 10}) < 17; });
       }},
      {"smash", 300, {.gravity = {0, 0}}, {{-30, -40}, {130, 40}}, smash, momentum_changed},
      {"spinner", 500, {}, {{-42, -10}, {42, 74}}, spinner, spinner_fault, spinner_gap},
      {"junkyard",
       800,
       {},
       {{-84, -4}, {84, 60}},
       junkyard,
       [](const Stage& s) {
         return strays(s, 2, [](Vec2 p) { return p.y > 0 && std::abs(p.x) < 80; });
       }},
      {"compounds",
       500,
       {},
       {{-44, -4}, {44, 140}},
       compounds,
       [](const Stage& s) {
         return strays(s, 1, [](Vec2 p) { return p.y > -1 || std::abs(p.x) > 40; });
       }},
      {"rain", 1000, {}, {{-130, -4}, {130, 226}}, rain, rain_fault, rain_gap},
  };
}

std::vector<SpeedScene> unusual_scenes() {
  const WorldDef restless{.allow_sleep = false};
  return {
      {"game_sized", 600, restless, {{90, -6}, {150, 20}}, game_sized, under_floor},
      {"mostly_asleep", 600, {}, {{-10, 270}, {100, 310}}, mostly_asleep, under_floor},
      {"mixed_sizes", 300, restless, {{-110, 180}, {110, 240}}, mixed_sizes, under_floor},
      {"long_row", 300, restless, {{-40, -4}, {40, 10}}, long_row, under_floor},
      {"tall_column", 120, restless, {{-40, -4}, {40, 60}}, tall_column, under_floor},
  };
}

}  // namespace scenes
