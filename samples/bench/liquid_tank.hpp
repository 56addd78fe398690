// A tank of liquid in either engine. It is a header, as LiquidFun's side is compiled without
// modules.
#pragma once

#include <memory>

namespace bench {

/// The tank's inside, and the liquid, both begin at the origin.
struct TankDef {
  float width, height;
  float liquid_width, depth;
  float drop_area;
};

class LiquidTank {
 public:
  LiquidTank() = default;
  LiquidTank(const LiquidTank&) = delete;
  LiquidTank& operator=(const LiquidTank&) = delete;
  virtual ~LiquidTank() = default;

  /// A sixtieth of a second.
  virtual void step() = 0;
  [[nodiscard]] virtual int count() const = 0;
  [[nodiscard]] virtual int iterations() const = 0;
  [[nodiscard]] virtual double mean_height() const = 0;
};

/// With 0 iterations, it takes as many as it advises.
std::unique_ptr<LiquidTank> make_liquidfun_tank(const TankDef& def, int iterations);

}  // namespace bench
