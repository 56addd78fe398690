// What a body is: its life, its parts and its settings.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

constexpr std::size_t longest_name = std::tuple_size_v<Name> - 1;

Check& check_mass(Check& check, float mass) { return check.within("mass", mass, 1e-9f, 1e15f); }
Check& check_type(Check& check, BodyType type) {
  return check.count("type", static_cast<int>(type), 0, static_cast<int>(BodyType::dynamic));
}

Check& check_name(Check& check, std::string_view name) {
  return check.count("the length of name", static_cast<std::int64_t>(name.size()), 0, longest_name)
      .that(name.find('\0') == std::string_view::npos, "name has a null character in it");
}

/// For a change that the body must be awake to feel.
Motion& roused(WorldImpl& s, const Body& body) {
  wake_body(s, body.index());
  return s.motions.edit(body.index());
}

void change_mass(WorldImpl& s, Index body, MassSource source, const MassProperties& given) {
  s.bodies.edit(body).mass_source = source;
  s.bodies.edit(body).given = given;
  update_mass(s, body);
  wake_body(s, body);
}

}  // namespace

std::optional<Error> validate(const BodyDef& def) {
  Check check("BodyDef");
  check_type(check, def.type)
      .finite("position", def.position)
      .within("angle", def.angle, -1e9f, 1e9f)
      .finite("velocity", def.velocity);
  check.within("angular_velocity", def.angular_velocity, -1e9f, 1e9f)
      .within("gravity_scale", def.gravity_scale, -1e6f, 1e6f);
  check.non_negative("linear_damping", def.linear_damping, 1e6f)
      .non_negative("angular_damping", def.angular_damping, 1e6f);
  check_mass(check, def.mass.value_or(1)).non_negative("touch_distance", def.touch_distance);
  return check_name(check, def.name).error();
}

bool Body::valid() const { return Access::valid(*this); }
void Body::destroy() const { destroy_body(writing(*this, "Body::destroy"), index()); }
World& Body::world() const { return *reading(*this, "Body::world").world; }

Results<Shape> Body::shapes() const {
  const WorldImpl& s = reading(*this, "Body::shapes");
  Results<Shape> all;
  s.for_each_shape(index(), [&](Index shape) { all.push_back(shape_handle(s, shape)); });
  return all;
}

Results<Joint> Body::joints() const {
  const WorldImpl& s = reading(*this, "Body::joints");
  Results<Joint> all;
  s.for_each_joint(index(),
                   [&](Index joint, Index) { all.push_back(Access::make<Joint>(s, joint)); });
  return all;
}

Results<Contact> Body::contacts() const {
  const WorldImpl& s = reading(*this, "Body::contacts");
  Results<Contact> all;
  s.for_each_contact(index(), [&](Index slot, Index end) {
    if (!has(s.pairs[slot], PairFlag::touching) || has(s.pairs[slot], PairFlag::sensor)) return;
    Contact contact = contact_at(s, slot);
    if (end == 0) {
      std::swap(contact.body, contact.other);
      std::swap(contact.shape, contact.other_shape);
      contact.normal = -contact.normal;
    }
    all.push_back(contact);
  });
  return all;
}

Aabb Body::bounds() const {
  const WorldImpl& s = reading(*this, "Body::bounds");
  const Transform& pose = s.motions[index()].pose;
  std::optional<Aabb> all;
  s.for_each_shape(index(), [&](Index shape) {
    const Aabb box = jounce::bounds(s.convex(shape), pose);
    all = merge(all.value_or(box), box);
  });
  return all.value_or(Aabb{pose.position, pose.position});
}

float Body::mass() const {
  const float inverse_mass = motion_of(*this, "Body::mass").inverse_mass;
  return inverse_mass > 0 ? 1 / inverse_mass : 0;
}

float Body::inertia() const {
  const float inverse_inertia = motion_of(*this, "Body::inertia").inverse_inertia;
  return inverse_inertia > 0 ? 1 / inverse_inertia : 0;
}

void Body::set_mass(float mass) const {
  WorldImpl& s = writing(*this, "Body::set_mass");
  Check check("Body::set_mass");
  s.enforce(check_mass(check, mass));
  change_mass(s, index(), MassSource::scaled_shapes, {.mass = mass});
}

void Body::set_mass_properties(const MassProperties& properties) const {
  WorldImpl& s = writing(*this, "Body::set_mass_properties");
  Check check("Body::set_mass_properties");
  s.enforce(check_mass(check, properties.mass)
                .within("center", properties.center, s.tuning.range)
                .non_negative("inertia", properties.inertia));
  change_mass(s, index(), MassSource::given, properties);
}

void Body::reset_mass() const {
  change_mass(writing(*this, "Body::reset_mass"), index(), MassSource::shapes, {});
}

bool Body::sleeping() const {
  return reading(*this, "Body::sleeping").bodies[index()].next_asleep != none;
}
void Body::wake() const { wake_body(writing(*this, "Body::wake"), index()); }

void Body::sleep() const {
  WorldImpl& s = writing(*this, "Body::sleep");
  if (!s.is_awake(index())) return;
  std::vector<bool> reached(s.awake.size());
  put_to_sleep(s, island_of(s, index(), reached));
}

BodyType Body::type() const { return motion_of(*this, "Body::type").type; }

void Body::set_type(BodyType type) const {
  WorldImpl& s = writing(*this, "Body::set_type");
  Check check("Body::set_type");
  s.enforce(check_type(check, type));
  Motion& motion = s.motions.edit(index());
  if (type == motion.type) return;
  if (motion.enabled) withdraw_body(s, index());
  motion.type = type;
  motion.arriving = false;
  if (type == BodyType::fixed) {
    motion.velocity = {};
    motion.spin = 0;
  }
  recount_mass(s, index());
  if (motion.enabled) admit_body(s, index(), false);
}

bool Body::enabled() const { return motion_of(*this, "Body::enabled").enabled; }

void Body::set_enabled(bool enabled) const {
  WorldImpl& s = writing(*this, "Body::set_enabled");
  if (enabled == s.motions[index()].enabled) return;
  if (!enabled) withdraw_body(s, index());
  s.motions.edit(index()).enabled = enabled;
  if (enabled) admit_body(s, index(), false);
}

float Body::linear_damping() const {
  return motion_of(*this, "Body::linear_damping").linear_damping;
}

void Body::set_linear_damping(float damping) const {
  WorldImpl& s = writing(*this, "Body::set_linear_damping");
  s.enforce(Check("Body::set_linear_damping").non_negative("damping", damping, 1e6f));
  s.motions.edit(index()).linear_damping = damping;
}

float Body::angular_damping() const {
  return motion_of(*this, "Body::angular_damping").angular_damping;
}

void Body::set_angular_damping(float damping) const {
  WorldImpl& s = writing(*this, "Body::set_angular_damping");
  s.enforce(Check("Body::set_angular_damping").non_negative("damping", damping, 1e6f));
  s.motions.edit(index()).angular_damping = damping;
}

float Body::gravity_scale() const { return motion_of(*this, "Body::gravity_scale").gravity_scale; }

void Body::set_gravity_scale(float scale) const {
  WorldImpl& s = writing(*this, "Body::set_gravity_scale");
  s.enforce(Check("Body::set_gravity_scale").within("scale", scale, -1e6f, 1e6f));
  if (scale != s.motions[index()].gravity_scale) roused(s, *this).gravity_scale = scale;
}

bool Body::fixed_rotation() const {
  return reading(*this, "Body::fixed_rotation").bodies[index()].fixed_rotation;
}

void Body::set_fixed_rotation(bool fixed) const {
  WorldImpl& s = writing(*this, "Body::set_fixed_rotation");
  s.bodies.edit(index()).fixed_rotation = fixed;
  Motion& motion = roused(s, *this);
  if (fixed) motion.spin = 0;
  update_mass(s, index());
}

bool Body::bullet() const { return motion_of(*this, "Body::bullet").bullet; }
void Body::set_bullet(bool bullet) const {
  writing(*this, "Body::set_bullet").motions.edit(index()).bullet = bullet;
}
bool Body::allow_sleep() const { return motion_of(*this, "Body::allow_sleep").allow_sleep; }

void Body::set_allow_sleep(bool allow) const {
  WorldImpl& s = writing(*this, "Body::set_allow_sleep");
  s.motions.edit(index()).allow_sleep = allow;
  if (!allow) wake_body(s, index());
}

std::string_view Body::name() const {
  const WorldImpl& s = reading(*this, "Body::name");
  return index() < s.names.size() ? s.names[index()].data() : "";
}

void Body::set_name(std::string_view name) const {
  WorldImpl& s = writing(*this, "Body::set_name");
  Check check("Body::set_name");
  s.enforce(check_name(check, name));
  name_body(s, index(), name);
}

std::uint64_t Body::user_data() const {
  return reading(*this, "Body::user_data").bodies[index()].user_data;
}
void Body::set_user_data(std::uint64_t data) const {
  writing(*this, "Body::set_user_data").bodies.edit(index()).user_data = data;
}

}  // namespace jounce
