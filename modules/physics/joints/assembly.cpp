// Each type of joint, as a choice of the solver's parts:
//
//   type       point     side  turn                  slide
//   revolute   rigid           spring, limit, motor
//   distance                                         spring, limit, motor; or locked
//   prismatic            yes   locked                spring, limit, motor
//   wheel                yes   motor                 spring, limit
//   weld       either          locked or spring
//   motor      spring          spring
//   mouse      spring
//   friction   bounded         motor at rest
//   gear                       locked, with a ratio  or that, for a rack
//   pulley                                           limit
module;
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

using kernel::Part;

constexpr Limit locked{0, 0};

void set_part(JointRecord& joint, Part part, bool on) {
  joint.parts = static_cast<std::uint16_t>(on ? joint.parts | part : joint.parts & ~part);
}

template <class T>
void set_row(JointRecord& joint, Part part, T& stored, float& force,
             const std::optional<T>& setting) {
  set_part(joint, part, setting.has_value());
  stored = setting.value_or(T{});
  if (!setting) force = 0;
}

void set_turn(JointRecord& j, const std::optional<Spring>& spring,
              const std::optional<Limit>& limit, const std::optional<Motor>& motor) {
  set_row(j, Part::turn_spring, j.turn.spring, j.turn.spring_force, spring);
  set_row(j, Part::turn_limit, j.turn.limit, j.turn.limit_force, limit);
  set_row(j, Part::turn_motor, j.turn.motor, j.turn.motor_force, motor);
}

void set_slide(JointRecord& j, const std::optional<Spring>& spring,
               const std::optional<Limit>& limit, const std::optional<Motor>& motor) {
  set_row(j, Part::slide_spring, j.slide.spring, j.slide.spring_force, spring);
  set_row(j, Part::slide_limit, j.slide.limit, j.slide.limit_force, limit);
  set_row(j, Part::slide_motor, j.slide.motor, j.slide.motor_force, motor);
}

void soften_point(JointRecord& j, const std::optional<Spring>& spring) {
  set_part(j, Part::point, true);
  j.soft_point = spring.has_value();
  j.point_spring = spring.value_or(Spring{});
}

/// Fills in what the definitions have in common.
template <class Def>
void read_frames(JointRecord& j, const Def& def, const Motion& a, const Motion& b) {
  j.reference = b.angle - a.angle;
  if constexpr (requires { def.strength; }) j.strength = def.strength;
  if constexpr (requires { def.anchor; }) {
    j.anchor_a = a.pose.to_local(def.anchor);
    j.anchor_b = b.pose.to_local(def.anchor);
  } else if constexpr (requires { def.anchor_a; }) {
    j.anchor_a = a.pose.to_local(def.anchor_a);
    j.anchor_b = b.pose.to_local(def.anchor_b);
  } else {
    j.anchor_a = a.local_center;
    j.anchor_b = b.local_center;
  }
  if constexpr (requires { def.axis; })
    j.axis = def.local ? normalize(def.axis) : inverse(a.pose.rotation) * normalize(def.axis);
  if constexpr (requires { def.local; }) {
    if (!def.local) return;
    j.anchor_a = def.local->a;
    j.anchor_b = def.local->b;
    // The bodies may have gone round any number of times; the joint starts within half a turn.
    const double apart = j.reference - def.local->angle;
    j.reference -= Rotation::from_angle(apart).angle();
  }
}

struct Assembler {
  JointRecord& j;
  const Motion& a;
  const Motion& b;

  void operator()(const RevoluteJointDef& def) const {
    soften_point(j, {});
    set_freedom(j, def.spring, def.limit, def.motor);
  }
  void operator()(const DistanceJointDef& def) const {
    j.slide_kind = kernel::Slide::distance;
    j.length =
        def.length.value_or(distance(a.pose.to_world(j.anchor_a), b.pose.to_world(j.anchor_b)));
    set_freedom(j, def.spring, def.limit, def.motor);
  }
  void operator()(const PrismaticJointDef& def) const {
    set_part(j, Part::side, true);
    set_turn(j, {}, locked, {});
    set_freedom(j, def.spring, def.limit, def.motor);
  }
  void operator()(const WheelJointDef& def) const {
    set_part(j, Part::side, true);
    set_freedom(j, def.spring, def.limit, def.motor);
  }
  void operator()(const WeldJointDef& def) const {
    soften_point(j, def.linear_spring);
    set_freedom(j, def.angular_spring, {}, {});
  }
  void operator()(const MotorJointDef& def) const {
    j.anchor_a = def.offset.value_or(a.pose.to_local(b.pose.position));
    j.anchor_b = {};
    if (def.angle) j.reference = *def.angle;
    j.point_max = def.max_force;
    j.turn.spring_max = def.max_torque;
    set_freedom(j, def.spring, {}, {});
  }
  void operator()(const MouseJointDef& def) const {
    j.point_max = def.max_force;
    set_freedom(j, def.spring, {}, {});
  }
  void operator()(const FilterJointDef&) const {}
  void operator()(const FrictionJointDef& def) const {
    soften_point(j, {});
    j.point_max = def.max_force;
    set_turn(j, {}, {}, Motor{0, def.max_torque});
  }
  void operator()(const GearJointDef& def) const {
    if (!def.rack_axis) {
      j.turn_ratio = -def.ratio;
      return set_turn(j, {}, locked, {});
    }
    set_part(j, Part::pulley, true);
    j.slide_kind = kernel::Slide::rack;
    j.axis = normalize(*def.rack_axis);
    j.slide_ratio = def.ratio;
    set_slide(j, {}, locked, {});
  }
  void operator()(const PulleyJointDef& def) const {
    set_part(j, Part::pulley, true);
    j.slide_kind = kernel::Slide::pulley;
    j.pulley_a = def.pulley_a;
    j.pulley_b = def.pulley_b;
    j.slide_ratio = def.ratio;
    set_slide(j, {}, Limit{}, {});
  }
};

template <class Def>
JointLink link_of(const Def& def) {
  if constexpr (requires { def.body; }) {
    return {.body = {ground, def.body.index()}, .collide = true};
  } else if constexpr (requires { def.collide_connected; }) {
    return {.body = {def.a.index(), def.b.index()}, .collide = def.collide_connected};
  } else {
    return {.body = {def.a.index(), def.b.index()}};
  }
}

}  // namespace

void set_freedom(JointRecord& joint, const std::optional<Spring>& spring,
                 const std::optional<Limit>& limit, const std::optional<Motor>& motor) {
  joint.limited = limit.has_value();
  switch (joint.type) {
    case JointType::revolute: return set_turn(joint, spring, limit, motor);
    case JointType::prismatic: return set_slide(joint, spring, limit, motor);
    case JointType::distance:
      return set_slide(joint, spring,
                       spring || limit || motor ? limit : Limit{joint.length, joint.length}, motor);
    case JointType::wheel:
      set_slide(joint, spring, limit, {});
      return set_turn(joint, {}, {}, motor);
    case JointType::weld:
      return set_turn(joint, spring, spring ? std::nullopt : std::optional(locked), {});
    case JointType::motor: set_turn(joint, spring, {}, {}); [[fallthrough]];
    default: return soften_point(joint, spring);
  }
}

void couple(WorldImpl& s, Index joint) {
  JointRecord& j = s.joints.edit(joint);
  const Motion& a = s.motions[s.joint_links[joint].body[0]];
  const Motion& b = s.motions[s.joint_links[joint].body[1]];
  if (j.type == JointType::pulley) {
    j.slide.limit.upper = distance(a.pose.to_world(j.anchor_a), j.pulley_a) +
                          j.slide_ratio * distance(b.pose.to_world(j.anchor_b), j.pulley_b);
  } else if (j.type == JointType::gear) {
    j.reference = b.angle - j.turn_ratio * a.angle;
    j.rack_origin = dot(b.center, j.axis) + j.slide_ratio * a.angle;
  }
}

double joint_angle(const WorldImpl& s, Index joint) {
  const auto [a, b] = s.joint_links[joint].body;
  return s.motions[b].angle - s.joints[joint].turn_ratio * s.motions[a].angle -
         s.joints[joint].reference;
}

Index create_joint(WorldImpl& s, const JointDef& def) {
  const Index joint = s.joint_slots.acquire();
  const JointLink link = std::visit([](const auto& one) { return link_of(one); }, def);
  JointRecord record{.type = static_cast<JointType>(def.index())};
  const Motion& a = s.motions[link.body[0]];
  const Motion& b = s.motions[link.body[1]];
  std::visit(
      [&](const auto& one) {
        read_frames(record, one, a, b);
        Assembler{record, a, b}(one);
      },
      def);
  s.joints.put(joint, record);
  s.joint_links.put(joint, link);
  s.joint_links.edit(joint).welded = record.type == JointType::weld;
  couple(s, joint);
  for (const Index end : {0U, 1U}) {
    link_in(s.joint_links, s.bodies.edit(link.body[end]).joints, 2 * joint + end);
    s.motions.edit(link.body[end]).jointed = true;
    wake_body(s, link.body[end]);
  }
  if (!link.collide) refilter_joint(s, joint);
  return joint;
}

void refilter_joint(WorldImpl& s, Index joint) {
  const auto [a, b] = s.joint_links[joint].body;
  if (s.joint_links[joint].collide)
    return refresh_shapes(s, s.motions[a].type > s.motions[b].type ? a : b);
  s.for_each_contact(s.bodies[a].contacts.count < s.bodies[b].contacts.count ? a : b,
                     [&](Index slot, Index) {
                       if (!may_meet(s, s.pairs[slot].shape_a, s.pairs[slot].shape_b))
                         destroy_contact(s, slot);
                     });
}

void destroy_joint(WorldImpl& s, Index joint) {
  const JointLink link = s.joint_links[joint];
  for (const Index end : {0U, 1U}) {
    LinkList& list = s.bodies.edit(link.body[end]).joints;
    link_out(s.joint_links, list, 2 * joint + end);
    s.motions.edit(link.body[end]).jointed = list.count > 0;
    wake_body(s, link.body[end]);
  }
  s.joint_links.edit(joint).collide = true;
  if (!link.collide && s.motions[link.body[0]].enabled && s.motions[link.body[1]].enabled)
    refilter_joint(s, joint);
  s.joint_slots.release(joint);
}

}  // namespace jounce
