// The life of a shape.
module;
#include <algorithm>
#include <span>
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
namespace {

void set_core(WorldImpl& s, Index shape, Index core) {
  Proxy& proxy = s.proxies.edit(shape);
  proxy.core = core;
  proxy.slack =
      std::min(0.05f * s.settings.units_per_meter, s.cores[core].thickness / 8 + s.tuning.slop);
  refresh_shape(s, shape);
}

template <class Visit>
void for_each_contact_of(WorldImpl& s, Index shape, Visit visit) {
  s.for_each_contact(s.proxies[shape].body, [&](Index slot, Index) {
    if (s.pairs[slot].shape_a == shape || s.pairs[slot].shape_b == shape) visit(slot);
  });
}

}  // namespace

ShapeRecord shape_record(const WorldImpl& s, Index body, const ShapeDef& def) {
  const Vec2 up = inverse(s.motions[body].pose.rotation) * -s.settings.gravity;
  return {.filter = def.filter,
          .user_data = def.user_data,
          .material = def.material,
          .density = def.density,
          .solid_side = def.one_way
                            ? normalize(def.one_way_normal == Vec2{} ? up : def.one_way_normal)
                            : Vec2{},
          .sensor = def.sensor,
          .one_way = def.one_way,
          .pre_solve = def.pre_solve};
}

void set_sidedness(ShapeRecord& record, const Geometry& geometry) {
  const auto* segment = std::get_if<Segment>(&geometry);
  record.one_sided = !record.one_way && segment != nullptr && segment->one_sided;
  if (record.one_sided) record.solid_side = -perp(normalize(segment->to - segment->from));
}

Index create_shape(WorldImpl& s, Index body, Index core, const ShapeRecord& record) {
  const Index shape = s.shape_slots.acquire();
  install_shape(s, shape, body, core, record);
  return shape;
}

void install_shape(WorldImpl& s, Index shape, Index body, Index core, const ShapeRecord& record) {
  const Index last = s.bodies[body].last_shape;
  s.proxies.put(shape, {.body = body});
  s.shapes.put(shape, record);
  s.shapes.edit(shape).previous = last;
  (last == none ? s.motions.edit(body).first_shape : s.proxies.edit(last).next) = shape;
  s.bodies.edit(body).last_shape = shape;
  s.sensor_count += record.sensor ? 1 : 0;
  set_core(s, shape, core);
  add_shape_mass(s, shape);
  // A body that was added asleep, alone and touching nothing, stays so while it is built.
  if (s.bodies[body].next_asleep != body || s.bodies[body].contacts.count > 0) wake_body(s, body);
}

void destroy_shape(WorldImpl& s, Index shape) {
  const Proxy proxy = s.proxies[shape];
  const Index previous = s.shapes[shape].previous;
  wake_body(s, proxy.body);
  wake_neighbours(s, proxy.body, shape);
  for_each_contact_of(s, shape, [&](Index slot) { destroy_contact(s, slot); });
  (previous == none ? s.motions.edit(proxy.body).first_shape : s.proxies.edit(previous).next) =
      proxy.next;
  (proxy.next == none ? s.bodies.edit(proxy.body).last_shape : s.shapes.edit(proxy.next).previous) =
      previous;
  s.sensor_count -= s.shapes[shape].sensor ? 1 : 0;
  s.shapes.edit(shape).fresh = false;
  release_core(s, proxy.core);
  s.shape_slots.release(shape);
  note_change(s, shape);
}

void redescribe_shape(WorldImpl& s, Index shape) {
  wake_body(s, s.proxies[shape].body);
  wake_neighbours(s, s.proxies[shape].body, shape);
  for_each_contact_of(s, shape, [&](Index slot) { describe_contact(s, slot); });
}

void refilter_shape(WorldImpl& s, Index shape) {
  redescribe_shape(s, shape);
  for_each_contact_of(s, shape, [&](Index slot) {
    const Pair& pair = s.pairs[slot];
    if (!may_meet(s, pair.shape_a, pair.shape_b) || !user_lets_meet(s, pair.shape_a, pair.shape_b))
      destroy_contact(s, slot);
  });
  refresh_shape(s, shape);
}

void reshape(WorldImpl& s, Index shape, Index core) {
  release_core(s, s.proxies[shape].core);
  set_core(s, shape, core);
  redescribe_shape(s, shape);
  recount_mass(s, s.proxies[shape].body);
}

}  // namespace jounce
