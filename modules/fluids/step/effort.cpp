// How finely a step is divided, and the constants that follow.
//
// A liquid is weakly compressible: it is as stiff as its sub-steps keep stable, and takes as many
// as hold its compression to what is allowed. Sound must be some times faster than a fall through
// its depth, so the cost of a particle grows as the square root of the depth, over the spacing.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids;

import jounce.behavior;
import jounce.physics;
import :cloud;
import :lattice;
import :state;
import :step;

namespace jounce::fluids {
namespace {

/// Spacings that sound goes in a sub-step. With the damping below, 1.7 is unstable.
constexpr float courant_number = 1.45f;
/// In sub-steps. It damps the shortest waves.
constexpr float bulk_damping = 0.2f;
/// The stiffest mode of viscosity may lose this many times its speed in a sub-step; 2 is unstable.
/// Sound at its fastest takes this share of that margin.
constexpr float max_viscous_loss = 1.4f, sound_share = 0.9f;
/// Pressure also keeps particles apart, by the curvature of the kernel, which a stage holds still.
/// They ring in about spacing / sqrt(pressure / density), which needs this many stages. And a stage
/// must be shorter than the period of the shortest waves, or it drives them.
constexpr float ringing_stages = 2.8f, max_substeps_per_stage = 2;
/// Capillary waves of a spacing's length need this many stages in sqrt(spacing^3 / tension).
constexpr float capillary_stages = 3;
/// Spacings that neighbours may slip past each other in a pass, and the least rate for each pass,
/// which keeps sound well ahead of them.
constexpr float max_slip = 1, rate_per_pass = 2;
/// The same for grains, whose springs are softer. Two that meet then overlap by a quarter at most.
constexpr float grain_rate_per_pass = 6;
/// Seconds. It is longer than sound takes to cross a deep pool and come back.
constexpr float review_period = 1;
/// The shares of the rate and of the slip that can be given up in a second.
constexpr float rate_decay = 0.5f, slip_decay = 6;
/// The share of the stiffness that relaxes, and in how many seconds.
constexpr float relaxed_share = 0.25f, relaxation_time = 0.05f;
/// A strain that came from nowhere takes effect at this share a second, and by this much at least.
constexpr float mending_rate = 2, least_mending_rate = 0.05f;
/// Past this many times the compression that is allowed, or this strain, particles give way. Past
/// this fullness they are softer, or their many neighbours would make them unstable.
constexpr float yield_factor = 3, least_yield = 0.06f, usual_crowding = 0.03f;
/// The spacing, times the speed of a fall through it, is a viscosity. Every liquid has this share
/// of it, which stands for the eddies that are too small to see.
constexpr float eddy_share = 0.03f;
/// Makes a puddle stand as high as its surface tension says. It is measured, not derived.
constexpr float cohesion_gain = 3.4f;
/// Of a grain's contact, over the square of the sub-step and over the sub-step. Six of them make it
/// a tenth short of unstable.
constexpr float grain_stiffness = 0.18f, grain_damping = 0.16f;
/// In spacings: the largest grains' width, and how much nearer two may come in a pass.
constexpr float grain_reach = 1.5f;

int ceiling(float value) { return static_cast<int>(std::ceil(value)); }
float cube(float value) { return value * value * value; }
float decayed(float value, float rate, float seconds) {
  return value * (1 - std::min(1.0f, rate * seconds));
}

// These three are in the world's units.
float density_of(const Substance& substance, const Scale& scale) {
  return substance.density / (scale.meter * scale.meter);
}
float viscosity_of(const Substance& substance, const Scale& scale) {
  constexpr float usual_gravity = 10;
  return eddy_share * scale.spacing * std::sqrt(usual_gravity * scale.meter * scale.spacing) +
         substance.viscosity * scale.meter * scale.meter;
}
float tension_of(const Substance& substance, const Scale& scale) {
  return substance.granular ? 0 : substance.surface_tension * cube(scale.meter);
}

// With a pull of 16 nu / viscous_moment (g . v) g for each pair, the sum over the lattice is nu
// times the Laplacian of the velocity.
float max_viscosity(const Scale& scale, float substep) {
  return max_viscous_loss * lattice().viscous_moment * scale.spacing * scale.spacing /
         (16 * lattice().stiffest * substep);
}

/// What the substances that are awake ask of a step.
struct Needs {
  float stages = 0, viscous_substeps = 0;
};

Needs survey_substances(const Context& c, Plan& plan) {
  const float dt = c.world.step_time();
  std::array<bool, max_substances> awake{};
  const Index count = c.state.substances.size() == 1 ? 1 : c.state.awake.size();
  for (Index i = 0; i < count; ++i) awake[c.state.awake.substance[i]] = true;
  kernel::Constants& k = plan.constants;
  Needs needs;
  plan.least_density = unlimited;
  for (std::size_t s = 0; s < c.state.substances.size(); ++s) {
    if (!awake[s]) continue;
    const Substance& substance = c.state.substances[s];
    k.mixed = k.any_grains || k.any_liquid;
    (substance.granular ? k.any_grains : k.any_liquid) = true;
    plan.least_density = std::min(plan.least_density, density_of(substance, c.scale));
    if (substance.granular) continue;
    k.any_tension = k.any_tension || substance.surface_tension > 0;
    needs.viscous_substeps = std::max(
        needs.viscous_substeps, viscosity_of(substance, c.scale) / max_viscosity(c.scale, dt));
    needs.stages = std::max(
        needs.stages,
        capillary_stages * dt * std::sqrt(tension_of(substance, c.scale) / cube(c.scale.spacing)));
  }
  return needs;
}

void divide_step(const Context& c, const Needs& needs, Plan& plan) {
  const float dt = c.world.step_time();
  const auto most = static_cast<float>(c.def.max_substeps);
  Effort& effort = c.state.effort;
  const float slips = effort.slip * dt / (max_slip * c.scale.spacing);
  const float passes = std::clamp(slips, 1.0f, most / rate_per_pass);
  effort.rate = std::min(std::max({effort.rate, rate_per_pass * passes,
                                   plan.constants.any_grains ? grain_rate_per_pass * slips : 0}),
                         most);
  const float stages =
      !plan.constants.any_liquid
          ? 1
          : std::max({needs.stages, ringing_stages * std::sqrt(effort.head) * dt / c.scale.spacing,
                      effort.rate / max_substeps_per_stage});
  // The n for which viscous_substeps / n + sound_share (rate / n)^2 is 1.
  const float viscous = needs.viscous_substeps / 2;
  const float substeps =
      std::max(effort.rate,
               viscous + std::sqrt(viscous * viscous + sound_share * effort.rate * effort.rate));

  plan.passes = ceiling(passes);
  plan.stages = ceiling(std::min(stages, most) / static_cast<float>(plan.passes));
  plan.substeps = ceiling(std::min(substeps, most) / static_cast<float>(plan.passes * plan.stages));
  // Rounding each up may have gone past the most.
  while (plan.all_substeps() > c.def.max_substeps)
    --(plan.substeps > 1 ? plan.substeps : plan.stages);
  plan.rate = std::min(effort.rate, static_cast<float>(plan.all_substeps()));
}

void set_constants(const Context& c, Plan& plan) {
  const Scale& scale = c.scale;
  kernel::Constants& k = plan.constants;
  k.pass_time = c.world.step_time() / static_cast<float>(plan.passes);
  k.stage_time = k.pass_time / static_cast<float>(plan.stages);
  k.substep = k.stage_time / static_cast<float>(plan.substeps);
  k.spacing = scale.spacing;
  k.support = scale.support;
  k.grain_reach = grain_reach * scale.spacing;
  k.weight = lattice().weight;
  constexpr float steepest = 2.11f;  // of the kernel, at a quarter of its support
  k.gradient_unit = steepest * k.weight / (k.support * ((1 << (kernel::gradient_bits - 1)) - 2));
  const float longest = c.world.step_time() / plan.rate;  // that a sub-step may be
  const float sound = courant_number * scale.spacing / longest;
  k.stiffness = plan.least_density * sound * sound;
  k.bulk_damping = k.stiffness * bulk_damping * longest;
  k.relaxed_share = relaxed_share;
  k.relaxation = k.substep / (k.substep + relaxation_time);
  k.mending_rate = mending_rate;
  k.least_mending_rate = least_mending_rate;
  k.max_strain = std::max(least_yield, yield_factor * c.def.compression);
  k.usual_crowding = usual_crowding;
  k.grain_stiffness = grain_stiffness / (longest * longest);
  k.grain_damping = grain_damping / longest;
  k.company_at_rest = lattice().company;
}

/// With no more viscosity and tension than the plan can keep stable.
Properties properties_of(const Substance& substance, const Scale& scale, const Plan& plan) {
  const kernel::Constants& k = plan.constants;
  const float pace = plan.rate / static_cast<float>(plan.all_substeps());
  const float thickest = (1 - sound_share * pace * pace) * max_viscosity(scale, k.substep);
  // A pair has the lesser of its two viscosities, so a grain takes that of the liquid round it.
  const float viscosity =
      substance.granular ? thickest : std::min(viscosity_of(substance, scale), thickest);
  const float ripple_time = capillary_stages * k.stage_time;
  const float tension =
      std::min(tension_of(substance, scale) / cube(scale.spacing), 1 / (ripple_time * ripple_time));
  // A wall half a row away shears a particle's width of liquid.
  const float shearing = viscosity * 2 / (row_pitch * scale.area);
  const float density = density_of(substance, scale);
  return {.inverse_density = 1 / density,
          .viscosity = density * viscosity * 16 / lattice().viscous_moment,
          .tension = cohesion_gain * tension,
          .friction = substance.friction,
          .wall_drag = shearing,
          .granular = substance.granular};
}

}  // namespace

Plan plan_step(const Context& c) {
  Plan plan{.fields = fields_for(c)};
  divide_step(c, survey_substances(c, plan), plan);
  set_constants(c, plan);
  for (const Substance& substance : c.state.substances)
    plan.properties.push_back(properties_of(substance, c.scale, plan));
  return plan;
}

void expect_depth(const Context& c, float depth) {
  const float head = length(c.world.gravity() * c.def.gravity_scale) * depth * 2 / 3;
  const float sound = std::sqrt(head / ((1 - relaxed_share) * c.def.compression));
  c.state.effort.insist(std::min(sound * c.world.step_time() / (courant_number * c.scale.spacing),
                                 static_cast<float>(c.def.max_substeps)));
}

// Strain goes as the inverse square of the rate. The rate rises at once. It falls only toward the
// most that a whole period wanted, or it would follow the swings of a deep pool and drive them; and
// only by a margin, so that a pool can come to rest.
void review_step(const Context& c, const Plan& plan, float slip) {
  constexpr float headroom = 1.02f, margin = 1.08f;
  const float dt = c.world.step_time();
  const kernel::Constants& k = plan.constants;
  Load liquid, grains;
  for (const auto& [of_liquid, of_grains] : c.work.loads) liquid += of_liquid, grains += of_grains;
  const float strain = std::max(liquid.typical() / k.stiffness,
                                grains.typical() / (2 * k.grain_stiffness * k.spacing));
  const float wanted = plan.rate * std::sqrt(strain / c.def.compression);
  const float generous = std::min(wanted * headroom, static_cast<float>(c.def.max_substeps));
  Effort& effort = c.state.effort;
  effort.peak = std::max(effort.peak, generous);
  if (c.world.step_count() %
          static_cast<std::uint64_t>(ceiling(review_period * c.world.settings().step_rate)) ==
      0) {
    if (effort.peak * margin < effort.target) effort.target = effort.peak;
    effort.peak = 0;
  }
  if (wanted > effort.target) effort.target = generous;
  effort.rate = std::max(effort.target, decayed(effort.rate, rate_decay, dt));
  const float head =
      std::min(liquid.typical() * (1 - relaxed_share) / plan.least_density, unlimited);
  effort.head = std::max(head, decayed(effort.head, rate_decay, dt));
  effort.slip = std::min(c.world.range(), std::max(decayed(effort.slip, slip_decay, dt), slip));
}

}  // namespace jounce::fluids
