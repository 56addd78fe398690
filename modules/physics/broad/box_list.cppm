// Boxes that are searched a few times and then thrown away.
module;
#include <algorithm>
#include <vector>
module jounce.physics:box_list;

import jounce.geometry;
import :proxy;
import :table;

namespace jounce {

/// It is scanned, until it has been searched often enough to pay for a tree.
class BoxList {
 public:
  /// Fewer searches than this cost less than building a tree.
  static constexpr Index scans_per_tree = 32;

  inline void clear() {
    items_.clear();
    searches_ = 0;
  }
  inline void add(Index id, const Aabb& box) { items_.push_back({id, box}); }

  /// Call it before this many more searches, which threads may then make at once.
  inline void expect(Index searches) {
    const bool had_tree = has_tree();
    searches_ += searches;
    if (has_tree() && !had_tree) tree_.assign(items_);
  }
  inline void overlapping(const Aabb& box, FunctionRef<void(Index)> visit) const {
    if (has_tree()) return tree_.overlapping(box, visit);
    for (const AabbTree::Item& item : items_) {
      if (gap_between(item.box, box) <= 0) visit(item.id);
    }
  }

 private:
  [[nodiscard]] inline bool has_tree() const { return searches_ > scans_per_tree; }

  std::vector<AabbTree::Item> items_;
  AabbTree tree_;
  Index searches_ = 0;
};

}  // namespace jounce
