// Starting scripts, and holding on to them.
module;
#include <concepts>
#include <coroutine>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
export module jounce.script:start;

import jounce.physics;
import :closure;
import :core;
import :coroutine;
import :journal;
import :owner;

namespace jounce::inner {

template <class T>
class JoinAwaiter : public Suspends, Listener {
 public:
  explicit JoinAwaiter(const FiberId& id) : Listener(on_notification), id_(id) {}

  void await_suspend(std::coroutine_handle<>) {
    if (!running(id_)) return resume_now();
    listen();
  }
  auto await_resume() {
    leave();
    rethrow_pending();
    if constexpr (std::is_void_v<T>) {
      return finished(id_);
    } else {
      return result_of<T>(id_);
    }
  }

  [[nodiscard]] std::uint32_t signature() const { return signature_of(EntryKind::join, id_); }
  void archive_pending(Archive& tape) {
    if (!tape.loading()) return;
    listen();
    wake_loaded_without(id_);
  }

 private:
  void listen() {
    join(channel_of(id_));
    wait(WaitReason::script);
  }
  static bool on_notification(Listener&, const Notification&) { return true; }

  FiberId id_;
};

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
    return inner::result_of<T>(id_);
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

/// `launch`, for a frame that keeps a journal: a replay starts nothing.
FiberId start_in_journal(bool rolls_back, FunctionRef<FiberId()> launch);

template <class O, class F, class... Args>
auto start_in(bool rolls_back, O& owner, F&& script, Args&&... args) {
  using Result =
      typename decltype(call_in_closure(std::declval<Closure*&>(), owner, std::forward<F>(script),
                                        std::forward<Args>(args)...))::Result;
  const auto launch = [&] {
    const Owner whose(owner);
    StartScope scope(whose.world(), whose.owning_body(), rolls_back);
    auto made =
        call_in_closure(scope.closure, owner, std::forward<F>(script), std::forward<Args>(args)...);
    Launch how = launch_for<Result>;
    how.can_roll_back = all_roll_back<F, Args...>;
    return scope.launch(ScriptAccess::release(made), how);
  };
  if (running_script.journal != nullptr || replaying()) [[unlikely]]
    return ScriptHandle<Result>(start_in_journal(rolls_back, launch));
  return ScriptHandle<Result>(launch());
}

}  // namespace jounce::inner

export namespace jounce {

/// Runs `script(owner, args...)` from the next script phase, until it ends or its owner does. The
/// callable and the arguments are copied, as `std::thread` copies them; use `std::ref` to share.
template <class O, class F, class... Args>
  requires std::convertible_to<O&, Owner>
auto start(O&& owner, F&& script, Args&&... args) {
  if constexpr (inner::arguments_fit<O, F, Args...>()) {
    return inner::start_in(true, owner, std::forward<F>(script), std::forward<Args>(args)...);
  } else {
    inner::explain_misuse<F, Args...>();
    return ScriptHandle<>();
  }
}

/// For sound, interface and the like. Snapshots leave such a script alone, so it may hold anything;
/// it does not run in steps that are being simulated again; and it must not change the simulation.
template <class O, class F, class... Args>
  requires std::convertible_to<O&, Owner>
auto start_outside_rollback(O&& owner, F&& script, Args&&... args) {
  if constexpr (inner::arguments_fit<O, F, Args...>()) {
    return inner::start_in(false, owner, std::forward<F>(script), std::forward<Args>(args)...);
  } else {
    inner::explain_misuse<F, Args...>();
    return ScriptHandle<>();
  }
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

}  // namespace jounce

namespace jounce::inner {

template <class T>
Child<T> spawn_as(Script<T>& script, Launch how) {
  Frame& frame = ScriptAccess::release(script);
  if (running_script.journal != nullptr) [[unlikely]]
    return Child<T>(spawn_in_journal(frame, how, archive_result<T>));
  return Child<T>(spawn(frame, how));
}

}  // namespace jounce::inner

export namespace jounce {

/// Only inside a script. The child first runs as soon as its parent waits. If it throws, the
/// exception comes out of whatever `co_await` its parent is in.
template <class T>
Child<T> spawn(Script<T> script) {
  return inner::spawn_as(script, inner::launch_for<T>);
}

}  // namespace jounce
