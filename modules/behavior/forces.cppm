// The stock fields. Lengths that are left out take the default named, scaled to the world's units.
module;
#include <optional>
#include <span>
export module jounce.behavior:forces;

import jounce.physics;
import :field;

export namespace jounce {

/// The settings of `ConstantAcceleration`.
struct ConstantAccelerationDef {
  Vec2 acceleration{};  ///< On top of the world's gravity. Within 1e12.
  Targets targets{};
};

/// The settings of `Attractor`.
struct AttractorDef {
  Vec2 position{};
  float strength = 1;  ///< The acceleration at a distance of one unit. Negative repels.
  int order =
      2;  ///< The pull falls as this power of the distance: 0 is even, -1 a spring. -4 to 8.
  /// It does nothing nearer than this. By default 0.1 m. At least 0.
  std::optional<float> min_distance{};
  float max_distance = unlimited;  ///< Nor farther than this. At least `min_distance`.
  Wake wake = Wake::yes;  ///< With `no`, what lies still can sleep, and so can a very slow fall.
  Targets targets{};
  PrecisePoint origin{};  ///< That `position` is measured from. For large worlds.
};

/// The settings of `MutualGravity`.
struct MutualGravityDef {
  float strength = 1;  ///< Newton's constant: the acceleration by a unit of mass a unit away.
  /// Keeps a near miss finite: the square of this is added to that of each distance.
  /// By default 0.01 m. 0 to 1e9.
  std::optional<float> softening{};
  int exact_up_to = 256;  ///< For more points than this, distant groups act as one. 0 to 1e9.
  /// How wide such a group may be, over its distance. Less is slower and more exact. 0 to 1.
  float opening = 0.5f;
  Wake wake = Wake::yes;  ///< As in `AttractorDef`.
  Targets targets{};
  PrecisePoint origin{};  ///< In a large world, a point near its targets.
};

/// With v the velocity through the air, the force is -(linear + quadratic * |v|) * v. So light
/// things feel it most. It never does more in a step than match the wind.
struct DragDef {
  float linear = 0.1f;           ///< Force for each unit of speed. At least 0.
  float quadratic = 0;           ///< Force for each unit of speed squared. At least 0.
  Vec2 wind{};                   ///< The air's velocity. Within 1e12.
  std::optional<Aabb> region{};  ///< Everywhere, if left out.
  Targets targets{};
  PrecisePoint origin{};  ///< That `region` is measured from. For large worlds.
};

/// The settings of `Buoyancy`.
struct BuoyancyDef {
  Aabb region{};  ///< The water.
  /// Mass per square metre. Shapes of the default density float half under. 0 to 1e9.
  float density = 2;
  /// The force is this, times the mass of water displaced, times the speed through it. 0 to 1e6.
  float linear_drag = 2;
  float angular_drag = 2;  ///< Likewise.
  Vec2 flow{};             ///< The water's velocity. Within 1e12.
  Targets targets{};
  PrecisePoint origin{};  ///< That `region` is measured from. For large worlds.
};

[[nodiscard]] std::optional<Error> validate(const ConstantAccelerationDef& def);
[[nodiscard]] std::optional<Error> validate(const AttractorDef& def);
[[nodiscard]] std::optional<Error> validate(const MutualGravityDef& def);
[[nodiscard]] std::optional<Error> validate(const DragDef& def);
[[nodiscard]] std::optional<Error> validate(const BuoyancyDef& def);

/// Accelerates all its targets alike, as gravity does.
class ConstantAcceleration final : public ConfigurableField<ConstantAccelerationDef> {
 public:
  explicit ConstantAcceleration(ConstantAccelerationDef def = {});
  void accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) override;
};

/// Pulls toward a point.
class Attractor final : public ConfigurableField<AttractorDef> {
 public:
  explicit Attractor(AttractorDef def = {});
  [[nodiscard]] std::optional<Aabb> area_of_effect() const override;
  void accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) override;
  [[nodiscard]] Wake wake() const override { return settings().wake; }
};

/// Every body pulls on every other, and every particle on the others of its `Particles`.
class MutualGravity final : public ConfigurableField<MutualGravityDef> {
 public:
  explicit MutualGravity(MutualGravityDef def = {});
  void accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) override;
  [[nodiscard]] Wake wake() const override { return settings().wake; }
  [[nodiscard]] Vec2 predicted_acceleration(Body body, PrecisePoint center, Vec2 velocity) override;
};

/// Air resistance and wind.
class Drag final : public ConfigurableField<DragDef> {
 public:
  explicit Drag(DragDef def = {});
  [[nodiscard]] std::optional<Aabb> area_of_effect() const override { return settings().region; }
  void accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) override;
};

/// Water, which lifts by the area that is under it, at that area's centroid. Sensors do not count.
class Buoyancy final : public ConfigurableField<BuoyancyDef> {
 public:
  explicit Buoyancy(BuoyancyDef def = {});
  /// The share of a body's area that is in the water, from 0 to 1. For bodies of any type.
  [[nodiscard]] float submerged(Body body) const;

  [[nodiscard]] std::optional<Aabb> area_of_effect() const override { return settings().region; }
  void accelerate(std::span<const PointMass> points, std::span<Vec2> accelerations) override;
  void apply_forces(World& world) override;
  [[nodiscard]] Vec2 predicted_acceleration(Body body, PrecisePoint center, Vec2 velocity) override;
};

}  // namespace jounce
