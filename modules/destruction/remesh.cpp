// Splitting by lines leaves more pieces than a region needs, and thin ones. So the edges that they
// share are cancelled, and what remains, the region's outline, is decomposed afresh. That can fail
// where an outline touches itself; the pieces are then kept as they are, which is never wrong.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>
module jounce.destruction;

import :rings;

namespace jounce::destruction {
namespace {

using Edge = std::pair<std::size_t, std::size_t>;

/// Drops each edge together with one that runs the other way, and sorts the rest.
void cancel(std::vector<Edge>& edges) {
  const auto line_of = [](const Edge& e) { return Edge(std::minmax(e.first, e.second)); };
  std::ranges::sort(edges, {}, [&](const Edge& e) { return std::pair(line_of(e), e); });
  std::vector<Edge> left;
  left.reserve(edges.size());
  for (const Edge& edge : edges) {
    if (!left.empty() && left.back() == Edge(edge.second, edge.first)) {
      left.pop_back();
    } else if (edge.first != edge.second) {
      left.push_back(edge);
    }
  }
  std::ranges::sort(left);
  edges = std::move(left);
}

/// The edges that only one of some rings has. As many enter each corner as leave it, whatever the
/// rounding, so they always form loops.
class Border {
 public:
  Border(std::span<const std::vector<Ring>> remains, double weld) : weld_(weld) {
    std::vector<Point> all;
    for (const std::vector<Ring>& rings : remains) {
      for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i)
          edges_.emplace_back(all.size() + i, all.size() + (i + 1) % ring.size());
        all.insert(all.end(), ring.begin(), ring.end());
      }
    }
    const std::vector<std::size_t> corner_of = weld_corners(all);
    for (Edge& edge : edges_) edge = {corner_of[edge.first], corner_of[edge.second]};
    cancel(edges_);
    split_at_corners();
    cancel(edges_);
  }

  /// Those of holes wind the other way.
  [[nodiscard]] std::vector<Ring> loops() const {
    std::vector<Ring> found;
    std::vector<bool> used(edges_.size());
    for (std::size_t first = 0; first < edges_.size(); ++first) {
      if (used[first]) continue;
      Ring& loop = found.emplace_back();
      for (std::size_t e = first; !used[e]; e = next(e, first, used)) {
        used[e] = true;
        loop.push_back(corners_[edges_[e].first]);
      }
    }
    return found;
  }

 private:
  std::vector<std::size_t> weld_corners(const std::vector<Point>& all) {
    std::vector<std::size_t> order(all.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::tuple(all[i].x, all[i].y, i); });
    std::vector<std::size_t> corner_of(all.size());
    for (const std::size_t i : order) {
      std::size_t same = corners_.size();
      for (std::size_t k = same; k > 0 && all[i].x - corners_[k - 1].x <= weld_; --k) {
        if (std::abs(all[i].y - corners_[k - 1].y) > weld_) continue;
        same = k - 1;
        break;
      }
      if (same == corners_.size()) corners_.push_back(all[i]);
      corner_of[i] = same;
    }
    return corner_of;
  }

  /// A corner of one ring may lie along an edge of its neighbour.
  void split_at_corners() {
    std::vector<Edge> parts;
    std::vector<std::pair<double, std::size_t>> stops;
    for (const auto& [from, to] : edges_) {
      const Point a = corners_[from];
      const Point along = corners_[to] - a;
      const double size = length(along);
      const auto first =
          std::ranges::lower_bound(corners_, a.x + std::min(along.x, 0.0) - weld_, {}, &Point::x);
      stops.clear();
      for (auto k = static_cast<std::size_t>(first - corners_.begin());
           k < corners_.size() && corners_[k].x <= a.x + std::max(along.x, 0.0) + weld_; ++k) {
        const Point offset = corners_[k] - a;
        if (std::abs(cross(along, offset)) > weld_ * size || k == from || k == to) continue;
        const double t = dot(along, offset);
        if (t > 0 && t < size * size) stops.emplace_back(t, k);
      }
      std::ranges::sort(stops);
      std::size_t last = from;
      for (const auto& [t, k] : stops) parts.emplace_back(std::exchange(last, k), k);
      parts.emplace_back(last, to);
    }
    edges_ = std::move(parts);
  }

  /// The sharpest turn to the left, which parts two regions that meet at a corner.
  [[nodiscard]] std::size_t next(std::size_t e, std::size_t first,
                                 const std::vector<bool>& used) const {
    const auto direction = [&](std::size_t i) {
      return corners_[edges_[i].second] - corners_[edges_[i].first];
    };
    std::size_t best = first;
    double sharpest = -endless;
    const auto leaving = std::ranges::equal_range(edges_, edges_[e].second, {}, &Edge::first);
    for (auto at = leaving.begin(); at != leaving.end(); ++at) {
      const auto i = static_cast<std::size_t>(at - edges_.begin());
      if (used[i] && i != first) continue;
      const double sine = cross(direction(e), direction(i));
      const double cosine = dot(direction(e), direction(i));
      // This rises with the angle, from -2 to 2.
      const double turn = (1 - cosine / (std::abs(sine) + std::abs(cosine))) * (sine < 0 ? -1 : 1);
      if (turn > sharpest) best = i;
      sharpest = std::max(sharpest, turn);
    }
    return best;
  }

  double weld_;
  std::vector<Point> corners_;  // in order of x
  std::vector<Edge> edges_;
};

/// Drops the corners that are within `tolerance` of the line through their neighbours.
void straighten(Ring& loop, double tolerance) {
  const auto is_flat = [&](Point before, Point corner, Point after) {
    return std::abs(cross(corner - before, after - before)) <= tolerance * length(after - before);
  };
  Ring kept;
  kept.reserve(loop.size());
  for (const Point p : loop) {
    while (kept.size() > 1 && is_flat(kept[kept.size() - 2], kept.back(), p)) kept.pop_back();
    kept.push_back(p);
  }
  while (kept.size() > 2) {
    if (is_flat(kept[kept.size() - 2], kept.back(), kept[0])) {
      kept.pop_back();
    } else if (is_flat(kept.back(), kept[0], kept[1])) {
      kept.erase(kept.begin());
    } else {
      break;
    }
  }
  loop = std::move(kept);
}

/// Nothing if a hole lies in no region.
std::optional<std::vector<Outline>> outlines_of(std::vector<Ring> loops) {
  std::ranges::stable_sort(loops, {}, area_of);
  const auto holes = static_cast<std::size_t>(
      std::ranges::count_if(loops, [](const Ring& loop) { return area_of(loop) < 0; }));
  const std::span regions = std::span(loops).subspan(holes);
  std::vector<Outline> outlines(regions.size());
  for (std::size_t i = 0; i < regions.size(); ++i) outlines[i].points = points_of(regions[i]);
  for (const Ring& hole : std::span(loops).first(holes)) {
    const auto around = std::ranges::find_if(
        regions, [&](const Ring& region) { return encloses(region, (hole[0] + hole[1]) * 0.5); });
    if (around == regions.end()) return std::nullopt;
    outlines[static_cast<std::size_t>(around - regions.begin())].holes.push_back(points_of(hole));
  }
  return outlines;
}

/// False, with nothing appended, if the outline is not sound or its pieces have the wrong area.
bool append_afresh(std::span<const std::vector<Ring>> remains, double weld,
                   std::vector<Geometry>& shapes) {
  const auto outlines = outlines_of(loops_round(remains, weld));
  if (!outlines) return false;
  std::vector<Polygon> made;
  double error = 0;
  for (const Outline& outline : *outlines) {
    if (validate(outline)) return false;
    for (const Polygon& polygon : decompose(outline)) {
      Ring ring;
      for (const Vec2 p : polygon.points) ring.push_back(point_of(p));
      error += area_of(ring);
      made.push_back(polygon);
    }
  }
  double allowed = 0;
  for (const std::vector<Ring>& rings : remains) {
    for (const Ring& ring : rings) {
      error -= area_of(ring);
      allowed += 2 * weld * extent_of(ring).diagonal();
    }
  }
  if (std::abs(error) > allowed) return false;
  shapes.insert(shapes.end(), made.begin(), made.end());
  return true;
}

}  // namespace

std::vector<Ring> loops_round(std::span<const std::vector<Ring>> remains, double weld) {
  std::vector<Ring> loops = Border(remains, weld).loops();
  for (Ring& loop : loops) {
    // What a line left along an edge goes first, lest a true corner beside it go in its place.
    straighten(loop, weld / 1024);
    straighten(loop, weld / 4);
  }
  std::erase_if(loops, [&](const Ring& loop) {
    return loop.size() < 3 || std::abs(area_of(loop)) <= weld * extent_of(loop).diagonal();
  });
  return loops;
}

std::vector<Geometry> remesh(const Remains& remains, double weld) {
  std::vector<Geometry> shapes;
  const bool is_simple = remains.size() == 1 && remains[0].size() == 1;
  if (!is_simple && append_afresh(remains, weld, shapes)) return shapes;
  for (const std::vector<Ring>& rings : remains) {
    if (remains.size() > 1 && rings.size() > 1 && append_afresh({&rings, 1}, weld, shapes))
      continue;
    for (const Ring& ring : rings) append_shapes(ring, shapes);
  }
  return shapes;
}

}  // namespace jounce::destruction
