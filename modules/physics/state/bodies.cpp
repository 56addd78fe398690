// The life of a body.
module;
#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>
#include <string_view>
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

Index create_body(WorldImpl& s, const BodyDef& def) {
  const Index body = s.body_slots.acquire();
  const bool moves = def.type != BodyType::fixed && !def.sleeping;
  s.motions.put(body, {.pose = {def.position, Rotation::from_angle(def.angle)},
                       .center = def.position,
                       .velocity = moves ? def.velocity : Vec2{},
                       .spin = moves && !def.fixed_rotation ? def.angular_velocity : 0,
                       .angle = def.angle,
                       .linear_damping = def.linear_damping,
                       .angular_damping = def.angular_damping,
                       .gravity_scale = def.gravity_scale,
                       .thickness = unlimited,
                       .touch_distance = def.touch_distance,
                       .type = def.type,
                       .enabled = def.enabled,
                       .bullet = def.bullet,
                       .allow_sleep = def.allow_sleep,
                       .settling = def.resolve_overlaps});
  s.bodies.put(body, {.given = {.mass = def.mass.value_or(0)},
                      .user_data = def.user_data,
                      .mass_source = def.mass ? MassSource::scaled_shapes : MassSource::shapes,
                      .fixed_rotation = def.fixed_rotation});
  s.awake_slot.put(body, none);
  name_body(s, body, def.name);
  update_mass(s, body);
  if (def.enabled) admit_body(s, body, def.sleeping && def.allow_sleep && s.settings.allow_sleep);
  s.pending.emplace_back(BodyAdded{body_handle(s, body)});
  return body;
}

void destroy_body(WorldImpl& s, Index body) {
  if (s.motions[body].enabled) withdraw_body(s, body);
  s.motions.edit(body).enabled = false;
  s.for_each_joint(body, [&](Index joint, Index) { destroy_joint(s, joint); });
  if (s.bodies[body].tiled) {
    s.grid_slots.for_each([&](Index grid) {
      if (s.grids[grid].body == body) destroy_grid(s, grid);
    });
  }
  s.for_each_shape(body, [&](Index shape) { destroy_shape(s, shape); });
  untag_body(s, body, std::nullopt);
  s.pending.emplace_back(BodyRemoved{body_handle(s, body)});
  s.body_slots.release(body);
}

void name_body(WorldImpl& s, Index body, std::string_view name) {
  if (name.empty() && body >= s.names.size()) return;
  Name stored{};
  std::ranges::copy(name, stored.begin());
  s.names.put(body, stored);
}

void admit_body(WorldImpl& s, Index body, bool asleep) {
  if (s.motions[body].type != BodyType::fixed) {
    s.motions.edit(body).idle_time = 0;
    if (asleep) {
      s.bodies.edit(body).next_asleep = body;
      ++s.sleeping_count;
    } else {
      set_awake(s, body, true);
    }
  }
  refresh_shapes(s, body);
  wake_neighbours(s, body);
}

void withdraw_body(WorldImpl& s, Index body) {
  // Its island is woken so that it can leave, but it has not woken as far as anyone is to know.
  const auto first_new = static_cast<std::ptrdiff_t>(s.pending.size());
  wake_body(s, body);
  if (s.pending.begin() + first_new != s.pending.end())
    s.pending.erase(s.pending.begin() + first_new);

  wake_neighbours(s, body);
  s.for_each_contact(body, [&](Index slot, Index) { destroy_contact(s, slot); });
  if (s.is_awake(body)) set_awake(s, body, false);
  s.for_each_shape(body, [&](Index shape) { note_change(s, shape); });
  Motion& motion = s.motions.edit(body);
  motion.travel = motion.force = {};
  motion.turn = motion.torque = 0;
}

void place_body(WorldImpl& s, Index body, Vec2 position, double angle) {
  // Whole turns in the new angle must not wind up its joints.
  const double change = angle - s.motions[body].angle;
  const double whole_turns =
      std::floor(change / (2 * std::numbers::pi) + 0.5) * (2 * std::numbers::pi);
  Motion& motion = s.motions.edit(body);
  motion.pose = {position, Rotation::from_angle(angle)};
  motion.center = motion.pose.to_world(motion.local_center);
  motion.angle = angle;
  motion.travel = {};
  motion.turn = 0;
  s.for_each_joint(body, [&](Index joint, Index) {
    JointRecord& record = s.joints.edit(joint);
    if (record.type == JointType::gear) return couple(s, joint);
    record.reference += s.joint_links[joint].body[1] == body ? whole_turns : -whole_turns;
  });
  if (!motion.enabled) return;
  wake_body(s, body);
  wake_neighbours(s, body);
  refresh_shapes(s, body);
}

}  // namespace jounce
