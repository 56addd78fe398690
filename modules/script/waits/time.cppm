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

namespace jounce::inner {

struct NextStep : Suspends {
  [[nodiscard]] inline NextStep awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const { running_script.request = request; }
  inline float await_resume() const {
    rethrow_pending();
    return running_script.step_time;
  }

  Request request = Request::next_step;
};

struct Steps : Suspends {
  [[nodiscard]] inline Steps awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const { wait_steps(count); }
  inline void await_resume() const { rethrow_pending(); }

  std::uint32_t count;
};

struct Delay : Suspends {
  [[nodiscard]] inline Delay awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const { wait_seconds(seconds); }
  inline void await_resume() const { rethrow_pending(); }

  float seconds;
};

template <class Predicate>
Script<> poll(Predicate predicate) {
  while (!predicate()) co_await NextStep{{}, Request::poll};
}

}  // namespace jounce::inner

export namespace jounce {

/// Gives the step's length in seconds, on the clock of the script's owner.
[[nodiscard]] inline inner::NextStep next_step() { return {}; }

/// With 0 it is over at once.
[[nodiscard]] inner::Steps steps(int count);

/// Rounded up to whole steps, and at least one. Up to a year.
[[nodiscard]] inner::Delay delay(Seconds duration);

/// A state: ready at once if true. The only wait that costs anything each step, since it polls.
template <std::predicate Predicate>
Script<> until(Predicate predicate) {
  return inner::poll(std::move(predicate));
}

}  // namespace jounce
