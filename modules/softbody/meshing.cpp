// Fills an outline with triangles that are as nearly equal as it allows: nodes at even steps round
// its rings, a triangular lattice within, and the constrained Delaunay triangulation of both.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>
module jounce.softbody;

import :anatomy;

namespace jounce::softbody {
namespace {

using Ring = std::vector<Vec2>;
using Side = std::array<Index, 2>;

/// In spacings: how far the border may stray from the outline, and how near to it a node may be put
/// and then be moved.
constexpr float tolerance = 0.08f, clearance = 0.55f, least_clearance = 0.4f;
/// A point is kept as a corner if the border turns there by over 40 degrees, or if it ends a
/// straight of this many spacings.
constexpr float corner_cosine = 0.766f, long_straight = 1.5f;
constexpr float row_height = 0.8660254f;
constexpr float spacings_across = 5;

/// Twice the signed area of a triangle.
double turn(Vec2 a, Vec2 b, Vec2 c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

float area_of(std::span<const Vec2> ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) twice += turn(ring[0], ring[i - 1], ring[i]);
  return static_cast<float>(twice / 2);
}

/// With the region on its left. It begins at its least point, and ends with that again.
Ring closed_ring(const Points& points, bool hole) {
  Ring ring(points.begin(), points.end());
  if ((area_of(ring) < 0) != hole) std::ranges::reverse(ring);
  const auto order = [](Vec2 point) { return std::pair(point.x, point.y); };
  std::ranges::rotate(ring, std::ranges::min_element(ring, {}, order));
  ring.push_back(ring.front());
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  return ring;
}

/// The points that the method of Douglas and Peucker (1973) keeps.
std::vector<Index> simplified(const Ring& ring, float within) {
  std::vector<Index> kept{0};
  for (std::vector<Index> ends{size_of(ring) - 1}; !ends.empty();) {
    Index farthest = none;
    float most = within;
    for (Index i = kept.back() + 1; i < ends.back(); ++i) {
      const float off = distance_to_segment(ring[kept.back()], ring[ends.back()], ring[i]);
      if (off > most) farthest = i;
      most = std::max(most, off);
    }
    if (farthest != none) {
      ends.push_back(farthest);
    } else {
      kept.push_back(ends.back());
      ends.pop_back();
    }
  }
  return kept;
}

/// Even steps along a line, without its last point, and as many more as keep them near to it.
void add_steps(std::span<const Vec2> line, float spacing, float within, Points& out) {
  std::vector<float> along{0};
  for (std::size_t i = 1; i < line.size(); ++i)
    along.push_back(along.back() + distance(line[i - 1], line[i]));
  const Index fewest = line.front() == line.back() ? 3 : 1;
  Ring steps;
  for (Index count = std::max(static_cast<Index>(std::round(along.back() / spacing)), fewest);;
       count += 1 + count / 4) {
    steps.assign(1, line.front());
    float strayed = 0;
    for (Index step = 1, i = 1; step <= count; ++step) {
      const float reach = along.back() * static_cast<float>(step) / static_cast<float>(count);
      const Index first = i;
      while (i + 1 < line.size() && along[i] < reach) ++i;
      const float size = along[i] - along[i - 1];
      const Vec2 point =
          size > 0 ? lerp(line[i - 1], line[i], (reach - along[i - 1]) / size) : line[i];
      for (const Vec2 passed : line.subspan(first, i - first))
        strayed = std::max(strayed, distance_to_segment(steps.back(), point, passed));
      steps.push_back(point);
    }
    if (strayed <= within || count > max_nodes) break;
  }
  for (const Vec2 point : std::span(steps).first(steps.size() - 1)) out.push_back(point);
}

Points resampled(const Ring& ring, float spacing, float within) {
  const std::vector<Index> kept = simplified(ring, within / 2);
  Points out;
  Index start = 0;
  for (std::size_t k = 1; k < kept.size(); ++k) {
    if (k + 1 < kept.size()) {
      const Vec2 before = ring[kept[k]] - ring[kept[k - 1]];
      const Vec2 after = ring[kept[k + 1]] - ring[kept[k]];
      if (dot(normalize(before), normalize(after)) > corner_cosine &&
          std::max(length(before), length(after)) < long_straight * spacing)
        continue;
    }
    add_steps(std::span(ring).subspan(start, kept[k] - start + 1), spacing, within, out);
    start = kept[k];
  }
  return out;
}

class Mesher {
 public:
  Mesher(const Outline& border, float spacing) : spacing_(spacing) {
    add_ring(border.points);
    for (const Points& hole : border.holes) add_ring(hole);
  }

  std::optional<Triangulation> run() && {
    add_lattice();
    if (points_.size() > max_nodes || !wrap()) return std::nullopt;
    if (points_.size() > border_.size()) {
      for (int pass = 0; pass < 3; ++pass) smooth();
      if (!wrap()) return std::nullopt;
    }
    return Triangulation{std::move(points_), std::move(triangles_), spacing_};
  }

 private:
  void add_ring(const Points& ring) {
    const Index first = size_of(points_);
    for (Index i = 0; i < size_of(ring); ++i) {
      points_.push_back(ring[i]);
      border_.push_back({first + i, first + (i + 1) % size_of(ring)});
    }
  }

  [[nodiscard]] bool is_clear(Vec2 point, float spacings) const {
    int winding = 0;
    for (const auto& [from, to] : border_) {
      if (distance_to_segment(points_[from], points_[to], point) < spacings * spacing_)
        return false;
      winding += winding_of(points_[from], points_[to], point);
    }
    return winding == 1;
  }

  /// It is centred on the bounds, so that a symmetric outline gets a symmetric mesh.
  void add_lattice() {
    const Aabb box = bounds_of(points_);
    const int rows = static_cast<int>(box.size().y / (2 * row_height * spacing_));
    for (int row = -rows; row <= rows; ++row) {
      const float y = box.center().y + static_cast<float>(row) * row_height * spacing_;
      const float shift = box.center().x + (row % 2 != 0 ? spacing_ / 2 : 0);
      std::vector<int> crossings;
      for (const auto& [from, to] : border_) {
        const Vec2 a = points_[from], b = points_[to];
        if ((a.y <= y) == (b.y <= y)) continue;
        const float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        crossings.push_back(static_cast<int>(std::ceil((x - shift) / spacing_)));
      }
      std::ranges::sort(crossings);
      for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        for (int column = crossings[i]; column < crossings[i + 1]; ++column) {
          const Vec2 point{shift + static_cast<float>(column) * spacing_, y};
          if (is_clear(point, clearance)) points_.push_back(point);
        }
      }
    }
  }

  /// Moves each inner node to the middle of its neighbours.
  void smooth() {
    std::vector<Vec2> pulls(points_.size());
    std::vector<float> counts(points_.size());
    for (const Corners& corners : triangles_) {
      for (Index k = 0; k < 3; ++k) {
        pulls[corners[k]] += points_[corners[(k + 1) % 3]] - points_[corners[k]];
        ++counts[corners[k]];
      }
    }
    for (std::size_t i = border_.size(); i < points_.size(); ++i) {
      const Vec2 middle = points_[i] + pulls[i] / counts[i];
      if (is_clear(middle, least_clearance)) points_[i] = middle;
    }
  }

  /// Whether a triangle holds no other point, and crosses no side of the front.
  [[nodiscard]] bool is_free(const Corners& corners) const {
    constexpr double flush = 1e-4;  // a point this near to a side, for its length, is on it
    const auto within = [&](Index k, Vec2 point) {
      const Vec2 from = points_[corners[k]], to = points_[corners[(k + 1) % 3]];
      return turn(from, to, point) >= -flush * length_squared(to - from);
    };
    for (Index i = 0; i < size_of(points_); ++i) {
      if (within(0, points_[i]) && within(1, points_[i]) && within(2, points_[i]) &&
          std::ranges::find(corners, i) == corners.end())
        return false;
    }
    const auto straddles = [&](Side line, Side ends) {
      return turn(points_[line[0]], points_[line[1]], points_[ends[0]]) *
                 turn(points_[line[0]], points_[line[1]], points_[ends[1]]) <
             0;
    };
    return std::ranges::none_of(front_, [&](Side side) {
      const auto crosses = [&](Side own) { return straddles(own, side) && straddles(side, own); };
      return crosses({corners[1], corners[2]}) || crosses({corners[2], corners[0]});
    });
  }

  /// Of the points that make a free triangle on a side, the one that sees it at the widest angle.
  [[nodiscard]] Index apex_of(Side side) const {
    const Vec2 a = points_[side[0]], b = points_[side[1]];
    using Rank = std::pair<double, Index>;  // the angle's cotangent, and the point
    for (std::optional<Rank> refused;;) {
      std::optional<Rank> best;
      for (Index i = 0; i < size_of(points_); ++i) {
        const double twice_area = turn(a, b, points_[i]);
        if (twice_area <= 0) continue;
        const Rank rank{dot(a - points_[i], b - points_[i]) / twice_area, i};
        if ((!best || rank < *best) && (!refused || rank > *refused)) best = rank;
      }
      if (!best) return none;
      if (is_free({side[0], side[1], best->second})) return best->second;
      refused = best;
    }
  }

  /// Gift wrapping: the front is the border of what is still to be filled.
  bool wrap() {
    triangles_.clear();
    for (front_ = border_; !front_.empty();) {
      const Side side = front_.back();
      front_.pop_back();
      const Index apex = apex_of(side);
      if (apex == none || triangles_.size() > 3 * points_.size()) return false;
      triangles_.push_back({side[0], side[1], apex});
      for (const Side made : {Side{side[1], apex}, Side{apex, side[0]}}) {
        if (std::erase(front_, made) == 0) front_.push_back({made[1], made[0]});
      }
    }
    return true;
  }

  float spacing_;
  std::vector<Vec2> points_;  // those of the border first
  std::vector<Side> border_, front_;
  std::vector<Corners> triangles_;
};

}  // namespace

std::optional<Triangulation> triangulate(const Outline& outline, std::optional<float> wanted) {
  std::vector<Ring> rings{closed_ring(outline.points, false)};
  for (const Points& hole : outline.holes) rings.push_back(closed_ring(hole, true));
  float area = 0, perimeter = 0;
  for (const Ring& ring : rings) {
    area += area_of(ring);
    for (std::size_t i = 1; i < ring.size(); ++i) perimeter += distance(ring[i - 1], ring[i]);
  }
  const float spacing =
      wanted.value_or(std::max(std::min(std::sqrt(area) / spacings_across, 2 * area / perimeter),
                               4 * perimeter / max_nodes));
  if (!(area <= max_nodes * spacing * spacing && perimeter <= max_nodes * spacing))
    return std::nullopt;

  // Rings that lie close together may cross once they are resampled, and so are followed closer.
  constexpr int attempts = 8;
  float within = tolerance * spacing;
  for (int attempt = 0; attempt < attempts; ++attempt, within /= 2) {
    Outline border{resampled(rings[0], spacing, within)};
    for (const Ring& hole : std::span(rings).subspan(1))
      border.holes.push_back(resampled(hole, spacing, within));
    if (validate(border)) continue;
    if (std::optional mesh = Mesher(border, spacing).run()) return mesh;
  }
  return std::nullopt;
}

Outline outline_of(const Geometry& geometry, std::optional<float> spacing) {
  const Convex convex(geometry);
  const auto [corners, radius] = convex.view();
  Outline outline;
  if (corners.size() == 1) {
    // A regular polygon of the circle's area, with a node at each corner.
    constexpr float fewest = 8;
    const float step = spacing.value_or(std::sqrt(pi) * radius / spacings_across);
    const float count =
        std::clamp(std::floor(pi * radius / step + 0.5f) * 2, fewest, float{max_nodes});
    const float angle = 2 * pi / count;
    const float reach = radius * std::sqrt(angle / reproducible::sin(angle));
    for (int i = 0; i < static_cast<int>(count); ++i)
      outline.points.push_back(corners[0].point +
                               rotate({reach, 0}, angle * static_cast<float>(i)));
    return outline;
  }
  constexpr float arc_step = 0.1f;  // radians
  Vec2 normal = corners.back().normal;
  for (const Corner& corner : corners) {
    const float arc =
        std::abs(reproducible::atan2(cross(normal, corner.normal), dot(normal, corner.normal)));
    const int steps = radius > 0 ? static_cast<int>(arc / arc_step) + 1 : 0;
    for (int i = 0; i < steps; ++i) {
      const float angle = arc * static_cast<float>(i) / static_cast<float>(steps);
      outline.points.push_back(corner.point + rotate(normal, angle) * radius);
    }
    outline.points.push_back(corner.point + corner.normal * radius);
    normal = corner.normal;
  }
  return outline;
}

}  // namespace jounce::softbody
