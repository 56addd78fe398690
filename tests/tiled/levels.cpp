// From plain data to bodies.
#include "test.hpp"

import kit;
using namespace kit;

namespace {

#define IN_EVERY_SPACE(space) \
  for (const Space& space : spaces()) BOOST_TEST_CONTEXT(space.name)

/// For each of the first cells of the top row, '#' if its middle is solid.
std::string top_row(const std::string& content, int cells = 4) {
  Stage stage(read(tmx(content)));
  stage.add();
  std::string row;
  for (int i = 0; i < cells; ++i)
    row += stage.covers({static_cast<float>(16 * i + 8), 8}) ? '#' : '.';
  return row;
}

std::string tile(int id, const std::string& content) {
  return "<tile id='" + std::to_string(id) + "'>" + content + "</tile>";
}

float area_of(const Stage& stage, int id) {
  float area = 0;
  for (const Shape shape : stage.body(id).shapes()) area += mass_properties(shape.convex()).mass;
  return area * stage.placement.pixels_per_unit * stage.placement.pixels_per_unit;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(levels)

BOOST_AUTO_TEST_CASE(marks_decide_which_tiles_are_solid) {
  const std::string set = tileset(tile(0, property("solid", "true", "bool")) +
                                  tile(1, objects("<object x='4' y='4' width='8' height='8'/>")) +
                                  tile(2, property("Solid", "false")));
  const std::string row = "1,2,3,4";
  BOOST_CHECK_EQUAL(top_row(set + layer(4, row)), "##..");
  BOOST_CHECK_EQUAL(top_row(set + layer(4, row, property("collides", "true"))), "##.#");
  BOOST_CHECK_EQUAL(top_row(set + layer(4, row, "", "name='Collision' visible='0'")), "##.#");
  BOOST_CHECK_EQUAL(top_row(set + layer(4, row, property("solid", "false"))), "....");
  BOOST_CHECK_EQUAL(top_row(set + layer(4, row, "", "parallaxx='0.5'")), "....");
}

BOOST_AUTO_TEST_CASE(an_unmarked_map_gets_a_guess) {
  const std::string art = tileset() + layer(4, "1,0,0,0");
  BOOST_CHECK_EQUAL(top_row(art + layer(4, "0,1,0,0", "", "name='Background'") +
                            layer(4, "0,0,1,0", "", "visible='0'")),
                    "#...");
  BOOST_CHECK_EQUAL(top_row(art + layer(4, "0,1,0,0", "", "class='solid'")), ".#..");
  BOOST_CHECK_EQUAL(top_row(art + objects("", "name='Colliders'")), "....");
  const std::string ledge =
      "<tile id='1' type='one_way'>" + objects("<object width='16' height='9'/>") + "</tile>";
  BOOST_CHECK_EQUAL(top_row(tileset(ledge) + layer(4, "1,2,0,0")), "##..");
  std::string full = "1";
  for (int i = 1; i < 64; ++i) full += ",1";
  BOOST_CHECK_EQUAL(top_row(art + layer(8, full)), "#...");

  Stage stage(read(tmx(art)));
  check_contains(stage.add().warnings(), "maps/level: layer \"tiles\": taken to be solid");
  stage.level = tiled::add_level(stage.world, stage.map, {.guess_solid = false});
  BOOST_CHECK(stage.level.terrain.empty());
  check_contains(stage.warnings(), "nothing is solid");
}

BOOST_AUTO_TEST_CASE(plain_shapes_are_solid_and_pictures_and_unknown_classes_are_not) {
  const auto one = [](const std::string& attributes, const std::string& content = "",
                      const std::string& of_layer = "") {
    return top_row(tileset() + objects("<object width='16' height='16' " + attributes + ">" +
                                           content + "</object>",
                                       of_layer),
                   1);
  };
  BOOST_CHECK_EQUAL(one("name='ledge'"), "#");
  BOOST_CHECK_EQUAL(one("", property("solid", "false")), ".");
  BOOST_CHECK_EQUAL(one("", "<text>Hello</text>"), ".");
  BOOST_CHECK_EQUAL(one("", "", "parallaxy='2'"), ".");
  BOOST_CHECK_EQUAL(one("type='exit'"), ".");
  BOOST_CHECK_EQUAL(one("type='exit'", property("sensor", "true")), "#");
  BOOST_CHECK_EQUAL(one("type='Wall'"), "#");
  BOOST_CHECK_EQUAL(one("gid='1' y='16'"), ".");
  BOOST_CHECK_EQUAL(one("gid='1' y='16'", property("bodyType", "static")), "#");
  BOOST_CHECK_EQUAL(one("gid='1' y='16'", "", "name='solids'"), "#");
}

BOOST_AUTO_TEST_CASE(the_innermost_property_wins) {
  const std::string set =
      tileset(property("restitution", "0.25") + tile(1, property("friction", "0.2")) +
              tile(2, property("friction", "0.2") +
                          objects("<object width='16' height='8'>" + property("friction", "0.3") +
                                  property("material_id", "7") +
                                  "</object><object y='8' width='16' height='8' type='sensor'/>")));
  IN_EVERY_SPACE(space) {
    Stage stage(read(tmx(property("collision_category", "4") + property("friction", "0.9") + set +
                         layer(4, "1,2,3,0,0,0,0,1", property("friction", "0.1"),
                               "class='solid' offsety='32'"))),
                space);
    stage.add();
    const auto at = [&](float x, float y) { return stage.shape_at({x, y + 32}).value(); };
    BOOST_CHECK(at(8, 8).material() == (Material{.friction = 0.1f, .restitution = 0.25f}));
    BOOST_CHECK_EQUAL(at(56, 24).filter().category, 4u);
    BOOST_CHECK_EQUAL(at(24, 8).material().friction, 0.2f);
    BOOST_CHECK(at(40, 4).material().friction == 0.3f && at(40, 4).material().id == 7);
    BOOST_CHECK(at(40, 12).sensor() && !at(40, 4).sensor());
    BOOST_CHECK_EQUAL(stage.shapes(), 5u);
  }
}

BOOST_AUTO_TEST_CASE(one_way_shapes_face_the_top_of_the_map) {
  IN_EVERY_SPACE(space) {
    Stage stage(read(tmx(tileset("<tile id='0' type='OneWay'/>") + layer(1, "1073741825") +
                         objects("<object id='1' x='64' width='16' height='4' rotation='180'>" +
                                 property("one-way", "yes") + "</object>"))),
                space);
    stage.world.set_gravity({});
    stage.add();
    const Vec2 up{0, space.placement.y_down ? -1.0f : 1.0f};
    BOOST_CHECK(near(stage.shape_at({8, 8}).value().solid_side().value(), up));
    BOOST_CHECK(near(stage.body(1).shapes()[0].solid_side().value(), up));
  }
}

BOOST_AUTO_TEST_CASE(every_kind_of_object_gets_its_shape) {
  IN_EVERY_SPACE(space) {
    Stage stage(
        read(tmx(objects(
            "<object id='1' width='20' height='20'><ellipse/></object>"
            "<object id='2' x='100' width='40' height='20' rotation='90'><ellipse/></object>"
            "<object id='3' x='200' width='10' height='40'><capsule/></object>"
            "<object id='4' x='300' rotation='90'><polygon points='0,0 30,0 30,30 20,30 20,10 "
            "0,10'/></object>"
            "<object id='5' x='400'><polyline points='0,0 10,5 10,5 20,0'/></object>"
            "<object id='6' x='500' width='30'/><object id='7'><point/></object><object "
            "id='8'/>"))),
        space);
    stage.add();
    CHECK_NEAR(area_of(stage, 1), pi * 100, 0.01);
    CHECK_NEAR(area_of(stage, 2), pi * 200, 5);
    BOOST_CHECK(near(stage.to_map(stage.body(2).bounds()), {{80, 0}, {100, 40}}));
    CHECK_NEAR(area_of(stage, 3), 300 + pi * 25, 0.01);
    BOOST_CHECK(near(stage.to_map(stage.body(3).bounds()), {{200, 0}, {210, 40}}));
    CHECK_NEAR(area_of(stage, 4), 500, 0.01);
    BOOST_CHECK(stage.covers({295, 5}) && stage.covers({275, 25}) && !stage.covers({280, 10}));
    BOOST_CHECK_EQUAL(stage.body(5).shapes().size(), 2u);
    BOOST_CHECK(near(stage.to_map(stage.body(5).bounds()), {{400, 0}, {420, 5}}));
    BOOST_CHECK(near(stage.to_map(stage.body(6).bounds()), {{500, 0}, {530, 0}}));
    BOOST_CHECK(!stage.level.find_body(7) && !stage.level.find_body(8));
    BOOST_CHECK_EQUAL(stage.warnings(), "");
  }
}

BOOST_AUTO_TEST_CASE(a_tile_object_stretches_its_colliders) {
  const std::string tiles = tile(0, objects("<object width='8' height='8'><ellipse/></object>")) +
                            tile(1, objects("<object width='16' height='8'><capsule/></object>"));
  const std::string map = objects(
      "<object id='1' gid='1' width='64' height='32'/><object id='2' gid='2' width='16' "
      "height='32'/>");
  IN_EVERY_SPACE(space) {
    const auto bounds_with = [&](const std::string& content, const std::string& attributes) {
      Stage stage(read(tmx(tileset(std::string(tiles).append(content), attributes) + map)), space);
      return stage.to_map(stage.add().body(1).bounds());
    };
    BOOST_CHECK(near(bounds_with("", ""), {{0, -32}, {32, -16}}));
    BOOST_CHECK(near(bounds_with("", "objectalignment='top'"), {{-32, 0}, {0, 16}}));
    BOOST_CHECK(near(bounds_with("", "fillmode='preserve-aspect-fit'"), {{16, -32}, {32, -16}}));
    BOOST_CHECK(near(bounds_with("<tileoffset x='1' y='2'/>", ""), {{4, -28}, {36, -12}}));
    Stage stage(read(tmx(tileset(tiles) + map)), space);
    CHECK_NEAR(area_of(stage.add(), 2), 2 * (64 + pi * 16), 1);
  }
}

BOOST_AUTO_TEST_CASE(a_large_tile_stands_on_its_cell) {
  IN_EVERY_SPACE(space) {
    const auto bounds_with = [&](const std::string& id, const std::string& attributes) {
      Stage stage(read(tmx("<tileset firstgid='1' tilewidth='16' tileheight='48' " + attributes +
                           "/>" + layer(2, "0,0,0," + id, "", "class='solid'"))),
                  space);
      return stage.to_map(stage.add().level.terrain.at(0).body.bounds());
    };
    BOOST_CHECK(near(bounds_with("1", ""), {{16, -16}, {32, 32}}));
    BOOST_CHECK(near(bounds_with("536870913", ""), {{16, 16}, {64, 32}}));
    BOOST_CHECK(near(bounds_with("1", "tilerendersize='grid'"), {{16, 16}, {32, 32}}));
  }
}

BOOST_AUTO_TEST_CASE(a_ball_rolls_over_slopes_made_of_tiles_without_a_bump) {
  const std::string slope = objects("<object><polygon points='0,0 16,16 0,16'/></object>");
  IN_EVERY_SPACE(space) {
    Stage stage(read(tmx(tileset(tile(0, slope)) +
                         layer(4, "1,0,0,0,2,1,0,0,2,2,1,0,2,2,2,1", "", "class='solid'"))),
                space);
    const float pixel = 1 / space.placement.pixels_per_unit;
    const Body ball =
        stage.add().world.add_body({.position = stage.placement.to_world(Vec2{6.83f, 1.17f})});
    ball.add_shape(Circle{.radius = 4 * pixel});
    Vec2 at{};
    for (int i = 0; i < 200 && at.x < 60; ++i) {
      stage.world.step();
      at = stage.placement.to_map(ball.position());
      CHECK_NEAR(at.x - at.y, 5.66, 0.1);
    }
    BOOST_CHECK_GE(at.x, 60);
  }
}

BOOST_AUTO_TEST_CASE(properties_make_bodies_move) {
  IN_EVERY_SPACE(space) {
    Stage stage(tiled::load_map(MAPS "/yard.tmx"), space);
    const Body crate = stage.add().body(2);
    BOOST_CHECK(crate.type() == BodyType::dynamic && crate.name() == "crate");
    CHECK_NEAR(crate.mass(), 0.5 * 0.75 * 0.75, 1e-5);
    for (int i = 0; i < 120; ++i) stage.world.step();
    CHECK_NEAR(stage.placement.to_map(crate.position()).y, 26, 0.2);
  }
}

BOOST_AUTO_TEST_CASE(what_is_odd_is_warned_of_once) {
  Stage stage(read(tmx(objects(
      "<object id='1' type='ghost'/><object id='2' type='ghost'/><object id='3' type='bat'/>"
      "<object id='4' width='8' height='8'>" +
          property("fricton", "1") +
          "</object>"
          "<object id='5'><polygon points='0,0 9,9 9,0 0,9'/></object>",
      "name='a'"))));
  stage.add();
  BOOST_CHECK(stage.level.unknown_classes == (std::vector<std::string>{"bat", "ghost"}));
  BOOST_CHECK_EQUAL(stage.level.warnings.size(), 4u);
  check_contains(stage.warnings(),
                 "maps/level: layer \"a\", object 1 and 1 more: unknown class \"ghost\"");
  check_contains(stage.warnings(), "object 4: unknown property \"fricton\"");
  check_contains(stage.warnings(), "object 5: only the edges of this polygon collide");
  BOOST_CHECK_EQUAL(stage.body(5).shapes().size(), 4u);
}

BOOST_AUTO_TEST_CASE(a_long_name_is_cut_between_characters) {
  const std::string start(62, 'a');
  Stage stage(read(tmx(objects("<object id='1' width='1' height='1' name='" + start + "éé'/>"))));
  BOOST_CHECK_EQUAL(stage.add().body(1).name(), start);
}

BOOST_AUTO_TEST_SUITE_END()
