// Makes a soft body's bodies, and keeps its skin on its nodes.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>
module jounce.softbody;

import :anatomy;
import :jellies;

namespace jounce::softbody {
namespace {

/// In radii: how far a capsule may be from where its edge is. Changing a shape wakes its body, so a
/// soft body could not sleep without this.
constexpr float reshaping_tolerance = 0.03f;
/// In radii. Only an impact that was taken after the solve moves a patch so far from its nodes.
constexpr float deflection_tolerance = 0.05f;
/// The share by which an edge's length may change before its inertia does.
constexpr float inertia_tolerance = 0.05f;
/// The solver's tolerances are for rigid things. What is soft may give by more.
constexpr float care = 0.3f;
/// In spacings.
constexpr float max_flesh_radius = 0.55f;

Capsule capsule_of(const std::array<Vec2, 2>& axis, float radius) {
  const Vec2 along = axis[1] - axis[0];
  return {std::max(length(along), radius / 10), radius, lerp(axis[0], axis[1], 0.5f),
          reproducible::atan2(along.y, along.x)};
}

/// As two point masses, at the ends of its edge.
void set_inertia(Patch& patch, const Edge& edge, float length) {
  patch.length = length;
  patch.body.set_mass_properties({2 * edge.end_mass, {}, edge.end_mass * length * length / 2});
}

std::array<Vec2, 2> local_axis(const Anatomy& anatomy, const Edge& edge, const Layout& layout,
                               const Transform& pose) {
  const auto [from, to] = anatomy.axis_of(edge, layout.points);
  return {pose.to_local(from), pose.to_local(to)};
}

float length_of(const Edge& edge, const Layout& layout) {
  return std::max(distance(layout.points[edge.from], layout.points[edge.to]), edge.radius);
}

Vec2 middle_of(const Edge& edge, const Layout& layout) {
  return lerp(layout.points[edge.from], layout.points[edge.to], 0.5f);
}

/// Between patches that are neighbours, or that overlap at rest. They exert no force. But a filter
/// joint would not tell a character that the patch which it jumps from is part of something.
void add_seams(Record& record) {
  const Anatomy& anatomy = *record.anatomy;
  for (const Joint seam : record.seams) {
    if (seam.valid()) seam.destroy();
  }
  record.seams.clear();
  std::vector<Line> axes;
  axes.reserve(anatomy.edges.size());
  for (const Edge& edge : anatomy.edges) axes.push_back(anatomy.axis_of(edge, anatomy.mesh.points));
  const auto clash = [&](Index i, Index j) {
    const Edge& one = anatomy.edges[i];
    const Edge& two = anatomy.edges[j];
    if (one.next == j || two.next == i) return true;
    const bool near = one.next == two.previous || two.next == one.previous;
    const float reach = (near ? 1.5f : 0.99f) * (one.radius + two.radius);
    const auto reaches = [&](Index from, Index to) {
      return std::ranges::any_of(axes[from], [&](Vec2 end) {
        return distance_to_segment(axes[to][0], axes[to][1], end) < reach;
      });
    };
    return reaches(i, j) || reaches(j, i) || cross_each_other(axes[i], axes[j]);
  };
  for (Index i = 0; i < size_of(axes); ++i) {
    for (Index j = 0; j < i; ++j) {
      if (clash(i, j))
        record.seams.push_back(record.owner.world().add_joint(FrictionJointDef{
            .a = record.skin[j].body, .b = record.skin[i].body, .collide_connected = false}));
    }
  }
}

/// The discs make up the area that the capsules leave, so that it floats as its density says.
void add_flesh(Record& record) {
  const Anatomy& anatomy = *record.anatomy;
  std::vector<float> shares = anatomy.masses;
  float area = anatomy.area;
  for (const Edge& edge : anatomy.edges) {
    const auto [from, to] = anatomy.axis_of(edge, anatomy.mesh.points);
    area -= edge.radius * (2 * distance(from, to) + pi * edge.radius);
    shares[edge.from] = 0;
  }
  float total = 0;
  for (const float share : shares) total += share;
  for (Index i = 0; i < size_of(shares); ++i) {
    Node& node = record.nodes[i];
    if (node.flesh.valid()) node.flesh.destroy();
    node.flesh = {};
    if (shares[i] == 0 || area <= 0) continue;
    const float radius = std::sqrt(area * (shares[i] / total) / pi);
    node.flesh = node.body.add_shape(
        Circle{std::min(radius, max_flesh_radius * anatomy.mesh.spacing)},
        {.material = record.material, .filter = {.category = record.filter.category, .mask = 0}});
  }
}

}  // namespace

bool Record::intact() const {
  const auto moves = [](Body body) {
    return body.valid() && body.type() == BodyType::dynamic && body.enabled();
  };
  return owner.valid() && std::ranges::all_of(nodes, moves, &Node::body) &&
         std::ranges::all_of(
             skin, [&](const Patch& patch) { return patch.shape.valid() && moves(patch.body); });
}

bool Record::sleeping() const { return nodes[0].body.sleeping() && skin[0].body.sleeping(); }

void Record::locate(Layout& layout) const {
  layout.origin = nodes[0].body.precise_position();
  layout.points.resize(nodes.size());
  std::ranges::transform(nodes, layout.points.begin(), [&](const Node& node) {
    return node.body.precise_position() - layout.origin;
  });
}

Layout Record::layout() const {
  Layout layout;
  locate(layout);
  return layout;
}

Filter Record::skin_filter() const {
  constexpr std::int32_t own_groups = -(1 << 30);
  if (!folded || filter.group < 0) return filter;
  return {filter.category, filter.mask, own_groups - static_cast<std::int32_t>(owner.index())};
}

void Record::build(const Layout& layout, BodyDef like) {
  World& world = owner.world();
  const Results<std::string_view> tags = owner.tags();
  like.origin = layout.origin;
  like.care = care;
  const auto provide = [&](Body& body, Vec2 position, bool turns) {
    if (body != Body{}) return;
    like.position = position;
    like.fixed_rotation = !turns;
    body = world.add_body(like);
    for (const std::string_view tag : tags) body.add_tag(tag);
  };
  for (Index i = 0; i < size_of(nodes); ++i) {
    provide(nodes[i].body, layout.points[i], false);
    nodes[i].body.set_mass_properties({.mass = anatomy->own_masses[i]});
  }
  for (Index i = 0; i < size_of(skin); ++i) {
    const Edge& edge = anatomy->edges[i];
    Patch& patch = skin[i];
    provide(patch.body, middle_of(edge, layout), true);
    set_inertia(patch, edge, length_of(edge, layout));
    patch.axis = local_axis(*anatomy, edge, layout, patch.body.transform_from(layout.origin));
    const Capsule capsule = capsule_of(patch.axis, edge.radius);
    if (patch.shape == Shape{}) {
      patch.shape = patch.body.add_shape(capsule, {.material = material, .filter = skin_filter()});
    } else {
      patch.shape.set_geometry(capsule);
      if (patch.shape.filter() != skin_filter()) patch.shape.set_filter(skin_filter());
    }
  }
  add_flesh(*this);
  add_seams(*this);
  move_with(layout);
  owner.precise_teleport(layout.origin + anatomy->mean_of(layout.points));
  recount = true;
}

void Record::move_with(const Layout& layout) {
  for (const Node& node : nodes) node.body.set_velocity(node.velocity);
  for (Index i = 0; i < size_of(skin); ++i) {
    const Edge& edge = anatomy->edges[i];
    const Vec2 from = nodes[edge.from].velocity, to = nodes[edge.to].velocity;
    const Vec2 along = layout.points[edge.to] - layout.points[edge.from];
    skin[i].spin = dot(lever_of(along, skin[i]), to - from);
    skin[i].body.set_velocity((from + to) * 0.5f);
    skin[i].body.set_angular_velocity(skin[i].spin);
  }
}

void Record::follow(Layout& layout) {
  locate(layout);
  const std::span edges = anatomy->edges;
  const auto deflection = [&](Index i) {
    const Vec2 off = skin[i].body.precise_position() - layout.origin - middle_of(edges[i], layout);
    return length(off) > deflection_tolerance * edges[i].radius ? off : Vec2{};
  };
  // Continuous collision has the last word, so the nodes go where it has put their skin.
  std::vector<Vec2> shifts;
  for (Index i = 0; i < size_of(edges); ++i) {
    const Vec2 off = deflection(i);
    if (off == Vec2{}) continue;
    shifts.resize(nodes.size());
    for (const Index node : {edges[i].from, edges[i].to}) {
      if (length_squared(off) > length_squared(shifts[node])) shifts[node] = off;
    }
  }
  for (Index i = 0; i < size_of(shifts); ++i) {
    if (shifts[i] != Vec2{})
      nodes[i].body.precise_teleport(layout.origin + (layout.points[i] += shifts[i]));
  }

  for (Index i = 0; i < size_of(edges); ++i) {
    Patch& patch = skin[i];
    if (!shifts.empty() && deflection(i) != Vec2{})
      patch.body.precise_teleport(layout.origin + middle_of(edges[i], layout));
    const std::array axis =
        local_axis(*anatomy, edges[i], layout, patch.body.transform_from(layout.origin));
    if (std::max(distance(axis[0], patch.axis[0]), distance(axis[1], patch.axis[1])) <=
        reshaping_tolerance * edges[i].radius)
      continue;
    patch.axis = axis;
    patch.shape.set_geometry(capsule_of(axis, edges[i].radius));
    const float length = length_of(edges[i], layout);
    if (std::abs(length - patch.length) > inertia_tolerance * length)
      set_inertia(patch, edges[i], length);
  }
  owner.precise_teleport(layout.origin + anatomy->mean_of(layout.points));
}

void Record::destroy_bodies() const {
  const auto destroy = [](Body body) {
    if (body.valid()) body.destroy();
  };
  for_each_body(destroy);
  destroy(owner);
}

}  // namespace jounce::softbody
