// The instruction sets that kernels are compiled for. Include it before Highway.
#pragma once

// A WebAssembly module with SIMD does not load where there is none, so it needs no other kernels.
#ifdef __wasm__
#define HWY_COMPILE_ONLY_STATIC
#else
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (~(HWY_EMU128 | HWY_SSE2 | HWY_AVX2 | HWY_AVX3 | HWY_NEON_WITHOUT_AES))
#endif
#define HWY_BROKEN_EMU128 0
