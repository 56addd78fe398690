// The user's code in a world: behaviors and subscriptions.
module;
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
module jounce.physics;

import jounce.fields;
import :slots;
import :world_impl;

namespace jounce {
namespace {

bool is_of(const Behavior& behavior, const void* key) {
  const BehaviorType& type = Access::type_of(behavior);
  return key == type.key || key == type.family || key == &fields::key_of<Behavior>;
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

void World::adopt(std::shared_ptr<Behavior> behavior, const BehaviorType& type) {
  state_->guard.require_unlocked("World::add_behavior");
  behavior->world_ = this;
  behavior->type_ = type;
  behavior->added(*this);
  state_->behaviors.add(std::move(behavior));
}

Behavior* World::behavior_with(const void* key) const {
  return state_->behaviors.find([&](Behavior& behavior) { return is_of(behavior, key); });
}

Results<Behavior*> World::behaviors_with(const void* key) const {
  Results<Behavior*> found;
  std::ignore = state_->behaviors.find([&](Behavior& behavior) {
    if (is_of(behavior, key)) found.push_back(&behavior);
    return false;
  });
  return found;
}

void World::remove_behavior(Behavior& behavior) {
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::remove_behavior");
  const bool found = w.behaviors.remove(behavior, [&] {
    // Its last adjustments must not outlast it.
    if (behavior.type_.pre_solves) w.contacts.update_all_materials();
    behavior.removed(*this);
  });
  if (!found) raise(Error("World::remove_behavior: the behavior is not in this world"));
}

Subscription World::subscribe(std::size_t kind, const SubscriptionDef& def,
                              std::function<void(const void*)> call) {
  return Access::subscription(state_.get(), state_->listeners.add(kind, def, std::move(call)));
}

Subscription::Subscription(Subscription&& other) noexcept
    : state_(std::exchange(other.state_, nullptr)), id_(other.id_) {}

Subscription& Subscription::operator=(Subscription&& other) noexcept {
  if (this == &other) return *this;
  cancel();
  state_ = std::exchange(other.state_, nullptr);
  id_ = other.id_;
  return *this;
}

Subscription::~Subscription() { cancel(); }

void Subscription::detach() { state_ = nullptr; }

void Subscription::cancel() {
  if (state_ != nullptr) std::exchange(state_, nullptr)->listeners.cancel(id_);
}

}  // namespace jounce
