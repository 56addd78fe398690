// The user's behaviors in a world.
module;
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <utility>
module jounce.physics;

import jounce.check;
import :behaviors;
import :contacts;
import :edits;
import :slots;
import :table;
import :world_impl;

namespace jounce {
namespace {

/// The last adjustments of a behavior must not outlast it, and what they left asleep may now move.
void reset_pre_solve_of(WorldImpl& w, const Behavior& behavior) {
  const std::optional<Body> body = behavior.pre_solve_body();
  if (!body) return reset_pre_solve(w);
  if (!body->valid() || &body->world() != w.world) return;
  w.contacts.update_materials_of(body->index());
  w.sleep.wake(body->index());
  w.sleep.wake_neighbours(body->index());
}

}  // namespace

World& Behavior::world() const {
  if (world_ == nullptr) Error("Behavior: it is not in a world").raise();
  return *world_;
}

void Behavior::set_priority(int priority) {
  priority_ = priority;
  if (world_ != nullptr) Access::impl_of(*world_).behaviors.set_priority(*this, priority);
}

std::shared_ptr<void>& Behavior::phase_cache_slot(const void* key) const {
  return Access::impl_of(world()).behaviors.cache(key);
}

bool Behavior::world_is_ending() const { return Access::impl_of(world()).ending; }

void World::adopt(std::shared_ptr<Behavior> behavior, const BehaviorType& type) {
  const StandardFloats floats;
  state_->guard.require_unlocked("World::add_behavior");
  behavior->world_ = this;
  behavior->type_ = type;
  behavior->added(*this);
  if (type.pre_solves) reset_pre_solve_of(*state_, *behavior);
  state_->behaviors.add(std::move(behavior));
}

Behavior* World::behavior_with(const void* key) const {
  const Behaviors::List& list = state_->behaviors.of_type(key);
  return list.empty() ? nullptr : list.begin()->second;
}

Results<Behavior*> World::behaviors_with(const void* key) const {
  Results<Behavior*> found;
  for (const auto& [rank, behavior] : state_->behaviors.of_type(key)) found.push_back(behavior);
  return found;
}

void World::remove_behavior(Behavior& behavior) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::remove_behavior");
  const bool found = w.behaviors.remove(behavior, [&] {
    if (behavior.type_.pre_solves) reset_pre_solve_of(w, behavior);
    behavior.removed(*this);
  });
  if (!found) raise(Error("World::remove_behavior: the behavior is not in this world"));
}

}  // namespace jounce
