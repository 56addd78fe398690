// Saving a world with its scripts, and loading it.
module;
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>
export module jounce.save:saves;

import jounce.character;
import jounce.softbody;

namespace jounce {

/// Restarts a script on a character or a soft body where it can, and otherwise on the world or a
/// body.
struct CharacterOwners {
  template <class O, class F, class... Args>
  static bool restart(World& world, Body owner, F script, Args... args) {
    if constexpr (std::convertible_to<Character, O>) {
      if (const auto character = character_of(owner))
        return start(*character, script, args...), true;
    }
    if constexpr (std::same_as<O, softbody::Jelly>) {
      if (const auto jelly = softbody::jelly_of(owner)) return start(*jelly, script, args...), true;
    }
    return scripting::BasicOwners::restart<O>(world, owner, script, args...);
  }
};

struct BehaviorKind {
  std::string name;
  bool (*matches)(const Behavior&);
  Behavior& (*add)(World&);
};

template <class T>
struct BehaviorOf {
  static bool matches(const Behavior& behavior) { return behavior.is<T>(); }
  static bool is_in_family(const Behavior& behavior) { return behavior.belongs_to<T>(); }
  static Behavior& add(World& world) { return world.add_behavior<T>(); }
};

class Contents;

}  // namespace jounce

export namespace jounce {

/// The names under which a save stores a game's own scripts, values and behaviors. The engine's are
/// there from the start, under names that begin with "jounce.". A name that is taken is an `Error`.
/// If a type has two names, both load and the first is written.
class SaveTypes {
 public:
  SaveTypes();

  /// A function, whose arguments after the owner are values that an `Archive` takes.
  template <class Result, class First, class... Parameters>
  void add_script(std::string_view name, Result (*script)(First, Parameters...)) {
    scripts_.add_script(name, script, CharacterOwners());
  }
  /// A lambda with no captures or the like, as started with an owner and arguments of these types.
  template <class O, class... Args, class F>
    requires std::is_empty_v<F>
  void add_script(std::string_view name, F script) {
    scripts_.add_script<O, Args...>(name, script, CharacterOwners());
  }
  /// A type of state, component or signal.
  template <StateValue T>
  void add_value(std::string_view name) {
    scripts_.add_value<T>(name);
  }
  /// Loading makes one with no arguments, unless the world has one, and then calls its `archive`.
  template <std::derived_from<Behavior> T>
  void add_behavior(std::string_view name) {
    add_kind({std::string(name), BehaviorOf<T>::matches, BehaviorOf<T>::add});
  }
  /// The same for all that `World::behaviors<T>` finds, but loading calls `add` to put one in the
  /// world. For a behavior that needs arguments, or is known only by its `Family`.
  template <std::derived_from<Behavior> T>
  void add_behavior(std::string_view name, Behavior& (*add)(World&)) {
    add_kind({std::string(name), BehaviorOf<T>::is_in_family, add});
  }

 private:
  friend Contents;
  void add_kind(BehaviorKind kind);

  scripting::SaveTypes scripts_;
  std::vector<BehaviorKind> behaviors_;
};

/// For `save` and its like.
struct SaveOptions {
  /// Leaves out what `unsavable` lists. Without this, any such thing is an `Error`.
  bool partial = false;
};

/// For `load` and `try_load`.
struct LoadOptions {
  /// What becomes of a `Resumable` script whose code has changed since the save.
  scripting::IfChanged if_changed = scripting::IfChanged::fail;
  /// Told of each script that restarted for that reason, once the load is over.
  std::function<void(const scripting::ChangedScript&)> on_restart{};
};

/// Names each script, state, signal and behavior of a world that is not among the types, and each
/// `Resumable` script whose place cannot be saved.
[[nodiscard]] std::vector<std::string> unsavable(World& world, const SaveTypes& types = {});

/// Between steps. If writing fails or is interrupted, the old file stays whole.
void save(World& world, const std::filesystem::path& file, const SaveTypes& types = {},
          const SaveOptions& options = {});
/// What `save` would write.
[[nodiscard]] std::vector<std::byte> save_bytes(World& world, const SaveTypes& types = {},
                                                const SaveOptions& options = {});

/// Makes the world the one that was saved, with the same handles, and resumes its `Resumable`
/// scripts; others start from the top. Threads, subscriptions, filter functions and behaviors of
/// other types stay. If anything is wrong with the save, that is an `Error`, and the world is as it
/// was.
void load(World& world, const std::filesystem::path& file, const SaveTypes& types = {});
void load(World& world, std::span<const std::byte> bytes, const SaveTypes& types = {});
void load(World& world, const std::filesystem::path& file, const SaveTypes& types,
          const LoadOptions& options);
void load(World& world, std::span<const std::byte> bytes, const SaveTypes& types,
          const LoadOptions& options);

/// These do the same, but give the error in place of raising it.
[[nodiscard]] std::optional<Error> try_save(World& world, const std::filesystem::path& file,
                                            const SaveTypes& types = {},
                                            const SaveOptions& options = {});
[[nodiscard]] std::optional<Error> try_load(World& world, const std::filesystem::path& file,
                                            const SaveTypes& types = {});
[[nodiscard]] std::optional<Error> try_load(World& world, std::span<const std::byte> bytes,
                                            const SaveTypes& types = {});
[[nodiscard]] std::optional<Error> try_load(World& world, const std::filesystem::path& file,
                                            const SaveTypes& types, const LoadOptions& options);
[[nodiscard]] std::optional<Error> try_load(World& world, std::span<const std::byte> bytes,
                                            const SaveTypes& types, const LoadOptions& options);

/// For tests and development. It runs some steps, and runs them again from a save made before them,
/// and gives the first difference: a script that restarts, say, or that needs `once` for something.
/// It leaves the world as it found it, but for its effects, and callbacks run in all those steps.
/// `steps` is from 0 to 100,000.
[[nodiscard]] std::optional<Error> check_save(World& world, const SaveTypes& types = {},
                                              int steps = 60);

/// Releases with the same revision give the same bits from the same calls. Saves and replays note
/// it.
[[nodiscard]] std::uint64_t simulation_revision();

}  // namespace jounce
