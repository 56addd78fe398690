// Slicing and fracturing. Both lay convex cells over a body: two half-planes, or a Voronoi diagram.
// What lies in one cell and holds together is a piece.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>
module jounce.destruction;

import jounce.check;
import jounce.sets;
import :parts;
import :rings;

namespace jounce::destruction {
namespace {

/// Each site is the best of this many, which keeps the cells plump (Mitchell's best candidate).
constexpr int candidates_per_site = 16;
/// At full focus, the cells at the point are about this much the size of the farthest.
constexpr double finest_share = 0.1;

struct Source {
  Shape shape;
  Lump lump;
  bool solid;  // sensors are, if the body has nothing else
};

/// What one shape has in one cell.
struct Fragment {
  Lump lump;
  std::size_t source;
  std::size_t cell;
};

class Splitter {
 public:
  explicit Splitter(Body body) : body_(body), meter_(meter_of(body.world())) {
    const Results<Shape> shapes = body.shapes();
    const bool only_sensors = std::ranges::all_of(shapes, &Shape::sensor);
    for (const Shape shape : shapes) {
      sources_.push_back({shape, lump_of(shape), only_sensors || !shape.sensor()});
      extent_.cover(sources_.back().lump.ring);
    }
  }

  [[nodiscard]] std::span<const Source> sources() const { return sources_; }
  [[nodiscard]] std::span<const Fragment> fragments() const { return fragments_; }
  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] bool is_solid(const Fragment& f) const { return sources_[f.source].solid; }

  void add(std::size_t source, std::size_t cell, Ring ring) {
    if (ring.empty()) return;
    fragments_.push_back({{std::move(ring), sources_[source].shape.convex().radius}, source, cell});
  }

  /// Makes pieces of the fragments that touch, within a cell or where `bridges` says so.
  void gather(FunctionRef<bool(const Fragment&, const Fragment&)> bridges) {
    find_joins();
    pieces_ = DisjointSets<std::size_t>(fragments_.size());
    for (const auto& [a, b] : joins_) {
      if (fragments_[a].cell == fragments_[b].cell || bridges(fragments_[a], fragments_[b]))
        pieces_.join(a, b);
    }
  }

  /// Gives the smallest pieces to their neighbours, while they are too thin or too many.
  void absorb(std::optional<float> thinnest, std::size_t most) {
    std::vector<Size> sizes = measure();
    Size all;
    std::size_t count = 0;
    for (const Size& size : sizes) {
      all.add(size);
      count += size.bulk > 0 ? 1 : 0;
    }
    const double least = thinnest ? *thinnest : thinnest_for(all.thickness(), meter_);
    for (;; --count) {
      std::optional<std::tuple<bool, double, double, std::size_t, std::size_t>> best;
      for (const auto& [one, other] : joins_) {
        const std::size_t a = pieces_.find(one);
        const std::size_t b = pieces_.find(other);
        if (a == b) continue;
        for (const auto& [small, large] : {std::pair(a, b), std::pair(b, a)}) {
          const bool sound = sizes[small].thickness() >= least;
          const std::tuple choice(sound, sizes[small].bulk, sizes[large].bulk, small, large);
          if ((!sound || count > most) && (!best || choice < *best)) best = choice;
        }
      }
      if (!best) return;
      const auto [sound, less, more, small, large] = *best;
      sizes[large].add(sizes[small]);
      pieces_.join(large, small);
    }
  }

  /// Whether any fragments that touch are in different pieces.
  [[nodiscard]] bool severs() {
    return std::ranges::any_of(joins_, [&](const auto& join) {
      return pieces_.find(join.first) != pieces_.find(join.second);
    });
  }

  /// The fragments of each piece, the largest first.
  [[nodiscard]] std::vector<std::vector<std::size_t>> pieces() {
    const std::vector<Size> sizes = measure();
    std::vector<std::vector<std::size_t>> lists(fragments_.size());
    for (std::size_t i = 0; i < fragments_.size(); ++i) {
      if (!is_solid(fragments_[i])) pieces_.join(host_of(i), i);
      lists[pieces_.find(i)].push_back(i);
    }
    std::erase_if(lists, [](const auto& list) { return list.empty(); });
    std::ranges::stable_sort(lists, std::greater(),
                             [&](const auto& list) { return sizes[pieces_.find(list[0])].bulk; });
    return lists;
  }

  Results<Body> build(const std::vector<std::vector<std::size_t>>& lists, bool loosen) {
    std::vector<std::size_t> counts(sources_.size());
    for (const Fragment& fragment : fragments_) ++counts[fragment.source];
    Division division(body_);
    std::vector<bool> stays(sources_.size());
    std::vector<Patch> own;
    for (const std::vector<std::size_t>& list : lists) {
      const bool is_body = &list == lists.data();
      std::vector<Patch> patches = patches_of(list, counts, is_body ? &stays : nullptr);
      if (is_body) {
        own = std::move(patches);
      } else if (!patches.empty()) {
        division.add_piece(std::move(patches), loosen ? BodyType::dynamic : body_.type());
      }
    }
    attach(body_, own);
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      if (!stays[i] && !lists.empty()) destroy(sources_[i].shape);
    }
    if (loosen) division.loosen();
    division.finish(true);
    return division.pieces();
  }

 private:
  struct Size {
    double bulk = 0;
    Extent extent;

    void add(const Size& other) {
      if (other.bulk <= 0) return;
      bulk += other.bulk;
      extent.cover(other.extent.low);
      extent.cover(other.extent.high);
    }
    [[nodiscard]] double thickness() const { return bulk > 0 ? bulk / extent.diagonal() : 0; }
  };

  /// By the fragment that stands for each piece.
  std::vector<Size> measure() {
    std::vector<Size> sizes(fragments_.size());
    for (std::size_t i = 0; i < fragments_.size(); ++i) {
      const Lump& lump = fragments_[i].lump;
      if (is_solid(fragments_[i]))
        sizes[pieces_.find(i)].add({bulk_of(lump.ring, meter_), lump.extent});
    }
    return sizes;
  }

  void find_joins() {
    std::vector<AabbTree::Item> items;
    for (std::uint32_t i = 0; i < fragments_.size(); ++i) {
      const Lump& lump = fragments_[i].lump;
      const Aabb box{rounded(lump.extent.low), rounded(lump.extent.high)};
      if (is_solid(fragments_[i]))
        items.push_back({i, inflate(box, static_cast<float>(reach_of(lump, meter_)))});
    }
    AabbTree tree;
    tree.assign(items);
    for (const AabbTree::Item& item : items) {
      tree.overlapping(item.box, [&](std::uint32_t other) {
        if (item.id < other &&
            hold_together(fragments_[item.id].lump, fragments_[other].lump, meter_))
          joins_.emplace_back(item.id, other);
      });
    }
    std::ranges::sort(joins_);
  }

  /// For a sensor's fragment: the nearest solid one, in its own cell if that has any.
  [[nodiscard]] std::size_t host_of(std::size_t sensor) const {
    const Fragment& own = fragments_[sensor];
    std::tuple best(true, endless, sensor);
    for (std::size_t i = 0; i < fragments_.size(); ++i) {
      const bool elsewhere = fragments_[i].cell != own.cell;
      if (is_solid(fragments_[i]) && elsewhere <= std::get<0>(best))
        best = std::min(best, {elsewhere, gap_between(own.lump.ring, fragments_[i].lump.ring), i});
    }
    return std::get<2>(best);
  }

  /// A shape that is all in this piece is not cut: it is copied, or noted in `stays`.
  std::vector<Patch> patches_of(std::vector<std::size_t> list, std::span<const std::size_t> counts,
                                std::vector<bool>* stays) const {
    std::ranges::stable_sort(list, {}, [&](std::size_t i) { return fragments_[i].source; });
    std::vector<Patch> whole;
    Leftovers leftovers;
    for (auto at = list.begin(); at != list.end();) {
      const std::size_t source = fragments_[*at].source;
      std::vector<Ring> rings;
      for (; at != list.end() && fragments_[*at].source == source; ++at)
        rings.push_back(fragments_[*at].lump.ring);
      if (rings.size() < counts[source]) {
        leftovers.add(sources_[source].shape, std::move(rings));
      } else if (stays != nullptr) {
        (*stays)[source] = true;
      } else {
        whole.push_back(patch_of(sources_[source].shape));
      }
    }
    for (Patch& patch : leftovers.patches()) whole.push_back(std::move(patch));
    return whole;
  }

  Body body_;
  float meter_;
  std::vector<Source> sources_;
  Extent extent_;
  std::vector<Fragment> fragments_;
  std::vector<std::pair<std::size_t, std::size_t>> joins_;  // the solid fragments that touch
  DisjointSets<std::size_t> pieces_;
};

/// Draws points evenly from a body's solid shapes.
class Scatter {
 public:
  Scatter(std::span<const Source> sources, float meter, std::uint64_t seed) : random_(seed) {
    for (const Source& source : sources) {
      const Ring& ring = source.lump.ring;
      if (!source.solid) continue;
      if (ring.size() == 2) add({ring[0], ring[1], ring[1]}, bulk_of(ring, meter));
      for (std::size_t i = 2; i < ring.size(); ++i)
        add({ring[0], ring[i - 1], ring[i]}, cross(ring[i - 1] - ring[0], ring[i] - ring[0]) / 2);
    }
  }

  Point next() {
    const auto at = std::ranges::lower_bound(sums_, sums_.back() * random_.uniform());
    const auto& [a, b, c] = triangles_[static_cast<std::size_t>(at - sums_.begin())];
    const double u = random_.uniform();
    const double v = random_.uniform();
    if (b.x == c.x && b.y == c.y) return a + (b - a) * u;
    return u + v > 1 ? a + (b - a) * (1 - u) + (c - a) * (1 - v) : a + (b - a) * u + (c - a) * v;
  }

 private:
  void add(const std::array<Point, 3>& triangle, double weight) {
    triangles_.push_back(triangle);
    sums_.push_back((sums_.empty() ? 0 : sums_.back()) + std::max(weight, 0.0));
  }

  Random random_;
  std::vector<std::array<Point, 3>> triangles_;
  std::vector<double> sums_;
};

/// The first is near the point. Each other one is far from those before it, by a measure that grows
/// with the distance from the first. All lie in the body, so no cell is empty.
std::vector<Point> sites_for(const Splitter& splitter, Point point, const FractureDef& def,
                             float meter) {
  Scatter scatter(splitter.sources(), meter, def.seed);
  const double size = splitter.extent().diagonal();
  std::vector<Point> sites;
  const auto merit = [&](Point p) {
    if (sites.empty()) return -length(p - point);
    double nearest = endless;
    for (const Point site : sites) nearest = std::min(nearest, dot(p - site, p - site));
    const double graded = finest_share + length(p - sites[0]) / size;
    return std::sqrt(nearest) / ((1 - def.focus) / 2 + def.focus * graded);
  };
  for (int i = 0; i < def.pieces; ++i) {
    std::pair best(-endless, Point());
    for (int k = 0; k < candidates_per_site * (i == 0 ? 4 : 1); ++k) {
      const Point candidate = scatter.next();
      if (const double own = merit(candidate); own > best.first) best = {own, candidate};
    }
    if (sites.empty() || best.first > 0) sites.push_back(best.second);
  }
  return sites;
}

void cut_cell(Splitter& splitter, std::span<const Point> sites, std::size_t cell) {
  const auto [low, high] = splitter.extent();
  const double snap = splitter.extent().grain() / 16;
  const double margin = splitter.extent().diagonal();
  Ring region{{low.x - margin, low.y - margin},
              {high.x + margin, low.y - margin},
              {high.x + margin, high.y + margin},
              {low.x - margin, high.y + margin}};
  std::vector<Line> walls;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    if (i == cell) continue;
    const Point apart = sites[i] - sites[cell];
    const Line wall{(sites[i] + sites[cell]) * 0.5, apart * (1 / length(apart))};
    if (std::ranges::none_of(region, [&](Point p) { return wall.height(p) > 0; })) continue;
    region = split(region, wall, 0)[0];
    walls.push_back(wall);
  }
  const Extent reach = extent_of(region);
  for (std::size_t source = 0; source < splitter.sources().size(); ++source) {
    const Lump& lump = splitter.sources()[source].lump;
    if (!reach.meets(lump.extent)) continue;
    Ring ring = lump.ring;
    for (const Line& wall : walls) ring = std::move(split(ring, wall, snap)[0]);
    splitter.add(source, cell, std::move(ring));
  }
}

// Velocities in proportion to the distance from the common centre add up to no momentum and no
// angular momentum, and bring no two pieces closer.
void burst(const Results<Body>& pieces, float speed) {
  const PrecisePoint origin = pieces[0].precise_center_of_mass();
  MassProperties total;
  for (const Body piece : pieces)
    total = combine(total, {piece.mass(), piece.precise_center_of_mass() - origin});
  const auto arm_of = [&](Body piece) {
    return (piece.precise_center_of_mass() - origin) - total.center;
  };
  float farthest = 0;
  for (const Body piece : pieces) farthest = std::max(farthest, length(arm_of(piece)));
  if (total.mass == 0 || farthest == 0 || speed == 0) return;
  const float most = std::min(speed, pieces[0].world().settings().max_speed);
  for (const Body piece : pieces)
    piece.apply_impulse(arm_of(piece) * (most / farthest * piece.mass()));
}

Check& check_blade(Check& check, const World& world, Vec2 from, Vec2 to, PrecisePoint origin) {
  if (from == to) check.refuse("to", to, "different from from");
  return check.place("origin", origin, world.precise_range())
      .within("from", from, world.precise_range())
      .within("to", to, world.precise_range());
}

}  // namespace

Results<Body> slice(Body body, Vec2 from, Vec2 to, const SliceDef& def) {
  const StandardFloats floats;
  const World& world = world_for(body, "slice");
  Check check("slice");
  enforce(world, check_blade(check, world, from, to, def.origin)
                     .positive("thinnest", def.thinnest.value_or(1)));
  const Point along = turned(point_of(to) - point_of(from), inverse(body.transform().rotation));
  const Line line{to_local(body, def.origin + from), line_through({}, along).normal};

  Splitter splitter(body);
  std::array<bool, 2> has_side{};
  for (std::size_t source = 0; source < splitter.sources().size(); ++source) {
    const Source& own = splitter.sources()[source];
    std::array sides = split(own.lump.ring, line, own.lump.extent.grain());
    for (const std::size_t side : {0U, 1U}) {
      has_side[side] = has_side[side] || (own.solid && !sides[side].empty());
      splitter.add(source, side, std::move(sides[side]));
    }
  }
  const bool divides = has_side[0] && has_side[1];
  // Two fragments on either side still hold if they meet beyond an end of the blade.
  const auto bridges = [&](const Fragment& a, const Fragment& b) {
    const double reach = reach_of(a.lump, meter_of(world)) + reach_of(b.lump, meter_of(world));
    const auto chord_of = [&](const Fragment& f) {
      Extent chord;
      for (const Point p : f.lump.ring) {
        if (std::abs(line.height(p)) <= reach) chord.cover({cross(line.normal, p - line.point), 0});
      }
      return chord;
    };
    return def.bounded &&
           (std::max(chord_of(a).low.x, chord_of(b).low.x) < -reach ||
            std::min(chord_of(a).high.x, chord_of(b).high.x) > length(along) + reach);
  };
  if (divides) {
    splitter.gather(bridges);
    const bool had_to_cut = splitter.severs();
    splitter.absorb(def.thinnest, splitter.fragments().size());
    if (splitter.severs() || (!had_to_cut && !def.bounded))
      return splitter.build(splitter.pieces(), def.loosen);
  }
  Results<Body> only;
  only.push_back(body);
  return only;
}

Results<Body> slice(World& world, Vec2 from, Vec2 to, const QueryFilter& filter) {
  const StandardFloats floats;
  Check check("slice");
  enforce(world, check_blade(check, world, from, to, filter.origin));
  std::vector<Body> met;
  for (const Shape shape : world.overlap_shape(Segment{from, to}, {}, filter)) {
    if (shape.body().type() == BodyType::dynamic && can_be_cut(shape.body()))
      met.push_back(shape.body());
  }
  std::ranges::sort(met, {}, &Body::index);
  met.erase(std::unique(met.begin(), met.end()), met.end());
  Results<Body> all;
  for (const Body body : met) {
    const Results<Body> pieces = slice(body, from, to, {.bounded = true, .origin = filter.origin});
    if (pieces.size() == 1) continue;
    for (const Body piece : pieces) all.push_back(piece);
  }
  return all;
}

Results<Body> fracture(Body body, Vec2 point, const FractureDef& def) {
  const StandardFloats floats;
  const World& world = world_for(body, "fracture");
  Check check("fracture");
  enforce(world, check_pattern(check, def.pieces, def.focus, def.burst, def.thinnest)
                     .place("point", def.origin + point, 4 * world.precise_range()));
  Splitter splitter(body);
  if (!splitter.sources().empty()) {
    const std::vector<Point> sites =
        sites_for(splitter, to_local(body, def.origin + point), def, meter_of(world));
    for (std::size_t cell = 0; cell < sites.size(); ++cell) cut_cell(splitter, sites, cell);
  }
  splitter.gather([](const Fragment&, const Fragment&) { return false; });
  splitter.absorb(def.thinnest, static_cast<std::size_t>(def.pieces));
  Results<Body> pieces = splitter.build(splitter.pieces(), def.loosen);
  burst(pieces, def.burst);
  return pieces;
}

}  // namespace jounce::destruction
