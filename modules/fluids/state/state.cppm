// All that a `Fluid` keeps from one step to the next.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids:state;

import jounce.physics;
import :cloud;
import :definitions;
import :fluid;

namespace jounce::fluids {

/// At rest, particles lie in a triangular lattice, whose rows are this many spacings apart.
inline constexpr float row_pitch = 0.8660254f;
/// In spacings. It takes in 18 neighbours.
inline constexpr float support_in_spacings = 2.3f;
/// How near a wall the centre of a particle of liquid may come, in spacings. Pressure keeps it a
/// little farther, at half a row.
inline constexpr float clearance_in_spacings = 0.35f;
/// In radii. There a float still tells apart a hundredth of one.
inline constexpr float range_in_radii = 1e5f;
inline constexpr std::size_t max_substances = 256;
inline constexpr std::uint64_t never = std::numeric_limits<std::int64_t>::max();

/// The lengths that follow from the settings.
struct Scale {
  explicit Scale(const Fluid& fluid);

  float meter, radius, spacing, support, area, clearance, range;
};

/// What is seldom read of a particle, and so is not sorted with it.
struct Slot {
  std::uint32_t generation = 0;  // odd while in use
  Index place = 0;               // in its cloud
  std::uint32_t island = 0;      // 0 while awake
  std::uint32_t quiet_checks = 0;
  std::uint64_t expiry = never;  // a step
  Vec2 previous{};               // as the last step began
  Vec2 anchor{};                 // at the last check for sleep
};

/// Particles that sleep together.
struct Island {
  std::uint32_t id = 0;
  Aabb bounds{};
  float rate = 0;            // as `Effort` had it
  std::uint64_t around = 0;  // a hash of the shapes in its bounds
  std::uint64_t near = 0;    // and of those that it touches
  bool waking = false;
};

/// Along x, along y and about the centre of mass.
using Axes = std::array<float, 3>;

/// What has been learnt of a body that particles press on. See `Surroundings`.
struct Coupling {
  Body body{};
  Axes force{};
  Axes acceleration{};
  Axes response{}, drive{};  // mean squares of the changes in acceleration, and in force over mass
  Axes mean_force{};
  Axes resting_force{};      // the mean, when the body was last awake
  std::uint32_t island = 0;  // that holds it while both sleep
};

struct Effort {
  float rate = 0;    // the sub-steps in a step that its stiffness needs; not a whole number
  float target = 0;  // that it is falling to
  float peak = 0;    // the most that has been wanted of late
  float head = 0;    // the typical pressure over the density
  float slip = 0;    // the speed at which neighbours pass each other

  inline void insist(float least) {
    rate = std::max(rate, least);
    target = std::max(target, least);
    peak = std::max(peak, least);
  }
};

struct Nozzle {
  std::uint64_t serial = 0;
  Emitter emitter{};
  float owed = 1;  // turns
  bool odd_turn = false;
};

struct Role {
  Shape shape{};
  bool drains = false, watched = false;
};

struct Wetness {
  Shape shape{};
  Body body{};
  Substance substance{};
};

struct Visit {
  Shape shape{};
  Body body{};
  DropId drop{};
};

struct FluidState {
  Cloud awake, asleep;
  std::vector<Slot> slots;
  std::vector<Index> free_slots;
  std::vector<kernel::Bonds> bonds;  // by slot, once there have been grains
  std::vector<Substance> substances;
  std::uint64_t next_expiry = never;
  Effort effort;
  std::vector<Island> islands;  // in order of id
  std::uint32_t islands_made = 0;
  std::uint64_t forces = 0;  // a hash of gravity and the fields, which wake it if they change
  std::vector<Coupling> couplings;  // in order of body
  std::vector<Nozzle> nozzles;      // in order of serial
  std::uint64_t nozzles_made = 0;
  std::vector<Role> roles;  // these three in order of shape
  std::vector<Wetness> wet;
  std::vector<Visit> visits;
  FluidEvents events;
  int substeps = 0, searches = 0;

  [[nodiscard]] inline std::size_t count() const { return slots.size() - free_slots.size(); }
  [[nodiscard]] inline DropId id_of(Index slot) const { return {slot, slots[slot].generation}; }
  [[nodiscard]] inline Cloud& cloud_of(const Slot& slot) {
    return slot.island == 0 ? awake : asleep;
  }
  [[nodiscard]] Drop drop_of(Index slot) const;

  /// Null if it has none.
  [[nodiscard]] Coupling* coupling_of(Body body);

  /// Its place in `substances`, if there is room.
  std::optional<std::uint8_t> intern(const Substance& substance);
  DropId add(Vec2 position, Vec2 velocity, std::uint8_t substance, std::uint64_t expiry);
  void remove(Index slot);
  /// Has its island, if it sleeps, woken by the next step.
  void disturb(Index slot);
  /// Sorts a cloud, and tells the slots.
  void sort(Cloud& cloud, const World& world, const Scale& scale, SortBuffers& buffers);

  void hash(Hasher& hasher) const;
  void archive(Archive& archive, const Scale& scale);
};

/// Grains differ in size by a tenth either way, or they would pack as a crystal.
inline float grain_radius(const Scale& scale, Index slot) {
  constexpr std::uint32_t golden = 0x9e3779b9;
  std::uint32_t bits = slot * golden;
  bits = (bits ^ bits >> 15) * golden;
  return scale.radius * (0.9f + static_cast<float>(bits >> 8) * (0.2f * 0x1p-24f));
}

}  // namespace jounce::fluids
