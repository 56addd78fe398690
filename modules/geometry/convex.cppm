// The one form that every shape takes for computing: a convex core, grown by a radius.
module;
#include <optional>
#include <span>
export module jounce.geometry:convex;

import jounce.math;
import :shapes;

export namespace jounce {

/// A corner of a core, and the outward unit normal of the edge from it to the next corner.
struct Corner {
  Vec2 point{};
  Vec2 normal{};

  constexpr bool operator==(const Corner&) const = default;
};

/// A borrowed convex shape. A circle has one corner, a capsule or a segment has two, and a polygon
/// has more, winding from +x toward +y.
struct ConvexView {
  std::span<const Corner> corners{};
  float radius = 0;
};

/// A convex shape that owns its corners.
class Convex {
 public:
  using rolls_back_with = void;

  /// Throws `Error` if `validate(geometry)` finds one.
  explicit Convex(const Geometry& geometry);

  /// The view dangles once this is moved, assigned or destroyed.
  [[nodiscard]] inline ConvexView view() const {
    return {{corners_.begin(), corners_.size()}, radius_};
  }
  inline operator ConvexView() const { return view(); }

 private:
  SmallVector<Corner, 8> corners_;
  float radius_ = 0;
};

/// How much mass a shape or a body has, and how that is spread.
struct MassProperties {
  float mass = 0;
  Vec2 center{};      ///< Of mass, in the local frame.
  float inertia = 0;  ///< About `center`, in mass times square units.
};

/// For a density per square unit. With the default, the mass is the area.
[[nodiscard]] MassProperties mass_properties(ConvexView shape, float density = 1);

/// The properties of two masses joined together.
[[nodiscard]] MassProperties combine(const MassProperties& a, const MassProperties& b);

[[nodiscard]] inline Aabb bounds(ConvexView shape, const Transform& place = {}) {
  const Vec2 first = place.rotation * shape.corners.front().point;
  Aabb box{first, first};
  for (const Corner& corner : shape.corners.subspan(1)) {
    const Vec2 point = place.rotation * corner.point;
    box = merge(box, {point, point});
  }
  return inflate({box.min + place.position, box.max + place.position}, shape.radius);
}

/// The point of the shape that lies farthest along a unit direction, in its own frame.
[[nodiscard]] Vec2 support(ConvexView shape, Vec2 direction);

/// Whether a point of the shape's own frame is inside it or on its border.
[[nodiscard]] bool contains(ConvexView shape, Vec2 point);

}  // namespace jounce
