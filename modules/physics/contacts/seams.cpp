// Removes ghost collisions. Where a shape rests on a face of the terrain, whatever of the terrain
// lies behind that face's plane cannot be touched. A contact with such a buried corner or side is
// remade against a face that does show, or dropped. This needs no knowledge of which shapes are
// neighbours, so it holds across bodies and while tiles change.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :workers;

namespace jounce {
namespace {

struct Plane {
  Vec2 point;
  Vec2 normal;

  [[nodiscard]] float height(Vec2 p) const { return dot(p - point, normal); }
};

float gap_of(const Patch& patch) { return std::min(patch.gap_1, patch.gap_2); }
bool parallel(Vec2 a, Vec2 b, float tolerance) {
  return dot(a, b) > 0 && std::abs(cross(a, b)) <= tolerance;
}

/// The face of the terrain that a contact rests on, if it is not on a corner.
std::optional<Plane> resting_face(const WorldImpl& s, Index slot) {
  const ConvexView terrain = s.convex(s.pairs[slot].shape_a);
  if (terrain.corners.size() < 2) return std::nullopt;
  const Transform& pose = s.motions[s.pairs[slot].body_a].pose;
  const Vec2 normal = inverse(pose.rotation) * normal_of(s.patches[slot]);
  const Corner& face = *std::ranges::max_element(
      terrain.corners, {}, [&](const Corner& c) { return dot(c.normal, normal); });
  if (!parallel(face.normal, normal, 0.02f)) return std::nullopt;
  return Plane{pose.to_world(face.point + face.normal * terrain.radius),
               pose.rotation * face.normal};
}

/// Among the terrain's faces that reach over the plane or lie in it, the one that b is least
/// behind.
std::optional<std::size_t> showing_face(const WorldImpl& s, const Pair& pair, const Plane& plane) {
  const ConvexView terrain = s.convex(pair.shape_a);
  const Transform& pose = s.motions[pair.body_a].pose;
  const Transform& other = s.motions[pair.body_b].pose;
  std::optional<std::size_t> best;
  float widest = -unlimited;
  for (std::size_t i = 0; i < terrain.corners.size(); ++i) {
    const Vec2 normal = pose.rotation * terrain.corners[i].normal;
    const Vec2 from = pose.to_world(terrain.corners[i].point);
    const Vec2 to = pose.to_world(terrain.corners[(i + 1) % terrain.corners.size()].point);
    const bool shows =
        std::max(plane.height(from), plane.height(to)) + terrain.radius > s.tuning.slop;
    if (!shows && !parallel(normal, plane.normal, 0.02f)) continue;
    const float gap = dot(
        normal,
        other.to_world(support(s.convex(pair.shape_b), inverse(other.rotation) * -normal)) - from);
    if (gap > widest) best = i;
    widest = std::max(widest, gap);
  }
  return best;
}

void hide_behind(WorldImpl& s, Index slot, const Plane& plane) {
  Pair& pair = s.pairs[slot];
  const Manifold found = manifold_at(s, slot);
  for (const ManifoldPoint& p : found.points) {
    if (plane.height(p.point - found.normal * (p.separation / 2)) > s.tuning.slop) return;
  }
  const Motion& a = s.motions[pair.body_a];
  const Motion& b = s.motions[pair.body_b];
  const ConvexView terrain = s.convex(pair.shape_a);
  const std::optional<std::size_t> face =
      terrain.corners.size() > 1 ? showing_face(s, pair, plane) : std::nullopt;
  if (face && parallel(a.pose.rotation * terrain.corners[*face].normal, found.normal, 1e-6f))
    return;
  const bool usable = face && (*face == 0 || !s.shapes[pair.shape_a].one_sided);
  const Manifold remade = usable ? collide_with_edge(terrain, a.pose, *face, s.convex(pair.shape_b),
                                                     b.pose, s.tuning.margin)
                                 : Manifold{};
  set_patch(pair, s.patches[slot], remade, a.center, b.center);
}

bool one_surface(const WorldImpl& s, Index a, Index b) {
  return a == b || (s.motions[a].type == BodyType::fixed && s.motions[b].type == BodyType::fixed);
}

void hide_seams_of_shape(WorldImpl& s, Index first) {
  const Scratch& scratch = s.scratch;
  for (Index i = first; i != none; i = scratch.next_terrain[i]) {
    const Index resting = scratch.terrain[i];
    if (s.pairs[resting].points == 0) continue;
    std::optional<Plane> plane;
    for (Index k = first; k != none; k = scratch.next_terrain[k]) {
      const Index slot = scratch.terrain[k];
      if (s.pairs[slot].points == 0 || normal_of(s.patches[slot]) == normal_of(s.patches[resting]))
        continue;
      if (gap_of(s.patches[resting]) > std::max(gap_of(s.patches[slot]), 0.0f) + s.tuning.slop)
        continue;
      if (!one_surface(s, s.pairs[slot].body_a, s.pairs[resting].body_a)) continue;
      if (!plane) plane = resting_face(s, resting);
      if (!plane) break;
      hide_behind(s, slot, *plane);
    }
  }
}

}  // namespace

void hide_seams(WorldImpl& s) {
  Scratch& scratch = s.scratch;
  if (scratch.first_terrain.size() < s.shape_slots.end())
    scratch.first_terrain.resize(s.shape_slots.end(), none);
  grow_to(scratch.next_terrain, scratch.terrain.size());
  for (Index i = 0; i < size_of(scratch.terrain); ++i) {
    Index& first = scratch.first_terrain[s.pairs[scratch.terrain[i]].shape_b];
    scratch.next_terrain[i] = first;
    first = i;
  }
  s.workers.for_each(size_of(scratch.terrain), 256, [&](Index first, Index last, int) {
    for (Index i = first; i < last; ++i) {
      const bool heads_list = scratch.first_terrain[s.pairs[scratch.terrain[i]].shape_b] == i;
      if (heads_list && scratch.next_terrain[i] != none) hide_seams_of_shape(s, i);
    }
  });
  for (const Index slot : scratch.terrain) scratch.first_terrain[s.pairs[slot].shape_b] = none;
}

}  // namespace jounce
