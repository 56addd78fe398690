// The hash of a simulation: field by field, so that padding and addresses stay out of it.
module;
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.fields;
import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

void add_settings(Hasher& h, const WorldDef& d) {
  h.add(Vec2{d.gravity}, d.units_per_meter, d.step_rate, d.substeps, d.allow_sleep, d.continuous);
  h.add(d.sleep_speed, d.sleep_spin, d.sleep_time, d.contact_hertz, d.contact_damping_ratio,
        d.max_push_speed);
  h.add(d.bounce_threshold, d.hit_threshold, d.max_speed, d.friction_mixing, d.restitution_mixing);
}

void add_slots(Hasher& h, const Slots& slots) {
  for (Index i = 0; i < slots.end(); ++i) h.add(slots.generation(i));
  for (const Index i : slots.free()) h.add(i);
}

void add_body(Hasher& h, const WorldImpl& s, Index body) {
  const Motion& m = s.motions[body];
  h.add(m.pose.position, m.angle, m.center, m.local_center, m.velocity, m.spin, m.force, m.torque);
  h.add(m.inverse_mass, m.inverse_inertia, m.idle_time, m.linear_damping, m.angular_damping,
        m.gravity_scale);
  h.add(m.reach, m.thickness, m.touch_distance, m.type, m.level, m.first_shape, s.awake_slot[body]);
  h.add(bool{m.enabled}, bool{m.bullet}, bool{m.allow_sleep}, bool{m.arriving}, bool{m.arrived},
        bool{m.settling});
  const BodyRecord& r = s.bodies[body];
  s.for_each_contact(body, [&](Index slot, Index) { h.add(slot); });
  s.for_each_tag(body, [&](std::string_view tag) { fields::hash_value(h, tag); });
  h.add(r.joints.first, r.next_asleep, r.user_data, r.mass_source, r.given.mass, r.given.inertia,
        r.fixed_rotation);
}

void add_shape_record(Hasher& h, const ShapeRecord& r) {
  h.add(r.filter.category, r.filter.mask, r.filter.group, r.user_data, r.density, r.solid_side);
  h.add(r.material.friction, r.material.restitution, r.material.rolling_resistance,
        r.material.surface_speed, r.material.id);
  h.add(bool{r.sensor}, bool{r.one_way}, bool{r.one_sided}, bool{r.pre_solve}, bool{r.fresh});
}

void add_core(Hasher& h, ConvexView convex) {
  h.add(convex.radius);
  for (const Corner& corner : convex.corners) h.add(corner.point);
}

void add_contact(Hasher& h, const Pair& pair, const Patch& p) {
  h.add(pair.shape_a, pair.shape_b, pair.flags, pair.points);
  if (pair.points == 0) return;
  h.add(p.normal_x, p.normal_y, p.arm_b1, p.arm_b2, p.force_1, p.force_2, p.friction_force,
        p.rolling_torque);
}

void add_freedom(Hasher& h, const Freedom& f) {
  h.add(f.spring.hertz, f.spring.damping_ratio, f.spring.target, f.spring_max, f.motor.speed,
        f.motor.max_force);
  h.add(f.limit.lower, f.limit.upper, f.spring_force, f.motor_force, f.limit_force);
}

void add_joint(Hasher& h, const JointLink& link, const JointRecord& j) {
  h.add(link.body[0], link.body[1], link.collide, j.type, j.parts, j.soft_point, j.anchor_a,
        j.anchor_b, j.point_force, j.point_max);
  h.add(j.strength.force, j.strength.torque, j.reference, j.turn_ratio, j.point_spring.hertz,
        j.point_spring.damping_ratio);
  h.add(j.axis, j.slide_ratio, j.length, j.side_force, j.pulley_a, j.pulley_b, j.rack_origin,
        j.user_data);
  add_freedom(h, j.turn);
  add_freedom(h, j.slide);
}

void add_grid(Hasher& h, const WorldImpl& s, const GridRecord& grid) {
  h.add(grid.body, grid.columns, grid.rows, grid.cell_size, grid.origin);
  for (const GridCell& cell :
       s.cells.span(grid.first_cell, static_cast<Index>(grid.columns * grid.rows)))
    h.add(cell.tile);
  for (const TileKind& kind : s.tile_kinds.span(grid.first_kind, grid.kind_count)) {
    add_shape_record(h, kind.shape);
    if (kind.core != none) add_core(h, s.core_view(kind.core));
  }
}

}  // namespace

std::uint64_t hash_simulation(const WorldImpl& s) {
  Hasher h;
  h.add(s.step, s.active, std::uint64_t{s.pending.size()});
  add_settings(h, s.settings);
  for (const Slots* slots : {&s.body_slots, &s.shape_slots, &s.joint_slots, &s.grid_slots})
    add_slots(h, *slots);
  s.body_slots.for_each([&](Index body) { add_body(h, s, body); });
  s.shape_slots.for_each([&](Index shape) {
    h.add(s.proxies[shape].body, s.proxies[shape].box.min, s.proxies[shape].box.max);
    add_shape_record(h, s.shapes[shape]);
    add_core(h, s.convex(shape));
  });
  for (Index slot = 0; slot < size_of(s.pairs); ++slot)
    add_contact(h, s.pairs[slot], s.patches[slot]);
  s.joint_slots.for_each([&](Index joint) { add_joint(h, s.joint_links[joint], s.joints[joint]); });
  s.grid_slots.for_each([&](Index grid) { add_grid(h, s, s.grids[grid]); });
  for (const Event& event : s.pending) h.add(std::uint64_t{event.index()});
  return h.value();
}

}  // namespace jounce
