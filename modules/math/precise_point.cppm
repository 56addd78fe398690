// Points in double precision.
export module jounce.math:precise_point;

import :vec2;

export namespace jounce {

/// A point of a large world. At 10,000 km a `Vec2` tells apart points that are a metre apart, and
/// this two nanometres. The step from one point to another near it is a `Vec2`.
struct PrecisePoint {
  double x = 0;
  double y = 0;

  static constexpr PrecisePoint from(Vec2 point) { return {point.x, point.y}; }
  /// To single precision.
  [[nodiscard]] constexpr Vec2 rounded() const {
    return {static_cast<float>(x), static_cast<float>(y)};
  }

  constexpr bool operator==(const PrecisePoint&) const = default;
};

constexpr PrecisePoint operator+(PrecisePoint p, Vec2 step) { return {p.x + step.x, p.y + step.y}; }
constexpr PrecisePoint operator-(PrecisePoint p, Vec2 step) { return {p.x - step.x, p.y - step.y}; }
constexpr PrecisePoint& operator+=(PrecisePoint& p, Vec2 step) { return p = p + step; }
constexpr PrecisePoint& operator-=(PrecisePoint& p, Vec2 step) { return p = p - step; }

/// The step from `from` to `to`.
constexpr Vec2 operator-(PrecisePoint to, PrecisePoint from) {
  return PrecisePoint{to.x - from.x, to.y - from.y}.rounded();
}

}  // namespace jounce
