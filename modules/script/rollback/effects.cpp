module;
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :effect_log;
import :scheduler;
import :scripting;

namespace jounce {
namespace inner {

void queue_effect(const Owner& source, const void* type, std::span<const std::byte> value,
                  std::uint64_t digest) {
  const StandardFloats floats;
  if (replaying()) return;
  Scripting& scripting = Scripting::of(source.world());
  Emission emission{{.step = source.world().step_count(), .source = source.owning_body()},
                    scripting.effects_emitted++,
                    digest,
                    {value.begin(), value.end()}};
  constexpr float history_seconds = 60;  // far longer than any network rollback
  const auto kept_for =
      static_cast<std::uint64_t>(history_seconds * source.world().settings().step_rate);
  const std::uint64_t oldest =
      scripting.newest_step > kept_for ? scripting.newest_step - kept_for : 0;
  scripting.effects.forget_before(oldest);
  if (emission.step >= oldest) scripting.effects.add(type, std::move(emission));
}

void take_effects(World& world, const void* type, std::uint64_t last_step, EffectReceiver receive) {
  if (auto* scripting = world.find_behavior<Scripting>())
    scripting->effects.take(type, last_step, receive);
}

void take_retracted(World& world, const void* type, std::uint64_t last_step,
                    EffectReceiver receive) {
  if (auto* scripting = world.find_behavior<Scripting>())
    scripting->effects.take_retracted(type, last_step, receive);
}

}  // namespace inner

void forget_future(World& world) {
  auto* scripting = world.find_behavior<inner::Scripting>();
  if (scripting == nullptr) return;
  scripting->newest_step = world.step_count();
  scripting->effects.forget_undone();
}

}  // namespace jounce
