// From files to plain data.
#include <clocale>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <locale>
#include <variant>

#include "test.hpp"

import kit;
using namespace kit;

namespace {

std::string content_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

auto hash_of(const tiled::Map& map) { return Stage(map).add().world.state_hash(); }

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(reading)

BOOST_AUTO_TEST_CASE(xml_and_json_give_one_map) {
  for (const char* path : {MAPS "/yard.tmx", MAPS "/yard.tmj"}) {
    BOOST_TEST_CONTEXT(path) {
      const tiled::Map map = tiled::load_map(path);
      BOOST_CHECK(map.bounds == (Aabb{{}, {160, 96}}));
      BOOST_CHECK(map.background == Color::hex(0x203040));
      BOOST_CHECK_EQUAL(map.properties.text("title"), "Café yard");
      BOOST_CHECK(map.images.at(0).path == MAPS "/yard.png");
      BOOST_CHECK(map.tiles.at(2).source == (Aabb{{32, 0}, {48, 16}}));
      BOOST_CHECK_EQUAL(map.tiles.at(3).animation.at(1).duration.count(), 0.25f);
      BOOST_CHECK(map.find_layer("terrain")->chunks.at(0).cells.at(48) ==
                  (tiled::PlacedTile{.index = 1, .flip_x = true}));
      BOOST_CHECK(map.objects_of_class("Player").at(0)->position == (Vec2{18.5f, 64}));
      BOOST_CHECK(map.find_object(3)->kind == tiled::ObjectKind::ellipse);
      BOOST_CHECK(map.find_object(5)->points.at(3) == (Vec2{4.5f, 10}));
      BOOST_CHECK(map.find_object(6) == nullptr);
      BOOST_CHECK_EQUAL(hash_of(map), hash_of(tiled::load_map(MAPS "/yard.tmx")));
    }
  }
}

BOOST_AUTO_TEST_CASE(every_compiler_makes_the_same_bits) {
  Stage stage(tiled::load_map(MAPS "/yard.tmx"), {"", 1, {.pixels_per_unit = 7, .y_down = false}});
  Hasher hasher;
  for (const Body body : stage.add().world.bodies()) {
    hasher.add(body.position(), body.angle());
    for (const Shape shape : body.shapes()) {
      for (const Corner& corner : shape.convex().corners) hasher.add(corner.point);
    }
  }
  BOOST_CHECK_EQUAL(hasher.value(), 4935102383175049899u);
}

BOOST_AUTO_TEST_CASE(marks_line_ends_and_the_locale_change_nothing) {
  const auto expected = hash_of(tiled::load_map(MAPS "/yard.tmx"));
  const Files files{{"maps/yard.tsx", "\xEF\xBB\xBF" + content_of(MAPS "/yard.tsx")}};
  for (const char* path : {MAPS "/yard.tmx", MAPS "/yard.tmj"}) {
    const std::string text = replaced(content_of(path), "é", "e");
    BOOST_CHECK_EQUAL(hash_of(read("\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"), files)),
                      expected);
    std::string wide = "\xFF\xFE";
    for (const char c : text) wide += {c, '\0'};
    BOOST_CHECK_EQUAL(hash_of(read(wide, files)), expected);

    const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});
    std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // Where it is installed.
    const tiled::Map map = read(text, files);
    std::locale::global(before);
    BOOST_CHECK_EQUAL(hash_of(map), expected);
  }
}

BOOST_AUTO_TEST_CASE(utf16_keeps_its_characters) {
  const std::u16string text = u"\uFEFF<map class='é€𝄞' infinite='1' tilewidth='1' tileheight='1'/>";
  std::string bytes;
  for (const char16_t unit : text) bytes += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  BOOST_CHECK_EQUAL(read(bytes).class_name, "é€𝄞");
}

BOOST_AUTO_TEST_CASE(paths_may_have_backslashes_spaces_and_accents) {
  const std::filesystem::path folder = u8"tiled paths é";
  std::filesystem::create_directories(folder / "my maps");
  std::filesystem::create_directories(folder / u8"décor");
  std::ofstream(folder / u8"décor/la cour.tsx") << content_of(MAPS "/yard.tsx");
  std::ofstream(folder / "my maps/a.tmx")
      << replaced(content_of(MAPS "/yard.tmx"), "yard.tsx", "..\\décor\\la cour.tsx");
  const tiled::Map map = tiled::load_map(folder / "my maps/a.tmx");
  BOOST_CHECK_EQUAL(hash_of(map), hash_of(tiled::load_map(MAPS "/yard.tmx")));
  BOOST_CHECK(map.images.at(0).path == folder / u8"décor/yard.png");
  std::filesystem::remove_all(folder);
}

BOOST_AUTO_TEST_CASE(groups_pass_everything_down) {
  const tiled::Map map =
      read(tmx("<group offsetx='10' opacity='0.5' parallaxx='0.5' tintcolor='#80ff00' visible='0' "
               "class='far'>" +
               property("a", "1") + property("b", "1") + "<group offsety='4' parallaxx='0.5'>" +
               objects(property("B", "2") + "<object x='1' y='1'/>",
                       "offsetx='1' opacity='0.5' tintcolor='#808080ff'") +
               "</group></group><imagelayer/>"));
  BOOST_REQUIRE_EQUAL(map.layers.size(), 2u);
  const tiled::Layer& inner = map.layers[0];
  BOOST_CHECK(inner.offset == (Vec2{11, 4}) && inner.parallax == (Vec2{0.25f, 1}));
  BOOST_CHECK(inner.tint == (Color{64, 128, 0, 128}) && inner.opacity == 0.25f && !inner.visible);
  BOOST_CHECK(inner.properties.number("a") == 1 && inner.properties.number("b") == 2);
  BOOST_CHECK_EQUAL(inner.class_name, "far");
  BOOST_CHECK(inner.objects.at(0).position == (Vec2{12, 5}));
  BOOST_CHECK(map.layers[1].visible && map.layers[1].properties.all().empty());
}

BOOST_AUTO_TEST_CASE(properties_keep_their_types) {
  const std::string xml = tmx(R"(<properties>
    <property name="on" type="bool" value="true"/><property name="count" type="int" value="3"/>
    <property name="glow" type="color" value="#80102030"/><property name="next" type="file" value="../b.tmx"/>
    <property name="door" type="object" value="9"/><property name="poem">one
two</property>
    <property name="wind" type="class"><properties><property name="x" type="float" value="1.5"/></properties></property>
    <property name="stops" type="list"><item type="int" value="4"/><item type="list"><item value="z"/></item></property>
    </properties>)");
  const std::string json = R"({"tilewidth":1,"tileheight":1,"infinite":true,"properties":[
    {"name":"on","type":"bool","value":true},{"name":"count","type":"int","value":3},
    {"name":"glow","type":"color","value":"#80102030"},{"name":"next","type":"file","value":"../b.tmx"},
    {"name":"door","type":"object","value":9},{"name":"poem","value":"one\ntwo"},
    {"name":"wind","type":"class","value":{"x":1.5}},
    {"name":"stops","type":"list","value":[{"type":"int","value":4},{"type":"list","value":[{"value":"z"}]}]}]})";
  using Value = tiled::Property::Value;
  for (const std::string& text : {xml, json}) {
    const tiled::Properties all = read(text).properties;
    BOOST_REQUIRE_EQUAL(all.all().size(), 9u);
    BOOST_CHECK(*all.find("on") == Value(true) && *all.find("count") == Value(3.0));
    BOOST_CHECK(*all.find("glow") == Value(Color{16, 32, 48, 128}));
    BOOST_CHECK(*all.find("next") == Value(std::filesystem::path("b.tmx")));
    BOOST_CHECK(*all.find("door") == Value(tiled::Reference{9}));
    BOOST_CHECK(*all.find("wind.x") == Value(1.5) && *all.find("stops.0") == Value(4.0));
    BOOST_CHECK_EQUAL(all.text("poem"), "one\ntwo");
    BOOST_CHECK_EQUAL(all.text("stops.1.0") + all.text("count") + all.text("none", "!"), "z3!");
    BOOST_CHECK(all.flag("ON") && all.flag("none", true) && all.number("none", 2) == 2);
    CHECK_REFUSED("property \"count\" is \"3\"; it must be true or false", all.flag("count"));
    CHECK_REFUSED("it must be a number", all.number("poem"));
  }
}

BOOST_AUTO_TEST_CASE(an_object_overrides_its_template_which_overrides_its_tile) {
  const Files files{
      {"maps/s.tsx", tileset("<tile id='1' type='coin'>" + property("a", "tile") +
                             property("b", "tile") + property("c", "tile") + "</tile>")},
      {"maps/t.tx",
       "<template><tileset firstgid='1' source='s.tsx'/><object name='gold' gid='2' width='8' "
       "height='8'>" +
           property("b", "template") + property("c", "template") + "</object></template>"}};
  const tiled::Map map =
      read(tmx(objects("<object id='1' template='t.tx' width='32'>" + property("c", "own") +
                       "</object><object id='2' template='t.tx' type='gem' name=''/>")),
           files);
  const tiled::Object& first = *map.find_object(1);
  BOOST_CHECK_EQUAL(
      first.properties.text("a") + first.properties.text("b") + first.properties.text("c"),
      "tiletemplateown");
  BOOST_CHECK(first.name == "gold" && first.class_name == "coin" && first.size == (Vec2{32, 8}));
  BOOST_CHECK(map.find_object(2)->name.empty() && map.find_object(2)->class_name == "gem");
}

BOOST_AUTO_TEST_CASE(objects_are_sorted_by_height_unless_the_layer_says_not) {
  const std::string two =
      "<object id='1' y='9'/><object id='2' y='3'><text pixelsize='9' "
      "color='#ff0000'>Hi</text></object>";
  const tiled::Map map = read(tmx("<objectgroup>" + two + "</objectgroup>" + objects(two)));
  BOOST_CHECK(map.layers[0].objects[0].id == 2 && map.layers[1].objects[0].id == 1);
  const tiled::Text& text = map.find_object(2)->text;
  BOOST_CHECK(text.words == "Hi" && text.size == 9 && text.color == Color::hex(0xFF0000));
}

BOOST_AUTO_TEST_CASE(tilesets_are_cut_by_margin_and_spacing_or_tile_by_tile) {
  const tiled::Map map =
      read(tmx("<tileset firstgid='1' tilewidth='8' tileheight='8' margin='1' spacing='2'><image "
               "source='a.png' trans='ff00ff' width='30' height='20'/></tileset>"
               "<tileset firstgid='7' tilecount='2'><tile id='0'><image source='b.png' width='40' "
               "height='50'/></tile>"
               "<tile id='5' x='3' y='4' width='5' height='6'><image source='b.png' width='40' "
               "height='50'/></tile></tileset>" +
               layer(3, "6,7,12")));
  const auto shown = [&](int cell) {
    return map.tiles.at(map.layers[0].chunks[0].cells[cell].index);
  };
  BOOST_CHECK(shown(0).source == (Aabb{{21, 11}, {29, 19}}));
  BOOST_CHECK(shown(1).source == (Aabb{{}, {40, 50}}));
  BOOST_CHECK(shown(2).source == (Aabb{{3, 4}, {8, 10}}) && shown(2).id == 5);
  BOOST_CHECK(map.images.size() == 2 && map.images[0].transparent == Color::hex(0xFF00FF));
}

BOOST_AUTO_TEST_CASE(an_image_of_unstated_size_is_measured_or_done_without) {
  const std::string map =
      tmx("<tileset firstgid='1'><image source='a'/></tileset>" + layer(1, "4"));
  const std::string png("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x20\0\0\x01\0", 24);
  const std::string jpeg("\xFF\xD8\xFF\xE0\0\4ab\xFF\xC0\0\x11\x08\x01\0\0\x20", 17);
  for (const std::string& image : {png, jpeg}) {
    const tiled::Map measured = read(map, {{"maps/a", image}});
    BOOST_CHECK(measured.images.at(0).size == (Vec2{32, 256}));
    BOOST_CHECK(measured.tiles.at(3).source == (Aabb{{16, 16}, {32, 32}}));
  }
  const tiled::Map blind = read(map);
  BOOST_CHECK(blind.tiles.at(0).id == 3 && !blind.tiles[0].image);
}

BOOST_AUTO_TEST_CASE(old_forms_still_load) {
  const tiled::Map xml = read(tmx(
      tileset() +
      "<layer width='3' height='1'><data><tile gid='2'/><tile/><tile gid='1'/></data></layer>"));
  BOOST_CHECK(xml.layers[0].chunks[0].cells == (std::vector<tiled::PlacedTile>{{1}, {}, {0}}));
  const tiled::Map json =
      read(R"({"width":1,"height":1,"tilewidth":8,"tileheight":8,"properties":{"lives":3},
    "tilesets":[{"firstgid":1,"tilecount":2,"tiles":{"1":{"type":"ice"}},"tileproperties":{"1":{"solid":true}}}]})");
  BOOST_CHECK_EQUAL(json.properties.number("lives"), 3);
  BOOST_CHECK(json.tiles.at(1).class_name == "ice" && json.tiles[1].properties.flag("solid"));
}

BOOST_AUTO_TEST_SUITE_END()
