// Hands bodies to the kernels that read and move them.
module;
#include <algorithm>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics:body_batches;

import jounce.geometry;
import :bodies;
import :integration;
import :settings;
import :table;
import :tuning;

namespace jounce {

inline kernel::Quad quad_of(const Twist& twist) {
  return {twist.linear.x, twist.linear.y, twist.angular, 0};
}
inline Twist twist_of(const kernel::Quad& quad) { return {{quad.x, quad.y}, quad.z}; }

inline kernel::MotionInput motion_input(const Tuning& tuning, Bodies& bodies) {
  const WorldDef& settings = tuning.settings;
  return {.bodies = bodies.edit_quads(),
          .gravity_x = settings.gravity.x,
          .gravity_y = settings.gravity.y,
          .step_time = tuning.dt,
          .max_speed = settings.max_speed,
          .max_spin = tuning.max_angular_speed,
          .precise_range = tuning.precise_range,
          .speculative_distance = tuning.speculative_distance,
          .still_distance = kernel::still_slops * tuning.slop,
          .meter = settings.units_per_meter,
          .squared_sleep_speed =
              settings.allow_sleep ? settings.sleep_speed * settings.sleep_speed : -1};
}

/// Calls `visit(batch)` with the bodies of a list from the place `first` up to `last`.
/// `ahead(body)` is called two batches before, to ask for its memory.
template <class Ahead, class Visit>
inline void for_each_body_batch(std::span<const Index> list, Index first, Index last, Ahead ahead,
                                Visit visit) {
  for (Index asked = first; first < last; first += kernel::batch_size) {
    for (; asked < std::min(first + 3 * kernel::batch_size, last); ++asked) ahead(list[asked]);
    kernel::BodyBatch batch;
    batch.count = std::min(last - first, kernel::batch_size);
    for (Index lane = 0; lane < kernel::batch_size; ++lane) {
      batch.place[lane] = std::min(first + lane, last - 1);
      batch.body[lane] = list[batch.place[lane]];
    }
    visit(batch);
  }
}

}  // namespace jounce
