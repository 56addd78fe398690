// What carving, slicing and breaking cost, and how true carving stays.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>
#include <vector>
module bench;

import jounce;

namespace bench {
namespace {

using namespace destruction;

constexpr int rounds = 5;

double area_of(Body body) {
  double sum = 0;
  for (const Shape shape : body.shapes()) sum += mass_properties(shape.convex()).mass;
  return sum;
}

/// Rows 2 cm apart, each of cells as long, whose middles are tried against the true circles.
class Raster {
 public:
  explicit Raster(Vec2 size)
      : columns_(cell_of(size.x)),
        rows_(cell_of(size.y)),
        solid_(static_cast<std::size_t>(columns_) * rows_, true) {}

  void paint(const Circle& c, bool solid) {
    const auto middle = [](int cell) { return (cell + 0.5) * pitch; };
    const int last_row = std::min(cell_of(c.center.y + c.radius), rows_ - 1);
    const int last_column = std::min(cell_of(c.center.x + c.radius), columns_ - 1);
    for (int row = std::max(cell_of(c.center.y - c.radius) - 1, 0); row <= last_row; ++row) {
      for (int i = std::max(cell_of(c.center.x - c.radius) - 1, 0); i <= last_column; ++i) {
        const double x = middle(i) - c.center.x;
        const double y = middle(row) - c.center.y;
        if (x * x + y * y < c.radius * c.radius) solid_[row * columns_ + i] = solid;
      }
    }
  }
  [[nodiscard]] double area() const {
    return static_cast<double>(std::ranges::count(solid_, true)) * pitch * pitch;
  }

 private:
  static constexpr double pitch = 0.02;
  static int cell_of(double x) { return static_cast<int>(std::floor(x / pitch + 0.5)); }

  int columns_;
  int rows_;
  std::vector<bool> solid_;
};

void add_random_carves(Table& table, const std::string& name, Vec2 size, float fills, bool falls) {
  constexpr int count = 10'000;
  constexpr float widest = 1.2f;
  World world;
  const Body ground = world.add_body({.type = BodyType::fixed});
  ground.add_shape(Box{size, size / 2});
  Raster raster(size);
  Random random(1);
  std::vector<double> times;
  for (int i = 0; i < count; ++i) {
    Circle circle{random.uniform(0.2f, widest)};
    circle.center.x = random.uniform(widest + 0.1f, size.x - widest - 0.1f);
    circle.center.y = random.uniform(widest + 0.1f, size.y - widest - 0.1f);
    const bool adds = random.chance(fills);
    raster.paint(circle, adds);
    times.push_back(1000 * seconds_of([&] {
                      if (adds) fill(ground, circle);
                      if (!adds)
                        carve(world, circle, falls ? CarveDef{} : CarveDef{.largest_loose = 0});
                    }));
  }
  double area = 0;
  for (const Body body : world.bodies()) area += area_of(body);
  const double error = 1e6 * std::abs(area / raster.area() - 1);
  table.failed = table.failed || error > 1000;
  std::ranges::sort(times);
  table.rows.push_back(
      {name, 100 * area / size.x / size.y, error, static_cast<double>(world.statistics().shapes),
       static_cast<double>(world.bodies().size() - 1), times[count / 2], times[count * 99 / 100]});
}

/// The same shelling of one corner of a level of tiles, 16 deep.
void add_level(Table& table, int columns) {
  constexpr int count = 200;
  constexpr int rows = 16;
  double carving = unlimited;
  double saving = unlimited;
  double shapes = 0;
  for (int round = 0; round < rounds; ++round) {
    World world;
    const Body ground = world.add_body({.type = BodyType::fixed});
    ground.add_tile_grid(
        {.columns = columns,
         .rows = rows,
         .cells = std::vector<TileId>(static_cast<std::size_t>(columns) * rows, 1)});
    shapes = static_cast<double>(ground.shape_count());
    Snapshot snapshot;
    for (int i = 0; i < 2; ++i) {
      world.step();
      world.snapshot(snapshot);
    }
    Random random(2);
    std::vector<double> carves;
    std::vector<double> saves;
    for (int i = 0; i < count; ++i) {
      const Vec2 top{random.uniform(5, 60), rows + 1};
      const auto hit = world.raycast({top, {0, -1}});
      carves.push_back(seconds_of([&] {
        for (const Body piece : carve(ground, Circle{1, hit ? hit->point : top}).loose)
          piece.destroy();
        world.step();
      }));
      saves.push_back(seconds_of([&] { world.snapshot(snapshot); }));
    }
    const auto median = [](std::vector<double>& all) {
      std::ranges::sort(all);
      return 1000 * all[count / 2];
    };
    carving = std::min(carving, median(carves));
    saving = std::min(saving, median(saves));
  }
  table.rows.push_back({std::to_string(columns) + " m", shapes, carving, saving});
}

double microseconds_on_a_crate(FunctionRef<void(Body)> act) {
  constexpr int count = 100;
  double least = unlimited;
  for (int round = 0; round < rounds; ++round) {
    World world;
    for (int i = 0; i < count; ++i) world.add_body({}).add_shape(Box{.size = {2, 2}});
    least = std::min(least, seconds_of([&] {
                       for (const Body crate : world.bodies()) act(crate);
                     }));
  }
  return 1e6 * least / count;
}

/// Of a pyramid of 1,035 crates that are kept awake.
double microseconds_a_step(bool breakable) {
  constexpr int base = 45;
  constexpr int steps = 20;
  World world({.allow_sleep = false});
  world.add_body({.type = BodyType::fixed}).add_shape(Box{{80, 2}, {0, -1}});
  for (int row = 0; row < base; ++row) {
    const auto y = static_cast<float>(row);
    for (int i = 0; i < base - row; ++i) {
      const Body crate =
          world.add_body({.position = {(y - base) / 2 + static_cast<float>(i), y + 0.5f}});
      crate.add_shape(Box{.size = {1, 1}});
      if (breakable) make_breakable(crate, {.impulse = 1000});
    }
  }
  double least = unlimited;
  for (int round = 0; round < 2 * rounds; ++round) {
    least = std::min(least, seconds_of([&] {
                       for (int i = 0; i < steps; ++i) world.step();
                     }));
  }
  return 1e6 * least / steps;
}

}  // namespace

std::vector<Table> measure_destruction() {
  Table carves{"10,000 random circles",
               {"level", "left, %", "area error, ppm", "shapes", "loose", "median ms",
                "99th percentile ms"}};
  add_random_carves(carves, "200 x 100 m, nothing falls", {200, 100}, 0, false);
  add_random_carves(carves, "200 x 100 m", {200, 100}, 0, true);
  add_random_carves(carves, "60 x 30 m, half are fills, nothing falls", {60, 30}, 0.5f, false);

  Table levels{"Shelling a corner of a level",
               {"width", "shapes", "a carve and a step, ms", "a snapshot, ms"}};
  for (const int columns : {100, 1000, 10'000, 100'000}) add_level(levels, columns);

  Table cuts{"Cutting and breaking", {"operation", "microseconds"}};
  cuts.rows.push_back(
      {"slice a crate", microseconds_on_a_crate([](Body b) { slice(b, {}, {1, 2}); })});
  for (const int pieces : {8, 64}) {
    cuts.rows.push_back(
        {"fracture it into " + std::to_string(pieces),
         microseconds_on_a_crate([&](Body b) { fracture(b, {}, {.pieces = pieces}); })});
  }
  cuts.rows.push_back(
      {"a step of 1,035 resting crates that may not sleep", microseconds_a_step(false)});
  cuts.rows.push_back({"the same, all breakable", microseconds_a_step(true)});
  return {carves, levels, cuts};
}

}  // namespace bench
