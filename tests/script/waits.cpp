#include <array>
#include <chrono>
#include <cstdint>
#include <tuple>
#include <variant>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(waits_tests)

namespace {

using namespace std::chrono_literals;

struct Ping {
  int number;
};

/// Starts a script that awaits what `make` gives, and notes the step in which it resumes.
template <class Make>
State<std::uint64_t> step_after(Owner owner, Make make) {
  const State<std::uint64_t> step = add_state(owner.world(), std::uint64_t{0});
  start(owner, [=](Owner me) -> Script<> {
    co_await make();
    *step = me.world().step_count();
  });
  return step;
}

}  // namespace

BOOST_AUTO_TEST_CASE(time_is_whole_steps) {
  Rig rig;
  const std::array ends{
      step_after(rig.world, next_step), step_after(rig.world, [] { return steps(5); }),
      step_after(rig.world, [] { return delay(100ms); }),
      step_after(rig.world, [] { return delay(101ms); }),
      step_after(rig.world, [&] { return until([&] { return rig.world.step_count() > 8; }); })};
  rig.run(10);
  BOOST_CHECK(
      std::ranges::equal(ends, std::vector{2U, 6U, 7U, 8U, 9U}, {}, [](auto end) { return *end; }));
  CHECK_REFUSED("duration is -1", delay(-1s));
}

BOOST_AUTO_TEST_CASE(scripts_resume_in_order_of_start) {
  Rig rig;
  std::string log;
  for (const int i : {0, 1, 2, 3, 4, 5}) {
    start(rig.world, [&log, i](World&) -> Script<> {
      co_await steps(6 - i);
      if (i % 2 == 0) co_await steps(1 + i);
      for (int k = 0; i % 2 == 1 && k <= i; ++k) co_await next_step();
      log += std::to_string(i);
    });
  }
  rig.run(8);
  BOOST_CHECK_EQUAL(log, "012345");
}

BOOST_AUTO_TEST_CASE(physics_events_resume_in_their_own_step_and_can_be_filtered) {
  Rig rig;
  const Body floor = rig.floor({.filter = {.category = 2}});
  const Body zone = rig.block({0, 2}, {1, 0.2f}, {.sensor = true});
  const Body crate = rig.crate({0, 3});
  const Joint thread = rig.world.add_joint(
      WeldJointDef{.a = floor, .b = rig.crate({5, 5}), .anchor = {5, 5}, .strength = {.force = 1}});
  const auto snapped = step_after(rig.world, [=] { return broke(thread); });
  const auto in = step_after(rig.world, [=] { return entered(zone, {.body = crate}); });
  const auto out = step_after(rig.world, [=] { return exited(crate); });
  const auto landed = step_after(rig.world, [=] { return collision(crate, {.mask = 2}); });
  const auto struck = step_after(rig.world, [=] { return hit(crate); });
  const auto never = step_after(rig.world, [=] { return collision(crate, {.mask = 4}); });
  const auto rested = step_after(rig.world, [=] { return asleep(crate); });
  while (rig.seen<ContactBegan>().empty()) rig.run(1);
  BOOST_CHECK(*landed == rig.world.step_count() && *struck == *landed);
  rig.run(90);
  BOOST_CHECK(*snapped == 1 && *in == 17 && *out == 34 && *never == 0 && *rested > *landed);
  const auto roused = step_after(rig.world, [=] { return awake(crate); });
  rig.run(2);
  BOOST_CHECK_EQUAL(*roused, 0U);
  crate.wake();
  rig.run(1);
  BOOST_CHECK_EQUAL(*roused, rig.world.step_count());
}

BOOST_AUTO_TEST_CASE(an_inbox_delivers_every_collision_in_order) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    std::vector<Body> heard;
    const Body floor = rig.floor();
    const std::vector<Body> balls{rig.ball({0, 1}), rig.ball({2, 1}), rig.ball({4, 2})};
    start(floor, [&](Body me) -> Script<> {
      for (Inbox hits(collision(me));; co_await delay(500ms))
        heard.push_back((co_await hits.next()).other);
    });
    rig.run(120);
    BOOST_CHECK(heard == balls);
  }
}

BOOST_AUTO_TEST_CASE(signals_queue_until_the_next_phase) {
  Rig rig;
  const Body body = rig.crate({});
  std::vector<int> heard;
  start(body, [&](Body me) -> Script<> {
    for (Inbox pings(received<Ping>(me));;) heard.push_back((co_await pings.next()).number);
  });
  for (int i = 0; i < 40; ++i) emit(body, Ping{i});
  emit(rig.world, Ping{-1});
  emit(body, 2.5f);
  BOOST_CHECK(heard.empty());
  rig.run(1);
  BOOST_CHECK(heard.size() == 40 && std::ranges::is_sorted(heard));
}

BOOST_AUTO_TEST_CASE(the_leftmost_wins_a_tie_and_only_it_consumes) {
  Rig rig;
  bool done = false;
  start(rig.world, [&](World& world) -> Script<> {
    BOOST_CHECK_EQUAL((co_await race(timeout(steps(2), 1h), steps(2))).index(), 0U);
    Inbox first(received<Ping>(world));
    Inbox second(received<Ping>(world));
    emit(world, Ping{7});
    const auto winner = co_await race(delay(1h), first.next(), second.next());
    BOOST_CHECK(std::get<1>(winner).number == 7 && first.empty() && second.size() == 1);
    const std::uint64_t began = world.step_count();
    const auto both = co_await all(second.next(), steps(3));
    BOOST_CHECK(std::get<0>(both).number == 7 && world.step_count() == began + 3);
    BOOST_CHECK(!co_await timeout(first.next(), 50ms));
    BOOST_CHECK(!co_await interrupt(steps(2), steps(2)));
    done = co_await interrupt(steps(1), first.next());
  });
  rig.run(20);
  BOOST_CHECK(done && list_scripts(rig.world).empty());
}

BOOST_AUTO_TEST_CASE(input_is_latched_and_a_tap_between_steps_counts) {
  Rig rig;
  const Button button = add_button(rig.world);
  const Axis axis = add_axis(rig.world);
  const auto press = step_after(rig.world, [=] { return pressed(button); });
  const auto release = step_after(rig.world, [=] { return released(button); });
  const auto tilt = step_after(rig.world, [=] { return changed(axis); });
  const auto hold = step_after(rig.world, [=] { return held(button); });
  button.set(true);
  button.set(false);
  axis.set(-3);
  BOOST_CHECK_EQUAL(axis.value(), 0);
  rig.run(4);
  BOOST_CHECK(*press == 1 && *release == 1 && *tilt == 1 && *hold == 1 && axis.value() == -1 &&
              !button.down());
  BOOST_CHECK(!button.take_press(40ms));
  const auto buffered = step_after(rig.world, [=] { return pressed(button, 100ms); });
  rig.run(1);
  BOOST_CHECK(*buffered == 5 && !button.take_press(1s));
  CHECK_REFUSED("value is nan", axis.set(not_a_number));
}

BOOST_AUTO_TEST_CASE(an_owner_can_be_paused_and_slowed) {
  Rig rig;
  const Body paused = rig.crate({});
  const Body slowed = rig.crate({3, 0});
  const auto timer = step_after(paused, [] { return steps(10); });
  const auto ping = step_after(paused, [=] { return received<Ping>(paused); });
  const auto slow = step_after(slowed, [] { return delay(1s); });
  rig.run(1);
  pause_scripts(paused);
  set_script_time_scale(slowed, 0.5f);
  emit(paused, Ping{});
  rig.run(20);
  pause_scripts(paused, false);
  rig.run(120);
  BOOST_CHECK(*ping == 22 && *timer == 31 && *slow == 121);
}

BOOST_AUTO_TEST_CASE(tweens_and_paths_arrive_exactly_on_time) {
  Rig rig;
  float value = 0;
  const auto tweened = step_after(
      rig.world, [&] { return tween(0.0f, 8.0f, 1s, [&](float now) { value = now; }, Ease::in); });
  const Body lift = rig.add(BodyType::kinematic, {}, rig.box({1, 1}));
  start(lift, follow_path,
        Path{.points = {{0, 0}, {3, 0}, {3, 3}}, .speed = 3.0f, .repeat = Repeat::back_and_forth});
  rig.run(31);
  CHECK_NEAR(value, 2, 1e-4);
  rig.run(120);
  BOOST_CHECK(value == 8 && *tweened == 61);
  CHECK_NEAR(distance(lift.position(), {3, 1.5f}), 0, 1e-3);
  CHECK_NEAR(lift.velocity().y, -3, 1e-3);
  CHECK_REFUSED("points is empty", start(lift, follow_path, Path{}));
}

BOOST_AUTO_TEST_CASE(states_are_hashed_by_value_and_end_with_their_owner) {
  struct Score {
    char grade;
    Body holder;
    std::optional<double> best;
    std::array<Vec2, 2> places;
  };
  Rig one;
  Rig two;
  for (Rig* rig : {&one, &two}) {
    const Body body = rig->crate({});
    component<Score>(body, {'a', body, {}, {}});
  }
  BOOST_CHECK_EQUAL(one.world.state_hash(), two.world.state_hash());
  const Body holder = bodies_with<Score>(one.world)[0];
  const State<Score> score = component<Score>(holder);
  score->places[1].y = 1;
  BOOST_CHECK_NE(one.world.state_hash(), two.world.state_hash());
  holder.destroy();
  one.run(1);
  CHECK_REFUSED("stale", score->grade);
}

BOOST_AUTO_TEST_SUITE_END()
