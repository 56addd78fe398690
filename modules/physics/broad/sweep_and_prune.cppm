// Finds new overlaps among many boxes from scratch. The plane is cut into horizontal strips, boxes
// are radix-sorted by strip and then by their left side, and each is swept against those that
// follow it.
module;
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:sweep_and_prune;

import jounce.geometry;
import :proxy;
import :table;
import :workers;

namespace jounce {

class SweepAndPrune {
 public:
  using Found = FunctionRef<void(Index shape_a, Index shape_b, int worker)>;

  struct Boxes {
    std::span<const Index> shapes;
    std::span<const Proxy> proxies;
    const MovedBoxes& moved;
  };

  /// Reports each pair of these shapes whose boxes overlap now and did not before.
  void run(const Boxes& boxes, const kernel::Kernels& kernels, Workers& workers, Found found);

  using Cluster = FunctionRef<void(const Aabb& bounds, std::span<const Index> shapes, int worker)>;
  /// After that: visits those that have moved, a few neighbours at a time.
  void for_each_cluster(const MovedBoxes& moved, Workers& workers, Cluster visit) const;

 private:
  class Strips;
  struct Entry {
    std::uint32_t key;
    Index shape;  // with the top bit set in the strip where it begins
  };

  /// Gives their number. If that is more than there is room for, they are incomplete.
  Index list_entries(const Boxes& boxes, const Strips& strips, Workers& workers);
  void sort_entries(Index count, int key_bits);
  void fill_rows(Index count, const Boxes& boxes, const Strips& strips, Workers& workers);

  Index count_ = 0;
  std::vector<Entry> entries_, sorted_;
  // The rows of `kernel::SweepInput`.
  std::vector<Index> shape_;
  std::vector<std::int32_t> key_, last_key_, first_strip_;
  std::array<std::vector<float>, 4> box_, old_;
};

}  // namespace jounce
