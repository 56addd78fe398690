// The narrow phase: brings every active contact's patch up to date.
module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <range/v3/view/reverse.hpp>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :workers;

namespace jounce {
namespace {

constexpr Index block_size = 256;

/// What the serial part of the phase must do about a contact.
constexpr std::uint8_t was_solid = 1, parted = 2, rouses = 4, idle = 8, on_terrain = 16,
                       adjustable = 32;

void make_manifolds(WorldImpl& s, Index first, Index last) {
  std::array<std::array<Index, block_size>, kind_count> slots;
  std::array<Index, kind_count> counts{};
  for (Index slot = first; slot < last; ++slot) {
    const Pair& pair = s.pairs[slot];
    const bool near = overlaps(s.proxies[pair.shape_a].box, s.proxies[pair.shape_b].box);
    const std::uint8_t kind = near ? pair.kind : no_manifold;
    slots[kind][counts[kind]++] = slot;
    s.scratch.status[slot] = near ? (pair.points > 0 ? was_solid : 0) : parted;
  }
  const kernel::ManifoldInput input{s.pairs.data(),
                                    s.patches.data(),
                                    {s.motions.data(), sizeof(Motion)},
                                    s.cores.data(),
                                    {s.corners.data(), sizeof(Corner)},
                                    s.tuning.margin};
  for (Index kind = large_polygons + 1; kind < kind_count; ++kind) {
    if (counts[kind] > 0)
      s.kernels->manifolds(input, slots[kind].data(), counts[kind], kind / 2, kind % 2 == 1);
  }
  const std::uint8_t segments = kind_of(2, false);
  for (const Index slot : std::span(slots[segments].data(), counts[segments])) {
    const float skin = skin_between(s, s.pairs[slot].core_a, s.pairs[slot].core_b);
    s.patches[slot].gap_1 -= skin;
    s.patches[slot].gap_2 -= skin;
  }
  for (const Index slot : std::span(slots[large_polygons].data(), counts[large_polygons])) {
    Pair& pair = s.pairs[slot];
    const Motion& a = s.motions[pair.body_a];
    const Motion& b = s.motions[pair.body_b];
    set_patch(pair, s.patches[slot],
              collide(s.core_view(pair.core_a), a.pose, s.core_view(pair.core_b), b.pose,
                      s.tuning.margin),
              a.center, b.center);
  }
}

/// For a contact of which at most one body is awake.
std::uint8_t sleep_status(const WorldImpl& s, Index slot) {
  const Pair& pair = s.pairs[slot];
  const bool terrain = has(pair, PairFlag::terrain);
  if (terrain && s.is_awake(pair.body_b)) return 0;
  const bool awake = s.is_awake(pair.body_a) || s.is_awake(pair.body_b);
  const std::uint8_t quiet = awake || has(pair, PairFlag::watched) ? 0 : idle;
  if (pair.points == 0) return quiet;
  if (!terrain) return awake ? rouses : quiet;
  const bool buried = std::min(s.patches[slot].gap_1, s.patches[slot].gap_2) < -s.tuning.margin;
  return (awake ? is_moving(s.motions[pair.body_a]) : buried) ? rouses : quiet;
}

void classify(WorldImpl& s, Index first, Index last) {
  const bool any_asleep = s.sleeping_count > 0;
  for (Index slot = first; slot < last; ++slot) {
    std::uint8_t& status = s.scratch.status[slot];
    if (status == parted) continue;
    Pair& pair = s.pairs[slot];
    if (has(pair, PairFlag::solid)) {
      if (s.scratch.any_look_ahead && pair.points == 0) look_ahead(s, slot);
      if (has(pair, PairFlag::sided)) filter_by_side(s, slot, status == was_solid);
    }
    const int wanted = (has(pair, PairFlag::terrain) ? on_terrain : 0) |
                       (has(pair, PairFlag::pre_solve) ? adjustable : 0);
    status = static_cast<std::uint8_t>(pair.points > 0 ? wanted : 0);
    if (any_asleep && !(s.is_awake(pair.body_a) && s.is_awake(pair.body_b)))
      status |= sleep_status(s, slot);
  }
}

void update_range(WorldImpl& s, Index from) {
  grow_to(s.scratch.status, s.active);
  s.workers.for_each(s.active - from, block_size, [&](Index first, Index last, int) {
    make_manifolds(s, from + first, from + last);
    classify(s, from + first, from + last);
  });
}

/// A body that is being pressed into the terrain could go through it slowly, so it is swept too.
void mark_squeezed_bodies(WorldImpl& s) {
  for (const Index slot : s.scratch.terrain) {
    const Pair& pair = s.pairs[slot];
    const float depth = -std::min(s.patches[slot].gap_1, s.patches[slot].gap_2);
    if (pair.points > 0 && depth > s.tuning.slop && depth > s.cores[pair.core_b].thickness / 4 &&
        s.is_awake(pair.body_b))
      s.motions.edit(pair.body_b).squeezed = true;
  }
}

void run_pre_solve(WorldImpl& s, Index slot) {
  if (s.pairs[slot].points == 0) return;
  describe_contact(s, slot);
  Patch& patch = s.patches[slot];
  ContactResponse response{true, patch.friction, patch.restitution, patch.surface_speed};
  s.guarded_and_locked([&] {
    ContactResponse asked = response;
    call_pre_solve(s, contact_at(s, slot), asked);
    s.enforce(Check("ContactResponse")
                  .non_negative("friction", asked.friction, 1000)
                  .non_negative("restitution", asked.restitution, 10)
                  .within("surface_speed", asked.surface_speed, -s.tuning.range, s.tuning.range));
    response = asked;
  });
  patch.friction = response.friction;
  patch.restitution = response.restitution;
  patch.surface_speed = response.surface_speed;
  if (!response.enabled) set_patch(s.pairs[slot], patch, {}, {}, {});
}

}  // namespace

void find_manifolds(WorldImpl& s) {
  Scratch& scratch = s.scratch;
  const Index before_waking = s.active;
  update_range(s, 0);

  // Waking adds contacts after the others. They may touch more sleepers, which wake next step.
  if (s.sleeping_count > 0) {
    for (Index slot = 0; slot < before_waking; ++slot) {
      if ((scratch.status[slot] & rouses) == 0) continue;
      if (!has(s.pairs[slot], PairFlag::terrain)) wake_body(s, s.pairs[slot].body_a);
      wake_body(s, s.pairs[slot].body_b);
    }
    update_range(s, before_waking);
  }

  scratch.list.clear();
  scratch.terrain.clear();
  for_each_marked(scratch.status, s.active, [&](Index slot) {
    if ((scratch.status[slot] & on_terrain) != 0) scratch.terrain.push_back(slot);
    if ((scratch.status[slot] & (parted | idle | adjustable)) != 0) scratch.list.push_back(slot);
  });
  hide_seams(s);
  mark_squeezed_bodies(s);
  if (s.has_pre_solve()) {
    for (const Index slot : scratch.list) {
      if ((scratch.status[slot] & adjustable) != 0) run_pre_solve(s, slot);
    }
  }
  // From the back, so that no slot still to be dealt with is moved.
  for (const Index slot : scratch.list | ranges::views::reverse) {
    const Pair& pair = s.pairs[slot];
    if (scratch.status[slot] == parted) {
      destroy_contact(s, slot);
    } else if ((scratch.status[slot] & idle) != 0 && !s.is_awake(pair.body_a) &&
               !s.is_awake(pair.body_b)) {
      deactivate_contact(s, slot);
    }
  }
}

}  // namespace jounce
