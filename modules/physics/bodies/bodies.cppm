// The owner of bodies: their poses, velocities and masses, and the list of those that are awake.
module;
#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:bodies;

import jounce.geometry;
import :body;
import :body_state;
import :handle;
import :slots;
import :table;
import :transfer;

namespace jounce {

class Bodies {
 public:
  explicit Bodies(WorldImpl* world);

  /// The new body is not in the awake list yet.
  Index add(const BodyState& state, const BodyRecord& record);
  void remove(Index body);
  [[nodiscard]] inline const Slots& slots() const { return slots_; }
  [[nodiscard]] inline Body handle(Index body) const {
    return Access::handle<Body>(world_, slots_, body);
  }

  inline const BodyState& operator[](Index body) const { return states_[body]; }
  /// Threads may edit different bodies at once.
  inline BodyState& edit(Index body) { return states_.edit(body); }
  [[nodiscard]] inline const BodyRecord& record(Index body) const { return records_[body]; }
  inline BodyRecord& edit_record(Index body) { return records_.edit(body); }
  [[nodiscard]] inline const EffortMemory& effort(Index body) const { return efforts_[body]; }
  inline EffortMemory& edit_effort(Index body) { return efforts_.edit(body); }
  [[nodiscard]] inline RestMemory rest(Index body) const { return rests_.or_default(body); }
  /// A world where nothing may sleep does without these. This must come before they are edited.
  inline void make_room_for_rest() { rests_.grow(slots_.end()); }
  inline RestMemory& edit_rest(Index body) { return rests_.edit(body); }
  /// Whether a recent solve had it in a large island, touching dynamic bodies on over two sides.
  [[nodiscard]] inline bool is_crowded(Index body) const { return crowded_[body] != 0; }
  /// For how many more steps that holds.
  [[nodiscard]] inline std::uint8_t crowded_steps(Index body) const { return crowded_[body]; }
  inline void set_crowded_steps(Index body, std::uint8_t steps) {
    if (steps != crowded_[body]) crowded_.edit(body) = steps;
  }
  /// After each solve, with its number of contacts with dynamic bodies.
  inline void note_neighbours(Index body, int count) {
    constexpr int neighbours_in_a_row = 2;
    constexpr std::uint8_t steps_remembered = 8;
    if (count > neighbours_in_a_row) return set_crowded_steps(body, steps_remembered);
    if (is_crowded(body)) --crowded_.edit(body);
  }

  /// Whether it has stayed within `kernel::still_slops` of where its manifolds and its boxes were
  /// last made. A fixed body always has, and a sleeping one never.
  [[nodiscard]] inline bool is_still(Index body) const { return creep_[body] < crept; }
  /// After each solve, with the share of that distance by which it has moved.
  inline bool stays_still(Index body, float share) {
    const int before = creep_[body];
    const int added = crept - static_cast<int>((1 - share) * crept);  // rounded up
    set_creep(body, static_cast<std::uint8_t>(
                        std::min((before == crept ? 0 : before) + added, int{crept})));
    return is_still(body);
  }
  /// For any change of its place or its velocity that no solve made.
  inline void disturb(Index body) {
    if (states_[body].type != BodyType::fixed) set_creep(body, disturbed);
  }
  [[nodiscard]] inline std::uint8_t creep(Index body) const { return creep_[body]; }
  inline void set_creep(Index body, std::uint8_t creep) {
    if (creep != creep_[body]) creep_.edit(body) = creep;
  }

  [[nodiscard]] inline bool is_dynamic(Index body) const {
    return states_[body].type == BodyType::dynamic;
  }
  /// Whether the solver and continuous collision keep their shapes apart unasked.
  [[nodiscard]] inline bool are_solid(Index a, Index b) const {
    const auto meets = [&](Index body, Index other) {
      return is_dynamic(body) && (!states_[body].flags.controlled || is_dynamic(other));
    };
    return meets(b, a) || meets(a, b);
  }
  [[nodiscard]] inline const kernel::BodyQuads* quads() const {
    return reinterpret_cast<const kernel::BodyQuads*>(states_.data());
  }
  /// Each body that a kernel writes through this must also be given to `edit`.
  inline kernel::BodyQuads* edit_quads() {
    return reinterpret_cast<kernel::BodyQuads*>(states_.unnoted_data());
  }

  /// The bodies that a step moves. Their order is part of the state.
  [[nodiscard]] inline std::span<const Index> awake() const { return awake_; }
  /// A body's place in that list, or none.
  [[nodiscard]] inline Index awake_index(Index body) const { return awake_index_[body]; }
  [[nodiscard]] inline std::span<const Index> awake_indices() const {
    return awake_index_.span(0, size_of(awake_index_));
  }
  [[nodiscard]] inline bool is_awake(Index body) const { return awake_index_[body] != none; }
  [[nodiscard]] inline Index awake_kinematic_count() const { return awake_kinematic_count_; }
  /// Changes whenever that list may have, so that what is derived from it can be kept.
  [[nodiscard]] inline std::uint64_t awake_revision() const { return awake_revision_; }
  void add_awake(Index body);
  void remove_awake(Index body);

  /// Gives a body a velocity that no step gave it.
  void redirect(Index body, Vec2 velocity, float angular_velocity);
  /// Its path is not the one that its boxes were made for.
  void note_redirected(Index body);
  /// Visits the awake bodies of which that is so, and forgets it.
  void take_redirected(FunctionRef<void(Index)> visit);

  /// The body's constant forces have changed.
  void note_constant_forces(Index body);
  /// Adds those of the awake bodies to this step's.
  void apply_constant_forces(float step_time);

  /// Has the body stopped after the next step, which its velocity was set for.
  void stop_after_step(Index body);
  /// At the start of a step.
  void stop_those_at_targets();
  /// After the solve.
  void mark_targets_reached();

  void transfer(StateTransfer& parts);
  /// For loading: replaces the handles of an empty world, whose bodies are then `put`.
  void adopt_slots(Slots slots);
  void put(Index body, const BodyState& state, const BodyRecord& record);
  /// Sorts the awake list as `order` is, which must name only awake bodies.
  void reorder_awake(std::span<const Index> order);

 private:
  /// A solve starts the count afresh from the first of these, since new manifolds came before it. A
  /// hook may disturb a body after those, so the second lasts a step longer.
  static constexpr std::uint8_t crept = 254, disturbed = 255;

  WorldImpl* world_;
  Slots slots_;
  Table<BodyState> states_;
  Table<BodyRecord> records_;
  Table<EffortMemory> efforts_;
  Table<RestMemory> rests_;
  Table<std::uint8_t> crowded_;
  Table<std::uint8_t> creep_;
  std::vector<Index> awake_;
  Table<Index> awake_index_;
  std::vector<Index> with_targets_;
  // These only spare a pass over the awake bodies.
  Index awake_kinematic_count_ = 0;
  bool any_redirected_ = false;
  bool any_forced_ = false;

  std::uint64_t awake_revision_ = 0;  // no part of the state
};

}  // namespace jounce
