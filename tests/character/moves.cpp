// The stock moves that go with ladders, water, ledges, ropes, loads and blows.
#include <algorithm>
#include <chrono>

#include "test.hpp"

import rig;
using namespace rig;

#include "stage.hpp"
// This needs the one above.
#include "player.hpp"

BOOST_AUTO_TEST_SUITE(moves_tests)

using namespace std::chrono_literals;
using movement::Pose;

namespace {

void add_zone(Player& s, Vec2 center, Vec2 size, const char* tag) {
  s.block(center, size, {.sensor = true}).add_tag(tag);
}

Script<> hover(Character me, int count, State<int> ended) {
  const struct Count {
    State<int> ended;
    ~Count() {
      if (ended.valid()) ++*ended;
    }
  } counter{ended};
  for (int i = 0; i < count; ++i, co_await next_step()) movement::Mover(me).fly(0, 1);
}

Script<bool> own_move(Character me, int priority, int count, State<int> ended) {
  return movement::take_over(me, {.priority = priority, .variant = priority},
                             hover(me, count, ended));
}

/// Enters, and takes what lies toward +x. Gives the button that does so.
Button pick_up(Player& s, Vec2 sole) {
  const Button grab = add_button(s.world);
  s.play(sole);
  start(s.hero, movement::carry, grab);
  movement::status(s.hero)->facing = s.frame.flip.x;
  s.run(5);
  s.press(grab);
  return grab;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_move_takes_over_by_priority_and_hands_back) {
  Player s;
  s.floor();
  s.play({});
  s.tilt(1);
  const State<int> ended = component<int>(s.world);
  const auto first = start(s.hero, own_move, 5, 60, ended);
  s.run(30);
  CHECK_NEAR(distance(s.feet(), {0, 0.5f}), 0, 0.01);
  BOOST_CHECK((movement::status(s.hero)->animation == movement::Animation{Pose::custom, 0, 5}));

  const auto weaker = start(s.hero, own_move, 4, 10, ended);
  const auto stronger = start(s.hero, own_move, 6, 10, ended);
  s.run(2);
  BOOST_CHECK(first.result() == false && weaker.result() == false && *ended == 1);
  s.run(40);
  BOOST_CHECK(stronger.result() == true && *ended == 2 && s.pose() == Pose::run);
  start(s.hero, own_move, 0, 1, ended);
  CHECK_REFUSED("priority", s.run(1));
}

BOOST_AUTO_TEST_CASE(it_climbs_a_ladder_to_a_shelf_and_back) {
  IN_EVERY_TRIAL(trial) {
    for (const float speed : {1.5f, 4.0f, 9.0f}) {
      Player s(trial);
      s.floor();
      s.block({0, 5.9f}, {4, 0.2f}, {.one_way = true});
      add_zone(s, {0.3f, 3}, {1, 6}, "ladder");
      s.play({});
      start(s.hero, movement::ladder, s.stick, s.leap,
            movement::LadderDef{speed * trial.frame.unit});
      s.run(2);
      s.tilt(0, 1);
      s.run(30);
      s.tilt(0, 0);
      s.run(60);
      BOOST_CHECK(s.pose() == Pose::climb);
      CHECK_NEAR(distance(s.feet(), {0.3f, speed / 2}), 0, 0.01);
      s.tilt(0, 1);
      s.run(300);
      BOOST_CHECK(s.hero.grounded() && s.pose() == Pose::idle);
      CHECK_NEAR(s.feet().y, 6, 0.01);
      s.tilt(0, -1);
      s.run(300);
      BOOST_CHECK(s.hero.grounded() && s.pose() == Pose::idle);
      CHECK_NEAR(s.feet().y, 0, 0.01);
    }
  }
}

BOOST_AUTO_TEST_CASE(it_swims_at_its_speed_and_leaps_out) {
  IN_EVERY_TRIAL(trial) {
    for (const bool field : {false, true}) {
      Player s(trial);
      s.block({0, -21}, {200, 2});
      add_zone(s, {0, -10}, {100, 20}, "water");
      if (field)
        s.world.add_behavior<Buoyancy>(BuoyancyDef{
            .region = {min(s.to({-50, -20}), s.to({50, 0})), max(s.to({-50, -20}), s.to({50, 0}))},
            .density = trial.form == CharacterForm::box ? 1 : 1.28f / 1.1427f,
            .linear_drag = 0});
      s.play({0, -6});
      start(s.hero, movement::swim, s.stick, s.leap,
            movement::SwimDef{.lift = field ? 0.0f : 1.0f});
      s.tilt(1, -1);
      s.run(120);
      const Vec2 before = s.feet();
      s.run(60);
      BOOST_CHECK(s.pose() == Pose::swim);
      CHECK_NEAR(distance(s.feet() - before, normalize({1, -1}) * 4), 0, 0.05);
      s.tilt(0, 1);
      s.run(360);
      BOOST_CHECK(s.pose() == Pose::swim);
      CHECK_NEAR(s.feet().y, -1, 0.5);
      s.press(s.leap);
      BOOST_CHECK_GT(s.peak_height(40), 0.7f);
    }
  }
}

BOOST_AUTO_TEST_CASE(it_catches_a_ledge_rides_it_and_climbs_up) {
  IN_EVERY_TRIAL(trial) {
    for (const float fall : {1.0f, 12.0f, 25.0f}) {
      for (const Vec2 drift : {Vec2{}, Vec2{-1, 1}}) {
        Player s(trial);
        const Body cliff = s.add(BodyType::kinematic, {2.41f, -5}, s.box({4, 10}));
        s.play({0, -1.1f});
        s.launch({0, -fall});
        start(s.hero, movement::ledge, s.stick, s.leap);

        s.tilt(1);
        s.run(30);
        cliff.set_velocity(s.to(drift));
        s.run(30);
        BOOST_REQUIRE(s.pose() == Pose::hang);
        CHECK_NEAR(distance(s.feet() - s.position(cliff), {-2.41f, 3.39f}), 0, 0.03);
        s.tilt(0, 1);
        s.run(60);
        BOOST_CHECK(s.hero.grounded() && s.pose() == Pose::idle);
        CHECK_NEAR(s.feet().y - s.position(cliff).y, 5, 0.01);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(it_swings_on_a_rope_and_lets_go) {
  IN_EVERY_TRIAL(trial) {
    for (const float link_mass : {0.01f, 0.1f}) {
      Player s(trial);
      Body last = s.block({0, 9}, {1, 1});
      for (int i = 0; i < 12; ++i) {
        const float top = 6 - 0.5f * static_cast<float>(i);
        const Body link =
            weighing(link_mass, s.crate({0, top - 0.25f}, {0.1f, 0.5f}, {.filter = {.mask = 0}}));
        link.add_tag("rope");
        s.world.add_joint(
            RevoluteJointDef{.a = std::exchange(last, link), .b = link, .anchor = s.to({0, top})});
      }
      s.play({-1, -0.5f});
      s.launch({9, 2});
      start(s.hero, movement::rope_swing, s.stick, s.leap);
      s.tilt(1);
      BOOST_CHECK_GT(s.peak(60, [&] { return s.feet().x; }), 2.5f);
      s.tilt(0);
      BOOST_CHECK_LT(s.peak(120, [&] { return distance(s.feet(), {0, 6}); }), 7);
      BOOST_CHECK(s.pose() == Pose::swing);
      const float rise = s.speed().y;
      s.press(s.leap);
      CHECK_NEAR(s.speed().y, rise + 5.5f, 0.1);
      BOOST_CHECK(s.hero.body().joints().empty());
    }
  }
}

BOOST_AUTO_TEST_CASE(it_carries_and_throws_what_it_can_lift) {
  IN_EVERY_TRIAL(trial) {
    for (const float mass : {0.05f, 1.0f, 2.5f, 3.0f}) {
      Player s(trial);
      s.floor();
      const Body crate = weighing(mass, s.crate({1.4f, 0.3f}, {0.6f, 0.6f}));
      const Button grab = pick_up(s, {0.3f, 0});
      s.run(40);
      BOOST_TEST_CONTEXT(mass << " kg") {
        BOOST_REQUIRE_EQUAL(movement::status(s.hero)->animation.carrying, mass < 2 * hero_mass);
        if (mass > 2 * hero_mass) continue;
        s.tilt(1);
        s.run(90);
        CHECK_NEAR(s.speed().x, 8, 0.1);
        CHECK_NEAR(distance(s.position(crate) - s.feet(), {0, 1.91f}), 0, 0.1);
        s.press(grab);
        CHECK_NEAR(s.velocity(crate).x, 8 + 8 * hero_mass / (hero_mass + mass), 0.2);
        BOOST_CHECK(s.hero.body().joints().empty());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_load_of_any_weight_rises_to_its_place_and_leaves_it_on_the_ground) {
  IN_EVERY_TRIAL(trial) {
    for (const float share : {0.01f, 0.3f, 1.0f, 1.95f}) {
      for (const float size : {0.3f, 1.2f}) {
        Player s(trial);
        s.floor();
        const Body crate =
            weighing(share * hero_mass, s.crate({0.7f + size / 2, size / 2}, {size, size}));
        pick_up(s, {});
        float peak = 0, hop = 0;
        for (int step = 0; step < 120; ++step) {
          s.run(1);
          peak = std::max(peak, s.position(crate).y);
          hop = std::max(hop, s.feet().y);
        }
        BOOST_TEST_INFO_SCOPE(share << " of its mass, " << size << " m");
        CHECK_NEAR(peak, 1.61f + size / 2, 0.1);
        CHECK_NEAR(hop, 0, 0.05);
        CHECK_NEAR(distance(s.position(crate) - s.feet(), {0, 1.61f + size / 2}), 0, 0.1);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(it_lets_go_of_a_load_that_catches_on_a_lintel) {
  IN_EVERY_TRIAL(trial) {
    for (const float tilt : {0.2f, 1.0f}) {
      Player s(trial);
      s.floor();
      s.block({5, 2.7f}, {1, 2});
      weighing(hero_mass / 10, s.crate({1, 0.3f}, {0.6f, 0.6f}));
      pick_up(s, {});
      s.run(60);
      BOOST_REQUIRE(movement::status(s.hero)->load.valid());
      s.tilt(tilt);
      for (int step = 0; step < 600 && s.feet().x < 6.5f; ++step) s.run(1);
      BOOST_CHECK(s.feet().x >= 6.5f && !movement::status(s.hero)->load.valid());
    }
  }
}

BOOST_AUTO_TEST_CASE(a_blow_stuns_it_and_knocks_it_off_a_ladder) {
  IN_EVERY_TRIAL(trial) {
    Player s(trial);
    s.floor();
    add_zone(s, {0, 5}, {1, 10}, "ladder");
    s.play({});
    start(s.hero, movement::ladder, s.stick, s.leap);
    s.tilt(0, 1);
    s.run(60);
    s.tilt(1, 1);
    const Vec2 before = s.feet();
    start(s.hero, movement::knockback, s.to({-5, 6}));
    s.run(24);
    BOOST_CHECK(s.pose() == Pose::stun);
    CHECK_NEAR(distance(s.feet() - before, {-2, 0}), 0, 0.01);
    s.run(3);
    BOOST_CHECK(s.pose() != Pose::stun && s.speed().x > -5);
  }
}

BOOST_AUTO_TEST_CASE(a_hit_stop_only_delays_one_character) {
  IN_EVERY_TRIAL(trial) {
    const auto end_of_jump = [&](int stopped_steps) {
      Player s(trial);
      s.floor();
      s.play({-9, 0});
      const Character other = s.hero;
      s.play({});
      s.run(1);
      s.tilt(1);
      s.run(10);
      s.launch({8, 12});
      s.run(10);
      if (stopped_steps > 0) {
        start(s.world, movement::hit_stop, s.hero, Seconds(static_cast<float>(stopped_steps) / 60));
        start(s.world, movement::hit_stop, s.hero, 50ms);
      }
      s.run(20 + stopped_steps);
      CHECK_NEAR(s.from(other.position()).x, -9 + (40 + stopped_steps) * 8 / 60.0 - 64.0 / 120,
                 0.01);
      return s.feet();
    };
    CHECK_NEAR(distance(end_of_jump(0), end_of_jump(6)), 0, 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(seen_from_above_it_goes_as_fast_in_every_direction) {
  IN_EVERY_FRAME(frame) {
    for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 1}, Vec2{0, -1}}) {
      Player s({frame});
      s.enter({}, {.top_down = true});
      start(s.hero, movement::top_down, s.stick);
      start(s.hero, movement::animate);
      s.tilt(way.x, way.y);
      s.run(60);
      CHECK_NEAR(distance(s.feet(), normalize(way) * (6 - 0.36f)), 0, 1e-3);
      BOOST_CHECK(s.pose() == Pose::run);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_save_keeps_a_rope_a_load_and_a_hit_stop) {
  Player s;
  const Body post = s.block({0, 9}, {1, 1});
  const Body rope = s.crate({0, 3}, {0.1f, 6}, {.filter = {.mask = 0}});
  rope.add_tag("rope");
  s.world.add_joint(RevoluteJointDef{.a = post, .b = rope, .anchor = {0, 6}});
  s.crate({0.9f, 0.8f}, {0.5f, 0.5f});
  const Button grab = add_button(s.world);
  s.play({-0.2f, 0}, {.name = "hero"});
  start(s.hero, movement::carry, grab);
  s.run(1);
  s.press(grab);
  start(s.hero, movement::rope_swing, s.stick, s.leap);
  s.run(30);
  start(s.world, movement::hit_stop, s.hero, 200ms);
  s.run(3);

  World loaded;
  load(loaded, save_bytes(s.world));
  for (int i = 0; i < 30; ++i) loaded.step();
  const Character hero = character_of(loaded.find_body("hero").value()).value();
  const movement::Status status = *movement::status(hero);
  BOOST_CHECK(status.animation.pose == Pose::swing && status.animation.carrying && !status.stopped);
  BOOST_CHECK(hero.body().joints().size() == 2 && hero.gravity_scale() == 1);
  cancel_scripts(hero);
  BOOST_CHECK(hero.body().joints().empty());
}

BOOST_AUTO_TEST_CASE(bad_settings_are_refused) {
  using namespace movement;
  Player s;
  s.play({});
  CHECK_REFUSED("speed", start(s.hero, ladder, s.stick, s.leap, LadderDef{.speed = 0}));
  CHECK_REFUSED("drag", start(s.hero, swim, s.stick, s.leap, SwimDef{.drag = -1}));
  CHECK_REFUSED("reach", start(s.hero, ledge, s.stick, s.leap, LedgeDef{.reach = not_a_number}));
  CHECK_REFUSED("pause", start(s.hero, rope_swing, s.stick, s.leap, SwingDef{.pause = -1s}));
  CHECK_REFUSED("max_mass", start(s.hero, carry, s.leap, CarryDef{.max_mass = -1}));
  CHECK_REFUSED("stun", start(s.hero, knockback, Vec2{}, KnockbackDef{.stun = -1s}));
  CHECK_REFUSED("not top_down", start(s.hero, top_down, s.stick));
}

BOOST_AUTO_TEST_SUITE_END()
