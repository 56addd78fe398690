module;
#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :body_state;
import :edits;
import :joint_checks;
import :joint_record;
import :joints;
import :slots;
import :table;
import :world_impl;

namespace jounce {
namespace {

using enum JointType;
using kernel::JointRow;

const JointRecord& record_of(const Joint& joint, std::string_view call) {
  return reading(joint, call).joints[joint.index()];
}

void require_type(const WorldImpl& w, const Joint& joint, std::string_view call,
                  std::initializer_list<JointType> types) {
  const JointType type = w.joints[joint.index()].type;
  if (std::ranges::find(types, type) == types.end())
    w.guard.raise(Error(
        join({call, ": a joint made from a ", definition_name(type), " has no such setting"})));
}

/// A joint that `call` is about to change, once its arguments have passed `check_arguments`.
template <class CheckArguments>
JointRecord& changing(const Joint& joint, std::string_view call,
                      std::initializer_list<JointType> types, CheckArguments check_arguments) {
  WorldImpl& w = writing(joint, call);
  if (types.size() > 0) require_type(w, joint, call, types);
  Check check(call);
  check_arguments(check);
  w.guard.enforce(check);
  for (const Index body : w.joints.edge(joint.index()).body) w.sleep.wake(body);
  return w.joints.edit(joint.index());
}

/// A joint with its two bodies.
struct Placed {
  Placed(const Joint& joint, std::string_view call)
      : w(reading(joint, call)),
        j(w.joints[joint.index()]),
        a(w.bodies[w.joints.edge(joint.index()).body[0]]),
        b(w.bodies[w.joints.edge(joint.index()).body[1]]),
        carrier(w.bodies[w.joints.edge(joint.index()).carrier]) {}

  [[nodiscard]] PrecisePoint anchor_a() const {
    return j.type == friction ? anchor_b() : anchor_on_a(j, a);
  }
  [[nodiscard]] PrecisePoint anchor_b() const { return anchor_on_b(j, b); }
  [[nodiscard]] JointBodies bodies() const { return {a, b, carrier}; }
  [[nodiscard]] bool has_axis() const { return j.has(JointRow::lateral); }

  const WorldImpl& w;
  const JointRecord& j;
  const BodyState& a;
  const BodyState& b;
  const BodyState& carrier;
};

void move_anchors(const Joint& joint, std::string_view call, std::optional<Anchor> on_a,
                  std::optional<Anchor> on_b) {
  if (on_a) {
    require_type(reading(joint, call), joint, call,
                 {revolute, JointType::distance, prismatic, wheel, weld, pulley});
  }
  JointRecord& j =
      changing(joint, call, {revolute, JointType::distance, prismatic, wheel, weld, pulley, mouse},
               [&](Check& check) {
                 check.within("the anchor on a", on_a.value_or(Anchor{}).local, joint_range)
                     .within("the anchor on b", on_b.value_or(Anchor{}).local, joint_range);
               });
  if (on_a) set_anchor_a(j, *on_a);
  if (on_b) set_anchor_b(j, *on_b);
  Joints& joints = Access::world_of(joint)->joints;
  joints.note_displaced(joints.edge(joint.index()).body[j.type == mouse ? 1 : 0]);
}

}  // namespace

bool Joint::valid() const { return is_valid(*this); }
void Joint::destroy() const {
  const StandardFloats floats;
  destroy_joint(writing(*this, "Joint::destroy"), index());
}
JointType Joint::type() const { return record_of(*this, "Joint::type").type; }

Body Joint::a() const {
  const WorldImpl& w = reading(*this, "Joint::a");
  const Index body = w.joints.edge(index()).body[0];
  return body == ground ? Body{} : w.bodies.handle(body);
}

Body Joint::b() const {
  const WorldImpl& w = reading(*this, "Joint::b");
  return w.bodies.handle(w.joints.edge(index()).body[1]);
}

Vec2 Joint::anchor_a() const {
  const StandardFloats floats;
  return floats.settled(Placed(*this, "Joint::anchor_a").anchor_a().rounded());
}
Vec2 Joint::anchor_b() const {
  const StandardFloats floats;
  return floats.settled(Placed(*this, "Joint::anchor_b").anchor_b().rounded());
}
PrecisePoint Joint::precise_anchor_a() const {
  const StandardFloats floats;
  return floats.settled(Placed(*this, "Joint::precise_anchor_a").anchor_a());
}
PrecisePoint Joint::precise_anchor_b() const {
  const StandardFloats floats;
  return floats.settled(Placed(*this, "Joint::precise_anchor_b").anchor_b());
}

void Joint::set_anchor_a(Vec2 point) const {
  const StandardFloats floats;
  precise_set_anchor_a(PrecisePoint::from(point));
}
void Joint::set_anchor_b(Vec2 point) const {
  const StandardFloats floats;
  precise_set_anchor_b(PrecisePoint::from(point));
}

void Joint::precise_set_anchor_a(PrecisePoint point) const {
  const StandardFloats floats;
  const Anchor anchor = anchor_at(Placed(*this, "Joint::set_anchor_a").a, point);
  move_anchors(*this, "Joint::set_anchor_a", anchor, std::nullopt);
}

void Joint::precise_set_anchor_b(PrecisePoint point) const {
  const StandardFloats floats;
  const Anchor anchor = anchor_at(Placed(*this, "Joint::set_anchor_b").b, point);
  move_anchors(*this, "Joint::set_anchor_b", std::nullopt, anchor);
}

void Joint::set_local_anchors(Vec2 on_a, Vec2 on_b) const {
  const StandardFloats floats;
  move_anchors(*this, "Joint::set_local_anchors", Anchor{on_a}, Anchor{on_b});
}

void Joint::replace_body(Body from, Body to) const {
  const StandardFloats floats;
  WorldImpl& w = writing(*this, "Joint::replace_body");
  Check check("Joint::replace_body");
  w.guard.enforce(check.that(from.valid(), "from is empty or has been destroyed")
                      .that(to.valid(), "to is empty or has been destroyed")
                      .that(Access::world_of(from) == &w && Access::world_of(to) == &w,
                            "a body belongs to another world"));
  JointEdge edge = w.joints.edge(index());
  const auto place_of = [&](Body body) {
    Index* found = nullptr;
    for (Index* place : {&edge.body[0], &edge.body[1], &edge.carrier})
      found = *place == body.index() ? place : found;
    return found;
  };
  Index* place = place_of(from);
  w.guard.enforce(
      check.that(place != nullptr, "from is not one of its bodies")
          .that(to == from || place_of(to) == nullptr, "to is already one of its bodies"));
  w.guard.enforce(check.within("the way from from to to",
                               w.bodies[to.index()].center - w.bodies[*place].center, joint_range));
  *place = to.index();
  rejoin(w, index(), edge);
}

Body Joint::carrier() const {
  const WorldImpl& w = reading(*this, "Joint::carrier");
  require_type(w, *this, "Joint::carrier", {gear});
  const Index body = w.joints.edge(index()).carrier;
  return body == ground ? Body{} : w.bodies.handle(body);
}

Vec2 Joint::pulley_a() const {
  const StandardFloats floats;
  return floats.settled(precise_pulley_a().rounded());
}
Vec2 Joint::pulley_b() const {
  const StandardFloats floats;
  return floats.settled(precise_pulley_b().rounded());
}

PrecisePoint Joint::precise_pulley_a() const {
  require_type(reading(*this, "Joint::pulley_a"), *this, "Joint::pulley_a", {pulley});
  return record_of(*this, "Joint::pulley_a").pulley_a;
}

PrecisePoint Joint::precise_pulley_b() const {
  require_type(reading(*this, "Joint::pulley_b"), *this, "Joint::pulley_b", {pulley});
  return record_of(*this, "Joint::pulley_b").pulley_b;
}

float Joint::angle() const {
  const StandardFloats floats;
  const Placed p(*this, "Joint::angle");
  return floats.settled(static_cast<float>(gear_angle(p.j, p.bodies()) - p.j.reference_angle));
}

float Joint::angular_speed() const {
  const StandardFloats floats;
  const Placed p(*this, "Joint::angular_speed");
  return floats.settled(jounce::angular_speed(p.j, p.bodies()));
}

float Joint::translation() const {
  const StandardFloats floats;
  const Placed p(*this, "Joint::translation");
  if (p.j.type == pulley) return floats.settled(length(p.anchor_a() - p.j.pulley_a));
  const Vec2 apart = p.anchor_b() - p.anchor_a();
  return floats.settled(p.has_axis() ? dot(apart, p.a.rotation * p.j.axis) : length(apart));
}

float Joint::speed() const {
  const StandardFloats floats;
  const Placed p(*this, "Joint::speed");
  return floats.settled(linear_speed(p.j, p.bodies()));
}

Vec2 Joint::force() const { return record_of(*this, "Joint::force").force; }
float Joint::torque() const { return record_of(*this, "Joint::torque").torque; }

std::optional<Spring> Joint::spring() const {
  const JointRecord& j = record_of(*this, "Joint::spring");
  if (j.has(JointRow::angular_spring)) return j.angular.spring;
  if (j.has(JointRow::linear_spring)) return j.linear.spring;
  return j.type == mouse ? std::optional(j.point_spring) : std::nullopt;
}

std::optional<Limit> Joint::limit() const {
  const JointRecord& j = record_of(*this, "Joint::limit");
  if (!j.limited) return std::nullopt;
  return j.type == revolute ? j.angular.limit : j.linear.limit;
}

std::optional<Motor> Joint::motor() const {
  const JointRecord& j = record_of(*this, "Joint::motor");
  if (j.has(JointRow::linear_motor)) return j.linear.motor;
  return j.has(JointRow::angular_motor) && j.type != friction ? std::optional(j.angular.motor)
                                                              : std::nullopt;
}

void Joint::set_spring(const std::optional<Spring>& spring) const {
  const StandardFloats floats;
  JointRecord& j =
      changing(*this, "Joint::set_spring",
               {revolute, JointType::distance, prismatic, wheel, weld, JointType::motor, mouse},
               [&](Check& check) {
                 check_spring(check, spring)
                     .that(spring || (type() != JointType::motor && type() != mouse),
                           "a motor or mouse joint must have a spring");
               });
  set_drives(j, spring, limit(), motor());
}

void Joint::set_linear_spring(const std::optional<Spring>& spring) const {
  const StandardFloats floats;
  JointRecord& j = changing(*this, "Joint::set_linear_spring", {weld},
                            [&](Check& check) { check_spring(check, spring); });
  j.soft_point = spring.has_value();
  j.point_spring = spring.value_or(Spring{});
}

void Joint::set_limit(const std::optional<Limit>& limit) const {
  const StandardFloats floats;
  JointRecord& j =
      changing(*this, "Joint::set_limit", {revolute, JointType::distance, prismatic, wheel},
               [&](Check& check) { check_limit(check, limit); });
  set_drives(j, spring(), limit, motor());
}

void Joint::set_motor(const std::optional<Motor>& motor) const {
  const StandardFloats floats;
  JointRecord& j =
      changing(*this, "Joint::set_motor", {revolute, JointType::distance, prismatic, wheel},
               [&](Check& check) { check_motor(check, motor); });
  set_drives(j, spring(), limit(), motor);
}

void Joint::set_length(float length) const {
  const StandardFloats floats;
  JointRecord& j = changing(*this, "Joint::set_length", {JointType::distance},
                            [&](Check& check) { check.positive("length", length, joint_range); });
  j.length = length;
  set_drives(j, spring(), limit(), motor());
}

void Joint::set_ratio(float ratio) const {
  const StandardFloats floats;
  JointRecord& j = changing(*this, "Joint::set_ratio", {gear, pulley},
                            [&](Check& check) { check_ratio(check, ratio, type() == gear); });
  if (j.has(JointRow::pulley)) {
    j.linear_ratio = ratio;
  } else {
    j.angular_ratio = -ratio;
  }
  reset_reference(j, Placed(*this, "Joint::set_ratio").bodies());
}

void Joint::set_target(Vec2 target) const {
  const StandardFloats floats;
  JointRecord& j = changing(*this, "Joint::set_target", {mouse, JointType::motor},
                            [&](Check& check) { check.within("target", target, joint_range); });
  jounce::set_anchor_a(j, {target});
}

void Joint::precise_set_target(PrecisePoint target) const {
  const StandardFloats floats;
  JointRecord& j = changing(*this, "Joint::precise_set_target", {mouse},
                            [&](Check& check) { check.place("target", target, max_coordinate); });
  jounce::set_anchor_a(j, anchor_at(BodyState{}, target));
}

void Joint::set_target(Vec2 offset, float angle) const {
  const StandardFloats floats;
  JointRecord& j = changing(*this, "Joint::set_target", {JointType::motor}, [&](Check& check) {
    check.within("offset", offset, joint_range).within("angle", angle, -joint_range, joint_range);
  });
  jounce::set_anchor_a(j, {offset});
  j.reference_angle = angle;
}

float Joint::max_force() const {
  const WorldImpl& w = reading(*this, "Joint::max_force");
  require_type(w, *this, "Joint::max_force", {JointType::motor, mouse, friction});
  return w.joints[index()].point_max;
}

float Joint::max_torque() const {
  const WorldImpl& w = reading(*this, "Joint::max_torque");
  require_type(w, *this, "Joint::max_torque", {JointType::motor, friction});
  const JointRecord& j = w.joints[index()];
  return j.type == friction ? j.angular.motor.max_force : j.angular.spring_max;
}

void Joint::set_max_force(float force) const {
  const StandardFloats floats;
  changing(*this, "Joint::set_max_force", {JointType::motor, mouse, friction}, [&](Check& check) {
    check.non_negative("force", force);
  }).point_max = force;
}

void Joint::set_max_torque(float torque) const {
  const StandardFloats floats;
  JointRecord& j = changing(*this, "Joint::set_max_torque", {JointType::motor, friction},
                            [&](Check& check) { check.non_negative("torque", torque); });
  (j.type == friction ? j.angular.motor.max_force : j.angular.spring_max) = torque;
}

Strength Joint::strength() const { return record_of(*this, "Joint::strength").strength; }

void Joint::set_strength(const Strength& strength) const {
  const StandardFloats floats;
  changing(*this, "Joint::set_strength", {}, [&](Check& check) {
    check_strength(check, strength);
  }).strength = strength;
}

bool Joint::collide_connected() const {
  return reading(*this, "Joint::collide_connected").joints.edge(index()).collide;
}

void Joint::set_collide_connected(bool collide) const {
  const StandardFloats floats;
  changing(*this, "Joint::set_collide_connected", {}, [](Check&) {});
  WorldImpl& w = *Access::world_of(*this);
  w.joints.set_collide(index(), collide);
  refilter_joint(w, index());
}

std::uint64_t Joint::user_data() const { return record_of(*this, "Joint::user_data").user_data; }
void Joint::set_user_data(std::uint64_t data) const {
  writing(*this, "Joint::set_user_data").joints.edit(index()).user_data = data;
}

}  // namespace jounce
