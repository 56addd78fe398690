// Adding shapes to bodies, and using them.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

Check& check_density(Check& check, float density) {
  return check.non_negative("density", density, 1e9f);
}

Check& check_material(Check& check, const Material& m) {
  return check.non_negative("material.friction", m.friction, 1000)
      .non_negative("material.restitution", m.restitution, 10)
      .non_negative("material.rolling_resistance", m.rolling_resistance, 1000)
      .within("material.surface_speed", m.surface_speed, -1e9f, 1e9f);
}

std::size_t segment_count(const Chain& chain) { return chain.points.size() - (chain.loop ? 0 : 1); }

Segment segment_of(const Chain& chain, std::size_t i) {
  return {chain.points[i], chain.points[(i + 1) % chain.points.size()], chain.one_sided};
}

Convex checked_convex(const WorldImpl& s, const Geometry& geometry) {
  // The constructor throws for itself, but would not call the world's handler.
  if (s.settings.on_error != nullptr) s.enforce(validate(geometry));
  Convex convex(geometry);
  const Aabb box = bounds(convex);
  s.enforce(Check("Geometry")
                .within("its least corner", box.min, s.tuning.range)
                .within("its greatest corner", box.max, s.tuning.range));
  return convex;
}

Shape attach(WorldImpl& s, Index body, const Geometry& geometry, const Convex& convex,
             const ShapeDef& def) {
  ShapeRecord record = shape_record(s, body, def);
  set_sidedness(record, geometry);
  return shape_handle(s, create_shape(s, body, acquire_core(s, convex), record));
}

void settle(WorldImpl& s, Index body) {
  if (s.motions[body].settling) resolve_overlaps(s, body);
}

/// Adds all the pieces, or none.
template <class Piece, class DefOf>
Results<Shape> attach_all(WorldImpl& s, Index body, const std::vector<Piece>& pieces,
                          DefOf def_of) {
  std::vector<Convex> convexes;
  convexes.reserve(pieces.size());
  for (const Piece& piece : pieces) convexes.push_back(checked_convex(s, piece));
  Results<Shape> shapes;
  for (std::size_t i = 0; i < pieces.size(); ++i)
    shapes.push_back(attach(s, body, pieces[i], convexes[i], def_of(i)));
  settle(s, body);
  return shapes;
}

const ShapeRecord& record_of(const Shape& shape, std::string_view call) {
  return reading(shape, call).shapes[shape.index()];
}

WorldImpl& writing_own(const Shape& shape, std::string_view call) {
  WorldImpl& s = writing(shape, call);
  s.enforce(Check(call).that(!s.shapes[shape.index()].tile,
                             "the shape belongs to a tile grid; use TileGrid::set_tile"));
  return s;
}

}  // namespace

std::optional<Error> validate(const ShapeDef& def) {
  Check check("ShapeDef");
  return check_material(check_density(check, def.density), def.material)
      .finite("one_way_normal", def.one_way_normal)
      .error();
}

void enforce_shape_def(const WorldImpl& s, const ShapeDef& def) {
  s.enforce(validate(def));
  const bool has_side = def.one_way_normal != Vec2{} || s.settings.gravity != Vec2{};
  s.enforce(Check("ShapeDef")
                .that(!def.one_way || has_side,
                      "one_way needs a one_way_normal in a world without gravity"));
}

std::optional<Error> validate(const Chain& chain) {
  Check check("Chain");
  check.count("the number of points", static_cast<std::int64_t>(chain.points.size()),
              chain.loop ? 3 : 2, 1 << 24);
  if (check.error()) return check.error();
  if (!chain.materials.empty() && chain.materials.size() != segment_count(chain)) {
    check.refuse("the number of materials", chain.materials.size(),
                 join({"0, or one for each of the ", segment_count(chain), " segments"}));
  }
  for (const Material& material : chain.materials) check_material(check, material);
  for (std::size_t i = 0; i < segment_count(chain); ++i) {
    if (const auto error = validate(segment_of(chain, i)))
      check.refuse(join({"segment ", i, ": ", error->what()}));
  }
  return check.error();
}

Shape Body::add_shape(const Geometry& geometry, const ShapeDef& def) const {
  WorldImpl& s = writing(*this, "Body::add_shape");
  enforce_shape_def(s, def);
  const Shape shape = attach(s, index(), geometry, checked_convex(s, geometry), def);
  settle(s, index());
  return shape;
}

Results<Shape> Body::add_chain(const Chain& chain, const ShapeDef& def) const {
  WorldImpl& s = writing(*this, "Body::add_chain");
  enforce_shape_def(s, def);
  s.enforce(validate(chain));
  std::vector<Segment> segments(segment_count(chain));
  for (std::size_t i = 0; i < segments.size(); ++i) segments[i] = segment_of(chain, i);
  return attach_all(s, index(), segments, [&](std::size_t i) {
    ShapeDef own = def;
    if (!chain.materials.empty()) own.material = chain.materials[i];
    return own;
  });
}

Results<Shape> Body::add_outline(const Outline& outline, const ShapeDef& def) const {
  WorldImpl& s = writing(*this, "Body::add_outline");
  enforce_shape_def(s, def);
  if (s.settings.on_error != nullptr) s.enforce(validate(outline));
  return attach_all(s, index(), decompose(outline), [&](std::size_t) { return def; });
}

bool Shape::valid() const { return Access::valid(*this); }

void Shape::destroy() const {
  WorldImpl& s = writing_own(*this, "Shape::destroy");
  const Index body = s.proxies[index()].body;
  destroy_shape(s, index());
  recount_mass(s, body);
}

Body Shape::body() const {
  const WorldImpl& s = reading(*this, "Shape::body");
  return body_handle(s, s.proxies[index()].body);
}

ConvexView Shape::convex() const { return reading(*this, "Shape::convex").convex(index()); }

void Shape::set_geometry(const Geometry& geometry) const {
  WorldImpl& s = writing_own(*this, "Shape::set_geometry");
  const Index core = acquire_core(s, checked_convex(s, geometry));
  set_sidedness(s.shapes.edit(index()), geometry);
  reshape(s, index(), core);
}

Aabb Shape::bounds() const {
  const WorldImpl& s = reading(*this, "Shape::bounds");
  return jounce::bounds(s.convex(index()), s.pose_of(index()));
}

bool Shape::contains(Vec2 world_point) const {
  const WorldImpl& s = reading(*this, "Shape::contains");
  s.enforce(Check("Shape::contains").finite("world_point", world_point));
  return jounce::contains(s.convex(index()), s.pose_of(index()).to_local(world_point));
}

float Shape::density() const { return record_of(*this, "Shape::density").density; }

void Shape::set_density(float density) const {
  WorldImpl& s = writing(*this, "Shape::set_density");
  Check check("Shape::set_density");
  s.enforce(check_density(check, density));
  s.shapes.edit(index()).density = density;
  recount_mass(s, s.proxies[index()].body);
  wake_body(s, s.proxies[index()].body);
}

Material Shape::material() const { return record_of(*this, "Shape::material").material; }

void Shape::set_material(const Material& material) const {
  WorldImpl& s = writing(*this, "Shape::set_material");
  Check check("Shape::set_material");
  s.enforce(check_material(check, material));
  s.shapes.edit(index()).material = material;
  redescribe_shape(s, index());
}

Filter Shape::filter() const { return record_of(*this, "Shape::filter").filter; }

void Shape::set_filter(const Filter& filter) const {
  WorldImpl& s = writing(*this, "Shape::set_filter");
  s.shapes.edit(index()).filter = filter;
  refilter_shape(s, index());
}

std::uint64_t Shape::user_data() const { return record_of(*this, "Shape::user_data").user_data; }
void Shape::set_user_data(std::uint64_t data) const {
  writing(*this, "Shape::set_user_data").shapes.edit(index()).user_data = data;
}
bool Shape::sensor() const { return record_of(*this, "Shape::sensor").sensor; }
bool Shape::one_way() const { return record_of(*this, "Shape::one_way").one_way; }

std::optional<Vec2> Shape::solid_side() const {
  const WorldImpl& s = reading(*this, "Shape::solid_side");
  const ShapeRecord& record = s.shapes[index()];
  if (!record.one_way && !record.one_sided) return std::nullopt;
  return s.pose_of(index()).rotation * record.solid_side;
}

Results<Shape> Shape::overlaps() const {
  const WorldImpl& s = reading(*this, "Shape::overlaps");
  Results<Shape> all;
  s.for_each_contact(s.proxies[index()].body, [&](Index slot, Index end) {
    const Pair& pair = s.pairs[slot];
    if (!has(pair, PairFlag::sensor) || !has(pair, PairFlag::touching) ||
        (end == 0 ? pair.shape_a : pair.shape_b) != index())
      return;
    all.push_back(shape_handle(s, end == 0 ? pair.shape_b : pair.shape_a));
  });
  std::ranges::sort(all, {}, &Shape::index);
  return all;
}

Separation separation(Shape a, Shape b) {
  const WorldImpl& s = reading(a, "separation");
  s.enforce(Check("separation")
                .that(&reading(b, "separation") == &s, "a and b belong to different worlds"));
  return s.separation_of(a.index(), b.index());
}

}  // namespace jounce
