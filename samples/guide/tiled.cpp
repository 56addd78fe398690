// Loads the Tiled map that is its one argument, runs it for two seconds and lists what to draw.
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

import jounce;
import jounce.tiled;
using namespace jounce;

void hang(Body lamp, const Options& options) {
  const Body hook = options.body("hook");
  if (hook.valid())
    lamp.world().add_joint(RevoluteJointDef{.a = hook, .b = lamp, .anchor = hook.position()});
}

void draw(const std::filesystem::path& image, const tiled::Sprite& sprite) {
  std::printf("%s at (%.2f, %.2f)\n", image.filename().c_str(), sprite.center.x, sprite.center.y);
}

void run(const char* path) {
  Registry registry;
  registry.define_body("lamp",
                       {.extends = "circle", .defaults = {{"hook", Body{}}}, .set_up = hang});

  World world;  // metres, y up
  const tiled::Map map = tiled::load_map(path);
  const tiled::Level level = tiled::add_level(
      world, map, registry, {.placement = {.pixels_per_unit = 16, .y_down = false}, .infer = true});
  for (const std::string& warning : level.warnings) std::puts(warning.c_str());

  for (int i = 0; i < 120; ++i) world.step();

  const Aabb view = level.placement.to_world(map.bounds);
  const Seconds time(2);
  for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
    for (const tiled::Sprite& sprite : tiled::sprites(map, level, layer, view, time)) {
      if (sprite.image) draw(map.images[*sprite.image].path, sprite);
    }
  }
}

int main(int argc, char** argv) {
  if (argc != 2 || argv[1][0] == '-') {
    std::fputs("usage: guide_tiled MAP\n", stderr);
    return 2;
  }
  try {
    run(argv[1]);
  } catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
