// What a body is: its life, its parts and its settings.
module;
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :body_state;
import :contact_record;
import :edits;
import :islands;
import :labels;
import :mass;
import :table;
import :world_impl;

namespace jounce {
namespace {

Check& check_mass(Check& check, float mass) {
  return check.within("mass", mass, min_mass, max_mass);
}
Check& check_type(Check& check, BodyType type) {
  return check.count("type", static_cast<int>(type), 0, static_cast<int>(BodyType::dynamic));
}

Check& check_lock(Check& check, AxisLock lock) {
  return check.count("axis_lock", static_cast<int>(lock), 0, static_cast<int>(AxisLock::both));
}

Check& check_dominance(Check& check, int dominance) {
  constexpr int most = std::numeric_limits<std::int8_t>::max();
  return check.count("dominance", dominance, -most, most);
}

/// After a change to how a body's contacts can move it.
void update_contacts(WorldImpl& w, Index body) {
  w.sleep.wake(body);
  w.sleep.wake_neighbours(body);
  w.contacts.update_materials_of(body);
}

Check& check_name(Check& check, std::string_view name) {
  return check
      .count("the length of name", static_cast<std::int64_t>(name.size()), 0, Labels::max_length)
      .that(name.find('\0') == std::string_view::npos, "name has a null character in it");
}

void change_mass(WorldImpl& w, Index body, MassSource source, const MassProperties& given) {
  w.bodies.edit_record(body).mass_source = source;
  w.bodies.edit_record(body).given_mass = given;
  update_mass(w.shapes, w.bodies, body);
  w.sleep.wake(body);
}

}  // namespace

std::optional<Error> validate(const BodyDef& def) {
  const StandardFloats floats;
  Check check("BodyDef");
  check_type(check, def.type)
      .finite("position", def.position)
      .place("origin", def.origin)
      .within("angle", def.angle, -max_angle, max_angle)
      .finite("velocity", def.velocity);
  check.within("angular_velocity", def.angular_velocity, -max_angle, max_angle)
      .within("gravity_scale", def.gravity_scale, -max_scale, max_scale);
  check.non_negative("linear_damping", def.linear_damping, max_scale)
      .non_negative("angular_damping", def.angular_damping, max_scale);
  check_mass(check, def.mass.value_or(1)).non_negative("touch_distance", def.touch_distance);
  check.non_negative("care", def.care, max_scale);
  check_dominance(check_lock(check, def.axis_lock), def.dominance);
  return check_name(check, def.name).error();
}

bool Body::valid() const { return is_valid(*this); }
void Body::destroy() const {
  const StandardFloats floats;
  destroy_body(writing(*this, "Body::destroy"), index());
}
World& Body::world() const { return *reading(*this, "Body::world").world; }

BodyDef Body::definition() const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Body::definition");
  const BodyState& state = w.bodies[index()];
  const BodyRecord& record = w.bodies.record(index());
  const bool given = record.mass_source != MassSource::shapes;
  return floats.settled(
      BodyDef{.type = public_type(state),
              .angle = state.rotation.angle(),
              .velocity = state.velocity,
              .angular_velocity = state.angular_velocity,
              .mass = given ? std::optional(record.given_mass.mass) : std::nullopt,
              .linear_damping = state.linear_damping,
              .angular_damping = state.angular_damping,
              .gravity_scale = state.gravity_scale,
              .fixed_rotation = record.fixed_rotation,
              .bullet = record.bullet,
              .allow_sleep = state.flags.allow_sleep,
              .sleeping = sleeping(),
              .enabled = state.flags.enabled,
              .touch_distance = state.touch_distance,
              .name = name(),
              .user_data = record.user_data,
              .care = state.care,
              .origin = position_of(state),
              .axis_lock = state.axis_lock,
              .dominance = dominance()});
}

std::size_t Body::shape_count() const {
  return reading(*this, "Body::shape_count").shapes.count_of(index());
}

Results<Shape> Body::shapes() const {
  const WorldImpl& w = reading(*this, "Body::shapes");
  Results<Shape> all;
  w.shapes.for_each_of(index(), [&](Index shape) { all.push_back(w.shapes.handle(shape)); });
  return all;
}

Results<Joint> Body::joints() const {
  const WorldImpl& w = reading(*this, "Body::joints");
  Results<Joint> all;
  w.joints.for_each_of(index(), [&](Index joint, Index) { all.push_back(w.joints.handle(joint)); });
  return all;
}

Results<Joint> Body::carried_gears() const {
  const WorldImpl& w = reading(*this, "Body::carried_gears");
  Results<Joint> all;
  w.joints.for_each_carried_by(index(),
                               [&](Index joint) { all.push_back(w.joints.handle(joint)); });
  return all;
}

Results<Contact> Body::contacts() const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Body::contacts");
  Results<Contact> all;
  w.contacts.for_each_of(index(), [&](Index slot, Index end) {
    if (!has(w.contacts.pair(slot), PairFlag::touching) ||
        has(w.contacts.pair(slot), PairFlag::sensor))
      return;
    all.push_back(w.contacts.describe_from(slot, end));
  });
  return all;
}

float Body::contact_impulse() const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Body::contact_impulse");
  float sum = 0;
  w.contacts.for_each_of(index(), [&](Index slot, Index) {
    const ContactPair& pair = w.contacts.pair(slot);
    if (has(pair, PairFlag::touching) && pair.point_count > 0)
      sum += w.contacts.extras(slot).normal_impulse;
  });
  return floats.settled(sum);
}

Aabb Body::bounds() const { return bounds_from({}); }

Aabb Body::bounds_from(PrecisePoint origin) const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Body::bounds");
  const Transform pose = pose_from(origin, w.bodies[index()]);
  std::optional<Aabb> all;
  w.shapes.for_each_of(index(), [&](Index shape) {
    const Aabb box = jounce::bounds(w.shapes.convex(shape), pose);
    all = merge(all.value_or(box), box);
  });
  return floats.settled(all.value_or(Aabb{pose.position, pose.position}));
}

float Body::mass() const {
  const StandardFloats floats;
  const float inverse_mass = state_of(*this, "Body::mass").inverse_mass;
  return floats.settled(inverse_mass > 0 ? 1 / inverse_mass : 0);
}

float Body::inertia() const {
  const StandardFloats floats;
  const float inverse_inertia = state_of(*this, "Body::inertia").inverse_inertia;
  return floats.settled(inverse_inertia > 0 ? 1 / inverse_inertia : 0);
}

void Body::set_mass(float mass) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_mass");
  Check check("Body::set_mass");
  w.guard.enforce(check_mass(check, mass));
  change_mass(w, index(), MassSource::scaled_shapes, {.mass = mass});
}

void Body::set_mass_properties(const MassProperties& properties) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_mass_properties");
  Check check("Body::set_mass_properties");
  w.guard.enforce(check_mass(check, properties.mass)
                      .within("center", properties.center, w.tuning.range)
                      .non_negative("inertia", properties.inertia));
  change_mass(w, index(), MassSource::given, properties);
}

void Body::reset_mass() const {
  const StandardFloats floats;
  change_mass(writing(*this, "Body::reset_mass"), index(), MassSource::shapes, {});
}

bool Body::sleeping() const {
  return reading(*this, "Body::sleeping").sleep.next_asleep(index()) != none;
}
void Body::wake() const { writing(*this, "Body::wake").sleep.wake(index()); }

void Body::sleep() const {
  WorldImpl& w = writing(*this, "Body::sleep");
  if (!w.bodies.is_awake(index())) return;
  std::vector<bool> reached(w.bodies.awake().size());
  w.sleep.put_to_sleep(island_of(w.bodies, w.contacts, w.joints, index(), reached));
}

BodyType Body::type() const { return public_type(state_of(*this, "Body::type")); }

void Body::set_type(BodyType type) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_type");
  Check check("Body::set_type");
  w.guard.enforce(check_type(check, type));
  if (type != public_type(w.bodies[index()])) change_type(w, index(), type, 0);
}

bool Body::enabled() const { return state_of(*this, "Body::enabled").flags.enabled; }

void Body::set_enabled(bool enabled) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_enabled");
  if (enabled == w.bodies[index()].flags.enabled) return;
  if (!enabled) leave_simulation(w, index());
  w.bodies.edit(index()).flags.enabled = enabled;
  if (!enabled) return;
  enter_simulation(w, index(), false);
  w.joints.note_displaced(index());  // what it is joined to may have moved meanwhile
}

float Body::linear_damping() const {
  return state_of(*this, "Body::linear_damping").linear_damping;
}

void Body::set_linear_damping(float damping) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_linear_damping");
  w.guard.enforce(Check("Body::set_linear_damping").non_negative("damping", damping, max_scale));
  w.bodies.edit(index()).linear_damping = damping;
}

float Body::angular_damping() const {
  return state_of(*this, "Body::angular_damping").angular_damping;
}

void Body::set_angular_damping(float damping) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_angular_damping");
  w.guard.enforce(Check("Body::set_angular_damping").non_negative("damping", damping, max_scale));
  w.bodies.edit(index()).angular_damping = damping;
}

float Body::gravity_scale() const { return state_of(*this, "Body::gravity_scale").gravity_scale; }

void Body::set_gravity_scale(float scale) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_gravity_scale");
  w.guard.enforce(Check("Body::set_gravity_scale").within("scale", scale, -max_scale, max_scale));
  if (scale == w.bodies[index()].gravity_scale) return;
  w.sleep.wake(index());
  w.bodies.edit(index()).gravity_scale = scale;
}

bool Body::fixed_rotation() const {
  return reading(*this, "Body::fixed_rotation").bodies.record(index()).fixed_rotation;
}

void Body::set_fixed_rotation(bool fixed) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_fixed_rotation");
  w.bodies.edit_record(index()).fixed_rotation = fixed;
  w.sleep.wake(index());
  if (fixed) w.bodies.redirect(index(), w.bodies[index()].velocity, 0);
  update_mass(w.shapes, w.bodies, index());
}

AxisLock Body::axis_lock() const { return state_of(*this, "Body::axis_lock").axis_lock; }

void Body::set_axis_lock(AxisLock lock) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_axis_lock");
  Check check("Body::set_axis_lock");
  w.guard.enforce(check_lock(check, lock));
  BodyState& state = w.bodies.edit(index());
  if (std::exchange(state.axis_lock, lock) == lock) return;
  w.bodies.redirect(index(), state.velocity, state.angular_velocity);
  update_contacts(w, index());
}

int Body::dominance() const { return state_of(*this, "Body::dominance").dominance; }

void Body::set_dominance(int dominance) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_dominance");
  Check check("Body::set_dominance");
  w.guard.enforce(check_dominance(check, dominance));
  if (dominance == w.bodies[index()].dominance) return;
  w.bodies.edit(index()).dominance = static_cast<std::int8_t>(dominance);
  update_contacts(w, index());
}

bool Body::bullet() const { return reading(*this, "Body::bullet").bodies.record(index()).bullet; }
void Body::set_bullet(bool bullet) const {
  writing(*this, "Body::set_bullet").bodies.edit_record(index()).bullet = bullet;
}
bool Body::allow_sleep() const { return state_of(*this, "Body::allow_sleep").flags.allow_sleep; }

void Body::set_allow_sleep(bool allow) const {
  WorldImpl& w = writing(*this, "Body::set_allow_sleep");
  w.bodies.edit(index()).flags.allow_sleep = allow;
  if (!allow) w.sleep.wake(index());
}

float Body::care() const { return state_of(*this, "Body::care").care; }

void Body::set_care(float care) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_care");
  w.guard.enforce(Check("Body::set_care").non_negative("care", care, max_scale));
  if (care != w.bodies[index()].care) w.sleep.wake(index());
  w.bodies.edit(index()).care = care;
}

std::string_view Body::name() const { return reading(*this, "Body::name").labels.name(index()); }

void Body::set_name(std::string_view name) const {
  WorldImpl& w = writing(*this, "Body::set_name");
  Check check("Body::set_name");
  w.guard.enforce(check_name(check, name));
  w.labels.set_name(index(), name);
}

std::uint64_t Body::user_data() const {
  return reading(*this, "Body::user_data").bodies.record(index()).user_data;
}
void Body::set_user_data(std::uint64_t data) const {
  writing(*this, "Body::set_user_data").bodies.edit_record(index()).user_data = data;
}

}  // namespace jounce
