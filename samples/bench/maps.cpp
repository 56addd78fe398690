// How the time to load a Tiled map grows with its size.
module;
#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>
module bench;

import jounce;
import jounce.tiled;

namespace bench {
namespace {

/// Of the cells, 40% are blocks, 5% slopes and 5% concave, at random. One in a hundred has an
/// object.
std::string random_map(int side) {
  Random random(1);
  std::string cells;
  std::string things;
  for (int i = 0; i < side * side; ++i) {
    const float roll = random.uniform(0, 1);
    cells += roll < 0.5f ? "0," : roll < 0.9f ? "1," : roll < 0.95f ? "2," : "3,";
    if (i % 100 != 0) continue;
    things += "<object width='8' height='8' x='" + std::to_string(i % side * 16) + "' y='" +
              std::to_string(i / side * 16) + "'/>";
  }
  cells.pop_back();
  const auto shaped = [](const std::string& id, const std::string& points) {
    return "<tile id='" + id + "'><objectgroup><object><polygon points='" + points +
           "'/></object></objectgroup></tile>";
  };
  const std::string size =
      "width='" + std::to_string(side) + "' height='" + std::to_string(side) + "'";
  return "<map tilewidth='16' tileheight='16' " + size + "><tileset firstgid='1' tilecount='3'>" +
         shaped("1", "0,0 16,16 0,16") + shaped("2", "0,0 8,0 8,8 16,8 16,16 0,16") +
         "</tileset><layer class='solid' " + size + "><data encoding='csv'>" + cells +
         "</data></layer><objectgroup>" + things + "</objectgroup></map>";
}

}  // namespace

Table measure_maps() {
  Table table{
      "Loading square maps",
      {"cells a side", "shapes", "load_map, ms", "add_level, ms", "first step, ms", "ns a cell"}};
  for (const int side : {250, 500, 1000, 2000}) {
    progress(std::to_string(side) + " cells a side");
    const std::string text = random_map(side);
    const tiled::LoadOptions from_memory{
        .read_file = [&](const auto&) { return std::optional(text); }};
    double loading = 1e9, adding = 1e9, stepping = 1e9, shapes = 0;
    for (int round = 0; round < 5; ++round) {
      tiled::Map map;
      World world({.units_per_meter = 16});
      loading =
          std::min(loading, seconds_of([&] { map = tiled::load_map("random.tmx", from_memory); }));
      adding = std::min(adding, seconds_of([&] { tiled::add_level(world, map); }));
      stepping = std::min(stepping, seconds_of([&] { world.step(); }));
      shapes = static_cast<double>(world.statistics().shapes);
    }
    table.rows.push_back({static_cast<double>(side), shapes, 1000 * loading, 1000 * adding,
                          1000 * stepping, 1e9 * (loading + adding + stepping) / (side * side)});
  }
  return table;
}

}  // namespace bench
