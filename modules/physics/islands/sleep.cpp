// Sleeping and waking. A sleeping island is a ring of bodies, which the step never looks at.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <range/v3/view/reverse.hpp>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {

void set_awake(WorldImpl& s, Index body, bool awake) {
  if (awake) {
    s.awake_slot.edit(body) = size_of(s.awake);
    s.awake.push_back(body);
    return;
  }
  const Index slot = s.awake_slot[body];
  s.awake[slot] = s.awake.back();
  s.awake_slot.edit(s.awake[slot]) = slot;
  s.awake.pop_back();
  s.awake_slot.edit(body) = none;
}

void wake_body(WorldImpl& s, Index body) {
  if (s.is_awake(body)) s.motions.edit(body).idle_time = 0;
  while (s.bodies[body].next_asleep != none) {
    set_awake(s, body, true);
    --s.sleeping_count;
    s.motions.edit(body).idle_time = 0;
    s.for_each_contact(body, [&](Index slot, Index) { activate_contact(s, slot); });
    s.for_each_shape(body, [&](Index shape) { note_change(s, shape); });
    s.pending.emplace_back(BodyWoke{body_handle(s, body)});
    body = std::exchange(s.bodies.edit(body).next_asleep, none);
  }
}

void wake_neighbours(WorldImpl& s, Index body, Index shape) {
  for_each_link(s.contact_links, s.bodies[body].contacts, [&](Index link, Index end) {
    const ContactLink& contact = s.contact_links[link];
    if (shape != none && contact.shape[end] != shape) return;
    activate_contact(s, contact.slot);
    const Pair& pair = s.pairs[contact.slot];
    if (!has(pair, PairFlag::sensor)) wake_body(s, end == 0 ? pair.body_b : pair.body_a);
  });
  if (shape == none) s.for_each_joint(body, [&](Index, Index other) { wake_body(s, other); });
}

void put_to_sleep(WorldImpl& s, std::span<const Index> island) {
  Index next = island.front();
  for (const Index body : island | ranges::views::reverse) {
    set_awake(s, body, false);
    s.bodies.edit(body).next_asleep = std::exchange(next, body);
    Motion& motion = s.motions.edit(body);
    motion.velocity = motion.travel = motion.force = {};
    motion.spin = motion.turn = motion.torque = 0;
  }
  s.sleeping_count += size_of(island);
  for (const Index body : island) {
    s.for_each_contact(body, [&](Index slot, Index) {
      const Pair& pair = s.pairs[slot];
      // A watched pair stays until it has been measured where its bodies came to rest.
      if (!has(pair, PairFlag::watched) && !s.is_awake(pair.body_a) && !s.is_awake(pair.body_b))
        deactivate_contact(s, slot);
    });
    s.for_each_shape(body, [&](Index shape) { note_change(s, shape); });
    s.pending.emplace_back(BodySlept{body_handle(s, body)});
  }
}

std::vector<Index> island_of(const WorldImpl& s, Index body, std::vector<bool>& reached) {
  std::vector<Index> island{body};
  reached[s.awake_slot[body]] = true;
  const auto reach = [&](Index other) {
    if (!s.is_dynamic(other) || !s.is_awake(other) || reached[s.awake_slot[other]]) return;
    reached[s.awake_slot[other]] = true;
    island.push_back(other);
  };
  for (std::size_t i = 0; i < island.size() && s.is_dynamic(body); ++i) {
    s.for_each_joint(island[i], [&](Index, Index other) { reach(other); });
    s.for_each_contact(island[i], [&](Index slot, Index end) {
      if (s.pairs[slot].points > 0) reach(end == 0 ? s.pairs[slot].body_b : s.pairs[slot].body_a);
    });
  }
  return island;
}

void sleep_idle_islands(WorldImpl& s) {
  if (!s.settings.allow_sleep) return;
  const Islands& islands = s.scratch.islands;
  // A hook may have woken or destroyed a body since the solve found it sleepy.
  const auto still_idle = [&](Index body) {
    return s.is_awake(body) && s.motions[body].idle_time > s.settings.sleep_time;
  };
  const auto try_island = [&](Index first, Index last) {
    if (!std::all_of(islands.sleepy.begin() + first, islands.sleepy.begin() + last,
                     [](std::uint8_t b) { return b != 0; }))
      return;
    const std::span island(islands.bodies.data() + first, last - first);
    if (std::ranges::all_of(island, still_idle)) put_to_sleep(s, island);
  };
  for (std::size_t i = 1; i < islands.starts.size(); ++i)
    try_island(islands.starts[i - 1].body, islands.starts[i].body);
  for (Index i = islands.first_free; i < size_of(islands.bodies); ++i) try_island(i, i + 1);
}

}  // namespace jounce
