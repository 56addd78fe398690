module;
#include <cstdint>
#include <vector>
module jounce.script;

import :scheduler;
import :scripting;

namespace jounce::inner {
namespace {

void hash_journals(Hasher& hasher, const Journal* journal) {
  for (; journal != nullptr && journal->last != nullptr; journal = journal->last->callee()) {
    for (const Entry* entry = journal->last; entry != nullptr; entry = entry->previous)
      entry->hash(hasher);
  }
}

}  // namespace

// A sum, since a load puts the fibers in other places.
void hash_scripts(Hasher& hasher, const Scheduler& scheduler) {
  std::uint64_t sum = 0;
  for (Index index = 0; index < scheduler.fibers.size(); ++index) {
    const Fiber& fiber = scheduler.fibers[index];
    if (fiber.state != FiberState::live || !scheduler.owner_alive(fiber)) continue;
    const OwnerRecord& owner = scheduler.owners[fiber.owner];
    Hasher one;
    one.add(fiber.serial, fiber.waiting, scheduler.steps_left(fiber), owner.body.id(), owner.paused,
            owner.time_scale);
    if (const auto* closure = static_cast<const Closure*>(root_of(*fiber.top).below))
      closure->type->hash(one, *closure);
    hash_journals(one, scheduler.journal_of(index));
    sum += one.value();
  }
  hasher.add(sum);
}

}  // namespace jounce::inner
