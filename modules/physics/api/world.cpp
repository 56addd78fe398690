module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "../kernels/kernels.hpp"
module jounce.physics;

import jounce.check;
import :edits;
import :field_list;
import :islands;
import :joint_checks;
import :slots;
import :table;
import :workers;
import :world_impl;

namespace jounce {
namespace {

/// Seconds. A longer frame is cut short, or a slow machine would fall ever further behind.
constexpr float longest_frame = 0.1f;
constexpr float max_time_scale = 100;

/// Of the settings that affect results.
std::uint64_t hash_of(const WorldDef& def) {
  Hasher hasher;
  FieldHasher{hasher}(def);
  return hasher.value();
}

void wake_all(WorldImpl& w) {
  w.bodies.slots().for_each([&](Index body) { w.sleep.wake(body); });
}

}  // namespace

WorldImpl& Access::impl_of(const World& world) { return *world.state_; }

World::World() : World(WorldDef{}) {}

World::World(const WorldDef& def) : state_(std::make_unique<WorldImpl>(this)) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.set_handler(def.on_error);
  w.guard.enforce(validate(def));
  apply_settings(w, def);
}

World::~World() {
  state_->ending = true;
  // What behaviors and callbacks own may still use the world as it is destroyed.
  while (Behavior* first = find_behavior<Behavior>()) remove_behavior(*first);
  state_->listeners.cancel_all();
}

Body World::add_body(const BodyDef& def) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::add_body");
  w.guard.enforce(validate(def));
  w.guard.enforce(
      Check("BodyDef")
          .place("position", def.origin + def.position, w.tuning.precise_range)
          .within("velocity", def.velocity, w.tuning.range)
          .non_negative("touch_distance", def.touch_distance, w.tuning.settings.units_per_meter));
  return w.bodies.handle(create_body(w, def));
}

Joint World::add_joint(const JointDef& def) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::add_joint");
  w.guard.enforce(validate(def));
  const Body body = std::visit(
      [](const auto& one) {
        if constexpr (requires { one.body; })
          return one.body;
        else
          return one.b;
      },
      def);
  w.guard.enforce(Check(definition_name(static_cast<JointType>(def.index())))
                      .that(Access::world_of(body) == &w, "its bodies belong to another world"));
  return w.joints.handle(create_joint(w, def));
}

void World::clear() {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::clear");
  w.bodies.slots().for_each([&](Index body) { destroy_body(w, body); });
}

Results<Body> World::bodies() const {
  Results<Body> all;
  state_->bodies.slots().for_each([&](Index body) { all.push_back(state_->bodies.handle(body)); });
  return all;
}

Results<Joint> World::joints() const {
  Results<Joint> all;
  state_->joints.slots().for_each(
      [&](Index joint) { all.push_back(state_->joints.handle(joint)); });
  return all;
}

Results<Contact> World::contacts() const {
  const StandardFloats floats;
  const WorldImpl& w = *state_;
  Results<Contact> all;
  for (Index slot = 0; slot < w.contacts.count(); ++slot) {
    if (w.contacts.pair(slot).point_count > 0) all.push_back(w.contacts.describe(slot));
  }
  return all;
}

Results<Results<Body>> World::islands() const {
  const WorldImpl& w = *state_;
  Results<Results<Body>> all;
  std::vector<bool> reached(w.bodies.awake().size());
  for (const Index body : w.bodies.awake()) {
    if (reached[w.bodies.awake_index(body)]) continue;
    Results<Body> island;
    for (const Index member : island_of(w.bodies, w.contacts, w.joints, body, reached))
      island.push_back(w.bodies.handle(member));
    all.push_back(island);
  }
  return all;
}

void World::step() {
  const StandardFloats floats;
  state_->guard.require_between_steps("World::step");
  state_->clock.render_fraction = 1;
  step_world(*state_);
}

int World::advance(float seconds) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_between_steps("World::advance");
  w.guard.enforce(Check("World::advance").non_negative("seconds", seconds));
  if (w.clock.paused) return 0;
  // A frame of exactly one step must take one, however its length was rounded to a float.
  constexpr double rounding = 1e-5;
  w.clock.leftover +=
      double{std::min(seconds, longest_frame)} * w.clock.time_scale * w.tuning.settings.step_rate;
  int steps = 0;
  for (; w.clock.leftover >= 1 - rounding && !w.clock.paused; ++steps) {
    w.clock.leftover = std::max(0.0, w.clock.leftover - 1);
    step();
  }
  w.clock.leftover = std::min(w.clock.leftover, 1.0);
  w.clock.render_fraction = static_cast<float>(w.clock.leftover);
  return steps;
}

void World::set_paused(bool paused) { state_->clock.paused = paused; }
bool World::paused() const { return state_->clock.paused; }

void World::set_time_scale(float scale) {
  const StandardFloats floats;
  state_->guard.enforce(
      Check("World::set_time_scale").non_negative("scale", scale, max_time_scale));
  state_->clock.time_scale = scale;
}

float World::time_scale() const { return state_->clock.time_scale; }
float World::render_fraction() const { return state_->clock.render_fraction; }

void World::set_render_fraction(float fraction) {
  const StandardFloats floats;
  state_->guard.enforce(Check("World::set_render_fraction").within("fraction", fraction, 0, 1));
  state_->clock.render_fraction = fraction;
}
float World::step_time() const { return state_->tuning.dt; }
std::uint64_t World::step_count() const { return state_->step_count; }
float World::range() const { return state_->tuning.range; }
float World::precise_range() const { return state_->tuning.precise_range; }
const WorldDef& World::settings() const { return state_->tuning.settings; }

void World::set_settings(const WorldDef& def) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_between_steps("World::set_settings");
  w.guard.enforce(validate(def));
  const WorldDef before = w.tuning.settings;
  if (def.units_per_meter != before.units_per_meter) {
    w.guard.raise(Error(join({"World::set_settings: units_per_meter is ", def.units_per_meter,
                              "; it must stay ", before.units_per_meter})));
  }
  apply_settings(w, def);
  if (hash_of(before) == hash_of(w.tuning.settings)) return;
  if (def.friction_mixing != before.friction_mixing ||
      def.restitution_mixing != before.restitution_mixing)
    w.contacts.update_all_materials();
  wake_all(w);
  for (const Index body : w.bodies.awake()) w.bodies.note_redirected(body);
}

Vec2 World::gravity() const { return state_->tuning.settings.gravity; }

void World::set_gravity(Vec2 gravity) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::set_gravity");
  w.guard.enforce(Check("World::set_gravity").within("gravity", gravity, w.tuning.range));
  if (gravity == w.tuning.settings.gravity) return;
  w.tuning.set_gravity(gravity);
  wake_all(w);
}

void World::set_pair_filter(std::function<bool(Shape, Shape)> filter) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::set_pair_filter");
  w.filter.set_pair_filter(std::move(filter));
  w.shapes.slots().for_each([&](Index shape) {
    if (w.bodies[w.shapes.body(shape)].type != BodyType::fixed) refilter_shape(w, shape);
  });
}

void World::set_pre_solve(std::function<void(const Contact&, ContactResponse&)> pre_solve) {
  const StandardFloats floats;
  WorldImpl& w = *state_;
  w.guard.require_unlocked("World::set_pre_solve");
  w.filter.set_pre_solve(std::move(pre_solve));
  reset_pre_solve(w);
}

std::span<const Event> World::events() const { return state_->events.published(); }
std::span<const BodyMoved> World::moved() const { return state_->events.moved(); }

void World::parallel_for(std::size_t count, std::size_t grain,
                         FunctionRef<void(std::size_t, std::size_t)> work) const {
  const StandardFloats floats;
  constexpr std::size_t most = std::size_t{1} << 30;
  state_->guard.enforce(Check("World::parallel_for")
                            .that(count <= most, "count is over 2^30")
                            .that(grain >= 1 && grain <= most, "grain must be from 1 to 2^30"));
  state_->workers.for_each_if_idle(static_cast<Index>(count), static_cast<Index>(grain),
                                   [&](Index first, Index last, int) { work(first, last); });
}

Statistics World::statistics() const {
  const WorldImpl& w = *state_;
  return {.bodies = w.bodies.slots().count(),
          .awake = w.bodies.awake().size(),
          .asleep = w.sleep.count(),
          .shapes = w.shapes.slots().count(),
          .joints = w.joints.slots().count(),
          .pairs = w.contacts.count(),
          .contacts = w.islands.contact_count(),
          .islands = w.islands.count(),
          .times = w.times,
          .efforts = w.solver.efforts(),
          .extra_work = static_cast<std::size_t>(w.solver.extra_work()),
          .short_of_budget = w.solver.short_of_budget()};
}

std::uint64_t World::state_hash() const {
  const StandardFloats floats;
  Hasher hasher;
  hasher.add(hash_simulation(*state_));
  state_->behaviors.hash(hasher);
  return hasher.value();
}

void refuse_stale(const WorldImpl* w, std::string_view call, std::uint64_t id) {
  if (w == nullptr) Error(join({call, ": the handle is empty"})).raise();
  w->guard.raise(
      Error(join({call, ": the handle (id ", id, ") is stale: what it named has been destroyed"})));
}

void World::raise(const Error& error) const { state_->guard.raise(error); }

}  // namespace jounce
