// Checks joint definitions.
module;
#include <array>
#include <cmath>
#include <optional>
#include <string_view>
#include <variant>
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :joint_checks;
import :slots;

namespace jounce {

Check& check_spring(Check& check, const std::optional<Spring>& spring) {
  if (!spring) return check;
  check.positive("spring.stiffness", spring->stiffness.value_or(1), max_stiffness)
      .non_negative("spring.damping", spring->damping.value_or(0), max_stiffness);
  return check.positive("spring.hertz", spring->hertz, max_scale)
      .non_negative("spring.damping_ratio", spring->damping_ratio, max_scale)
      .within("spring.target", spring->target, -joint_range, joint_range);
}

Check& check_limit(Check& check, const std::optional<Limit>& limit) {
  if (!limit) return check;
  check.within("limit.lower", limit->lower, -unlimited, joint_range)
      .within("limit.upper", limit->upper, -joint_range, unlimited);
  if (limit->lower > limit->upper)
    check.refuse("limit.lower", limit->lower, join({"at most limit.upper, ", limit->upper}));
  return check;
}

Check& check_motor(Check& check, const std::optional<Motor>& motor) {
  if (!motor) return check;
  return check.within("motor.speed", motor->speed, -joint_range, joint_range)
      .non_negative("motor.max_force", motor->max_force);
}

Check& check_strength(Check& check, const Strength& strength) {
  return check.non_negative("strength.force", strength.force)
      .non_negative("strength.torque", strength.torque);
}

Check& check_ratio(Check& check, float ratio, bool signed_ratio) {
  return signed_ratio ? check.within("the size of ratio", std::abs(ratio), 1 / max_scale, max_scale)
                      : check.within("ratio", ratio, 1 / max_scale, max_scale);
}

namespace {

constexpr std::array<std::string_view, std::variant_size_v<JointDef>> names{
    "RevoluteJointDef", "DistanceJointDef", "PrismaticJointDef", "WheelJointDef",
    "WeldJointDef",     "MotorJointDef",    "MouseJointDef",     "FilterJointDef",
    "FrictionJointDef", "GearJointDef",     "PulleyJointDef"};

template <class Def>
void check_bodies(Check& check, const Def& def) {
  if constexpr (requires { def.body; }) {
    check.that(def.body.valid(), "body is empty or has been destroyed");
  } else {
    check.that(def.a.valid(), "a is empty or has been destroyed")
        .that(def.b.valid(), "b is empty or has been destroyed");
    check.that(def.a != def.b, "a and b are the same body");
    check.that(Access::world_of(def.a) == Access::world_of(def.b),
               "a and b belong to different worlds");
  }
  if constexpr (requires { def.carrier; }) {
    if (def.carrier == Body{}) return;
    check.that(def.carrier.valid(), "carrier has been destroyed")
        .that(def.carrier != def.a && def.carrier != def.b, "carrier is a or b")
        .that(Access::world_of(def.carrier) == Access::world_of(def.a),
              "carrier belongs to another world");
  }
}

template <class Def>
void check_places(Check& check, const Def& def) {
  if constexpr (requires { def.origin; }) check.place("origin", def.origin, max_coordinate);
  if constexpr (requires { def.anchor; }) check.within("anchor", def.anchor, joint_range);
  if constexpr (requires { def.anchor_a; })
    check.within("anchor_a", def.anchor_a, joint_range)
        .within("anchor_b", def.anchor_b, joint_range);
  if constexpr (requires { def.pulley_a; })
    check.within("pulley_a", def.pulley_a, joint_range)
        .within("pulley_b", def.pulley_b, joint_range);
  if constexpr (requires { def.axis; }) check.direction("axis", def.axis);
  if constexpr (requires { def.rack_axis; })
    check.direction("rack_axis", def.rack_axis.value_or(Vec2{1, 0}));
  if constexpr (requires { def.length; })
    check.positive("length", def.length.value_or(1), joint_range);
  if constexpr (requires { def.offset; })
    check.within("offset", def.offset.value_or(Vec2{}), joint_range)
        .finite("angle", def.angle.value_or(0));
  if constexpr (requires { def.local; }) {
    const LocalAnchors local = def.local.value_or(LocalAnchors{});
    check.within("local.a", local.a, joint_range)
        .within("local.b", local.b, joint_range)
        .finite("local.angle", local.angle);
  }
}

template <class Def>
void check_drives(Check& check, const Def& def) {
  if constexpr (requires { def.spring; }) check_spring(check, def.spring);
  if constexpr (requires { def.linear_spring; })
    check_spring(check_spring(check, def.linear_spring), def.angular_spring);
  if constexpr (requires { def.limit; }) check_motor(check_limit(check, def.limit), def.motor);
  if constexpr (requires { def.max_force; }) check.non_negative("max_force", def.max_force);
  if constexpr (requires { def.max_torque; }) check.non_negative("max_torque", def.max_torque);
  if constexpr (requires { def.ratio; }) check_ratio(check, def.ratio, requires { def.rack_axis; });
  if constexpr (requires { def.strength; }) check_strength(check, def.strength);
}

}  // namespace

std::string_view definition_name(JointType type) { return names[static_cast<int>(type)]; }

std::optional<Error> validate(const JointDef& def) {
  const StandardFloats floats;
  Check check(names[def.index()]);
  std::visit(
      [&](const auto& one) {
        check_bodies(check, one);
        check_places(check, one);
        check_drives(check, one);
      },
      def);
  return check.error();
}

}  // namespace jounce
