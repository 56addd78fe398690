module;
#include <algorithm>
#include <bit>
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
constexpr Index groups_per_task = 32;
/// 2^64 over it, for Fibonacci hashing.
constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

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
        remake_if_buried(slot, *plane);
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
    const BodyState& one = bodies_[shapes_.body(solid_of(slot))];
    const BodyState& two = bodies_[shapes_.body(solid_of(resting))];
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

  void remake_if_buried(Index slot, const Plane& plane) const {
    const Manifold found = contacts_.points(slot);
    const Vec2 normal = found.normal * outward_;
    for (const ManifoldPoint& p : found.points) {
      if (plane.height(p.point - normal * (p.separation / 2)) > slop_) return;
    }
    const Transform pose = shapes_.pose_from(origin_, solid_of(slot));
    const ConvexView solid = shapes_.convex(solid_of(slot));
    const std::optional<std::size_t> face = exposed_face(solid, pose, plane);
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
  for (const Index solid_end : {0U, 1U}) {
    group(slots, contacts, solid_end);
    workers.for_each(size_of(starts_) - 1, groups_per_task, [&](Index first, Index last, int) {
      for (const Index slot : std::span(grouped_).first(starts_[last]).subspan(starts_[first])) {
        prefetch(contacts.manifold(slot));
        prefetch(contacts.pair(slot));
      }
      for (Index i = first; i < last; ++i) {
        const std::span members = std::span(grouped_).first(starts_[i + 1]).subspan(starts_[i]);
        const auto differs = [&](Index slot) {
          return normal_of(contacts.manifold(slot)) != normal_of(contacts.manifold(members[0]));
        };
        if (std::ranges::any_of(members, differs))
          SeamGroup(tuning, bodies, shapes, contacts, members, solid_end).filter();
      }
    });
  }
}

void SeamFilter::group(std::span<const Index> slots, const Contacts& contacts, Index solid_end) {
  const std::uint16_t wanted =
      solid_end == 0 ? PairFlag::terrain | PairFlag::seams_a : PairFlag::seams_b;
  const auto is_wanted = [&](Index slot) {
    return has(contacts.pair(slot), wanted) && contacts.pair(slot).point_count > 0;
  };
  std::size_t count = 0;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    prefetch(
        contacts.pair(slots[std::min(i + std::size_t{2} * prefetch_distance, slots.size() - 1)]));
    count += is_wanted(slots[i]) ? 1 : 0;
  }
  const std::size_t size = std::bit_ceil(2 * count + 1);
  grow_to(table_, size);
  std::fill_n(table_.begin(), size, Visit{});
  grow_to(next_, slots.size());
  for (auto* list : {&shared_, &grouped_, &starts_}) {
    list->clear();
    make_room(*list, slots.size() + 1);
  }

  for (Index i = 0; i < size_of(slots) && count > 1; ++i) {
    if (!is_wanted(slots[i])) continue;
    const ContactPair& pair = contacts.pair(slots[i]);
    // All terrain counts as one solid.
    const Index solid = solid_end == 1                 ? pair.body_b
                        : has(pair, PairFlag::terrain) ? ground
                                                       : pair.body_a;
    const std::uint64_t key = (std::uint64_t{shape_at(pair, 1 - solid_end)} + 1) << 32 | solid;
    auto place = static_cast<Index>((key * golden_ratio >> 32) & (size - 1));
    while (table_[place].key != 0 && table_[place].key != key)
      place = static_cast<Index>((place + 1) & (size - 1));
    Visit& visit = table_[place];
    next_[i] = none;
    if (visit.key == 0) {
      visit = {key, i, i};
      continue;
    }
    if (visit.first == visit.last) shared_.push_back(place);
    next_[std::exchange(visit.last, i)] = i;
  }
  for (const Index place : shared_) {
    starts_.push_back(size_of(grouped_));
    for (Index i = table_[place].first; i != none; i = next_[i]) grouped_.push_back(slots[i]);
  }
  starts_.push_back(size_of(grouped_));
}

}  // namespace jounce
