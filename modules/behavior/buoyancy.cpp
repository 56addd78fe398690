module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>
module jounce.behavior;

import jounce.check;
import :limits;
import :targets;

namespace jounce {
namespace {

using Ring = std::vector<Vec2>;

struct BodyBounds : TargetIndex {};

struct Area {
  float size = 0;
  Vec2 moment{};
};

/// A shape's border about its body's origin, with arcs in steps of at most a 24th of a turn.
Ring outline_of(ConvexView shape, Rotation rotation) {
  constexpr int steps_per_turn = 24;
  constexpr Rotation stride = Rotation::from_angle(2 * pi / steps_per_turn);
  Ring ring;
  const std::size_t count = shape.corners.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 corner = rotation * shape.corners[i].point;
    if (shape.radius == 0) {
      ring.push_back(corner);
      continue;
    }
    // A circle's border does not turn with it, so that it has no side that it prefers to float on.
    const Vec2 last = count == 1 ? Vec2{1, 0} : rotation * shape.corners[i].normal;
    Vec2 out = count == 1 ? last : rotation * shape.corners[(i + count - 1) % count].normal;
    for (int k = 0; k < steps_per_turn && (count == 1 || k == 0 || cross(out, last) > 0); ++k) {
      ring.push_back(corner + out * shape.radius);
      out = stride * out;
    }
    ring.push_back(corner + last * shape.radius);
  }
  return ring;
}

/// The part of a ring where dot(point, out) <= limit (Sutherland and Hodgman, 1974).
Ring clipped(const Ring& ring, Vec2 out, float limit) {
  Ring kept;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 next = ring[(i + 1) % ring.size()];
    const float here = dot(ring[i], out) - limit;
    const float there = dot(next, out) - limit;
    if (here <= 0) kept.push_back(ring[i]);
    if ((here <= 0) != (there <= 0)) kept.push_back(lerp(ring[i], next, here / (here - there)));
  }
  return kept;
}

/// By a fan of triangles, each with its centroid at the mean of its corners.
Area area_of(const Ring& ring) {
  Area area;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const float triangle = cross(ring[i - 1] - ring[0], ring[i] - ring[0]) / 2;
    area.size += triangle;
    area.moment += (ring[0] + ring[i - 1] + ring[i]) * (triangle / 3);
  }
  return area;
}

struct Immersion {
  float whole = 0;
  Area under{};  // about the body's origin
};

Immersion immersion_of(Body body, const Transform& pose, const Aabb& water) {
  const Aabb near{water.min - pose.position, water.max - pose.position};
  Immersion sum;
  for (const Shape shape : body.shapes()) {
    if (shape.sensor()) continue;
    Ring ring = outline_of(shape.convex(), pose.rotation);
    const float drawn = area_of(ring).size;
    if (!(drawn > 0)) continue;
    ring = clipped(clipped(ring, {1, 0}, near.max.x), {-1, 0}, -near.min.x);
    const Area under = area_of(clipped(clipped(ring, {0, 1}, near.max.y), {0, -1}, -near.min.y));
    // The polygon falls short of a round shape, so it is scaled to the true area.
    const float exact = mass_properties(shape.convex()).mass;
    sum.whole += exact;
    sum.under.size += under.size * (exact / drawn);
    sum.under.moment += under.moment * (exact / drawn);
  }
  return sum;
}

float density_per_unit(const BuoyancyDef& def, const World& world) {
  const float meter = world.settings().units_per_meter;
  return def.density / (meter * meter);
}

struct Wrench {
  Vec2 force;
  float torque;
};

/// Archimedes: the weight of the displaced fluid acts at the centroid of what is under. The pose is
/// measured from the water's origin.
std::optional<Wrench> wrench_on(Body body, const BuoyancyDef& def, const Transform& pose,
                                Vec2 local_center, Vec2 velocity) {
  const World& world = body.world();
  const float dt = world.step_time();
  const auto [whole, under] = immersion_of(body, pose, def.region);
  if (!(under.size > 0)) return std::nullopt;

  const float density = density_per_unit(def, world);
  const float displaced = density * under.size;
  const float mass = body.mass();
  const Vec2 arm = under.moment / under.size - pose.rotation * local_center;

  // The surface is a spring. Where it is too stiff for the step, as under foam, the net force is
  // scaled down, which leaves the level at which the body floats as it is.
  const Vec2 gravity = world.gravity();
  // Its rate is density * g * the width at the waterline, for which 4 sqrt(area) is a generous
  // guess.
  const float stiffness = 4 * density * length(gravity) * std::sqrt(whole);
  const float share = std::min(1.0f, mass / (stiffness * dt * dt));
  const Vec2 lift = gravity * (-displaced * share);
  const Vec2 unweighted = gravity * (-mass * body.gravity_scale() * (1 - share));

  const float inverse_inertia = body.inertia() > 0 ? 1 / body.inertia() : 0;
  const float spin = body.angular_velocity();
  // Explicit drag overshoots if it takes all of a velocity in one step, so it may take half.
  constexpr float max_loss = 0.5f;
  const float max_drag = max_loss / (dt * (1 / mass + length_squared(arm) * inverse_inertia));
  const Vec2 drag =
      (def.flow - velocity - perp(arm) * spin) * std::min(def.linear_drag * displaced, max_drag);
  const float spin_rate = std::min(def.angular_drag * displaced / mass, max_loss / dt);
  return Wrench{lift + unweighted + drag,
                cross(arm, lift + drag) - spin * spin_rate * body.inertia()};
}

/// The water is measured at the middle of the step, which is second-order accurate.
void float_body(Body body, const BuoyancyDef& def) {
  const Sweep sweep = body.next_sweep_from(def.origin);
  const std::optional<Wrench> wrench =
      wrench_on(body, def, sweep.at(0.5f), sweep.pivot, body.velocity());
  if (!wrench) return;
  body.apply_force(wrench->force, Wake::no);
  body.apply_torque(wrench->torque, Wake::no);
}

}  // namespace

std::optional<Error> validate(const BuoyancyDef& def) {
  const StandardFloats floats;
  return Check("BuoyancyDef")
      .place("origin", def.origin, limits::magnitude)
      .region("region", def.region)
      .non_negative("density", def.density, limits::density)
      .non_negative("linear_drag", def.linear_drag, limits::rate)
      .non_negative("angular_drag", def.angular_drag, limits::rate)
      .within("flow", def.flow, limits::magnitude)
      .error();
}

Buoyancy::Buoyancy(BuoyancyDef def) : ConfigurableField(std::move(def)) {}

float Buoyancy::submerged(Body body) const {
  const StandardFloats floats;
  const auto [whole, under] =
      immersion_of(body, body.transform_from(settings().origin), settings().region);
  return floats.settled(whole > 0 ? std::clamp(under.size / whole, 0.0f, 1.0f) : 0);
}

void Buoyancy::apply_forces(World& world) {
  const BuoyancyDef& def = settings();
  const auto reaches_water = [&](Shape shape) {  // as `overlap_aabb` decides
    return !shape.sensor() && shape.filter().category != 0 &&
           overlaps(def.region, shape.bounds_from(def.origin));
  };
  std::vector<Body> immersed;
  if (def.targets.everything()) {
    for (const Shape shape : world.overlap_aabb(def.region, {.origin = def.origin}))
      immersed.push_back(shape.body());
    std::ranges::sort(immersed, {}, &Body::index);
    immersed.erase(std::unique(immersed.begin(), immersed.end()), immersed.end());
  } else {
    const auto box_of = [](Body body) {
      const PrecisePoint position = body.precise_position();
      return in_world(position, body.bounds_from(position));
    };
    for (const Body body : phase_cache<BodyBounds>().within(
             world, def.targets, in_world(def.origin, def.region), box_of)) {
      if (std::ranges::any_of(body.shapes(), reaches_water)) immersed.push_back(body);
    }
  }
  for (const Body body : immersed) {
    if (body.mass() > 0 && !body.sleeping()) float_body(body, def);
  }
}

// The body is taken to keep its present angle.
Vec2 Buoyancy::predicted_acceleration(Body body, PrecisePoint center, Vec2 velocity) {
  if (!targets().includes(body)) return {};
  const Sweep now = body.next_sweep_from(body.precise_center_of_mass());
  const Transform pose{center + now.start.position - settings().origin, now.start.rotation};
  const std::optional<Wrench> wrench = wrench_on(body, settings(), pose, now.pivot, velocity);
  return wrench ? wrench->force / body.mass() : Vec2{};
}

// Only particles: bodies have shapes, and so a torque too.
void Buoyancy::accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) {
  const BuoyancyDef& def = settings();
  const float density = density_per_unit(def, world());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const PointMass& p = points[i];
    if (p.radius == 0) continue;
    const Vec2 inside = min(p.position - def.region.min, def.region.max - p.position);
    // The submerged share is taken as linear in depth, from 0 to 1 over a diameter.
    const float under =
        std::clamp(std::min(inside.x, inside.y) / (2 * p.radius) + 0.5f, 0.0f, 1.0f);
    const float ratio = density * pi * p.radius * p.radius * under / p.mass;
    const float rate = std::min(def.linear_drag * ratio, world().settings().step_rate);
    accelerations[i] += (def.flow - p.velocity) * rate - world().gravity() * ratio;
  }
}

}  // namespace jounce
