// Checks that an outline is a simple region.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <range/v3/view/unique.hpp>
#include <span>
#include <string>
#include <vector>
module jounce.geometry;

import jounce.check;
import :rings;

namespace jounce {
namespace {

struct Edge {
  Vec2 from;
  Vec2 to;
  std::size_t ring;
  std::size_t index;

  [[nodiscard]] Aabb box() const { return {min(from, to), max(from, to)}; }
};

std::string ring_name(std::size_t ring) {
  return ring == 0 ? "points" : join({"holes[", ring - 1, "]"});
}

/// Where two edges meet, other than at a corner that they share as neighbours.
std::optional<Vec2> meeting(const Edge& e, const Edge& f, bool neighbours) {
  const auto on = [&](const Edge& edge, Vec2 p) {
    if (neighbours && (p == edge.from || p == edge.to)) return false;
    return turn(edge.from, edge.to, p) == 0 && edge.box().contains(p);
  };
  for (const Vec2 p : {f.from, f.to})
    if (on(e, p)) return p;
  for (const Vec2 p : {e.from, e.to})
    if (on(f, p)) return p;
  const double before = turn(e.from, e.to, f.from);
  const double after = turn(e.from, e.to, f.to);
  if (before * after >= 0 || turn(f.from, f.to, e.from) * turn(f.from, f.to, e.to) >= 0)
    return std::nullopt;
  return lerp(f.from, f.to, static_cast<float>(before / (before - after)));
}

void check_crossings(Check& check, const std::vector<Ring>& rings) {
  std::vector<Edge> edges;
  std::vector<AabbTree::Item> items;
  for (std::size_t r = 0; r < rings.size(); ++r) {
    for (std::size_t i = 0; i < rings[r].size(); ++i) {
      edges.push_back({rings[r][i], rings[r][(i + 1) % rings[r].size()], r, i});
      items.push_back({static_cast<std::uint32_t>(items.size()), edges.back().box()});
    }
  }
  AabbTree tree;
  tree.assign(items);
  for (std::size_t i = 0; i < edges.size() && !check.error(); ++i) {
    const Edge& e = edges[i];
    tree.overlapping(e.box(), [&](std::uint32_t j) {
      if (j <= i) return;
      const Edge& f = edges[j];
      const std::size_t apart = f.index - e.index;
      const bool neighbours = e.ring == f.ring && (apart == 1 || apart + 1 == rings[e.ring].size());
      if (const auto place = meeting(e, f, neighbours)) {
        check.refuse(
            join({"the edge of ", ring_name(e.ring), " from ", e.from, " crosses the edge of ",
                  ring_name(f.ring), " from ", f.from, " at ", *place}));
      }
    });
  }
}

bool encloses(const Ring& ring, Vec2 point) {
  bool inside = false;
  Vec2 from = ring.back();
  for (const Vec2 to : ring) {
    if ((from.y > point.y) != (to.y > point.y) && (turn(from, to, point) > 0) == (to.y > from.y))
      inside = !inside;
    from = to;
  }
  return inside;
}

void check_nesting(Check& check, const std::vector<Ring>& rings) {
  for (std::size_t hole = 1; hole < rings.size(); ++hole) {
    for (std::size_t other = 0; other < rings.size(); ++other) {
      if (other == hole || encloses(rings[other], rings[hole][0]) == (other == 0)) continue;
      return check.refuse(
          join({ring_name(hole), " at ", rings[hole][0],
                other == 0 ? " lies outside " : " lies inside ", ring_name(other)}));
    }
  }
}

}  // namespace

std::vector<Ring> rings_of(const Outline& outline) {
  std::vector<Ring> rings;
  const auto add = [&](const Points& points) {
    Ring& ring = rings.emplace_back();
    for (const Vec2 point : points | ranges::views::unique) ring.push_back(point);
    if (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
    if ((signed_area(ring) > 0) != (rings.size() == 1)) std::reverse(ring.begin(), ring.end());
  };
  add(outline.points);
  for (const Points& hole : outline.holes) add(hole);
  return rings;
}

std::optional<Error> validate(const Outline& outline) {
  const StandardFloats floats;
  Check check("Outline");
  const std::vector<Ring> rings = rings_of(outline);
  std::int64_t total = 0;
  for (std::size_t r = 0; r < rings.size(); ++r) {
    if (rings[r].size() < 3)
      check.refuse(join({ring_name(r), " has fewer than three different points"}));
    for (const Vec2 point : rings[r]) check.within("a point", point, max_coordinate);
    total += static_cast<std::int64_t>(rings[r].size());
  }
  check.count("the number of points", total, 3, max_outline_points);
  if (!check.error()) check_crossings(check, rings);
  if (!check.error()) check_nesting(check, rings);
  return check.error();
}

}  // namespace jounce
