// Particles against shapes. Each shape near a particle stands as a plane for the step.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>
module jounce.behavior;

import :solver;

namespace jounce {
namespace {

/// Particles that were added together usually lie together, so they share a query.
constexpr std::size_t group_size = 32;

class Surveyor {
 public:
  Surveyor(const Particles& particles, const ParticleState& state, std::span<const Vec2> travel,
           float substep)
      : world_(particles.world()),
        filter_(particles.settings().filter),
        items_(state.particles.items),
        travel_(travel),
        radius_(particles.radius()),
        margin_(radius_ + 0.02f * world_.settings().units_per_meter),
        substep_(substep) {
    for (const BodyMoved& moved : world_.events<BodyMoved>()) {
      if (moved.body.valid()) lunge_ = std::max(lunge_, length(moved.body.velocity()));
    }
    lunge_ = std::min(lunge_ * world_.step_time(), world_.settings().units_per_meter);
  }

  void look_around(std::span<const Index> group) {
    Aabb box = path_of(group[0]);
    for (const Index i : group) box = merge(box, path_of(i));
    const Results<Shape> shapes = world_.overlap_aabb(inflate(box, lunge_));
    if (shapes.size() > 8 && group.size() > 1) {
      look_around(group.first(group.size() / 2));
      return look_around(group.subspan(group.size() / 2));
    }
    for (const Shape shape : shapes) {
      if (!filter_.meets(shape.filter())) continue;
      const Aabb swept = extend(shape.bounds(), shape.body().velocity() * world_.step_time());
      for (const Index i : group) {
        if (overlaps(swept, path_of(i)) && items_[i].holder != shape.body()) meet(i, shape);
      }
    }
  }

  void tie(Index i) {
    const Body body = items_[i].holder;
    const Vec2 point = body.to_world(items_[i].hold);
    found.touches.push_back(
        {i, partner_for(body), point - body.center_of_mass(), {}, items_[i].position - point});
  }

  Surroundings found;

 private:
  [[nodiscard]] Aabb path_of(Index i) const {
    return extend(inflate({items_[i].position, items_[i].position}, radius_ + margin_), travel_[i]);
  }

  void meet(Index i, Shape shape) {
    const Body body = shape.body();
    const Vec2 position = items_[i].position;
    const Corner dot_shape{{}, {1, 0}};
    ConvexView convex = shape.convex();
    const Separation near = separation(convex, body.transform(), {{&dot_shape, 1}}, {position});
    Vec2 normal = near.normal;
    Vec2 point = near.point_a;
    if (near.distance > radius_ + margin_) {
      // A far shape counts only if it is in the way, or its plane would turn those that pass it by.
      const Vec2 path = travel_[i] - body.velocity_at(point) * world_.step_time();
      convex.radius += radius_;
      const auto hit = raycast({position, path, length(path) + margin_}, convex, body.transform());
      if (!hit) return;
      normal = hit->normal;
      point = hit->point - normal * radius_;
    }
    const float gap = dot(position - point, normal) - radius_;
    if (const auto side = shape.solid_side(); side && (dot(normal, *side) < 0.5f || gap < -radius_))
      return;
    const float deepest = world_.settings().max_push_speed * world_.step_time() / 2;
    found.touches.push_back({i, partner_for(body), point - body.center_of_mass(), normal,
                             normal * std::max(gap, -deepest),
                             dot(body.velocity_at(point) - items_[i].velocity, normal)});
  }

  Index partner_for(Body body) {
    if (body.index() >= found.partner_of.size()) found.partner_of.resize(body.index() + 1);
    Index& known = found.partner_of[body.index()];
    if (known > 0) return known - 1;
    Partner partner{.body = body,
                    .before = body.velocity() * -substep_,
                    .turn_before = body.angular_velocity() * -substep_};
    if (body.type() == BodyType::dynamic && body.enabled()) {
      partner.inverse_mass = 1 / body.mass();
      partner.inverse_inertia = body.inertia() > 0 ? 1 / body.inertia() : 0;
      partner.fall = world_.gravity() * (body.gravity_scale() * substep_ * substep_);
    }
    found.partners.push_back(partner);
    known = static_cast<Index>(found.partners.size());
    return known - 1;
  }

  const World& world_;
  Filter filter_;
  std::span<const ParticleRecord> items_;
  std::span<const Vec2> travel_;
  float radius_, margin_, substep_;
  float lunge_ = 0;  // the farthest that any body is about to go
};

}  // namespace

Surroundings survey(const Particles& particles, const ParticleState& state,
                    const ParticlePlan& plan, std::span<const Vec2> travel) {
  Surveyor surveyor(particles, state, travel, plan.substep);
  for (const Index i : plan.live) {
    const Body holder = state.particles.items[i].holder;
    if (holder != Body{} && holder.valid()) surveyor.tie(i);
  }
  const std::span<const Index> live = plan.live;
  for (std::size_t first = 0; first < live.size(); first += group_size)
    surveyor.look_around(live.subspan(first, std::min(group_size, live.size() - first)));
  // What cannot give way has the last word.
  Surroundings& found = surveyor.found;
  std::ranges::stable_partition(found.touches, [&](const Touch& touch) {
    return found.partners[touch.partner].inverse_mass > 0;
  });
  return std::move(found);
}

void solve_touches(Surroundings& around, Progress& progress, const ParticlePlan& plan,
                   float friction, float done) {
  for (Touch& touch : around.touches) {
    Partner& p = around.partners[touch.partner];
    const float own = plan.inverse_mass[touch.particle];
    if (own + p.inverse_mass == 0) continue;
    Vec2& travel = progress.travel[touch.particle];
    const auto gone = [&] { return travel - p.travel - perp(touch.arm) * p.turn; };
    // Takes out an error along a direction, by no more than a given push. Gives the push.
    const auto correct = [&](Vec2 direction, float error, float most) {
      const float lever = cross(touch.arm, direction);
      const float push = std::clamp(
          -error / (own + p.inverse_mass + lever * lever * p.inverse_inertia), -most, most);
      travel += direction * (push * own);
      p.travel -= direction * (push * p.inverse_mass);
      p.turn -= lever * push * p.inverse_inertia;
      p.push -= direction * push;
      p.twist -= lever * push;
      return push;
    };
    // An error from before the step is taken out little by little, so that it gives little speed.
    if (touch.normal == Vec2{}) {
      const Vec2 error = gone() + touch.offset * (done / 2);
      correct(normalize(error), length(error), unlimited);
      continue;
    }
    const float start = dot(touch.offset, touch.normal);
    const float gap = dot(gone(), touch.normal) + (start < 0 ? start * (done / 2) : start);
    if (gap >= 0) continue;
    touch.pressed = true;
    const float push = correct(touch.normal, gap, unlimited);
    const Vec2 gone_before =
        progress.before[touch.particle] - p.before - perp(touch.arm) * p.turn_before;
    correct(perp(touch.normal), dot(gone() - gone_before, perp(touch.normal)), friction * push);
  }
}

void stop_at_walls(const Particles& particles, ParticleState& state, const ParticlePlan& plan) {
  const float radius = particles.radius();
  const Filter own = particles.settings().filter;
  const QueryFilter walls{.skip_inside = true, .accept = [&](Shape shape) {
                            return shape.body().type() == BodyType::fixed &&
                                   own.meets(shape.filter());
                          }};
  const std::span<const Index> live = plan.live;
  for (std::size_t first = 0; first < live.size(); first += group_size) {
    const auto group = live.subspan(first, std::min(group_size, live.size() - first));
    std::optional<Aabb> box;
    for (const Index i : group) {
      const ParticleRecord& p = state.particles.items[i];
      if (4 * length_squared(p.travel) < radius * radius) continue;
      const Aabb path = extend({p.position, p.position}, p.travel);
      box = box ? merge(*box, path) : path;
    }
    if (!box || particles.world().overlap_aabb(*box, walls).empty()) continue;
    for (const Index i : group) {
      ParticleRecord& p = state.particles.items[i];
      if (p.pinned || 4 * length_squared(p.travel) < radius * radius) continue;
      const auto hit = particles.world().raycast({p.position, p.travel, length(p.travel)}, walls);
      if (!hit) continue;
      p.travel = normalize(p.travel) * std::max(0.0f, hit->distance - radius);
      p.velocity -= hit->normal * std::min(0.0f, dot(p.velocity, hit->normal));
    }
  }
}

}  // namespace jounce
