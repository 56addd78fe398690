module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>
module jounce.destruction;

import jounce.check;
import jounce.softbody;
import :parts;
import :rings;

namespace jounce::destruction {
namespace {

constexpr int most_pieces = 1024;
/// Metres, metres and a share: see `SliceDef::thinnest`.
constexpr double usual_thinnest = 0.01;
constexpr double least_thinnest = 0.0005;
constexpr double thinnest_share = 0.05;
/// Metres. The engine treats all that is thicker alike.
constexpr float ample_thickness = 0.1f;
/// A body with no more shapes is quicker to read than the world's trees.
constexpr std::size_t shapes_read_in_turn = 16;

bool is_one_sided(Shape shape) { return !shape.one_way() && shape.solid_side(); }

struct Loop {
  Ring ring;
  std::vector<Shape> segments;
};

/// The body's segments that join end to start until they close, the loop of greatest area first.
std::vector<Loop> loops_of(Body body) {
  const auto key_of = [](Shape segment, std::size_t end) {
    const Vec2 point = segment.convex().corners[end].point;
    return std::pair(point.x, point.y);
  };
  std::vector<Shape> segments;
  std::multimap<std::pair<float, float>, Shape> unused;  // by its start
  for (const Shape shape : body.shapes()) {
    if (shape.convex().corners.size() != 2 || shape.convex().radius > 0) continue;
    segments.push_back(shape);
    unused.emplace(key_of(shape, 0), shape);
  }
  std::vector<Loop> loops;
  for (const Shape first : segments) {
    Loop loop;
    auto end = key_of(first, 0);
    for (auto at = unused.lower_bound(end); at != unused.end() && at->first == end;
         at = unused.lower_bound(end)) {
      loop.ring.push_back({end.first, end.second});
      loop.segments.push_back(at->second);
      end = key_of(at->second, 1);
      unused.erase(at);
      if (end == key_of(first, 0)) break;
    }
    if (end == key_of(first, 0) && loop.ring.size() > 2) loops.push_back(std::move(loop));
  }
  std::ranges::stable_sort(loops, {},
                           [](const Loop& loop) { return -std::abs(area_of(loop.ring)); });
  return loops;
}

}  // namespace

Results<Shape> fill_chains(Body body) {
  const StandardFloats floats;
  const World& world = world_for(body, "fill_chains");
  const std::vector<Loop> loops = loops_of(body);
  std::vector<std::optional<Outline>> solids(loops.size());
  std::vector<Shape> replaced;
  for (std::size_t i = 0; i < loops.size(); ++i) {
    std::size_t around = i;
    for (std::size_t k = 0; k < i; ++k)
      around = encloses(loops[k].ring, loops[i].ring[0]) ? k : around;
    if (solids[around]) {
      solids[around]->holes.push_back(points_of(loops[i].ring));
    } else if (area_of(loops[i].ring) > 0 || !is_one_sided(loops[i].segments[0])) {
      solids[i] = Outline{points_of(loops[i].ring)};
    } else {
      continue;
    }
    replaced.insert(replaced.end(), loops[i].segments.begin(), loops[i].segments.end());
  }
  for (const std::optional<Outline>& solid : solids) {
    if (const auto error = solid ? jounce::validate(*solid) : std::nullopt)
      world.raise(Error(join({"fill_chains: ", error->what()})));
  }
  Results<Shape> made;
  for (std::size_t i = 0; i < loops.size(); ++i) {
    if (!solids[i]) continue;
    for (const Shape shape : body.add_outline(*solids[i], loops[i].segments[0].definition()))
      made.push_back(shape);
  }
  for (const Shape segment : replaced) destroy(segment);
  return made;
}

Results<Segment> border(Body body, const std::optional<Aabb>& region) {
  const StandardFloats floats;
  enforce(body.world(), Check("border").region("region", region.value_or(Aabb{})));
  const Extent within = region ? Extent{point_of(region->min), point_of(region->max)} : Extent{};
  const double margin = usual_thinnest * meter_of(body.world());
  Remains solids(1);
  Extent extent;
  for (const Shape shape : region ? shapes_near(body, within, margin) : body.shapes()) {
    if (!shape.sensor()) extent.cover(solids[0].emplace_back(lump_of(shape).ring));
  }
  Results<Segment> edges;
  // A seam is open by the rounding of both its sides, and by what carving has welded.
  const double weld = 2 * extent.grain() + least_thinnest * meter_of(body.world()) / 4;
  for (const Ring& loop : loops_round(solids, weld)) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      Ring edge{loop[i], loop[(i + 1) % loop.size()]};
      for (const Line& side : {Line{within.low, {-1, 0}}, Line{within.low, {0, -1}},
                               Line{within.high, {1, 0}}, Line{within.high, {0, 1}}}) {
        if (region) edge = split(edge, side, 0)[0];
      }
      if (edge.size() == 2 && rounded(edge[0]) != rounded(edge[1]))
        edges.push_back({rounded(edge[0]), rounded(edge[1])});
    }
  }
  return edges;
}

bool can_be_cut(Body body) { return !is_controlled(body) && !softbody::jelly_of(body); }

World& world_for(Body body, std::string_view call) {
  World& world = body.world();
  enforce(world,
          Check(call)
              .that(!is_controlled(body), "the body is a character's, or has another controller")
              .that(can_be_cut(body), "the body is part of a soft body; use Jelly::cut"));
  return world;
}

Check& check_pattern(Check& check, int pieces, float focus, float burst,
                     std::optional<float> thinnest) {
  return check.count("pieces", pieces, 1, most_pieces)
      .within("focus", focus, 0, 1)
      .non_negative("burst", burst, 1e9f)
      .positive("thinnest", thinnest.value_or(1));
}

double thinnest_for(double thickness, float meter) {
  return std::clamp(thickness * thinnest_share, least_thinnest * meter, usual_thinnest * meter);
}

Point to_local(Body body, PrecisePoint point) {
  const PrecisePoint origin = body.precise_position();
  return turned({point.x - origin.x, point.y - origin.y}, inverse(body.transform().rotation));
}

PrecisePoint to_world(Body body, Point point) {
  const PrecisePoint origin = body.precise_position();
  const Point arm = turned(point, body.transform().rotation);
  return {origin.x + arm.x, origin.y + arm.y};
}

Lump lump_of(Shape shape) {
  const ConvexView convex = shape.convex();
  return {ring_of(convex, meter_of(shape.body().world())), convex.radius};
}

Lump lump_on(Body body, Shape shape) {
  Lump lump = lump_of(shape);
  if (const Body owner = shape.body(); owner != body) {
    for (Point& p : lump.ring) p = to_local(body, to_world(owner, p));
    lump.extent = extent_of(lump.ring);
  }
  return lump;
}

Results<Shape> shapes_near(Body body, const Extent& region, double margin, bool or_fixed) {
  const PrecisePoint center = to_world(body, region.center());
  const Rotation r = body.transform().rotation;
  const Point half = region.size() * 0.5;
  const Vec2 corner = rounded({std::abs(r.cos) * half.x + std::abs(r.sin) * half.y,
                               std::abs(r.sin) * half.x + std::abs(r.cos) * half.y});
  const Aabb box = inflate({-corner, corner}, static_cast<float>(margin + region.grain()));
  Results<Shape> found;
  if (!body.enabled() || (!or_fixed && body.shape_count() <= shapes_read_in_turn)) {
    for (const Shape shape : body.shapes()) {
      if (overlaps(box, shape.bounds_from(center))) found.push_back(shape);
    }
    return found;
  }
  for (const Shape shape : body.world().overlap_aabb(box, {.sensors = true, .origin = center})) {
    const Body owner = shape.body();
    if (owner == body || (or_fixed && owner.type() == BodyType::fixed)) found.push_back(shape);
  }
  return found;
}

std::optional<QueryHit> nearest_solid(Body body, PrecisePoint point, float reach) {
  const Point local = to_local(body, point);
  const Corner corner{rounded(local), {1, 0}};
  std::optional<QueryHit> best;
  for (const Shape shape :
       reach < unlimited ? shapes_near(body, {local, local}, reach) : body.shapes()) {
    if (shape.sensor()) continue;
    const float apart = std::max(separation(shape.convex(), {}, {{&corner, 1}}, {}).distance, 0.0f);
    if (best ? apart < best->distance : apart <= reach)
      best = QueryHit{.body = body, .shape = shape, .distance = apart};
  }
  return best;
}

Patch patch_of(Shape shape) {
  const ConvexView convex = shape.convex();
  const Vec2 first = convex.corners.front().point;
  const Vec2 last = convex.corners.back().point;
  const ShapeDef def = shape.definition();
  if (first == last) return {Circle{convex.radius, first}, def};
  if (convex.corners.size() > 2) {
    Polygon polygon{.radius = convex.radius};
    for (const Corner& corner : convex.corners) polygon.points.push_back(corner.point);
    return {polygon, def, shape.thickness()};
  }
  if (convex.radius == 0) return {Segment{first, last, is_one_sided(shape)}, def};
  const Vec2 axis = last - first;
  return {Capsule{length(axis), convex.radius, lerp(first, last, 0.5f),
                  reproducible::atan2(axis.y, axis.x)},
          def};
}

std::vector<Shape> attach(Body body, std::span<const Patch> patches) {
  std::vector<Shape> made;
  std::vector<float> wanted;
  // What is left of a dynamic body may be thin all over, and must not then pass through others.
  float most = body.type() == BodyType::dynamic ? 0 : unlimited;
  for (const Patch& patch : patches) {
    if (jounce::validate(patch.geometry)) continue;
    most = std::max(most, made.emplace_back(body.add_shape(patch.geometry, patch.def)).thickness());
    wanted.push_back(std::min(patch.thickness, ample_thickness * meter_of(body.world())));
  }
  for (std::size_t i = 0; i < made.size(); ++i) {
    if (wanted[i] > 0) made[i].set_thickness(std::min(wanted[i], most));
  }
  return made;
}

void destroy(Shape shape) {
  shape.leave_grid();
  shape.destroy();
}

bool are_alike(const ShapeDef& a, const ShapeDef& b) {
  // Each copy of a normal is normalised again, which may change its last bit.
  return a.density == b.density && a.material == b.material && a.filter == b.filter &&
         a.sensor == b.sensor && a.one_way == b.one_way &&
         distance(a.one_way_normal, b.one_way_normal) < 1e-5f && a.pre_solve == b.pre_solve &&
         a.user_data == b.user_data && a.max_impulse == b.max_impulse;
}

void Leftovers::add(Shape source, std::vector<Ring> rings) {
  if (rings.empty() || rings[0].size() > 2)
    return add(source.definition(), source.thickness(), std::move(rings));
  std::vector<Geometry> shapes;
  for (const Ring& ring : rings) append_shapes(ring, shapes);
  for (Geometry& shape : shapes) {
    std::get<Segment>(shape).one_sided = is_one_sided(source);
    segments_.push_back({std::move(shape), source.definition()});
  }
}

void Leftovers::add(const ShapeDef& def, float thickness, std::vector<Ring> rings) {
  if (rings.empty()) return;
  const auto found =
      std::ranges::find_if(heaps_, [&](const Heap& heap) { return are_alike(heap.def, def); });
  Heap& heap = found != heaps_.end() ? *found : heaps_.emplace_back(Heap{def, {}, {}});
  for (const Ring& ring : rings) heap.extent.cover(ring);
  heap.thickness = std::max(heap.thickness, thickness);
  heap.remains.push_back(std::move(rings));
}

std::vector<Patch> Leftovers::patches(double weld) const {
  std::vector<Patch> all = segments_;
  for (const Heap& heap : heaps_) {
    for (Geometry& shape : remesh(heap.remains, weld + heap.extent.grain()))
      all.push_back({std::move(shape), heap.def, heap.thickness});
  }
  return all;
}

}  // namespace jounce::destruction
