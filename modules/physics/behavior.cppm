// Extending the step with code of your own.
module;
#include <any>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
export module jounce.physics:behavior;

import jounce.fields;
import jounce.math;
import :body;
import :contact;
import :handle;

namespace jounce {

struct BehaviorType {
  const void* key = nullptr;
  const void* family = nullptr;
  std::string_view name{};
  bool pre_solves = false;
};

}  // namespace jounce

export namespace jounce {

/// Code that a world calls at the phases of each step, in the order below. Hooks may use the whole
/// API but for stepping. If one throws, the step is completed and then throws to its caller.
class Behavior {
 public:
  /// A base class that names itself here can be given to `World::behaviors` to find its heirs.
  using Family = Behavior;

  Behavior() = default;
  Behavior(const Behavior&) = delete;
  Behavior& operator=(const Behavior&) = delete;
  virtual ~Behavior() = default;

  /// An `Error` if it is in none.
  [[nodiscard]] World& world() const;
  /// Higher runs first. It is 0 at first; scripts have 1000, and characters -1000.
  [[nodiscard]] inline int priority() const { return priority_; }
  /// From the next phase on, it runs after the others of this priority.
  void set_priority(int priority);
  /// For messages: that of its type. The view lasts as long as the behavior.
  [[nodiscard]] virtual std::string_view name() const { return type_.name; }
  /// Whether it was added as exactly a T.
  template <class T>
  [[nodiscard]] bool is() const {
    return type_.key == &fields::key_of<T>;
  }
  /// Whether it was added as a T or its `Family` is T, as `World::behaviors<T>` asks.
  template <class T>
  [[nodiscard]] bool belongs_to() const {
    return is<T>() || type_.family == &fields::key_of<T> || std::same_as<T, Behavior>;
  }

  /// Called as it joins the world. If this throws, it does not join.
  virtual void added(World&) {}

  virtual void before_step(World&) {}
  virtual void apply_forces(World&) {}
  /// As `World::set_pre_solve`, and after that function. It must not change the world.
  virtual void pre_solve(const Contact&, ContactResponse&) {}
  /// If this gives a body, `pre_solve` gets only that body's contacts, and the others cost it
  /// nothing. It is asked afresh after each phase.
  [[nodiscard]] virtual std::optional<Body> pre_solve_body() const { return std::nullopt; }
  /// `World::contacts()` now holds the contacts that this step will solve.
  virtual void contacts_found(World&) {}
  /// The place to change velocities.
  virtual void before_solve(World&) {}
  /// The place to change positions.
  virtual void after_solve(World&) {}
  /// The step's events are ready, and its callbacks have run.
  virtual void after_step(World&) {}

  /// Whether what it does to a body goes by this tag. A sleeping body that gains or loses it wakes.
  [[nodiscard]] virtual bool depends_on_tag(std::string_view) const { return false; }
  /// For `World::predict_path`: what it would add to a body's acceleration, were the body's centre
  /// of mass here and moving so. It must change nothing.
  [[nodiscard]] virtual Vec2 predicted_acceleration(Body, PrecisePoint, Vec2) { return {}; }

  /// Called as it leaves the world, which is still whole, or as the world is destroyed.
  virtual void removed(World&) {}

  // `Stateful` writes the next four for you.

  /// Adds whatever it keeps that can affect later steps to `World::state_hash()`.
  virtual void hash(Hasher&) const {}
  /// Copies what it keeps into a snapshot, best with `keep`; or says why it cannot.
  virtual std::optional<Error> snapshot(std::any&) const { return std::nullopt; }
  /// Goes back to what `snapshot` stored.
  virtual void restore(const std::any&) {}
  /// Writes what it keeps to a save, or reads it back.
  virtual void archive(Archive&) {}

  /// Restoring a snapshot from before a behavior was added drops it, unless it is permanent: then
  /// it is restored from an empty `std::any`.
  [[nodiscard]] virtual bool permanent() const { return false; }
  /// If not, saving passes over it and loading leaves it alone: the game adds it by itself.
  [[nodiscard]] virtual bool saved() const { return true; }

 protected:
  /// In `removed`: whether that is because the world is being destroyed, and will not step again.
  [[nodiscard]] bool world_is_ending() const;

  /// Stores a copy of `value`, in the memory of the last one if there is one.
  template <class T>
  static void keep(std::any& slot, const T& value) {
    if (T* stored = std::any_cast<T>(&slot)) {
      *stored = value;
    } else {
      slot = value;
    }
  }

  /// A T that all the world's behaviors share, for an index that each would otherwise work out for
  /// itself. It is made when first asked for, and destroyed when a phase begins or ends, and by a
  /// restore or a load. It is not hashed, rolled back or saved.
  template <std::default_initializable T>
  [[nodiscard]] T& phase_cache() const {
    std::shared_ptr<void>& slot = phase_cache_slot(&fields::key_of<T>);
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

 private:
  [[nodiscard]] std::shared_ptr<void>& phase_cache_slot(const void* key) const;

  friend Access;
  friend World;
  World* world_ = nullptr;
  BehaviorType type_;
  int priority_ = 0;
};

/// The hooks of `Behavior` that run once a step.
enum class Phase : std::uint8_t {
  before_step,
  apply_forces,
  contacts_found,
  before_solve,
  after_solve,
  after_step
};

/// For a behavior that is made from a lambda.
struct HookDef {
  int priority = 0;                    ///< As `Behavior::priority`: higher runs first.
  std::string_view name = "a lambda";  ///< Copied.
  bool saved = true;  ///< A lambda cannot be stored, so while this is set it stops a whole save.
};

}  // namespace jounce

namespace jounce {

template <class T>
BehaviorType behavior_type() {
  constexpr bool inherits_pre_solve =
      requires { requires std::same_as<decltype(&T::pre_solve), decltype(&Behavior::pre_solve)>; };
  return {&fields::key_of<T>, &fields::key_of<typename T::Family>, fields::name_of<T>(),
          !inherits_pre_solve};
}

template <class Hook>
class HookBehavior final : public Behavior {
 public:
  HookBehavior(Phase phase, Hook hook, const HookDef& def)
      : hook_(std::move(hook)), name_(def.name), phase_(phase), saved_(def.saved) {
    set_priority(def.priority);
  }

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] bool saved() const override { return saved_; }
  void before_step(World& in) override { run(Phase::before_step, in); }
  void apply_forces(World& in) override { run(Phase::apply_forces, in); }
  void contacts_found(World& in) override { run(Phase::contacts_found, in); }
  void before_solve(World& in) override { run(Phase::before_solve, in); }
  void after_solve(World& in) override { run(Phase::after_solve, in); }
  void after_step(World& in) override { run(Phase::after_step, in); }

  std::optional<Error> snapshot([[maybe_unused]] std::any& slot) const override {
    if constexpr (changes && std::copy_constructible<Hook>) {
      if (!std::any_cast<Held>(&slot)) slot = Held();
      std::any_cast<Held>(&slot)->emplace(*hook_);
    } else if constexpr (changes) {
      return Error("World::snapshot: the behavior \"" + name_ +
                   "\" is mutable and cannot be copied, so it cannot be rolled back");
    }
    return std::nullopt;
  }
  void restore([[maybe_unused]] const std::any& slot) override {
    if constexpr (changes && std::copy_constructible<Hook>)
      hook_.emplace(**std::any_cast<Held>(&slot));
  }

 private:
  using Held = std::optional<Hook>;  // a lambda cannot be assigned
  static constexpr bool changes = !std::invocable<const Hook&, World&>;

  void run(Phase phase, World& in) {
    if (phase == phase_) (*hook_)(in);
  }

  Held hook_;
  std::string name_;
  Phase phase_;
  bool saved_;
};

}  // namespace jounce
