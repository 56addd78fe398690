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
namespace {

std::size_t page_of(std::uint64_t serial) {
  constexpr std::uint64_t serials_in_a_page = 512;
  return static_cast<std::size_t>(serial / serials_in_a_page);
}

template <class T>
auto place_of(const std::vector<BySerial<T>>& list, std::uint64_t serial) {
  return std::ranges::lower_bound(list, serial, {}, &BySerial<T>::serial);
}

}  // namespace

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
                                                      Launch how, Journal* journal) {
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
                   .can_roll_back = how.can_roll_back,
                   .small_result = how.small_result,
                   .branch = how.branch,
                   .journaled = journal != nullptr};
  if (journal != nullptr) [[unlikely]] {
    journals.resize(std::max<std::size_t>(journals.size(), fiber + 1));
    journals[fiber] = journal;
  }
  if (first != none) fibers[first].previous = fiber;
  first = fiber;
  return fiber;
}

FiberId Scheduler::launch(Frame& frame, Body owner, Launch how, Journal* journal) {
  const Index fiber = create(frame, owner == Body{} ? 0 : owner_for(owner), none, how, journal);
  no_rollback_count += how.can_roll_back ? 0 : 1;
  append(unstarted, {fiber, fibers[fiber].epoch});
  return {this, fibers[fiber].serial, fiber};
}

FiberId Scheduler::spawn(Frame& frame, Launch how, Journal* journal) {
  const Index fiber = create(frame, fibers[current].owner, current, how, journal);
  if (backlog.follows(current)) backlog.inherit(fiber, current, how.branch);
  has_deferred_ = true;
  spawned_.push_back({fiber, fibers[fiber].epoch});
  return {this, fibers[fiber].serial, fiber};
}

Index Scheduler::revive(Frame& frame, std::uint64_t serial, Launch how, Journal* journal) {
  const std::uint64_t next = std::exchange(next_serial, serial);
  const Index fiber = create(frame, fibers[current].owner, current, how, journal);
  next_serial = next;
  return fiber;
}

Index Scheduler::revive_ended(Frame& frame, std::uint64_t serial, Body owner, bool has_result) {
  const bool owner_is_gone = owner != Body{} && !owner.valid();
  if (owner_is_gone) {
    stale_owners.push_back(static_cast<Index>(owners.size()));
    append(owners, {.body = owner});
  }
  auto* journal = static_cast<Journal*>(std::exchange(frame.below, nullptr));
  const std::uint64_t next = std::exchange(next_serial, serial);
  const Index fiber = create(frame, owner_is_gone ? stale_owners.back() : owner_for(owner), none,
                             {.keeps_result = has_result}, has_result ? journal : nullptr);
  next_serial = next;
  if (has_result) fibers[fiber].state = FiberState::done;
  return fiber;
}

void Scheduler::abandon(Index root) {
  fibers[root].state = FiberState::done;
  destroy_tree(root);
}

Index Scheduler::find(const FiberId& id) const {
  Index fiber = id.index;
  if (fiber == none) [[unlikely]] {
    const auto found = place_of(loaded, id.serial);
    if (found != loaded.end()) fiber = found->value;
  }
  const bool held = fiber < fibers.size() && fibers[fiber].serial == id.serial &&
                    fibers[fiber].state != FiberState::free;
  return held ? fiber : none;
}

const SmallResult* Scheduler::kept_result(std::uint64_t serial) const {
  if (page_of(serial) >= results.size()) return nullptr;
  const auto& page = results[page_of(serial)];
  const auto found = place_of(page, serial);
  return found != page.end() && found->serial == serial ? &found->value : nullptr;
}

void Scheduler::forget_result(std::uint64_t serial) {
  if (kept_result(serial) == nullptr) return;
  auto& page = results[page_of(serial)];
  page.erase(place_of(page, serial));
  if (page.empty()) page.shrink_to_fit();
}

void Scheduler::set_unfinished(std::uint64_t serial, bool value) {
  while (serial / word_bits >= unfinished.size()) append(unfinished, {});
  std::uint64_t& word = unfinished[static_cast<std::size_t>(serial / word_bits)];
  const std::uint64_t bit = std::uint64_t{1} << serial % word_bits;
  word = value ? word | bit : word & ~bit;
}

bool Scheduler::ended_unfinished(std::uint64_t serial) const {
  return serial / word_bits < unfinished.size() &&
         (unfinished[static_cast<std::size_t>(serial / word_bits)] >> serial % word_bits & 1) != 0;
}

void Scheduler::notify_end(Index fiber, bool finished) {
  const Fiber& f = fibers[fiber];
  if (!finished) set_unfinished(f.serial, true);
  if (backlog.follows(fiber)) {
    const bool awaited = f.branch || (finished && f.parent != none &&
                                      fibers[f.parent].waiting == WaitReason::script);
    backlog.hand_back(fiber, awaited ? f.parent : none);
  }
  if (listeners.empty()) return;
  if (before_physics_ && !finished && !owner_alive(f)) return unannounced_.push_back(f.serial);
  dispatch(end_of(f.serial), {}, none);
}

void Scheduler::end_physics() {
  before_physics_ = false;
  for (const std::uint64_t serial : unannounced_) dispatch(end_of(serial), {}, none);
  unannounced_.clear();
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
/// The world may never end, so of its scripts only the result is kept, where that is enough.
void Scheduler::complete(Index fiber, bool finished) {
  const bool kept =
      finished && fibers[fiber].keeps_result && fibers[fiber].state == FiberState::live;
  fibers[fiber].state = FiberState::done;
  notify_end(fiber, finished);
  const Fiber& f = fibers[fiber];
  const bool result_alone = kept && f.small_result && f.can_roll_back && !f.journaled &&
                            f.parent == none && owners[f.owner].is_world;
  if (result_alone) {
    results.resize(std::max(results.size(), page_of(f.serial) + 1));
    auto& page = results[page_of(f.serial)];
    page.insert(place_of(page, f.serial), {f.serial, static_cast<SmallPromise*>(f.top)->result});
  }
  if (!kept || result_alone) destroy_tree(fiber);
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
    if (find(id) != none) destroy_tree(id.index);
  }
}

void Scheduler::cancel_owned(Index owner) {
  if (owners[owner].is_world) results.clear();
  // Cancelling runs destructors, which may change the list, so it is copied first.
  const std::size_t floor = cancel_stack_.size();
  for (Index fiber = owners[owner].first; fiber != none; fiber = fibers[fiber].next)
    cancel_stack_.push_back({this, fibers[fiber].serial, fiber});
  while (cancel_stack_.size() > floor) {
    const FiberId id = cancel_stack_.back();
    cancel_stack_.pop_back();
    if (find(id) != none) cancel(id.index);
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
      f.due = static_cast<std::uint32_t>(step);
      append(
          f.waiting == WaitReason::step || f.waiting == WaitReason::predicate ? next_step : woken,
          {fiber, f.epoch});
      next_step_unsorted = true;
    } else if (f.waiting == WaitReason::time && !f.wake_pending) {
      const std::uint32_t left = old.paused ? f.due : f.due - static_cast<std::uint32_t>(step);
      if (left == 0) {  // already woken
        f.due = paused ? 0 : static_cast<std::uint32_t>(step);
        continue;
      }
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
