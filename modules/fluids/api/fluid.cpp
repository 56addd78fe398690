// A fluid's settings and state, and single particles.
module;
#include <algorithm>
#include <any>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids;

import jounce.check;
import jounce.physics;
import :cloud;
import :state;
import :step;

namespace jounce::fluids {
namespace {

constexpr float max_length = 1e9f, max_ratio = 1e6f;

struct FluidImage {
  std::any settings;
  FluidState state;
};

Index slot_of(const Fluid& fluid, DropId id, std::string_view call) {
  enforce(fluid,
          Check(call).that(fluid.valid(id), "the id is empty, or its particle has been removed"));
  return id.index;
}

Role& role_of(const Fluid& fluid, FluidState& state, Shape shape, std::string_view call) {
  check_shape(fluid, shape, call);
  const auto at = std::ranges::lower_bound(state.roles, shape.id(), {},
                                           [](const Role& role) { return role.shape.id(); });
  for (const Drop& drop : fluid.touching(shape)) state.disturb(drop.id.index);
  return at != state.roles.end() && at->shape == shape ? *at : *state.roles.insert(at, {shape});
}

}  // namespace

void enforce(const Fluid& fluid, const Check& check) {
  if (check.error()) fluid.world().raise(*check.error());
}

void check_shape(const Fluid& fluid, Shape shape, std::string_view call) {
  enforce(fluid,
          Check(call).that(shape.valid() && &shape.body().world() == &fluid.world(),
                           "the shape is empty, has been destroyed, or is of another world"));
}

std::uint8_t substance_index(const Fluid& fluid, FluidState& state, const Substance& substance) {
  const std::optional index = state.intern(substance);
  if (!index)
    fluid.world().raise(Error(join({"Fluid: it has ", max_substances, " substances already"})));
  return *index;
}

std::optional<Error> validate(const Substance& substance) {
  const StandardFloats floats;
  return Check("Substance")
      .within("density", substance.density, 1e-6f, 1e9f)
      .non_negative("friction", substance.friction, 10)
      .non_negative("viscosity", substance.viscosity, 1e3f)
      .non_negative("surface_tension", substance.surface_tension, 1e3f)
      .error();
}

std::optional<Error> validate(const FluidDef& def) {
  const StandardFloats floats;
  return Check("FluidDef")
      .within("radius", def.radius.value_or(1), 1e-6f, max_length)
      .within("compression", def.compression, 0.001f, 0.2f)
      .count("max_substeps", def.max_substeps, 2, 1000)
      .within("gravity_scale", def.gravity_scale, -max_ratio, max_ratio)
      .place("origin", def.origin, 1e12f)
      .error();
}

Fluid::Fluid(FluidDef def)
    : Configurable(std::move(def)),
      state_(std::make_unique<FluidState>()),
      workspace_(std::make_unique<Workspace>()) {}
Fluid::~Fluid() = default;

std::optional<Error> Fluid::problem_with(const FluidDef& def) const {
  return Check("Fluid::set_settings")
      .also(validate(def))
      .that(count() == 0 || (def.radius == settings().radius && def.origin == settings().origin),
            "the radius and the origin cannot change while there are particles")
      .error();
}

float Fluid::radius() const {
  const StandardFloats floats;
  constexpr float default_radius = 0.05f;  // metres
  return floats.settled(
      settings().radius.value_or(default_radius * world().settings().units_per_meter));
}

float Fluid::drop_area() const {
  const StandardFloats floats;
  return floats.settled(Scale(*this).area);
}

std::size_t Fluid::count() const { return state_->count(); }
const FluidEvents& Fluid::events() const { return state_->events; }

FluidStatistics Fluid::statistics() const {
  const Cloud& cloud = state_->asleep;
  const auto asleep =
      static_cast<std::size_t>(std::count_if(cloud.slot.begin(), cloud.slot.begin() + cloud.size(),
                                             [](Index slot) { return slot != none; }));
  return {count() - asleep, asleep, state_->substeps, state_->searches};
}

bool Fluid::valid(DropId id) const {
  return id.index < state_->slots.size() && id.generation % 2 == 1 &&
         state_->slots[id.index].generation == id.generation;
}

Drop Fluid::drop(DropId id) const { return state_->drop_of(slot_of(*this, id, "Fluid::drop")); }

void Fluid::remove(DropId id) { state_->remove(slot_of(*this, id, "Fluid::remove")); }

std::size_t Fluid::remove_in(const Geometry& region) {
  const Results<Drop> found = overlap(region);
  for (const Drop& drop : found) state_->remove(drop.id.index);
  return found.size();
}

void Fluid::clear() {
  for (auto slot = static_cast<Index>(state_->slots.size()); slot-- > 0;) {
    if (valid(state_->id_of(slot))) state_->remove(slot);
  }
}

void Fluid::set_velocity(DropId id, Vec2 velocity) {
  const StandardFloats floats;
  const Slot& slot = state_->slots[slot_of(*this, id, "Fluid::set_velocity")];
  enforce(*this, Check("Fluid::set_velocity").within("velocity", velocity, world().range()));
  state_->cloud_of(slot).set_velocity(slot.place,
                                      clamp_length(velocity, world().settings().max_speed));
  state_->disturb(id.index);
}

void Fluid::set_substance(DropId id, const Substance& substance) {
  const StandardFloats floats;
  const Slot& slot = state_->slots[slot_of(*this, id, "Fluid::set_substance")];
  enforce(*this, Check("Fluid::set_substance").also(validate(substance)));
  const std::uint8_t index = substance_index(*this, *state_, substance);
  state_->cloud_of(slot).substance[slot.place] = index;
  if (!state_->bonds.empty()) state_->bonds[id.index] = {};
  state_->disturb(id.index);
}

// A particle is a shape as wide as it is apart from the next. Since those behind it are not
// sheltered, each takes the speed that a metre's thickness of its substance would.
void Fluid::explode(const Explosion& explosion) {
  const StandardFloats floats;
  enforce(*this, Check("Fluid::explode")
                     .within("center", explosion.center, world().precise_range())
                     .place("origin", explosion.origin, world().precise_range())
                     .non_negative("radius", explosion.radius, world().range())
                     .non_negative("falloff", explosion.falloff, world().range())
                     .finite("impulse_per_length", explosion.impulse_per_length));
  if ((explosion.mask & settings().filter.category) == 0) return;
  const Vec2 center = explosion.origin + explosion.center - settings().origin;
  const float reach = explosion.radius + explosion.falloff,
              meter = world().settings().units_per_meter;
  const float fastest = world().settings().max_speed;
  for (Cloud* cloud : {&state_->awake, &state_->asleep}) {
    cloud->for_each_near(inflate({center, center}, reach), [&](Index i) {
      const Vec2 away = cloud->position(i) - center;
      if (length(away) > reach) return;
      const float strength =
          length(away) <= explosion.radius ? 1 : (reach - length(away)) / explosion.falloff;
      const float speed = explosion.impulse_per_length * strength * meter /
                          state_->substances[cloud->substance[i]].density;
      cloud->set_velocity(
          i,
          clamp_length(cloud->velocity(i) + normalize(away) * std::clamp(speed, -fastest, fastest),
                       fastest));
      state_->disturb(cloud->slot[i]);
    });
  }
}

void Fluid::wake() {
  for (Island& island : state_->islands) island.waking = true;
}

void Fluid::set_drain(Shape shape, bool drains) {
  role_of(*this, *state_, shape, "Fluid::set_drain").drains = drains;
}

void Fluid::set_watched(Shape shape, bool watched) {
  role_of(*this, *state_, shape, "Fluid::set_watched").watched = watched;
  if (!watched)
    std::erase_if(state_->visits, [&](const Visit& visit) { return visit.shape == shape; });
}

void Fluid::removed(World& world) {
  for (const Coupling& coupling : state_->couplings) {
    if (!world_is_ending() && coupling.body.valid()) coupling.body.wake();
  }
  Configurable::removed(world);
}

void Fluid::hash(Hasher& hasher) const {
  Configurable::hash(hasher);
  state_->hash(hasher);
}

std::optional<Error> Fluid::snapshot(std::any& slot) const {
  if (std::any_cast<FluidImage>(&slot) == nullptr) slot = FluidImage();
  FluidImage& image = *std::any_cast<FluidImage>(&slot);
  image.state = *state_;
  return Configurable::snapshot(image.settings);
}

void Fluid::restore(const std::any& slot) {
  const FluidImage& image = *std::any_cast<FluidImage>(&slot);
  Configurable::restore(image.settings);
  *state_ = image.state;
}

void Fluid::archive(Archive& archive) {
  Configurable::archive(archive);
  if (!archive.error()) state_->archive(archive, Scale(*this));
}

}  // namespace jounce::fluids
