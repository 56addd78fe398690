// Waiting on the physics. These resume at the end of the step in which the thing happened.
module;
#include <cstdint>
export module jounce.script:world_events;

import jounce.physics;
import :core;
import :occurrence;
import :owner;

export namespace jounce {

/// Which others count.
struct Whom {
  std::uint64_t mask = all_categories;  ///< Shapes with one of these category bits.
  Body body{};                          ///< Only this body, unless empty.
};

/// Two shapes that met or parted, as the awaited body sees them.
struct Meeting {
  Body other{};
  Shape shape{};
  Shape other_shape{};
};

/// A touch or an impact, as the awaited body sees it.
struct Collision {
  Body other{};
  Shape shape{};
  Shape other_shape{};
  Vec2 point{};
  Vec2 normal{};      ///< From `other` toward the awaited body.
  float speed = 0;    ///< Of approach.
  float impulse = 0;  ///< Only from `hit`.
  PrecisePoint precise_point{};
};

}  // namespace jounce

namespace jounce::inner {

template <>
struct Subject<Collision> {
  Body body{};
  Whom whom{};
};

template <>
struct Subject<Meeting> {
  Body body{};
  Whom whom{};
};

template <>
struct Subject<JointBroke> {
  Body body{};
  Joint joint{};
};

}  // namespace jounce::inner

export namespace jounce {

// The next occurrence. Each of these can also feed an `Inbox`.

/// The body begins to touch a shape.
[[nodiscard]] scripting::Occurrence<Collision> collision(Owner body, const Whom& whom = {});
/// It has an impact faster than the world's `hit_threshold`.
[[nodiscard]] scripting::Occurrence<Collision> hit(Owner body, const Whom& whom = {});
/// It stops touching a shape.
[[nodiscard]] scripting::Occurrence<Meeting> parted(Owner body, const Whom& whom = {});
/// Something enters one of its sensors, or it enters a sensor.
[[nodiscard]] scripting::Occurrence<Meeting> entered(Owner body, const Whom& whom = {});
/// The overlap with a sensor ends.
[[nodiscard]] scripting::Occurrence<Meeting> exited(Owner body, const Whom& whom = {});
/// The joint is pulled past its strength.
[[nodiscard]] scripting::Occurrence<JointBroke> broke(Joint joint);

// States: ready at once if they hold.

[[nodiscard]] scripting::Occurrence<> asleep(Body body);
[[nodiscard]] scripting::Occurrence<> awake(Body body);
[[nodiscard]] scripting::Occurrence<> destroyed(Body body);

}  // namespace jounce
