// Compiles the kernels for each instruction set, and picks among them.
#include "kernels.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <type_traits>

#include "targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>
#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace jounce::kernel::HWY_NAMESPACE {
namespace {

// Forced inlining of emulated vectors would take most of this file's time to compile. Beside a real
// instruction set, the portable kernels only serve as a reference.
#pragma push_macro("HWY_INLINE")
#if HWY_TARGET == HWY_EMU128 && HWY_TARGETS != HWY_EMU128
#undef HWY_INLINE
#define HWY_INLINE inline
#endif

// Each of these is compiled once for each target, so none has an include guard.
#include "lanes.inl.hpp"

#include "bodies.inl.hpp"
#include "contacts.inl.hpp"
#include "doubles.inl.hpp"
#include "joint_rows.inl.hpp"

#include "cores.inl.hpp"
#include "hurry.inl.hpp"
#include "joint_deflection.inl.hpp"
#include "joints.inl.hpp"
#include "manifolds.inl.hpp"
#include "motion.inl.hpp"
#include "sweep.inl.hpp"

#include "boxes.inl.hpp"

#pragma pop_macro("HWY_INLINE")

constexpr Kernels table{width,
                        sweep,
                        make_manifolds,
                        load_bodies,

                        move_bodies,
                        fit_boxes,
                        load_hinges,
                        integrate_velocities,
                        integrate_positions,
                        prepare_contacts,
                        solve_contacts,
                        relax_contacts,
                        store_contacts,
                        aim_bounces,
                        bounce_contacts,
                        store_bounces,
                        prepare_joints,
                        solve_joints,
                        relax_joints,
                        turn_joints,
                        sum_joints,
                        measure_contacts,
                        measure_joints,
                        warm_contacts,
                        warm_joints};

}  // namespace
}  // namespace jounce::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jounce::kernel {
namespace {

std::int64_t supported_targets() {
#ifndef HWY_HEADER_ONLY
  return hwy::SupportedTargets();
#elif HWY_ARCH_X86
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return HWY_SSE2 | (avx2 ? HWY_AVX2 : 0) | (avx512 ? HWY_AVX3 : 0);
#else
  return HWY_ENABLED_BASELINE;
#endif
}

}  // namespace

const Kernels* kernels_for(Target target) {
  const auto if_supported = [](std::int64_t bit, const Kernels* kernels) {
    return (supported_targets() & bit) != 0 ? kernels : nullptr;
  };
  switch (target) {
    case Target::portable: return HWY_CHOOSE_FALLBACK(table);
    case Target::sse2: return if_supported(HWY_SSE2, HWY_CHOOSE_SSE2(table));
    case Target::avx2: return if_supported(HWY_AVX2, HWY_CHOOSE_AVX2(table));
    case Target::avx512: return if_supported(HWY_AVX3, HWY_CHOOSE_AVX3(table));
    case Target::neon:
      return if_supported(HWY_NEON_WITHOUT_AES, HWY_CHOOSE_NEON_WITHOUT_AES(table));
    case Target::wasm: return HWY_CHOOSE_WASM(table);
  }
  return nullptr;
}

}  // namespace jounce::kernel
#endif
