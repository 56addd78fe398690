// A game of scripts that wait in every way, with a character, a heap, a chain and a rope.
#include <array>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>

#include "checks.hpp"
#include "require.hpp"

import jounce;
#include "../save/wanderers.hpp"
using namespace jounce;

namespace {

constexpr std::uint64_t seed = 7;

// These come after the wanderers' own, which are the first six bodies.
void add_scenery(World& world) {
  const Body post = world.add_body({.type = BodyType::fixed, .position = {-20, 9}});
  Body last = post;
  for (int i = 0; i < 8; ++i) {
    const float x = static_cast<float>(i) - 20;
    const Body link = world.add_body({.position = {x + 0.5f, 9}});
    link.add_shape(Box{.size = {1, 0.2f}});
    world.add_joint(RevoluteJointDef{.a = last, .b = link, .anchor = {x, 9}});
    last = link;
  }
  for (int i = 0; i < 300; ++i) {
    const int row = i / 15;
    const Vec2 place{static_cast<float>(10 + i % 15), static_cast<float>(1 + row)};
    world.add_body({.position = place, .angle = static_cast<float>(i)})
        .add_shape(Box{.size = {0.7f, 0.6f}});
  }
  world.add_behavior<Particles>().add_rope({.from = {-30, 6}, .to = {-27, 6}, .segments = 9});
  const Axis stick = add_axis(world);
  start(add_character(world, {.position = {4, 1}}), movement::run, stick);
  stick.set(0.4f);
}

/// Gives the hash of every step on the way.
std::uint64_t play(World& world, int steps) {
  Hasher all;
  for (int i = 0; i < steps; ++i) {
    wanderers::meddle(world, seed);
    if (world.step_count() == 0) add_scenery(world);
    world.step();
    all.add(world.state_hash());
  }
  return all.value();
}

}  // namespace

void check_rollback_of_scripts() {
  World world, straight;
  for (int round = 0; round < 12; ++round) {
    const Snapshot past = world.snapshot();
    const std::uint64_t expected = play(straight, 9);
    play(world, 9 + round);
    world.restore(past);
    require(play(world, 9) == expected, "scripts go the same way after a rollback");
  }
  require(list_scripts(world).size() > 3, "there were scripts to roll back");
}

void check_threads() {
  World alone, shared({.threads = 4});
  require(play(alone, 90) == play(shared, 90), "asking for threads changes no result");
}

std::uint64_t save_game(const std::filesystem::path& file) {
  World world;
  play(world, 70);
  save(world, file, wanderers::types());
  return play(world, 120);
}

std::uint64_t resume_game(const std::filesystem::path& file) {
  World world;
  load(world, file, wanderers::types());
  return play(world, 120);
}
