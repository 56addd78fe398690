#include <cstddef>
#include <cstdint>

#include "test.hpp"

import rig;
import chaos;
using namespace rig;

BOOST_AUTO_TEST_SUITE(random_calls_tests)

namespace {

constexpr std::size_t length_of_run = 270;

std::uint64_t play(World& world, std::uint64_t seed, bool scripts) {
  chaos::make_calls(world, seed, scripts);
  return chaos::step(world);
}

}  // namespace

BOOST_AUTO_TEST_CASE(snapshots_restored_in_any_order_repeat_the_run) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    BOOST_TEST_CONTEXT("seed " << seed) {
      World world, undisturbed;
      chaos::set_up(world);
      chaos::set_up(undisturbed);
      std::vector<std::uint64_t> hashes;
      while (hashes.size() < length_of_run) hashes.push_back(play(undisturbed, seed, true));
      BOOST_REQUIRE(!list_scripts(undisturbed).empty() && undisturbed.statistics().pairs > 0);

      // It goes back and forth, sometimes strays into another future, and reuses its snapshots.
      Random dice(seed);
      std::vector<Snapshot> held(5, world.snapshot());
      for (int turn = 0; turn < 600 && world.step_count() < length_of_run; ++turn) {
        const std::uint64_t step = world.step_count();
        BOOST_REQUIRE_EQUAL(play(world, seed, true), hashes[step]);
        if (dice.chance(0.5f)) world.snapshot(held[dice.integer(0, 4)]);
        if (!dice.chance(0.05f)) continue;
        for (int stray = dice.integer(0, 9); stray > 0; --stray) play(world, seed + 100, true);
        world.restore(held[dice.integer(0, 4)]);
      }
      BOOST_CHECK_EQUAL(world.step_count(), length_of_run);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_world_that_is_saved_and_loaded_goes_on_bit_for_bit) {
  const SaveTypes types = chaos::save_types();
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    World original, copy;
    chaos::set_up(original);
    for (std::size_t step = 0; step < length_of_run; ++step) {
      BOOST_TEST_INFO_SCOPE("seed " << seed << ", step " << step);
      chaos::make_calls(original, seed, false);
      if (step % 23 == 0) {
        const std::vector<std::byte> bytes = save_bytes(original, types);
        load(copy, bytes, types);
        BOOST_REQUIRE_EQUAL(copy.state_hash(), original.state_hash());
        BOOST_REQUIRE(save_bytes(copy, types) == bytes);
      } else {
        chaos::make_calls(copy, seed, false);
      }
      BOOST_REQUIRE_EQUAL(chaos::step(copy), chaos::step(original));
    }
  }
}

// Scripts restart, so two loads agree with each other, though not with the original.
BOOST_AUTO_TEST_CASE(a_save_with_scripts_loads_alike_into_a_new_world_and_a_used_one) {
  const SaveTypes types = chaos::save_types();
  World used, fresh;
  chaos::set_up(used);
  std::size_t loaded_scripts = 0;
  for (int round = 0; round < 5; ++round) {
    for (int i = 0; i < 40; ++i) play(used, 9, true);
    chaos::make_calls(used, 10, true);
    const std::vector<std::byte> bytes = save_bytes(used, types);
    play(used, 11, true);
    for (World* world : {&used, &fresh}) load(*world, bytes, types);
    loaded_scripts += list_scripts(fresh).size();
    for (int i = 0; i < 10; ++i) BOOST_REQUIRE_EQUAL(play(used, 9, true), play(fresh, 9, true));
  }
  BOOST_CHECK_GT(loaded_scripts, 0U);
}

BOOST_AUTO_TEST_SUITE_END()
