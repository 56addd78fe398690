// The awake shapes that may meet each other, listed anew only when they may have changed.
module;
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
module jounce.physics:swept_shapes;

import jounce.geometry;
import :bodies;
import :shape;
import :shapes;
import :table;

namespace jounce {

class SweptShapes {
 public:
  /// A shape with this filter has been added or removed, or has just been given it.
  inline void note_changed(const Filter& filter) {
    revision_ = unlisted;
    any_masked_ = any_masked_ || filter.mask != Filter{}.mask;
  }

  inline std::span<const Index> list(const Bodies& bodies, const Shapes& shapes) {
    if (std::exchange(revision_, bodies.awake_revision()) == bodies.awake_revision())
      return shapes_;
    shapes_.clear();
    for (const Index body : bodies.awake())
      shapes.for_each_of(body, [&](Index shape) { shapes_.push_back(shape); });
    const std::size_t all = shapes_.size();
    if (any_masked_) drop_loners(shapes);
    has_all_ = shapes_.size() == all;
    return shapes_;
  }
  /// Whether that list has every awake shape.
  [[nodiscard]] inline bool has_all() const { return has_all_; }

 private:
  static constexpr std::uint64_t unlisted = ~std::uint64_t{0};

  /// Debris and the links of a net often meet only terrain.
  inline void drop_loners(const Shapes& shapes) {
    std::uint64_t categories = 0;
    for (const Index shape : shapes_) categories |= shapes[shape].filter.category;
    std::erase_if(shapes_, [&](Index shape) {
      return (shapes[shape].filter.mask & categories) == 0 && shapes[shape].filter.group <= 0;
    });
  }

  std::vector<Index> shapes_;
  std::uint64_t revision_ = unlisted;
  bool has_all_ = true;
  bool any_masked_ = false;  // ever
};

}  // namespace jounce
