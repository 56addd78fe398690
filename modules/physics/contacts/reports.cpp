// Turns what the step found into contact and sensor events.
module;
#include <algorithm>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

template <class T>
T located(const WorldImpl& s, Index slot, float speed) {
  const Manifold manifold = manifold_at(s, slot);
  T event = naming<T>(s, s.pairs[slot].shape_a, s.pairs[slot].shape_b);
  event.point =
      lerp(manifold.points[0].point, manifold.points[manifold.points.size() - 1].point, 0.5f);
  event.normal = manifold.normal;
  event.speed = std::max(speed, 0.0f);
  return event;
}

void report_hit(WorldImpl& s, Index slot, float speed, float impulse) {
  Hit hit = located<Hit>(s, slot, speed);
  hit.impulse = impulse;
  s.pending.emplace_back(hit);
}

void report_watched_begin(WorldImpl& s, Index slot, const Separation& gap) {
  const Pair& pair = s.pairs[slot];
  if (has(pair, PairFlag::sensor)) return report_sensor<SensorBegan>(s, pair.shape_a, pair.shape_b);
  const Vec2 closing = velocity_at(s.motions[pair.body_a], gap.point_a) -
                       velocity_at(s.motions[pair.body_b], gap.point_b);
  const float speed = pair.points > 0 ? s.patches[slot].approach : dot(closing, gap.normal);
  s.pending.emplace_back(located<ContactBegan>(s, slot, speed));
  if (!has(pair, PairFlag::solid) && speed > s.settings.hit_threshold)
    report_hit(s, slot, speed, 0);
}

bool watched_touch(const WorldImpl& s, const Pair& pair, const Separation& gap) {
  if (has(pair, PairFlag::sensor)) return gap.distance <= 0;
  const auto lets_through = [&](Index shape, Vec2 normal) {
    return (s.shapes[shape].one_way || s.shapes[shape].one_sided) &&
           !one_way_stops(s, shape, normal, gap.distance);
  };
  const float reach = std::max({s.motions[pair.body_a].touch_distance,
                                s.motions[pair.body_b].touch_distance, s.tuning.slop});
  return gap.distance <= reach && !lets_through(pair.shape_a, gap.normal) &&
         !lets_through(pair.shape_b, -gap.normal);
}

}  // namespace

void report_end(WorldImpl& s, Index slot) {
  Pair& pair = s.pairs[slot];
  set_flag(pair, PairFlag::touching, false);
  if (has(pair, PairFlag::sensor)) return report_sensor<SensorEnded>(s, pair.shape_a, pair.shape_b);
  s.pending.emplace_back(naming<ContactEnded>(s, pair.shape_a, pair.shape_b));
}

void report_contacts(WorldImpl& s) {
  for_each_marked(s.scratch.status, s.active, [&](Index slot) {
    const std::uint8_t outcome = s.scratch.status[slot];
    const Patch& patch = s.patches[slot];
    if (!has(s.pairs[slot], PairFlag::watched)) {
      if ((outcome & kernel::ended) != 0) report_end(s, slot);
      if ((outcome & kernel::began) != 0) {
        set_flag(s.pairs[slot], PairFlag::touching, true);
        s.pending.emplace_back(located<ContactBegan>(s, slot, patch.approach));
      }
    }
    if ((outcome & kernel::hit) != 0) report_hit(s, slot, patch.approach, patch.impulse);
  });
}

void report_overlaps(WorldImpl& s) {
  if (s.watched_count == 0) return;
  std::vector<Index>& idle = s.scratch.list;
  idle.clear();
  for (Index slot = 0; slot < s.active; ++slot) {
    Pair& pair = s.pairs[slot];
    if (!has(pair, PairFlag::watched)) continue;
    const Separation gap = s.separation_of(pair.shape_a, pair.shape_b);
    const bool touching = watched_touch(s, pair, gap);
    if (touching && !has(pair, PairFlag::touching)) report_watched_begin(s, slot, gap);
    if (!touching && has(pair, PairFlag::touching)) report_end(s, slot);
    set_flag(pair, PairFlag::touching, touching);
    if (!s.is_awake(pair.body_a) && !s.is_awake(pair.body_b)) idle.push_back(slot);
  }
  for (; !idle.empty(); idle.pop_back()) deactivate_contact(s, idle.back());
}

}  // namespace jounce
