// Fields, and how things move through them.
module;
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
export module jounce.behavior:field;

import jounce.arena;
import jounce.physics;

export namespace jounce {

/// What a behavior acts on: the bodies listed and those with the tag or, with neither, everything.
struct Targets {
  rewinding::Rewound<std::vector<Body>> bodies{};
  rewinding::Rewound<std::string> tag{};

  [[nodiscard]] inline bool everything() const { return bodies.empty() && tag.empty(); }
  [[nodiscard]] bool includes(Body body) const;
  /// For a set of particles with this tag.
  [[nodiscard]] inline bool includes(std::string_view particles_tag) const {
    return everything() || (!tag.empty() && tag == particles_tag);
  }
  /// Those that are dynamic or controlled, and enabled, in order of index.
  [[nodiscard]] Results<Body> in(const World& world) const;
};

/// A body's centre of mass, or a particle.
struct PointMass {
  Vec2 position{};  ///< From the field's `precise_origin`.
  Vec2 velocity{};
  float mass = 1;
  float radius = 0;  ///< Of a particle.
  Body body{};       ///< Empty for a particle.
};

/// A behavior that accelerates bodies and particles by where they are and how they move.
class Field : public Behavior {
 public:
  using Family = Field;

  /// Adds to each point's acceleration. It may be asked several times in a step, about states that
  /// never come to be, so it must change nothing else. The points are all the bodies among its
  /// targets, or all the particles of one `Particles`, but for any outside `area_of_effect`.
  virtual void accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) = 0;
  /// Everything, unless overridden. The reference lasts as long as the field.
  [[nodiscard]] virtual const Targets& targets() const;
  /// A box outside which it does nothing, if there is one. It then costs only by what is in it.
  [[nodiscard]] virtual std::optional<Aabb> area_of_effect() const { return std::nullopt; }
  /// What that box and the points' positions are measured from. For large worlds.
  [[nodiscard]] virtual PrecisePoint precise_origin() const { return {}; }
  /// With `no`, the default, its bodies can sleep.
  [[nodiscard]] virtual Wake wake() const { return Wake::no; }

  void apply_forces(World& world) override;
  [[nodiscard]] inline bool depends_on_tag(std::string_view tag) const override {
    return targets().tag == tag;
  }
  [[nodiscard]] Vec2 predicted_acceleration(Body body, PrecisePoint center, Vec2 velocity) override;

 protected:
  /// Wakes the bodies that it acts on.
  void wake_targets() const;
};

/// A field with settings, which have a member `targets`, and may have a `PrecisePoint origin`. A
/// change of them wakes its bodies.
template <class Def>
class ConfigurableField : public Configurable<Def, Field> {
 public:
  using Configurable<Def, Field>::Configurable;
  [[nodiscard]] const Targets& targets() const override { return this->settings().targets; }
  [[nodiscard]] PrecisePoint precise_origin() const override {
    if constexpr (requires { requires std::same_as<decltype(Def::origin), PrecisePoint>; })
      return this->settings().origin;
    return {};
  }

 protected:
  void changing() override { this->wake_targets(); }
};

/// How a free body's motion through the fields is worked out.
enum class Integrator : std::uint8_t {
  semi_implicit_euler,  ///< First order. Keeps an orbit's energy on average.
  verlet,               ///< Second order, from one look at the fields. Used with no `Integration`.
  velocity_verlet,      ///< Second order, from two looks.
  improved_euler,       ///< Heun's method: second order even under drag, but orbits slowly grow.
};

/// The settings of `Integration`.
struct IntegrationDef {
  Integrator method = Integrator::velocity_verlet;
  Targets targets{};  ///< Among bodies. It applies to all particles.
};

[[nodiscard]] std::optional<Error> validate(const IntegrationDef& def);

/// One step of a set of point masses, for an integrator to work out.
struct Flight {
  float seconds = 0;         ///< The step's length.
  std::span<Vec2> travel;    ///< How far each has gone. Zero at first.
  std::span<Vec2> velocity;  ///< At first, that at the start of the step.
  /// Writes what gravity and the fields do to each, at its present `travel` and `velocity`.
  FunctionRef<void(std::span<Vec2> accelerations)> accelerate;
};

/// Chooses how free bodies and particles move: those with no contact, joint or constraint. The
/// others get the mean acceleration of the same flight. A world uses the first that it has.
class Integration : public Configurable<IntegrationDef> {
 public:
  using Family = Integration;
  explicit Integration(IntegrationDef def = {});

  /// Override this for a method of your own.
  virtual void integrate(const Flight& flight);

  void before_solve(World& world) override;
};

}  // namespace jounce
