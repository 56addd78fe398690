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

thread_local constinit Running running_script;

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
  fibers[fiber].waiting = Waiting::time;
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
  if (std::exchange(batch_unsorted_, false) || !woken.empty()) put_in_order(batch_);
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
  // New scripts are in order already, and come after all the others.
  sort_batch();
  batch_.reserve(batch_.size() + unrun.size());
  batch_.insert(batch_.end(), unrun.begin(), unrun.end());
  unrun.clear();
  first_unrun = next_serial;
  resume_woken(true);
}

void Scheduler::resume_woken(bool fresh_budget) {
  const Activation activation(*this);
  for (budget_ = patience; !batch_.empty() || !woken.empty(); fresh_budget = false) {
    sort_batch();
    const std::span<const Wakeup> batch = batch_;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (i + 8 < batch.size()) __builtin_prefetch(fibers[batch[i + 8].fiber].top);
      if (fresh_budget) budget_ = patience;
      run(batch[i]);
      if (has_chores_) [[unlikely]]
        do_chores();
    }
    batch_.clear();
  }
  exception_ = nullptr;
}

[[gnu::always_inline]] inline void Scheduler::run(Wakeup wakeup) {
  Fiber& fiber = fibers[wakeup.fiber];
  if (fiber.ticket != wakeup.ticket) return;
  if (owners[fiber.owner].paused && !running_script.throwing) {
    fiber.held = true;
    return;
  }
  if (drive(wakeup.fiber)) {
    has_chores_ = true;
    ended_ = wakeup.fiber;
  }
}

/// Resumes a fiber until it really waits. True if it has come to its end.
[[gnu::always_inline]] inline bool Scheduler::drive(Index fiber) {
  for (;;) {
    const Fiber& before = fibers[fiber];
    if (!owner_alive(before) || --budget_ == 0) {
      stop(fiber);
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
      const Waiting what = request == Request::poll ? Waiting::predicate : Waiting::step;
      if (after.waiting != what)
        after.waiting = what;  // mostly it is, and a store would stall the next loads
      if (after.order <= std::exchange(last_asked, after.order)) next_step_unsorted = true;
      append(next_step, {fiber, after.ticket});
      return false;
    }
    if (handle.done()) {
      Frame* caller = caller_of(*after.top);
      if (caller == nullptr) return true;
      if (after.life == Life::doomed || budget_ == 1 || !owner_alive(after)) {
        stop(fiber);
        return false;
      }
      after.top = caller;
    } else if (request != Request::go_on || after.life == Life::doomed) {
      return false;
    }
  }
}

/// What a fiber left behind: children to begin, in order, unless its end wakes its parent first.
void Scheduler::do_chores() {
  for (;;) {
    for (; !spawned_.empty(); spawned_.pop_back()) urgent_.push_back(spawned_.back());
    if (ended_ != none) finish(std::exchange(ended_, none));
    bury_doomed();
    if (urgent_.empty()) break;
    const Wakeup next = urgent_.back();
    urgent_.pop_back();
    run(next);
  }
  has_chores_ = false;
}

/// For a fiber that may not go on: its owner is gone, or it is stuck.
void Scheduler::stop(Index fiber) {
  running_script.throwing = false;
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
  const bool threw = std::exchange(running_script.throwing, false);
  if (threw && parent == none) fail(fiber, describe_exception(exception_), exception_);
  const std::uint64_t parent_serial = parent != none ? fibers[parent].serial : 0;
  retire(fiber, !threw);
  bury_doomed();
  if (parent == none || fibers[parent].serial != parent_serial || fibers[parent].life != Life::live)
    return;
  if (!threw && fibers[parent].waiting != Waiting::branches) return;
  running_script.throwing = threw;
  urgent_.push_back({parent, ++fibers[parent].ticket});
}

void Scheduler::note_exception() {
  const std::exception_ptr exception = std::current_exception();
  running_script.throwing = true;
  if (exception == exception_) return;
  exception_ = exception;
  exception_stack_.clear();
  append_stack(current, exception_stack_, deepest_report);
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
