// Running a step again to find what does not roll back.
module;
#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <source_location>
#include <string>
#include <variant>
#include <vector>
module jounce.script;

import jounce.check;
import :arena;
import :scheduler;
import :scripting;

// There only in a program with AddressSanitizer.
extern "C" [[gnu::weak]] int __sanitizer_get_ownership(  // NOLINT(bugprone-reserved-identifier)
    const volatile void* pointer);

namespace jounce {
namespace {

using inner::Scripting;

/// A part of the world, and its hash.
struct Digest {
  std::string name;
  std::uint64_t hash;

  bool operator==(const Digest&) const = default;
};

struct Outcome {
  std::vector<Digest> digests;
  inner::Arena::Image frames;
};

/// Causes come before their likely consequences.
Outcome outcome_of(const World& world) {
  Outcome outcome;
  const auto add = [&](std::string name, FunctionRef<void(Hasher&)> contents) {
    Hasher hasher;
    contents(hasher);
    outcome.digests.push_back({std::move(name), hasher.value()});
  };
  const auto* scripting = world.find_behavior<Scripting>();
  if (scripting != nullptr) {
    scripting->schedulers[inner::in_rollback].arena.save(outcome.frames);
    for (const inner::StateRecord& state : scripting->states) {
      if (state.generation % 2 == 0) continue;
      add(join({"the State<", state.type->name, "> of ", inner::owner_name(state.owner)}),
          [&](Hasher& h) { state.type->hash(h, state.value); });
    }
  }
  for (const Body body : world.bodies()) {
    add(inner::owner_name(body), [&](Hasher& h) {
      h.add(body.id(), body.position(), body.angle(), body.velocity(), body.angular_velocity());
    });
  }
  for (const Behavior* behavior : world.behaviors()) {
    add(behavior == scripting ? "the scripts or the input"
                              : join({"the behavior ", behavior->name()}),
        [&](Hasher& h) { behavior->hash(h); });
  }
  add("the events", [&](Hasher& h) {
    for (const Event& event : world.events()) h.add(event.index());
  });
  add("the shapes, joints or contacts", [&](Hasher& h) { h.add(world.state_hash()); });
  return outcome;
}

const void* word_at(const inner::Arena::Image& image, std::size_t offset) {
  const void* word = nullptr;
  if (offset + sizeof word <= image.bytes.size())
    std::memcpy(static_cast<void*>(&word), &image.bytes[offset], sizeof word);
  return word;
}

bool could_be_heap(const void* word) {
  const auto address = reinterpret_cast<std::uintptr_t>(word);
  constexpr std::uintptr_t lowest_mapped = 0x10000;  // systems keep the first 64 KiB unmapped
  constexpr std::uintptr_t heap_alignment = 8;
  return address >= lowest_mapped && address % heap_alignment == 0 &&
         (__sanitizer_get_ownership == nullptr || __sanitizer_get_ownership(word) != 0);
}

// A restore runs no destructors, so memory that a frame owns is never given back, and each run gets
// a new address for it. Memory that the step freed is soon handed out again.
std::optional<std::size_t> offset_of_heap_pointer(std::vector<inner::Arena::Image> runs,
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
      return std::ranges::count_if(runs, same) > 1 || !could_be_heap(last);
    });
    if (suspects.empty()) return std::nullopt;
    if (runs.size() == enough_runs) return suspects.front();
  }
}

/// Blames the frame that begins nearest below the address.
std::string holder_of(const inner::Scheduler& scheduler, const void* address) {
  const void* nearest = nullptr;
  std::string text = "a State or a script keeps heap memory";
  for (const inner::Fiber& fiber : scheduler.fibers) {
    if (fiber.state == inner::FiberState::free) continue;
    for (const inner::Frame* frame = fiber.top; frame != nullptr; frame = caller_of(*frame)) {
      const void* start = frame->handle.address();
      if (std::less()(address, start) || std::less()(start, nearest)) continue;
      nearest = start;
      text = join({"a script of ", inner::owner_name(scheduler.owners[fiber.owner].body),
                   " keeps heap memory across a wait", inner::stack_text({frame->where}, 1)});
    }
  }
  return text;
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
  if (const auto at = offset_of_heap_pointer({first.frames, second.frames}, run_again)) {
    const inner::Scheduler& scheduler =
        world.find_behavior<Scripting>()->schedulers[inner::in_rollback];
    return Error(subject + holder_of(scheduler, scheduler.arena.address_of(second.frames, *at)));
  }
  const auto differs = std::ranges::mismatch(first.digests, second.digests).in1;
  if (differs == first.digests.end()) return std::nullopt;
  return Error(subject + differs->name + " came out differently the second time");
}

}  // namespace jounce
