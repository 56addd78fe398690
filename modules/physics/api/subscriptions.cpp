module;
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
module jounce.physics;

import jounce.arena;
import :listeners;
import :slots;
import :world_impl;

namespace jounce {

/// A snapshot of a script keeps a copy of the callback, and a restore subscribes that again.
struct Subscription::Guest {
  using Copy = Listeners::Record;

  static void* copy(const void* guest) {
    const auto& self = *static_cast<const Subscription*>(guest);
    return new Copy(self.state_ != nullptr ? self.state_->listeners.find(self.id_) : Copy());
  }
  static void* evict(void* guest) {
    static_cast<Subscription*>(guest)->cancel();
    return nullptr;
  }
  static void revive(void* guest, void*, const void* copy) {
    if (const Copy& record = *static_cast<const Copy*>(copy); record.key.id != 0)
      static_cast<Subscription*>(guest)->state_->listeners.put_back(record);
  }
  static void discard(void* value) { delete static_cast<Copy*>(value); }

  static constexpr rewinding::GuestType type{sizeof(Subscription), copy, evict, revive, discard};
};

Subscription World::subscribe(std::size_t kind, const SubscriptionDef& def,
                              std::function<void(const void*)> call) {
  return Access::subscription(state_.get(), state_->listeners.add(kind, def, std::move(call)));
}

Subscription::Subscription(WorldImpl* state, std::uint64_t id) : state_(state), id_(id) {
  rewinding::check_in(this, Guest::type);
}

Subscription::Subscription(Subscription&& other) noexcept
    : Subscription(std::exchange(other.state_, nullptr), other.id_) {}

Subscription& Subscription::operator=(Subscription&& other) noexcept {
  if (this == &other) return *this;
  cancel();
  state_ = std::exchange(other.state_, nullptr);
  id_ = other.id_;
  rewinding::check_in(this, Guest::type);
  return *this;
}

Subscription::~Subscription() {
  cancel();
  rewinding::check_out(this);
}

void Subscription::detach() { state_ = nullptr; }

void Subscription::cancel() {
  if (state_ != nullptr) std::exchange(state_, nullptr)->listeners.cancel(id_);
}

}  // namespace jounce
