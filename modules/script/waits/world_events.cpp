module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>
module jounce.script;

import jounce.check;
import :scheduler;
import :scripting;

namespace jounce {
namespace inner {
namespace {

/// One of an event's two bodies.
struct Side {
  Body body;
  Shape shape;
  std::uint64_t category;
};

std::uint64_t category_of(Shape shape) {
  return shape.valid() ? shape.filter().category : all_categories;
}

/// An event that ends something carries the categories, since its shapes may be gone.
template <class T>
std::array<std::uint64_t, 2> categories_of(const T& e) {
  if constexpr (std::is_same_v<T, ContactEnded>) {
    return {e.category_a, e.category_b};
  } else if constexpr (std::is_same_v<T, SensorEnded>) {
    return {e.sensor_category, e.visitor_category};
  } else if constexpr (std::is_same_v<T, SensorBegan>) {
    return {category_of(e.sensor_shape), category_of(e.visitor_shape)};
  } else {
    return {category_of(e.shape_a), category_of(e.shape_b)};
  }
}

/// Of a type that nothing can wait for, it has no type.
template <class T>
Notice notice_of(const T& event) {
  Notice notice{.type = &key_of<T>, .notification = {&event}};
  if constexpr (std::is_same_v<T, JointBroke>) {
    notice.subject = event.joint.index();
  } else if constexpr (requires { event.shape_a; }) {
    notice.pair = {event.a, event.b};
  } else if constexpr (requires { event.sensor; }) {
    notice.pair = {event.sensor, event.visitor};
  } else if constexpr (requires { event.body; }) {
    notice.subject = event.body.index();
  } else {
    notice.type = nullptr;
  }
  return notice;
}

std::optional<Meeting> meeting(Body me, const Whom& whom, const Side& a, const Side& b) {
  if (a.body != me && b.body != me) return std::nullopt;
  const Side& mine = a.body == me ? a : b;
  const Side& other = a.body == me ? b : a;
  const bool in_layer = whom.mask == all_categories || (whom.mask & other.category) != 0;
  if (!in_layer || (whom.body != Body{} && whom.body != other.body)) return std::nullopt;
  return Meeting{other.body, mine.shape, other.shape};
}

template <class T, class Result>
std::optional<Meeting> match_meeting(const Subject<Result>& subject,
                                     const Notification& notification) {
  const T& e = notification.as<T>();
  const auto [first, second] = notification.categories;
  if constexpr (requires { e.sensor; }) {
    return meeting(subject.body, subject.whom, {e.sensor, e.sensor_shape, first},
                   {e.visitor, e.visitor_shape, second});
  } else {
    return meeting(subject.body, subject.whom, {e.a, e.shape_a, first}, {e.b, e.shape_b, second});
  }
}

template <class T>
std::optional<Collision> match_collision(const Subject<Collision>& subject,
                                         const Notification& notification) {
  const T& event = notification.as<T>();
  const std::optional<Meeting> met = match_meeting<T>(subject, notification);
  if (!met) return std::nullopt;
  Collision result{met->other,
                   met->shape,
                   met->other_shape,
                   event.point,
                   event.b == subject.body ? event.normal : -event.normal,
                   event.speed};
  result.precise_point = event.precise_point;
  if constexpr (std::is_same_v<T, Hit>) result.impulse = event.impulse;
  return result;
}

Body body_of(const Owner& owner, const char* call) {
  if (owner.owning_body() == Body{})
    owner.world().raise(Error(join({call, ": it needs a body, not the world"})));
  return owner.owning_body();
}

template <class T>
std::optional<Nothing> match_body(const Subject<void>& subject, const Notification& notification) {
  return when(notification.as<T>().body == subject.body);
}

std::optional<JointBroke> match_break(const Subject<JointBroke>& subject,
                                      const Notification& notification) {
  const auto& event = notification.as<JointBroke>();
  return event.joint == subject.joint ? std::optional(event) : std::nullopt;
}

/// A wait for an event of the type T between a body and another.
template <class T, class Result>
scripting::Occurrence<Result> pair_wait(const char* call, const Owner& owner, const Whom& whom,
                                        WaitReason what) {
  EventSource<Result> source{
      {}, {body_of(owner, call), whom}, channel_of(owner, &key_of<T>, whom.body), what};
  if constexpr (std::is_same_v<Result, Collision>) {
    source.match = match_collision<T>;
  } else {
    source.match = match_meeting<T, Meeting>;
  }
  return scripting::Occurrence<Result>(source);
}

/// A wait for a state of a body, which an event of the type T begins.
template <class T>
scripting::Occurrence<> state_wait(const World* world, Body body, bool (*holds)(Body),
                                   WaitReason what) {
  return scripting::Occurrence<>(
      {match_body<T>, {body, holds}, {world, {&key_of<T>, body.index()}}, what});
}

}  // namespace

// If no script listens for any of them, none can come to wait for the rest.
void post_events(Scheduler& scheduler, const World& world) {
  const auto is_awaited = [&](const Event& event) {
    const Notice notice = std::visit([](const auto& one) { return notice_of(one); }, event);
    return std::ranges::any_of(notice.topics(), [&](const Topic& topic) {
      return scheduler.listeners.first_of(topic) != nullptr;
    });
  };
  if (scheduler.listeners.empty() || std::ranges::none_of(world.events(), is_awaited)) return;
  const auto post = [&](const auto& event) {
    Notice notice = notice_of(event);
    if constexpr (requires { event.shape_a; } || requires { event.sensor; })
      notice.notification.categories = categories_of(event);
    if (notice.type != nullptr) scheduler.post(notice);
  };
  for (const Event& event : world.events()) std::visit(post, event);
}

}  // namespace inner

using inner::WaitReason;

scripting::Occurrence<Collision> collision(Owner body, const Whom& whom) {
  return inner::pair_wait<ContactBegan, Collision>("collision", body, whom, WaitReason::collision);
}
scripting::Occurrence<Collision> hit(Owner body, const Whom& whom) {
  return inner::pair_wait<Hit, Collision>("hit", body, whom, WaitReason::hit);
}
scripting::Occurrence<Meeting> parted(Owner body, const Whom& whom) {
  return inner::pair_wait<ContactEnded, Meeting>("parted", body, whom, WaitReason::contact_end);
}
scripting::Occurrence<Meeting> entered(Owner body, const Whom& whom) {
  return inner::pair_wait<SensorBegan, Meeting>("entered", body, whom, WaitReason::entry);
}
scripting::Occurrence<Meeting> exited(Owner body, const Whom& whom) {
  return inner::pair_wait<SensorEnded, Meeting>("exited", body, whom, WaitReason::exit);
}

scripting::Occurrence<JointBroke> broke(Joint joint) {
  const World* world = inner::replaying() ? nullptr : &joint.b().world();
  return scripting::Occurrence<JointBroke>({inner::match_break,
                                            {.joint = joint},
                                            {world, {&inner::key_of<JointBroke>, joint.index()}},
                                            WaitReason::breaking});
}

scripting::Occurrence<> asleep(Body body) {
  return inner::state_wait<BodySlept>(
      &inner::world_of(body), body, [](Body b) { return b.sleeping(); }, WaitReason::sleep);
}
scripting::Occurrence<> awake(Body body) {
  return inner::state_wait<BodyWoke>(
      &inner::world_of(body), body, [](Body b) { return !b.sleeping(); }, WaitReason::waking);
}
scripting::Occurrence<> destroyed(Body body) {
  return inner::state_wait<BodyRemoved>(
      body.valid() ? &body.world() : nullptr, body, [](Body b) { return !b.valid(); },
      WaitReason::destruction);
}

}  // namespace jounce
