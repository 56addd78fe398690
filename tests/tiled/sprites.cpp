// What there is to draw.
#include <chrono>
#include <cstdint>

#include "test.hpp"

import kit;
using namespace kit;
using namespace std::chrono_literals;

namespace {

constexpr Aabb everything{{-1000, -1000}, {1000, 1000}};

/// Where a point of a sprite's picture, from (0, 0) at its top left to (1, 1), is drawn.
Vec2 drawn_at(const tiled::Sprite& sprite, Vec2 point, bool y_down) {
  const Vec2 local{(point.x - 0.5f) * sprite.size.x * (sprite.flip_x ? -1.0f : 1.0f),
                   (point.y - 0.5f) * sprite.size.y * (sprite.flip_y == y_down ? -1.0f : 1.0f)};
  return sprite.center + rotate(local, sprite.angle);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(drawing)

BOOST_AUTO_TEST_CASE(pictures_lie_on_their_colliders_in_every_flip) {
  const std::string set =
      "<tileset firstgid='1' tilewidth='16' tileheight='32'><tileoffset x='3' y='5'/><tile "
      "id='0'>" +
      objects("<object x='1' y='7' width='2' height='2'><ellipse/></object>") + "</tile></tileset>";
  const auto map_with = [&](const std::string& id) {
    const std::string object = "<object id='1' x='90' y='70' width='32' height='64' rotation='30'";
    return read(tmx(set + layer(2, "0," + id, "", "offsetx='7'") +
                    objects(object + " gid='" + id + "'/>")));
  };
  for (const Space& space : spaces()) {
    for (std::uint32_t bits = 0; bits < 8; ++bits) {
      Stage stage(map_with(std::to_string(bits << 29 | 1)), space);
      stage.add();
      for (const std::size_t index : {0, 1}) {
        const Body body = index == 0 ? stage.level.terrain.at(0).body : stage.body(1);
        const tiled::Sprite sprite =
            tiled::sprites(stage.map, stage.level, index, everything).at(0);
        BOOST_CHECK_MESSAGE(
            near(drawn_at(sprite, {0.125f, 0.25f}, space.placement.y_down), body.bounds().center()),
            space.name << ", flags " << bits << ", layer " << index);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(cells_come_in_render_order_and_only_those_in_view) {
  const auto order = [](const std::string& name, const Aabb& view) {
    std::string tiles;
    for (const tiled::Sprite& sprite : tiled::sprites(
             read(tmx(tileset() + layer(2, "1,2,3,4"), "renderorder='" + name + "'")), 0, view))
      tiles += std::to_string(sprite.tile + 1);
    return tiles;
  };
  BOOST_CHECK_EQUAL(order("right-down", everything), "1234");
  BOOST_CHECK_EQUAL(order("right-up", everything), "3412");
  BOOST_CHECK_EQUAL(order("left-down", everything), "2143");
  BOOST_CHECK_EQUAL(order("left-up", everything), "4321");
  BOOST_CHECK_EQUAL(order("right-down", {{17, -5}, {99, 15}}), "2");
  BOOST_CHECK_EQUAL(order("right-down", {{1e20f, 0}, {2e20f, 15}}), "");

  const tiled::Map tall =
      read(tmx("<tileset firstgid='1' tilewidth='16' tileheight='160'/>" + layer(1, "1")));
  BOOST_CHECK_EQUAL(tiled::sprites(tall, 0, {{0, -140}, {5, -130}}).size(), 1u);
}

BOOST_AUTO_TEST_CASE(animations_loop) {
  const tiled::Map map = tiled::load_map(MAPS "/yard.tmx");
  const auto left_at = [&](Seconds time) {
    return tiled::sprites(map, 0, {{150, 70}, {151, 71}}, time).at(0).source.min.x;
  };
  BOOST_CHECK(left_at(0ms) == 48 && left_at(240ms) == 48 && left_at(260ms) == 32);
  BOOST_CHECK(left_at(510ms) == 48 && left_at(-10ms) == 32);
}

BOOST_AUTO_TEST_CASE(image_layers_scroll_and_repeat) {
  const std::string image = "><image source='sky.png' width='100' height='50'/></imagelayer>";
  const tiled::Map map = read(tmx("<imagelayer parallaxx='0.25' opacity='0.5' tintcolor='#ff0000'" +
                                      image + "<imagelayer repeatx='1' offsetx='10'" + image +
                                      "<imagelayer visible='0'" + image,
                                  "parallaxoriginx='20'"));
  const Aabb view{{-100, 0}, {300, 100}};
  const tiled::Sprite far = tiled::sprites(map, 0, view).at(0);
  BOOST_CHECK(far.center == (Vec2{50 + 0.75f * 80, 25}) && far.tint == (Color{255, 0, 0, 128}));
  const std::vector<tiled::Sprite> row = tiled::sprites(map, 1, view);
  BOOST_REQUIRE_EQUAL(row.size(), 5u);
  BOOST_CHECK(row.front().center == (Vec2{-140, 25}) && row.back().center == (Vec2{260, 25}));
  BOOST_CHECK(tiled::sprites(map, 2, view).empty());
}

BOOST_AUTO_TEST_CASE(sprites_follow_their_bodies_and_go_with_them) {
  for (const Space& space : spaces()) {
    Stage stage(tiled::load_map(MAPS "/yard.tmx"), space);
    const auto shown = [&](std::size_t index, const Aabb& view) {
      return tiled::sprites(stage.map, stage.level, index, view);
    };
    stage.add().body(2).teleport({500, 20}, 1);
    const tiled::Sprite crate = shown(1, everything).at(0);
    BOOST_CHECK(near(crate.center, {500, 20}) && crate.object == stage.map.find_object(2));
    CHECK_NEAR(crate.angle, 1, 1e-5);
    stage.body(2).destroy();
    BOOST_CHECK(shown(1, everything).empty() && !stage.level.find_body(2));

    stage.level.terrain.at(0).body.teleport({5000, 0}, 2);
    BOOST_CHECK(shown(0, everything).empty());
    BOOST_CHECK_EQUAL(shown(0, {{4800, -200}, {5200, 200}}).size(), 16u);
  }
}

BOOST_AUTO_TEST_SUITE_END()
