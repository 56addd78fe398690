// Generational indices, and the handles that name them.
module;
#include <cstdint>
#include <span>
#include <vector>
module jounce.physics:slots;

import jounce.geometry;
import :behavior;
import :events;
import :handle;
import :table;
import :transfer;

namespace jounce {

/// Hands out indices. An index's generation is odd while it is in use, and never repeats.
class Slots {
 public:
  inline Index acquire() {
    if (free_count_ == 0) {
      generations_.put(size_of(generations_), 1);
      return size_of(generations_) - 1;
    }
    const Index i = free_[--free_count_];
    ++generations_.edit(i);
    return i;
  }
  /// An index whose generation has wrapped round is retired.
  inline void release(Index i) {
    if (++generations_.edit(i) == 0) {
      ++retired_;
    } else {
      free_.put(free_count_++, i);
    }
  }
  /// Takes an index that no handle will ever name.
  inline void reserve_one() {
    ++generations_.edit(acquire());
    ++retired_;
  }

  /// Of any index, however large.
  [[nodiscard]] inline bool alive(Index i) const { return (generations_.or_default(i) & 1) != 0; }
  [[nodiscard]] inline bool holds(Index i, std::uint32_t generation) const {
    return alive(i) && generations_[i] == generation;
  }
  [[nodiscard]] inline std::uint32_t generation(Index i) const { return generations_[i]; }
  [[nodiscard]] inline Index end() const { return size_of(generations_); }
  [[nodiscard]] inline Index count() const { return end() - free_count_ - retired_; }
  [[nodiscard]] inline std::span<const Index> free() const { return free_.span(0, free_count_); }

  template <class Visit>
  inline void for_each(Visit visit) const {
    for (Index i = 0; i < end(); ++i)
      if (alive(i)) visit(i);
  }

  /// Fills empty slots from a save. False if `free` names one twice, or one that is in use.
  inline bool assign(std::vector<std::uint32_t> generations, std::span<const Index> free) {
    for (Index i = 0; i < size_of(generations); ++i) generations_.put(i, generations[i]);
    for (const Index i : free) {
      if (i >= generations.size() || generations[i]++ % 2 == 1) return false;
      free_.put(free_count_++, i);
    }
    for (const std::uint32_t generation : generations) retired_ += 1 - generation % 2;
    return true;
  }

  inline void transfer(StateTransfer& parts) { parts(generations_, free_, free_count_, retired_); }

 private:
  Table<std::uint32_t> generations_;
  Table<Index> free_;
  Index free_count_ = 0;
  Index retired_ = 0;
};

/// The private side of the public types. An owner is given its world's address only to put into
/// handles: `WorldImpl` is incomplete there, so it cannot reach another owner through it.
struct Access {
  template <class H>
  static inline H handle(WorldImpl* world, const Slots& slots, Index index) {
    H made;
    made.state_ = world;
    made.index_ = index;
    made.generation_ = slots.generation(index);
    return made;
  }
  template <class H>
  static inline WorldImpl* world_of(const H& handle) {
    return handle.state_;
  }
  template <class H>
  static inline bool is_in(const Slots& slots, const H& handle) {
    return slots.holds(handle.index_, handle.generation_);
  }

  static WorldImpl& impl_of(const World& world);
  static inline const BehaviorType& type_of(const Behavior& behavior) { return behavior.type_; }
  /// Tells a behavior where it is: in a world, or with null, in none.
  static inline void place(Behavior& behavior, World* world, int priority) {
    behavior.world_ = world;
    behavior.priority_ = priority;
  }
  static inline Subscription subscription(WorldImpl* world, std::uint64_t id) {
    return {world, id};
  }
};

}  // namespace jounce
