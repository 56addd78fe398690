// What a step reports. What happens between steps is reported by the next one. An event may name
// something that has since been destroyed: its handle still compares equal, but is not valid.
module;
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <range/v3/range_fwd.hpp>
#include <ranges>
#include <span>
#include <variant>
export module jounce.physics:events;

import jounce.geometry;
import :body;
import :handle;
import :joint;
import :shape;

export namespace jounce {

/// Two shapes began to touch.
struct ContactBegan {
  Body a{};
  Body b{};
  Shape shape_a{};
  Shape shape_b{};
  Vec2 point{};
  Vec2 normal{};    ///< From a toward b.
  float speed = 0;  ///< Of approach, along the normal.
  PrecisePoint precise_point{};
};

/// Follows every `ContactBegan`, whatever parts the shapes. Falling asleep does not.
struct ContactEnded {
  Body a{};
  Body b{};
  Shape shape_a{};
  Shape shape_b{};
  std::uint64_t category_a = 0;  ///< Of the shapes' filters, since the shapes may be gone.
  std::uint64_t category_b = 0;
};

/// An impact faster than the world's `hit_threshold`.
struct Hit {
  Body a{};
  Body b{};
  Shape shape_a{};
  Shape shape_b{};
  Vec2 point{};
  Vec2 normal{};      ///< From a toward b.
  float speed = 0;    ///< Of approach, along the normal.
  float impulse = 0;  ///< Along the normal, over the step.
  PrecisePoint precise_point{};
};

/// A shape began to overlap a sensor.
struct SensorBegan {
  Body sensor{};
  Body visitor{};
  Shape sensor_shape{};
  Shape visitor_shape{};
};

/// Follows every `SensorBegan`, whatever parts the shapes. Falling asleep does not.
struct SensorEnded {
  Body sensor{};
  Body visitor{};
  Shape sensor_shape{};
  Shape visitor_shape{};
  std::uint64_t sensor_category = 0;  ///< Of the shapes' filters, since the shapes may be gone.
  std::uint64_t visitor_category = 0;
};

struct BodyAdded {
  Body body{};
};
struct BodyRemoved {
  Body body{};
};
struct BodySlept {
  Body body{};
};
struct BodyWoke {
  Body body{};
};
/// The body's state became non-finite or left the world's range, so it was disabled where it was.
struct BodyFailed {
  Body body{};
};

/// A joint was pulled past its `Strength`.
struct JointBroke {
  Joint joint{};  ///< Already destroyed.
  Body a{};
  Body b{};
  Vec2 force{};  ///< These two are what it exerted on b as it broke.
  float torque = 0;
};

/// The last event of every step.
struct Stepped {
  std::uint64_t step = 0;  ///< 1 for the first.
};

/// Any of the events that `World::events` lists.
using Event = std::variant<ContactBegan, ContactEnded, Hit, SensorBegan, SensorEnded, BodyAdded,
                           BodyRemoved, BodySlept, BodyWoke, BodyFailed, JointBroke, Stepped>;

/// Raised for each body that was awake in the step. There are so many that they have a list of
/// their own, which subscribers get before the other events.
struct BodyMoved {
  Body body{};
};

/// The events of one type among a step's events. It works with range-v3 and `std::views`.
template <class T>
class EventView : public ranges::view_base, public std::ranges::view_base {
 public:
  class Iterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    Iterator() = default;
    inline Iterator(const Event* at, const Event* end) : at_(at), end_(end) {
      while (at_ != end_ && !std::holds_alternative<T>(*at_)) ++at_;
    }
    inline const T* operator->() const { return std::get_if<T>(at_); }
    inline const T& operator*() const { return *operator->(); }
    inline Iterator& operator++() { return *this = Iterator(at_ + 1, end_); }
    inline Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator&) const = default;

   private:
    const Event* at_ = nullptr;
    const Event* end_ = nullptr;
  };

  EventView() = default;
  inline explicit EventView(std::span<const Event> all)
      : first_(all.data()), last_(first_ + all.size()) {}

  [[nodiscard]] inline Iterator begin() const { return {first_, last_}; }
  [[nodiscard]] inline Iterator end() const { return {last_, last_}; }
  [[nodiscard]] inline bool empty() const { return begin() == end(); }
  /// Takes time in proportion to all the step's events.
  [[nodiscard]] inline std::size_t count() const {
    return static_cast<std::size_t>(std::distance(begin(), end()));
  }

 private:
  const Event* first_ = nullptr;
  const Event* last_ = nullptr;
};

/// For `World::on`.
struct SubscriptionDef {
  int priority = 0;   ///< Higher is called first; equal ones are called in order of subscription.
  bool once = false;  ///< Unsubscribes after the first call.
};

/// Keeps a callback subscribed for as long as it lives. It must not outlive its world. One that a
/// script holds is rolled back with the script.
class [[nodiscard]] Subscription {
 public:
  using rolls_back_with = void;

  Subscription() = default;
  Subscription(Subscription&& other) noexcept;
  Subscription& operator=(Subscription&& other) noexcept;
  ~Subscription();

  /// Unsubscribes now. Safe from inside any callback.
  void cancel();
  /// Leaves the callback subscribed for the life of the world.
  void detach();

 private:
  friend Access;
  struct Guest;
  Subscription(WorldImpl* state, std::uint64_t id);

  WorldImpl* state_ = nullptr;
  std::uint64_t id_ = 0;
};

}  // namespace jounce
