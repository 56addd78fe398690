// The code of docs/recipes/vehicle.md: a car drives over a hill, and stops past a finish line.
#include <cmath>
#include <format>

import jounce;
import picture;
using namespace jounce;
using picture::expect;

void add_road(World& world) {
  const Body road = world.add_body({.type = BodyType::fixed});
  // From right to left, so that the solid side faces up.
  road.add_chain({.points = {{90, 0}, {36, 0}, {24, 4}, {19, 4}, {10, 0}, {-30, 0}}});
}

movement::Vehicle add_car(World& world) {
  const movement::VehicleDef def{
      .position = {0, 1},
      .size = {3.2f, 0.6f},
      .mass = 1200,
      .wheels = {{-1.1f, -0.5f}, {1.1f, -0.5f}},
      .wheel_radius = 0.5f,
      .hertz = 1.5f,
  };
  const movement::Vehicle car = movement::add_vehicle(world, def);
  car.chassis.add_shape(Box{.size = {1.5f, 0.6f}, .center = {-0.2f, 0.6f}}, {.density = 0});  // cab
  return car;
}

Script<> watch_for(Body chassis, Body finish, State<bool> finished) {
  co_await entered(chassis, {.body = finish});
  *finished = true;
}

/// Gives whether the car got to the finish.
bool drive_over_hill(float acceleration, picture::Panel& panel) {
  World world;
  add_road(world);
  const Body finish = world.add_body({.type = BodyType::fixed, .position = {40, 2}});
  finish.add_shape(Box{.size = {0.3f, 4}}, {.sensor = true});

  const movement::Vehicle car = add_car(world);
  const Axis throttle = add_axis(world);
  const Button brake = add_button(world);
  start(car.chassis, movement::drive, throttle, brake,
        movement::DriveDef{.speed = 7, .acceleration = acceleration});

  const State<bool> finished = add_state(world, false);
  start(car.chassis, watch_for, finish, finished);
  for (int frame = 0; frame < 600; ++frame) {
    if (frame % 80 == 0 && !*finished) panel.ghost(world);
    throttle.set(1);       // from the player's stick
    brake.set(*finished);  // or from a key
    world.advance(1.0f / 60);
    const bool stalled = car.chassis.angle() > 0.3f && car.chassis.velocity().x < 0;
    if (stalled) break;
  }

  panel.draw(world, {.joints = false, .palette = {.sleeping = picture::orange}});
  panel.caption(std::format("acceleration = {} m/s²", acceleration));
  panel.label({16, 0.8f}, "24°", picture::green);
  panel.label({40, 4.8f}, "finish", picture::yellow);
  expect(std::abs(car.chassis.angle()) < 1, "the car is on its wheels");
  expect(!*finished || length(car.chassis.velocity()) < 0.01f, "the brake stopped the car");
  return *finished;
}

int main(int argc, char** argv) {
  picture::Picture sheet(140);
  const Aabb view{{-3, -0.5f}, {47, 7.5f}};
  expect(drive_over_hill(6, sheet.panel(view)), "the strong car got over the hill");
  expect(!drive_over_hill(1.5f, sheet.panel(view)), "the weak car stalled on it");
  sheet.write(argc, argv, "vehicle.svg");
}
