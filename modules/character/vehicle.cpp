module;
#include <algorithm>
#include <cmath>
#include <coroutine>
#include <initializer_list>
#include <optional>
module jounce.character;

import jounce.check;
import :motor;
import :move_tools;

namespace jounce::movement {
namespace {

// The defaults that vehicle.cppm documents, in metres and seconds.
constexpr Vec2 default_size{3.2f, 0.7f};
constexpr float default_wheel_radius = 0.4f, default_travel_share = 0.75f;
constexpr float default_speed = 15, default_acceleration = 5, default_braking = 8,
                default_coasting = 0.5f;
/// Limits that no game comes near, and that keep a spring and a motor within a joint's.
constexpr float max_length = 1e6f, least_mass = 1e-6f, most_mass = 1e9f, max_hertz = 100,
                max_ratio = 100;

using Places = InlineVector<Vec2, 8>;

/// Like springs bear a chassis with loads that are linear in their places, and that balance its
/// weight and its moment.
float share_of_load(const Places& wheels, Vec2 wheel) {
  const auto count = static_cast<float>(wheels.size());
  float mean = 0, spread = 0;
  for (const Vec2 each : wheels) mean += each.x / count;
  for (const Vec2 each : wheels) spread += (each.x - mean) * (each.x - mean);
  return 1 / count - mean * (wheel.x - mean) / spread;
}

Vec2 up_in(const World& world) {
  return world.gravity() == Vec2{} ? Vec2{0, 1} : normalize(-world.gravity());
}

Stock driving(Body chassis, Axis throttle, Button brake, DriveDef def) {
  const float meter = chassis.world().settings().units_per_meter;
  const Vec2 up = once([&] { return up_in(chassis.world()); });
  const float forward_spin = cross(up, right_of(up));
  const auto is_axle = [&](Joint joint) {
    return joint.type() == JointType::wheel && joint.a() == chassis;
  };
  co_await each_step([&](float) {
    const float speed =
        brake.down() ? 0 : throttle.value() * def.speed.value_or(default_speed * meter);
    const float rate = brake.down() ? def.braking.value_or(default_braking * meter)
                       : speed != 0 ? def.acceleration.value_or(default_acceleration * meter)
                                    : def.coasting.value_or(default_coasting * meter);
    float mass = chassis.mass(), axles = 0;
    for (const Joint joint : chassis.joints()) {
      if (!is_axle(joint)) continue;
      mass += 1.5f * joint.b().mass();  // a rolling disc has half its mass again in its spin
      ++axles;
    }
    for (const Joint joint : chassis.joints()) {
      const Results<Shape> tyres = is_axle(joint) ? joint.b().shapes() : Results<Shape>();
      const float radius = tyres.empty() ? 0 : tyres[0].convex().radius;
      if (radius == 0) continue;
      const Motor motor{forward_spin * speed / radius, mass * rate * radius / axles};
      if (joint.motor() != motor) joint.set_motor(motor);  // which wakes it
    }
  });
}

}  // namespace

std::optional<Error> validate(const VehicleDef& def) {
  const StandardFloats floats;
  Check check("VehicleDef");
  if (def.size != Vec2{})
    check.positive("size.x", def.size.x, max_length).positive("size.y", def.size.y, max_length);
  for (const Vec2 wheel : def.wheels) check.within("one of wheels", wheel, max_length);
  const auto is_apart = [&](Vec2 wheel) { return wheel.x != def.wheels[0].x; };
  return check
      .that(def.wheels.empty() || std::ranges::any_of(def.wheels, is_apart),
            "wheels needs two that are not one over the other")
      .finite("position", def.position)
      .place("origin", def.origin)
      .within("mass", def.mass.value_or(1), least_mass, most_mass)
      .positive("wheel_radius", def.wheel_radius.value_or(1), max_length)
      .positive("wheel_mass_share", def.wheel_mass_share, max_ratio)
      .positive("hertz", def.hertz, max_hertz)
      .non_negative("damping_ratio", def.damping_ratio, max_ratio)
      .non_negative("travel", def.travel.value_or(0), max_length)
      .also(jounce::validate(ShapeDef{.material = def.tyres}))
      .error();
}

std::optional<Error> validate(const DriveDef& def) {
  const StandardFloats floats;
  return Check("DriveDef")
      .non_negative("speed", def.speed.value_or(0), max_length)
      .non_negative("acceleration", def.acceleration.value_or(0), max_length)
      .non_negative("braking", def.braking.value_or(0), max_length)
      .non_negative("coasting", def.coasting.value_or(0), max_length)
      .error();
}

Vehicle add_vehicle(World& world, const VehicleDef& def) {
  const StandardFloats floats;
  if (const std::optional<Error> error = validate(def)) world.raise(*error);
  const float meter = world.settings().units_per_meter;
  const Vec2 up = up_in(world);
  const Vec2 ahead = right_of(up);
  const Vec2 size = def.size == Vec2{} ? default_size * meter : def.size;
  const Box box{.size = size, .angle = reproducible::atan2(ahead.y, ahead.x)};
  const Circle tyre{.radius = def.wheel_radius.value_or(default_wheel_radius * meter)};
  const float travel = def.travel.value_or(default_travel_share * tyre.radius);
  const float end = std::max(size.x / 2 - tyre.radius, size.x / 4);
  const float under = -(size.y + tyre.radius) / 2;
  const Places wheels = def.wheels.empty() ? Places{{-end, under}, {end, under}} : def.wheels;
  const float mass =
      def.mass.value_or(std::clamp(size.x * size.y / (meter * meter), least_mass, most_mass));
  const auto count = static_cast<float>(wheels.size());
  const float omega = 2 * pi * def.hertz;
  const PrecisePoint origin = def.origin + def.position;

  Check check("VehicleDef");
  check.place("position", origin, world.precise_range() - world.range())
      .within("a wheel's mass", mass * def.wheel_mass_share / count, least_mass / 1000,
              most_mass * max_ratio)
      .also(jounce::validate(Geometry(box)))
      .also(jounce::validate(Geometry(tyre)));
  if (check.error()) world.raise(*check.error());

  Vehicle vehicle{world.add_body({.mass = mass, .origin = origin})};
  vehicle.chassis.add_shape(box, {.filter = def.filter});
  for (const Vec2 place : wheels) {
    const Vec2 hub = ahead * place.x + up * place.y;
    const Body wheel = world.add_body(
        {.position = hub, .mass = mass * def.wheel_mass_share / count, .origin = origin});
    wheel.add_shape(tyre, {.material = def.tyres, .filter = def.filter});
    // Relaxed, the spring is longer by what its load would shorten it.
    const float sag =
        share_of_load(wheels, place) * count * length(world.gravity()) / (omega * omega);
    const Spring spring{.target = -sag,
                        .stiffness = mass / count * omega * omega,
                        .damping = 2 * def.damping_ratio * omega * mass / count};
    vehicle.axles.push_back(world.add_joint(WheelJointDef{.a = vehicle.chassis,
                                                          .b = wheel,
                                                          .anchor = hub,
                                                          .axis = up,
                                                          .spring = spring,
                                                          .limit = Limit{-travel, travel},
                                                          .origin = origin}));
  }
  return vehicle;
}

void Vehicle::destroy() const {
  for (const Joint axle : axles) {
    if (axle.valid()) axle.b().destroy();
  }
  chassis.destroy();
}

Script<> Drive::operator()(Body chassis, Axis throttle, Button brake, const DriveDef& def) const {
  return driving(chassis, throttle, brake, checked(chassis, def));
}

}  // namespace jounce::movement
