// Between manifolds as points in the world, and as the moment arms that the solver wants.
module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :contact_record;
import :contacts;
import :table;

namespace jounce {

void Contacts::set_points(Index slot, const Manifold& found, Vec2 center_a, Vec2 center_b) {
  ContactManifold& m = edit_manifold(slot);
  const ContactManifold old = m;
  const Vec2 normal = found.normal;
  const Index count = size_of(found.points);
  edit_pair(slot).point_count = static_cast<std::uint8_t>(count);
  m.normal_force_1 = m.normal_force_2 = m.friction_force = m.rolling_torque = 0;
  if (count == 0) return;

  const ManifoldPoint& first = found.points[0];
  const ManifoldPoint& last = found.points[count - 1];
  const ManifoldPoint& deepest = last.separation < first.separation ? last : first;
  m.normal_x = normal.x;
  m.normal_y = normal.y;
  m.separation_1 = first.separation;
  m.separation_2 = count == 2 ? last.separation : kernel::no_point;
  m.arm_a1 = cross(first.point - center_a, normal);
  m.arm_b1 = cross(first.point - center_b, normal);
  m.arm_a2 = cross(last.point - center_a, normal);
  m.arm_b2 = cross(last.point - center_b, normal);
  // cross(r, perp(n)) = dot(r, n), with r to each body's own surface.
  m.tangent_arm_a = dot(deepest.point - center_a, normal) - deepest.separation / 2;
  m.tangent_arm_b = dot(deepest.point - center_b, normal) + deepest.separation / 2;

  // Each old force warm-starts the nearer of the new points, so no feature ids are needed.
  if (dot(normal, normal_of(old)) <= kernel::min_warm_start_cosine) return;
  const auto nearer = [&](float arm) -> float& {
    return std::abs(arm - m.arm_b2) < std::abs(arm - m.arm_b1) ? m.normal_force_2
                                                               : m.normal_force_1;
  };
  nearer(old.arm_b1) += old.normal_force_1;
  nearer(old.arm_b2) += old.normal_force_2;
  m.friction_force = old.friction_force;
  m.rolling_torque = old.rolling_torque;
}

void Contacts::set_points(Index slot, const Manifold& found) {
  set_points(slot, found, bodies_[pairs_[slot].body_a].center - origin(slot), {});
}

Manifold Contacts::points(Index slot) const {
  const ContactPair& pair = pairs_[slot];
  if (pair.point_count == 0) {
    const Separation nearest = shapes_.separation_from(origin(slot), pair.shape_a, pair.shape_b);
    return {nearest.normal, {{lerp(nearest.point_a, nearest.point_b, 0.5f), nearest.distance}}};
  }
  const ContactManifold& m = manifolds_[slot];
  const float least = min_separation(m);
  const float near = tolerances(slot).speculative_distance;
  // A foreseen contact is given as it is at its impact, on the body that stays nearer to that.
  const bool foreseen = has(pair, PairFlag::foreseen);
  const BodyState& a = bodies_[pair.body_a];
  const bool on_a = foreseen && (has(pair, PairFlag::terrain) ||
                                 length_squared(a.delta_position) <
                                     length_squared(bodies_[pair.body_b].delta_position));
  Manifold result{.normal = normal_of(m)};
  const auto add_point = [&](float arm_a, float arm_b, float separation) {
    if (separation > std::max(least, 0.0f) + near) return;
    const float above = separation - least;
    if (foreseen) separation = above;
    const float height = m.tangent_arm_b + above - std::min(separation, near) / 2;
    const Vec2 point = on_a ? a.center - origin(slot) + result.normal * m.tangent_arm_a -
                                  perp(result.normal) * arm_a
                            : result.normal * height - perp(result.normal) * arm_b;
    result.points.push_back({point, separation});
  };
  add_point(m.arm_a1, m.arm_b1, m.separation_1);
  add_point(m.arm_a2, m.arm_b2, m.separation_2);
  return result;
}

Contact Contacts::describe(Index slot) const { return describe(slot, origin(slot), points(slot)); }

Contact Contacts::describe_from(Index slot, Index end) const {
  Contact contact = describe(slot);
  if (end == 0) {
    std::swap(contact.body, contact.other);
    std::swap(contact.shape, contact.other_shape);
    contact.normal = -contact.normal;
  }
  return contact;
}

Contact Contacts::describe(Index slot, PrecisePoint origin, const Manifold& found) const {
  const ContactPair& pair = pairs_[slot];
  Contact contact{bodies_.handle(pair.body_b),
                  bodies_.handle(pair.body_a),
                  shapes_.handle(pair.shape_b),
                  shapes_.handle(pair.shape_a),
                  found.normal,
                  {},
                  pair.point_count > 0 ? extras_[slot].normal_impulse : 0};
  for (const auto& [point, separation] : found.points) {
    contact.precise_points.push_back(origin + point);
    contact.points.push_back({(origin + point).rounded(), separation});
  }
  return contact;
}

}  // namespace jounce
