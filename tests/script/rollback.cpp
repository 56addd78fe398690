#include <algorithm>
#include <chrono>
#include <coroutine>
#include <cstdint>
#include <memory>
#include <set>
#include <utility>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(rollback_tests)

namespace {

struct Chime {
  int pitch = 0;
};

Script<> ring(World& world, Axis key) {
  for (int pitch = 1;; ++pitch) {
    if (pitch % 2 == 0 || key.value() > 0) emit_effect(world, Chime{pitch});
    co_await next_step();
  }
}

std::string chimes_over(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
  std::string heard;
  for (const auto& [step, source, chime] : take_effects<Chime>(world)) {
    BOOST_CHECK_EQUAL(step, static_cast<std::uint64_t>(chime.pitch));
    heard += std::to_string(chime.pitch);
  }
  return heard;
}

/// Checking leaks what the script holds, so that goes to a list that the test frees.
using Blocks = std::vector<std::unique_ptr<int>>;

Script<> hoard(Body me, Blocks* blocks) {
  co_await steps(3);
  const int* kept = blocks->emplace_back(std::make_unique<int>(7)).get();
  co_await steps(3);
  me.set_velocity({static_cast<float>(*kept), 0});
}

Script<> tidy(Body me) {
  for (;; co_await next_step()) {
    const std::vector<Body> all(40, me);
    all.back().apply_force({static_cast<float>(std::to_string(1e30).size()), 0});
  }
}

Script<> cheat(Body me, int* outside) {
  co_await steps(2);
  me.set_velocity({static_cast<float>(++*outside), 0});
}

std::string first_complaint(World& world) {
  for (int i = 0; i < 20; ++i) {
    if (const auto error = check_step(world)) return error->what();
  }
  return "none";
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_step_that_is_simulated_again_gives_only_its_new_effects) {
  World world;
  const Axis key = add_axis(world);
  start(world, ring, key);
  const Snapshot past = world.snapshot();
  BOOST_CHECK_EQUAL(chimes_over(world, 4), "24");
  world.step();
  world.step();  // its chime is never taken
  world.restore(past);
  BOOST_CHECK_EQUAL(chimes_over(world, 5), "");
  world.restore(past);
  key.set(1);
  BOOST_CHECK_EQUAL(chimes_over(world, 6), "1356");
  world.restore(past);
  forget_future(world);
  BOOST_CHECK_EQUAL(chimes_over(world, 4), "24");
}

BOOST_AUTO_TEST_CASE(each_effect_is_given_out_once_however_the_steps_are_rolled_back) {
  constexpr std::size_t length = 40;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed);
    Rig rig;
    const Body bell = rig.ball({});
    std::vector<int> emitted(length), given(length);
    for (int& count : emitted) count = static_cast<int>(random.bits() % 4);
    const auto take = [&] {
      for (const Effect<int>& effect : take_effects<int>(rig.world)) ++given[effect.step];
      for (const Effect<char>& effect : take_effects<char>(rig.world)) ++given[effect.step];
    };
    std::vector<Snapshot> past;
    while (past.size() < length) {
      past.push_back(rig.world.snapshot());
      for (int i = 0; i < emitted[past.size() - 1]; ++i) {
        emit_effect(bell, i), emit_effect(rig.world, i), emit_effect(bell, 'a');
        if (random.chance(0.2f)) take();
      }
      rig.world.step();
      if (!random.chance(0.2f)) continue;
      past.resize(past.size() - random.bits() % std::min<std::size_t>(past.size(), 4));
      rig.world.restore(past.back());
      past.pop_back();
    }
    take();
    for (int& count : emitted) count *= 3;
    BOOST_CHECK_MESSAGE(given == emitted, "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(effects_less_retractions_are_what_happened_and_so_are_the_confirmed_ones) {
  struct Confirmed {
    int kind = 0;
  };
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Random random(seed);
    World world;
    std::vector<Snapshot> past;
    std::vector<std::vector<int>> happened;  // by step
    std::multiset<std::uint64_t> shown;
    std::vector<std::pair<std::uint64_t, int>> confirmed, expected;
    const auto play = [&] {
      past.push_back(world.snapshot());
      happened.resize(world.step_count());
      for (int& kind : happened.emplace_back(random.bits() % 3)) {
        kind = random.integer(0, 3);
        emit_effect(world, kind), emit_effect(world, Confirmed{kind});
      }
      world.step();
    };
    constexpr std::size_t most_undone = 5;
    for (std::size_t step = 1; step <= 60; ++step) {
      if (step > most_undone && random.chance(0.4f)) {
        const Snapshot from = past[step - 2 - random.bits() % most_undone];
        past.resize(from.step_count());
        world.restore(from);
      }
      while (world.step_count() < step) play();
      const Snapshot now = world.snapshot();
      world.restore(past[0]);  // only a look
      world.restore(now);
      for (const Effect<int>& effect : take_effects<int>(world)) shown.insert(effect.step);
      for (const Effect<int>& effect : take_retracted_effects<int>(world))
        BOOST_REQUIRE(shown.extract(effect.step));
      if (step <= most_undone) continue;
      const std::uint64_t last = step < 60 ? step - most_undone - 1 : step;
      for (const auto& effect : take_effects_up_to<Confirmed>(world, last))
        confirmed.emplace_back(effect.step, effect.value.kind);
    }
    for (std::size_t step = 0; step < happened.size(); ++step) {
      BOOST_CHECK_EQUAL(shown.count(step), happened[step].size());
      for (const int kind : happened[step]) expected.emplace_back(step, kind);
    }
    BOOST_CHECK(confirmed == expected && take_retracted_effects<Confirmed>(world).empty());
  }
}

BOOST_AUTO_TEST_CASE(of_two_effects_of_one_source_the_one_that_did_not_happen_is_retracted) {
  World world;
  const Snapshot past = world.snapshot();
  for (const int pitch : {1, 2, 3}) emit_effect(world, Chime{pitch});
  BOOST_CHECK_EQUAL(take_effects<Chime>(world).size(), 3U);
  world.restore(past);
  for (const int pitch : {3, 1}) emit_effect(world, Chime{pitch});
  const std::vector retracted = take_retracted_effects<Chime>(world);
  BOOST_CHECK(retracted.size() == 1 && retracted.at(0).value.pitch == 2);
  BOOST_CHECK(take_effects<Chime>(world).empty() && take_retracted_effects<Chime>(world).empty());
}

BOOST_AUTO_TEST_CASE(an_effect_is_forgotten_after_a_minute) {
  World world;
  emit_effect(world, 1);
  for (int step = 0; step < 3602; ++step) {
    if (step == 10) emit_effect(world, 2);
    world.step();
  }
  emit_effect(world, 'a');
  const std::vector left = take_effects<int>(world);
  BOOST_TEST_REQUIRE(left.size() == 1U);
  BOOST_TEST(left[0].value == 2);
}

BOOST_AUTO_TEST_CASE(checking_passes_sound_scripts_and_steps_as_usual) {
  Rig checked, plain;
  for (Rig* rig : {&checked, &plain}) start(rig->ball({}), tidy);
  BOOST_CHECK_EQUAL(first_complaint(checked.world), "none");
  plain.run(20);
  BOOST_CHECK_EQUAL(checked.world.state_hash(), plain.world.state_hash());
}

BOOST_AUTO_TEST_CASE(checking_names_a_script_that_keeps_heap_memory) {
  Blocks blocks;
  Rig rig;
  start(rig.ball({}), tidy);
  start(rig.ball({3, 0}), hoard, &blocks);
  start(rig.ball({6, 0}), tidy);
  const std::string complaint = first_complaint(rig.world);
  check_contains(complaint, "in step 4, a script of body 2 keeps heap memory");
  check_contains(complaint, "hoard");
}

BOOST_AUTO_TEST_CASE(checking_names_the_first_difference) {
  int outside = 0;
  Rig rig;
  start(rig.world.add_body({.name = "cheat"}), cheat, &outside);
  check_contains(first_complaint(rig.world), "in step 3, body \"cheat\" came out differently");
}

BOOST_AUTO_TEST_SUITE_END()
