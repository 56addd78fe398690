// A world with one of everything that the engine can save, and no two neighbouring fields alike.
// fixtures/version_1_stock.save was written from it. Include this after importing the engine.
#pragma once

namespace stock {
using namespace jounce;

inline void add_joints(World& world, Body a, Body b) {
  const Spring spring{2, 0.3f, 0.1f};
  const Limit limit{0.25f, 5};
  const Motor motor{1.5f, 70};
  const Strength strength{8e4f, 9e4f};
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
  const Filter filter{3, 5, 7};
  world.add_behavior<ConstantAcceleration>(ConstantAccelerationDef{{1, 2}, targets});
  world.add_behavior<Attractor>(AttractorDef{{1, 2}, 3, 1, 0.5f, 40, Wake::no, targets});
  world.add_behavior<MutualGravity>(MutualGravityDef{2, 0.3f, 40, 0.6f, Wake::no, targets});
  world.add_behavior<Drag>(DragDef{0.2f, 0.3f, {4, 5}, region, targets}).set_priority(3);
  world.add_behavior<Buoyancy>(BuoyancyDef{region, 3, 4, 5, {6, 7}, targets});
  world.add_behavior<Bounds>(BoundsDef{region, 0.1f, 0.2f, filter, targets});
  world.add_behavior<Integration>(IntegrationDef{Integrator::improved_euler, targets});

  auto& particles = world.add_behavior<Particles>(
      ParticlesDef{0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 6, filter, targets.tag});
  const ParticleId a = particles.add(ParticleDef{{20, 21}, {1, 2}, 3, true});
  const ParticleId b = particles.add(ParticleDef{{22, 21}, {4, 5}, 6});
  const ParticleId c = particles.add(ParticleDef{{22, 23}});
  particles.add(DistanceConstraint{a, b, 1.5f, 0.6f, 700});
  particles.add(AngleConstraint{a, b, c, 1.25f, 0.7f, 800});
  particles.add(AreaConstraint{{a, b, c}, 2.5f, 0.8f});
  particles.attach(c, targets.bodies[0]);
  world.add_behavior<Grab>(GrabDef{{2, 0.3f}, 400.0f, 5.0f, 0.6f, targets}).press(7, {22, 21});
}

inline void add_hero(World& world) {
  const Character hero = add_character(world, {{-9, 3},
                                               {0.7f, 1.5f},
                                               CharacterForm::capsule,
                                               0.75f,
                                               0.2f,
                                               0.25f,
                                               0.06f,
                                               true,
                                               0.12f,
                                               0.02f,
                                               {0, 1},
                                               false,
                                               1.5f,
                                               2.5f,
                                               90.0f,
                                               false});
  const Axis stick = add_axis(world);
  const Button button = add_button(world);
  stick.set(0.5f);
  const Seconds brief(0.05f), longer(0.3f);
  const WallDef wall{1.0f, 2.0f, 3.0f, longer, brief};
  start(hero, movement::run, stick, RunDef{1.0f, 2.0f, 3.0f, 0.4f, 0.5f, 0.6f});
  start(hero, movement::jump, button,
        JumpDef{{}, {1, 2}, longer, brief, 0.4f, 1.5f, 0.6f, 3.0f, 20.0f});
  start(hero, movement::wall_slide, stick, wall);
  start(hero, movement::wall_jump, button, wall);
  start(hero, movement::dash, button, DashDef{9.0f, brief, longer, 2, brief * 2});
  start(hero, movement::crouch, button, CrouchDef{0.6f, 0.7f});
  start(hero, movement::drop_through, button);
  start(hero, movement::animate);
  *movement::status(hero) = {
      {movement::Pose::jump, 2}, 3, -1, 0.5f, true, false, true, false, true};
  component(hero, Random(5));
}

inline void build(World& world) {
  const Body a =
      world.add_body({BodyType::dynamic, {1, 2}, 0.3f, {4, 5}, 0.6f, 7.0f, 0.8f, 0.9f, 1.1f});
  const Body b = world.add_body({.position = {3, 4}, .fixed_rotation = true, .bullet = true});
  const ShapeDef def{2, {0.1f, 0.2f, 0.3f, 0.4f, 5}, {6, 7, 8}, false, true, {1, 0}, true, 9};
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
  start(lift, follow_path, Path{{{1, 2}, {3, 4}}, 5.0f, Repeat::loop, Ease::out, Seconds(0.5f)});
  component(lift, PathProgress{1, {1, 2}, {3, 4}, 0.25});
  pause_scripts(lift);
}

}  // namespace stock
