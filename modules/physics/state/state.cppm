// All that a world holds, and the small helpers that every phase uses.
module;
#include <any>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:state;

import jounce.check;
import jounce.geometry;
import :behavior;
import :body;
import :contact;
import :events;
import :handle;
import :joint;
import :records;
import :scratch;
import :settings;
import :shape;
import :table;
import :tile_grid;
import :workers;

namespace jounce {

/// The settings' consequences, in the world's units.
struct Tuning {
  float dt = 0;
  float slop = 0;    // nearer than this counts as touching
  float margin = 0;  // nearer than this makes a contact
  float range = 0;   // of coordinates
  float max_spin = 0;
};

struct Listener {
  std::uint64_t id = 0;
  std::size_t kind = 0;
  SubscriptionDef def{};
  std::function<void(const void*)> call;
  bool cancelled = false;
};

struct Listeners {
  std::vector<std::unique_ptr<Listener>> active, joining;
  std::uint64_t next_id = 1;
  bool dispatching = false;
};

struct Attached {
  std::shared_ptr<Behavior> behavior;
  int priority = 0;
  std::uint64_t order = 0;  // among those of its priority
  bool removed = false;
};

struct WorldImpl : Simulation {
  World* world = nullptr;
  Tuning tuning;
  const kernel::Kernels* kernels = nullptr;
  Workers workers;
  ShapeIndex index;
  Scratch scratch;
  PhaseTimes times;
  PagePool pages;
  std::shared_ptr<const int> identity =
      std::make_shared<const int>();  // which snapshots are its own

  std::vector<Attached> behaviors, joining_behaviors;
  std::uint64_t next_behavior_order = 0;
  bool behaviors_unsorted = false;
  bool behaviors_pre_solve = false;       // one of them has that hook
  std::vector<std::any> behavior_states;  // spare, for the next snapshot
  Listeners listeners;
  std::function<bool(Shape, Shape)> pair_filter;
  std::function<void(const Contact&, ContactResponse&)> pre_solve;
  std::exception_ptr failure;  // the first that user code threw in this step

  double leftover = 0;  // of `advance`, in steps
  float render_fraction = 1;
  float time_scale = 1;
  bool paused = false;
  bool stepping = false;
  bool locked = false;  // inside a filter function

  [[noreturn]] void raise(const Error& error) const;
  inline void enforce(const std::optional<Error>& error) const {
    if (error) raise(*error);
  }
  inline void enforce(const Check& check) const { enforce(check.error()); }
  /// Refuses `call` from inside a filter function.
  void require_unlocked(std::string_view call) const;
  void require_between_steps(std::string_view call) const;

  [[nodiscard]] inline bool has_pre_solve() const { return pre_solve || behaviors_pre_solve; }
  [[nodiscard]] inline bool is_awake(Index body) const { return awake_slot[body] != none; }
  [[nodiscard]] inline bool is_dynamic(Index body) const {
    return motions[body].type == BodyType::dynamic;
  }
  [[nodiscard]] inline ConvexView core_view(Index core) const {
    return {corners.span(cores[core].first, cores[core].count), cores[core].radius};
  }
  [[nodiscard]] inline ConvexView convex(Index shape) const {
    return core_view(proxies[shape].core);
  }
  [[nodiscard]] inline const Transform& pose_of(Index shape) const {
    return motions[proxies[shape].body].pose;
  }
  [[nodiscard]] inline Separation separation_of(Index a, Index b) const {
    return separation(convex(a), pose_of(a), convex(b), pose_of(b));
  }

  /// `visit` may destroy the shape that it is given.
  template <class Visit>
  inline void for_each_shape(Index body, Visit visit) const {
    for (Index shape = motions[body].first_shape; shape != none;) {
      const Index current = shape;
      shape = proxies[shape].next;
      visit(current);
    }
  }
  /// Calls `visit(slot, end)`, which may destroy the contact that it is given.
  template <class Visit>
  inline void for_each_contact(Index body, Visit visit) const {
    for_each_link(contact_links, bodies[body].contacts,
                  [&](Index link, Index end) { visit(contact_links[link].slot, end); });
  }
  /// Calls `visit(joint, other body)`, which may destroy the joint that it is given.
  template <class Visit>
  inline void for_each_joint(Index body, Visit visit) const {
    for_each_link(joint_links, bodies[body].joints,
                  [&](Index joint, Index end) { visit(joint, joint_links[joint].body[1 - end]); });
  }

  template <class Visit>
  inline void for_each_tag(Index body, Visit visit) const {
    for (Index tag = bodies[body].first_tag; tag != none; tag = tags[tag].next)
      visit(std::string_view(tags[tag].name.data()));
  }

  /// Runs user code. If that throws, the step goes on and throws at its end.
  void guarded(FunctionRef<void()> code);
  /// Likewise, for user code that must not change the world.
  void guarded_and_locked(FunctionRef<void()> code);
};

inline bool has(const Pair& pair, std::uint16_t flags) { return (pair.flags & flags) != 0; }
inline void set_flag(Pair& pair, std::uint16_t flag, bool on) {
  pair.flags = static_cast<std::uint16_t>(on ? pair.flags | flag : pair.flags & ~flag);
}

inline Vec2 normal_of(const Patch& patch) { return {patch.normal_x, patch.normal_y}; }

inline bool is_moving(const Motion& motion) {
  return motion.velocity != Vec2{} || motion.spin != 0;
}
inline Vec2 velocity_at(const Motion& motion, Vec2 point) {
  return motion.velocity + perp(point - motion.center) * motion.spin;
}
/// The coming step's motion, were nothing to act on the body.
inline Sweep coming_sweep(const Motion& motion, float dt) {
  return {motion.pose, motion.local_center, motion.velocity * dt, motion.spin * dt};
}
/// The motion of the step that has just moved the body.
inline Sweep past_sweep(const Motion& motion) {
  const Sweep back{motion.pose, motion.local_center, -motion.travel, -motion.turn};
  return {back.at(1), motion.local_center, motion.travel, motion.turn};
}

/// Makes and opens handles.
struct Access {
  template <class H>
  static inline const Slots& slots(const WorldImpl& s) {
    if constexpr (std::is_same_v<H, Body>)
      return s.body_slots;
    else if constexpr (std::is_same_v<H, Shape>)
      return s.shape_slots;
    else if constexpr (std::is_same_v<H, Joint>)
      return s.joint_slots;
    else
      return s.grid_slots;
  }

  template <class H>
  static inline H make(const WorldImpl& s, Index index) {
    H handle;
    handle.state_ = const_cast<WorldImpl*>(&s);
    handle.index_ = index;
    handle.generation_ = slots<H>(s).generation(index);
    return handle;
  }

  template <class H>
  static inline WorldImpl* state(const H& handle) {
    return handle.state_;
  }

  template <class H>
  static inline bool valid(const H& handle) {
    return handle.state_ != nullptr &&
           slots<H>(*handle.state_).holds(handle.index_, handle.generation_);
  }

  static WorldImpl& state_of(const World& world);
  static inline const BehaviorType& type_of(const Behavior& behavior) { return behavior.type_; }
  /// Tells a behavior where it is: in a world, or with null, in none.
  static inline void place(Behavior& behavior, World* world, int priority) {
    behavior.world_ = world;
    behavior.priority_ = priority;
  }

  static inline Subscription subscription(WorldImpl& s, std::uint64_t id) {
    Subscription result;
    result.state_ = &s;
    result.id_ = id;
    return result;
  }
};

inline Body body_handle(const WorldImpl& s, Index body) { return Access::make<Body>(s, body); }
inline Shape shape_handle(const WorldImpl& s, Index shape) { return Access::make<Shape>(s, shape); }

[[noreturn]] void refuse_stale(const WorldImpl* s, std::string_view call, std::uint64_t id);

/// The world of a handle that `call` is about to read.
template <class H>
inline const WorldImpl& reading(const H& handle, std::string_view call) {
  if (!Access::valid(handle)) refuse_stale(Access::state(handle), call, handle.id());
  return *Access::state(handle);
}

inline const Motion& motion_of(const Body& body, std::string_view call) {
  return reading(body, call).motions[body.index()];
}

/// The world of a handle that `call` is about to change.
template <class H>
inline WorldImpl& writing(const H& handle, std::string_view call) {
  if (reading(handle, call).locked) Access::state(handle)->require_unlocked(call);
  return *Access::state(handle);
}

}  // namespace jounce
