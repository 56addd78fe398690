// The owner of contacts: the pairs of shapes whose padded boxes overlap, their manifolds and their
// warm starts. A contact is named by its slot, which changes as others come and go. Those before
// `active_count()` have an awake body, and the step looks at no others.
module;
#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:contacts;

import jounce.geometry;
import :adjacency;
import :bodies;
import :contact;
import :contact_record;
import :cores;
import :event_queue;
import :events;
import :prefetch;
import :shape;
import :shapes;
import :table;
import :transfer;
import :tuning;

namespace jounce {

/// The greatest values that a material or a pre-solve function may give a contact.
inline constexpr float max_friction = 1000;
inline constexpr float max_restitution = 10;

/// Below this restitution, a row of bodies that is struck ends up moving nearly as one anyway, so
/// passing the impact along it would be wasted work.
inline constexpr float min_restitution_to_propagate = 0.25f;

/// What two shapes' contact is like unless pre-solve changes it.
ContactResponse usual_response(const WorldDef& settings, const ShapeRecord& a,
                               const ShapeRecord& b);

class Contacts {
 public:
  inline Contacts(const Tuning& tuning, const Bodies& bodies, const Shapes& shapes)
      : tuning_(tuning), bodies_(bodies), shapes_(shapes) {}

  /// The order that two shapes have in their contact: by type of body, and then by body.
  [[nodiscard]] std::array<Index, 2> in_order(Index one, Index other) const;
  /// It begins active, with no points.
  Index add(Index shape_a, Index shape_b);
  /// Raises its end event if it was touching.
  void remove(Index slot, EventQueue& events);
  /// These ask for the memory that those two will need.
  inline void prepare_to_add(Index shape) const {
    graph_.prepare_to_link(shape);
    prefetch(bodies_[shapes_.body(shape)]);
  }
  inline void prepare_to_remove(Index slot) const {
    graph_.prepare_to_unlink(pairs_[slot].link);
    prefetch(manifolds_[slot]);
    prefetch_start(extras_[slot]);
  }
  /// Sets what a contact takes from its shapes' geometry and materials.
  void update_materials(Index slot);
  void update_all_materials();
  void update_materials_of(Index body);
  inline void outdate_those_of(Index shape) {
    for_each_of_shape(shape, [&](Index slot, Index) { set(slot, PairFlag::outdated, true); });
  }
  void activate(Index slot);
  void deactivate(Index slot);

  [[nodiscard]] inline Index count() const { return count_; }
  [[nodiscard]] inline Index active_count() const { return active_count_; }
  [[nodiscard]] inline bool any_proximity() const { return proximity_count_ > 0; }
  [[nodiscard]] inline bool any_special() const { return any_special_; }
  [[nodiscard]] inline bool any_surface() const { return any_surface_; }
  [[nodiscard]] inline const ContactPair& pair(Index slot) const { return pairs_[slot]; }
  [[nodiscard]] inline const ContactManifold& manifold(Index slot) const {
    return manifolds_[slot];
  }
  [[nodiscard]] inline const ContactExtras& extras(Index slot) const { return extras_[slot]; }
  [[nodiscard]] inline std::span<const ContactPair> pairs() const { return pairs_.span(0, count_); }
  /// Threads may edit different contacts at once.
  inline ContactPair& edit_pair(Index slot) { return pairs_.edit(slot); }
  inline ContactManifold& edit_manifold(Index slot) { return manifolds_.edit(slot); }
  inline void set(Index slot, std::uint16_t flag, bool on) { set_flag(edit_pair(slot), flag, on); }
  inline void set_impact(Index slot, float approach_speed, float normal_impulse) {
    extras_.edit(slot).approach_speed = approach_speed;
    extras_.edit(slot).normal_impulse = normal_impulse;
  }
  inline void clear_impulse(Index slot) { extras_.edit(slot).normal_impulse = 0; }
  void set_surface(Index slot, float speed, float rolling_resistance);
  /// For kernels. A snapshot takes all of these to have been written.
  inline std::span<ContactPair> active_pairs() { return {pairs_.unnoted_data(), active_count_}; }
  inline std::span<ContactExtras> active_extras() {
    return {extras_.unnoted_data(), active_count_};
  }
  inline std::span<ContactManifold> active_manifolds() {
    return {manifolds_.unnoted_data(), active_count_};
  }

  [[nodiscard]] ContactResponse response(Index slot) const;
  /// For a contact that has `pre_solve`, until its materials are next updated.
  void set_response(Index slot, const ContactResponse& response);
  /// For one solve, the greatest force of friction in a contact of a controlled body.
  void limit_friction(Index slot, float force);
  [[nodiscard]] inline float friction_limit(Index slot) const {
    return pairs_[slot].link < friction_limits_.size() ? friction_limits_[pairs_[slot].link]
                                                       : unlimited;
  }
  void lift_friction_limits();
  [[nodiscard]] inline Tolerances tolerances(Index slot) const {
    const Cores& cores = shapes_.cores();
    return tolerances_for(tuning_, thinner_of(cores[pairs_[slot].core_a].min_extent,
                                              cores[pairs_[slot].core_b].min_extent));
  }
  [[nodiscard]] inline bool has_awake_body(Index slot) const {
    return bodies_.is_awake(pairs_[slot].body_a) || bodies_.is_awake(pairs_[slot].body_b);
  }

  /// The slot of the contact between two shapes, or none.
  [[nodiscard]] Index find(Index shape_a, Index shape_b) const;
  /// Between these two, it notes the shapes whose contacts are added or activated. The boxes of all
  /// other active contacts overlapped at the first.
  inline void begin_noting_latecomers() { noting_ = true; }
  void end_noting_latecomers();
  [[nodiscard]] inline bool has_latecomer(Index shape) const {
    return shape < is_late_.size() && is_late_[shape] != 0;
  }
  [[nodiscard]] inline Index count_of(Index body) const { return counts_.or_default(body); }
  [[nodiscard]] inline Index count_of_shape(Index shape) const { return graph_.degree(shape); }
  /// Calls `visit(slot, end)`, with end 0 where the body is a. It may remove that contact.
  template <class Visit>
  inline void for_each_of(Index body, Visit visit) const {
    for (Index left = count_of(body), shape = shapes_.first_of(body); left > 0;
         shape = shapes_.next(shape)) {
      left -= graph_.degree(shape);
      for_each_of_shape(shape, visit);
    }
  }
  /// Likewise, for those of one shape.
  template <class Visit>
  inline void for_each_of_shape(Index shape, Visit visit) const {
    graph_.for_each(shape, [&](Index link, Index end) { visit(graph_[link].slot, end); });
  }

  /// Replaces a contact's points, given where the centres of mass were when they were found.
  void set_points(Index slot, const Manifold& found, Vec2 center_a, Vec2 center_b);
  /// A contact's points are measured from here: b's centre of mass.
  [[nodiscard]] inline PrecisePoint origin(Index slot) const {
    return bodies_[pairs_[slot].body_b].center;
  }
  /// The same, with the points measured so and the centres where they are now.
  void set_points(Index slot, const Manifold& found);
  inline void clear_points(Index slot) { set_points(slot, {}, {}, {}); }
  /// With one point or two: those of its manifold that are near, or else its nearest point.
  [[nodiscard]] Manifold points(Index slot) const;
  /// As b sees it.
  [[nodiscard]] Contact describe(Index slot) const;
  [[nodiscard]] Contact describe(Index slot, PrecisePoint origin, const Manifold& found) const;
  /// As the body at one end sees it.
  [[nodiscard]] Contact describe_from(Index slot, Index end) const;
  /// Raises the end event of a contact that is touching.
  void end_touch(Index slot, EventQueue& events);

  void transfer(StateTransfer& parts);
  /// For loading.
  inline void set_active_count(Index count) {
    note_active_written();
    active_count_ = count;
  }
  /// Makes it the first of its shape's, if that is on this body.
  void bring_to_front(Index slot, Index body);

 private:
  /// A contact's lasting place in its shapes' lists.
  struct Link {
    std::array<Index, 2> shape{};
    Index slot = none;  // or the next free link
    float max_impulse = unlimited;
  };

  void note_active_written();
  /// Gives the last active slot, which no longer is.
  Index shorten_active();
  void note_latecomer(Index slot);
  void move(Index from, Index to);
  void swap(Index a, Index b);

  const Tuning& tuning_;
  const Bodies& bodies_;
  const Shapes& shapes_;
  Table<ContactPair> pairs_;
  Table<ContactManifold> manifolds_;
  Table<ContactExtras> extras_;
  Index count_ = 0;
  Index active_count_ = 0;
  Adjacency<Link> graph_;
  Table<Index> counts_;  // by body
  Index free_link_ = none;
  Index proximity_count_ = 0;
  bool any_special_ = false;  // ever
  bool any_surface_ = false;  // likewise, with a speed or a rolling resistance

  std::vector<float> friction_limits_;  // by link
  std::vector<Index> limited_links_;
  bool noting_ = false;
  std::vector<std::uint8_t> is_late_;  // by shape
  std::vector<Index> late_shapes_;
};

/// Whether each of its dynamic bodies is hemmed in by others. No eye follows one impact there, and
/// the solver does better than pairs of impulses, so continuous collision only keeps them apart.
inline bool is_in_heap(const Bodies& bodies, const ContactPair& pair) {
  return bodies.is_crowded(pair.body_b) &&
         (has(pair, PairFlag::terrain) || bodies.is_crowded(pair.body_a));
}

inline bool are_still(const Bodies& bodies, const ContactPair& pair) {
  return bodies.is_still(pair.body_b) && bodies.is_still(pair.body_a);
}

/// Two segments have nothing to overlap by, so they are kept this far apart. 0 for other shapes.
inline float skin_between(const Tuning& tuning, const Core& a, const Core& b) {
  return a.min_extent + b.min_extent == 0 ? tuning.slop / 2 : 0;
}

/// An event about two shapes, with its handles filled in.
template <class T>
inline T event_about(const Shapes& shapes, Index a, Index b) {
  if constexpr (std::is_same_v<T, ContactEnded> || std::is_same_v<T, SensorEnded>) {
    return {shapes.body_handle(a), shapes.body_handle(b),     shapes.handle(a),
            shapes.handle(b),      shapes[a].filter.category, shapes[b].filter.category};
  } else {
    return {shapes.body_handle(a), shapes.body_handle(b), shapes.handle(a), shapes.handle(b)};
  }
}

/// Likewise, for a `ContactBegan` or a `Hit` at these points.
template <class T>
inline T located_event(const Shapes& shapes, const ContactPair& pair, PrecisePoint origin,
                       const Manifold& found, float speed) {
  T event = event_about<T>(shapes, pair.shape_a, pair.shape_b);
  event.precise_point =
      origin + lerp(found.points[0].point, found.points[found.points.size() - 1].point, 0.5f);
  event.point = event.precise_point.rounded();
  event.normal = found.normal;
  event.speed = std::max(speed, 0.0f);
  return event;
}

/// Likewise, with whichever is the sensor first.
template <class T>
inline T sensor_event(const Shapes& shapes, Index one, Index other) {
  return shapes[one].sensor ? event_about<T>(shapes, one, other)
                            : event_about<T>(shapes, other, one);
}

}  // namespace jounce
