// Whether a script owns a heap block whose address is in its frame. It may only have lent or given
// the block away, since a compiler leaves dead temporaries in frames. So the script is ended, to
// see what that frees, and then rolled back. Each place in each wait is tried once.
module;
#include <algorithm>
#include <any>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <source_location>
#include <span>
#include <tuple>
#include <vector>
module jounce.script;

import jounce.check;
import :heap_watch;
import :progress;
import :scheduler;
import :scripting;

namespace jounce::inner {

std::set<const void*> Scripting::blocks_owned_by(const std::set<std::uint64_t>& orders,
                                                 std::span<const HeapWatch::Suspect> suspects) {
  Scheduler& scheduler = schedulers[in_rollback];
  rehearsing = true;
  const Finally go_on([&] { rehearsing = false; });
  const Snapshot physics = world().snapshot();
  Image scripts;
  save_image(scripts);
  std::vector<std::vector<std::byte>> contents;
  for (const HeapWatch::Suspect& suspect : suspects)
    contents.emplace_back(suspect.block.begin(), suspect.block.end());

  std::vector<void*> freed;
  scheduler.heap.spared = &freed;
  for (Index fiber = 0; fiber < scheduler.fibers.size(); ++fiber) {
    const Fiber& f = scheduler.fibers[fiber];
    if (f.state != FiberState::free && orders.contains(f.serial)) abandon(scheduler, fiber);
  }
  scheduler.heap.spared = nullptr;

  // One that it shares is not freed, but its count of owners changes.
  std::set<const void*> owned(freed.begin(), freed.end());
  for (std::size_t i = 0; i < suspects.size(); ++i) {
    if (std::ranges::equal(contents[i], suspects[i].block)) continue;
    owned.insert(suspects[i].block.data());
    std::ranges::copy(contents[i], suspects[i].block.begin());
  }
  restore_image(scripts);
  world().restore(physics);
  return owned;
}

const void* Scripting::word_that_holds_heap() {
  Scheduler& scheduler = schedulers[in_rollback];
  std::vector<HeapWatch::Suspect> untried;
  std::vector<FramePlace> places;
  std::set<std::uint64_t> orders;
  for (const HeapWatch::Suspect& suspect : scheduler.heap.audit()) {
    const auto [fiber, frame] = scheduler.frame_below(suspect.word);
    if (frame == nullptr) continue;
    const FramePlace place{frame->where.function_name(), frame->where.line(), frame->where.column(),
                           reinterpret_cast<std::uintptr_t>(suspect.word) -
                               reinterpret_cast<std::uintptr_t>(frame->handle.address())};
    if (const auto known = owning_places_.find(place); known != owning_places_.end()) {
      if (known->second) return suspect.word;
      continue;
    }
    untried.push_back(suspect);
    places.push_back(place);
    orders.insert({suspect.order, scheduler.fibers[fiber].order});
  }
  if (untried.empty()) return nullptr;

  const std::set<const void*> owned = blocks_owned_by(orders, untried);
  const void* word = nullptr;
  for (std::size_t i = 0; i < untried.size(); ++i) {
    const bool owns = owned.contains(untried[i].block.data());
    owning_places_[places[i]] |= owns;
    if (owns && word == nullptr) word = untried[i].word;
  }
  return word;
}

}  // namespace jounce::inner
