// The life of a body, and of its joints.
module;
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :contact_record;
import :edits;
import :joint_record;
import :mass;
import :projection;
import :table;
import :world_impl;

namespace jounce {
namespace {

void allow_collision(WorldImpl& w, Index a, Index b) {
  w.broad_phase.refresh_body(w.bodies[a].type > w.bodies[b].type ? a : b);
}

/// Makes the gears that a body is part of, or carries, hold from where it has been put.
void remesh_gears(WorldImpl& w, Index body) {
  const auto remesh = [&](Index joint) {
    if (w.joints[joint].type == JointType::gear)
      reset_reference(w.joints.edit(joint), w.joints.bodies_of(joint, w.bodies));
  };
  w.joints.for_each_of(body, [&](Index joint, Index) { remesh(joint); });
  w.joints.for_each_carried_by(body, remesh);
}

}  // namespace

Index create_body(WorldImpl& w, const BodyDef& def) {
  const bool moves = def.type != BodyType::fixed && !def.sleeping;
  const Index body =
      w.bodies.add({.center = def.origin + def.position,
                    .rotation = Rotation::from_angle(def.angle),
                    .velocity = moves ? def.velocity : Vec2{},
                    .angular_velocity = moves && !def.fixed_rotation ? def.angular_velocity : 0,
                    .angle = def.angle,
                    .linear_damping = def.linear_damping,
                    .angular_damping = def.angular_damping,
                    .gravity_scale = def.gravity_scale,
                    .min_extent = unlimited,
                    .touch_distance = def.touch_distance,
                    .care = def.care,
                    .type = def.type,
                    .axis_lock = def.axis_lock,
                    .dominance = static_cast<std::int8_t>(def.dominance),
                    .flags = {.enabled = def.enabled,

                              .allow_sleep = def.allow_sleep,
                              .depenetrating = def.resolve_overlaps}},
                   {.user_data = def.user_data,
                    .given_mass = {.mass = def.mass.value_or(0)},
                    .mass_source = def.mass ? MassSource::scaled_shapes : MassSource::shapes,
                    .fixed_rotation = def.fixed_rotation,
                    .bullet = def.bullet});
  w.bodies.redirect(body, w.bodies[body].velocity, w.bodies[body].angular_velocity);
  w.labels.set_name(body, def.name);
  update_mass(w.shapes, w.bodies, body);
  if (def.enabled)
    enter_simulation(w, body, def.sleeping && def.allow_sleep && w.tuning.settings.allow_sleep);
  w.events.raise(BodyAdded{w.bodies.handle(body)});
  return body;
}

void destroy_body(WorldImpl& w, Index body) {
  if (w.bodies[body].flags.enabled) leave_simulation(w, body);
  w.bodies.edit(body).flags.enabled = false;
  w.joints.for_each_of(body, [&](Index joint, Index) { destroy_joint(w, joint); });
  w.joints.for_each_carried_by(body, [&](Index joint) { destroy_joint(w, joint); });
  for (const Index grid : w.grids.on(body)) destroy_grid(w, grid);
  w.shapes.for_each_of(body, [&](Index shape) { destroy_shape(w, shape); });
  w.labels.clear(body);
  w.events.raise(BodyRemoved{w.bodies.handle(body)});
  w.bodies.remove(body);
}

void enter_simulation(WorldImpl& w, Index body, bool asleep) {
  if (w.bodies[body].type != BodyType::fixed) {
    w.bodies.edit(body).sleep_time = 0;
    if (asleep) {
      w.sleep.add_ring({&body, 1});
    } else {
      w.bodies.add_awake(body);
    }
  }
  w.joints.note_changed(body);
  w.broad_phase.refresh_body(body);
  w.sleep.wake_neighbours(body);
}

void leave_simulation(WorldImpl& w, Index body) {
  // Its island is woken so that it can leave, but it has not woken as far as anyone is to know.
  const std::size_t own_event = w.events.pending().size();
  w.sleep.wake(body);
  if (own_event < w.events.pending().size()) w.events.retract(own_event);

  w.sleep.wake_neighbours(body);
  w.contacts.for_each_of(body, [&](Index slot, Index) { w.contacts.remove(slot, w.events); });
  if (w.bodies.is_awake(body)) w.bodies.remove_awake(body);
  w.joints.note_changed(body);
  w.broad_phase.reclassify_body(body);
  BodyState& state = w.bodies.edit(body);
  state.delta_position = state.force = {};
  state.delta_angle = state.torque = 0;
  state.flags.pushed = false;
  w.bodies.set_crowded_steps(body, 0);
}

void change_type(WorldImpl& w, Index body, BodyType type, float controlled_mass) {
  BodyState& state = w.bodies.edit(body);
  if (state.flags.enabled) leave_simulation(w, body);
  w.bodies.edit_record(body).controlled_mass = controlled_mass;
  state.flags.controlled = controlled_mass > 0;
  state.type = state.flags.controlled ? BodyType::dynamic : type;
  state.flags.has_target = false;
  if (type == BodyType::fixed) {
    state.velocity = {};
    state.angular_velocity = 0;
    w.bodies.set_creep(body, 0);
  }
  recompute_mass(w.tuning, w.shapes, w.bodies, body);
  w.bodies.redirect(body, state.velocity, state.angular_velocity);
  if (state.flags.enabled) enter_simulation(w, body, false);
}

void shift_body(WorldImpl& w, Index body, Vec2 offset) {
  BodyState& state = w.bodies.edit(body);
  displace(state, offset, 0);
  w.bodies.disturb(body);
  if (w.bodies.is_awake(body)) state.delta_position += offset;
  w.joints.note_displaced(body);
  if (state.flags.enabled) w.broad_phase.cover(body);
}

void teleport_body(WorldImpl& w, Index body, PrecisePoint position, double angle) {
  // Whole turns in the new angle must not wind up its joints.
  constexpr double turn = 2 * std::numbers::pi;
  BodyState& state = w.bodies.edit(body);
  const double whole_turns = std::floor((angle - state.angle) / turn + 0.5) * turn;
  set_pose(state, position, angle);
  state.delta_position = {};
  state.delta_angle = 0;
  w.bodies.set_crowded_steps(body, 0);
  w.joints.for_each_of(body, [&](Index joint, Index) {
    JointRecord& record = w.joints.edit(joint);
    if (record.type != JointType::gear)
      record.reference_angle += w.joints.edge(joint).body[1] == body ? whole_turns : -whole_turns;
  });
  remesh_gears(w, body);
  w.joints.note_displaced(body);
  if (!state.flags.enabled) return;
  w.sleep.wake(body);
  w.sleep.wake_neighbours(body);
  w.broad_phase.refresh_body(body);
}

void reset_pre_solve(WorldImpl& w) {
  std::vector<Index> bodies;
  for (Index slot = 0; slot < w.contacts.count(); ++slot) {
    if (!has(w.contacts.pair(slot), PairFlag::pre_solve)) continue;
    w.contacts.update_materials(slot);
    bodies.push_back(w.contacts.pair(slot).body_b);
  }
  for (const Index body : bodies) w.sleep.wake(body);
}

void close_opened_joints(WorldImpl& w) {
  for (const Index body : w.joints.displaced()) {
    if (!w.bodies.slots().alive(body) || !w.bodies[body].flags.enabled) continue;
    for (const Index moved : w.projector.close_joints_at(w.tuning, w.joints, w.bodies, body)) {
      w.sleep.wake(moved);
      w.sleep.wake_neighbours(moved);
      w.broad_phase.refresh_body(moved);
      remesh_gears(w, moved);
      excuse_gaps(w.joints, w.bodies, moved);
    }
    excuse_gaps(w.joints, w.bodies, body);
  }
  w.joints.clear_displaced();
}

Index create_joint(WorldImpl& w, const JointDef& def) {
  const JointEdge edge = edge_of(def);
  const Index joint = w.joints.add(
      edge,
      assemble(def, {w.bodies[edge.body[0]], w.bodies[edge.body[1]], w.bodies[edge.carrier]}));
  w.sleep.wake(edge.carrier);
  for (const Index body : edge.body) w.sleep.wake(body);
  if (!edge.collide) refilter_joint(w, joint);
  return joint;
}

void destroy_joint(WorldImpl& w, Index joint) {
  const JointEdge edge = w.joints.edge(joint);
  const auto [a, b] = edge.body;
  w.joints.remove(joint);
  for (const Index body : edge.body) w.sleep.wake(body);
  if (!edge.collide && w.bodies[a].flags.enabled && w.bodies[b].flags.enabled)
    allow_collision(w, a, b);
}

void rejoin(WorldImpl& w, Index joint, const JointEdge& edge) {
  const JointEdge old = w.joints.edge(joint);
  const auto [a, b] = old.body;
  const JointBodies from = w.joints.bodies_of(joint, w.bodies);
  const JointBodies to{w.bodies[edge.body[0]], w.bodies[edge.body[1]], w.bodies[edge.carrier]};
  const auto carry = [](Vec2& direction, const BodyState& before, const BodyState& after) {
    if (&before != &after)
      direction = normalize(inverse(after.rotation) * (before.rotation * direction));
  };
  JointRecord j = w.joints[joint];
  if (j.type == JointType::gear || j.type == JointType::friction) {
    j.anchor_a = to.a.local_center;
    j.anchor_b = to.b.local_center;
  } else {
    if (edge.body[0] != a) set_anchor_a(j, anchor_at(to.a, anchor_on_a(j, from.a)));
    if (edge.body[1] != b) set_anchor_b(j, anchor_at(to.b, anchor_on_b(j, from.b)));
  }
  carry(j.spring_line_a, from.a, to.a);
  carry(j.spring_line_b, from.b, to.b);
  if (j.type == JointType::gear) {
    carry(j.axis, from.carrier, to.carrier);
    reset_reference(j, to);
  } else {
    carry(j.axis, from.a, to.a);
    j.reference_angle += (to.b.angle - from.b.angle) - (to.a.angle - from.a.angle);
  }
  w.joints.replace(joint, edge, j);

  for (const Index body : {a, b, old.carrier, edge.body[0], edge.body[1], edge.carrier})
    w.sleep.wake(body);
  if (edge.collide || edge.body == old.body) return;
  if (w.bodies[a].flags.enabled && w.bodies[b].flags.enabled) allow_collision(w, a, b);
  refilter_joint(w, joint);
}

void refilter_joint(WorldImpl& w, Index joint) {
  const auto [a, b] = w.joints.edge(joint).body;
  if (w.joints.edge(joint).collide) return allow_collision(w, a, b);
  const Index fewer = w.contacts.count_of(a) < w.contacts.count_of(b) ? a : b;
  w.contacts.for_each_of(fewer, [&](Index slot, Index) {
    const ContactPair& pair = w.contacts.pair(slot);
    if (!w.filter.may_collide(pair.shape_a, pair.shape_b)) w.contacts.remove(slot, w.events);
  });
}

}  // namespace jounce
