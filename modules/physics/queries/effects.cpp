// Changes that begin with a query: explosions, and moving a body clear of others.
module;
#include <algorithm>
#include <array>
#include <optional>
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :body_state;
import :edits;
import :integration;
import :shapes;
import :table;
import :tuning;
import :world_impl;

namespace jounce {
namespace {

// The search for a clear place. Enough pushes for a body to work its way out of a corner; then
// rings that begin a quarter of its size apart and widen, out to about 80 times its size.
constexpr int pushes_from_start = 16;
constexpr int pushes_from_ring = 3;
constexpr int rings = 48;
constexpr int spokes = 16;

/// The deepest overlap that a body would have if it were moved, as the way out. Zero if it is
/// clear.
Vec2 deepest_penetration(WorldImpl& w, Index body, Vec2 move) {
  const PrecisePoint origin = position_of(w.bodies[body]);
  const Transform pose{move, w.bodies[body].rotation};
  Vec2 way;
  float deepest = -tolerances_for(w.tuning, w.bodies[body].min_extent).slop / 4;
  Index deepest_shape = none;
  w.shapes.for_each_of(body, [&](Index shape) {
    if (w.shapes[shape].sensor) return;
    const auto consider = [&](Index other) {
      const ShapeRecord& record = w.shapes[other];
      if (w.shapes.body(other) == body || record.sensor || record.one_way ||
          !record.filter.meets(w.shapes[shape].filter))
        return;
      if (w.bodies.is_dynamic(body) && !w.filter.may_collide(shape, other)) return;
      const Separation nearest = separation(
          w.shapes.convex(other), w.shapes.pose_from(origin, other), w.shapes.convex(shape), pose);
      if (nearest.distance > deepest || (nearest.distance == deepest && other > deepest_shape) ||
          !w.filter.user_allows(shape, other))
        return;
      deepest = nearest.distance;
      deepest_shape = other;
      way = nearest.normal * -nearest.distance;
    };
    for (const AabbTree& tree : w.broad_phase.trees())
      tree.overlapping(w.broad_phase.box_from(origin, bounds(w.shapes.convex(shape), pose)),
                       consider);
  });
  return way;
}

/// Follows the ways out from a start, and returns where that leads if it is clear.
std::optional<Vec2> push_clear(WorldImpl& w, Index body, Vec2 move, int tries) {
  for (int i = 0; i < tries; ++i) {
    const Vec2 way = deepest_penetration(w, body, move);
    if (way == Vec2{}) return move;
    move += way;
  }
  return std::nullopt;
}

}  // namespace

bool depenetrate(WorldImpl& w, Index body) {
  const PrecisePoint start = position_of(w.bodies[body]);
  std::optional<Vec2> clear = push_clear(w, body, {}, pushes_from_start);

  // Wedged: try ever wider rings, beginning straight up.
  const Vec2 up =
      w.tuning.settings.gravity == Vec2{} ? Vec2{0, 1} : normalize(-w.tuning.settings.gravity);
  const float stride = length(w.bodies.handle(body).bounds_from(start).size()) / 4;
  for (int ring = 1; ring <= rings && !clear; ++ring) {
    const float radius = stride * static_cast<float>(ring) * (1 + static_cast<float>(ring) / 8);
    for (int spoke = 0; spoke < spokes && !clear; ++spoke) {
      const int side = spoke % 2 == 0 ? spoke / 2 : -(spoke + 1) / 2;
      clear = push_clear(w, body, rotate(up, 2 * pi * static_cast<float>(side) / spokes) * radius,
                         pushes_from_ring);
    }
  }
  if (clear && *clear != Vec2{}) teleport_body(w, body, start + *clear, w.bodies[body].angle);
  return clear.has_value();
}

void World::explode(const Explosion& explosion) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::explode");
  const PrecisePoint center = explosion.origin + explosion.center;
  w.guard.enforce(Check("Explosion")
                      .place("center", center, w.tuning.precise_range)
                      .non_negative("radius", explosion.radius, w.tuning.range)
                      .non_negative("falloff", explosion.falloff, w.tuning.range)
                      .within("impulse_per_length", explosion.impulse_per_length,
                              -max_blast_impulse, max_blast_impulse));
  const float reach = explosion.radius + explosion.falloff;
  const Corner corner{{}, {1, 0}};
  for (const Shape& shape :
       overlap_aabb(inflate({}, reach), {.mask = explosion.mask, .origin = center})) {
    const Index body = w.shapes.body(shape.index());
    const ConvexView convex = w.shapes.convex(shape.index());
    const Transform pose = pose_from(center, w.bodies[body]);
    const Separation nearest = separation({{&corner, 1}}, {}, convex, pose);
    if (!w.bodies.is_dynamic(body) || nearest.distance > reach) continue;

    const Vec2 point =
        nearest.distance > 0 ? nearest.point_b : pose.to_world(mass_properties(convex).center);
    const Vec2 away = nearest.distance > 0 ? nearest.normal : normalize(point);
    const Vec2 across = inverse(pose.rotation) * perp(away);
    const float width = dot(across, support(convex, across) - support(convex, -across));
    const float strength =
        nearest.distance > explosion.radius ? (reach - nearest.distance) / explosion.falloff : 1;
    const Vec2 impulse = away * (explosion.impulse_per_length * width * strength);
    w.sleep.wake(body);
    const BodyState& state = w.bodies[body];
    const Twist change{impulse * state.inverse_mass,
                       cross(center + point - state.center, impulse) * state.inverse_inertia};
    const Twist velocity = clamp_velocity(w.tuning, velocity_of(state) + change);
    w.bodies.redirect(body, velocity.linear, velocity.angular);
  }
}

}  // namespace jounce
