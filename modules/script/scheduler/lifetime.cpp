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
  if (const Index earlier = owner_of[body.index()]; earlier != none) displaced.push_back(earlier);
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

void Scheduler::forget_body(Body body) {
  if (const Index owner = find_owner(body); owner != none) {
    owner_of[body.index()] = none;
    displaced.push_back(owner);
  }
  while (!displaced.empty()) {
    const Index owner = displaced.back();
    displaced.pop_back();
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
                   .ticket = fibers[fiber].ticket,
                   .parent = parent,
                   .next = first,
                   .life = Life::live,
                   .keeps_result = how.keeps_result,
                   .can_roll_back = how.can_roll_back};
  if (first != none) fibers[first].previous = fiber;
  first = fiber;
  return fiber;
}

FiberId Scheduler::launch(Frame& frame, Body owner, Launch how) {
  const Index fiber = create(frame, owner == Body{} ? 0 : owner_for(owner), none, how);
  unsafe_count += how.can_roll_back ? 0 : 1;
  append(unrun, {fiber, fibers[fiber].ticket});
  return {this, fibers[fiber].serial, fiber};
}

FiberId Scheduler::spawn(Frame& frame, bool keeps_result) {
  const Index fiber = create(frame, fibers[current].owner, current, {.keeps_result = keeps_result});
  has_chores_ = true;
  spawned_.push_back({fiber, fibers[fiber].ticket});
  return {this, fibers[fiber].serial, fiber};
}

bool Scheduler::was_cut_short(std::uint64_t serial) const {
  return serial / 64 < cut_short.size() && (cut_short[serial / 64] >> serial % 64 & 1) != 0;
}

void Scheduler::announce_end(Index fiber, bool finished) {
  const Ended ended{fibers[fiber].serial};
  if (!finished) {
    while (ended.serial / 64 >= cut_short.size()) append(cut_short, {});
    cut_short[ended.serial / 64] |= std::uint64_t{1} << ended.serial % 64;
  }
  offer(Channel::Kind::script, fiber, {&key_of<Ended>, &ended});
}

void Scheduler::destroy_frames(Index fiber) {
  while (Frame* frame = fibers[fiber].top) {
    Below* below = frame->below;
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
  unsafe_count -= f.can_roll_back ? 0 : 1;
  f.life = Life::free;
  ++f.ticket;
  f.next = std::exchange(free_fiber, fiber);
}

// Leaves first, with no recursion. Destructors may start and cancel scripts meanwhile.
void Scheduler::destroy_tree(Index root) {
  const Activation activation(*this);
  const Index outer = std::exchange(current, none);
  destroying_ = true;
  for (Index fiber = root; fiber != none;) {
    while (fibers[fiber].first_child != none) fiber = fibers[fiber].first_child;
    const bool had_ended = std::exchange(fibers[fiber].life, Life::doomed) == Life::done;
    destroy_frames(fiber);
    if (!had_ended) announce_end(fiber, false);
    release(fiber);
    fiber = fiber == root ? none : fibers[fiber].parent;
  }
  destroying_ = false;
  current = outer;
}

void Scheduler::retire(Index fiber, bool finished) {
  const bool kept = finished && fibers[fiber].keeps_result && fibers[fiber].life == Life::live;
  fibers[fiber].life = Life::done;
  announce_end(fiber, finished);
  if (!kept) destroy_tree(fiber);
}

void Scheduler::cancel(Index fiber) {
  if (fibers[fiber].life == Life::doomed) return;
  Index inside = fibers[fiber].parent == current ? none : current;
  while (inside != none && inside != fiber) inside = fibers[inside].parent;
  if (inside == none && !destroying_) {
    destroy_tree(fiber);
    if (current == none) bury_doomed();
    return;
  }
  // It is running, or a destructor is asking: it ends when that is over.
  has_chores_ = true;
  doomed_.push_back({this, fibers[fiber].serial, fiber});
  for (Index running = inside == none ? fiber : current;; running = fibers[running].parent) {
    if (fibers[running].life == Life::live) fibers[running].life = Life::doomed;
    if (running == fiber) break;
  }
}

void Scheduler::bury_doomed() {
  while (!doomed_.empty()) {
    const FiberId id = doomed_.back();
    doomed_.pop_back();
    if (holds(id)) destroy_tree(id.index);
  }
}

void Scheduler::cancel_owned(Index owner) {
  // Cancelling runs destructors, which may change the list, so it is copied first.
  const std::size_t floor = victims_.size();
  for (Index fiber = owners[owner].first; fiber != none; fiber = fibers[fiber].next)
    victims_.push_back({this, fibers[fiber].serial, fiber});
  while (victims_.size() > floor) {
    const FiberId id = victims_.back();
    victims_.pop_back();
    if (holds(id)) cancel(id.index);
  }
}

void Scheduler::clear() {
  for (bool again = true; std::exchange(again, false);) {
    for (Index fiber = 0; fiber < fibers.size(); ++fiber) {
      if (fibers[fiber].life == Life::free || fibers[fiber].parent != none) continue;
      cancel(fiber);
      again = true;
    }
  }
}

void Scheduler::retime(Index owner, bool paused, float time_scale) {
  const OwnerRecord old = owners[owner];
  if (paused == old.paused && time_scale == old.time_scale) return;
  owners[owner].paused = paused;
  owners[owner].time_scale = time_scale;
  for (Index fiber = owners[owner].first; fiber != none; fiber = next_in_tree(fiber)) {
    Fiber& f = fibers[fiber];
    if (f.life != Life::live || fiber == current) continue;
    if (f.held && !paused) {
      f.held = false;
      append(f.waiting == Waiting::step || f.waiting == Waiting::predicate ? next_step : woken,
             {fiber, f.ticket});
      next_step_unsorted = true;
    } else if (f.waiting == Waiting::time && !f.held) {
      const std::uint32_t left = old.paused ? f.due : f.due - static_cast<std::uint32_t>(step);
      if (left == 0) continue;  // already woken
      ++f.ticket;
      set_timer(fiber, static_cast<std::uint64_t>(std::max(
                           1.0, std::ceil(double{old.time_scale} * left / time_scale - 1e-3))));
    }
  }
}

Index Scheduler::next_in_tree(Index fiber) const {
  if (fibers[fiber].first_child != none) return fibers[fiber].first_child;
  while (fibers[fiber].next == none && fibers[fiber].parent != none) fiber = fibers[fiber].parent;
  return fibers[fiber].next;
}

}  // namespace jounce::inner
