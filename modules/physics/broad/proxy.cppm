// The padded boxes of shapes, and what has become of them since pairs were last looked for.
module;
#include <algorithm>
#include <cstdint>
#include <vector>
module jounce.physics:proxy;

import jounce.geometry;
import :field_list;
import :shape;
import :table;

namespace jounce {

/// What the broad phase keeps of a shape.
struct Proxy {
  Aabb box{};           // padded: a pair of shapes has a contact exactly when their boxes overlap
  float margin = 0;     // how far the shape may move before its box does
  bool queued = false;  // in the move buffer: its pairs must be looked for afresh
};

template <>
struct Fields<Proxy> {
  static constexpr void list(auto& p, auto& field) {
    field(p.box, cached(0));
    field(p.queued, cached(1));
    field(p.margin, derived);
  }
};
static_assert(lists_every_field<Proxy>(3));

/// It overlaps nothing, and adds nothing to a box that it is merged with.
inline constexpr Aabb empty_box{{unlimited, unlimited}, {-unlimited, -unlimited}};

/// Not above 0 where they overlap. It is one number for all four sides, since a branch on each
/// would often be mispredicted.
inline float gap_between(const Aabb& a, const Aabb& b) {
  const Vec2 gap = max(a.min - b.max, b.min - a.max);
  return std::max(gap.x, gap.y);
}

/// By shape.
struct MovedBoxes {
  enum class Move : std::uint8_t { none, followed, from_nowhere };
  std::vector<Move> move;
  std::vector<Aabb> old;  // if it has moved

  [[nodiscard]] inline bool has_moved(Index shape) const { return move[shape] != Move::none; }
  [[nodiscard]] inline const Aabb& before(Index shape, const Proxy& proxy) const {
    return has_moved(shape) ? old[shape] : proxy.box;
  }
};

}  // namespace jounce
