/// A world's recent past, for the games' rewind and the testbed's slider.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>
export module timeline;

import jounce.fluids;
import jounce.physics;

export namespace samples {

/// A bounded ring of snapshots. Each new one reuses the memory of one that was dropped.
class Timeline {
 public:
  /// It forgets the oldest when it has `capacity` snapshots, or they have copied `max_bytes`.
  explicit Timeline(std::size_t capacity, std::size_t max_bytes = std::size_t{128} << 20)
      : capacity_(capacity), max_bytes_(max_bytes) {}

  /// Keeps the world as it is now, and forgets any future that it had. If the world refuses a
  /// snapshot, this throws that error.
  void record(jounce::World& world) {
    while (!kept_.empty() && last_step() >= world.step_count()) {
      retire(kept_.back());
      kept_.pop_back();
    }
    while (!kept_.empty() && (kept_.size() >= capacity_ || bytes_ >= max_bytes_)) {
      retire(kept_.front());
      kept_.pop_front();
    }
    if (spare_.empty()) spare_.emplace_back();
    world.snapshot(spare_.back());
    // A snapshot's own figure leaves out behaviors, of which only fluids are large.
    std::size_t bytes = spare_.back().bytes();
    for (const jounce::fluids::Fluid* fluid : world.behaviors<jounce::fluids::Fluid>())
      bytes += bytes_per_particle * fluid->count();
    bytes_ += bytes;
    kept_.push_back({std::move(spare_.back()), bytes});
    spare_.pop_back();
  }

  /// Restores the last snapshot from no later than `step`, or else the oldest that it has.
  void seek(jounce::World& world, std::uint64_t step) const {
    if (kept_.empty()) return;
    const auto later = std::ranges::upper_bound(kept_, step, {}, &Kept::step_count);
    world.restore((later == kept_.begin() ? later : later - 1)->snapshot);
  }

  [[nodiscard]] std::uint64_t first_step() const {
    return kept_.empty() ? 0 : kept_.front().step_count();
  }
  [[nodiscard]] std::uint64_t last_step() const {
    return kept_.empty() ? 0 : kept_.back().step_count();
  }

 private:
  /// With sand. A liquid alone takes half of it.
  static constexpr std::size_t bytes_per_particle = 130;

  struct Kept {
    jounce::Snapshot snapshot;
    std::size_t bytes;

    [[nodiscard]] std::uint64_t step_count() const { return snapshot.step_count(); }
  };

  void retire(Kept& kept) {
    bytes_ -= kept.bytes;
    spare_.push_back(std::move(kept.snapshot));
  }

  std::size_t capacity_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::deque<Kept> kept_;
  std::vector<jounce::Snapshot> spare_;
};

}  // namespace samples
