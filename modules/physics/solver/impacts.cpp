// Impacts that travel through a row of touching bodies, as in Newton's cradle. Solved all at once,
// the row would move as one. So before the solve, they are passed on a pair at a time.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :solver;
import :state;
import :table;

namespace jounce {
namespace {

/// Normals this nearly in line pass an impact on.
constexpr float in_line = 0.5f;

/// A direction in which a contact pushes, with its lever on each body.
struct Row {
  Vec2 direction;
  float arm_a;
  float arm_b;

  [[nodiscard]] float speed(const Motion& a, const Motion& b) const {
    return dot(b.velocity - a.velocity, direction) + b.spin * arm_b - a.spin * arm_a;
  }
  [[nodiscard]] float mass(const Motion& a, const Motion& b) const {
    return 1 / (a.inverse_mass + b.inverse_mass + a.inverse_inertia * arm_a * arm_a +
                b.inverse_inertia * arm_b * arm_b);
  }
  void apply(Motion& a, Motion& b, float impulse) const {
    a.velocity -= direction * (impulse * a.inverse_mass);
    b.velocity += direction * (impulse * b.inverse_mass);
    a.spin -= impulse * arm_a * a.inverse_inertia;
    b.spin += impulse * arm_b * b.inverse_inertia;
  }
};

/// At the deeper point, or between the two if they are level.
Row normal_row(const WorldImpl& s, const Patch& p) {
  const float second = std::abs(p.gap_1 - p.gap_2) < s.tuning.slop ? 0.5f
                       : p.gap_2 < p.gap_1                         ? 1
                                                                   : 0;
  return {normal_of(p), p.arm_a1 + (p.arm_a2 - p.arm_a1) * second,
          p.arm_b1 + (p.arm_b2 - p.arm_b1) * second};
}

/// The speed of approach, if the bodies meet in this step fast enough to bounce; otherwise 0.
float impact_speed(const WorldImpl& s, Index slot) {
  const Patch& patch = s.patches[slot];
  const float speed =
      -normal_row(s, patch).speed(s.motions[s.pairs[slot].body_a], s.motions[s.pairs[slot].body_b]);
  const bool meets =
      std::min(patch.gap_1, patch.gap_2) <= std::min(speed * s.tuning.dt, s.tuning.margin);
  return meets && speed > s.settings.bounce_threshold ? speed : 0;
}

/// Calls `visit` with each contact that stands in the way of what this one does to its bodies.
template <class Visit>
void for_each_behind(const WorldImpl& s, Index slot, Visit visit) {
  for (const float side : {-1.0f, 1.0f}) {
    const Vec2 push = normal_of(s.patches[slot]) * side;
    s.for_each_contact(side < 0 ? s.pairs[slot].body_a : s.pairs[slot].body_b,
                       [&](Index other, Index end) {
                         if (s.pairs[other].points > 0 &&
                             dot(normal_of(s.patches[other]), end == 0 ? push : -push) > in_line)
                           visit(other);
                       });
  }
}

bool passes_on(const WorldImpl& s, Index slot) {
  const Pair& pair = s.pairs[slot];
  return has(pair, PairFlag::bouncy) && s.is_awake(pair.body_a) && s.is_awake(pair.body_b);
}

/// Whether something bouncy stands behind the contact, and nothing else does. The solver is right
/// about a lone pair, and about one that is backed by a wall.
bool begins_row(const WorldImpl& s, Index slot) {
  bool any = false;
  bool all = true;
  for_each_behind(s, slot, [&](Index other) {
    any = true;
    all = all && passes_on(s, other);
  });
  return any && all;
}

void strike(WorldImpl& s, Index slot, float speed) {
  const Patch& patch = s.patches[slot];
  Motion& a = s.motions.edit(s.pairs[slot].body_a);
  Motion& b = s.motions.edit(s.pairs[slot].body_b);
  const Row normal = normal_row(s, patch);
  const float impulse = (1 + patch.restitution) * speed * normal.mass(a, b);
  normal.apply(a, b, impulse);
  const Row tangent{perp(normal.direction), patch.depth_a, patch.depth_b};
  tangent.apply(a, b,
                std::clamp(-tangent.speed(a, b) * tangent.mass(a, b), -patch.friction * impulse,
                           patch.friction * impulse));
  s.scratch.impacts.push_back({slot, speed, impulse});
}

}  // namespace

void pass_impacts_on(WorldImpl& s) {
  Scratch& scratch = s.scratch;
  std::vector<Index>& queue = scratch.list;
  scratch.impacts.clear();
  queue.clear();
  for (const Index slot : scratch.islands.bouncy) {
    if (impact_speed(s, slot) > 0 && begins_row(s, slot)) queue.push_back(slot);
  }
  // In a heap the impacts never die out; the solver takes whatever is left after these.
  const std::size_t most = 2 * scratch.islands.bouncy.size() + 16;
  for (std::size_t i = 0; i < queue.size() && scratch.impacts.size() < most; ++i) {
    const float speed = impact_speed(s, queue[i]);
    if (speed == 0) continue;
    strike(s, queue[i], speed);
    for_each_behind(s, queue[i], [&](Index next) {
      if (passes_on(s, next)) queue.push_back(next);
    });
  }
}

void report_passed_impacts(WorldImpl& s) {
  for (const auto& [slot, speed, impulse] : s.scratch.impacts) {
    Patch& patch = s.patches[slot];
    patch.approach = std::max(patch.approach, speed);
    patch.impulse += impulse;
    const int begins = has(s.pairs[slot], PairFlag::touching) ? 0 : kernel::began;
    s.scratch.status[slot] = static_cast<std::uint8_t>(
        begins | (patch.approach > s.settings.hit_threshold ? kernel::hit : 0));
  }
}

}  // namespace jounce
