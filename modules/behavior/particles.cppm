// Point particles, and the ropes, cloth and blobs that are made of them.
module;
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>
export module jounce.behavior:particles;

import jounce.arena;
import jounce.physics;

export namespace jounce {

/// Names a particle of one `Particles`. Using it in another, or once it is removed, is an `Error`.
struct ParticleId {
  std::uint32_t index = 0;  ///< No other live particle has it.
  std::uint32_t generation = 0;
  std::uint32_t set = 0;  ///< Tells its `Particles` from the world's others.

  bool operator==(const ParticleId&) const = default;
};

/// Names a constraint, as a `ParticleId` does a particle.
struct ConstraintId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  std::uint32_t set = 0;  ///< Tells its `Particles` from the world's others.

  bool operator==(const ConstraintId&) const = default;
};

/// One particle, for `Particles::add`.
struct ParticleDef {
  Vec2 position{};      ///< Within `World::range`.
  Vec2 velocity{};      ///< Within `World::range`.
  float mass = 0.02f;   ///< 1e-9 to 1e15.
  bool pinned = false;  ///< Nothing moves it but its own velocity.
};

// A stiffness goes from 0, which does nothing, through 0.5, which is a spring of 10 Hz, to 1, which
// is rigid. A size that is left out is taken from where the particles are.

/// Keeps two particles a length apart.
struct DistanceConstraint {
  ParticleId a{};
  ParticleId b{};
  std::optional<float> length{};  ///< 0 to 1e12.
  float stiffness = 1;            ///< 0 to 1.
  float strength = unlimited;     ///< It tears under a greater pull than this force. Above 0.
};

/// Keeps the angle that two particles make at a third.
struct AngleConstraint {
  ParticleId a{};
  ParticleId corner{};
  ParticleId b{};
  /// At the corner, turning from a to b. Straight is pi. -2 pi to 2 pi.
  std::optional<float> angle{};
  float stiffness = 1;         ///< 0 to 1.
  float strength = unlimited;  ///< It tears under a greater torque than this. Above 0.
};

/// Keeps the area within a ring of particles.
struct AreaConstraint {
  rewinding::Rewound<std::vector<ParticleId>> ring{};  ///< Three or more, in order.
  std::optional<float> area{};  ///< Negative if the ring winds from +y toward +x.
  float stiffness = 1;          ///< 0 to 1.
};

using Constraint = std::variant<DistanceConstraint, AngleConstraint, AreaConstraint>;

/// A line of particles, for `Particles::add_rope`.
struct RopeDef {
  Vec2 from{};
  Vec2 to{};
  int segments = 16;            ///< 1 to 100,000.
  float particle_mass = 0.02f;  ///< 1e-9 to 1e15.
  float stiffness = 1;          ///< Against stretching, as in `DistanceConstraint`. 0 to 1.
  float bending_stiffness = 0;  ///< As in `AngleConstraint`. 0 to 1.
  float strength = unlimited;   ///< The force that tears it. Above 0.
  bool pin_from = true;
  bool pin_to = false;
};

/// A grid of particles, for `Particles::add_cloth`.
struct ClothDef {
  Vec2 corner{};
  Vec2 across{};                ///< From the corner to the far end of the first row. Not zero.
  Vec2 down{};                  ///< From the corner to the far end of the first column. Not zero.
  int columns = 16;             ///< Of particles. 2 to 1,000.
  int rows = 16;                ///< Likewise.
  float particle_mass = 0.02f;  ///< 1e-9 to 1e15.
  float stiffness = 1;          ///< As in `DistanceConstraint`. 0 to 1.
  float strength = unlimited;   ///< The force that tears a thread. Above 0.
  /// Pins the first row at this spacing and at its end. 0 pins nothing. Up to 1,000.
  int pin_every = 1;
};

/// A ring of particles, for `Particles::add_blob`.
struct BlobDef {
  Vec2 center{};
  float radius = 0;             ///< Greater than 0.
  int count = 32;               ///< Of particles round its skin. 3 to 10,000.
  float particle_mass = 0.02f;  ///< 1e-9 to 1e15.
  float stiffness = 0.8f;       ///< Of its skin. 0 to 1.
};

/// What a builder made. A cloth's particles go row by row.
struct SoftBody {
  rewinding::Rewound<std::vector<ParticleId>> particles{};
  rewinding::Rewound<std::vector<ConstraintId>> constraints{};
};

/// The settings of `Particles`.
struct ParticlesDef {
  std::optional<float> radius{};  ///< For meeting shapes. By default 0.05 m. Above 0, up to 1e9.
  float friction = 0.6f;          ///< As in `Material`. 0 to 1,000.
  float restitution = 0;          ///< As in `Material`. 0 to 10.
  float damping = 0;              ///< As `BodyDef::linear_damping`. 0 to 1e6.
  float gravity_scale = 1;        ///< -1e6 to 1e6.
  int substeps = 12;              ///< 1 to 256. More make constraints stiffer under load.
  Filter filter{};
  rewinding::Rewound<std::string> tag{};  ///< For `Targets`.
  /// All its positions are measured from here, so a change moves them all. In a large world, give
  /// each set one near its particles.
  PrecisePoint origin{};
};

[[nodiscard]] std::optional<Error> validate(const ParticlesDef& def);

}  // namespace jounce

namespace jounce {

struct ParticleRecord {
  Vec2 position{};
  Vec2 velocity{};
  Vec2 travel{};  // in the last step
  float mass = 1;
  bool pinned = false;
  Body holder{};
  Vec2 hold{};  // local to the holder
};

template <class T>
struct Pool {
  std::vector<T> items{};
  std::vector<std::uint32_t> generations{};  // odd while in use
  std::vector<std::uint32_t> free_slots{};
  std::uint32_t set = 0;
};

/// Says whether a plan was made for this state. It is no part of the state's meaning.
struct Revision {
  inline void hash(Hasher&) const {}
  inline void archive(Archive&) {}
  std::uint64_t number = 0;  // 0 if there is no plan
};

struct ParticleState {
  Pool<ParticleRecord> particles{};
  Pool<Constraint> constraints{};
  std::vector<ConstraintId> torn{};
  Revision revision{};
};

struct ParticlePlan;

}  // namespace jounce

export namespace jounce {

/// A set of particles. They fall, follow fields, and push and are pushed by shapes. They pass
/// through each other, raise no events and never sleep; nor do the bodies that they touch.
class Particles final : public Stateful<ParticleState, Configurable<ParticlesDef>> {
 public:
  explicit Particles(ParticlesDef def = {});
  ~Particles() override;

  ParticleId add(const ParticleDef& def);
  ConstraintId add(const Constraint& constraint);
  SoftBody add_rope(const RopeDef& def);
  SoftBody add_cloth(const ClothDef& def);
  /// A ring that keeps its area.
  SoftBody add_blob(const BlobDef& def);
  /// The constraints on a particle go with it.
  void remove(ParticleId particle);
  void remove(ConstraintId constraint);
  [[nodiscard]] bool valid(ParticleId particle) const;
  [[nodiscard]] bool valid(ConstraintId constraint) const;

  [[nodiscard]] Results<ParticleId> particles() const;
  [[nodiscard]] Results<ConstraintId> constraints() const;
  /// Those that tore in the last step. They are gone. The view dangles once the next step begins,
  /// and after a restore or a load.
  [[nodiscard]] inline std::span<const ConstraintId> torn() const { return data.torn; }
  /// This reads every particle.
  [[nodiscard]] std::optional<ParticleId> closest(Vec2 point, float max_distance = unlimited) const;
  [[nodiscard]] float radius() const;

  [[nodiscard]] Vec2 position(ParticleId particle) const;
  /// Where to draw it, as `Body::render_position`.
  [[nodiscard]] Vec2 render_position(ParticleId particle) const;
  [[nodiscard]] PrecisePoint precise_position(ParticleId particle) const;
  void teleport(ParticleId particle, Vec2 position);
  [[nodiscard]] Vec2 velocity(ParticleId particle) const;
  void set_velocity(ParticleId particle, Vec2 velocity);
  [[nodiscard]] float mass(ParticleId particle) const;
  [[nodiscard]] bool pinned(ParticleId particle) const;
  /// Pinning stops it too.
  void set_pinned(ParticleId particle, bool pinned);
  /// Ties it to the point of a body where it now is, so that each pulls the other. An empty handle
  /// unties it.
  void attach(ParticleId particle, Body body);

  /// With its size filled in.
  [[nodiscard]] Constraint constraint(ConstraintId id) const;
  void set_constraint(ConstraintId id, const Constraint& constraint);

  void added(World& world) override;
  void removed(World& world) override;
  void before_solve(World& world) override;
  void archive(Archive& archive) override;

 private:
  std::unique_ptr<ParticlePlan> plan_;
};

}  // namespace jounce
