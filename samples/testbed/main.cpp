#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "options.hpp"

import jounce;
import jounce.sdl;
import bed;
import scenes;
import testbed;

namespace {

using namespace jounce;
using namespace samples;

void handle(Bed& bed, const SDL_Event& event) {
  if (event.type == SDL_EVENT_MOUSE_MOTION) {
    if ((event.motion.state & SDL_BUTTON_MMASK) != 0)
      bed.pan({event.motion.xrel, event.motion.yrel});
    bed.point({event.motion.x, event.motion.y});
  } else if (event.type == SDL_EVENT_MOUSE_WHEEL) {
    bed.zoom({event.wheel.mouse_x, event.wheel.mouse_y}, std::pow(1.15f, event.wheel.y));
  } else if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN || event.type == SDL_EVENT_MOUSE_BUTTON_UP) {
    bed.point({event.button.x, event.button.y});
    if (event.button.button == SDL_BUTTON_RIGHT) bed.aim(event.button.down);
    if (event.button.button != SDL_BUTTON_LEFT) return;
    if (!event.button.down) return bed.release();
    if (!bed.grab()) bed.drop();
  } else if (event.type == SDL_EVENT_KEY_DOWN) {
    bed.type(static_cast<sdl::Key>(event.key.scancode));
  }
}

void show(Window& window, Gui& gui, Bed& bed, float seconds) {
  gui.begin(seconds);
  show_panels(bed, window.on_screen());
  bed.draw();
  window.set_layer({.screen_height = window.size().y});
  window.write(bed.catalog[bed.scene].about,
               {.position = {panel_width + 12, 16}, .size = 12, .color = Color::hex(0xe8e8f0)});
  gui.end();
}

void interact(Window& window, sdl::Input& input, Gui& gui, Bed& bed) {
  const auto take = [&](const SDL_Event& event) {
    if (!Gui::take(event)) handle(bed, event);
    return false;
  };
  for (float seconds = 0; input.poll(take) && !input.pressed(sdl::Key::escape);
       seconds = window.present()) {
    bed.advance(seconds);
    show(window, gui, bed, seconds);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  std::string name = "shapes";
  std::string screenshot;
  int steps = -1;
  int seed = -1;
  bool list = false;
  bool all_overlays = false;
  const auto stop =
      parse_options(argc, argv, "Shows Jounce's features, a scene at a time.",
                    {{"scene", &name, "The scene to begin with; --list shows those there are"},
                     {"--seed", &seed, "Begin with the generated structure of this seed"},
                     {"--list", &list, "Print the scenes' names"},
                     {"--overlays", &all_overlays, "Begin with every overlay on"},
                     {"--steps", &steps, "Take this many steps, with no window"},
                     {"--screenshot", &screenshot, "Then write the picture to this PNG"}});
  if (stop) return *stop;
  if (list) {
    for (const scenes::Scene& scene : scenes::catalog()) std::puts(scene.name.c_str());
    return 0;
  }

  if (seed >= 0) name = "generated";
  Window window({.title = "Jounce testbed", .offscreen = steps >= 0 || !screenshot.empty()});
  sdl::Input input;
  Gui gui(window);
  Bed bed(name, window, input, panel_width, std::max(seed, 0));
  for (const Overlay& overlay : overlays) bed.options.*overlay.shown |= all_overlays;
  if (window.on_screen()) {
    interact(window, input, gui, bed);
    return 0;
  }
  if (screenshot.empty()) screenshot = "jounce-" + name + ".png";
  bed.step(steps >= 0 ? steps : 120);
  if (!bed.problem.empty()) throw std::runtime_error(bed.problem);
  for (int frame = 0; frame < 2; ++frame)
    show(window, gui, bed, 0);  // panels find their size in the first
  window.save_png(screenshot);
  std::printf("Wrote %s\n", std::filesystem::absolute(screenshot).string().c_str());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "testbed: %s\n", error.what());
  return 1;
}
