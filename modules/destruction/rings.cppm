// The geometry of cutting. Bodies and brushes are made of convex pieces, so all that is ever asked
// is to split a convex ring by a line, which cannot fail. The work is in doubles, and uses only
// arithmetic that every platform rounds alike.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <variant>
#include <vector>
module jounce.destruction:rings;

import jounce.physics;

namespace jounce::destruction {

inline constexpr double endless = std::numeric_limits<double>::max();

struct Point {
  double x = 0;
  double y = 0;
};

inline Point point_of(Vec2 v) { return {v.x, v.y}; }
inline Vec2 rounded(Point p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }
inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double s) { return {a.x * s, a.y * s}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline Point turned(Point p, Rotation r) {
  return {r.cos * p.x - r.sin * p.y, r.sin * p.x + r.cos * p.y};
}

/// Corners that wind from +x toward +y, convex unless it is said otherwise. Two are a segment.
using Ring = std::vector<Point>;

struct Extent {
  Point low{endless, endless};
  Point high{-endless, -endless};

  inline void cover(Point p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  inline void cover(const Ring& ring) {
    for (const Point p : ring) cover(p);
  }
  [[nodiscard]] inline Point size() const { return high - low; }
  [[nodiscard]] inline Point center() const { return (low + high) * 0.5; }
  [[nodiscard]] inline double diagonal() const { return length(size()); }
  [[nodiscard]] inline bool meets(const Extent& other, double gap = 0) const {
    return low.x <= other.high.x + gap && other.low.x <= high.x + gap &&
           low.y <= other.high.y + gap && other.low.y <= high.y + gap;
  }
  /// Points of this region that are nearer to each other may differ only by their rounding to
  /// floats: it is 8 to 16 units in the last place.
  [[nodiscard]] inline double grain() const {
    return 1e-6 * std::max({-low.x, -low.y, high.x, high.y});
  }
};

inline Extent extent_of(const Ring& ring) {
  Extent extent;
  extent.cover(ring);
  return extent;
}

inline Points points_of(const Ring& ring) {
  Points points;
  for (const Point p : ring) points.push_back(rounded(p));
  return points;
}

/// Of any ring. It is negative if that winds the other way.
double area_of(const Ring& ring);
/// Of any ring.
bool encloses(const Ring& ring, Point point);

/// A rounded shape becomes a polygon of the same area.
Ring ring_of(ConvexView shape, float meter);

struct Line {
  Point point;
  Point normal;  // a unit vector

  [[nodiscard]] inline double height(Point p) const { return dot(p - point, normal); }
};

/// Its normal is on the right, and so out of a ring that has this edge. The points must differ.
Line line_through(Point from, Point to);
/// What is behind the line, and what is ahead of it. Corners within `snap` count as on it.
std::array<Ring, 2> split(const Ring& ring, const Line& line, double snap);
/// Replaces the rings with what of them is outside the cutter.
void subtract(std::vector<Ring>& rings, const Ring& cutter, double snap);
/// The widest gap that an edge of either leaves to the other. Negative if they overlap.
double gap_between(const Ring& a, const Ring& b);

/// A convex bit of a body, as far as it matters to what holds together.
struct Lump {
  Lump(Ring corners, float radius);

  Ring ring;
  Extent extent;
  double slack;  // how far the shape may reach beyond the ring
};

/// How near a lump must be to this one to touch it.
double reach_of(const Lump& lump, float meter);
/// Whether they overlap or share a length of edge. Segments and rounded shapes need only a point.
bool hold_together(const Lump& a, const Lump& b, float meter);
/// Its area, or for a segment that of a thin plank.
double bulk_of(const Ring& ring, float meter);

/// Valid shapes of at most eight corners that make up the ring. One that is too thin gives none.
void append_shapes(const Ring& ring, std::vector<Geometry>& shapes);

/// What is left of several shapes of one material: the rings of each.
using Remains = std::vector<std::vector<Ring>>;
/// Few and well-formed shapes that cover the same region, to within `weld`.
std::vector<Geometry> remesh(const Remains& remains, double weld);

/// The loops round the region, which need not be convex. Those of holes wind the other way.
std::vector<Ring> loops_round(std::span<const std::vector<Ring>> remains, double weld);

}  // namespace jounce::destruction
