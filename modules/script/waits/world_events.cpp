module;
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

Side side(Body body, Shape shape) {
  return {body, shape, shape.valid() ? shape.filter().category : all_categories};
}

std::optional<Meeting> meeting(Body me, const Whom& whom, const Side& a, const Side& b) {
  if (a.body != me && b.body != me) return std::nullopt;
  const Side& mine = a.body == me ? a : b;
  const Side& other = a.body == me ? b : a;
  const bool in_layer = whom.mask == all_categories || (whom.mask & other.category) != 0;
  if (!in_layer || (whom.body != Body{} && whom.body != other.body)) return std::nullopt;
  return Meeting{other.body, mine.shape, other.shape};
}

template <class T>
std::optional<Collision> collision_from(const T* event, Body me, const Whom& whom) {
  if (event == nullptr) return std::nullopt;
  const std::optional<Meeting> met =
      meeting(me, whom, side(event->a, event->shape_a), side(event->b, event->shape_b));
  if (!met) return std::nullopt;
  Collision result{met->other,
                   met->shape,
                   met->other_shape,
                   event->point,
                   event->b == me ? event->normal : -event->normal,
                   event->speed};
  if constexpr (std::is_same_v<T, Hit>) result.impulse = event->impulse;
  return result;
}

Body body_of(const Owner& owner, const char* call) {
  if (owner.owning_body() == Body{})
    owner.world().raise(Error(join({call, ": it needs a body, not the world"})));
  return owner.owning_body();
}

Occurrence<MeetingMatch> meeting_wait(const Owner& owner, const Whom& whom, Waiting what,
                                      const char* call) {
  return {{body_of(owner, call), whom, what}, channel_of(owner), what};
}

}  // namespace

void offer_events(Scheduler& scheduler, const World& world) {
  if (scheduler.channels[static_cast<std::size_t>(Channel::Kind::owner)].empty()) return;
  for (const Event& event : world.events()) {
    std::visit(
        [&]<class T>(const T& one) {
          const auto offer = [&](Body body) {
            scheduler.offer(Channel::Kind::owner, body.index(), {&key_of<T>, &one});
          };
          if constexpr (std::is_same_v<T, JointBroke>) {
            offer(one.b);
          } else if constexpr (requires { one.a; }) {
            offer(one.a);
            offer(one.b);
          } else if constexpr (requires { one.sensor; }) {
            offer(one.sensor);
            offer(one.visitor);
          } else if constexpr (requires { one.body; }) {
            offer(one.body);
          }
        },
        event);
  }
}

std::optional<Collision> CollisionMatch::operator()(const Notice& notice) const {
  return hits ? collision_from(notice.as<Hit>(), body, whom)
              : collision_from(notice.as<ContactBegan>(), body, whom);
}

std::optional<Meeting> MeetingMatch::operator()(const Notice& notice) const {
  if (const auto* e = notice.as<ContactEnded>(); e != nullptr && what == Waiting::parting) {
    return meeting(body, whom, {e->a, e->shape_a, e->category_a},
                   {e->b, e->shape_b, e->category_b});
  }
  if (const auto* e = notice.as<SensorBegan>(); e != nullptr && what == Waiting::entry) {
    return meeting(body, whom, side(e->sensor, e->sensor_shape),
                   side(e->visitor, e->visitor_shape));
  }
  if (const auto* e = notice.as<SensorEnded>(); e != nullptr && what == Waiting::exit) {
    return meeting(body, whom, {e->sensor, e->sensor_shape, e->sensor_category},
                   {e->visitor, e->visitor_shape, e->visitor_category});
  }
  return std::nullopt;
}

std::optional<Nothing> BodyStateMatch::operator()(const Notice& notice) const {
  const auto names_body = [&](const auto* event) {
    return when(event != nullptr && event->body == body);
  };
  if (what == Waiting::sleep) return names_body(notice.as<BodySlept>());
  return what == Waiting::waking ? names_body(notice.as<BodyWoke>())
                                 : names_body(notice.as<BodyRemoved>());
}

bool BodyStateMatch::already() const {
  if (what == Waiting::destruction) return !body.valid();
  return body.sleeping() == (what == Waiting::sleep);
}

std::optional<JointBroke> BreakMatch::operator()(const Notice& notice) const {
  const auto* event = notice.as<JointBroke>();
  return event != nullptr && event->joint == joint ? std::optional(*event) : std::nullopt;
}

}  // namespace inner

using inner::Occurrence;
using inner::Waiting;

Occurrence<inner::CollisionMatch> collision(Owner body, const Whom& whom) {
  return {{inner::body_of(body, "collision"), whom, false},
          inner::channel_of(body),
          Waiting::collision};
}

Occurrence<inner::CollisionMatch> hit(Owner body, const Whom& whom) {
  return {{inner::body_of(body, "hit"), whom, true}, inner::channel_of(body), Waiting::hit};
}

Occurrence<inner::MeetingMatch> parted(Owner body, const Whom& whom) {
  return inner::meeting_wait(body, whom, Waiting::parting, "parted");
}
Occurrence<inner::MeetingMatch> entered(Owner body, const Whom& whom) {
  return inner::meeting_wait(body, whom, Waiting::entry, "entered");
}
Occurrence<inner::MeetingMatch> exited(Owner body, const Whom& whom) {
  return inner::meeting_wait(body, whom, Waiting::exit, "exited");
}
Occurrence<inner::BreakMatch> broke(Joint joint) {
  return {{joint}, inner::channel_of(joint.b()), Waiting::breaking};
}
Occurrence<inner::BodyStateMatch> asleep(Body body) {
  return {{body, Waiting::sleep}, inner::channel_of(body), Waiting::sleep};
}
Occurrence<inner::BodyStateMatch> awake(Body body) {
  return {{body, Waiting::waking}, inner::channel_of(body), Waiting::waking};
}

Occurrence<inner::BodyStateMatch> destroyed(Body body) {
  return {{body, Waiting::destruction},
          body.valid() ? inner::channel_of(body) : inner::Channel{},
          Waiting::destruction};
}

}  // namespace jounce
