// Bringing notifications to the fibers that wait for them.
module;
#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>
module jounce.script;

import :backlog;
import :listeners;
import :scheduler;

namespace jounce::inner {
namespace {

bool later(const LateWakeup& a, const LateWakeup& b) { return a.position > b.position; }

}  // namespace

void Scheduler::link(Listener& listener, const Channel& channel) {
  if (channel.world != &world && !replaying())
    world.raise(Error("co_await: what is awaited belongs to another world"));
  if (current == none) world.raise(Error("Inbox: it must be a local of a running script"));
  listener.scheduler_ = this;
  listener.topic_ = channel.topic;
  listener.order_ = fibers[current].order;
  listeners.add(listener);
}

void Scheduler::unlink(Listener& listener) {
  listeners.remove(listener);
  listener.scheduler_ = nullptr;
}

void Scheduler::wait_on(Listener& listener, WaitReason what) {
  fibers[current].waiting = what;
  listener.fiber_ = current;
  listener.epoch_ = fibers[current].epoch;
  listener.waiting_ = true;
}

void Scheduler::post(const Notice& notice) {
  const Index position = backlog.add(notice);
  for (const Topic& topic : notice.topics()) dispatch(topic, notice, position);
}

void Scheduler::dispatch(const Topic& topic, const Notice& notice, Index position) {
  Listener* listener = listeners.first_of(topic);
  if (listener == nullptr) return;
  const Activation activation(*this);
  for (; listener != nullptr; listener = listener->next_) {
    if (listener->order_ >= notice.too_late ||
        !listener->handler_(*listener, notice.notification) ||
        !std::exchange(listener->waiting_, false))
      continue;
    const Fiber& fiber = fibers[listener->fiber_];
    if (fiber.epoch != listener->epoch_) continue;
    append(woken, {listener->fiber_, listener->epoch_});
    if (position != none && fiber.waiting != WaitReason::inbox)
      backlog.offer(listener->fiber_, position);
  }
}

// A script that has only just begun was not listening, but it gets what it would have got if it had
// been. Any other takes its turn by the position of what it gets, so that a race keeps their order.
void Scheduler::catch_up(Listener& listener) {
  if (!backlog.follows(current)) return;
  backlog.search(current, listener.topic_, [&](Index position) {
    const Notice& notice = backlog[position];
    if (listener.order_ >= notice.too_late || !listener.handler_(listener, notice.notification) ||
        !std::exchange(listener.waiting_, false))
      return false;
    backlog.offer(current, position);
    if (backlog.is_fresh(current)) {
      append(woken, {current, listener.epoch_});
    } else {
      late_.push_back({position, {current, listener.epoch_}});
      std::ranges::push_heap(late_, later);
    }
    return true;
  });
}

bool Scheduler::wake_earliest() {
  const Index position = late_.empty() ? none : late_.front().position;
  while (!late_.empty() && late_.front().position == position) {
    std::ranges::pop_heap(late_, later);
    append(woken, late_.back().wakeup);
    late_.pop_back();
  }
  return position != none;
}

}  // namespace jounce::inner
