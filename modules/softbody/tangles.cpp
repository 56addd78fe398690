// A skin is solid from both sides, so what has got through it would stay in. That happens to what
// is made there or teleported there, and in blows that the solver cannot follow. Such a thing is
// let through the skin near it, and drawn out by a winch, until contacts would push it the right
// way.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>
module jounce.softbody;

import :anatomy;
import :jellies;

namespace jounce::softbody {
namespace {

/// While nothing is tangled, it looks once in this many steps.
constexpr std::uint64_t steps_between_searches = 4;
/// A winch runs at this share of the world's `max_push_speed`, and at most this many spacings a
/// step. It pulls as hard as would double the length of an edge.
constexpr float winch_speed = 0.5f, winch_spacings = 0.25f;
/// In radii: how deep the point is that tests a patch against its own soft body.
constexpr float probe_depth = 1.9f;
/// A soft body with more than this share of its skin inside another leaves by one direction.
constexpr float engulfed_share = 0.25f;

/// A point of a shape that is inside a soft body.
struct Intruder {
  Shape shape;
  Vec2 point;
  const Record* jelly;  // that it belongs to, if any
};

struct Exit {
  Index edge = none;
  Vec2 point{};
  float distance = unlimited;
};

Vec2 nearest_point(const Line& line, Vec2 point) {
  return lerp(line[0], line[1], nearest_share(line[0], line[1], point));
}

Vec2 middle_of(ConvexView convex) {
  Vec2 sum;
  for (const Corner& corner : convex.corners) sum += corner.point;
  return sum / static_cast<float>(convex.corners.size());
}

/// The line down the middle of a shape whose core is thinner than `thickness`.
std::optional<Line> spine_of(ConvexView convex, const Transform& pose, float thickness) {
  if (convex.corners.size() == 1) return std::nullopt;
  const Vec2 middle = middle_of(convex);
  const auto depth = [&](const Corner& face) { return dot(face.normal, face.point - middle); };
  const Corner& face = *std::ranges::min_element(convex.corners, {}, depth);
  if (2 * depth(face) >= thickness) return std::nullopt;
  if (convex.corners.size() == 2)
    return Line{pose.to_world(convex.corners[0].point), pose.to_world(convex.corners[1].point)};
  const Vec2 along = perp(face.normal);
  float least = 0, most = 0;
  for (const Corner& corner : convex.corners) {
    least = std::min(least, dot(along, corner.point - middle));
    most = std::max(most, dot(along, corner.point - middle));
  }
  return Line{pose.to_world(middle + along * least), pose.to_world(middle + along * most)};
}

class Host {
 public:
  Host(Jellies& jellies, Record& record, std::vector<Joint>& rescues)
      : jellies_(jellies),
        record_(record),
        anatomy_(*record.anatomy),
        spacing_(anatomy_.mesh.spacing),
        layout_(record.layout()),
        x_(layout_.points),
        box_(bounds_of(x_)),
        rescues_(rescues) {}

  // Just inside any edge, the border winds once. Twice means that another limb lies there too, and
  // less that the body is inside out, which its elasticity undoes once its skin lets it.
  void unfold() {
    bool folded = false;
    for (Index i = 0; i < size_of(anatomy_.edges); ++i) {
      const Edge& edge = anatomy_.edges[i];
      const Vec2 probe =
          lerp(x_[edge.from], x_[edge.to], 0.5f) - outward(edge) * (probe_depth * edge.radius);
      const int winding = anatomy_.winding_at(x_, probe);
      folded = folded || winding != 1;
      if (winding < 2 || record_.filter.group < 0) continue;
      const Exit exit = nearest_exit(probe, [&](const Edge& other, float reach) {
        const std::span rest = anatomy_.mesh.points;
        return dot(outward(other), outward(edge)) < 0 &&
               dot(outward(other), x_[other.from] - probe) > 0 &&
               distance(rest[other.from], rest[edge.from]) > 2 * (reach + spacing_);
      });
      if (exit.edge != none)
        add_winch(record_.skin[i].body, probe, record_.skin[exit.edge].body, exit.point);
    }
    record_.twisted = is_twisted();
    folded = folded || record_.twisted || is_kinked();
    if (std::exchange(record_.folded, folded) == folded) return;
    for (const Patch& patch : record_.skin) patch.shape.set_filter(record_.skin_filter());
  }

  void expel() {
    std::vector<Shape> rigid;
    std::vector<Intruder> intruders;
    for (const Shape shape : jellies_.world().overlap_aabb(box_, {.origin = layout_.origin})) {
      if (!shape.filter().meets(record_.filter) || shape.solid_side()) continue;
      const Record* jelly = jellies_.find(shape.body());
      if (jelly == nullptr) rigid.push_back(shape);
      if (jelly == nullptr || jelly == &record_) continue;
      if (const auto point = deepest_point(shape)) intruders.push_back({shape, *point, jelly});
    }
    std::ranges::stable_sort(rigid, {}, [](Shape shape) { return shape.body().index(); });
    for (std::span<const Shape> left = rigid; !left.empty();) {
      const Body body = left[0].body();
      const std::span own(left.begin(), std::ranges::find_if(left, [&](Shape shape) {
                            return shape.body() != body;
                          }));
      left = left.subspan(own.size());
      if (draw_back_across(own)) continue;
      for (const Shape shape : own) {
        // A joint lets a whole body through, which for terrain of many shapes is the floor too.
        const auto point = deepest_point(shape);
        if (point && (body.mass() > 0 || body.shape_count() == 1))
          intruders.push_back({shape, *point, nullptr});
      }
    }
    std::erase_if(intruders, [&](const Intruder& one) {
      return is_welcome(one.shape, nearest_exit(one.point).edge);
    });
    for (const Intruder& intruder : intruders)
      draw_out(intruder, std::ranges::count(intruders, intruder.jelly, &Intruder::jelly));
  }

 private:
  [[nodiscard]] Vec2 outward(const Edge& edge) const {
    return perp(normalize(x_[edge.from] - x_[edge.to]));
  }

  /// Whether two capsules that collide lie across each other, as in a loop too small to probe.
  [[nodiscard]] bool is_kinked() const {
    std::vector<Line> axes;
    axes.reserve(anatomy_.edges.size());
    for (const Edge& edge : anatomy_.edges) axes.push_back(anatomy_.axis_of(edge, x_));
    for (Index i = 0; i < size_of(axes); ++i) {
      const Edge& edge = anatomy_.edges[i];
      for (Index j = 0; j < i; ++j) {
        if (j != edge.next && j != edge.previous && cross_each_other(axes[i], axes[j]) &&
            !parting(record_.skin[i].body, record_.skin[j].body))
          return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_twisted() const {
    const auto rotation = [&](Index edge) {
      return anatomy_.elements[anatomy_.edges[edge].side / 3].deformation(x_).a;
    };
    return std::ranges::any_of(anatomy_.borders, [&](const std::vector<Index>& ring) {
      int turns = 0;
      for (const Index i : ring)
        turns += winding_of(rotation(i), rotation(anatomy_.edges[i].next), {});
      return turns != 0;
    });
  }

  [[nodiscard]] Exit nearest_exit(Vec2 point, FunctionRef<bool(const Edge&, float)> suits) const {
    Exit best;
    for (Index i = 0; i < size_of(anatomy_.edges); ++i) {
      const Edge& edge = anatomy_.edges[i];
      const Vec2 nearest = nearest_point({x_[edge.from], x_[edge.to]}, point);
      const float reach = distance(nearest, point);
      if (reach < best.distance && suits(edge, reach)) best = {i, nearest, reach};
    }
    return best;
  }
  [[nodiscard]] Exit nearest_exit(Vec2 point) const {
    return nearest_exit(point, [](const Edge&, float) { return true; });
  }
  /// Away from its centre, toward the other's. The other would find the opposite direction.
  [[nodiscard]] Exit exit_toward(Vec2 point, const Record& other) const {
    Vec2 way = normalize(other.owner.precise_position() - record_.owner.precise_position());
    if (way == Vec2{}) way.x = other.owner.id() > record_.owner.id() ? 1 : -1;
    Exit best;
    for (Index i = 0; i < size_of(anatomy_.edges); ++i) {
      const Edge& edge = anatomy_.edges[i];
      const std::optional reach = exit_distance(x_[edge.from], x_[edge.to], point, way);
      if (reach && *reach < best.distance) best = {i, point + way * *reach, *reach};
    }
    return best.edge != none ? best : nearest_exit(point);
  }

  /// If it is past the axis of the skin. The corner of a thick shape must be deeper, since
  /// until then a contact knows the way out.
  [[nodiscard]] std::optional<Vec2> deepest_point(Shape shape) const {
    const ConvexView convex = shape.convex();
    const Transform pose = shape.body().transform_from(layout_.origin);
    std::optional<Vec2> deepest;
    float most = 0;
    const auto consider = [&](Vec2 point, float least) {
      if (!box_.contains(point) || anatomy_.winding_at(x_, point) < 1) return;
      const Exit exit = nearest_exit(point);
      if (exit.distance <= std::max({most, least, anatomy_.edges[exit.edge].radius})) return;
      deepest = point;
      most = exit.distance;
    };
    consider(pose.to_world(middle_of(convex)), 0);
    if (const std::optional spine = spine_of(convex, pose, spacing_)) {
      for (const Vec2 end : *spine) consider(end, 0);
    } else {
      for (const Corner& corner : convex.corners)
        consider(pose.to_world(corner.point), spacing_ / 2);
    }
    return deepest;
  }

  /// Whether it is tied to the soft body, or is not meant to collide with it.
  [[nodiscard]] bool is_welcome(Shape shape, Index edge) const {
    const Body body = shape.body();
    const Patch& patch = record_.skin[edge];
    if (body.mass() > 0 || body.shape_count() == 1) {
      for (const Joint joint : body.joints()) {
        if (jellies_.find(joint.a() == body ? joint.b() : joint.a()) == &record_ &&
            !is_rescue(joint))
          return true;
      }
    }
    if (const std::optional joint = parting(patch.body, body)) return !is_rescue(*joint);
    const PrecisePoint point = patch.body.precise_position();
    const Contact contact{
        body, patch.body, shape, patch.shape, outward(anatomy_.edges[edge]), {{point.rounded()}},
        0,    {point}};
    return !control::response_to(contact).enabled;
  }
  [[nodiscard]] bool is_rescue(Joint joint) const {
    return std::ranges::find(rescues_, joint) != rescues_.end();
  }
  /// A joint that keeps the two from colliding.
  [[nodiscard]] static std::optional<Joint> parting(Body patch, Body other) {
    for (const Joint joint : patch.joints()) {
      if ((joint.a() == other || joint.b() == other) && !joint.collide_connected()) return joint;
    }
    return std::nullopt;
  }
  void let_through(const Patch& patch, Body body) {
    if (!parting(patch.body, body))
      rescues_.push_back(jellies_.world().add_joint(FilterJointDef{patch.body, body}));
  }

  /// `company` counts the intruders from its soft body.
  void draw_out(const Intruder& intruder, std::ptrdiff_t company) {
    const Record* other = intruder.jelly;
    const bool engulfed =
        other != nullptr &&
        static_cast<float>(company) >
            engulfed_share * static_cast<float>(std::min(other->skin.size(), record_.skin.size()));
    const Exit exit = engulfed ? exit_toward(intruder.point, *other) : nearest_exit(intruder.point);
    const Body body = intruder.shape.body();
    Aabb own = intruder.shape.bounds_from(layout_.origin);
    // The rest of a large piece of terrain may be holding it up.
    if (body.mass() == 0 && length(own.size()) > length(box_.size()))
      own = {intruder.point, intruder.point};
    const Aabb way = merge(own, {exit.point, exit.point});
    for (const Patch& patch : record_.skin) {
      if (overlaps(inflate(way, spacing_ / 2), patch.shape.bounds_from(layout_.origin)))
        let_through(patch, body);
    }
    add_winch(body, intruder.point, record_.skin[exit.edge].body, exit.point);
  }

  /// If the thin shapes of one body run right through it, the lesser part of its border is on the
  /// wrong side of them. True if they do.
  bool draw_back_across(std::span<const Shape> shapes) {
    const Body body = shapes[0].body();
    std::vector<Line> spines;
    for (const Shape shape : shapes) {
      if (const auto spine =
              spine_of(shape.convex(), body.transform_from(layout_.origin), spacing_))
        spines.push_back(*spine);
    }
    if (spines.empty()) return false;
    // Where each capsule's axis meets that of the one before.
    std::vector<Vec2> joins(anatomy_.edges.size());
    for (Index i = 0; i < size_of(joins); ++i) {
      const auto [from, to] = anatomy_.axis_of(anatomy_.edges[i], x_);
      joins[i] += from / 2;
      joins[anatomy_.edges[i].next] += to / 2;
    }
    std::array<std::vector<Index>, 2> sides;
    Index side = 0;
    for (const Index i : anatomy_.borders.front()) {
      sides[side].push_back(i);
      for (const Line& spine : spines)
        side ^= cross_each_other(spine, {joins[i], joins[anatomy_.edges[i].next]}) ? 1 : 0;
    }
    const std::vector<Index>& caught = sides[sides[0].size() < sides[1].size() ? 0 : 1];
    if (side != 0 || caught.empty() || is_welcome(shapes[0], caught[0])) return false;
    for (const Index i : caught) {
      const auto nearest = [&](const Line& spine) { return nearest_point(spine, joins[i]); };
      const Line& spine = *std::ranges::min_element(
          spines, {}, [&](const Line& one) { return distance(nearest(one), joins[i]); });
      let_through(record_.skin[anatomy_.edges[i].previous], body);
      add_winch(record_.skin[i].body, joins[i], body, nearest(spine));
    }
    return true;
  }

  /// It pulls toward a point past the goal, so that its rope never runs out.
  void add_winch(Body load, Vec2 point, Body base, Vec2 goal) {
    World& world = jellies_.world();
    const float speed = std::min(winch_speed * world.settings().max_push_speed,
                                 winch_spacings * spacing_ * world.settings().step_rate);
    rescues_.push_back(world.add_joint(
        DistanceJointDef{.a = base,
                         .b = load,
                         .anchor_a = goal + normalize(goal - point) * (spacing_ / 2),
                         .anchor_b = point,
                         .length = spacing_,
                         .motor = Motor{-speed, record_.substance.stiffness * spacing_},
                         .origin = layout_.origin}));
  }

  Jellies& jellies_;
  Record& record_;
  const Anatomy& anatomy_;
  float spacing_;
  Layout layout_;
  std::span<const Vec2> x_;
  Aabb box_;
  std::vector<Joint>& rescues_;
};

}  // namespace

void Jellies::untangle() {
  if (state_.rescues.empty() && world().step_count() % steps_between_searches != 0) return;
  for (const Joint joint : state_.rescues) {
    if (joint.valid()) joint.destroy();
  }
  state_.rescues.clear();
  for (Record& record : state_.records) {
    if (record.sleeping()) continue;
    Host host(*this, record, state_.rescues);
    host.unfold();
    host.expel();
  }
}

}  // namespace jounce::softbody
