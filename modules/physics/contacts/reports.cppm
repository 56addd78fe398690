// Turns what the step found into contact and sensor events.
module;
#include <cstdint>
#include <span>
#include <vector>
module jounce.physics:reports;

import jounce.geometry;
import :bodies;
import :contacts;
import :event_queue;
import :shapes;
import :table;
import :tuning;
import :workers;

namespace jounce {

class ContactReporter {
 public:
  /// A `kernel::Outcome` for each active contact, which the islands and the solver fill in.
  std::span<std::uint8_t> outcomes(const Contacts& contacts);

  /// The beginnings, ends and hits that the solve found.
  void report_solved(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
                     Contacts& contacts, EventQueue& events);
  /// Measures sensors, and bodies with a touch distance, where the step has left them.
  void report_proximity(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
                        Contacts& contacts, EventQueue& events, Workers& workers);

 private:
  std::vector<std::uint8_t> outcomes_;
  std::vector<Index> marked_;
};

}  // namespace jounce
