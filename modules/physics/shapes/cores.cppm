// The store of convex geometry. Every shape is a core (a point, a segment or a polygon) and a
// radius. Equal shapes made at about the same time share one entry, which keeps a pile of crates in
// cache and out of snapshots.
module;
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:cores;

import jounce.geometry;
import :table;
import :transfer;

namespace jounce {

using Core = kernel::Core;

// The manifold kernel reads each corner as one quad: its point, then its edge's normal.
static_assert(sizeof(Corner) == sizeof(kernel::Quad));
static_assert(offsetof(Corner, point) == offsetof(kernel::Quad, x));
static_assert(offsetof(Corner, normal) == offsetof(kernel::Quad, z));

/// From its centroid to its nearest side.
float min_extent_of(ConvexView convex);

class Cores {
 public:
  Cores();

  /// Gives a reference to an entry with this geometry, which must be released. One that is given a
  /// least extent in place of its own is shared with no other.
  Index acquire(ConvexView convex, float given_extent = 0);
  void release(Index core);

  inline const Core& operator[](Index core) const { return cores_[core]; }
  [[nodiscard]] inline ConvexView view(Index core) const {
    return {corners_.span(cores_[core].first, cores_[core].count), cores_[core].radius};
  }
  [[nodiscard]] inline kernel::CoreStore store() const {
    return {cores_.data(), reinterpret_cast<const float*>(corners_.data())};
  }

  void transfer(StateTransfer& parts);

 private:
  /// Enough for the kinds of shape that a level makes in turn.
  static constexpr std::size_t recent_count = 64;

  Index& free_list(Index corner_count);
  Index& recent(ConvexView convex);
  Index allocate(Index corner_count);

  Table<Core> cores_;
  Table<Corner> corners_;  // and spare ones, since the manifold kernel reads past a core's end
  /// By the number of corners, with 0 for larger polygons. They are linked through `references`.
  std::array<Index, kernel::max_corners + 1> free_lists_{};
  std::array<Index, recent_count> recent_{};  // by hash
};

}  // namespace jounce
