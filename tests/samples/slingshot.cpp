// The slingshot game's levels and rules.
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "test.hpp"

import jounce;
import slingshot;
import timeline;

using namespace slingshot;

namespace {

const int level_count = static_cast<int>(levels().size());
constexpr Vec2 backward{0.8f, -0.3f};

void wait(Game& game, int steps) {
  for (int i = 0; i < steps; ++i) game.world.step();
}

void wait_for(Game& game, Mode mode) {
  for (int i = 0; i < 15 * 60 && game.progress->mode != mode; ++i) game.world.step();
  BOOST_REQUIRE(game.progress->mode == mode);
}

const Level& level_of(const Game& game) { return levels()[game.progress->level]; }

void win(Game& game) {
  game.demonstrate(steps_per_shot * static_cast<int>(level_of(game).solution.size()));
  wait_for(game, Mode::won);
}

}  // namespace

#define IN_EVERY_LEVEL(game)                        \
  for (int index = 0; index < level_count; ++index) \
  BOOST_TEST_CONTEXT(levels()[index].name) if (Game game(index); true)

BOOST_AUTO_TEST_CASE(recorded_shots_win_each_level_and_lead_to_the_next) {
  IN_EVERY_LEVEL(game) {
    const int embers = game.progress->embers;
    win(game);
    const int score = game.progress->score;
    BOOST_TEST(game.world.bodies_tagged("ember").empty());
    BOOST_TEST(score > 500 * embers + 1000 * game.progress->shots);  // so something broke
    game.go_on();
    wait(game, 2);
    const bool last = index + 1 == level_count;
    BOOST_TEST(game.progress->level == (last ? 0 : index + 1));
    BOOST_TEST(game.progress->score == (last ? 0 : score));
    BOOST_TEST(game.progress->shots == level_of(game).shots);
    BOOST_TEST(game.progress->embers > 0);
  }
}

BOOST_AUTO_TEST_CASE(a_level_stands_if_left_alone_and_misses_lose_it) {
  IN_EVERY_LEVEL(game) {
    const fluids::Fluid& water = *game.world.find_behavior<fluids::Fluid>();
    const std::size_t drops = water.count();
    const Results<Body> bodies = game.world.bodies();
    std::vector<Vec2> places;
    for (const Body body : bodies) places.push_back(body.position());

    for (int shot = 0; shot < level_of(game).shots; ++shot) {
      wait_for(game, Mode::aiming);
      game.shoot(backward);
      wait(game, 1);
    }
    wait_for(game, Mode::lost);
    BOOST_TEST(game.progress->score == 0);
    BOOST_TEST(water.count() == drops);
    // What floats finds its level, and drifts a little.
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const bool afloat = index == 2 || bodies[i].position().x > 21;
      BOOST_TEST(distance(bodies[i].position(), places[i]) < (afloat ? 0.5f : 0.03f));
    }

    game.go_on();
    wait(game, 2);
    BOOST_TEST(game.progress->level == index);
    BOOST_TEST(game.progress->shots == level_of(game).shots);
  }
}

BOOST_AUTO_TEST_CASE(the_same_shot_does_not_put_out_the_cellar_if_the_tank_is_dry) {
  Game game(1);
  game.world.find_behavior<fluids::Fluid>()->clear();
  game.demonstrate(600);
  BOOST_TEST(game.progress->score > 0);
  BOOST_TEST(game.progress->embers == 2);
}

BOOST_AUTO_TEST_CASE(a_restart_takes_back_the_points_and_the_damage) {
  Game game(1);
  const std::size_t bodies = game.world.bodies().size();
  game.demonstrate(120);
  BOOST_TEST(game.progress->score > 0);
  game.restart();
  wait(game, 2);
  BOOST_TEST(game.progress->score == 0);
  BOOST_TEST(game.progress->embers == 2);
  BOOST_TEST(game.progress->shots == level_of(game).shots);
  BOOST_TEST(game.world.bodies().size() == bodies);
}

BOOST_AUTO_TEST_CASE(no_shot_leaves_while_the_sling_is_reloading) {
  Game game;
  for (int i = 0; i < 30; ++i) {
    game.shoot(backward);
    wait(game, 1);
  }
  BOOST_TEST(game.progress->shots == level_of(game).shots - 1);
}

BOOST_AUTO_TEST_CASE(rewinding_and_playing_again_gives_the_same_hash) {
  IN_EVERY_LEVEL(game) {
    const Snapshot start = game.world.snapshot();
    game.demonstrate(110);
    const Snapshot amid = game.world.snapshot();
    const auto play_on = [&] {
      wait(game, 30);
      game.restart();
      wait(game, 5);
      return game.world.state_hash();
    };
    const std::uint64_t then = game.world.state_hash(), later = play_on();
    game.world.restore(amid);
    BOOST_TEST(play_on() == later);
    game.world.restore(start);
    BOOST_TEST(game.progress->score == 0);
    game.demonstrate(110);
    BOOST_TEST(game.world.state_hash() == then);
  }
}

BOOST_AUTO_TEST_CASE(a_timeline_counts_the_water_against_its_memory) {
  constexpr std::size_t budget = 1'000'000, least_for_a_particle = 60;
  Game game(2);
  samples::Timeline timeline(1000, budget);
  for (int i = 0; i < 60; ++i) {
    game.world.step();
    timeline.record(game.world);
  }
  const std::uint64_t kept = timeline.last_step() - timeline.first_step();
  BOOST_TEST(kept > 2u);
  BOOST_TEST(kept * least_for_a_particle * game.world.find_behavior<fluids::Fluid>()->count() <
             budget);
}

BOOST_AUTO_TEST_CASE(a_level_that_does_not_exist_is_refused) {
  CHECK_REFUSED("from 1 to 4", Game(level_count));
  CHECK_REFUSED("from 1 to 4", Game(-1));
}
