// Where a body is and how it moves.
module;
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :body_state;
import :contact_record;
import :edits;
import :table;
import :world_impl;

namespace jounce {
namespace {

void drive(WorldImpl& w, Index body, Vec2 velocity, float angular_velocity, Check& check) {
  w.guard.enforce(check.that(w.bodies[body].type != BodyType::fixed,
                             "the body is fixed; make it kinematic to move it"));
  w.sleep.wake(body);
  BodyState& state = w.bodies.edit(body);
  state.flags.has_target = false;
  if (state.type == BodyType::kinematic) w.sleep.wake_joined(body);
  w.bodies.redirect(body, velocity, w.bodies.record(body).fixed_rotation ? 0 : angular_velocity);
}

/// The body, if a force or an impulse has any effect on it.
BodyState* movable(WorldImpl& w, Index body, Wake wake) {
  if (!w.bodies.is_dynamic(body) || !w.bodies[body].flags.enabled) return nullptr;
  if (wake == Wake::yes) w.sleep.wake(body);
  return w.bodies.is_awake(body) ? &w.bodies.edit(body) : nullptr;
}

/// The same, for a force.
BodyState* pushed(WorldImpl& w, Index body, Wake wake) {
  BodyState* state = movable(w, body, wake);
  if (state != nullptr) state->flags.pushed = true;
  return state;
}

template <class T>
void set_constant(const Body& body, T BodyRecord::* field, T value, std::string_view call) {
  WorldImpl& w = writing(body, call);
  w.guard.enforce(Check(call).finite(std::is_same_v<T, float> ? "torque" : "force", value));
  if (std::exchange(w.bodies.edit_record(body.index()).*field, value) == value) return;
  w.bodies.note_constant_forces(body.index());
  w.sleep.wake(body.index());
}

void add_impulse(WorldImpl& w, Index body, Vec2 linear, float angular, Check& check) {
  const BodyState& before = w.bodies[body];
  const Vec2 velocity = before.velocity + linear * before.inverse_mass;
  const float angular_velocity = before.angular_velocity + angular * before.inverse_inertia;
  w.guard.enforce(
      check.within("the velocity that it gives", velocity, max_finite_speed)
          .within("the spin that it gives", angular_velocity, -max_finite_speed, max_finite_speed));
  if (movable(w, body, Wake::yes) != nullptr) w.bodies.redirect(body, velocity, angular_velocity);
}

void set_target(WorldImpl& w, Index body, PrecisePoint position, float delta_angle, Check& check) {
  check.place("position", position, w.tuning.precise_range);
  w.guard.enforce(
      check.that(public_type(w.bodies[body]) == BodyType::kinematic, "the body is not kinematic"));
  // Its controller would take a velocity for a push.
  if (w.bodies[body].flags.controlled)
    return teleport_body(w, body, position, w.bodies[body].angle + delta_angle);
  const float rate = w.tuning.settings.step_rate;
  drive(w, body, (position - w.bodies[body].center) * rate, delta_angle * rate, check);
  w.bodies.stop_after_step(body);
}

}  // namespace

Vec2 Body::position() const {
  const StandardFloats floats;
  return floats.settled(position_of(state_of(*this, "Body::position")).rounded());
}
float Body::angle() const {
  const StandardFloats floats;
  return floats.settled(static_cast<float>(state_of(*this, "Body::angle").angle));
}
Transform Body::transform() const {
  const StandardFloats floats;
  return floats.settled(pose_from({}, state_of(*this, "Body::transform")));
}
Vec2 Body::center_of_mass() const {
  const StandardFloats floats;
  return floats.settled(precise_center_of_mass().rounded());
}
Vec2 Body::to_world(Vec2 local_point) const {
  const StandardFloats floats;
  return floats.settled(precise_to_world(local_point).rounded());
}
Vec2 Body::to_local(Vec2 point) const {
  const StandardFloats floats;
  return floats.settled(precise_to_local(PrecisePoint::from(point)));
}

PrecisePoint Body::precise_position() const {
  const StandardFloats floats;
  return floats.settled(position_of(state_of(*this, "Body::precise_position")));
}

Transform Body::transform_from(PrecisePoint origin) const {
  const StandardFloats floats;
  return floats.settled(pose_from(origin, state_of(*this, "Body::transform_from")));
}

PrecisePoint Body::precise_center_of_mass() const {
  return state_of(*this, "Body::center_of_mass").center;
}

PrecisePoint Body::precise_to_world(Vec2 local_point) const {
  const StandardFloats floats;
  return floats.settled(jounce::to_world(state_of(*this, "Body::to_world"), local_point));
}

Vec2 Body::precise_to_local(PrecisePoint point) const {
  const StandardFloats floats;
  return floats.settled(jounce::to_local(state_of(*this, "Body::to_local"), point));
}

void Body::teleport(Vec2 position) const {
  const StandardFloats floats;
  precise_teleport(PrecisePoint::from(position));
}

void Body::teleport(Vec2 position, float angle) const {
  const StandardFloats floats;
  precise_teleport(PrecisePoint::from(position), angle);
}

void Body::precise_teleport(PrecisePoint position) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::teleport");
  w.guard.enforce(Check("Body::teleport").place("position", position, w.tuning.precise_range));
  teleport_body(w, index(), position, w.bodies[index()].angle);
}

void Body::precise_teleport(PrecisePoint position, float angle) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::teleport");
  w.guard.enforce(Check("Body::teleport")
                      .place("position", position, w.tuning.precise_range)
                      .within("angle", angle, -max_angle, max_angle));
  teleport_body(w, index(), position, angle);
}

bool Body::resolve_overlaps() const {
  const StandardFloats floats;
  return depenetrate(writing(*this, "Body::resolve_overlaps"), index());
}

Transform Body::render_transform() const { return render_transform_from({}); }

Transform Body::render_transform_from(PrecisePoint origin) const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Body::render_transform");
  return floats.settled(sweep_back(origin, w.bodies[index()]).at(1 - w.clock.render_fraction));
}

Vec2 Body::render_position() const { return render_transform().position; }

PrecisePoint Body::precise_render_position() const {
  const StandardFloats floats;
  const PrecisePoint position = precise_position();
  return floats.settled(position + render_transform_from(position).position);
}

float Body::render_angle() const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Body::render_angle");
  return floats.settled(angle() - w.bodies[index()].delta_angle * (1 - w.clock.render_fraction));
}

Vec2 Body::velocity() const { return state_of(*this, "Body::velocity").velocity; }
Vec2 Body::velocity_at(Vec2 point) const {
  const StandardFloats floats;
  return floats.settled(precise_velocity_at(PrecisePoint::from(point)));
}

Vec2 Body::precise_velocity_at(PrecisePoint point) const {
  const StandardFloats floats;
  return floats.settled(jounce::velocity_at(state_of(*this, "Body::velocity_at"), point));
}
float Body::angular_velocity() const {
  return state_of(*this, "Body::angular_velocity").angular_velocity;
}

Sweep Body::next_sweep() const {
  const StandardFloats floats;
  return floats.settled(next_sweep_from({}));
}

Sweep Body::next_sweep_from(PrecisePoint origin) const {
  const StandardFloats floats;
  const WorldImpl& w = reading(*this, "Body::next_sweep");
  return floats.settled(coming_sweep(origin, w.bodies[index()], w.tuning.dt));
}

void Body::set_velocity(Vec2 velocity) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_velocity");
  drive(w, index(), velocity, w.bodies[index()].angular_velocity,
        Check("Body::set_velocity").within("velocity", velocity, w.tuning.range));
}

void Body::set_angular_velocity(float angular_velocity) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::set_angular_velocity");
  drive(w, index(), w.bodies[index()].velocity, angular_velocity,
        Check("Body::set_angular_velocity")
            .within("angular_velocity", angular_velocity, -max_angle, max_angle));
}

void Body::move_to(Vec2 position) const {
  const StandardFloats floats;
  precise_move_to(PrecisePoint::from(position));
}

void Body::move_to(Vec2 position, float angle) const {
  const StandardFloats floats;
  precise_move_to(PrecisePoint::from(position), angle);
}

void Body::precise_move_to(PrecisePoint position) const {
  const StandardFloats floats;
  Check check("Body::move_to");
  set_target(writing(*this, "Body::move_to"), index(), position, 0, check);
}

void Body::precise_move_to(PrecisePoint position, float angle) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::move_to");
  Check check("Body::move_to");
  w.guard.enforce(check.within("angle", angle, -max_angle, max_angle));
  set_target(w, index(), position, Rotation::from_angle(angle - w.bodies[index()].angle).angle(),
             check);
}

void Body::set_constant_force(Vec2 force) const {
  const StandardFloats floats;
  set_constant(*this, &BodyRecord::constant_force, force, "Body::set_constant_force");
}
void Body::set_constant_local_force(Vec2 force) const {
  const StandardFloats floats;
  set_constant(*this, &BodyRecord::constant_local_force, force, "Body::set_constant_local_force");
}
void Body::set_constant_torque(float torque) const {
  const StandardFloats floats;
  set_constant(*this, &BodyRecord::constant_torque, torque, "Body::set_constant_torque");
}
Vec2 Body::constant_force() const {
  return reading(*this, "Body::constant_force").bodies.record(index()).constant_force;
}
Vec2 Body::constant_local_force() const {
  return reading(*this, "Body::constant_local_force").bodies.record(index()).constant_local_force;
}
float Body::constant_torque() const {
  return reading(*this, "Body::constant_torque").bodies.record(index()).constant_torque;
}

void Body::apply_force(Vec2 force, Wake wake) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::apply_force");
  w.guard.enforce(Check("Body::apply_force").finite("force", force));
  if (BodyState* state = pushed(w, index(), force == Vec2{} ? Wake::no : wake))
    state->force += force;
}

void Body::apply_force(Vec2 force, Vec2 point, Wake wake) const {
  const StandardFloats floats;
  precise_apply_force(force, PrecisePoint::from(point), wake);
}

void Body::precise_apply_force(Vec2 force, PrecisePoint point, Wake wake) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::apply_force");
  w.guard.enforce(Check("Body::apply_force")
                      .finite("force", force)
                      .place("point", point, 2 * w.tuning.precise_range));
  if (BodyState* state = pushed(w, index(), force == Vec2{} ? Wake::no : wake)) {
    state->force += force;
    state->torque += cross(point - state->center, force);
  }
}

void Body::apply_torque(float torque, Wake wake) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::apply_torque");
  w.guard.enforce(Check("Body::apply_torque").finite("torque", torque));
  if (BodyState* state = pushed(w, index(), torque == 0 ? Wake::no : wake)) state->torque += torque;
}

void Body::apply_impulse(Vec2 impulse) const {
  const StandardFloats floats;
  add_impulse(writing(*this, "Body::apply_impulse"), index(), impulse, 0,
              Check("Body::apply_impulse").finite("impulse", impulse));
}

void Body::apply_impulse(Vec2 impulse, Vec2 point) const {
  const StandardFloats floats;
  precise_apply_impulse(impulse, PrecisePoint::from(point));
}

void Body::precise_apply_impulse(Vec2 impulse, PrecisePoint point) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Body::apply_impulse");
  add_impulse(w, index(), impulse, cross(point - w.bodies[index()].center, impulse),
              Check("Body::apply_impulse")
                  .finite("impulse", impulse)
                  .place("point", point, 2 * w.tuning.precise_range));
}

void Body::apply_angular_impulse(float impulse) const {
  const StandardFloats floats;
  add_impulse(writing(*this, "Body::apply_angular_impulse"), index(), {}, impulse,
              Check("Body::apply_angular_impulse").finite("impulse", impulse));
}

void Body::drop_through() const {
  WorldImpl& w = writing(*this, "Body::drop_through");
  w.sleep.wake(index());
  w.contacts.for_each_of(index(), [&](Index slot, Index end) {
    const ContactPair& pair = w.contacts.pair(slot);
    if (pair.point_count > 0 && w.shapes[end == 0 ? pair.shape_b : pair.shape_a].one_way)
      w.contacts.set(slot, PairFlag::dropping, true);
  });
}

}  // namespace jounce
