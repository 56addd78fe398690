// Scripts, states and signals in a save.
module;
#include <concepts>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>
export module jounce.script:saving;

import jounce.fields;
import jounce.physics;
import :closure;
import :core;
import :coroutine;
import :journal;
import :resumable;
import :occurrence;
import :owner;
import :start;
import :state;
import :time;

namespace jounce::inner {

using AnyFunction = void (*)();

struct ScriptKind {
  std::string name;
  const ClosureType* closure;
  AnyFunction function;  // null for a function object
  AnyFunction (*function_of)(const Closure&);
  void (*save)(Archive&, Closure&);
  void (*restart)(Archive&, AnyFunction, Body owner);
  void (*archive_result)(Archive&, Frame&);
  Frame& (*stand_in)();
};

template <class T>
Passive<T, parks> wait_for_ever() {
  for (;;) co_await next_step();
}

/// A frame for a script that has ended, which can hold its result.
template <class T>
Frame& stand_in() {
  Script<T> script = wait_for_ever<T>();
  return ScriptAccess::release(script);
}

template <class Calls, class Made>
ScriptKind script_kind(std::string_view name, const ClosureType& closure, AnyFunction function) {
  using Result = typename Made::Result;
  return {std::string(name),      &closure,        function,
          Calls::function_of,     Calls::save,     Calls::restart,
          archive_result<Result>, stand_in<Result>};
}

struct ValueKind {
  std::string name;
  const StateType* state;
  const SignalType* signal;                      // null for a type that cannot be one
  void (*archive_state)(Archive&, void* value);  // on loading, it makes the value there
  void (*archive_signal)(Archive&, void* addressed);
  std::size_t signal_size;
};

template <class T>
void archive_erased(Archive& archive, void* place) {
  if constexpr (!std::is_trivially_copyable_v<T>) {
    archive(*(archive.loading() ? new (place) T{} : static_cast<T*>(place)));
  } else if constexpr (T value{}; std::is_empty_v<T>) {
    archive(value);
  } else {
    if (!archive.loading()) std::memcpy(static_cast<void*>(&value), place, sizeof value);
    archive(value);
    if (archive.loading()) std::memcpy(place, static_cast<void*>(&value), sizeof value);
  }
}

/// Saves and restarts scripts of one type, whose owner is an O. `Stored` ends with the arguments.
template <class F, class Stored, class Owners, class O, class... Args>
struct Saver {
  static AnyFunction function_of([[maybe_unused]] const Closure& closure) {
    if constexpr (std::is_pointer_v<F>) {
      return reinterpret_cast<AnyFunction>(std::get<0>(static_cast<const Stored&>(closure).parts));
    } else {
      return nullptr;
    }
  }
  static void save(Archive& archive, Closure& closure) {
    save_last(archive, static_cast<Stored&>(closure).parts, std::index_sequence_for<Args...>());
  }
  template <class Parts, std::size_t... I>
  static void save_last(Archive& archive, [[maybe_unused]] Parts& parts,
                        std::index_sequence<I...>) {
    archive(std::get<std::tuple_size_v<Parts> - sizeof...(I) + I>(parts)...);
  }
  static void restart(Archive& archive, AnyFunction function, Body owner) {
    restart_with(archive, function, owner, Args{}...);
  }
  static void restart_with(Archive& archive, [[maybe_unused]] AnyFunction function, Body owner,
                           Args... args) {
    archive(args...);
    F script{};
    if constexpr (std::is_pointer_v<F>) script = reinterpret_cast<F>(function);
    if (!archive.error() && !Owners::template restart<O>(archive.world(), owner, script, args...))
      archive.fail("a script has an owner of the wrong kind");
  }
};

}  // namespace jounce::inner

export namespace jounce::scripting {

/// A save holds a script's owner as a body, which is empty for the world. This turns it back into
/// the world or a body. For another kind of owner, write a type like it.
struct BasicOwners {
  /// Starts a script whose first parameter is an O. False if the owner cannot be one.
  template <class O, class F, class... Args>
  static bool restart(World& world, Body owner, F script, Args... args) {
    if constexpr (std::convertible_to<World&, O> || std::same_as<O, World>) {
      if (owner == Body{}) return start(world, script, args...), true;
    }
    if constexpr (std::convertible_to<Body, O>) {
      if (owner.valid()) return start(owner, script, args...), true;
    }
    return false;
  }
};

/// A `Resumable` script that a load could not bring to where it was.
struct ChangedScript {
  std::string name{};     ///< In the `SaveTypes`.
  Body owner{};           ///< Empty for the world.
  std::string problem{};  ///< What differed, and the file and line.
};

/// What a load does about a `Resumable` script whose code has changed: it fails, or starts the
/// script from the top.
enum class IfChanged : std::uint8_t { fail, restart };

/// Puts a world's scripts, states, signals and input into any `Archive`, by the names of their
/// types. `jounce::SaveTypes` has one; use it directly for a format of your own. It starts empty.
class SaveTypes {
 public:
  /// A function, whose arguments after the owner are values that an `Archive` takes.
  template <class Result, class First, class... Parameters, class Owners = BasicOwners>
  void add_script(std::string_view name, Result (*script)(First, Parameters...), Owners = {}) {
    using Plain = inner::Restartable<decltype(script)>;
    static_assert(Plain::value,
                  "A saved script takes plain data: no pointers, and no references but const");
    using Calls = inner::Saver<decltype(script), typename Plain::Stored, Owners,
                               std::remove_cvref_t<First>, std::decay_t<Parameters>...>;
    add(inner::script_kind<Calls, Result>(name, Plain::Stored::kind,
                                          reinterpret_cast<inner::AnyFunction>(script)));
  }
  /// A lambda with no captures or the like, as started with an owner and arguments of these types.
  template <class O, class... Args, class F, class Owners = BasicOwners>
    requires std::is_empty_v<F>
  void add_script(std::string_view name, F, Owners = {}) {
    using Stored = inner::ClosureOf<F, inner::StoredOwner<O>, Args...>;
    using Calls = inner::Saver<F, Stored, Owners, O, Args...>;
    using Made = decltype(inner::call_stored(
        std::declval<F&>(), std::declval<inner::StoredOwner<O>&>(), std::declval<Args&>()...));
    add(inner::script_kind<Calls, Made>(name, Stored::kind, nullptr));
  }
  /// A type of state, component or signal.
  template <StateValue T>
  void add_value(std::string_view name) {
    inner::ValueKind kind{std::string(name), &inner::state_type<T>,
                          nullptr,           inner::archive_erased<T>,
                          nullptr,           sizeof(inner::Addressed<T>)};
    if constexpr (std::is_trivially_copyable_v<T>) {
      kind.signal = &inner::signal_type<T>;
      kind.archive_signal = inner::archive_erased<inner::Addressed<T>>;
    }
    add(std::move(kind));
  }

  /// Names each script, state and signal of a world that is of no type here, and each `Resumable`
  /// script whose place cannot be saved.
  [[nodiscard]] std::vector<std::string> unsavable(const World& world) const;
  /// Ends a world's scripts and drops its states. Call it before loading replaces the bodies, so
  /// that the scripts' destructors still find theirs.
  static void prepare_to_load(World& world);
  /// After the bodies. Saving passes over what is `unsavable`. Loading starts the scripts, in a
  /// world that `prepare_to_load` has cleared.
  void archive(Archive& archive) const;
  /// Gives the scripts that it restarted. The engine's own never fail a load.
  std::vector<ChangedScript> archive(Archive& archive, IfChanged choice) const;

 private:
  void add(inner::ScriptKind kind);
  void add(inner::ValueKind kind);

  std::vector<inner::ScriptKind> scripts_;
  std::vector<inner::ValueKind> values_;
};

}  // namespace jounce::scripting
