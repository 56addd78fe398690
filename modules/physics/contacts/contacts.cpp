// The life of a contact.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :body_state;
import :buffers;
import :contact_record;
import :contacts;
import :cores;
import :event_queue;
import :shapes;
import :table;
import :transfer;

namespace jounce {
namespace {

Mixing rule_between(std::optional<Mixing> a, std::optional<Mixing> b, Mixing usual) {
  if (!a && !b) return usual;
  for (const Mixing rule : {Mixing::maximum, Mixing::product, Mixing::minimum, Mixing::average}) {
    if (a == rule || b == rule) return rule;
  }
  return Mixing::geometric_mean;
}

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

ContactResponse usual_response(const WorldDef& settings, const ShapeRecord& a,
                               const ShapeRecord& b) {
  const Material& one = a.material;
  const Material& two = b.material;
  return {
      true,
      mix(rule_between(one.friction_mixing, two.friction_mixing, settings.friction_mixing),
          one.friction, two.friction),
      mix(rule_between(one.restitution_mixing, two.restitution_mixing, settings.restitution_mixing),
          one.restitution, two.restitution),
      one.surface_speed + two.surface_speed, std::min(a.max_impulse, b.max_impulse)};
}

std::array<Index, 2> Contacts::in_order(Index one, Index other) const {
  const auto rank = [&](Index shape) {
    return std::pair(bodies_[shapes_.body(shape)].type, shapes_.body(shape));
  };
  return rank(other) < rank(one) ? std::array{other, one} : std::array{one, other};
}

Index Contacts::add(Index one, Index other) {
  const auto [shape_a, shape_b] = in_order(one, other);
  const Index a = shapes_.body(shape_a);
  const Index b = shapes_.body(shape_b);
  const Index link =
      free_link_ == none ? graph_.size() : std::exchange(free_link_, graph_[free_link_].slot);
  ContactPair pair{a, b, shape_a, shape_b, none, none, link, 0, 0, 0};
  const bool sensor = shapes_[shape_a].sensor || shapes_[shape_b].sensor;
  set_flag(pair, PairFlag::sensor, sensor);
  set_flag(pair, PairFlag::solid, !sensor && bodies_.are_solid(a, b));
  set_flag(pair, PairFlag::terrain, !bodies_.is_dynamic(a));
  set_flag(pair, PairFlag::proximity,
           sensor || bodies_[a].touch_distance > 0 || bodies_[b].touch_distance > 0);
  proximity_count_ += has(pair, PairFlag::proximity) ? 1 : 0;

  const Index slot = active_count_++;
  pairs_.grow(++count_);
  manifolds_.grow(count_);
  extras_.grow(count_);
  move(slot, count() - 1);
  edit_pair(slot) = pair;
  edit_manifold(slot) = {};
  extras_.edit(slot) = {};
  note_latecomer(slot);
  graph_.edit(link) = {{shape_a, shape_b}, slot};
  graph_.link(link, 0, shape_a);
  graph_.link(link, 1, shape_b);
  ++counts_.grow_and_edit(a);
  ++counts_.grow_and_edit(b);
  update_materials(slot);
  return slot;
}

void Contacts::remove(Index slot, EventQueue& events) {
  if (has(pairs_[slot], PairFlag::touching)) end_touch(slot, events);
  const ContactPair pair = pairs_[slot];
  graph_.unlink(pair.link, 0, pair.shape_a);
  graph_.unlink(pair.link, 1, pair.shape_b);
  --counts_.edit(pair.body_a);
  --counts_.edit(pair.body_b);
  graph_.edit(pair.link).slot = std::exchange(free_link_, pair.link);
  proximity_count_ -= has(pair, PairFlag::proximity) ? 1 : 0;
  if (slot < active_count_) {
    move(shorten_active(), slot);
    slot = active_count_;
  }
  move(--count_, slot);
}

void Contacts::update_materials(Index slot) {
  ContactPair& pair = edit_pair(slot);
  const ShapeRecord& a = shapes_[pair.shape_a];
  const ShapeRecord& b = shapes_[pair.shape_b];
  set_flag(pair, PairFlag::outdated, true);
  pair.core_a = shapes_.core(pair.shape_a);
  pair.core_b = shapes_.core(pair.shape_b);
  const Core& core_a = shapes_.cores()[pair.core_a];
  const Core& core_b = shapes_.cores()[pair.core_b];
  const float radius = std::max(core_a.radius, core_b.radius);
  pair.kind = has(pair, PairFlag::solid) ? kind_of(std::max(core_a.count, core_b.count), radius > 0)
                                         : no_manifold;
  set_flag(pair, PairFlag::sided, a.sided() || b.sided());
  set_flag(pair, PairFlag::pre_solve, a.pre_solve || b.pre_solve);
  const bool terrain = has(pair, PairFlag::terrain);
  set_flag(pair, PairFlag::seams_a, !terrain && shapes_.count_of(pair.body_a) > 1);
  set_flag(pair, PairFlag::seams_b, shapes_.count_of(pair.body_b) > 1);

  const BodyState& one = bodies_[pair.body_a];
  const BodyState& two = bodies_[pair.body_b];
  const ContactResponse usual = usual_response(tuning_.settings, a, b);
  set_response(slot, usual);
  const bool special =
      has(pair, PairFlag::pre_solve) || usual.max_impulse < unlimited ||
      two.axis_lock != AxisLock::none || one.flags.controlled || two.flags.controlled ||
      (!terrain && (one.axis_lock != AxisLock::none || one.dominance != two.dominance));
  set_flag(pair, PairFlag::special, special);
  any_special_ = any_special_ || special;

  set_surface(slot, usual.surface_speed,
              std::max(a.material.rolling_resistance, b.material.rolling_resistance) * radius);
  set_flag(pair, PairFlag::bouncy,
           usual.restitution >= min_restitution_to_propagate && !terrain && !special);
}

void Contacts::update_all_materials() {
  for (Index slot = 0; slot < count(); ++slot) update_materials(slot);
}

void Contacts::update_materials_of(Index body) {
  for_each_of(body, [&](Index slot, Index) { update_materials(slot); });
}

ContactResponse Contacts::response(Index slot) const {
  const ContactManifold& m = manifolds_[slot];
  return {true, m.friction, m.restitution, extras_[slot].surface_speed,
          graph_[pairs_[slot].link].max_impulse};
}

void Contacts::set_response(Index slot, const ContactResponse& response) {
  ContactManifold& m = edit_manifold(slot);
  m.friction = response.friction;
  m.restitution = response.restitution;
  set_surface(slot, response.surface_speed, extras_[slot].rolling_resistance);
  graph_.edit(pairs_[slot].link).max_impulse = response.max_impulse;
}

void Contacts::set_surface(Index slot, float speed, float rolling_resistance) {
  // No result may depend on `any_surface_`, not even on the sign of a zero.
  extras_.edit(slot).surface_speed = speed != 0 ? speed : 0;
  extras_.edit(slot).rolling_resistance = rolling_resistance;
  any_surface_ = any_surface_ || speed != 0 || rolling_resistance != 0;
}

void Contacts::limit_friction(Index slot, float force) {
  const Index link = pairs_[slot].link;
  if (link >= friction_limits_.size()) friction_limits_.resize(graph_.size(), unlimited);
  friction_limits_[link] = force;
  limited_links_.push_back(link);
}

void Contacts::lift_friction_limits() {
  for (const Index link : limited_links_) friction_limits_[link] = unlimited;
  limited_links_.clear();
}

void Contacts::activate(Index slot) {
  if (slot < active_count_) return;
  set(slot, PairFlag::outdated, true);
  note_latecomer(slot);
  swap(slot, active_count_++);
}

void Contacts::deactivate(Index slot) {
  if (slot < active_count_) swap(slot, shorten_active());
}

Index Contacts::find(Index shape_a, Index shape_b) const {
  if (graph_.degree(shape_b) < graph_.degree(shape_a)) std::swap(shape_a, shape_b);
  const Index found = graph_.find(
      shape_a, [&](Index link, Index end) { return graph_[link].shape[1 - end] == shape_b; });
  return found != none ? graph_[found].slot : none;
}

void Contacts::end_touch(Index slot, EventQueue& events) {
  ContactPair& pair = edit_pair(slot);
  set_flag(pair, PairFlag::touching, false);
  if (has(pair, PairFlag::sensor))
    return events.raise(sensor_event<SensorEnded>(shapes_, pair.shape_a, pair.shape_b));
  events.raise(event_about<ContactEnded>(shapes_, pair.shape_a, pair.shape_b));
}

void Contacts::transfer(StateTransfer& parts) {
  note_active_written();
  parts(pairs_, manifolds_, extras_, count_, active_count_, graph_, counts_, free_link_,
        proximity_count_, any_special_, any_surface_);
}

void Contacts::bring_to_front(Index slot, Index body) {
  const ContactPair& pair = pairs_[slot];
  if (pair.body_a == body) graph_.bring_to_front(pair.link, 0, pair.shape_a);
  if (pair.body_b == body) graph_.bring_to_front(pair.link, 1, pair.shape_b);
}

void Contacts::end_noting_latecomers() {
  noting_ = false;
  for (const Index shape : late_shapes_) is_late_[shape] = 0;
  late_shapes_.clear();
}

void Contacts::note_latecomer(Index slot) {
  if (!noting_) return;
  const Index shape = pairs_[slot].shape_b;
  grow_to(is_late_, shapes_.slots().end());
  if (std::exchange(is_late_[shape], 1) == 0) late_shapes_.push_back(shape);
}

void Contacts::note_active_written() {
  pairs_.note_written(active_count_);
  manifolds_.note_written(active_count_);
  extras_.note_written(active_count_);
}

Index Contacts::shorten_active() {
  edit_pair(--active_count_);
  edit_manifold(active_count_);
  extras_.edit(active_count_);
  return active_count_;
}

void Contacts::move(Index from, Index to) {
  if (from == to) return;
  edit_pair(to) = pairs_[from];
  edit_manifold(to) = manifolds_[from];
  extras_.edit(to) = extras_[from];
  graph_.edit(pairs_[to].link).slot = to;
}

void Contacts::swap(Index a, Index b) {
  if (a == b) return;
  std::swap(edit_pair(a), edit_pair(b));
  std::swap(edit_manifold(a), edit_manifold(b));
  std::swap(extras_.edit(a), extras_.edit(b));
  graph_.edit(pairs_[a].link).slot = a;
  graph_.edit(pairs_[b].link).slot = b;
}

}  // namespace jounce
