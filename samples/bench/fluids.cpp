// Liquids beside LiquidFun, and how their cost grows.
module;
#include <cmath>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "liquid_tank.hpp"
module bench;

import jounce;

namespace bench {
namespace {

/// The compression is the mean over the last of these, once the first bounce is over.
constexpr int steps = 300, judged_steps = 120, steps_a_turn = 10;
constexpr float depth = 5, radius = 0.05f;
constexpr float drop_area = 3.4641016f * radius * radius;

class JounceTank final : public LiquidTank {
 public:
  JounceTank(const TankDef& def, int threads, const fluids::Substance& substance)
      : world_({.threads = threads}),
        fluid_(world_.add_behavior<fluids::Fluid>(
            fluids::FluidDef{.radius = radius, .allow_sleep = false})) {
    const Body tank = world_.add_body({.type = BodyType::fixed});
    tank.add_shape(Box{.size = {def.width + 2, 1}, .center = {def.width / 2, -0.5f}});
    for (const float x : {-0.5f, def.width + 0.5f})
      tank.add_shape(Box{.size = {1, def.height}, .center = {x, def.height / 2}});
    const Vec2 size{def.liquid_width, def.depth};
    fluid_.fill(Box{.size = size, .center = size / 2}, {.substance = substance});
  }

  void step() override { world_.step(); }
  [[nodiscard]] int count() const override { return static_cast<int>(fluid_.count()); }
  [[nodiscard]] int iterations() const override { return fluid_.statistics().substeps; }
  [[nodiscard]] double mean_height() const override {
    double sum = 0;
    for (const fluids::Drop& drop : fluid_.drops()) sum += drop.position.y;
    return sum / count();
  }

 private:
  World world_;
  fluids::Fluid& fluid_;
};

TankDef tank_for(int count, bool dam) {
  const float width = static_cast<float>(count) * drop_area / depth;
  return {dam ? 2 * width : width, 6 * depth, width, depth, drop_area};
}

struct Contender {
  std::string name;
  std::unique_ptr<LiquidTank> resting, flowing;
  double resting_ms = 0, flowing_ms = 0, compression = 0;
};

}  // namespace

// All take turns, so that the machine's noise falls on all alike.
Table measure_liquids() {
  const TankDef still = tank_for(20'000, false), dam = tank_for(20'000, true);
  std::vector<Contender> all;
  const auto enter = [&](std::string name, auto make) {
    all.push_back({std::move(name), make(still), make(dam)});
  };
  for (const int threads : {1, 2}) {
    enter(threads == 1 ? "Jounce" : "Jounce, 2 threads", [&](const TankDef& def) {
      return std::make_unique<JounceTank>(def, threads, fluids::water);
    });
  }
#ifdef WITH_LIQUIDFUN
  for (const int iterations : {0, 8, 12}) {
    enter(iterations == 0 ? "LiquidFun, as it advises" : "LiquidFun",
          [&](const TankDef& def) { return make_liquidfun_tank(def, iterations); });
  }
#endif
  progress("liquids");
  const auto take_turn = [](LiquidTank& tank) {
    return seconds_of([&] {
      for (int step = 0; step < steps_a_turn; ++step) tank.step();
    });
  };
  for (int step = 0; step < steps; step += steps_a_turn) {
    for (Contender& c : all) {
      c.resting_ms += 1000 * take_turn(*c.resting) / steps;
      c.flowing_ms += 1000 * take_turn(*c.flowing) / steps;
      const double whole = c.resting->count() * double{drop_area} / still.width / 2;
      if (step >= steps - judged_steps)
        c.compression += 100 * (1 - c.resting->mean_height() / whole) * steps_a_turn / judged_steps;
    }
  }
  Table table{
      "20,000 particles of water, 5 m deep",
      {"", "sub-steps", "compression, %", "at rest, ms", "ratio", "dam break, ms", "ratio"}};
  for (const Contender& c : all) {
    table.rows.push_back({c.name, static_cast<double>(c.resting->iterations()), c.compression,
                          c.resting_ms, c.resting_ms / all[0].resting_ms, c.flowing_ms,
                          c.flowing_ms / all[0].flowing_ms});
  }
  return table;
}

Table measure_fluid_growth() {
  constexpr int short_run = 60;
  Table table{
      "A dam break 5 m deep, ever wider",
      {"particles", "water, ns a particle", "sand, ns a particle", "filling, ns a particle"}};
  for (const int count : {2'000, 20'000, 200'000}) {
    progress(std::to_string(count) + " particles");
    std::vector<Table::Cell> row{static_cast<double>(count)};
    double filling = 0;
    for (const fluids::Substance& substance : {fluids::water, fluids::sand}) {
      std::unique_ptr<JounceTank> tank;
      filling = seconds_of(
          [&] { tank = std::make_unique<JounceTank>(tank_for(count, true), 1, substance); });
      filling *= 1e9 / tank->count();
      const double seconds = seconds_of([&] {
        for (int step = 0; step < short_run; ++step) tank->step();
      });
      row.emplace_back(1e9 * seconds / short_run / tank->count());
    }
    row.emplace_back(filling);
    table.rows.push_back(row);
  }
  return table;
}

}  // namespace bench
