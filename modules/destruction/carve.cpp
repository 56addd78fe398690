// Carving and filling. A body's own shapes are the only record of what it is, so snapshots, saves
// and the hash need nothing more, and the world's trees find what a brush touches.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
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
import :parts;
import :rings;

namespace jounce::destruction {
namespace {

/// A shape that is this many times as long as the brush is halved before it is cut. Otherwise the
/// pieces of a large box would run from each crater to its corners, and every carve would meet
/// them.
constexpr double longest_in_brushes = 3;
/// Points are one if they differ by the brush's rounding and this share of its thickness, up to
/// this many metres.
constexpr double weld_share = 2e-5;
constexpr double widest_weld = 0.0003;
/// Metres. A joint this near to terrain is fastened to it; any other only uses its body.
constexpr float fastening_reach = 0.05f;

/// Convex rings that do not overlap.
struct Brush {
  std::vector<Ring> rings;
  Extent extent;
  double area = 0;
  double weld = 0;

  void add(Ring ring) {
    extent.cover(ring);
    area += area_of(ring);
    rings.push_back(std::move(ring));
  }
  [[nodiscard]] double thickness() const { return area / extent.diagonal(); }
  [[nodiscard]] Aabb box() const { return {rounded(extent.low), rounded(extent.high)}; }

  /// From a frame at `origin` into the body's.
  [[nodiscard]] Brush on(Body body, PrecisePoint origin) const {
    const Point shift = to_local(body, origin);
    const Rotation turn = inverse(body.transform().rotation);
    Brush local;
    for (Ring ring : rings) {
      for (Point& p : ring) p = shift + turned(p, turn);
      local.add(std::move(ring));
    }
    local.weld = std::min(std::max(extent.grain(), local.extent.grain()) + weld_share * thickness(),
                          widest_weld * meter_of(body.world()));
    return local;
  }
  [[nodiscard]] bool bites(const Ring& ring, double depth) const {
    const Extent own = extent_of(ring);
    return std::ranges::any_of(rings, [&](const Ring& cutter) {
      return own.meets(extent_of(cutter)) && gap_between(ring, cutter) < -depth;
    });
  }
  [[nodiscard]] bool bites(Shape shape) const { return bites(lump_of(shape).ring, weld / 4); }
  [[nodiscard]] std::vector<Ring> outside(Ring ring) const {
    std::vector<Ring> left;
    left.push_back(std::move(ring));
    for (const Ring& cutter : rings) subtract(left, cutter, weld / 4);
    return left;
  }
};

std::vector<Geometry> pieces_of(const Geometry& geometry) { return {geometry}; }
std::vector<Geometry> pieces_of(const Outline& outline) {
  const auto polygons = decompose(outline);
  return {polygons.begin(), polygons.end()};
}

template <class Form>
Brush brush_of(const World& world, std::string_view call, const Form& form, const Transform& place,
               PrecisePoint origin) {
  Check check(call);
  enforce(world, check.also(jounce::validate(form))
                     .place("origin", origin, world.precise_range())
                     .within("place.position", place.position, world.precise_range())
                     .within("the length of place.rotation",
                             length(Vec2{place.rotation.cos, place.rotation.sin}), 0.999f, 1.001f));
  Brush brush;
  for (const Geometry& piece : pieces_of(form)) {
    Ring ring = ring_of(Convex(piece), meter_of(world));
    for (Point& p : ring) p = point_of(place.position) + turned(p, place.rotation);
    brush.add(std::move(ring));
  }
  enforce(world, check.that(brush.area > 0, "the brush has no area; a Capsule makes a line"));
  return brush;
}

double total_area(std::span<const Ring> rings) {
  double sum = 0;
  for (const Ring& ring : rings) sum += area_of(ring);
  return sum;
}

void halve(const Ring& ring, const Brush& brush, std::vector<Ring>& parts) {
  const Extent extent = extent_of(ring);
  const Point size = extent.size();
  const double longest =
      longest_in_brushes * std::max(brush.extent.size().x, brush.extent.size().y);
  if (ring.size() == 2 ||
      std::max(size.x, size.y) <= std::max(longest, 64 * (brush.weld + extent.grain())) ||
      !brush.bites(ring, 0))
    return parts.push_back(ring);
  const Line middle{point_of(rounded(extent.center())),
                    size.x > size.y ? Point{1, 0} : Point{0, 1}};
  for (const Ring& half : split(ring, middle, 0)) halve(half, brush, parts);
}

/// The shapes that the brush cuts, once those that are far larger than it have been halved.
std::vector<Shape> narrow_down(std::span<const Shape> bitten, const Brush& brush) {
  std::vector<Shape> near;
  for (const Shape shape : bitten) {
    std::vector<Ring> parts;
    halve(lump_of(shape).ring, brush, parts);
    if (parts.size() == 1) {
      near.push_back(shape);
      continue;
    }
    std::vector<Geometry> geometries;
    for (const Ring& part : parts) append_shapes(part, geometries);
    std::vector<Patch> patches;
    patches.reserve(geometries.size());
    for (Geometry& geometry : geometries)
      patches.push_back({std::move(geometry), shape.definition(), shape.thickness()});
    for (const Shape made : attach(shape.body(), patches)) {
      if (brush.bites(made)) near.push_back(made);
    }
    destroy(shape);
  }
  return near;
}

/// One carve, of any number of bodies.
class Carver {
 public:
  Carver(World& world, Body only, const CarveDef& def) : world_(world), only_(only), def_(def) {
    Check check("CarveDef");
    check.non_negative("largest_loose", def.largest_loose);
    enforce(world, check.region("anchor", def.anchor.value_or(Aabb{})));
  }

  Carving run(const Brush& brush) {
    std::vector<Shape> doomed;
    for (auto& [index, shapes] : candidates(brush)) {
      const Body body = shapes[0].body();
      Brush local = brush.on(body, def_.filter.origin);
      std::erase_if(shapes, [&](Shape shape) { return !local.bites(shape); });
      if (shapes.empty()) continue;
      Job& job = job_of(body);
      job.brush = std::move(local);
      note_fastenings(job);
      for (const Shape shape : narrow_down(shapes, job.brush)) doomed.push_back(shape);
    }
    const auto allowed = [&](Shape shape) { return may_cut(shape); };
    LooseParts parts(doomed, def_, allowed);
    cut(doomed, parts);
    const double dust = thinnest_for(std::min(brush.thickness(), thickest_), meter_of(world_));
    for (std::vector<Shape>& part : parts.find()) drop(part, dust);
    for (auto& [index, job] : jobs_) finish(job);
    return std::move(result_);
  }

 private:
  struct Job {
    Division division;
    Brush brush{};  // with no rings, if the body only lost a loose part
    double area = 0;
    bool any_solid_cut = false;
    bool any_solid_made = false;
    std::vector<Joint> fastened{};  // within the brush
  };

  Job& job_of(Body body) {
    const auto found = jobs_.find(body.index());
    if (found != jobs_.end()) return found->second;
    return jobs_.emplace(body.index(), Job{Division(body)}).first->second;
  }

  [[nodiscard]] bool may_cut(Shape shape) const {
    const QueryFilter& filter = def_.filter;
    const Body body = shape.body();
    return (only_ == Body{} || body == only_) && body != filter.ignore && can_be_cut(body) &&
           (shape.filter().category & filter.mask) != 0 && (filter.sensors || !shape.sensor()) &&
           (!filter.accept || filter.accept(shape));
  }

  /// By body.
  [[nodiscard]] std::map<std::uint32_t, std::vector<Shape>> candidates(const Brush& brush) const {
    const auto margin = static_cast<float>(brush.extent.grain());
    const Results<Shape> near =
        only_ == Body{} ? world_.overlap_aabb(inflate(brush.box(), margin),
                                              {.sensors = true, .origin = def_.filter.origin})
                        : shapes_near(only_, brush.on(only_, def_.filter.origin).extent, 0);
    std::map<std::uint32_t, std::vector<Shape>> found;
    for (const Shape shape : near) {
      if (may_cut(shape)) found[shape.body().index()].push_back(shape);
    }
    return found;
  }

  [[nodiscard]] bool holds(Body body, PrecisePoint anchor) const {
    return nearest_solid(body, anchor, fastening_reach * meter_of(world_)).has_value();
  }

  void note_fastenings(Job& job) const {
    const Body body = job.division.body();
    for (const Joint joint : body.joints()) {
      const JointType type = joint.type();
      if (type == JointType::filter || type == JointType::friction || type == JointType::gear ||
          type == JointType::motor)
        continue;
      const Point at = to_local(body, anchor_on(body, joint));
      if (job.brush.extent.meets({at, at}, fastening_reach * meter_of(world_)) &&
          holds(body, anchor_on(body, joint)))
        job.fastened.push_back(joint);
    }
  }

  void cut(std::span<const Shape> doomed, LooseParts& parts) {
    // By body and family.
    std::map<std::pair<std::uint32_t, std::size_t>, Leftovers> heaps;
    for (std::size_t i = 0; i < doomed.size(); ++i) {
      Job& job = job_of(doomed[i].body());
      const Lump lump = lump_of(doomed[i]);
      std::vector<Ring> left = job.brush.outside(lump.ring);
      const double area = area_of(lump.ring);
      job.area += area - total_area(left);
      job.any_solid_cut = job.any_solid_cut || !doomed[i].sensor();
      thickest_ = std::max(thickest_, area / lump.extent.diagonal());
      heaps[{doomed[i].body().index(), parts.family_of(i)}].add(doomed[i], std::move(left));
    }
    for (const auto& [key, leftovers] : heaps) {
      Job& job = jobs_.at(key.first);
      for (const Shape made : attach(job.division.body(), leftovers.patches(job.brush.weld))) {
        parts.add(made, key.second);
        job.any_solid_made = job.any_solid_made || !made.sensor();
      }
    }
    for (const Shape shape : doomed) destroy(shape);
  }

  /// Each body's share of a loose part becomes a body.
  void drop(std::vector<Shape>& part, double dust) {
    std::ranges::sort(part, {}, [](Shape s) { return std::pair(s.body().index(), s.index()); });
    for (auto first = part.begin(); first != part.end();) {
      const Body body = first->body();
      const auto last = std::find_if(first, part.end(), [&](Shape s) { return s.body() != body; });
      drop(job_of(body), {first, last}, dust);
      first = last;
    }
  }

  void drop(Job& job, std::span<const Shape> shapes, double dust) {
    const Body body = job.division.body();
    Extent extent;
    double bulk = 0;
    double area = 0;
    std::vector<Patch> patches;
    for (const Shape shape : shapes) {
      const Ring ring = lump_of(shape).ring;
      extent.cover(ring);
      bulk += bulk_of(ring, meter_of(world_));
      area += area_of(ring);
      patches.push_back(patch_of(shape));
    }
    if (bulk < dust * extent.diagonal() && !job.brush.rings.empty()) {
      job.area += area;
      for (const Shape shape : shapes) destroy(shape);
    } else if (shapes.size() == body.shape_count()) {
      job.division.loosen();
      result_.loose.push_back(body);
      report(SplitOff{body, body});
    } else {
      const Body piece = job.division.add_piece(std::move(patches), BodyType::dynamic);
      result_.loose.push_back(piece);
      for (const Shape shape : shapes) destroy(shape);
      for (const Shape sensor : shapes_near(body, extent, fastening_reach * meter_of(world_))) {
        if (sensor.sensor()) job.division.offer(sensor);
      }
    }
  }

  void finish(Job& job) {
    const Body body = job.division.body();
    const bool terrain = body.type() == BodyType::fixed;
    job.division.finish(false, terrain ? fastening_reach * meter_of(world_) : unlimited);
    for (const Joint joint : job.fastened) {
      if (!joint.valid()) continue;
      for (const Body piece : job.division.pieces()) {
        if ((joint.a() != piece && joint.b() != piece) || holds(piece, anchor_on(piece, joint)))
          continue;
        joint.destroy();
        break;
      }
    }
    if (job.brush.rings.empty()) return;
    result_.area += static_cast<float>(job.area);
    report(Reshaped{body, job.brush.box(), static_cast<float>(-job.area)});
    if (body.type() != BodyType::dynamic || job.any_solid_made) return;
    if (body.shape_count() == 0 ||
        (job.any_solid_cut && std::ranges::all_of(body.shapes(), &Shape::sensor)))
      body.destroy();
  }

  World& world_;
  Body only_;
  const CarveDef& def_;
  std::map<std::uint32_t, Job> jobs_;  // by the body's index
  double thickest_ = 0;                // of the shapes that are cut
  Carving result_;
};

template <class Form>
Carving carve_with(World& world, Body only, const Form& form, const CarveDef& def) {
  const StandardFloats floats;
  const Brush brush = brush_of(world, "carve", form, def.place, def.filter.origin);
  return floats.settled(Carver(world, only, def).run(brush));
}

ShapeDef material_near(Body body, const Brush& brush) {
  const PrecisePoint center = to_world(body, brush.extent.center());
  // The world's trees make a near search cheap, and only a body that is far away is read whole.
  const auto size = static_cast<float>(brush.extent.diagonal());
  for (const float reach : {size / 8, size, 4 * size, 16 * size, unlimited}) {
    if (const auto hit = nearest_solid(body, center, reach)) return hit->shape.definition();
  }
  return {};
}

void leave_room(std::vector<Ring>& rings, Body body, const Brush& brush) {
  const auto reach = static_cast<float>(brush.extent.diagonal() / 2);
  const QueryFilter others{.ignore = body, .origin = to_world(body, brush.extent.center())};
  for (const Shape shape : body.world().overlap_aabb(inflate({}, reach), others)) {
    if (shape.body().type() != BodyType::fixed)
      subtract(rings, lump_on(body, shape).ring, brush.weld / 4);
  }
}

template <class Form>
float fill_with(Body body, const Form& form, const FillDef& def) {
  const StandardFloats floats;
  const World& world = world_for(body, "fill");
  const Brush brush = brush_of(world, "fill", form, def.place, def.origin).on(body, def.origin);
  const ShapeDef material = def.shape ? *def.shape : material_near(body, brush);
  Check check("fill");
  enforce(world, check.also(jounce::validate(material))
                     .that(!material.one_way || material.one_way_normal != Vec2{} ||
                               world.gravity() != Vec2{},
                           "one_way needs a one_way_normal in a world without gravity")
                     .within("the brush's least corner on the body", brush.box().min, world.range())
                     .within("its greatest corner", brush.box().max, world.range()));

  std::vector<Ring> added = brush.rings;
  std::vector<Shape> alike;
  for (const Shape shape : shapes_near(body, brush.extent, 0)) {
    const Ring ring = lump_of(shape).ring;
    if (shape.sensor() != material.sensor || ring.size() == 2 || !brush.bites(shape)) continue;
    subtract(added, ring, brush.weld / 4);
    // Tiles and round shapes are better left as they are.
    if (are_alike(shape.definition(), material) && !shape.in_grid() && shape.convex().radius == 0)
      alike.push_back(shape);
  }
  if (def.around_bodies) leave_room(added, body, brush);
  const double area = total_area(added);
  if (area <= brush.weld * brush.extent.diagonal()) return 0;

  Division division(body);
  Leftovers leftovers;
  leftovers.add(material, static_cast<float>(brush.thickness()), std::move(added));
  // What is there already is meshed afresh with it, so that many fills leave no slivers.
  const std::vector<Shape> merged = narrow_down(alike, brush);
  for (const Shape shape : merged)
    leftovers.add(material, shape.thickness(), {lump_of(shape).ring});
  attach(body, leftovers.patches(brush.weld));
  for (const Shape shape : merged) destroy(shape);
  division.finish(false);
  report(Reshaped{body, brush.box(), static_cast<float>(area)});
  return floats.settled(static_cast<float>(area));
}

}  // namespace

Carving carve(Body body, const Geometry& brush, const CarveDef& def) {
  return carve_with(world_for(body, "carve"), body, brush, def);
}
Carving carve(Body body, const Outline& brush, const CarveDef& def) {
  return carve_with(world_for(body, "carve"), body, brush, def);
}
Carving carve(World& world, const Geometry& brush, const CarveDef& def) {
  return carve_with(world, {}, brush, def);
}
Carving carve(World& world, const Outline& brush, const CarveDef& def) {
  return carve_with(world, {}, brush, def);
}

float fill(Body body, const Geometry& brush, const FillDef& def) {
  return fill_with(body, brush, def);
}
float fill(Body body, const Outline& brush, const FillDef& def) {
  return fill_with(body, brush, def);
}

}  // namespace jounce::destruction
