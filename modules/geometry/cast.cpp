module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "corner_scan.hpp"
module jounce.geometry;

import jounce.check;
import :features;

namespace jounce {
namespace {

struct Entry {
  float distance = infinity;
  Vec2 normal{};
};

/// A ray is inside a sharp polygon from the last edge line that it enters to the first it leaves.
Entry enter_polygon(ConvexView shape, Vec2 origin, Vec2 direction) {
  Entry entry{.distance = 0};
  float exit = infinity;
  for (const Corner& corner : shape.corners) {
    const float height = dot(corner.normal, origin - corner.point);
    const float descent = -dot(corner.normal, direction);
    if (descent <= 0 && height > 0) return {};
    if (descent < 0) exit = std::min(exit, height / descent);
    if (descent > 0 && height > entry.distance * descent) entry = {height / descent, corner.normal};
  }
  return entry.distance <= exit && entry.normal != Vec2{} ? entry : Entry{};
}

Entry enter_circle(Vec2 center, float radius, Vec2 origin, Vec2 direction) {
  const Vec2 offset = center - origin;
  const float aside = cross(direction, offset);
  if (radius == 0 || std::abs(aside) > radius || dot(offset, direction) < 0) return {};
  const float half_chord = std::sqrt(radius * radius - aside * aside);
  return {std::max(0.0f, dot(offset, direction) - half_chord),
          (direction * -half_chord - perp(direction) * aside) / radius};
}

/// Any other shape is bounded by its edges, moved out by the radius, and a circle at each corner.
Entry enter_rounded(ConvexView shape, Vec2 origin, Vec2 direction) {
  Entry first;
  for (std::size_t i = 0; i < shape.corners.size(); ++i) {
    const Corner& corner = shape.corners[i];
    const Entry arc = enter_circle(corner.point, shape.radius, origin, direction);
    if (arc.distance < first.distance) first = arc;

    const float height = dot(corner.normal, origin - corner.point) - shape.radius;
    const float descent = -dot(corner.normal, direction);
    if (shape.corners.size() == 1 || height < 0 || descent <= 0) continue;
    // Judging each end by its side of the ray leaves no crack between edges that share a point.
    const Vec2 lift = corner.normal * shape.radius - origin;
    const bool between = cross(direction, corner.point + lift) >= 0 &&
                         cross(direction, shape.corners[next_corner(shape, i)].point + lift) <= 0;
    if (between && height / descent < first.distance) first = {height / descent, corner.normal};
  }
  return first;
}

constexpr int most_advances = 200;

struct Moving {
  ConvexView shape;
  const Sweep& sweep;
  Transform place;
};

// For how long every corner of `other` is sure to come less than `room` nearer than the nearest is
// now, along an axis that turns with `frame`. The acceleration of its pivot is bounded by the
// Coriolis and centripetal terms.
float safe_time(const Moving& frame, const Moving& other, Vec2 axis, float room) {
  const Vec2 apart =
      other.place.to_world(other.sweep.pivot) - frame.place.to_world(frame.sweep.pivot);
  const Vec2 travel = other.sweep.travel - frame.sweep.travel;
  const float turn = frame.sweep.turn;
  const float spin = other.sweep.turn - turn;
  const float speed = -dot(axis, travel - perp(apart) * turn);
  const float acceleration = turn == 0 ? 0
                                       : 2 * std::abs(turn) * length(travel) +
                                             turn * turn * (length(apart) + length(travel));
  const Vec2 local = inverse(other.place.rotation) * axis;
  return corner_scan::time_to_close(
      corners_of(other.shape), {local.x, local.y, other.sweep.pivot.x, other.sweep.pivot.y, room,
                                speed, acceleration, spin});
}

/// How far the core reaches from a pivot.
float core_reach(ConvexView shape, Vec2 pivot) {
  float squared = 0;
  for (const Corner& corner : shape.corners)
    squared = std::max(squared, length_squared(corner.point - pivot));
  return std::sqrt(squared);
}

}  // namespace

std::optional<CastHit> raycast(const Ray& ray, ConvexView shape, const Transform& place) {
  const StandardFloats floats;
  const Vec2 heading = normalize(ray.direction);
  const Vec2 origin = place.to_local(ray.origin);
  if (contains(shape, origin)) return floats.settled(CastHit{ray.origin, -heading, 0, true});
  if (heading == Vec2{}) return std::nullopt;

  const Vec2 direction = inverse(place.rotation) * heading;
  const bool sharp = shape.radius == 0 && shape.corners.size() > 2;
  const Entry entry =
      sharp ? enter_polygon(shape, origin, direction) : enter_rounded(shape, origin, direction);
  if (entry.distance == infinity || entry.distance > ray.max_distance) return std::nullopt;
  return floats.settled(CastHit{ray.origin + heading * entry.distance,
                                place.rotation * entry.normal, entry.distance});
}

// Distance is convex along a straight path, so Newton's method reaches its first root from below.
std::optional<CastHit> shapecast(ConvexView moving, Rotation rotation, const Ray& ray,
                                 ConvexView shape, const Transform& place, float skin) {
  const StandardFloats floats;
  const Vec2 heading = normalize(ray.direction);
  const Transform target{place.position - ray.origin, place.rotation};
  const float size = core_reach(moving, {}) + moving.radius;
  float travelled = 0;
  for (int i = 0;; ++i) {
    const Separation gap = separation(shape, target, moving, {heading * travelled, rotation});
    const float tolerance = 1e-5f * size + 2e-7f * travelled;
    const CastHit hit{gap.point_a + ray.origin, gap.normal, travelled,
                      i == 0 && gap.distance < -tolerance};
    if (hit.inside) return hit;
    const float descent = -dot(gap.normal, heading);
    const bool arrived = gap.distance - skin <= tolerance || i == 32;
    if (descent <= 1e-5f) return std::nullopt;
    if (arrived) return hit;
    travelled += (gap.distance - skin) / descent;
    if (travelled > ray.max_distance) return std::nullopt;
  }
}

// Conservative advancement (Mirtich, 1996), along whichever shape's axis allows the longer stride.
std::optional<float> time_of_impact(ConvexView a, const Sweep& sweep_a, ConvexView b,
                                    const Sweep& sweep_b, float target, float tolerance) {
  const StandardFloats floats;
  const bool turning = sweep_a.turn != 0 || sweep_b.turn != 0;
  float time = 0;
  for (int i = 0; i < most_advances; ++i) {
    const Moving one{a, sweep_a, i == 0 ? sweep_a.start : sweep_a.at(time)};
    const Moving two{b, sweep_b, i == 0 ? sweep_b.start : sweep_b.at(time)};
    const Separation gap = separation(a, one.place, b, two.place);
    if (gap.distance <= target + tolerance) break;
    const float room = gap.distance - target;
    if (turning) {
      const float stride = safe_time(one, two, gap.normal, room);
      time += time + stride > 1 ? stride : std::max(stride, safe_time(two, one, -gap.normal, room));
    } else {
      const float speed = dot(gap.normal, sweep_a.travel - sweep_b.travel);
      time += speed > 0 ? room / speed : infinity;
    }
    if (!(time <= 1)) return std::nullopt;
  }
  return floats.settled(time);
}

}  // namespace jounce
