// The life of a contact.
module;
#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :contact_record;
import :contacts;
import :cores;
import :event_queue;
import :shapes;
import :table;
import :transfer;

namespace jounce {
namespace {

/// Below this restitution, a row of bodies that is struck ends up moving nearly as one anyway, so
/// passing the impact along it would be wasted work.
constexpr float min_restitution_to_propagate = 0.25f;

float mix(Mixing rule, float a, float b) {
  switch (rule) {
    case Mixing::geometric_mean: return a == b ? a : std::sqrt(a * b);
    case Mixing::average: return (a + b) / 2;
    case Mixing::minimum: return std::min(a, b);
    case Mixing::maximum: return std::max(a, b);
    case Mixing::product: break;
  }
  return a * b;
}

}  // namespace

Index Contacts::add(Index shape_a, Index shape_b) {
  const auto type_of = [&](Index shape) { return bodies_[shapes_.body(shape)].type; };
  if (type_of(shape_b) < type_of(shape_a)) std::swap(shape_a, shape_b);
  const Index a = shapes_.body(shape_a);
  const Index b = shapes_.body(shape_b);
  const Index link =
      free_link_ == none ? graph_.size() : std::exchange(free_link_, graph_[free_link_].slot);
  ContactPair pair{a, b, shape_a, shape_b, none, none, link, 0, 0, 0};
  const bool sensor = shapes_[shape_a].sensor || shapes_[shape_b].sensor;
  set_flag(pair, PairFlag::sensor, sensor);
  set_flag(pair, PairFlag::solid, !sensor && bodies_.is_dynamic(b));
  set_flag(pair, PairFlag::terrain, !bodies_.is_dynamic(a));
  set_flag(pair, PairFlag::proximity,
           sensor || bodies_[a].touch_distance > 0 || bodies_[b].touch_distance > 0);
  proximity_count_ += has(pair, PairFlag::proximity) ? 1 : 0;

  const Index slot = active_count_++;
  pairs_.emplace_back();
  manifolds_.emplace_back();
  move(slot, count() - 1);
  pairs_[slot] = pair;
  manifolds_[slot] = {};
  graph_.edit(link) = {{shape_a, shape_b}, slot};
  graph_.link(link, 0, a);
  graph_.link(link, 1, b);
  update_materials(slot);
  return slot;
}

void Contacts::remove(Index slot, EventQueue& events) {
  if (has(pairs_[slot], PairFlag::touching)) end_touch(slot, events);
  const ContactPair pair = pairs_[slot];
  graph_.unlink(pair.link, 0, pair.body_a);
  graph_.unlink(pair.link, 1, pair.body_b);
  graph_.edit(pair.link).slot = std::exchange(free_link_, pair.link);
  proximity_count_ -= has(pair, PairFlag::proximity) ? 1 : 0;
  if (slot < active_count_) {
    move(--active_count_, slot);
    slot = active_count_;
  }
  move(count() - 1, slot);
  pairs_.pop_back();
  manifolds_.pop_back();
}

void Contacts::update_materials(Index slot) {
  ContactPair& pair = pairs_[slot];
  const ShapeRecord& a = shapes_[pair.shape_a];
  const ShapeRecord& b = shapes_[pair.shape_b];
  pair.core_a = shapes_.core(pair.shape_a);
  pair.core_b = shapes_.core(pair.shape_b);
  const Core& core_a = shapes_.cores()[pair.core_a];
  const Core& core_b = shapes_.cores()[pair.core_b];
  const float radius = std::max(core_a.radius, core_b.radius);
  pair.kind = has(pair, PairFlag::solid) ? kind_of(std::max(core_a.count, core_b.count), radius > 0)
                                         : no_manifold;
  set_flag(pair, PairFlag::sided, a.sided() || b.sided());
  set_flag(pair, PairFlag::pre_solve, a.pre_solve || b.pre_solve);

  const WorldDef& settings = tuning_.settings;
  ContactManifold& manifold = manifolds_[slot];
  manifold.friction = mix(settings.friction_mixing, a.material.friction, b.material.friction);
  manifold.restitution =
      mix(settings.restitution_mixing, a.material.restitution, b.material.restitution);
  manifold.surface_speed = a.material.surface_speed + b.material.surface_speed;
  manifold.rolling_resistance =
      std::max(a.material.rolling_resistance, b.material.rolling_resistance) * radius;
  set_flag(pair, PairFlag::bouncy,
           manifold.restitution >= min_restitution_to_propagate &&
               !has(pair, PairFlag::terrain | PairFlag::pre_solve));
}

void Contacts::update_all_materials() {
  for (Index slot = 0; slot < count(); ++slot) update_materials(slot);
}

void Contacts::activate(Index slot) {
  if (slot >= active_count_) swap(slot, active_count_++);
}

void Contacts::deactivate(Index slot) {
  if (slot < active_count_) swap(slot, --active_count_);
}

Index Contacts::find(Index shape_a, Index shape_b) const {
  if (count_of(shapes_.body(shape_b)) < count_of(shapes_.body(shape_a)))
    std::swap(shape_a, shape_b);
  const Index found = graph_.find(shapes_.body(shape_a), [&](Index link, Index end) {
    return graph_[link].shape[end] == shape_a && graph_[link].shape[1 - end] == shape_b;
  });
  return found != none ? graph_[found].slot : none;
}

void Contacts::end_touch(Index slot, EventQueue& events) {
  ContactPair& pair = pairs_[slot];
  set_flag(pair, PairFlag::touching, false);
  if (has(pair, PairFlag::sensor))
    return events.raise(sensor_event<SensorEnded>(shapes_, pair.shape_a, pair.shape_b));
  events.raise(event_about<ContactEnded>(shapes_, pair.shape_a, pair.shape_b));
}

void Contacts::transfer(StateTransfer& parts) {
  parts(pairs_, manifolds_, active_count_, graph_, free_link_, proximity_count_);
}

void Contacts::bring_to_front(Index slot, Index body) {
  const ContactPair& pair = pairs_[slot];
  if (pair.body_a == body) graph_.bring_to_front(pair.link, 0, body);
  if (pair.body_b == body) graph_.bring_to_front(pair.link, 1, body);
}

void Contacts::move(Index from, Index to) {
  if (from == to) return;
  pairs_[to] = pairs_[from];
  manifolds_[to] = manifolds_[from];
  graph_.edit(pairs_[to].link).slot = to;
}

void Contacts::swap(Index a, Index b) {
  if (a == b) return;
  std::swap(pairs_[a], pairs_[b]);
  std::swap(manifolds_[a], manifolds_[b]);
  graph_.edit(pairs_[a].link).slot = a;
  graph_.edit(pairs_[b].link).slot = b;
}

}  // namespace jounce
