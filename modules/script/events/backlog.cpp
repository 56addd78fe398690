module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>
module jounce.script;

import :backlog;

namespace jounce::inner {
namespace {

void insert_in_order(std::vector<Index>& positions, Index position) {
  positions.insert(std::ranges::upper_bound(positions, position), position);
}

constexpr auto sort_key = [](const auto& listing) {
  return std::tuple(reinterpret_cast<std::uintptr_t>(listing.topic.type), listing.topic.subject,
                    listing.topic.other, listing.position);
};

}  // namespace

InlineVector<Topic, 4> Notice::topics() const {
  if (pair[0] == Body{}) return {{type, subject}};
  const Index a = pair[0].index(), b = pair[1].index();
  if (a == b) return {{type, a}, {type, a, a}};
  return {{type, a}, {type, a, b}, {type, b}, {type, b, a}};
}

Index Backlog::add(const Notice& notice) {
  notices_.push_back(notice);
  index_.clear();
  return size() - 1;
}

void Backlog::clear() {
  for (const Index fiber : followed_) {
    if (follows(fiber)) hand_back(fiber, none);
  }
  followed_.clear();
  notices_.clear();
  index_.clear();
}

Trail& Backlog::trail_for(Index fiber) {
  if (follows(fiber)) return trails_[trail_of_[fiber]];
  if (fiber >= trail_of_.size()) trail_of_.resize(std::size_t{fiber} + 1, none);
  if (spare_trails_.empty()) {
    spare_trails_.push_back(static_cast<Index>(trails_.size()));
    trails_.emplace_back();
  }
  trail_of_[fiber] = spare_trails_.back();
  spare_trails_.pop_back();
  followed_.push_back(fiber);
  return trails_[trail_of_[fiber]];
}

Trail& Backlog::settled(Index fiber) {
  Trail& trail = trail_for(fiber);
  if (trail.branches_floor == none) return trail;
  trail.floor = std::exchange(trail.branches_floor, none);
  trail.fresh = trail.fresh && trail.branches_used.empty();
  for (const Index position : trail.branches_used) insert_in_order(trail.used, position);
  trail.branches_used.clear();
  return trail;
}

void Backlog::begin_at(Index fiber, Index position) {
  Trail& trail = trail_for(fiber);
  trail.floor = position;
  trail.fresh = true;
}

void Backlog::inherit(Index child, Index parent, bool branch) {
  Trail& trail = trail_for(child);
  const Trail& above = settled(parent);
  trail.fresh = above.fresh;
  trail.stands_for = branch ? parent : none;
  trail.floor =
      branch || above.used.empty() ? above.floor : std::max(above.floor, above.used.back() + 1);
}

void Backlog::offer(Index fiber, Index position) { trail_for(fiber).caught = position; }

void Backlog::consume(Index fiber) {
  Trail& trail = settled(fiber);
  if (trail.caught == none) return;
  insert_in_order(trail.used, trail.caught);
  trail.floor = std::exchange(trail.caught, none) + 1;
  trail.fresh = false;
}

// What a race's loser had caught may come before what the winner used. The parent then goes back
// for it, and passes over the winner's.
void Backlog::hand_back(Index fiber, Index parent) {
  Trail* above = parent != none ? &trail_for(parent) : nullptr;
  const bool had_branches = trails_[trail_of_[fiber]].branches_floor != none;
  Trail& trail = settled(fiber);
  if (above != nullptr && (had_branches || trail.caught != none || !trail.used.empty())) {
    above->branches_floor =
        std::min(above->branches_floor, trail.caught != none ? trail.caught : trail.floor);
    above->branches_used.insert(above->branches_used.end(), trail.used.begin(), trail.used.end());
  }
  trail.floor = trail.caught = trail.stands_for = none;
  trail.fresh = false;
  trail.used.clear();
  spare_trails_.push_back(std::exchange(trail_of_[fiber], none));
}

bool Backlog::has_used(Index fiber, Index position) const {
  for (; follows(fiber); fiber = trails_[trail_of_[fiber]].stands_for) {
    if (std::ranges::binary_search(trails_[trail_of_[fiber]].used, position)) return true;
  }
  return false;
}

// A script that destroys what it meets must not meet it again through another of its shapes.
bool Backlog::repeats_the_dead(Index fiber, const Listing& listing) const {
  const auto& [a, b] = notices_[listing.position].pair;
  const Body other = a.index() == listing.topic.subject ? b : a;
  if (other == Body{} || other.valid()) return false;
  const Topic both{listing.topic.type, listing.topic.subject, other.index()};
  return std::any_of(first_listing({both, 0}), first_listing({both, listing.position}),
                     [&](const Listing& earlier) { return has_used(fiber, earlier.position); });
}

Backlog::Listings Backlog::first_listing(const Listing& from) const {
  return std::ranges::lower_bound(index_, sort_key(from), {}, sort_key);
}

void Backlog::build_index() {
  for (Index position = 0; position < size(); ++position) {
    for (const Topic& topic : notices_[position].topics()) index_.push_back({topic, position});
  }
  std::ranges::sort(index_, {}, sort_key);
}

void Backlog::search(Index fiber, const Topic& topic, FunctionRef<bool(Index)> accept) {
  const Index floor = settled(fiber).floor;
  if (floor >= size()) return;
  if (index_.empty()) build_index();
  for (auto at = first_listing({topic, floor}); at != index_.end() && at->topic == topic; ++at) {
    if (!has_used(fiber, at->position) && !repeats_the_dead(fiber, *at) && accept(at->position))
      return;
  }
}

}  // namespace jounce::inner
