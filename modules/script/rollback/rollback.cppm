// Living with rollback: effects that must not repeat, and finding what does not roll back.
module;
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>
#include <vector>
export module jounce.script:rollback;

import jounce.physics;
import :core;
import :owner;

namespace jounce::inner {

void queue_effect(const Owner& source, const void* type, const void* value, std::size_t size);
void take_effects(World& world, const void* type,
                  FunctionRef<void(std::uint64_t, Body, const void*)> take);

}  // namespace jounce::inner

export namespace jounce {

template <class T>
struct Effect {
  std::uint64_t step = 0;  ///< In which it was emitted.
  Body source{};           ///< Empty for the world.
  T value{};
};

/// For a sound, a spark or anything else that leaves the simulation. When a step is simulated
/// again, an effect of a type and a source that was already taken from that step is not given out
/// twice. Effects are kept for a minute of the world's time.
template <class T>
  requires std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T>
void emit_effect(Owner source, const T& value) {
  inner::queue_effect(source, &inner::key_of<T>, &value, sizeof value);
}

/// The effects of a type that have not been taken yet, in order.
template <class T>
[[nodiscard]] std::vector<Effect<T>> take_effects(World& world) {
  std::vector<Effect<T>> taken;
  inner::take_effects(world, &inner::key_of<T>,
                      [&](std::uint64_t step, Body source, const void* value) {
                        taken.push_back({step, source});
                        std::memcpy(static_cast<void*>(&taken.back().value), value, sizeof(T));
                      });
  return taken;
}

/// After a restore that is a rewind, not a correction: the steps to come count as new, so their
/// effects are given out, and scripts outside rollback run in them.
void forget_future(World& world);

/// Call this in place of `World::step` while developing, from the first step on. It runs the step,
/// rolls back and runs it again, so callbacks run twice or more. It gives the first difference
/// between the runs, or a script that has begun to keep heap memory across a wait. After either,
/// the world must not be rolled back again.
[[nodiscard]] std::optional<Error> check_step(World& world);

}  // namespace jounce
