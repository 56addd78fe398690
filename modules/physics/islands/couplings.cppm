// The couplings that behaviors have given for the coming solve. None outlasts its step.
module;
#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>
module jounce.physics:couplings;

import jounce.geometry;
import :bodies;
import :body;
import :control;
import :handle;
import :slots;
import :table;

namespace jounce {

class Couplings {
 public:
  struct Entry {
    std::shared_ptr<control::Coupling> coupling;
    Index first;  // in the list of all their members
    Index count;
    float substep_rate;
    Index place = 0;  // of its first body among those of the islands
  };

  inline void clear() {
    for (const Body body : members_) taken_[body.index()] = 0;
    entries_.clear();
    members_.clear();
  }
  /// False, with nothing changed, if a body is named twice or is already in a coupling.
  inline bool add(std::shared_ptr<control::Coupling> coupling, std::span<const Body> bodies,
                  float substep_rate) {
    for (Index i = 0; i < size_of(bodies); ++i) {
      if (taken_.size() <= bodies[i].index()) taken_.resize(2 * bodies[i].index() + 1);
      if (std::exchange(taken_[bodies[i].index()], 1) == 0) continue;
      for (const Body body : bodies.first(i)) taken_[body.index()] = 0;
      return false;
    }
    entries_.push_back({std::move(coupling), size_of(members_), size_of(bodies), substep_rate});
    members_.insert(members_.end(), bodies.begin(), bodies.end());
    return true;
  }

  /// Drops those with a body that a later hook has taken out of the solve. True if the rest join
  /// the same places in the awake list as they did in the last step.
  inline bool update(const Bodies& bodies) {
    std::erase_if(entries_, [&](const Entry& entry) {
      return !std::ranges::all_of(members(entry), [&](Body body) {
        return Access::is_in(bodies.slots(), body) && bodies.is_dynamic(body.index()) &&
               bodies.is_awake(body.index());
      });
    });
    std::swap(joined_, last_joined_);
    joined_.clear();
    for (const Entry& entry : entries_) {
      for (const Body body : members(entry)) joined_.push_back(bodies.awake_index(body.index()));
      joined_.push_back(none);
    }
    places_.resize(members_.size());
    states_.resize(members_.size());
    return joined_ == last_joined_;
  }
  /// Calls `visit(entry, places in the awake list)`, between `update` and `place`.
  template <class Visit>
  inline void for_each(Visit visit) const {
    Index first = 0;
    for (const Entry& entry : entries_) {
      visit(entry, std::span(joined_).subspan(first, entry.count));
      first += entry.count + 1;
    }
  }
  /// `place_of` gives an awake body's place among those of the islands.
  inline void place(std::span<const Index> place_of) {
    for_each([&](const Entry& entry, std::span<const Index> awake) {
      for (Index i = 0; i < entry.count; ++i) places_[entry.first + i] = place_of[awake[i]];
    });
    for (Entry& entry : entries_) entry.place = places_[entry.first];
    std::ranges::sort(entries_, {}, &Entry::place);
  }

  /// Those whose bodies lie between two places.
  [[nodiscard]] inline std::span<const Entry> between(Index first, Index last) const {
    return {std::ranges::lower_bound(entries_, first, {}, &Entry::place),
            std::ranges::lower_bound(entries_, last, {}, &Entry::place)};
  }
  [[nodiscard]] inline std::span<const Index> places(const Entry& entry) const {
    return std::span(places_).subspan(entry.first, entry.count);
  }
  /// Threads may use those of different entries at once.
  inline std::span<control::CoupledBody> states(const Entry& entry) {
    return std::span(states_).subspan(entry.first, entry.count);
  }

 private:
  [[nodiscard]] inline std::span<const Body> members(const Entry& entry) const {
    return std::span(members_).subspan(entry.first, entry.count);
  }

  std::vector<Entry> entries_;
  std::vector<Body> members_;
  std::vector<Index> places_;                 // by member
  std::vector<control::CoupledBody> states_;  // likewise
  std::vector<std::uint8_t> taken_;           // by body
  std::vector<Index> joined_, last_joined_;
};

}  // namespace jounce
