// Vectors in the plane.
module;
#include <cmath>
#if __FINITE_MATH_ONLY__ || defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Jounce needs exact arithmetic: put the flags of its CMake targets after any for fast math."
#endif
export module jounce.math:vec2;

export namespace jounce {

/// A point or a direction in the plane.
struct Vec2 {
  float x = 0;
  float y = 0;

  constexpr bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(Vec2 v, float s) { return {v.x * s, v.y * s}; }
constexpr Vec2 operator*(float s, Vec2 v) { return v * s; }
constexpr Vec2 operator/(Vec2 v, float s) { return {v.x / s, v.y / s}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& v, float s) { return v = v * s; }
constexpr Vec2& operator/=(Vec2& v, float s) { return v = v / s; }

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` is turned from `a` the way that takes +x to +y.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// `v` turned a quarter of a turn, from +x toward +y.
constexpr Vec2 perp(Vec2 v) { return {-v.y, v.x}; }
/// `a` when `t` is 0 and `b` when it is 1. It goes on beyond them.
constexpr Vec2 lerp(Vec2 a, Vec2 b, float t) { return a + (b - a) * t; }
/// These two take x and y separately.
constexpr Vec2 min(Vec2 a, Vec2 b) { return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y}; }
constexpr Vec2 max(Vec2 a, Vec2 b) { return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y}; }

constexpr float length_squared(Vec2 v) { return dot(v, v); }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline float distance(Vec2 a, Vec2 b) { return length(b - a); }
inline bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }

/// The unit vector along `v`, however small or large `v` is. Zero stays zero.
inline Vec2 normalize(Vec2 v) {
  const double x = v.x;
  const double y = v.y;
  const double size = std::sqrt(x * x + y * y);
  if (size == 0) return {};
  return {static_cast<float>(x / size), static_cast<float>(y / size)};
}

/// `v`, shortened if it is longer than `max_length`.
inline Vec2 clamp_length(Vec2 v, float max_length) {
  return length_squared(v) > max_length * max_length ? normalize(v) * max_length : v;
}

}  // namespace jounce
