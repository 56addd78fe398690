// The character's public face.
module;
#include <algorithm>
#include <coroutine>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>
module jounce.character;

import jounce.check;
import :controllers;
import :motor;
import :record;
import :surroundings;

namespace jounce {
namespace {

// Defaults, in metres and seconds, for a figure of about human height.
constexpr Vec2 default_size{0.8f, 1.6f};
constexpr float default_step_height = 0.3f, default_snap_distance = 0.3f;
constexpr float default_min_step_width = 0.05f, default_corner_correction = 0.15f;
constexpr float default_skin = 0.01f;
constexpr float default_push_acceleration = 60;  // that of `RunDef`

// Limits that no game comes near, and that keep products of these values finite.
constexpr float max_length = 1e7f;  // in the world's units
constexpr float max_speed = 1e4f;   // m/s, and metres in one movement
constexpr float max_gravity_scale = 1e6f, max_mass = 1e15f;

/// Taken off the cosine of `max_slope`, so that a slope of exactly that angle is ground.
constexpr float cosine_tolerance = 1e-6f;
/// In skins. It rests a skin from what it touches, so its contacts must reach farther than that.
constexpr float touch_distance = 1.5f;

Check& check_size(Check& check, Vec2 size) {
  return check.positive("size.x", size.x, max_length).positive("size.y", size.y, max_length);
}

void enforce(const Character& character, const Check& check) {
  if (check.error()) character.body().world().raise(*check.error());
}

CharacterConfig config_from(const World& world, const CharacterDef& def) {
  const float meter = world.settings().units_per_meter;
  const Vec2 size = def.size == Vec2{} ? default_size * meter : def.size;
  const Vec2 against_gravity = world.gravity() == Vec2{} ? Vec2{0, 1} : -world.gravity();
  const Vec2 up = normalize(def.up == Vec2{} ? against_gravity : def.up);
  const float mass = def.mass.value_or(size.x * size.y / (meter * meter));
  return {
      .size = size,
      .up = up,
      .right = right_of(up),
      .form = def.form,
      .min_ground_cosine = reproducible::cos(def.max_slope) - cosine_tolerance,
      .step_height = def.step_height.value_or(std::min(default_step_height * meter, size.y / 3)),
      .snap_distance = def.snap_distance.value_or(default_snap_distance * meter),
      .min_step_width = def.min_step_width.value_or(default_min_step_width * meter),
      .corner_correction = def.corner_correction.value_or(default_corner_correction * meter),
      .skin = def.skin.value_or(default_skin * meter),
      .mass = mass,
      .push_force = def.push_force.value_or(default_push_acceleration * meter * mass),
      .meter = meter,
      .step_on_dynamic = def.step_on_dynamic,
      .top_down = def.top_down,
      .keep_platform_velocity = def.keep_platform_velocity,
      .crush_force = def.crush_force.value_or(default_crush_acceleration * meter * mass)};
}

}  // namespace

std::optional<Error> validate(const CharacterDef& def) {
  const StandardFloats floats;
  Check check("CharacterDef");
  if (def.size != Vec2{}) check_size(check, def.size);
  check.finite("position", def.position)
      .place("origin", def.origin)
      .within("max_slope", def.max_slope, 0, radians(89))
      .finite("up", def.up);
  check.count("form", static_cast<int>(def.form), 0, 1)
      .within("gravity_scale", def.gravity_scale, 0, max_gravity_scale);
  check.non_negative("step_height", def.step_height.value_or(0),
                     def.size == Vec2{} ? max_length : def.size.y);
  check.non_negative("snap_distance", def.snap_distance.value_or(0), max_length)
      .non_negative("min_step_width", def.min_step_width.value_or(0), max_length);
  check.non_negative("corner_correction", def.corner_correction.value_or(0), max_length)
      .positive("skin", def.skin.value_or(1));
  check.positive("mass", def.mass.value_or(1), max_mass)
      .non_negative("push_force", def.push_force.value_or(0))
      .positive("crush_force", def.crush_force.value_or(1));
  return check.also(validate(ShapeDef{.material = def.material}))
      .also(validate(BodyDef{.name = def.name}))
      .error();
}

Character add_character(World& world, const CharacterDef& def) {
  const StandardFloats floats;
  if (const auto error = validate(def)) world.raise(*error);
  const CharacterConfig config = config_from(world, def);
  Check check("CharacterDef");
  // Under a tenth of a millimetre, a skin is lost in the rounding of positions.
  check.within("skin", config.skin, 1e-4f * config.meter, config.meter / 2)
      .within("size", config.size, 1e6f * config.meter);
  if (const auto error = check.also(validate(geometry_of(config))).error()) world.raise(*error);
  const Body body = world.add_body({.type = BodyType::kinematic,
                                    .position = def.position,
                                    .fixed_rotation = true,
                                    .touch_distance = touch_distance * config.skin,
                                    .name = def.name,
                                    .user_data = def.user_data,
                                    .origin = def.origin});
  const Shape shape =
      body.add_shape(geometry_of(config),
                     {.material = def.material, .filter = def.filter, .pre_solve = def.pre_solve});
  control::set_mass(body, body_mass(config));
  return Controllers::of(world).add({.body = body,
                                     .shape = shape,
                                     .config = config,
                                     .gravity_scale = def.gravity_scale,
                                     .body_velocity = Vec2{}});
}

std::optional<Character> character_of(Body body) {
  auto* controllers = body.valid() ? body.world().find_behavior<Controllers>() : nullptr;
  return controllers != nullptr ? controllers->find(body) : std::nullopt;
}

bool Character::valid() const {
  return controllers_ != nullptr && controllers_->find(body_).has_value();
}
void Character::destroy() const {
  Controllers::record_of(*this, "Character::destroy").body.destroy();
}
World& Character::world() const {
  return Controllers::record_of(*this, "Character::world").body.world();
}
float Character::mass() const {
  return Controllers::record_of(*this, "Character::mass").config.mass;
}
float Character::push_force() const {
  return Controllers::record_of(*this, "Character::push_force").config.push_force;
}
bool Character::top_down() const {
  return Controllers::record_of(*this, "Character::top_down").config.top_down;
}

void Character::set_mass(float mass) const {
  const StandardFloats floats;
  CharacterRecord& c = Controllers::record_of(*this, "Character::set_mass");
  enforce(*this, Check("Character::set_mass").positive("mass", mass, max_mass));
  CharacterConfig config = c.config;
  config.mass = mass;
  if (body_.type() == BodyType::kinematic) control::set_mass(body_, body_mass(config));
  c.config = config;
}

void Character::set_push_force(float force) const {
  const StandardFloats floats;
  CharacterRecord& c = Controllers::record_of(*this, "Character::set_push_force");
  enforce(*this, Check("Character::set_push_force").non_negative("force", force));
  body_.wake();
  c.config.push_force = force;
}

Shape Character::shape() const { return Controllers::record_of(*this, "Character::shape").shape; }
Vec2 Character::position() const {
  return Controllers::record_of(*this, "Character::position").body.position();
}
Vec2 Character::render_position() const {
  return Controllers::record_of(*this, "Character::render_position").body.render_position();
}

void Character::teleport(Vec2 position) const {
  const StandardFloats floats;
  precise_teleport(PrecisePoint::from(position));
}

void Character::precise_teleport(PrecisePoint position) const {
  CharacterRecord& c = Controllers::record_of(*this, "Character::teleport");
  body_.precise_teleport(position);
  if (c.ground) emit(body_, LeftGround{});
  c.ground = c.wall = c.ceiling = std::nullopt;
  c.carried_velocity = c.pressure = c.pull = {};
}

Vec2 Character::size() const {
  return Controllers::record_of(*this, "Character::size").config.size;
}

bool Character::resize(Vec2 size) const {
  const StandardFloats floats;
  CharacterRecord& c = Controllers::record_of(*this, "Character::resize");
  Check check("Character::resize");
  enforce(*this, check_size(check, size));
  CharacterConfig config = c.config;
  config.size = size;
  const PrecisePoint center =
      body_.precise_position() +
      (config.top_down ? Vec2{} : config.up * ((size.y - c.config.size.y) / 2));
  const bool grows = size.x > c.config.size.x || size.y > c.config.size.y;
  if (grows && !has_room(config, c.shape, center)) return false;
  c.shape.set_geometry(geometry_of(config));
  body_.precise_teleport(center);
  c.config = config;
  return true;
}

Vec2 Character::up() const { return Controllers::record_of(*this, "Character::up").config.up; }
Vec2 Character::right() const {
  return Controllers::record_of(*this, "Character::right").config.right;
}

void Character::set_up(Vec2 up) const {
  const StandardFloats floats;
  CharacterRecord& c = Controllers::record_of(*this, "Character::set_up");
  enforce(*this, Check("Character::set_up").direction("up", up));
  CharacterConfig config = c.config;
  config.up = normalize(up);
  config.right = right_of(config.up);
  c.shape.set_geometry(geometry_of(config));
  c.config = config;
}

Vec2 Character::velocity() const {
  const StandardFloats floats;
  const CharacterRecord& c = Controllers::record_of(*this, "Character::velocity");
  return floats.settled(c.velocity + pending_impulse(c));
}

Vec2 Character::carried_velocity() const {
  return Controllers::record_of(*this, "Character::carried_velocity").carried_velocity;
}

void Character::set_velocity(Vec2 velocity) const {
  const StandardFloats floats;
  CharacterRecord& c = Controllers::record_of(*this, "Character::set_velocity");
  enforce(
      *this,
      Check("Character::set_velocity").within("velocity", velocity, max_speed * c.config.meter));
  absorb_impulse(c);
  c.velocity = velocity;
}

float Character::gravity_scale() const {
  return Controllers::record_of(*this, "Character::gravity_scale").gravity_scale;
}

void Character::set_gravity_scale(float scale) const {
  const StandardFloats floats;
  CharacterRecord& c = Controllers::record_of(*this, "Character::set_gravity_scale");
  enforce(*this,
          Check("Character::set_gravity_scale").within("scale", scale, 0, max_gravity_scale));
  if (std::exchange(c.gravity_scale, scale) != scale) body_.wake();
}

void Character::move(Vec2 movement) const {
  const StandardFloats floats;
  CharacterRecord& c = Controllers::record_of(*this, "Character::move");
  enforce(*this, Check("Character::move").within("movement", movement, max_speed * c.config.meter));
  c.extra_movement += movement;
}

MoveResult Character::try_move(Vec2 movement) const {
  const StandardFloats floats;
  const CharacterRecord& c = Controllers::record_of(*this, "Character::try_move");
  enforce(*this,
          Check("Character::try_move").within("movement", movement, max_speed * c.config.meter));
  std::vector<Obstacle> obstacles;
  const MoveRequest request = request_for(c, movement);
  Surroundings around(c.config, request, reach_of(c.config, request), obstacles);
  return resolve_move(c.config, request, around).result;
}

void Character::drop_through() const {
  CharacterRecord& c = Controllers::record_of(*this, "Character::drop_through");
  c.dropping = c.ground && c.ground->shape.valid() && c.ground->shape.one_way();
}

bool Character::grounded() const {
  return Controllers::record_of(*this, "Character::grounded").ground.has_value();
}
std::optional<Surface> Character::ground() const {
  return Controllers::record_of(*this, "Character::ground").ground;
}
std::optional<Surface> Character::wall() const {
  return Controllers::record_of(*this, "Character::wall").wall;
}
std::optional<Surface> Character::ceiling() const {
  return Controllers::record_of(*this, "Character::ceiling").ceiling;
}
bool Character::crushed() const {
  return Controllers::record_of(*this, "Character::crushed").crushed;
}

Script<> grounded(Character character) {
  return [](Character awaited) -> Resumable<void, 1> {
    if (!scripting::once([&] { return awaited.grounded(); })) co_await landed(awaited);
  }(character);
}

}  // namespace jounce
