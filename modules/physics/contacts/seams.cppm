// Removes ghost collisions. Where a shape rests on a face of the terrain, whatever of the terrain
// lies behind that face's plane cannot be touched. A contact with such a buried corner or side is
// remade against a face that does show, or dropped. This needs no knowledge of which shapes are
// neighbours, so it holds across bodies and while tiles change.
module;
#include <span>
#include <vector>
module jounce.physics:seams;

import jounce.geometry;
import :bodies;
import :contacts;
import :shapes;
import :table;
import :tuning;
import :workers;

namespace jounce {

class SeamFilter {
 public:
  /// `terrain` has the slots of the contacts with terrain that have points.
  void run(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
           std::span<const Index> terrain, Contacts& contacts, Workers& workers);

 private:
  // Each dynamic shape's contacts, as a list of places in `terrain`.
  std::vector<Index> first_of_shape_;
  std::vector<Index> next_;
};

}  // namespace jounce
