module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :contact_record;
import :contacts;
import :impacts;
import :impulses;
import :integration;
import :table;
import :tuning;

namespace jounce {
namespace {

/// Contacts whose normals are within 60 degrees pass an impact on.
constexpr float min_in_line_cosine = 0.5f;
// In a heap the impacts never die out, so the solver takes whatever is left after these: enough to
// go along a row and back, and a few more for short rows.
constexpr std::size_t impacts_per_contact = 2;
constexpr std::size_t extra_impacts = 16;

/// Calls `visit` with each contact that stands in the way of a push along this one's normal.
template <class Visit>
void for_each_behind(const Contacts& contacts, Index slot, Vec2 normal, Visit visit) {
  const ContactPair& pair = contacts.pair(slot);
  for (const float side : {-1.0f, 1.0f}) {
    if (side < 0 && has(pair, PairFlag::terrain)) continue;
    contacts.for_each_of(side < 0 ? pair.body_a : pair.body_b, [&](Index other, Index end) {
      if (contacts.pair(other).point_count > 0 &&
          dot(normal_of(contacts.manifold(other)), normal * (end == 0 ? side : -side)) >
              min_in_line_cosine)
        visit(other);
    });
  }
}

struct ImpactPass {
  const Tuning& tuning;
  const Contacts& contacts;
  Bodies& bodies;

  /// At the deeper point, or between the two if they are level.
  [[nodiscard]] ContactRow normal_row(const ContactManifold& m) const {
    const bool level = std::abs(m.separation_1 - m.separation_2) < tuning.slop;
    const float second = level ? 0.5f : m.separation_2 < m.separation_1 ? 1 : 0;
    return {normal_of(m), m.arm_a1 + (m.arm_a2 - m.arm_a1) * second,
            m.arm_b1 + (m.arm_b2 - m.arm_b1) * second};
  }

  /// The speed of approach, if the bodies meet in this step fast enough to bounce; otherwise 0.
  [[nodiscard]] float impact_speed(Index slot) const {
    const ContactManifold& m = contacts.manifold(slot);
    const ContactPair& pair = contacts.pair(slot);
    const float speed =
        -normal_row(m).speed(velocity_of(bodies[pair.body_a]), velocity_of(bodies[pair.body_b]));
    const bool meets = min_separation(m) <=
                       std::min(speed * tuning.dt, contacts.tolerances(slot).speculative_distance);
    return meets && speed > tuning.settings.bounce_threshold ? speed : 0;
  }

  [[nodiscard]] bool passes_on(Index slot) const {
    const ContactPair& pair = contacts.pair(slot);
    return has(pair, PairFlag::bouncy) && bodies.is_awake(pair.body_a) &&
           bodies.is_awake(pair.body_b);
  }

  /// Whether something bouncy stands behind the contact, and nothing else does. The solver is right
  /// about a lone pair, and about one that is backed by a wall.
  [[nodiscard]] bool begins_row(Index slot) const {
    bool any = false;
    bool all = true;
    for_each_behind(contacts, slot, normal_of(contacts.manifold(slot)), [&](Index other) {
      any = true;
      all = all && passes_on(other);
    });
    return any && all;
  }

  /// Returns the normal impulse.
  [[nodiscard]] float strike(Index slot) const {
    const ContactManifold& m = contacts.manifold(slot);
    const Index a = contacts.pair(slot).body_a;
    const Index b = contacts.pair(slot).body_b;
    Mover one = mover_against(bodies[a], bodies[b]);
    Mover two = mover_against(bodies[b], bodies[a]);
    const Touch touch{{normal_row(m)}, {perp(normal_of(m)), m.tangent_arm_a, m.tangent_arm_b}};
    const float impulse =
        collide(one, two, touch, contacts.response(slot), tuning.max_angular_speed);
    bodies.redirect(a, one.velocity.linear, one.velocity.angular);
    bodies.redirect(b, two.velocity.linear, two.velocity.angular);
    return impulse;
  }
};

}  // namespace

Backing backing_of(const Contacts& contacts, Index slot, Vec2 normal) {
  Backing backing;
  for_each_behind(contacts, slot, normal, [&](Index other) {
    (has(contacts.pair(other), PairFlag::bouncy) ? backing.bouncy : backing.other) = true;
  });
  return backing;
}

void ImpactPropagator::propagate(const Tuning& tuning, const Contacts& contacts,
                                 std::span<const Index> bouncy, Bodies& bodies) {
  const ImpactPass pass{tuning, contacts, bodies};
  impacts_.clear();
  queue_.clear();
  for (const Index slot : bouncy) {
    if (are_still(bodies, contacts.pair(slot))) continue;
    if (pass.impact_speed(slot) > 0 && pass.begins_row(slot)) queue_.push_back(slot);
  }
  const std::size_t most = impacts_per_contact * bouncy.size() + extra_impacts;
  for (std::size_t i = 0; i < queue_.size() && impacts_.size() < most; ++i) {
    const Index slot = queue_[i];
    const float speed = pass.impact_speed(slot);
    if (speed == 0) continue;
    impacts_.push_back({slot, speed, pass.strike(slot)});
    for_each_behind(contacts, slot, normal_of(contacts.manifold(slot)), [&](Index next) {
      if (pass.passes_on(next)) queue_.push_back(next);
    });
  }
}

void ImpactPropagator::report(const Tuning& tuning, Contacts& contacts,
                              std::span<std::uint8_t> outcomes) const {
  for (const auto& [slot, speed, impulse] : impacts_) {
    const ContactExtras& extras = contacts.extras(slot);
    contacts.set_impact(slot, std::max(extras.approach_speed, speed),
                        extras.normal_impulse + impulse);
    const int begins = has(contacts.pair(slot), PairFlag::touching) ? 0 : kernel::began;
    const int hits = extras.approach_speed > tuning.settings.hit_threshold ? kernel::hit : 0;
    outcomes[slot] = static_cast<std::uint8_t>(begins | hits);
  }
}

}  // namespace jounce
