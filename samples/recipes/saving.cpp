// The code of docs/recipes/saving.md: a checkpoint that a later run of the game continues from.
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <format>
#include <optional>
#include <string_view>

import jounce;
import picture;
using namespace jounce;
using namespace std::chrono_literals;
using picture::expect;

/// All that the game's own code needs to find in a world.
struct Game {
  Character hero{};
  Axis stick{};
  int coins = 0;
};

struct ReachedCheckpoint {};

Resumable<> coin(Body me) {
  co_await entered(me);
  ++component<Game>(me.world())->coins;
  me.destroy();
}

Resumable<> checkpoint(Body me) {
  co_await entered(me);
  emit_effect(me.world(), ReachedCheckpoint{});
}

Resumable<void, 1> gate(Body me, Vec2 shut) {
  const auto slide = [me](Vec2 place) { me.move_to(place); };
  for (scripting::Loop loop; loop.next();) {
    co_await tween(shut, shut + Vec2{0, 2.2f}, 3s, slide);
    co_await delay(2s);
    co_await tween(shut + Vec2{0, 2.2f}, shut, 500ms, slide);
  }
}

SaveTypes game_types() {
  SaveTypes types;
  types.add_value<Game>("game");
  types.add_script("coin", coin);
  types.add_script("checkpoint", checkpoint);
  types.add_script("gate", gate);
  return types;
}

void build_level(World& world) {
  world.add_body({.type = BodyType::fixed, .position = {0, -0.5f}}).add_shape(Box{.size = {60, 1}});
  for (const float x : {2.0f, 3.5f, 8.0f, 13.0f}) {
    const Body body = world.add_body({.type = BodyType::fixed, .position = {x, 1}});
    body.add_shape(Circle{.radius = 0.25f}, {.sensor = true});
    start(body, coin);
  }
  const Body flag = world.add_body({.type = BodyType::fixed, .position = {6, 1.25f}});
  flag.add_shape(Box{.size = {0.3f, 2.5f}}, {.sensor = true});
  start(flag, checkpoint);
  const Body door = world.add_body({.type = BodyType::kinematic, .position = {11, 1.05f}});
  door.add_shape(Box{.size = {0.5f, 2}});
  start(door, gate, door.position());

  const Game game{add_character(world, {.position = {0, 0.81f}}), add_axis(world)};
  start(game.hero, movement::run, game.stick, RunDef{.speed = 4});
  component<Game>(world, game);
}

void continue_or_begin(World& world, const std::filesystem::path& slot) {
  if (std::filesystem::exists(slot)) {
    const std::optional<Error> error = try_load(world, slot, game_types());
    if (!error) return;
    std::puts(error->what());  // and tell the player
  }
  build_level(world);
}

/// Gives whether it saved.
bool play_frame(World& world, const std::filesystem::path& slot) {
  component<Game>(world)->stick.set(1);  // from the player's stick
  world.advance(1.0f / 60);
  if (take_effects<ReachedCheckpoint>(world).empty()) return false;
  const std::optional<Error> error = try_save(world, slot, game_types());
  if (error) std::puts(error->what());
  return !error;
}

void show(picture::Picture& sheet, World& world, std::string_view when) {
  picture::Panel& panel = sheet.panel({{-0.7f, -0.5f}, {16.3f, 5.5f}}, when);
  panel.caption(std::format("step {}, {} coins", world.step_count(), component<Game>(world)->coins),
                picture::yellow);
  world.set_render_fraction(1);
  panel.draw(world);
  panel.label({6, 2.9f}, "checkpoint", picture::faint);
}

int main(int argc, char** argv) {
  const std::filesystem::path slot = "checkpoint.save";
  std::filesystem::remove(slot);
  picture::Picture sheet(150, 2);

  World first;
  continue_or_begin(first, slot);
  while (!play_frame(first, slot)) expect(first.step_count() < 600, "the checkpoint saved");
  show(sheet, first, "first run: saved");
  expect(!check_save(first, game_types()), "every script resumes as it should");
  for (int frame = 0; frame < 140; ++frame) play_frame(first, slot);
  show(sheet, first, "first run: later");

  World second;
  continue_or_begin(second, slot);
  expect(component<Game>(second)->coins == 2, "the second run begins with the coins of the first");
  show(sheet, second, "second run: loaded");
  while (second.step_count() < first.step_count()) play_frame(second, slot);
  show(sheet, second, "second run: later");
  expect(component<Game>(second)->coins == 4, "the hero got through the gate");
  expect(second.state_hash() == first.state_hash(), "both runs went on alike");

  std::filesystem::remove(slot);
  sheet.write(argc, argv, "saving.svg");
}
