// Checking and applying a world's settings, and how it reports errors.
module;
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <string_view>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :workers;

namespace jounce {
namespace {

const kernel::Kernels* kernels_of(Simd simd) {
  switch (simd) {
    case Simd::portable: return kernel::kernels_for(kernel::Target::portable);
    case Simd::sse2: return kernel::kernels_for(kernel::Target::sse2);
    case Simd::avx2: return kernel::kernels_for(kernel::Target::avx2);
    case Simd::neon: return kernel::kernels_for(kernel::Target::neon);
    case Simd::best:
      for (const Simd choice : {Simd::avx2, Simd::neon, Simd::sse2, Simd::portable}) {
        if (const auto* kernels = kernels_of(choice)) return kernels;
      }
  }
  return nullptr;
}

}  // namespace

bool supported(Simd simd) { return kernels_of(simd) != nullptr; }

std::optional<Error> validate(const WorldDef& def) {
  Check check("WorldDef");
  check.within("units_per_meter", def.units_per_meter, 0.001f, 10'000);
  const float top = 1e6f * def.units_per_meter;
  check.within("gravity", def.gravity, top).within("step_rate", def.step_rate, 1, 10'000);
  check.count("substeps", def.substeps, 1, 64).count("threads", def.threads, 1, max_threads);
  check.non_negative("sleep_speed", def.sleep_speed)
      .non_negative("sleep_spin", def.sleep_spin)
      .non_negative("sleep_time", def.sleep_time);
  check.within("contact_hertz", def.contact_hertz, 0.01f, 1e6f)
      .non_negative("contact_damping_ratio", def.contact_damping_ratio, 1e6f);
  check.positive("max_push_speed", def.max_push_speed, top)
      .positive("max_speed", def.max_speed, top);
  check.non_negative("bounce_threshold", def.bounce_threshold)
      .non_negative("hit_threshold", def.hit_threshold);
  const auto last_mixing = static_cast<int>(Mixing::product);
  check.count("friction_mixing", static_cast<int>(def.friction_mixing), 0, last_mixing);
  check.count("restitution_mixing", static_cast<int>(def.restitution_mixing), 0, last_mixing);
  if (!supported(def.simd))
    check.refuse("simd", static_cast<int>(def.simd), "an instruction set that this processor has");
  return check.error();
}

void reset_simulation(WorldImpl& s) {
  s.shape_slots.for_each([&](Index shape) { note_change(s, shape); });
  s.index.awake_stale = true;
  const WorldDef settings = s.settings;
  static_cast<Simulation&>(s) = Simulation();
  s.settings = settings;
  s.free_cores.fill(none);
  s.recent_cores.fill(none);
  s.body_slots.reserve_one();
  s.motions.put(ground, {});
  s.bodies.put(ground, {});
  s.awake_slot.put(ground, none);
}

void apply_settings(WorldImpl& s, const WorldDef& def) {
  s.settings = def;
  const bool defaulted = !def.gravity.given && Vec2{def.gravity} == Vec2{Gravity{}};
  s.settings.gravity = defaulted ? def.gravity * def.units_per_meter : Vec2{def.gravity};
  s.tuning = {.dt = 1 / def.step_rate,
              .slop = 0.005f * def.units_per_meter,
              .margin = 0.02f * def.units_per_meter,
              .range = 1e6f * def.units_per_meter,
              .max_spin = pi * def.step_rate};
  s.kernels = kernels_of(def.simd);
  s.workers.configure(def.threads, def.executor);
  s.scratch.workers.resize(s.workers.count());
}

void WorldImpl::raise(const Error& error) const {
  if (settings.on_error == nullptr) error.raise();
  settings.on_error(error);
  std::abort();
}

void WorldImpl::require_unlocked(std::string_view call) const {
  if (locked)
    raise(Error(join({call, ": a pair filter or pre-solve function must not change the world"})));
}

void WorldImpl::require_between_steps(std::string_view call) const {
  require_unlocked(call);
  if (stepping) raise(Error(join({call, ": it cannot be called during a step"})));
}

void refuse_stale(const WorldImpl* s, std::string_view call, std::uint64_t id) {
  if (s == nullptr) Error(join({call, ": the handle is empty"})).raise();
  s->raise(
      Error(join({call, ": the handle (id ", id, ") is stale: what it named has been destroyed"})));
}

void WorldImpl::guarded(FunctionRef<void()> code) {
#ifdef __cpp_exceptions
  try {
    code();
  } catch (...) {
    if (!failure) failure = std::current_exception();
  }
#else
  code();
#endif
}

void WorldImpl::guarded_and_locked(FunctionRef<void()> code) {
  const bool was_locked = locked;
  locked = true;
  guarded(code);
  locked = was_locked;
}

}  // namespace jounce
