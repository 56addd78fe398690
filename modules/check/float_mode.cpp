// The standard library has no word for flushing denormal numbers, and its `fegetenv` takes a
// hundred cycles, so this goes to each processor's control register.
module;
#include <cstdint>
#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#elif defined(_M_ARM64) && !defined(__clang__)
#include <intrin.h>
#endif
module jounce.check;

namespace jounce {
namespace {

#if defined(__SSE2__) || defined(_M_X64)
// MXCSR: denormals are zero, six masks of exceptions, rounding, flush to zero.
constexpr std::uint32_t mode_bits = 0xffc0, standard = 0x1f80;
std::uint32_t control() { return _mm_getcsr(); }
void set_control(std::uint32_t bits) { _mm_setcsr(bits); }
#elif defined(__aarch64__) || defined(_M_ARM64)
// FPCR: flush inputs, alternate handling, six traps, rounding, flush to zero, default NaN.
constexpr std::uint32_t mode_bits = 0x3c09f03, standard = 0;
#if defined(__GNUC__) || defined(__clang__)
std::uint32_t control() {
  std::uint64_t bits = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
  return static_cast<std::uint32_t>(bits);
}
void set_control(std::uint32_t bits) {
  __asm__ volatile("msr fpcr, %0" : : "r"(std::uint64_t{bits}) : "memory");
}
#else
std::uint32_t control() { return static_cast<std::uint32_t>(_ReadStatusReg(ARM64_FPCR)); }
void set_control(std::uint32_t bits) { _WriteStatusReg(ARM64_FPCR, bits); }
#endif
#else
// WebAssembly has one mode. On other processors, the game must keep to the standard one.
constexpr std::uint32_t mode_bits = 0, standard = 0;
std::uint32_t control() { return 0; }
void set_control(std::uint32_t) {}
#endif

void ignore(void*) {}

}  // namespace

thread_local constinit bool floats_are_standard = false;

StandardFloats::Mode StandardFloats::enter() {
  const std::uint32_t bits = control();
  const Mode mode = (bits ^ standard) & mode_bits;
  if (mode != 0) set_control(bits ^ mode);
  return mode;
}

void StandardFloats::leave(Mode callers) {
  set_control((control() & ~mode_bits) | (standard ^ callers));
}

// Not even link-time optimisation can see what this call does with the value.
void StandardFloats::expose(void* value) {
  void (*const volatile unknown)(void*) = ignore;
  unknown(value);
}

}  // namespace jounce
