module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>
module jounce.script;

import :scheduler;
import :scripting;

namespace jounce {
namespace inner {

void queue_effect(const Owner& source, const void* type, const void* value, std::size_t size) {
  Scripting& scripting = Scripting::of(source.world());
  std::deque<EffectRecord>& effects = scripting.effects;
  const std::uint64_t step = source.world().step_count();
  const std::uint64_t serial = scripting.effects_emitted++;
  constexpr float history_seconds = 60;  // far longer than any network rollback
  const auto kept_for =
      static_cast<std::uint64_t>(history_seconds * source.world().settings().step_rate);
  const auto is_forgotten = [&](std::uint64_t at) { return at + kept_for < scripting.newest_step; };
  while (!effects.empty() && is_forgotten(effects.front().step)) effects.pop_front();
  if (is_forgotten(step)) return;

  // If the step emitted this before it was undone, and it was taken, that record stands for it.
  const auto same_step = std::ranges::equal_range(effects, step, {}, &EffectRecord::step);
  for (EffectRecord& earlier : same_step) {
    if (earlier.serial != EffectRecord::undone || earlier.type != type ||
        earlier.source != source.owning_body())
      continue;
    earlier.serial = serial;
    return;
  }
  const auto* bytes = static_cast<const std::byte*>(value);
  effects.insert(same_step.end(),
                 {step, serial, type, source.owning_body(), {bytes, bytes + size}});
}

void take_effects(World& world, const void* type,
                  FunctionRef<void(std::uint64_t, Body, const void*)> take) {
  auto* scripting = world.find_behavior<Scripting>();
  if (scripting == nullptr) return;
  for (EffectRecord& effect : scripting->effects) {
    if (effect.taken || effect.type != type) continue;
    effect.taken = true;
    take(effect.step, effect.source, effect.value.data());
  }
}

void Scripting::undo_effects() {
  for (EffectRecord& effect : effects) {
    if (effect.serial >= effects_emitted) effect.serial = EffectRecord::undone;
  }
  std::erase_if(effects, [](const EffectRecord& effect) {
    return effect.serial == EffectRecord::undone && !effect.taken;
  });
}

}  // namespace inner

void forget_future(World& world) {
  auto* scripting = world.find_behavior<inner::Scripting>();
  if (scripting == nullptr) return;
  scripting->newest_step = world.step_count();
  std::erase_if(scripting->effects, [](const inner::EffectRecord& effect) {
    return effect.serial == inner::EffectRecord::undone;
  });
}

}  // namespace jounce
