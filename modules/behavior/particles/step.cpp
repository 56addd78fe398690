// One step of a set of particles.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <variant>
#include <vector>
module jounce.behavior;

import :course;
import :solver;

namespace jounce {
namespace {

/// By particle index.
Course free_course(const Particles& particles, const ParticleState& state,
                   const ParticlePlan& plan) {
  World& world = particles.world();
  const float radius = particles.radius();
  std::vector<PointMass> points;
  points.reserve(plan.live.size());
  for (const Index i : plan.live) {
    const ParticleRecord& p = state.particles.items[i];
    points.push_back({p.position, p.velocity, p.mass, radius});
  }
  std::vector<Influence> influences;
  for (Field* field : world.behaviors<Field>()) {
    if (!field->targets().includes(particles.settings().tag)) continue;
    influences.push_back({field, std::vector<Index>(points.size())});
    std::iota(influences.back().members.begin(), influences.back().members.end(), 0);
  }
  const std::vector gravity(points.size(), world.gravity() * particles.settings().gravity_scale);
  const Course packed = plot_course(world, points, gravity, influences);

  const std::size_t count = state.particles.items.size();
  const float farthest = world.settings().max_speed * world.step_time();
  Course course{std::vector<Vec2>(count), std::vector<Vec2>(count)};
  for (std::size_t k = 0; k < points.size(); ++k) {
    const Index i = plan.live[k];
    const bool steady =
        plan.inverse_mass[i] == 0 || !is_finite(packed.travel[k] + packed.velocity[k]);
    const Vec2 travel = steady ? points[k].velocity * world.step_time() : packed.travel[k];
    course.travel[i] = clamp_length(travel, farthest);
    course.velocity[i] = steady ? points[k].velocity : packed.velocity[k];
  }
  return course;
}

bool is_torn(const Link& link, float substeps) { return link.stretch > link.give * substeps; }

// A link passes on no more than its strength, and lets go as soon as it has been asked for more
// than a whole step's worth. So a sharp tug tears the nearest links and spares the rest.
void solve_links(std::span<Link> links, Vec2* travel, float substeps) {
  for (Link& link : links) {
    if (is_torn(link, substeps)) continue;
    const Vec2 a = travel[link.a];
    const Vec2 b = travel[link.b];
    const Vec2 span = link.start + (b - a);
    const float size = std::sqrt(length_squared(span) + 1e-30f);
    const float stretch = size - link.length;
    const Vec2 error = span * (std::min(stretch, link.give) / size);
    travel[link.a] = a + error * link.share_a;
    travel[link.b] = b - error * link.share_b;
    link.stretch += stretch;
  }
}

void solve_tethers(std::span<const Tether> tethers, Vec2* travel) {
  for (const Tether& tether : tethers) {
    const Vec2 span = tether.start + (travel[tether.particle] - travel[tether.pin]);
    const float square = length_squared(span);
    if (square > tether.length * tether.length)
      travel[tether.particle] -= span * (1 - tether.length / std::sqrt(square));
  }
}

class Solver {
 public:
  Solver(ParticleState& state, ParticlePlan& plan, const Course& course, float dt)
      : state_(state), items_(state.particles.items), plan_(plan), substeps_(dt / plan.substep) {
    const float h = plan.substep;
    progress.travel = progress.before = progress.fall = std::vector<Vec2>(items_.size());
    for (const Index i : plan.live) {
      progress.before[i] = items_[i].velocity * -h;
      progress.fall[i] = (course.velocity[i] - items_[i].velocity) * (h * h / dt);
    }
    for (Link& link : plan.links) {
      link.start = items_[link.b].position - items_[link.a].position;
      link.stretch = 0;
    }
    for (Tether& tether : plan.tethers)
      tether.start = items_[tether.particle].position - items_[tether.pin].position;
    for (Shaper& bend : plan.angles) bend.effort = 0;
  }

  void substep(Surroundings& around, float friction, float done) {
    for (std::size_t i = 0; i < items_.size(); ++i)
      advance(progress.travel[i], progress.before[i], progress.fall[i]);
    for (Partner& partner : around.partners) {
      advance(partner.travel, partner.before, partner.fall);
      advance(partner.turn, partner.turn_before, 0.0f);
    }
    solve_tethers(plan_.tethers, progress.travel.data());
    solve_links(plan_.links, progress.travel.data(), substeps_);
    for (Shaper& bend : plan_.angles) solve_angle(bend);
    for (const Shaper& skin : plan_.areas) solve_area(skin);
    solve_touches(around, progress, plan_, friction, done);
  }

  /// `to_force` turns a sum of pushes over the sub-steps into a mean force.
  void tear(float to_force) {
    for (std::size_t i = 0; i < plan_.links.size(); ++i) {
      if (is_torn(plan_.links[i], substeps_)) remove(plan_.link_sources[i]);
    }
    for (const Shaper& bend : plan_.angles) {
      const auto& c = std::get<AngleConstraint>(state_.constraints.items[bend.constraint]);
      if (std::abs(bend.effort) * to_force > c.strength) remove(bend.constraint);
    }
  }

  Progress progress;

 private:
  template <class T>
  static void advance(T& travel, T& before, T fall) {
    const T pace = travel - before + fall;
    before = travel;
    travel += pace;
  }

  void remove(Index constraint) {
    state_.torn.push_back(id_at<ConstraintId>(state_.constraints, constraint));
    vacate(state_.constraints, constraint);
    state_.revision = {};
  }

  [[nodiscard]] Vec2 between(ParticleId from, ParticleId to) const {
    return (items_[to.index].position - items_[from.index].position) +
           (progress.travel[to.index] - progress.travel[from.index]);
  }
  [[nodiscard]] float give(ParticleId id, Vec2 gradient) const {
    return plan_.inverse_mass[id.index] * length_squared(gradient);
  }
  void shift(ParticleId id, Vec2 push) {
    progress.travel[id.index] += push * plan_.inverse_mass[id.index];
  }

  void solve_angle(Shaper& bend) {
    const auto& c = std::get<AngleConstraint>(state_.constraints.items[bend.constraint]);
    const Vec2 u = between(c.corner, c.a);
    const Vec2 v = between(c.corner, c.b);
    const Vec2 wanted = rotate(u, c.angle.value_or(0));
    const float error = reproducible::atan2(cross(wanted, v), dot(wanted, v));
    const Vec2 by_a = -perp(u) / length_squared(u);
    const Vec2 by_b = perp(v) / length_squared(v);
    const float total = give(c.a, by_a) + give(c.b, by_b) + give(c.corner, by_a + by_b);
    if (!(total > 0 && total <= unlimited)) return;
    const float push = -bend.share * std::clamp(error, -0.5f, 0.5f) / total;
    shift(c.a, by_a * push);
    shift(c.b, by_b * push);
    shift(c.corner, (by_a + by_b) * -push);
    bend.effort += push;
  }

  void solve_area(const Shaper& skin) {
    const auto& c = std::get<AreaConstraint>(state_.constraints.items[skin.constraint]);
    const std::size_t count = c.ring.size();
    ring_.clear();
    for (const ParticleId id : c.ring) ring_.push_back(between(c.ring[0], id));
    const auto outward = [&](std::size_t i) {
      return perp(ring_[(i + count - 1) % count] - ring_[(i + 1) % count]) / 2;
    };
    float total = 0;
    for (std::size_t i = 0; i < count; ++i) total += give(c.ring[i], outward(i));
    if (!(total > 0)) return;
    const float area = ring_area(count, [&](std::size_t i) { return ring_[i]; });
    const float push = skin.share * (c.area.value_or(0) - area) / total;
    for (std::size_t i = 0; i < count; ++i) shift(c.ring[i], outward(i) * push);
  }

  ParticleState& state_;
  std::span<const ParticleRecord> items_;
  ParticlePlan& plan_;
  float substeps_;
  std::vector<Vec2> ring_;
};

/// Hands each body what the particles did to its stand-in, and lets the particles bounce.
void finish_touches(const Particles& particles, ParticleState& state, const Surroundings& around,
                    float to_force, float substep) {
  const float restitution = particles.settings().restitution;
  for (const Touch& touch : around.touches) {
    ParticleRecord& p = state.particles.items[touch.particle];
    if (!touch.pressed || p.pinned || restitution == 0 ||
        touch.approach < particles.world().settings().bounce_threshold)
      continue;
    const Partner& partner = around.partners[touch.partner];
    const float parting =
        dot(p.velocity - (partner.travel - partner.before) / substep, touch.normal);
    const float both = 1 / p.mass + partner.inverse_mass;
    const Vec2 impulse =
        touch.normal * (std::max(0.0f, restitution * touch.approach - parting) / both);
    if (!is_finite(impulse)) continue;
    p.velocity += impulse / p.mass;
    partner.body.apply_impulse(-impulse, partner.body.center_of_mass() + touch.arm);
  }
  for (const Partner& partner : around.partners) {
    const Vec2 force = partner.push * to_force;
    if (force == Vec2{} || !is_finite(force * partner.twist)) continue;
    partner.body.apply_force(force);
    partner.body.apply_torque(partner.twist * to_force);
  }
}

}  // namespace

void Particles::before_solve(World& world) {
  const ParticlesDef& def = settings();
  ParticlePlan& plan = *plan_;
  const float dt = world.step_time();
  const auto substeps = static_cast<float>(def.substeps);
  const float h = dt / substeps;
  if (data.revision.number == 0 || data.revision.number != plan.revision || plan.substep != h)
    make_plan(plan, data, h);

  const Course course = free_course(*this, data, plan);
  Surroundings around = survey(*this, data, plan, course.travel);
  Solver solver(data, plan, course, dt);
  for (int i = 1; i <= def.substeps; ++i)
    solver.substep(around, def.friction, static_cast<float>(i) / substeps);

  std::vector<bool> held = plan.constrained;
  for (const Touch& touch : around.touches) held[touch.particle] = true;
  const Progress& progress = solver.progress;
  const float keep = 1 / (1 + def.damping * dt);
  const Aabb allowed = inflate({}, world.range());
  const float fastest = world.settings().max_speed;
  for (const Index i : plan.live) {
    ParticleRecord& p = data.particles.items[i];
    const bool solved = held[i] && !p.pinned;
    p.travel = solved ? progress.travel[i] : course.travel[i];
    p.velocity = solved ? (progress.travel[i] - progress.before[i]) / h : course.velocity[i];
    if (!p.pinned) p.velocity = clamp_length(p.velocity * keep, fastest);
    if (!allowed.contains(p.position + p.travel) || !is_finite(p.velocity))
      p.travel = p.velocity = {};
  }
  stop_at_walls(*this, data, plan);
  for (const Index i : plan.live)
    data.particles.items[i].position += data.particles.items[i].travel;

  data.torn.clear();
  solver.tear(1 / (h * dt));
  finish_touches(*this, data, around, 1 / (h * dt), h);
}

}  // namespace jounce
