// Finds new overlaps among many boxes from scratch. The plane is cut into horizontal strips, boxes
// are radix-sorted by strip and then by their left side, and each is swept against those that
// follow it.
module;
#include <array>
#include <cstdint>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:sweep_and_prune;

import jounce.geometry;
import :table;
import :workers;

namespace jounce {

/// The shapes whose boxes have changed since pairs were last looked for, and their boxes then.
struct MovedBoxes {
  std::vector<std::uint8_t> moved;
  std::vector<Aabb> old;
};

class SweepAndPrune {
 public:
  using Found = FunctionRef<void(Index shape_a, Index shape_b, int worker)>;

  inline void clear() { items_.clear(); }
  inline void add(Index shape, const Aabb& box) { items_.push_back({shape, box}); }
  /// Reports each pair of the added boxes that overlap now and did not before.
  void run(const kernel::Kernels& kernels, const MovedBoxes& boxes, Workers& workers, Found found);

 private:
  class Strips;
  struct Entry {
    std::uint32_t key;
    Index item;  // with the top bit set in the strip where it begins
  };

  void list_entries(const Strips& strips);
  void sort_entries();
  void fill_rows(const Strips& strips, const MovedBoxes& boxes, Workers& workers);

  std::vector<AabbTree::Item> items_;
  std::vector<Entry> entries_, sorted_;
  // The rows of `kernel::SweepInput`.
  std::vector<Index> shape_;
  std::vector<std::int32_t> key_, last_key_, first_strip_;
  std::array<std::vector<float>, 4> box_, old_;
};

}  // namespace jounce
