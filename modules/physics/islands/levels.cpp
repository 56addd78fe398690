// Contacts and joints are springs whose frequency rises with the sub-step rate. An island whose
// load would bend them too far is given more sub-steps. The load is judged from its masses and its
// structure, not from its forces, so that the choice does not feed back on itself.
module;
#include <algorithm>
#include <cmath>
#include <span>
module jounce.physics;

import :bodies;
import :body_state;
import :islands;
import :table;
import :tuning;

namespace jounce {
namespace {

/// The most constraints times effort for one island, beyond the first level.
constexpr float budget = 2048;

/// A spring gives by the load over the mass that bears it. In a column or a chain, which has no
/// constraint to spare, the lightest body may bear all the rest.
float effort_for_masses(const Islands::Tally& t, bool in_series) {
  const float ratio = std::max(t.heaviest, in_series ? t.mass / 2 : 0) * t.inverse_lightest;
  return ratio > 12 ? std::sqrt(ratio / 3) : 1;
}

/// A column on springs buckles under its own weight when its length cubed passes its stiffness
/// (Greenhill, 1881). With no extra effort, that is 14 one-metre boxes at 10 m/s^2.
float effort_for_column(const Tuning& tuning, const Islands::Tally& t) {
  const auto bodies = static_cast<float>(t.size.body);
  const float height = bodies / static_cast<float>(t.supports) / 14;
  const float width = 2 * t.min_extent / bodies;
  return 1.5f *
         std::sqrt(height * height * height * length(tuning.settings.gravity) / (10 * width));
}

/// A heap sinks by the square of its depth, which is its bodies for each of its supports.
bool is_deep(const Islands::Tally& t) {
  return t.supports > 0 && t.size.body > (t.last_level > 0 ? 28 : 34) * t.supports;
}

int level_for(const Tuning& tuning, const Islands::Tally& t) {
  const auto constraints = static_cast<float>(t.size.contact + t.size.joint);
  const bool in_series = t.size.contact + t.size.joint <= t.size.body + 1;
  float effort = effort_for_masses(t, in_series);
  if (in_series && t.size.joint == 0 && t.supports > 0 && t.size.body > 2)
    effort = std::max(effort, effort_for_column(tuning, t));
  // A welded beam droops by the fourth power of its length.
  effort = std::max(effort, static_cast<float>(t.welds) * static_cast<float>(t.welds) / 6);
  // A pendulum has nothing else to take its energy, so what its joint takes would show.
  if (t.size.contact == 0 && t.size.body <= 2) effort = std::max(effort, 2.0f);

  // Stiffening a joint that is stretched puts energy in, so what hangs from the terrain begins
  // stiff enough for its span, and never slackens: it would be wound up again by each new load.
  if (t.anchors > 0) {
    const float span = t.size.joint <= t.size.body + 1 ? static_cast<float>(t.size.joint) / 5 : 1;
    effort = std::max({effort, span, effort_of_level[t.last_level]});
  }

  int level = is_deep(t) ? 1 : 0;
  while (level + 1 < std::ssize(effort_of_level) && effort_of_level[level] < effort &&
         constraints * effort_of_level[level + 1] <= budget)
    ++level;
  return level;
}

}  // namespace

void Islands::choose_levels(const Tuning& tuning, const Bodies& bodies) {
  for (Index slot = 0; slot < size_of(bodies.awake()); ++slot) {
    Islands::Tally& tally = tallies_[island_of_[slot]];
    const Index constraints = tally.size.contact + tally.size.joint;
    const bool large = static_cast<float>(constraints) > budget;
    if (constraints == 0 || (large && slot % 16 != 0))
      continue;  // a sample will do for `last_level`
    const BodyState& motion = bodies[bodies.awake()[slot]];
    tally.last_level = std::max<int>(tally.last_level, motion.level);
    tally.min_extent += std::min(motion.min_extent, tuning.range);
    tally.mass += 1 / motion.inverse_mass;
    tally.heaviest = std::max(tally.heaviest, 1 / motion.inverse_mass);
    tally.inverse_lightest = std::max(tally.inverse_lightest, motion.inverse_mass);
  }
  for (Islands::Tally& tally : tallies_) {
    if (tally.size.contact + tally.size.joint > 0) tally.level = level_for(tuning, tally);
  }
}

}  // namespace jounce
