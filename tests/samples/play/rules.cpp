// Each class of object, in a small map of its own.
#include <filesystem>
#include <fstream>
#include <sstream>

#include "test.hpp"

import jounce;
import game;

using namespace game;

namespace {

/// A rectangle, in metres with y up from the floor. The map is 30 by 20, with 2 under the floor.
std::string object(const std::string& type, Vec2 corner, Vec2 size, const std::string& inner = "") {
  static int id = 100;
  std::ostringstream xml;
  xml << "<object id='" << ++id << "' type='" << type << "' x='" << 10 * corner.x << "' y='"
      << 180 - 10 * (corner.y + size.y) << "' width='" << 10 * size.x << "' height='" << 10 * size.y
      << "'>" << inner << "</object>";
  return xml.str();
}

std::string property(const std::string& name, const std::string& value,
                     const std::string& type = "string") {
  return "<properties><property name='" + name + "' type='" + type + "' value='" + value +
         "'/></properties>";
}

std::string player(float x, float y = 0) { return object("player", {x - 0.5f, y}, {1, 1}); }
std::string ground(float from = 0, float to = 30) { return object("", {from, -2}, {to - from, 2}); }

std::filesystem::path map_of(const std::string& objects, const std::string& properties = "",
                             const std::string& file = "rules.tmx") {
  std::ofstream(file) << "<map orientation='orthogonal' width='30' height='20' tilewidth='10' "
                         "tileheight='10'>"
                      << properties << "<objectgroup draworder='index'>" << objects
                      << "</objectgroup></map>";
  return file;
}

struct Trial : Game {
  explicit Trial(const std::string& objects) : Game(map_of(objects)) {}

  void wait(int steps) {
    for (int i = 0; i < steps; ++i) step();
  }
  /// Gives how many steps it took.
  template <class Done>
  int wait_until(Done done) {
    int steps = 0;
    for (; !done(); step()) BOOST_REQUIRE_LT(++steps, 900);
    return steps;
  }
  /// In the terms of `object`.
  [[nodiscard]] Vec2 feet() const { return hero().position() + Vec2{0, 18 - hero_size.y / 2}; }
  [[nodiscard]] Body last_thing() const { return stage().level.things.back().body; }
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_coin_counts_once) {
  Trial game(ground() + player(2) + object("coin", {5, 0}, {1, 1}) +
             object("Coin", {5, 9}, {0, 0}));
  game.controls().run.set(1);
  game.wait(90);
  BOOST_CHECK_EQUAL(game.progress().score.coins, 1);
  BOOST_CHECK_EQUAL(game.progress().score.coins_offered, 2);
}

BOOST_AUTO_TEST_CASE(an_enemy_turns_at_a_ledge_and_at_a_wall) {
  Trial game(ground(0, 3) + player(2) + ground(10, 20) + object("", {15, 0}, {1, 3}) +
             object("enemy", {12, 0}, {1, 1}));
  Aabb beat = game.last_thing().bounds();
  for (int i = 0; i < 400; ++i, game.step()) beat = merge(beat, game.last_thing().bounds());
  CHECK_NEAR(beat.min.x, 10, 0.2);
  CHECK_NEAR(beat.max.x, 15, 0.2);
}

BOOST_AUTO_TEST_CASE(an_enemy_is_stomped_from_above) {
  Trial game(ground() + player(9, 3) + object("enemy", {9, 0}, {1, 1}));
  game.wait_until([&] { return game.progress().score.stomps == 1; });
  game.wait(15);
  BOOST_CHECK_GT(game.feet().y, 2);
  game.wait_until([&] { return !game.last_thing().valid(); });
  BOOST_CHECK_EQUAL(game.progress().score.mishaps, 0);
}

BOOST_AUTO_TEST_CASE(a_mishap_leads_back_to_the_last_checkpoint) {
  for (const std::string& danger :
       {ground(12, 30) + object("enemy", {14, 0}, {1, 1}),
        ground(12, 30) + object("hazard", {14, 0}, {1, 1}), std::string() /* the abyss */}) {
    Trial game(ground(0, 12) + player(2) + object("checkpoint", {5, 0}, {1, 2}) + danger);
    game.controls().run.set(1);
    game.wait_until([&] { return find_component<Mishap>(game.hero()).has_value(); });
    game.controls().run.set(0);
    game.wait(90);
    BOOST_CHECK(!find_component<Mishap>(game.hero()) && game.hero().grounded());
    BOOST_CHECK_EQUAL(game.progress().score.mishaps, 1);
    CHECK_NEAR(game.feet().x, 5.5, 0.01);
    // Its moves are back too.
    game.controls().jump.set(true);
    game.wait(20);
    BOOST_CHECK_GT(game.feet().y, 2);
  }
}

BOOST_AUTO_TEST_CASE(a_spring_throws_the_hero_as_high_as_it_says) {
  Trial game(ground() + player(5, 2) + object("spring", {4, 0}, {2, 1}, property("height", "6")));
  game.wait_until([&] { return game.hero().velocity().y > 0; });
  game.wait_until([&] { return game.hero().velocity().y < 0; });
  CHECK_NEAR(game.feet().y, 7, 0.1);
}

BOOST_AUTO_TEST_CASE(a_crumbling_block_gives_way_and_comes_back) {
  Trial game(ground() + player(5, 4) + object("crumbling", {4, 3}, {2, 1}));
  game.wait(25);
  CHECK_NEAR(game.feet().y, 4, 0.05);
  game.wait_until([&] { return game.feet().y < 0.1f; });
  game.wait(180);
  game.hero().teleport(game.hero().position() + Vec2{0, 4.5f});
  game.wait(20);
  CHECK_NEAR(game.feet().y, 4, 0.05);
}

BOOST_AUTO_TEST_CASE(a_platform_carries_the_hero_along_its_path_and_back) {
  Trial game("<object id='1' type='path' x='50' y='185'><polyline points='0,0 80,-30'/></object>" +
             player(5) + object("platform", {4, -1}, {2, 1}, property("path", "1", "object")));
  game.wait_until([&] { return distance(game.feet(), {13, 3}) < 0.05f; });
  game.wait_until([&] { return distance(game.feet(), {5, 0}) < 0.05f; });
  BOOST_CHECK_EQUAL(game.progress().score.mishaps, 0);
}

BOOST_AUTO_TEST_CASE(the_hero_pushes_a_crate_and_tips_a_seesaw) {
  Trial pushing(ground() + player(2) + object("crate", {4, 0}, {1, 1}));
  pushing.controls().run.set(1);
  pushing.wait(90);
  BOOST_CHECK_GT(pushing.last_thing().position().x, 9);

  Trial tipping(ground() + player(12.5f, 1.5f) + object("seesaw", {7, 1}, {6, 0.3f}));
  tipping.wait(120);
  CHECK_NEAR(tipping.last_thing().angle(), -0.34, 0.03);  // its end is on the ground
}

BOOST_AUTO_TEST_CASE(a_bridge_sags_and_bears_the_hero_across) {
  Trial game(ground(0, 5) + ground(15) + player(2) + object("bridge", {5, -0.25f}, {10, 0.25f}));
  game.controls().run.set(1);
  game.wait_until([&] { return game.feet().x > 10; });
  CHECK_NEAR(game.feet().y, -0.6, 0.2);
  BOOST_CHECK_LT(game.wait_until([&] { return game.feet().x > 17; }), 60);
}

BOOST_AUTO_TEST_CASE(water_floats_a_crate_and_the_hero_who_dives_in_it) {
  Trial game(ground() + object("water", {0, 0}, {30, 10}) + player(3, 9) +
             object("crate", {20, 1}, {1, 1}));
  game.wait(600);
  CHECK_NEAR(game.feet().y, 10 - hero_size.y / 1.15, 0.05);
  CHECK_NEAR(game.last_thing().position().y + 18, 10.5 - 0.4 / 1.15, 0.15);
  game.controls().climb.set(-1);
  BOOST_CHECK_LT(game.wait_until([&] { return game.feet().y < 1; }), 200);
}

BOOST_AUTO_TEST_CASE(a_boulder_bowls_the_hero_over_and_goes_back) {
  Trial game(ground() + player(15) +
             "<object id='2' type='zone' x='140' y='160' width='20' height='20'/>" +
             object("boulder", {10, 0}, {2, 2},
                    "<properties><property name='zone' type='object' value='2'/><property "
                    "name='push' type='float' value='12'/></properties><ellipse/>"));
  game.wait_until([&] { return movement::status(game.hero())->stopped.has_value(); });
  game.wait_until(
      [&] { return movement::status(game.hero())->animation.pose == movement::Pose::stun; });
  BOOST_CHECK_GT(game.hero().velocity().x, 10);
  game.wait_until([&] { return game.last_thing().type() == BodyType::fixed; });
  CHECK_NEAR(game.last_thing().position().x, 11, 1e-3);
  CHECK_REFUSED("\"zone\" must name", Trial(object("boulder", {}, {1, 1})));
  CHECK_REFUSED("\"gate\" must name", Trial(object("plate", {}, {1, 1})));
}

BOOST_AUTO_TEST_CASE(a_map_that_was_not_made_for_the_game_plays_with_notices) {
  Trial game(object("", {0, -2}, {6, 20}) + object("", {8, 3}, {3, 1}) +
             object("dragon", {9, 5}, {1, 1}));
  std::string notices;
  for (const std::string& notice : game.notices()) notices += notice;
  check_contains(notices, "no object has the class \"player\"");
  check_contains(notices, "dragon");
  game.wait(60);
  BOOST_CHECK(game.hero().grounded() && game.feet().x > 7.5f);
  CHECK_NEAR(game.feet().y, 4, 0.05);
  game.controls().run.set(1);
  game.wait(300);
  CHECK_NEAR(distance(game.feet(), {30 - hero_size.x / 2, -2}), 0, 0.05);

  Trial bare("");
  bare.wait(60);
  BOOST_CHECK(bare.hero().grounded());
  Trial full(ground() + object("", {}, {30, 18}));
  full.wait(60);
  CHECK_NEAR(full.feet().y, 18, 0.05);
}

BOOST_AUTO_TEST_CASE(maps_follow_each_other_until_one_comes_again) {
  map_of(player(2), property("next", "rules.tmx", "file"), "second.tmx");
  BOOST_CHECK_EQUAL(Game(map_of(player(2), property("next", "second.tmx"))).level_count(), 2u);
}

BOOST_AUTO_TEST_CASE(a_mistake_in_any_map_is_named_before_the_game_begins) {
  CHECK_REFUSED("nowhere.tmx", Game("nowhere.tmx"));
  CHECK_REFUSED("nowhere.tmx", Game(map_of(player(2), property("next", "nowhere.tmx"))));
  CHECK_REFUSED("\"when\" is \"soon\"", Trial(object("cue", {}, {1, 1}, property("when", "soon"))));
  map_of(object("spring", {}, {1, 1}, property("height", "-1")), "", "second.tmx");
  const std::filesystem::path first = map_of(player(2), property("next", "second.tmx"));
  CHECK_REFUSED("second.tmx", Game(first));
  CHECK_REFUSED("\"height\" must be greater than 0", Game(first));
}
