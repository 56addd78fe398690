// Any bytes must give a level or an Error, and an Error must leave the world as it was. Lines of
// "====" part the input into a map, the file that stands for every tileset, and one for all else.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

import jounce;
import jounce.tiled;
using namespace jounce;

namespace {

std::optional<tiled::Map> read(std::string_view input) {
  const auto file = [&](const std::filesystem::path& path) -> std::optional<std::string> {
    constexpr std::string_view mark = "\n====\n";
    std::string_view rest = input;
    for (int skip = path == "map" ? 0 : path.extension() == ".tsx" ? 1 : 2; skip > 0; --skip) {
      if (rest.find(mark) == std::string_view::npos) return std::nullopt;
      rest.remove_prefix(rest.find(mark) + mark.size());
    }
    return std::string(rest.substr(0, rest.find(mark)));
  };
  try {
    return tiled::load_map("map",
                           {.max_cells = 1 << 14, .max_memory_bytes = 1 << 20, .read_file = file});
  } catch (const Error&) {
    return std::nullopt;
  }
}

Registry make_registry() {
  Registry registry(16);
  registry.define_body(
      "lamp",
      {.extends = "circle", .defaults = {{"hook", Body{}}, {"route", Points{}}, {"goal", Vec2{}}}});
  return registry;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::optional<tiled::Map> map = read({reinterpret_cast<const char*>(data), size});
  if (!map) return 0;
  static const Registry registry = make_registry();
  World world({.units_per_meter = 16});
  const std::uint64_t before = world.state_hash();
  tiled::Level level;
  try {
    level = tiled::add_level(world, *map, registry,
                             {.placement = {.y_down = size % 2 == 0}, .max_shapes = 2000});
  } catch (const Error&) {
    if (world.state_hash() != before) std::abort();
  }
  for (std::size_t i = 0; i < map->layers.size(); ++i)
    static_cast<void>(tiled::sprites(*map, level, i, {{-50, -50}, {50, 50}}, Seconds(1)));
  return 0;
}
