module;
#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>
module jounce.behavior;

import jounce.check;
import :limits;

namespace jounce {
namespace {

using Kind = GrabEvent::Kind;

// The defaults that `GrabDef` documents, in metres and seconds.
constexpr float default_reach = 0.1f, default_max_acceleration = 1000, default_max_throw_speed = 30;
/// Seconds. Pointers report unevenly, so a throw goes by their velocity through a low-pass filter.
constexpr float velocity_time_constant = 0.05f;

float meters(const Grab& grab, const std::optional<float>& given, float otherwise) {
  return given.value_or(otherwise * grab.world().settings().units_per_meter);
}

void check_point(const Grab& grab, std::string_view call, PrecisePoint point, Vec2 velocity = {}) {
  const float range = grab.world().range();
  if (const auto error = Check(call)
                             .place("point", point, grab.world().precise_range())
                             .within("velocity", velocity, range)
                             .error())
    grab.world().raise(*error);
}

/// The set that has a grip's particle, if it holds one.
Particles* particles_of(const Grab& grab, const Grip& grip) {
  if (grip.particle == ParticleId{}) return nullptr;
  for (Particles* set : grab.world().behaviors<Particles>()) {
    if (set->valid(grip.particle)) return set;
  }
  return nullptr;
}

/// A grip on the nearest body or particle, not yet made fast.
std::optional<Grip> reach_for(const Grab& grab, int pointer, PrecisePoint point) {
  const Targets& targets = grab.settings().targets;
  float reach = meters(grab, grab.settings().reach, default_reach);
  std::optional<Grip> best;
  const auto movable = [&](Shape shape) {
    return shape.body().type() == BodyType::dynamic && targets.includes(shape.body());
  };
  if (const auto hit = grab.world().closest({}, reach, {.accept = movable, .origin = point})) {
    best = Grip{pointer, point, point, {}, hit->body};
    reach = hit->distance;
  }
  for (const Particles* set : grab.world().behaviors<Particles>()) {
    if (!targets.includes(set->settings().tag)) continue;
    const auto particle = set->closest(point - set->settings().origin, reach + set->radius());
    if (!particle) continue;
    best = Grip{pointer, point, point, {}, {}, {}, *particle, set->pinned(*particle)};
    reach = length(point - set->precise_position(*particle)) - set->radius();
  }
  return best;
}

GrabEvent event_of(Kind kind, const Grip& grip) {
  return {kind,          grip.pointer, grip.point.rounded(), grip.velocity, grip.body,
          grip.particle, grip.point};
}

}  // namespace

std::optional<Error> validate(const GrabDef& def) {
  const StandardFloats floats;
  return Check("GrabDef")
      .positive("spring.hertz", def.spring.hertz, limits::rate)
      .non_negative("spring.damping_ratio", def.spring.damping_ratio, limits::ratio)
      .non_negative("max_acceleration", def.max_acceleration.value_or(0), limits::magnitude)
      .non_negative("max_throw_speed", def.max_throw_speed.value_or(0))
      .non_negative("reach", def.reach.value_or(0))
      .error();
}

Grab::Grab(GrabDef def) : Stateful(std::move(def)) {}

bool Grab::holding(int pointer) const {
  return std::ranges::find(data.grips, pointer, &Grip::pointer) != data.grips.end();
}

bool Grab::press(int pointer, Vec2 point) {
  const StandardFloats floats;
  return precise_press(pointer, PrecisePoint::from(point));
}
void Grab::move(int pointer, Vec2 point) {
  const StandardFloats floats;
  precise_move(pointer, PrecisePoint::from(point));
}
bool Grab::poke(int pointer, Vec2 point, Vec2 velocity) {
  const StandardFloats floats;
  return precise_poke(pointer, PrecisePoint::from(point), velocity);
}

bool Grab::precise_press(int pointer, PrecisePoint point) {
  const StandardFloats floats;
  check_point(*this, "Grab::press", point);
  release(pointer);
  std::optional<Grip> grip = reach_for(*this, pointer, point);
  if (!grip) {
    data.pending.push_back(event_of(Kind::missed, {pointer, point}));
    return false;
  }
  if (Particles* particles = particles_of(*this, *grip)) {
    // Another pointer may have pinned it. The last to let go leaves it as the first found it.
    for (const Grip& other : data.grips) {
      if (other.particle == grip->particle) grip->was_pinned = other.was_pinned;
    }
    particles->set_pinned(grip->particle, true);
  } else {
    const float force =
        grip->body.mass() * meters(*this, settings().max_acceleration, default_max_acceleration);
    grip->joint = world().add_joint(MouseJointDef{
        .body = grip->body, .spring = settings().spring, .max_force = force, .origin = point});
  }
  data.grips.push_back(*grip);
  data.pending.push_back(event_of(Kind::grabbed, *grip));
  return true;
}

void Grab::precise_move(int pointer, PrecisePoint point) {
  const StandardFloats floats;
  check_point(*this, "Grab::move", point);
  const auto grip = std::ranges::find(data.grips, pointer, &Grip::pointer);
  if (grip != data.grips.end()) grip->point = point;
}

void Grab::release(int pointer) {
  const StandardFloats floats;
  const auto found = std::ranges::find(data.grips, pointer, &Grip::pointer);
  if (found == data.grips.end()) return;
  Grip grip = *found;
  data.grips.erase(found);
  const float fastest =
      std::min(world().settings().max_speed,
               meters(*this, settings().max_throw_speed, default_max_throw_speed));
  grip.velocity =
      is_finite(grip.velocity) ? clamp_length(grip.velocity, std::max(0.0f, fastest)) : Vec2{};
  const bool shared = std::ranges::any_of(data.grips, [&](const Grip& other) {
    return other.body == grip.body && other.particle == grip.particle;
  });
  if (grip.joint.valid()) grip.joint.destroy();
  if (Particles* particles = particles_of(*this, grip); particles != nullptr && !shared) {
    particles->set_pinned(grip.particle, grip.was_pinned);
    if (!grip.was_pinned) particles->set_velocity(grip.particle, grip.velocity);
  } else if (!shared && grip.body.valid() && grip.body.type() == BodyType::dynamic) {
    grip.body.set_velocity(grip.velocity);
  }
  data.pending.push_back(event_of(Kind::released, grip));
}

bool Grab::precise_poke(int pointer, PrecisePoint point, Vec2 velocity) {
  const StandardFloats floats;
  check_point(*this, "Grab::poke", point, velocity);
  std::optional<Grip> grip = reach_for(*this, pointer, point);
  if (!grip) return false;
  if (Particles* particles = particles_of(*this, *grip)) {
    if (!grip->was_pinned)
      particles->set_velocity(grip->particle, particles->velocity(grip->particle) + velocity);
  } else {
    grip->body.precise_apply_impulse(velocity * grip->body.mass(), point);
  }
  grip->velocity = velocity;
  data.pending.push_back(event_of(Kind::poked, *grip));
  return true;
}

void Grab::before_step(World& world) {
  const float dt = world.step_time();
  std::vector<int> emptied;
  for (Grip& grip : data.grips) {
    const Vec2 moved = grip.point - std::exchange(grip.last_point, grip.point);
    grip.velocity = lerp(grip.velocity, moved / dt, dt / (dt + velocity_time_constant));
    if (Particles* particles = particles_of(*this, grip)) {
      const Vec2 lag = grip.point - particles->precise_position(grip.particle);
      particles->set_velocity(grip.particle, clamp_length(lag / dt, world.settings().max_speed));
    } else if (!grip.joint.valid()) {
      emptied.push_back(grip.pointer);
      continue;
    } else {
      grip.joint.precise_set_target(grip.point);
    }
    if (moved != Vec2{}) data.pending.push_back(event_of(Kind::dragged, grip));
  }
  for (const int pointer : emptied) release(pointer);
  data.events = std::exchange(data.pending, {});
}

void Grab::archive(Archive& archive) {
  Stateful::archive(archive);
  // Version 1 has no precise points.
  for (auto* events : {&data.pending, &data.events}) {
    for (GrabEvent& event : *events) {
      if (event.precise_point == PrecisePoint{})
        event.precise_point = PrecisePoint::from(event.point);
    }
  }
}

void Grab::removed(World&) {
  while (!data.grips.empty()) release(data.grips.back().pointer);
}

}  // namespace jounce
