// Running a step again to find what does not roll back.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>
module jounce.script;

import jounce.check;
import jounce.arena;
import :scheduler;
import :scripting;

// There only in a program with AddressSanitizer. Only ELF lets a symbol be missing.
#ifdef __ELF__
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier)
extern "C" [[gnu::weak]] int __sanitizer_get_ownership(const volatile void* pointer);
#endif

namespace jounce {
namespace {

using inner::Scripting;

using rewinding::Arena;

struct Outcome {
  std::vector<scripting::Digest> digests;
  Arena::Image frames{};
};

Outcome outcome_of(const World& world) {
  Outcome outcome{scripting::digests_of(world)};
  if (const auto* scripting = world.find_behavior<Scripting>())
    scripting->schedulers[inner::in_rollback].arena.save(outcome.frames);
  // Their memory must be free to be handed out again.
  outcome.frames.guests.clear();
  return outcome;
}

const void* word_at(const Arena::Image& image, std::size_t offset) {
  const void* word = nullptr;
  if (offset + sizeof word <= image.bytes.size())
    std::memcpy(static_cast<void*>(&word), &image.bytes[offset], sizeof word);
  return word;
}

bool could_be_heap(const void* word) {
  const auto address = reinterpret_cast<std::uintptr_t>(word);
  constexpr std::uintptr_t lowest_mapped = 0x10000;  // systems keep the first 64 KiB unmapped
  constexpr std::uintptr_t heap_alignment = 8;
  if (address < lowest_mapped || address % heap_alignment != 0) return false;
#ifdef __ELF__
  if (__sanitizer_get_ownership != nullptr) return __sanitizer_get_ownership(word) != 0;
#endif
  return true;
}

// A script that has a guest may point into what that owns, which is new in each run but no leak.
// Only the heap guard can judge such a script.
const void* first_without_guest(const inner::Scheduler& scheduler, const Arena::Image& image,
                                const std::vector<std::size_t>& suspects) {
  const Arena& arena = scheduler.arena;
  const auto fiber_at = [&](std::size_t at) {
    return scheduler.frame_below(arena.address_of(image, at)).first;
  };
  std::vector<inner::Index> hosts;
  bool inside = false;
  for (std::size_t at = 0; at < image.bytes.size(); at += sizeof(void*)) {
    const bool covered = arena.guests.cover(arena.address_of(image, at));
    if (covered && !inside) hosts.push_back(fiber_at(at));
    inside = covered;
  }
  for (const std::size_t at : suspects) {
    if (std::ranges::find(hosts, fiber_at(at)) == hosts.end()) return arena.address_of(image, at);
  }
  return nullptr;
}

// A restore runs no destructors, so memory that a frame owns is never given back, and each run gets
// a new address for it. Memory that the step freed is soon handed out again.
const void* word_that_leaks(const inner::Scheduler& scheduler, std::vector<Arena::Image> runs,
                            FunctionRef<Outcome()> run_again) {
  // A word that is new in each of this many runs is taken for a leak, and not for a busy allocator.
  constexpr std::size_t enough_runs = 12;
  std::vector<std::size_t> suspects;
  for (std::size_t at = 0; at < runs.back().bytes.size(); at += sizeof(void*))
    suspects.push_back(at);
  for (;; runs.push_back(run_again().frames)) {
    std::erase_if(suspects, [&](std::size_t at) {
      const void* last = word_at(runs.back(), at);
      const auto same = [&](const auto& run) { return word_at(run, at) == last; };
      return std::ranges::count_if(runs, same) > 1 || !could_be_heap(last) ||
             scheduler.arena.guests.cover(scheduler.arena.address_of(runs.back(), at));
    });
    if (suspects.empty()) return nullptr;
    if (runs.size() == enough_runs) return first_without_guest(scheduler, runs.back(), suspects);
  }
}

}  // namespace

std::optional<Error> check_step(World& world) {
  const Snapshot before = world.snapshot();
  const auto run_again = [&] {
    world.restore(before);
    world.step();
    return outcome_of(world);
  };
  world.step();
  const Outcome first = outcome_of(world);
  const Outcome second = run_again();
  const std::string subject = join({"check_step: in step ", world.step_count(), ", "});
  if (auto* scripting = world.find_behavior<Scripting>()) {
    const inner::Scheduler& scheduler = scripting->schedulers[inner::in_rollback];
    const void* word = scheduler.arena.scrubs
                           ? scripting->word_that_holds_heap()
                           : word_that_leaks(scheduler, {first.frames, second.frames}, run_again);
    if (word != nullptr) return Error(subject + scheduler.heap_holder(word));
  }
  const auto differs = std::ranges::mismatch(first.digests, second.digests).in1;
  if (differs == first.digests.end()) return std::nullopt;
  return Error(subject + differs->name + " came out differently the second time");
}

}  // namespace jounce
