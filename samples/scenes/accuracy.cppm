module;
#include <functional>
#include <string_view>
#include <vector>
export module scenes:accuracy;

import jounce;
import :stage;

export namespace scenes {

/// How a trial differs from the one that is published. All ones is that one.
struct Variation {
  float size = 1;     ///< Multiplies every length, in metres.
  float gravity = 1;  ///< Multiplies gravity.
  float extent = 1;   ///< Multiplies counts and mass ratios. At most 1.
  float units_per_meter = 1;
  bool rounded = false;  ///< Boxes get round corners, and links become capsules.
};

/// A scene with a known right answer. Its figure is an error, so lower is better.
struct Trial {
  std::string_view name;
  std::string_view figure;  ///< What is measured, with its unit.
  float must;               ///< The most that the tests allow.
  Aabb view;
  bool weightless;
  /// Builds the scene, and gives the function that runs it and measures. The figure is scaled so
  /// that one limit serves every variation.
  std::function<float()> (*build)(Stage&, const Variation&);
  float heaviness = 1;  ///< Multiplies gravity.
  /// What the measuring function does before each step, for those who step the world themselves.
  void (*direct)(Stage&, const Variation&, int step) = nullptr;

  [[nodiscard]] WorldDef world(const Variation& variation = {}) const;
};

std::vector<Trial> trials();
/// Walls, towers, machines and bridges under strain.
std::vector<Trial> structures();

/// Two worlds whose steps should take about the same time.
struct Cost {
  std::string_view name;
  std::string_view figure;
  float must;  ///< The most that the tested world's time may be, over the plain one's.
  int wait;    ///< Steps before the timing begins.
  void (*build)(Stage&, bool tested);
};

std::vector<Cost> structure_costs();

}  // namespace scenes

/// What the trials share.
namespace scenes::measured {

using Measure = std::function<float()>;

/// The length that stands for a metre.
float unit(const Variation& v);
float gravity(const Variation& v);
int count(int full, const Variation& v);
/// With its size in metres.
Box block(Vec2 size, const Variation& v);
void add_floor(Stage& stage, const Variation& v);
/// Of unit boxes that never sleep, each 1 cm to one side of `x` or the other.
void add_column(Stage& stage, const Variation& v, float x, int boxes);
/// A length in millimetres. Springs give in proportion to gravity, whatever their size.
float millimeters(float length, const Variation& v);
/// Of 1 x 0.5 bricks in running bond, with 1% gaps, and half bricks at the ends.
void add_brick_wall(Stage& stage, const Variation& v, float left, int width, int courses);

std::vector<Trial> stacked_structures();
std::vector<Trial> jointed_structures();

}  // namespace scenes::measured
