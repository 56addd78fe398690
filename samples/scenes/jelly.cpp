// A scene for soft bodies.
module;
#include <chrono>
#include <coroutine>
#include <functional>
#include <optional>
#include <string>
#include <vector>
module scenes;

import jounce;

namespace scenes {
namespace {

using namespace std::chrono_literals;
using softbody::add_jelly;

Points ring_of(int corners, float radius, float every_other) {
  Points points;
  for (const float angle : spaced(corners, pi / 2, 2 * pi / static_cast<float>(corners)))
    points.push_back(rotate({points.size() % 2 == 0 ? radius : every_other, 0}, angle));
  return points;
}

Script<> grow_heavier(Body weight) {
  for (int i = 0; i < 30; ++i) {
    co_await delay(100ms);
    weight.set_mass(weight.mass() * 1.1f);
  }
}

void jelly(World& world, const Controls& controls) {
  add_floor(world);
  add_jelly(world, Box{.size = {6, 1.2f}, .radius = 0.3f},
            {.position = {-7, 0.6f}, .substance = {.stiffness = 400}, .spacing = 0.6f});
  add_hero(world, controls, {.position = {-9, 2.5f}});
  add_crate(world, {-5.5f, 5}, {1.2f, 1.2f}, {.density = 3});

  for (const float x : {-2.5f, 3.5f}) add_block(world, {x, 1.5f}, {0.4f, 3});
  constexpr softbody::Substance firm{.stiffness = 700};
  add_jelly(world, Circle{.radius = 1},
            {.position = {-0.8f, 1.5f},
             .substance = {.stiffness = 100, .keeps_area = true},
             .spacing = 0.45f});
  add_jelly(world, Outline{ring_of(32, 1.2f, 1.2f), {ring_of(32, 0.65f, 0.65f)}},
            {.position = {1.8f, 2}, .substance = firm, .spacing = 0.5f});
  add_jelly(world, Outline{ring_of(10, 1.4f, 0.7f)},
            {.position = {-0.4f, 4.4f}, .angle = 0.3f, .substance = firm, .spacing = 0.5f});
  add_jelly(world, Box{.size = {1.6f, 1.1f}},
            {.position = {1.6f, 6.5f}, .angle = 0.5f, .substance = firm, .spacing = 0.5f});

  const softbody::Jelly strap = add_jelly(
      world,
      Outline{{{-0.8f, 0}, {0.8f, 0}, {0.4f, 1.2f}, {0.8f, 2.4f}, {-0.8f, 2.4f}, {-0.4f, 1.2f}}},
      {.position = {7, 4.5f},
       .substance = {.stiffness = 500, .tear_strain = 0.6f},
       .spacing = 0.4f});
  const Body weight = add_crate(world, {7, 4.1f}, {1.6f, 0.8f});
  strap.pin_all({{6, 6.8f}, {8, 7}}, add_block(world, {7, 7.1f}, {3, 0.4f}));
  strap.pin_all({{6, 4.4f}, {8, 4.6f}}, weight);
  start(weight, grow_heavier);
}

}  // namespace

std::vector<Scene> soft_scenes() {
  return {{"jelly",
           "Soft bodies: a mattress to jump on, a heap, and a strap that tears as its load grows.",
           {{-11, -1}, {10, 9}},
           jelly,
           {.gravity = {0, -20}}}};
}

}  // namespace scenes
