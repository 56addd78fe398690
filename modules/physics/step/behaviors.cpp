// A world's list of behaviors. A hook may add or remove any behavior while it runs, so newcomers
// wait in a second list and leavers are only marked.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import jounce.fields;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

/// Calls `visit` with each behavior that is in the world, until it returns true.
template <class Visit>
Attached* find_attached(WorldImpl& s, Visit visit) {
  for (auto* list : {&s.behaviors, &s.joining_behaviors}) {
    for (Attached& attached : *list) {
      if (!attached.removed && visit(*attached.behavior)) return &attached;
    }
  }
  return nullptr;
}

Attached* find_attached(WorldImpl& s, const Behavior* wanted) {
  return find_attached(s, [&](const Behavior& behavior) { return &behavior == wanted; });
}

bool is_of(const Behavior& behavior, const void* key) {
  const BehaviorType& type = Access::type_of(behavior);
  return key == type.key || key == type.family || key == &fields::key_of<Behavior>;
}

}  // namespace

// Destructors are user code too, so the list is put in order before any runs.
void settle_behaviors(WorldImpl& s) {
  if (!std::exchange(s.behaviors_unsorted, false)) return;
  for (Attached& joining : s.joining_behaviors) s.behaviors.push_back(std::move(joining));
  s.joining_behaviors.clear();
  std::ranges::sort(s.behaviors, [](const Attached& a, const Attached& b) {
    return a.priority != b.priority ? a.priority > b.priority : a.order < b.order;
  });
  s.behaviors_pre_solve =
      find_attached(s, [](const Behavior& b) { return Access::type_of(b).pre_solves; }) != nullptr;
  for (std::size_t i = s.behaviors.size(); i-- > 0;) {
    if (i >= s.behaviors.size() || !s.behaviors[i].removed) continue;
    const Attached leaving = std::move(s.behaviors[i]);
    s.behaviors.erase(s.behaviors.begin() + static_cast<std::ptrdiff_t>(i));
    Access::place(*leaving.behavior, nullptr, leaving.priority);
  }
}

void run_hook(WorldImpl& s, void (Behavior::*hook)(World&)) {
  for (const Attached& attached : s.behaviors) {
    if (!attached.removed) s.guarded([&] { (*attached.behavior.*hook)(*s.world); });
  }
  settle_behaviors(s);
}

void call_pre_solve(WorldImpl& s, const Contact& contact, ContactResponse& response) {
  if (s.pre_solve) s.pre_solve(contact, response);
  for (const Attached& attached : s.behaviors) {
    if (!attached.removed) attached.behavior->pre_solve(contact, response);
  }
}

World& Behavior::world() const {
  if (world_ == nullptr) Error("Behavior: it is not in a world").raise();
  return *world_;
}

void Behavior::set_priority(int priority) {
  priority_ = priority;
  if (world_ == nullptr) return;
  WorldImpl& s = Access::state_of(*world_);
  Attached* attached = find_attached(s, static_cast<const Behavior*>(this));
  if (attached == nullptr) return;
  attached->priority = priority;
  attached->order = s.next_behavior_order++;
  s.behaviors_unsorted = true;
  if (!s.stepping) settle_behaviors(s);
}

void World::adopt(std::shared_ptr<Behavior> behavior, const BehaviorType& type) {
  WorldImpl& s = *state_;
  s.require_unlocked("World::add_behavior");
  behavior->world_ = this;
  behavior->type_ = type;
  behavior->added(*this);
  const int priority = behavior->priority();
  s.joining_behaviors.push_back({std::move(behavior), priority, s.next_behavior_order++});
  s.behaviors_unsorted = true;
  if (!s.stepping) settle_behaviors(s);
}

Behavior* World::behavior_with(const void* key) const {
  const Attached* found = find_attached(*state_, [&](const Behavior& b) { return is_of(b, key); });
  return found != nullptr ? found->behavior.get() : nullptr;
}

Results<Behavior*> World::behaviors_with(const void* key) const {
  Results<Behavior*> found;
  find_attached(*state_, [&](Behavior& behavior) {
    if (is_of(behavior, key)) found.push_back(&behavior);
    return false;
  });
  return found;
}

void World::remove_behavior(Behavior& behavior) {
  WorldImpl& s = *state_;
  s.require_unlocked("World::remove_behavior");
  Attached* found = find_attached(s, static_cast<const Behavior*>(&behavior));
  if (found == nullptr) s.raise(Error("World::remove_behavior: the behavior is not in this world"));
  const std::shared_ptr<Behavior> keep_alive = found->behavior;
  found->removed = true;
  const Finally settle([&] {
    s.behaviors_unsorted = true;
    if (!s.stepping) settle_behaviors(s);
  });
  // Its last adjustments must not outlast it.
  for (Index slot = 0; behavior.type_.pre_solves && slot < size_of(s.pairs); ++slot)
    describe_contact(s, slot);
  behavior.removed(*this);
}

}  // namespace jounce
