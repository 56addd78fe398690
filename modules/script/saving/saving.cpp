module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/transform.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import jounce.fields;
import :records;
import :saved_scripts;
import :scheduler;
import :scripting;

namespace jounce::inner {
namespace {

using ranges::views::filter;
using ranges::views::transform;

using Values = std::span<const ValueKind>;

/// Puts the given free slots first, and after them any other that has no value.
void link_free_states(Scripting& s, const std::vector<Index>& free) {
  std::vector<bool> linked(s.states.size());
  Index* link = &s.free_state;
  const auto append_free = [&](Index i) {
    if (i >= s.states.size() || s.states[i].type != nullptr || linked[i]) return;
    linked[i] = true;
    s.states[i].generation += s.states[i].generation % 2;
    *std::exchange(link, &s.states[i].next) = i;
  };
  for (const Index i : free) append_free(i);
  for (Index i = 0; i < s.states.size(); ++i) append_free(i);
}

void archive_state(Archive& archive, Scripting& s, Values kinds, Index index) {
  StateRecord state = archive.loading() ? StateRecord() : s.states[index];
  const ValueKind* kind =
      archive_kind(archive, kinds, find_kind(kinds, &ValueKind::state, state.type));
  archive(index, state.owner, state.component);
  if (archive.error()) return;
  if (archive.loading()) {
    if (index >= s.states.size() || s.states[index].type != nullptr ||
        s.states[index].generation % 2 == 0 || !can_own(state.owner))
      return archive.fail("a state's handle or owner is wrong");
    s.first_state.resize(std::max<std::size_t>(s.first_state.size(), state.owner.index() + 1),
                         none);
    state.type = kind->state;
    state.value = s.schedulers[in_rollback].arena.allocate(state.type->size);
    state.generation = s.states[index].generation;
    state.next = std::exchange(s.first_state[state.owner.index()], index);
    s.states[index] = state;
  }
  const Activation activation(s.schedulers[in_rollback]);  // which gives an `Allocator` its arena
  kind->archive_state(archive, state.value);
}

void archive_states(Archive& archive, Scripting& s, Values kinds) {
  auto generations = s.states | transform(&StateRecord::generation) | ranges::to_vector;
  std::vector<Index> free, used;
  for (Index i = s.free_state; i != none; i = s.states[i].next) free.push_back(i);
  for (const Index first : s.first_state) {
    for (Index i = first; i != none; i = s.states[i].next) {
      if (find_kind(kinds, &ValueKind::state, s.states[i].type) != nullptr &&
          can_own(s.states[i].owner))
        used.push_back(i);
    }
  }
  std::ranges::reverse(used);  // loading puts each at the front of its owner's list
  archive(generations, free);
  for (std::size_t i = s.states.size(); i < generations.size(); ++i)
    s.states.push_back({.generation = generations[i]});
  archive_records(archive, used, [&](Index i) { archive_state(archive, s, kinds, i); });
  if (archive.loading()) link_free_states(s, free);
}

void archive_signals(Archive& archive, Scripting& s, Values kinds) {
  const auto is_named = [&](const Signals::Entry& entry) {
    return find_kind(kinds, &ValueKind::signal, entry.type) != nullptr;
  };
  const auto entries = s.signals.entries | filter(is_named) | ranges::to_vector;
  archive_records(archive, entries, [&](Signals::Entry entry) {
    const ValueKind* kind =
        archive_kind(archive, kinds, find_kind(kinds, &ValueKind::signal, entry.type));
    archive(entry.channel, entry.stamp[0]);
    if (kind != nullptr && kind->signal == nullptr)
      archive.fail("a signal is of a type that cannot be one");
    if (archive.error()) return;
    std::vector<Signals::Block>& payloads = s.signals.payloads;
    if (archive.loading()) {
      entry = {kind->signal, entry.channel, static_cast<Index>(payloads.size()), entry.stamp};
      payloads.resize(payloads.size() + kind->signal_size / sizeof(Signals::Block) + 1);
      s.signals.entries.push_back(entry);
    }
    kind->archive_signal(archive, &payloads[entry.first]);
  });
}

struct Clock {
  Body owner{};
  bool paused = false;
  float time_scale = 1;
};

void archive_clocks(Archive& archive, Scheduler& scheduler) {
  const auto is_altered = [](const OwnerRecord& owner) {
    return (owner.is_world || owner.body.valid()) && (owner.paused || owner.time_scale != 1);
  };
  const auto clock_of = [](const OwnerRecord& owner) {
    return Clock{owner.body, owner.paused, owner.time_scale};
  };
  auto clocks = scheduler.owners | filter(is_altered) | transform(clock_of) | ranges::to_vector;
  archive(clocks);
  if (!archive.loading()) return;
  for (const auto& [owner, paused, scale] : clocks) {
    if ((owner != Body{} && !owner.valid()) ||
        !(scale >= min_time_scale && scale <= max_time_scale))
      return archive.fail("the clock of some scripts is wrong");
    scheduler.set_clock(scheduler.owner_for(owner), paused, scale);
  }
}

void archive_inputs(Archive& archive, Scripting& s) {
  const std::size_t count = s.inputs.size();
  archive(s.inputs);
  s.inputs.resize(std::max(count, s.inputs.size()));
  Check check("an input");
  for (const InputRecord& input : s.inputs)
    check.within("value", input.value, -1, 1).within("value", input.pending, -1, 1);
  archive.check(check.error());
}

/// The world's scripting, if the handle that is being loaded is not empty.
Scripting* scripting_for(Archive& archive, bool used) {
  return used ? &Scripting::of(archive.world()) : nullptr;
}

}  // namespace

void InputId::archive(Archive& archive) {
  bool used = scripting != nullptr;
  archive(used, index);
  if (archive.loading()) scripting = scripting_for(archive, used);
}

void StateId::archive(Archive& archive) {
  archive(index, generation);
  if (archive.loading()) scripting = scripting_for(archive, generation % 2 == 1);
}

void FiberId::archive(Archive& archive) {
  // A script outside rollback is outside saves too.
  const auto* home = archive.world().find_behavior<Scripting>();
  std::uint64_t number = home != nullptr && scheduler == home->schedulers ? serial : 0;
  archive(number);
  if (!archive.loading()) return;
  *this = {};
  if (Scripting* s = scripting_for(archive, number != 0)) *this = {s->schedulers, number, none};
}

}  // namespace jounce::inner

namespace jounce::scripting {

using namespace inner;

void SaveTypes::add(ScriptKind kind) {
  fields::add_named("SaveTypes::add_script", scripts_, std::move(kind));
}
void SaveTypes::add(ValueKind kind) {
  fields::add_named("SaveTypes::add_value", values_, std::move(kind));
}

std::vector<std::string> SaveTypes::unsavable(const World& world) const {
  auto* s = world.find_behavior<Scripting>();
  if (s == nullptr) return {};
  std::vector<std::string> names = SavedScripts(*s, scripts_).unsavable();
  for (const StateRecord& state : s->states) {
    if (state.generation % 2 == 1 && !find_kind<ValueKind>(values_, &ValueKind::state, state.type))
      names.push_back(join({"the State<", state.type->name, "> of ", owner_name(state.owner)}));
  }
  for (const Signals::Entry& signal : s->signals.entries) {
    if (!find_kind<ValueKind>(values_, &ValueKind::signal, signal.type))
      names.push_back(join({"a signal of the type ", signal.type->name}));
  }
  return names;
}

void SaveTypes::prepare_to_load(World& world) {
  auto* s = world.find_behavior<Scripting>();
  if (s == nullptr) return;
  s->schedulers[in_rollback].clear();
  const std::size_t inputs = s->inputs.size();
  const std::uint64_t effects_emitted = s->effects_emitted;
  s->restore({});
  s->inputs.resize(inputs);
  s->effects_emitted = effects_emitted;  // so that a restore to before the load undoes later ones
  s->effects = {};
  s->newest_step = 0;
}

void SaveTypes::archive(Archive& archive) const { this->archive(archive, IfChanged::fail); }

std::vector<ChangedScript> SaveTypes::archive(Archive& archive, IfChanged choice) const {
  bool any = archive.world().find_behavior<Scripting>() != nullptr && !archive.loading();
  archive(any);
  if (!any || archive.error()) return {};
  Scripting& s = Scripting::of(archive.world());
  SavedScripts scripts(s, scripts_);
  scripts.archive_serials(archive);
  if (archive.error()) return {};
  archive_inputs(archive, s);
  archive_states(archive, s, values_);
  archive_signals(archive, s, values_);
  archive_clocks(archive, s.schedulers[in_rollback]);
  return scripts.archive(archive, choice);
}

}  // namespace jounce::scripting
