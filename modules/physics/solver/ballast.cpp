module;
#include <algorithm>
#include <cmath>
#include <cstddef>

#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :ballast;
import :bodies;
import :body_state;
import :constraints;
import :contact_record;
import :contacts;
import :islands;
import :strain;
import :table;

namespace jounce {
namespace {

/// A body is brought up to no more than this share of the mass that it bears, and this share of the
/// heaviest body's.
constexpr float share_of_load = 0.04f;
constexpr float share_of_heaviest = 0.25f;
/// That much, less this many times its own mass. So an island of like bodies never has ballast.
constexpr float own_masses_withheld = 3;
/// Stiffness that followed the load up and down would keep the island shaking. So a body's peak
/// load counts, for as long as that leaves it no more inertia than the mass that it bears.
constexpr float most_peak_over_load = 1 / share_of_load;
/// The most that is lent in all, as a share of the island's mass.
constexpr float share_of_island = 0.25f;
/// Of Newton's method, for the share of the load that comes to that.
constexpr int fitting_passes = 4;

/// Returns the terrain body that bears the most of the island, or `none`.
Index sum_loads(const Contacts& contacts, const Islands& islands, const Group& island, Vec2 gravity,
                std::span<float> loads) {
  std::ranges::fill(loads, 0.0f);
  const Vec2 per_weight = gravity / (2 * length_squared(gravity));  // it is pressed from two sides
  Index terrain = none;
  float most = -1;

  for (const Edge& edge : islands.contacts(island)) {
    const ContactManifold& manifold = contacts.manifold(edge.index);
    const float borne = (manifold.normal_force_1 + manifold.normal_force_2) *
                        std::abs(dot(normal_of(manifold), per_weight));
    loads[edge.b - island.first.body] += borne;
    if (edge.a != none) loads[edge.a - island.first.body] += borne;
    if (edge.a == none && borne > most) {
      most = borne;
      terrain = contacts.pair(edge.index).body_a;
    }
  }
  return terrain;
}

/// Inertia that is lent to a moving body is momentum and energy from nowhere, and in a jam it
/// raises the load that asks for more. So a load counts less as the body's speed over the terrain
/// nears that of a fall by its own thickness.
void discount_moving(const BodyState& terrain, Vec2 gravity, const BallastedBodies& bodies,
                     std::span<float> loads) {
  const float twice_gravity = 2 * length(gravity);
  for (std::size_t i = 0; i < loads.size(); ++i) {
    const BodySize& size = bodies.sizes[i];
    const Vec2 carried =
        terrain.velocity + perp(size.center - terrain.center) * terrain.angular_velocity;
    const Vec2 over = Vec2{bodies.velocities[i].x, bodies.velocities[i].y} - carried;
    loads[i] *= std::max(1 - length_squared(over) / (twice_gravity * size.thickness), 0.0f);
  }
}

}  // namespace

bool update_ballast(const Bodies& states, const Contacts& contacts, const Islands& islands,
                    const Group& island, Vec2 gravity, const BallastedBodies& bodies) {
  const auto [masses, velocities, sizes, peaks, factors] = bodies;
  const std::span<float> loads = factors;
  const auto [heaviest, lightest] = std::ranges::minmax(masses, {}, &kernel::Quad::x);
  const float most = share_of_heaviest / heaviest.x;
  const bool uneven = most * lightest.x > 1 + own_masses_withheld && length_squared(gravity) > 0;
  const Index terrain = uneven ? sum_loads(contacts, islands, island, gravity, loads) : none;
  if (terrain == none) {
    std::ranges::fill(peaks, 0.0f);
    return false;
  }
  discount_moving(states[terrain], gravity, bodies, loads);

  float total = 0;
  for (std::size_t i = 0; i < masses.size(); ++i) {
    peaks[i] = std::clamp(peaks[i], loads[i], most_peak_over_load * loads[i]);
    total += 1 / masses[i].x;
  }
  float share = share_of_load;
  for (int pass = 0; pass < fitting_passes; ++pass) {
    float lent = 0;
    float slope = 0;
    for (std::size_t i = 0; i < masses.size(); ++i) {
      factors[i] =
          std::max(std::min(share * peaks[i], most) * masses[i].x - own_masses_withheld, 1.0f);
      if (factors[i] == 1) continue;
      lent += (factors[i] - 1) / masses[i].x;
      slope += peaks[i];
    }
    if (lent <= share_of_island * total) return lent > 0;
    share -= (lent - share_of_island * total) / slope;
  }
  return true;
}

}  // namespace jounce
