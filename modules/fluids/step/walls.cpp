// Particles against shapes. For a pass, each shape near a particle stands as a plane.
//
// A liquid feels a wall in two ways. The wall adds to a particle's fullness, so pressure pushes the
// two apart. And, like a grain, it has a contact that lets it come no nearer than its clearance.
// Neither is exact when a shape turns or a particle rounds a corner, so a last sweep stops whatever
// would still get in.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids;

import jounce.physics;
import :cloud;
import :lattice;
import :state;
import :step;
import :surroundings;

namespace jounce::fluids {
namespace {

/// In spacings: a little more than a wall can be felt from.
constexpr float plane_reach = 1.3f;
/// In spacings. A shape whose nearest point stands out from a nearer plane by less is a part of it.
constexpr float flush = 0.02f;
/// In spacings: the sweep keeps a particle's centre this far out.
constexpr float skin = 0.05f;
/// A particle that is inside a shape leaves it at this many times its depth, a second.
constexpr float push_rate = 10;
/// A proxy is at least this many times the mass that its walls' stiffness moves in a sub-step.
constexpr float stable_mass_factor = 1.5f;

void find_planes_of(const Context& c, const Obstacle& obstacle, float pass_time) {
  const Cloud& cloud = c.state.awake;
  const Proxy& proxy = c.work.surroundings.proxies[obstacle.proxy];
  const float reach = plane_reach * c.scale.spacing;
  const auto add = [&](Index i, Vec2 local, Nearest near) {
    if (!obstacle.stops(near)) return true;
    Vec2 point = local - near.normal * near.distance;
    if (near.distance > reach) {
      // A far shape counts only if it is in the way, or its plane would turn those that pass it by.
      const Vec2 arm = proxy.from.rotation * (point - proxy.local_center);
      const Vec2 path =
          inverse(proxy.from.rotation) * (cloud.velocity(i) - proxy.velocity_at(arm)) * pass_time;
      if (near.distance + dot(path, near.normal) > reach) return true;
      const ConvexView grown{obstacle.convex.corners, obstacle.convex.radius + c.scale.clearance};
      const std::optional hit = raycast({local, path, length(path) + reach}, grown);
      if (!hit) return true;
      point = hit->point - hit->normal * c.scale.clearance;
      near = {dot(local - point, hit->normal), hit->normal};
    }
    c.work.walls.push_back({.particle = i,
                            .proxy = obstacle.proxy,
                            .normal = proxy.from.rotation * near.normal,
                            .arm = proxy.from.rotation * (point - proxy.local_center),
                            .distance = near.distance,
                            .friction = obstacle.material.friction,
                            .surface_speed = obstacle.material.surface_speed});
    return true;
  };
  visit_near(cloud, c.work.reach, c.scale.support, obstacle.convex, proxy.from,
             reach + proxy.top_speed() * pass_time, add);
}

/// How much of a wall shows beside a particle's nearer ones: nothing if it is flush with one or
/// behind it, as at a seam, and otherwise by the angle between them.
std::optional<float> share_showing(const Wall& wall, std::span<const Wall> nearer, float spacing) {
  float share = 1;
  for (const Wall& other : nearer) {
    const float cosine = dot(wall.normal, other.normal);
    if (other.distance - wall.distance * cosine < flush * spacing && cosine > 0)
      return std::nullopt;
    share = std::min(share, 1 - cosine);
  }
  return share;
}

float lever_of(const Wall& wall, Vec2 direction) { return cross(wall.arm, direction); }

void make_light_proxies_stable(const Context& c, const kernel::Constants& k) {
  std::vector<Proxy>& proxies = c.work.surroundings.proxies;
  for (Proxy& proxy : proxies) proxy.inverse_mass = {};
  const float factor = stable_mass_factor * k.stiffness * c.scale.area * k.substep * k.substep;
  for (const Wall& wall : c.work.walls) {
    if (!proxies[wall.proxy].moves) continue;
    const Axes row{wall.normal.x, wall.normal.y, lever_of(wall, wall.normal)};
    for (const std::size_t axis : {0u, 1u, 2u})
      proxies[wall.proxy].inverse_mass[axis] +=
          factor * wall.slope * wall.slope * row[axis] * row[axis];
  }
  for (Proxy& proxy : proxies) {
    for (const std::size_t axis : {0u, 1u, 2u})
      proxy.inverse_mass[axis] =
          proxy.mobility[axis] / std::max(1.0f, proxy.inverse_mass[axis] * proxy.mobility[axis]);
  }
}

class WallSolver {
 public:
  WallSolver(const Context& c, const kernel::Constants& k)
      : cloud_(c.state.awake),
        columns_(c.work.columns),
        proxies_(c.work.surroundings.proxies),
        area_(c.scale.area),
        h_(k.substep),
        max_push_(c.world.settings().max_push_speed) {}

  void press(const Wall& wall) const {
    const float pressure = columns_.pressure[wall.particle];
    if (wall.slope > 0) push(wall, wall.normal, pressure * wall.slope * area_ * h_);
  }

  void collide(const Wall& wall) const {
    const float least = wall.gap > 0 ? -wall.gap / h_ : std::min(-wall.gap * push_rate, max_push_);
    const float lacking = least - dot(relative_velocity(wall), wall.normal);
    float most_friction = 0;
    if (lacking > 0) {
      const float impulse = lacking / inverse_mass(wall, wall.normal);
      push(wall, wall.normal, impulse);
      most_friction = impulse * wall.friction;
    }
    if (most_friction == 0 && wall.drag == 0) return;
    const Vec2 along = -perp(wall.normal);
    const float stopping =
        (wall.surface_speed - dot(relative_velocity(wall), along)) / inverse_mass(wall, along);
    push(
        wall, along,
        wall.drag > 0 ? stopping * wall.drag : std::clamp(stopping, -most_friction, most_friction));
  }

  void advance(Wall& wall) const {
    const float parting = dot(relative_velocity(wall), wall.normal);
    wall.gap += parting * h_;
    columns_.wall_rate[wall.particle] -= parting * wall.slope;
  }

 private:
  [[nodiscard]] Vec2 relative_velocity(const Wall& wall) const {
    return cloud_.velocity(wall.particle) - proxies_[wall.proxy].velocity_at(wall.arm);
  }
  [[nodiscard]] float inverse_mass(const Wall& wall, Vec2 direction) const {
    const Axes& body = proxies_[wall.proxy].inverse_mass;
    const float lever = lever_of(wall, direction);
    return columns_.inverse_density[wall.particle] / area_ + body[0] * direction.x * direction.x +
           body[1] * direction.y * direction.y + body[2] * lever * lever;
  }
  void push(const Wall& wall, Vec2 direction, float impulse) const {
    const Index i = wall.particle;
    const Vec2 change = direction * (impulse * columns_.inverse_density[i] / area_);
    cloud_.set_velocity(i, cloud_.velocity(i) + change);
    columns_.dx[i] += change.x * h_;
    columns_.dy[i] += change.y * h_;
    Proxy& proxy = proxies_[wall.proxy];
    if (!proxy.massive) return;
    const Axes row{direction.x, direction.y, lever_of(wall, direction)};
    for (const std::size_t axis : {0u, 1u, 2u}) proxy.pending[axis] -= row[axis] * impulse;
    for (const std::size_t axis : {0u, 1u, 2u})
      proxy.velocity[axis] -= row[axis] * impulse * proxy.inverse_mass[axis];
  }

  Cloud& cloud_;
  PassColumns& columns_;
  std::vector<Proxy>& proxies_;
  float area_, h_, max_push_;
};

class Sweeper {
 public:
  explicit Sweeper(const Context& c)
      : cloud_(c.state.awake),
        columns_(c.work.columns),
        proxies_(c.work.surroundings.proxies),
        skin_(skin * c.scale.spacing) {}

  /// A convex shape lies behind the plane at its nearest point, so what stays before that is safe.
  [[nodiscard]] bool may_enter(const Obstacle& obstacle, Index i, Vec2 local,
                               const Nearest& near) const {
    if (near.distance <= 0 || !obstacle.stops(near)) return false;
    const Vec2 end = proxies_[obstacle.proxy].to.to_local(end_of(i));
    return near.distance + dot(end - local, near.normal) < std::min(skin_, near.distance);
  }

  /// Leaves the particle where it would meet the shape, and carried along with it.
  [[nodiscard]] bool stop_at(const Obstacle& obstacle, Index i) const {
    Proxy& proxy = proxies_[obstacle.proxy];
    const Vec2 local = proxy.from.to_local(cloud_.position(i));
    const Nearest near = nearest(obstacle.convex, local);
    if (!may_enter(obstacle, i, local, near)) return false;
    const Vec2 path = proxy.to.to_local(end_of(i)) - local;
    const ConvexView grown{obstacle.convex.corners, obstacle.convex.radius + skin_};
    const std::optional hit = near.distance > skin_ ? raycast({local, path, length(path)}, grown)
                                                    : CastHit{local, near.normal};
    if (!hit) return false;
    const Vec2 place = hit->inside || near.distance <= skin_ ? local : hit->point;
    const Vec2 travel = proxy.to.to_world(place) - cloud_.position(i);
    columns_.dx[i] = travel.x;
    columns_.dy[i] = travel.y;
    const Vec2 normal = proxy.to.rotation * (hit->inside ? near.normal : hit->normal);
    const Vec2 arm = proxy.to.rotation * (place - proxy.local_center);
    const float closing = std::max(0.0f, dot(proxy.velocity_at(arm) - cloud_.velocity(i), normal));
    cloud_.set_velocity(i, cloud_.velocity(i) + normal * closing);
    return true;
  }

  [[nodiscard]] Vec2 end_of(Index i) const {
    return cloud_.position(i) + Vec2{columns_.dx[i], columns_.dy[i]};
  }

 private:
  Cloud& cloud_;
  PassColumns& columns_;
  std::vector<Proxy>& proxies_;
  float skin_;
};

/// The farthest that any point of a shape goes.
float sweep_of(const Obstacle& obstacle, const Proxy& proxy) {
  float square = 0;
  for (const Corner& corner : obstacle.convex.corners)
    square = std::max(square, length_squared(proxy.to.to_world(corner.point) -
                                             proxy.from.to_world(corner.point)));
  return std::sqrt(square);
}

}  // namespace

float find_walls(const Context& c, const Plan& plan) {
  const kernel::Constants& k = plan.constants;
  const Cloud& cloud = c.state.awake;
  Workspace& work = c.work;
  std::vector<Wall>& walls = work.walls;
  walls.clear();
  for (const Obstacle& obstacle : work.surroundings.obstacles)
    find_planes_of(c, obstacle, k.pass_time);
  std::ranges::stable_sort(
      walls, {}, [](const Wall& wall) { return std::pair(wall.particle, wall.distance); });

  float approach = 0;
  std::size_t kept = 0, own = 0;  // `own` is the first that is kept of the present particle
  for (Wall wall : walls) {
    const Index i = wall.particle;
    if (kept == 0 || walls[kept - 1].particle != i) own = kept;
    const std::optional share =
        share_showing(wall, std::span(walls).subspan(own, kept - own), k.spacing);
    if (!share) continue;
    Proxy& proxy = work.surroundings.proxies[wall.proxy];
    proxy.touched = true;
    const float parting = dot(cloud.velocity(i) - proxy.velocity_at(wall.arm), wall.normal);
    approach = std::max(approach, -parting);
    const Properties& properties = plan.properties[cloud.substance[i]];
    if (properties.granular) {
      wall.gap = wall.distance - work.columns.grain_radius[i];
      wall.friction = std::sqrt(wall.friction * properties.friction);
    } else {
      wall.gap = wall.distance - c.scale.clearance;
      wall.showing = *share;
      wall.friction = 0;
    }
    walls[kept++] = wall;
  }
  walls.resize(kept);
  // Those that cannot give way come last, so that they hold.
  std::ranges::stable_partition(
      walls, [&](const Wall& wall) { return work.surroundings.proxies[wall.proxy].moves; });
  return approach;
}

void weigh_walls(const Context& c, const Plan& plan) {
  const kernel::Constants& k = plan.constants;
  const Cloud& cloud = c.state.awake;
  PassColumns& columns = c.work.columns;
  const Lattice& at_rest = lattice();
  const float steepest = at_rest.wall_at(0).slope;
  for (const Wall& wall : c.work.walls) columns.wall_rate[wall.particle] = 0;
  for (Wall& wall : c.work.walls) {
    if (wall.showing == 0) continue;
    const Index i = wall.particle;
    const Proxy& proxy = c.work.surroundings.proxies[wall.proxy];
    const float parting = dot(cloud.velocity(i) - proxy.velocity_at(wall.arm), wall.normal);
    const float middle = wall.gap + c.scale.clearance + parting * k.stage_time / 2;
    const WallShare share = at_rest.wall_at(std::max(0.0f, middle) / k.spacing);
    wall.slope = wall.showing * share.slope / k.spacing;
    const float drag = plan.properties[cloud.substance[i]].wall_drag * k.substep * wall.showing *
                       share.slope / steepest;
    wall.drag = drag / (1 + drag);
    columns.fullness[i] += wall.showing * share.fullness;
    columns.wall_rate[i] -= parting * wall.slope;
  }
  make_light_proxies_stable(c, k);
}

// A proxy that was made heavier to be stable hands on only the share of each impulse that moves its
// body as it moved, and the rest as far as other forces oppose it. At rest, that is all of it.
void solve_walls(const Context& c, const Plan& plan) {
  const float h = plan.constants.substep;
  std::vector<Proxy>& proxies = c.work.surroundings.proxies;
  const auto lightness = [](const Proxy& proxy, std::size_t axis) {
    return proxy.mobility[axis] > 0 ? proxy.inverse_mass[axis] / proxy.mobility[axis] : 1;
  };
  for (Proxy& proxy : proxies) {
    for (const std::size_t axis : {0u, 1u, 2u})
      proxy.velocity[axis] += proxy.external[axis] * lightness(proxy, axis) * h;
  }
  const WallSolver solver(c, plan.constants);
  for (const Wall& wall : c.work.walls) solver.press(wall);
  for (const Wall& wall : c.work.walls) {
    solver.collide(wall);
    c.work.columns.wall_rate[wall.particle] = 0;
  }
  for (Wall& wall : c.work.walls) solver.advance(wall);
  for (Proxy& proxy : proxies) {
    if (!proxy.massive) continue;
    for (const std::size_t axis : {0u, 1u, 2u}) {
      const float share = lightness(proxy, axis);
      proxy.impulse[axis] += std::exchange(proxy.pending[axis], 0.0f) * share;
      if (share < 1)
        proxy.impulse[axis] -= proxy.external[axis] * h * (1 - share) / proxy.mobility[axis];
      proxy.travel[axis] += proxy.velocity[axis] * h;
    }
  }
}

bool keep_out_of_shapes(const Context& c) {
  constexpr int max_rounds = 4;
  const Cloud& cloud = c.state.awake;
  const Surroundings& around = c.work.surroundings;
  const Sweeper sweeper(c);
  std::vector<Index> suspects;
  for (const Obstacle& obstacle : around.obstacles) {
    const Proxy& proxy = around.proxies[obstacle.proxy];
    if (proxy.from == proxy.to && c.work.reach.most == 0) continue;
    visit_near(cloud, c.work.reach, c.scale.support, obstacle.convex, proxy.from,
               skin * c.scale.spacing + sweep_of(obstacle, proxy),
               [&](Index i, Vec2 local, const Nearest& near) {
                 if (sweeper.may_enter(obstacle, i, local, near)) suspects.push_back(i);
                 return true;
               });
  }
  if (suspects.empty()) return false;
  std::ranges::sort(suspects);
  suspects.erase(std::ranges::unique(suspects).begin(), suspects.end());

  // A particle that is crushed between two shapes ends in the one that can give way.
  std::vector<std::pair<const Obstacle*, Aabb>> ranked;
  for (const BodyType type : {BodyType::dynamic, BodyType::kinematic, BodyType::fixed}) {
    for (const Obstacle& obstacle : around.obstacles) {
      const Proxy& proxy = around.proxies[obstacle.proxy];
      if ((proxy.massive ? BodyType::dynamic : proxy.body.type()) != type) continue;
      const Aabb box =
          merge(bounds(obstacle.convex, proxy.from), bounds(obstacle.convex, proxy.to));
      ranked.emplace_back(&obstacle, inflate(box, c.scale.radius));
    }
  }
  bool any = false;
  for (const Index i : suspects) {
    bool changed = true;
    for (int round = 0; round < max_rounds && changed; ++round) {
      changed = false;
      for (const auto& [obstacle, box] : ranked) {
        const Vec2 from = cloud.position(i), to = sweeper.end_of(i);
        if (overlaps(box, {min(from, to), max(from, to)}) && sweeper.stop_at(*obstacle, i))
          changed = any = true;
      }
    }
  }
  return any;
}

}  // namespace jounce::fluids
