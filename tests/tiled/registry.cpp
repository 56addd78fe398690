// Objects whose class names a body type.
#include <stdexcept>
#include <variant>

#include "test.hpp"

import kit;
using namespace kit;

namespace {

Script<> rise(Body me) {
  co_await next_step();
  me.set_gravity_scale(-1);
}

/// The options that the set-up of the class "probe" was given.
Options options_for(const std::string& content, const Options& defaults, const Space& space,
                    std::string* warnings = nullptr) {
  Options seen;
  Registry registry(space.units_per_meter);
  registry.define_body("probe", {.defaults = defaults,
                                 .set_up = [&](Body, const Options& options) { seen = options; }});
  Stage stage(read(tmx(content)), space);
  stage.add(registry);
  if (warnings != nullptr) *warnings = stage.warnings();
  return seen;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(classes)

BOOST_AUTO_TEST_CASE(a_class_in_any_case_picks_a_type_and_starts_its_scripts) {
  for (const Space& space : spaces()) {
    Registry registry(space.units_per_meter);
    registry.define_body("hot_air", {.extends = "circle", .scripts = {rise}});
    Stage stage(
        read(tmx(objects(
            "<object id='1' type='HotAir' x='8' y='8' width='16' height='20'/>"
            "<object id='2' class='BOX' name='lid' x='64' width='32' height='8' rotation='90'/>"
            "<object id='3' type='polygon' x='100'><polygon points='0,0 16,0 0,8'/></object>"
            "<object id='4' type='compound' x='200'><polygon points='0,0 30,0 30,30 "
            "20,10'/></object>"))),
        space);
    stage.add(registry);
    BOOST_CHECK(near(stage.to_map(stage.body(1).bounds()), {{8, 10}, {24, 26}}));
    BOOST_CHECK(near(stage.to_map(stage.body(2).bounds()), {{56, 0}, {64, 32}}));
    BOOST_CHECK(stage.covers({114, 0.5f}) && stage.covers({101, 7}) && !stage.covers({114, 7}));
    BOOST_CHECK_EQUAL(stage.body(4).shapes().size(), 2u);
    BOOST_CHECK_EQUAL(stage.body(2).name(), "lid");
    BOOST_CHECK_EQUAL(stage.warnings(), "");
    for (int i = 0; i < 3; ++i) stage.world.step();
    BOOST_CHECK_EQUAL(stage.body(1).gravity_scale(), -1);
  }
}

BOOST_AUTO_TEST_CASE(properties_take_the_kinds_of_the_defaults) {
  std::string warnings;
  const Options seen =
      options_for(objects(property("friction", "0.125") + property("depth", "9") +
                          "<object type='probe'>" + property("topSpeed", "2.5") +
                          property("armed", "1", "int") + property("label", "7", "int") +
                          property("body_type", "Static") + property("velocity", "0, 0") +
                          property("wind.y", "3", "float") + property("drift", "1.5,-2") +
                          property("colour", "red") + property("density", "") + "</object>"),
                  {{"top_speed", 1},
                   {"armed", false},
                   {"label", ""},
                   {"wind", Vec2{1, 1}},
                   {"drift", Vec2{}},
                   {"depth", 2},
                   {"size", 5}},
                  spaces()[0], &warnings);
  BOOST_CHECK(seen.number("top_speed") == 2.5f && seen.flag("armed") && seen.text("label") == "7");
  BOOST_CHECK(seen.vector("wind") == (Vec2{1, 3}) && seen.vector("drift") == (Vec2{1.5f, -2}));
  BOOST_CHECK(seen.text("body_type") == "fixed" && seen.number("friction") == 0.125f);
  BOOST_CHECK(seen.number("depth") == 2 && seen.number("size") == 5 && seen.number("density") == 1);
  BOOST_CHECK_EQUAL(
      warnings,
      "maps/level: layer, object at (0, 0): unknown property \"colour\" for class \"probe\"\n");
}

BOOST_AUTO_TEST_CASE(a_reference_can_be_a_place_or_a_path) {
  for (const Space& space : spaces()) {
    std::string warnings;
    const Options seen =
        options_for(objects("<object type='probe'>" + property("goal", "2", "object") +
                            property("route", "3", "object") + property("home", "0", "object") +
                            property("exit", "99", "object") +
                            "</object><object id='2' x='32' y='48'><point/></object>"
                            "<object id='3' type='path' x='16' rotation='90'><polyline points='0,0 "
                            "32,0 32,16'/></object>"),
                    {{"goal", Vec2{}}, {"route", Points{}}, {"home", Vec2{7, 7}}, {"exit", Body{}}},
                    space, &warnings);
    BOOST_CHECK(near(space.placement.to_map(seen.vector("goal")), {32, 48}));
    BOOST_REQUIRE_EQUAL(seen.points("route").size(), 3u);
    BOOST_CHECK(near(space.placement.to_map(seen.points("route")[2]), {0, 32}));
    BOOST_CHECK(seen.vector("home") == (Vec2{7, 7}));
    check_contains(warnings, "property \"exit\" refers to object 99, which is not in the map");
  }
}

BOOST_AUTO_TEST_CASE(objects_refer_to_each_other_and_to_bare_points) {
  std::vector<std::pair<Body, Body>> links;
  Registry registry;
  registry.define_body(
      "link", {.defaults = {{"to", Body{}}}, .set_up = [&](Body me, const Options& options) {
                 links.emplace_back(me, options.body("to"));
               }});
  const auto link = [](const std::string& id, const std::string& to) {
    return "<object type='link' id='" + id + "'>" + property("to", to, "object") + "</object>";
  };
  Stage stage(read(tmx(objects("<object id='9' x='5' y='6'><point/></object>" + link("1", "2")) +
                       objects(link("2", "1") + link("3", "9")))));
  stage.add(registry);
  BOOST_REQUIRE_EQUAL(links.size(), 3u);
  BOOST_CHECK(links[0] == std::pair(stage.body(1), stage.body(2)));
  BOOST_CHECK(links[1] == std::pair(stage.body(2), stage.body(1)));
  BOOST_CHECK(links[2].second.position() == (Vec2{5, 6}) && links[2].second.shapes().empty());
  BOOST_CHECK_EQUAL(stage.level.things.front().id, 9);
}

BOOST_AUTO_TEST_CASE(a_marker_may_destroy_its_body) {
  Registry registry(16);
  std::optional<Character> hero;
  registry.define_body("player", {.set_up = [&](Body marker, const Options&) {
                         hero = add_character(marker.world(), {.position = marker.position()});
                         marker.destroy();
                       }});
  registry.define_body("chaser", {.defaults = {{"prey", Body{}}}});
  Stage stage(read(tmx(objects("<object id='1' type='Player' x='9' y='4'/><object type='chaser'>" +
                               property("prey", "1", "object") + "</object>"))));
  stage.add(registry);
  BOOST_CHECK(hero.value().position() == (Vec2{9, 4}) && !stage.level.find_body(1));
  check_contains(stage.warnings(), "whose body a set-up has destroyed");
}

BOOST_AUTO_TEST_CASE(a_failed_set_up_takes_everything_back) {
  Registry registry(16);
  registry.define_body("player",
                       {.set_up = [](Body me, const Options&) { add_character(me.world(), {}); },
                        .scripts = {rise}});
  Stage stage(tiled::load_map(MAPS "/yard.tmx"));
  const Body old = stage.world.add_body({});
  old.add_shape(Circle{.radius = 4});
  start(old, rise);
  stage.world.step();
  const auto before = stage.world.state_hash();

  registry.define_body("lamp", {.set_up = [](Body me, const Options&) { me.add_shape(Circle{}); }});
  CHECK_REFUSED("yard.tmx: layer 3 \"Things\", object 3: ", stage.add(registry));
  BOOST_CHECK_EQUAL(stage.world.state_hash(), before);
  registry.define_body("lamp",
                       {.set_up = [](Body, const Options&) { throw std::range_error("mine"); }});
  BOOST_CHECK_THROW(stage.add(registry), std::range_error);
  BOOST_CHECK_EQUAL(stage.world.state_hash(), before);
  registry.define_body("lamp", {.defaults = {{"hook", 1}}});
  CHECK_REFUSED("object 3: property \"hook\" is \"4\"; it must be a number", stage.add(registry));
  BOOST_CHECK_EQUAL(stage.world.state_hash(), before);
  stage.world.step();
  BOOST_CHECK(old.gravity_scale() == -1 && stage.world.bodies().size() == 1);
}

BOOST_AUTO_TEST_CASE(a_level_can_be_added_or_fail_during_a_step) {
  Registry registry(16);
  Stage stage(tiled::load_map(MAPS "/yard.tmx"));
  bool fails = true;
  registry.define_body("lamp", {.set_up = [&](Body, const Options&) {
                         if (fails) Error("no oil").raise();
                       }});
  start(stage.world, [&](World&) -> Script<> {
    CHECK_REFUSED("no oil", stage.add(registry));
    BOOST_CHECK(stage.world.bodies().empty());
    fails = false;
    stage.add(registry);
    co_return;
  });
  stage.world.step();
  BOOST_CHECK_EQUAL(stage.world.bodies().size(), 4u);
}

BOOST_AUTO_TEST_SUITE_END()
