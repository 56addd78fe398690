// Flipped tiles and turned objects.
#include <array>
#include <cstdint>

#include "test.hpp"

import kit;
using namespace kit;

BOOST_AUTO_TEST_SUITE(transforms_tests)

BOOST_AUTO_TEST_CASE(a_collider_follows_all_eight_flips) {
  // By the bits horizontal, vertical and diagonal.
  const std::array<Aabb, 8> expected{{{{0, 0}, {8, 4}},
                                      {{0, 0}, {4, 8}},
                                      {{0, 12}, {8, 16}},
                                      {{0, 8}, {4, 16}},
                                      {{8, 0}, {16, 4}},
                                      {{12, 0}, {16, 8}},
                                      {{8, 12}, {16, 16}},
                                      {{12, 8}, {16, 16}}}};
  const std::string set =
      tileset("<tile id='0'>" + objects("<object width='8' height='4'/>") + "</tile>");
  for (const Space& space : spaces()) {
    // The fourth bit is for hexagonal maps, and must only be cleared.
    for (std::uint32_t bits = 0; bits < 16; ++bits) {
      BOOST_TEST_CONTEXT(space.name << ", flags " << bits) {
        const std::string id = std::to_string(bits << 28 | 1);
        Stage stage(
            read(tmx(set + layer(1, id) + objects("<object id='1' y='16' gid='" + id + "'/>"))),
            space);
        stage.add();
        BOOST_CHECK(
            near(stage.to_map(stage.level.terrain.at(0).body.bounds()), expected[bits / 2]));
        BOOST_CHECK(near(stage.to_map(stage.body(1).bounds()), expected[bits / 2]));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(rectangles_and_tile_objects_turn_about_their_own_corners) {
  const std::string turned = "width='64' height='64' rotation='45'";
  const Files files{{"maps/set.tsx", tileset("<tile id='0' type='solid'/>")},
                    {"maps/kinds/box.tx", "<template><object " + turned + "/></template>"},
                    // The template numbers the tileset differently from the map.
                    {"maps/kinds/tile.tj",
                     R"({"type":"template","tileset":{"firstgid":7,"source":"../set.tsx"},
           "object":{"gid":7,"width":64,"height":64,"rotation":45}})"}};
  const std::string map = tmx(
      "<tileset firstgid='1' source='set.tsx'/>" +
      objects("<object id='1' " + turned + "/><object id='2' gid='1' " + turned + "/>" +
              "<object id='3' template='kinds/box.tx'/><object id='4' template='kinds/tile.tj'/>"));
  for (const Space& space : spaces()) {
    Stage stage(read(map, files), space);
    stage.add();
    BOOST_CHECK_EQUAL(stage.map.tilesets.size(), 1u);
    for (int id = 1; id <= 4; ++id) {
      BOOST_TEST_CONTEXT(space.name << ", object " << id) {
        const Vec2 center = id % 2 == 1 ? Vec2{0, 45.255f} : Vec2{45.255f, 0};
        BOOST_CHECK(near(stage.placement.to_map(stage.body(id).position()), center));
        BOOST_CHECK(
            near(stage.to_map(stage.body(id).bounds()), inflate({center, center}, 45.255f)));
        CHECK_NEAR(stage.body(id).angle(), space.placement.y_down ? pi / 4 : -pi / 4, 1e-6);
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
