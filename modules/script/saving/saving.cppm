// Scripts, states and signals in a save.
module;
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>
export module jounce.script:saving;

import jounce.fields;
import jounce.physics;
import :core;
import :occurrence;
import :owner;
import :start;
import :state;

namespace jounce::inner {

using AnyFunction = void (*)();

struct ScriptKind {
  std::string name;
  const ClosureType* closure;
  AnyFunction function;  // null for a function object
  AnyFunction (*function_of)(const Closure&);
  void (*save)(Archive&, Closure&);
  void (*restart)(Archive&, AnyFunction, Body owner);
};

struct ValueKind {
  std::string name;
  const StateType* state;
  const void* signal;
  void (*archive_state)(Archive&, void* value);  // on loading, it makes the value there
  void (*archive_signal)(Archive&, void* addressed);
  std::size_t signal_size;
};

template <class T>
void archive_erased(Archive& archive, void* place) {
  T value{};
  if constexpr (std::is_empty_v<T>) {
    archive(value);
  } else {
    if (!archive.loading()) std::memcpy(static_cast<void*>(&value), place, sizeof value);
    archive(value);
    if (archive.loading()) std::memcpy(place, static_cast<void*>(&value), sizeof value);
  }
}

/// `Stored` ends with the arguments. `Begin` calls `start` with the right kind of owner.
template <class F, class Stored, class Begin, class... Args>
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
    if (!archive.error()) Begin::begin(archive, owner, script, args...);
  }
};

/// The part of `SaveTypes` that knows about scripts. jounce.save finds it through `ScriptSlot`.
class ScriptTypes {
 protected:
  template <class Begin, class Result, class First, class... Parameters>
  void add_function(std::string_view name, Result (*script)(First, Parameters...)) {
    using Plain = Restartable<decltype(script)>;
    static_assert(Plain::value,
                  "A saved script takes plain data: no pointers, and no references but const");
    using Calls =
        Saver<decltype(script), typename Plain::Stored, Begin, std::decay_t<Parameters>...>;
    add({std::string(name), &Plain::Stored::kind, reinterpret_cast<AnyFunction>(script),
         Calls::function_of, Calls::save, Calls::restart});
  }
  template <class Begin, class F, class O, class... Args>
  void add_object(std::string_view name) {
    using Stored = ClosureOf<F, Kept<O>, Args...>;
    using Calls = Saver<F, Stored, Begin, Args...>;
    add({std::string(name), &Stored::kind, nullptr, Calls::function_of, Calls::save,
         Calls::restart});
  }
  template <class T>
  void add_value_type(std::string_view name) {
    using Signal = Addressed<T>;
    add({std::string(name), &state_type<T>, &key_of<Signal>, archive_erased<T>,
         archive_erased<Signal>, sizeof(Signal)});
  }

  /// Names each script, state and signal that is of no type here.
  void list_strangers(const World& world, std::vector<std::string>& names) const;
  /// Ends a world's scripts and drops its states, ahead of a load.
  static void clear_scripts(World& world);
  /// Passes over strangers. Loading starts the scripts.
  void archive_scripts(Archive& archive) const;

 private:
  void add(ScriptKind kind);
  void add(ValueKind kind);

  std::vector<ScriptKind> scripts_;
  std::vector<ValueKind> values_;
};

}  // namespace jounce::inner
