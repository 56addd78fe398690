// What the solve did to a character: where it ends, what it is against, and what it now means to
// do.
module;
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>
module jounce.character;

import :coupling;
import :legs;
import :motor;
import :record;
import :surroundings;
import :ties;

namespace jounce {
namespace {

/// It has left the ground if it parts from it faster than this, in m/s. The second is for ground
/// that pushed in this step, or that yields, and so may be shaking.
constexpr float lift_speed = 0.01f, shaking_speed = 0.5f;
/// In skins: how far a soft contact may sink before its end is corrected. A cast needs half a skin.
constexpr float allowed_sinking = 0.4f;
/// Of its snap distance. It keeps to ground that yields, unless that throws it higher than this.
constexpr float hop_share = 0.33f;

/// The force with which some pushes work against each other, if one is not the terrain's.
float squeeze_of(const Results<Contact>& pushes, float dt) {
  float greatest = 0;
  for (const Contact& one : pushes) {
    if (!yields(one.other)) continue;
    float with = 0, against = 0;
    for (const Contact& other : pushes) {
      const float along = other.impulse * dot(other.normal, one.normal);
      (along > 0 ? with : against) += std::abs(along);
    }
    greatest = std::max(greatest, std::min(with, against));
  }
  return greatest / dt;
}

Surface surface_of(const Contact& contact) {
  const PrecisePoint point = contact.precise_points[0];
  return {contact.other,
          contact.other_shape,
          point.rounded(),
          contact.normal,
          contact.other.precise_velocity_at(point),
          point};
}

float between(float value, float one, float other) {
  return std::clamp(value, std::min(one, other), std::max(one, other));
}

bool bounces(Shape one, Shape other) {
  return one.material().restitution + other.material().restitution > 0;
}

bool meets_body(const MoveResult& result) {
  return std::ranges::any_of(result.hits, [](const Surface& hit) { return yields(hit.body); });
}

}  // namespace

/// What acted on it in the solve.
struct Coupling::Loads {
  Vec2 pressure{}, pull{};
  std::optional<Surface> wall{}, ceiling{};
  /// The least speed at which it is leaving any of the ground that pushed.
  std::optional<float> parting{};
  float squeeze = 0;
  bool by_body = false;
  bool by_terrain_wall = false;
};

struct Coupling::Landing {
  MoveOutcome outcome;
  bool lifted;  // off its ground, by something other than its own walking
};

Coupling::Loads Coupling::measure_loads(const CharacterRecord& c) const {
  const CharacterConfig& config = c.config;
  const Results<Contact> pushes = control::pushes_on(body_);
  Loads loads{.pull = outside_force_, .squeeze = squeeze_of(pushes, dt_)};
  for (const Joint joint : body_.joints())
    loads.pull += joint.b() == body_ ? joint.force() : -joint.force();
  for (const Contact& push : pushes) {
    const Surface surface = surface_of(push);
    const bool by_body = yields(push.other);
    loads.by_body = loads.by_body || by_body;
    if (by_body ? is_walkable(config, push.normal)
                : std::ranges::find(footholds_, push.other_shape) != footholds_.end()) {
      loads.parting = std::min(loads.parting.value_or(unlimited),
                               dot(body_.velocity() - surface.velocity, push.normal));
      continue;
    }
    if (by_body) loads.pressure += push.normal * (push.impulse / dt_);
    loads.by_terrain_wall = loads.by_terrain_wall || !by_body;
    std::optional<Surface>& met = is_walkable(config, -push.normal) ? loads.ceiling : loads.wall;
    if (!met || dot(push.normal, asked_) < dot(met->normal, asked_)) met = surface;
  }
  return loads;
}

bool Coupling::kept_to_plan(const CharacterRecord& c, const Loads& loads) const {
  const MoveResult& planned = plan_.result;
  const auto is_gone = [](const std::optional<Surface>& s) { return s && !s->shape.valid(); };
  if (disturbed_ || loads.by_body || legs_.hindered || legs_.force != Vec2{} ||
      std::ranges::any_of(planned.hits, is_gone) || meets_body(planned) ||
      (c.ground && (is_gone(c.ground) || yields(c.ground->body))))
    return false;
  // A hook may have teleported it, or given it an impulse.
  const float tolerance = shaking_speed * c.config.meter;
  if (length(body_.precise_position() - start_ - control::travel_of(body_)) > c.config.skin)
    return false;
  if (loads.by_terrain_wall || (loads.parting && !legs_.stands)) return true;
  const Vec2 expected = loads.parting ? legs_.velocity : legs_.velocity + fallen_ - asked_;
  return std::abs(dot(body_.velocity() - expected, loads.parting ? c.config.right : c.config.up)) <=
             tolerance &&
         std::abs(dot(body_.velocity() - expected, c.config.right)) <= tolerance &&
         loads.parting.value_or(0) <= tolerance;
}

/// Sweeps the solver's movement, corrects the body by that, and gives what it ends against.
Coupling::Landing Coupling::land(const CharacterRecord& c, const Loads& loads,
                                 std::vector<Obstacle>& obstacles) const {
  const CharacterConfig& config = c.config;
  const bool on_old_ground = legs_.stands && c.ground && c.ground->shape.valid();
  const float gravity = gravity_of(c, body_.world());
  const auto leaves = [&](const Surface& ground, Vec2 of_ground) {
    const float parting = loads.parting.value_or(dot(body_.velocity() - of_ground, ground.normal));
    const float slowest =
        (loads.parting || yields(ground.body) ? shaking_speed : lift_speed) * config.meter;
    const float hop = yields(ground.body) && on_old_ground
                          ? std::sqrt(2 * gravity * config.snap_distance * hop_share)
                          : 0;
    return parting > std::max(slowest, hop);
  };
  const bool launched = on_old_ground && leaves(*c.ground, ground_velocity(c));
  const bool held_up = dot(loads.pull, config.up) > config.mass * gravity / 2;

  const Vec2 travel = control::travel_of(body_);
  const Vec2 unsolved = length(body_.precise_position() - start_ - travel) > config.skin
                            ? travel
                            : body_.precise_position() - start_;
  MoveRequest request{
      .self = c.shape,
      .origin = body_.precise_position() - unsolved,
      .movement = (asked_ + glide_) * dt_,
      .carry = unsolved,
      .carrier = on_old_ground && c.ground->body.type() == BodyType::kinematic && travel != Vec2{}
                     ? c.ground->body
                     : Body{},
      .grounded = on_old_ground && !launched && !held_up,
      .dropping = dropping_,
      .during = During::last_step,
      .terrain_speed = terrain_speed_};
  Surroundings around(config, request, reach_of(config, request), obstacles);
  MoveOutcome outcome = settle(config, request, around);
  MoveResult& result = outcome.result;
  if (request.grounded && !may_shift(c, result.movement - unsolved)) {
    request.grounded = false;
    outcome = settle(config, request, around);
  }
  if (result.ground && (on_old_ground ? launched : leaves(*result.ground, result.ground->velocity)))
    result.ground.reset();

  const Vec2 correction = result.movement - unsolved;
  if (length(correction) > allowed_sinking * config.skin) {
    control::shift(body_, correction);
    Vec2 velocity = body_.velocity();
    for (const Surface& hit : result.hits) {
      if (!yields(hit.body))
        velocity -= hit.normal * std::min(dot(velocity - hit.velocity, hit.normal), 0.0f);
    }
    if (velocity != body_.velocity()) body_.set_velocity(velocity);
  }
  if (loads.wall) result.wall = loads.wall;
  // Only the plan knows whether terrain that it has come up to is a step.
  if (legs_.stands && result.wall && !yields(result.wall->body) && !is_stopped())
    result.wall.reset();
  if (loads.ceiling) result.ceiling = loads.ceiling;
  if (dot(asked_, config.up) <= 0) result.ceiling.reset();
  result.crushed = result.crushed || loads.squeeze > config.crush_force;
  return {outcome, launched || held_up};
}

void Coupling::take_velocity_in_air(CharacterRecord& c, bool lifted) const {
  const CharacterConfig& config = c.config;
  Vec2 velocity = body_.velocity();
  if (c.ground) {
    const bool on_terrain = c.ground->body.valid() && !yields(c.ground->body);
    const Vec2 own = lateral_part(config, legs_.stands && !on_terrain ? c.true_velocity : asked_);
    c.carried_velocity =
        config.keep_platform_velocity ? lateral_part(config, legs_.velocity) - own : Vec2{};
    // As when it is alone, it runs off the end of a ramp level.
    if (legs_.stands && on_terrain && !lifted)
      velocity +=
          config.up *
          dot(inherited_velocity(config, ground_velocity(c)) + fallen_ - velocity, config.up);
  }
  const Vec2 own = velocity - glide_;
  c.true_velocity = velocity;
  c.velocity = {between(own.x, fallen_.x, velocity.x), between(own.y, fallen_.y, velocity.y)};
}

// It goes on meaning what it meant, but for what other things than the ground did to it. So neither
// a landing on a slope nor a swaying bridge sets it sliding.
void Coupling::take_velocity_on(CharacterRecord& c, const Surface& ground,
                                const Loads& loads) const {
  const CharacterConfig& config = c.config;
  const auto sideways = [&](Vec2 v) { return dot(v, config.right); };
  float meant = sideways(asked_);
  if (!c.ground && config.keep_platform_velocity) {
    // Light ground has been moved by the landing, and says little of what it belongs to.
    const float trust =
        yields(ground.body) ? ground.body.mass() / (ground.body.mass() + config.mass) : 1;
    meant -= sideways(lerp(c.carried_velocity, ground.velocity, trust));
  }

  float slip = sideways(body_.velocity() - ground.velocity);
  if (loads.wall && !yields(ground.body) && !bounces(c.shape, loads.wall->shape)) {
    // A blow that goes through a light body springs back a little. Its legs take that up.
    const float away = sideways(loads.wall->normal) > 0 ? 1 : -1;
    slip = away *
           std::min(away * slip, std::max(away * meant,
                                          away * sideways(loads.wall->velocity - ground.velocity)));
  }
  const float unmeant = between(slip - sideways(glide_), meant, slip) - meant;
  // A joint's force is known only at the step's end, so it may have done more than that explains.
  const bool yanked = c.ground && is_burdened(c);
  const float explained = sideways(loads.pressure + loads.pull) * dt_ / config.mass;
  const float change = legs_.hindered || yanked ? unmeant : between(unmeant, 0, explained);
  c.true_velocity = config.right * slip;
  c.velocity = config.right * (meant + (std::abs(change) > slip_speed * config.meter ? change : 0));
}

void Coupling::after_solve(CharacterRecord& c, std::vector<Obstacle>& obstacles) const {
  const Vec2 late_change = c.velocity - asked_;  // by a hook
  const Loads loads = measure_loads(c);
  if (kept_to_plan(c, loads)) {
    control::shift(body_, plan_end_ - body_.precise_position());
    c.velocity = fallen_;
    follow_move(c, plan_, During::last_step);
  } else {
    const auto [outcome, lifted] = land(c, loads, obstacles);
    const MoveResult& result = outcome.result;
    if (result.ground) {
      take_velocity_on(c, *result.ground, loads);
    } else {
      take_velocity_in_air(c, lifted);
    }
    if (result.wall) meet_wall(c, *result.wall, asked_);
    if (result.ceiling && !c.ceiling)
      emit(body_, HitCeiling{*result.ceiling, dot(asked_, c.config.up)});
    store_surfaces(c, outcome, -dot(legs_.velocity + fallen_ - asked_, c.config.up),
                   During::last_step);
    c.last_velocity = c.velocity;
    c.pressure = loads.pressure;
    c.pull = loads.pull;
  }
  c.velocity += late_change;
  c.body_velocity = body_.velocity();
}

}  // namespace jounce
