// Triangulates a region in O(n log n) sweeps: diagonals cut it into pieces that are monotone in y
// (Lee and Preparata, 1977), and each piece is triangulated with a stack (Garey et al., 1978).
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>
module jounce.geometry;

import :rings;

namespace jounce {
namespace {

using Index = std::uint32_t;

class Triangulator {
 public:
  explicit Triangulator(const std::vector<Ring>& rings) {
    for (const Ring& ring : rings) {
      const auto first = static_cast<Index>(mesh_.points.size());
      const auto count = static_cast<Index>(ring.size());
      for (Index i = 0; i < count; ++i) {
        mesh_.points.push_back(ring[i]);
        previous_.push_back(first + (i + count - 1) % count);
        exits_.push_back({{first + (i + 1) % count}});
      }
    }
  }

  Mesh run() && {
    add_diagonals();
    for (Index start = 0; start < exits_.size(); ++start) {
      for (Exit& exit : exits_[start]) {
        if (!exit.walked) fill_monotone(walk_piece(start, exit));
      }
    }
    return std::move(mesh_);
  }

 private:
  struct Exit {
    Index to;
    bool walked = false;
  };
  /// A border edge that the sweep line cuts, with the region on its +x side.
  struct Wall {
    Index top;
    Index helper;  // the last point passed that could see this wall
    bool helper_merges = false;
  };

  [[nodiscard]] Index next(Index i) const { return exits_[i][0].to; }
  [[nodiscard]] double bend(Index a, Index b, Index c) const {
    return turn(mesh_.points[a], mesh_.points[b], mesh_.points[c]);
  }
  [[nodiscard]] bool above(Index a, Index b) const {
    const Vec2 p = mesh_.points[a];
    const Vec2 q = mesh_.points[b];
    return p.y != q.y ? p.y > q.y : p.x < q.x;
  }
  void connect(Index a, Index b) {
    exits_[a].push_back({b});
    exits_[b].push_back({a});
  }

  void add_diagonals() {
    std::vector<Index> order(mesh_.points.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](Index a, Index b) { return above(a, b); });
    std::vector<Wall> walls;  // in order of x
    for (const Index v : order) {
      const bool wall_ends = above(previous_[v], v);
      const bool wall_starts = above(v, next(v));
      const bool reflex = bend(previous_[v], v, next(v)) < 0;
      auto here = std::partition_point(walls.begin(), walls.end(), [&](const Wall& wall) {
        return bend(wall.top, next(wall.top), v) > 0;
      });
      if (wall_ends && here != walls.end()) {
        if (here->helper_merges) connect(v, here->helper);
        here = walls.erase(here);
      }
      const bool splits = reflex && wall_starts && !wall_ends;
      const bool merges = reflex && wall_ends && !wall_starts;
      if ((splits || merges || (!wall_starts && !wall_ends)) && here != walls.begin()) {
        Wall& left = *(here - 1);
        if (splits || left.helper_merges) connect(v, left.helper);
        left = {left.top, v, merges};
      }
      if (wall_starts) walls.insert(here, {v, v});
    }
  }

  /// Follows edges and diagonals, always by the sharpest left turn, round one piece.
  std::vector<Index> walk_piece(Index from, Exit& first) {
    std::vector<Index> piece;
    for (Exit* exit = &first; !exit->walked;) {
      exit->walked = true;
      piece.push_back(from);
      const Index at = exit->to;
      const auto half = [&](const Exit& e) {
        return e.to == from ? 2 : bend(from, at, e.to) > 0 ? 0 : 1;
      };
      exit = &*std::min_element(
          exits_[at].begin(), exits_[at].end(), [&](const Exit& a, const Exit& b) {
            return half(a) != half(b) ? half(a) < half(b) : bend(at, a.to, b.to) < 0;
          });
      from = at;
    }
    return piece;
  }

  void add_triangle(Index a, Index b, Index c) {
    mesh_.triangles.push_back(bend(a, b, c) >= 0 ? std::array{a, b, c} : std::array{a, c, b});
  }

  void fill_monotone(const std::vector<Index>& piece) {
    struct Stop {
      Index point;
      bool left;
    };
    std::vector<Stop> stops;
    stops.reserve(piece.size());
    for (std::size_t i = 0; i < piece.size(); ++i)
      stops.push_back({piece[i], above(piece[i], piece[(i + 1) % piece.size()])});
    std::sort(stops.begin(), stops.end(), [&](Stop a, Stop b) { return above(a.point, b.point); });

    std::vector<Stop> stack{stops[0], stops[1]};
    for (std::size_t i = 2; i < stops.size(); ++i) {
      const Stop stop = stops[i];
      Stop last = stack.back();
      if (stop.left != last.left || i + 1 == stops.size()) {
        for (std::size_t k = 1; k < stack.size(); ++k)
          add_triangle(stop.point, stack[k - 1].point, stack[k].point);
        stack.clear();
      } else {
        const double side = stop.left ? 1 : -1;
        for (stack.pop_back();
             !stack.empty() && side * bend(stack.back().point, last.point, stop.point) > 0;
             stack.pop_back()) {
          add_triangle(stop.point, last.point, stack.back().point);
          last = stack.back();
        }
      }
      stack.push_back(last);
      stack.push_back(stop);
    }
  }

  Mesh mesh_;
  std::vector<Index> previous_;
  std::vector<std::vector<Exit>> exits_;  // from each point: the border's edge, then diagonals
};

}  // namespace

Mesh triangulate(const std::vector<Ring>& rings) { return Triangulator(rings).run(); }

}  // namespace jounce
