module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <variant>
module jounce.physics;

import :event_queue;
import :guard;
import :listeners;

namespace jounce {

std::uint64_t Listeners::add(std::size_t kind, const SubscriptionDef& def,
                             std::function<void(const void*)> call) {
  const std::uint64_t id = next_id_++;
  joining_.push_back(std::make_unique<Listener>(Listener{id, kind, def, std::move(call)}));
  if (!delivering_) apply_changes();
  return id;
}

void Listeners::cancel(std::uint64_t id) {
  for (const auto* list : {&active_, &joining_}) {
    for (const auto& listener : *list)
      listener->cancelled = listener->cancelled || listener->id == id;
  }
  if (!delivering_) apply_changes();
}

void Listeners::cancel_all() {
  while (!active_.empty()) cancel(active_.back()->id);
}

void Listeners::deliver(const EventQueue& events, Guard& guard) {
  delivering_ = true;
  constexpr std::size_t moved_kind = std::variant_size_v<Event>;
  if (std::ranges::any_of(active_, [](const auto& one) { return one->kind == moved_kind; })) {
    for (const BodyMoved& event : events.moved()) deliver_one(moved_kind, &event, guard);
  }
  for (const Event& event : events.published()) {
    const auto address = [](const auto& one) -> const void* { return &one; };
    deliver_one(event.index(), std::visit(address, event), guard);
  }
  delivering_ = false;
  apply_changes();
}

void Listeners::deliver_one(std::size_t kind, const void* event, Guard& guard) {
  for (const auto& listener : active_) {
    if (listener->kind != kind || listener->cancelled) continue;
    listener->cancelled = listener->def.once;
    guard.call([&] { listener->call(event); });
  }
}

// Destructors are user code too, so the lists are put in order before any runs.
void Listeners::apply_changes() {
  for (auto& joining : joining_) {
    const auto lower = [&](const auto& other) {
      return other->def.priority < joining->def.priority;
    };
    const auto place = std::ranges::find_if(active_, lower);
    active_.insert(place, std::move(joining));
  }
  joining_.clear();
  for (std::size_t i = active_.size(); i-- > 0;) {
    if (i >= active_.size() || !active_[i]->cancelled) continue;
    const std::unique_ptr<Listener> leaving = std::move(active_[i]);
    active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

}  // namespace jounce
