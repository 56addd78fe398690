// Shapes that slide or graze always overlap a little, and must not catch on each other's corners.
// So a touch is an impact only if the paths then go on to a greater depth.
module;
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :broad_phase;
import :contact_filter;
import :contact_record;
import :contacts;
import :cores;
import :impact_finder;
import :impulses;
import :paths;
import :seams;
import :shapes;
import :sides;
import :table;
import :tuning;

namespace jounce {
namespace {

/// In slops: how near counts as touching, and how near to its depth an overlap must come.
constexpr float touch_tolerance = 0.02f;
constexpr float depth_tolerance = 0.125f;
/// The share of the way to a shape's middle that an overlap may use up at a time. It is less for
/// a wall, which is often thin or made of pieces.
constexpr float share_in_wall = 0.25f;
constexpr float share_in_body = 0.5f;
/// In a far thicker body, the way is this many of the thinner's extents.
constexpr float most_thinner_extents = 4;
/// A touch explains an overlap if it closes at least this share of its depth.
constexpr float explaining_share = 0.25f;
/// Two points that are nearer than this many slops are one corner.
constexpr float flat_slops = 4;
/// The share of a shape's extent that is kept clear round its middle.
constexpr float middle_share = 0.25f;
constexpr int most_middle_tries = 3;
constexpr Index most_pairs_when_alone = 16;
/// Radians. Normals this near differ only by rounding.
constexpr float same_normal_angle = 1e-4f;

float least_separation(const Manifold& manifold) {
  return std::min(manifold.points[0].separation,
                  manifold.points[manifold.points.size() - 1].separation);
}

}  // namespace

InlineVector<ManifoldPoint, 2> touching_points(const Manifold& manifold, float slop) {
  InlineVector<ManifoldPoint, 2> points;
  for (const ManifoldPoint& point : manifold.points) {
    if (point.separation <= std::max(least_separation(manifold), 0.0f) + slop)
      points.push_back(point);
  }
  return points;
}

Finding ImpactFinder::find(Index a, Index b, Index slot, float from, Depth depth) const {
  const float slop = tolerances_of(tuning_, shapes_, a, b).slop;
  const Cores& cores = shapes_.cores();
  const float skin = skin_between(tuning_, cores[shapes_.core(a)], cores[shapes_.core(b)]);
  const std::optional<float> touch = time_of_distance(a, b, from, skin, slop * touch_tolerance);
  if (!touch) return {};

  const PrecisePoint origin = bodies_[shapes_.body(b)].center;
  const float overlap =
      *touch > from ? 0 : std::max(skin - separation_at(origin, a, b, from).distance, 0.0f);
  // A dangerous depth is measured from where the step began, however often it is asked about.
  const bool held = slot != none && contacts_.pair(slot).point_count > 0;
  const float at_start =
      held ? std::clamp(-min_separation(contacts_.manifold(slot)), 0.0f, overlap) : 0;
  const float left = dangerous_depth(a, b, at_start) - (overlap - at_start);
  const float allowed = std::max(depth == Depth::slop ? std::min(slop, left) : left, slop / 2);
  const auto time_of_depth = [&](float extra) {
    return time_of_distance(a, b, *touch, skin - overlap - allowed - extra, slop * depth_tolerance);
  };
  std::optional<float> deep = time_of_depth(0);

  if (!deep && (*touch == from || depth == Depth::dangerous)) return {touch};
  Impact impact = impact_at(a, b, *touch);
  if (!deep && !lands_flat(a, b, impact, slop)) return {touch};
  if (!deep) deep = 1;
  const bool explained = !impact.manifold.points.empty() &&
                         closing_of(a, b, impact) * (*deep - *touch) >= allowed * explaining_share;
  if (explained) {
    std::optional<Cover> cover = cover_of(a, b, impact, true);
    if (!cover) cover = cover_of(a, b, impact, false);
    if (cover && cover->hides_all) {
      if (cover->closing * (1 - *touch) < slop) return {touch};
      impact = wound_back(a, b, cover->impact, from, 0);
    } else if (cover) {
      deep = time_of_depth(cover->overlap);
      if (deep) impact = wound_back(a, b, impact_at(a, b, *deep), *touch, skin);
    }
  }
  if (!deep) return {touch};
  if (!explained) impact = impact_at(a, b, *deep);
  if (impact.manifold.points.empty() || passes_through(a, b, slot, impact, -overlap))
    return {touch};
  for (ManifoldPoint& point : impact.manifold.points) point.separation -= skin;
  return {touch, impact};
}

std::optional<Impact> ImpactFinder::impact_of_middle(Index a, Index b, Index slot,
                                                     float from) const {
  const float radius = shapes_.min_extent(b) * middle_share;
  if (bodies_.is_dynamic(shapes_.body(a)) || shapes_.min_extent(a) >= 2 * shapes_.min_extent(b))
    return std::nullopt;
  const Corner mean{middle_of(shapes_.convex(b))};
  const ConvexView middle{{&mean, 1}};
  const auto separation_of_middle = [&](PrecisePoint origin, float time) {
    return separation(shapes_.convex(a), pose_at(origin, a, time), middle,
                      pose_at(origin, b, time));
  };
  const Index body = shapes_.body(b);
  // One that is already too near may come only a little nearer, and less the nearer it is.
  float clear = separation_of_middle(bodies_[body].center, from).distance;
  float target = std::min(
      radius, clear * (1 - middle_share * std::clamp(clear / radius, middle_share / 4, 1.0f)));
  // The end of a one-sided segment stops nothing, so then it is tried again, nearer to the line.
  for (int tries = 0; tries < most_middle_tries && target > 0; ++tries) {
    const std::optional<float> time = time_of_distance(
        a, b, middle, from, target, std::min(clear - target, target) * depth_tolerance);
    if (!time) break;
    const PrecisePoint origin = bodies_[body].center + paths_.leg_at(body, *time).at(*time).linear;
    const Separation nearest = separation_of_middle(origin, *time);
    const Impact impact{*time, origin, {nearest.normal, {{nearest.point_b, 0}}}};
    if (!passes_through(a, b, slot, impact, separation_at(origin, a, b, from).distance))
      return impact;
    if (!shapes_[a].one_sided) break;
    clear = nearest.distance * dot(nearest.normal, shapes_.solid_side(a));
    target = clear / 2;
  }
  return std::nullopt;
}

std::optional<float> ImpactFinder::time_of_distance(Index a, Index b, ConvexView part_of_b,
                                                    float from, float target,
                                                    float tolerance) const {
  const Index body_a = shapes_.body(a);
  const Index body_b = shapes_.body(b);
  const PrecisePoint origin = bodies_[body_b].center;
  while (from < 1) {
    const Paths::Leg one = paths_.leg_at(body_a, from);
    const Paths::Leg two = paths_.leg_at(body_b, from);
    const float to = std::min(one.end, two.end);
    const Sweep sweep_a = paths_.sweep(origin, body_a, one, from, to);
    const Sweep sweep_b = paths_.sweep(origin, body_b, two, from, to);
    const float rounding = rounding_at(sweep_a.travel) + rounding_at(sweep_b.travel);
    if (const auto time = time_of_impact(shapes_.convex(a), sweep_a, part_of_b, sweep_b, target,
                                         tolerance + rounding))
      return std::min(from + *time * (to - from), to);
    from = to;
  }
  return std::nullopt;
}

Separation ImpactFinder::separation_at(PrecisePoint origin, Index a, Index b, float time) const {
  return separation(shapes_.convex(a), pose_at(origin, a, time), shapes_.convex(b),
                    pose_at(origin, b, time));
}

Touch ImpactFinder::touch_of(Index a, Index b, const Impact& impact) const {
  const Vec2 center_a = center_at(impact.origin, shapes_.body(a), impact.time);
  const Vec2 center_b = center_at(impact.origin, shapes_.body(b), impact.time);
  const Vec2 normal = impact.manifold.normal;
  Touch touch;
  for (const auto& [point, separation] :
       touching_points(impact.manifold, tolerances_of(tuning_, shapes_, a, b).slop)) {
    touch.normals.push_back(
        {normal, cross(point - center_a, normal), cross(point - center_b, normal)});
    touch.tangent = {perp(normal), dot(point - center_a, normal) - separation / 2,
                     dot(point - center_b, normal) + separation / 2};
  }
  return touch;
}

float ImpactFinder::closing_of(Index a, Index b, const Impact& impact) const {
  return touch_of(a, b, impact)
      .approach_speed(paths_.leg_at(shapes_.body(a), impact.time).rate,
                      paths_.leg_at(shapes_.body(b), impact.time).rate);
}

Vec2 ImpactFinder::center_at(PrecisePoint origin, Index body, float time) const {
  return bodies_[body].center + paths_.leg_at(body, time).at(time).linear - origin;
}

Transform ImpactFinder::pose_at(PrecisePoint origin, Index shape, float time) const {
  return paths_.pose(origin, shapes_.body(shape), time);
}

Impact ImpactFinder::impact_at(Index a, Index b, float time) const {
  const Index body = shapes_.body(b);
  const PrecisePoint origin = bodies_[body].center + paths_.leg_at(body, time).at(time).linear;
  const Tolerances tolerances = tolerances_of(tuning_, shapes_, a, b);
  return {time, origin,
          collide(shapes_.convex(a), pose_at(origin, a, time), shapes_.convex(b),
                  pose_at(origin, b, time), tolerances.speculative_distance)};
}

/// Face on face, it has landed even if it then slides off before it is deep.
bool ImpactFinder::lands_flat(Index a, Index b, const Impact& impact, float slop) const {
  if (impact.manifold.points.size() < 2) return false;
  const auto [one, two] = std::pair(impact.manifold.points[0], impact.manifold.points[1]);
  return std::max(one.separation, two.separation) <= slop &&
         distance(one.point, two.point) > flat_slops * slop &&
         closing_of(a, b, impact) * (1 - impact.time) > slop;
}

/// The same points, from when they would have touched had they always had this normal.
Impact ImpactFinder::wound_back(Index a, Index b, Impact impact, float earliest, float skin) const {
  if (impact.manifold.points.empty()) return impact;
  const float closing = closing_of(a, b, impact);
  const float depth = skin - least_separation(impact.manifold);
  if (closing <= 0 || depth <= 0) return impact;
  const Index body = shapes_.body(b);
  const float leg_start = std::max(paths_.leg_at(shapes_.body(a), impact.time).start,
                                   paths_.leg_at(body, impact.time).start);
  const float time = std::max({impact.time - depth / closing, earliest, leg_start});
  for (ManifoldPoint& point : impact.manifold.points) {
    const float opened = closing * (impact.time - time);
    point = {point.point - impact.manifold.normal * (opened / 2), point.separation + opened};
  }
  return {time, bodies_[body].center + paths_.leg_at(body, time).at(time).linear, impact.manifold};
}

float ImpactFinder::dangerous_depth(Index a, Index b, float overlap) const {
  const float extent_a = shapes_.min_extent(a);
  const float extent_b = shapes_.min_extent(b);
  const float thinner = thinner_of(extent_a, extent_b);
  const bool terrain = !bodies_.is_dynamic(shapes_.body(a));
  float extent = std::min(extent_a + extent_b, most_thinner_extents * thinner);
  if (meets_wall(a, b))
    extent = terrain || !is_wall(b) ? extent_b : is_wall(a) ? thinner : extent_a;
  if (extent == 0) extent = thinner > 0 ? thinner : tuning_.slop / 2;
  // Two bodies that are already half way through each other may as well go on.
  if (overlap >= extent && !terrain) return unlimited;
  return (extent - overlap) * (meets_wall(a, b) ? share_in_wall : share_in_body);
}

bool ImpactFinder::passes_through(Index a, Index b, Index slot, const Impact& impact,
                                  float start_distance) const {
  const bool held = slot != none && contacts_.pair(slot).point_count > 0;
  const bool dropping = slot != none && has(contacts_.pair(slot), PairFlag::dropping);
  const auto lets_through = [&](Index shape, Index visitor, Vec2 normal) {
    const ShapeRecord& record = shapes_[shape];
    if (!record.sided()) return false;
    if (!faces(record, inverse(pose_at(impact.origin, shape, impact.time).rotation) * normal))
      return true;
    return record.one_way &&
           (dropping || (!held && start_distance < -one_way_depth(tuning_, shapes_, visitor)));
  };
  return lets_through(a, b, impact.manifold.normal) || lets_through(b, a, -impact.manifold.normal);
}

// The rule of contacts/seams.cppm, at the time of the impact. Only a corner can be a seam; but a
// known piece of a solid may have a whole face just under the surface that the visitor slides on.
std::optional<ImpactFinder::Cover> ImpactFinder::cover_of(Index a, Index b, const Impact& impact,
                                                          bool solid_is_a) const {
  const Index solid = solid_is_a ? a : b;
  const Index visitor = solid_is_a ? b : a;
  const ConvexView convex = shapes_.convex(solid);
  // Bodies that merely lie side by side make a surface only for what is alone on them.
  const Index body = shapes_.body(visitor);
  const bool alone = bodies_.is_dynamic(body) && !bodies_.is_crowded(body) &&
                     contacts_.count_of_shape(visitor) <= most_pairs_when_alone;
  if (convex.corners.size() < 2 || !(alone || is_wall(solid))) return std::nullopt;

  const Tolerances own = tolerances_of(tuning_, shapes_, visitor);
  const float slop = bodies_.is_dynamic(shapes_.body(solid))
                         ? tolerances_of(tuning_, shapes_, a, b).slop
                         : own.slop;
  const float sliver = 2 * own.allowance;
  const Vec2 normal = solid_is_a ? impact.manifold.normal : -impact.manifold.normal;
  const Transform pose = pose_at(impact.origin, solid, impact.time);
  const InlineVector<ManifoldPoint, 2> points = touching_points(impact.manifold, slop);
  const auto has_all_points = [&](const Corner& corner) {
    return std::ranges::all_of(points, [&](const ManifoldPoint& p) {
      return distance(p.point, pose.to_world(corner.point)) <= sliver + convex.radius;
    });
  };
  const bool at_corner = std::ranges::any_of(convex.corners, has_all_points);
  if (!at_corner && !shapes_[solid].thickened) return std::nullopt;

  std::optional<Cover> best;
  const Aabb near =
      broad_phase_.box_from(impact.origin, inflate({points[0].point, points[0].point}, sliver));
  for_each_neighbour(solid, visitor, near, [&](Index other) {
    const Transform other_pose = pose_at(impact.origin, other, impact.time);
    Manifold resting = collide(shapes_.convex(other), other_pose, shapes_.convex(visitor),
                               pose_at(impact.origin, visitor, impact.time), own.slop);
    if (resting.points.empty() || least_separation(resting) < -sliver) return;
    const std::optional<Plane> plane =
        face_along(shapes_.convex(other), other_pose, resting.normal);
    if (!plane || (dot(plane->normal, normal) > 0 &&
                   std::abs(cross(plane->normal, normal)) <= same_normal_angle))
      return;
    if (shapes_[other].sided() &&
        !faces(shapes_[other], inverse(other_pose.rotation) * plane->normal))
      return;
    const auto shows = [&](const ManifoldPoint& p) {
      return plane->height(p.point - normal * (p.separation / 2)) > slop;
    };
    if (std::ranges::any_of(points, shows)) return;

    resting.normal = solid_is_a ? plane->normal : -plane->normal;
    const Impact with_face{impact.time, impact.origin, resting};
    const Vec2 top = pose.to_world(support(convex, inverse(pose.rotation) * plane->normal));
    const Cover cover{with_face, closing_of(a, b, with_face),
                      std::max(-least_separation(resting), 0.0f), plane->height(top) <= slop,
                      other};
    // Ties go by index, so that the shape of the tree makes no difference.
    if (!best || std::pair(cover.closing, cover.shape) > std::pair(best->closing, best->shape))
      best = cover;
  });
  const bool slides_over = best && best->hides_all && best->closing * (1 - impact.time) < slop;
  return at_corner || slides_over ? best : std::nullopt;
}

/// The other shapes in a box that the visitor may be resting on.
void ImpactFinder::for_each_neighbour(Index solid, Index visitor, const Aabb& near,
                                      FunctionRef<void(Index)> visit) const {
  const bool dynamic = bodies_.is_dynamic(shapes_.body(visitor));
  const auto consider = [&](Index slot, Index end) {
    const ContactPair& pair = contacts_.pair(slot);
    const Index other = end == 0 ? pair.shape_b : pair.shape_a;
    const bool wanted = dynamic ? bodies_[shapes_.body(other)].type != BodyType::fixed
                                : shapes_.body(other) == shapes_.body(solid);
    if (wanted && other != solid && has(pair, PairFlag::solid) &&
        overlaps(near, broad_phase_.start_box(other)))
      visit(other);
  };
  contacts_.for_each_of_shape(visitor, consider);
  if (!dynamic) return;
  broad_phase_.fixed_tree().overlapping(near, [&](Index other) {
    if (other != solid && !shapes_[other].sensor && filter_.may_collide(other, visitor))
      visit(other);
  });
}

}  // namespace jounce
