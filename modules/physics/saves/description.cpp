// The description of a world in a save: all that a later release needs to build it again.
module;
#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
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

void archive_settings(Archive& archive, WorldImpl& s) {
  WorldDef d = s.settings;
  Vec2 gravity = d.gravity;
  archive(gravity, d.units_per_meter, d.step_rate, d.substeps, d.allow_sleep, d.continuous);
  archive(d.sleep_speed, d.sleep_spin, d.sleep_time, d.contact_hertz, d.contact_damping_ratio,
          d.max_push_speed);
  archive(d.bounce_threshold, d.hit_threshold, d.max_speed, d.friction_mixing,
          d.restitution_mixing);
  d.gravity = gravity;
  if (building(archive) && archive.check(validate(d))) apply_settings(s, d);
}

void archive_slots(Archive& archive, Slots& slots) {
  std::vector<std::uint32_t> generations(slots.end());
  for (Index i = 0; i < slots.end(); ++i) generations[i] = slots.generation(i);
  std::vector<Index> free(slots.free().begin(), slots.free().end());
  archive.record([&] { archive(generations, free); });
  if (!building(archive)) return;
  slots = Slots();
  if (!slots.assign(generations, free)) archive.fail("a list of free handles is wrong");
}

void archive_freedom(Archive& archive, Freedom& f) {
  archive.record([&] { archive(f.spring, f.spring_max, f.motor, f.limit); });
}

void archive_joint(Archive& archive, WorldImpl& s, Index joint) {
  JointRecord j = archive.loading() ? JointRecord() : s.joints[joint];
  JointLink link = archive.loading() ? JointLink() : s.joint_links[joint];
  archive(j.type, link.body, link.collide, j.anchor_a, j.anchor_b, j.strength, j.user_data);
  archive(j.parts, j.limited, j.soft_point, j.point_spring, j.point_max, j.reference, j.turn_ratio);
  archive_freedom(archive, j.turn);
  archive(j.slide_kind, j.axis, j.slide_ratio, j.length, j.pulley_a, j.pulley_b, j.rack_origin);
  archive_freedom(archive, j.slide);
  if (!building(archive)) return;
  const auto [a, b] = link.body;
  Check check("a joint");
  check.count("type", static_cast<int>(j.type), 0, static_cast<int>(JointType::pulley))
      .count("its slide", static_cast<int>(j.slide_kind), 0, static_cast<int>(kernel::Slide::rack))
      .count("its parts", j.parts, 0, 2 * kernel::pulley - 1)
      .that((a == ground || is_live(s.body_slots, a)) && is_live(s.body_slots, b) && a != b,
            "its bodies are unknown, or the same")
      .that(j.turn.limit.lower <= j.turn.limit.upper && j.slide.limit.lower <= j.slide.limit.upper,
            "a limit's bounds are the wrong way round");
  if (!archive.check(check.error())) return;
  link.welded = j.type == JointType::weld;
  s.joints.put(joint, j);
  s.joint_links.put(joint, link);
  for (const Index end : {0U, 1U}) {
    link_in(s.joint_links, s.bodies.edit(link.body[end]).joints, 2 * joint + end);
    s.motions.edit(link.body[end]).jointed = true;
  }
}

void size_tables(Archive& archive, WorldImpl& s) {
  const Slots& bodies = s.body_slots;
  if (bodies.end() == 0 || bodies.alive(ground) || std::ranges::count(bodies.free(), ground) > 0)
    return archive.fail("the first body's handle is not reserved");
  s.motions.grow(bodies.end());
  s.bodies.grow(bodies.end());
  for (Index body = 0; body < bodies.end(); ++body) s.awake_slot.put(body, none);
  s.proxies.grow(s.shape_slots.end());
  s.shapes.grow(s.shape_slots.end());
  s.joints.grow(s.joint_slots.end());
  s.joint_links.grow(s.joint_slots.end());
  s.grids.grow(s.grid_slots.end());
}

}  // namespace

void archive_world(Archive& archive) {
  if (archive.error()) return;
  WorldImpl& s = Access::state_of(archive.world());
  if (archive.loading()) reset_simulation(s);
  archive.record([&] { archive_settings(archive, s); });
  archive(s.step);
  for (Slots* slots : {&s.body_slots, &s.shape_slots, &s.joint_slots, &s.grid_slots})
    archive_slots(archive, *slots);
  if (building(archive)) size_tables(archive, s);

  archive_each(archive, s.body_slots, [&](Index body) { archive_body(archive, s, body); });
  if (building(archive)) {
    s.shape_slots.for_each([&](Index shape) {
      if (s.proxies[shape].body == none) archive.fail("a shape is on no body");
    });
  }
  archive_each(archive, s.joint_slots, [&](Index joint) { archive_joint(archive, s, joint); });
  archive_each(archive, s.grid_slots, [&](Index grid) { archive_grid(archive, s, grid); });
  archive(s.pending, s.events, s.moved);
  if (archive.loading() && archive.error())
    reset_simulation(s);  // what is half built is not safe to use
}

}  // namespace jounce
