// The contacts and joints that a step has to solve. Each list says whether it is as it was, since
// all that was derived from it then still holds.
module;
#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>
module jounce.physics:constraints;

import jounce.geometry;
import :bodies;
import :buffers;
import :contacts;
import :joints;
import :table;
import :workers;

namespace jounce {

/// A contact or a joint to solve. Its ends are places in a list of awake bodies, or `none` where
/// the body is not dynamic.
struct Edge {
  Index index;
  Index a;
  Index b;

  [[nodiscard]] inline Index dynamic_end() const { return b != none ? b : a; }
};

/// Disjoint sets, by Rem's algorithm with splicing (Patwary, Blair and Manne, 2010). Each member's
/// parent comes before it, so a set's root is its lowest.
class Forest {
 public:
  inline void reset(Index count) {
    make_room(parents_, count);
    parents_.resize(count);
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  [[nodiscard]] inline Index parent(Index i) const { return parents_[i]; }

  /// Joins two members, but may undo an earlier hook of the higher.
  inline void hook(Index a, Index b) {
    Index& parent = parents_[std::max(a, b)];
    parent = std::min({parent, a, b});
  }
  /// Makes each member's parent its root.
  inline void flatten() {
    for (Index& parent : parents_) parent = parents_[parent];
  }
  /// False if they were united already.
  inline bool unite(Index a, Index b) {
    for (Index above_a = parents_[a], above_b = parents_[b]; above_a != above_b;) {
      const Index higher = above_a > above_b ? a : b;
      b ^= a ^ higher;
      a = std::max(above_a, above_b);
      parents_[higher] = above_b = std::min(above_a, above_b);
      if (a == higher) return true;
      above_a = parents_[a];
    }
    return false;
  }

 private:
  std::vector<Index> parents_;
};

class ContactList {
 public:
  static constexpr Index block_size = 256;

  /// Also restarts the sleep time of what is beside moving terrain, and gives each contact the
  /// outcome that it has unless the solver finds another. True if the list is as it was.
  bool update(const Contacts& contacts, Bodies& bodies, std::span<std::uint8_t> outcomes,
              Workers& workers);

  [[nodiscard]] inline Index size() const { return size_; }
  /// In order of slot, and at most `block_size` at a time.
  template <class Visit>
  inline void for_each_block(Visit visit) const {
    for (const Block& block : std::span(blocks_).first(block_count_))
      visit(std::span(block.edges).first(block.count));
  }
  template <class Visit>
  inline void for_each(Visit visit) const {
    for (const Block& block : std::span(blocks_).first(block_count_)) {
      for (const Edge& edge : std::span(block.edges).first(block.count)) visit(edge);
    }
  }
  /// In order: the slots of the contacts that pass impacts on.
  [[nodiscard]] inline std::span<const Index> bouncy() const { return bouncy_; }

 private:
  /// The edges of `block_size` slots.
  struct Block {
    Index count = 0;
    bool changed = false;
    std::array<Edge, block_size> edges{};
  };

  void list_block(Index block, const Contacts& contacts, const Bodies& bodies,
                  std::span<std::uint8_t> outcomes, int worker);

  std::vector<Block> blocks_;
  Index block_count_ = 0;
  Index size_ = 0;
  std::vector<Index> bouncy_, stirred_;
  WorkerLists<Index> worker_bouncy_, worker_stirred_;
  std::vector<std::uint64_t> bits_;
};

class JointList {
 public:
  /// Also restarts the sleep time of what is joined to moving terrain. True if the list is as it
  /// was.
  bool update(const Joints& joints, Bodies& bodies);

  [[nodiscard]] inline std::span<const Edge> edges() const { return edges_; }
  /// If there are any edges: the sets of bodies that they join.
  [[nodiscard]] inline const Forest& forest() const { return forest_; }
  /// One end of each joint that closes a loop.
  [[nodiscard]] inline std::span<const Index> on_loops() const { return on_loops_; }

 private:
  struct Mooring {
    Index terrain;  // that is awake
    Index body;
  };

  void list(const Joints& joints, const Bodies& bodies);
  void join_carriers(const Joints& joints, const Bodies& bodies);

  std::uint64_t revision_ = 0;
  std::vector<Edge> edges_;
  Forest forest_;
  std::vector<Index> on_loops_;
  std::vector<Mooring> moorings_;
};

}  // namespace jounce
