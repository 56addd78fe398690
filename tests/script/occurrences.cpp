// A script that waits again gets the next occurrence of the same step.
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <variant>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(occurrences_tests)

namespace {

using namespace std::chrono_literals;
using Heard = std::vector<int>;

struct Red {
  int number = 0;
};
struct Blue {
  int number = 0;
};

Script<int> next_red(Body me) { co_return (co_await received<Red>(me)).number; }

Script<> hear_reds(Body me, Heard* heard, int count) {
  for (; count > 0; --count) heard->push_back(co_await next_red(me));
}

/// Each is another way to hear every red.
Script<> listen(Body me, Heard* heard, int way) {
  for (;;) {
    if (way == 0) heard->push_back((co_await received<Red>(me)).number);
    if (way == 1) co_await hear_reds(me, heard, 2);
    if (way == 2) heard->push_back((co_await timeout(received<Red>(me), 1h)).value().number);
    if (way == 3) heard->push_back((co_await spawn(next_red(me))).value());
    if (way == 4) heard->push_back(std::get<0>(co_await race(next_red(me), next_red(me))));
    if (way == 5) heard->push_back(std::get<1>(co_await all(next_red(me), next_red(me))));
    if (way == 6) {
      const auto first = co_await race(steps(1), timeout(next_red(me), 1h));
      if (first.index() == 1) heard->push_back(std::get<1>(first).value());
    }
  }
}
constexpr int ways = 7;

Script<> hear_both(Body me, Heard* heard) {
  for (;;) {
    const auto first = co_await race(received<Red>(me), received<Blue>(me));
    heard->push_back(std::visit([](auto signal) { return signal.number; }, first));
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_way_of_waiting_again_hears_each_signal_once_and_in_order) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    World world;
    const Body me = world.add_body({}), other = world.add_body({});
    std::array<Heard, ways> heard;
    for (int way = 0; way < ways; ++way) start(me, listen, &heard[way], way);
    Heard reds;
    for (int step = 0, number = 0; step < 10; ++step, world.step()) {
      for (int count = random.integer(0, 12); count > 0; --count) {
        if (random.chance(0.3f)) emit(me, Blue{-1}), emit(other, Red{-1});
        emit(me, Red{reds.emplace_back(++number)});
      }
    }
    for (int way = 0; way < ways; ++way)
      BOOST_CHECK_MESSAGE(heard[way] == reds, "seed " << seed << ", way " << way);
  }
}

BOOST_AUTO_TEST_CASE(a_race_gives_its_leftmost_first_and_then_the_rest_in_order) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    World world;
    const Body me = world.add_body({});
    Heard heard, expected;
    start(me, hear_both, &heard);
    if (seed % 2 == 0) world.step();  // a script that is yet to begin hears the same
    bool red_seen = false;
    for (int number = 0, count = random.integer(1, 9); number < count; ++number) {
      const bool red = random.chance(0.4f);
      red ? emit(me, Red{number}) : emit(me, Blue{number});
      const bool wins_the_tie = red && !std::exchange(red_seen, true);
      expected.insert(wins_the_tie ? expected.begin() : expected.end(), number);
    }
    world.step();
    BOOST_CHECK_MESSAGE(heard == expected, "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(branches_and_children_each_hear_everything) {
  World world;
  const Body me = world.add_body({});
  std::array<Heard, 4> heard;
  start(me, [&](Body) -> Script<> {
    const Child<> beside = spawn(hear_reds(me, heard.data(), 3));
    co_await all(hear_reds(me, &heard[1], 2), hear_reds(me, &heard[2], 2));
    co_await hear_reds(me, &heard[3], 9);
  });
  world.step();
  for (int number = 1; number <= 4; ++number) emit(me, Red{number});
  world.step();
  BOOST_CHECK((heard == std::array<Heard, 4>{{{1, 2, 3}, {1, 2}, {1, 2}, {3, 4}}}));
}

BOOST_AUTO_TEST_CASE(a_script_that_time_woke_or_that_began_later_hears_nothing_earlier) {
  World world;
  Heard heard;
  start(world, [&](World& home) -> Script<> {
    co_await next_step();
    heard.push_back((co_await received<Red>(home)).number);
    Inbox later(received<Red>(home));
    heard.push_back(static_cast<int>(later.size()));
  });
  world.step();
  emit(world, Red{1});
  start(world, [&](World& home) -> Script<> {
    heard.push_back(10 * (co_await received<Red>(home)).number);
  });
  world.step();
  for (const int number : {5, 6, 7}) emit(world, Red{number});
  world.step();
  BOOST_CHECK((heard == Heard{5, 2, 50}));
}

BOOST_AUTO_TEST_CASE(a_loop_hears_every_collision_of_a_step_by_the_category_that_it_had) {
  IN_EVERY_FRAME(frame) {
    for (const int count : {3, 40}) {
      Rig rig(frame);
      const Body floor = rig.floor();
      std::vector<Body> wanted, heard;
      for (int i = 0; i < count; ++i) {
        const std::uint64_t category = i % 3 == 1 ? 4 : 2;
        const Body ball = rig.ball({2 * static_cast<float>(i), 1}, 0.5f, {.filter = {category}});
        if (category == 2) wanted.push_back(ball);
        start(ball, [](Body me) -> Script<> {
          co_await collision(me);
          me.destroy();
        });
      }
      start(floor, [&](Body me) -> Script<> {
        for (;;) heard.push_back((co_await collision(me, {.mask = 2})).other);
      });
      rig.run(40);
      BOOST_CHECK(std::ranges::is_permutation(heard, wanted));
    }
  }
}

BOOST_AUTO_TEST_CASE(what_a_script_has_destroyed_does_not_come_again_through_another_shape) {
  Rig rig;
  const Body floor = rig.floor();
  for (const float x : {0.0f, 5.0f}) rig.ball({x, 1}).add_shape(Circle{0.5f, {1, 0}});
  int destroyed = 0;
  start(floor, [&](Body me) -> Script<> {
    for (;; ++destroyed) (co_await collision(me)).other.destroy();
  });
  rig.run(40);
  BOOST_CHECK_EQUAL(destroyed, 2);
}

BOOST_AUTO_TEST_CASE(each_of_many_scripts_on_one_body_hears_only_its_own_other) {
  Rig rig;
  const Body floor = rig.floor();
  std::multiset<std::uint64_t> heard, balls;
  for (int i = 0; i < 60; ++i) {
    const Body ball = rig.ball({1.5f * static_cast<float>(i), 1 + static_cast<float>(i % 3)});
    const auto script = start(ball, [&](Body me) -> Script<> {
      heard.insert((co_await collision(floor, {.body = me})).other == me ? me.id() : 0);
    });
    rig.run(i % 2);
    i % 5 == 0 ? script.cancel() : void(balls.insert(ball.id()));
  }
  rig.run(60);
  BOOST_CHECK(heard == balls);
}

BOOST_AUTO_TEST_CASE(a_tap_within_one_step_is_a_press_and_then_a_release) {
  World world;
  const Button button = add_button(world);
  int taps = 0;
  start(world, [&](World&) -> Script<> {
    for (;; ++taps) {
      co_await pressed(button);
      co_await released(button);
    }
  });
  for (int step = 1; step <= 3; ++step) {
    button.set(true);
    button.set(false);
    world.step();
    BOOST_CHECK_EQUAL(taps, step);
  }
}

BOOST_AUTO_TEST_SUITE_END()
