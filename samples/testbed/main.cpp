#include <SDL3/SDL.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "options.hpp"

import jounce;
import jounce.sdl;
import scenes;
import testbed;

namespace {

using namespace jounce;
using namespace samples;

std::size_t scene_named(const std::string& name) {
  const std::vector<scenes::Scene> all = scenes::catalog();
  const auto found = std::ranges::find(all, name, &scenes::Scene::name);
  if (found == all.end())
    throw std::runtime_error("there is no scene \"" + name + "\"; --list shows those there are");
  return static_cast<std::size_t>(found - all.begin());
}

void show(Window& window, Gui& gui, Bed& bed, float seconds) {
  gui.begin(seconds);
  show_panels(bed, window.on_screen());
  bed.draw(window);
  gui.end();
}

void interact(Window& window, sdl::Input& input, Gui& gui, Bed& bed) {
  const auto take = [&](const SDL_Event& event) {
    if (!Gui::take(event)) bed.handle(event);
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
  bool overlays = false;
  const auto stop =
      parse_options(argc, argv, "Shows Jounce's features, a scene at a time.",
                    {{"scene", &name, "The scene to begin with"},
                     {"--seed", &seed, "Begin with the generated structure of this seed"},
                     {"--list", &list, "Print the scenes' names"},
                     {"--overlays", &overlays, "Begin with every overlay on"},
                     {"--steps", &steps, "Take this many steps, with no window"},
                     {"--screenshot", &screenshot, "Then write the picture to this PNG"}});
  if (stop) return *stop;
  if (list) {
    for (const scenes::Scene& scene : scenes::catalog()) std::puts(scene.name.c_str());
    return 0;
  }

  if (seed >= 0) name = "generated";
  const std::size_t first = scene_named(name);
  Window window({.title = "Jounce testbed", .offscreen = steps >= 0 || !screenshot.empty()});
  sdl::Input input;
  Gui gui(window);
  Bed bed(first, window.size(), input, std::max(seed, 0));
  DrawOptions& shown = bed.options;
  shown.bounds = shown.velocities = shown.contacts = shown.normals = shown.impulses =
      shown.centers = shown.islands = shown.names = overlays;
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
