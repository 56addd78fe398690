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

  [[nodiscard]] WorldDef world(const Variation& variation = {}) const;
};

std::vector<Trial> trials();

}  // namespace scenes
