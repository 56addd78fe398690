// Hands a character to the solver. `coupling_outcome.cpp` takes it back.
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

/// In m/s: a change of velocity that is not worth keeping an island awake for.
constexpr float negligible_speed = 1e-3f;
/// Metres. The solver makes no points for bodies that are much farther apart than this.
constexpr float max_gap = 0.01f;
/// The share of its step height that it clears in a hop.
constexpr float airborne_step_share = 0.33f;
/// Something that hits it can send it off at up to this many times its own speed.
constexpr float bounce_factor = 2;

}  // namespace

Coupling::Coupling(CharacterRecord& c, const MoveRequest& request, Surroundings& around,
                   Vec2 fallen)
    : body_(c.body),
      dt_(c.body.world().step_time()),
      start_(request.origin),
      asked_(c.velocity),
      // A movement against the scripts' change of speed only makes up for the time that change
      // would take, which the legs now take for themselves.
      glide_(dot(c.extra_movement, c.velocity - c.last_velocity) < 0 ? Vec2{}
                                                                     : c.extra_movement / dt_),
      fallen_(fallen),
      terrain_speed_(request.terrain_speed),
      dropping_(request.dropping) {
  const CharacterConfig& config = c.config;
  around.block_with(Blockers::steps);
  plan_ = resolve_move(config, request, around);
  plan_end_ = request.origin + plan_.result.movement;
  legs_ = work_legs(c, asked_ + glide_, dropping_);
  legs_.velocity = clamp_length(legs_.velocity, body_.world().settings().max_speed);
  reach_ = (length(legs_.velocity) + distance(asked_, fallen) +
            bounce_factor * around.greatest_speed(false)) *
               dt_ +
           2 * config.skin;

  if (plan_.assisted) {
    // The solver knows of no steps, so it begins from where it will coast to the plan's end.
    const bool rides = c.ground && c.ground->shape.valid() && yields(c.ground->body);
    const Vec2 own = legs_.velocity - (rides ? ground_velocity(c) : Vec2{});
    const Vec2 coasting = legs_.stands ? lateral_part(config, own) : own + (fallen - asked_) / 2;
    // Terrain will bear it on the way. A body does so only once it is over that.
    const bool onto_body = plan_.result.ground && yields(plan_.result.ground->body);
    const Vec2 offset =
        plan_.result.movement - (coasting + (onto_body ? fallen - asked_ : Vec2{}) / 2) * dt_;
    plan_.assisted = may_shift(c, offset);
    barred_ = !plan_.assisted;
    if (plan_.assisted) control::shift(body_, offset);
    start_ = body_.precise_position();
  }
  if (dropping_) body_.drop_through();
  start_body(c, around);
}

void Coupling::start_body(CharacterRecord& c, const Surroundings& around) const {
  const float negligible = negligible_speed * c.config.meter;
  const bool hangs = c.pressure != Vec2{} || c.pull != Vec2{};
  const bool falls = !legs_.stands && !hangs && fallen_ != asked_;
  if (distance(legs_.velocity, body_.velocity()) > negligible) {
    body_.set_velocity(legs_.velocity);
  } else if (falls || length(asked_ + glide_ - c.true_velocity) > slip_speed * c.config.meter ||
             std::abs(legs_.stride) > negligible || around.greatest_speed(true) > 0) {
    body_.wake();
  }
  c.body_velocity = body_.velocity();
}

control::Footing Coupling::footing_on(const CharacterConfig& config, Vec2 normal,
                                      float belt) const {
  return {legs_.grip, belt - dot(along_slope(config, normal, legs_.stride), perp(normal)),
          config.skin, legs_.strength};
}

void Coupling::before_solve(const CharacterRecord& c, std::vector<Obstacle>& obstacles) {
  if (body_.sleeping()) return;
  const CharacterConfig& config = c.config;
  solved_ = true;
  outside_force_ = control::pending_force(body_);
  disturbed_ = is_loaded(body_) || pending_impulse(c) != Vec2{};
  body_.apply_force(legs_.force - config.up * (config.mass * gravity_of(c, body_.world())),
                    Wake::no);

  const MoveRequest request{.self = c.shape,
                            .origin = body_.precise_position(),
                            .movement = legs_.velocity * dt_,
                            .grounded = legs_.stands && !plan_.assisted,
                            .dropping = dropping_,
                            .during = During::no_step};
  reach_ = std::max(reach_, bounce_factor * control::fastest_neighbour(body_) * dt_);
  Surroundings around(config, request, inflate(extend({}, request.movement), reach_), obstacles);
  around.block_with(Blockers::none);
  for (const auto& [contact, belt, is_ground] : find_supports(config, request, around, reach_)) {
    if (is_ground) footholds_.push_back(contact.other_shape);
    control::lean_on(contact, is_ground ? footing_on(config, contact.normal, belt)
                                        : control::Footing{.gap = config.skin});
  }

  control::adjust_contacts(body_, [&](const Contact& contact, const control::Footing& usual) {
    return footing_against(config, contact, usual);
  });
}

std::optional<control::Footing> Coupling::footing_against(const CharacterConfig& config,
                                                          const Contact& contact,
                                                          const control::Footing& usual) const {
  const bool is_character = contact.other.type() == BodyType::kinematic;
  const float gap = std::min(config.skin, max_gap * config.meter);
  // A character that stands on it sets their footing.
  if (is_walkable(config, -contact.normal))
    return is_character ? std::nullopt : std::optional(usual);
  if (is_walkable(config, contact.normal)) {
    control::Footing footing = footing_on(config, contact.normal, usual.surface_speed);
    footing.gap = gap;
    return footing;
  }
  // The plan cannot foresee an edge that rises in this step, such as the next plank of a bridge. It
  // goes into that, and is then stood on it.
  const Transform pose = contact.other.transform_from(body_.precise_position());
  const Vec2 top =
      pose.to_world(support(contact.other_shape.convex(), inverse(pose.rotation) * config.up));
  const bool is_low = dot(top, config.up) + config.size.y / 2 <=
                      config.step_height * (legs_.stands ? 1 : airborne_step_share);
  const bool stubs_toe =
      !config.top_down && is_low && !is_stopped() && is_step(config, contact.other);
  // Its sides have no friction, so that it neither clings to a crate nor drags one up.
  return control::Footing{.gap = is_character ? gap / 2 : 0, .solid = !stubs_toe};
}

}  // namespace jounce
