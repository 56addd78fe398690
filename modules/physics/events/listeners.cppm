// A world's subscriptions. A callback may add or cancel any other while it runs, so newcomers wait
// in a second list and leavers are only marked.
module;
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>
module jounce.physics:listeners;

import jounce.geometry;
import :event_queue;
import :events;
import :guard;

namespace jounce {

class Listeners {
 public:
  /// `kind` is an index into `Event`, or one more than the last for `BodyMoved`. Gives an id.
  std::uint64_t add(std::size_t kind, const SubscriptionDef& def,
                    std::function<void(const void*)> call);
  void cancel(std::uint64_t id);
  void cancel_all();
  [[nodiscard]] inline bool empty() const { return active_.empty(); }

  /// Calls back with each published event.
  void deliver(const EventQueue& events, Guard& guard);

 private:
  struct Listener {
    std::uint64_t id = 0;
    std::size_t kind = 0;
    SubscriptionDef def{};
    std::function<void(const void*)> call;
    bool cancelled = false;
  };

  void deliver_one(std::size_t kind, const void* event, Guard& guard);
  void apply_changes();

  std::vector<std::unique_ptr<Listener>> active_, joining_;
  std::uint64_t next_id_ = 1;
  bool delivering_ = false;
};

}  // namespace jounce
