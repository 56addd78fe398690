module;
#include <algorithm>
#include <array>
#include <cmath>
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
import :operations;
import :records;
import :scratch;
import :state;
import :table;
import :joint_checks;

namespace jounce {
namespace {

constexpr float longest_frame = 0.1f;

void wake_all(WorldImpl& s) {
  s.body_slots.for_each([&](Index body) { wake_body(s, body); });
}

}  // namespace

WorldImpl& Access::state_of(const World& world) { return *world.state_; }

World::World() : World(WorldDef{}) {}

World::World(const WorldDef& def) : state_(std::make_unique<WorldImpl>()) {
  WorldImpl& s = *state_;
  s.world = this;
  s.settings.on_error = def.on_error;
  s.enforce(validate(def));
  apply_settings(s, def);
  reset_simulation(s);
}

World::~World() {
  // What behaviors and callbacks own may still use the world as it is destroyed.
  WorldImpl& s = *state_;
  while (!s.behaviors.empty()) remove_behavior(*s.behaviors.front().behavior);
  while (!s.listeners.active.empty())
    Access::subscription(s, s.listeners.active.back()->id).cancel();
}

Body World::add_body(const BodyDef& def) {
  WorldImpl& s = *state_;
  s.require_unlocked("World::add_body");
  s.enforce(validate(def));
  s.enforce(Check("BodyDef")
                .within("position", def.position, s.tuning.range)
                .within("velocity", def.velocity, s.tuning.range)
                .non_negative("touch_distance", def.touch_distance, s.settings.units_per_meter));
  return body_handle(s, create_body(s, def));
}

Joint World::add_joint(const JointDef& def) {
  WorldImpl& s = *state_;
  s.require_unlocked("World::add_joint");
  s.enforce(validate(def));
  const Body body = std::visit(
      [](const auto& one) {
        if constexpr (requires { one.body; })
          return one.body;
        else
          return one.b;
      },
      def);
  s.enforce(Check(definition_name(static_cast<JointType>(def.index())))
                .that(Access::state(body) == &s, "its bodies belong to another world"));
  return Access::make<Joint>(s, create_joint(s, def));
}

void World::clear() {
  WorldImpl& s = *state_;
  s.require_unlocked("World::clear");
  s.body_slots.for_each([&](Index body) { destroy_body(s, body); });
}

Results<Body> World::bodies() const {
  Results<Body> all;
  state_->body_slots.for_each([&](Index body) { all.push_back(body_handle(*state_, body)); });
  return all;
}

Results<Joint> World::joints() const {
  Results<Joint> all;
  state_->joint_slots.for_each(
      [&](Index joint) { all.push_back(Access::make<Joint>(*state_, joint)); });
  return all;
}

Results<Contact> World::contacts() const {
  const WorldImpl& s = *state_;
  Results<Contact> all;
  for (Index slot = 0; slot < size_of(s.pairs); ++slot) {
    if (s.pairs[slot].points > 0) all.push_back(contact_at(s, slot));
  }
  return all;
}

Results<Results<Body>> World::islands() const {
  const WorldImpl& s = *state_;
  Results<Results<Body>> all;
  std::vector<bool> reached(s.awake.size());
  for (const Index body : s.awake) {
    if (reached[s.awake_slot[body]]) continue;
    Results<Body> island;
    for (const Index member : island_of(s, body, reached)) island.push_back(body_handle(s, member));
    all.push_back(island);
  }
  return all;
}

std::optional<Body> World::find_body(std::string_view name) const {
  const WorldImpl& s = *state_;
  for (Index body = 0; body < size_of(s.names) && !name.empty(); ++body) {
    if (s.body_slots.alive(body) && name == s.names[body].data()) return body_handle(s, body);
  }
  return std::nullopt;
}

void World::step() {
  state_->require_between_steps("World::step");
  state_->render_fraction = 1;
  step_world(*state_);
}

int World::advance(float seconds) {
  WorldImpl& s = *state_;
  s.require_between_steps("World::advance");
  s.enforce(Check("World::advance").non_negative("seconds", seconds));
  if (s.paused) return 0;
  // A frame of exactly one step must take one, however its length was rounded to a float.
  constexpr double rounding = 1e-5;
  s.leftover += double{std::min(seconds, longest_frame)} * s.time_scale * s.settings.step_rate;
  int steps = 0;
  for (; s.leftover >= 1 - rounding && !s.paused; ++steps) {
    s.leftover = std::max(0.0, s.leftover - 1);
    step();
  }
  s.leftover = std::min(s.leftover, 1.0);
  s.render_fraction = static_cast<float>(s.leftover);
  return steps;
}

void World::set_paused(bool paused) { state_->paused = paused; }
bool World::paused() const { return state_->paused; }

void World::set_time_scale(float scale) {
  state_->enforce(Check("World::set_time_scale").non_negative("scale", scale, 100));
  state_->time_scale = scale;
}

float World::time_scale() const { return state_->time_scale; }
float World::render_fraction() const { return state_->render_fraction; }
float World::step_time() const { return state_->tuning.dt; }
std::uint64_t World::step_count() const { return state_->step; }
float World::range() const { return state_->tuning.range; }
const WorldDef& World::settings() const { return state_->settings; }

void World::set_settings(const WorldDef& def) {
  WorldImpl& s = *state_;
  s.require_between_steps("World::set_settings");
  s.enforce(validate(def));
  const WorldDef before = s.settings;
  if (def.units_per_meter != before.units_per_meter) {
    s.raise(Error(join({"World::set_settings: units_per_meter is ", def.units_per_meter,
                        "; it must stay ", before.units_per_meter})));
  }
  apply_settings(s, def);
  if (gravity() != before.gravity || (before.allow_sleep && !def.allow_sleep)) wake_all(s);
  if (def.friction_mixing == before.friction_mixing &&
      def.restitution_mixing == before.restitution_mixing)
    return;
  for (Index slot = 0; slot < size_of(s.pairs); ++slot) describe_contact(s, slot);
  wake_all(s);
}

Vec2 World::gravity() const { return state_->settings.gravity; }

void World::set_gravity(Vec2 gravity) {
  WorldImpl& s = *state_;
  s.require_unlocked("World::set_gravity");
  s.enforce(Check("World::set_gravity").within("gravity", gravity, s.tuning.range));
  if (gravity == s.settings.gravity) return;
  s.settings.gravity = gravity;
  wake_all(s);
}

void World::set_pair_filter(std::function<bool(Shape, Shape)> filter) {
  WorldImpl& s = *state_;
  s.require_unlocked("World::set_pair_filter");
  s.pair_filter = std::move(filter);
  s.shape_slots.for_each([&](Index shape) {
    if (s.motions[s.proxies[shape].body].type != BodyType::fixed) refilter_shape(s, shape);
  });
}

void World::set_pre_solve(std::function<void(const Contact&, ContactResponse&)> pre_solve) {
  WorldImpl& s = *state_;
  s.require_unlocked("World::set_pre_solve");
  s.pre_solve = std::move(pre_solve);
  for (Index slot = 0; slot < size_of(s.pairs); ++slot) describe_contact(s, slot);
}

std::span<const Event> World::events() const { return state_->events; }
std::span<const BodyMoved> World::moved() const { return state_->moved; }

Statistics World::statistics() const {
  const WorldImpl& s = *state_;
  const Islands& islands = s.scratch.islands;
  return {.bodies = s.body_slots.count(),
          .awake = s.awake.size(),
          .asleep = s.sleeping_count,
          .shapes = s.shape_slots.count(),
          .joints = s.joint_slots.count(),
          .pairs = s.pairs.size(),
          .contacts = islands.contact_count,
          .islands = islands.tallies.size(),
          .times = s.times};
}

std::uint64_t World::state_hash() const {
  Hasher hasher;
  hasher.add(hash_simulation(*state_));
  for (const Attached& attached : state_->behaviors) {
    if (!attached.removed) attached.behavior->hash(hasher);
  }
  return hasher.value();
}

void World::raise(const Error& error) const { state_->raise(error); }

}  // namespace jounce
