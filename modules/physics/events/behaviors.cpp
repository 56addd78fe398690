module;
#include <algorithm>
#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <range/v3/view/zip.hpp>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>
module jounce.physics;

import jounce.check;
import jounce.fields;
import :behaviors;
import :slots;

namespace jounce {

void Behaviors::add(std::shared_ptr<Behavior> behavior) {
  Entry& entry = entries_[behavior.get()];
  entry.wanted = {false, behavior->priority(), next_order_++};
  entry.behavior = std::move(behavior);
  if (!guard_.stepping()) return list(entry, entry.wanted);
  list(entry, {.joining = true, .order = entry.wanted.order});
  moving_.push_back(entry.behavior.get());
}

bool Behaviors::remove(const Behavior& behavior, FunctionRef<void()> leaving) {
  const auto found = entries_.find(&behavior);
  if (found == entries_.end()) return false;
  unlist(found->second);
  std::shared_ptr<Behavior> kept = std::move(found->second.behavior);
  entries_.erase(found);
  const Finally done([&] {
    leaving_.push_back(std::move(kept));
    if (!guard_.stepping()) apply_changes();
  });
  leaving();
  return true;
}

void Behaviors::set_priority(const Behavior& behavior, int priority) {
  const auto found = entries_.find(&behavior);
  if (found == entries_.end()) return;
  found->second.wanted = {false, priority, next_order_++};
  moving_.push_back(&behavior);
  if (!guard_.stepping()) apply_changes();
}

// Destructors are user code too, so the lists are in order whenever one runs.
void Behaviors::apply_changes() {
  for (;;) {
    for (const Behavior* behavior : moving_) {
      const auto found = entries_.find(behavior);
      if (found != entries_.end()) relist(found->second, found->second.wanted);
    }
    moving_.clear();
    if (leaving_.empty()) return;
    const std::shared_ptr<Behavior> leaver = std::move(leaving_.back());
    leaving_.pop_back();
    Access::place(*leaver, nullptr, leaver->priority());
  }
}

const Behaviors::List& Behaviors::of_type(const void* key) const {
  if (key == &fields::key_of<Behavior>) return all_;
  const auto found = by_type_.find(key);
  return found != by_type_.end() ? found->second : nobody_;
}

void Behaviors::drop_caches() {
  caches_.clear();
  pre_solvers_sorted_ = false;
}

void Behaviors::run(void (Behavior::*hook)(World&)) {
  drop_caches();
  for_each([&](Behavior& behavior) { guard_.call([&] { (behavior.*hook)(*world_); }); });
  drop_caches();
  apply_changes();
}

// Merges three lists that are each in the order of running.
void Behaviors::pre_solve(const Contact& contact, ContactResponse& response) const {
  if (!pre_solvers_sorted_) sort_pre_solvers();
  using Queue = std::span<const PreSolver>;
  const auto queue_for = [&](std::uint64_t body) {
    return Queue(std::ranges::equal_range(pre_solvers_, body, {}, &PreSolver::body));
  };
  const auto sooner = [](Queue a, Queue b) {
    return !a.empty() && (b.empty() || a.front().rank < b.front().rank);
  };
  for (std::array queues{queue_for(0), queue_for(contact.body.id()), queue_for(contact.other.id())};
       ;) {
    Queue& next = *std::ranges::min_element(queues, sooner);
    if (next.empty()) return;
    next.front().behavior->pre_solve(contact, response);
    next = next.subspan(1);
  }
}

void Behaviors::hash(Hasher& hasher) const {
  for_each([&](const Behavior& behavior) { behavior.hash(hasher); });
}

// A behavior may take a snapshot of its own meanwhile.
void Behaviors::prepare_snapshot() {
  auto states = std::exchange(spare_states_, {});
  states.resize(all_.size());
  for (const auto& [listed, state] : ranges::views::zip(all_, states))
    guard_.enforce(listed.second->snapshot(state));
  spare_states_ = std::move(states);
}

void Behaviors::commit_snapshot(Image& image) {
  image.members.resize(all_.size());
  for (const auto& [listed, member] : ranges::views::zip(all_, image.members))
    member = {entries_.at(listed.second).behavior, listed.first};
  image.states.swap(spare_states_);
}

void Behaviors::restore(const Image& image) {
  for (const auto& [behavior, rank] : image.members) {
    const auto [at, is_back] = entries_.try_emplace(behavior.get());
    Entry& entry = at->second;
    if (is_back) entry.behavior = behavior;
    is_back ? list(entry, rank) : relist(entry, rank);
    entry.wanted = rank;
    entry.in_image = true;
    Access::place(*behavior, world_, rank.priority);
  }
  std::vector<std::shared_ptr<Behavior>> permanent;
  for_each([&](Behavior& behavior) {
    Entry& entry = entries_.at(&behavior);
    if (std::exchange(entry.in_image, false)) return;
    (behavior.permanent() ? permanent : leaving_).push_back(entry.behavior);
    if (behavior.permanent()) return;
    unlist(entry);
    entries_.erase(&behavior);
  });
  for (const auto& behavior : permanent) behavior->restore({});
  apply_changes();
  for (const auto& [member, state] : ranges::views::zip(image.members, image.states))
    member.behavior->restore(state);
  drop_caches();
}

void Behaviors::for_each_list(const Behavior& behavior, FunctionRef<void(List&)> visit) {
  const BehaviorType& type = Access::type_of(behavior);
  visit(all_);
  visit(by_type_[type.key]);
  if (type.family != type.key && type.family != &fields::key_of<Behavior>)
    visit(by_type_[type.family]);
  if (type.pre_solves) visit(pre_solving_);
  ++revision_;
  pre_solvers_sorted_ = false;
}

void Behaviors::list(Entry& entry, Rank rank) {
  entry.listed = rank;
  for_each_list(*entry.behavior, [&](List& one) { one.emplace(rank, entry.behavior.get()); });
}

void Behaviors::relist(Entry& entry, Rank rank) {
  if (rank == entry.listed) return;
  for_each_list(*entry.behavior, [&](List& one) {
    List::node_type node = one.extract(entry.listed);
    node.key() = rank;
    one.insert(std::move(node));
  });
  entry.listed = rank;
}

void Behaviors::unlist(const Entry& entry) {
  for_each_list(*entry.behavior, [&](List& one) { one.erase(entry.listed); });
}

void Behaviors::for_each(FunctionRef<void(Behavior&)> visit) const {
  for (auto at = all_.begin(); at != all_.end() && !at->first.joining;) {
    const Rank rank = at->first;
    const std::uint64_t revision = revision_;
    visit(*at->second);
    at = revision_ == revision ? ++at : all_.upper_bound(rank);
  }
}

void Behaviors::sort_pre_solvers() const {
  pre_solvers_.clear();
  for (const auto& [rank, behavior] : pre_solving_) {
    const std::optional<Body> body = behavior->pre_solve_body();
    if (!rank.joining && body != Body{})
      pre_solvers_.push_back({body.value_or(Body{}).id(), rank, behavior});
  }
  std::ranges::sort(pre_solvers_, [](const PreSolver& a, const PreSolver& b) {
    return a.body != b.body ? a.body < b.body : a.rank < b.rank;
  });
  pre_solvers_sorted_ = true;
}

}  // namespace jounce
