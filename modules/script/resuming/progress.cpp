// A script's tape is [compiler, fiber*], parents first; a fiber is [overdue, frame*], outermost
// first, as far as they keep journals and have begun; a frame is [version, entry*].
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <set>
#include <source_location>
#include <span>
#include <string>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :progress;
import :rehearsal;
import :scheduler;
import :scripting;
import :tape;

namespace jounce::inner {
namespace {

/// For a wait over several lines, Clang gives the first and GCC a later one.
#ifdef __clang__
constexpr int this_compiler = 1;
#else
constexpr int this_compiler = 2;
#endif

/// A problem, with the place where a fiber stands.
std::string located(const Scheduler& scheduler, Index fiber, const Error& problem) {
  constexpr std::size_t max_depth = 8;
  std::vector<std::source_location> stack;
  scheduler.append_stack(fiber, stack, max_depth);
  return problem.what() + stack_text(stack, 2);
}

void write_frame(Archive& tape, const Journal& journal) {
  if (journal.flaw == Journal::Flaw::too_long)
    return tape.fail(
        join({"it has passed ", max_journal_length, " waits and actions; give its loop a Loop"}));
  if (journal.flaw == Journal::Flaw::outlived_round)
    return tape.fail("a child or an inbox has outlived the round of a Loop that made it");
  std::vector<Entry*> entries;
  for (Entry* entry = journal.last; entry != nullptr; entry = entry->previous)
    entries.push_back(entry);
  int version = journal.type->version;
  tape(version);
  for (Entry* entry : entries | std::views::reverse)
    tape.record([&] { archive_entry(tape, *entry); });
}

const Journal* callee_of(const Journal& journal) {
  return journal.last != nullptr ? journal.last->callee() : nullptr;
}

/// A pause kept it from beginning in its phase, so it will not hear what is queued when it does.
bool is_overdue(const Scheduler& scheduler, Index index) {
  const Fiber& fiber = scheduler.fibers[index];
  const auto wakes_it = [&](Wakeup one) { return one.fiber == index && one.epoch == fiber.epoch; };
  return fiber.waiting == WaitReason::start &&
         (fiber.wake_pending || std::ranges::any_of(scheduler.woken, wakes_it));
}

void write_fiber(Archive& tape, Scheduler& scheduler, Index fiber) {
  bool overdue = is_overdue(scheduler, fiber);
  tape(overdue);
  const Activation activation(scheduler);
  scheduler.current = fiber;
  for (const Journal* journal = scheduler.journal_of(fiber);
       journal != nullptr && journal->stage == Journal::Stage::begun && !tape.error();
       journal = callee_of(*journal))
    tape.record([&] { write_frame(tape, *journal); });
  scheduler.current = none;
}

void replay_frame(Archive& tape, Scheduler& scheduler, Index fiber, const Journal* journal) {
  int version = 0;
  tape(version);
  if (journal == nullptr) return tape.fail("it is not Resumable where it was");
  if (version != journal->type->version)
    return tape.fail(join({"its version is ", journal->type->version, ", and was ", version}));
  if (tape.error()) return;
  scheduler.replay(fiber, tape);
  if (tape.record([] {})) tape.fail("it waits before it comes to where it was");
}

void replay_fiber(Archive& tape, Scheduler& scheduler, Index fiber) {
  ++scheduler.fibers[fiber].epoch;  // a root is no longer among those that are yet to begin
  const Journal* journal = scheduler.journal_of(fiber);
  bool overdue = false, waits = false;
  tape(overdue);
  while (!waits && !tape.error()) {
    const Frame* frame = scheduler.fibers[fiber].top;
    if (!tape.record([&] { replay_frame(tape, scheduler, fiber, journal); })) break;
    waits = scheduler.fibers[fiber].top == frame;
    journal = journal != nullptr ? callee_of(*journal) : nullptr;
  }
  if (!waits)
    append(overdue ? scheduler.woken : scheduler.unstarted, {fiber, scheduler.fibers[fiber].epoch});
}

std::optional<std::string> resume(Scheduler& scheduler, Resumption& script) {
  TapeArchive tape(scheduler.world, script.progress, true);
  int compiler = 0;
  tape(compiler);
  Traversal& traversal = *scheduler.traversal;
  traversal.lines_count = compiler == this_compiler;
  traversal.fibers = {script.root};
  for (std::size_t i = 0; i < traversal.fibers.size(); ++i) {
    const Index fiber = traversal.fibers[i];
    if (!tape.record([&] { replay_fiber(tape, scheduler, fiber); }))
      tape.fail("its journal is corrupt");
    if (const auto& error = tape.error()) return located(scheduler, fiber, *error);
  }
  return std::nullopt;
}

}  // namespace

void abandon(Scheduler& scheduler, Index root) {
  Tape nothing;
  TapeArchive tape(scheduler.world, nothing, true);
  const Activation activation(scheduler);
  running_script.tape = &tape;  // so that its destructors start and cancel no others
  scheduler.abandon(root);
}

bool claim_serial(Scheduler& scheduler, std::uint64_t serial) {
  if (serial >= scheduler.next_serial || !scheduler.traversal->serials.insert(serial).second)
    return false;
  scheduler.set_unfinished(serial, false);
  return true;
}

std::optional<std::string> write_progress(Scheduler& scheduler, Index root, Tape& progress) {
  const Journal* journal = scheduler.journal_of(root);
  if (journal == nullptr ||
      (journal->stage != Journal::Stage::begun && !is_overdue(scheduler, root)))
    return std::nullopt;
  Traversal traversal{.fibers = {root}};
  scheduler.traversal = &traversal;
  const Finally forget([&] { scheduler.traversal = nullptr; });
  TapeArchive tape(scheduler.world, progress, false);
  int compiler = this_compiler;
  tape(compiler);
  for (std::size_t i = 0; i < traversal.fibers.size(); ++i) {
    const Index fiber = traversal.fibers[i];
    tape.record([&] { write_fiber(tape, scheduler, fiber); });
    if (!tape.error()) continue;
    progress = {};
    return located(scheduler, fiber, *tape.error());
  }
  return std::nullopt;
}

void resume_all(Scripting& scripting, std::span<Resumption> scripts) {
  if (scripts.empty()) return;
  Scheduler& scheduler = scripting.schedulers[in_rollback];
  Rehearsal rehearsal(scripting);
  for (Resumption& script : scripts) {
    // The stock scripts do no harm in a replay, even where it cannot be undone.
    if (rehearsal.obstacle() && !script.stock) {
      script.problem = rehearsal.obstacle()->what();
    } else {
      script.problem = resume(scheduler, script);
    }
    if (!script.problem && rehearsal.things_came_or_went())
      script.problem = located(scheduler, script.root,
                               Error("it makes or destroys a body, shape or joint outside `once`"));
    if (!script.problem) continue;
    abandon(scheduler, script.root);
    if (rehearsal.things_came_or_went()) rehearsal.undo_physics();
  }
}

}  // namespace jounce::inner
