// Changes that begin with a query: explosions, and moving a body clear of others.
module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

/// The deepest overlap that a body would have at `pose`, as the way out. Zero if it is clear.
Vec2 way_out(WorldImpl& s, Index body, const Transform& pose) {
  Vec2 way;
  float deepest = -s.tuning.slop / 4;
  Index culprit = none;
  s.for_each_shape(body, [&](Index shape) {
    if (s.shapes[shape].sensor) return;
    const auto consider = [&](Index other) {
      const ShapeRecord& record = s.shapes[other];
      if (s.proxies[other].body == body || record.sensor || record.one_way ||
          !record.filter.meets(s.shapes[shape].filter))
        return;
      if (s.is_dynamic(body) && !may_meet(s, shape, other)) return;
      const Separation gap = separation(s.convex(other), s.pose_of(other), s.convex(shape), pose);
      if (gap.distance > deepest || (gap.distance == deepest && other > culprit) ||
          !user_lets_meet(s, shape, other))
        return;
      deepest = gap.distance;
      culprit = other;
      way = gap.normal * -gap.distance;
    };
    for (const AabbTree& tree : current_index(s).trees)
      tree.overlapping(bounds(s.convex(shape), pose), consider);
  });
  return way;
}

/// Follows the ways out from a start, and returns where that leads if it is clear.
std::optional<Vec2> slide_clear(WorldImpl& s, Index body, Transform pose, int tries) {
  for (int i = 0; i < tries; ++i) {
    const Vec2 way = way_out(s, body, pose);
    if (way == Vec2{}) return pose.position;
    pose.position += way;
  }
  return std::nullopt;
}

}  // namespace

bool resolve_overlaps(WorldImpl& s, Index body) {
  const Transform start = s.motions[body].pose;
  std::optional<Vec2> clear = slide_clear(s, body, start, 16);

  // Wedged: try ever wider rings, beginning straight up.
  constexpr int rings = 48;
  constexpr int spokes = 16;
  const Vec2 up = s.settings.gravity == Vec2{} ? Vec2{0, 1} : normalize(-s.settings.gravity);
  const float stride = length(body_handle(s, body).bounds().size()) / 4;
  for (int ring = 1; ring <= rings && !clear; ++ring) {
    const float radius = stride * static_cast<float>(ring) * (1 + static_cast<float>(ring) / 8);
    for (int spoke = 0; spoke < spokes && !clear; ++spoke) {
      const int side = spoke % 2 == 0 ? spoke / 2 : -(spoke + 1) / 2;
      clear = slide_clear(
          s, body,
          {start.position + rotate(up, 2 * pi * static_cast<float>(side) / spokes) * radius,
           start.rotation},
          3);
    }
  }
  if (clear && *clear != start.position) place_body(s, body, *clear, s.motions[body].angle);
  return clear.has_value();
}

void World::explode(const Explosion& explosion) {
  WorldImpl& s = *state_;
  s.require_unlocked("World::explode");
  s.enforce(Check("Explosion")
                .within("center", explosion.center, s.tuning.range)
                .non_negative("radius", explosion.radius, s.tuning.range)
                .non_negative("falloff", explosion.falloff, s.tuning.range)
                .within("impulse_per_length", explosion.impulse_per_length, -1e15f, 1e15f));
  const float reach = explosion.radius + explosion.falloff;
  const Corner corner{{}, {1, 0}};
  for (const Shape& shape : overlap_aabb(inflate({explosion.center, explosion.center}, reach),
                                         {.mask = explosion.mask})) {
    const Index body = s.proxies[shape.index()].body;
    const ConvexView convex = s.convex(shape.index());
    const Transform& pose = s.motions[body].pose;
    const Separation gap = separation({{&corner, 1}}, {explosion.center}, convex, pose);
    if (!s.is_dynamic(body) || gap.distance > reach) continue;

    const Vec2 point =
        gap.distance > 0 ? gap.point_b : pose.to_world(mass_properties(convex).center);
    const Vec2 away = gap.distance > 0 ? gap.normal : normalize(point - explosion.center);
    const Vec2 across = inverse(pose.rotation) * perp(away);
    const float width = dot(across, support(convex, across) - support(convex, -across));
    const float strength =
        gap.distance > explosion.radius ? (reach - gap.distance) / explosion.falloff : 1;
    const Vec2 impulse = away * (explosion.impulse_per_length * width * strength);
    wake_body(s, body);
    Motion& motion = s.motions.edit(body);
    motion.velocity =
        clamp_length(motion.velocity + impulse * motion.inverse_mass, s.settings.max_speed);
    motion.spin =
        std::clamp(motion.spin + cross(point - motion.center, impulse) * motion.inverse_inertia,
                   -s.tuning.max_spin, s.tuning.max_spin);
  }
}

}  // namespace jounce
