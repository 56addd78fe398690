module;
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
module jounce.geometry;

import jounce.check;
import :features;

namespace jounce {
namespace {

/// Area, and first and second moments about a point of the shape. Taking them about the body's
/// origin instead would cancel away the inertia of a small shape far from it.
struct Moments {
  double area = 0;
  double x = 0;
  double y = 0;
  double second = 0;

  void add(double part_area, Vec2 centroid, double inertia_about_centroid) {
    area += part_area;
    x += part_area * centroid.x;
    y += part_area * centroid.y;
    second += inertia_about_centroid + part_area * length_squared(centroid);
  }

  void add_triangle(Vec2 p, Vec2 q) {
    const double part = 0.5 * (double{p.x} * q.y - double{p.y} * q.x);
    add(part, (p + q) / 3, part * (dot(p, p) + dot(q, q) - dot(p, q)) / 18);
  }

  void add_strip(Vec2 p, Vec2 q, Vec2 normal, float radius) {
    const double side = distance(p, q);
    const double part = side * radius;
    add(part, (p + q + normal * radius) / 2, part * (side * side + radius * radius) / 12);
  }

  // The integral of the unit vector from normal `from` to normal `to` is perp(from - to).
  void add_sector(Vec2 apex, Vec2 from, Vec2 to, float radius) {
    const double angle = reproducible::atan2(std::abs(cross(from, to)), dot(from, to));
    const double squared = double{radius} * radius;
    const double part = angle * squared / 2;
    const Vec2 moment = perp(from - to) * static_cast<float>(squared * radius / 3);
    add(part, apex, part * squared / 2 + 2 * dot(apex, moment));
    x += moment.x;
    y += moment.y;
  }
};

}  // namespace

MassProperties mass_properties(ConvexView shape, float density) {
  const StandardFloats floats;
  const Vec2 origin = shape.corners.front().point;
  if (shape.corners.size() == 1) {
    const float mass = density * pi * shape.radius * shape.radius;
    return floats.settled(MassProperties{mass, origin, mass * shape.radius * shape.radius / 2});
  }
  const Vec2 middle = bounds({shape.corners}).center();
  Moments sum;
  for (std::size_t i = 0; i < shape.corners.size(); ++i) {
    const Corner& from = shape.corners[i];
    const Corner& to = shape.corners[next_corner(shape, i)];
    if (shape.corners.size() > 2) sum.add_triangle(from.point - middle, to.point - middle);
    if (shape.radius == 0) continue;
    sum.add_strip(from.point - middle, to.point - middle, from.normal, shape.radius);
    sum.add_sector(to.point - middle, from.normal, to.normal, shape.radius);
  }
  if (sum.area <= 0) return floats.settled(MassProperties{.center = middle});
  const double inertia = sum.second - (sum.x * sum.x + sum.y * sum.y) / sum.area;
  return floats.settled(MassProperties{
      static_cast<float>(density * sum.area),
      middle + Vec2{static_cast<float>(sum.x / sum.area), static_cast<float>(sum.y / sum.area)},
      static_cast<float>(density * inertia)});
}

MassProperties combine(const MassProperties& a, const MassProperties& b) {
  const StandardFloats floats;
  if (b.mass == 0) return a;
  if (a.mass == 0) return b;
  const float share = b.mass / (a.mass + b.mass);
  return floats.settled(
      MassProperties{a.mass + b.mass, lerp(a.center, b.center, share),
                     a.inertia + b.inertia + a.mass * share * length_squared(b.center - a.center)});
}

Vec2 support(ConvexView shape, Vec2 direction) {
  const StandardFloats floats;
  return floats.settled(shape.corners[lowest_corner(shape, -direction)].point +
                        direction * shape.radius);
}

bool contains(ConvexView shape, Vec2 point) {
  const StandardFloats floats;
  const Corner dot_shape{point, {1, 0}};
  const Axis axis = widest_axis(shape, {{&dot_shape, 1}}, {});
  if (axis.gap <= 0 && shape.corners.size() > 2) return true;
  const Vec2 nearest = nearest_on_segment(
      shape.corners[axis.edge].point, shape.corners[next_corner(shape, axis.edge)].point, point);
  return floats.settled(length_squared(point - nearest) <= shape.radius * shape.radius);
}

}  // namespace jounce
