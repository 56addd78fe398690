// Waiting for time to pass. Time is whole steps, and these resume at the start of one.
module;
#include <concepts>
#include <coroutine>
#include <cstdint>
#include <type_traits>
#include <utility>
export module jounce.script:time;

import jounce.physics;
import :core;
import :coroutine;
import :journal;
import :resumable;

export namespace jounce::scripting {

/// What `next_step` gives. Like the other waits on time, it is a plain value that counts from the
/// `co_await`, so it can be kept and awaited again.
class NextStep : public inner::Suspends {
 public:
  [[nodiscard]] inline NextStep awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const {
    inner::running_script.request = inner::Request::next_step;
  }
  inline float await_resume() const {
    inner::rethrow_pending();
    return inner::running_script.step_time;
  }

 private:
  friend inner::Journaled<NextStep>;
  [[nodiscard]] inline std::uint32_t signature() const {
    return inner::signature_of(inner::EntryKind::step);
  }
  inline void archive_pending(Archive& tape) const {
    if (tape.loading()) await_suspend({});
  }
};

/// What `steps` gives.
class Steps : public inner::Suspends {
 public:
  explicit Steps(int count);

  [[nodiscard]] inline Steps awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const { inner::wait_steps(count_); }
  inline void await_resume() const { inner::rethrow_pending(); }

 private:
  friend inner::Journaled<Steps>;
  [[nodiscard]] inline std::uint32_t signature() const {
    return inner::signature_of(inner::EntryKind::steps, count_);
  }
  inline void archive_pending(Archive& tape) const { inner::archive_timer(tape); }

  std::uint32_t count_;
};

/// What `delay` gives.
class Delay : public inner::Suspends {
 public:
  explicit Delay(Seconds duration);

  [[nodiscard]] inline Delay awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const { inner::wait_seconds(seconds_); }
  inline void await_resume() const { inner::rethrow_pending(); }

 private:
  friend inner::Journaled<Delay>;
  [[nodiscard]] inline std::uint32_t signature() const {
    return inner::signature_of(inner::EntryKind::delay, seconds_);
  }
  inline void archive_pending(Archive& tape) const { inner::archive_timer(tape); }

  float seconds_;
};

}  // namespace jounce::scripting

namespace jounce::inner {

/// The next step, which `list_scripts` reports as a wait for a predicate.
struct NextPoll : Suspends {
  [[nodiscard]] inline NextPoll awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const {
    running_script.request = Request::poll;
  }
  inline void await_resume() const { rethrow_pending(); }
};

template <class Predicate>
Passive<void, parks> poll(Predicate predicate) {
  for (bool loaded = park(); loaded || !predicate(); loaded = false) co_await NextPoll{};
}

template <class Action>
bool goes_on(Action& action, float seconds) {
  if constexpr (std::is_void_v<std::invoke_result_t<Action&, float>>) {
    action(seconds);
    return true;
  } else {
    return action(seconds);
  }
}

template <class Action, class... T>
Passive<void, parks> repeat(Action action, [[maybe_unused]] Kept<T...> locals) {
  if (!park() && !goes_on(action, running_script.step_time)) co_return;
  for (;;) {
    const float seconds = co_await scripting::NextStep{};
    if (!goes_on(action, seconds)) co_return;
  }
}

}  // namespace jounce::inner

export namespace jounce {

/// Gives the step's length in seconds, on the clock of the script's owner.
[[nodiscard]] inline scripting::NextStep next_step() { return {}; }

/// Waits for this many steps, which must be at least 0. With 0 it is over at once.
[[nodiscard]] scripting::Steps steps(int count);

/// Rounded up to whole steps, and at least one. Up to a year.
[[nodiscard]] scripting::Delay delay(Seconds duration);

/// A state: ready at once if true. The only wait that costs anything each step, since it polls.
template <std::predicate Predicate>
Script<> until(Predicate predicate) {
  return inner::poll(std::move(predicate));
}

}  // namespace jounce

export namespace jounce::scripting {

/// Calls `action` with the step's length, at once and in each step after, until it gives false. If
/// it gives nothing, that is for ever. In a `Resumable` script the action needs no `once`; name the
/// script's locals that it changes.
template <std::invocable<float> Action, class... T>
Script<> each_step(Action action, T&... locals) {
  static_assert((inner::Storable<T> && ...),
                "each_step keeps values that a State could hold and a save could store");
  return inner::repeat(std::move(action), inner::Kept<T...>(locals...));
}

}  // namespace jounce::scripting
