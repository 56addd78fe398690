module;
#include <any>
#include <optional>
export module jounce.physics:behavior;

import jounce.math;
import :handle;

export namespace jounce {

/// Code that a world calls at the phases of each step, in the order below. Hooks may use the whole
/// API but for stepping. If one throws, the step is completed and then throws to its caller.
class Behavior {
 public:
  Behavior() = default;
  Behavior(const Behavior&) = delete;
  Behavior& operator=(const Behavior&) = delete;
  virtual ~Behavior() = default;

  /// Higher runs first; equal ones run in the order they were added. Read when it is added.
  [[nodiscard]] virtual int priority() const { return 0; }

  virtual void before_step(World&) {}
  virtual void apply_forces(World&) {}
  /// `World::contacts()` now holds the contacts that this step will solve.
  virtual void contacts_found(World&) {}
  /// The place to change velocities.
  virtual void before_solve(World&) {}
  /// The place to change positions.
  virtual void after_solve(World&) {}
  /// The step's events are ready, and its callbacks have run.
  virtual void after_step(World&) {}

  /// Called as it leaves the world, which is still whole, or as the world is destroyed.
  virtual void removed(World&) {}

  /// Adds whatever it keeps that can affect later steps to `World::state_hash()`.
  virtual void hash(Hasher&) const {}

  /// Copies what it keeps into a snapshot, best with `keep`; or says why it cannot.
  virtual std::optional<Error> save(std::any&) const { return std::nullopt; }
  /// Goes back to what `save` stored.
  virtual void restore(const std::any&) {}
  /// Restoring a snapshot from before a behavior was added drops it, unless it is permanent: then
  /// it is restored from an empty `std::any`.
  [[nodiscard]] virtual bool permanent() const { return false; }

 protected:
  /// Stores a copy of `value`, in the memory of the last one if there is one.
  template <class T>
  static void keep(std::any& slot, const T& value) {
    if (T* stored = std::any_cast<T>(&slot)) {
      *stored = value;
    } else {
      slot = value;
    }
  }
};

}  // namespace jounce
