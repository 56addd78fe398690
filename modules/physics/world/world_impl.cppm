// A world's owners, and the ways into them from its handles. Only the API, saves and the step see
// this; each phase is handed just the owners that it needs.
module;
#include <cstdint>
#include <deque>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics:world_impl;

import jounce.geometry;
import :behaviors;
import :bodies;
import :body;
import :body_state;
import :broad_phase;
import :contact_filter;
import :contacts;
import :couplings;
import :crossings;
import :event_queue;
import :finalizer;
import :forecast;
import :grids;
import :guard;
import :impact_finder;
import :impact_queue;
import :islands;
import :joint;
import :joints;
import :labels;
import :listeners;
import :narrow_phase;
import :paths;
import :projection;
import :reports;
import :settings;
import :shape;
import :shapes;
import :sleep;
import :slots;
import :solver;
import :strays;
import :table;
import :tuning;
import :workers;
import :world;

namespace jounce {

/// The clock of `World::advance`.
struct FrameClock {
  double leftover = 0;  // in steps
  float render_fraction = 1;
  float time_scale = 1;
  bool paused = false;
};

/// Each owner is made from those above it that it reads.
struct WorldImpl {
  inline explicit WorldImpl(World* owner) : world(owner) {}

  World* world;
  Guard guard;
  Tuning tuning;
  Workers workers;
  Behaviors behaviors{world, guard};
  Listeners listeners;

  // The simulation: all that a later step depends on.
  std::uint64_t step_count = 0;
  Bodies bodies{this};
  Labels labels;
  Shapes shapes{this, bodies};
  Grids grids{this};
  Joints joints{this};
  Contacts contacts{tuning, bodies, shapes};
  BroadPhase broad_phase{tuning, bodies, shapes};
  EventQueue events;
  Sleep sleep{joints, bodies, contacts, broad_phase, events};

  // The phases, which keep only what they could work out again.
  ContactFilter filter{bodies, shapes, joints, behaviors, guard};
  JointProjector projector;
  NarrowPhase narrow_phase;
  Couplings couplings;
  Islands islands;
  Finalizer finalizer{tuning, joints, bodies, broad_phase, events};
  Solver solver;
  ContactReporter reporter;
  Paths paths{tuning, bodies};
  ImpactFinder finder{tuning, bodies, shapes, contacts, broad_phase, filter, paths};
  Forecast forecast{tuning, bodies, joints, finder, paths};
  Strays strays{bodies, shapes, contacts, filter, paths, broad_phase};
  ImpactQueue impacts{
      {tuning, shapes, joints, islands, filter, finder, paths, strays, bodies, contacts, events}};
  Crossings crossings{tuning, shapes, contacts, filter, paths, finder, strays};

  bool ending = false;
  FrameClock clock;
  PhaseTimes times;
  PagePool pages;
  std::shared_ptr<const int> identity = std::make_shared<const int>();  // for its snapshots
};

/// The settings must be valid.
void apply_settings(WorldImpl& w, const WorldDef& def);
/// Makes the simulation that of a new world.
void reset_simulation(WorldImpl& w);
std::uint64_t hash_simulation(const WorldImpl& w);
void step_world(WorldImpl& w);

template <class H>
inline bool is_valid(const H& handle) {
  const WorldImpl* w = Access::world_of(handle);
  if (w == nullptr) return false;
  if constexpr (std::is_same_v<H, Body>) {
    return Access::is_in(w->bodies.slots(), handle);
  } else if constexpr (std::is_same_v<H, Shape>) {
    return Access::is_in(w->shapes.slots(), handle);
  } else if constexpr (std::is_same_v<H, Joint>) {
    return Access::is_in(w->joints.slots(), handle);
  } else {
    return Access::is_in(w->grids.slots(), handle);
  }
}

[[noreturn]] void refuse_stale(const WorldImpl* w, std::string_view call, std::uint64_t id);

/// The world of a handle that `call` is about to read.
template <class H>
inline const WorldImpl& reading(const H& handle, std::string_view call) {
  if (!is_valid(handle)) refuse_stale(Access::world_of(handle), call, handle.id());
  return *Access::world_of(handle);
}

/// The world of a handle that `call` is about to change.
template <class H>
inline WorldImpl& writing(const H& handle, std::string_view call) {
  const Guard& guard = reading(handle, call).guard;
  if (guard.locked()) guard.require_unlocked(call);
  return *Access::world_of(handle);
}

inline const BodyState& state_of(const Body& body, std::string_view call) {
  return reading(body, call).bodies[body.index()];
}

}  // namespace jounce
