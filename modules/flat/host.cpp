module;
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <variant>
#include <vector>
module jounce.flat;

import jounce;
import jounce.check;
import :arguments;
import :host;

namespace jounce::flat {

Host::Host(std::int32_t id, const WorldDef& def) : id_(id), world_(def) {
  world_.on<Stepped>([this](const Stepped&) { note_moves(); }).detach();
}

void Host::refuse_stale(std::uint64_t id, std::string_view name) {
  throw StaleHandle(join({"the ", name, " (", low_half(id), ", ", high_half(id),
                          ") has been destroyed, or is not of this world"}));
}

void Host::step() {
  frame_events_.reset();
  world_.step();
}

int Host::advance(float seconds) {
  Check("World::advance").non_negative("seconds", seconds).enforce();
  frame_events_.emplace();
  const Subscription gathering = world_.on<Stepped>([this](const Stepped&) {
    frame_events_->insert(frame_events_->end(), world_.events().begin(), world_.events().end());
  });
  return world_.advance(seconds);
}

std::vector<Event> Host::events(std::uint64_t types) const {
  std::vector<Event> wanted;
  for (const Event& event : frame_events_ ? std::span(*frame_events_) : world_.events()) {
    if ((types >> event.index() & 1) != 0) wanted.push_back(event);
  }
  return wanted;
}

Body Host::moving(Body body) {
  if (body.index() >= moved_.size()) moved_.resize(body.index() + 1);
  if (std::exchange(moved_[body.index()], body) == Body()) moved_indices_.push_back(body.index());
  return body;
}

// Only a live body is noted, or one that has gone could displace the heir to its index.
void Host::note_moves() {
  for (const BodyMoved& event : world_.events<BodyMoved>()) {
    const bool noted =
        event.body.index() < moved_.size() && moved_[event.body.index()] == event.body;
    if (!noted && event.body.valid()) moving(event.body);
  }
}

void Host::note_replaced() {
  frame_events_.reset();
  all_moved_ = true;
}

std::vector<double> Host::moved_poses() {
  note_moves();
  if (std::exchange(all_moved_, false)) {
    for (const Body body : world_.bodies()) moving(body);
  }
  std::vector<double> poses;
  poses.reserve(5 * moved_indices_.size());
  for (const std::uint32_t index : moved_indices_) {
    const Body body = std::exchange(moved_[index], Body());
    if (!body.valid()) continue;
    const PrecisePoint position = body.precise_render_position();
    poses.insert(poses.end(),
                 {static_cast<double>(index), static_cast<double>(high_half(body.id())), position.x,
                  position.y, body.render_angle()});
  }
  moved_indices_.clear();
  return poses;
}

// An index is used again with its next generation, so that bindings can keep tables by index.
SnapshotHandle Host::add_snapshot() {
  Snapshot taken = world_.snapshot();
  std::uint64_t id = bits_from(static_cast<std::int32_t>(snapshots_.size()), 1);
  if (!spare_snapshot_ids_.empty()) {
    id = spare_snapshot_ids_.back();
    spare_snapshot_ids_.pop_back();
  }
  return {id, &(snapshots_[id] = std::move(taken))};
}

// Generations are odd, so one that wraps round is still not 0.
void Host::remove_snapshot(SnapshotHandle handle) {
  spare_snapshot_ids_.push_back(handle.id + bits_from(0, 2));
  snapshots_.erase(handle.id);
}

void Host::restore(SnapshotHandle handle) {
  world_.restore(*handle.snapshot);
  note_replaced();
}

}  // namespace jounce::flat
