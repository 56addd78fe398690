// The scripts themselves in a save: which they are, and where they have come to.
module;
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>
module jounce.script:saved_scripts;

import jounce.physics;
import :progress;
import :saving;
import :scheduler;
import :scripting;
import :tape;

namespace jounce::inner {

class SavedScripts {
 public:
  SavedScripts(Scripting& scripting, std::span<const ScriptKind> kinds);

  [[nodiscard]] std::vector<std::string> unsavable() const;
  /// The first part of the section, and the last.
  void archive_serials(Archive& archive);
  std::vector<scripting::ChangedScript> archive(Archive& archive, scripting::IfChanged choice);

 private:
  struct Root {
    Index fiber = none;
    std::uint64_t serial = 0;
    Body owner{};
    const ScriptKind* kind = nullptr;
    Tape progress{};
    std::optional<std::string> problem{};
  };
  /// One that has finished with a result; or that ends in the coming step, as its owner is gone.
  struct Remnant {
    std::uint64_t serial = 0;
    Body owner{};
    std::string name{};  // of a script with its type of result, if it has one
    Tape result{};
  };

  [[nodiscard]] const ScriptKind* kind_of(Index root) const;
  void add_remnant(Index root);
  [[nodiscard]] Closure* closure_of(Index fiber) const;
  void restart(Archive& arguments, Root& root);
  void archive_roots(Archive& archive);
  std::vector<scripting::ChangedScript> resume(Archive& archive, scripting::IfChanged choice);
  void revive(Archive& archive, Remnant& remnant, scripting::IfChanged choice);
  void settle();

  Scripting& scripting_;
  Scheduler& scheduler_;
  std::span<const ScriptKind> kinds_;
  std::vector<Root> roots_;  // in order of serial
  std::vector<Remnant> remnants_;
};

}  // namespace jounce::inner
