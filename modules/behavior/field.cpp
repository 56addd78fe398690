module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>
module jounce.behavior;

import jounce.check;
import :box_index;
import :targets;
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

PrecisePoint mid_step_center(Body body, float dt) {
  return body.precise_center_of_mass() + body.velocity() * (dt / 2);
}

struct MidStepCenters : TargetIndex {};

struct AllWoken {
  bool done = false;
};

/// Says which points each field acts on, as they stand at one moment of a flight.
class PointFinder {
 public:
  explicit PointFinder(std::span<const PointMass> points) : points_(points) {}

  std::vector<std::uint32_t> members_of(const FieldTargets& targets) {
    std::span<const std::uint32_t> group = targets.group;
    std::vector<std::uint32_t> near;
    if (const auto area = targets.field->area_of_effect(); area && !group.empty()) {
      near = index_of(group).meeting(in_world(targets.field->precise_origin(), *area));
      for (std::uint32_t& i : near) i = group[i];
      group = near;
    }
    std::vector<std::uint32_t> members;
    members.reserve(group.size() + targets.listed.size());
    std::ranges::set_union(group, targets.listed, std::back_inserter(members));
    return members;
  }

 private:
  BoxIndex& index_of(std::span<const std::uint32_t> group) {
    if (const auto known = indices_.find(group.data()); known != indices_.end())
      return known->second;
    std::vector<Aabb> boxes;
    boxes.reserve(group.size());
    for (const std::uint32_t i : group)
      boxes.push_back(inflate({points_[i].position, points_[i].position}, points_[i].radius));
    return indices_.emplace(group.data(), std::move(boxes)).first->second;
  }

  std::span<const PointMass> points_;
  std::map<const std::uint32_t*, BoxIndex> indices_;  // by group
};

/// Which of a world's free bodies each of its fields acts on. `place` is by a body's index.
class BodyTargets {
 public:
  BodyTargets(const World& world, std::span<const std::uint32_t> place, std::size_t count)
      : woken(count) {
    const auto places_of = [&](const Targets& targets) {
      std::vector<std::uint32_t> places;
      for (const Body body : targets.in(world)) places.push_back(place[body.index()]);
      return places;
    };
    for (Field* field : world.behaviors<Field>()) {
      const Targets& targets = field->targets();
      const bool wakes = field->wake() == Wake::yes;
      FieldTargets& own = fields.emplace_back(FieldTargets{field});
      if (!targets.bodies.empty()) own.listed = places_of({.bodies = targets.bodies});
      if (wakes) wake(own.listed);
      if (!has_group(targets)) continue;
      const auto [at, is_new] = groups_.try_emplace(targets.tag);
      Group& group = at->second;
      if (is_new) group.places = places_of({.tag = targets.tag});
      if (wakes && !std::exchange(group.woken, true)) wake(group.places);
      own.group = group.places;
    }
  }

  std::vector<FieldTargets> fields;
  std::vector<bool> woken;  // by place

 private:
  struct Group {
    std::vector<std::uint32_t> places;
    bool woken = false;
  };

  void wake(std::span<const std::uint32_t> places) {
    for (const std::uint32_t i : places) woken[i] = true;
  }

  std::map<std::string, Group> groups_;  // by tag
};

}  // namespace

const Targets& Field::targets() const {
  static const Targets everything;
  return everything;
}

// A force that is steady for a step, taken from the middle of that step, is Verlet's method.
void Field::apply_forces(World& world) {
  if (world.find_behavior<Integration>() != nullptr) return;
  const float dt = world.step_time();
  const auto box_of = [&](Body body) {
    const Vec2 center = mid_step_center(body, dt).rounded();
    return Aabb{center, center};
  };
  const std::optional<Aabb> area = area_of_effect();
  const PrecisePoint origin = precise_origin();
  std::vector<PointMass> points;
  for (const Body body : area ? phase_cache<MidStepCenters>().within(
                                    world, targets(), in_world(origin, *area), box_of)
                              : targets().in(world)) {
    points.push_back(point_of(body));
    points.back().position = mid_step_center(body, dt) - origin;
  }
  std::vector<Vec2> accelerations(points.size());
  accelerate(points, accelerations);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (accelerations[i] != Vec2{})
      points[i].body.apply_force(accelerations[i] * points[i].mass, wake());
  }
}

Vec2 Field::predicted_acceleration(Body body, PrecisePoint center, Vec2 velocity) {
  const PointMass point{center - precise_origin(), velocity, body.mass(), 0, body};
  const std::optional<Aabb> area = area_of_effect();
  Vec2 acceleration;
  if ((!area || area->contains(point.position)) && targets().includes(body))
    accelerate({&point, 1}, {&acceleration, 1});
  return acceleration;
}

// Waking restarts a body's count toward sleep, which only a step advances. So once all have been
// woken, and until one is put to sleep, waking them again would change nothing.
void Field::wake_targets() const {
  if (world_is_ending()) return;
  const Targets& own = targets();
  if (own.everything() && std::exchange(phase_cache<AllWoken>().done, true) &&
      world().statistics().asleep == 0)
    return;
  for (const Body body : own.in(world())) body.wake();
}

Trajectories integrate_fields(World& world, std::span<const PointMass> points,
                              std::span<const PrecisePoint> starts, std::span<const Vec2> gravity,
                              std::span<const FieldTargets> field_targets) {
  Trajectories trajectories{std::vector<Vec2>(points.size()), std::vector<Vec2>(points.size())};
  std::ranges::transform(points, trajectories.velocity.begin(), &PointMass::velocity);
  std::vector<PointMass> moved, chosen;
  std::vector<Vec2> own;
  const auto accelerate = [&](std::span<Vec2> accelerations) {
    if (accelerations.size() != points.size())
      world.raise(Error("Flight::accelerate: it needs room for one acceleration for each point"));
    std::ranges::copy(gravity, accelerations.begin());
    if (field_targets.empty()) return;
    moved.assign(points.begin(), points.end());
    for (std::size_t i = 0; i < moved.size(); ++i) {
      moved[i].position = (starts[i] + trajectories.travel[i]).rounded();
      moved[i].velocity = trajectories.velocity[i];
    }
    PointFinder finder(moved);
    for (const FieldTargets& targets : field_targets) {
      const std::vector<std::uint32_t> members = finder.members_of(targets);
      chosen.clear();
      const PrecisePoint origin = targets.field->precise_origin();
      for (const std::uint32_t i : members)
        chosen.emplace_back(moved[i]).position = starts[i] + trajectories.travel[i] - origin;
      own.assign(chosen.size(), {});
      targets.field->accelerate(chosen, own);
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
  const StandardFloats floats;
  return Check("IntegrationDef")
      .count("method", static_cast<int>(def.method), 0,
             static_cast<int>(Integrator::improved_euler))
      .error();
}

Integration::Integration(IntegrationDef def) : Configurable(std::move(def)) {}

void Integration::integrate(const Flight& flight) { integrate_by(settings().method, flight); }

void Integration::before_solve(World& world) {
  if (world.find_behavior<Integration>() != this) return;
  const Results<Body> bodies = Targets().in(world);
  if (bodies.empty()) return;
  std::vector<PointMass> points;
  std::vector<PrecisePoint> starts;
  std::vector<Vec2> gravity;
  std::vector<std::uint32_t> place(bodies[bodies.size() - 1].index() + 1);
  for (const Body body : bodies) {
    place[body.index()] = static_cast<std::uint32_t>(points.size());
    points.push_back(point_of(body));
    starts.push_back(body.precise_center_of_mass());
    gravity.push_back(body.type() == BodyType::dynamic ? world.gravity() * body.gravity_scale()
                                                       : Vec2{});
  }
  std::vector<bool> included(place.size());
  for (const Body body : settings().targets.in(world)) included[body.index()] = true;
  const BodyTargets targets(world, place, points.size());
  const std::vector<bool>& woken = targets.woken;
  const Trajectories trajectories =
      integrate_fields(world, points, starts, gravity, targets.fields);
  const std::vector<bool> touched = touched_bodies(world, place.size());

  // The engine moves a free body by the mean of its first and last velocity. So any travel and any
  // last velocity can be had, from the right first velocity and a steady force.
  const float dt = world.step_time();
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Body body = bodies[i];
    if (body.sleeping() && !woken[i]) continue;
    Vec2 first = points[i].velocity;
    if (!touched[body.index()] && body.joints().empty() && included[body.index()] &&
        body.type() == BodyType::dynamic)
      first = trajectories.travel[i] * (2 / dt) - trajectories.velocity[i];
    if (first != points[i].velocity) body.set_velocity(first);
    const Vec2 extra = (trajectories.velocity[i] - first) / dt - gravity[i];
    if (extra != Vec2{}) body.apply_force(extra * points[i].mass, woken[i] ? Wake::yes : Wake::no);
  }
}

}  // namespace jounce
