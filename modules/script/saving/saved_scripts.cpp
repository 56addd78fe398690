module;
#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>
#include <set>
#include <source_location>
#include <span>
#include <string>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :progress;
import :records;
import :saved_scripts;
import :scheduler;
import :scripting;
import :tape;

namespace jounce::inner {
namespace {

using scripting::ChangedScript;
using scripting::IfChanged;

bool is_stock(const ScriptKind& kind) { return kind.name.starts_with("jounce."); }

}  // namespace

SavedScripts::SavedScripts(Scripting& scripting, std::span<const ScriptKind> kinds)
    : scripting_(scripting), scheduler_(scripting.schedulers[in_rollback]), kinds_(kinds) {
  for (Index index = 0; index < scheduler_.fibers.size(); ++index) {
    const Fiber& fiber = scheduler_.fibers[index];
    if (fiber.state == FiberState::free || fiber.parent != none) continue;
    if (fiber.state != FiberState::live || !scheduler_.owner_alive(fiber)) {
      add_remnant(index);
      continue;
    }
    Root& root = roots_.emplace_back(
        Root{index, fiber.serial, scheduler_.owners[fiber.owner].body, kind_of(index)});
    if (root.kind != nullptr) root.problem = write_progress(scheduler_, index, root.progress);
  }
  std::ranges::sort(roots_, {}, &Root::serial);
  std::ranges::sort(remnants_, {}, &Remnant::serial);
}

const ScriptKind* SavedScripts::kind_of(Index root) const {
  const Closure* closure = closure_of(root);
  const auto kind = std::ranges::find_if(kinds_, [&](const ScriptKind& k) {
    return closure != nullptr && closure->type == k.closure &&
           k.function_of(*closure) == k.function;
  });
  return kind != kinds_.end() ? &*kind : nullptr;
}

void SavedScripts::add_remnant(Index root) {
  const Fiber& fiber = scheduler_.fibers[root];
  Remnant remnant{fiber.serial, scheduler_.owners[fiber.owner].body};
  if (fiber.state == FiberState::done) {
    const Journal* journal = scheduler_.journal_of(root);
    const ScriptKind* kind = journal != nullptr ? find_kind(kinds_, &ScriptKind::archive_result,
                                                            journal->type->archive_result)
                                                : nullptr;
    if (kind == nullptr) return;
    remnant.name = kind->name;
    TapeArchive tape(scheduler_.world, remnant.result, false);
    kind->archive_result(tape, *fiber.top);
    if (tape.error()) return;
  }
  remnants_.push_back(std::move(remnant));
}

Closure* SavedScripts::closure_of(Index fiber) const {
  return static_cast<Closure*>(root_of(*scheduler_.fibers[fiber].top).below);
}

std::vector<std::string> SavedScripts::unsavable() const {
  std::vector<std::string> names;
  for (const Root& root : roots_) {
    if (root.kind == nullptr) {
      names.push_back(
          join({"the script ", root_of(*scheduler_.fibers[root.fiber].top).where.function_name(),
                " of ", owner_name(root.owner)}));
    } else if (root.problem) {
      names.push_back(join({"the place of the script \"", root.kind->name, "\" of ",
                            owner_name(root.owner), ": ", *root.problem}));
    }
  }
  return names;
}

// Scripts keep their serials, so that they resume in the same order and handles still name them.
void SavedScripts::archive_serials(Archive& archive) {
  std::erase_if(roots_, [](const Root& root) { return root.kind == nullptr; });
  auto serials = roots_ | ranges::views::transform(&Root::serial) | ranges::to_vector;
  // Every serial's bit is written, so that a small file cannot ask for a large list of them. Those
  // of the living are set, and the load clears them for each that it brings back.
  std::vector<std::uint64_t> bits = scheduler_.unfinished;
  bits.resize(static_cast<std::size_t>(scheduler_.next_serial / word_bits + 1));
  for (const Fiber& fiber : scheduler_.fibers) {
    if (fiber.state != FiberState::live) continue;
    const auto word = static_cast<std::size_t>(fiber.serial / word_bits);
    bits[word] |= std::uint64_t{1} << fiber.serial % word_bits;
  }
  archive(scheduler_.next_serial, bits, serials);
  if (!archive.loading()) return;
  if (scheduler_.next_serial / word_bits > bits.size() ||
      std::ranges::adjacent_find(serials, std::greater_equal()) != serials.end() ||
      (!serials.empty() && serials.back() >= scheduler_.next_serial))
    return archive.fail("the numbers of its scripts are wrong");
  scheduler_.unfinished = std::move(bits);
  for (const std::uint64_t serial : serials) roots_.push_back({.serial = serial});
}

void SavedScripts::restart(Archive& arguments, Root& root) {
  const std::size_t before = scheduler_.unstarted.size();
  const std::uint64_t next_serial = std::exchange(scheduler_.next_serial, root.serial);
  root.kind->restart(arguments, root.kind->function, root.owner);
  scheduler_.next_serial = next_serial;
  root.fiber = scheduler_.unstarted.size() > before ? scheduler_.unstarted.back().fiber : none;
}

void SavedScripts::archive_roots(Archive& archive) {
  std::size_t count = 0;
  const auto one = [&] {
    if (count == roots_.size()) return archive.fail("a script's number or owner is wrong");
    Root& root = roots_[count++];
    root.kind = archive_kind(archive, kinds_, root.kind);
    archive(root.owner);
    if (archive.error()) return;
    if (!archive.loading()) return root.kind->save(archive, *closure_of(root.fiber));
    if (root.owner != Body{} && !root.owner.valid())
      return archive.fail("a script's number or owner is wrong");
    claim_serial(scheduler_, root.serial);
    restart(archive, root);
  };
  archive.record([&] {
    for (bool more = true; more;)
      more = (archive.loading() || count < roots_.size()) && archive.record(one);
  });
  archive.record([&] {
    for (Root& root : roots_) archive(root.progress);
  });
}

std::vector<ChangedScript> SavedScripts::resume(Archive& archive, IfChanged choice) {
  std::erase_if(roots_,
                [](const Root& root) { return root.fiber == none || root.progress.empty(); });
  std::vector<Resumption> resumptions;
  std::vector<Tape> arguments(roots_.size());  // in case it must restart
  for (std::size_t i = 0; Root& root : roots_) {
    TapeArchive tape(archive.world(), arguments[i++], false);
    root.kind->save(tape, *closure_of(root.fiber));
    resumptions.push_back({root.fiber, std::move(root.progress), is_stock(*root.kind)});
  }
  resume_all(scripting_, resumptions);

  std::vector<ChangedScript> restarted;
  for (std::size_t i = 0; i < roots_.size(); ++i) {
    Root& root = roots_[i];
    const std::optional<std::string>& problem = resumptions[i].problem;
    if (!problem) continue;
    restarted.push_back({root.kind->name, root.owner, *problem});
    if (choice == IfChanged::fail && !is_stock(*root.kind)) {
      archive.fail(join(
          {"the script \"", root.kind->name, "\" of ", owner_name(root.owner),
           " has changed since the save, or needs `once` for something that it does: ", *problem}));
    }
    TapeArchive tape(archive.world(), arguments[i], true);
    restart(tape, root);
  }
  return restarted;
}

void SavedScripts::revive(Archive& archive, Remnant& remnant, IfChanged choice) {
  const bool has_result = !remnant.name.empty();
  if ((!has_result && (remnant.owner == Body{} || remnant.owner.valid())) ||
      !claim_serial(scheduler_, remnant.serial))
    return archive.fail("a script's number or owner is wrong");
  const Activation activation(scheduler_);
  const ScriptKind* kind = find_kind(kinds_, &ScriptKind::name, remnant.name);
  Frame& frame = has_result && kind != nullptr ? kind->stand_in() : stand_in<void>();
  const Index fiber = scheduler_.revive_ended(frame, remnant.serial, remnant.owner, has_result);
  if (!has_result) return;
  TapeArchive tape(archive.world(), remnant.result, true);
  if (kind != nullptr) kind->archive_result(tape, frame);
  if (kind != nullptr && !tape.error()) return;
  scheduler_.abandon(fiber);
  if (choice == IfChanged::fail)
    archive.fail(join({"it holds a result like that of the script \"", remnant.name,
                       "\", which has changed since the save"}));
}

void SavedScripts::settle() {
  scheduler_.unstarted_unsorted = true;
  for (Index index = 0; index < scheduler_.fibers.size(); ++index) {
    if (scheduler_.fibers[index].state != FiberState::free)
      scheduler_.loaded.push_back({scheduler_.fibers[index].serial, index});
  }
  std::ranges::sort(scheduler_.loaded, {}, &BySerial<Index>::serial);
  for (const auto& [waiter, awaited] : scheduler_.traversal->joins) {
    const Index fiber = awaited.scheduler == &scheduler_ ? scheduler_.find(awaited) : none;
    if (fiber == none || scheduler_.fibers[fiber].state != FiberState::live)
      append(scheduler_.woken, waiter);
  }
}

std::vector<ChangedScript> SavedScripts::archive(Archive& archive, IfChanged choice) {
  Traversal traversal;
  scheduler_.traversal = &traversal;
  const Finally forget([&] { scheduler_.traversal = nullptr; });
  archive_roots(archive);
  archive(remnants_);
  if (!archive.loading() || archive.error()) return {};
  for (Remnant& remnant : remnants_) revive(archive, remnant, choice);
  if (archive.error()) return {};
  std::vector<ChangedScript> restarted = resume(archive, choice);
  settle();
  return restarted;
}

}  // namespace jounce::inner
