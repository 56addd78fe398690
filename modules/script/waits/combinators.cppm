// Waiting for several things at once. Each becomes a branch of the script, and they begin in order.
module;
#include <array>
#include <coroutine>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
export module jounce.script:combinators;

import jounce.physics;
import :core;
import :coroutine;
import :journal;
import :resumable;
import :start;
import :time;

namespace jounce::inner {

template <class Wait>
using Outcome =
    std::conditional_t<std::is_void_v<AwaitResult<Wait>>, std::monostate, AwaitResult<Wait>>;

/// A child is awaited through its handle; anything else is taken over.
template <class Wait>
auto take_over(Wait&& wait) {
  if constexpr (std::is_lvalue_reference_v<Wait> && requires { ScriptHandle(wait); }) {
    return ScriptHandle(wait);
  } else {
    return std::decay_t<Wait>(std::forward<Wait>(wait));
  }
}

template <class Wait>
Passive<void, relays> branch(Wait wait, std::optional<Outcome<Wait>>& outcome) {
  if constexpr (std::is_void_v<AwaitResult<Wait>>) {
    co_await std::move(wait);
    outcome.emplace();
  } else {
    outcome.emplace(co_await std::move(wait));
  }
}

inline Child<> spawn_branch(Script<> script) { return spawn_as(script, {.branch = true}); }

struct BranchEnd : Suspends {
  [[nodiscard]] inline BranchEnd awaiter() const { return *this; }
  inline void await_suspend(std::coroutine_handle<>) const { wait_for_branches(); }
  inline void await_resume() const { rethrow_pending(); }
};

// A branch that ends resumes this frame before any other runs, so only one outcome is ever set.
// Returning destroys `branches`, which cancels the losers.
template <std::size_t... I, class... Waits>
Passive<std::variant<Outcome<Waits>...>, parks> first_of(std::index_sequence<I...>,
                                                         Waits... waits) {
  std::tuple<std::optional<Outcome<Waits>>...> outcomes;
  const Kept kept(outcomes);
  const std::array branches{spawn_branch(branch(std::move(waits), std::get<I>(outcomes)))...};
  park();
  do co_await BranchEnd{};
  while (!(std::get<I>(outcomes).has_value() || ...));
  std::optional<std::variant<Outcome<Waits>...>> winner;
  ((std::get<I>(outcomes)
        ? void(winner.emplace(std::in_place_index<I>, std::move(*std::get<I>(outcomes))))
        : void()),
   ...);
  co_return std::move(*winner);
}

template <std::size_t... I, class... Waits>
Passive<std::tuple<Outcome<Waits>...>, parks> all_of(std::index_sequence<I...>, Waits... waits) {
  std::tuple<std::optional<Outcome<Waits>>...> outcomes;
  const Kept kept(outcomes);
  const std::array branches{spawn_branch(branch(std::move(waits), std::get<I>(outcomes)))...};
  park();
  do co_await BranchEnd{};
  while (!(std::get<I>(outcomes).has_value() && ...));
  co_return std::tuple<Outcome<Waits>...>(std::move(*std::get<I>(outcomes))...);
}

template <class Wait>
using IfDone =
    std::conditional_t<std::is_void_v<AwaitResult<Wait>>, bool, std::optional<Outcome<Wait>>>;

template <class Work, std::size_t Place, class Variant>
Passive<IfDone<Work>, relays> if_won(Script<Variant> contest) {
  Variant first = co_await std::move(contest);
  if constexpr (std::is_void_v<AwaitResult<Work>>) {
    co_return first.index() == Place;
  } else {
    if (first.index() != Place) co_return std::nullopt;
    co_return std::move(*std::get_if<Place>(&first));
  }
}

template <class T>
Script<T> as_script(Script<T> script) {
  return script;
}

}  // namespace jounce::inner

export namespace jounce {

/// Waits for the first to end and cancels the rest. Gives a `std::variant` whose index is the
/// winner's, with `std::monostate` for no result. The leftmost wins a tie, and only the winner
/// uses up its occurrence, takes from an inbox or takes a press.
template <Awaitable... Waits>
  requires(sizeof...(Waits) > 0)
auto race(Waits&&... waits) {
  return inner::as_script(inner::first_of(std::index_sequence_for<Waits...>{},
                                          inner::take_over(std::forward<Waits>(waits))...));
}

/// Waits for every one, and gives a `std::tuple` of their results.
template <Awaitable... Waits>
  requires(sizeof...(Waits) > 0)
auto all(Waits&&... waits) {
  return inner::as_script(inner::all_of(std::index_sequence_for<Waits...>{},
                                        inner::take_over(std::forward<Waits>(waits))...));
}

/// Gives the result of `work` as an optional, or a bool if it has none: empty or false if time ran
/// out first.
template <Awaitable Work>
auto timeout(Work&& work, Seconds limit) {
  return inner::as_script(inner::if_won<Work, 0>(race(std::forward<Work>(work), delay(limit))));
}

/// Like `timeout`, but `work` is cut short by `interruption`, which wins a tie.
template <Awaitable Work, Awaitable Interruption>
auto interrupt(Work&& work, Interruption&& interruption) {
  return inner::as_script(inner::if_won<Work, 1>(
      race(std::forward<Interruption>(interruption), std::forward<Work>(work))));
}

}  // namespace jounce
