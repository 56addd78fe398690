module;
#include <algorithm>
#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :effect_log;
import :heap_watch;
import :scheduler;
import :scripting;

namespace jounce::inner {

Scripting::Scripting(World& home)
    : schedulers{Scheduler(home, failures), Scheduler(home, failures)} {
  // Scripts go first in a step, so that what they decide is there for the other behaviors.
  constexpr int before_other_behaviors = 1000;
  set_priority(before_other_behaviors);
  schedulers[in_rollback].arena.scrubs = heap_is_guarded();
}

Scripting& Scripting::of(World& world) {
  auto* found = world.find_behavior<Scripting>();
  return found != nullptr ? *found : world.add_behavior<Scripting>(world);
}

void Scripting::before_step(World& world) {
  resimulating_ = world.step_count() <= newest_step;
  newest_step = std::max(newest_step, world.step_count());
  effects.settle();
  latch_inputs();
  for (std::size_t i = 0; i < schedulers_running(); ++i)
    schedulers[i].begin_step(world.step_time());
  run_phase(true);
}

void Scripting::after_step(World& world) {
  for (std::size_t i = 0; i < schedulers_running(); ++i) {
    schedulers[i].end_physics();
    post_events(schedulers[i], world);
  }
  for (const BodyRemoved& removed : world.events<BodyRemoved>()) {
    for (Scheduler& scheduler : schedulers) scheduler.remove_owner(removed.body);
    release_states(removed.body.index());
  }
  run_phase(false);
  report_failures();
}

void Scripting::run_phase(bool inputs_too) {
  // What scripts emit from here on waits for the next phase, so a phase always ends.
  std::swap(delivering_, signals);
  for (std::size_t i = 0; i < schedulers_running(); ++i) {
    Scheduler& scheduler = schedulers[i];
    const Index first_for_new = scheduler.backlog.size();
    if (!scheduler.listeners.empty() || !scheduler.unstarted.empty()) {
      if (inputs_too) post_inputs(scheduler);
      for (const Signals::Entry& entry : delivering_.entries) {
        scheduler.post({.type = entry.type,
                        .notification = {&delivering_.payloads[entry.first]},
                        .subject = entry.channel,
                        .too_late = entry.stamp[i]});
      }
    }
    scheduler.run_phase(first_for_new);
  }
  delivering_.entries.clear();
  delivering_.payloads.clear();
}

void Scripting::report_failures() {
  if (failures.empty()) return;
  const std::vector<ScriptError> all = std::exchange(failures, {});
  if (on_error) {
    for (const ScriptError& failure : all) on_error(failure);
    return;
  }
  std::string message;
  for (const ScriptError& failure : all)
    message += join({message.empty() ? "" : "\n", failure.what()});
#ifdef __cpp_exceptions
  if (world().settings().on_error == nullptr)
    throw ScriptError(message, all.front().owner(), all.front().cause());
#endif
  world().raise(Error(message));
}

void Scripting::removed(World&) {
  // A destructor in one may start a script in the other.
  for (int round = 0; round < 2; ++round) {
    for (Scheduler& scheduler : schedulers) scheduler.clear();
  }
}

void Scripting::hash(Hasher& hasher) const {
  for (const InputRecord& input : inputs)
    hasher.add(input.pending, input.press_pending, input.release_pending, input.value,
               input.press_step);
  for (const StateRecord& state : states) {
    hasher.add(state.generation);
    if (state.generation % 2 == 1) state.type->hash(hasher, state.value);
  }
  for (const Signals::Entry& entry : signals.entries)
    entry.type->hash(hasher, &signals.payloads[entry.first]);
  hash_scripts(hasher, schedulers[in_rollback]);
}

void Scripting::save_image(Image& image) const {
  const Scheduler& scheduler = schedulers[in_rollback];
  image.shared = *this;
  image.scheduler.state = scheduler;
  scheduler.arena.save(image.scheduler.arena);
  scheduler.heap.save(image.scheduler.heap);
}

void Scripting::restore_image(const Image& image) {
  Scheduler& scheduler = schedulers[in_rollback];
  static_cast<SharedState&>(*this) = image.shared;
  static_cast<SchedulerState&>(scheduler) = image.scheduler.state;
  scheduler.arena.restore(image.scheduler.arena);
  scheduler.heap.restore(image.scheduler.heap);
}

std::optional<Error> Scripting::snapshot(std::any& slot) const {
  if (rehearsing) return std::nullopt;
  const Scheduler& scheduler = schedulers[in_rollback];
  if (auto error = scheduler.snapshot_error()) return error;
  if (const void* word = scheduler.arena.scrubs ? of(world()).word_that_holds_heap() : nullptr) {
    return Error(join({"World::snapshot: ", scheduler.heap_holder(word),
                       "\nThat cannot be rolled back. Use scripting::Vector, String or Map, or let "
                       "it go before the wait."}));
  }
  auto* image = std::any_cast<Image>(&slot);
  save_image(image != nullptr ? *image : slot.emplace<Image>());
  return std::nullopt;
}

void Scripting::restore(const std::any& slot) {
  if (rehearsing) return;
  // Restoring runs no destructors, except those of scripts that no snapshot can hold.
  Scheduler& scheduler = schedulers[in_rollback];
  for (Index fiber = 0; scheduler.no_rollback_count > 0 && fiber < scheduler.fibers.size();
       ++fiber) {
    if (scheduler.fibers[fiber].state != FiberState::free && !scheduler.fibers[fiber].can_roll_back)
      scheduler.cancel(fiber);
  }
  slot.has_value() ? restore_image(*std::any_cast<Image>(&slot)) : restore_image(Image{});
  effects.undo_from(effects_emitted);
}

}  // namespace jounce::inner
