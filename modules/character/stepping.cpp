// The controller's part in each phase of a step.
module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>
module jounce.character;

import :controllers;
import :coupling;
import :motor;
import :record;
import :surroundings;
import :ties;

namespace jounce {
namespace {

/// A game may disable a character's body, or make it dynamic for a while.
bool is_active(const CharacterRecord& c) {
  return c.body.enabled() && c.body.type() == BodyType::kinematic;
}

/// Of a movement that ends against ground, a wall or a ceiling that the character was not against.
std::optional<Vec2> impact_of(const CharacterRecord& c, const MoveRequest& request,
                              const MoveResult& result) {
  const bool lands = result.ground && !c.ground;
  if (!lands && !(result.wall && !c.wall) && !(result.ceiling && !c.ceiling)) return std::nullopt;
  const World& world = c.body.world();
  const Vec2 own = request.grounded ? lateral_part(c.config, request.movement) : request.movement;
  return clamp_length((own + request.carry) / world.step_time(), world.settings().max_speed);
}

}  // namespace

CharacterRecord* Controllers::lookup_active(Body body) {
  CharacterRecord* c = lookup(body);
  return c != nullptr && is_active(*c) && yields(body) ? c : nullptr;
}

void Controllers::apply_forces(World& world) {
  std::vector<CharacterRecord>& records = table_.records;
  if (std::erase_if(records, [](const CharacterRecord& c) { return !c.shape.valid(); }) > 0) {
    // A dead character's index may have gone to a live one, so the places are all written again.
    for (std::size_t i = 0; i < records.size(); ++i)
      table_.place[records[i].body.index()] = static_cast<std::uint32_t>(i);
  }
  lone_steps_.clear();
  couplings_.clear();
  if (records.empty()) return;
  const float terrain_speed = std::min(control::fastest_terrain(world), world.settings().max_speed);
  for (CharacterRecord& c : records) {
    if (is_active(c)) {
      begin_step(c, world, terrain_speed);
    } else {
      c.body_velocity.reset();
    }
  }
}

void Controllers::begin_step(CharacterRecord& c, const World& world, float terrain_speed) {
  const CharacterConfig& config = c.config;
  if (!yields(c.body)) control::set_mass(c.body, body_mass(config));
  absorb_impulse(c);
  const float dt = world.step_time();
  const float max_speed = world.settings().max_speed;
  const Vec2 fallen = clamp_length(c.velocity - config.up * (gravity_of(c, world) * dt), max_speed);

  // The mean of the two velocities is exact under steady gravity, at any step rate.
  MoveRequest request = request_for(c, (c.velocity + fallen) * (dt / 2) + c.extra_movement);
  request.carry = platform_displacement(c, dt);
  request.carrier = c.anchor.body;
  request.terrain_speed = terrain_speed;
  request.dropping = std::exchange(c.dropping, false);
  if (request.dropping) {
    request.grounded = false;
    request.movement -=
        config.up * (2 * config.skin);  // through its skin, and a skin into the platform
  }

  Surroundings around(config, request, reach_of(config, request), obstacles_);
  if (around.has_company() || is_loaded(c.body)) {
    couplings_.emplace_back(c, request, around, fallen);
    c.extra_movement = {};
    return;
  }

  around.block_with(Blockers::none);
  const MoveOutcome outcome = resolve_move(config, request, around);
  const std::optional<Vec2> impact = impact_of(c, request, outcome.result);
  c.velocity = fallen;
  c.extra_movement = {};
  follow_move(c, outcome, During::coming_step);

  // A ten-thousandth of a skin is rounding, and moving by it would keep its neighbours awake.
  constexpr float still_squared = 1e-8f;
  const Vec2 movement =
      length_squared(outcome.result.movement) > config.skin * config.skin * still_squared
          ? outcome.result.movement
          : Vec2{};
  const Vec2 whole = movement * world.settings().step_rate;
  const Vec2 velocity = clamp_length(whole, max_speed);
  if (velocity != Vec2{} || c.body.velocity() != Vec2{}) c.body.set_velocity(velocity);
  c.body_velocity = velocity;
  lone_steps_.push_back({c.body, movement, velocity, velocity != whole, impact});
}

void Controllers::before_solve(World&) {
  for (Coupling& coupling : couplings_) {
    if (const CharacterRecord* c = lookup_active(coupling.body()))
      coupling.before_solve(*c, obstacles_);
  }
}

void Controllers::after_solve(World& world) {
  for (const LoneStep& step : lone_steps_) {
    if (step.body.valid() && (step.too_fast || step.body.velocity() != step.velocity))
      end_lone_step(step, world.step_time());
    if (step.impact) exchange_velocity(step.body, step.velocity, *step.impact);
  }
  for (const Coupling& coupling : couplings_) {
    CharacterRecord* c = lookup_active(coupling.body());
    if (c != nullptr && coupling.solved()) {
      coupling.after_solve(*c, obstacles_);
    } else if (c != nullptr && !c->body.sleeping()) {
      end_lone_step({c->body, {}, {}, false}, world.step_time());
    }
  }
}

// Contact events take their speed from the body, whose own was only enough to reach the terrain. So
// it has the velocity of the impact for as long as they are raised and delivered.
void Controllers::after_step(World&) {
  for (const LoneStep& step : lone_steps_) {
    if (step.impact) exchange_velocity(step.body, *step.impact, step.velocity);
  }
}

/// Unless something else has changed it.
void Controllers::exchange_velocity(Body body, Vec2 from, Vec2 to) {
  CharacterRecord* c = lookup_active(body);
  if (c == nullptr || c->body_velocity != from || body.velocity() != from) return;
  body.set_velocity(to);
  c->body_velocity = to;
}

// Something that came from afar, or a hook, has pushed it after all. Its change of velocity will be
// taken for an impulse, and its change of path is swept from the end of the one that it set out on.
void Controllers::end_lone_step(const LoneStep& step, float dt) {
  const CharacterRecord* c = lookup_active(step.body);
  if (c == nullptr) return;
  const Vec2 travel = control::travel_of(step.body);
  if (travel == Vec2{}) return;  // it has been teleported
  const MoveRequest request{.self = c->shape,
                            .origin = step.body.precise_position() - travel + step.movement,
                            .carry = travel - step.velocity * dt,
                            .during = During::no_step};
  Surroundings around(c->config, request, reach_of(c->config, request), obstacles_);
  control::shift(step.body,
                 step.movement + settle(c->config, request, around).result.movement - travel);
}

}  // namespace jounce
