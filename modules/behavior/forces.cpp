// The fields that act on each point by itself.
module;
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
module jounce.behavior;

import jounce.check;
import :limits;

namespace jounce {

std::optional<Error> validate(const ConstantAccelerationDef& def) {
  const StandardFloats floats;
  return Check("ConstantAccelerationDef")
      .within("acceleration", def.acceleration, limits::magnitude)
      .error();
}

ConstantAcceleration::ConstantAcceleration(ConstantAccelerationDef def)
    : ConfigurableField(std::move(def)) {}

void ConstantAcceleration::accelerate(std::span<const PointMass>, std::span<Vec2> accelerations) {
  for (Vec2& acceleration : accelerations) acceleration += settings().acceleration;
}

std::optional<Error> validate(const AttractorDef& def) {
  const StandardFloats floats;
  return Check("AttractorDef")
      .place("origin", def.origin, limits::magnitude)
      .finite("position", def.position)
      .finite("strength", def.strength)
      .count("order", def.order, -4, 8)
      .non_negative("min_distance", def.min_distance.value_or(0))
      .within("max_distance", def.max_distance, def.min_distance.value_or(0), unlimited)
      .error();
}

Attractor::Attractor(AttractorDef def) : ConfigurableField(std::move(def)) {}

std::optional<Aabb> Attractor::area_of_effect() const {
  const AttractorDef& def = settings();
  if (def.max_distance > limits::magnitude) return std::nullopt;
  constexpr float rounding = 1e-6f;  // of a distance: several units in its last place
  return inflate({def.position, def.position}, def.max_distance * (1 + rounding));
}

void Attractor::accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) {
  const AttractorDef& def = settings();
  constexpr float default_min_distance = 0.1f;  // metres
  constexpr double max_pull = 1e18;             // its square still fits a float
  const float nearest =
      def.min_distance.value_or(default_min_distance * world().settings().units_per_meter);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 toward = def.position - points[i].position;
    const float range = length(toward);
    if (range == 0 || range < nearest || range > def.max_distance) continue;
    double pull = def.strength;
    for (int power = def.order; power > 0; --power) pull /= range;
    for (int power = def.order; power < 0; ++power) pull *= range;
    accelerations[i] += toward / range * static_cast<float>(std::clamp(pull, -max_pull, max_pull));
  }
}

std::optional<Error> validate(const DragDef& def) {
  const StandardFloats floats;
  const Aabb region = def.region.value_or(Aabb{});
  return Check("DragDef")
      .place("origin", def.origin, limits::magnitude)
      .non_negative("linear", def.linear)
      .non_negative("quadratic", def.quadratic)
      .within("wind", def.wind, limits::magnitude)
      .region("region", region)
      .error();
}

Drag::Drag(DragDef def) : ConfigurableField(std::move(def)) {}

void Drag::accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) {
  const DragDef& def = settings();
  // At a rate of 1 / dt a point reaches the wind's speed in one step, and any more would overshoot.
  const float max_rate = world().settings().step_rate;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (def.region && !def.region->contains(points[i].position)) continue;
    const Vec2 relative_wind = def.wind - points[i].velocity;
    const float rate = (def.linear + def.quadratic * length(relative_wind)) / points[i].mass;
    accelerations[i] += relative_wind * std::min(rate, max_rate);
  }
}

}  // namespace jounce
