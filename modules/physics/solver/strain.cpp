// What is tolerated, and why. With d a contact's deflection and t a body's thickness, e = d / t is
// a strain in the engineer's sense. An island's e is its mean weighted by itself, sum(e^2) /
// sum(e), so that bodies which bear nothing do not dilute it, and no body's mass can hide another's
// load.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :effort;
import :joint_defs;
import :strain;
import :table;
import :tuning;

namespace jounce {
namespace {

/// One contact may give by this many slops, so that what rests on something still looks flush, and
/// by this share of the body's thickness.
constexpr float contact_slops = 0.6f;
constexpr float contact_share = 0.04f;
/// A whole structure may sag by this many slops: e times its extent along the load, for contacts.
constexpr float sag_slops = 4;
/// A column of height H and width w on springs buckles under its own weight when e H^2 / w^2 is
/// about 1.3 (Greenhill, 1881). Near that it sways, and magnifies any lean.
constexpr float buckling_limit = 0.3f;

/// A body that bears n times its weight is part of a structure at most this many times n as long.
constexpr float column_margin = 4;

/// One joint may open by this many slops, and a chain may stretch by this many or by this share of
/// its length.
constexpr float joint_slops = 2;
constexpr float stretch_slops = 2;
constexpr float stretch_share = 0.004f;
/// On free hinges, the stretch counts this many times over. Their loads come fast, as a chain snaps
/// taut, and a joint keeps what it had stretched before it was stiffened.
constexpr float free_hinge_factor = 8;
constexpr float droop_slops = 1;
/// Radians. A hinge may be pushed this far past its limit.
constexpr float limit_angle = 0.15f;
/// Added to a link's length, in slops, so that the tiniest may open by a fraction of a millimetre.
constexpr float link_slops = 20;

float weighted_mean(float sum_of_products, float sum) {
  return sum > 0 ? sum_of_products / sum : 0;
}

void measure_contacts(const Tuning& tuning, const IslandDeflections& island, const Aabb& bounds,
                      Strain& strain) {
  const Vec2 extent = bounds.size();
  const Vec2 vertical = tuning.vertical;
  const float per_slops = 1 / (contact_slops * tuning.slop);
  const float height = dot(extent, vertical);
  const float per_weight = island.weight_deflection > 0 ? 1 / island.weight_deflection : 0;
  float local = 0, sum = 0, sag = 0, buckling = 0, slip = 0;
  for (std::size_t i = 0; i < island.sizes.size(); ++i) {
    const BodySize& size = island.sizes[i];
    const kernel::Quad& measured = island.contacts[i];
    slip += measured.w;
    if (measured.x + measured.y == 0) continue;
    const Vec2 e = Vec2{measured.x, measured.y} * (size.care / size.thickness);
    const float greatest = std::max(e.x, e.y);
    const float width = std::max(size.thickness, measured.z);
    local = std::max(local, greatest * std::max(1 / contact_share, size.thickness * per_slops));
    if (size.coupled != 0) continue;  // what holds it up is no column of contacts
    sum += greatest;
    // A die on a ship's deck is no part of a column as high as the ship.
    const float borne = std::max(measured.x, measured.y) * per_weight;
    const float reach = per_weight > 0 ? column_margin * borne * size.length : unlimited;
    const float tall = std::min(height, reach);
    sag += greatest * dot(e, min(extent, {reach, reach}));
    buckling += greatest * dot(e, vertical) * (tall * tall) / (width * width);
  }

  const float whole =
      std::max(sag * per_slops * (contact_slops / sag_slops), buckling * (1 / buckling_limit));
  strain.contacts = std::max(local, weighted_mean(whole, sum));
  strain.sliding = slip / static_cast<float>(std::max<Index>(island.contact_count, 1));
}

// A beam of length L whose pieces, each l long, are turned by an angle a at every joint, bends with
// a curvature a / l. Its end droops by about a L (L / 4 l + 1 / 2).
float joint_strain(const Tuning& tuning, const IslandDeflections& island, const Aabb& bounds) {
  float widest = 0, sum = 0, stretch = 0, angles = 0, turn = 0, curvature = 0, beam = 0,
        past_limit = 0;
  for (std::size_t i = 0; i < island.sizes.size(); ++i) {
    const BodySize& size = island.sizes[i];
    const kernel::Quad& measured = island.joints[i];
    if (measured.x + measured.y + measured.z == 0) continue;
    const float gap = measured.x * size.care;
    const float e =
        (measured.w > 0 ? free_hinge_factor : 1) * gap / (size.length + link_slops * tuning.slop);
    const float angle = measured.y * size.care;
    widest = std::max(widest, gap);
    sum += e;
    stretch += e * e;
    angles += angle;
    turn += angle * angle;
    curvature += angle * angle / size.length;
    beam += angle > 0 ? size.length : 0;
    past_limit = std::max(past_limit, measured.z * size.care);
  }
  const float span = length(bounds.size());
  beam = std::min(beam, span);
  const float droop = weighted_mean(beam * (beam * curvature / 4 + turn / 2), angles);
  return std::max(
      {widest / (joint_slops * tuning.slop),
       weighted_mean(stretch, sum) / std::max(stretch_share, stretch_slops * tuning.slop / span),
       droop / (droop_slops * tuning.slop), past_limit / limit_angle});
}

float mass_ratio(const IslandDeflections& island) {
  float least_inverse = unlimited;
  float most_inverse = 0;
  for (std::size_t i = 0; i < island.masses.size(); ++i) {
    least_inverse = std::min(least_inverse, island.masses[i].x);
    if (island.joints[i].x > 0) most_inverse = std::max(most_inverse, island.masses[i].x);
  }
  return most_inverse / least_inverse;
}

}  // namespace

Aabb bounds_of(std::span<const BodySize> sizes) {
  Aabb all;
  for (const BodySize& size : sizes) {
    const Vec2 center = size.center - sizes.front().center;
    all = merge(all, inflate({center, center}, size.thickness / 2));
  }
  return all;
}

Strain strain_of(const Tuning& tuning, const IslandDeflections& island, const Aabb& bounds) {
  Strain strain;
  measure_contacts(tuning, island, bounds, strain);
  if (!island.joints.empty()) strain.joints = joint_strain(tuning, island, bounds);
  if (strain.joints > 1) strain.mass_ratio = mass_ratio(island);
  for (std::size_t i = 0; i < island.joints.size(); ++i)
    strain.swing = std::max(strain.swing, island.joints[i].w * std::sqrt(island.sizes[i].care));
  // What is not a number comes from a body that has failed, which no effort would mend.
  return std::isfinite(strain.contacts + strain.joints + strain.sliding + strain.swing) ? strain
                                                                                        : Strain{};
}

}  // namespace jounce
