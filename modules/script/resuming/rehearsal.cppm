module;
#include <array>
#include <cstddef>
#include <optional>
#include <vector>
module jounce.script:rehearsal;

import jounce.physics;
import :scripting;

namespace jounce::inner {

/// Whatever scripts do to the world while this lives is undone at its end. They themselves stay.
class Rehearsal {
 public:
  explicit Rehearsal(Scripting& scripting);
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal();

  /// Why only the states, signals and input can be put back, if that is so.
  [[nodiscard]] inline const std::optional<Error>& obstacle() const { return obstacle_; }
  [[nodiscard]] bool things_came_or_went() const;
  void undo_physics();

 private:
  using Census = std::array<std::size_t, 3>;
  [[nodiscard]] Census census() const;

  Scripting& scripting_;
  SharedState shared_;
  std::vector<void*> values_;  // a copy of each state's
  Snapshot physics_;
  std::optional<Error> obstacle_;
  Census census_;
};

}  // namespace jounce::inner
