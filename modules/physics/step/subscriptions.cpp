// Subscriptions. A callback may add or cancel any other while it runs, so newcomers wait in a
// second list and leavers are only marked.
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

// Destructors are user code too, so the lists are put in order before any runs.
void settle_listeners(Listeners& listeners) {
  for (auto& joining : listeners.joining) {
    const auto lower = [&](const auto& other) {
      return other->def.priority < joining->def.priority;
    };
    const auto place = std::ranges::find_if(listeners.active, lower);
    listeners.active.insert(place, std::move(joining));
  }
  listeners.joining.clear();
  for (std::size_t i = listeners.active.size(); i-- > 0;) {
    if (i >= listeners.active.size() || !listeners.active[i]->cancelled) continue;
    const std::unique_ptr<Listener> leaving = std::move(listeners.active[i]);
    listeners.active.erase(listeners.active.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void deliver(WorldImpl& s, std::size_t kind, const void* event) {
  for (const auto& listener : s.listeners.active) {
    if (listener->kind != kind || listener->cancelled) continue;
    listener->cancelled = listener->def.once;
    s.guarded([&] { listener->call(event); });
  }
}

}  // namespace

void dispatch_events(WorldImpl& s) {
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
