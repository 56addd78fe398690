module;
#include <cstdint>
export module jounce.check:float_mode;

export namespace jounce {

/// While one lives, its thread rounds to nearest, keeps denormal numbers and traps on nothing. Then
/// the thread has its own mode again. Each public function that computes begins with one.
class StandardFloats {
 public:
  inline StandardFloats() {
    if (!surely_standard()) callers_ = enter();
  }
  StandardFloats(const StandardFloats&) = delete;
  StandardFloats& operator=(const StandardFloats&) = delete;
  inline ~StandardFloats() {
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
    if (!surely_standard()) enter();
  }

 private:
  /// The bits in which a mode differs from the standard one.
  using Mode = std::uint32_t;

  static inline bool surely_standard() {
#ifdef __wasm__
    return true;
#elif defined(__GNUC__) && defined(__SSE2__)
    return (__builtin_ia32_stmxcsr() & 0xffc0) == 0x1f80;
#else
    return false;
#endif
  }
  static Mode enter();
  static void leave(Mode callers);
  static void expose(void* value);

  Mode callers_ = 0;
};

}  // namespace jounce
