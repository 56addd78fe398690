// Living with rollback: effects that must not repeat, and finding what does not roll back.
module;
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>
export module jounce.script:rollback;

import jounce.fields;
import jounce.physics;
import :core;
import :owner;

export namespace jounce {

/// A retracted effect is equal in all three to the one that was given out.
template <class T>
struct Effect {
  std::uint64_t step = 0;  ///< In which it was emitted.
  Body source{};           ///< Empty for the world.
  T value{};
};

}  // namespace jounce

namespace jounce::inner {

struct EffectStamp {
  std::uint64_t step = 0;
  Body source{};
};

using EffectReceiver = FunctionRef<void(const EffectStamp&, const void* value)>;

void queue_effect(const Owner& source, const void* type, std::span<const std::byte> value,
                  std::uint64_t digest);
void take_effects(World& world, const void* type, std::uint64_t last_step, EffectReceiver receive);
void take_retracted(World& world, const void* type, std::uint64_t last_step,
                    EffectReceiver receive);

template <class T>
std::vector<Effect<T>> collect_effects(decltype(take_effects)& take, World& world,
                                       std::uint64_t last_step) {
  std::vector<Effect<T>> taken;
  take(world, &key_of<T>, last_step, [&](const EffectStamp& stamp, const void* value) {
    taken.push_back({stamp.step, stamp.source});
    std::memcpy(static_cast<void*>(&taken.back().value), value, sizeof(T));
  });
  return taken;
}

}  // namespace jounce::inner

export namespace jounce {

/// For a sound, a spark or anything else that leaves the simulation. When a step is simulated
/// again, an effect of a type and a source that was already taken from that step is not given out
/// twice. Effects are kept for a minute of the world's time.
template <class T>
  requires std::is_trivially_copyable_v<T> && std::is_default_constructible_v<T>
void emit_effect(Owner source, const T& value) {
  Hasher digest;
  fields::hash_visible(digest, value);
  inner::queue_effect(source, &inner::key_of<T>, std::as_bytes(std::span(&value, 1)),
                      digest.value());
}

/// The effects of a type that have not been taken yet, in order.
template <class T>
[[nodiscard]] std::vector<Effect<T>> take_effects(World& world) {
  return inner::collect_effects<T>(inner::take_effects, world,
                                   std::numeric_limits<std::uint64_t>::max());
}

/// Only those up to a step that will not be rolled back, such as a session's `confirmed_step()`.
template <class T>
[[nodiscard]] std::vector<Effect<T>> take_effects_up_to(World& world, std::uint64_t last_step) {
  return inner::collect_effects<T>(inner::take_effects, world, last_step);
}

/// The effects that were taken, and that did not happen when their step was simulated again.
template <class T>
[[nodiscard]] std::vector<Effect<T>> take_retracted_effects(World& world) {
  return inner::collect_effects<T>(inner::take_retracted, world, world.step_count());
}

/// After a restore that is a rewind, not a correction: the steps to come count as new, so their
/// effects are given out, none is retracted, and scripts outside rollback run in them.
void forget_future(World& world);

/// Call this in place of `World::step` while developing, from the first step on. It runs the step,
/// rolls back and runs it again, so callbacks run twice or more. It gives the first difference
/// between the runs, or a script that has begun to keep heap memory across a wait. After either,
/// the world must not be rolled back again.
[[nodiscard]] std::optional<Error> check_step(World& world);

}  // namespace jounce

export namespace jounce::scripting {

/// A part of a world, and its hash.
struct Digest {
  std::string name{};
  std::uint64_t hash = 0;
  std::uint64_t key = 0;  ///< Stands for the part on every platform, as its name may not.

  bool operator==(const Digest&) const = default;
};

/// For finding where two worlds differ: each state, each body, each behavior, and last the whole.
/// Causes come before their likely consequences.
[[nodiscard]] std::vector<Digest> digests_of(const World& world);

/// What the `operator new` and `operator delete` of `jounce::heap_guard` call. A game with its own
/// can call these in place of `malloc` and `free`, from before its first world. Null if there is no
/// memory.
[[nodiscard]] void* guarded_allocate(std::size_t size,
                                     std::size_t alignment = alignof(std::max_align_t)) noexcept;
void guarded_free(void* block) noexcept;

}  // namespace jounce::scripting
