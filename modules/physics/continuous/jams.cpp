// What the impact queue does with bodies that have had too many impacts in a step.
module;
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :contact_record;
import :impact_finder;
import :impact_queue;
import :impulses;
import :integration;
import :table;

namespace jounce {

// Endless impacts would leave the two with one speed along the normal. So they get that at once,
// and from then on all in a jam are pushed alike, as one body that does not turn.
void ImpactQueue::jam(Index slot, const Impact& impact) {
  const ContactPair pair = w_.contacts.pair(slot);
  const std::array bodies{pair.body_a, pair.body_b};
  const std::array movers = movers_of(pair);
  const Vec2 normal = impact.manifold.normal;
  const Touch touch = w_.finder.touch_of(pair.shape_a, pair.shape_b, impact);
  members_.clear();
  std::array<std::pair<Index, Index>, 2> sides{};
  std::array<float, 2> inverse_mass{};
  std::array<Twist, 2> mean{movers[0].velocity, movers[1].velocity};
  for (const Index end : {0U, 1U}) {
    if (keeps_path(pair, end)) continue;
    if (std::ranges::find(members_, bodies[end]) != members_.end()) {
      // They are in one jam already, and still closing, so the rest go on without this one.
      const Index before = *std::ranges::find(
          members_, bodies[end], [&](Index body) { return tallies_[body].next_in_jam; });
      tallies_[before].next_in_jam = std::exchange(tallies_[bodies[end]].next_in_jam, none);
      return jam(slot, impact);
    }
    sides[end] = list_jam(bodies[end]);
    float mass = 0;
    Vec2 momentum;
    for (Index i = sides[end].first; i < sides[end].second; ++i) {
      mass += 1 / w_.bodies[members_[i]].inverse_mass;
      momentum += w_.bodies[members_[i]].velocity / w_.bodies[members_[i]].inverse_mass;
    }
    inverse_mass[end] = 1 / mass;
    mean[end] = {momentum / mass};
  }
  const float mass = 1 / (inverse_mass[0] + inverse_mass[1]);
  const float closing = std::max(w_.finder.closing_of(pair.shape_a, pair.shape_b, impact), 0.0f);
  const auto held_inverse_mass = [&](Index end) {
    return inverse_mass[end] == 0 ? movers[end].unlocked_inverse_mass : 0;
  };
  const float approach = std::max(touch.approach_speed(mean[0], mean[1]), 0.0f);
  const float speed = approach / (1 + mass * (held_inverse_mass(0) + held_inverse_mass(1)));
  if (speed > 0) report(slot, impact, approach, speed * mass);
  for (const Index end : {0U, 1U}) {
    const Vec2 outward = end == 0 ? -normal : normal;
    if (held_inverse_mass(end) > 0)
      add_velocity(bodies[end], {unlocked_part(w_.bodies[bodies[end]], outward) *
                                 (speed * mass * held_inverse_mass(end))});
    const Vec2 push = outward * (mass * inverse_mass[end]);
    for (Index i = sides[end].first; i < sides[end].second; ++i) {
      const Index body = members_[i];
      if (tallies_[body].cost == unlimited) continue;
      const Vec2 own = unlocked_part(w_.bodies[body], push);
      add_velocity(body, {own * speed});
      deflect(body, impact.time, w_.paths.leg_at(body, impact.time).rate + Twist{own * closing},
              cost_in_jam);
      tallies_[body].cost = std::max(tallies_[body].cost, cost_to_jam);
    }
  }
  if (inverse_mass[0] > 0 && inverse_mass[1] > 0)
    std::swap(tallies_[pair.body_a].next_in_jam, tallies_[pair.body_b].next_in_jam);
}

std::pair<Index, Index> ImpactQueue::list_jam(Index body) {
  const Index first = size_of(members_);
  if (tallies_[body].next_in_jam == none) tallies_[body].next_in_jam = body;
  members_.push_back(body);
  for (Index next = tallies_[body].next_in_jam; next != body; next = tallies_[next].next_in_jam)
    members_.push_back(next);
  return {first, size_of(members_)};
}

}  // namespace jounce
