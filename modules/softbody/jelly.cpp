// The soft body's public face.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.softbody;

import jounce.check;
import :anatomy;
import :jellies;

namespace jounce::softbody {
namespace {

// Limits that no game comes near, and that keep products of these values finite.
constexpr float min_stiffness = 1e-3f, max_stiffness = 1e12f, max_poisson_ratio = 0.9f;
constexpr float max_damping = 1e6f, max_density = 1e9f, max_angle = 1e6f;
constexpr float min_tear_strain = 0.01f, max_tear_strain = 10;

void enforce(const World& world, const std::optional<Error>& problem) {
  if (problem) world.raise(*problem);
}

BodyDef body_def_of(const JellyDef& def) {
  return {.position = def.position,
          .angle = def.angle,
          .velocity = def.velocity,
          .angular_velocity = def.angular_velocity,
          .linear_damping = def.linear_damping,
          .gravity_scale = def.gravity_scale,
          .enabled = false,
          .name = def.name,
          .user_data = def.user_data,
          .origin = def.origin};
}

/// Checks that it can be put there, with room to turn.
std::optional<Error> problem_with_place(std::string_view call, const World& world,
                                        PrecisePoint place, std::span<const Vec2> points) {
  const Aabb box = bounds_of(points);
  const float reach = length(max(-box.min, box.max));
  return Check(call)
      .non_negative("its size", reach, world.range() / 4)
      .place("its position", place, world.precise_range() - 4 * reach)
      .error();
}

/// A point of the world, in a layout's frame.
Vec2 point_in(const Layout& layout, const Record& record, std::string_view call, Vec2 point,
              PrecisePoint origin) {
  const World& world = record.owner.world();
  enforce(world, Check(call).place("the point", origin + point, world.precise_range()).error());
  return origin + point - layout.origin;
}

/// Adds the motion of a rigid body, about the centre of mass.
void add_motion(Record& record, std::string_view call, Vec2 velocity, float spin) {
  const Layout layout = record.layout();
  const Vec2 center = record.anatomy->mean_of(layout.points);
  std::vector<Vec2> velocities = record.velocities();
  Check check(call);
  for (Index i = 0; i < size_of(velocities); ++i) {
    velocities[i] += velocity + perp(layout.points[i] - center) * spin;
    check.within("the velocity that it gives", velocities[i], record.owner.world().range());
  }
  enforce(record.owner.world(),
          check.within("the spin that it gives", spin, -max_angle, max_angle).error());
  for (Index i = 0; i < size_of(velocities); ++i) record.nodes[i].velocity = velocities[i];
  record.move_with(layout);
}

Results<Joint> pin_nodes(Jellies& jellies, const Record& record, std::string_view call,
                         std::span<const Body> nodes, Body to) {
  World& world = jellies.world();
  enforce(
      world,
      Check(call)
          .that(to == Body{} || (to.valid() && &to.world() == &world),
                "the body to pin it to is stale, or of another world")
          .that(to == Body{} || jellies.find(to) == nullptr || jellies.find(to)->owner != to,
                "a soft body's body() holds nothing; pin it to a node")
          .that(std::ranges::find(nodes, to) == nodes.end(), "a node cannot be pinned to itself")
          .error());
  Results<Joint> pins;
  for (const Body node : nodes) pins.push_back(jellies.pin(node, to));
  if (!pins.empty()) jellies.exempt(record, pins[0]);
  return pins;
}

}  // namespace

std::optional<Error> validate(const Substance& substance) {
  const StandardFloats floats;
  return Check("Substance")
      .within("stiffness", substance.stiffness, min_stiffness, max_stiffness)
      .non_negative("poisson_ratio", substance.poisson_ratio, max_poisson_ratio)
      .non_negative("damping", substance.damping, max_damping)
      .within("tear_strain", substance.tear_strain.value_or(1), min_tear_strain, max_tear_strain)
      .error();
}

std::optional<Error> validate(const JellyDef& def) {
  const StandardFloats floats;
  return Check("JellyDef")
      .positive("density", def.density, max_density)
      .positive("spacing", def.spacing.value_or(1))
      .within("angular_velocity", def.angular_velocity, -max_angle, max_angle)
      .also(validate(def.substance))
      .also(validate(body_def_of(def)))
      .also(validate(ShapeDef{.material = def.material}))
      .error();
}

Jelly add_jelly(World& world, const Outline& outline, const JellyDef& def) {
  const StandardFloats floats;
  enforce(world, validate(def));
  enforce(world, validate(outline));
  enforce(world, problem_with_place("add_jelly", world, def.origin + def.position,
                                    {outline.points.begin(), outline.points.size()}));
  std::optional mesh = triangulate(outline, def.spacing);
  if (!mesh)
    world.raise(
        Error(join({"add_jelly: no mesh of up to ", max_nodes,
                    " nodes fits the outline; give it a wider spacing, or fewer details"})));
  const float meter = world.settings().units_per_meter;
  Check check("add_jelly");
  check.positive("spacing", mesh->spacing, world.range());
  std::optional anatomy = Anatomy::of(std::move(*mesh), def.density / (meter * meter));
  enforce(
      world,
      check
          .that(
              anatomy.has_value(),
              "its size, density and spacing give a triangle a mass that is not from 3e-8 to 3e14")
          .error());

  Record record{{.substance = def.substance, .material = def.material, .filter = def.filter},
                std::make_shared<const Anatomy>(std::move(*anatomy))};
  Layout layout{def.origin + def.position, record.anatomy->mesh.points};
  const Rotation rotation = Rotation::from_angle(def.angle);
  for (Vec2& point : layout.points) point = rotation * point;
  const Vec2 center = record.anatomy->mean_of(layout.points);
  for (const Vec2 point : layout.points) {
    record.nodes.push_back(
        {.velocity = def.velocity + perp(point - center) * def.angular_velocity});
    check.within("a node's velocity", record.nodes.back().velocity, world.range());
  }
  enforce(world, check.error());
  record.skin.resize(record.anatomy->edges.size());
  record.memories.resize(record.anatomy->elements.size());
  record.owner = world.add_body({.enabled = false, .name = def.name, .user_data = def.user_data});
  record.build(layout, {.linear_damping = def.linear_damping, .gravity_scale = def.gravity_scale});
  return Jellies::of(world).add(std::move(record));
}

Jelly add_jelly(World& world, const Geometry& geometry, const JellyDef& def) {
  const StandardFloats floats;
  enforce(world, Check("add_jelly")
                     .also(validate(def))
                     .also(validate(geometry))
                     .that(!std::holds_alternative<Segment>(geometry), "a Segment has no area")
                     .error());
  return add_jelly(world, outline_of(geometry, def.spacing), def);
}

std::optional<Jelly> jelly_of(Body body) {
  Jellies* all = body.valid() ? Jellies::in(body.world()) : nullptr;
  const Record* record = all != nullptr ? all->find(body) : nullptr;
  return record != nullptr ? std::optional(all->handle_of(*record)) : std::nullopt;
}

std::optional<Jelly> jelly_at(const World& world, Vec2 point, PrecisePoint origin) {
  for (const Jelly jelly : jellies(world)) {
    if (jelly.contains(point, origin)) return jelly;
  }
  return std::nullopt;
}

Results<Jelly> jellies(const World& world) {
  Results<Jelly> found;
  if (Jellies* all = Jellies::in(world)) {
    for (const Record& record : all->records()) {
      if (record.intact()) found.push_back(all->handle_of(record));
    }
  }
  return found;
}

bool Jelly::valid() const {
  const Record* record = jellies_ != nullptr ? jellies_->find(body_) : nullptr;
  return record != nullptr && record->intact();
}

void Jelly::destroy() const {
  const Body owner = Jellies::record_of(*this, "Jelly::destroy").owner;
  jellies_->destroy(owner);
}

World& Jelly::world() const { return Jellies::record_of(*this, "Jelly::world").owner.world(); }

Results<Body> Jelly::nodes() const {
  Results<Body> all;
  for (const Node& node : Jellies::record_of(*this, "Jelly::nodes").nodes) all.push_back(node.body);
  return all;
}

Results<Body> Jelly::skin() const {
  Results<Body> all;
  for (const Patch& patch : Jellies::record_of(*this, "Jelly::skin").skin)
    all.push_back(patch.body);
  return all;
}

Body Jelly::node_near(Vec2 point, PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::node_near");
  const Layout layout = record.layout();
  const Vec2 local = point_in(layout, record, "Jelly::node_near", point, origin);
  const auto nearest = std::ranges::min_element(
      layout.points, {}, [&](Vec2 node) { return length_squared(node - local); });
  return record.nodes[nearest - layout.points.begin()].body;
}

float Jelly::mass() const { return Jellies::record_of(*this, "Jelly::mass").anatomy->mass; }

Vec2 Jelly::center(PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::center");
  const Layout layout = record.layout();
  return floats.settled(layout.origin + record.anatomy->mean_of(layout.points) - origin);
}

float Jelly::angle() const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::angle");
  const Anatomy& anatomy = *record.anatomy;
  const Layout layout = record.layout();
  const Vec2 rest_center = anatomy.mean_of(anatomy.mesh.points);
  Vec2 sum;
  for (Index i = 0; i < size_of(layout.points); ++i)
    sum += times(layout.points[i], conjugate(anatomy.mesh.points[i] - rest_center)) *
           anatomy.masses[i];
  return floats.settled(reproducible::atan2(sum.y, sum.x));
}

Vec2 Jelly::velocity() const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::velocity");
  return floats.settled(record.anatomy->mean_of(record.velocities()));
}

float Jelly::angular_velocity() const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::angular_velocity");
  return floats.settled(record.anatomy->spin_of(record.layout().points, record.velocities()));
}

float Jelly::area() const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::area");
  return floats.settled(record.anatomy->area_at(record.layout().points));
}

float Jelly::rest_area() const {
  return Jellies::record_of(*this, "Jelly::rest_area").anatomy->area;
}

float Jelly::strain() const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::strain");
  const Layout layout = record.layout();
  float greatest = 0;
  for (const Element& element : record.anatomy->elements)
    greatest = std::max(greatest, element.strain(layout.points));
  return floats.settled(greatest);
}

Aabb Jelly::bounds(PrecisePoint origin) const {
  const StandardFloats floats;
  const Layout layout = Jellies::record_of(*this, "Jelly::bounds").layout();
  const Aabb box = bounds_of(layout.points);
  return floats.settled(Aabb{layout.origin + box.min - origin, layout.origin + box.max - origin});
}

bool Jelly::contains(Vec2 point, PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::contains");
  const Layout layout = record.layout();
  const Vec2 local = point_in(layout, record, "Jelly::contains", point, origin);
  return floats.settled(record.anatomy->winding_at(layout.points, local) != 0);
}

Outline Jelly::outline(PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::outline");
  Outline outline;
  for (const std::vector<Index>& border : record.anatomy->borders) {
    Points& ring = outline.points.empty() ? outline.points : outline.holes.emplace_back();
    for (const Index edge : border)
      ring.push_back(record.nodes[record.anatomy->edges[edge].from].body.precise_position() -
                     origin);
  }
  return outline;
}

Mesh Jelly::mesh(PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::mesh");
  const Anatomy& anatomy = *record.anatomy;
  Mesh mesh{{}, anatomy.mesh.points, anatomy.mesh.triangles, anatomy.borders};
  for (std::vector<Index>& border : mesh.borders) {
    for (Index& edge : border) edge = anatomy.edges[edge].from;
  }
  for (const Node& node : record.nodes)
    mesh.points.push_back(node.body.precise_render_position() - origin);
  return mesh;
}

Results<Body> Jelly::touching() const {
  Results<Body> all;
  for (const Touch& touch : Jellies::record_of(*this, "Jelly::touching").touches) {
    if (!touch.sensor && touch.other.valid()) all.push_back(touch.other);
  }
  return all;
}

void Jelly::set_velocity(Vec2 velocity) const {
  const StandardFloats floats;
  Record& record = Jellies::record_of(*this, "Jelly::set_velocity");
  add_motion(record, "Jelly::set_velocity", velocity - this->velocity(), 0);
}

void Jelly::set_angular_velocity(float angular_velocity) const {
  const StandardFloats floats;
  Record& record = Jellies::record_of(*this, "Jelly::set_angular_velocity");
  add_motion(record, "Jelly::set_angular_velocity", {},
             angular_velocity - this->angular_velocity());
}

void Jelly::apply_impulse(Vec2 impulse) const {
  const StandardFloats floats;
  Record& record = Jellies::record_of(*this, "Jelly::apply_impulse");
  add_motion(record, "Jelly::apply_impulse", impulse / record.anatomy->mass, 0);
}

void Jelly::apply_impulse(Vec2 impulse, Vec2 point, PrecisePoint origin) const {
  const StandardFloats floats;
  constexpr std::string_view call = "Jelly::apply_impulse";
  Record& record = Jellies::record_of(*this, call);
  const Anatomy& anatomy = *record.anatomy;
  const Layout layout = record.layout();
  const Vec2 arm = point_in(layout, record, call, point, origin) - anatomy.mean_of(layout.points);
  add_motion(record, call, impulse / anatomy.mass,
             cross(arm, impulse) / anatomy.inertia_at(layout.points));
}

void Jelly::apply_force(Vec2 force) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::apply_force");
  enforce(jellies_->world(), Check("Jelly::apply_force").finite("force", force).error());
  record.for_each_body(
      [&](Body body) { body.apply_force(force * (body.mass() / record.anatomy->mass)); });
}

void Jelly::teleport(Vec2 center, float turn, PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::teleport");
  const Layout layout = record.layout();
  const PrecisePoint to = origin + center;
  enforce(jellies_->world(),
          Check("Jelly::teleport")
              .within("turn", turn, -max_angle, max_angle)
              .also(problem_with_place("Jelly::teleport", jellies_->world(), to, layout.points))
              .error());
  const PrecisePoint from = layout.origin + record.anatomy->mean_of(layout.points);
  const Rotation rotation = Rotation::from_angle(turn);
  const auto place = [&](Body body) { return to + rotation * (body.precise_position() - from); };
  for (const Node& node : record.nodes) node.body.precise_teleport(place(node.body));
  for (const Patch& patch : record.skin)
    patch.body.precise_teleport(place(patch.body),
                                (rotation * patch.body.transform().rotation).angle());
  record.owner.precise_teleport(to);
}

Joint Jelly::pin(Vec2 point, Body to, PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::pin");
  return pin_nodes(*jellies_, record, "Jelly::pin", std::array{node_near(point, origin)}, to)[0];
}

Results<Joint> Jelly::pin_all(const Aabb& region, Body to, PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::pin_all");
  enforce(jellies_->world(),
          Check("Jelly::pin_all").region("region", region).place("origin", origin).error());
  std::vector<Body> inside;
  for (const Node& node : record.nodes) {
    if (region.contains(node.body.precise_position() - origin)) inside.push_back(node.body);
  }
  return pin_nodes(*jellies_, record, "Jelly::pin_all", inside, to);
}

Results<Jelly> Jelly::cut(Vec2 from, Vec2 to, PrecisePoint origin) const {
  const StandardFloats floats;
  const Record& record = Jellies::record_of(*this, "Jelly::cut");
  const Layout layout = record.layout();
  const Vec2 start = point_in(layout, record, "Jelly::cut", from, origin);
  const Vec2 end = point_in(layout, record, "Jelly::cut", to, origin);
  return jellies_->replace(softbody::cut(record, layout, start, end));
}

Substance Jelly::substance() const {
  return Jellies::record_of(*this, "Jelly::substance").substance;
}

void Jelly::set_substance(const Substance& substance) const {
  Record& record = Jellies::record_of(*this, "Jelly::set_substance");
  enforce(jellies_->world(), validate(substance));
  wake();
  record.substance = substance;
}

Material Jelly::material() const { return Jellies::record_of(*this, "Jelly::material").material; }

void Jelly::set_material(const Material& material) const {
  Record& record = Jellies::record_of(*this, "Jelly::set_material");
  for (const Patch& patch : record.skin) patch.shape.set_material(material);
  record.material = material;
}

Filter Jelly::filter() const { return Jellies::record_of(*this, "Jelly::filter").filter; }

void Jelly::set_filter(const Filter& filter) const {
  Record& record = Jellies::record_of(*this, "Jelly::set_filter");
  wake();
  record.filter = filter;
  for (const Patch& patch : record.skin) patch.shape.set_filter(record.skin_filter());
  for (const Node& node : record.nodes) {
    if (node.flesh.valid()) node.flesh.set_filter({.category = filter.category, .mask = 0});
  }
}

float Jelly::gravity_scale() const {
  return Jellies::record_of(*this, "Jelly::gravity_scale").nodes[0].body.gravity_scale();
}

void Jelly::set_gravity_scale(float scale) const {
  Jellies::record_of(*this, "Jelly::set_gravity_scale").for_each_body([&](Body body) {
    body.set_gravity_scale(scale);
  });
}

void Jelly::add_tag(std::string_view tag) const {
  const Record& record = Jellies::record_of(*this, "Jelly::add_tag");
  record.owner.add_tag(tag);
  record.for_each_body([&](Body body) { body.add_tag(tag); });
}

void Jelly::remove_tag(std::string_view tag) const {
  const Record& record = Jellies::record_of(*this, "Jelly::remove_tag");
  const std::string own(tag);  // it may be a view of the tag that is about to go
  record.owner.remove_tag(own);
  record.for_each_body([&](Body body) { body.remove_tag(own); });
}

bool Jelly::sleeping() const { return Jellies::record_of(*this, "Jelly::sleeping").sleeping(); }

void Jelly::wake() const { Jellies::record_of(*this, "Jelly::wake").nodes[0].body.wake(); }

}  // namespace jounce::softbody
