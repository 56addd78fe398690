// Waiting on the physics. These resume at the end of the step in which the thing happened.
module;
#include <cstdint>
#include <optional>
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

struct Collision {
  Body other{};
  Shape shape{};
  Shape other_shape{};
  Vec2 point{};
  Vec2 normal{};      ///< From `other` toward the awaited body.
  float speed = 0;    ///< Of approach.
  float impulse = 0;  ///< Only from `hit`.
};

}  // namespace jounce

namespace jounce::inner {

struct CollisionMatch {
  std::optional<Collision> operator()(const Notice& notice) const;
  Body body;
  Whom whom;
  bool hits;
};

struct MeetingMatch {
  std::optional<Meeting> operator()(const Notice& notice) const;
  Body body;
  Whom whom;
  Waiting what;
};

struct BodyStateMatch {
  std::optional<Nothing> operator()(const Notice& notice) const;
  [[nodiscard]] bool already() const;
  Body body;
  Waiting what;
};

struct BreakMatch {
  std::optional<JointBroke> operator()(const Notice& notice) const;
  Joint joint;
};

}  // namespace jounce::inner

export namespace jounce {

// The next occurrence. Each of these can also feed an `Inbox`.

/// The body begins to touch a shape.
[[nodiscard]] inner::Occurrence<inner::CollisionMatch> collision(Owner body, const Whom& whom = {});
/// It has an impact faster than the world's `hit_threshold`.
[[nodiscard]] inner::Occurrence<inner::CollisionMatch> hit(Owner body, const Whom& whom = {});
/// It stops touching a shape.
[[nodiscard]] inner::Occurrence<inner::MeetingMatch> parted(Owner body, const Whom& whom = {});
/// Something enters one of its sensors, or it enters a sensor.
[[nodiscard]] inner::Occurrence<inner::MeetingMatch> entered(Owner body, const Whom& whom = {});
[[nodiscard]] inner::Occurrence<inner::MeetingMatch> exited(Owner body, const Whom& whom = {});
/// The joint is pulled past its strength.
[[nodiscard]] inner::Occurrence<inner::BreakMatch> broke(Joint joint);

// States: ready at once if they hold.

[[nodiscard]] inner::Occurrence<inner::BodyStateMatch> asleep(Body body);
[[nodiscard]] inner::Occurrence<inner::BodyStateMatch> awake(Body body);
[[nodiscard]] inner::Occurrence<inner::BodyStateMatch> destroyed(Body body);

}  // namespace jounce
