// Waking and resuming fibers.
module;
#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iterator>
#include <source_location>
#include <string>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :scheduler;

namespace jounce::inner {
namespace {

/// How many waits a script may pass straight through before it is taken to be stuck.
constexpr std::uint32_t patience = 1 << 22;
constexpr std::size_t deepest_report = 32;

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

thread_local constinit Scheduler* active = nullptr;

void Scheduler::begin_step(float dt) {
  ++step;
  step_time = dt;
  batch_.swap(next_step);
  batch_unsorted_ = std::exchange(next_step_unsorted, false);
  last_asked = 0;
  while (!timers.empty() && timers.front().step <= step) {
    std::pop_heap(timers.begin(), timers.end(), later);
    append(woken, timers.back().wakeup);
    timers.pop_back();
  }
}

void Scheduler::set_timer(Index fiber, std::uint64_t count) {
  if (timers.size() >= timer_limit) {
    std::erase_if(timers, [&](const Timer& timer) {
      return fibers[timer.wakeup.fiber].ticket != timer.wakeup.ticket;
    });
    std::make_heap(timers.begin(), timers.end(), later);
    timer_limit = 2 * timers.size() + 64;
  }
  count = std::min<std::uint64_t>(count, ~std::uint32_t{0});
  if (owners[fibers[fiber].owner].paused) {
    fibers[fiber].due = static_cast<std::uint32_t>(count);
    return;
  }
  fibers[fiber].due = static_cast<std::uint32_t>(step + count);
  append(timers, {step + count, {fiber, fibers[fiber].ticket}});
  std::push_heap(timers.begin(), timers.end(), later);
}

void Scheduler::link(Listener& listener, const Channel& channel) {
  if (channel.world != &world)
    world.raise(Error("co_await: what is awaited belongs to another world"));
  if (current == none) world.raise(Error("Inbox: it must be a local of a running script"));
  std::vector<Listener*>& heads = channels[static_cast<std::size_t>(channel.kind)];
  if (channel.index >= heads.size()) heads.resize(std::size_t{channel.index} + 1);
  listener.scheduler_ = this;
  listener.kind_ = channel.kind;
  listener.channel_ = channel.index;
  listener.order_ = fibers[current].order;
  listener.previous_ = nullptr;
  listener.next_ = std::exchange(heads[channel.index], &listener);
  if (listener.next_ != nullptr) listener.next_->previous_ = &listener;
}

void Scheduler::unlink(Listener& listener) {
  if (listener.next_ != nullptr) listener.next_->previous_ = listener.previous_;
  (listener.previous_ != nullptr
       ? listener.previous_->next_
       : channels[static_cast<std::size_t>(listener.kind_)][listener.channel_]) = listener.next_;
  listener.scheduler_ = nullptr;
}

void Scheduler::wait_on(Listener& listener, Waiting what) {
  fibers[current].waiting = what;
  listener.fiber_ = current;
  listener.ticket_ = fibers[current].ticket;
  listener.waiting_ = true;
}

void Scheduler::offer(Channel::Kind kind, Index channel, const Notice& notice, std::uint64_t first,
                      std::uint64_t last) {
  const std::vector<Listener*>& heads = channels[static_cast<std::size_t>(kind)];
  if (channel >= heads.size() || heads[channel] == nullptr) return;
  const Activation activation(*this);
  for (Listener* listener = heads[channel]; listener != nullptr; listener = listener->next_) {
    if (listener->order_ < first || listener->order_ >= last ||
        !listener->offer_(*listener, notice))
      continue;
    if (std::exchange(listener->waiting_, false))
      append(woken, {listener->fiber_, listener->ticket_});
  }
}

// Scripts that wait for the next step mostly ask in order, so their list seldom needs sorting.
void Scheduler::sort_batch() {
  const auto is_void = [&](Wakeup w) { return fibers[w.fiber].ticket != w.ticket; };
  const auto in_order = [&](Wakeup a, Wakeup b) {
    const std::uint64_t first = fibers[a.fiber].order;
    const std::uint64_t second = fibers[b.fiber].order;
    return first != second ? first < second : before(a.fiber, b.fiber);
  };
  const auto put_in_order = [&](std::vector<Wakeup>& list) {
    std::erase_if(list, is_void);
    if (!std::is_sorted(list.begin(), list.end(), in_order))
      std::sort(list.begin(), list.end(), in_order);
  };
  if (!batch_.empty() && (batch_unsorted_ || !woken.empty())) put_in_order(batch_);
  if (woken.empty()) return;
  put_in_order(woken);
  std::size_t old = batch_.size();
  batch_.reserve(old + woken.size());
  batch_.resize(old + woken.size());
  for (std::size_t to = batch_.size(); !woken.empty();) {
    const bool take_old = old > 0 && in_order(woken.back(), batch_[old - 1]);
    batch_[--to] = take_old ? batch_[--old] : woken.back();
    if (!take_old) woken.pop_back();
  }
}

void Scheduler::run_phase() {
  if (batch_.empty() && woken.empty() && unrun.empty()) return;
  for (const Wakeup wakeup : unrun) append(woken, wakeup);
  unrun.clear();
  first_unrun = next_serial;
  resume_woken(true);
}

void Scheduler::resume_woken(bool fresh_budget) {
  const Activation activation(*this);
  for (budget_ = patience; !batch_.empty() || !woken.empty(); fresh_budget = false) {
    sort_batch();
    for (const Wakeup wakeup : batch_) {
      if (fresh_budget) budget_ = patience;
      run(wakeup);
      while (!urgent_.empty()) {
        const Wakeup next = urgent_.back();
        urgent_.pop_back();
        run(next);
      }
    }
    batch_.clear();
  }
  exception_ = nullptr;
}

inline void Scheduler::run(Wakeup wakeup) {
  Fiber& fiber = fibers[wakeup.fiber];
  if (fiber.ticket != wakeup.ticket) return;
  ++fiber.ticket;
  if (owners[fiber.owner].paused && !throwing) {
    fiber.held = true;
    return;
  }
  const bool ended = drive(wakeup.fiber);
  // Children that it spawned begin now, in order, unless its end wakes its parent first.
  for (; !spawned_.empty(); spawned_.pop_back()) urgent_.push_back(spawned_.back());
  if (ended) finish(wakeup.fiber);
  if (!doomed_.empty()) bury_doomed();
}

/// Resumes a fiber until it really waits. True if it has come to its end.
inline bool Scheduler::drive(Index fiber) {
  for (;;) {
    if (!owner_alive(fibers[fiber]) || --budget_ == 0) {
      stop(fiber);
      return false;
    }
    const std::coroutine_handle<> handle = fibers[fiber].top->handle;
    goes_on = false;
    current = fiber;
    handle.resume();
    current = none;
    if (handle.done()) {
      Frame* caller = caller_of(*fibers[fiber].top);
      if (caller == nullptr) return true;
      if (fibers[fiber].life == Life::doomed || budget_ == 1 || !owner_alive(fibers[fiber])) {
        stop(fiber);
        return false;
      }
      fibers[fiber].top = caller;
    } else if (!goes_on || fibers[fiber].life == Life::doomed) {
      return false;
    }
  }
}

/// For a fiber that may not go on: its owner is gone, or it is stuck.
void Scheduler::stop(Index fiber) {
  throwing = false;
  if (budget_ <= 1) {
    budget_ = patience;
    exception_stack_.clear();
    append_stack(fiber, exception_stack_, deepest_report);
    fail(fiber,
         join({"it passed ", patience, " waits without one that took any time; is it in a loop?"}),
         nullptr);
  } else if (fibers[fiber].life == Life::doomed) {
    return;
  }
  while (fibers[fiber].parent != none) fiber = fibers[fiber].parent;
  cancel(fiber);
}

void Scheduler::finish(Index fiber) {
  const Index parent = fibers[fiber].parent;
  const bool threw = std::exchange(throwing, false);
  if (threw && parent == none) fail(fiber, describe_exception(exception_), exception_);
  const std::uint64_t parent_serial = parent != none ? fibers[parent].serial : 0;
  retire(fiber, !threw);
  bury_doomed();
  if (parent == none || fibers[parent].serial != parent_serial || fibers[parent].life != Life::live)
    return;
  if (!threw && fibers[parent].waiting != Waiting::branches) return;
  throwing = threw;
  urgent_.push_back({parent, ++fibers[parent].ticket});
}

void Scheduler::note_exception() {
  const std::exception_ptr exception = std::current_exception();
  throwing = true;
  if (exception == exception_) return;
  exception_ = exception;
  exception_stack_.clear();
  append_stack(current, exception_stack_, deepest_report);
}

void Scheduler::rethrow() {
  throwing = false;
  std::rethrow_exception(exception_);
}

void Scheduler::fail(Index fiber, const std::string& problem, std::exception_ptr cause) {
  const Body owner = owners[fibers[fiber].owner].body;
  failures_.emplace_back(join({"A script of ", owner_name(owner), " failed: ", problem,
                               stack_text(exception_stack_, 1)}),
                         owner, std::move(cause));
}

}  // namespace jounce::inner
