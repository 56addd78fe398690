// Checking and applying a world's settings.
module;
#include <limits>
#include <optional>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :tuning;
import :workers;
import :world_impl;

namespace jounce {
namespace {

// `Tuning` gives the reasons for these.
constexpr float slop_in_meters = 0.005f;

constexpr float range_in_meters = 1e6f;
constexpr float precise_range_in_meters = 1e8f;

const kernel::Kernels* kernels_of(Simd simd) {
  switch (simd) {
    case Simd::portable: return kernel::kernels_for(kernel::Target::portable);
    case Simd::sse2: return kernel::kernels_for(kernel::Target::sse2);
    case Simd::avx2: return kernel::kernels_for(kernel::Target::avx2);
    case Simd::neon: return kernel::kernels_for(kernel::Target::neon);
    case Simd::avx512: return kernel::kernels_for(kernel::Target::avx512);
    case Simd::wasm: return kernel::kernels_for(kernel::Target::wasm);
    case Simd::best:
      for (const Simd choice :
           {Simd::avx512, Simd::avx2, Simd::neon, Simd::sse2, Simd::wasm, Simd::portable}) {
        if (const auto* kernels = kernels_of(choice)) return kernels;
      }
  }
  return nullptr;
}

}  // namespace

bool supported(Simd simd) { return kernels_of(simd) != nullptr; }

std::optional<Error> validate(const WorldDef& def) {
  const StandardFloats floats;
  Check check("WorldDef");
  check.within("units_per_meter", def.units_per_meter, 0.001f, 10'000);
  const float top = range_in_meters * def.units_per_meter;
  check.within("gravity", def.gravity, top).within("step_rate", def.step_rate, 1, 10'000);
  check.count("substeps", def.substeps, 1, 64).count("threads", def.threads, 1, max_threads);
  check.non_negative("sleep_speed", def.sleep_speed)
      .non_negative("sleep_spin", def.sleep_spin)
      .non_negative("sleep_time", def.sleep_time);
  check.within("contact_hertz", def.contact_hertz, 0.01f, max_scale)
      .non_negative("contact_damping_ratio", def.contact_damping_ratio, max_scale);
  check.positive("max_push_speed", def.max_push_speed, top)
      .positive("max_speed", def.max_speed, top);
  check.non_negative("bounce_threshold", def.bounce_threshold)
      .non_negative("hit_threshold", def.hit_threshold);
  check.count("work_budget", def.work_budget, 0, std::numeric_limits<int>::max());
  const auto last_mixing = static_cast<int>(Mixing::product);
  check.count("friction_mixing", static_cast<int>(def.friction_mixing), 0, last_mixing);
  check.count("restitution_mixing", static_cast<int>(def.restitution_mixing), 0, last_mixing);
  if (!supported(def.simd))
    check.refuse("simd", static_cast<int>(def.simd), "an instruction set that this processor has");
  return check.error();
}

Tuning tuning_for(const WorldDef& def) {
  const float meter = def.units_per_meter;
  Tuning tuning{.settings = def,
                .dt = 1 / def.step_rate,
                .slop = slop_in_meters * meter,
                .speculative_distance = kernel::speculative_slops * slop_in_meters * meter,
                .range = range_in_meters * meter,
                .precise_range = precise_range_in_meters * meter,
                .max_angular_speed = pi * def.step_rate,
                .horizon = 1 + 1 / static_cast<float>(def.substeps),
                .kernels = kernels_of(def.simd)};

  const bool defaulted = !def.gravity.given && Vec2{def.gravity} == Vec2{Gravity{}};
  tuning.set_gravity(defaulted ? def.gravity * meter : Vec2{def.gravity});
  const bool wide = tuning.kernels->width == kernel::batch_size;
  tuning.narrow_kernels = wide ? kernels_of(Simd::avx2) : tuning.kernels;
  return tuning;
}

void apply_settings(WorldImpl& w, const WorldDef& def) {
  w.tuning = tuning_for(def);
  w.guard.set_handler(w.tuning.settings.on_error);
  w.workers.configure(w.tuning.settings.threads, w.tuning.settings.executor);
}

}  // namespace jounce
