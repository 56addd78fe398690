// Compiles the kernels for each instruction set, and picks among them.
#include "kernels.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (~(HWY_EMU128 | HWY_SSE2 | HWY_AVX2 | HWY_AVX3 | HWY_NEON_WITHOUT_AES))
#define HWY_BROKEN_EMU128 0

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
                        find_wild_bodies,
                        move_bodies,
                        fit_boxes,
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

const Kernels* kernels_for(Target target) {
  const auto if_supported = [](std::int64_t bit, const Kernels* kernels) {
    return (hwy::SupportedTargets() & bit) != 0 ? kernels : nullptr;
  };
  switch (target) {
    case Target::portable: return HWY_CHOOSE_FALLBACK(table);
    case Target::sse2: return if_supported(HWY_SSE2, HWY_CHOOSE_SSE2(table));
    case Target::avx2: return if_supported(HWY_AVX2, HWY_CHOOSE_AVX2(table));
    case Target::avx512: return if_supported(HWY_AVX3, HWY_CHOOSE_AVX3(table));
    case Target::neon:
      return if_supported(HWY_NEON_WITHOUT_AES, HWY_CHOOSE_NEON_WITHOUT_AES(table));
  }
  return nullptr;
}

}  // namespace jounce::kernel
#endif
