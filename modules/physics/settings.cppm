// A world's settings, and its statistics.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
export module jounce.physics:settings;

import jounce.geometry;
import :body;
import :executor;
import :shape;

export namespace jounce {

/// Instruction sets for the step. All give the same bits.
enum class Simd : std::uint8_t { best, portable, sse2, avx2, neon, avx512, wasm };

/// Whether this processor and this build of the engine can use it.
[[nodiscard]] bool supported(Simd simd);

/// A `Vec2` that knows whether it was given. If not, it is 10 m/s^2 along -y in the world's units.
struct Gravity : Vec2 {
  constexpr Gravity() : Vec2{0, -10} {}
  constexpr Gravity(Vec2 value) : Vec2(value), given(true) {}
  constexpr Gravity(float along_x, float along_y) : Gravity(Vec2{along_x, along_y}) {}

  bool given = false;
};

/// Lengths are in the world's units, and their defaults scale with `units_per_meter`.
struct WorldDef {
  Gravity gravity{};  ///< An acceleration. By default 10 m/s^2 along -y. Within `World::range`.
  float units_per_meter = 1;  ///< 0.001 to 10,000. It scales every tolerance, and cannot change.
  float step_rate = 60;       ///< Steps a second, 1 to 10,000.
  int substeps = 4;           ///< The least for each step, 1 to 64. Strained islands take more.
  int threads = 1;            ///< The most that a step uses, the caller's included. 1 to 64.
  bool allow_sleep = true;
  bool continuous = true;  ///< Keeps fast bodies from passing through things.

  /// An island sleeps once all its bodies have been under both speeds, and in balance, for
  /// `sleep_time`. At least 0.
  float sleep_speed = 0.05f * units_per_meter;
  float sleep_spin = 0.5f;  ///< Radians a second. At least 0.
  float sleep_time = 0.5f;  ///< Seconds. At least 0.

  /// Contacts are stiff springs. This is capped at an eighth of the sub-step rate, past which deep
  /// stacks would shake. 0.01 to 1e6.
  float contact_hertz = 30;
  float contact_damping_ratio = 10;  ///< Of those springs. 0 to 1e6.
  /// How fast overlapping shapes may be parted. Above 0, up to `World::range`.
  float max_push_speed = 3 * units_per_meter;

  float bounce_threshold = 1 * units_per_meter;  ///< Slower impacts do not bounce. At least 0.
  float hit_threshold = 1 * units_per_meter;     ///< Slower impacts raise no `Hit`. At least 0.
  /// Dynamic bodies are held to this. Above 0, up to `World::range`.
  float max_speed = 400 * units_per_meter;
  /// These two are for contacts in which neither `Material` has a rule of its own.
  Mixing friction_mixing = Mixing::geometric_mean;
  Mixing restitution_mixing = Mixing::maximum;

  Simd simd = Simd::best;
  Executor* executor = nullptr;  ///< Borrowed. Without one, the world starts its own threads.
  /// For programs without exceptions: called in place of throwing, after which the program aborts.
  void (*on_error)(const Error&) = nullptr;

  /// The most work that a step spends on strained islands, beyond `substeps` for every island. One
  /// unit is one contact for one sub-step, and a joint counts as two. With 0, none gets more.
  int work_budget = 120'000;
};

[[nodiscard]] std::optional<Error> validate(const WorldDef& def);

/// Seconds spent in each phase of a step.
struct PhaseTimes {
  float hooks = 0;      ///< Behaviors, scripts and callbacks.
  float pairs = 0;      ///< Finding shapes that are near each other.
  float manifolds = 0;  ///< Finding where they touch.
  float islands = 0;    ///< Grouping bodies, and putting them to sleep.
  float solve = 0;      ///< Contacts, joints, motion and continuous collision.
  float events = 0;     ///< Contact and sensor events.

  [[nodiscard]] constexpr float total() const {
    return hooks + pairs + manifolds + islands + solve + events;
  }
};

/// How an island of bodies that touch or are joined fared in the last step.
struct IslandEffort {
  Body body{};  ///< One of its bodies.
  std::size_t bodies = 0;
  Aabb bounds{};  ///< Round the middles of its bodies, as the step began.
  int substeps = 0;
  /// How far its contacts and joints gave, over what is tolerated. Above 1, it asks for more
  /// effort.
  float strain = 0;
  bool short_of_budget = false;  ///< `WorldDef::work_budget` did not cover what it needed.
  bool direct = false;           ///< Its joints were solved all at once, by a factorisation.
};

/// What `World::statistics` counts.
struct Statistics {
  std::size_t bodies = 0;
  std::size_t awake = 0;  ///< Bodies, as is `asleep`.
  std::size_t asleep = 0;
  std::size_t shapes = 0;
  std::size_t joints = 0;
  std::size_t pairs = 0;     ///< Of shapes near each other.
  std::size_t contacts = 0;  ///< That the last step solved.
  std::size_t islands = 0;   ///< That the last step solved.
  PhaseTimes times{};        ///< Of the last step.
  /// Of each island that has a contact or a joint. The view dangles once the next step begins.
  std::span<const IslandEffort> efforts{};
  std::size_t extra_work = 0;    ///< What the last step spent of `WorldDef::work_budget`.
  bool short_of_budget = false;  ///< Some island was.
};

}  // namespace jounce
