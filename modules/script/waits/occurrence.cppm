// Waiting for things to happen: the next one, or every one through an inbox.
module;
#include <coroutine>
#include <cstddef>
#include <cstdint>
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
import :journal;
import :owner;

namespace jounce::inner {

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
void hash_signal(Hasher& hasher, const void* payload) {
  fields::hash_visible(hasher, *static_cast<const Addressed<T>*>(payload));
}

template <class T>
inline constexpr SignalType signal_type{fields::name_of<T>(), hash_signal<T>};

template <class T>
std::optional<T> match_signal(const Subject<T>& target, const Notification& notification) {
  const auto& signal = notification.as<Addressed<T>>();
  if (signal.target != target.body) return std::nullopt;
  return signal.value;
}

template <class T>
class OccurrenceAwaiter : public Suspends, Listener {
 public:
  explicit OccurrenceAwaiter(const EventSource<T>& source)
      : Listener(on_notification), source_(source) {}

  void await_suspend(std::coroutine_handle<>) {
    if constexpr (std::is_void_v<T>) {
      if (const auto holds = source_.subject.holds)
        return holds(source_.subject.body) ? resume_now() : listen();
    }
    listen();
    catch_up();
  }
  T await_resume() {
    consume();
    rethrow_pending();
    if constexpr (!std::is_void_v<T>) return *value_;
  }

  [[nodiscard]] std::uint32_t signature() const {
    return signature_of(EntryKind::occurrence, source_.what, source_.channel.topic.subject,
                        source_.subject);
  }
  void archive_pending(Archive& tape) {
    if constexpr (Storable<ValueOf<T>>) {
      tape(value_);
    } else if (value_) {
      refuse_to_store(tape, fields::name_of<T>());
    }
    if (tape.loading()) listen();
    if (tape.loading() && value_) wake_loaded();
  }

 private:
  void listen() {
    join(source_.channel);
    wait(source_.what);
  }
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
  using value_type = T;
  using rolls_back_with = T;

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
    catch_up();
  }

  struct Next : inner::Suspends {
    [[nodiscard]] Next awaiter() const { return *this; }
    void await_suspend(std::coroutine_handle<>) const {
      inbox->queue_.empty() ? inbox->wait(inner::WaitReason::inbox) : inner::resume_now();
    }
    auto await_resume() const {
      inner::rethrow_pending();
      const std::optional<Value> value = inbox->queue_.pop_front();
      if (!value) Error("Inbox: another branch emptied it while this one was waiting").raise();
      if constexpr (!std::is_void_v<T>) return *value;
    }
    [[nodiscard]] std::uint32_t signature() const {
      return inner::signature_of(inner::EntryKind::inbox, inbox->subject_);
    }
    void archive_pending(Archive& tape) const {
      if (tape.loading()) inbox->wait(inner::WaitReason::inbox);
      if (tape.loading() && !inbox->queue_.empty()) inner::wake_loaded();
    }

    Inbox* inbox;
  };

  /// The oldest; ready at once if there is one.
  [[nodiscard]] Next next() { return {{}, this}; }
  std::optional<Value> try_next() {
    return noted([&] { return queue_.pop_front(); });
  }
  void clear() {
    if (!inner::replaying()) queue_.clear();
  }
  [[nodiscard]] std::size_t size() const {
    return noted([&] { return queue_.size(); });
  }
  [[nodiscard]] bool empty() const { return size() == 0; }

 private:
  /// Spares a `Resumable` script from putting these in `once`.
  template <class Read>
  static auto noted(Read read) {
    if constexpr (inner::Storable<Value>) {
      if (inner::Journal* journal = inner::running_script.journal)
        return inner::remember<decltype(read())>(*journal, read);
    }
    return read();
  }
  static bool on_notification(Listener& listener, const inner::Notification& notification) {
    auto& self = static_cast<Inbox&>(listener);
    const auto value = self.match_(self.subject_, notification);
    if (value) self.queue_.push_back(*value);
    return value.has_value();
  }

  decltype(inner::EventSource<T>::match) match_;
  inner::Subject<T> subject_;
  ScriptList<Value> queue_;
  inner::Kept<ScriptList<Value>> kept_{queue_};
};

/// Queues a value of your own type for the scripts that wait for `received<T>(target)`. They get it
/// in the next script phase.
template <class T>
  requires std::is_trivially_copyable_v<T> && (alignof(T) <= alignof(std::max_align_t))
void emit(Owner target, const T& signal) {
  const inner::Addressed<T> addressed{target.owning_body(), signal};
  inner::queue_signal(target.world(), addressed.target, inner::signal_type<T>, &addressed,
                      sizeof addressed);
}

/// The next T that is emitted to the target.
template <class T>
[[nodiscard]] scripting::Occurrence<T> received(Owner target) {
  inner::Subject<T> subject;
  subject.body = target.owning_body();
  return scripting::Occurrence<T>({inner::match_signal<T>, subject,
                                   inner::channel_of(target, &inner::signal_type<T>),
                                   inner::WaitReason::signal});
}

}  // namespace jounce
