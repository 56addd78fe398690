// Moves bodies by what the solver found, and does all that follows from that: their boxes, their
// sleep times and their events. The solver calls it for each body while that is still in cache.
module;
#include <cstdint>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:finalizer;

import jounce.geometry;
import :bodies;
import :broad_phase;
import :buffers;
import :event_queue;
import :integration;
import :joints;
import :table;
import :tuning;

namespace jounce {

/// A function that is given a `Finalizer&` may change all that its constructor names.
class Finalizer {
 public:
  inline Finalizer(const Tuning& tuning, const Joints& joints, Bodies& bodies,
                   BroadPhase& broad_phase, EventQueue& events)
      : tuning_(tuning),
        joints_(joints),
        bodies_(bodies),
        broad_phase_(broad_phase),
        events_(events) {}

  /// Between `begin` and `end`, threads may finalize different bodies at once.
  void begin(Index body_count, int workers);
  /// Bodies that follow one another in `Islands::bodies()`, and what the step did to each.
  struct Run {
    Index first_place;
    std::span<const Index> bodies;
    kernel::Quad* displacements;
    kernel::Quad* velocities;  // at its end
  };
  void finalize(const Run& run, int worker);
  /// Asks for the memory that finalizing a body reads first.
  inline void expect(Index body) const { broad_phase_.prefetch_list(body); }
  /// The broad phase is left between its `begin_moves` and its `end_moves`.
  void end();

  /// By place: whether the body has been at rest for long enough to sleep.
  [[nodiscard]] inline std::span<const std::uint8_t> sleepy() const { return sleepy_; }
  /// In order: the bodies that did not go where continuous collision expected.
  [[nodiscard]] inline std::span<const Index> strayed() const { return strayed_; }
  /// In order: those whose state is no longer finite or in range, which were left where they were.
  [[nodiscard]] inline std::span<const Index> failed() const { return failed_; }

 private:
  void finalize(const Run& run, const kernel::BodyBatch& batch, int worker);
  /// Holds a body's step within the limits, or takes it away if the body has failed.
  void tame(Index body, kernel::Quad& displacement, kernel::Quad& velocity, int worker);

  const Tuning& tuning_;
  const Joints& joints_;
  Bodies& bodies_;
  BroadPhase& broad_phase_;
  EventQueue& events_;
  kernel::MotionInput input_{};
  std::vector<std::uint8_t> sleepy_;
  std::vector<Index> strayed_, rushing_, failed_;
  WorkerLists<Index> worker_strayed_, worker_rushing_, worker_failed_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace jounce
