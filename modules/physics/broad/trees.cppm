// Trees of the shapes' padded boxes. They are a cache: brought up to date only when someone looks,
// and no result depends on their shape.
module;
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <vector>
module jounce.physics:trees;

import jounce.geometry;
import :bodies;
import :field_list;
import :shapes;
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
  /// Too much has moved for marks to be worth keeping: the awake tree will be built anew.
  void mark_all_awake();
  [[nodiscard]] inline bool all_awake_marked() const { return awake_stale_; }

  /// Brings the fixed and sleeping trees up to date, and the awake one if asked.
  void update(bool awake_too);
  /// All three, up to date. Safe from several threads.
  const All& current();

 private:
  void rebuild(Tree tree);
  void apply_marks();

  const Bodies& bodies_;
  const Shapes& shapes_;
  const Table<Proxy>& proxies_;
  All trees_;
  std::vector<Index> marked_;
  std::vector<std::uint8_t> is_marked_;
  std::vector<AabbTree::Item> items_;
  bool awake_stale_ = false;
  std::atomic<bool> ready_{true};
  std::mutex mutex_;
};

}  // namespace jounce
