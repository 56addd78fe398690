// Trees of the shapes' padded boxes. They are a cache: brought up to date only when someone looks,
// and no result depends on their shape.
module;
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>
module jounce.physics:trees;

import jounce.geometry;
import :bodies;
import :field_list;
import :proxy;
import :shapes;
import :table;

namespace jounce {

/// Which tree a shape belongs in. Fixed and sleeping shapes cost nothing until something nears.
enum class Tree : std::uint8_t { fixed, asleep, awake, neither };

class ShapeTrees {
 public:
  using All = std::array<AabbTree, 3>;

  inline ShapeTrees(const Bodies& bodies, const Shapes& shapes, const Table<Proxy>& proxies)
      : bodies_(bodies), shapes_(shapes), proxies_(proxies) {}

  [[nodiscard]] Tree tree_for(Index shape) const;
  /// As of the last `update`.
  inline const AabbTree& operator[](Tree tree) const {
    return trees_[static_cast<std::size_t>(tree)];
  }

  /// The shape's box has changed, or the tree that it belongs in.
  void mark(Index shape);
  /// Too many boxes have changed for marks to be worth keeping: the awake tree will be refitted.
  void mark_all_awake();
  [[nodiscard]] inline bool all_awake_marked() const { return awake_ != Upkeep::current; }
  /// Whether the awake tree has been used lately. If not, it no longer even has the right shapes.
  [[nodiscard]] inline bool keeps_awake() const { return awake_ != Upkeep::abandoned; }
  /// Whether it is awake, and in no wrong tree, so that `mark_all_awake` does all that it needs.
  [[nodiscard]] bool is_filed_as_awake(Index shape) const;
  /// Brings the awake tree up to date, but with these boxes.
  void fit_awake(FunctionRef<Aabb(Index shape)> box_of);
  /// Brings the fixed and sleeping trees up to date, and the awake one if asked.
  void update(bool awake_too);
  /// All three, up to date. Safe from several threads.
  const All& current();

 private:
  enum class Upkeep : std::uint8_t { current, stale_boxes, abandoned };

  void rebuild(Tree tree);
  void apply_marks();

  const Bodies& bodies_;
  const Shapes& shapes_;
  const Table<Proxy>& proxies_;
  All trees_;
  std::vector<Index> marked_;
  std::vector<std::uint8_t> is_marked_;
  std::vector<AabbTree::Item> items_;
  Upkeep awake_ = Upkeep::current;
  int idle_refits_ = 0;  // since the awake tree was last used
  std::atomic<bool> ready_{true};
  std::mutex mutex_;
};

}  // namespace jounce
