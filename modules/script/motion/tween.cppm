// Changing a value over time, and moving a body along a path.
module;
#include <concepts>
#include <coroutine>
#include <cstdint>
#include <optional>
#include <utility>
export module jounce.script:tween;

import jounce.physics;
import :coroutine;
import :journal;
import :resumable;
import :time;

export namespace jounce {

/// `in` starts slowly, `out` ends slowly, and `in_out` does both.
enum class Ease : std::uint8_t { linear, in, out, in_out };

/// Maps 0 to 1 onto 0 to 1.
constexpr float eased(Ease ease, float t) {
  switch (ease) {
    case Ease::in: return t * t;
    case Ease::out: return t * (2 - t);
    case Ease::in_out: return t * t * (3 - 2 * t);
    case Ease::linear: break;
  }
  return t;
}

}  // namespace jounce

namespace jounce::inner {

template <class T, class Set>
Passive<void, parks> tweening(T from, T to, Seconds duration, Set set, Ease ease) {
  static_cast<void>(delay(duration));  // checks it
  double elapsed = 0;
  const Kept kept(from, to, duration, elapsed);
  park();
  for (;;) {
    const float step = co_await next_step();
    elapsed += step;
    // A thousandth of a step allows for rounding, which would otherwise add a step.
    if (elapsed >= duration.count() - step / 1000) break;
    set(from + (to - from) * eased(ease, static_cast<float>(elapsed / duration.count())));
  }
  set(to);
}

}  // namespace jounce::inner

export namespace jounce {

/// Calls `set` in each coming step with a value on the way, and last with exactly `to`.
template <class T, std::invocable<T> Set>
Script<> tween(T from, T to, Seconds duration, Set set, Ease ease = Ease::linear) {
  return inner::tweening(std::move(from), std::move(to), duration, std::move(set), ease);
}

/// What a body does at the end of its `Path`.
enum class Repeat : std::uint8_t { once, loop, back_and_forth };

/// A route for `follow_path`.
struct Path {
  /// Where to go, in order, from where the body is. When repeated, the route is these points alone.
  InlineVector<Vec2, 32> points{};
  std::optional<float> speed{};  ///< The mean on each leg. By default 2 m/s. Above 0.
  Repeat repeat = Repeat::once;
  Ease ease = Ease::linear;  ///< Of each leg.
  Seconds pause{};           ///< At each point. At least 0.
  PrecisePoint origin{};     ///< That `points` are measured from. For large worlds.
};

[[nodiscard]] std::optional<Error> validate(const Path& path);

/// A component that a body has while it follows a path. A script that restarts goes on from it.
struct PathProgress {
  std::uint64_t leg = 0;  ///< How many stops it has made.
  Vec2 from{};
  Vec2 to{};
  double seconds = 0;  ///< Since this leg began, as of the coming step.
};

/// Moves a kinematic body along a path by its velocity, so that it carries and pushes things.
Script<> follow_path(Body body, Path path);

}  // namespace jounce
