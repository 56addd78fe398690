// How many sub-steps an island gets.
//
// Every contact and joint is a spring whose frequency is in proportion to the sub-step rate, so its
// deflection under a load falls with the square of the effort. The solver measures the deflections
// as a strain, 1 being all that is tolerated. The effort that the load needs is then the present
// one times the root of the strain, whatever the present one is, so the choice does not chase
// itself. docs/solver.md has the reasoning.
module;
#include <algorithm>
#include <array>
#include <cmath>

module jounce.physics:effort;

import jounce.geometry;
import :body_state;
import :settings;
import :table;

namespace jounce {

/// What each level multiplies the world's sub-steps by. Each halves the deflection, roughly.
inline constexpr std::array<float, 25> effort_of_level{
    1,  1.5f, 2,   3,   4,   6,   8,   12,   16,   24,   32,   48,  64,
    96, 128,  192, 256, 384, 512, 768, 1024, 1536, 2048, 3072, 4096};
/// Of sub-steps. Beyond it, joints are stiffened only by solving them directly.
inline constexpr int top_level = 14;
inline constexpr int top_joint_level = static_cast<int>(effort_of_level.size()) - 1;

inline int substeps_at(const WorldDef& settings, int level) {
  return static_cast<int>(
      std::ceil(static_cast<float>(settings.substeps) * effort_of_level[level]));
}

/// What an island is solved with.
struct Effort {
  int level = 0;
  /// Its joints are as stiff as this level of sub-steps would make them. Iteration cannot make them
  /// stiffer than `level` does, so above that they are solved directly.
  int joint_level = 0;

  [[nodiscard]] inline bool direct() const { return joint_level > level; }
  bool operator==(const Effort&) const = default;
};

/// The levels that an island's loads call for.
struct Needs {
  int contacts = 0;
  int joints = 0;
  int swing = 0;

  /// What only sub-steps can give.
  [[nodiscard]] inline int substeps() const { return std::max(contacts, swing); }
  bool operator==(const Needs&) const = default;
};

inline Needs needs_of(const EffortMemory& memory) {
  return {memory.contacts.level, memory.joints.level, memory.swing.level};
}

inline Needs greater_of(Needs a, Needs b) {
  return {std::max(a.contacts, b.contacts), std::max(a.joints, b.joints),
          std::max(a.swing, b.swing)};
}

inline bool meets(Effort effort, Needs needs) {
  return effort.level >= needs.substeps() && effort.joint_level >= needs.joints;
}

/// How far an island's constraints were deflected, over what is tolerated.
struct Strain {
  float contacts = 0;
  float joints = 0;
  /// Radians a second: the fastest that a body swings on a free hinge.
  float swing = 0;
  /// The share of its contacts that slide.
  float sliding = 0;
  /// If its joints are overstrained: its heaviest body's mass over its lightest jointed one's.
  float mass_ratio = 0;

  [[nodiscard]] inline float greatest() const { return std::max(contacts, joints); }
};

/// Effort that comes late in a swing costs energy too, so the first doubling comes at this low
/// speed, in radians a second.
inline constexpr float slow_swing = 0.3f;

/// Whether `needs_of` is sure to give none, as it does for most islands.
inline bool needs_nothing(const Strain& strain, Effort effort) {
  return effort == Effort{} && strain.greatest() <= 1 && strain.swing <= slow_swing;
}

/// What would bring a strain that was measured with `effort` down to 1 over `headroom`.
Needs needs_of(const WorldDef& settings, const Strain& strain, Effort effort, float headroom = 1);

/// What an island asks for in the next step. It rises at once, and falls only after a calm spell.
EffortMemory next_effort(const WorldDef& settings, const EffortMemory& last, const Strain& strain,
                         Needs needed, Needs with_headroom);

/// Of two islands that have met, the higher level and the shorter calm.
inline HeldLevel merge(HeldLevel a, HeldLevel b) {
  return b.level > a.level || (b.level == a.level && b.calm_steps < a.calm_steps) ? b : a;
}

/// Seconds over which unrest follows the sliding. A structure that begins to give way therefore has
/// this long at full effort to come to rest.
inline constexpr float unrest_time = 0.5f;

inline float next_unrest(const WorldDef& settings, float unrest, float sliding) {
  return unrest + (sliding - unrest) / std::max(1.0f, unrest_time * settings.step_rate);
}

}  // namespace jounce
