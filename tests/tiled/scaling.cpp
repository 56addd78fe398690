// Prints how the time to load a map grows with its size. It is a measurement, not a test.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

import kit;
using namespace kit;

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
    return "<tile id='" + id + "'>" +
           objects("<object><polygon points='" + points + "'/></object>") + "</tile>";
  };
  return tmx(tileset(shaped("1", "0,0 16,16 0,16") + shaped("2", "0,0 8,0 8,8 16,8 16,16 0,16")) +
             layer(side, cells, "", "class='solid'") + objects(things));
}

double milliseconds(const std::function<void()>& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

}  // namespace

int main() {
  std::puts("| cells | shapes | load_map, ms | add_level, ms | first step, ms | ns a cell |");
  for (const int side : {250, 500, 1000, 2000}) {
    const std::string text = random_map(side);
    double reading = 1e9;
    double adding = 1e9;
    double stepping = 1e9;
    std::size_t shapes = 0;
    for (int run = 0; run < 5; ++run) {
      tiled::Map map;
      World world({.units_per_meter = 16});
      reading = std::min(reading, milliseconds([&] { map = read(text); }));
      adding = std::min(adding, milliseconds([&] { tiled::add_level(world, map); }));
      stepping = std::min(stepping, milliseconds([&] { world.step(); }));
      shapes = world.statistics().shapes;
    }
    std::printf("| %d x %d | %zu | %.1f | %.1f | %.1f | %.0f |\n", side, side, shapes, reading,
                adding, stepping, (reading + adding + stepping) * 1e6 / (side * side));
  }
}
