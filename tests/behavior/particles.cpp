#include <variant>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(particles_tests)

namespace {

/// The greatest length of any link, over its length at rest, less 1.
float stretch_of(const Particles& particles, const SoftBody& soft) {
  float worst = 0;
  for (const ConstraintId id : soft.constraints) {
    const auto link = std::get<DistanceConstraint>(particles.constraint(id));
    worst = std::max(
        worst, distance(particles.position(link.a), particles.position(link.b)) / *link.length - 1);
  }
  return worst;
}

float area_of(const Particles& particles, const std::vector<ParticleId>& ring) {
  float twice = 0;
  for (std::size_t i = 0; i < ring.size(); ++i)
    twice += cross(particles.position(ring[i]), particles.position(ring[(i + 1) % ring.size()]));
  return twice / 2;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_free_particle_follows_the_parabola) {
  Rig rig;
  auto& particles = rig.world.add_behavior<Particles>();
  const ParticleId p = particles.add({.velocity = {3, 10}});
  rig.run(60);
  CHECK_NEAR(distance(particles.position(p), {3, 5}), 0, 1e-4);
}

BOOST_AUTO_TEST_CASE(a_hanging_cloth_of_100_by_100_stretches_under_5_percent) {
  for (const float size : {2.0f, 10.0f}) {
    Rig rig;
    auto& particles = rig.world.add_behavior<Particles>();
    const SoftBody cloth =
        particles.add_cloth({.across = {size, 0}, .down = {0, -size}, .columns = 100, .rows = 100});
    for (int i = 0; i < 3; ++i) {
      rig.run(20);
      BOOST_CHECK_LT(stretch_of(particles, cloth), 0.05f);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_rope_swings_without_stretching_or_gaining_energy) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    auto& particles = rig.world.add_behavior<Particles>();
    const SoftBody rope = particles.add_rope({.to = rig.to({4, 0})});
    for (int step = 0; step < 600; ++step) {
      rig.run(1);
      float energy = 0;
      for (const ParticleId p : rope.particles)
        energy += 10 * rig.from(particles.position(p)).y +
                  length_squared(rig.from(particles.velocity(p))) / 2;
      BOOST_REQUIRE_LT(energy, 0.01f);
      BOOST_REQUIRE_LT(stretch_of(particles, rope), 0.05f);
    }
  }
}

BOOST_AUTO_TEST_CASE(half_stiffness_is_a_spring_of_10_hertz_at_any_substep_count) {
  for (const int substeps : {4, 32}) {
    Rig rig;
    auto& particles =
        rig.world.add_behavior<Particles>(ParticlesDef{.damping = 5, .substeps = substeps});
    const SoftBody spring = particles.add_rope({.to = {0, -1}, .segments = 1, .stiffness = 0.5f});
    rig.run(180);
    CHECK_NEAR(particles.position(spring.particles[1]).y, -1 - 10 / (400 * pi * pi), 2e-5);
  }
}

BOOST_AUTO_TEST_CASE(a_constraint_and_a_pin_can_change) {
  Rig rig;
  auto& particles = rig.world.add_behavior<Particles>(ParticlesDef{.damping = 5});
  const SoftBody cord = particles.add_rope({.to = {0, -1}, .segments = 1});
  rig.run(1);
  particles.set_constraint(cord.constraints[0],
                           DistanceConstraint{cord.particles[0], cord.particles[1], 2.0f, 0.5f});
  rig.run(120);
  CHECK_NEAR(particles.position(cord.particles[1]).y, -2, 0.005);
  particles.set_pinned(cord.particles[0], false);
  rig.run(30);
  BOOST_CHECK_LT(particles.position(cord.particles[0]).y, -0.5f);
}

BOOST_AUTO_TEST_CASE(constraints_tear_at_their_strength) {
  for (const float share : {0.9f, 1.1f}) {
    Rig rig;
    auto& particles = rig.world.add_behavior<Particles>();
    const ParticleId wall = particles.add({.position = {-1, 0}, .pinned = true});
    const ParticleId pin = particles.add({.pinned = true});
    const ParticleId below = particles.add({.position = {0, -1}, .mass = 2});
    const ParticleId tip = particles.add({.position = {1.5f, 0}, .mass = 2});
    particles.add(DistanceConstraint{pin, tip});
    const ConstraintId link =
        particles.add(DistanceConstraint{.a = pin, .b = below, .strength = 20 * share});
    const ConstraintId bend =
        particles.add(AngleConstraint{.a = wall, .corner = pin, .b = tip, .strength = 30 * share});
    rig.run(1);
    BOOST_CHECK_EQUAL(particles.torn().size(), share < 1 ? 2U : 0U);
    rig.run(30);
    BOOST_CHECK(particles.valid(link) == (share > 1) && particles.valid(bend) == (share > 1));
    BOOST_CHECK_EQUAL(particles.position(tip).y > -0.001f, share > 1);
  }
}

BOOST_AUTO_TEST_CASE(a_sharp_tug_tears_a_cloth_only_near_where_it_is_held) {
  Rig rig;
  auto& particles = rig.world.add_behavior<Particles>();
  const SoftBody cloth = particles.add_cloth({.across = {6, 0}, .down = {0, -6}, .strength = 60});
  particles.set_pinned(cloth.particles[136], true);
  particles.set_velocity(cloth.particles[136], {90, -40});
  rig.run(60);
  const std::size_t torn = cloth.constraints.size() - particles.constraints().size();
  BOOST_CHECK_GE(torn, 4U);
  BOOST_CHECK_LE(torn, cloth.constraints.size() / 20);
}

BOOST_AUTO_TEST_CASE(a_resting_blob_keeps_its_area_even_under_a_load) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    rig.floor();
    for (const float x : {-1.8f, 1.8f}) rig.block({x, 3}, {0.5f, 6});
    auto& particles = rig.world.add_behavior<Particles>();
    const SoftBody blob = particles.add_blob({.center = rig.to({0, 2}), .radius = frame.unit});
    const float area = area_of(particles, blob.particles);
    rig.run(240);
    CHECK_NEAR(area_of(particles, blob.particles) / area, 1, 0.01);
    for (const ParticleId p : blob.particles)
      BOOST_CHECK_GT(rig.from(particles.position(p)).y, 0.045f);
    const Body lid = rig.crate({0, 3}, {3, 0.5f});
    rig.run(240);
    CHECK_NEAR(area_of(particles, blob.particles) / area, 1, 0.05);
    BOOST_CHECK_GT(rig.position(lid).y, 1);
  }
}

BOOST_AUTO_TEST_CASE(no_particle_gets_through_thin_walls) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    const Points cage{rig.to({-3, -2}), rig.to({4, 0}), rig.to({-3, 2})};
    rig.world.add_body({.type = BodyType::fixed})
        .add_chain({.points = cage, .loop = true, .one_sided = false});
    auto& particles = rig.world.add_behavior<Particles>(
        ParticlesDef{.radius = 0.01f * frame.unit, .friction = 0, .restitution = 0.9f});
    Random random(4);
    for (int i = 0; i < 200; ++i) {
      const float speed = random.uniform(1, 390);
      particles.add({.velocity = rig.to(random.direction() * speed)});
    }
    const SoftBody whip = particles.add_rope({.to = rig.to({1, 0}), .pin_from = false});
    particles.set_velocity(whip.particles[0], rig.to({0, 300}));
    rig.run(120);
    const Convex inside(Polygon{cage});
    for (const ParticleId p : particles.particles())
      BOOST_CHECK(contains(inside, particles.position(p)));
  }
}

BOOST_AUTO_TEST_CASE(a_fast_particle_passes_close_by_a_corner_and_up_through_a_platform) {
  Rig rig({}, 0);
  rig.block({5, -0.6f}, {1, 1});
  rig.block({-5, 5}, {2, 0.2f}, {.one_way = true, .one_way_normal = {0, 1}});
  auto& particles = rig.world.add_behavior<Particles>();
  const ParticleId passing = particles.add({.velocity = {50, 0}});
  const ParticleId rising = particles.add({.position = {-5, 0}, .velocity = {0, 8}});
  const ParticleId falling = particles.add({.position = {-5, 9}, .velocity = {0, -8}});
  rig.run(60);
  CHECK_NEAR(distance(particles.position(passing), {50, 0}), 0, 1e-3);
  CHECK_NEAR(particles.position(rising).y, 8, 1e-3);
  CHECK_NEAR(particles.position(falling).y, 5.15, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_particle_pushes_a_body_and_momentum_is_kept) {
  Rig rig({}, 0);
  const Body crate = rig.crate({2, 0});
  auto& particles = rig.world.add_behavior<Particles>();
  const ParticleId p = particles.add({.velocity = {6, 0}, .mass = 0.5f});
  rig.run(60);
  CHECK_NEAR(crate.velocity().x + 0.5f * particles.velocity(p).x, 3, 1e-3);
  CHECK_NEAR(crate.velocity().x, 2, 0.3);
}

BOOST_AUTO_TEST_CASE(ropes_carry_what_lies_on_them_and_what_is_tied_to_them) {
  Rig rig;
  auto& particles = rig.world.add_behavior<Particles>(ParticlesDef{.damping = 1});
  particles.add_rope({.from = {-2, 0}, .to = {2, 0}, .segments = 30, .pin_to = true});
  const SoftBody cord = particles.add_rope({.from = {8, 0}, .to = {8, -3}});
  const Body lying = rig.crate({0, 1});
  const Body hanging = rig.crate({8, -3.5f});
  particles.attach(cord.particles.back(), hanging);
  rig.run(400);
  CHECK_NEAR(lying.position().y, 0.3, 0.3);
  CHECK_NEAR(hanging.position().y, -3.5, 0.05);
  BOOST_CHECK_LT(length(lying.velocity()) + length(hanging.velocity()), 0.2f);
}

BOOST_AUTO_TEST_CASE(friction_holds_a_particle_on_a_gentle_slope_only) {
  for (const float angle : {0.4f, 0.7f}) {
    Rig rig;
    rig.world.add_body({.type = BodyType::fixed, .angle = angle})
        .add_shape(Box{.size = {40, 2}, .center = {0, -1}});
    auto& particles = rig.world.add_behavior<Particles>();
    const ParticleId p = particles.add({.position = rotate({0, 0.05f}, angle)});
    rig.run(60);
    CHECK_NEAR(length(particles.velocity(p)),
               10 * std::max(0.0f, std::sin(angle) - 0.6f * std::cos(angle)), 0.02);
  }
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_and_removal_takes_constraints_along) {
  World world;
  auto& particles = world.add_behavior<Particles>();
  CHECK_REFUSED("stiffness is 2",
                particles.add_cloth({.across = {1, 0}, .down = {0, 1}, .stiffness = 2}));
  CHECK_REFUSED("mass is 0", particles.add(ParticleDef{.mass = 0}));
  BOOST_CHECK(particles.particles().empty());
  const SoftBody rope = particles.add_rope({.to = {2, 0}, .segments = 2, .bending_stiffness = 1});
  CHECK_REFUSED("same particle",
                particles.add(DistanceConstraint{rope.particles[0], rope.particles[0]}));
  particles.remove(rope.particles[2]);
  BOOST_CHECK(particles.add(ParticleDef{}) != rope.particles[2]);
  CHECK_REFUSED("removed", particles.position(rope.particles[2]));
  world.step();
  BOOST_CHECK_EQUAL(particles.constraints().size(), 1U);
}

BOOST_AUTO_TEST_SUITE_END()
