module;
#include <algorithm>
#include <cmath>
#include <optional>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :contact_record;
import :contacts;
import :integration;
import :seams;
import :shapes;
import :table;
import :tuning;
import :turning;

namespace jounce {
namespace {

/// Radians in a step. Less sinks a rider by under a millionth of its distance from the axis.
constexpr float least_turn = 1e-3f;
constexpr float least_size_ratio = 2;

}  // namespace

void follow_turning_face(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
                         Contacts& contacts, Index slot) {
  const ContactPair& pair = contacts.pair(slot);
  const BodyState& a = bodies[pair.body_a];
  const BodyState& b = bodies[pair.body_b];
  const bool on_a = has(pair, PairFlag::terrain) ||
                    (has(pair, PairFlag::seams_a) &&
                     (!has(pair, PairFlag::seams_b) || a.max_extent >= b.max_extent));
  const float turn = (on_a ? a : b).angular_velocity * tuning.dt;
  if (std::abs(turn) < least_turn || pair.point_count == 0 || has(pair, PairFlag::foreseen)) return;
  // Bodies of a size are not in each other for long.
  if (!has(pair, PairFlag::terrain) &&
      (on_a ? a : b).max_extent < least_size_ratio * (on_a ? b : a).max_extent)
    return;
  ContactManifold& m = contacts.edit_manifold(slot);
  const Vec2 normal = normal_of(m);
  if (!face_along(shapes.convex(on_a ? pair.shape_a : pair.shape_b), {{}, (on_a ? a : b).rotation},
                  on_a ? normal : -normal))
    return;

  // The rider's arms turn with the normal. Those of the face's body reach to where it then is.
  const Vec2 turned = rotate(normal, std::clamp(turn, -pi, pi) / 2);
  const Vec2 apart = b.center - a.center;
  const Vec2 later =
      apart +
      (coasting_displacement(tuning, b).linear - coasting_displacement(tuning, a).linear) / 2;
  const float side = on_a ? 1 : -1;
  const float arm_change = side * (cross(later, turned) - cross(apart, normal));
  (on_a ? m.arm_a1 : m.arm_b1) += arm_change;
  (on_a ? m.arm_a2 : m.arm_b2) += arm_change;
  (on_a ? m.tangent_arm_a : m.tangent_arm_b) += side * (dot(later, turned) - dot(apart, normal));
  m.normal_x = turned.x;
  m.normal_y = turned.y;
}

}  // namespace jounce
