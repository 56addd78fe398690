// Characters and terrain that meet at speed.
#include "test.hpp"

import rig;
using namespace rig;

#include "stage.hpp"

namespace {

constexpr std::array speeds{8.0f, 13.0f, 27.0f, 45.0f, 110.0f, 350.0f};
/// Shares of a step's travel, by which a mover sets out from farther off.
constexpr std::array phases{0.0f, 0.3f, 0.8f};

Body mover(Stage& s, Vec2 center, Vec2 size, Vec2 velocity, const ShapeDef& def = {}) {
  const Body body = s.add(BodyType::kinematic, center, s.box(size), def);
  body.set_velocity(s.to(velocity));
  return body;
}

/// A joint has the solver move it, as a body beside it would.
void give_company(Stage& s) {
  const Body balloon = s.ball(s.feet() + Vec2{0, 0.8f}, 0.05f, {.filter = {.mask = 0}});
  s.world.add_joint(
      RevoluteJointDef{.a = s.hero.body(), .b = balloon, .anchor = balloon.position()});
}

/// Calls `test` with a stage, a speed, how far off to set out from, and whether to give company.
template <class Test>
void sweep(Test test) {
  IN_EVERY_TRIAL(trial) {
    for (const float speed : speeds) {
      for (const float phase : phases) {
        for (const bool company : {false, true}) {
          BOOST_TEST_INFO_SCOPE(speed << " m/s, phase " << phase << ", company " << company);
          Stage s(trial);
          test(s, speed, 1 + (1 + phase) * speed / 60, company);
        }
      }
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(fast_terrain_tests)

BOOST_AUTO_TEST_CASE(a_wall_of_any_thickness_shoves_it_along_the_floor) {
  for (const Vec2 sizes : {Vec2{0.02f, 0.8f}, Vec2{0.05f, 0.3f}, Vec2{1, 0.8f}}) {
    const auto [thickness, width] = sizes;
    BOOST_TEST_INFO_SCOPE(thickness << " m thick, on " << width << " m wide");
    sweep([&](Stage& s, float speed, float off, bool company) {
      s.floor();
      s.enter({}, {.size = Vec2{width, 1.6f} * s.frame.unit});
      if (company) give_company(s);
      s.run(3);
      const Body wall = mover(s, {-off, 1}, {thickness, 3}, {speed, 0});
      s.run(14);
      const float gap = s.feet().x - s.position(wall).x - (thickness + width) / 2;
      BOOST_CHECK(gap > -0.02f && (company || gap < 0.02f));
      BOOST_CHECK(std::abs(s.feet().y) < 0.02f && !s.hero.crushed());
    });
  }
}

BOOST_AUTO_TEST_CASE(a_thin_lift_picks_it_up_from_the_air) {
  for (const bool one_way : {false, true}) {
    BOOST_TEST_INFO_SCOPE("one way " << one_way);
    sweep([&](Stage& s, float speed, float off, bool company) {
      s.enter({});
      if (company) give_company(s);
      const Body lift = mover(s, {0, -off}, {6, 0.04f}, {0, speed}, {.one_way = one_way});
      s.run(14);
      BOOST_CHECK_GT(s.feet().y - s.position(lift).y, 0);
      CHECK_NEAR(s.feet().x, 0, 0.02);
    });
  }
}

BOOST_AUTO_TEST_CASE(a_one_way_platform_comes_down_through_it) {
  sweep([](Stage& s, float speed, float off, bool company) {
    s.floor();
    s.enter({});
    if (company) give_company(s);
    mover(s, {0, 1.6f + off}, {6, 0.04f}, {0, -speed}, {.one_way = true});
    s.run(30);
    CHECK_NEAR(length(s.feet()), 0, 0.02);
  });
}

BOOST_AUTO_TEST_CASE(a_turning_blade_bats_it_aside) {
  sweep([](Stage& s, float speed, float off, bool company) {
    constexpr float radius = 20;
    s.enter({radius, -0.81f}, {.gravity_scale = 0});
    if (company) give_company(s);
    const Body blade = s.add(BodyType::kinematic, {}, s.box({8 * radius, 0.04f}));
    blade.teleport({}, s.turn(-off / radius));
    blade.set_angular_velocity(s.turn(speed / radius));
    s.run(static_cast<int>(60 * (off + 1) / speed) + 1);
    BOOST_CHECK_GT(s.from(blade.to_local(s.hero.position())).y, 0.7f);
  });
}

BOOST_AUTO_TEST_CASE(what_misses_it_leaves_it_alone) {
  for (const float angle : {0.0f, pi / 4}) {
    BOOST_TEST_INFO_SCOPE("turned by " << angle);
    sweep([&](Stage& s, float speed, float off, bool company) {
      s.floor();
      s.enter({});
      if (company) give_company(s);
      const Body block = mover(s, {}, {2, 2}, {speed, 0});
      block.teleport(s.to({-off - 1, 1.65f + std::cos(angle) + std::sin(angle)}), angle);
      s.run(40);
      CHECK_NEAR(length(s.feet()), 0, 0.005);
    });
  }
}

BOOST_AUTO_TEST_CASE(against_a_thin_fixed_wall_it_is_crushed_and_stays_on_its_side) {
  for (const float thickness : {0.05f, 3.0f}) {
    BOOST_TEST_INFO_SCOPE(thickness << " m thick");
    sweep([&](Stage& s, float speed, float off, bool company) {
      s.floor();
      s.block({2, 5}, {0.04f, 10});
      s.enter({});
      if (company) give_company(s);
      mover(s, {-off - thickness / 2, 0}, {thickness, 20}, {speed, 0});
      bool crushed = false;
      for (int step = 0; step < 60; ++step) {
        s.run(1);
        crushed = crushed || s.hero.crushed();
      }
      BOOST_CHECK(crushed);
      BOOST_CHECK(s.feet().x < 1.6f && s.feet().y > -0.02f);
    });
  }
}

BOOST_AUTO_TEST_CASE(a_thin_lift_crushes_it_against_a_thin_roof_and_goes_on_alone) {
  sweep([](Stage& s, float speed, float off, bool company) {
    s.block({0, 5}, {20, 0.04f});
    s.enter({}, {.gravity_scale = 0});
    if (company) give_company(s);
    mover(s, {0, -off}, {20, 0.04f}, {0, speed});
    bool crushed = false;
    for (int step = 0; step < 60; ++step) {
      s.run(1);
      crushed = crushed || s.hero.crushed();
    }
    BOOST_CHECK(crushed);
    BOOST_CHECK_LT(s.feet().y, 3.4f);
  });
}

BOOST_AUTO_TEST_CASE(running_and_jumping_it_stays_between_walls_that_shake) {
  Random random(21);
  IN_EVERY_TRIAL(trial) {
    for (int scene = 0; scene < 30; ++scene) {
      BOOST_TEST_INFO_SCOPE("scene " << scene);
      Stage s(trial, scene % 3 == 0 ? 30.0f : 60.0f);
      s.floor();
      s.enter({});
      if (scene % 2 == 0) s.crate({1, 0.2f}, {0.4f, 0.4f});
      const std::array walls{mover(s, {-2, 0}, {0.03f, 4000}, {}),
                             mover(s, {2, 0}, {0.03f, 4000}, {})};
      float speed = 0;
      for (int step = 0; step < 120; ++step) {
        if (step % 4 == 0) speed = random.uniform(0, 120) * (s.feet().x > 0 ? -1.0f : 1.0f);
        for (const Body wall : walls) wall.set_velocity(s.to({speed, 0}));
        s.launch({random.uniform(-20, 20), s.hero.grounded() && step % 7 == 0 ? 9 : s.speed().y});
        s.run(1);
        BOOST_REQUIRE_GT(s.feet().x, s.position(walls[0]).x);
        BOOST_REQUIRE_LT(s.feet().x, s.position(walls[1]).x);
        BOOST_REQUIRE_GT(s.feet().y, -0.02f);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(it_rides_a_train_whose_walls_are_bodies_of_their_own) {
  sweep([](Stage& s, float speed, float, bool company) {
    s.enter({});
    const Body deck = mover(s, {0, -0.1f}, {3, 0.2f}, {});
    const Body back = mover(s, {-0.5f, 1}, {0.04f, 2}, {});
    if (company) give_company(s);
    s.run(3);
    for (int step = 1; step <= 60; ++step) {
      const float share = std::min(static_cast<float>(step) / 40, 1.0f);
      for (const Body part : {deck, back}) part.set_velocity(s.to({speed * share, 0}));
      s.run(1);
    }
    CHECK_NEAR(s.feet().x - s.position(deck).x, 0, company ? 0.1 : 0.01);
    BOOST_CHECK(s.hero.grounded() && !s.hero.crushed());
  });
}

BOOST_AUTO_TEST_CASE(a_jump_in_a_lift_or_a_train_is_as_it_is_at_rest) {
  struct Jump {
    int steps = 0;
    float height = 0, drift = 0;
  };
  const auto jump_at = [](const Trial& trial, Vec2 velocity) {
    Stage s(trial);
    s.enter({});
    const Body car = mover(s, {0, -0.1f}, {6, 0.2f}, {});
    const Body back = mover(s, {-0.46f, 4}, {0.1f, 8}, {});
    for (int step = 0; step < 30; ++step) {
      const float share = std::min(static_cast<float>(step) / 20, 1.0f);
      for (const Body part : {car, back}) part.set_velocity(s.to(velocity * share));
      s.run(1);
    }
    const Vec2 from = s.feet() - s.position(car);
    s.launch({0, 10});
    Jump jump;
    while (jump.steps == 0 || (!s.hero.grounded() && jump.steps < 200)) {
      s.run(1);
      const Vec2 moved = s.feet() - s.position(car) - from;
      jump = {jump.steps + 1, std::max(jump.height, moved.y), moved.x};
    }
    return jump;
  };
  IN_EVERY_TRIAL(trial) {
    const Jump at_rest = jump_at(trial, {});
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{0.6f, 0.8f}}) {
      for (const float speed : {1.0f, 4.0f, 11.0f, 20.0f, 60.0f, 200.0f}) {
        BOOST_TEST_INFO_SCOPE(speed << " m/s along " << way.x);
        const Jump jump = jump_at(trial, way * speed);
        CHECK_NEAR(jump.steps, at_rest.steps, 1.5);
        CHECK_NEAR(jump.height, at_rest.height, 0.01);
        CHECK_NEAR(jump.drift, 0, 0.01);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_wall_sweeps_a_whole_crowd_before_it) {
  for (const std::size_t count : {2U, 5U}) {
    BOOST_TEST_INFO_SCOPE(count << " of them");
    sweep([&](Stage& s, float speed, float off, bool crates) {
      s.block({0, -1}, {2000, 2});
      std::vector<Character> crowd;
      while (crowd.size() < count) {
        const float x = 1.3f * static_cast<float>(crowd.size());
        if (crates) s.crate({x + 0.65f, 0.2f}, {0.4f, 0.4f});
        s.enter({x, 0});
        crowd.push_back(s.hero);
      }
      const Body wall = mover(s, {-off, 0}, {0.05f, 1000}, {speed, 0});
      s.run(40);
      for (const Character& one : crowd)
        BOOST_CHECK_GT(s.from(one.position()).x, s.position(wall).x);
    });
  }
}

BOOST_AUTO_TEST_CASE(a_flying_bar_moves_it_only_if_their_paths_meet) {
  Random random(7);
  int met = 0, missed = 0;
  IN_EVERY_TRIAL(trial) {
    for (int scene = 0; scene < 150; ++scene) {
      BOOST_TEST_INFO_SCOPE("scene " << scene);
      Stage s(trial);
      s.enter({0, -0.81f}, {.top_down = scene % 4 < 2});
      s.world.set_gravity({});
      if (scene % 2 == 0) give_company(s);
      const Vec2 way = random.direction();
      const float speed = 4 * std::pow(60.0f, random.uniform());
      const Vec2 size{random.uniform(0.3f, 3), random.uniform(0.02f, 0.3f)};
      const Vec2 from = way * -3 + perp(way) * random.uniform(-2.5f, 2.5f);
      const Body bar = mover(s, from, size, way * speed);
      bar.teleport(bar.position(), random.uniform(-pi, pi));
      bar.set_angular_velocity(random.uniform(-1, 1) * std::min(speed / 2, 30.0f));

      const ConvexView shape = bar.shapes()[0].convex();
      const auto gap = [&](const Transform& pose, Vec2 place) {
        return separation(shape, pose, s.hero.shape().convex(), {place}).distance / s.frame.unit;
      };
      float least = unlimited;
      for (int step = 0; static_cast<float>(step) < 360 / speed; ++step) {
        for (int part = 0; part <= 100; ++part)
          least = std::min(least, gap(bar.next_sweep().at(static_cast<float>(part) / 100), {}));
        s.run(1);
        BOOST_CHECK_GT(gap(bar.transform(), s.hero.position()), -0.02f);
      }
      const float moved = length(s.from(s.hero.position()));
      BOOST_TEST_INFO_SCOPE(speed << " m/s, least gap " << least);
      if (least > 0.04f) {
        CHECK_NEAR(moved, 0, 1e-3);
        ++missed;
      } else if (least < -0.2f) {
        BOOST_CHECK_GT(moved, 0.01f);
        ++met;
      }
    }
  }
  BOOST_CHECK(met > 50 && missed > 50);
}

BOOST_AUTO_TEST_CASE(a_shove_rolls_back_and_is_saved) {
  Stage s;
  s.floor();
  s.enter({});
  mover(s, {-4, 1}, {0.05f, 3}, {90, 0});
  s.run(2);
  const Snapshot before = s.world.snapshot();
  World loaded;
  load(loaded, save_bytes(s.world));
  s.run(10);
  const std::uint64_t hash = s.world.state_hash();
  s.world.restore(before);
  s.run(10);
  for (int step = 0; step < 10; ++step) loaded.step();
  BOOST_CHECK(s.feet().x > 14 && s.world.state_hash() == hash && loaded.state_hash() == hash);
}

BOOST_AUTO_TEST_CASE(its_hit_on_the_ground_has_the_speed_of_the_fall) {
  IN_EVERY_TRIAL(trial) {
    for (int i = 0; i < 40; ++i) {
      const float height = 0.5f + 0.37f * static_cast<float>(i);
      BOOST_TEST_INFO_SCOPE("from " << height << " m");
      Stage s(trial);
      s.floor();
      s.enter({0, height});
      Vec2 last = s.feet();
      while (!s.hero.grounded()) {
        last = s.feet();
        s.run(1);
      }
      CHECK_NEAR(s.velocity(s.hero.body()).y, (s.feet().y - last.y) * 60, 0.01);
      s.run(5);
      BOOST_REQUIRE_EQUAL(s.seen<Hit>().size(), 1U);
      // Half a step's gravity.
      CHECK_NEAR(s.seen<Hit>()[0].speed / s.frame.unit, std::sqrt(60 * height), 0.3);
    }
  }
}

BOOST_AUTO_TEST_CASE(its_hit_on_a_wall_or_a_ceiling_has_its_whole_speed) {
  IN_EVERY_TRIAL(trial) {
    for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}}) {
      for (const float speed : {2.0f, 9.0f, 40.0f}) {
        for (const float phase : phases) {
          BOOST_TEST_INFO_SCOPE(speed << " m/s along " << way.x << ", phase " << phase);
          Stage s(trial);
          s.block(way * (6.5f + phase * speed / 60), {9, 9});
          s.enter({}, {.gravity_scale = 0});
          s.launch(way * speed);
          s.run(60);
          BOOST_REQUIRE_EQUAL(s.seen<Hit>().size(), 1U);
          CHECK_NEAR(s.seen<Hit>()[0].speed / s.frame.unit, speed, 0.01);
          CHECK_NEAR(length(s.speed()), 0, 0.01);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(an_impulse_in_answer_to_its_hit_counts_whole) {
  Stage s;
  s.floor();
  s.enter({0, 3});
  const Subscription bounce =
      s.world.on<Hit>([&](const Hit&) { s.hero.body().apply_impulse({0, 5 * s.hero.mass()}); });
  while (s.seen<Hit>().empty()) s.run(1);
  CHECK_NEAR(s.speed().y, 5, 0.01);
}

BOOST_AUTO_TEST_SUITE_END()
