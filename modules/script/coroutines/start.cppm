// Starting scripts, and holding on to them.
module;
#include <concepts>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
export module jounce.script:start;

import jounce.physics;
import :core;
import :coroutine;
import :owner;

namespace jounce::inner {

template <class T>
class JoinAwaiter : public Suspends, Listener {
 public:
  explicit JoinAwaiter(const FiberId& id) : Listener(on_notification), id_(id) {}

  void await_suspend(std::coroutine_handle<>) {
    if (!running(id_)) return resume_now();
    join(channel_of(id_));
    wait(WaitReason::script);
  }
  auto await_resume() {
    leave();
    rethrow_pending();
    if constexpr (std::is_void_v<T>) {
      return finished(id_);
    } else {
      Frame* frame = result_frame(id_);
      return frame != nullptr ? std::optional<T>(result_of<T>(*frame)) : std::nullopt;
    }
  }

 private:
  static bool on_notification(Listener& listener, const Notification& notification) {
    return notification.as<Ended>()->serial == static_cast<JoinAwaiter&>(listener).id_.serial;
  }

  FiberId id_;
};

/// A plain function that takes exactly these arguments, by value, has its own copies already.
template <class F, class... Args>
inline constexpr bool copies_arguments = false;
template <class Result, class First, class... Args>
inline constexpr bool copies_arguments<Result (*)(First, Args...), Args...> =
    !std::is_reference_v<First> || std::is_same_v<std::remove_cvref_t<First>, World>;

/// Whether putting an object's bytes back puts the object back.
template <class T>
inline constexpr bool rolls_back_safely =
    std::is_trivially_destructible_v<T> && std::is_trivially_move_constructible_v<T>;

template <class... Parts>
struct ClosureOf : Closure {
  static void release(Closure* closure) {
    std::destroy_at(static_cast<ClosureOf*>(closure));
    deallocate(closure, sizeof(ClosureOf));
  }
  static constexpr ClosureType kind{release};

  template <class... Given>
  static ClosureOf* make(Given&&... given) {
    static_assert(alignof(ClosureOf) <= alignof(std::max_align_t));
    return new (allocate(sizeof(ClosureOf)))
        ClosureOf{{{}, &kind}, std::tuple<Parts...>(std::forward<Given>(given)...)};
  }

  std::tuple<Parts...> parts;
};

/// A function that a save could start again keeps its arguments, as the types that it declares.
template <class F>
struct Restartable : std::false_type {};
template <class Result, class First, class... Parameters>
  requires(
      (!std::is_reference_v<First> || std::is_same_v<std::remove_cvref_t<First>, World>) && ... &&
      (rolls_back_safely<std::decay_t<Parameters>> &&
       !std::is_pointer_v<std::decay_t<Parameters>> &&
       (!std::is_reference_v<Parameters> || std::is_const_v<std::remove_reference_t<Parameters>>)))
struct Restartable<Result (*)(First, Parameters...)> : std::true_type {
  using Stored = ClosureOf<Result (*)(First, Parameters...), std::decay_t<Parameters>...>;
};

template <class T>
inline constexpr bool is_shared = false;
template <class T>
inline constexpr bool is_shared<std::reference_wrapper<T>> = true;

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

}  // namespace jounce::inner

export namespace jounce {

/// Names a script that was started. `co_await` it for the script's end: that gives its result, or
/// nothing if it was cancelled or failed; for a `Script<>`, whether it ran to its end.
template <class T = void>
class ScriptHandle {
 public:
  ScriptHandle() = default;
  explicit ScriptHandle(inner::FiberId id) : id_(id) {}

  [[nodiscard]] bool running() const { return inner::running(id_); }
  /// Whether it ran to its end.
  [[nodiscard]] bool finished() const { return inner::finished(id_); }
  /// A result is kept until the script's owner ends or `cancel` is called.
  [[nodiscard]] auto result() const
    requires(!std::is_void_v<T>)
  {
    inner::Frame* frame = inner::result_frame(id_);
    return frame != nullptr ? std::optional<T>(inner::result_of<T>(*frame)) : std::nullopt;
  }
  /// Destroys its locals, children first. A script that is running now ends at its next `co_await`.
  void cancel() const { inner::cancel(id_); }

  [[nodiscard]] inner::JoinAwaiter<T> awaiter() const { return inner::JoinAwaiter<T>(id_); }
  [[nodiscard]] std::uint64_t id() const { return id_.serial; }
  bool operator==(const ScriptHandle&) const = default;

 protected:
  friend Archive;
  friend class ScriptSlot;
  void archive(Archive& archive) { id_.archive(archive); }

  inner::FiberId id_;
};

}  // namespace jounce

namespace jounce::inner {

/// A coroutine keeps only references to its callable and to reference arguments, so those must live
/// in a closure under its frame. There are three cases: a function that a save could restart keeps
/// its arguments for that; one that copies them itself needs no closure; any other gets a full one.
template <class O, class F, class... Args>
auto start_in(bool rolls_back, O&& owner, F&& script, Args&&... args) {
  constexpr bool plain =
      rolls_back_safely<std::decay_t<F>> && (rolls_back_safely<std::decay_t<Args>> && ...);
  const Owner whose(owner);
  StartScope scope(whose.world(), whose.owning_body(), rolls_back);
  auto made = [&] {
    if constexpr (Restartable<std::decay_t<F>>::value && plain &&
                  !(is_shared<std::decay_t<Args>> || ...)) {
      auto* stored =
          Restartable<std::decay_t<F>>::Stored::make(script, std::forward<Args>(args)...);
      scope.closure = stored;
      return std::apply([&](auto function, auto&... rest) { return function(owner, rest...); },
                        stored->parts);
    } else if constexpr (copies_arguments<std::decay_t<F>, std::decay_t<Args>...>) {
      return script(owner, std::forward<Args>(args)...);
    } else {
      auto* stored = ClosureOf<std::decay_t<F>, StoredOwner<O>, std::decay_t<Args>...>::make(
          std::forward<F>(script), owner, std::forward<Args>(args)...);
      scope.closure = stored;
      return std::apply(
          [](auto& callable, auto& self, auto&... rest) {
            return std::invoke(callable, unwrap(self), std::move(rest)...);
          },
          stored->parts);
    }
  }();
  using Result = typename decltype(made)::Result;
  return ScriptHandle<Result>(
      scope.launch(ScriptAccess::release(made), {!std::is_void_v<Result>, plain}));
}

}  // namespace jounce::inner

export namespace jounce {

/// Runs `script(owner, args...)` from the next script phase, until it ends or its owner does. The
/// callable and the arguments are copied, as `std::thread` copies them; use `std::ref` to share.
template <class O, class F, class... Args>
  requires std::convertible_to<O&, Owner>
auto start(O&& owner, F&& script, Args&&... args) {
  return inner::start_in(true, owner, std::forward<F>(script), std::forward<Args>(args)...);
}

/// For sound, interface and the like. Snapshots leave such a script alone, so it may hold anything;
/// it does not run in steps that are being simulated again; and it must not change the simulation.
template <class O, class F, class... Args>
  requires std::convertible_to<O&, Owner>
auto start_outside_rollback(O&& owner, F&& script, Args&&... args) {
  return inner::start_in(false, owner, std::forward<F>(script), std::forward<Args>(args)...);
}

/// Holds one script at a time. Keep it in a script or a `State` for it to roll back.
class ScriptSlot {
 public:
  /// Starts a script, and cancels the one before.
  template <class O, class F, class... Args>
  auto start(O&& owner, F&& script, Args&&... args) {
    const auto handle = jounce::start(owner, std::forward<F>(script), std::forward<Args>(args)...);
    inner::cancel(std::exchange(id_, handle.id_));
    return handle;
  }
  inline void cancel() const { inner::cancel(id_); }
  [[nodiscard]] inline bool running() const { return inner::running(id_); }
  [[nodiscard]] inline std::uint64_t id() const { return id_.serial; }

 private:
  friend Archive;
  inline void archive(Archive& archive) { id_.archive(archive); }

  inner::FiberId id_;
};

/// A script that runs beside its parent, and is cancelled when this goes out of scope.
template <class T = void>
class [[nodiscard]] Child : public ScriptHandle<T> {
 public:
  using ScriptHandle<T>::ScriptHandle;
  Child(Child&& other) noexcept : ScriptHandle<T>(std::exchange(other.id_, {})) {}
  Child& operator=(Child&& other) noexcept {
    inner::cancel(std::exchange(this->id_, std::exchange(other.id_, {})));
    return *this;
  }
  ~Child() { this->cancel(); }
};

/// Only inside a script. The child first runs as soon as its parent waits. If it throws, the
/// exception comes out of whatever `co_await` its parent is in.
template <class T>
Child<T> spawn(Script<T> script) {
  return Child<T>(inner::spawn(inner::ScriptAccess::release(script), !std::is_void_v<T>));
}

}  // namespace jounce
