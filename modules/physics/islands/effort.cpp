module;
#include <algorithm>
#include <cmath>
#include <cstdint>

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
/// steps. Having twice as many, there is none.
constexpr int levels_clearly_spare = 3;
constexpr float steps_after_blow = 2;

/// Radians a sub-step. A body that swings on a hinge moves along chords, and the joint's damping
/// takes energy in proportion to the square of their angle. At this, a pendulum loses under 0.3% of
/// its energy in a minute. The rates that it asks for are in sub-steps a second.
constexpr float swing_angle = 0.007f;
constexpr float min_rate_for_swing = 480;
constexpr float max_rate_for_swing = 1440;

/// A joint keeps what it stretched at each level that it passed through, so one that is
/// overstrained is given effort for this many times its load.
constexpr float joint_anticipation = 4;
/// A soft joint feels a far heavier load only as that falls. So it also gets the effort with which
/// a joint on its lightest body would bear its heaviest: this, times the root of their ratio.
constexpr float effort_for_mass_ratio = 0.5f;

int level_for(float effort, int most) {
  const auto enough = std::ranges::lower_bound(effort_of_level, effort);
  return std::min(most, static_cast<int>(enough - effort_of_level.begin()));
}

HeldLevel next_level(const WorldDef& settings, HeldLevel last, int needed, int with_headroom,
                     bool swinging) {
  if (needed > last.level) return {.level = static_cast<std::uint8_t>(with_headroom)};
  if (with_headroom >= last.level) return {.level = last.level};

  const auto enough = static_cast<std::uint8_t>(std::max<int>(last.calm_level, with_headroom));
  float wait = last.level - enough >= levels_clearly_spare ? steps_after_blow
                                                           : calm_time * settings.step_rate;
  if (last.level - enough >= 2 * levels_clearly_spare) wait = 0;
  if (swinging) wait = swinging_calm_time * settings.step_rate;
  if (static_cast<float>(last.calm_steps) >= wait) return {.level = enough};
  return {static_cast<std::uint16_t>(last.calm_steps + 1), last.level, enough};
}

}  // namespace

Needs needs_of(const WorldDef& settings, const Strain& strain, Effort effort, float headroom) {
  const float swing = strain.swing * std::sqrt(headroom);
  const auto level_to_bear = [&](float one, int measured_at, int most) {
    return level_for(effort_of_level[measured_at] * std::sqrt(one * headroom), most);
  };
  const float base_rate = settings.step_rate * static_cast<float>(settings.substeps);
  const float rate_for_swing =
      swing > slow_swing ? std::clamp(swing / swing_angle, min_rate_for_swing, max_rate_for_swing)
                         : 0;
  return {
      level_to_bear(strain.contacts, effort.level, top_level),
      std::max(level_to_bear(strain.joints * (strain.joints > 1 ? joint_anticipation : 1),
                             effort.joint_level, top_joint_level),
               level_for(effort_for_mass_ratio * std::sqrt(strain.mass_ratio), top_joint_level)),
      level_for(rate_for_swing / base_rate, top_level)};
}

EffortMemory next_effort(const WorldDef& settings, const EffortMemory& last, const Strain& strain,
                         Needs needed, Needs with_headroom) {
  const bool swinging = strain.swing > 0;
  return {
      .contacts =
          next_level(settings, last.contacts, needed.contacts, with_headroom.contacts, swinging),
      .joints = next_level(settings, last.joints, needed.joints, with_headroom.joints, swinging),
      .swing = next_level(settings, last.swing, needed.swing, with_headroom.swing, swinging),
      .unrest = next_unrest(settings, last.unrest, strain.sliding)};
}

}  // namespace jounce
