// The slingshot game's window and options.
#include <SDL3/SDL.h>

#include <cstdio>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "options.hpp"

import jounce;
import jounce.sdl;
import slingshot;

namespace {

using namespace slingshot;

void play(sdl::Window& window, sdl::Input& input, Sitting& sitting) {
  // SDL reports a finger as the mouse too.
  const auto take = [&](const SDL_Event& event) {
    if (event.type == SDL_EVENT_MOUSE_MOTION) sitting.move({event.motion.x, event.motion.y});
    if (event.type != SDL_EVENT_MOUSE_BUTTON_DOWN && event.type != SDL_EVENT_MOUSE_BUTTON_UP)
      return false;
    if (event.button.button != SDL_BUTTON_LEFT) {
      sitting.cancel();
    } else if (event.button.down) {
      sitting.press({event.button.x, event.button.y});
    } else {
      sitting.release();
    }
    return true;
  };
  for (float seconds = 0; input.poll(take) && !input.pressed(sdl::Key::escape);
       seconds = window.present())
    sitting.frame(seconds);
}

}  // namespace

int main(int argc, char** argv) try {
  int level = 1;
  int steps = -1;
  std::string screenshot;
  const auto stop =
      samples::parse_options(argc, argv, "A slingshot game, with buildings that break and water.",
                             {{"level", &level, "The level to begin with, from 1"},
                              {"--steps", &steps, "Play this many steps by itself, with no window"},
                              {"--screenshot", &screenshot, "Then write the picture to this PNG"}});
  if (stop) return *stop;

  sdl::Window window({.title = "Slingshot", .offscreen = steps >= 0 || !screenshot.empty()});
  sdl::Input input;
  Sitting sitting(window, input, level - 1);
  if (window.on_screen()) {
    play(window, input, sitting);
    return 0;
  }
  if (screenshot.empty()) screenshot = "jounce-slingshot.png";
  sitting.game.demonstrate(steps >= 0 ? steps : 100);
  sitting.frame(0);
  window.save_png(screenshot);
  std::printf("Wrote %s\n", std::filesystem::absolute(screenshot).string().c_str());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "slingshot: %s\n", error.what());
  return 1;
}
