// A platformer whose every piece of gameplay is a coroutine.
#include <cstdio>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "options.hpp"

import jounce;
import jounce.sdl;
import game;
import view;

namespace {

using namespace game;
using sdl::Key;
using sdl::Pad;

constexpr int demo_steps = 372;
constexpr float rewind_speed = 2;

void bind(sdl::Input& input, const Controls& controls) {
  input.bind(controls.run, {Key::a, Key::left, Pad::dpad_left, Pad::left_stick_left},
             {Key::d, Key::right, Pad::dpad_right, Pad::left_stick_right});
  input.bind(controls.jump, {Key::space, Key::w, Key::up, Pad::south});
  input.bind(controls.dash, {Key::left_shift, Key::right_shift, Pad::west});
  input.bind(controls.down, {Key::s, Key::down, Pad::dpad_down, Pad::left_stick_down});
}

void play(sdl::Window& window, Game& game, Hud hud) {
  sdl::Input input;
  bind(input, game.controls());
  View view(window, game);
  for (float seconds = 0; input.poll() && !input.pressed(Key::escape); seconds = window.present()) {
    hud.gamepad = input.using_gamepad();
    hud.rewinding = input.down(Key::r) || input.down(Pad::left_shoulder);
    if (input.pressed(Key::tab) || input.pressed(Pad::back)) hud.debug = !hud.debug;
    hud.rewinding ? game.rewind(rewind_speed * seconds) : game.advance(seconds);
    view.update(seconds);
    view.draw(hud);
  }
}

void demonstrate(sdl::Window& window, Game& game, const Hud& hud, int steps) {
  View view(window, game);
  Pilot pilot;
  for (int i = 0; i < steps; ++i) {
    pilot.steer(game);
    game.world().step();
    view.update(game.world().step_time());
  }
  view.draw(hud);
}

}  // namespace

int main(int argc, char** argv) try {
  std::string map = GAME_FOLDER "/levels/meadow.tmx";
  std::string screenshot;
  int steps = -1;
  Hud hud;
  const auto stop = samples::parse_options(
      argc, argv, "A platformer of three levels, which plays any orthogonal Tiled map too.",
      {{"map", &map, "A TMX or JSON map to begin with"},
       {"--debug", &hud.debug, "Begin with the debug overlay on"},
       {"--steps", &steps, "Play this many steps of the map's own route, with no window"},
       {"--screenshot", &screenshot, "Then write the picture to this PNG"}});
  if (stop) return *stop;

  Game game(map);
  for (const std::string& notice : game.notices())
    std::fprintf(stderr, "play: %s\n", notice.c_str());
  const bool demo_asked = steps >= 0 || !screenshot.empty();
  sdl::Window window({.offscreen = demo_asked});
  if (window.on_screen()) {
    play(window, game, hud);
    return 0;
  }
  if (!demo_asked) std::puts("There is no display, so this is a demo.");
  if (screenshot.empty()) screenshot = "jounce-play.png";
  demonstrate(window, game, hud, steps >= 0 ? steps : demo_steps);
  window.save_png(screenshot);
  std::printf("Wrote %s\n", std::filesystem::absolute(screenshot).string().c_str());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "play: %s\n", error.what());
  return 1;
}
