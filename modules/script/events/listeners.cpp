module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>
module jounce.script;

import :listeners;

namespace jounce::inner {

// The address in a topic decides where it lies, and never the order in which scripts resume.
Listener*& ListenerTable::link_to(const Topic& topic) {
  Hasher hasher;
  hasher.add(reinterpret_cast<std::uintptr_t>(topic.type) +
             (std::uint64_t{topic.other} << 32 | topic.subject));
  Listener** link =
      &buckets_[static_cast<std::size_t>(hasher.value() & (buckets_.size() - 1))].first;
  while (*link != nullptr && (*link)->topic_ != topic) link = &(*link)->next_topic_;
  return *link;
}

Listener* ListenerTable::first_of(const Topic& topic) { return empty() ? nullptr : link_to(topic); }

// In place, so that the room which a restore has left is used again.
void ListenerTable::grow() {
  constexpr std::size_t min_buckets = 16;
  Listener* topics = nullptr;
  for (Bucket& bucket : buckets_) {
    while (Listener* const first = bucket.first)
      bucket.first = std::exchange(first->next_topic_, std::exchange(topics, first));
  }
  buckets_.resize(std::max(2 * buckets_.size(), min_buckets));
  for (; topics != nullptr; topics = std::exchange(topics->next_topic_, nullptr))
    link_to(topics->topic_) = topics;
}

void ListenerTable::add(Listener& listener) {
  if (topic_count_ == buckets_.size()) grow();
  Listener* const second = std::exchange(link_to(listener.topic_), &listener);
  listener.previous_ = nullptr;
  listener.next_ = second;
  listener.next_topic_ = second != nullptr ? second->next_topic_ : nullptr;
  if (second != nullptr) second->previous_ = &listener;
  topic_count_ += second == nullptr ? 1 : 0;
}

void ListenerTable::remove(Listener& listener) {
  Listener* const next = listener.next_;
  if (next != nullptr) next->previous_ = listener.previous_;
  if (listener.previous_ != nullptr) {
    listener.previous_->next_ = next;
    return;
  }
  link_to(listener.topic_) = next != nullptr ? next : listener.next_topic_;
  if (next != nullptr) next->next_topic_ = listener.next_topic_;
  topic_count_ -= next == nullptr ? 1 : 0;
}

}  // namespace jounce::inner
