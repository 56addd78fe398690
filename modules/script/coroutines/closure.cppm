// What a started script keeps of its callable and its arguments.
module;
#include <cstddef>
#include <functional>
#include <memory>
#include <new>
#include <tuple>
#include <type_traits>
#include <utility>
export module jounce.script:closure;

import jounce.fields;
import jounce.physics;
import :core;
import :coroutine;

namespace jounce::inner {

template <class... T>
inline constexpr bool all_roll_back = (fields::RollsBack<std::decay_t<T>> && ...);

template <class T>
inline constexpr bool is_owner_parameter =
    !std::is_reference_v<T> || std::is_same_v<std::remove_cvref_t<T>, World>;

/// A plain function that takes exactly these arguments, by value, has its own copies already. It
/// needs no others unless the hash could see something in them.
template <class F, class... Args>
inline constexpr bool needs_no_closure = false;
template <class Result, class First, class... Args>
inline constexpr bool needs_no_closure<Result (*)(First, Args...), Args...> =
    is_owner_parameter<First> && ((std::is_pointer_v<Args> && ...) || !all_roll_back<Args...>);

template <class... Parts>
struct ClosureOf : Closure {
  static void release(Closure* closure) {
    std::destroy_at(static_cast<ClosureOf*>(closure));
    deallocate(closure, sizeof(ClosureOf));
  }
  static void hash([[maybe_unused]] Hasher& hasher, [[maybe_unused]] const Closure& closure) {
    if constexpr (all_roll_back<Parts...>)
      std::apply(fields::HashEach<true>{&hasher}, static_cast<const ClosureOf&>(closure).parts);
  }
  static constexpr ClosureType kind{release, hash};

  template <class... Given>
  static ClosureOf* make(Given&&... given) {
    static_assert(alignof(ClosureOf) <= alignof(std::max_align_t));
    return new (allocate(sizeof(ClosureOf)))
        ClosureOf{{{}, &kind}, std::tuple<Parts...>(std::forward<Given>(given)...)};
  }

  std::tuple<Parts...> parts;
};

template <class T>
inline constexpr bool is_saved_parameter =
    all_roll_back<T> && std::is_copy_constructible_v<std::decay_t<T>> &&
    !std::is_pointer_v<std::decay_t<T>> &&
    (!std::is_reference_v<T> || std::is_const_v<std::remove_reference_t<T>>);

/// A function that a save could start again keeps its arguments, as the types that it declares.
template <class F>
struct Restartable : std::false_type {};
template <class Result, class First, class... Parameters>
  requires(is_owner_parameter<First> && ... && is_saved_parameter<Parameters>)
struct Restartable<Result (*)(First, Parameters...)> : std::true_type {
  using Stored = ClosureOf<Result (*)(First, Parameters...), std::decay_t<Parameters>...>;
};

template <class T>
inline constexpr bool is_shared = false;
template <class T>
inline constexpr bool is_shared<std::reference_wrapper<T>> = true;

template <class F, class... Args>
inline constexpr bool keeps_declared_types =
    Restartable<std::decay_t<F>>::value && all_roll_back<Args...> &&
    !(is_shared<std::decay_t<Args>> || ...);

template <class O>
using StoredOwner = std::conditional_t<std::is_same_v<std::remove_cvref_t<O>, World>,
                                       std::reference_wrapper<World>, std::decay_t<O>>;

template <class T>
T& unwrap(T& value) {
  return value;
}
template <class T>
T& unwrap(std::reference_wrapper<T> value) {
  return value.get();
}

/// A list that rolls back is not moved out of its closure, where a save and the hash look for it.
template <class F, class O, class... Args>
concept LendsArguments =
    all_roll_back<F, Args...> && !(std::is_trivially_copyable_v<Args> && ...) &&
    (std::is_copy_constructible_v<Args> && ...) && std::is_invocable_v<F&, O, const Args&...>;

template <class F, class O, class... Args>
auto call_stored(F& callable, O& owner, Args&... args) {
  if constexpr (LendsArguments<F, decltype(unwrap(owner)), Args...>) {
    return std::invoke(callable, unwrap(owner), std::as_const(args)...);
  } else {
    return std::invoke(callable, unwrap(owner), std::move(args)...);
  }
}

/// Makes a script's frame. A coroutine keeps only references to its callable and to reference
/// arguments, so those must live in a closure under the frame.
template <class O, class F, class... Args>
auto call_in_closure([[maybe_unused]] Closure*& closure, O& owner, F&& script, Args&&... args) {
  if constexpr (keeps_declared_types<F, Args...>) {
    auto* stored = Restartable<std::decay_t<F>>::Stored::make(script, std::forward<Args>(args)...);
    closure = stored;
    return std::apply([&](auto function, auto&... rest) { return function(owner, rest...); },
                      stored->parts);
  } else if constexpr (needs_no_closure<std::decay_t<F>, std::decay_t<Args>...>) {
    return script(owner, std::forward<Args>(args)...);
  } else {
    auto* stored = ClosureOf<std::decay_t<F>, StoredOwner<O>, std::decay_t<Args>...>::make(
        std::forward<F>(script), owner, std::forward<Args>(args)...);
    closure = stored;
    return std::apply([](auto&... parts) { return call_stored(parts...); }, stored->parts);
  }
}

template <class F>
inline constexpr std::size_t parameter_count = 0;
template <class Result, class... Parameters>
inline constexpr std::size_t parameter_count<Result (*)(Parameters...)> = sizeof...(Parameters);

template <class Stored, class... Args>
inline constexpr bool can_store = false;
template <class F, class... Parameters, class... Args>
inline constexpr bool can_store<ClosureOf<F, Parameters...>, Args...> =
    std::is_constructible_v<std::tuple<F, Parameters...>, F, Args...>;

template <class O, class F, class... Args>
consteval bool arguments_fit() {
  if constexpr (keeps_declared_types<F, Args...>) {
    return can_store<typename Restartable<std::decay_t<F>>::Stored, Args...>;
  } else {
    return std::is_invocable_v<std::decay_t<F>&, std::remove_cvref_t<O>&, std::decay_t<Args>...>;
  }
}

/// Says in one sentence why the arguments of `start` do not fit.
template <class F, class... Args>
void explain_misuse() {
  constexpr bool takes_a_function = !Awaitable<std::decay_t<F>>;
  constexpr bool has_every_argument = parameter_count<std::decay_t<F>> <= 1 + sizeof...(Args);
  constexpr bool explained = !takes_a_function || !has_every_argument;

  static_assert(takes_a_function,
                "start takes the script's function, not a call of it: write "
                "start(owner, script, arguments...)");
  static_assert(has_every_argument,
                "start cannot see default arguments: pass every argument, or start a lambda that "
                "calls the script");
  static_assert(explained,
                "start calls script(owner, arguments...), and these do not fit the script");
}

}  // namespace jounce::inner
