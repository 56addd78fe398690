module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>
module jounce.behavior;

import jounce.check;
import :trajectories;

namespace jounce {
namespace {

PointMass point_of(Body body) {
  return {body.center_of_mass(), body.velocity(), body.mass(), 0, body};
}

void add_scaled(std::span<Vec2> to, std::span<const Vec2> rates, float seconds) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += rates[i] * seconds;
}

/// Each method is a sequence of evaluations of the acceleration, kicks to the velocity and drifts
/// of the position, by shares of the step.
void integrate_by(Integrator method, const Flight& flight) {
  const float dt = flight.seconds;
  std::vector<Vec2> acceleration(flight.travel.size());
  const auto evaluate = [&] { flight.accelerate(acceleration); };
  const auto kick = [&](float share) { add_scaled(flight.velocity, acceleration, share * dt); };
  const auto drift = [&](float share) { add_scaled(flight.travel, flight.velocity, share * dt); };
  switch (method) {
    case Integrator::semi_implicit_euler: return evaluate(), kick(1), drift(1);
    case Integrator::verlet: return drift(0.5f), evaluate(), kick(1), drift(0.5f);
    case Integrator::velocity_verlet:
      return evaluate(), kick(0.5f), drift(1), evaluate(), kick(0.5f);
    case Integrator::improved_euler: break;
  }
  // Euler's step, then the same step again by the mean of the rates at its two ends.
  evaluate(), drift(1), kick(1);
  const std::vector<Vec2> first = acceleration;
  evaluate(), kick(0.5f);
  add_scaled(flight.velocity, first, -dt / 2);
  add_scaled(flight.travel, first, dt * dt / 2);
}

/// By index: whether each body has a contact in this step.
std::vector<bool> touched_bodies(const World& world, std::size_t count) {
  std::vector<bool> touched(count);
  for (const Contact& contact : world.contacts()) {
    for (const Body body : {contact.body, contact.other}) {
      if (body.index() < count) touched[body.index()] = true;
    }
  }
  return touched;
}

}  // namespace

bool Targets::includes(Body body) const {
  return everything() || std::ranges::find(bodies, body) != bodies.end() ||
         (!tag.empty() && body.has_tag(tag));
}

Results<Body> Targets::in(const World& world) const {
  std::vector<std::uint64_t> listed;
  for (const Body body : bodies) {
    if (body.valid() && &body.world() == &world) listed.push_back(body.id());
  }
  std::ranges::sort(listed);
  return world.bodies_where([&](Body body) {
    return body.type() == BodyType::dynamic && body.enabled() &&
           (everything() || std::ranges::binary_search(listed, body.id()) ||
            (!tag.empty() && body.has_tag(tag)));
  });
}

const Targets& Field::targets() const {
  static const Targets everything;
  return everything;
}

// A force that is steady for a step, taken from the middle of that step, is Verlet's method.
void Field::apply_forces(World& world) {
  if (world.find_behavior<Integration>() != nullptr) return;
  std::vector<PointMass> points;
  for (const Body body : targets().in(world)) {
    points.push_back(point_of(body));
    points.back().position += points.back().velocity * (world.step_time() / 2);
  }
  std::vector<Vec2> accelerations(points.size());
  accelerate(points, accelerations);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (accelerations[i] != Vec2{})
      points[i].body.apply_force(accelerations[i] * points[i].mass, wake());
  }
}

Trajectories integrate_fields(World& world, std::span<const PointMass> points,
                              std::span<const Vec2> gravity,
                              std::span<const FieldTargets> field_targets) {
  Trajectories trajectories{std::vector<Vec2>(points.size()), std::vector<Vec2>(points.size())};
  std::ranges::transform(points, trajectories.velocity.begin(), &PointMass::velocity);
  std::vector<PointMass> moved;
  std::vector<Vec2> own;
  const auto accelerate = [&](std::span<Vec2> accelerations) {
    if (accelerations.size() != points.size())
      world.raise(Error("Flight::accelerate: it needs room for one acceleration for each point"));
    std::ranges::copy(gravity, accelerations.begin());
    for (const auto& [field, members] : field_targets) {
      moved.clear();
      for (const std::uint32_t i : members) {
        moved.push_back(points[i]);
        moved.back().position += trajectories.travel[i];
        moved.back().velocity = trajectories.velocity[i];
      }
      own.assign(moved.size(), {});
      field->accelerate(moved, own);
      for (std::size_t k = 0; k < own.size(); ++k) accelerations[members[k]] += own[k];
    }
  };
  const Flight flight{world.step_time(), trajectories.travel, trajectories.velocity, accelerate};
  auto* integration = world.find_behavior<Integration>();
  integration != nullptr ? integration->integrate(flight)
                         : integrate_by(Integrator::verlet, flight);
  return trajectories;
}

std::optional<Error> validate(const IntegrationDef& def) {
  return Check("IntegrationDef")
      .count("method", static_cast<int>(def.method), 0,
             static_cast<int>(Integrator::improved_euler))
      .error();
}

Integration::Integration(IntegrationDef def) : Configurable(std::move(def)) {}

void Integration::integrate(const Flight& flight) { integrate_by(settings().method, flight); }

void Integration::before_solve(World& world) {
  const Results<Body> bodies = Targets().in(world);
  if (world.find_behavior<Integration>() != this || bodies.empty()) return;
  std::vector<PointMass> points;
  std::vector<Vec2> gravity;
  std::vector<std::uint32_t> place(bodies[bodies.size() - 1].index() + 1);
  for (const Body body : bodies) {
    place[body.index()] = static_cast<std::uint32_t>(points.size());
    points.push_back(point_of(body));
    gravity.push_back(world.gravity() * body.gravity_scale());
  }
  std::vector<FieldTargets> field_targets;
  std::vector<bool> woken(points.size());
  for (Field* field : world.behaviors<Field>()) {
    field_targets.push_back({field, {}});
    for (const Body body : field->targets().in(world)) {
      field_targets.back().members.push_back(place[body.index()]);
      if (field->wake() == Wake::yes) woken[place[body.index()]] = true;
    }
  }
  const Trajectories trajectories = integrate_fields(world, points, gravity, field_targets);
  const std::vector<bool> touched = touched_bodies(world, place.size());

  // The engine moves a free body by the mean of its first and last velocity. So any travel and any
  // last velocity can be had, from the right first velocity and a steady force.
  const float dt = world.step_time();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Body body = bodies[i];
    if (body.sleeping() && !woken[i]) continue;
    Vec2 first = points[i].velocity;
    if (!touched[body.index()] && body.joints().empty() && settings().targets.includes(body))
      first = trajectories.travel[i] * (2 / dt) - trajectories.velocity[i];
    if (first != points[i].velocity) body.set_velocity(first);
    const Vec2 extra = (trajectories.velocity[i] - first) / dt - gravity[i];
    if (extra != Vec2{}) body.apply_force(extra * points[i].mass, woken[i] ? Wake::yes : Wake::no);
  }
}

}  // namespace jounce
