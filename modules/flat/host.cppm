// A world, with what the interface keeps beside it.
module;
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>
module jounce.flat:host;

import jounce;
import :arguments;
import :handles;
import :writer;

namespace jounce::flat {

class Host {
 public:
  Host(std::int32_t id, const WorldDef& def);

  [[nodiscard]] inline std::int32_t id() const { return id_; }
  [[nodiscard]] inline World& world() { return world_; }

  /// Notes which function is being called, by the address of its name.
  inline void enter(const char* function) { function_ = function; }
  /// Where that function keeps its result.
  inline Writer& results() { return results_[function_]; }

  template <class H>
  std::optional<H> find(std::uint64_t id) {
    if constexpr (std::same_as<H, SnapshotHandle>) {
      const auto found = snapshots_.find(id);
      if (found == snapshots_.end()) return {};
      return SnapshotHandle{id, &found->second};
    } else {
      return find_handle<H>(world_, id);
    }
  }
  template <class H>
  H live(std::uint64_t id, std::string_view name) {
    const std::optional<H> found = find<H>(id);
    if (!found) refuse_stale(id, name);
    return *found;
  }
  template <class H>
  H live(const std::int32_t* handle, std::string_view name) {
    require(handle, name);
    return live<H>(bits_from(handle[0], handle[1]), name);
  }

  void step();
  int advance(float seconds);
  /// Bit n of `types` asks for the nth kind of `Event`.
  [[nodiscard]] std::vector<Event> events(std::uint64_t types) const;

  /// For a body that is new, or is about to be moved by hand. Gives it back.
  Body moving(Body body);
  inline Character moving(Character character) { return moving(character.body()), character; }
  [[nodiscard]] std::vector<double> moved_poses();

  SnapshotHandle add_snapshot();
  void remove_snapshot(SnapshotHandle handle);
  void restore(SnapshotHandle handle);
  template <class Source>
  void load(const Source& source) {
    jounce::load(world_, source);
    note_replaced();
  }

 private:
  [[noreturn]] static void refuse_stale(std::uint64_t id, std::string_view name);
  void note_moves();
  void note_replaced();

  std::int32_t id_;
  World world_;
  const char* function_ = nullptr;
  std::unordered_map<const char*, Writer> results_;

  std::unordered_map<std::uint64_t, Snapshot> snapshots_;
  std::vector<std::uint64_t> spare_snapshot_ids_;

  /// Those of all its steps, if `advance` was the last to step.
  std::optional<std::vector<Event>> frame_events_;

  // What `moved_poses` has yet to report.
  std::vector<Body> moved_;  // by index, and empty for a body that has not
  std::vector<std::uint32_t> moved_indices_;
  bool all_moved_ = false;
};

}  // namespace jounce::flat
