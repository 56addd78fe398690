// Adding, removing and handling particles and constraints.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.behavior;

import jounce.check;
import :limits;
import :solver;

namespace jounce {
namespace {

/// The numbers of a world's sets, once they are needed.
struct SetNumbers {
  std::multiset<std::uint32_t> taken;
};

template <class Id, class T>
Id insert(Pool<T>& pool, T item) {
  if (pool.free_slots.empty()) {
    pool.free_slots.push_back(static_cast<Index>(pool.items.size()));
    pool.items.emplace_back();
    pool.generations.push_back(0);
  }
  const Index index = pool.free_slots.back();
  pool.free_slots.pop_back();
  pool.items[index] = std::move(item);
  ++pool.generations[index];
  return id_at<Id>(pool, index);
}

template <class T>
bool is_consistent(const Pool<T>& pool) {
  std::vector<std::uint32_t> generations = pool.generations;
  return pool.items.size() == generations.size() &&
         std::ranges::all_of(pool.free_slots, [&](Index i) {
           return i < generations.size() && generations[i]++ % 2 == 0;
         });
}

void enforce(const Particles& particles, const Check& check) {
  if (check.error()) particles.world().raise(*check.error());
}

template <class Id>
Index index_of(const Particles& particles, Id id, std::string_view call) {
  enforce(particles, Check(call).that(particles.valid(id),
                                      "the id is empty, has been removed, or is of another set"));
  return id.index;
}

Check check_of(const Constraint& constraint) {
  if (const auto* c = std::get_if<DistanceConstraint>(&constraint)) {
    return Check("DistanceConstraint")
        .that(c->a != c->b, "a and b are the same particle")
        .non_negative("length", c->length.value_or(0), limits::magnitude)
        .within("stiffness", c->stiffness, 0, 1)
        .positive("strength", c->strength);
  }
  if (const auto* c = std::get_if<AngleConstraint>(&constraint)) {
    return Check("AngleConstraint")
        .that(c->a != c->b && c->a != c->corner && c->b != c->corner, "it names a particle twice")
        .within("angle", c->angle.value_or(0), -2 * pi, 2 * pi)
        .within("stiffness", c->stiffness, 0, 1)
        .positive("strength", c->strength);
  }
  const auto& c = std::get<AreaConstraint>(constraint);
  return Check("AreaConstraint")
      .that(c.ring.size() >= 3, "ring has under three particles")
      .finite("area", c.area.value_or(0))
      .within("stiffness", c.stiffness, 0, 1);
}

/// Checked, and with its size filled in.
Constraint completed(const Particles& particles, const ParticleState& state,
                     Constraint constraint) {
  enforce(particles,
          check_of(constraint)
              .that(has_all_particles(state, constraint),
                    "one of its particles is empty, has been removed, or is of another set"));
  const auto at = [&](ParticleId id) { return state.particles.items[id.index].position; };
  if (auto* link = std::get_if<DistanceConstraint>(&constraint)) {
    link->length = link->length.value_or(distance(at(link->a), at(link->b)));
  } else if (auto* bend = std::get_if<AngleConstraint>(&constraint)) {
    const Vec2 u = at(bend->a) - at(bend->corner);
    const Vec2 v = at(bend->b) - at(bend->corner);
    bend->angle = bend->angle.value_or(reproducible::atan2(cross(u, v), dot(u, v)));
  } else if (auto& skin = std::get<AreaConstraint>(constraint); !skin.area) {
    skin.area = ring_area(skin.ring.size(), [&](std::size_t i) { return at(skin.ring[i]); });
  }
  return constraint;
}

template <class Id, class T>
Results<Id> ids_in(const Particles& particles, const Pool<T>& pool) {
  Results<Id> all;
  for (Index i = 0; i < pool.generations.size(); ++i) {
    if (const Id id = id_at<Id>(pool, i); particles.valid(id)) all.push_back(id);
  }
  return all;
}

}  // namespace

bool has_all_particles(const ParticleState& state, const Constraint& constraint) {
  const auto there = [&](ParticleId id) { return holds(state.particles, id); };
  if (const auto* c = std::get_if<DistanceConstraint>(&constraint))
    return there(c->a) && there(c->b);
  if (const auto* c = std::get_if<AngleConstraint>(&constraint))
    return there(c->a) && there(c->corner) && there(c->b);
  return std::ranges::all_of(std::get<AreaConstraint>(constraint).ring, there);
}

float ring_area(std::size_t count, FunctionRef<Vec2(std::size_t)> at) {
  float twice = 0;
  for (std::size_t i = 2; i < count; ++i) twice += cross(at(i - 1) - at(0), at(i) - at(0));
  return twice / 2;
}

std::optional<Error> validate(const ParticlesDef& def) {
  const StandardFloats floats;
  return Check("ParticlesDef")
      .place("origin", def.origin, limits::magnitude)
      .positive("radius", def.radius.value_or(1), limits::radius)
      .non_negative("friction", def.friction, limits::friction)
      .non_negative("restitution", def.restitution, limits::restitution)
      .non_negative("damping", def.damping, limits::rate)
      .within("gravity_scale", def.gravity_scale, -limits::ratio, limits::ratio)
      .count("substeps", def.substeps, 1, 256)
      .error();
}

Particles::Particles(ParticlesDef def)
    : Stateful(std::move(def)), plan_(std::make_unique<ParticlePlan>()) {}
Particles::~Particles() = default;

// Counting from the step keeps it from taking the number of a removed set, unless that was added
// only just before.
void Particles::added(World& world) {
  Stateful::added(world);
  auto set = static_cast<std::uint32_t>(world.step_count());
  std::multiset<std::uint32_t>& taken = phase_cache<SetNumbers>().taken;
  if (taken.empty()) {
    for (const Particles* other : world.behaviors<Particles>())
      taken.insert(other->data.particles.set);
  }
  if (!taken.empty()) set = std::max(set, *taken.rbegin() + 1);
  taken.insert(set);
  data.particles.set = data.constraints.set = set;
}

void Particles::removed(World& world) {
  phase_cache<SetNumbers>().taken.extract(data.particles.set);
  Stateful::removed(world);
}

ParticleId Particles::add(const ParticleDef& def) {
  const StandardFloats floats;
  enforce(*this,
          Check("ParticleDef")
              .within("position", def.position, world().range())
              .within("velocity", def.velocity, world().range())
              .within("mass", def.mass, limits::min_particle_mass, limits::max_particle_mass));
  data.revision = {};
  return insert<ParticleId>(data.particles,
                            ParticleRecord{def.position, def.velocity, {}, def.mass, def.pinned});
}

ConstraintId Particles::add(const Constraint& constraint) {
  const StandardFloats floats;
  Constraint whole = completed(*this, data, constraint);
  data.revision = {};
  return insert<ConstraintId>(data.constraints, std::move(whole));
}

void Particles::remove(ParticleId particle) {
  release_slot(data.particles, index_of(*this, particle, "Particles::remove"));
  data.revision = {};
}

void Particles::remove(ConstraintId constraint) {
  release_slot(data.constraints, index_of(*this, constraint, "Particles::remove"));
  data.revision = {};
}

bool Particles::valid(ParticleId particle) const { return holds(data.particles, particle); }
bool Particles::valid(ConstraintId constraint) const {
  return holds(data.constraints, constraint) &&
         has_all_particles(data, data.constraints.items[constraint.index]);
}

Results<ParticleId> Particles::particles() const {
  return ids_in<ParticleId>(*this, data.particles);
}
Results<ConstraintId> Particles::constraints() const {
  return ids_in<ConstraintId>(*this, data.constraints);
}

std::optional<ParticleId> Particles::closest(Vec2 point, float max_distance) const {
  const StandardFloats floats;
  enforce(*this, Check("Particles::closest")
                     .finite("point", point)
                     .that(!std::isnan(max_distance), "max_distance is not a number"));
  std::optional<ParticleId> best;
  for (const ParticleId id : particles()) {
    const float away = distance(point, data.particles.items[id.index].position);
    if (best ? away >= max_distance : !(away <= max_distance)) continue;
    best = id;
    max_distance = away;
  }
  return floats.settled(best);
}

float Particles::radius() const {
  const StandardFloats floats;
  constexpr float default_radius = 0.05f;  // metres
  return floats.settled(
      settings().radius.value_or(default_radius * world().settings().units_per_meter));
}

Vec2 Particles::position(ParticleId particle) const {
  return data.particles.items[index_of(*this, particle, "Particles::position")].position;
}

PrecisePoint Particles::precise_position(ParticleId particle) const {
  const StandardFloats floats;
  return floats.settled(settings().origin + position(particle));
}

Vec2 Particles::render_position(ParticleId particle) const {
  const StandardFloats floats;
  const auto& p = data.particles.items[index_of(*this, particle, "Particles::render_position")];
  return floats.settled(p.position - p.travel * (1 - world().render_fraction()));
}

void Particles::teleport(ParticleId particle, Vec2 position) {
  const StandardFloats floats;
  enforce(*this, Check("Particles::teleport").within("position", position, world().range()));
  ParticleRecord& p = data.particles.items[index_of(*this, particle, "Particles::teleport")];
  p.position = position;
  p.travel = {};
}

Vec2 Particles::velocity(ParticleId particle) const {
  return data.particles.items[index_of(*this, particle, "Particles::velocity")].velocity;
}

void Particles::set_velocity(ParticleId particle, Vec2 velocity) {
  const StandardFloats floats;
  enforce(*this, Check("Particles::set_velocity").within("velocity", velocity, world().range()));
  data.particles.items[index_of(*this, particle, "Particles::set_velocity")].velocity = velocity;
}

float Particles::mass(ParticleId particle) const {
  return data.particles.items[index_of(*this, particle, "Particles::mass")].mass;
}

bool Particles::pinned(ParticleId particle) const {
  return data.particles.items[index_of(*this, particle, "Particles::pinned")].pinned;
}

void Particles::set_pinned(ParticleId particle, bool pinned) {
  ParticleRecord& p = data.particles.items[index_of(*this, particle, "Particles::set_pinned")];
  p.pinned = pinned;
  if (pinned) p.velocity = {};
  data.revision = {};
}

void Particles::attach(ParticleId particle, Body body) {
  const StandardFloats floats;
  ParticleRecord& p = data.particles.items[index_of(*this, particle, "Particles::attach")];
  enforce(*this, Check("Particles::attach")
                     .that(body == Body{} || &body.world() == &world(),
                           "the body belongs to another world"));
  p.holder = body;
  p.hold = body.valid() ? body.precise_to_local(settings().origin + p.position) : Vec2{};
}

Constraint Particles::constraint(ConstraintId id) const {
  return data.constraints.items[index_of(*this, id, "Particles::constraint")];
}

void Particles::set_constraint(ConstraintId id, const Constraint& constraint) {
  const StandardFloats floats;
  const Index index = index_of(*this, id, "Particles::set_constraint");
  data.constraints.items[index] = completed(*this, data, constraint);
  data.revision = {};
}

void Particles::archive(Archive& archive) {
  Stateful::archive(archive);
  if (!archive.loading()) return;
  data.revision = {};
  phase_cache<SetNumbers>().taken.clear();
  Check check("Particles");
  check.that(is_consistent(data.particles) && is_consistent(data.constraints),
             "its lists do not agree");
  for (const ParticleRecord& p : data.particles.items) {
    check.within("a position", p.position, 2 * world().range())
        .within("a velocity", p.velocity, 2 * world().range())
        .within("a mass", p.mass, limits::min_particle_mass, limits::max_particle_mass);
  }
  for (const Constraint& constraint : data.constraints.items)
    check.also(check_of(constraint).error());
  if (!archive.check(check.error())) data = {};
}

}  // namespace jounce
