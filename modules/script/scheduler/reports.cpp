// The order of fibers, and describing them.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :scheduler;

namespace jounce::inner {
namespace {

constexpr std::array<std::string_view, static_cast<std::size_t>(WaitReason::nothing) + 1>
    wait_names{"its first step",
               "the next step",
               "a timer",
               "a predicate",
               "a collision",
               "a contact to end",
               "a hit",
               "a sensor entry",
               "a sensor exit",
               "a body to sleep",
               "a body to wake",
               "a body to be destroyed",
               "a joint to break",
               "a signal",
               "a press",
               "a release",
               "an axis to change",
               "another script",
               "its branches",
               "its inbox",
               "nothing"};

/// Frames that only carry out `race`, `until` and the like are left out of what users see.
bool is_library_frame(const std::source_location& where) {
  const std::string_view file = where.file_name();
  return file.ends_with("script/waits/combinators.cppm") ||
         file.ends_with("script/waits/time.cppm") || file.ends_with("script/input/input.cpp");
}

}  // namespace

std::string owner_name(Body owner) {
  if (owner == Body{}) return "the world";
  if (owner.valid() && !owner.name().empty()) return join({"body \"", owner.name(), "\""});
  return join({"body ", owner.index()});
}

std::string stack_text(const std::vector<std::source_location>& stack, int indent) {
  std::string text;
  for (const std::source_location& where : stack) {
    text += join({"\n", std::string(2 * static_cast<std::size_t>(indent), ' '), "at ",
                  where.file_name(), ":", where.line(), " in ", where.function_name()});
  }
  return text;
}

// Scripts go in order of start; within one, a parent goes before its branches, and they in order.
bool Scheduler::before(Index a, Index b) const {
  if (fibers[a].order != fibers[b].order) return fibers[a].order < fibers[b].order;
  // A parent is older than its children, so the younger of two is never the other's ancestor.
  while (fibers[a].parent != fibers[b].parent) {
    const bool a_is_deeper = fibers[b].parent == none ||
                             (fibers[a].parent != none &&
                              fibers[fibers[a].parent].serial > fibers[fibers[b].parent].serial);
    Index& deeper = a_is_deeper ? a : b;
    deeper = fibers[deeper].parent;
    if (a == b) return !a_is_deeper;
  }
  return fibers[a].serial < fibers[b].serial;
}

void Scheduler::append_stack(Index fiber, std::vector<std::source_location>& stack,
                             std::size_t most) const {
  for (; fiber != none; fiber = fibers[fiber].parent) {
    for (const Frame* frame = fibers[fiber].top; frame != nullptr; frame = caller_of(*frame)) {
      if (stack.size() == most) return;
      if (!is_library_frame(frame->where)) stack.push_back(frame->where);
    }
  }
}

void Scheduler::describe(std::vector<ScriptInfo>& list) const {
  std::vector<Index> live;
  for (Index fiber = 0; fiber < fibers.size(); ++fiber) {
    if (fibers[fiber].state == FiberState::live && owner_alive(fibers[fiber]))
      live.push_back(fiber);
  }
  std::ranges::sort(live, [&](Index a, Index b) { return before(a, b); });
  for (const Index fiber : live) {
    const Fiber& f = fibers[fiber];
    const OwnerRecord& owner = owners[f.owner];
    const WaitReason waiting = fiber == current ? WaitReason::nothing : f.waiting;
    ScriptInfo info{.owner = owner.body,
                    .waiting_for = wait_names[static_cast<std::size_t>(waiting)],
                    .paused = owner.paused};
    for (Index above = f.parent; above != none; above = fibers[above].parent) ++info.depth;
    for (const Frame* frame = f.top; frame != nullptr; frame = caller_of(*frame)) {
      if (!is_library_frame(frame->where)) info.stack.push_back(frame->where);
    }
    if (fiber != current) info.steps_left = steps_left(f);
    list.push_back(info);
  }
}

std::pair<Index, const Frame*> Scheduler::frame_below(const void* word) const {
  std::pair<Index, const Frame*> nearest{none, nullptr};
  for (Index fiber = 0; fiber < fibers.size(); ++fiber) {
    if (fibers[fiber].state == FiberState::free) continue;
    for (const Frame* frame = fibers[fiber].top; frame != nullptr; frame = caller_of(*frame)) {
      if (!std::less<const void*>()(word, frame->handle.address()) &&
          std::less()(nearest.second, frame))
        nearest = {fiber, frame};
    }
  }
  return nearest;
}

std::string Scheduler::heap_holder(const void* word) const {
  const auto [fiber, frame] = frame_below(word);
  if (frame == nullptr) return "a State or a script keeps heap memory";
  std::vector stack{frame->where};
  if (is_library_frame(frame->where)) append_stack(fiber, stack, 2);
  return join({"a script of ", owner_name(owners[fibers[fiber].owner].body),
               " keeps heap memory across a wait", stack_text({stack.back()}, 1)});
}

std::optional<Error> Scheduler::snapshot_error() const {
  if (no_rollback_count == 0) return std::nullopt;
  const auto& culprit = *std::ranges::find_if(
      fibers, [](const Fiber& f) { return f.state != FiberState::free && !f.can_roll_back; });
  return Error(join({"World::snapshot: a script of ", owner_name(owners[culprit.owner].body),
                     " has an argument or a capture that is not plain data, so it cannot be rolled "
                     "back; change that, or use start_outside_rollback",
                     stack_text({root_of(*culprit.top).where}, 1)}));
}

}  // namespace jounce::inner
