module;
#include <cstdint>
export module jounce.check:float_mode;

namespace jounce {

/// Whether a `StandardFloats` has set this thread's mode. Reading the mode takes some processors
/// several nanoseconds, so calls within calls go by this.
[[gnu::tls_model("initial-exec")]] extern thread_local constinit bool floats_are_standard;

}  // namespace jounce

export namespace jounce {

/// While one lives, its thread rounds to nearest, keeps denormal numbers and traps on nothing. Then
/// the thread has its own mode again. Each public function that computes begins with one.
class StandardFloats {
 public:
  inline StandardFloats() : outermost_(has_modes && !floats_are_standard) {
    if (!outermost_) return;
    floats_are_standard = true;
    if (!surely_standard()) callers_ = enter();
  }
  StandardFloats(const StandardFloats&) = delete;
  StandardFloats& operator=(const StandardFloats&) = delete;
  inline ~StandardFloats() {
    if (!outermost_) return;
    floats_are_standard = false;
    if (callers_ != 0) [[unlikely]]
      leave(callers_);
  }

  /// Gives back `result`. A compiler knows nothing of modes, and without this may put off the last
  /// arithmetic of a function until the mode is the caller's again.
  template <class T>
  [[nodiscard]] inline T settled(T result) const {
    if (callers_ != 0) [[unlikely]] {
      T copy = result;
      expose(&copy);
      return copy;
    }
    return result;
  }

  /// For after a game's code that the engine has called, which may have changed the mode.
  static inline void reinstate() {
    if (has_modes && floats_are_standard && !surely_standard()) enter();
  }

  /// Runs code that does not throw, and may call the engine on this thread in any mode.
  template <class Code>
  static inline void lend_thread(Code code) {
    const bool were_standard = floats_are_standard;
    floats_are_standard = false;
    code();
    floats_are_standard = were_standard;
    reinstate();
  }

 private:
  /// The bits in which a mode differs from the standard one.
  using Mode = std::uint32_t;

#ifdef __wasm__
  static constexpr bool has_modes = false;
#else
  static constexpr bool has_modes = true;
#endif

  static inline bool surely_standard() {
#if defined(__GNUC__) && defined(__SSE2__)
    return (__builtin_ia32_stmxcsr() & 0xffc0) == 0x1f80;
#else
    return false;
#endif
  }
  static Mode enter();
  static void leave(Mode callers);
  static void expose(void* value);

  bool outermost_;
  Mode callers_ = 0;
};

}  // namespace jounce
