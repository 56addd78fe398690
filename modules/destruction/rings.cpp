module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>
module jounce.destruction;

import :rings;

namespace jounce::destruction {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
/// Metres. A chord of a circle lies this far inside it, unless that takes too few or too many.
constexpr double chord_depth = 0.01;
constexpr double fewest_chords = 24;
constexpr double most_chords = 256;
/// The depth of the fewest chords, over the radius.
constexpr double deepest_chord = 0.009;
/// Polygons with more take the engine's slow path.
constexpr std::size_t most_corners = 8;
/// Metres, and a share of the lump's size if that is less.
constexpr double touching_gap = 0.0005;
constexpr double touching_share = 0.01;
/// Metres.
constexpr double plank_thickness = 0.1;

Point after(const Ring& ring, std::size_t i) { return ring[i + 1 < ring.size() ? i + 1 : 0]; }

// A chord over the angle a, between radii r and s, cuts off a triangle of area r s sin(a) / 2. With
// the ends of an arc of n chords on the circle and the other corners k times as far out, the fan
// has the sector's area when (n - 2) k^2 + 2 k = n a / sin(a).
void append_arc(Ring& ring, Point center, Point from, Point to, double radius, double per_turn) {
  const double angle = reproducible::atan2(static_cast<float>(std::abs(cross(from, to))),
                                           static_cast<float>(dot(from, to)));
  ring.push_back(center + from * radius);
  if (angle < 1e-4) return;
  const double n = std::max(std::ceil(angle / full_turn * per_turn - 0.01), 2.0);
  const double step = angle / n;
  const double wanted = n * step / Rotation::from_angle(step).sin;
  const double k = wanted / (1 + std::sqrt(1 + (n - 2) * wanted));
  for (int i = 1; i < static_cast<int>(n); ++i)
    ring.push_back(center + turned(from, Rotation::from_angle(step * i)) * (radius * k));
  ring.push_back(center + to * radius);
}

double lowest(const Ring& ring, const Line& line) {
  double least = endless;
  for (const Point p : ring) least = std::min(least, line.height(p));
  return least;
}

/// Calls `visit(line, length)` for each edge.
template <class Visit>
void for_each_edge(const Ring& ring, Visit visit) {
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point edge = after(ring, i) - ring[i];
    const double size = length(edge);
    if (size > 0) visit(Line{ring[i], Point{edge.y, -edge.x} * (1 / size)}, size);
  }
}

/// The length of an edge along which a ring is no more than `gap` ahead of it. It is negative if
/// the ring comes that near only beyond the edge's ends.
double shared_length(const Line& edge, double size, const Ring& ring, double gap) {
  double first = endless;
  double last = -endless;
  const auto cover = [&](Point p) {
    const double along = cross(edge.normal, p - edge.point);
    first = std::min(first, along);
    last = std::max(last, along);
  };
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const double here = edge.height(ring[i]) - gap;
    const double there = edge.height(after(ring, i)) - gap;
    if (here <= 0) cover(ring[i]);
    if ((here <= 0) != (there <= 0))
      cover(ring[i] + (after(ring, i) - ring[i]) * (here / (here - there)));
  }
  return std::min(last, size) - std::max(first, 0.0);
}

/// Rounding can dent a ring.
void drop_dents(Ring& ring) {
  for (std::size_t i = 0, sound = 0; sound < ring.size() && ring.size() > 2; i %= ring.size()) {
    const Point before = ring[(i + ring.size() - 1) % ring.size()];
    if (cross(ring[i] - before, after(ring, i) - ring[i]) > 0) {
      ++sound;
      ++i;
    } else {
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
      sound = 0;
    }
  }
}

/// Halves it along its shortest diagonal until each part has few enough corners.
void append_polygons(Ring ring, std::vector<Geometry>& shapes) {
  if (ring.size() <= most_corners) {
    Polygon polygon{points_of(ring)};
    if (ring.size() > 2 && !validate(polygon)) shapes.emplace_back(std::move(polygon));
    return;
  }
  const std::size_t half = ring.size() / 2;
  const auto span_from = [&](std::size_t i) {
    return length(ring[(i + half) % ring.size()] - ring[i]);
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) best = span_from(i) < span_from(best) ? i : best;
  std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(best), ring.end());
  ring.push_back(ring[0]);
  const auto middle = ring.begin() + static_cast<std::ptrdiff_t>(half);
  append_polygons({ring.begin(), middle + 1}, shapes);
  append_polygons({middle, ring.end()}, shapes);
}

}  // namespace

double area_of(const Ring& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice / 2;
}

bool encloses(const Ring& ring, Point point) {
  int winding = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point a = ring[i] - point;
    const Point b = after(ring, i) - point;
    if (a.y <= 0 && b.y > 0 && cross(a, b) > 0) ++winding;
    if (a.y > 0 && b.y <= 0 && cross(a, b) < 0) --winding;
  }
  return winding != 0;
}

Ring ring_of(ConvexView shape, float meter) {
  Ring ring;
  ring.reserve(shape.corners.size());
  if (shape.radius == 0) {
    for (const Corner& corner : shape.corners) ring.push_back(point_of(corner.point));
    return ring;
  }
  // A chord over the angle a lies r a^2 / 8 inside. A multiple of four is symmetric in both axes.
  const double needed = full_turn * std::sqrt(shape.radius / (8 * chord_depth * meter));
  const double per_turn = 4 * std::ceil(std::clamp(needed, fewest_chords, most_chords) / 4);
  if (shape.corners.size() == 1) {
    const double step = full_turn / per_turn;
    const Point arm{shape.radius * std::sqrt(step / Rotation::from_angle(step).sin), 0};
    for (int i = 0; i < static_cast<int>(per_turn); ++i)
      ring.push_back(point_of(shape.corners[0].point) +
                     turned(arm, Rotation::from_angle(step * (i + 0.5))));
    return ring;
  }
  Vec2 from = shape.corners.back().normal;
  for (const Corner& corner : shape.corners) {
    append_arc(ring, point_of(corner.point), point_of(std::exchange(from, corner.normal)),
               point_of(corner.normal), shape.radius, per_turn);
  }
  return ring;
}

Line line_through(Point from, Point to) {
  const Point along = to - from;
  return {from, Point{along.y, -along.x} * (1 / length(along))};
}

std::array<Ring, 2> split(const Ring& ring, const Line& line, double snap) {
  const auto height = [&](Point p) {
    const double h = line.height(p);
    return std::abs(h) <= snap ? 0 : h;
  };
  if (std::ranges::none_of(ring, [&](Point p) { return height(p) > 0; })) return {ring, Ring()};
  if (std::ranges::none_of(ring, [&](Point p) { return height(p) < 0; })) return {Ring(), ring};
  std::array<Ring, 2> sides;
  for (Ring& side : sides) side.reserve(ring.size() + 1);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const double here = height(ring[i]);
    const double there = height(after(ring, i));
    if (here <= 0) sides[0].push_back(ring[i]);
    if (here >= 0) sides[1].push_back(ring[i]);
    const bool is_way_back = ring.size() == 2 && i == 1;
    if (here * there >= 0 || is_way_back) continue;
    const Point crossing = ring[i] + (after(ring, i) - ring[i]) * (here / (here - there));
    for (Ring& side : sides) side.push_back(crossing);
  }
  return sides;
}

void subtract(std::vector<Ring>& rings, const Ring& cutter, double snap) {
  const Extent reach = extent_of(cutter);
  std::vector<Ring> left;
  for (Ring& ring : rings) {
    if (!reach.meets(extent_of(ring)) || gap_between(ring, cutter) >= -snap) {
      left.push_back(std::move(ring));
      continue;
    }
    for_each_edge(cutter, [&](const Line& edge, double) {
      if (std::ranges::none_of(ring, [&](Point p) { return edge.height(p) > snap; })) return;
      auto [inside, outside] = split(ring, edge, snap);
      left.push_back(std::move(outside));
      ring = std::move(inside);
    });
  }
  rings = std::move(left);
}

double gap_between(const Ring& a, const Ring& b) {
  double widest = -endless;
  for_each_edge(a, [&](const Line& edge, double) { widest = std::max(widest, lowest(b, edge)); });
  for_each_edge(b, [&](const Line& edge, double) { widest = std::max(widest, lowest(a, edge)); });
  return widest;
}

Lump::Lump(Ring corners, float radius)
    : ring(std::move(corners)), extent(extent_of(ring)), slack(deepest_chord * radius) {}

double reach_of(const Lump& lump, float meter) {
  return std::min(touching_gap * meter, touching_share * lump.extent.diagonal()) +
         2 * lump.extent.grain() + lump.slack;
}

bool hold_together(const Lump& a, const Lump& b, float meter) {
  const double gap = std::max(reach_of(a, meter) + b.slack, reach_of(b, meter) + a.slack);
  if (!a.extent.meets(b.extent, gap)) return false;
  const bool by_point = a.slack + b.slack > 0 || a.ring.size() == 2 || b.ring.size() == 2;
  double widest = -endless;
  bool shares = false;
  const auto try_edges = [&](const Ring& ring, const Ring& other) {
    for_each_edge(ring, [&](const Line& edge, double size) {
      const double apart = lowest(other, edge);
      widest = std::max(widest, apart);
      if (shares || std::abs(apart) > gap) return;
      const double needed = by_point ? -gap : std::min(4 * gap, size / 2);
      shares = shared_length(edge, size, other, gap) >= needed;
    });
  };
  try_edges(a.ring, b.ring);
  if (widest > gap) return false;
  try_edges(b.ring, a.ring);
  return widest < -gap || (widest <= gap && shares);
}

double bulk_of(const Ring& ring, float meter) {
  return ring.size() == 2 ? length(ring[1] - ring[0]) * plank_thickness * meter : area_of(ring);
}

void append_shapes(const Ring& ring, std::vector<Geometry>& shapes) {
  if (ring.size() == 2) {
    const Segment segment{rounded(ring[0]), rounded(ring[1])};
    if (segment.from != segment.to) shapes.emplace_back(segment);
    return;
  }
  Ring corners;
  corners.reserve(ring.size());
  for (const Point p : ring) corners.push_back(point_of(rounded(p)));
  drop_dents(corners);
  append_polygons(std::move(corners), shapes);
}

}  // namespace jounce::destruction
