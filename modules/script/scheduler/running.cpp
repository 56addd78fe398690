// Waking and resuming fibers.
module;
#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iterator>
#include <source_location>
#include <span>
#include <string>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :scheduler;

namespace jounce::inner {
namespace {

/// How many waits a script may pass straight through before it is taken to be stuck. It counts
/// work and not time, so that every machine stops the same script.
constexpr std::uint32_t max_resumptions = 1 << 22;
/// Frames in the stack of a failure; a runaway recursion would otherwise print thousands.
constexpr std::size_t max_stack_depth = 32;
/// How many places ahead in the ready queue a frame is fetched, so that it is in the cache in time.
constexpr std::size_t prefetch_distance = 8;

bool later(const Timer& a, const Timer& b) { return a.step > b.step; }

std::string describe_exception([[maybe_unused]] const std::exception_ptr& exception) {
#ifdef __cpp_exceptions
  try {
    std::rethrow_exception(exception);
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "it threw something that is not a std::exception";
  }
#else
  return "it threw";
#endif
}

}  // namespace

thread_local constinit Running running_script;

void Scheduler::begin_step(float dt) {
  ++step;
  before_physics_ = true;
  step_time = dt;
  ready_.swap(next_step);
  ready_unsorted_ = std::exchange(next_step_unsorted, false);
  last_queued = 0;
  while (!timers.empty() && timers.front().step <= step) {
    std::pop_heap(timers.begin(), timers.end(), later);
    append(woken, timers.back().wakeup);
    timers.pop_back();
  }
}

void Scheduler::set_timer(Index fiber, std::uint64_t count) {
  // A cancelled timer stays in the heap. Purging each time that the heap doubles bounds its size,
  // at a constant cost for each timer.
  if (timers.size() >= timer_limit) {
    std::erase_if(timers, [&](const Timer& timer) {
      return fibers[timer.wakeup.fiber].epoch != timer.wakeup.epoch;
    });
    std::make_heap(timers.begin(), timers.end(), later);
    timer_limit = 2 * timers.size() + min_timer_limit;
  }
  fibers[fiber].waiting = WaitReason::time;
  count = std::min<std::uint64_t>(count, ~std::uint32_t{0});
  if (owners[fibers[fiber].owner].paused) {
    fibers[fiber].due = static_cast<std::uint32_t>(count);
    return;
  }
  fibers[fiber].due = static_cast<std::uint32_t>(step + count);
  append(timers, {step + count, {fiber, fibers[fiber].epoch}});
  std::push_heap(timers.begin(), timers.end(), later);
}

std::uint32_t Scheduler::steps_left(const Fiber& fiber) const {
  if (fiber.waiting != WaitReason::time || fiber.wake_pending) return 0;
  return owners[fiber.owner].paused ? fiber.due : fiber.due - static_cast<std::uint32_t>(step);
}

// Scripts that wait for the next step mostly ask in order, so their list seldom needs sorting.
void Scheduler::sort_ready() {
  const auto is_stale = [&](Wakeup w) { return fibers[w.fiber].epoch != w.epoch; };
  const auto in_order = [&](Wakeup a, Wakeup b) {
    const std::uint64_t first = fibers[a.fiber].order;
    const std::uint64_t second = fibers[b.fiber].order;
    return first != second ? first < second : before(a.fiber, b.fiber);
  };
  const auto put_in_order = [&](std::vector<Wakeup>& list) {
    std::erase_if(list, is_stale);
    if (!std::is_sorted(list.begin(), list.end(), in_order))
      std::sort(list.begin(), list.end(), in_order);
  };
  if (std::exchange(ready_unsorted_, false) || !woken.empty()) put_in_order(ready_);
  if (woken.empty()) return;
  put_in_order(woken);
  // Merges from the back, which needs no third list.
  std::size_t old = ready_.size();
  ready_.reserve(old + woken.size());
  ready_.resize(old + woken.size());
  for (std::size_t to = ready_.size(); !woken.empty();) {
    const bool take_old = old > 0 && in_order(woken.back(), ready_[old - 1]);
    ready_[--to] = take_old ? ready_[--old] : woken.back();
    if (!take_old) woken.pop_back();
  }
}

void Scheduler::run_phase(Index first_for_new) {
  if (first_for_new < backlog.size()) {
    for (const auto [fiber, epoch] : unstarted) {
      if (fibers[fiber].epoch == epoch) backlog.begin_at(fiber, first_for_new);
    }
  }
  if (std::exchange(unstarted_unsorted, false)) {
    woken.insert(woken.end(), unstarted.begin(), unstarted.end());
    unstarted.clear();
  }
  if (!ready_.empty() || !woken.empty() || !unstarted.empty()) {
    // New scripts are in order already, and come after all the others.
    sort_ready();
    ready_.reserve(ready_.size() + unstarted.size());
    ready_.insert(ready_.end(), unstarted.begin(), unstarted.end());
    unstarted.clear();
    resume_woken();
    heap.tidy();
  }
  backlog.clear();
}

// Each script of the first round has a budget of its own. The rounds that they cause share one, so
// that two scripts which wake each other for ever are caught too.
void Scheduler::resume_woken() {
  const Activation activation(*this);
  budget_ = max_resumptions;
  for (bool fresh_budget = true; !ready_.empty() || !woken.empty() || wake_earliest();
       fresh_budget = false) {
    sort_ready();
    const std::span<const Wakeup> ready = ready_;
    for (std::size_t i = 0; i < ready.size(); ++i) {
#ifdef __GNUC__
      if (i + prefetch_distance < ready.size())
        __builtin_prefetch(fibers[ready[i + prefetch_distance].fiber].top);
#endif
      if (fresh_budget) budget_ = max_resumptions;
      run(ready[i]);
      if (has_deferred_) [[unlikely]]
        run_deferred();
    }
    ready_.clear();
  }
  exception_ = nullptr;
}

[[gnu::always_inline]] inline void Scheduler::run(Wakeup wakeup) {
  Fiber& fiber = fibers[wakeup.fiber];
  if (fiber.epoch != wakeup.epoch) return;
  // A child's exception is delivered even to a paused parent, since only one can be in flight.
  if (owners[fiber.owner].paused && !running_script.throwing) {
    fiber.wake_pending = true;
    return;
  }
  if (resume(wakeup.fiber)) {
    has_deferred_ = true;
    ended_ = wakeup.fiber;
  }
}

/// Resumes a fiber until it really waits. True if it has come to its end.
[[gnu::always_inline]] inline bool Scheduler::resume(Index fiber) {
  for (;;) {
    const Fiber& before = fibers[fiber];
    if (!owner_alive(before) || --budget_ == 0) {
      terminate(fiber);
      return false;
    }
    const std::coroutine_handle<> handle = before.top->handle;
    running_script.step_time = step_time * owners[before.owner].time_scale;
    running_script.request = Request::nothing;
    current = fiber;
    handle.resume();
    current = none;

    const Request request = running_script.request;
    Fiber& after = fibers[fiber];  // the script may have moved the table
    if (request >= Request::next_step) [[likely]] {
      const WaitReason what = request == Request::poll ? WaitReason::predicate : WaitReason::step;
      if (after.waiting != what)
        after.waiting = what;  // mostly it is, and a store would stall the next loads
      if (after.order <= std::exchange(last_queued, after.order)) next_step_unsorted = true;
      append(next_step, {fiber, after.epoch});
      return false;
    }
    // A callee has returned: go on in its caller, which destroys the frame.
    if (handle.done()) {
      Frame* caller = caller_of(*after.top);
      if (caller == nullptr) return true;
      if (after.state == FiberState::cancelled || budget_ == 1 || !owner_alive(after)) {
        terminate(fiber);
        return false;
      }
      after.top = caller;
    } else if (request != Request::resume_now || after.state == FiberState::cancelled) {
      return false;
    }
  }
}

void Scheduler::replay(Index fiber, Archive& tape) {
  const Activation activation(*this);
  const std::coroutine_handle<> handle = fibers[fiber].top->handle;
  running_script.request = Request::nothing;
  running_script.tape = &tape;
  current = fiber;
  handle.resume();
  current = none;

  Fiber& after = fibers[fiber];
  if (handle.done()) {
    tape.fail(running_script.throwing ? "it threw: " + describe_exception(exception_)
                                      : "it ends before it comes to where it was");
    exception_ = nullptr;
  } else if (running_script.request >= Request::next_step) {
    after.waiting =
        running_script.request == Request::poll ? WaitReason::predicate : WaitReason::step;
    append(next_step, {fiber, after.epoch});
    next_step_unsorted = true;
  } else if (after.waiting == WaitReason::branches) {
    append(woken, {fiber, after.epoch});  // one may have ended while it was paused
  }
}

/// What a fiber left behind: children to begin, in order, unless its end wakes its parent first.
void Scheduler::run_deferred() {
  for (;;) {
    for (; !spawned_.empty(); spawned_.pop_back()) run_next_.push_back(spawned_.back());
    if (ended_ != none) finish(std::exchange(ended_, none));
    destroy_cancelled();
    if (run_next_.empty()) break;
    const Wakeup next = run_next_.back();
    run_next_.pop_back();
    run(next);
  }
  has_deferred_ = false;
}

/// For a fiber that may not go on: its owner is gone, or it is stuck.
void Scheduler::terminate(Index fiber) {
  running_script.throwing = false;
  if (budget_ <= 1) {
    budget_ = max_resumptions;
    exception_stack_.clear();
    append_stack(fiber, exception_stack_, max_stack_depth);
    fail(fiber,
         join({"it passed ", max_resumptions,
               " waits without one that took any time; is it in a loop?"}),
         nullptr);
  } else if (fibers[fiber].state == FiberState::cancelled) {
    return;
  }
  while (fibers[fiber].parent != none) fiber = fibers[fiber].parent;
  cancel(fiber);
}

/// For a fiber that has returned or thrown. Its parent runs next if it waits for its branches, or
/// if it must take the exception.
void Scheduler::finish(Index fiber) {
  const Index parent = fibers[fiber].parent;
  const bool threw = std::exchange(running_script.throwing, false);
  if (threw && parent == none) fail(fiber, describe_exception(exception_), exception_);
  const std::uint64_t parent_serial = parent != none ? fibers[parent].serial : 0;
  complete(fiber, !threw);
  destroy_cancelled();
  if (parent == none || fibers[parent].serial != parent_serial ||
      fibers[parent].state != FiberState::live)
    return;
  if (!threw && fibers[parent].waiting != WaitReason::branches) return;
  running_script.throwing = threw;
  run_next_.push_back({parent, ++fibers[parent].epoch});
}

void Scheduler::note_exception() {
  const std::exception_ptr exception = std::current_exception();
  running_script.throwing = true;
  if (exception == exception_) return;  // passing through a caller: keep the deepest stack
  exception_ = exception;
  exception_stack_.clear();
  append_stack(current, exception_stack_, max_stack_depth);
}

void Scheduler::rethrow() {
  running_script.throwing = false;
  std::rethrow_exception(exception_);
}

void Scheduler::fail(Index fiber, const std::string& problem, std::exception_ptr cause) {
  const Body owner = owners[fibers[fiber].owner].body;
  failures_.emplace_back(join({"A script of ", owner_name(owner), " failed: ", problem,
                               stack_text(exception_stack_, 1)}),
                         owner, std::move(cause));
}

}  // namespace jounce::inner
