// A character whose every move is a coroutine, among some three thousand crates.
#include <SDL3/SDL.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "options.hpp"

import jounce;
import scenes;
import window;

namespace {

using namespace jounce;

constexpr int demo_steps = 430;
constexpr Color ink = Color::hex(0xe8e8f0);
/// On the ground, then after one, two and three jumps.
constexpr std::array jump_colors{Color::hex(0xffffff), Color::hex(0x5ee6a8), Color::hex(0x4cc9f0),
                                 Color::hex(0xff5db1)};

class Game {
 public:
  Game() {
    options_.color_of = [this](Shape shape) {
      return shape.body() == hero_.body()
                 ? std::optional(jump_colors[std::min(3, movement::status(hero_)->jumps)])
                 : std::nullopt;
    };
  }

  void play_demo(int steps) {
    for (int i = 0; i < steps; ++i) {
      scenes::play_demo(controls_, world_.step_count());
      world_.step();
    }
  }

  void play(samples::Window& window) {
    for (;;) {
      for (SDL_Event event; SDL_PollEvent(&event);) {
        const bool key = event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat;
        if (event.type == SDL_EVENT_QUIT || (key && event.key.key == SDLK_ESCAPE)) return;
        if (key && event.key.key == SDLK_TAB)
          options_.bounds = options_.velocities = !options_.bounds;
        samples::read_keys(event, controls_);
      }
      show(window);
      world_.advance(window.present());
    }
  }

  void show(samples::Window& window) {
    const Vec2 hero = hero_.render_position();
    window.begin({.center = {hero.x + 4, std::max(10.0f, hero.y + 2)},
                  .pixels_per_unit = window.size().y / 26,
                  .screen = window.size()});
    draw(world_, window, options_);
    const Statistics statistics = world_.statistics();
    window.label({16, 16},
                 "Arrows or A/D: run   Space: jump x3   Shift: dash   Down: crouch   Tab: debug",
                 ink, 2);
    window.label({16, 44},
                 std::to_string(statistics.bodies) + " bodies, " +
                     std::to_string(statistics.awake) + " awake   jump " +
                     std::to_string(movement::status(hero_)->jumps),
                 ink, 2);
  }

 private:
  World world_{scenes::playground_world()};
  scenes::Controls controls_ = scenes::add_controls(world_);
  Character hero_ = scenes::build_playground(world_, controls_);
  DrawOptions options_;
};

}  // namespace

int main(int argc, char** argv) try {
  int steps = -1;
  std::string screenshot;
  const auto stop = samples::parse_options(
      argc, argv, "Run, jump and dash through a few thousand crates.",
      {{"--steps", &steps, "Play this many steps of the demo, with no window"},
       {"--screenshot", &screenshot, "Write the demo's last frame to this PNG"}});
  if (stop) return *stop;

  const bool demo_asked = steps >= 0 || !screenshot.empty();
  samples::Window window("Jounce", demo_asked);
  Game game;
  if (window.on_screen()) {
    game.play(window);
    return 0;
  }
  if (!demo_asked) std::puts("There is no display, so this is a demo.");
  if (screenshot.empty()) screenshot = "jounce-play.png";
  game.play_demo(steps >= 0 ? steps : demo_steps);
  game.show(window);
  window.save(screenshot);
  std::printf("Wrote %s\n", std::filesystem::absolute(screenshot).string().c_str());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "play: %s\n", error.what());
  return 1;
}
