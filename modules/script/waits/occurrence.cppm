// Waiting for things to happen: the next one, or every one through an inbox.
module;
#include <coroutine>
#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>
export module jounce.script:occurrence;

import jounce.fields;
import jounce.physics;
import :core;
import :coroutine;
import :owner;

namespace jounce::inner {

struct Nothing {};

template <class T>
using ValueOf = std::conditional_t<std::is_void_v<T>, Nothing, T>;

/// Says which notifications a wait for a T is about. The engine's own events need more than a body,
/// and specialise it; a wait lives in a frame, so the others do not pay for that.
template <class T>
struct Subject {
  Body body{};
};
template <>
struct Subject<void> {
  Body body{};
  bool (*holds)(Body) = nullptr;  // for a state: whether the wait is over at once
};

/// Where to listen, and how to turn a notification there into a value.
template <class T>
struct EventSource {
  std::optional<ValueOf<T>> (*match)(const Subject<T>&, const Notification&);
  Subject<T> subject;
  Channel channel;
  WaitReason what;
};

inline std::optional<Nothing> when(bool happened) {
  return happened ? std::optional(Nothing{}) : std::nullopt;
}

template <class T>
struct Addressed {
  Body target;
  T value;
};

template <class T>
std::optional<T> match_signal(const Subject<T>& target, const Notification& notification) {
  const auto* signal = notification.as<Addressed<T>>();
  if (signal == nullptr || signal->target != target.body) return std::nullopt;
  return signal->value;
}

template <class T>
class OccurrenceAwaiter : public Suspends, Listener {
 public:
  explicit OccurrenceAwaiter(const EventSource<T>& source)
      : Listener(on_notification), source_(source) {}

  void await_suspend(std::coroutine_handle<>) {
    if constexpr (std::is_void_v<T>) {
      const auto holds = source_.subject.holds;
      if (holds != nullptr && holds(source_.subject.body)) return resume_now();
    }
    join(source_.channel);
    wait(source_.what);
  }
  T await_resume() {
    leave();
    rethrow_pending();
    if constexpr (!std::is_void_v<T>) return *value_;
  }

 private:
  static bool on_notification(Listener& listener, const Notification& notification) {
    auto& self = static_cast<OccurrenceAwaiter&>(listener);
    if (self.value_) return false;
    if (auto value = self.source_.match(self.source_.subject, notification))
      self.value_.emplace(*value);
    return self.value_.has_value();
  }

  EventSource<T> source_;
  std::optional<ValueOf<T>> value_;
};

}  // namespace jounce::inner

export namespace jounce {

template <class T = void>
class Inbox;

}  // namespace jounce

export namespace jounce::scripting {

/// A wait for something that gives a T: what `collision`, `pressed`, `received` and their like
/// return. It is plain data, and listens only while it is awaited or feeds an `Inbox`. So it can be
/// chosen at run time, handed to a script, and awaited again.
template <class T = void>
class Occurrence {
 public:
  explicit Occurrence(const inner::EventSource<T>& source) : source_(source) {}

  [[nodiscard]] auto awaiter() const { return inner::OccurrenceAwaiter<T>(source_); }

 private:
  friend Inbox<T>;
  inner::EventSource<T> source_;
};

}  // namespace jounce::scripting

export namespace jounce {

/// A first-in, first-out list of any length for use inside a script. Its memory rolls back with the
/// script's, which that of a standard container does not.
template <class T>
class ScriptList {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));

 public:
  ScriptList() = default;
  ScriptList(ScriptList&& other) noexcept { *this = std::move(other); }
  ScriptList& operator=(ScriptList&& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(first_, other.first_);
    std::swap(last_, other.last_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~ScriptList() { inner::deallocate(items_, capacity_ * sizeof(T)); }

  void push_back(T item) {
    if (last_ == capacity_) {
      // It doubles what is left, not its capacity, so a queue that is drained does not grow.
      constexpr std::size_t min_capacity = 4;
      const std::size_t capacity = 2 * size() + min_capacity;
      ScriptList larger;
      larger.items_ = static_cast<T*>(inner::allocate(capacity * sizeof(T)));
      larger.capacity_ = capacity;
      larger.last_ = size();
      std::uninitialized_copy(begin(), end(), larger.items_);
      *this = std::move(larger);
    }
    std::construct_at(items_ + last_++, item);
  }
  std::optional<T> pop_front() { return empty() ? std::nullopt : std::optional(items_[first_++]); }
  void clear() { first_ = last_ = 0; }

  [[nodiscard]] std::size_t size() const { return last_ - first_; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] T* begin() const { return items_ + first_; }
  [[nodiscard]] T* end() const { return items_ + last_; }
  T& operator[](std::size_t i) const { return begin()[i]; }

 private:
  T* items_ = nullptr;
  std::size_t first_ = 0;
  std::size_t last_ = 0;
  std::size_t capacity_ = 0;
};

/// Queues every occurrence from when it is made, so that none is missed while its script is busy:
///
///     Inbox hits(collision(me));
///     for (;;) handle(co_await hits.next());
///
/// It is a local of a script, and one branch at a time may wait on it.
template <class T>
class Inbox : inner::Listener {
 public:
  /// T, or an empty type for `void`.
  using Value = inner::ValueOf<T>;

  explicit Inbox(const scripting::Occurrence<T>& occurrence)
      : Listener(on_notification),
        match_(occurrence.source_.match),
        subject_(occurrence.source_.subject) {
    join(occurrence.source_.channel);
  }

  struct Next : inner::Suspends {
    [[nodiscard]] Next awaiter() const { return *this; }
    void await_suspend(std::coroutine_handle<>) const {
      inbox->empty() ? inbox->wait(inner::WaitReason::inbox) : inner::resume_now();
    }
    auto await_resume() const {
      inner::rethrow_pending();
      const std::optional<Value> value = inbox->try_next();
      if (!value) Error("Inbox: another branch emptied it while this one was waiting").raise();
      if constexpr (!std::is_void_v<T>) return *value;
    }
    Inbox* inbox;
  };

  /// The oldest; ready at once if there is one.
  [[nodiscard]] Next next() { return {{}, this}; }
  std::optional<Value> try_next() { return queue_.pop_front(); }
  void clear() { queue_.clear(); }
  [[nodiscard]] std::size_t size() const { return queue_.size(); }
  [[nodiscard]] bool empty() const { return queue_.empty(); }

 private:
  static bool on_notification(Listener& listener, const inner::Notification& notification) {
    auto& self = static_cast<Inbox&>(listener);
    const auto value = self.match_(self.subject_, notification);
    if (value) self.queue_.push_back(*value);
    return value.has_value();
  }

  decltype(inner::EventSource<T>::match) match_;
  inner::Subject<T> subject_;
  ScriptList<Value> queue_;
};

/// Queues a value of your own type for the scripts that wait for `received<T>(target)`. They get it
/// in the next script phase.
template <class T>
  requires std::is_trivially_copyable_v<T> && (alignof(T) <= alignof(std::max_align_t))
void emit(Owner target, const T& signal) {
  const inner::Addressed<T> addressed{target.owning_body(), signal};
  inner::queue_signal(target.world(), addressed.target, &inner::key_of<inner::Addressed<T>>,
                      fields::name_of<T>(), &addressed, sizeof addressed);
}

/// The next T that is emitted to the target.
template <class T>
[[nodiscard]] scripting::Occurrence<T> received(Owner target) {
  inner::Subject<T> subject;
  subject.body = target.owning_body();
  return scripting::Occurrence<T>(
      {inner::match_signal<T>, subject, inner::channel_of(target), inner::WaitReason::signal});
}

}  // namespace jounce
