module;
#include <algorithm>
#include <cmath>
#include <optional>
module jounce.physics;

import :body_state;
import :broad_phase;
import :integration;
import :paths;
import :table;

namespace jounce {

void Paths::reset(bool ahead) {
  ahead_ = ahead;
  for (const Index body : bent_) last_leg_[body] = none;
  bent_.clear();
  legs_.clear();
  if (last_leg_.size() < bodies_.slots().end()) last_leg_.resize(bodies_.slots().end(), none);
}

void Paths::bend(Index body, float time, const Twist& rate) {
  Leg before = leg_at(body, time);
  before.end = time;
  if (last_leg_[body] == none) bent_.push_back(body);
  legs_.push_back(before);
  legs_.push_back({time, 1, before.at(time), rate, size_of(legs_) - 1});
  last_leg_[body] = size_of(legs_) - 1;
}

Sweep Paths::sweep(PrecisePoint origin, Index body, const Leg& leg, float from, float to) const {
  const BodyState& state = bodies_[body];
  const Twist place = leg.at(from);
  const Transform start =
      Sweep{pose_from(origin, state), state.local_center, place.linear, place.angular}.at(1);
  return {start, state.local_center, leg.rate.linear * (to - from), leg.rate.angular * (to - from)};
}

float Paths::relative_reach(Index a, Index b, float from) const {
  float reach = 0;
  while (from < 1) {
    const Leg one = leg_at(a, from);
    const Leg two = leg_at(b, from);
    const float to = std::min(one.end, two.end);
    reach += (to - from) * (distance(one.rate.linear, two.rate.linear) +
                            std::abs(one.rate.angular) * bodies_[a].max_extent +
                            std::abs(two.rate.angular) * bodies_[b].max_extent);
    from = to;
  }
  return reach;
}

Aabb Paths::swept_box(PrecisePoint origin, Index body, ConvexView shape, float from) const {
  std::optional<Aabb> all;
  for (;;) {
    const Leg leg = leg_at(body, from);
    const Sweep part = sweep(origin, body, leg, from, leg.end);
    // An arc strays from its chord by no more than radius * angle^2 / 8.
    const float bulge = bodies_[body].max_extent * std::min(part.turn * part.turn / 8, 2.0f);
    const Aabb box = inflate(merge(bounds(shape, part.start), bounds(shape, part.at(1))),
                             bulge + rounding_at(part.start.position));
    all = merge(all.value_or(box), box);
    if (leg.end >= 1) return *all;
    from = leg.end;
  }
}

}  // namespace jounce
