// Bodies that are still keep their manifolds and their boxes, and islands at rest skip sub-steps.
// Neither may miss a change, or stop what moves slowly.
#include <algorithm>
#include <array>
#include <cmath>
#include <variant>
#include <vector>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(stillness_tests)

namespace {

/// Short stacks that never sleep, each on a plinth of its own.
class Yard {
 public:
  explicit Yard(int seed) : random_(seed), unit_(random_.uniform(0.1f, 2)) {
    for (int i = 0; i < 4; ++i) {
      const Vec2 place{6 * unit_ * static_cast<float>(i), 0};
      world
          .add_body({.type = i % 2 == 0 ? BodyType::fixed : BodyType::kinematic, .position = place})
          .add_shape(Box{.size = Vec2{4, 1} * unit_});
      for (int level = 1; level <= 1 + i % 3; ++level)
        world.add_body({.position = place + Vec2{0, unit_ * static_cast<float>(level)}})
            .add_shape(Box{.size = {unit_, unit_}});
    }
  }

  void meddle() {
    const Results<Body> bodies = world.bodies();
    const Body body = bodies[random_.integer(0, static_cast<int>(bodies.size()) - 1)];
    const float amount = unit_ * random_.uniform(0.002f, 0.01f);
    const Vec2 shift = random_.direction() * amount;
    switch (random_.integer(0, 5)) {
      case 0: return body.teleport(body.position() + shift);
      case 1: return body.teleport(body.position(), body.angle() + amount / unit_);
      case 2: return body.scale(1 + amount / unit_);
      case 3:
        if (body.type() == BodyType::dynamic)
          body.set_mass_properties({body.mass(), shift * 10, body.inertia()});
        return;
      case 4:
        if (body.type() == BodyType::kinematic) body.move_to(body.position() + shift / 10);
        return;
      default:
        return body.set_type(body.type() == BodyType::fixed ? BodyType::kinematic : body.type());
    }
  }

  World world{{.allow_sleep = false}};

 private:
  Random random_;
  float unit_;
};

Separation between(Shape a, Shape b) {
  return separation(a.convex(), a.body().transform(), b.convex(), b.body().transform());
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_kept_manifold_is_what_the_poses_give_whatever_is_changed_and_when) {
  constexpr float tolerance = 2e-4f;
  int checked = 0;
  for (int seed = 0; seed < 24; ++seed) {
    Yard yard(seed);
    float worst = 0;
    yard.world.add_behavior(Phase::contacts_found, [&](World& world) {
      for (const Contact& contact : world.contacts()) {
        const Separation exact = between(contact.other_shape, contact.shape);
        if (exact.distance > 0 || length(contact.body.velocity()) > 0.01f) continue;
        const ManifoldPoint deepest =
            std::ranges::min(contact.points, {}, &ManifoldPoint::separation);
        worst = std::max(worst, std::abs(deepest.separation - exact.distance) /
                                    (1 + contact.body.bounds().size().x));
        ++checked;
      }
    });
    const Phase phase =
        std::array{Phase::before_step, Phase::before_solve, Phase::after_solve}[seed % 3];
    yard.world.add_behavior(phase, [&](World& world) {
      if (world.step_count() % 80 == 0) yard.meddle();
    });
    for (int step = 0; step < 1200; ++step) yard.world.step();
    BOOST_TEST_INFO("seed " << seed);
    BOOST_CHECK_LT(worst, tolerance);
  }
  BOOST_CHECK_GT(checked, 100'000);
}

BOOST_AUTO_TEST_CASE(a_world_at_rest_goes_on_alike_from_a_snapshot_and_from_a_save) {
  for (int seed = 0; seed < 6; ++seed) {
    Yard yard(seed);
    World loaded;
    for (int round = 0; round < 12; ++round) {
      for (int step = 0; step < 47; ++step) yard.world.step();
      if (round % 2 == 1) yard.meddle();
      const Snapshot snapshot = yard.world.snapshot();
      load(loaded, save_bytes(yard.world));
      for (int step = 0; step < 20; ++step) yard.world.step();
      yard.world.restore(snapshot);
      for (int step = 0; step < 10; ++step) {
        yard.world.step();
        loaded.step();
        BOOST_REQUIRE_EQUAL(yard.world.state_hash(), loaded.state_hash());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_wall_that_creeps_pushes_a_crate_as_far_as_it_goes) {
  IN_EVERY_FRAME(frame) {
    for (const float speed : {2e-5f, 1e-4f, 5e-4f, 2e-3f}) {
      Rig rig(frame);
      rig.floor({.material = {.friction = 0.1f}});
      const Body crate = rig.crate({0, 0.5f});
      crate.set_allow_sleep(false);
      const Body wall = rig.add(BodyType::kinematic, {-1, 0.6f}, rig.box({1, 1}));
      wall.set_velocity(rig.to({speed, 0}));
      rig.run(600);
      const float before = rig.position(crate).x;
      rig.run(1200);
      BOOST_TEST_INFO("at " << speed);
      CHECK_NEAR(rig.position(crate).x - before, 20 * speed, 5e-5f + 0.2f * speed);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_slick_crate_keeps_any_speed_over_a_fifth_of_a_millimetre_a_second) {
  IN_EVERY_FRAME(frame) {
    for (const float speed : {2e-4f, 5e-4f, 1e-3f, 1e-2f}) {
      Rig rig(frame);
      rig.floor({.material = {.friction = 0}});
      const Body crate = rig.crate({0, 0.5f});
      crate.set_allow_sleep(false);
      rig.run(120);
      crate.set_velocity(rig.to({speed, 0}));
      const float before = rig.position(crate).x;
      rig.run(600);
      BOOST_TEST_INFO("at " << speed);
      CHECK_NEAR(rig.position(crate).x - before, 10 * speed, 0.1f * speed);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_gentle_push_is_felt_however_many_substeps_a_load_nearby_needs) {
  for (const float load : {1.0f, 100.0f, 5000.0f}) {
    for (const float acceleration : {0.001f, 0.01f, 0.3f}) {
      Rig rig;
      rig.floor();
      const ShapeDef slick{.material = {.friction = 0}};
      rig.crate({0, 0.5f}, {12, 1});
      rig.crate({0, 1.5f});
      rig.crate({0, 2.5f}, {1, 1}, {.density = load});
      const Body crate = rig.crate({3, 1.5f}, {1, 1}, slick);
      crate.set_allow_sleep(false);
      rig.run(240);
      crate.set_velocity({});
      crate.set_constant_force({acceleration * crate.mass(), 0});
      rig.run(60);
      BOOST_TEST_INFO("a load of " << load << ", at " << acceleration);
      CHECK_NEAR(crate.velocity().x, acceleration, 3e-4f + 0.01f * acceleration);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_stack_at_rest_reports_its_whole_weight) {
  for (const int height : {1, 3, 8}) {
    for (const float density : {0.1f, 1.0f, 500.0f}) {
      Rig rig;
      const Body floor = rig.floor();
      for (int i = 0; i < height; ++i)
        rig.crate({0, 0.5f + static_cast<float>(i)}, {1, 1}, {.density = density})
            .set_allow_sleep(false);
      rig.run(600);
      const float impulse = static_cast<float>(height) * density * 10 / 60;
      BOOST_REQUIRE_EQUAL(floor.contacts().size(), 1U);
      CHECK_NEAR(floor.contacts()[0].impulse, impulse, 1e-3f * impulse);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_platform_that_slides_in_flush_does_not_catch_on_a_still_crate) {
  IN_EVERY_FRAME(frame) {
    for (const float speed : {0.05f, 0.3f, 1.0f}) {
      Rig rig(frame);
      const ShapeDef slick{.material = {.friction = 0}};
      rig.block({0, -0.5f}, {8, 1}, slick);
      const Body crate = rig.crate({0, 0.5f});
      crate.set_allow_sleep(false);
      const Body platform =
          rig.add(BodyType::kinematic, {-1.6f, -0.25f}, rig.box({2, 0.5f}), slick);
      rig.run(180);
      platform.set_velocity(rig.to({speed, 0}));
      rig.run(static_cast<int>(20 / speed));
      BOOST_TEST_INFO("at " << speed);
      CHECK_NEAR(rig.position(crate).x, 0, 2e-3f);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
