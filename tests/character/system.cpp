// The behavior that moves a world's characters.
#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(character_system_tests)

BOOST_AUTO_TEST_CASE(a_world_has_one_and_it_lists_the_live_characters_in_order) {
  using movement::CharacterSystem;
  World world;
  BOOST_CHECK(world.find_behavior<CharacterSystem>() == nullptr);
  const Character first = add_character(world, {});
  const Character second = add_character(world, {.position = {2, 0}});
  first.destroy();
  const Character third = add_character(world, {.position = {4, 0}});

  CharacterSystem& characters = CharacterSystem::of(world);
  BOOST_CHECK(world.find_behavior<CharacterSystem>() == &characters);
  BOOST_CHECK_EQUAL(world.behaviors<CharacterSystem>().size(), 1U);
  const Results<Character> all = characters.characters();
  BOOST_REQUIRE_EQUAL(all.size(), 2U);
  BOOST_CHECK(all[0] == second && all[1] == third);
}

BOOST_AUTO_TEST_SUITE_END()
