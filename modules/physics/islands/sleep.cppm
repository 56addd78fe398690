// The owner of sleeping islands. Each is a ring of bodies, which the step never looks at.
module;
#include <cstdint>
#include <span>
#include <vector>
module jounce.physics:sleep;

import jounce.geometry;
import :bodies;
import :broad_phase;
import :contacts;
import :event_queue;
import :islands;
import :joints;
import :table;
import :transfer;
import :tuning;

namespace jounce {

/// Sleep is a state of bodies, contacts and boxes at once, so this keeps hold of their owners: a
/// function that is given a `Sleep&` may change all that its constructor names.
class Sleep {
 public:
  inline Sleep(const Joints& joints, Bodies& bodies, Contacts& contacts, BroadPhase& broad_phase,
               EventQueue& events)
      : joints_(joints),
        bodies_(bodies),
        contacts_(contacts),
        broad_phase_(broad_phase),
        events_(events) {}

  [[nodiscard]] inline Index count() const { return count_; }
  /// The next body round a sleeping one's island, or none if it does not sleep.
  [[nodiscard]] inline Index next_asleep(Index body) const { return rings_.or_default(body).next; }

  /// Wakes its island, or restarts its sleep time if it is awake.
  void wake(Index body);
  /// Wakes the bodies that are near it or joined to it.
  void wake_neighbours(Index body);
  void wake_joined(Index body);
  void wake_neighbours_of_shape(Index shape);

  /// Stops the bodies of an awake island, and takes them out of the step.
  void put_to_sleep(std::span<const Index> island);
  /// Does so to each island whose bodies are all `sleepy`, which is by place in `islands.bodies()`.
  void update(const Tuning& tuning, const Islands& islands, std::span<const std::uint8_t> sleepy);
  /// Only records that these bodies, which are not in the awake list, sleep as one.
  void add_ring(std::span<const Index> island);

  void transfer(StateTransfer& parts);

 private:
  struct Ring {
    Index next = none;
  };

  void wake_across(Index slot, Index end);

  const Joints& joints_;
  Bodies& bodies_;
  Contacts& contacts_;
  BroadPhase& broad_phase_;
  EventQueue& events_;
  Table<Ring> rings_;
  Index count_ = 0;
};

}  // namespace jounce
