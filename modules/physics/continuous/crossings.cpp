module;
#include <optional>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :buffers;
import :contact_record;
import :contacts;
import :crossings;
import :event_queue;
import :shapes;
import :table;
import :tuning;

namespace jounce {
namespace {

/// In slops: how near the search comes to the sensor's edge.
constexpr float edge_tolerance = 0.02f;

}  // namespace

void Crossings::begin() {
  pairs_.clear();
  for (Index slot = 0; slot < contacts_.active_count(); ++slot) {
    const ContactPair& pair = contacts_.pair(slot);
    if (has(pair, PairFlag::sensor) && crossed(pair.shape_a, pair.shape_b, slot))
      pairs_.emplace_back(pair.shape_a, pair.shape_b);
  }
}

void Crossings::add_strays(std::span<const Index> bodies) {
  for (const Index body : bodies) strays_.track(body, 0);
  for (const Index body : bodies) {
    shapes_.for_each_of(body, [&](Index shape) {
      strays_.for_each_near(shape, [&](Index other, Index slot) {
        if (shapes_[shape].sensor != shapes_[other].sensor && crossed(shape, other, slot))
          pairs_.emplace_back(shape, other);
      });
    });
  }
}

void Crossings::report(EventQueue& events) {
  sort_unique(pairs_);
  for (const ShapePair pair : pairs_) {
    const Index a = pair.first();
    const Index b = pair.second();
    if (contacts_.find(a, b) == none && !filter_.user_allows(a, b)) continue;
    events.raise(sensor_event<SensorBegan>(shapes_, a, b));
    events.raise(sensor_event<SensorEnded>(shapes_, a, b));
  }
}

bool Crossings::crossed(Index one, Index other, Index slot) const {
  if (slot != none && has(contacts_.pair(slot), PairFlag::touching)) return false;
  const auto [a, b] = contacts_.in_order(one, other);
  const Tolerances tolerances = tolerances_of(tuning_, shapes_, a, b);
  if (paths_.relative_reach(shapes_.body(a), shapes_.body(b), 0) <= tolerances.allowance)
    return false;
  const float tolerance = tolerances.slop * edge_tolerance;
  // Two segments that cross have no depth to speak of.
  const bool thin = shapes_.min_extent(a) + shapes_.min_extent(b) == 0;
  const std::optional<float> time =
      finder_.time_of_distance(a, b, 0, thin ? 0 : -2 * tolerance, tolerance);
  return time && *time > 0 &&
         finder_.separation_at(paths_.origin_for(shapes_.body(b)), a, b, 1).distance > 0;
}

}  // namespace jounce
