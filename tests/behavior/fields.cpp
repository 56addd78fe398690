#include <array>
#include <span>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(fields_tests)

namespace {

/// How far a body and a particle are from the closed form after 2 s on a spring of 2 rad/s.
template <class Method>
std::array<double, 2> errors_at(float step_rate, Integrator method) {
  Rig rig({}, 0, step_rate);
  rig.world.add_behavior<Attractor>(AttractorDef{.strength = 4, .order = -1, .min_distance = 0.0f});
  rig.world.add_behavior<Method>(IntegrationDef{method});
  const Body body = rig.ball({1, 0}, 0.1f, {.filter = {.mask = 0}});
  body.set_velocity({0, 1});
  auto& particles = rig.world.add_behavior<Particles>();
  const ParticleId particle = particles.add({.position = {1, 0}, .velocity = {0, 1}});
  rig.run(static_cast<int>(2 * step_rate));
  const Vec2 exact{std::cos(4.0f), std::sin(4.0f) / 2};
  return {distance(body.position(), exact), distance(particles.position(particle), exact)};
}

/// A fourth-order method (Yoshida, 1990): three of Verlet's steps, the middle one backward.
class Yoshida final : public Integration {
 public:
  using Integration::Integration;
  void integrate(const Flight& flight) override {
    std::vector<Vec2> pull(flight.travel.size());
    for (const float share : {1.3512072f, -1.7024144f, 1.3512072f}) {
      const float dt = share * flight.seconds;
      for (std::size_t i = 0; i < pull.size(); ++i)
        flight.travel[i] += flight.velocity[i] * (dt / 2);
      flight.accelerate(pull);
      for (std::size_t i = 0; i < pull.size(); ++i) {
        flight.velocity[i] += pull[i] * dt;
        flight.travel[i] += flight.velocity[i] * (dt / 2);
      }
    }
  }
};

template <class Method>
void check_order(Integrator method, float step_rate, double order) {
  const auto coarse = errors_at<Method>(step_rate, method);
  const auto fine = errors_at<Method>(2 * step_rate, method);
  for (const int i : {0, 1}) CHECK_NEAR(std::log2(coarse[i] / fine[i]), order, 0.1);
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_integrator_converges_at_its_order) {
  check_order<Integration>(Integrator::semi_implicit_euler, 60, 1);
  for (const auto method :
       {Integrator::verlet, Integrator::velocity_verlet, Integrator::improved_euler})
    check_order<Integration>(method, 20, 2);
  check_order<Yoshida>({}, 8, 4);
}

BOOST_AUTO_TEST_CASE(an_orbit_keeps_its_energy_over_100_turns) {
  for (const bool chosen : {true, false}) {
    Rig rig({}, 0);
    rig.world.add_behavior<Attractor>(AttractorDef{.strength = 100});
    if (chosen) rig.world.add_behavior<Integration>(IntegrationDef{Integrator::velocity_verlet});
    const Body planet = rig.ball({4, 0});
    planet.set_velocity({0, 4.5f});  // an ellipse
    const auto energy = [&] {
      return length_squared(planet.velocity()) / 2 - 100 / length(planet.position());
    };
    const float first = energy();
    float worst = 0;
    for (int turns = 0; turns < 100;) {
      const float before = planet.position().y;
      rig.world.step();
      turns += before < 0 && planet.position().y >= 0 ? 1 : 0;
      worst = std::max(worst, std::abs(energy() / first - 1));
    }
    BOOST_TEST_MESSAGE("energy error " << worst);
    BOOST_CHECK_LT(worst, 0.001f);
  }
}

BOOST_AUTO_TEST_CASE(a_stack_rests_and_sleeps_under_every_integrator) {
  for (int method = 0; method < 4; ++method) {
    Rig rig;
    rig.world.add_behavior<Integration>(IntegrationDef{static_cast<Integrator>(method)});
    rig.world.add_behavior<ConstantAcceleration>(ConstantAccelerationDef{{0, -5}});
    rig.floor();
    rig.crate({0, 0.5f});
    const Body top = rig.crate({0, 2});
    rig.run(120);
    CHECK_NEAR(top.position().y, 1.5, 0.01);
    BOOST_CHECK(top.sleeping());
  }
}

BOOST_AUTO_TEST_CASE(a_field_acts_on_its_targets_and_a_change_wakes_them) {
  Rig rig({}, 0);
  const std::array balls{rig.ball({0, 0}), rig.ball({0, 2}), rig.ball({0, 4})};
  balls[1].add_tag("iron");
  auto& field = rig.world.add_behavior<ConstantAcceleration>();
  rig.run(60);
  BOOST_REQUIRE(balls[0].sleeping());
  field.set_settings({.acceleration = {4, 0}, .targets = {{balls[0]}, "iron"}});
  rig.run(60);
  for (const int i : {0, 1, 2}) CHECK_NEAR(balls[i].position().x, i < 2 ? 2 : 0, 1e-4);
}

BOOST_AUTO_TEST_CASE(an_attractor_follows_its_order_between_its_distances) {
  for (const int order : {-1, 0, 1, 2, 3}) {
    World world;
    auto& sun = world.add_behavior<Attractor>(AttractorDef{{1, 0}, 8, order, 1.0f, 5});
    const std::array<PointMass, 3> points{{{{1.5f, 0}}, {{3, 0}}, {{7, 0}}}};
    std::array<Vec2, 3> pull{};
    sun.accelerate(points, pull);
    CHECK_NEAR(pull[1].x, -8 / std::pow(2, order), 1e-6);
    BOOST_CHECK(pull[0] == Vec2{} && pull[2] == Vec2{});
  }
}

BOOST_AUTO_TEST_CASE(mutual_gravity_is_exact_for_few_and_within_a_percent_for_many) {
  for (const int count : {2, 200, 3000}) {
    World world;
    Random random(3);
    std::vector<PointMass> points(count);
    for (PointMass& p : points) {
      p.position = random.direction();
      p.position *= random.uniform(0, 10) * 10;
      p.mass = random.uniform(0.1f, 10);
    }
    std::vector<Vec2> pull(count);
    world.add_behavior<MutualGravity>(MutualGravityDef{.strength = 3}).accelerate(points, pull);
    double worst = 0;
    for (int i = 0; i < count; ++i) {
      double x = 0, y = 0;
      for (const PointMass& source : points) {
        const Vec2 d = source.position - points[i].position;
        const double square = length_squared(d) + 1e-4;
        x += 3 * source.mass * d.x / (square * std::sqrt(square));
        y += 3 * source.mass * d.y / (square * std::sqrt(square));
      }
      worst = std::max(worst, std::hypot(pull[i].x - x, pull[i].y - y) / std::hypot(x, y));
    }
    BOOST_CHECK_LT(worst, count <= 256 ? 1e-4 : 0.01);
  }
}

BOOST_AUTO_TEST_CASE(two_bodies_circle_their_common_centre) {
  Rig rig({}, 0);
  rig.world.add_behavior<MutualGravity>(MutualGravityDef{.strength = 16});
  const Body light = rig.world.add_body({.position = {3, 0}, .velocity = {0, 3}, .mass = 1.0f});
  const Body heavy = rig.world.add_body({.position = {-1, 0}, .velocity = {0, -1}, .mass = 3.0f});
  rig.run(377);  // one turn, at 1 rad/s
  CHECK_NEAR(distance(light.position(), {3, 0}), 0, 0.005);
  CHECK_NEAR(length(light.position() + 3 * heavy.position()), 0, 1e-3);
}

BOOST_AUTO_TEST_CASE(drag_gives_a_terminal_velocity_and_never_overshoots_the_wind) {
  for (const auto& [def, velocity] :
       {std::pair(DragDef{.linear = 2}, Vec2{0, -5}),
        std::pair(DragDef{.linear = 0, .quadratic = 2.5f}, Vec2{0, -2}),
        std::pair(DragDef{.linear = 1e9f, .wind = {3, 0}}, Vec2{3, -1.0f / 6})}) {
    Rig rig;
    rig.world.add_behavior<Drag>(def);
    const Body crate = rig.crate({});
    rig.run(400);
    CHECK_NEAR(distance(crate.velocity(), velocity), 0, 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(things_float_by_their_density) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    const Vec2 a = rig.to({-50, -20});
    const Vec2 b = rig.to({50, 0});
    const auto& water = rig.world.add_behavior<Buoyancy>(BuoyancyDef{{min(a, b), max(a, b)}, 2});
    const Body plank = rig.crate({0, 2}, {3, 1});
    plank.teleport(plank.position(), 0.5f);
    const Body cube = rig.crate({6, -3});
    const Body ball = rig.ball({12, 1}, 1, {.density = 0.5f});
    const Body log = rig.add(BodyType::dynamic, {18, 0}, Capsule{2 * frame.unit, frame.unit / 2},
                             {.density = 1.5f});
    const Body foam = rig.crate({24, -1}, {0.5f, 0.2f}, {.density = 0.01f});
    const Body stone = rig.crate({30, 0}, {1, 1}, {.density = 3});
    rig.run(1200);
    CHECK_NEAR(rig.position(plank).y, 0, 0.005);
    CHECK_NEAR(plank.angle(), 0, 0.01);
    CHECK_NEAR(rig.position(cube).y, 0, 0.01);
    CHECK_NEAR(water.submerged(cube), 0.5, 0.01);
    CHECK_NEAR(rig.position(ball).y, 0.404, 0.01);  // a quarter of a circle's area is beyond this
    CHECK_NEAR(water.submerged(log), 0.75, 0.01);
    CHECK_NEAR(rig.position(foam).y, 0.1, 0.01);
    BOOST_CHECK(rig.position(stone).y < -20 && plank.sleeping());
  }
}

BOOST_AUTO_TEST_CASE(bad_settings_are_refused_and_change_nothing) {
  World world;
  CHECK_REFUSED("order is 99", world.add_behavior<Attractor>(AttractorDef{.order = 99}));
  CHECK_REFUSED("least corner first", world.add_behavior<Buoyancy>(BuoyancyDef{{{1, 1}, {0, 2}}}));
  BOOST_CHECK(world.behaviors().empty());
  auto& drag = world.add_behavior<Drag>();
  const std::uint64_t before = world.state_hash();
  CHECK_REFUSED("linear is nan", drag.set_settings({.linear = not_a_number}));
  BOOST_CHECK_EQUAL(world.state_hash(), before);
  drag.set_settings({.linear = 3});
  BOOST_CHECK_NE(world.state_hash(), before);
  BOOST_CHECK(world.find_behavior<Field>() == &drag &&
              drag.name().find("Drag") != std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()
