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
#include <cstdint>
#include <span>
module jounce.physics:effort;

import jounce.geometry;
import :body_state;
import :settings;
import :table;

namespace jounce {

/// What each level multiplies the world's sub-steps by. Each halves the deflection, roughly.
inline constexpr std::array effort_of_level{1.0f,  1.5f,  2.0f,  3.0f,  4.0f,  6.0f,  8.0f,  12.0f,
                                            16.0f, 24.0f, 32.0f, 48.0f, 64.0f, 96.0f, 128.0f};
inline constexpr int top_level = static_cast<int>(effort_of_level.size()) - 1;

inline int substeps_at(const WorldDef& settings, int level) {
  return static_cast<int>(
      std::ceil(static_cast<float>(settings.substeps) * effort_of_level[level]));
}

/// In the units of `WorldDef::work_budget`: one contact for one sub-step.
using Work = std::int64_t;

/// A joint's rows take about twice as long to solve as a contact's.
inline Work work_per_substep(Index contacts, Index joints) {
  return Work{contacts} + 2 * Work{joints};
}

/// The highest level whose sub-steps, beyond the world's own, cost no more than `allowance`.
int level_within(const WorldDef& settings, Work per_substep, Work allowance);

/// What an island asks of the budget.
struct Demand {
  Work per_substep = 0;
  int level = 0;
};

/// The most extra work that each island may have, so that all together stay within `budget`. The
/// shares are max-min fair: a cheap demand is met whatever the dear ones ask.
Work fair_share(const WorldDef& settings, std::span<const Demand> demands, Work budget);

/// How far an island's constraints were deflected, over what is tolerated.
struct Strain {
  float contacts = 0;
  float joints = 0;
  /// Radians a second: the fastest that a body swings on a free hinge.
  float swing = 0;
  /// The share of its contacts that slide.
  float sliding = 0;

  [[nodiscard]] inline float greatest() const { return std::max(contacts, joints); }
};

/// The level that would bring a strain that was measured at `level` down to 1 over `headroom`.

int needed_level(const WorldDef& settings, const Strain& strain, int level, int most_for_contacts,
                 float headroom = 1);
/// The highest level that an island's contacts may ask for, given its unrest.
int most_for_contacts(const WorldDef& settings, float unrest, Work per_substep);

/// What an island asks for in the next step. It rises at once, and falls only after a calm spell.
EffortMemory next_effort(const WorldDef& settings, EffortMemory last, const Strain& strain,
                         int needed, int needed_with_headroom);

/// Seconds over which unrest follows the sliding. A structure that begins to give way therefore has
/// this long at full effort to come to rest.
inline constexpr float unrest_time = 0.5f;

inline float next_unrest(const WorldDef& settings, float unrest, float sliding) {
  return unrest + (sliding - unrest) / std::max(1.0f, unrest_time * settings.step_rate);
}

}  // namespace jounce
