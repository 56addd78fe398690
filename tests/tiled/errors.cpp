// Bad files and limits.
#include <sys/stat.h>

#include <filesystem>

#include "test.hpp"

import kit;
using namespace kit;

namespace {

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(errors)

BOOST_AUTO_TEST_CASE(bad_syntax_is_placed) {
  CHECK_REFUSED("maps/level:1: the file is empty", read(" \n"));
  CHECK_REFUSED("maps/level:1: the file is neither XML nor a JSON object", read("\x89PNG"));
  CHECK_REFUSED("maps/level:3: bad XML", read("<map>\n<layer>\n</map>"));
  CHECK_REFUSED("maps/level:3: bad JSON: unexpected ']'", read("{\n\"layers\":\n[1,]}"));
  CHECK_REFUSED("bad JSON: number overflow", read("{\"width\":1e999}"));
  CHECK_REFUSED("the file holds a \"tileset\", not a map", read(tileset()));
  CHECK_REFUSED("the file holds a \"tileset\", not a map", read(R"({"type":"tileset"})"));
}

BOOST_AUTO_TEST_CASE(other_orientations_are_refused) {
  for (const std::string kind : {"isometric", "staggered", "hexagonal", "oblique"}) {
    CHECK_REFUSED("maps/level:1: map: orientation is \"" + kind + "\"; it must be orthogonal",
                  read(tmx("", "orientation='" + kind + "'")));
  }
}

BOOST_AUTO_TEST_CASE(bad_values_are_named) {
  CHECK_REFUSED("map: tilewidth is missing", read("<map/>"));
  CHECK_REFUSED("tilewidth is \"0\"; it must be a whole number from 1",
                read("<map tilewidth='0'/>"));
  CHECK_REFUSED("backgroundcolor is \"red\"", read(tmx("", "backgroundcolor='red'")));
  CHECK_REFUSED("renderorder is \"up\"; it must be one of right-down",
                read(tmx("", "renderorder='up'")));
  for (const std::string x : {"1,5", "nan", "inf", "1e10", ""}) {
    CHECK_REFUSED(
        "maps/level:3: object 7 \"door\" of \"things\": x is \"" + x + '"',
        read(tmx(objects("\n<object id='7' name='door' x='" + x + "'/>", "name='things'"))));
  }
  CHECK_REFUSED("point 2 is \"4\"",
                read(tmx(objects("<object><polygon points='0,0 4 4,4'/></object>"))));
  CHECK_REFUSED("property \"speed\": value is \"fast\"",
                read(tmx(property("speed", "fast", "float"))));
  CHECK_REFUSED("maps/level:2: object 3: y is \"low\"",
                read(R"({"tilewidth":1,"tileheight":1,"infinite":true,
      "layers":[{"type":"objectgroup","objects":[{"id":3,"y":"low"}]}]})"));
}

BOOST_AUTO_TEST_CASE(bad_cells_are_placed) {
  CHECK_REFUSED("value 3 is \"-1\"", read(tmx(tileset() + layer(2, "1,2,-1,1"))));
  CHECK_REFUSED("value 2 is \"\"", read(tmx(tileset() + layer(2, "1,,1,1"))));
  CHECK_REFUSED("more than 2 cells", read(tmx(tileset() + layer(2, "1,1,1"))));
  const auto with = [](const std::string& data) {
    return read(tmx("<layer width='1' height='1'><data " + data + "</data></layer>"));
  };
  CHECK_REFUSED("encoding is \"hex\"", with("encoding='hex'>0"));
  CHECK_REFUSED("compression is \"lzma\"", with("encoding='base64' compression='lzma'>AAAA"));
  CHECK_REFUSED("not base64 from character 3", with("encoding='base64'>AA*AAA=="));
}

BOOST_AUTO_TEST_CASE(missing_and_broken_files_are_named) {
  const std::string map = tmx("<tileset firstgid='1' source='../sets/a.tsx'/>");
  CHECK_REFUSED("maps/level:2: tileset: cannot read sets/a.tsx: there is no such file", read(map));
  CHECK_REFUSED("sets/a.tsx:2: tile: id is missing",
                read(map, {{"sets/a.tsx", "<tileset>\n<tile/></tileset>"}}));
  const std::string user = tmx(objects("<object id='2' template='a.tx'/>"));
  CHECK_REFUSED("maps/level:2: object 2: cannot read maps/a.tx", read(user));
  CHECK_REFUSED("maps/a.tx:1: template: it has no object",
                read(user, {{"maps/a.tx", "<template/>"}}));
}

BOOST_AUTO_TEST_CASE(cycles_are_shown) {
  const std::string map = tmx(objects("<object template='a.tx'/>"));
  const auto using_template = [](const std::string& name) {
    return "<template><object template='" + name + "'/></template>";
  };
  CHECK_REFUSED(
      "maps/b.tx:1: object: these files use each other in a cycle: maps/a.tx -> maps/b.tx -> "
      "maps/a.tx",
      read(map, {{"maps/a.tx", using_template("b.tx")}, {"maps/b.tx", using_template("./a.tx")}}));
  CHECK_REFUSED(
      "maps/a.tx -> maps/s.tsx -> maps/a.tx",
      read(map,
           {{"maps/a.tx", "<template><tileset firstgid='1' source='s.tsx'/><object/></template>"},
            {"maps/s.tsx",
             tileset("<tile id='0'>" + objects("<object template='a.tx'/>") + "</tile>")}}));
  Files chain;
  for (int i = 0; i < 20; ++i)
    chain.emplace_back("maps/" + repeated("d/", i) + "a.tx", using_template("d/a.tx"));
  CHECK_REFUSED("more than 16 files", read(map, chain));
}

BOOST_AUTO_TEST_CASE(only_regular_files_are_read) {
  const std::filesystem::path folder = "tiled_special_files";
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  BOOST_REQUIRE_EQUAL(mkfifo((folder / "pipe").c_str(), 0600), 0);
  CHECK_REFUSED("pipe: cannot read the map: it is not a regular file",
                tiled::load_map(folder / "pipe"));
  CHECK_REFUSED("it is not a regular file", tiled::load_map(folder));
  CHECK_REFUSED("there is no such file", tiled::load_map(folder / "none.tmx"));
  std::filesystem::remove_all(folder);
}

BOOST_AUTO_TEST_CASE(declared_sizes_are_refused_before_they_are_allocated) {
  CHECK_REFUSED("more than 33554432 cells, the limit that LoadOptions::max_cells sets",
                read(tmx("<layer width='60000000' height='60000000'><data encoding='base64' "
                         "compression='zlib'>eJwDAAAAAAE=</data></layer>")));
  CHECK_REFUSED("LoadOptions::max_memory_bytes",
                read(tmx("<tileset firstgid='1' tilecount='200000000'/>")));
  CHECK_REFUSED("LoadOptions::max_file_bytes",
                tiled::load_map(MAPS "/yard.tmx", {.max_file_bytes = 100}));
}

BOOST_AUTO_TEST_CASE(limits_count_the_whole_map) {
  const std::string two = tmx(layer(2, "0,0") + layer(2, "0,0"));
  BOOST_CHECK_EQUAL(read(two, {}, {.max_cells = 4}).layers.size(), 2u);
  CHECK_REFUSED("more than 3 cells", read(two, {}, {.max_cells = 3}));

  const Files big{{"maps/a.tx", "<template><object>" + property("a", repeated("x", 100'000)) +
                                    "</object></template>"}};
  const auto copies = [&](int count) {
    return read(tmx(objects(repeated("<object template='a.tx'/>", count))), big,
                {.max_memory_bytes = 1 << 20});
  };
  BOOST_CHECK_EQUAL(copies(5).layers[0].objects.size(), 5u);
  CHECK_REFUSED("max_memory_bytes", copies(20));
}

BOOST_AUTO_TEST_CASE(nesting_and_lengths_are_limited) {
  const auto groups = [](int depth) {
    return tmx(repeated("<group offsetx='1'>", depth) + "<imagelayer/>" +
               repeated("</group>", depth));
  };
  BOOST_CHECK_EQUAL(read(groups(100)).layers.at(0).offset.x, 100);
  CHECK_REFUSED("nested more than 128 deep", read(groups(50'000)));
  CHECK_REFUSED("nested more than 128 deep", read("{\"a\":" + repeated("[", 50'000)));
  CHECK_REFUSED("over 1000 attributes", read(tmx("", repeated("a='' ", 2000))));
  CHECK_REFUSED("at most 1000 bytes long", read(tmx(property(repeated("a", 1001), ""))));
  CHECK_REFUSED("over 1000 members", read("{" + repeated("\"a\":1,", 2000)));
}

BOOST_AUTO_TEST_CASE(a_refused_level_leaves_no_trace) {
  const auto refused = [](const std::string& words, const std::string& content,
                          const tiled::LevelDef& def = {}) {
    const tiled::Map map = read(tmx(tileset() + layer(1, "1", "", "class='solid'") + content));
    World world;
    const auto before = world.state_hash();
    CHECK_REFUSED(words, tiled::add_level(world, map, def));
    BOOST_CHECK_EQUAL(world.state_hash(), before);
  };
  const auto box = [](const std::string& content, const std::string& attributes = "") {
    return objects(
        "<object id='4' width='8' height='8' " + attributes + ">" + content + "</object>",
        "name='a'");
  };
  refused(
      "maps/level: layer \"a\", object 4: property \"friction\" is \"high\"; it must be a number",
      box(property("friction", "high")));
  refused("material.friction is -1", box(property("friction", "-1")));
  refused("it must be fixed, static, kinematic or dynamic", box(property("bodyType", "soft")));
  refused("it must be a whole number", box(property("collision_mask", "0.5")));
  refused("object 4: it reaches to", box("", "x='5e6'"));
  refused("layer: it reaches to", layer(1, "1", "", "class='solid' offsetx='5e6'"));
  refused("more than 1 shapes, the limit that LevelDef::max_shapes sets", box(""),
          {.max_shapes = 1});
  refused("placement.pixels_per_unit is 0", "", {.placement = {.pixels_per_unit = 0}});
}

BOOST_AUTO_TEST_CASE(an_edited_map_is_checked) {
  Stage stage(read(tmx(tileset() + layer(2, "1,1"))));
  stage.map.layers[0].chunks[0].cells[1].index = 99;
  CHECK_REFUSED("a tile that the map lacks", stage.add());
  CHECK_REFUSED("that the map lacks", tiled::sprites(stage.map, 0, stage.map.bounds));
  stage.map.layers[0].chunks[0].cells.pop_back();
  CHECK_REFUSED("a chunk of the wrong size", stage.add());
  CHECK_REFUSED("layer is 1", tiled::sprites(stage.map, 1, stage.map.bounds));
}

BOOST_AUTO_TEST_SUITE_END()
