// What a save holds beyond the description, so that the same revision of the simulation goes on
// bit for bit: contacts, sleep, warm starts, and the order of every list.
module;
#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :saves;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

constexpr std::uint16_t lasting_flags = PairFlag::touching | PairFlag::dropping;

struct SavedContact {
  void archive(Archive& archive) {
    Patch& p = patch;
    archive(shape_a, shape_b, flags, points);
    archive(p.normal_x, p.normal_y, p.gap_1, p.gap_2, p.arm_a1, p.arm_b1, p.arm_a2, p.arm_b2);
    archive(p.depth_a, p.depth_b, p.friction, p.restitution, p.surface_speed, p.rolling);
    archive(p.force_1, p.force_2, p.friction_force, p.rolling_torque, p.approach, p.impulse);
  }

  Index shape_a = none, shape_b = none;
  std::uint16_t flags = 0;
  std::uint8_t points = 0;
  Patch patch{};
};

bool is_enabled_shape(const WorldImpl& s, Index shape) {
  return is_live(s.shape_slots, shape) && s.motions[s.proxies[shape].body].enabled;
}

void archive_contacts(Archive& archive, WorldImpl& s) {
  std::vector<SavedContact> contacts;
  contacts.reserve(s.pairs.size());
  for (Index slot = 0; slot < size_of(s.pairs); ++slot) {
    const Pair& pair = s.pairs[slot];
    contacts.push_back({pair.shape_a, pair.shape_b, pair.flags, pair.points, s.patches[slot]});
  }
  archive(contacts);
  if (!building(archive)) return;
  for (const SavedContact& c : contacts) {
    if (!is_enabled_shape(s, c.shape_a) || !is_enabled_shape(s, c.shape_b) || c.points > 2 ||
        !may_meet(s, c.shape_a, c.shape_b))
      return archive.fail("a contact is between shapes that cannot meet");
    create_contact(s, c.shape_a, c.shape_b);
    Pair& pair = s.pairs.back();
    pair.flags |= c.flags & lasting_flags;
    pair.points = has(pair, PairFlag::solid) ? c.points : 0;
    s.patches.back() = c.patch;
  }
}

void archive_sleep(Archive& archive, WorldImpl& s) {
  std::vector<std::vector<Index>> islands;
  std::vector<bool> listed(s.body_slots.end());
  s.body_slots.for_each([&](Index first) {
    if (s.bodies[first].next_asleep == none || listed[first]) return;
    islands.emplace_back();
    for (Index body = first; !listed[body]; body = s.bodies[body].next_asleep) {
      listed[body] = true;
      islands.back().push_back(body);
    }
  });
  std::vector<Index> awake = s.awake;
  Index active = s.active;
  archive(islands, awake, active);
  if (!building(archive)) return;
  const auto is_up = [&](Index body) { return is_live(s.body_slots, body) && s.is_awake(body); };
  for (const std::vector<Index>& island : islands) {
    for (std::size_t i = 0; i < island.size(); ++i) {
      if (!is_up(island[i])) return archive.fail("a body is asleep that cannot be");
      set_awake(s, island[i], false);
      s.bodies.edit(island[i]).next_asleep = island[(i + 1) % island.size()];
      ++s.sleeping_count;
    }
  }
  if (awake.size() != s.awake.size() || !std::ranges::all_of(awake, is_up) || active > s.active)
    return archive.fail("the list of awake bodies is wrong");
  for (Index slot = 0; slot < size_of(awake); ++slot) {
    const Index from = s.awake_slot[awake[slot]];
    std::swap(s.awake_slot.edit(awake[slot]), s.awake_slot.edit(s.awake[slot]));
    std::swap(s.awake[slot], s.awake[from]);
  }
  s.active = active;
}

/// Puts a body's list in the saved order, by bringing each entry to the front, last first.
template <class Link>
void reorder(Table<Link>& links, LinkList& list, std::span<const Index> order,
             FunctionRef<Index(Index)> key_of) {
  for (std::size_t i = order.size(); i-- > 0;) {
    const Index key = key_of(order[i]);
    if (key == none) continue;
    link_out(links, list, key);
    link_in(links, list, key);
  }
}

void archive_body_cache(Archive& archive, WorldImpl& s, Index body) {
  Motion m = s.motions[body];
  MassProperties from_shapes = s.bodies[body].from_shapes;
  bool looks_ahead = m.looks_ahead;
  bool squeezed = m.squeezed;
  std::vector<Index> contacts, joints;
  s.for_each_contact(body, [&](Index slot, Index) { contacts.push_back(slot); });
  s.for_each_joint(body, [&](Index joint, Index) { joints.push_back(joint); });
  archive(m.center, m.local_center, m.inverse_mass, m.inverse_inertia, from_shapes, m.reach,
          m.thickness);
  archive(m.idle_time, m.travel, m.turn, m.level, looks_ahead, squeezed, contacts, joints);
  if (!building(archive)) return;
  Check check("a body");
  check.within("center", m.center, 1e11f)
      .within("local center", m.local_center, 1e11f)
      .non_negative("inverse mass", m.inverse_mass)
      .non_negative("inverse inertia", m.inverse_inertia)
      .that((m.inverse_mass > 0) == s.is_dynamic(body), "its mass does not suit its type")
      .non_negative("reach", m.reach)
      .positive("thickness", m.thickness)
      .within("travel", m.travel, 1e11f)
      .finite("turn", m.turn)
      .count("level", m.level, 0, effort_of_level.size() - 1);
  if (!archive.check(check.error())) return;
  m.looks_ahead = looks_ahead;
  m.squeezed = squeezed;
  s.motions.edit(body) = m;
  BodyRecord& record = s.bodies.edit(body);
  record.from_shapes = from_shapes;
  const auto key = [&](Index link, Index a, Index b) {
    return a == body ? 2 * link : b == body ? 2 * link + 1 : none;
  };
  reorder(s.contact_links, record.contacts, contacts, [&](Index slot) {
    if (slot >= s.pairs.size()) return none;
    return key(s.pairs[slot].link, s.pairs[slot].body_a, s.pairs[slot].body_b);
  });
  reorder(s.joint_links, record.joints, joints, [&](Index joint) {
    if (!is_live(s.joint_slots, joint)) return none;
    return key(joint, s.joint_links[joint].body[0], s.joint_links[joint].body[1]);
  });
}

void archive_shape_cache(Archive& archive, WorldImpl& s, Index shape) {
  Aabb box = s.proxies[shape].box;
  bool fresh = s.shapes[shape].fresh;
  archive(box, fresh);
  if (!building(archive) || !archive.check(Check("a shape").region("its box", box).error())) return;
  s.proxies.edit(shape).box = box;
  s.shapes.edit(shape).fresh = fresh;
}

void archive_joint_cache(Archive& archive, WorldImpl& s, Index joint) {
  JointRecord j = s.joints[joint];
  archive(j.point_force, j.side_force, j.force, j.torque);
  for (Freedom* f : {&j.turn, &j.slide}) archive(f->spring_force, f->motor_force, f->limit_force);
  if (building(archive)) s.joints.edit(joint) = j;
}

}  // namespace

void archive_world_caches(Archive& archive) {
  if (archive.error()) return;
  WorldImpl& s = Access::state_of(archive.world());
  archive_contacts(archive, s);
  archive_sleep(archive, s);
  archive_each(archive, s.body_slots, [&](Index body) { archive_body_cache(archive, s, body); });
  archive_each(archive, s.shape_slots,
               [&](Index shape) { archive_shape_cache(archive, s, shape); });
  archive_each(archive, s.joint_slots,
               [&](Index joint) { archive_joint_cache(archive, s, joint); });
  archive(s.fresh_shapes);
  std::erase_if(s.fresh_shapes, [&](Index shape) { return shape >= s.shape_slots.end(); });
  if (archive.loading() && archive.error()) reset_simulation(s);
}

}  // namespace jounce
