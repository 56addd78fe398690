// Slowness is not enough: a pendulum is slow at the end of its swing, and a ball at the top of a
// gentle slope. A body in balance also keeps its velocity. One that is jostled in a heap does not,
// so it may show instead that it goes nowhere, which takes longer.
module;
#include <algorithm>
#include <cmath>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :contact_record;
import :contacts;
import :integration;
import :joint_record;
import :joints;
import :rest;
import :table;
import :tuning;

namespace jounce {
namespace {

/// Being pushed out of an overlap moves a body without giving it any velocity. It may drift at this
/// many times the sleep speed.
constexpr float drift_factor = 2;
/// A speed, or a change of speed, under this share of the sleep speed counts as none.
constexpr float negligible_share = 0.02f;
// In sleep times: how long a body must be steady or confined, and may have been gaining speed.
constexpr float steady_share = 0.5f;
constexpr float confined_share = 6;
constexpr float gaining_share = 0.25f;
/// Seconds. A body is confined while it stays within this much travel at the sleep speed.
constexpr float confining_time = 0.1f;
/// A motor or a belt that moves something at this share of its own speed has not stalled.
constexpr float progress_share = 0.25f;

/// To its farthest point. A body with no shapes is a metre across.
float radius_of(const Tuning& tuning, const BodyState& body) {
  return body.max_extent + std::min(body.min_extent, tuning.settings.units_per_meter);
}

/// The world's, made less for a small body as its tolerances are.
float sleep_speed_of(const Tuning& tuning, const BodyState& body) {
  return tuning.settings.sleep_speed *
         (tolerances_for(tuning, radius_of(tuning, body)).slop / tuning.slop);
}

float size_of_twist(const Twist& twist, float radius) {
  return length(twist.linear) + std::abs(twist.angular) * radius;
}

bool is_slow(const Tuning& tuning, const BodyState& body) {
  const WorldDef& settings = tuning.settings;
  if (!body.flags.allow_sleep || !settings.allow_sleep) return false;
  if (body.type == BodyType::kinematic) return !is_moving(body);
  const float spin = std::abs(body.angular_velocity);
  const float sleep_speed = sleep_speed_of(tuning, body);
  const float spare = sleep_speed - spin * radius_of(tuning, body);
  const float drift = drift_factor * sleep_speed * tuning.dt;
  return spin <= settings.sleep_spin && spare >= 0 &&
         length_squared(body.velocity) <= spare * spare &&
         length_squared(body.delta_position) <= drift * drift;
}

/// Whether it is moving under a force, or along gravity, and so not merely coasting.
bool is_worked_on(const Tuning& tuning, const BodyState& body, bool pushed, float speed,
                  float negligible) {
  const Vec2 gravity = gravity_on(body, tuning.settings.gravity);
  return speed > negligible &&
         (pushed || std::abs(dot(body.velocity, gravity)) > negligible * length(gravity));
}

bool makes_progress(float speed, float wanted, float negligible) {
  return wanted != 0 &&
         (wanted > 0 ? speed : -speed) > std::min(progress_share * std::abs(wanted), negligible);
}

}  // namespace

bool update_rest(const Tuning& tuning, const Twist& before, bool pushed, Index body,
                 Bodies& bodies) {
  BodyState& state = bodies.edit(body);
  if (!is_slow(tuning, state)) {
    state.sleep_time = 0;
    return false;
  }
  const WorldDef& settings = tuning.settings;
  const float dt = tuning.dt;
  RestMemory& rest = bodies.edit_rest(body);
  if (state.sleep_time == 0) rest = {before.linear, before.angular};
  state.sleep_time += dt;

  const float radius = radius_of(tuning, state);
  const float sleep_speed = sleep_speed_of(tuning, state);
  const float negligible = sleep_speed * negligible_share;
  const float speed = size_of_twist(velocity_of(state), radius);
  rest.velocity *= damping_factor(state.linear_damping, dt);
  rest.spin *= damping_factor(state.angular_damping, dt);
  rest.steady_time += dt;
  if (size_of_twist(velocity_of(state) - Twist{rest.velocity, rest.spin}, radius) > negligible ||
      is_worked_on(tuning, state, pushed, speed, negligible)) {
    rest.velocity = state.velocity;
    rest.spin = state.angular_velocity;
    rest.steady_time = 0;
  }

  rest.drift += state.delta_position;
  rest.turn += state.delta_angle;
  rest.confined_time += dt;

  if (size_of_twist({rest.drift, rest.turn}, radius) > sleep_speed * confining_time) {
    rest.drift = {};
    rest.turn = rest.confined_time = 0;
  }

  rest.gaining_time = speed > size_of_twist(before, radius) ? rest.gaining_time + dt : 0;
  return state.sleep_time > settings.sleep_time &&
         rest.gaining_time <= settings.sleep_time * gaining_share &&
         (rest.steady_time > settings.sleep_time * steady_share ||
          rest.confined_time > settings.sleep_time * confined_share);
}

bool is_driven(const Tuning& tuning, const Bodies& bodies, const Contacts& contacts,
               const Joints& joints, Index body) {
  if (!bodies.is_dynamic(body)) return false;
  const float radius = radius_of(tuning, bodies[body]);
  const float speed = size_of_twist(velocity_of(bodies[body]), radius);
  const float negligible = sleep_speed_of(tuning, bodies[body]) * negligible_share;
  bool driven = false;
  joints.for_each_of(body, [&](Index joint, Index) {
    const JointRecord& j = joints[joint];
    const JointBodies ends = joints.bodies_of(joint, bodies);
    const auto runs = [&](kernel::JointRow row, const Motor& motor) {
      return j.has(row) && motor.max_force > 0;
    };
    driven = driven || ((j.has(kernel::any_spring) || j.soft_point) && speed > negligible) ||
             (runs(kernel::angular_motor, j.angular.motor) &&
              makes_progress(angular_speed(j, ends), j.angular.motor.speed, negligible / radius)) ||
             (runs(kernel::linear_motor, j.linear.motor) &&
              makes_progress(linear_speed(j, ends), j.linear.motor.speed, negligible));
  });
  contacts.for_each_of(body, [&](Index slot, Index) {
    const ContactExtras& extras = contacts.extras(slot);
    driven = driven || (contacts.pair(slot).point_count > 0 &&
                        contacts.manifold(slot).friction * extras.normal_impulse > 0 &&
                        makes_progress(speed, std::abs(extras.surface_speed), negligible));
  });
  return driven;
}

}  // namespace jounce
