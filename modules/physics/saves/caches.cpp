// What a save holds beyond the description, so that the same revision of the simulation goes on
// bit for bit: contacts, sleep, warm starts, and the order of every list.
module;
#include <algorithm>
#include <cstdint>

#include <range/v3/view/reverse.hpp>
#include <span>
#include <utility>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :bodies;
import :body_state;
import :broad_phase;
import :contact_record;
import :effort;
import :field_list;
import :joint_record;
import :joints;
import :saves;
import :sleep;
import :slots;
import :table;
import :trees;
import :world_impl;

namespace jounce {
namespace {

using enum SavedFields::Section;

/// The rest follow from the shapes.
constexpr std::uint16_t lasting_flags =
    PairFlag::touching | PairFlag::dropping | PairFlag::foreseen | PairFlag::outdated;

struct SavedContact {
  void archive(Archive& archive) {
    SavedFields(caches).add(pair).add(manifold).add(extras).archive(archive);
  }

  ContactPair pair{none, none, none, none, none, none, none, 0, 0, 0};
  ContactExtras extras{};
  ContactManifold manifold{};
};

void archive_contacts(Archive& archive, WorldImpl& w) {
  std::vector<SavedContact> contacts;
  contacts.reserve(w.contacts.count());
  for (Index slot = 0; slot < w.contacts.count(); ++slot)
    contacts.push_back({w.contacts.pair(slot), w.contacts.extras(slot), w.contacts.manifold(slot)});
  archive(contacts);
  if (!building(archive)) return;
  const auto is_enabled = [&](Index shape) {
    return w.shapes.slots().alive(shape) && w.bodies[w.shapes.body(shape)].flags.enabled;
  };
  for (const auto& [saved, extras, manifold] : contacts) {
    if (!is_enabled(saved.shape_a) || !is_enabled(saved.shape_b) || saved.point_count > 2 ||
        !w.filter.may_collide(saved.shape_a, saved.shape_b))
      return archive.fail("a contact is between shapes that cannot meet");
    const Index slot = w.contacts.add(saved.shape_a, saved.shape_b);
    ContactPair& pair = w.contacts.edit_pair(slot);
    set_flag(pair, lasting_flags, false);
    pair.flags |= saved.flags & lasting_flags;
    const bool leans = w.bodies[pair.body_b].flags.controlled && !has(pair, PairFlag::sensor);
    pair.point_count = has(pair, PairFlag::solid) || leans ? saved.point_count : 0;
    w.contacts.edit_manifold(slot) = manifold;
    w.contacts.set_surface(slot, extras.surface_speed, extras.rolling_resistance);
    w.contacts.set_impact(slot, extras.approach_speed, extras.normal_impulse);
  }
}

std::vector<std::vector<Index>> sleeping_islands(const Bodies& bodies, const Sleep& sleep) {
  std::vector<std::vector<Index>> islands;
  std::vector<bool> listed(bodies.slots().end());
  bodies.slots().for_each([&](Index first) {
    if (sleep.next_asleep(first) == none || listed[first]) return;
    islands.emplace_back();
    for (Index body = first; !listed[body]; body = sleep.next_asleep(body)) {
      listed[body] = true;
      islands.back().push_back(body);
    }
  });
  return islands;
}

void archive_sleep(Archive& archive, WorldImpl& w) {
  std::vector<std::vector<Index>> islands = sleeping_islands(w.bodies, w.sleep);
  std::vector<Index> awake(w.bodies.awake().begin(), w.bodies.awake().end());
  Index active = w.contacts.active_count();
  archive(islands, awake, active);
  if (!building(archive)) return;
  const auto is_awake = [&](Index body) {
    return w.bodies.slots().alive(body) && w.bodies.is_awake(body);
  };
  for (const std::vector<Index>& island : islands) {
    for (const Index body : island) {
      if (!is_awake(body)) return archive.fail("a body is asleep that cannot be");
      w.bodies.remove_awake(body);
    }
    w.sleep.add_ring(island);
  }
  if (awake.size() != w.bodies.awake().size() || !std::ranges::all_of(awake, is_awake) ||
      active > w.contacts.active_count())
    return archive.fail("the list of awake bodies is wrong");
  for (Index slot = active; slot < w.contacts.count(); ++slot) {
    if (w.contacts.has_awake_body(slot)) return archive.fail("an awake body's contact is asleep");
  }
  w.bodies.reorder_awake(awake);
  w.contacts.set_active_count(active);
}

void archive_body_cache(Archive& archive, WorldImpl& w, Index body) {
  BodyState state = w.bodies[body];
  BodyRecord record = w.bodies.record(body);
  EffortMemory effort = w.bodies.effort(body);
  RestMemory rest = w.bodies.rest(body);
  std::uint8_t crowded = w.bodies.crowded_steps(body);
  std::uint8_t creep = w.bodies.creep(body);
  std::vector<Index> contacts, joints;
  w.contacts.for_each_of(body, [&](Index slot, Index) { contacts.push_back(slot); });
  w.joints.for_each_of(body, [&](Index joint, Index) { joints.push_back(joint); });
  SavedFields fields(caches);
  fields.add(state).add(state.flags).add(record);
  fields(effort, BodyPlaces::effort);
  fields(rest, BodyPlaces::rest);
  fields(crowded, BodyPlaces::crowded);
  fields(creep, BodyPlaces::creep);
  fields(contacts, BodyPlaces::contacts);
  fields(joints, BodyPlaces::joints);
  fields.archive(archive);
  if (!building(archive)) return;

  const auto highest = [](HeldLevel held) { return std::max(held.level, held.calm_level); };
  Check check("a body");
  check.place("center", state.center, max_saved_coordinate)
      .within("local center", state.local_center, max_saved_length)
      .non_negative("inverse mass", state.inverse_mass)
      .non_negative("inverse inertia", state.inverse_inertia)
      .that((state.inverse_mass > 0) == w.bodies.is_dynamic(body),
            "its mass does not suit its type")
      .non_negative("greatest extent", state.max_extent)
      .positive("least extent", state.min_extent)
      .within("last displacement", state.delta_position, max_saved_length)
      .finite("last turn", state.delta_angle)
      .non_negative("peak load", effort.peak_load)
      .within("lack", effort.lack, 0, top_level + 1)
      .within("unrest", effort.unrest, 0, 2)
      .count("contacts' level", highest(effort.contacts), 0, top_level)
      .count("swing's level", highest(effort.swing), 0, top_level)
      .count("joints' level", highest(effort.joints), 0, top_joint_level);
  if (!archive.check(check.error())) return;
  w.bodies.edit(body) = state;
  w.bodies.edit_record(body) = record;
  w.bodies.edit_effort(body) = effort;
  w.bodies.make_room_for_rest();
  w.bodies.edit_rest(body) = rest;
  w.bodies.set_crowded_steps(body, w.bodies.is_dynamic(body) ? crowded : 0);
  w.bodies.set_creep(body, creep);
  // Bringing each to the front, last first, leaves a list in the saved order.
  for (const Index slot : contacts | ranges::views::reverse) {
    if (slot < w.contacts.count()) w.contacts.bring_to_front(slot, body);
  }
  for (const Index joint : joints | ranges::views::reverse) {
    if (w.joints.slots().alive(joint)) w.joints.bring_to_front(joint, body);
  }
}

void archive_shape_cache(Archive& archive, BroadPhase& broad_phase, Index shape) {
  Proxy proxy = broad_phase.proxy(shape);
  SavedFields(caches).add(proxy).archive(archive);
  Check check("a shape's box");
  check.within("min", proxy.box.min, max_saved_coordinate)
      .within("max.x", proxy.box.max.x, proxy.box.min.x, max_saved_coordinate)
      .within("max.y", proxy.box.max.y, proxy.box.min.y, max_saved_coordinate);
  if (building(archive) && archive.check(check.error())) broad_phase.put(shape, proxy);
}

void archive_joint_cache(Archive& archive, Joints& joints, Index joint) {
  JointRecord record = joints[joint];
  SavedFields(caches).add(record).archive(archive);
  if (building(archive)) joints.edit(joint) = record;
}

}  // namespace

void archive_world_caches(Archive& archive) {
  const StandardFloats floats;
  WorldImpl& w = Access::impl_of(archive.world());
  if (archive.loading() && (w.contacts.count() > 0 || w.sleep.count() > 0))
    archive.fail("a world's caches can be read only straight after its description");
  if (archive.error()) return;
  archive_contacts(archive, w);
  archive_sleep(archive, w);
  archive_each(archive, w.bodies.slots(),
               [&](Index body) { archive_body_cache(archive, w, body); });
  archive_each(archive, w.shapes.slots(),
               [&](Index shape) { archive_shape_cache(archive, w.broad_phase, shape); });
  archive_each(archive, w.joints.slots(),
               [&](Index joint) { archive_joint_cache(archive, w.joints, joint); });
  std::vector<Index> queued(w.broad_phase.move_buffer().begin(), w.broad_phase.move_buffer().end());
  std::vector<Index> displaced(w.joints.displaced().begin(), w.joints.displaced().end());
  PrecisePoint origin = w.broad_phase.origin();
  archive(queued, displaced, origin);
  if (building(archive) &&
      archive.check(Check("the boxes").place("origin", origin, max_saved_coordinate).error())) {
    w.broad_phase.set_origin(origin);
    w.broad_phase.set_move_buffer(std::move(queued));
    w.joints.set_displaced(std::move(displaced));
  }
  if (archive.loading() && archive.error()) reset_simulation(w);
}

}  // namespace jounce
