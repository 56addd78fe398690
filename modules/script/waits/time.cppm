// Waiting for time to pass. Time is whole steps, and these resume at the start of one.
module;
#include <concepts>
#include <coroutine>
#include <cstdint>
#include <utility>
export module jounce.script:time;

import jounce.physics;
import :core;
import :coroutine;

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
};

/// What `steps` gives.
class Steps : public inner::Suspends {
 public:
  explicit Steps(int count);

  [[nodiscard]] inline Steps awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const { inner::wait_steps(count_); }
  inline void await_resume() const { inner::rethrow_pending(); }

 private:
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
Script<> poll(Predicate predicate) {
  while (!predicate()) co_await NextPoll{};
}

}  // namespace jounce::inner

export namespace jounce {

/// Gives the step's length in seconds, on the clock of the script's owner.
[[nodiscard]] inline scripting::NextStep next_step() { return {}; }

/// With 0 it is over at once.
[[nodiscard]] scripting::Steps steps(int count);

/// Rounded up to whole steps, and at least one. Up to a year.
[[nodiscard]] scripting::Delay delay(Seconds duration);

/// A state: ready at once if true. The only wait that costs anything each step, since it polls.
template <std::predicate Predicate>
Script<> until(Predicate predicate) {
  return inner::poll(std::move(predicate));
}

}  // namespace jounce
