// docs/concepts/rollback.md
module;
#include <cstdint>
#include <format>
#include <string>
#include <string_view>
#include <vector>
module pages;

import jounce;
import picture;

namespace pages {
namespace {

struct Chime {};

Script<> coin(Body me, State<int> score) {
  co_await entered(me);
  *score += 10;
  emit_effect(me.world(), Chime{});
  me.destroy();
}

void simulate_from(World& world, const Snapshot& past, Button jump, const std::vector<bool>& held) {
  world.restore(past);
  for (const bool down : held) {
    jump.set(down);
    world.step();
  }
}

/// A hero who runs at a coin.
struct Game {
  Game() {
    add_block(world, {0, -0.25f}, {40, 0.5f});
    const Axis stick = add_axis(world);
    start(hero, movement::run, stick);
    start(hero, movement::jump, jump, JumpDef{.heights = {1.8f}});
    start(prize, coin, score);
    stick.set(1);
    run(world, 10);
  }

  void draw(Picture& picture, std::string_view title) {
    Panel& panel = picture.panel({{-0.4f, -0.5f}, {9.6f, 5}}, title);
    panel.caption(std::format("step {}, score {}, hash {:08x}", world.step_count(), *score,
                              world.state_hash() >> 32),
                  faint);
    if (!trail.empty()) panel.path(trail);
    trail.clear();
    panel.draw(world);
    panel.label(hero.position() + Vec2{0, 1.15f}, "hero", blue);
    if (prize.valid()) panel.label(prize.position() + Vec2{0, 0.65f}, "coin", yellow);
  }

  World world{{.gravity = {0, -30}}};
  Character hero = add_character(world, {.position = {0, 0.81f}});
  Body prize =
      add_ball(world, {.type = BodyType::fixed, .position = {4.4f, 0.6f}}, 0.3f, {.sensor = true});
  Button jump = add_button(world);
  State<int> score = add_state(world, 0);
  std::vector<Vec2> trail;
};

/// Whether a snapshot is refused while this script waits.
bool stops_snapshots(Script<> (*script)(World&)) {
  World world;
  start(world, script);
  world.step();
  try {
    return world.snapshot().empty();
  } catch (const Error&) {
    return true;
  }
}

template <class List>
Script<> hold_a_list(World& world) {
  List steps;
  for (;;) {
    steps.push_back(world.step_count());
    co_await next_step();
  }
}

}  // namespace

void rollback(const Output& output) {
  Game game;
  World& world = game.world;
  int callbacks = 0;
  const Subscription tracing = world.on<Stepped>([&](const Stepped&) {
    game.trail.push_back(game.hero.position());
    ++callbacks;
  });
  const std::vector<bool> guess(60, false);
  std::vector<bool> truth(8, false);
  truth.resize(60, true);

  Picture picture(190, 2);
  const Snapshot past = world.snapshot();
  const std::uint64_t past_hash = world.state_hash();
  game.draw(picture, "1. A snapshot is taken");
  simulate_from(world, past, game.jump, guess);
  const std::uint64_t first_hash = world.state_hash();
  game.draw(picture, "2. With no jump, the hero takes the coin");
  expect(*game.score == 10 && take_effects<Chime>(world).size() == 1, "the coin is taken");

  world.restore(past);
  expect(world.state_hash() == past_hash && *game.score == 0, "a restore takes back the score");
  simulate_from(world, past, game.jump, guess);
  game.draw(picture, "3. Restored, and run with the same input");
  expect(world.state_hash() == first_hash && *game.score == 10,
         "the coin's script lives again, and the same input gives the same world");
  expect(take_effects<Chime>(world).empty(), "an effect is given out once");
  expect(callbacks == 120, "callbacks run again, and a plain variable is not rolled back");

  simulate_from(world, past, game.jump, truth);
  game.draw(picture, "4. Restored, and run with a jump");
  expect(world.state_hash() != first_hash && *game.score == 0, "other input gives another world");
  expect(take_retracted_effects<Chime>(world).size() == 1, "the chime is retracted");
  output.write(picture, "rollback.svg");

  expect(stops_snapshots(hold_a_list<std::vector<std::uint64_t>>),
         "the heap guard refuses a std::vector that is held across a wait");
  expect(!stops_snapshots(hold_a_list<scripting::Vector<std::uint64_t>>),
         "a script may hold a scripting::Vector");
}

}  // namespace pages
