// Bodies that a controller moves, or that a coupling joins.
#include <array>
#include <memory>
#include <span>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(control_tests)

namespace {

Body controlled(Rig& s, Vec2 center, float mass) {
  const Body body = s.add(BodyType::kinematic, center, s.box({1, 1}));
  control::set_mass(body, mass);
  return body;
}

}  // namespace

BOOST_AUTO_TEST_CASE(it_has_mass_but_no_weight_and_passes_through_terrain) {
  IN_EVERY_FRAME(frame) {
    Rig s(frame);
    s.block({3, 0}, {1, 9});
    const Body body = controlled(s, {}, 3);
    const Body ball = s.ball({-2, 0});
    ball.set_mass(1);
    ball.set_gravity_scale(0);
    ball.set_velocity(s.to({8, 0}));
    s.run(30);
    CHECK_NEAR(distance(s.velocity(body), {2, 0}), 0, 1e-3);
    ball.destroy();
    s.run(150);
    BOOST_CHECK(body.type() == BodyType::kinematic && s.position(body).x > 5);

    control::set_mass(body, std::nullopt);
    body.apply_impulse(s.to({9, 9}));
    BOOST_CHECK_EQUAL(body.mass(), 0);
    CHECK_NEAR(distance(s.velocity(body), {2, 0}), 0, 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(a_plane_that_it_leans_on_bears_it_and_drives_it_within_a_force) {
  IN_EVERY_FRAME(frame) {
    for (const float force : {1.0f, 6.0f, 100.0f}) {
      Rig s(frame);
      const Body floor = s.floor();
      const Body body = controlled(s, {0, 0.6f}, 2);
      s.world.add_behavior(Phase::before_solve, [&](World&) {
        body.apply_force(s.to({0, -20}));
        control::lean_on({body,
                          floor,
                          body.shapes()[0],
                          floor.shapes()[0],
                          normalize(s.to({0, 1})),
                          {},
                          0,
                          {PrecisePoint{}}},
                         {.friction = 0.5f,
                          .surface_speed = s.turn(9 * frame.unit),
                          .gap = 0.1f * frame.unit,
                          .max_force = force * frame.unit});
      });
      s.run(60);
      CHECK_NEAR(s.velocity(body).x, std::min(force, 10.0f) / 2, 0.05);
      CHECK_NEAR(s.position(body).y, 0.6, 0.002);
      CHECK_NEAR(control::pushes_on(body)[0].impulse / frame.unit, 20.0 / 60, 0.01);
    }
  }
}

namespace {

/// Draws two bodies of 1 kg back to where they lay from each other.
struct Tether final : control::Coupling {
  void begin(float seconds) override { time = seconds; }
  void accelerate(std::span<control::CoupledBody> bodies) override {
    const Vec2 impulse = (stretch + bodies[1].travel - bodies[0].travel) * (stiffness * time);
    bodies[0].velocity += impulse;
    bodies[1].velocity -= impulse;
  }

  float stiffness = 20'000;
  float time = 0;
  Vec2 stretch{};
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_coupling_acts_in_the_substeps_that_it_asks_for) {
  Rig s({}, 0);
  const std::array pair{s.crate({0, 0}), s.crate({3, 0})};
  pair[1].set_velocity({2, 0});
  const auto tether = std::make_shared<Tether>();
  s.world.add_behavior(Phase::before_solve, [&](World&) {
    tether->stretch = pair[1].position() - pair[0].position() - Vec2{3, 0};
    control::couple(tether, pair, 7000);
  });
  // It swings at 200 radians a second, which a force applied once a step could not follow.
  for (int step = 1; step <= 6; ++step) {
    s.run(1);
    CHECK_NEAR(pair[1].position().x - pair[0].position().x, 3 + std::sin(step * 200 / 60.0) / 100,
               1e-4);
    CHECK_NEAR(pair[0].velocity().x + pair[1].velocity().x, 2, 1e-4);
  }
  BOOST_CHECK_LE(tether->time, 1.0f / 7000);
  BOOST_CHECK_EQUAL(s.world.statistics().islands, 1U);

  CHECK_REFUSED("in a step", control::couple(tether, pair));
  s.world.add_behavior(Phase::before_solve, [&](World&) { control::couple(tether, pair); });
  CHECK_REFUSED("in a coupling already", s.run(1));
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  Rig s;
  const Body crate = s.crate({0, 0.99f});
  const Body body = controlled(s, {}, 1);
  CHECK_REFUSED("not kinematic", control::set_mass(crate, 1));
  CHECK_REFUSED("mass", control::set_mass(body, 0));
  CHECK_REFUSED("not controlled", control::shift(crate, {1, 0}));
  CHECK_REFUSED("offset", control::shift(body, {not_a_number, 0}));
  const Contact contact{body, crate, body.shapes()[0], crate.shapes()[0], {0, 1},
                        {},   0,     {PrecisePoint{}}};
  CHECK_REFUSED("not terrain", control::lean_on(contact, {}));
  CHECK_REFUSED("not on the body",
                control::response_to({body, body, contact.shape, contact.other_shape}));
  s.world.add_behavior(Phase::before_solve, [&](World&) {
    control::adjust_contacts(body, [](const Contact&, const control::Footing&) {
      return std::optional(control::Footing{.friction = -1});
    });
  });
  CHECK_REFUSED("friction", s.run(1));
}

BOOST_AUTO_TEST_CASE(the_fastest_point_counts_turning_and_what_has_just_been_launched) {
  Rig rig;
  rig.floor();
  BOOST_CHECK_EQUAL(control::fastest_point(rig.world), 0);
  rig.ball({0, 5}).set_velocity({3, 4});
  CHECK_NEAR(control::fastest_point(rig.world), 5, 1e-5);
  rig.crate({9, 9}, {6, 8}).set_angular_velocity(-2);
  CHECK_NEAR(control::fastest_point(rig.world), 10, 1e-4);
}

BOOST_AUTO_TEST_CASE(the_fastest_terrain_is_neither_dynamic_nor_controlled) {
  Rig rig;
  rig.ball({0, 5}).set_velocity({30, 0});
  const Body lift = rig.add(BodyType::kinematic, {}, rig.box({1, 1}));
  lift.set_velocity({3, 4});
  CHECK_NEAR(control::fastest_terrain(rig.world), 5, 1e-5);
  control::set_mass(lift, 1);
  BOOST_CHECK_EQUAL(control::fastest_terrain(rig.world), 0);
}

BOOST_AUTO_TEST_SUITE_END()
