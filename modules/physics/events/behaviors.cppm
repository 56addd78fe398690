// A world's list of behaviors. A hook may add or remove any behavior while it runs, so newcomers
// wait in a second list and leavers are only marked.
module;
#include <any>
#include <cstdint>
#include <memory>
#include <vector>
module jounce.physics:behaviors;

import jounce.geometry;
import :behavior;
import :contact;
import :guard;
import :handle;

namespace jounce {

class Behaviors {
 public:
  struct Entry {
    std::shared_ptr<Behavior> behavior;
    int priority = 0;
    std::uint64_t order = 0;  // among those of its priority
    bool removed = false;
  };
  /// Their part of a snapshot.
  struct Image {
    std::vector<Entry> entries;
    std::vector<std::any> states;
  };

  inline Behaviors(World* world, Guard& guard) : world_(world), guard_(guard) {}

  void add(std::shared_ptr<Behavior> behavior);
  /// Runs `leaving` once it is marked, while it is still alive. False if it is not in the list.
  bool remove(const Behavior& behavior, FunctionRef<void()> leaving);
  void set_priority(const Behavior& behavior, int priority);
  /// Takes in the behaviors that have been added, and drops those that have been removed.
  void apply_changes();

  /// The first, in the order that they run, that is `wanted`; or null.
  [[nodiscard]] Behavior* find(FunctionRef<bool(Behavior&)> wanted) const;
  [[nodiscard]] inline bool any_pre_solve() const { return any_pre_solve_; }

  void run(void (Behavior::*hook)(World&));
  void pre_solve(const Contact& contact, ContactResponse& response) const;
  void hash(Hasher& hasher) const;

  /// A behavior may refuse a snapshot, so they all save to one side before `commit_snapshot`
  /// touches the image.
  void prepare_snapshot();
  void commit_snapshot(Image& image);
  void restore(const Image& image);

 private:
  Entry* entry_of(const Behavior& behavior);
  void mark_changed();

  World* world_;
  Guard& guard_;
  std::vector<Entry> active_, joining_;
  std::vector<std::any> spare_states_;
  std::uint64_t next_order_ = 0;
  bool changed_ = false;
  bool any_pre_solve_ = false;
};

}  // namespace jounce
