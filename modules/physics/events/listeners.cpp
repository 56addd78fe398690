module;
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <utility>
#include <variant>
module jounce.physics;

import :event_queue;
import :guard;
import :listeners;

namespace jounce {

std::uint64_t Listeners::add(std::size_t kind, const SubscriptionDef& def,
                             std::function<void(const void*)> call) {
  const Key key{kind, def.priority, next_id_++};
  put_back({key, {std::move(call), def.once}});
  return key.id;
}

Listeners::Record Listeners::find(std::uint64_t id) const {
  const auto found = keys_.find(id);
  if (found == keys_.end()) return {};
  const Key& key = found->second;
  return {key, (joining_.contains(key) ? joining_ : active_[key.kind]).at(key)};
}

void Listeners::put_back(Record record) {
  keys_.emplace_hint(keys_.end(), record.key.id, record.key);
  joining_.emplace(record.key, std::move(record.listener));
  if (!deferring_) apply_changes();
}

void Listeners::cancel(std::uint64_t id) {
  const auto found = keys_.find(id);
  if (found == keys_.end()) return;
  const Key key = found->second;
  keys_.erase(found);
  leaving_.insert((joining_.contains(key) ? joining_ : active_[key.kind]).extract(key));
  if (!deferring_) apply_changes();
}

void Listeners::cancel_all() {
  while (!keys_.empty()) cancel(keys_.rbegin()->first);
}

void Listeners::deliver(const EventQueue& events, Guard& guard) {
  deferring_ = true;
  if (!active_[moved_kind].empty()) {
    for (const BodyMoved& event : events.moved()) deliver_one(moved_kind, &event, guard);
  }
  for (const Event& event : events.published()) {
    const auto address = [](const auto& one) -> const void* { return &one; };
    deliver_one(event.index(), std::visit(address, event), guard);
  }
  apply_changes();
}

void Listeners::deliver_one(std::size_t kind, const void* event, Guard& guard) {
  const List& list = active_[kind];
  for (auto at = list.begin(); at != list.end();) {
    const Key key = at->first;
    const Listener& listener = at->second;
    const std::size_t size = list.size();  // which can only fall
    if (listener.once) cancel(key.id);
    guard.call([&] { listener.call(event); });
    at = list.size() == size ? ++at : list.upper_bound(key);
  }
}

// Destructors are user code too. What they cancel joins the same loop, so that a chain of
// subscriptions that own each other does not deepen the stack.
void Listeners::apply_changes() {
  deferring_ = true;
  while (!leaving_.empty()) {
    const List::node_type last_owner = leaving_.extract(leaving_.begin());
  }
  while (!joining_.empty()) {
    List& list = active_[joining_.begin()->first.kind];
    list.insert(joining_.extract(joining_.begin()));
  }
  deferring_ = false;
}

}  // namespace jounce
