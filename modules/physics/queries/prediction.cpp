// Foresees a body's path by stepping a copy of it in a world of its own. The shapes that it comes
// near are copied as it goes, so the cost does not follow the size of the real world.
module;
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>
module jounce.physics;

import jounce.check;
import :argument_ranges;
import :body_state;
import :buffers;
import :edits;
import :integration;
import :query_rules;
import :slots;
import :table;
import :world_impl;

namespace jounce {
namespace {

constexpr float max_steps = 100'000;
/// In a step, a body is taken to stay within this many times the travel that it sets out on.
constexpr float reach_factor = 2;

WorldDef settings_for_copy(WorldDef def) {
  def.threads = 1;
  def.executor = nullptr;
  def.allow_sleep = false;
  return def;
}

class Rehearsal {
 public:
  Rehearsal(const WorldImpl& real, Index body, const PredictionDef& def)
      : real_(real),
        original_(body),
        def_(def),
        world_(settings_for_copy(real.tuning.settings)),
        w_(Access::impl_of(world_)),
        behaviors_(real.world->behaviors()) {
    w_.broad_phase.set_origin(real.bodies[body].center);
    body_ = copy_body(body);
    const BodyState& state = w_.bodies[body_];
    const float spin = state.inverse_inertia > 0
                           ? def.angular_velocity.value_or(state.angular_velocity)
                           : state.angular_velocity;
    w_.bodies.redirect(body_, def.velocity.value_or(state.velocity), spin);
    real.shapes.for_each_of(body, [&](Index shape) { copy_shape(shape); });
    for (const Index other : real.bodies.awake()) {
      if (real.bodies[other].type == BodyType::kinematic && is_moving(real.bodies[other]))
        real.shapes.for_each_of(other, [&](Index shape) { consider(shape); });
    }
    if (real.filter.has_pair_filter()) {
      world_.set_pair_filter([this](Shape a, Shape b) {
        return real_.filter.user_allows_now(originals_[a.index()], originals_[b.index()]);
      });
    }
  }

  PredictedPath run(int steps) {
    PredictedPath result;
    result.poses.push_back(pose_from(def_.filter.origin, w_.bodies[body_]));
    for (int step = 1; step <= steps && std::cmp_less(result.hits.size(), def_.max_hits); ++step) {
      apply_fields();
      copy_surroundings();
      world_.step();
      if (!w_.bodies[body_].flags.enabled) break;
      result.poses.push_back(pose_from(def_.filter.origin, w_.bodies[body_]));
      for (const Hit& hit : world_.events<Hit>()) {
        const Index shape = originals_[hit.shape_a.index()];
        result.hits.push_back({real_.shapes.body_handle(shape), real_.shapes.handle(shape),
                               hit.precise_point - def_.filter.origin, hit.normal, hit.speed,
                               step});
      }
    }
    return result;
  }

 private:
  Index copy_body(Index body) {
    const auto [known, is_new] = bodies_.try_emplace(body);
    if (!is_new) return known->second;
    BodyState state = real_.bodies[body];
    state.flags = {};
    state.force = state.delta_position = {};
    state.torque = state.delta_angle = state.touch_distance = 0;
    if (body != original_ && state.type == BodyType::dynamic) {
      state = {.center = state.center,
               .rotation = state.rotation,
               .local_center = state.local_center,
               .angle = state.angle,
               .min_extent = unlimited};
    }
    known->second = w_.bodies.add(state, real_.bodies.record(body));
    enter_simulation(w_, known->second, false);
    return known->second;
  }

  void copy_shape(Index shape) {
    if (real_.shapes[shape].sensor) return;
    const Index body = copy_body(real_.shapes.body(shape));
    w_.broad_phase.fit(
        w_.shapes.add(body,
                      w_.shapes.edit_cores().acquire(real_.shapes.convex(shape),
                                                     real_.shapes.given_extent(shape)),
                      real_.shapes[shape]));
    originals_.push_back(shape);
  }

  void consider(Index shape) {
    const Index body = real_.shapes.body(shape);
    if (body != original_ && seen_.insert(shape).second &&
        !real_.joints.prevent_collision(original_, body) &&
        passes_filter(real_, def_.filter, shape))
      copy_shape(shape);
  }

  // As `Field` does, from the middle of the step.
  void apply_fields() {
    BodyState& state = w_.bodies.edit(body_);
    const PrecisePoint middle = state.center + state.velocity * (w_.tuning.dt / 2);
    std::ignore = real_.guard.accepts([&] {
      for (Behavior* behavior : behaviors_)
        state.force += behavior->predicted_acceleration(real_.bodies.handle(original_), middle,
                                                        state.velocity) /
                       state.inverse_mass;
      return true;
    });
  }

  // In order, so that the shape of a tree makes no difference.
  void copy_surroundings() {
    const BodyState& state = w_.bodies[body_];
    const BodyRecord& record = w_.bodies.record(body_);
    const float push =
        length(external_acceleration(w_.tuning, state).linear) +
        (length(record.constant_force) + length(record.constant_local_force)) * state.inverse_mass;
    const float speed =
        std::min(length(state.velocity) + push * w_.tuning.dt, w_.tuning.settings.max_speed);
    const Aabb box = inflate(
        w_.bodies.handle(body_).bounds_from(state.center),
        state.max_extent + reach_factor * (speed * w_.tuning.dt + w_.tuning.speculative_distance));
    near_.clear();
    for (const AabbTree& tree : real_.broad_phase.trees())
      tree.overlapping(real_.broad_phase.box_from(state.center, box),
                       [&](Index shape) { near_.push_back(shape); });
    sort_unique(near_);
    for (const Index shape : near_) consider(shape);
  }

  const WorldImpl& real_;
  Index original_;
  const PredictionDef& def_;
  World world_;
  WorldImpl& w_;
  Results<Behavior*> behaviors_;
  Index body_ = none;
  std::unordered_map<Index, Index> bodies_;  // their copies
  std::unordered_set<Index> seen_;
  std::vector<Index> originals_;  // by the copy of a shape
  std::vector<Index> near_;
};

}  // namespace

PredictedPath World::predict_path(Body body, const PredictionDef& def) const {
  const StandardFloats floats;
  const WorldImpl& w = *state_;
  w.guard.enforce(
      Check("World::predict_path")
          .that(&reading(body, "World::predict_path") == &w, "the body belongs to another world"));
  w.guard.enforce(Check("World::predict_path")
                      .that(body.type() == BodyType::dynamic, "the body is not dynamic"));
  w.guard.enforce(
      Check("PredictionDef")
          .non_negative("seconds", def.seconds, max_steps * w.tuning.dt)
          .within("velocity", def.velocity.value_or(Vec2{}), w.tuning.range)
          .within("angular_velocity", def.angular_velocity.value_or(0), -max_angle, max_angle)
          .count("max_hits", def.max_hits, 1, std::numeric_limits<int>::max())
          .place("filter.origin", def.filter.origin, query_range * w.tuning.precise_range));
  return Rehearsal(w, body.index(), def)
      .run(static_cast<int>(std::round(def.seconds * w.tuning.settings.step_rate)));
}

}  // namespace jounce
