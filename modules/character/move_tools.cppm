// What the stock moves share. Copy what you need of it with them.
module;
#include <optional>
#include <string_view>
#include <utility>
module jounce.character:move_tools;

import jounce.script;
import :controller;
import :status;

namespace jounce::movement {

using scripting::each_step;
using scripting::Loop;
using scripting::once;

/// Saves hold the places of these scripts, so one whose waits, actions or kept locals change needs
/// a version of its own.
using Stock = Resumable<void, 1>;

inline constexpr int swimming_priority = 10, holding_priority = 20, stun_priority = 30;
/// A stick counts as held one way from this far.
inline constexpr float held_stick = 0.5f;

template <class Def>
Def checked(Owner owner, const Def& def) {
  if (const std::optional<Error> error = validate(def)) owner.world().raise(*error);
  return def;
}

inline float or_meters(Character me, std::optional<float> given, float meters) {
  return given.value_or(meters * me.world().settings().units_per_meter);
}

/// The sensor at an offset from a character's middle, of a body with a tag.
inline std::optional<Shape> sensor_at(Character me, Vec2 offset, std::string_view tag) {
  for (const Shape shape : me.world().overlap_point(
           offset, {.sensors = true, .origin = me.body().precise_position()})) {
    if (shape.sensor() && shape.body().has_tag(tag)) return shape;
  }
  return std::nullopt;
}

/// Destroys a joint of the status however its script ends. A script that a load restarts finds the
/// joint there as it begins.
class Grip {
 public:
  inline Grip(State<Status> status, Joint Status::* field) : status_(status), field_(field) {}
  Grip(const Grip&) = delete;
  Grip& operator=(const Grip&) = delete;
  inline ~Grip() {
    if (!status_.valid()) return;
    if (const Joint joint = std::exchange(*status_.*field_, {}); joint.valid()) joint.destroy();
  }

 private:
  State<Status> status_;
  Joint Status::* field_;
};

}  // namespace jounce::movement
