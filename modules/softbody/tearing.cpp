// A tear splits a node in two, and gives each half the triangles on one side of a line through it
// (Müller and others, 2007). Both halves keep its velocity, and masses go with the triangles, so
// that changes neither momentum nor energy.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.softbody;

import jounce.sets;
import :anatomy;
import :jellies;

namespace jounce::softbody {
namespace {

/// One crack relieves the rest. So in a step, only what is strained by this many times its limit
/// tears beside the worst, and only so much of that.
constexpr float overstrain = 1.3f;
constexpr Index max_splits = 16;
/// A crack would rather begin at the border, or go on from its tip, than open within.
constexpr float border_preference = 1.5f;

using Sets = DisjointSets<Index>;

class Surgery {
 public:
  Surgery(const Record& record, const Layout& layout)
      : record_(record),
        anatomy_(*record.anatomy),
        layout_(layout),
        twins_(*twins_of(anatomy_.mesh.triangles)),
        fans_(record.nodes.size()) {
    for (Index corner = 0; corner < size_of(twins_); ++corner)
      fans_[node_at(corner)].push_back(corner);
  }

  /// The corners at a node. A corner has the number of the side that leaves it.
  [[nodiscard]] std::span<const Index> fan(Index node) const { return fans_[node]; }
  [[nodiscard]] bool on_border(Index node) const {
    return std::ranges::any_of(fan(node), [&](Index side) { return twins_[side] == none; });
  }
  /// Whether a side has a line between the middles of its two triangles.
  [[nodiscard]] bool divides(Index side, Vec2 point, Vec2 normal) const {
    const auto beyond = [&](Index one) { return dot(middle_of(one / 3) - point, normal) > 0; };
    return twins_[side] != none && beyond(side) != beyond(twins_[side]);
  }
  void open(Index side) {
    const Vec2 point = middle_of_side(side);
    if (!point_) point_ = layout_.origin + point;
    twins_[std::exchange(twins_[side], none)] = none;
  }
  [[nodiscard]] Vec2 middle_of_side(Index side) const {
    return lerp(layout_.points[node_at(side)], layout_.points[node_at(after(side))], 0.5f);
  }
  [[nodiscard]] Index side_count() const { return size_of(twins_); }

  [[nodiscard]] Tear finish() const {
    if (!point_) return {};
    // Corners are one node, and triangles one piece, as far as closed sides join them.
    Sets nodes(side_count()), pieces(side_count() / 3);
    for (Index side = 0; side < side_count(); ++side) {
      if (twins_[side] == none) continue;
      nodes.unite(side, after(twins_[side]));
      pieces.unite(side / 3, twins_[side] / 3);
    }
    Index node_count = 0;
    for (Index corner = 0; corner < side_count(); ++corner)
      node_count += nodes.find(corner) == corner ? 1 : 0;
    if (node_count == record_.nodes.size()) return {};
    std::vector<std::vector<Index>> members(side_count() / 3);
    for (Index i = 0; i < size_of(members); ++i) members[pieces.find(i)].push_back(i);
    std::erase_if(members, [](const std::vector<Index>& piece) { return piece.empty(); });
    return assemble(members, nodes);
  }

 private:
  static Index after(Index side) { return side - side % 3 + (side + 1) % 3; }
  [[nodiscard]] Index node_at(Index corner) const {
    return anatomy_.mesh.triangles[corner / 3][corner % 3];
  }
  [[nodiscard]] Vec2 middle_of(Index triangle) const {
    const auto [a, b, c] = anatomy_.mesh.triangles[triangle];
    return (layout_.points[a] + layout_.points[b] + layout_.points[c]) / 3;
  }

  [[nodiscard]] Tear assemble(std::vector<std::vector<Index>>& members, Sets& nodes) const {
    const auto area_of = [&](const std::vector<Index>& piece) {
      float area = 0;
      for (const Index triangle : piece) area += anatomy_.elements[triangle].area;
      return area;
    };
    std::swap(members.front(), *std::ranges::max_element(members, {}, area_of));
    std::vector<Patch> patches(side_count());
    for (Index i = 0; i < size_of(record_.skin); ++i)
      patches[anatomy_.edges[i].side] = record_.skin[i];
    // The first piece to have a part of a node gets its body, and so its joints.
    std::vector<Node> unclaimed = record_.nodes;
    const std::vector<Vec2> velocities = record_.velocities();
    std::vector<Index> places(side_count(), none);

    Tear tear{.point = *point_};
    std::vector<Layout> layouts;
    for (const std::vector<Index>& triangles : members) {
      Record& piece = tear.pieces.emplace_back();
      Layout& layout = layouts.emplace_back(Layout{layout_.origin});
      Triangulation mesh{{}, std::vector<Corners>(triangles.size()), anatomy_.mesh.spacing};
      for (Index own = 0; own < 3 * size_of(triangles); ++own) {
        const Index corner = 3 * triangles[own / 3] + own % 3;
        Index& place = places[nodes.find(corner)];
        if (const Index node = node_at(corner); place == none) {
          place = size_of(mesh.points);
          mesh.points.push_back(anatomy_.mesh.points[node]);
          layout.points.push_back(layout_.points[node]);
          piece.nodes.emplace_back(std::exchange(unclaimed[node], {})).velocity = velocities[node];
        }
        mesh.triangles[own / 3][own % 3] = place;
      }
      for (const Index triangle : triangles) piece.memories.push_back(record_.memories[triangle]);
      std::optional anatomy = Anatomy::of(std::move(mesh), anatomy_.density);
      if (!anatomy) return {};
      piece.anatomy = std::make_shared<const Anatomy>(std::move(*anatomy));
      for (const Edge& edge : piece.anatomy->edges)
        piece.skin.push_back(patches[3 * triangles[edge.side / 3] + edge.side % 3]);
    }
    for (Index i = 0; i < size_of(layouts); ++i) build(tear.pieces[i], layouts[i], i == 0);
    return tear;
  }

  void build(Record& piece, const Layout& layout, bool keeps_handle) const {
    piece.substance = record_.substance;
    piece.material = record_.material;
    piece.filter = record_.filter;
    const Body owner = record_.owner;
    if (keeps_handle) {
      piece.owner = owner;
      piece.seams = record_.seams;
      piece.touches = record_.touches;
      piece.blows = record_.blows;
      piece.asleep = record_.asleep;
    } else {
      piece.owner = owner.world().add_body(
          {.enabled = false, .name = owner.name(), .user_data = owner.user_data()});
      for (const std::string_view tag : owner.tags()) piece.owner.add_tag(tag);
    }
    const Body like = record_.nodes[0].body;
    piece.build(layout, {.linear_damping = like.linear_damping(),
                         .gravity_scale = like.gravity_scale(),
                         .allow_sleep = like.allow_sleep()});
  }

  const Record& record_;
  const Anatomy& anatomy_;
  const Layout& layout_;
  std::vector<Index> twins_;
  std::vector<std::vector<Index>> fans_;
  std::optional<PrecisePoint> point_;
};

/// Along the greatest stretch, whose angle is half that of a b.
Vec2 stretch_direction(const Element& element, const Layout& layout) {
  const auto [a, b] = element.deformation(layout.points);
  const Vec2 half = normalize(normalize(times(a, b)) + Vec2{1, 0});
  return half != Vec2{} ? half : Vec2{0, 1};
}

/// Of an element's nodes that a line across `direction` would split, the most strained.
Index weakest_node(const Surgery& surgery, const Anatomy& anatomy, const Layout& layout,
                   const Element& element, Vec2 direction) {
  Index weakest = none;
  float greatest = -unlimited;
  for (const Index node : element.nodes) {
    bool splits = false;
    float strain = 0;
    for (const Index side : surgery.fan(node)) {
      splits = splits || surgery.divides(side, layout.points[node], direction);
      strain += anatomy.elements[side / 3].strain(layout.points);
    }
    strain *= (surgery.on_border(node) ? border_preference : 1) /
              static_cast<float>(surgery.fan(node).size());
    if (!splits || strain <= greatest) continue;
    weakest = node;
    greatest = strain;
  }
  return weakest;
}

}  // namespace

Tear tear(const Record& record, const Layout& layout) {
  const Anatomy& anatomy = *record.anatomy;
  const float limit = record.substance.tear_strain.value_or(unlimited);
  std::vector<std::pair<float, Index>> worst;  // by the negative of their strains
  for (Index i = 0; i < size_of(anatomy.elements); ++i) {
    const float strain = anatomy.elements[i].strain(layout.points);
    if (strain > limit) worst.emplace_back(-strain, i);
  }
  if (worst.empty()) return {};
  std::ranges::sort(worst);

  Surgery surgery(record, layout);
  std::vector<bool> relieved(anatomy.elements.size());
  Index splits = 0;
  for (const auto& [negative, index] : worst) {
    if (splits == max_splits || (splits > 0 && -negative < overstrain * limit)) break;
    if (relieved[index]) continue;
    const Element& element = anatomy.elements[index];
    const Vec2 direction = stretch_direction(element, layout);
    const Index node = weakest_node(surgery, anatomy, layout, element, direction);
    if (node == none) continue;
    ++splits;
    for (const Index side : surgery.fan(node)) {
      if (surgery.divides(side, layout.points[node], direction)) surgery.open(side);
    }
    for (const Index around : element.nodes) {
      for (const Index side : surgery.fan(around)) relieved[side / 3] = true;
    }
  }
  return surgery.finish();
}

Tear cut(const Record& record, const Layout& layout, Vec2 from, Vec2 to) {
  Surgery surgery(record, layout);
  for (Index side = 0; side < surgery.side_count(); ++side) {
    const float share = nearest_share(from, to, surgery.middle_of_side(side));
    if (share > 0 && share < 1 && surgery.divides(side, from, perp(to - from))) surgery.open(side);
  }
  return surgery.finish();
}

}  // namespace jounce::softbody
