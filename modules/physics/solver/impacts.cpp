module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :contact_record;
import :contacts;
import :impacts;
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

/// A direction in which a contact pushes, with its moment arm on each body.
struct Jacobian {
  Vec2 direction;
  float arm_a;
  float arm_b;

  [[nodiscard]] float speed(const BodyState& a, const BodyState& b) const {
    return dot(b.velocity - a.velocity, direction) + b.angular_velocity * arm_b -
           a.angular_velocity * arm_a;
  }
  [[nodiscard]] float effective_mass(const BodyState& a, const BodyState& b) const {
    return 1 / (a.inverse_mass + b.inverse_mass + a.inverse_inertia * arm_a * arm_a +
                b.inverse_inertia * arm_b * arm_b);
  }
  void apply(BodyState& a, BodyState& b, float impulse) const {
    a.velocity -= direction * (impulse * a.inverse_mass);
    b.velocity += direction * (impulse * b.inverse_mass);
    a.angular_velocity -= impulse * arm_a * a.inverse_inertia;
    b.angular_velocity += impulse * arm_b * b.inverse_inertia;
  }
};

struct ImpactPass {
  const Tuning& tuning;
  const Contacts& contacts;
  Bodies& bodies;

  /// At the deeper point, or between the two if they are level.
  [[nodiscard]] Jacobian normal_row(const ContactManifold& m) const {
    const bool level = std::abs(m.separation_1 - m.separation_2) < tuning.slop;
    const float second = level ? 0.5f : m.separation_2 < m.separation_1 ? 1 : 0;
    return {normal_of(m), m.arm_a1 + (m.arm_a2 - m.arm_a1) * second,
            m.arm_b1 + (m.arm_b2 - m.arm_b1) * second};
  }

  /// The speed of approach, if the bodies meet in this step fast enough to bounce; otherwise 0.
  [[nodiscard]] float impact_speed(Index slot) const {
    const ContactManifold& m = contacts.manifold(slot);
    const ContactPair& pair = contacts.pair(slot);
    const float speed = -normal_row(m).speed(bodies[pair.body_a], bodies[pair.body_b]);
    const bool meets =
        min_separation(m) <= std::min(speed * tuning.dt, tuning.speculative_distance);
    return meets && speed > tuning.settings.bounce_threshold ? speed : 0;
  }

  /// Calls `visit` with each contact that stands in the way of what this one does to its bodies.
  template <class Visit>
  void for_each_behind(Index slot, Visit visit) const {
    for (const float side : {-1.0f, 1.0f}) {
      const Vec2 push = normal_of(contacts.manifold(slot)) * side;
      const Index body = side < 0 ? contacts.pair(slot).body_a : contacts.pair(slot).body_b;
      contacts.for_each_of(body, [&](Index other, Index end) {
        if (contacts.pair(other).point_count > 0 &&
            dot(normal_of(contacts.manifold(other)), end == 0 ? push : -push) > min_in_line_cosine)
          visit(other);
      });
    }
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
    for_each_behind(slot, [&](Index other) {
      any = true;
      all = all && passes_on(other);
    });
    return any && all;
  }

  /// Newton's law of restitution, with Coulomb friction. Returns the normal impulse.
  [[nodiscard]] float collide(Index slot, float speed) const {
    const ContactManifold& m = contacts.manifold(slot);
    BodyState& a = bodies.edit(contacts.pair(slot).body_a);
    BodyState& b = bodies.edit(contacts.pair(slot).body_b);
    const Jacobian normal = normal_row(m);
    const float impulse = (1 + m.restitution) * speed * normal.effective_mass(a, b);
    normal.apply(a, b, impulse);
    const Jacobian tangent{perp(normal.direction), m.tangent_arm_a, m.tangent_arm_b};
    tangent.apply(a, b,
                  std::clamp(-tangent.speed(a, b) * tangent.effective_mass(a, b),
                             -m.friction * impulse, m.friction * impulse));
    return impulse;
  }
};

}  // namespace

void ImpactPropagator::propagate(const Tuning& tuning, const Contacts& contacts,
                                 std::span<const Index> bouncy, Bodies& bodies) {
  const ImpactPass pass{tuning, contacts, bodies};
  impacts_.clear();
  queue_.clear();
  for (const Index slot : bouncy) {
    if (pass.impact_speed(slot) > 0 && pass.begins_row(slot)) queue_.push_back(slot);
  }
  const std::size_t most = impacts_per_contact * bouncy.size() + extra_impacts;
  for (std::size_t i = 0; i < queue_.size() && impacts_.size() < most; ++i) {
    const Index slot = queue_[i];
    const float speed = pass.impact_speed(slot);
    if (speed == 0) continue;
    impacts_.push_back({slot, speed, pass.collide(slot, speed)});
    pass.for_each_behind(slot, [&](Index next) {
      if (pass.passes_on(next)) queue_.push_back(next);
    });
  }
}

void ImpactPropagator::report(const Tuning& tuning, Contacts& contacts,
                              std::span<std::uint8_t> outcomes) const {
  for (const auto& [slot, speed, impulse] : impacts_) {
    ContactManifold& m = contacts.edit_manifolds()[slot];
    m.approach_speed = std::max(m.approach_speed, speed);
    m.normal_impulse += impulse;
    const int begins = has(contacts.pair(slot), PairFlag::touching) ? 0 : kernel::began;
    const int hits = m.approach_speed > tuning.settings.hit_threshold ? kernel::hit : 0;
    outcomes[slot] = static_cast<std::uint8_t>(begins | hits);
  }
}

}  // namespace jounce
