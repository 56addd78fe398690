// What a `Fluid` is given, and what it reports.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>
export module jounce.fluids:definitions;

import jounce.arena;
import jounce.physics;

export namespace jounce::fluids {

/// What particles are made of. Those of equal substances are of one substance.
struct Substance {
  /// Mass per square metre, 1e-6 to 1e9. In the default, shapes of the default density float half
  /// under. A heap of grains has gaps, and is about a tenth lighter.
  float density = 2;
  bool granular = false;  ///< Grains, with friction between them, and not a liquid.
  float friction = 0.6f;  ///< Of grains. The default heaps at 27 to 35 degrees. 0 to 10.
  /// Kinematic, in square metres a second. 0 is as thin as it can be, and 0.3 is a syrup. Up to
  /// 1e3.
  float viscosity = 0;
  /// Over its density, in cubic metres a second squared. A puddle stands 2 sqrt(this / g) high.
  /// Up to 1e3.
  float surface_tension = 0;
  std::optional<std::uint32_t> color{};  ///< 0xRRGGBB, for `draw`, in place of the palette's.
  std::uint32_t id = 0;                  ///< Yours.

  constexpr bool operator==(const Substance&) const = default;
};

inline constexpr Substance water{};
inline constexpr Substance sand{.density = 5, .granular = true};

[[nodiscard]] std::optional<Error> validate(const Substance& substance);

/// The settings of a `Fluid`.
struct FluidDef {
  /// Of every particle; they rest two radii apart. By default 0.05 m. It cannot change while there
  /// are any. 1e-6 to 1e9.
  std::optional<float> radius{};
  /// How far a liquid may be compressed by its own weight. Grains may overlap by twice this share
  /// of their width. A quarter of it takes twice the sub-steps. 0.001 to 0.2.
  float compression = 0.018f;
  int max_substeps = 48;                  ///< Past these it gives way instead. 2 to 1,000.
  float gravity_scale = 1;                ///< -1e6 to 1e6.
  Filter filter{};                        ///< For meeting shapes.
  rewinding::Rewound<std::string> tag{};  ///< For the `Targets` of fields.
  bool allow_sleep = true;
  /// All its positions are measured from here. A particle that goes 100,000 radii from it is
  /// removed. It cannot change while there are any.
  PrecisePoint origin{};
};

[[nodiscard]] std::optional<Error> validate(const FluidDef& def);

/// Names a particle of one `Fluid`.
struct DropId {
  std::uint32_t index = 0;  ///< No other live particle has it.
  std::uint32_t generation = 0;

  bool operator==(const DropId&) const = default;
};

/// A copy of one particle, be it liquid or a grain.
struct Drop {
  DropId id{};
  Vec2 position{};
  Vec2 velocity{};
  Substance substance{};
  bool sleeping = false;
};

/// What new particles are like.
struct DropDef {
  Substance substance{};
  Vec2 velocity{};             ///< Within `World::range`.
  float lifetime = unlimited;  ///< Seconds, above 0.
};

[[nodiscard]] std::optional<Error> validate(const DropDef& def);

/// A nozzle. It adds nothing where a shape or another particle is in the way.
struct Emitter {
  Vec2 position{};
  Vec2 velocity{};
  float width = 0;  ///< Across the velocity. The stream is at least one particle wide. At least 0.
  /// Particles a second, up to 1e7. Without it, the stream is unbroken.
  std::optional<float> rate{};
  Substance substance{};
  float lifetime = unlimited;  ///< Of each particle, in seconds. Above 0.
  /// If given, the position and the velocity are in its frame, and the emitter ends with it.
  Body body{};
  bool enabled = true;
};

[[nodiscard]] std::optional<Error> validate(const Emitter& emitter);

/// Names an emitter of one `Fluid`. It is never used again.
struct EmitterId {
  std::uint64_t serial = 0;

  bool operator==(const EmitterId&) const = default;
};

/// What there is around a point.
struct Sample {
  float fullness = 0;     ///< About 1 within, 0.5 at the surface, and 0 outside.
  Vec2 velocity{};        ///< The mean.
  Substance substance{};  ///< Of the nearest particle.
};

/// The particle that a ray met.
struct DropHit {
  Drop drop{};
  Vec2 point{};
  Vec2 normal{};
  float distance = 0;  ///< Along the ray.
};

// Events. Each that names a shape is also a signal to that shape's body.

/// A substance began to touch a shape, or to be in a sensor.
struct Wetted {
  Shape shape{};
  Body body{};
  Drop drop{};  ///< One of the particles that do.
};

/// The last of it has gone, or the shape has.
struct Dried {
  Shape shape{};
  Body body{};
  Substance substance{};
};

/// One particle began to touch a watched shape, or entered a watched sensor.
struct DropEntered {
  Shape shape{};
  Body body{};
  Drop drop{};
};

/// Follows each `DropEntered`, whatever parts the two, for as long as the shape is watched.
struct DropExited {
  Shape shape{};
  Body body{};
  DropId id{};
};

/// The step removed a particle: it reached a drain, the end of its life, or the edge of the range.
struct DropRemoved {
  Shape shape{};  ///< The drain, or empty.
  Body body{};
  Drop drop{};
};

/// Those of one step.
struct FluidEvents {
  std::vector<Wetted> wetted{};
  std::vector<Dried> dried{};
  std::vector<DropEntered> entered{};
  std::vector<DropExited> exited{};
  std::vector<DropRemoved> removed{};
};

/// Of the last step.
struct FluidStatistics {
  std::size_t awake = 0;  ///< Particles, as is `asleep`.
  std::size_t asleep = 0;
  int substeps = 0;
  int searches = 0;  ///< For neighbours.
};

}  // namespace jounce::fluids
