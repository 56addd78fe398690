// The narrow phase: brings every active contact's manifold up to date.
module;
#include <cstdint>
#include <vector>
module jounce.physics:narrow_phase;

import jounce.geometry;
import :bodies;
import :broad_phase;
import :buffers;
import :contact_filter;
import :contacts;
import :event_queue;
import :forecast;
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
  };

  /// Also wakes what is touched, drops the contacts whose boxes have parted, and has the impacts of
  /// fast pairs forecast.
  void update(const Input& in, const Bodies& bodies, Contacts& contacts, Forecast& forecast,
              Sleep& sleep, EventQueue& events, Workers& workers);

 private:
  void list_seamed(const Contacts& contacts);
  /// Removes those whose boxes have parted, and deactivates those that sleep.
  void retire_contacts(Contacts& contacts, EventQueue& events);

  std::vector<std::uint8_t> status_;  // of each active contact
  std::vector<Index> hurried_, squeezed_, passing_, seamed_, serial_;
  std::vector<Index> still_;  // bodies
  WorkerLists<Index> worker_hurried_, worker_squeezed_, worker_passing_, worker_still_;
  SeamFilter seams_;
};

}  // namespace jounce
