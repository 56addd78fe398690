module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <range/v3/view/reverse.hpp>
#include <span>
#include <utility>
#include <variant>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :contact_record;
import :islands;
import :rest;
import :sleep;
import :table;
import :transfer;
import :tuning;

namespace jounce {

void Sleep::wake(Index body) {
  if (bodies_.is_awake(body)) {
    bodies_.edit(body).sleep_time = 0;
    bodies_.disturb(body);
  }
  while (next_asleep(body) != none) {
    bodies_.add_awake(body);
    --count_;
    bodies_.edit(body).sleep_time = 0;
    contacts_.for_each_of(body, [&](Index slot, Index) { contacts_.activate(slot); });
    broad_phase_.reclassify_body(body);
    events_.raise(BodyWoke{bodies_.handle(body)});
    body = std::exchange(rings_.edit(body).next, none);
  }
}

void Sleep::wake_neighbours(Index body) {
  contacts_.for_each_of(body, [&](Index slot, Index end) { wake_across(slot, end); });
  wake_joined(body);
}

void Sleep::wake_joined(Index body) {
  joints_.for_each_of(body, [&](Index, Index other) { wake(other); });
  joints_.for_each_carried_by(body, [&](Index joint) {
    for (const Index wheel : joints_.edge(joint).body) wake(wheel);
  });
}

void Sleep::wake_neighbours_of_shape(Index shape) {
  contacts_.for_each_of_shape(shape, [&](Index slot, Index end) { wake_across(slot, end); });
}

void Sleep::put_to_sleep(std::span<const Index> island) {
  for (const Index body : island | ranges::views::reverse) {
    bodies_.remove_awake(body);
    bodies_.disturb(body);
    BodyState& state = bodies_.edit(body);
    state.velocity = state.delta_position = state.force = {};
    state.angular_velocity = state.delta_angle = state.torque = 0;
    state.flags.pushed = false;
  }
  add_ring(island);
  for (const Index body : island) {
    contacts_.for_each_of(body, [&](Index slot, Index) {
      // One that goes by proximity stays until it has been measured where its bodies came to rest.
      if (!has(contacts_.pair(slot), PairFlag::proximity) && !contacts_.has_awake_body(slot))
        contacts_.deactivate(slot);
    });
    broad_phase_.reclassify_body(body);
    events_.raise(BodySlept{bodies_.handle(body)});
  }
}

void Sleep::update(const Tuning& tuning, const Islands& islands,
                   std::span<const std::uint8_t> sleepy) {
  if (!tuning.settings.allow_sleep) return;
  // A hook may have woken or destroyed a body since the solve found it sleepy.
  const auto still_sleepy = [&](Index body) {
    return bodies_.is_awake(body) && bodies_[body].sleep_time > tuning.settings.sleep_time;
  };
  islands.for_each([&](Index first, Index last) {
    const std::span island = islands.bodies().subspan(first, last - first);
    if (!std::ranges::all_of(sleepy.subspan(first, last - first), std::identity()) ||
        !std::ranges::all_of(island, still_sleepy))
      return;
    const auto driven = std::ranges::find_if(
        island, [&](Index body) { return is_driven(tuning, bodies_, contacts_, joints_, body); });
    if (driven == island.end()) return put_to_sleep(island);
    bodies_.edit(*driven).sleep_time = 0;
  });
}

void Sleep::add_ring(std::span<const Index> island) {
  for (std::size_t i = 0; i < island.size(); ++i)
    rings_.grow_and_edit(island[i]).next = island[i + 1 < island.size() ? i + 1 : 0];
  count_ += size_of(island);
}

void Sleep::transfer(StateTransfer& parts) { parts(rings_, count_); }

void Sleep::wake_across(Index slot, Index end) {
  const ContactPair pair = contacts_.pair(slot);
  contacts_.activate(slot);
  if (!has(pair, PairFlag::sensor)) wake(end == 0 ? pair.body_b : pair.body_a);
}

}  // namespace jounce
