// The points at which two convex shapes touch.
module;
#include <cstddef>
export module jounce.geometry:manifold;

import jounce.math;
import :convex;

export namespace jounce {

/// One point of contact.
struct ManifoldPoint {
  Vec2 point{};          ///< Midway between the two surfaces.
  float separation = 0;  ///< Negative where they overlap.
};

/// Where two shapes touch or nearly touch. Two edges that face each other give both ends of the
/// stretch that they share, even if only one end is within the margin.
struct Manifold {
  Vec2 normal{};  ///< The unit direction from a toward b.
  InlineVector<ManifoldPoint, 2> points{};
};

/// Has no points if the shapes are more than `margin` apart. Where it makes less than a twentieth
/// of the margin's difference, a's edge gives the normal, so that the choice does not flicker.
[[nodiscard]] Manifold collide(ConvexView a, const Transform& place_a, ConvexView b,
                               const Transform& place_b, float margin = 0);

/// The manifold between b and one edge of a, whichever edge is really nearest.
[[nodiscard]] Manifold collide_with_edge(ConvexView a, const Transform& place_a, std::size_t edge,
                                         ConvexView b, const Transform& place_b, float margin = 0);

}  // namespace jounce
