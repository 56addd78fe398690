// Compiles the kernels for each instruction set.
#include "kernels.hpp"

#include <algorithm>
#include <bit>

#include "../../physics/kernels/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace jounce::fluids::kernel::HWY_NAMESPACE {
namespace {

// Each of these is compiled once for each target, so none has an include guard.
#include "windows.inl.hpp"

#include "links.inl.hpp"
#include "substeps.inl.hpp"

constexpr Kernels table{find_neighbours, link_liquid, link_grains, weigh, measure, accelerate};

}  // namespace
}  // namespace jounce::fluids::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jounce::fluids::kernel {

AllKernels all_kernels() {
  return {HWY_CHOOSE_FALLBACK(table),
          HWY_CHOOSE_SSE2(table),
          HWY_CHOOSE_AVX2(table),
          HWY_CHOOSE_AVX3(table),
          HWY_CHOOSE_NEON_WITHOUT_AES(table),
          HWY_CHOOSE_WASM(table)};
}

}  // namespace jounce::fluids::kernel
#endif
