// Keeping a journal, and the entries that need the scheduler.
module;
#include <coroutine>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :progress;
import :scheduler;

namespace jounce::inner {
namespace {

class ChildEntry final : public Entry {
 public:
  ChildEntry(Frame& frame, Launch how, void (*archive_result)(Archive&, Frame&))
      : Entry(signature_of(EntryKind::child, how.keeps_result, how.branch)),
        unclaimed(&frame),
        how_(how),
        archive_result_(archive_result) {
    ending = Ending::finished;
  }

  void archive(Archive& tape) override {
    Scheduler& scheduler = *id.scheduler;
    Index fiber = scheduler.find(id);
    FiberState state = fiber != none ? scheduler.fibers[fiber].state : FiberState::free;
    tape(id.serial, state);
    if (tape.error() || (state != FiberState::live && state != FiberState::done)) return;
    if (tape.loading()) {
      if (!claim_serial(scheduler, id.serial) ||
          id.serial <= scheduler.fibers[scheduler.current].serial ||
          (state == FiberState::done && !how_.keeps_result))
        return tape.fail("its journal is corrupt");
      Frame& frame = *std::exchange(unclaimed, nullptr);
      Journal* journal = arm(frame);
      frame.below = nullptr;
      id.index = fiber = scheduler.revive(frame, id.serial, how_, journal);
      scheduler.fibers[fiber].state = state;
    }
    state == FiberState::done ? archive_result_(tape, *scheduler.fibers[fiber].top)
                              : scheduler.traversal->fibers.push_back(fiber);
  }
  void hash(Hasher&) const override {}
  [[nodiscard]] bool in_use() const override { return running(id) || result_frame(id) != nullptr; }

  FiberId id{active(), 0, none};
  Frame* unclaimed;  // in a replay, that of a child which had ended

 private:
  Launch how_;
  void (*archive_result_)(Archive&, Frame&);
};

}  // namespace

Entry::~Entry() = default;
bool Entry::in_use() const { return false; }
Journal* Entry::callee() const { return nullptr; }

void archive_entry(Archive& tape, Entry& entry) {
  std::uint32_t signature = entry.signature;
  std::int16_t line = entry.line;
  tape(signature, line, entry.ending);
  if (signature != entry.signature)
    return tape.fail("it does or awaits something else than it did");
  if (line != entry.line && active()->traversal->lines_count)
    return tape.fail(
        "it waits on another line of the function than it did, as only a script with a version, "
        "such as Resumable<void, 1>, may");
  entry.archive(tape);
}

bool Journal::add(Entry& entry) {
  entry.previous = std::exchange(last, &entry);
  if (++length >= max_journal_length) flaw = Flaw::too_long;
  if (!replaying()) return true;
  Archive& tape = *running_script.tape;
  if (flaw != Flaw::none || !tape.record([&] { archive_entry(tape, entry); }))
    tape.fail("it goes past where it was");
  return !tape.error();
}

void Journal::cut_back_to(const Entry* kept) {
  for (; last != kept; --length) {
    if (kept != nullptr && last->in_use()) flaw = Flaw::outlived_round;
    delete std::exchange(last, last->previous);
  }
}

void refuse_to_store(Archive& tape, std::string_view type) {
  tape.fail(join({"it holds a ", type, ", which a save cannot store"}));
}

void throw_again() {
  Error("what it threw here before the save, of which only the fact is kept").raise();
}

FiberId spawn_in_journal(Frame& frame, Launch how, void (*archive_result)(Archive&, Frame&)) {
  auto& entry = *new ChildEntry(frame, how, archive_result);
  running_script.journal->add(entry);
  if (!replaying()) {
    entry.id = spawn(frame, how, arm(frame));
  } else if (entry.unclaimed != nullptr) {
    frame.handle.destroy();
  }
  return entry.id;
}

FiberId start_in_journal(bool rolls_back, FunctionRef<FiberId()> launch) {
  if (running_script.journal == nullptr) return {};
  FiberId started;
  const auto noted = remember<FiberId>(*running_script.journal, [&] {
    started = launch();
    return rolls_back ? started : FiberId();
  });
  return replaying() ? noted : started;
}

void archive_timer(Archive& archive) {
  Scheduler& scheduler = *active();
  std::uint32_t left = scheduler.steps_left(scheduler.fibers[scheduler.current]);
  archive(left);
  if (!archive.loading()) return;
  if (left > 0) return scheduler.set_timer(scheduler.current, left);
  Fiber& fiber = scheduler.fibers[scheduler.current];
  fiber.waiting = WaitReason::time;
  fiber.due = scheduler.owners[fiber.owner].paused ? 0 : static_cast<std::uint32_t>(scheduler.step);
  wake_loaded();
}

void wake_loaded() {
  append(active()->woken, {active()->current, active()->fibers[active()->current].epoch});
}

void wake_loaded_without(const FiberId& id) {
  const Index fiber = active()->current;
  active()->traversal->joins.push_back({{fiber, active()->fibers[fiber].epoch}, id});
}

}  // namespace jounce::inner
