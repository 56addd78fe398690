// What has happened in a phase, and how far each fiber has come through it. A fiber that an
// occurrence woke, and that waits again, is offered those that came after. Nothing here outlasts
// the phase.
module;
#include <array>
#include <cstdint>
#include <utility>
#include <vector>
module jounce.script:backlog;

import jounce.physics;
import :core;

namespace jounce::inner {

using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

struct Notice {
  /// Its topics: of one subject, or of each of two bodies alone and with the other.
  [[nodiscard]] InlineVector<Topic, 4> topics() const;

  const void* type;
  Notification notification;
  Index subject = 0;
  std::array<Body, 2> pair{};  // in place of the subject
  /// Scripts of this order and above were started after it, and do not hear it.
  std::uint64_t too_late = ~std::uint64_t{0};
};

/// A fiber's way through the notices, which are named by their positions.
struct Trail {
  Index floor = none;         // the first that it may yet be given
  Index caught = none;        // one that has woken it, and that it has not used
  bool fresh = false;         // it has only just begun, and has used none
  Index stands_for = none;    // the parent of a branch
  std::vector<Index> used{};  // in order
  /// The same of its branches that have ended. Their siblings must not see these.
  Index branches_floor = none;
  std::vector<Index> branches_used{};
};

class Backlog {
 public:
  Index add(const Notice& notice);
  [[nodiscard]] inline Index size() const { return static_cast<Index>(notices_.size()); }
  [[nodiscard]] inline const Notice& operator[](Index position) const { return notices_[position]; }
  void clear();

  [[nodiscard]] inline bool follows(Index fiber) const {
    return fiber < trail_of_.size() && trail_of_[fiber] != none;
  }
  /// For a script that begins in this phase.
  void begin_at(Index fiber, Index position);
  void inherit(Index child, Index parent, bool branch);
  void offer(Index fiber, Index position);
  void consume(Index fiber);
  /// For a fiber that ends. Its parent, if one is given, goes on from where it had come to.
  void hand_back(Index fiber, Index parent);

  /// Calls `accept` with each position of a topic that a fiber could be given, until that is true.
  void search(Index fiber, const Topic& topic, FunctionRef<bool(Index)> accept);
  [[nodiscard]] inline bool is_fresh(Index fiber) const { return trails_[trail_of_[fiber]].fresh; }

 private:
  struct Listing {
    Topic topic;
    Index position;
  };
  using Listings = std::vector<Listing>::const_iterator;

  Trail& trail_for(Index fiber);
  /// With what its branches handed back.
  Trail& settled(Index fiber);
  [[nodiscard]] bool has_used(Index fiber, Index position) const;
  [[nodiscard]] bool repeats_the_dead(Index fiber, const Listing& listing) const;
  [[nodiscard]] Listings first_listing(const Listing& from) const;
  void build_index();

  std::vector<Notice> notices_;
  std::vector<Listing> index_;   // by topic and position; made when first needed
  std::vector<Index> trail_of_;  // by fiber
  std::vector<Index> followed_;  // the fibers that have had one
  std::vector<Trail> trails_;
  std::vector<Index> spare_trails_;
};

}  // namespace jounce::inner
