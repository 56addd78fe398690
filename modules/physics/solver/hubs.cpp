module;
#include <algorithm>
#include <array>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :batches;
import :hubs;
import :layout;
import :strain;
import :table;

namespace jounce {
namespace {

using kernel::Quad;

/// A batch overshoots by the sum of its light bodies' masses over the hub's effective mass. At 1 it
/// would diverge.
constexpr float most_overshoot = 0.25f;

using LaneQuads = std::array<Quad, kernel::batch_size>;

Quad plus_change(const Quad& sum, const Quad& after, const Quad& before) {
  return {sum.x + (after.x - before.x), sum.y + (after.y - before.y), sum.z + (after.z - before.z),
          sum.w + (after.w - before.w)};
}

}  // namespace

bool is_hub_to(const Batches& batches, Index hub, Index other) {
  const float reach = batches.sizes[hub].length / 2;
  const float response = batches.mass[hub].x + batches.mass[hub].y * reach * reach;
  return response * kernel::batch_size <= most_overshoot * batches.mass[other].x;
}

void pass_over_hubs(const Layout& layout, const Color& color, kernel::Pass pass,
                    const kernel::SolverData& data) {
  const Index copies = layout.first_hub_copy;
  for (Index i = color.first; i < color.last; ++i) {
    const std::span hubs = std::span(layout.hubs[i - color.first]).first(layout.contacts[i].count);
    const auto copy = [&](Quad* quads) {
      LaneQuads before;
      for (Index lane = 0; lane < hubs.size(); ++lane)
        before[lane] = quads[copies + lane] = quads[hubs[lane]];
      return before;
    };
    for (Quad* quads : {data.displacement, data.mass, data.velocity_change, data.damping})
      copy(quads);
    const LaneQuads velocities = copy(data.velocity);
    const LaneQuads free_velocities = copy(data.free_velocity);
    std::fill_n(data.contact_deflection + copies, hubs.size(), Quad{});

    pass(data, i, i + 1);

    for (Index lane = 0; lane < hubs.size(); ++lane) {
      const Index hub = hubs[lane];
      data.velocity[hub] =
          plus_change(data.velocity[hub], data.velocity[copies + lane], velocities[lane]);
      data.free_velocity[hub] = plus_change(
          data.free_velocity[hub], data.free_velocity[copies + lane], free_velocities[lane]);
      const Quad& own = data.contact_deflection[copies + lane];
      Quad& most = data.contact_deflection[hub];
      most = {std::max(most.x, own.x), std::max(most.y, own.y), std::max(most.z, own.z),
              most.w + own.w};
    }
  }
}

}  // namespace jounce
