// Adding shapes to bodies, and using them.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/enumerate.hpp>
#include <range/v3/view/transform.hpp>
#include <string_view>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :body_state;
import :contact_record;
import :contacts;
import :cores;
import :edits;
import :mass;
import :shapes;
import :table;
import :world_impl;

namespace jounce {
namespace {

/// More than fit in memory as shapes.
constexpr std::int64_t max_chain_points = 1 << 24;

Check& check_density(Check& check, float density) {
  return check.non_negative("density", density, max_density);
}

Check& check_material(Check& check, const Material& m) {
  for (const std::optional<Mixing> rule : {m.friction_mixing, m.restitution_mixing})
    check.count("a material's mixing", static_cast<int>(rule.value_or(Mixing::average)), 0,
                static_cast<int>(Mixing::product));
  return check.non_negative("material.friction", m.friction, max_friction)
      .non_negative("material.restitution", m.restitution, max_restitution)
      .non_negative("material.rolling_resistance", m.rolling_resistance, max_friction)
      .within("material.surface_speed", m.surface_speed, -max_surface_speed, max_surface_speed);
}

std::size_t segment_count(const Chain& chain) { return chain.points.size() - (chain.loop ? 0 : 1); }

Segment segment_of(const Chain& chain, std::size_t i) {
  return {chain.points[i], chain.points[(i + 1) % chain.points.size()], chain.one_sided};
}

Convex checked_convex(const WorldImpl& w, const Geometry& geometry) {
  // The constructor throws for itself, but would not call the world's handler.
  if (w.tuning.settings.on_error != nullptr) w.guard.enforce(validate(geometry));
  Convex convex(geometry);
  const Aabb box = bounds(convex);
  w.guard.enforce(Check("Geometry")
                      .within("its least corner", box.min, w.tuning.range)
                      .within("its greatest corner", box.max, w.tuning.range));
  return convex;
}

Shape attach(WorldImpl& w, Index body, const Geometry& geometry, const Convex& convex,
             const ShapeDef& def) {
  ShapeRecord record = shape_record_for(w, body, def);
  set_sidedness(record, geometry);
  const Index shape = w.shapes.add(body, w.shapes.edit_cores().acquire(convex), record);
  register_shape(w, shape);
  return w.shapes.handle(shape);
}

void depenetrate_if_asked(WorldImpl& w, Index body) {
  if (w.bodies[body].flags.depenetrating) depenetrate(w, body);
}

/// Adds all the pieces, or none.
template <class Piece, class DefOf>
Results<Shape> attach_all(WorldImpl& w, Index body, const std::vector<Piece>& pieces,
                          DefOf def_of) {
  const auto checked = [&](const Piece& piece) { return checked_convex(w, piece); };
  const auto convexes =
      pieces | ranges::views::transform(checked) | ranges::to<std::vector<Convex>>();
  Results<Shape> shapes;
  for (const auto& [i, piece] : ranges::views::enumerate(pieces))
    shapes.push_back(attach(w, body, piece, convexes[i], def_of(i)));
  depenetrate_if_asked(w, body);
  return shapes;
}

void change_shape_mass(WorldImpl& w, Index shape, FunctionRef<void()> change) {
  withdraw_shape_mass(w.tuning, w.shapes, w.bodies, shape);
  change();
  deposit_shape_mass(w.tuning, w.shapes, w.bodies, shape);
  settle_mass(w.tuning, w.shapes, w.bodies, w.shapes.body(shape));
}

void change_core(WorldImpl& w, Index shape, Index core, bool thickened) {
  w.shapes.edit(shape).thickened = thickened;
  change_shape_mass(w, shape, [&] { w.shapes.replace_core(shape, core); });
  w.broad_phase.fit(shape);
  update_shape_contacts(w, shape);
}

const ShapeRecord& record_of(const Shape& shape, std::string_view call) {
  return reading(shape, call).shapes[shape.index()];
}

WorldImpl& writing_own(const Shape& shape, std::string_view call) {
  WorldImpl& w = writing(shape, call);
  w.guard.enforce(Check(call).that(!w.shapes[shape.index()].tile,
                                   "the shape belongs to a tile grid; use TileGrid::set_tile"));
  return w;
}

}  // namespace

std::optional<Error> validate(const ShapeDef& def) {
  const StandardFloats floats;
  Check check("ShapeDef");
  return check_material(check_density(check, def.density), def.material)
      .finite("one_way_normal", def.one_way_normal)
      .positive("max_impulse", def.max_impulse)
      .error();
}

void enforce_shape_def(const WorldImpl& w, const ShapeDef& def) {
  w.guard.enforce(validate(def));
  const bool has_side = def.one_way_normal != Vec2{} || w.tuning.settings.gravity != Vec2{};
  w.guard.enforce(Check("ShapeDef")
                      .that(!def.one_way || has_side,
                            "one_way needs a one_way_normal in a world without gravity"));
}

std::optional<Error> validate(const Chain& chain) {
  const StandardFloats floats;
  Check check("Chain");
  check.count("the number of points", static_cast<std::int64_t>(chain.points.size()),
              chain.loop ? 3 : 2, max_chain_points);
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
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::add_shape");
  enforce_shape_def(w, def);
  const Shape shape = attach(w, index(), geometry, checked_convex(w, geometry), def);
  depenetrate_if_asked(w, index());
  return shape;
}

Results<Shape> Body::add_chain(const Chain& chain, const ShapeDef& def) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::add_chain");
  enforce_shape_def(w, def);
  w.guard.enforce(validate(chain));
  std::vector<Segment> segments(segment_count(chain));
  for (std::size_t i = 0; i < segments.size(); ++i) segments[i] = segment_of(chain, i);
  return attach_all(w, index(), segments, [&](std::size_t i) {
    ShapeDef own = def;
    if (!chain.materials.empty()) own.material = chain.materials[i];
    return own;
  });
}

Results<Shape> Body::add_outline(const Outline& outline, const ShapeDef& def) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::add_outline");
  enforce_shape_def(w, def);
  if (w.tuning.settings.on_error != nullptr) w.guard.enforce(validate(outline));
  return attach_all(w, index(), decompose(outline), [&](std::size_t) { return def; });
}

bool Shape::valid() const { return is_valid(*this); }

void Shape::destroy() const {
  const StandardFloats floats;
  WorldImpl& w = writing_own(*this, "Shape::destroy");
  const Index body = w.shapes.body(index());
  withdraw_shape_mass(w.tuning, w.shapes, w.bodies, index());
  destroy_shape(w, index());
  settle_mass(w.tuning, w.shapes, w.bodies, body);
}

Body Shape::body() const {
  const WorldImpl& w = reading(*this, "Shape::body");
  return w.bodies.handle(w.shapes.body(index()));
}

ShapeDef Shape::definition() const {
  const ShapeRecord& record = record_of(*this, "Shape::definition");
  return {.density = record.density,
          .material = record.material,
          .filter = record.filter,
          .sensor = record.sensor,
          .one_way = record.one_way,
          .one_way_normal = record.one_way ? record.solid_side : Vec2{},
          .pre_solve = record.pre_solve,
          .user_data = record.user_data,
          .max_impulse = record.max_impulse};
}

bool Shape::in_grid() const { return record_of(*this, "Shape::in_grid").tile; }

void Shape::leave_grid() const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Shape::leave_grid");
  if (w.shapes[index()].tile) release_from_grid(w, index());
}

ConvexView Shape::convex() const { return reading(*this, "Shape::convex").shapes.convex(index()); }

void Shape::set_geometry(const Geometry& geometry) const {
  const StandardFloats floats;
  WorldImpl& w = writing_own(*this, "Shape::set_geometry");
  const Index core = w.shapes.edit_cores().acquire(checked_convex(w, geometry));
  set_sidedness(w.shapes.edit(index()), geometry);
  change_core(w, index(), core, false);
}

float Shape::thickness() const {
  const StandardFloats floats;
  return floats.settled(2 * reading(*this, "Shape::thickness").shapes.min_extent(index()));
}

void Shape::set_thickness(float thickness) const {
  const StandardFloats floats;
  WorldImpl& w = writing_own(*this, "Shape::set_thickness");
  const ConvexView own = w.shapes.convex(index());
  w.guard.enforce(Check("Shape::set_thickness")
                      .non_negative("thickness", thickness, w.tuning.settings.units_per_meter)
                      .that(own.corners.size() > 2 || own.radius > 0, "a segment has none"));
  const float given = thickness > 0 ? std::max(thickness / 2, min_extent_of(own)) : 0;
  if (given == w.shapes.given_extent(index())) return;
  const SmallVector<Corner, kernel::max_corners> corners = own.corners;  // the view will dangle
  change_core(w, index(), w.shapes.edit_cores().acquire({corners, own.radius}, given), given > 0);
}

Aabb Shape::bounds() const { return bounds_from({}); }

Aabb Shape::bounds_from(PrecisePoint origin) const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Shape::bounds");
  return floats.settled(
      jounce::bounds(w.shapes.convex(index()), w.shapes.pose_from(origin, index())));
}

bool Shape::contains(Vec2 world_point) const {
  const StandardFloats floats;
  return floats.settled(precise_contains(PrecisePoint::from(world_point)));
}

bool Shape::precise_contains(PrecisePoint point) const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Shape::contains");
  w.guard.enforce(Check("Shape::contains").place("world_point", point));
  return floats.settled(jounce::contains(w.shapes.convex(index()),
                                         to_local(w.bodies[w.shapes.body(index())], point)));
}

float Shape::density() const { return record_of(*this, "Shape::density").density; }

void Shape::set_density(float density) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Shape::set_density");
  Check check("Shape::set_density");
  w.guard.enforce(check_density(check, density));
  change_shape_mass(w, index(), [&] { w.shapes.edit(index()).density = density; });
  w.sleep.wake(w.shapes.body(index()));
}

Material Shape::material() const { return record_of(*this, "Shape::material").material; }

void Shape::set_material(const Material& material) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Shape::set_material");
  Check check("Shape::set_material");
  w.guard.enforce(check_material(check, material));
  w.shapes.edit(index()).material = material;
  update_shape_contacts(w, index());
}

float Shape::max_impulse() const { return record_of(*this, "Shape::max_impulse").max_impulse; }

void Shape::set_max_impulse(float impulse) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Shape::set_max_impulse");
  w.guard.enforce(Check("Shape::set_max_impulse").positive("impulse", impulse));
  w.shapes.edit(index()).max_impulse = impulse;
  update_shape_contacts(w, index());
}

Filter Shape::filter() const { return record_of(*this, "Shape::filter").filter; }

void Shape::set_filter(const Filter& filter) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Shape::set_filter");
  w.shapes.edit(index()).filter = filter;
  refilter_shape(w, index());
}

std::uint64_t Shape::user_data() const { return record_of(*this, "Shape::user_data").user_data; }
void Shape::set_user_data(std::uint64_t data) const {
  writing(*this, "Shape::set_user_data").shapes.edit(index()).user_data = data;
}
bool Shape::sensor() const { return record_of(*this, "Shape::sensor").sensor; }
bool Shape::one_way() const { return record_of(*this, "Shape::one_way").one_way; }

std::optional<Vec2> Shape::solid_side() const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Shape::solid_side");
  if (!w.shapes[index()].sided()) return std::nullopt;
  return floats.settled(w.shapes.solid_side(index()));
}

Results<Shape> Shape::overlaps() const {
  const WorldImpl& w = reading(*this, "Shape::overlaps");
  Results<Shape> all;
  w.contacts.for_each_of_shape(index(), [&](Index slot, Index end) {
    const ContactPair& pair = w.contacts.pair(slot);
    if (has(pair, PairFlag::sensor) && has(pair, PairFlag::touching))
      all.push_back(w.shapes.handle(end == 0 ? pair.shape_b : pair.shape_a));
  });
  std::ranges::sort(all, {}, &Shape::index);
  return all;
}

Separation separation(Shape a, Shape b) {
  const StandardFloats floats;
  return floats.settled(separation_from({}, a, b));
}

Separation separation_from(PrecisePoint origin, Shape a, Shape b) {
  const StandardFloats floats;
  const WorldImpl& w = reading(a, "separation");
  w.guard.enforce(Check("separation")
                      .that(&reading(b, "separation") == &w, "a and b belong to different worlds"));
  const PrecisePoint center = w.bodies[w.shapes.body(b.index())].center;
  const Separation nearest = w.shapes.separation_from(center, a.index(), b.index());
  return floats.settled(Separation{nearest.distance, nearest.normal,
                                   center + nearest.point_a - origin,
                                   center + nearest.point_b - origin});
}

}  // namespace jounce
