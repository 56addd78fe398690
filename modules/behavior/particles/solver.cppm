// What a step of particles works on. The method is position-based dynamics with compliance and
// one iteration in each of many sub-steps (Macklin and others, "Small Steps in Physics Simulation",
// 2019). It works on each particle's travel since the step began, so that it is as precise far from
// the origin as near it.
module;
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>
module jounce.behavior:solver;

import jounce.physics;
import :particles;

namespace jounce {

using Index = std::uint32_t;

template <class T, class Id>
inline bool holds(const Pool<T>& pool, Id id) {
  return id.index < pool.generations.size() && pool.generations[id.index] == id.generation &&
         id.generation % 2 == 1 && id.set == pool.set;
}

template <class Id, class T>
inline Id id_at(const Pool<T>& pool, Index index) {
  return {index, pool.generations[index], pool.set};
}

template <class T>
inline void vacate(Pool<T>& pool, Index index) {
  ++pool.generations[index];
  pool.vacant.push_back(index);
}

/// Whether all the particles of a constraint are there.
bool is_whole(const ParticleState& state, const Constraint& constraint);
/// Of a ring whose points `at` gives.
float ring_area(std::size_t count, FunctionRef<Vec2(std::size_t)> at);

struct Link {
  Index a, b;
  float length;
  float share_a, share_b;  // of its error that each end takes
  float give;              // the error at which it pulls with all its strength
  float stretch = 0;       // summed over the sub-steps
  Vec2 start{};            // from a to b, as the step began
};

/// Keeps a particle no farther from a pin than the rigid links between them reach (Kim, Chentanez
/// and Müller-Fischer, "Long Range Attachments", 2012), so a long hanging sheet does not stretch.
struct Tether {
  Index particle, pin;
  float length;
  Vec2 start{};
};

/// An angle or an area.
struct Shaper {
  Index constraint;
  float share;
  float effort = 0;  // summed over the sub-steps
};

/// All that follows from the constraints, the masses and the length of a sub-step.
struct ParticlePlan {
  std::uint64_t revision = 0;
  float substep = 0;
  std::vector<Index> live;
  std::vector<float> inverse_mass;
  std::vector<bool> constrained;
  std::vector<Link> links;          // ordered so that neighbours in the list share no particle
  std::vector<Index> link_sources;  // the constraint of each
  std::vector<Tether> tethers;
  std::vector<Shaper> angles, areas;
};

/// Also removes the constraints that have lost a particle.
void make_plan(ParticlePlan& plan, ParticleState& state, float substep);

/// How far something has gone, now and before this sub-step, and what each sub-step adds to its
/// pace.
struct Progress {
  std::vector<Vec2> travel, before, fall;
};

/// A body's stand-in for the sub-steps. What the particles do to it is handed on as a force.
struct Partner {
  Body body;
  float inverse_mass = 0, inverse_inertia = 0;
  Vec2 travel{}, before{}, fall{};
  float turn = 0, turn_before = 0;
  Vec2 push{};
  float twist = 0;
};

/// A particle against the plane of a shape, or tied to a point of a body.
struct Touch {
  Index particle, partner;
  Vec2 arm;
  Vec2 normal;  // zero for a tie
  Vec2 offset;  // of the particle from where it should be, as the step began
  float approach = 0;
  bool pressed = false;
};

struct Surroundings {
  std::vector<Partner> partners;
  std::vector<Touch> touches;
  std::vector<Index> partner_of;  // by body index, plus 1
};

/// `travel` is where each particle would go if nothing held it.
Surroundings survey(const Particles& particles, const ParticleState& state,
                    const ParticlePlan& plan, std::span<const Vec2> travel);
/// `done` is the share of the step that this sub-step completes.
void solve_touches(Surroundings& around, Progress& progress, const ParticlePlan& plan,
                   float friction, float done);
/// Stops any particle short of a fixed shape that its travel would take it into.
void stop_at_walls(const Particles& particles, ParticleState& state, const ParticlePlan& plan);

}  // namespace jounce
