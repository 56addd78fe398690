module;
#include <span>
#include <utility>
#include <vector>
module jounce.physics;

import :bodies;
import :body_state;
import :slots;
import :table;
import :transfer;

namespace jounce {

Bodies::Bodies(WorldImpl* world) : world_(world) {
  slots_.reserve_one();
  put(ground, {}, {});
}

Index Bodies::add(const BodyState& state, const BodyRecord& record) {
  const Index body = slots_.acquire();
  put(body, state, record);
  return body;
}

void Bodies::remove(Index body) { slots_.release(body); }

void Bodies::add_awake(Index body) {
  ++awake_revision_;
  awake_index_.edit(body) = size_of(awake_);
  awake_.push_back(body);
  awake_kinematic_count_ += is_dynamic(body) ? 0 : 1;
  any_redirected_ = any_redirected_ || states_[body].flags.redirected;
}

void Bodies::remove_awake(Index body) {
  ++awake_revision_;
  const Index place = awake_index_[body];
  awake_[place] = awake_.back();
  awake_index_.edit(awake_[place]) = place;
  awake_.pop_back();
  awake_kinematic_count_ -= is_dynamic(body) ? 0 : 1;
  awake_index_.edit(body) = none;
}

void Bodies::redirect(Index body, Vec2 velocity, float angular_velocity) {
  BodyState& state = edit(body);
  state.velocity = unlocked_part(state, velocity);
  state.angular_velocity = angular_velocity;
  note_redirected(body);
}

void Bodies::note_redirected(Index body) {
  any_redirected_ = edit(body).flags.redirected = true;
  disturb(body);
}

void Bodies::take_redirected(FunctionRef<void(Index)> visit) {
  if (!std::exchange(any_redirected_, false)) return;
  for (const Index body : awake_) {
    if (!states_[body].flags.redirected) continue;
    edit(body).flags.redirected = false;
    visit(body);
  }
}

void Bodies::note_constant_forces(Index body) {
  const BodyRecord& record = records_[body];
  const bool forced = record.constant_force != Vec2{} || record.constant_local_force != Vec2{} ||
                      record.constant_torque != 0;
  edit(body).flags.forced = forced;
  any_forced_ = any_forced_ || forced;
}

void Bodies::apply_constant_forces(float step_time) {
  if (!any_forced_) return;
  for (const Index body : awake_) {
    if (!states_[body].flags.forced || !is_dynamic(body)) continue;
    const BodyRecord& record = records_[body];
    BodyState& state = edit(body);
    // The local force acts as it points half way through the step.
    const float turn = state.angular_velocity * step_time / 2;
    state.force +=
        record.constant_force + rotate(state.rotation * record.constant_local_force, turn);
    state.torque += record.constant_torque;
    state.flags.pushed = true;
  }
}

void Bodies::stop_after_step(Index body) {
  BodyFlags& flags = edit(body).flags;
  flags.has_target = true;
  flags.reached_target = false;
  if (!std::exchange(edit_record(body).target_listed, true)) with_targets_.push_back(body);
}

void Bodies::stop_those_at_targets() {
  std::erase_if(with_targets_, [&](Index body) {
    BodyState& state = edit(body);
    BodyFlags& flags = state.flags;
    if (flags.has_target && !flags.reached_target) return false;
    if (flags.has_target) {
      state.velocity = {};
      state.angular_velocity = 0;
    }
    flags.has_target = flags.reached_target = edit_record(body).target_listed = false;
    return true;
  });
}

void Bodies::mark_targets_reached() {
  for (const Index body : with_targets_) edit(body).flags.reached_target = true;
}

void Bodies::transfer(StateTransfer& parts) {
  if (parts.restoring()) ++awake_revision_;
  parts(slots_, states_, records_, efforts_, rests_, crowded_, creep_, awake_, awake_index_,
        with_targets_, awake_kinematic_count_, any_redirected_, any_forced_);
}

void Bodies::adopt_slots(Slots slots) {
  slots_ = std::move(slots);
  for (Index body = 0; body < slots_.end(); ++body) put(body, {}, {});
}

void Bodies::put(Index body, const BodyState& state, const BodyRecord& record) {
  states_.put(body, state);
  records_.put(body, record);
  efforts_.put(body, {});
  if (body < rests_.size()) rests_.edit(body) = {};
  crowded_.put(body, 0);
  creep_.put(body, 0);
  disturb(body);
  note_constant_forces(body);
  awake_index_.put(body, none);
  edit_record(body).target_listed = state.flags.has_target || state.flags.reached_target;
  if (records_[body].target_listed) with_targets_.push_back(body);
}

void Bodies::reorder_awake(std::span<const Index> order) {
  ++awake_revision_;
  for (Index place = 0; place < size_of(order); ++place) {
    const Index from = awake_index_[order[place]];
    std::swap(awake_index_.edit(order[place]), awake_index_.edit(awake_[place]));
    std::swap(awake_[place], awake_[from]);
  }
}

}  // namespace jounce
