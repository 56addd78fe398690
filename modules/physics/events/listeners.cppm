// A world's subscriptions. A callback may add or cancel any other while it runs, so newcomers wait
// to join, and leavers to be destroyed, until the delivery is over.
module;
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <variant>
module jounce.physics:listeners;

import jounce.geometry;
import :event_queue;
import :events;
import :guard;

namespace jounce {

class Listeners {
 public:
  struct Key {
    std::size_t kind = 0;
    int priority = 0;
    std::uint64_t id = 0;

    /// Whether it is called before the other.
    inline bool operator<(const Key& other) const {
      return priority != other.priority ? priority > other.priority : id < other.id;
    }
  };
  struct Listener {
    std::function<void(const void*)> call;
    bool once = false;
  };
  struct Record {
    Key key{};
    Listener listener{};
  };

  /// `kind` is an index into `Event`, or one more than the last for `BodyMoved`. Gives an id.
  std::uint64_t add(std::size_t kind, const SubscriptionDef& def,
                    std::function<void(const void*)> call);
  void cancel(std::uint64_t id);
  void cancel_all();
  /// A copy of one, with the id 0 if it is not subscribed; and subscribing that again, in its old
  /// place.
  [[nodiscard]] Record find(std::uint64_t id) const;
  void put_back(Record record);
  [[nodiscard]] inline bool empty() const { return keys_.empty(); }

  /// Calls back with each published event.
  void deliver(const EventQueue& events, Guard& guard);

 private:
  static constexpr std::size_t moved_kind = std::variant_size_v<Event>;

  /// A node goes from one list to another without moving, so its callback may be running.
  using List = std::map<Key, Listener>;

  void deliver_one(std::size_t kind, const void* event, Guard& guard);
  void apply_changes();

  std::array<List, moved_kind + 1> active_;  // by kind
  List joining_, leaving_;
  std::map<std::uint64_t, Key> keys_;  // by id, of those that are active or joining
  std::uint64_t next_id_ = 1;
  bool deferring_ = false;  // a callback, or the destructor of one, is running
};

}  // namespace jounce
