// The functions through which templates and users reach the scheduler.
module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <functional>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import jounce.arena;
import :scheduler;
import :scripting;

namespace jounce {
namespace inner {
namespace {

Scheduler& inside_script(const char* what) {
  if (active() == nullptr)
    Error(join({what,
                ": this can only be done inside a script; to begin one, give its function to "
                "start()"}))
        .raise();
  return *active();
}

const Fiber* fiber_of(const FiberId& id) {
  const Index fiber = id.scheduler != nullptr ? id.scheduler->find(id) : none;
  return fiber != none ? &id.scheduler->fibers[fiber] : nullptr;
}

}  // namespace

void* allocate(std::size_t size) {
  return inside_script("Calling a script or filling a ScriptList").arena.allocate(size);
}

void deallocate(void* block, std::size_t size) noexcept {
  if (block != nullptr) rewinding::Arena::deallocate(block, size);
}

void wait_steps(std::uint64_t steps) {
  steps == 0 ? resume_now() : active()->set_timer(active()->current, steps);
}

void wait_seconds(float seconds) {
  Scheduler& s = *active();
  // A float's error grows with its size, so a long delay needs a relative tolerance as well.
  constexpr double relative_tolerance = 1e-6;
  const double exact = double{seconds} * s.world.settings().step_rate /
                       s.owners[s.fibers[s.current].owner].time_scale;
  wait_steps(static_cast<std::uint64_t>(
      std::max(1.0, std::ceil(exact * (1 - relative_tolerance) - step_tolerance))));
}

void wait_for_branches() { active()->fibers[active()->current].waiting = WaitReason::branches; }

void call(Frame& callee) {
  callee.below = std::exchange(active()->fibers[active()->current].top, &callee);
  resume_now();
}

World& world_of(Body body) { return replaying() && !body.valid() ? active()->world : body.world(); }

rewinding::Arena* arena_round(void* address) { return rewinding::home_of(address); }

rewinding::Arena* arena_near(void* address) {
  rewinding::Arena* home = rewinding::home_of(address);
  return home == nullptr && active() != nullptr ? &active()->arena : home;
}

void rethrow() { active()->rethrow(); }

void note_exception() { active()->note_exception(); }

void Listener::join(const Channel& channel) {
  inside_script("Making an Inbox").link(*this, channel);
}
void Listener::wait(WaitReason what) { active()->wait_on(*this, what); }

void Listener::leave() {
  if (scheduler_ != nullptr) scheduler_->unlink(*this);
}

void Listener::catch_up() { scheduler_->catch_up(*this); }

void Listener::consume() {
  if (scheduler_ == nullptr) return;
  if (scheduler_->backlog.follows(scheduler_->current))
    scheduler_->backlog.consume(scheduler_->current);
  leave();
}

FiberId spawn(Frame& frame, Launch how, Journal* journal) {
  frame.below = nullptr;
  if (active() != nullptr && active()->current != none) return active()->spawn(frame, how, journal);
  frame.handle.destroy();
  Error("spawn: it can only be called by a running script").raise();
}

void cancel(const FiberId& id) {
  if (id.scheduler == nullptr || replaying()) return;
  const Index fiber = id.scheduler->find(id);
  fiber != none ? id.scheduler->cancel(fiber) : id.scheduler->forget_result(id.serial);
}

bool running(const FiberId& id) {
  const Fiber* fiber = fiber_of(id);
  return fiber != nullptr && fiber->state == FiberState::live && id.scheduler->owner_alive(*fiber);
}

bool finished(const FiberId& id) {
  if (id.scheduler == nullptr || id.serial >= id.scheduler->next_serial) return false;
  const Fiber* fiber = fiber_of(id);
  return fiber != nullptr ? fiber->state == FiberState::done
                          : !id.scheduler->ended_unfinished(id.serial);
}

Frame* result_frame(const FiberId& id) {
  const Fiber* fiber = fiber_of(id);
  return fiber != nullptr && fiber->state == FiberState::done ? fiber->top : nullptr;
}

const SmallResult* kept_result(const FiberId& id) {
  return id.scheduler != nullptr ? id.scheduler->kept_result(id.serial) : nullptr;
}

Channel channel_of(const FiberId& id) {
  if (id.scheduler != active() && !replaying()) {
    active()->world.raise(Error(
        "co_await: the script is of another world, or only one of the two is outside rollback"));
  }
  return {&active()->world, end_of(id.serial)};
}

StartScope::StartScope(World& world, Body owner, bool rolls_back)
    : scheduler_(&Scripting::of(world).schedulers[rolls_back ? in_rollback : outside_rollback]),
      outer_(std::exchange(active(), scheduler_)),
      owner_(owner) {}

StartScope::~StartScope() {
  if (closure != nullptr) closure->type->destroy(closure);
  active() = outer_;
}

FiberId StartScope::launch(Frame& frame, Launch how) {
  const auto* journal = static_cast<const Journal*>(frame.below);
  Journal* kept = journal != nullptr && journal->type->version >= 0 ? arm(frame) : nullptr;
  frame.below = std::exchange(closure, nullptr);
  return scheduler_->launch(frame, owner_, how, kept);
}

void queue_signal(World& world, Body target, const SignalType& type, const void* payload,
                  std::size_t size) {
  Scripting& scripting = Scripting::of(world);
  Signals& signals = scripting.signals;
  const std::size_t first = signals.payloads.size();
  signals.entries.push_back({&type,
                             target.index(),
                             static_cast<Index>(first),
                             {scripting.schedulers[in_rollback].next_serial,
                              scripting.schedulers[outside_rollback].next_serial}});
  signals.payloads.resize(first + (size + sizeof(Signals::Block) - 1) / sizeof(Signals::Block));
  std::memcpy(&signals.payloads[first], payload, size);
}

}  // namespace inner

using inner::Scheduler;
using inner::Scripting;

scripting::Steps::Steps(int count) : count_(static_cast<std::uint32_t>(count)) {
  if (count < 0) Error(join({"steps: count is ", count, "; it must be at least 0"})).raise();
}

scripting::Delay::Delay(Seconds duration) : seconds_(duration.count()) {
  // Seconds. A timer counts 2^32 steps, which is two years at 60 Hz.
  constexpr float leap_year = 366.0f * 24 * 3600;
  Check("delay").non_negative("duration", seconds_, leap_year).enforce();
}

scripting::Steps steps(int count) { return scripting::Steps(count); }
scripting::Delay delay(Seconds duration) { return scripting::Delay(duration); }

void pause_scripts(Owner owner, bool paused) {
  const StandardFloats floats;
  if (inner::replaying()) return;
  for (Scheduler& scheduler : Scripting::of(owner.world()).schedulers) {
    const inner::Index record = scheduler.owner_for(owner.owning_body());
    scheduler.set_clock(record, paused, scheduler.owners[record].time_scale);
  }
}

void set_script_time_scale(Owner owner, float scale) {
  const StandardFloats floats;
  if (const auto error = Check("set_script_time_scale")
                             .within("scale", scale, inner::min_time_scale, inner::max_time_scale)
                             .error())
    owner.world().raise(*error);
  if (inner::replaying()) return;
  for (Scheduler& scheduler : Scripting::of(owner.world()).schedulers) {
    const inner::Index record = scheduler.owner_for(owner.owning_body());
    scheduler.set_clock(record, scheduler.owners[record].paused, scale);
  }
}

void cancel_scripts(Owner owner) {
  if (inner::replaying()) return;
  for (Scheduler& scheduler : Scripting::of(owner.world()).schedulers) {
    if (const inner::Index record = scheduler.find_owner(owner.owning_body());
        record != inner::none)
      scheduler.cancel_owned(record);
  }
}

std::vector<ScriptInfo> list_scripts(const World& world) {
  std::vector<ScriptInfo> list;
  if (const auto* scripting = world.find_behavior<Scripting>()) {
    for (const Scheduler& scheduler : scripting->schedulers) scheduler.describe(list);
  }
  return list;
}

std::string dump_scripts(const World& world) {
  std::string text;
  for (const ScriptInfo& info : list_scripts(world)) {
    text += std::string(2 * static_cast<std::size_t>(info.depth), ' ');
    text += info.depth == 0 ? join({"script of ", inner::owner_name(info.owner)}) : "branch";
    text += join({info.paused ? ", paused," : "", " waits for ", info.waiting_for});
    if (info.steps_left > 0) text += join({" (", info.steps_left, " steps left)"});
    text += inner::stack_text(info.stack, info.depth + 1) + "\n";
  }
  return text;
}

ScriptError::ScriptError(const std::string& message, Body owner, std::exception_ptr cause)
    : Error(message), owner_(owner), cause_(std::move(cause)) {}

void on_script_error(World& world, std::function<void(const ScriptError&)> handler) {
  Scripting::of(world).on_error = std::move(handler);
}

}  // namespace jounce
