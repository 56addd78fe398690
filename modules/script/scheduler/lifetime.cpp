// Creating and ending fibers, and their owners.
module;
#include <algorithm>
#include <cmath>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>
module jounce.script;

import :scheduler;

namespace jounce::inner {

Index Scheduler::find_owner(Body body) const {
  if (body == Body{}) return 0;
  if (body.index() >= owner_of.size()) return none;
  const Index owner = owner_of[body.index()];
  return owner != none && owners[owner].body == body ? owner : none;
}

Index Scheduler::owner_for(Body body) {
  if (const Index known = find_owner(body); known != none) return known;
  if (body.index() >= owner_of.size()) owner_of.resize(std::size_t{body.index()} + 1, none);
  // A dead body that had this index keeps its record until its removal is reported.
  if (const Index earlier = owner_of[body.index()]; earlier != none)
    stale_owners.push_back(earlier);
  Index owner = free_owner;
  if (owner == none) {
    owner = static_cast<Index>(owners.size());
    append(owners, {});
  } else {
    free_owner = owners[owner].first;
  }
  owners[owner] = {.body = body};
  owner_of[body.index()] = owner;
  return owner;
}

void Scheduler::remove_owner(Body body) {
  if (const Index owner = find_owner(body); owner != none) {
    owner_of[body.index()] = none;
    stale_owners.push_back(owner);
  }
  while (!stale_owners.empty()) {
    const Index owner = stale_owners.back();
    stale_owners.pop_back();
    cancel_owned(owner);
    owners[owner] = {.first = std::exchange(free_owner, owner)};
  }
}

[[gnu::always_inline]] inline Index Scheduler::create(Frame& frame, Index owner, Index parent,
                                                      Launch how) {
  Index fiber = free_fiber;
  if (fiber == none) {
    fiber = static_cast<Index>(fibers.size());
    append(fibers, {});
  } else {
    free_fiber = fibers[fiber].next;
  }
  const std::uint64_t serial = next_serial++;
  Index& first = parent != none ? fibers[parent].first_child : owners[owner].first;
  fibers[fiber] = {.top = &frame,
                   .serial = serial,
                   .order = parent != none ? fibers[parent].order : serial,
                   .owner = owner,
                   .epoch = fibers[fiber].epoch,
                   .parent = parent,
                   .next = first,
                   .state = FiberState::live,
                   .keeps_result = how.keeps_result,
                   .can_roll_back = how.can_roll_back};
  if (first != none) fibers[first].previous = fiber;
  first = fiber;
  return fiber;
}

FiberId Scheduler::launch(Frame& frame, Body owner, Launch how) {
  const Index fiber = create(frame, owner == Body{} ? 0 : owner_for(owner), none, how);
  no_rollback_count += how.can_roll_back ? 0 : 1;
  append(unstarted, {fiber, fibers[fiber].epoch});
  return {this, fibers[fiber].serial, fiber};
}

FiberId Scheduler::spawn(Frame& frame, bool keeps_result) {
  const Index fiber = create(frame, fibers[current].owner, current, {.keeps_result = keeps_result});
  has_deferred_ = true;
  spawned_.push_back({fiber, fibers[fiber].epoch});
  return {this, fibers[fiber].serial, fiber};
}

bool Scheduler::ended_unfinished(std::uint64_t serial) const {
  return serial / word_bits < unfinished.size() &&
         (unfinished[serial / word_bits] >> serial % word_bits & 1) != 0;
}

void Scheduler::notify_end(Index fiber, bool finished) {
  const Ended ended{fibers[fiber].serial};
  if (!finished) {
    while (ended.serial / word_bits >= unfinished.size()) append(unfinished, {});
    unfinished[ended.serial / word_bits] |= std::uint64_t{1} << ended.serial % word_bits;
  }
  dispatch(Channel::Kind::script, fiber, {&key_of<Ended>, &ended});
}

void Scheduler::destroy_frames(Index fiber) {
  while (Frame* frame = fibers[fiber].top) {
    StackEntry* below = frame->below;
    fibers[fiber].top = caller_of(*frame);
    frame->handle.destroy();
    if (below != nullptr && !below->handle)
      static_cast<Closure*>(below)->type->destroy(static_cast<Closure*>(below));
  }
}

void Scheduler::release(Index fiber) {
  Fiber& f = fibers[fiber];
  if (f.next != none) fibers[f.next].previous = f.previous;
  (f.previous != none ? fibers[f.previous].next
   : f.parent != none ? fibers[f.parent].first_child
                      : owners[f.owner].first) = f.next;
  no_rollback_count -= f.can_roll_back ? 0 : 1;
  f.state = FiberState::free;
  ++f.epoch;
  f.next = std::exchange(free_fiber, fiber);
}

// Leaves first, with no recursion. Destructors may start and cancel scripts meanwhile.
void Scheduler::destroy_tree(Index root) {
  const Activation activation(*this);
  const Index outer = std::exchange(current, none);
  destroying_ = true;
  for (Index fiber = root; fiber != none;) {
    while (fibers[fiber].first_child != none) fiber = fibers[fiber].first_child;
    const bool had_ended =
        std::exchange(fibers[fiber].state, FiberState::cancelled) == FiberState::done;
    destroy_frames(fiber);
    if (!had_ended) notify_end(fiber, false);
    release(fiber);
    fiber = fiber == root ? none : fibers[fiber].parent;
  }
  destroying_ = false;
  current = outer;
}

/// A fiber that has a result is kept until it is cancelled, so that its handle can still read it.
void Scheduler::complete(Index fiber, bool finished) {
  const bool kept =
      finished && fibers[fiber].keeps_result && fibers[fiber].state == FiberState::live;
  fibers[fiber].state = FiberState::done;
  notify_end(fiber, finished);
  if (!kept) destroy_tree(fiber);
}

void Scheduler::cancel(Index fiber) {
  if (fibers[fiber].state == FiberState::cancelled) return;
  // Is the running fiber this one or a descendant? A child of the running one cannot be either.
  Index inside = fibers[fiber].parent == current ? none : current;
  while (inside != none && inside != fiber) inside = fibers[inside].parent;
  if (inside == none && !destroying_) {
    destroy_tree(fiber);
    if (current == none) destroy_cancelled();
    return;
  }
  // It is running, or a destructor is asking: it ends when that is over.
  has_deferred_ = true;
  cancelled_.push_back({this, fibers[fiber].serial, fiber});
  for (Index running = inside == none ? fiber : current;; running = fibers[running].parent) {
    if (fibers[running].state == FiberState::live) fibers[running].state = FiberState::cancelled;
    if (running == fiber) break;
  }
}

void Scheduler::destroy_cancelled() {
  while (!cancelled_.empty()) {
    const FiberId id = cancelled_.back();
    cancelled_.pop_back();
    if (holds(id)) destroy_tree(id.index);
  }
}

void Scheduler::cancel_owned(Index owner) {
  // Cancelling runs destructors, which may change the list, so it is copied first.
  const std::size_t floor = cancel_stack_.size();
  for (Index fiber = owners[owner].first; fiber != none; fiber = fibers[fiber].next)
    cancel_stack_.push_back({this, fibers[fiber].serial, fiber});
  while (cancel_stack_.size() > floor) {
    const FiberId id = cancel_stack_.back();
    cancel_stack_.pop_back();
    if (holds(id)) cancel(id.index);
  }
}

// A destructor may start another script, so it goes round until a pass finds none.
void Scheduler::clear() {
  for (bool again = true; std::exchange(again, false);) {
    for (Index fiber = 0; fiber < fibers.size(); ++fiber) {
      if (fibers[fiber].state == FiberState::free || fibers[fiber].parent != none) continue;
      cancel(fiber);
      again = true;
    }
  }
}

// Sets each timer again for what is left of it on the new clock, and on resuming queues the
// wake-ups that came during the pause.
void Scheduler::set_clock(Index owner, bool paused, float time_scale) {
  const OwnerRecord old = owners[owner];
  if (paused == old.paused && time_scale == old.time_scale) return;
  owners[owner].paused = paused;
  owners[owner].time_scale = time_scale;
  for (Index fiber = owners[owner].first; fiber != none; fiber = next_in_tree(fiber)) {
    Fiber& f = fibers[fiber];
    if (f.state != FiberState::live || fiber == current) continue;
    if (f.wake_pending && !paused) {
      f.wake_pending = false;
      append(
          f.waiting == WaitReason::step || f.waiting == WaitReason::predicate ? next_step : woken,
          {fiber, f.epoch});
      next_step_unsorted = true;
    } else if (f.waiting == WaitReason::time && !f.wake_pending) {
      const std::uint32_t left = old.paused ? f.due : f.due - static_cast<std::uint32_t>(step);
      if (left == 0) continue;  // already woken
      ++f.epoch;
      set_timer(fiber,
                static_cast<std::uint64_t>(std::max(
                    1.0, std::ceil(double{old.time_scale} * left / time_scale - step_tolerance))));
    }
  }
}

Index Scheduler::next_in_tree(Index fiber) const {
  if (fibers[fiber].first_child != none) return fibers[fiber].first_child;
  while (fibers[fiber].next == none && fibers[fiber].parent != none) fiber = fibers[fiber].parent;
  return fibers[fiber].next;
}

}  // namespace jounce::inner
