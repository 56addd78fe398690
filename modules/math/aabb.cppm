// Axis-aligned bounding boxes.
export module jounce.math:aabb;

import :vec2;

export namespace jounce {

/// An axis-aligned box. Its border belongs to it.
struct Aabb {
  Vec2 min{};
  Vec2 max{};

  [[nodiscard]] constexpr Vec2 center() const { return (min + max) * 0.5f; }
  [[nodiscard]] constexpr Vec2 size() const { return max - min; }
  [[nodiscard]] constexpr bool contains(Vec2 p) const { return contains(Aabb{p, p}); }
  [[nodiscard]] constexpr bool contains(const Aabb& b) const {
    return min.x <= b.min.x && min.y <= b.min.y && b.max.x <= max.x && b.max.y <= max.y;
  }
  constexpr bool operator==(const Aabb&) const = default;
};

constexpr bool overlaps(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}
/// The smallest box around both.
constexpr Aabb merge(const Aabb& a, const Aabb& b) {
  return {min(a.min, b.min), max(a.max, b.max)};
}
/// `box`, with `margin` added on every side.
constexpr Aabb inflate(const Aabb& box, float margin) {
  return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}
/// The box around all that `box` passes over as it moves by `travel`.
constexpr Aabb extend(const Aabb& box, Vec2 travel) {
  return merge(box, {box.min + travel, box.max + travel});
}

}  // namespace jounce
