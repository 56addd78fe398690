// The four levels, played through the controls by their own routes, and rewound.
#include <coroutine>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>

#include "test.hpp"

import jounce;
import jounce.tiled;
import game;
import timeline;

using namespace game;

namespace {

struct Run : Game {
  explicit Run(const std::string& level = "meadow")
      : Game(GAME_FOLDER "/levels/" + level + ".tmx") {}

  template <class Done>
  void play_until(Done done) {
    while (!done()) {
      BOOST_REQUIRE_MESSAGE(
          progress().score.mishaps == 0 && world().step_count() < 8000,
          "the route fails in " << stage().map->path << " at x = " << hero().position().x);
      pilot.steer(*this);
      step();
      hashes[world().step_count()] = world().state_hash();
      note_deeds();
    }
  }

  void note_deeds() {
    const Character hero = Game::hero();
    const movement::Status status = *movement::status(hero);
    if (status.jumps == 3) deeds.insert("third jump");
    if (status.kicking) deeds.insert("wall jump");
    if (status.dashing) deeds.insert("dash");
    if (status.load.valid()) deeds.insert("carry");
    if (status.animation.pose == movement::Pose::climb) deeds.insert("ladder");
    if (status.animation.pose == movement::Pose::swing) deeds.insert("rope");
    if (status.animation.pose == movement::Pose::swim) deeds.insert("swim");
    if (hero.velocity().y > 20 && status.jumps == 0) deeds.insert("catapult");
    for (const tiled::Level::Thing& thing : stage().level.things) {
      if (thing.body.valid() && thing.body.mass() > 10 && thing.body.velocity().x > 5)
        deeds.insert("chase");
    }
    for (const Body pool : bodies_with<Pool>(world()))
      if (component<Pool>(pool)->area.contains(hero.position())) deeds.insert("water");
    const std::optional<Surface> ground = hero.ground();
    if (!ground || !ground->shape.valid()) return;
    if (ground->shape.one_way()) deeds.insert("one way");
    if (ground->body.type() == BodyType::fixed && ground->normal.y < 0.95f) deeds.insert("slope");
    if (find_component<Plank>(ground->body)) deeds.insert("bridge");
    for (const tiled::Level::Thing& thing : stage().level.things)
      if (thing.body == ground->body) deeds.insert(stage().map->find_object(thing.id)->class_name);
  }

  Pilot pilot;
  std::map<std::uint64_t, std::uint64_t> hashes;
  std::set<std::string> deeds;
};

Script<> hoard(World&, std::vector<int> heap) { co_await steps(static_cast<int>(heap.size())); }

void play_to_goal(const std::string& level, int coins, const std::vector<std::string>& deeds,
                  int stomps = 1) {
  Run run(level);
  const Vec2 start = run.progress().checkpoint;
  run.play_until([&] { return run.progress().mode == Mode::cleared; });
  BOOST_CHECK(run.notices().empty());
  BOOST_CHECK_GE(run.progress().score.coins, coins);
  BOOST_CHECK_GE(run.progress().score.stomps, stomps);
  BOOST_CHECK(run.progress().checkpoint != start);
  for (const std::string& deed : deeds) BOOST_CHECK_MESSAGE(run.deeds.contains(deed), deed);
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_meadow_can_be_cleared) {
  play_to_goal("meadow", 28, {"slope", "one way", "bridge", "spring", "third jump"});
}

BOOST_AUTO_TEST_CASE(the_lagoon_can_be_cleared) {
  play_to_goal("lagoon", 18, {"seesaw", "water", "platform", "crumbling", "dash"});
}

BOOST_AUTO_TEST_CASE(the_summit_can_be_cleared) {
  play_to_goal("summit", 12, {"wall jump", "platform", "bridge", "spring", "crumbling"});
}

BOOST_AUTO_TEST_CASE(the_quarry_can_be_cleared) {
  play_to_goal("quarry", 12, {"carry", "ladder", "rope", "chase", "swim", "catapult"}, 0);
}

BOOST_AUTO_TEST_CASE(the_game_is_won_after_four_levels_and_begins_again_at_a_jump) {
  Run run;
  run.play_until([&] { return run.progress().mode == Mode::won; });
  BOOST_CHECK_EQUAL(run.progress().level, 3u);
  BOOST_CHECK_EQUAL(run.world().behaviors<Buoyancy>().size(), 2u);  // the last level's own
  run.controls().jump.set(true);
  run.step();
  BOOST_CHECK(run.progress().mode == Mode::playing);
  BOOST_CHECK(run.progress().level == 0 && run.progress().score.coins == 0);
}

BOOST_AUTO_TEST_CASE(rewinding_undoes_coins_and_stomps_and_the_same_input_does_them_again) {
  Run run;
  run.play_until([&] { return run.progress().score.coins == 1; });
  const std::uint64_t then = run.world().step_count();
  const Pilot pilot = run.pilot;
  run.play_until([&] { return run.progress().score.stomps == 1; });
  const auto first_time = run.hashes;

  for (int frame = 0; frame < 2000 && run.world().step_count() > then; ++frame) {
    run.rewind(1.0f / 144);
    BOOST_REQUIRE_EQUAL(run.world().state_hash(), first_time.at(run.world().step_count()));
  }
  BOOST_REQUIRE_EQUAL(run.world().step_count(), then);
  BOOST_CHECK(run.progress().score.coins == 1 && run.progress().score.stomps == 0);
  run.pilot = pilot;
  run.play_until([&] { return run.progress().score.stomps == 1; });
  BOOST_CHECK(run.hashes == first_time);
}

BOOST_AUTO_TEST_CASE(every_moment_of_the_game_comes_out_the_same_after_a_rewind) {
  Run straight;
  straight.play_until([&] { return straight.progress().mode == Mode::won; });
  Run run;
  for (std::uint64_t end = 1; run.progress().mode != Mode::won; end += 30) {
    run.play_until([&] { return run.world().step_count() == end; });
    const Pilot pilot = run.pilot;
    run.play_until([&] { return run.world().step_count() == end + 30; });
    run.rewind(0.5f);
    run.pilot = pilot;
  }
  for (const auto& [step, hash] : straight.hashes) BOOST_REQUIRE_EQUAL(run.hashes.at(step), hash);
}

BOOST_AUTO_TEST_CASE(rewinding_goes_back_into_the_last_level_and_no_further_than_it_keeps) {
  Run run;
  const Body first_terrain = run.stage().level.terrain[0].body;
  run.play_until([&] { return run.progress().level == 1; });
  BOOST_REQUIRE(!first_terrain.valid());
  const std::uint64_t now = run.world().step_count();
  run.rewind(1000);
  BOOST_CHECK_EQUAL(run.world().step_count(), now - 60 * std::uint64_t{Game::rewind_seconds});
  BOOST_CHECK_EQUAL(run.world().state_hash(), run.hashes.at(run.world().step_count()));
  BOOST_CHECK_EQUAL(run.stage().map->path.filename(), "meadow.tmx");
  BOOST_CHECK(run.stage().level.terrain[0].body == first_terrain && first_terrain.valid());
  BOOST_CHECK_EQUAL(run.seconds_kept(), 0);
}

BOOST_AUTO_TEST_CASE(a_recording_with_a_rewind_in_it_replays_to_the_same_end) {
  Run run;
  const Recorder& recorder = run.world().add_behavior<Recorder>(RecorderDef{.hash_interval = 1});
  run.play_until([&] { return run.progress().level == 1; });
  run.rewind(1);
  run.controls().run.set(-1);
  for (int i = 0; i < 200; ++i) {
    run.controls().jump.set(i % 40 < 20);
    run.step();
  }

  Run again;
  const Playback& playback = again.world().add_behavior<Playback>(recorder.replay());
  while (!playback.finished()) again.step();
  BOOST_CHECK(!playback.mismatch());
  BOOST_CHECK_EQUAL(again.progress().level, 1u);
  BOOST_CHECK_EQUAL(again.world().state_hash(), run.world().state_hash());
}

BOOST_AUTO_TEST_CASE(a_timeline_seeks_either_way_forgets_its_future_and_keeps_to_its_bounds) {
  World world;
  world.add_body({}).add_shape(Circle{.radius = 1});
  samples::Timeline timeline(5);
  samples::Timeline tiny(5, 1);
  for (int i = 0; i < 20; ++i) {
    world.step();
    if (i % 2 == 0) continue;
    timeline.record(world);
    tiny.record(world);
  }
  BOOST_CHECK(timeline.first_step() == 12 && tiny.first_step() == 20);
  for (const auto& [asked, given] : {std::pair{0u, 12u}, {99u, 20u}, {15u, 14u}}) {
    timeline.seek(world, asked);
    BOOST_CHECK_EQUAL(world.step_count(), given);
  }
  world.step();
  timeline.record(world);
  BOOST_CHECK(timeline.first_step() == 12 && timeline.last_step() == 15);

  // A refusal comes with its reason, and costs nothing that was kept.
  const auto hoarder = start(world, hoard, std::vector<int>(3));
  world.step();
  CHECK_REFUSED("World::snapshot", timeline.record(world));
  BOOST_CHECK_EQUAL(timeline.last_step(), 15u);
  hoarder.cancel();
  timeline.record(world);
  BOOST_CHECK_EQUAL(timeline.last_step(), 16u);
}
