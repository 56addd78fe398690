// Moving a point or a shape until it meets another shape.
module;
#include <limits>
#include <optional>
export module jounce.geometry:cast;

import jounce.math;
import :convex;

export namespace jounce {

/// A ray with no direction or no length tests the point at its origin.
struct Ray {
  Vec2 origin{};
  Vec2 direction{};  ///< Of any length: it is normalised for you.
  /// Its length, in the world's units. At least 0.
  float max_distance = std::numeric_limits<float>::max();
};

/// Where a ray or a moving shape first met a shape.
struct CastHit {
  Vec2 point{};
  /// The unit normal of the surface that was hit. From inside, a ray gives its own direction
  /// reversed, and a shape gives the shortest way out.
  Vec2 normal{};
  float distance = 0;   ///< Along the ray.
  bool inside = false;  ///< The cast began inside the shape; `distance` is 0.
};

/// Where the ray first meets a shape that is at `place`, if it does.
[[nodiscard]] std::optional<CastHit> raycast(const Ray& ray, ConvexView shape,
                                             const Transform& place = {});

/// Moves `moving`, turned by `rotation`, along the ray until it comes within `skin` of `shape`.
/// One that begins within the skin hits at distance 0 only if it is moving closer.
[[nodiscard]] std::optional<CastHit> shapecast(ConvexView moving, Rotation rotation, const Ray& ray,
                                               ConvexView shape, const Transform& place = {},
                                               float skin = 0);

/// Steady motion over the times 0 to 1: a pivot moves in a line, and the shape turns about it.
struct Sweep {
  Transform start{};
  Vec2 pivot{};    ///< In the local frame.
  Vec2 travel{};   ///< Of the pivot, over the whole time.
  float turn = 0;  ///< Radians.

  [[nodiscard]] constexpr Transform at(float time) const {
    const Rotation rotation =
        turn == 0 ? start.rotation : Rotation::from_angle(turn * time) * start.rotation;
    return {start.position + travel * time + (start.rotation * pivot - rotation * pivot), rotation};
  }
};

/// The first time at which the shapes' signed distance falls to within `tolerance` of `target`,
/// which may be negative. It errs only on the early side.
[[nodiscard]] std::optional<float> time_of_impact(ConvexView a, const Sweep& sweep_a, ConvexView b,
                                                  const Sweep& sweep_b, float target,
                                                  float tolerance);

}  // namespace jounce
