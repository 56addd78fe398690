// Where a body is and how it moves.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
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

constexpr float largest_angle = 1e9f;

/// A body whose velocity is about to be set.
Motion& driven(WorldImpl& s, Index body, Check& check) {
  s.enforce(check.that(s.motions[body].type != BodyType::fixed,
                       "the body is fixed; make it kinematic to move it"));
  wake_body(s, body);
  Motion& motion = s.motions.edit(body);
  motion.arriving = false;
  if (motion.jointed && motion.type == BodyType::kinematic)
    s.for_each_joint(body, [&](Index, Index other) { wake_body(s, other); });
  return motion;
}

/// The body, if a force or an impulse has any effect on it.
Motion* pushed(WorldImpl& s, Index body, Wake wake) {
  if (!s.is_dynamic(body) || !s.motions[body].enabled) return nullptr;
  if (wake == Wake::yes) wake_body(s, body);
  return s.is_awake(body) ? &s.motions.edit(body) : nullptr;
}

void add_impulse(WorldImpl& s, Index body, Vec2 linear, float angular, Check& check) {
  const Motion& before = s.motions[body];
  const Vec2 velocity = before.velocity + linear * before.inverse_mass;
  const float spin = before.spin + angular * before.inverse_inertia;
  s.enforce(check.within("the velocity that it gives", velocity, 1e18f)
                .within("the spin that it gives", spin, -1e18f, 1e18f));
  if (Motion* motion = pushed(s, body, Wake::yes)) {
    motion->velocity = velocity;
    motion->spin = spin;
  }
}

void head_for(WorldImpl& s, Index body, Vec2 position, float turn, Check& check) {
  check.within("position", position, s.tuning.range);
  Motion& motion =
      driven(s, body,
             check.that(s.motions[body].type == BodyType::kinematic, "the body is not kinematic"));
  motion.velocity = (position - motion.center) * s.settings.step_rate;
  motion.spin = s.bodies[body].fixed_rotation ? 0 : turn * s.settings.step_rate;
  motion.arriving = true;
  motion.arrived = false;
  if (!motion.listed) s.arrived.push_back(body);
  motion.listed = true;
}

}  // namespace

Vec2 Body::position() const { return motion_of(*this, "Body::position").pose.position; }
float Body::angle() const { return static_cast<float>(motion_of(*this, "Body::angle").angle); }
Transform Body::transform() const { return motion_of(*this, "Body::transform").pose; }
Vec2 Body::center_of_mass() const { return motion_of(*this, "Body::center_of_mass").center; }
Vec2 Body::to_world(Vec2 local_point) const {
  return motion_of(*this, "Body::to_world").pose.to_world(local_point);
}
Vec2 Body::to_local(Vec2 point) const {
  return motion_of(*this, "Body::to_local").pose.to_local(point);
}

void Body::teleport(Vec2 position) const {
  WorldImpl& s = writing(*this, "Body::teleport");
  s.enforce(Check("Body::teleport").within("position", position, s.tuning.range));
  place_body(s, index(), position, s.motions[index()].angle);
}

void Body::teleport(Vec2 position, float angle) const {
  WorldImpl& s = writing(*this, "Body::teleport");
  s.enforce(Check("Body::teleport")
                .within("position", position, s.tuning.range)
                .within("angle", angle, -largest_angle, largest_angle));
  place_body(s, index(), position, angle);
}

bool Body::resolve_overlaps() const {
  return jounce::resolve_overlaps(writing(*this, "Body::resolve_overlaps"), index());
}

Transform Body::render_transform() const {
  const WorldImpl& s = reading(*this, "Body::render_transform");
  const Motion& motion = s.motions[index()];
  return Sweep{motion.pose, motion.local_center, -motion.travel, -motion.turn}.at(
      1 - s.render_fraction);
}

Vec2 Body::render_position() const { return render_transform().position; }

float Body::render_angle() const {
  const WorldImpl& s = reading(*this, "Body::render_angle");
  return angle() - s.motions[index()].turn * (1 - s.render_fraction);
}

Vec2 Body::velocity() const { return motion_of(*this, "Body::velocity").velocity; }
Vec2 Body::velocity_at(Vec2 point) const {
  return jounce::velocity_at(motion_of(*this, "Body::velocity_at"), point);
}
float Body::angular_velocity() const { return motion_of(*this, "Body::angular_velocity").spin; }

Sweep Body::next_sweep() const {
  const WorldImpl& s = reading(*this, "Body::next_sweep");
  return coming_sweep(s.motions[index()], s.tuning.dt);
}

void Body::set_velocity(Vec2 velocity) const {
  WorldImpl& s = writing(*this, "Body::set_velocity");
  driven(s, index(), Check("Body::set_velocity").within("velocity", velocity, s.tuning.range))
      .velocity = velocity;
}

void Body::set_angular_velocity(float angular_velocity) const {
  WorldImpl& s = writing(*this, "Body::set_angular_velocity");
  Motion& motion =
      driven(s, index(),
             Check("Body::set_angular_velocity")
                 .within("angular_velocity", angular_velocity, -largest_angle, largest_angle));
  if (!s.bodies[index()].fixed_rotation) motion.spin = angular_velocity;
}

void Body::move_to(Vec2 position) const {
  Check check("Body::move_to");
  head_for(writing(*this, "Body::move_to"), index(), position, 0, check);
}

void Body::move_to(Vec2 position, float angle) const {
  WorldImpl& s = writing(*this, "Body::move_to");
  Check check("Body::move_to");
  s.enforce(check.within("angle", angle, -largest_angle, largest_angle));
  head_for(s, index(), position, Rotation::from_angle(angle - s.motions[index()].angle).angle(),
           check);
}

void Body::apply_force(Vec2 force, Wake wake) const {
  WorldImpl& s = writing(*this, "Body::apply_force");
  s.enforce(Check("Body::apply_force").finite("force", force));
  if (Motion* motion = pushed(s, index(), force == Vec2{} ? Wake::no : wake))
    motion->force += force;
}

void Body::apply_force(Vec2 force, Vec2 point, Wake wake) const {
  WorldImpl& s = writing(*this, "Body::apply_force");
  s.enforce(
      Check("Body::apply_force").finite("force", force).within("point", point, 2 * s.tuning.range));
  if (Motion* motion = pushed(s, index(), force == Vec2{} ? Wake::no : wake)) {
    motion->force += force;
    motion->torque += cross(point - motion->center, force);
  }
}

void Body::apply_torque(float torque, Wake wake) const {
  WorldImpl& s = writing(*this, "Body::apply_torque");
  s.enforce(Check("Body::apply_torque").finite("torque", torque));
  if (Motion* motion = pushed(s, index(), torque == 0 ? Wake::no : wake)) motion->torque += torque;
}

void Body::apply_impulse(Vec2 impulse) const {
  add_impulse(writing(*this, "Body::apply_impulse"), index(), impulse, 0,
              Check("Body::apply_impulse").finite("impulse", impulse));
}

void Body::apply_impulse(Vec2 impulse, Vec2 point) const {
  WorldImpl& s = writing(*this, "Body::apply_impulse");
  add_impulse(s, index(), impulse, cross(point - s.motions[index()].center, impulse),
              Check("Body::apply_impulse")
                  .finite("impulse", impulse)
                  .within("point", point, 2 * s.tuning.range));
}

void Body::apply_angular_impulse(float impulse) const {
  add_impulse(writing(*this, "Body::apply_angular_impulse"), index(), {}, impulse,
              Check("Body::apply_angular_impulse").finite("impulse", impulse));
}

void Body::drop_through() const {
  WorldImpl& s = writing(*this, "Body::drop_through");
  wake_body(s, index());
  s.for_each_contact(index(), [&](Index slot, Index end) {
    Pair& pair = s.pairs[slot];
    if (pair.points > 0 && s.shapes[end == 0 ? pair.shape_b : pair.shape_a].one_way)
      set_flag(pair, PairFlag::dropping, true);
  });
}

}  // namespace jounce
