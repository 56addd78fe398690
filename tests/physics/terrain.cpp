#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(terrain_tests)

BOOST_AUTO_TEST_CASE(a_ball_bounces_straight_off_a_seam) {
  IN_EVERY_FRAME(frame) {
    for (const float x : {0.0f, 0.01f, 0.05f}) {
      Rig rig(frame);
      for (const float tile : {-0.5f, 0.5f}) rig.block({tile, -0.5f}, {1, 1});
      const Body ball = rig.ball({x, 5.5f}, 0.5f, {.material = {.restitution = 0.8f}});
      rig.run(80);
      BOOST_CHECK_GT(rig.velocity(ball).y, 2);
      CHECK_NEAR(rig.velocity(ball).x, 0, 0.001);
    }
  }
}

BOOST_AUTO_TEST_CASE(nothing_catches_on_a_chain_a_grid_or_the_foot_of_a_ramp) {
  constexpr ShapeDef ice{.material = {.friction = 0}};
  for (int terrain = 0; terrain < 3; ++terrain) {
    Rig rig;
    const Body ground = rig.world.add_body({.type = BodyType::fixed});
    Points line;
    for (int x = 40; x >= -2; --x) line.push_back({static_cast<float>(x), 0});
    if (terrain == 0) ground.add_chain({line}, ice);
    if (terrain == 1)
      ground.add_tile_grid({.columns = 42,
                            .rows = 2,
                            .origin = {-2, -2},
                            .tiles = {{.shape = ice}},
                            .cells = std::vector<TileId>(84, 1)});
    if (terrain == 2) {
      rig.floor(ice);
      rig.polygon({{5, 0}, {45, 0}, {45, 0.4f}}, ice);
    }
    const Body crate = rig.crate({0, 0.5f}, {1, 1}, ice);
    crate.set_velocity({10, 0});
    rig.run(180);
    CHECK_NEAR(length_squared(crate.velocity()) + 20 * (crate.position().y - 0.5f), 100, 0.5);
    CHECK_NEAR(crate.angle(), 0, 0.02);
  }
}

BOOST_AUTO_TEST_CASE(a_chain_has_a_side_and_a_material_for_each_segment) {
  Rig rig;
  const Results<Shape> links =
      rig.world.add_body({.type = BodyType::fixed})
          .add_chain({.points = {{9, 0}, {0, 0}, {-9, 0}}, .materials = {{.id = 1}, {.id = 2}}});
  const Body ball = rig.ball({-4, -2});
  ball.set_velocity({0, 10});
  rig.run(180);
  CHECK_NEAR(ball.position().y, 0.5, 0.005);
  BOOST_CHECK(ball.contacts()[0].other_shape == links[1] && links[1].material().id == 2);
}

BOOST_AUTO_TEST_CASE(a_concave_body_has_the_mass_of_its_outline_and_holds_things) {
  Rig rig;
  rig.floor();
  const Body cup = rig.world.add_body({});
  cup.add_outline({{{-2, 0}, {2, 0}, {2, 3}, {1, 3}, {1, 1}, {-1, 1}, {-1, 3}, {-2, 3}}});
  const Body ball = rig.ball({0, 4});
  rig.run(120);
  CHECK_NEAR(cup.mass(), 8, 1e-4);
  CHECK_NEAR(ball.position().y, 1.5, 0.01);
}

BOOST_AUTO_TEST_CASE(tiles_change_while_running_and_a_million_make_no_pairs) {
  Rig rig;
  const TileGrid grid = rig.world.add_body({.type = BodyType::fixed})
                            .add_tile_grid({.columns = 1000,
                                            .rows = 1000,
                                            .origin = {0, -1000},
                                            .cells = std::vector<TileId>(1'000'000, 1)});
  const Body ball = rig.ball({20.5f, 0.4f}, 0.4f);
  rig.run(60);
  BOOST_REQUIRE(ball.sleeping() && rig.world.statistics().pairs == 1);
  const Cell under = grid.cell_at({20.5f, -0.5f}).value_or(Cell{});
  grid.set_tile(under, 0);
  rig.run(60);
  CHECK_NEAR(distance(ball.position(), grid.center_of(under)), 0.1, 0.01);
  CHECK_REFUSED("tile is 2", grid.set_tile(under, 2));
  CHECK_REFUSED("cell.row", grid.tile({0, 1000}));
  CHECK_REFUSED("tile grid", ball.contacts()[0].other_shape.destroy());
  grid.body().destroy();
  BOOST_CHECK(!grid.valid() && rig.world.statistics().shapes == 1);
}

BOOST_AUTO_TEST_CASE(random_edits_leave_exactly_the_right_tiles_solid) {
  Rig rig;
  const TileGrid grid =
      rig.world.add_body({.type = BodyType::fixed})
          .add_tile_grid(
              {.columns = 40, .rows = 2, .tiles = {{}, {}, {Circle{0.4f, {0.5f, 0.5f}}}}});
  Random random(1);
  for (int edit = 0; edit < 400; ++edit) {
    grid.set_tile({random.integer(0, 39), 1},
                  static_cast<TileId>(random.chance(0.6f) ? 1 : random.integer(0, 3)));
    for (int column = 0; column < 40; ++column)
      BOOST_REQUIRE_EQUAL(rig.world.overlap_point(grid.center_of({column, 1})).size(),
                          grid.tile({column, 1}) != 0 ? 1U : 0U);
  }
}

BOOST_AUTO_TEST_SUITE_END()
