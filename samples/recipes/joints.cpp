// The code of docs/recipes/joints.md: one small machine for each type of joint.
#include <array>
#include <cmath>
#include <initializer_list>

import jounce;
import picture;
using namespace jounce;
using picture::expect;
using picture::Panel;
using picture::Picture;

Body add_box(World& world, Vec2 position, Vec2 size, float mass) {
  const Body body = world.add_body({.position = position, .mass = mass});
  body.add_shape(Box{.size = size});
  return body;
}

Body add_disc(World& world, Vec2 position, float radius, float mass) {
  const Body body = world.add_body({.position = position, .mass = mass});
  body.add_shape(Circle{.radius = radius});
  return body;
}

Body add_terrain(World& world, Vec2 position, Vec2 size) {
  const Body body = world.add_body({.type = BodyType::fixed, .position = position});
  body.add_shape(Box{.size = size});
  return body;
}

/// Draws the world as it starts, and again some seconds later.
void play(World& world, float seconds, Panel& panel) {
  panel.ghost(world);
  for (int i = 0; i < std::lround(seconds / world.step_time()); ++i) world.step();
  panel.draw(world, {.palette = {.sleeping = picture::orange}});
}

bool about(float value, float wanted, float tolerance) {
  return std::abs(value - wanted) < tolerance;
}

constexpr Aabb view{{-3, -0.8f}, {3, 5}};

void drawbridge(Panel& panel) {
  World world;
  const Body bank = add_terrain(world, {-3, -0.5f}, {2, 1});
  const Body bridge = add_box(world, {0, 0}, {4, 0.25f}, 50);
  const Joint hinge = world.add_joint(RevoluteJointDef{
      .a = bank,
      .b = bridge,
      .anchor = {-2, 0},
      .limit = Limit{0, radians(60)},
      .motor = Motor{.speed = 0.5f, .max_force = 2000},  // rad/s, and N m
  });
  play(world, 3, panel);
  panel.label({1.2f, 2.4f}, "stops at 60°");
  expect(about(hinge.angle(), radians(60), 0.02f), "the bridge rose to its limit");
}

void rod_rope_and_spring(Panel& panel) {
  World world;
  const Body beam = add_terrain(world, {0, 4}, {5.6f, 0.2f});
  const auto hang = [&](float x) {
    const Body ball = add_disc(world, {x, 2.5f}, 0.3f, 10);
    return DistanceJointDef{.a = beam, .b = ball, .anchor_a = {x, 4}, .anchor_b = ball.position()};
  };
  DistanceJointDef rod = hang(-2), rope = hang(0), spring = hang(2);
  rope.limit = Limit{.upper = 3.5f};
  spring.spring = Spring{.damping_ratio = 0.7f, .stiffness = 100};  // N/m
  const std::array joints{world.add_joint(rod), world.add_joint(rope), world.add_joint(spring)};
  play(world, 4, panel);
  panel.label({-2, 1.8f}, "rod");
  panel.label({0, -0.2f}, "rope");
  panel.label({2, 0.8f}, "spring");
  expect(about(joints[0].translation(), 1.5f, 0.01f), "the rod kept its length");
  expect(about(joints[1].translation(), 3.5f, 0.01f), "the rope is taut");
  expect(about(joints[2].translation(), 2.5f, 0.03f), "100 N stretched the spring by a metre");
}

void lift(Panel& panel) {
  World world;
  const Body ground = add_terrain(world, {0, -0.5f}, {8, 1});
  const Body platform = add_box(world, {0, 0.2f}, {2.5f, 0.3f}, 40);
  const Body crate = add_box(world, {0.6f, 0.85f}, {1, 1}, 60);
  world.add_joint(PrismaticJointDef{
      .a = ground,
      .b = platform,
      .anchor = platform.position(),
      .axis = {0, 1},
      .limit = Limit{0, 2.5f},
      .motor = Motor{.speed = 1, .max_force = 2000},  // m/s, and N
  });
  play(world, 4, panel);
  panel.arrow({-1.8f, 0.2f}, {-1.8f, 2.7f});
  expect(about(crate.position().y, 3.35f, 0.02f), "the lift raised the crate by 2.5 m");
}

void cart(Panel& panel) {
  World world;
  add_terrain(world, {0, -0.5f}, {8, 1})
      .add_shape(Triangle{{0.6f, 0.5f}, {3.5f, 0.5f}, {3.5f, 1.5f}});
  const Body chassis = add_box(world, {-1.7f, 1.2f}, {2.2f, 0.4f}, 100);
  for (const float x : {-2.5f, -0.9f}) {
    const Body wheel = add_disc(world, {x, 0.4f}, 0.4f, 10);
    world.add_joint(WheelJointDef{
        .a = chassis,
        .b = wheel,
        .anchor = wheel.position(),
        .spring = Spring{.stiffness = 5000, .damping = 600},  // N/m, and N s/m
        .limit = Limit{-0.3f, 0.3f},
        .motor = Motor{.speed = -4, .max_force = 200},  // clockwise
    });
  }
  play(world, 2.2f, panel);
  panel.arrow({-1.2f, 2.4f}, {0.8f, 2.4f});
  expect(chassis.position().x > 0.5f, "the cart drove to the right");
}

void boards(Panel& panel) {
  World world;
  const Body wall = add_terrain(world, {-2.75f, 2}, {1.5f, 4});
  const Body shelf = add_box(world, {0, 3.4f}, {4, 0.2f}, 10);
  const Body board = add_box(world, {0, 1.6f}, {4, 0.2f}, 10);
  world.add_joint(WeldJointDef{.a = wall, .b = shelf, .anchor = {-2, 3.4f}});
  world.add_joint(WeldJointDef{
      .a = wall,
      .b = board,
      .anchor = {-2, 1.6f},
      .angular_spring = Spring{.stiffness = 800},  // N m a radian
  });
  play(world, 4, panel);
  panel.label({1, 3.85f}, "rigid");
  panel.label({0.8f, 0.1f}, "with a spring");
  expect(about(shelf.angle(), 0, 0.005f), "the shelf is level");
  expect(about(board.angle(), -0.243f, 0.01f), "the board bent until the spring bore its weight");
}

void drone(Panel& panel) {
  World world;
  const Body base = add_terrain(world, {0, -0.5f}, {8, 1});
  const Body drone = add_box(world, {-1.8f, 0.2f}, {1.4f, 0.4f}, 5);
  const Joint pilot =
      world.add_joint(MotorJointDef{.a = base, .b = drone, .max_force = 200, .max_torque = 50});
  pilot.set_target({1.2f, 3.5f}, radians(20));  // in the base's frame
  play(world, 5, panel);
  panel.arrow({-1.4f, 0.7f}, {0.6f, 2.4f});
  expect(distance(drone.position(), base.to_world({1.2f, 3.5f})) < 0.05f, "the drone got there");
}

void drag(Panel& panel) {
  World world;
  add_terrain(world, {0, -0.5f}, {8, 1});
  const Body crate = add_box(world, {-1.8f, 0.6f}, {1.2f, 1.2f}, 20);
  crate.set_angular_damping(10);
  const Vec2 pressed_at{-1.3f, 1.1f}, pointer{1, 3.4f};
  const Joint grip = world.add_joint(
      MouseJointDef{.body = crate, .anchor = pressed_at, .max_force = 100 * crate.mass()});
  grip.set_target(pointer);  // whenever the pointer moves
  play(world, 4, panel);
  panel.arrow(pressed_at, lerp(pressed_at, pointer, 0.55f));
  panel.label(pointer + Vec2{0, 0.4f}, "pointer");
  expect(distance(grip.anchor_b(), pointer) < 0.05f, "the crate hangs from the pointer");
}

void puck(Panel& panel) {
  World world({.gravity = {0, 0}});
  const Body table = world.add_body({.type = BodyType::fixed});
  const Body puck = add_disc(world, {-2, 2}, 0.5f, 2);
  puck.set_velocity({4, 0});
  world.add_joint(FrictionJointDef{.a = table, .b = puck, .max_force = 4, .max_torque = 1});
  play(world, 3, panel);
  panel.arrow({-1.3f, 2}, {1.3f, 2});
  panel.label({0, 1}, "stops in 4 m");
  expect(about(puck.position().x, 2, 0.05f) && puck.sleeping(), "the puck stopped in 4 m");
}

void ghost_ball(Panel& panel) {
  World world;
  add_terrain(world, {0, -0.5f}, {8, 1});
  const Body shelf = add_terrain(world, {0, 2}, {4.5f, 0.2f});
  const Body ball = add_disc(world, {-1.2f, 3.6f}, 0.4f, 1);
  const Body other = add_disc(world, {1.2f, 3.6f}, 0.4f, 1);
  world.add_joint(FilterJointDef{.a = shelf, .b = ball});
  play(world, 2, panel);
  panel.arrow({-1.2f, 3}, {-1.2f, 1});
  expect(ball.position().y < 1 && other.position().y > 2, "only one ball fell through the shelf");
}

void gears(Panel& panel) {
  World world;
  const Body frame = world.add_body({.type = BodyType::fixed});
  const Body small = add_disc(world, {-1.6f, 2}, 0.8f, 5);
  const Body large = add_disc(world, {0.8f, 2}, 1.6f, 20);
  world.add_joint(RevoluteJointDef{
      .a = frame, .b = small, .anchor = small.position(), .motor = Motor{.speed = 1}});
  world.add_joint(RevoluteJointDef{.a = frame, .b = large, .anchor = large.position()});
  world.add_joint(GearJointDef{.a = small, .b = large, .ratio = 0.8f / 1.6f});
  play(world, 1.5f, panel);
  panel.label({-1.8f, 0.8f}, "1 rad/s");
  panel.label({0.8f, 0}, "-0.5 rad/s");
  expect(about(large.angular_velocity(), -0.5f, 0.01f), "the large wheel turns half as fast");
}

void counterweight(Panel& panel) {
  World world;
  add_terrain(world, {0, -0.5f}, {8, 1});
  const Body gate = add_box(world, {-1.3f, 0.7f}, {0.6f, 1.4f}, 30);
  const Body weight = add_box(world, {1.3f, 2.4f}, {1, 1}, 40);
  world.add_joint(PulleyJointDef{
      .a = gate,
      .b = weight,
      .anchor_a = {-1.3f, 1.4f},
      .anchor_b = {1.3f, 2.9f},
      .pulley_a = {-1.3f, 4.2f},
      .pulley_b = {1.3f, 4.2f},
  });
  play(world, 4, panel);
  panel.label({-2.3f, 2.6f}, "30 kg");
  panel.label({2.4f, 0.5f}, "40 kg");
  expect(about(gate.position().y, 2.6f, 0.05f), "the gate rose as far as the weight fell");
}

void snapping(Panel& panel) {
  World world;
  add_terrain(world, {0, -0.5f}, {8, 1});
  const Body beam = add_terrain(world, {0, 4}, {5.6f, 0.2f});
  const auto hang = [&](Body load) {
    return world.add_joint(DistanceJointDef{
        .a = beam,
        .b = load,
        .anchor_a = {load.position().x, 4},
        .anchor_b = load.position(),
        .strength = {.force = 500},  // N
    });
  };
  const Joint light = hang(add_disc(world, {-1.3f, 2.4f}, 0.35f, 20));
  const Joint heavy = hang(add_disc(world, {1.3f, 2.4f}, 0.6f, 60));
  int snaps = 0;
  const Subscription listening = world.on<JointBroke>([&](const JointBroke&) { ++snaps; });
  play(world, 2, panel);
  panel.label({-1.3f, 1.6f}, "20 kg");
  panel.label({-0.1f, 0.6f}, "60 kg");
  expect(light.valid() && !heavy.valid() && snaps == 1, "only the heavy load broke its joint");
}

int main(int argc, char** argv) {
  Picture hinges(230, 3), mounts(230, 3), handling(230, 3), machines(230, 3);
  drawbridge(hinges.panel(view, "revolute"));
  rod_rope_and_spring(hinges.panel(view, "distance"));
  lift(hinges.panel(view, "prismatic"));
  hinges.write(argc, argv, "joints-1.svg");
  cart(mounts.panel(view, "wheel"));
  boards(mounts.panel(view, "weld"));
  drone(mounts.panel(view, "motor"));
  mounts.write(argc, argv, "joints-2.svg");
  drag(handling.panel(view, "mouse"));
  puck(handling.panel(view, "friction, seen from above"));
  ghost_ball(handling.panel(view, "filter"));
  handling.write(argc, argv, "joints-3.svg");
  gears(machines.panel(view, "gear"));
  counterweight(machines.panel(view, "pulley"));
  snapping(machines.panel(view, "a strength of 500 N"));
  machines.write(argc, argv, "joints-4.svg");
}
