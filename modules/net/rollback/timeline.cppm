// A world, every player's input as far as it is known, and the snapshots to roll back to.
module;
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "../wire/frames.hpp"
#include "../wire/messages.hpp"
module jounce.net:timeline;

import jounce.script;
import :session;

namespace jounce::net {

inline constexpr int max_check_interval = 30;

/// The ids of its axes, its buttons and `taken`, in that order.
std::vector<std::size_t> inputs_of(const Seat& seat);

/// One player's frames, for steps that follow each other.
class Stream {
 public:
  inline explicit Stream(std::uint64_t first) : first_(first) {}

  [[nodiscard]] inline std::uint64_t first() const { return first_; }
  /// The first step that it lacks.
  [[nodiscard]] inline std::uint64_t end() const { return first_ + frames_.size(); }
  /// From the end on, a guess: that the last is held.
  [[nodiscard]] const wire::Frame& at(std::uint64_t step) const;

  void append(const wire::Frame& frame);
  void forget_before(std::uint64_t step);

 private:
  std::uint64_t first_;
  std::deque<wire::Frame> frames_;
  wire::Frame guess_;
};

class Timeline {
 public:
  struct Tally {
    std::uint64_t rollbacks = 0, steps_repeated = 0, longest = 0;
  };

  Timeline(World& world, const SessionDef& def);
  /// Forgets all, and begins from the world as it is.
  void begin(int check_interval);

  [[nodiscard]] inline std::uint64_t step() const { return world_.step_count(); }
  [[nodiscard]] inline std::size_t players() const { return streams_.size(); }
  [[nodiscard]] inline const Stream& operator[](std::size_t player) const {
    return streams_[player];
  }
  /// The last step for which it has everybody's input.
  [[nodiscard]] std::uint64_t known() const;
  /// The last that it has simulated with that.
  [[nodiscard]] std::uint64_t confirmed() const;
  /// Of confirmed steps, oldest first.
  [[nodiscard]] inline const std::deque<wire::Checksum>& checksums() const { return checksums_; }
  [[nodiscard]] inline const Tally& tally() const { return tally_; }

  void append(std::size_t player, const wire::Frame& frame);
  /// Simulates again from the first step that was guessed wrong.
  void correct();
  void advance();
  /// Drops the frames that it has no more use for, but none from this step on.
  void forget_before(std::size_t player, std::uint64_t step);

  [[nodiscard]] std::uint64_t oldest_snapshot() const;
  /// Shows the world as it was after a step, which it must have a snapshot of.
  void look_at(std::uint64_t step, FunctionRef<void()> look);

 private:
  struct Moment {
    Snapshot snapshot;
    std::uint64_t hash = 0;  // only at the steps that are checked
  };

  void simulate();
  void apply_input(std::uint64_t step);
  void keep();
  void note_checksums();
  [[nodiscard]] inline Moment& moment(std::uint64_t step) {
    return ring_[static_cast<std::size_t>(step % ring_.size())];
  }

  World& world_;
  std::vector<std::vector<std::size_t>> inputs_;  // by player
  std::size_t axes_, controls_;                   // of each
  std::vector<Stream> streams_;
  std::vector<Moment> ring_;
  std::uint64_t begin_ = 0;
  std::uint64_t kept_ = 0;    // the last step that has a snapshot
  std::uint64_t newest_ = 0;  // that has been simulated
  bool stepping_ = false;
  std::optional<std::uint64_t> wrong_from_;
  std::uint64_t check_interval_ = 1, checked_ = 0;
  std::deque<wire::Checksum> checksums_;
  Tally tally_;
};

}  // namespace jounce::net
