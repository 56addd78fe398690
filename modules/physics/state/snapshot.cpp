// Snapshots: tables go by shared pages, and everything else as plain bytes.
module;
#include <algorithm>
#include <any>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {

struct SnapshotData {
  std::shared_ptr<const int> world;
  std::uint64_t step = 0;
  std::size_t copied = 0;
  std::vector<TableImage> tables;
  std::vector<std::vector<std::byte>> values;
  std::vector<Attached> behaviors;
  std::vector<std::any> behavior_states;
};

namespace {

template <class Visit>
void parts(Simulation& s, Visit visit) {
  visit(s.settings, s.step, s.motions, s.bodies, s.names, s.awake, s.awake_slot, s.arrived,
        s.sleeping_count, s.tags, s.free_tag);
  visit(s.proxies, s.shapes, s.fresh_shapes, s.sensor_count, s.cores, s.corners, s.free_cores,
        s.recent_cores);
  visit(s.pairs, s.patches, s.active, s.contact_links, s.free_link, s.watched_count, s.joint_links,
        s.joints);
  visit(s.grids, s.cells, s.tile_kinds, s.pending, s.events, s.moved);
  for (Slots* slots : {&s.body_slots, &s.shape_slots, &s.joint_slots, &s.grid_slots})
    slots->parts(visit);
}

template <class T>
T& next_of(std::vector<T>& items, std::size_t& cursor) {
  if (cursor == items.size()) items.emplace_back();
  return items[cursor++];
}

class Saver {
 public:
  Saver(SnapshotData& data, PagePool& pool) : data_(data), pool_(pool) {}

  template <class T>
  void take(Table<T>& table) {
    data_.copied += table.save(next_of(data_.tables, tables_), pool_);
  }
  template <class T>
  void take(std::vector<T>& items) {
    copy(items.data(), items.size());
  }
  template <class T>
  void take(T& value) {
    copy(&value, 1);
  }

 private:
  template <class T>
  void copy(const T* items, std::size_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    const auto* bytes = reinterpret_cast<const std::byte*>(items);
    std::vector<std::byte>& stored = next_of(data_.values, values_);
    if (count * sizeof(T) > stored.capacity()) {
      stored.clear();
      stored.reserve(count * sizeof(T) + count / 8 * sizeof(T));
    }
    stored.assign(bytes, bytes + count * sizeof(T));
    data_.copied += stored.size();
  }

  SnapshotData& data_;
  PagePool& pool_;
  std::size_t tables_ = 0;
  std::size_t values_ = 0;
};

class Restorer {
 public:
  Restorer(const SnapshotData& data, WorldImpl& s) : data_(data), s_(s) {}

  template <class T>
  void take(Table<T>& table) {
    table.restore(data_.tables[tables_++], s_.pages, [&](std::size_t first, std::size_t last) {
      if (std::is_same_v<T, Proxy>)
        s_.scratch.list.insert(s_.scratch.list.end(),
                               {static_cast<Index>(first), static_cast<Index>(last)});
    });
  }
  template <class T>
  void take(std::vector<T>& items) {
    items.resize(data_.values[values_].size() / sizeof(T));
    copy(items.data());
  }
  template <class T>
  void take(T& value) {
    copy(&value);
  }

 private:
  void copy(void* to) {
    const std::vector<std::byte>& bytes = data_.values[values_++];
    if (!bytes.empty()) std::memcpy(to, bytes.data(), bytes.size());
  }

  const SnapshotData& data_;
  WorldImpl& s_;
  std::size_t tables_ = 0;
  std::size_t values_ = 0;
};

/// `scratch.list` holds the ranges of shapes that may have changed, as pairs of ends.
void update_index(WorldImpl& s) {
  s.index.awake_stale = true;
  s.index.ready.store(false, std::memory_order_relaxed);
  const std::vector<Index>& ranges = s.scratch.list;
  const bool any_resting = s.index[Home::fixed].size() + s.index[Home::asleep].size() > 0;
  for (std::size_t i = 0; i < ranges.size(); i += 2) {
    for (Index shape = ranges[i]; shape < ranges[i + 1]; ++shape) {
      const bool was_resting = any_resting && (s.index[Home::fixed].contains(shape) ||
                                               s.index[Home::asleep].contains(shape));
      if (was_resting || home_of(s, shape) != Home::awake) note_change(s, shape);
    }
  }
}

void restore_behaviors(WorldImpl& s, const SnapshotData& data) {
  std::vector<Attached>& dropped = s.joining_behaviors;
  dropped.swap(s.behaviors);
  s.behaviors = data.behaviors;
  for (const Attached& later : dropped) {
    const auto same = [&](const Attached& a) { return a.behavior == later.behavior; };
    if (std::ranges::any_of(data.behaviors, same)) continue;
    if (later.behavior->permanent()) {
      s.behaviors.push_back(later);
      later.behavior->restore({});
    } else {
      Access::place(*later.behavior, nullptr, later.priority);
    }
  }
  dropped.clear();
  for (const Attached& attached : s.behaviors)
    Access::place(*attached.behavior, s.world, attached.priority);
  s.behaviors_unsorted = true;
  settle_behaviors(s);
  for (std::size_t i = 0; i < data.behaviors.size(); ++i)
    data.behaviors[i].behavior->restore(data.behavior_states[i]);
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(const Snapshot& other)
    : data_(other.data_ ? std::make_unique<SnapshotData>(*other.data_) : nullptr) {}
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(const Snapshot& other) { return *this = Snapshot(other); }
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

bool Snapshot::empty() const { return !data_; }
std::uint64_t Snapshot::step_count() const { return data_ ? data_->step : 0; }
std::size_t Snapshot::bytes() const { return data_ ? data_->copied : 0; }

Snapshot World::snapshot() {
  Snapshot result;
  snapshot(result);
  return result;
}

void World::snapshot(Snapshot& into) {
  WorldImpl& s = *state_;
  s.require_between_steps("World::snapshot");
  // Behaviors may refuse, so they save to one side, and `into` is untouched until all have.
  s.behavior_states.resize(s.behaviors.size());
  for (std::size_t i = 0; i < s.behaviors.size(); ++i)
    s.enforce(s.behaviors[i].behavior->snapshot(s.behavior_states[i]));

  if (!into.data_) into.data_ = std::make_unique<SnapshotData>();
  SnapshotData& data = *into.data_;
  data.world = s.identity;
  data.step = s.step;
  data.copied = 0;
  data.behaviors = s.behaviors;
  data.behavior_states.swap(s.behavior_states);
  Saver saver(data, s.pages);
  parts(s, [&](auto&... part) { (saver.take(part), ...); });
}

void World::restore(const Snapshot& snapshot) {
  WorldImpl& s = *state_;
  s.require_between_steps("World::restore");
  if (snapshot.empty()) s.raise(Error("World::restore: the snapshot is empty"));
  const SnapshotData& data = *snapshot.data_;
  if (data.world != s.identity) s.raise(Error("World::restore: the snapshot is of another world"));

  const WorldDef machine = s.settings;
  s.scratch.list.clear();
  Restorer restorer(data, s);
  parts(s, [&](auto&... part) { (restorer.take(part), ...); });
  WorldDef settings = s.settings;
  settings.threads = machine.threads;
  settings.simd = machine.simd;
  settings.executor = machine.executor;
  settings.on_error = machine.on_error;
  apply_settings(s, settings);
  update_index(s);
  restore_behaviors(s, data);
}

}  // namespace jounce
