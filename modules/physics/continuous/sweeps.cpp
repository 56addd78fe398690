// Continuous collision with fixed shapes and sensors, along the path that the solve gave a body.
module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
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

bool is_dropping(const WorldImpl& s, Index a, Index b) {
  const Index slot = contact_between(s, a, b);
  return slot != none && has(s.pairs[slot], PairFlag::dropping);
}

bool pre_solve_allows(WorldImpl& s, Index wall, Index shape, const Separation& gap) {
  if (!s.has_pre_solve() || !(s.shapes[wall].pre_solve || s.shapes[shape].pre_solve)) return true;
  const Contact contact{body_handle(s, s.proxies[shape].body),
                        body_handle(s, s.proxies[wall].body),
                        shape_handle(s, shape),
                        shape_handle(s, wall),
                        gap.normal,
                        {{gap.point_a, gap.distance}}};
  ContactResponse response;
  s.guarded_and_locked([&] { call_pre_solve(s, contact, response); });
  return response.enabled;
}

// A shape is stopped only if it would otherwise go deep. Grazing and sliding, which always overlap
// a little, are left to contacts, so a fast shape does not catch on the seams of a floor.
std::optional<float> stop_time(WorldImpl& s, Index wall, Index shape, const Sweep& sweep) {
  const ConvexView fixed = s.convex(wall);
  const ConvexView moving = s.convex(shape);
  const Sweep still{s.pose_of(wall)};
  const float skin = skin_between(s, s.proxies[wall].core, s.proxies[shape].core);
  const float tolerance = skin > 0 ? skin / 8 : s.tuning.slop / 4;
  const float gap = separation(fixed, still.start, moving, sweep.start).distance;
  // It may use up a share of what is left before its middle reaches the surface, so never all.
  const float left = s.cores[s.proxies[shape].core].thickness + std::min(gap, 0.0f);
  const float allowed = skin > 0 ? skin / 2 : std::max(left / 4, s.tuning.slop / 2);
  std::optional<float> time =
      time_of_impact(fixed, still, moving, sweep, std::min(gap, skin) - allowed, tolerance);
  if (time && gap > s.tuning.slop)
    time = time_of_impact(fixed, still, moving, sweep, skin, tolerance);
  if (!time) return std::nullopt;

  const ShapeRecord& record = s.shapes[wall];
  if (record.one_sided && !in_front(s, wall, sweep.start.to_world(bounds(moving).center())))
    return std::nullopt;
  if (record.one_way || s.shapes[shape].one_way || s.has_pre_solve()) {
    const Separation at = separation(fixed, still.start, moving, sweep.at(*time));
    if (record.one_way && (!one_way_stops(s, wall, at.normal, gap) || is_dropping(s, wall, shape)))
      return std::nullopt;
    if (s.shapes[shape].one_way && !one_way_stops(s, shape, -at.normal, gap)) return std::nullopt;
    if (!pre_solve_allows(s, wall, shape, at)) return std::nullopt;
  }
  return user_lets_meet(s, wall, shape) ? time : std::nullopt;
}

bool crossed(const WorldImpl& s, Index shape, const Sweep& sweep, Index other) {
  const Sweep other_sweep = past_sweep(s.motions[s.proxies[other].body]);
  const Index slot = contact_between(s, shape, other);
  if (slot != none && has(s.pairs[slot], PairFlag::touching)) return false;
  if (separation(s.convex(shape), sweep.start, s.convex(other), other_sweep.start).distance <=
      s.tuning.slop / 4)
    return false;
  if (s.separation_of(shape, other).distance <= s.tuning.slop) return false;
  return time_of_impact(s.convex(shape), sweep, s.convex(other), other_sweep, 0, s.tuning.slop / 4)
      .has_value();
}

}  // namespace

float clear_fraction(WorldImpl& s, Index body, const Sweep& sweep) {
  float clear = 1;
  s.for_each_shape(body, [&](Index shape) {
    if (s.shapes[shape].sensor) return;
    s.index[Home::fixed].overlapping(
        swept_box(s.convex(shape), sweep, s.motions[body].reach), [&](Index wall) {
          if (!s.shapes[wall].sensor && may_meet(s, wall, shape))
            clear = std::min(clear, stop_time(s, wall, shape, sweep).value_or(1));
        });
  });
  return clear;
}

void report_crossings(WorldImpl& s) {
  Scratch& scratch = s.scratch;
  if (s.sensor_count == 0 || scratch.fast.empty()) return;
  const ShapeIndex& index = current_index(s);
  scratch.found.clear();
  for (const Index body : scratch.fast) {
    if (!s.body_slots.alive(body) || !s.is_awake(body)) continue;
    const Sweep sweep = past_sweep(s.motions[body]);
    s.for_each_shape(body, [&](Index shape) {
      const auto consider = [&](Index other) {
        if (s.shapes[other].sensor == s.shapes[shape].sensor || !may_meet(s, shape, other) ||
            !crossed(s, shape, sweep, other))
          return;
        scratch.found.push_back(std::uint64_t{std::min(shape, other)} << 32 |
                                std::max(shape, other));
      };
      const Aabb path = swept_box(s.convex(shape), sweep, s.motions[body].reach);
      for (const AabbTree& tree : index.trees) tree.overlapping(path, consider);
    });
  }
  std::sort(scratch.found.begin(), scratch.found.end());
  scratch.found.erase(std::unique(scratch.found.begin(), scratch.found.end()), scratch.found.end());
  for (const std::uint64_t key : scratch.found) {
    const auto a = static_cast<Index>(key >> 32);
    const auto b = static_cast<Index>(key);
    if (!user_lets_meet(s, a, b)) continue;
    report_sensor<SensorBegan>(s, a, b);
    report_sensor<SensorEnded>(s, a, b);
  }
}

}  // namespace jounce
