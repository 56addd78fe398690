module;
#include <cstdint>
#include <span>
#include <vector>
module jounce.behavior:course;

import jounce.physics;
import :field;

namespace jounce {

/// A field, and which of a set of points it acts on.
struct Influence {
  Field* field;
  std::vector<std::uint32_t> members;
};

/// Where gravity and the fields alone would take a set of points in one step.
struct Course {
  std::vector<Vec2> travel, velocity;
};

/// `gravity` has each point's own.
Course plot_course(World& world, std::span<const PointMass> points, std::span<const Vec2> gravity,
                   std::span<const Influence> influences);

}  // namespace jounce
