module;
#include <cstdint>
#include <span>
#include <vector>
module jounce.behavior:trajectories;

import jounce.physics;
import :field;

namespace jounce {

/// A field, and which of a set of points it acts on.
struct FieldTargets {
  Field* field;
  std::vector<std::uint32_t> members;
};

/// Where gravity and the fields alone would take a set of points in one step.
struct Trajectories {
  std::vector<Vec2> travel, velocity;
};

/// `gravity` has each point's own.
Trajectories integrate_fields(World& world, std::span<const PointMass> points,
                              std::span<const Vec2> gravity,
                              std::span<const FieldTargets> field_targets);

}  // namespace jounce
