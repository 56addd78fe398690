module;
#include <algorithm>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import :bodies;
import :body_state;
import :buffers;
import :contact_record;
import :contacts;
import :event_queue;
import :prefetch;
import :reports;
import :shapes;
import :sides;
import :table;
import :tuning;
import :workers;

namespace jounce {
namespace {

constexpr Index contacts_per_task = 256;
/// What has become of a contact that goes by proximity.
enum Change : std::uint8_t { toggled = 1, dormant = 2 };

template <class T>
T solved_event(const Shapes& shapes, const Contacts& contacts, Index slot, float speed) {
  return located_event<T>(shapes, contacts.pair(slot), contacts.origin(slot), contacts.points(slot),
                          speed);
}

void report_proximity_begin(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
                            const Contacts& contacts, Index slot, const Separation& nearest,
                            EventQueue& events) {
  const ContactPair& pair = contacts.pair(slot);
  if (has(pair, PairFlag::sensor))
    return events.raise(sensor_event<SensorBegan>(shapes, pair.shape_a, pair.shape_b));
  const Vec2 closing = velocity_at(bodies[pair.body_a], contacts.origin(slot) + nearest.point_a) -
                       velocity_at(bodies[pair.body_b], contacts.origin(slot) + nearest.point_b);
  const float speed =
      pair.point_count > 0 ? contacts.extras(slot).approach_speed : dot(closing, nearest.normal);
  events.raise(solved_event<ContactBegan>(shapes, contacts, slot, speed));
  if (!has(pair, PairFlag::solid) && pair.point_count == 0 && speed > tuning.settings.hit_threshold)
    events.raise(solved_event<Hit>(shapes, contacts, slot, speed));
}

bool is_left_to_queue(const ContactPair& pair) {
  return has(pair, PairFlag::foreseen) && pair.point_count == 0;
}

/// The solver goes by the world's slop, which is too wide for thin shapes.
bool has_met(const Tuning& tuning, const Contacts& contacts, Index slot) {
  const float slop = contacts.tolerances(slot).slop;
  return slop == tuning.slop || contacts.extras(slot).normal_impulse > 0 ||
         min_separation(contacts.manifold(slot)) <= slop;
}

bool counts_as_touching(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes,
                        const ContactPair& pair, const Separation& nearest) {
  if (has(pair, PairFlag::sensor)) return nearest.distance <= 0;
  const auto lets_through = [&](Index shape, Index visitor, Vec2 normal) {
    return shapes[shape].sided() &&
           !one_way_stops(tuning, shapes, shape, visitor, normal, nearest.distance);
  };
  const float within =
      std::max({bodies[pair.body_a].touch_distance, bodies[pair.body_b].touch_distance,
                tolerances_of(tuning, shapes, pair.shape_a, pair.shape_b).slop});
  return nearest.distance <= within && !lets_through(pair.shape_a, pair.shape_b, nearest.normal) &&
         !lets_through(pair.shape_b, pair.shape_a, -nearest.normal);
}

}  // namespace

std::span<std::uint8_t> ContactReporter::outcomes(const Contacts& contacts) {
  grow_to(outcomes_, contacts.active_count());
  return std::span(outcomes_).first(contacts.active_count());
}

void ContactReporter::report_solved(const Tuning& tuning, const Bodies& bodies,
                                    const Shapes& shapes, Contacts& contacts, EventQueue& events) {
  constexpr std::uint8_t news = kernel::ended | kernel::began | kernel::hit;
  marked_.clear();
  for_each_marked(std::span(outcomes_).first(contacts.active_count()), news,
                  [&](Index slot) { marked_.push_back(slot); });
  const auto far = [&](Index slot) {
    prefetch(contacts.pair(slot));
    prefetch(contacts.manifold(slot));
    prefetch_start(contacts.extras(slot));
  };
  const auto near = [&](Index slot) {
    shapes.prefetch_shape(contacts.pair(slot).shape_a);
    shapes.prefetch_shape(contacts.pair(slot).shape_b);
    prefetch_start(bodies[contacts.pair(slot).body_b]);
  };
  for_each_ahead(marked_, far, near, [&](Index slot) {
    const std::uint8_t outcome = outcomes_[slot];
    const float speed = contacts.extras(slot).approach_speed;
    if (!has(contacts.pair(slot), PairFlag::proximity)) {
      if ((outcome & kernel::ended) != 0 && !is_left_to_queue(contacts.pair(slot)))
        contacts.end_touch(slot, events);
      if ((outcome & kernel::began) != 0 && has_met(tuning, contacts, slot)) {
        contacts.set(slot, PairFlag::touching, true);
        events.raise(solved_event<ContactBegan>(shapes, contacts, slot, speed));
      }
    }
    if ((outcome & kernel::hit) == 0) return;
    Hit hit = solved_event<Hit>(shapes, contacts, slot, speed);
    hit.impulse = contacts.extras(slot).normal_impulse;
    events.raise(hit);
  });
}

void ContactReporter::report_proximity(const Tuning& tuning, const Bodies& bodies,
                                       const Shapes& shapes, Contacts& contacts, EventQueue& events,
                                       Workers& workers) {
  if (!contacts.any_proximity()) return;
  const auto measure = [&](Index slot) {
    const ContactPair& pair = contacts.pair(slot);
    return shapes.separation_from(contacts.origin(slot), pair.shape_a, pair.shape_b);
  };
  // The threads leave the few that have changed to be reported in order.
  const std::span changes = outcomes(contacts);
  workers.for_each(size_of(changes), contacts_per_task, [&](Index first, Index last, int) {
    for (Index slot = first; slot < last; ++slot) {
      const ContactPair& pair = contacts.pair(slot);
      changes[slot] = 0;
      if (!has(pair, PairFlag::proximity)) continue;
      const bool touching = counts_as_touching(tuning, bodies, shapes, pair, measure(slot));
      if (touching != has(pair, PairFlag::touching)) changes[slot] |= toggled;
      if (!contacts.has_awake_body(slot)) changes[slot] |= dormant;
    }
  });

  for_each_marked(changes, toggled, [&](Index slot) {
    if (has(contacts.pair(slot), PairFlag::touching)) return contacts.end_touch(slot, events);
    report_proximity_begin(tuning, bodies, shapes, contacts, slot, measure(slot), events);
    contacts.set(slot, PairFlag::touching, true);
  });
  marked_.clear();
  for_each_marked(changes, dormant, [&](Index slot) { marked_.push_back(slot); });
  for (; !marked_.empty(); marked_.pop_back()) contacts.deactivate(marked_.back());
}

}  // namespace jounce
