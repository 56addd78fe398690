module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :buffers;
import :contact_record;
import :contacts;
import :prefetch;
import :seams;
import :shapes;
import :table;
import :tuning;
import :workers;

namespace jounce {
namespace {

/// Radians. A normal this near to a face's is on that face: about a degree, which covers a box
/// that rocks on it.
constexpr float on_face_angle = 0.02f;
/// Radians. Normals this near differ only by rounding.
constexpr float same_normal_angle = 1e-6f;
/// Heights that are this many slops apart are level.
constexpr float level_slops = 0.02f;
constexpr Index visitors_per_task = 32;

bool parallel(Vec2 a, Vec2 b, float angle) {
  return dot(a, b) > 0 && std::abs(cross(a, b)) <= angle;
}

Index shape_at(const ContactPair& pair, Index end) {
  return end == 0 ? pair.shape_a : pair.shape_b;
}

/// One shape's contacts with one solid. They all have the same body b, and so the same origin.
class SeamGroup {
 public:
  SeamGroup(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes, Contacts& contacts,
            std::span<const Index> slots, Index solid_end)
      : bodies_(bodies),
        shapes_(shapes),
        contacts_(contacts),
        slots_(slots),
        solid_end_(solid_end),
        outward_(solid_end == 0 ? 1.0f : -1.0f),
        origin_(contacts.origin(slots[0])),
        visitor_(shape_at(contacts.pair(slots[0]), 1 - solid_end)),
        slop_(std::min(tolerances_of(tuning, shapes, visitor_).slop,
                       tolerances_for(tuning, size_of_b()).slop)) {}

  void filter() const {
    for (const Index resting : slots_) {
      if (contacts_.pair(resting).point_count == 0) continue;
      std::optional<Plane> plane;
      for (const Index slot : slots_) {
        if (!may_be_hidden_by(slot, resting)) continue;
        if (!plane)
          plane = face_along(shapes_.convex(solid_of(resting)),
                             shapes_.pose_from(origin_, solid_of(resting)),
                             normal_of(contacts_.manifold(resting)) * outward_);
        if (!plane) break;
        remake_if_buried(slot, resting, *plane);
      }
    }
  }

 private:
  [[nodiscard]] Index solid_of(Index slot) const {
    return shape_at(contacts_.pair(slot), solid_end_);
  }

  [[nodiscard]] float size_of_b() const {
    const BodyState& b = bodies_[contacts_.pair(slots_[0]).body_b];
    return b.max_extent + b.min_extent;
  }

  /// Whether a contact may be a ghost beside one that the shape rests on.
  [[nodiscard]] bool may_be_hidden_by(Index slot, Index resting) const {
    const ContactManifold& own = contacts_.manifold(slot);
    const ContactManifold& other = contacts_.manifold(resting);
    const ContactPair& pair = contacts_.pair(slot);
    if (pair.point_count == 0 || has(pair, PairFlag::foreseen) ||
        normal_of(own) == normal_of(other))
      return false;
    if (min_separation(other) > std::max(min_separation(own), 0.0f) + slop_) return false;
    if (pair.body_a == contacts_.pair(resting).body_a) return true;
    const BodyState& one = bodies_[pair.body_a];
    const BodyState& two = bodies_[contacts_.pair(resting).body_a];
    // Two pieces of terrain are one solid unless they go out of line by a slop in a second.
    const Vec2 slip = velocity_at(one, origin_) - velocity_at(two, origin_);
    return std::abs(dot(slip, normal_of(other))) <= slop_;
  }

  /// Among the solid's faces that reach over the plane or lie in it, the one that the visitor is
  /// least behind.
  [[nodiscard]] std::optional<std::size_t> exposed_face(ConvexView solid, const Transform& pose,
                                                        const Plane& plane) const {
    const Transform other = shapes_.pose_from(origin_, visitor_);
    std::optional<std::size_t> best;
    float greatest = -unlimited;
    for (std::size_t i = 0; i < solid.corners.size() && solid.corners.size() > 1; ++i) {
      const Vec2 normal = pose.rotation * solid.corners[i].normal;
      const Vec2 from = pose.to_world(solid.corners[i].point);
      const Vec2 to = pose.to_world(solid.corners[(i + 1) % solid.corners.size()].point);
      const bool exposed = std::max(plane.height(from), plane.height(to)) + solid.radius > slop_;
      if (!exposed && !parallel(normal, plane.normal, on_face_angle)) continue;
      const Vec2 deepest = support(shapes_.convex(visitor_), inverse(other.rotation) * -normal);
      const float separation = dot(normal, other.to_world(deepest) - from);
      if (separation > greatest) best = i;
      greatest = std::max(greatest, separation);
    }
    return best;
  }

  /// Whether a face that nearly lies in the plane is in truth below it, and is touched through the
  /// shape that the visitor rests on: as under a thin wedge of the surface.
  [[nodiscard]] bool lies_under(Index resting, const Plane& plane, ConvexView solid,
                                const Transform& pose, std::size_t face,
                                const Manifold& found) const {
    const auto height_of = [&](std::size_t i) {
      return plane.height(pose.to_world(solid.corners[i % solid.corners.size()].point));
    };
    const float level = level_slops * slop_;
    if (std::max(height_of(face), height_of(face + 1)) + solid.radius > level ||
        std::min(height_of(face), height_of(face + 1)) + solid.radius > -level)
      return false;
    const Vec2 deepest = std::ranges::min(found.points, {}, &ManifoldPoint::separation).point;
    const Corner above{deepest - plane.normal * plane.height(deepest), {1, 0}};
    return separation(shapes_.convex(solid_of(resting)),
                      shapes_.pose_from(origin_, solid_of(resting)), {{&above, 1}}, {})
               .distance <= level;
  }

  void remake_if_buried(Index slot, Index resting, const Plane& plane) const {
    const Manifold found = contacts_.points(slot);
    const Vec2 normal = found.normal * outward_;
    // A far point is not half way between the shapes, but near b. Taking it for half way can make a
    // buried face at 45 degrees show. Shapes with no given thickness are still judged so, since
    // released programs have those results.
    const float near = shapes_[solid_of(slot)].thickened
                           ? contacts_.tolerances(slot).speculative_distance
                           : unlimited;
    for (const ManifoldPoint& p : found.points) {
      const float from_b = std::min(p.separation, near) / 2;
      const float above = solid_end_ == 0 ? p.separation - from_b : from_b;
      if (plane.height(p.point - normal * above) > slop_) return;
    }
    const Transform pose = shapes_.pose_from(origin_, solid_of(slot));
    const ConvexView solid = shapes_.convex(solid_of(slot));
    const std::optional<std::size_t> face = exposed_face(solid, pose, plane);
    if (face && shapes_[solid_of(slot)].thickened &&
        lies_under(resting, plane, solid, pose, *face, found))
      return contacts_.clear_points(slot);
    if (face && parallel(pose.rotation * solid.corners[*face].normal, normal, same_normal_angle))
      return;
    if (!face || (*face != 0 && shapes_[solid_of(slot)].one_sided))
      return contacts_.clear_points(slot);
    Manifold remade = collide_with_edge(solid, pose, *face, shapes_.convex(visitor_),
                                        shapes_.pose_from(origin_, visitor_),
                                        contacts_.tolerances(slot).speculative_distance);
    remade.normal *= outward_;
    contacts_.set_points(slot, remade);
  }

  const Bodies& bodies_;
  const Shapes& shapes_;
  Contacts& contacts_;
  std::span<const Index> slots_;
  Index solid_end_;
  float outward_;  // what turns a contact's normal into the solid's
  PrecisePoint origin_;
  Index visitor_;
  float slop_;  // a step in the surface that is higher than this is meant
};

}  // namespace

std::optional<Plane> face_along(ConvexView solid, const Transform& pose, Vec2 normal) {
  if (solid.corners.size() < 2) return std::nullopt;
  const Vec2 local = inverse(pose.rotation) * normal;
  const Corner& face = *std::ranges::max_element(
      solid.corners, {}, [&](const Corner& corner) { return dot(corner.normal, local); });
  if (!parallel(face.normal, local, on_face_angle)) return std::nullopt;
  return Plane{pose.to_world(face.point + face.normal * solid.radius), pose.rotation * face.normal};
}

void SeamFilter::run(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
                     std::span<const Index> slots, Contacts& contacts, Workers& workers) {
  if (slots.size() < 2) return;
  grow_to(last_, shapes.slots().end());
  for (const Index solid_end : {0U, 1U}) {
    link(slots, contacts, solid_end);
    const auto filter = [&](std::span<const Index> members) {
      const auto differs = [&](Index slot) {
        return normal_of(contacts.manifold(slot)) != normal_of(contacts.manifold(members[0]));
      };
      if (std::ranges::any_of(members.subspan(1), differs))
        SeamGroup(tuning, bodies, shapes, contacts, members, solid_end).filter();
    };
    workers.for_each(size_of(busy_), visitors_per_task, [&](Index first, Index last, int) {
      for (Index i = first; i < last; ++i) {
        for (Index v = last_[busy_[i]]; v != none; v = visits_[v].earlier) {
          grouped_[starts_[i] + visits_[v].count - 1] = v;
          prefetch_start(contacts.manifold(visits_[v].slot));
        }
      }
      for (Index i = first; i < last; ++i) for_each_group(i, filter);
    });
  }
}

void SeamFilter::link(std::span<const Index> slots, const Contacts& contacts, Index solid_end) {
  const std::uint16_t wanted =
      solid_end == 0 ? PairFlag::terrain | PairFlag::seams_a : PairFlag::seams_b;
  grow_to(visits_, slots.size());
  grow_to(grouped_, slots.size());
  make_room(starts_, slots.size());
  make_room(busy_, slots.size());
  busy_.resize(slots.size());
  Index count = 0;
  Index busy = 0;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    prefetch_start(contacts.pair(slots[std::min(i + prefetch_distance, slots.size() - 1)]));
    const ContactPair& pair = contacts.pair(slots[i]);
    if (!has(pair, wanted) || pair.point_count == 0) continue;
    // All terrain counts as one solid.
    const Index solid = solid_end == 1                 ? pair.body_b
                        : has(pair, PairFlag::terrain) ? ground
                                                       : pair.body_a;
    const Index visitor = shape_at(pair, 1 - solid_end);
    const Index last = std::min(std::exchange(last_[visitor], count), count);
    visits_[count].visitor = none;
    const bool again = visits_[last].visitor == visitor;
    const Index before = again ? visits_[last].count : 0;
    visits_[count++] = {slots[i], visitor, solid, again ? last : none, before + 1};
    busy_[busy] = visitor;
    busy += before == 1 ? 1 : 0;
  }
  busy_.resize(busy);
  starts_.assign(1, 0);
  for (const Index visitor : busy_)
    starts_.push_back(starts_.back() + visits_[last_[visitor]].count);
}

void SeamFilter::for_each_group(Index busy, FunctionRef<void(std::span<const Index>)> visit) {
  std::span left = std::span(grouped_).first(starts_[busy + 1]).subspan(starts_[busy]);
  std::ranges::sort(left, {}, [&](Index v) { return std::uint64_t{visits_[v].solid} << 32 | v; });
  while (left.size() > 1) {
    const Index solid = visits_[left[0]].solid;
    std::size_t size = 0;
    for (; size < left.size() && visits_[left[size]].solid == solid; ++size)
      left[size] = visits_[left[size]].slot;
    if (size > 1) visit(left.first(size));
    left = left.subspan(size);
  }
}

}  // namespace jounce
