module;
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
module jounce.physics;

import :body_state;
import :effort;

namespace jounce {
namespace {

/// Seconds for which an island must have effort to spare before it gives that up. A change in the
/// length h of the sub-steps moves the energy by the change in m g v h / 2, so effort that rose and
/// fell with each swing of a pendulum would drain it or pump it. What swings therefore waits
/// longer.
constexpr float calm_time = 0.5f;
constexpr float swinging_calm_time = 3;

/// Having three levels to spare, it is clear that a blow has passed, so the wait is this many
/// steps.
constexpr int levels_clearly_spare = 3;
constexpr float steps_after_blow = 2;

/// With more than this share of its contacts sliding, an island is a flowing heap and not a
/// structure: no deflection in it lasts long enough to matter.
constexpr float flowing_share = 0.15f;
/// The part of the budget that such an island's contacts may claim, so that a few heavy things
/// sliding on light ones are still held up.
constexpr int flowing_claim_divisor = 32;

/// Radians a sub-step. A body that swings on a hinge moves along chords, and the joint's damping
/// takes energy in proportion to the square of their angle. At this, a pendulum loses under 0.3% of
/// its energy in a minute. The rates that it asks for are in sub-steps a second.
constexpr float swing_angle = 0.007f;
/// Effort that comes late in a swing costs energy too, so the first doubling comes at this low
/// speed, in radians a second.
constexpr float slow_swing = 0.3f;
constexpr float min_rate_for_swing = 480;
constexpr float max_rate_for_swing = 1440;

/// A joint keeps what it stretched at each level that it passed through, so one that is
/// overstrained is given effort for this many times its load.
constexpr float joint_anticipation = 4;

int level_for(float effort) {
  const auto enough = std::ranges::lower_bound(effort_of_level, effort);
  return std::min(top_level, static_cast<int>(enough - effort_of_level.begin()));
}

Work extra_work(const WorldDef& settings, Work per_substep, int level) {
  return per_substep * (substeps_at(settings, level) - settings.substeps);
}

}  // namespace

int level_within(const WorldDef& settings, Work per_substep, Work allowance) {
  int level = 0;
  while (level < top_level && extra_work(settings, per_substep, level + 1) <= allowance) ++level;
  return level;
}

// The work that is granted never falls as the share rises, so the share is found by bisection.
Work fair_share(const WorldDef& settings, std::span<const Demand> demands, Work budget) {
  const auto fits = [&](Work share) {
    Work total = 0;
    for (const auto& [per_substep, level] : demands) {
      const Work asked = extra_work(settings, per_substep, level);
      total += asked <= share
                   ? asked
                   : extra_work(settings, per_substep, level_within(settings, per_substep, share));
    }
    return total <= budget;
  };
  if (fits(budget)) return budget;
  Work low = 0;
  for (Work high = budget; high - low > 1;) {
    const Work middle = (low + high) / 2;
    (fits(middle) ? low : high) = middle;
  }
  return low;
}

int most_for_contacts(const WorldDef& settings, float unrest, Work per_substep) {
  if (unrest <= flowing_share) return top_level;
  return level_within(settings, per_substep, settings.work_budget / flowing_claim_divisor);
}

int needed_level(const WorldDef& settings, const Strain& strain, int level, int most_for_contacts,
                 float headroom) {
  const auto level_to_bear = [&](float one) {
    return level_for(effort_of_level[level] * std::sqrt(one * headroom));
  };
  const int for_contacts = std::min(level_to_bear(strain.contacts), most_for_contacts);
  const float base_rate = settings.step_rate * static_cast<float>(settings.substeps);
  const float swing = strain.swing * std::sqrt(headroom);
  const float rate_for_swing =
      swing > slow_swing ? std::clamp(swing / swing_angle, min_rate_for_swing, max_rate_for_swing)
                         : 0;
  return std::max({for_contacts,
                   level_to_bear(strain.joints * (strain.joints > 1 ? joint_anticipation : 1)),
                   level_for(rate_for_swing / base_rate)});
}

EffortMemory next_effort(const WorldDef& settings, EffortMemory last, const Strain& strain,
                         int needed, int needed_with_headroom) {
  EffortMemory next{.level = last.level,
                    .unrest = next_unrest(settings, last.unrest, strain.sliding)};
  if (needed > last.level) next.level = static_cast<std::uint8_t>(needed_with_headroom);
  if (needed_with_headroom >= last.level) return next;

  const auto enough =
      static_cast<std::uint8_t>(std::max<int>(last.calm_level, needed_with_headroom));
  float wait = last.level - enough >= levels_clearly_spare ? steps_after_blow
                                                           : calm_time * settings.step_rate;
  if (strain.swing > 0) wait = swinging_calm_time * settings.step_rate;
  if (static_cast<float>(last.calm_steps) >= wait) {
    next.level = enough;
  } else {
    next.calm_steps = static_cast<std::uint16_t>(last.calm_steps + 1);
    next.calm_level = enough;
  }
  return next;
}

}  // namespace jounce
