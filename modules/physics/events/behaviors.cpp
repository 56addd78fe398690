module;
#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <range/v3/view/zip.hpp>
#include <utility>
#include <vector>
module jounce.physics;

import jounce.check;
import :behaviors;
import :slots;

namespace jounce {

void Behaviors::add(std::shared_ptr<Behavior> behavior) {
  const int priority = behavior->priority();
  joining_.push_back({std::move(behavior), priority, next_order_++});
  mark_changed();
}

bool Behaviors::remove(const Behavior& behavior, FunctionRef<void()> leaving) {
  Entry* entry = entry_of(behavior);
  if (entry == nullptr) return false;
  const std::shared_ptr<Behavior> keep_alive = entry->behavior;
  entry->removed = true;
  const Finally done([&] { mark_changed(); });
  leaving();
  return true;
}

void Behaviors::set_priority(const Behavior& behavior, int priority) {
  Entry* entry = entry_of(behavior);
  if (entry == nullptr) return;
  entry->priority = priority;
  entry->order = next_order_++;
  mark_changed();
}

// Destructors are user code too, so the list is put in order before any runs.
void Behaviors::apply_changes() {
  if (!std::exchange(changed_, false)) return;
  for (Entry& joining : joining_) active_.push_back(std::move(joining));
  joining_.clear();
  std::ranges::sort(active_, [](const Entry& a, const Entry& b) {
    return a.priority != b.priority ? a.priority > b.priority : a.order < b.order;
  });
  any_pre_solve_ = find([](Behavior& one) { return Access::type_of(one).pre_solves; }) != nullptr;
  for (std::size_t i = active_.size(); i-- > 0;) {
    if (i >= active_.size() || !active_[i].removed) continue;
    const Entry leaving = std::move(active_[i]);
    active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(i));
    Access::place(*leaving.behavior, nullptr, leaving.priority);
  }
}

Behavior* Behaviors::find(FunctionRef<bool(Behavior&)> wanted) const {
  for (const auto* list : {&active_, &joining_}) {
    for (const Entry& entry : *list) {
      if (!entry.removed && wanted(*entry.behavior)) return entry.behavior.get();
    }
  }
  return nullptr;
}

void Behaviors::run(void (Behavior::*hook)(World&)) {
  for (const Entry& entry : active_) {
    if (!entry.removed) guard_.call([&] { (*entry.behavior.*hook)(*world_); });
  }
  apply_changes();
}

void Behaviors::pre_solve(const Contact& contact, ContactResponse& response) const {
  for (const Entry& entry : active_) {
    if (!entry.removed) entry.behavior->pre_solve(contact, response);
  }
}

void Behaviors::hash(Hasher& hasher) const {
  for (const Entry& entry : active_) {
    if (!entry.removed) entry.behavior->hash(hasher);
  }
}

void Behaviors::prepare_snapshot() {
  spare_states_.resize(active_.size());
  for (const auto& [entry, state] : ranges::views::zip(active_, spare_states_))
    guard_.enforce(entry.behavior->snapshot(state));
}

void Behaviors::commit_snapshot(Image& image) {
  image.entries = active_;
  image.states.swap(spare_states_);
}

void Behaviors::restore(const Image& image) {
  std::vector<Entry>& before = joining_;  // empty between steps, and its room is kept
  before.swap(active_);
  active_ = image.entries;
  for (const Entry& later : before) {
    const auto same = [&](const Entry& entry) { return entry.behavior == later.behavior; };
    if (std::ranges::any_of(image.entries, same)) continue;
    if (later.behavior->permanent()) {
      active_.push_back(later);
      later.behavior->restore({});
    } else {
      Access::place(*later.behavior, nullptr, later.priority);
    }
  }
  before.clear();
  for (const Entry& entry : active_) Access::place(*entry.behavior, world_, entry.priority);
  mark_changed();
  for (const auto& [entry, state] : ranges::views::zip(image.entries, image.states))
    entry.behavior->restore(state);
}

Behaviors::Entry* Behaviors::entry_of(const Behavior& behavior) {
  for (auto* list : {&active_, &joining_}) {
    for (Entry& entry : *list) {
      if (!entry.removed && entry.behavior.get() == &behavior) return &entry;
    }
  }
  return nullptr;
}

void Behaviors::mark_changed() {
  changed_ = true;
  if (!guard_.stepping()) apply_changes();
}

}  // namespace jounce
