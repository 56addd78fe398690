// The narrow phase: brings every active contact's manifold up to date.
module;
#include <cstdint>
#include <vector>
module jounce.physics:narrow_phase;

import jounce.geometry;
import :bodies;
import :broad_phase;
import :contact_filter;
import :contacts;
import :event_queue;
import :seams;
import :shapes;
import :sleep;
import :table;
import :tuning;
import :workers;

namespace jounce {

class NarrowPhase {
 public:
  struct Input {
    const Tuning& tuning;
    const Shapes& shapes;
    const BroadPhase& broad_phase;
    const ContactFilter& filter;
    bool any_swept_boxes;
  };

  /// Also wakes what is touched, drops the contacts whose boxes have parted, and marks the bodies
  /// that are squeezed.
  void update(const Input& in, Bodies& bodies, Contacts& contacts, Sleep& sleep, EventQueue& events,
              Workers& workers);

 private:
  std::vector<std::uint8_t> status_;  // of each active contact
  std::vector<Index> terrain_, serial_;
  SeamFilter seams_;
};

}  // namespace jounce
