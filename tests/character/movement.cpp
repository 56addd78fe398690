#include <chrono>

#include "test.hpp"

import rig;
using namespace rig;

#include "stage.hpp"

BOOST_AUTO_TEST_SUITE(movement_tests)

namespace {

using namespace std::chrono_literals;

struct Player : Stage {
  using Stage::Stage;

  void tap(Button button, int steps = 1) {
    button.set(true);
    run(steps);
    button.set(false);
  }
  float apex() {
    while (speed().y > 0) run(1);
    return feet().y;
  }
  [[nodiscard]] movement::Status status() const { return *movement::status(hero); }

  Axis stick = add_axis(world);
  Button jump = add_button(world);
  Button other = add_button(world);
};

}  // namespace

BOOST_AUTO_TEST_CASE(running_is_the_same_at_any_step_rate) {
  for (const float rate : {30.0f, 60.0f, 300.0f}) {
    Player p({}, rate);
    p.floor();
    p.enter({});
    start(p.hero, movement::run, p.stick, RunDef{.speed = 8, .acceleration = 50, .friction = 32});
    p.run(2);
    p.stick.set(1);
    p.run(static_cast<int>(rate));
    CHECK_NEAR(p.feet().x, 8 - 0.64, 0.002);
    p.stick.set(0);
    p.run(static_cast<int>(rate));
    CHECK_NEAR(p.feet().x, 8 - 0.64 + 1, 0.002);
  }
}

BOOST_AUTO_TEST_CASE(air_control_is_limited_and_momentum_is_kept) {
  Player p;
  p.enter({});
  start(p.hero, movement::run, p.stick,
        RunDef{.air_control = 0.25f, .air_friction = 1, .momentum = 0.9f});
  p.stick.set(1);
  p.run(12);
  CHECK_NEAR(p.speed().x, 3, 1e-4);
  p.launch({20, 0});
  p.run(30);
  CHECK_NEAR(p.speed().x, 17, 1e-3);
}

BOOST_AUTO_TEST_CASE(coyote_time_allows_a_late_jump_but_not_a_later_one) {
  IN_EVERY_TRIAL(trial) {
    for (const int late : {5, 8}) {
      Player p(trial);
      p.block({0, -1}, {2, 2});
      p.enter({});
      start(p.hero, movement::jump, p.jump);
      p.run(2);
      while (p.hero.grounded()) p.walk(5);
      p.run(late - 1);
      p.tap(p.jump);
      BOOST_CHECK_EQUAL(p.speed().y > 5, late == 5);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_tap_between_steps_jumps_and_an_early_press_is_buffered) {
  IN_EVERY_TRIAL(trial) {
    Player p(trial);
    p.floor();
    p.enter({});
    start(p.hero, movement::jump, p.jump);
    p.run(2);
    p.tap(p.jump, 0);
    p.run(1);
    BOOST_CHECK_GT(p.speed().y, 10);
    BOOST_CHECK_LT(p.apex(), 1);
    while (p.feet().y > 0.3f) p.run(1);
    p.tap(p.jump, 8);
    BOOST_CHECK_GT(p.speed().y, 8);
  }
}

BOOST_AUTO_TEST_CASE(a_jump_has_its_height_and_its_shaped_fall) {
  Player p;
  p.floor();
  p.enter({});
  start(p.hero, movement::jump, p.jump,
        JumpDef{.heights = {9}, .fall_gravity = 2, .apex_speed = 0, .max_fall_speed = 15});
  p.run(2);
  p.jump.set(true);
  p.run(1);
  CHECK_NEAR(p.apex(), 9, 0.01);
  p.run(1);
  const float before = p.speed().y;
  p.run(5);
  CHECK_NEAR(p.speed().y - before, -5, 1e-3);
  p.run(15);
  CHECK_NEAR(p.speed().y, -15, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_held_jump_hangs_at_its_apex) {
  Player p;
  p.floor();
  p.enter({});
  start(p.hero, movement::jump, p.jump, JumpDef{.apex_gravity = 0.5f});
  p.run(2);
  p.jump.set(true);
  int hanging = 0;
  for (int i = 0; i < 45; ++i) {
    p.run(1);
    hanging += std::abs(p.speed().y) < 2 ? 1 : 0;
  }
  CHECK_NEAR(hanging, 16, 1);
}

BOOST_AUTO_TEST_CASE(a_wall_jump_spends_no_air_jump_in_either_order) {
  for (const bool wall_first : {false, true}) {
    Player p;
    p.block({1, 0}, {1, 100});
    p.enter({});
    if (wall_first) start(p.hero, movement::wall_jump, p.jump);
    start(p.hero, movement::jump, p.jump, JumpDef{.speeds = {15, 16}});
    if (!wall_first) start(p.hero, movement::wall_jump, p.jump);
    start(p.hero, movement::run, p.stick);
    start(p.hero, movement::wall_slide, p.stick);
    p.stick.set(1);
    p.run(60);
    CHECK_NEAR(p.speed().y, -3, 1e-3);
    BOOST_CHECK(p.status().wall_sliding);
    p.tap(p.jump, 5);
    CHECK_NEAR(distance(p.speed(), {-8, 11.5f}), 0, 0.2);
    p.run(1);
    p.tap(p.jump);
    CHECK_NEAR(p.speed().y, 15.5, 1e-3);
  }
}

BOOST_AUTO_TEST_CASE(a_dash_interrupts_a_run_and_is_level) {
  Player p;
  p.enter({});
  start(p.hero, movement::run, p.stick);
  start(p.hero, movement::dash, p.other, DashDef{.cooldown = 0s});
  p.stick.set(-1);
  p.run(1);
  const Vec2 before = p.feet();
  p.stick.set(0);
  p.tap(p.other, 9);
  CHECK_NEAR(distance(p.feet() - before, {-3, 0}), 0, 0.01);
  p.run(5);
  p.tap(p.other, 2);
  BOOST_CHECK(!p.status().dashing);  // one in the air
}

BOOST_AUTO_TEST_CASE(it_crouches_until_there_is_room_and_drops_through) {
  Player p;
  p.floor({.one_way = true});
  p.block({3, 2}, {2, 2});
  p.enter({});
  start(p.hero, movement::run, p.stick);
  start(p.hero, movement::crouch, p.other);
  start(p.hero, movement::drop_through, p.jump);
  p.stick.set(1);
  p.tap(p.other, 55);
  p.run(2);
  BOOST_CHECK(p.status().crouching);
  CHECK_NEAR(p.speed().x, 3.2, 1e-4);
  p.run(60);
  BOOST_CHECK(!p.status().crouching && p.hero.size().y == 1.6f);
  p.tap(p.jump, 40);
  BOOST_CHECK_LT(p.feet().y, -4);
}

BOOST_AUTO_TEST_CASE(the_animation_follows_the_movement) {
  using enum movement::Pose;
  Player p;
  p.floor();
  p.enter({});
  p.run(2);
  std::vector<movement::Animation> seen;
  start(p.hero, movement::run, p.stick);
  start(p.hero, movement::jump, p.jump, JumpDef{.speeds = {15, 16}});
  start(p.hero, movement::dash, p.other);
  start(p.hero, movement::animate);
  start(p.hero, [&](Character me) -> Script<> {
    for (;;) seen.push_back(co_await received<movement::Animation>(me));
  });
  p.stick.set(1);
  for (const Button button : {p.other, p.jump, p.jump}) {
    p.run(3);
    p.tap(button, 12);
  }
  p.stick.set(0);
  p.run(120);
  BOOST_CHECK((seen == std::vector<movement::Animation>{
                           {run}, {dash}, {run}, {jump, 1}, {jump, 2}, {fall}, {land}, {idle}}));
}

BOOST_AUTO_TEST_CASE(a_plain_body_runs_and_jumps) {
  Player p;
  p.floor({.material = {.friction = 0}});
  const Body body = p.crate({0, 0.5f});
  start(body, movement::run, p.stick);
  start(body, movement::jump, p.jump, JumpDef{.speeds = {12}});
  p.stick.set(1);
  p.run(30);
  CHECK_NEAR(body.velocity().x, 8, 0.01);
  p.tap(p.jump, 24);
  CHECK_NEAR(body.position().y, 2.9, 0.02);
  p.run(1);
  p.tap(p.jump);
  BOOST_CHECK_LT(body.velocity().y, 0);
}

BOOST_AUTO_TEST_CASE(bad_settings_are_refused_by_name_and_start_nothing) {
  Player p;
  p.enter({});
  const auto before = p.world.state_hash();
  CHECK_REFUSED("RunDef: acceleration is -1",
                start(p.hero, movement::run, p.stick, RunDef{.acceleration = -1}));
  CHECK_REFUSED("speeds is 0", start(p.hero, movement::jump, p.jump, JumpDef{.speeds = {15, 0}}));
  CHECK_REFUSED("kick_time", start(p.hero, movement::wall_jump, p.jump, WallDef{.kick_time = -1s}));
  CHECK_REFUSED("duration", start(p.hero, movement::dash, p.jump, DashDef{.duration = 0s}));
  CHECK_REFUSED("height is 2", start(p.hero, movement::crouch, p.jump, CrouchDef{.height = 2}));
  BOOST_CHECK_EQUAL(p.world.state_hash(), before);
}

BOOST_AUTO_TEST_SUITE_END()
