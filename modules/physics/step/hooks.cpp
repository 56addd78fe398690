// The user code that a step calls: behaviors and subscriptions. Either may add or remove any
// other while it runs, so newcomers wait in a second list and leavers are only marked.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

template <class T, class Priority>
void insert_by_priority(std::vector<T>& list, T item, Priority priority) {
  const auto place =
      std::ranges::find_if(list, [&](const T& other) { return priority(other) < priority(item); });
  list.insert(place, std::move(item));
}

// Destructors are user code too, so the lists are put in order before any runs.
void settle_behaviors(WorldState& s) {
  for (Attached& joining : s.joining_behaviors)
    insert_by_priority(s.behaviors, std::move(joining),
                       [](const Attached& a) { return a.priority; });
  s.joining_behaviors.clear();
  for (std::size_t i = s.behaviors.size(); i-- > 0;) {
    if (i >= s.behaviors.size() || !s.behaviors[i].removed) continue;
    const Attached leaving = std::move(s.behaviors[i]);
    s.behaviors.erase(s.behaviors.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void settle_listeners(Listeners& listeners) {
  for (auto& joining : listeners.joining)
    insert_by_priority(listeners.active, std::move(joining),
                       [](const auto& l) { return l->def.priority; });
  listeners.joining.clear();
  for (std::size_t i = listeners.active.size(); i-- > 0;) {
    if (i >= listeners.active.size() || !listeners.active[i]->cancelled) continue;
    const std::unique_ptr<Listener> leaving = std::move(listeners.active[i]);
    listeners.active.erase(listeners.active.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void deliver(WorldState& s, std::size_t kind, const void* event) {
  for (const auto& listener : s.listeners.active) {
    if (listener->kind != kind || listener->cancelled) continue;
    listener->cancelled = listener->def.once;
    s.guarded([&] { listener->call(event); });
  }
}

template <class State, class Match>
auto* find_attached(State& s, Match match) {
  for (auto* list : {&s.behaviors, &s.joining_behaviors}) {
    for (auto& attached : *list) {
      if (!attached.removed && match(attached)) return &attached;
    }
  }
  return decltype(s.behaviors.data()){};
}

}  // namespace

void run_hook(WorldState& s, void (Behavior::*hook)(World&)) {
  for (const Attached& attached : s.behaviors) {
    if (!attached.removed) s.guarded([&] { (*attached.behavior.*hook)(*s.world); });
  }
  settle_behaviors(s);
}

void dispatch_events(WorldState& s) {
  Listeners& listeners = s.listeners;
  if (listeners.active.empty()) return;
  listeners.dispatching = true;
  constexpr std::size_t moved_kind = std::variant_size_v<Event>;
  if (std::ranges::any_of(listeners.active, [](const auto& l) { return l->kind == moved_kind; })) {
    for (const BodyMoved& event : s.moved) deliver(s, moved_kind, &event);
  }
  for (const Event& event : s.events)
    deliver(s, event.index(),
            std::visit([](const auto& one) -> const void* { return &one; }, event));
  listeners.dispatching = false;
  settle_listeners(listeners);
  settle_behaviors(s);
}

void World::adopt(std::shared_ptr<Behavior> behavior, const void* key) {
  WorldState& s = *state_;
  s.require_unlocked("World::add_behavior");
  const int priority = behavior->priority();
  s.joining_behaviors.push_back({std::move(behavior), key, priority});
  if (!s.stepping) settle_behaviors(s);
}

Behavior* World::behavior_with(const void* key) const {
  const Attached* found = find_attached(*state_, [&](const Attached& a) { return a.key == key; });
  return found != nullptr ? found->behavior.get() : nullptr;
}

void World::remove_behavior(Behavior& behavior) {
  WorldState& s = *state_;
  s.require_unlocked("World::remove_behavior");
  Attached* found =
      find_attached(s, [&](const Attached& a) { return a.behavior.get() == &behavior; });
  if (found == nullptr) s.raise(Error("World::remove_behavior: the behavior is not in this world"));
  const std::shared_ptr<Behavior> keep_alive = found->behavior;
  found->removed = true;
  behavior.removed(*this);
  if (!s.stepping) settle_behaviors(s);
}

Subscription World::subscribe(std::size_t kind, const SubscriptionDef& def,
                              std::function<void(const void*)> call) {
  Listeners& listeners = state_->listeners;
  const std::uint64_t id = listeners.next_id++;
  listeners.joining.push_back(std::make_unique<Listener>(Listener{id, kind, def, std::move(call)}));
  if (!listeners.dispatching) settle_listeners(listeners);
  return Access::subscription(*state_, id);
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
  if (state_ == nullptr) return;
  Listeners& listeners = std::exchange(state_, nullptr)->listeners;
  for (auto* list : {&listeners.active, &listeners.joining}) {
    for (const auto& listener : *list)
      listener->cancelled = listener->cancelled || listener->id == id_;
  }
  if (!listeners.dispatching) settle_listeners(listeners);
}

}  // namespace jounce
