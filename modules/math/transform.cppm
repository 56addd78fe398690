// Rotations, and the frames of bodies.
export module jounce.math:transform;

import :trigonometry;
import :vec2;

export namespace jounce {

/// A turn about the origin. Positive angles turn +x toward +y.
struct Rotation {
  float cos = 1;
  float sin = 0;

  /// From radians.
  static constexpr Rotation from_angle(double angle) {
    const SineCosine unit = sine_cosine(angle);
    return {static_cast<float>(unit.cosine), static_cast<float>(unit.sine)};
  }
  /// From -pi to pi.
  [[nodiscard]] constexpr float angle() const { return reproducible::atan2(sin, cos); }
  constexpr bool operator==(const Rotation&) const = default;
};

constexpr Rotation inverse(Rotation r) { return {r.cos, -r.sin}; }
constexpr Vec2 operator*(Rotation r, Vec2 v) {
  return {r.cos * v.x - r.sin * v.y, r.sin * v.x + r.cos * v.y};
}
constexpr Rotation operator*(Rotation a, Rotation b) {
  return {a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin};
}
/// By `angle` radians, from +x toward +y.
constexpr Vec2 rotate(Vec2 v, float angle) { return Rotation::from_angle(angle) * v; }

/// The place of a local frame in the world: turn, then move.
struct Transform {
  Vec2 position{};
  Rotation rotation{};

  [[nodiscard]] constexpr Vec2 to_world(Vec2 local) const { return rotation * local + position; }
  [[nodiscard]] constexpr Vec2 to_local(Vec2 world) const {
    return inverse(rotation) * (world - position);
  }
  constexpr bool operator==(const Transform&) const = default;
};

/// Applies `b`, then `a`.
constexpr Transform operator*(const Transform& a, const Transform& b) {
  return {a.to_world(b.position), a.rotation * b.rotation};
}
constexpr Transform inverse(const Transform& t) { return {t.to_local({}), inverse(t.rotation)}; }

}  // namespace jounce
