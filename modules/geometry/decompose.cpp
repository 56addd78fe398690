// From triangles to a few well-shaped convex pieces: edges are flipped toward the Delaunay
// triangulation (Lawson, 1977), then dropped where the result stays convex (Hertel and Mehlhorn,
// 1983).
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>
module jounce.geometry;

import jounce.check;
import jounce.arena;
import :rings;

namespace jounce {
namespace {

using Index = std::uint32_t;
constexpr Index no_twin = ~Index{0};
constexpr std::size_t max_corners = 8;

/// The faces as rings of half-edges.
class Faces {
 public:
  explicit Faces(Mesh mesh) : points_(std::move(mesh.points)) {
    std::unordered_map<std::uint64_t, Index> by_ends;
    for (const auto& triangle : mesh.triangles) {
      const auto first = static_cast<Index>(edges_.size());
      for (Index k = 0; k < 3; ++k) {
        const std::uint64_t from = triangle[k];
        const std::uint64_t to = triangle[(k + 1) % 3];
        edges_.push_back({triangle[k], first + (k + 1) % 3, first + (k + 2) % 3});
        by_ends[from << 32 | to] = first + k;
        if (const auto twin = by_ends.find(to << 32 | from); twin != by_ends.end()) {
          edges_.back().twin = twin->second;
          edges_[twin->second].twin = first + k;
        }
      }
    }
  }

  void flip_thin_triangles() {
    std::vector<Index> open = inner_edges();
    // The budget bounds the quadratic worst case; stopping early only leaves thinner pieces.
    for (std::size_t budget = 400 * edges_.size(); !open.empty() && budget > 0; --budget) {
      const Index e = open.back();
      open.pop_back();
      const Index t = edges_[e].twin;
      if (t == no_twin || !should_flip(e, t)) continue;
      const std::array around{edges_[e].next, edges_[e].previous, edges_[t].next,
                              edges_[t].previous};
      edges_[e].from = edges_[around[3]].from;
      edges_[t].from = edges_[around[1]].from;
      link_triangle(e, around[1], around[2]);
      link_triangle(t, around[3], around[0]);
      open.insert(open.end(), around.begin(), around.end());
    }
  }

  void merge_convex_neighbours() {
    std::vector<Index> inner = inner_edges();
    const auto span = [&](Index e) { return length_squared(start(edges_[e].twin) - start(e)); };
    std::stable_sort(inner.begin(), inner.end(),
                     [&](Index a, Index b) { return span(a) > span(b); });
    for (const Index e : inner) {
      const Index t = edges_[e].twin;
      if (!convex_without(e, t) || !convex_without(t, e) ||
          ring(e).size() + ring(t).size() - 2 > max_corners)
        continue;
      link(edges_[e].previous, edges_[t].next);
      link(edges_[t].previous, edges_[e].next);
      edges_[e].gone = edges_[t].gone = true;
    }
  }

  std::vector<Polygon> take_polygons() {
    std::vector<Polygon> pieces;
    for (Index first = 0; first < edges_.size(); ++first) {
      if (edges_[first].gone) continue;
      Polygon piece{ring(first)};
      for (Index e = first; !edges_[e].gone; e = edges_[e].next) edges_[e].gone = true;
      if (!validate(piece)) pieces.push_back(std::move(piece));
    }
    return pieces;
  }

 private:
  struct HalfEdge {
    Index from;
    Index next;
    Index previous;
    Index twin = no_twin;
    bool gone = false;
  };

  [[nodiscard]] Vec2 start(Index e) const { return points_[edges_[e].from]; }

  [[nodiscard]] Points ring(Index first) const {
    Points points{start(first)};
    for (Index e = edges_[first].next; e != first; e = edges_[e].next) points.push_back(start(e));
    return points;
  }

  [[nodiscard]] std::vector<Index> inner_edges() const {
    std::vector<Index> inner;
    for (Index e = 0; e < edges_.size(); ++e)
      if (edges_[e].twin < e) inner.push_back(e);
    return inner;
  }

  void link(Index a, Index b) {
    edges_[a].next = b;
    edges_[b].previous = a;
  }
  void link_triangle(Index a, Index b, Index c) {
    link(a, b);
    link(b, c);
    link(c, a);
  }

  // The two angles opposite the edge sum to over pi when the sine of their sum is negative.
  [[nodiscard]] bool should_flip(Index e, Index t) const {
    const Vec2 a = start(e);
    const Vec2 b = start(t);
    const Vec2 c = start(edges_[e].previous);
    const Vec2 d = start(edges_[t].previous);
    const double first = turn(c, a, b) * dot(a - d, b - d);
    const double second = turn(d, b, a) * dot(a - c, b - c);
    return first + second < -1e-4 * (std::abs(first) + std::abs(second)) && turn(c, a, d) > 0 &&
           turn(d, b, c) > 0;
  }

  [[nodiscard]] bool convex_without(Index e, Index t) const {
    return turn(start(edges_[e].previous), start(e), start(edges_[edges_[t].next].next)) >= 0;
  }

  std::vector<Vec2> points_;
  std::vector<HalfEdge> edges_;
};

}  // namespace

rewinding::Rewound<std::vector<Polygon>> decompose(const Outline& outline) {
  const StandardFloats floats;
  if (const auto error = validate(outline)) error->raise();
  Faces faces(triangulate(rings_of(outline)));
  faces.flip_thin_triangles();
  faces.merge_convex_neighbours();
  return faces.take_polygons();
}

}  // namespace jounce
