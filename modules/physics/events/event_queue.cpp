module;
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <variant>
#include <vector>
module jounce.physics;

import :buffers;
import :event_queue;
import :transfer;

namespace jounce {
namespace {

// Building a large world raises an event for everything in it, and that room is not needed again.
// It is given back once it has been mostly empty for so long that no burst is likely to want it.
constexpr std::size_t room_always_kept = 4096;  // events: about 400 KB
constexpr std::size_t spare_room_factor = 8;
constexpr int steps_before_shrinking = 120;

}  // namespace

void EventQueue::retract(std::size_t place) {
  pending_.erase(pending_.begin() + static_cast<std::ptrdiff_t>(place));
}

void EventQueue::begin_moves(std::size_t count) {
  make_room(moved_, count);
  moved_.resize(count);
}

void EventQueue::publish(std::uint64_t step) {
  raise(Stepped{step});
  published_.swap(pending_);
  pending_.clear();
  make_room(pending_, published_.size());

  const bool oversized =
      published_.capacity() > room_always_kept + spare_room_factor * published_.size();
  oversized_steps_ = oversized ? oversized_steps_ + 1 : 0;
  if (oversized_steps_ < steps_before_shrinking) return;
  pending_.shrink_to_fit();
  published_.shrink_to_fit();
}

void EventQueue::transfer(StateTransfer& parts) { parts(pending_, published_, moved_); }
void EventQueue::archive(Archive& archive) {
  archive(pending_, published_, moved_);
  // Version 1 has no precise points.
  const auto complete = [](auto* event) {
    if (event != nullptr && event->precise_point == PrecisePoint{})
      event->precise_point = PrecisePoint::from(event->point);
  };
  for (auto* events : {&pending_, &published_}) {
    for (Event& event : *events) {
      complete(std::get_if<ContactBegan>(&event));
      complete(std::get_if<Hit>(&event));
    }
  }
}

}  // namespace jounce
