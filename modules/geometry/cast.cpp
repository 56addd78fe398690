module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
module jounce.geometry;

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

/// How far the core reaches from a pivot. Turning moves no support point faster than this allows.
float core_reach(ConvexView shape, Vec2 pivot) {
  float squared = 0;
  for (const Corner& corner : shape.corners)
    squared = std::max(squared, length_squared(corner.point - pivot));
  return std::sqrt(squared);
}

}  // namespace

std::optional<CastHit> raycast(const Ray& ray, ConvexView shape, const Transform& place) {
  const Vec2 heading = normalize(ray.direction);
  const Vec2 origin = place.to_local(ray.origin);
  if (contains(shape, origin)) return CastHit{ray.origin, -heading, 0, true};
  if (heading == Vec2{}) return std::nullopt;

  const Vec2 direction = inverse(place.rotation) * heading;
  const bool sharp = shape.radius == 0 && shape.corners.size() > 2;
  const Entry entry =
      sharp ? enter_polygon(shape, origin, direction) : enter_rounded(shape, origin, direction);
  if (entry.distance == infinity || entry.distance > ray.max_distance) return std::nullopt;
  return CastHit{ray.origin + heading * entry.distance, place.rotation * entry.normal,
                 entry.distance};
}

// Distance is convex along a straight path, so Newton's method reaches its first root from below.
std::optional<CastHit> shapecast(ConvexView moving, Rotation rotation, const Ray& ray,
                                 ConvexView shape, const Transform& place, float skin) {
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

// Conservative advancement (Mirtich, 1996): advance by the gap over the fastest it could close.
std::optional<float> time_of_impact(ConvexView a, const Sweep& sweep_a, ConvexView b,
                                    const Sweep& sweep_b, float target, float tolerance) {
  const float swing = std::abs(sweep_a.turn) * core_reach(a, sweep_a.pivot) +
                      std::abs(sweep_b.turn) * core_reach(b, sweep_b.pivot);
  float time = 0;
  for (int i = 0; i < 200; ++i) {
    const Separation gap = separation(a, sweep_a.at(time), b, sweep_b.at(time));
    if (gap.distance <= target + tolerance) break;
    const float closing = dot(gap.normal, sweep_a.travel - sweep_b.travel) + swing;
    if (closing <= 0) return std::nullopt;
    time += (gap.distance - target) / closing;
    if (time > 1) return std::nullopt;
  }
  return time;
}

}  // namespace jounce
