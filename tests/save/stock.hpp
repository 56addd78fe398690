// A world with one of each stock joint, behavior and script, from which
// fixtures/version_1_stock.save was written. Types that are saved in the order of their fields name
// them here, so that a change of that order is caught. Include this after importing the engine.
#pragma once

namespace stock {
using namespace jounce;

inline void add_joints(World& world, Body a, Body b) {
  const Spring spring{.hertz = 2, .damping_ratio = 0.3f, .target = 0.1f};
  const Limit limit{.lower = 0.25f, .upper = 5};
  const Motor motor{.speed = 1.5f, .max_force = 70};
  const Strength strength{.force = 8e4f, .torque = 9e4f};
  for (const JointDef& def : std::initializer_list<JointDef>{
           RevoluteJointDef{a, b, {1, 2}, {}, spring, Limit{-1, 2}, motor, strength, true},
           DistanceJointDef{a, b, {1, 2}, {3, 4}, {}, 2.5f, spring, limit, motor, strength},
           PrismaticJointDef{a, b, {1, 2}, {0, 1}, {}, spring, limit, motor, strength},
           WheelJointDef{a, b, {1, 2}, {1, 0}, {}, spring, limit, motor, strength},
           WeldJointDef{a, b, {1, 2}, {}, Spring{3, 0.4f}, Spring{4, 0.5f}, strength},
           MotorJointDef{a, b, Vec2{1, 2}, 0.5f, spring, 30, 40, strength},
           MouseJointDef{b, {3, 4}, spring, 50, strength}, FilterJointDef{a, b},
           FrictionJointDef{a, b, 6, 7, strength}, GearJointDef{a, b, 2, {}, strength},
           GearJointDef{a, b, 3, Vec2{1, 0}, strength},
           PulleyJointDef{a, b, {1, 2}, {3, 4}, {1, 8}, {3, 9}, {}, 1.5f, strength}})
    world.add_joint(def);
}

inline void add_behaviors(World& world, const Targets& targets) {
  const Aabb region{{-50, -60}, {70, 80}};
  const Filter filter{.category = 3, .mask = 5, .group = 7};
  world.add_behavior<ConstantAcceleration>(
      ConstantAccelerationDef{.acceleration = {1, 2}, .targets = targets});
  world.add_behavior<Attractor>(AttractorDef{.position = {1, 2},
                                             .strength = 3,
                                             .order = 1,
                                             .min_distance = 0.5f,
                                             .max_distance = 40,
                                             .wake = Wake::no,
                                             .targets = targets});
  world.add_behavior<MutualGravity>(MutualGravityDef{.strength = 2,
                                                     .softening = 0.3f,
                                                     .exact_up_to = 40,
                                                     .opening = 0.6f,
                                                     .wake = Wake::no,
                                                     .targets = targets});
  world
      .add_behavior<Drag>(DragDef{
          .linear = 0.2f, .quadratic = 0.3f, .wind = {4, 5}, .region = region, .targets = targets})
      .set_priority(3);
  world.add_behavior<Buoyancy>(BuoyancyDef{.region = region,
                                           .density = 3,
                                           .linear_drag = 4,
                                           .angular_drag = 5,
                                           .flow = {6, 7},
                                           .targets = targets});
  world.add_behavior<Bounds>(BoundsDef{.region = region,
                                       .restitution = 0.1f,
                                       .friction = 0.2f,
                                       .filter = filter,
                                       .targets = targets});
  world.add_behavior<Integration>(
      IntegrationDef{.method = Integrator::improved_euler, .targets = targets});

  auto& particles = world.add_behavior<Particles>(ParticlesDef{.radius = 0.1f,
                                                               .friction = 0.2f,
                                                               .restitution = 0.3f,
                                                               .damping = 0.4f,
                                                               .gravity_scale = 0.5f,
                                                               .substeps = 6,
                                                               .filter = filter,
                                                               .tag = targets.tag});
  const ParticleId a = particles.add(ParticleDef{{20, 21}, {1, 2}, 3, true});
  const ParticleId b = particles.add(ParticleDef{{22, 21}, {4, 5}, 6});
  const ParticleId c = particles.add(ParticleDef{{22, 23}});
  particles.add(
      DistanceConstraint{.a = a, .b = b, .length = 1.5f, .stiffness = 0.6f, .strength = 700});
  particles.add(AngleConstraint{
      .a = a, .corner = b, .b = c, .angle = 1.25f, .stiffness = 0.7f, .strength = 800});
  particles.add(AreaConstraint{.ring = {a, b, c}, .area = 2.5f, .stiffness = 0.8f});
  particles.attach(c, targets.bodies[0]);
  world
      .add_behavior<Grab>(GrabDef{.spring = {2, 0.3f},
                                  .max_acceleration = 400.0f,
                                  .max_throw_speed = 5.0f,
                                  .reach = 0.6f,
                                  .targets = targets})
      .press(7, {22, 21});
}

inline void add_hero(World& world) {
  const Character hero = add_character(world, {.position = {-9, 3},
                                               .size = {0.7f, 1.5f},
                                               .form = CharacterForm::capsule,
                                               .max_slope = 0.75f,
                                               .step_height = 0.2f,
                                               .snap_distance = 0.25f,
                                               .min_step_width = 0.06f,
                                               .step_on_dynamic = true,
                                               .corner_correction = 0.12f,
                                               .skin = 0.02f,
                                               .up = {0, 1},
                                               .top_down = false,
                                               .gravity_scale = 1.5f,
                                               .mass = 2.5f,
                                               .push_force = 90.0f,
                                               .keep_platform_velocity = false});
  const Axis stick = add_axis(world);
  const Button button = add_button(world);
  stick.set(0.5f);
  const Seconds brief(0.05f), longer(0.3f);
  const WallDef wall{.slide_speed = 1.0f,
                     .jump_speed = 2.0f,
                     .kick_speed = 3.0f,
                     .kick_time = longer,
                     .buffer = brief};
  start(hero, movement::run, stick,
        RunDef{.speed = 1.0f,
               .acceleration = 2.0f,
               .friction = 3.0f,
               .air_control = 0.4f,
               .air_friction = 0.5f,
               .momentum = 0.6f});
  start(hero, movement::jump, button,
        JumpDef{.speeds = {},
                .heights = {1, 2},
                .coyote_time = longer,
                .buffer = brief,
                .release_cut = 0.4f,
                .fall_gravity = 1.5f,
                .apex_gravity = 0.6f,
                .apex_speed = 3.0f,
                .max_fall_speed = 20.0f});
  start(hero, movement::wall_slide, stick, wall);
  start(hero, movement::wall_jump, button, wall);
  start(hero, movement::dash, button,
        DashDef{.speed = 9.0f,
                .duration = brief,
                .cooldown = longer,
                .air_dashes = 2,
                .buffer = brief * 2});
  start(hero, movement::crouch, button, CrouchDef{.height = 0.6f, .speed = 0.7f});
  start(hero, movement::drop_through, button);
  start(hero, movement::animate);
  *movement::status(hero) = {.animation = {movement::Pose::jump, 2},
                             .jumps = 3,
                             .facing = -1,
                             .speed_scale = 0.5f,
                             .kicking = true,
                             .dashing = false,
                             .crouching = true,
                             .wall_sliding = false,
                             .wall_jumps = true};
  component(hero, Random(5));
}

inline void build(World& world) {
  const Body a =
      world.add_body({BodyType::dynamic, {1, 2}, 0.3f, {4, 5}, 0.6f, 7.0f, 0.8f, 0.9f, 1.1f});
  const Body b = world.add_body({.position = {3, 4}, .fixed_rotation = true, .bullet = true});
  const ShapeDef def{.density = 2,
                     .material = {.friction = 0.1f,
                                  .restitution = 0.2f,
                                  .rolling_resistance = 0.3f,
                                  .surface_speed = 0.4f,
                                  .id = 5},
                     .filter = {6, 7, 8},
                     .sensor = false,
                     .one_way = true,
                     .one_way_normal = {1, 0},
                     .pre_solve = true,
                     .user_data = 9};
  a.add_shape(Box{{1, 2}, {3, 4}, 0, 0.25f}, def);
  a.add_shape(Circle{0.5f, {1, 2}}, {.sensor = true});
  b.add_shape(Capsule{2, 0.5f});
  b.add_tag("chosen");
  const Body ground = world.add_body({.type = BodyType::fixed, .position = {0, -9}});
  ground.add_shape(Segment{{1, 2}, {3, 4}, true});
  ground.add_tile_grid(
      {3, 1, {1, 2}, {5, 6}, {{}, {Triangle{{0, 0}, {1, 0}, {1, 1}}, def}}, {1, 0, 2}});
  add_joints(world, a, b);
  add_behaviors(world, {{a}, "chosen"});
  add_hero(world);

  const Body lift = world.add_body({.type = BodyType::kinematic});
  start(lift, follow_path,
        Path{.points = {{1, 2}, {3, 4}},
             .speed = 5.0f,
             .repeat = Repeat::loop,
             .ease = Ease::out,
             .pause = Seconds(0.5f)});
  component(lift, PathProgress{.leg = 1, .from = {1, 2}, .to = {3, 4}, .seconds = 0.25});
  pause_scripts(lift);
}

}  // namespace stock
