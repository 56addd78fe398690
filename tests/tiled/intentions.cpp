// Maps as people make them: what their authors meant, what Tiled forgives, and worlds.
#include <filesystem>
#include <fstream>
#include <variant>

#include "test.hpp"

import kit;
using namespace kit;

BOOST_AUTO_TEST_SUITE(intentions_tests)

namespace {

/// Tile 2 is a coin, 3 a slope, and 4 has only a point.
const std::string tiles = tileset(
    "<tile id='1'><objectgroup><object x='4' y='4' width='8' height='8'/></objectgroup></tile>"
    "<tile id='2'><objectgroup><object><polygon points='0,16 16,0 "
    "16,16'/></object></objectgroup></tile>"
    "<tile id='3'><objectgroup><object x='8'><point/></object></objectgroup></tile>");

std::string named(const std::string& name) { return "name='" + name + "'"; }
std::string row(const std::string& name, const std::string& cells,
                const std::string& content = "") {
  return layer(4, cells, content, named(name));
}
std::string rectangle(int x, const std::string& attributes = "") {
  return "<object x='" + std::to_string(16 * x) + "' width='16' height='16' " + attributes + "/>";
}

struct Outcome {
  std::string cells;  ///< Of the top row: '#' if solid, 's' for a sensor, and '.' for nothing.
  std::string warnings;
};

Outcome outcome_of(const tiled::Map& map, bool infer, const tiled::Placement& placement = {}) {
  World world({.units_per_meter = 16 / placement.pixels_per_unit});
  Outcome outcome;
  for (const std::string& warning :
       tiled::add_level(world, map, {.placement = placement, .infer = infer}).warnings)
    outcome.warnings += warning + "\n";
  for (const float x : {10.0f, 26.0f, 42.0f, 58.0f}) {
    const Vec2 point = placement.to_world(Vec2{x, 10});
    outcome.cells += !world.overlap_point(point).empty()                     ? '#'
                     : world.overlap_point(point, {.sensors = true}).empty() ? '.'
                                                                             : 's';
  }
  return outcome;
}

/// Where the two rules differ, each must name the place.
void check_reading(const std::string& content, const std::string& plain,
                   const std::string& inferred, const std::string& place = "") {
  const tiled::Map map = read(tmx(tiles + content));
  for (const tiled::Placement& placement :
       {tiled::Placement{}, tiled::Placement{16, false, {3, 4}}}) {
    for (const bool infer : {false, true}) {
      BOOST_TEST_CONTEXT(content << (infer ? ", inferred" : "")) {
        const Outcome outcome = outcome_of(map, infer, placement);
        BOOST_CHECK_EQUAL(outcome.cells, infer ? inferred : plain);
        if (place.empty()) continue;
        check_contains(outcome.warnings, '"' + place + '"');
        check_contains(outcome.warnings, "property \"solid\"");
      }
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_coin_or_a_slope_with_a_hit_box_leaves_the_ground_solid) {
  check_reading(row("Platforms", "1,1,0,0") + row("Coins", "0,0,2,0"), "..#.", "##s.", "Platforms");
  check_reading(row("Platforms", "1,1,0,0") + row("Coins", "0,0,2,0"), "..#.", "##s.", "Coins");
  check_reading(row("Tile Layer 1", "1,1,1,3"), "...#", "####", "Tile Layer 1");
  check_reading(row("ground", "1,1,1,2") + row("trees", "0,0,0,0"), "...#", "####", "ground");
  check_reading(row("Ground", "1,0,0,0") + row("farBackground", "0,3,0,0"), ".#..", "#...",
                "farBackground");
  check_reading(
      row("Ground", "1,0,0,0") + objects("<object gid='2' x='16' y='16'/>", named("Items")), "##..",
      "#s..", "Items");
}

BOOST_AUTO_TEST_CASE(ground_that_is_marked_is_not_guessed_at) {
  check_reading(row("Ground", "3,3,1,0") + row("Stuff", "0,0,0,1"), "##..", "##..");
  check_reading(row("Collision", "1,0,0,0") + row("Ground", "1,1,1,0"), "#...", "#...");
  check_reading(row("Coins", "2,1,0,0", property("solid", "true")), "##..", "##..");
  check_reading(row("Graphics", "1,1,1,0") + objects(rectangle(0), named("Ground")), "###.",
                "#...");
  check_reading(row("Terrain", "1,0,0,0") + row("Trees", "0,1,0,0") + row("Ladders", "0,0,1,0"),
                "###.", "#...");
  check_reading(row("Background", "1,1,0,0") + row("Foreground", "0,0,1,0"), "....", "..#.",
                "Foreground");
}

BOOST_AUTO_TEST_CASE(a_marker_is_no_wall) {
  check_reading(row("Terrain", "1,0,0,0") +
                    objects(rectangle(1, named("saw")) + rectangle(2), named("Things")),
                "###.", "#.#.", "saw");
  const std::string collision = objects(rectangle(0), named("Collision"));
  check_reading(collision + objects(rectangle(1, named("spawn")), named("Entities")), "##..",
                "#...", "Entities");
  check_reading(collision + objects(rectangle(1), named("Goombas")), "##..", "#...", "Goombas");
  check_reading(objects(rectangle(0) + rectangle(1, named("Player Start"))), "##..", "#...",
                "Player Start");
  check_reading(collision + objects(rectangle(1) + rectangle(2, "type='wall'"), named("Triggers")),
                "###.", "#.#.", "Triggers");
}

BOOST_AUTO_TEST_CASE(a_group_counts_as_a_layer_does) {
  const auto group = [](const std::string& name, const std::string& content) {
    return "<group visible='0' " + named(name) + ">" + content + "</group>";
  };
  check_reading(group("Collision", group("More", row("Blocks", "1,0,0,0")) +
                                       objects(rectangle(1, "type='slope'"))) +
                    row("Art", "0,0,1,0"),
                "##..", "##..");
  check_reading(group("Collision", row("Off", "1,0,0,0", property("solid", "false"))), "....",
                "....");
  check_reading(group("Enemies", objects(rectangle(0), named("Wave 1"))), "#...", "....", "Wave 1");
}

BOOST_AUTO_TEST_CASE(a_point_is_no_collision_shape) {
  check_reading(row("Solid", "1,4,4,0"), "###.", "###.");
  check_reading(row("Tiles", "1,4,0,0"), "##..", "##..");
}

BOOST_AUTO_TEST_CASE(a_deleted_tile_is_a_warning) {
  const tiled::Map map = read(
      tmx(tileset("<tile id='0'><animation><frame tileid='4' duration='1'/></animation></tile>") +
          row("Solid", "1,5,1,5") +
          objects("<object id='3' gid='9' x='48' y='16' width='16' height='16'/>")));
  const Outcome outcome = outcome_of(map, false);
  BOOST_CHECK_EQUAL(outcome.cells, "#.#.");
  BOOST_CHECK_EQUAL(map.warnings.size(), 3U);
  check_contains(
      outcome.warnings,
      "maps/level:2: data of \"Solid\": at column 1, row 0, tile 5 is in none of the tilesets");
  check_contains(outcome.warnings, "object 3: tile 9 is in none");
  check_contains(outcome.warnings, "frame of \"set\": its tile is not in this tileset");
}

BOOST_AUTO_TEST_CASE(a_games_own_property_matters_only_to_what_collides) {
  const std::string bullet = property("bullet", "fireball");
  check_reading(objects("<object type='turret'>" + bullet + "<point/></object><object>" +
                        property("solid", "rock") +
                        "<point/></object><object type='gun' width='16' height='16'>" + bullet +
                        "</object>") +
                    row("Sky", "1,0,0,0", property("density", "-1")) + row("Solid", "0,1,0,0"),
                ".#..", ".#..");
  const tiled::Map map = read(tmx(tiles + row("Solid", "1,0,0,0", bullet)));
  CHECK_REFUSED("property \"bullet\" is \"fireball\"", outcome_of(map, false));
  BOOST_CHECK_EQUAL(outcome_of(map, true).cells, "#...");
  check_contains(outcome_of(map, true).warnings, "property \"bullet\" is \"fireball\"");
}

BOOST_AUTO_TEST_CASE(old_json_keeps_its_types_and_a_url_its_slashes) {
  const tiled::Map map = read(R"({"tilewidth":1,"tileheight":1,"infinite":true,
      "properties":{"sound":"sfx/a.ogg","tint":"#ffff0000","target":2,"link":"https://example.org/a/../b"},
      "propertytypes":{"sound":"file","tint":"color","target":"object","link":"file"},
      "tilesets":[{"firstgid":1,"tilecount":1,"tileproperties":{"0":{"glow":"#00ff00"}},
                   "tilepropertytypes":{"0":{"glow":"color"}}}]})");
  using Value = tiled::Property::Value;
  BOOST_CHECK(*map.properties.find("sound") == Value(std::filesystem::path("maps/sfx/a.ogg")));
  BOOST_CHECK(*map.properties.find("tint") == Value(Color{255, 0, 0}));
  BOOST_CHECK(*map.properties.find("target") == Value(tiled::Reference{2}));
  BOOST_CHECK_EQUAL(map.properties.text("link"), "https://example.org/a/../b");
  BOOST_CHECK(*map.tiles[0].properties.find("glow") == Value(Color{0, 255, 0}));
}

BOOST_AUTO_TEST_CASE(an_embedded_image_is_kept_and_measured) {
  // The start of a PNG of 32 by 16.
  const tiled::Map map =
      read(tmx("<tileset firstgid='1' tilewidth='16' tileheight='16'><image format='png'><data "
               "encoding='base64'>"
               "iVBORw0KGgoAAAANSUhEUgAAACAAAAAQ</data></image></tileset>"));
  BOOST_REQUIRE_EQUAL(map.images.size(), 1U);
  BOOST_CHECK(map.images[0].embedded.size() == 24 && map.images[0].path.empty() &&
              map.images[0].size == Vec2(32, 16));
  BOOST_CHECK(map.tiles.size() == 2 && map.tiles[1].image == 0U);
}

BOOST_AUTO_TEST_CASE(the_maps_of_a_world_lie_side_by_side_without_a_seam) {
  const std::string part =
      tmx(property("friction", "0") + "<tileset firstgid='1' source='set.tsx'/>" +
          layer(8, "1,1,1,1,1,1,1,1", "", named("Solid")) +
          objects("<object id='1' x='5'>" + property("next", "2", "object") +
                  "<point/></object><object id='2' x='9'><point/></object>"));
  const std::string world_file =
      R"({"type":"world","maps":[{"fileName":"a.tmx","x":-128,"y":32},{"fileName":"b.tmx","x":0,"y":32}]})";
  const tiled::Map map =
      read(world_file, {{"maps/a.tmx", part}, {"maps/b.tmx", part}, {"maps/set.tsx", tileset()}});
  BOOST_CHECK(map.tilesets.size() == 1 && near(map.bounds, {{-128, 32}, {128, 160}}));
  const tiled::Object& second = *map.find_object(3);
  BOOST_CHECK(near(second.position, {5, 32}) && near(map.find_object(1)->position, {-123, 32}));
  BOOST_CHECK(*second.properties.find("next") == tiled::Property::Value(tiled::Reference{4}));
  for (const float speed : {0.5f, 3.0f, 20.0f}) {
    World world;
    tiled::add_level(world, map, {.placement = {16, false}});
    const Body box = world.add_body({.position = {-0.75f, -1.5f}, .velocity = {speed, 0}});
    box.add_shape(Box{{1, 1}});
    while (box.position().x < 1 && world.step_count() < 300) world.step();
    CHECK_NEAR(box.velocity().x, speed, 1e-3);
  }
  CHECK_REFUSED("cannot read maps/b.tmx", read(world_file, {{"maps/a.tmx", tmx("")}}));
  CHECK_REFUSED("must be alike",
                read(world_file,
                     {{"maps/a.tmx", tmx("")},
                      {"maps/b.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'/>"}}));
  CHECK_REFUSED("it has no maps", read(R"({"type":"world"})"));
}

BOOST_AUTO_TEST_CASE(a_world_is_infinite_if_any_of_its_maps_is) {
  const auto is_infinite = [](bool first, bool second) {
    const auto part = [](bool infinite) {
      return std::string("<map width='1' height='1' tilewidth='8' tileheight='8' infinite='") +
             (infinite ? "1" : "0") + "'/>";
    };
    return read(R"({"type":"world","maps":[{"fileName":"a.tmx","x":0,"y":0},
                                           {"fileName":"b.tmx","x":8,"y":0}]})",
                {{"maps/a.tmx", part(first)}, {"maps/b.tmx", part(second)}})
        .infinite;
  };
  BOOST_CHECK(is_infinite(true, false) && is_infinite(false, true) && !is_infinite(false, false));
}

BOOST_AUTO_TEST_CASE(a_backdrop_is_no_ground_wherever_its_map_lies_in_a_world) {
  std::string cells = "1";
  for (int cell = 1; cell < 64; ++cell) cells += ",1";
  const std::string part = tmx(tileset() + layer(8, cells));
  for (const std::string x : {"0", "-128", "16"}) {
    const tiled::Map map = read(R"({"type":"world","maps":[{"fileName":"a.tmx","x":)" + x +
                                    R"(,"y":0},{"fileName":"a.tmx","x":512,"y":0}]})",
                                {{"maps/a.tmx", part}});
    for (const bool infer : {false, true}) {
      World world;
      tiled::add_level(world, map, {.infer = infer});
      BOOST_TEST_INFO("at " << x << (infer ? ", inferred" : ""));
      BOOST_CHECK_EQUAL(world.statistics().shapes, 0U);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_worlds_pattern_places_the_maps_beside_it) {
  const std::filesystem::path folder = "patterned_world";
  std::filesystem::create_directories(folder);
  for (const char* name : {"room-0-1.tmx", "room-2-03.tmx", "notes.tmx"})
    std::ofstream(folder / name) << tmx(objects(""));
  const auto load_with = [&](const std::string& expression) {
    std::ofstream(folder / "all.world")
        << R"({"patterns":[{"regexp":")" << expression
        << R"(","multiplierX":128,"multiplierY":100,"offsetY":-100}]})";
    return tiled::load_map(folder / "all.world");
  };
  const tiled::Map map = load_with(R"(room-(\\d+)-0*(\\d+)\\.tmx)");
  BOOST_REQUIRE_EQUAL(map.layers.size(), 2U);
  BOOST_CHECK(map.layers[0].offset == Vec2() && map.layers[1].offset == Vec2(256, 200));
  CHECK_REFUSED("a regular expression with two groups", load_with("room-("));
  std::filesystem::remove_all(folder);
}

BOOST_AUTO_TEST_SUITE_END()
