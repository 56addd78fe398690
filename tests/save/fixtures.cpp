// The files in fixtures/ must never be written again: they are what users have.
#include <array>
#include <chrono>
#include <coroutine>
#include <tuple>
#include <variant>

#include "files.hpp"
#include "test.hpp"

import rig;
#include "matter.hpp"
#include "motion.hpp"
#include "quest.hpp"
#include "stock.hpp"
#include "wanderers.hpp"
using namespace rig;

BOOST_AUTO_TEST_SUITE(fixtures_tests)

namespace {

Bytes without_caches(World& world) {
  Bytes bytes = save_bytes(world);
  put_number(bytes, revision_end, 8, 0);
  load(world, resealed(bytes));
  return save_bytes(world);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_version_1_save_opens_whole_with_its_caches_or_without) {
  for (const bool other_revision : {false, true}) {
    Bytes bytes = bytes_of(FIXTURES "/version_1.save");
    if (other_revision) put_number(bytes, revision_end, 8, 0);
    World world({.units_per_meter = 50});
    load(world, resealed(bytes), quest::types());
    const Body crate = world.find_body("crate").value();
    const State<quest::Progress> progress = find_component<quest::Progress>(world).value();
    BOOST_CHECK(world.step_count() == 100 && world.gravity() == Vec2(0, -10) &&
                world.bodies().size() == 4);
    BOOST_CHECK(crate.has_tag("wood") && crate.user_data() == ~std::uint64_t{0} &&
                crate.mass() == 3);
    BOOST_CHECK(crate.shapes()[0].material() == Material({.friction = 0.25f, .id = 7}));
    BOOST_CHECK(progress->laps == 3 && progress->target == crate && progress->best == 2.5f &&
                progress->trail[0] == Vec2(1, 2));
    BOOST_CHECK_EQUAL(world.joints()[0].limit()->lower, -3);
    BOOST_CHECK_EQUAL(world.find_behavior<Buoyancy>()->settings().density, 5);
    BOOST_CHECK_EQUAL(world.find_behavior<Particles>()->constraints().size(), 4U);
    BOOST_CHECK_EQUAL(world.find_behavior<quest::Scribe>()->data.lines.at(0), "día uno");
    BOOST_CHECK_EQUAL(list_scripts(world).size(), 5U);

    const Character hero = character_of(*world.find_body("hero")).value();
    set_input_samples(world, std::vector<InputSample>{{-1}});
    for (int i = 0; i < 15; ++i) world.step();
    BOOST_CHECK(hero.velocity().x < -5 && *component(world, 0) == 3);
    CHECK_NEAR(distance(crate.position(), {-4, 0.5f}), 0, 0.005);
    CHECK_NEAR(distance(world.find_body("lamp")->position(), {-10, 6}), 2, 0.005);
  }
}

BOOST_AUTO_TEST_CASE(a_version_1_replay_plays_with_a_notice_if_it_is_from_another_release) {
  Replay replay = load_replay(FIXTURES "/version_1.replay");
  BOOST_CHECK(replay.label == "quest" && replay.last_step == 100 &&
              replay.checkpoints.size() == 10);
  replay.revision = 0;
  World world, live;
  const quest::Game game(world), played(live);
  const auto& playback = world.add_behavior<Playback>(replay);
  check_contains(playback.notice().value(), "results may differ");
  while (!playback.finished()) world.step();
  played.play(live, 100);
  BOOST_CHECK_EQUAL(world.state_hash(), live.state_hash());
}

// Both sides are written by this release, so they agree only if every old value found its field.
BOOST_AUTO_TEST_CASE(every_stock_type_of_version_1_opens_as_it_was_made) {
  World loaded, made;
  load(loaded, FIXTURES "/version_1_stock.save");
  stock::build(made);

  BOOST_CHECK(without_caches(loaded) == without_caches(made));
  BOOST_CHECK(loaded.joints().size() == 12 && list_scripts(loaded).size() == 9);
}

BOOST_AUTO_TEST_CASE(a_version_2_save_opens_as_it_was_made) {
  World loaded, made;
  load(loaded, FIXTURES "/version_2.save");
  motion::build(made);
  const Body cart = loaded.find_body("cart").value();
  BOOST_CHECK(cart.precise_position() == motion::origin + Vec2(1, 2));
  BOOST_CHECK(cart.axis_lock() == AxisLock::y && cart.dominance() == -3);
  BOOST_CHECK(cart.constant_force() == Vec2(1, 2) && cart.constant_local_force() == Vec2(3, 4) &&
              cart.constant_torque() == 5);
  BOOST_CHECK(cart.shapes()[0].max_impulse() == 40 &&
              cart.shapes()[0].material().friction_mixing == Mixing::product);
  CHECK_NEAR(distance(loaded.joints()[0].precise_anchor_a() - motion::origin, {0.3f, 6}), 0, 1e-5);
  BOOST_CHECK(without_caches(loaded) == without_caches(made));
}

BOOST_AUTO_TEST_CASE(a_version_2_save_of_things_that_break_flow_and_squash_goes_on) {
  World world;
  load(world, FIXTURES "/version_2_matter.save");
  const fluids::Fluid& fluid = *world.find_behavior<fluids::Fluid>();
  const auto is_water = [](const fluids::Drop& drop) { return drop.substance.id == 7; };
  const auto water = std::ranges::count_if(fluid.drops(), is_water);
  BOOST_CHECK(water > 150 && fluid.radius() == 0.08f && fluid.valid(fluids::EmitterId{1}));
  CHECK_NEAR(softbody::jellies(world)[0].rest_area(), 0.6, 1e-3);
  BOOST_CHECK_EQUAL(destruction::breakable(*world.find_body("dam"))->pieces, 6);
  matter::throw_stone(world);
  for (int step = 0; step < 120; ++step) world.step();
  BOOST_CHECK_EQUAL(std::ranges::count_if(fluid.drops(), is_water), water);
  BOOST_CHECK_GT(fluid.overlap(Box{{4, 2}, {2.5f, 1}}).size(), 20U);
}

// If this fails, a stock script or a wait has changed in a way that makes users' saves restart.
BOOST_AUTO_TEST_CASE(the_scripts_of_version_2_saves_resume) {
  for (const char* name : {"stock_1", "stock_2", "stock_3", "waits"}) {
    World world;
    load(world, FIXTURES "/version_2_" + std::string(name) + ".save", wanderers::types(),
         {.on_restart = [](const auto& script) { BOOST_ERROR(script.problem); }});
    const std::vector<ScriptInfo> scripts = list_scripts(world);
    BOOST_CHECK_GT(scripts.size(), 30U);
    BOOST_CHECK_EQUAL(std::ranges::count(scripts, "its first step", &ScriptInfo::waiting_for), 0);
    for (int step = 0; step < 30; ++step) world.step();
  }
}

BOOST_AUTO_TEST_SUITE_END()
