// Copies of a world's state, for rollback.
module;
#include <cstddef>
#include <cstdint>
#include <memory>
export module jounce.physics:snapshot;

import :handle;

namespace jounce {
struct SnapshotData;
}

export namespace jounce {

/// A world's whole state between two steps, for `World::restore` on that same world. Snapshots
/// share the parts that did not change between them. One may outlive its world.
class Snapshot {
 public:
  Snapshot();
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(const Snapshot& other);
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot();

  [[nodiscard]] bool empty() const;
  /// The world's `step_count()` when it was taken.
  [[nodiscard]] std::uint64_t step_count() const;
  /// How much of the physics had to be copied, as against shared with an earlier snapshot.
  [[nodiscard]] std::size_t bytes() const;

 private:
  friend World;
  std::unique_ptr<SnapshotData> data_;
};

}  // namespace jounce
