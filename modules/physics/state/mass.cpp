// A body's mass and extent, from its shapes.
module;
#include <algorithm>
#include <cmath>
#include <span>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :operations;
import :records;
import :scratch;
import :state;
import :table;

namespace jounce {
namespace {

constexpr float least_mass = 1e-9f;

void count_shape(WorldImpl& s, Index shape) {
  const Index body = s.proxies[shape].body;
  Motion& motion = s.motions.edit(body);
  motion.thickness =
      std::min(motion.thickness, std::max(s.cores[s.proxies[shape].core].thickness, s.tuning.slop));
  for (const Corner& corner : s.convex(shape).corners)
    motion.reach = std::max(motion.reach, distance(corner.point, motion.local_center));
  if (s.shapes[shape].sensor) return;
  const float per_square_unit =
      s.shapes[shape].density / (s.settings.units_per_meter * s.settings.units_per_meter);
  MassProperties& total = s.bodies.edit(body).from_shapes;
  total = combine(total, mass_properties(s.convex(shape), per_square_unit));
}

MassProperties mass_of(const BodyRecord& record) {
  const MassProperties& shapes = record.from_shapes;
  if (record.mass_source == MassSource::given) return record.given;
  const bool scaled = record.mass_source == MassSource::scaled_shapes;
  if (shapes.mass == 0) return {.mass = scaled ? record.given.mass : 1};
  const float mass = scaled ? record.given.mass : std::max(shapes.mass, least_mass);
  return {mass, shapes.center, shapes.inertia * (mass / shapes.mass)};
}

/// Measures the reach exactly, unless there are so many shapes that adding them would go quadratic.
void tighten_reach(WorldImpl& s, Index body) {
  Motion& motion = s.motions.edit(body);
  float reach = 0;
  int budget = 64;
  for (Index shape = motion.first_shape; shape != none; shape = s.proxies[shape].next) {
    if (--budget == 0) return;
    for (const Corner& corner : s.convex(shape).corners)
      reach = std::max(reach, distance(corner.point, motion.local_center));
  }
  motion.reach = reach;
}

}  // namespace

void add_shape_mass(WorldImpl& s, Index shape) {
  const Index body = s.proxies[shape].body;
  if (s.motions[body].type == BodyType::fixed) return;
  count_shape(s, shape);
  update_mass(s, body);
}

void recount_mass(WorldImpl& s, Index body) {
  s.bodies.edit(body).from_shapes = {};
  s.motions.edit(body).reach = 0;
  s.motions.edit(body).thickness = unlimited;
  if (s.motions[body].type != BodyType::fixed)
    s.for_each_shape(body, [&](Index shape) { count_shape(s, shape); });
  update_mass(s, body);
}

void update_mass(WorldImpl& s, Index body) {
  const BodyRecord& record = s.bodies[body];
  Motion& motion = s.motions.edit(body);
  const MassProperties mass = motion.type == BodyType::dynamic ? mass_of(record) : MassProperties{};
  motion.inverse_mass = mass.mass > 0 ? 1 / mass.mass : 0;
  motion.inverse_inertia = mass.inertia > 1e-25f && !record.fixed_rotation ? 1 / mass.inertia : 0;
  if (mass.center == motion.local_center) return;

  // A body that has begun to move keeps the motion of its points; a new one, its given velocity.
  const Vec2 center = motion.pose.to_world(mass.center);
  if (motion.turn != 0) motion.velocity = velocity_at(motion, center);
  motion.reach += distance(mass.center, motion.local_center);
  motion.center = center;
  motion.local_center = mass.center;
  tighten_reach(s, body);
}

}  // namespace jounce
