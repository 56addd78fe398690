module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.fluids;

import jounce.check;
import jounce.fields;
import jounce.physics;
import :cloud;
import :state;

namespace jounce::fluids {
namespace {

/// All but the clouds. A save has them in this order, so add to the end.
template <class State>
auto lists_of(State& s) {
  return std::tie(s.slots, s.free_slots, s.bonds, s.substances, s.next_expiry, s.effort, s.islands,
                  s.islands_made, s.forces, s.couplings, s.nozzles, s.nozzles_made, s.roles, s.wet,
                  s.visits, s.events);
}

/// Far beyond any that a step gives, and small enough that its square is finite.
constexpr float largest = 1e18f;

void archive_cloud(Archive& archive, Cloud& cloud, const Scale& scale) {
  std::vector<Member> members;
  Index sorted = cloud.sorted();
  for (Index i = 0; !archive.loading() && i < cloud.size(); ++i) members.push_back(cloud[i]);
  archive(members, sorted);
  if (!archive.loading()) return;
  Check check("Fluid");
  for (const Member& member : members) {
    check.within("a position", member.position, 2 * scale.range)
        .within("a velocity", member.velocity, 2 * archive.world().range())
        .finite("a stress", Vec2{member.stress, member.relaxed});
    cloud.push_back(member);
  }
  // Another release may sort by another grid.
  if (archive.check(check.error()) && !cloud.assume_sorted(sorted, scale.support))
    cloud.assume_sorted(0, scale.support);
}

/// Whether each slot is free or holds exactly one particle, and each index leads somewhere.
bool holds_together(const FluidState& s) {
  std::size_t live = 0;
  for (const Cloud* cloud : {&s.awake, &s.asleep}) {
    for (Index i = 0; i < cloud->size(); ++i) {
      if (cloud->substance[i] >= s.substances.size()) return false;
      const Index slot = cloud->slot[i];
      if (slot == none) continue;
      if (slot >= s.slots.size()) return false;
      const Slot& record = s.slots[slot];
      const bool in_its_cloud =
          cloud == &s.awake ? record.island == 0
                            : std::ranges::binary_search(s.islands, record.island, {}, &Island::id);
      if (record.generation % 2 == 0 || record.place != i || !in_its_cloud) return false;
      ++live;
    }
  }
  std::vector<bool> freed(s.slots.size());
  for (const Index slot : s.free_slots) {
    if (slot >= freed.size() || freed[slot] || s.slots[slot].generation % 2 == 1) return false;
    freed[slot] = true;
  }
  const bool any_grains = std::ranges::any_of(s.substances, &Substance::granular);
  return live == s.count() && s.substances.size() <= max_substances &&
         (!any_grains || s.bonds.size() >= s.slots.size());
}

template <class T, class Key>
bool ascends(const std::vector<T>& list, Key key) {
  return std::ranges::adjacent_find(list, std::ranges::greater_equal{}, key) == list.end();
}

std::optional<Error> problem_with(const FluidState& s, const Scale& scale) {
  constexpr float most_substeps = 1000;
  Check check("Fluid");
  check.that(
      ascends(s.islands, &Island::id) && ascends(s.nozzles, &Nozzle::serial) &&
          (s.islands.empty() || (s.islands[0].id > 0 && s.islands.back().id <= s.islands_made)) &&
          holds_together(s),
      "its lists do not agree");
  check.non_negative("a rate", s.effort.rate, most_substeps)
      .non_negative("a rate", s.effort.target, most_substeps)
      .non_negative("a rate", s.effort.peak)
      .non_negative("a slip", s.effort.slip)
      .non_negative("a head", s.effort.head);
  for (const Slot& slot : s.slots)
    check.within("a position", slot.previous, largest).within("a position", slot.anchor, largest);
  for (const kernel::Bonds& bonds : s.bonds) {
    for (const kernel::Bond& bond : bonds) check.finite("a bond", Vec2{bond.spring, bond.shear});
  }
  for (const Substance& substance : s.substances) check.also(validate(substance));
  for (const Island& island : s.islands) {
    check.region("an island", island.bounds)
        .within("an island", max(-island.bounds.min, island.bounds.max), 2 * scale.range)
        .non_negative("a rate", island.rate, most_substeps);
  }
  for (const Nozzle& nozzle : s.nozzles)
    check.also(validate(nozzle.emitter)).non_negative("an emitter's debt", nozzle.owed, 1);
  for (const Coupling& c : s.couplings) {
    for (const Axes& axes :
         {c.force, c.acceleration, c.response, c.drive, c.mean_force, c.resting_force}) {
      for (const float value : axes) check.finite("a force", value);
    }
  }
  return check.error();
}

}  // namespace

Scale::Scale(const Fluid& fluid)
    : meter(fluid.world().settings().units_per_meter),
      radius(fluid.radius()),
      spacing(2 * radius),
      support(support_in_spacings * spacing),
      area(row_pitch * spacing * spacing),
      clearance(clearance_in_spacings * spacing),
      range(std::min(range_in_radii * radius, fluid.world().range() / 2)) {}

Drop FluidState::drop_of(Index slot) const {
  const Slot& record = slots[slot];
  const Cloud& cloud = record.island == 0 ? awake : asleep;
  return {id_of(slot), cloud.position(record.place), cloud.velocity(record.place),
          substances[cloud.substance[record.place]], record.island != 0};
}

Coupling* FluidState::coupling_of(Body body) {
  const auto found = std::ranges::lower_bound(couplings, body.id(), {},
                                              [](const Coupling& c) { return c.body.id(); });
  return found != couplings.end() && found->body == body ? &*found : nullptr;
}

std::optional<std::uint8_t> FluidState::intern(const Substance& substance) {
  auto place =
      static_cast<std::size_t>(std::ranges::find(substances, substance) - substances.begin());
  if (place == max_substances) {
    std::array<bool, max_substances> used{};
    for (const Cloud* cloud : {&awake, &asleep}) {
      for (Index i = 0; i < cloud->size(); ++i) used[cloud->substance[i]] |= cloud->slot[i] != none;
    }
    place = static_cast<std::size_t>(std::ranges::find(used, false) - used.begin());
    if (place == max_substances) return std::nullopt;
  }
  substances.resize(std::max(substances.size(), place + 1));
  substances[place] = substance;
  if (substance.granular) bonds.resize(std::max({bonds.size(), slots.size(), std::size_t{1}}));
  return static_cast<std::uint8_t>(place);
}

DropId FluidState::add(Vec2 position, Vec2 velocity, std::uint8_t substance, std::uint64_t expiry) {
  if (free_slots.empty()) {
    free_slots.push_back(static_cast<Index>(slots.size()));
    slots.emplace_back();
  }
  const Index slot = free_slots.back();
  free_slots.pop_back();
  slots[slot] = {slots[slot].generation + 1, awake.size(), 0, 0, expiry, position, position};
  if (!bonds.empty()) {
    bonds.resize(std::max(bonds.size(), slots.size()));
    bonds[slot] = {};
  }
  awake.push_back({position, velocity, 0, 0, slot, substance});
  next_expiry = std::min(next_expiry, expiry);
  return id_of(slot);
}

void FluidState::remove(Index slot) {
  disturb(slot);
  cloud_of(slots[slot]).remove(slots[slot].place);
  slots[slot] = {slots[slot].generation + 1};
  free_slots.push_back(slot);
}

void FluidState::disturb(Index slot) {
  slots[slot].quiet_checks = 0;
  if (const std::uint32_t island = slots[slot].island; island != 0)
    std::ranges::lower_bound(islands, island, {}, &Island::id)->waking = true;
}

void FluidState::sort(Cloud& cloud, const World& world, const Scale& scale, SortBuffers& buffers) {
  cloud.sort(world, scale.support, buffers);
  for (Index i = 0; i < cloud.size(); ++i) slots[cloud.slot[i]].place = i;
}

void FluidState::hash(Hasher& hasher) const {
  for (const Cloud* cloud : {&awake, &asleep}) {
    hasher.add(cloud->size());
    for (Index i = 0; i < cloud->size(); ++i) fields::hash_value(hasher, (*cloud)[i]);
  }
  std::apply([&](const auto&... lists) { (fields::hash_value(hasher, lists), ...); },
             lists_of(*this));
}

void FluidState::archive(Archive& archive, const Scale& scale) {
  if (archive.loading()) *this = {};
  archive_cloud(archive, awake, scale);
  archive_cloud(archive, asleep, scale);
  std::apply(archive, lists_of(*this));
  if (archive.loading() && !archive.check(problem_with(*this, scale))) *this = {};
}

}  // namespace jounce::fluids
