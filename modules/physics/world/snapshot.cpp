// Snapshots of a whole world.
module;
#include <cstddef>
#include <cstdint>
#include <memory>
module jounce.physics;

import jounce.check;
import :behaviors;
import :transfer;
import :world_impl;

namespace jounce {

struct SnapshotData {
  std::shared_ptr<const int> world;
  std::uint64_t step_count = 0;
  WorldDef settings{};
  StateImage simulation;
  Behaviors::Image behaviors;
};

namespace {

void transfer_simulation(WorldImpl& w, StateTransfer parts) {
  parts(w.step_count, w.bodies, w.labels, w.shapes, w.grids, w.joints, w.contacts, w.broad_phase,
        w.events, w.sleep);
  if (parts.restoring()) w.broad_phase.finish_restore();
}

}  // namespace

void reset_simulation(WorldImpl& w) {
  const auto empty = std::make_unique<WorldImpl>(nullptr);
  StateImage image;
  transfer_simulation(*empty, StateTransfer::into(image, w.pages));
  transfer_simulation(w, StateTransfer::from(image, w.pages));
}

Snapshot::Snapshot() = default;
Snapshot::Snapshot(const Snapshot& other)
    : data_(other.data_ ? std::make_unique<SnapshotData>(*other.data_) : nullptr) {}
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(const Snapshot& other) { return *this = Snapshot(other); }
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

bool Snapshot::empty() const { return !data_; }
std::uint64_t Snapshot::step_count() const { return data_ ? data_->step_count : 0; }
std::size_t Snapshot::bytes() const { return data_ ? data_->simulation.copied : 0; }

Snapshot World::snapshot() {
  Snapshot result;
  snapshot(result);
  return result;
}

void World::snapshot(Snapshot& into) {
  WorldImpl& w = *state_;
  w.guard.require_between_steps("World::snapshot");
  w.behaviors.prepare_snapshot();

  if (!into.data_) into.data_ = std::make_unique<SnapshotData>();
  SnapshotData& data = *into.data_;
  data.world = w.identity;
  data.step_count = w.step_count;
  data.settings = w.tuning.settings;
  w.behaviors.commit_snapshot(data.behaviors);
  transfer_simulation(w, StateTransfer::into(data.simulation, w.pages));
}

void World::restore(const Snapshot& snapshot) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_between_steps("World::restore");
  if (snapshot.empty()) raise(Error("World::restore: the snapshot is empty"));
  const SnapshotData& data = *snapshot.data_;
  if (data.world != w.identity) raise(Error("World::restore: the snapshot is of another world"));

  const WorldDef& machine = w.tuning.settings;
  WorldDef restored = data.settings;
  restored.threads = machine.threads;
  restored.simd = machine.simd;
  restored.executor = machine.executor;
  restored.on_error = machine.on_error;
  apply_settings(w, restored);
  transfer_simulation(w, StateTransfer::from(data.simulation, w.pages));
  w.behaviors.restore(data.behaviors);
}

}  // namespace jounce
