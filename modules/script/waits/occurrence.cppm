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

/// The next notice on a channel that `Match` turns into a value. If `Match` has an `already()`, it
/// stands for a state, and the wait is over at once when that holds.
template <class Match>
struct Occurrence {
  using Value = typename decltype(std::declval<const Match&>()(std::declval<Notice>()))::value_type;

  class Awaiter : public Suspends, Listener {
   public:
    explicit Awaiter(const Occurrence& source) : Listener(take), source_(source) {}

    void await_suspend(std::coroutine_handle<>) {
      if constexpr (requires { source_.match.already(); }) {
        if (source_.match.already()) return go_on();
      }
      join(source_.channel);
      wait(source_.what);
    }
    auto await_resume() {
      leave();
      rethrow_pending();
      if constexpr (!std::is_same_v<Value, Nothing>) return *value_;
    }

   private:
    static bool take(Listener& listener, const Notice& notice) {
      auto& self = static_cast<Awaiter&>(listener);
      if (self.value_) return false;
      if (auto value = self.source_.match(notice)) self.value_.emplace(*value);
      return self.value_.has_value();
    }

    Occurrence source_;
    std::optional<Value> value_;
  };

  [[nodiscard]] Awaiter awaiter() const { return Awaiter(*this); }

  Match match;
  Channel channel;
  Waiting what;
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
struct SignalMatch {
  std::optional<T> operator()(const Notice& notice) const {
    const auto* signal = notice.as<Addressed<T>>();
    if (signal == nullptr || signal->target != target) return std::nullopt;
    return signal->value;
  }
  Body target;
};

}  // namespace jounce::inner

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
      ScriptList larger;
      larger.items_ = static_cast<T*>(inner::allocate((2 * size() + 4) * sizeof(T)));
      larger.capacity_ = 2 * size() + 4;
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
template <class Match>
class Inbox : inner::Listener {
 public:
  using Value = typename inner::Occurrence<Match>::Value;

  explicit Inbox(const inner::Occurrence<Match>& source) : Listener(take), match_(source.match) {
    join(source.channel);
  }

  struct Next : inner::Suspends {
    [[nodiscard]] Next awaiter() const { return *this; }
    void await_suspend(std::coroutine_handle<>) const {
      inbox->empty() ? inbox->wait(inner::Waiting::inbox) : inner::go_on();
    }
    auto await_resume() const {
      inner::rethrow_pending();
      const std::optional<Value> value = inbox->try_next();
      if (!value) Error("Inbox: another branch emptied it while this one was waiting").raise();
      if constexpr (!std::is_same_v<Value, inner::Nothing>) return *value;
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
  static bool take(Listener& listener, const inner::Notice& notice) {
    auto& self = static_cast<Inbox&>(listener);
    const auto value = self.match_(notice);
    if (value) self.queue_.push_back(*value);
    return value.has_value();
  }

  Match match_;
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
[[nodiscard]] inner::Occurrence<inner::SignalMatch<T>> received(Owner target) {
  return {{target.owning_body()}, inner::channel_of(target), inner::Waiting::signal};
}

}  // namespace jounce
