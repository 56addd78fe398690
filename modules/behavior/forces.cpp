// The fields that act on each point by itself.
module;
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
module jounce.behavior;

import jounce.check;

namespace jounce {

std::optional<Error> validate(const ConstantAccelerationDef& def) {
  return Check("ConstantAccelerationDef").within("acceleration", def.acceleration, 1e12f).error();
}

ConstantAcceleration::ConstantAcceleration(ConstantAccelerationDef def)
    : ConfigurableField(std::move(def)) {}

void ConstantAcceleration::accelerate(std::span<const PointMass>, std::span<Vec2> accelerations) {
  for (Vec2& acceleration : accelerations) acceleration += settings().acceleration;
}

std::optional<Error> validate(const AttractorDef& def) {
  return Check("AttractorDef")
      .finite("position", def.position)
      .finite("strength", def.strength)
      .count("order", def.order, -4, 8)
      .non_negative("min_distance", def.min_distance.value_or(0))
      .within("max_distance", def.max_distance, def.min_distance.value_or(0), unlimited)
      .error();
}

Attractor::Attractor(AttractorDef def) : ConfigurableField(std::move(def)) {}

void Attractor::accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) {
  const AttractorDef& def = settings();
  const float nearest = def.min_distance.value_or(0.1f * world().settings().units_per_meter);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 toward = def.position - points[i].position;
    const float range = length(toward);
    if (range == 0 || range < nearest || range > def.max_distance) continue;
    double pull = def.strength;
    for (int power = def.order; power > 0; --power) pull /= range;
    for (int power = def.order; power < 0; ++power) pull *= range;
    accelerations[i] += toward / range * static_cast<float>(std::clamp(pull, -1e18, 1e18));
  }
}

std::optional<Error> validate(const DragDef& def) {
  const Aabb region = def.region.value_or(Aabb{});
  return Check("DragDef")
      .non_negative("linear", def.linear)
      .non_negative("quadratic", def.quadratic)
      .within("wind", def.wind, 1e12f)
      .region("region", region)
      .error();
}

Drag::Drag(DragDef def) : ConfigurableField(std::move(def)) {}

void Drag::accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) {
  const DragDef& def = settings();
  const float fastest = world().settings().step_rate;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (def.region && !def.region->contains(points[i].position)) continue;
    const Vec2 breeze = def.wind - points[i].velocity;
    const float rate = (def.linear + def.quadratic * length(breeze)) / points[i].mass;
    accelerations[i] += breeze * std::min(rate, fastest);
  }
}

}  // namespace jounce
