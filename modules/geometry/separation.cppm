// The distance between two convex shapes.
export module jounce.geometry:separation;

import jounce.math;
import :convex;

export namespace jounce {

/// How two shapes lie to each other, in the frame that their transforms lead to.
struct Separation {
  float distance = 0;  ///< Negative when they overlap: the least move that would part them.
  Vec2 normal{};       ///< The unit direction from a toward b.
  Vec2 point_a{};      ///< The point of a that is nearest to b, or deepest in it.
  Vec2 point_b{};
};

[[nodiscard]] Separation separation(ConvexView a, const Transform& place_a, ConvexView b,
                                    const Transform& place_b);

}  // namespace jounce
