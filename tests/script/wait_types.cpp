// Waits as values: their types can be named, and they can be kept and passed about.
#include <chrono>
#include <concepts>
#include <type_traits>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(wait_types_tests)

namespace {

using namespace std::chrono_literals;

static_assert(std::same_as<decltype(collision(Body())), decltype(hit(Body()))>);
static_assert(std::is_trivially_copyable_v<scripting::Occurrence<Collision>>);

template <class Wait>
Script<> count_each(World&, Wait wait, State<int> count) {
  for (;; ++*count) co_await wait;
}

Script<float> total_of(Inbox<float>& inbox) {
  float total = 0;
  while (!inbox.empty()) total += co_await inbox.next();
  co_return total;
}

}  // namespace

BOOST_AUTO_TEST_CASE(an_occurrence_is_chosen_at_run_time_and_awaited_again) {
  for (const bool on_release : {false, true}) {
    World world;
    const Button button = add_button(world);
    const State<int> count = add_state(world, 0);
    const scripting::Occurrence<> wait = on_release ? released(button) : pressed(button);
    start(world, count_each<scripting::Occurrence<>>, wait, count);
    for (const bool down : {false, true, false, true}) {
      button.set(down);
      world.step();
    }
    BOOST_CHECK_EQUAL(*count, on_release ? 1 : 2);
  }
}

BOOST_AUTO_TEST_CASE(a_kept_delay_counts_from_each_await_and_rolls_back) {
  World world;
  const State<int> count = add_state(world, 0);
  start(world, count_each<scripting::Delay>, delay(100ms), count);
  world.step();
  const Snapshot before = world.snapshot();
  for (int run = 0; run < 2; ++run) {
    world.restore(before);
    for (int i = 0; i < 18; ++i) world.step();
    BOOST_CHECK_EQUAL(*count, 3);
  }
}

BOOST_AUTO_TEST_CASE(an_inbox_is_named_by_its_value) {
  World world;
  const Axis stick = add_axis(world);
  const auto script = start(world, [=](World& home) -> Script<float> {
    Inbox<float> moves(changed(stick));
    Inbox<float> signals(received<float>(home));
    co_await steps(4);
    const float moved = co_await total_of(moves);
    co_return moved + co_await total_of(signals);
  });
  emit(world, 10.0f);
  for (const float value : {0.0f, 0.5f, 0.25f, 0.25f, 0.25f}) {
    stick.set(value);
    world.step();
  }
  BOOST_CHECK_EQUAL(script.result().value_or(0), 10.75f);
}

BOOST_AUTO_TEST_CASE(a_signal_of_an_engine_type_is_not_the_engines_event) {
  Rig rig;
  rig.floor();
  const Body ball = rig.ball({0, 1});
  const State<int> signals = add_state(rig.world, 0);
  const State<int> collisions = add_state(rig.world, 0);
  using Wait = scripting::Occurrence<Collision>;
  start(rig.world, count_each<Wait>, received<Collision>(ball), signals);
  start(rig.world, count_each<Wait>, collision(ball), collisions);
  rig.run(60);
  BOOST_CHECK_EQUAL(*signals, 0);
  emit(ball, Collision{});
  rig.run(1);
  BOOST_CHECK_EQUAL(*signals, 1);
  BOOST_CHECK_EQUAL(*collisions, 1);
}

BOOST_AUTO_TEST_SUITE_END()
