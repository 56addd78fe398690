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

BOOST_AUTO_TEST_CASE(a_ball_rebounds_to_the_square_of_its_restitution) {
  IN_EVERY_FRAME(frame) {
    for (const float restitution : {0.3f, 0.5f, 0.8f, 0.95f}) {
      for (int phase = 0; phase <= 10; ++phase) {
        Rig rig(frame);
        rig.floor();
        const float height = 2 + 0.01f * static_cast<float>(phase);
        const Body ball =
            rig.ball({0, height + 0.5f}, 0.5f, {.material = {.restitution = restitution}});
        rig.run(41);
        const float apex = rig.position(ball).y - 0.5f + length_squared(rig.velocity(ball)) / 20;
        CHECK_NEAR(apex / height, restitution * restitution, 0.02);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(bouncy_balls_in_a_bin_fall_asleep) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    rig.floor();
    for (const float x : {-2.5f, 2.5f}) rig.block({x, 20}, {1, 40});
    Random random(1);
    for (int i = 0; i < 100; ++i)
      rig.ball({static_cast<float>(i % 5) * 0.7f - 1.4f + random.uniform(-0.1f, 0.1f),
                1 + std::floor(static_cast<float>(i) / 5) * 0.6f},
               0.25f, {.material = {.restitution = 0.8f}});
    for (int step = 0; step < 1200; ++step) rig.world.step();
    BOOST_CHECK_EQUAL(rig.world.statistics().asleep, 100U);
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

BOOST_AUTO_TEST_CASE(one_way_shapes_hold_from_above_only) {
  IN_EVERY_FRAME(frame) {
    for (const float speed : {6.9f, 9.0f, 25.0f}) {
      Rig rig(frame);
      rig.floor();
      for (const float x : {-1.0f, 1.0f}) rig.block({x, 2.4f}, {2, 0.2f}, {.one_way = true});
      const Body crate = rig.crate({0, 0.5f});
      crate.set_velocity(rig.to({0, speed}));
      rig.run(400);
      CHECK_NEAR(rig.position(crate).y, speed > 8 ? 3 : 0.5, 0.01);
      crate.drop_through();
      rig.run(90);
      CHECK_NEAR(rig.position(crate).y, 0.5, 0.01);
    }
  }
}

BOOST_AUTO_TEST_CASE(conveyors_carry_and_rolling_resistance_slows) {
  Rig belt;
  belt.floor({.material = {.surface_speed = 2}});
  const Body crate = belt.crate({0, 0.5f});
  belt.run(60);
  CHECK_NEAR(crate.velocity().x, 2, 0.01);

  Rig rough;
  rough.floor();
  const Body disc = rough.ball({0, 0.5f}, 0.5f, {.material = {.rolling_resistance = 0.15f}});
  disc.set_velocity({3, 0});
  disc.set_angular_velocity(-6);
  rough.run(60);
  CHECK_NEAR(disc.velocity().x, 3 - 0.15 * 10 * 2 / 3, 0.02);
}

BOOST_AUTO_TEST_CASE(pair_filter_and_pre_solve_decide_contacts_and_change_nothing_else) {
  Rig rig;
  rig.floor({.pre_solve = true});
  const Body filtered = rig.ball({0, 9}, 0.1f);
  const Body disabled = rig.ball({2, 9}, 0.1f);
  const Body bounced = rig.ball({4, 9}, 0.1f);
  rig.world.set_pair_filter([&](Shape, Shape b) { return b.body() != filtered; });
  rig.world.set_pre_solve([&](const Contact& contact, ContactResponse& response) {
    CHECK_REFUSED("must not change", bounced.destroy());
    response = {.enabled = contact.body != disabled, .restitution = 1};
  });
  rig.run(160);
  BOOST_CHECK(filtered.position().y < -5 && disabled.position().y < -5);
  CHECK_NEAR(bounced.position().y, 9, 0.1);
}

BOOST_AUTO_TEST_CASE(nothing_tunnels_out_of_a_box_of_segments) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    rig.world.add_body({.type = BodyType::fixed})
        .add_chain({.points = {rig.to({-3, -3}), rig.to({3, -3}), rig.to({3, 3}), rig.to({-3, 3})},
                    .loop = true,
                    .one_sided = false});
    Random random(1);
    std::vector<Body> bodies;
    for (int i = 0; i < 60; ++i) {
      const ShapeDef def{.material = {.restitution = 0.8f}, .filter = {.group = -1}};
      bodies.push_back(i % 2 == 0 ? rig.ball({}, 0.05f, def) : rig.crate({}, {0.6f, 0.1f}, def));
      bodies.back().set_velocity(rig.to(random.direction() * 300));
      bodies.back().set_angular_velocity(random.uniform(-60, 60));
    }
    rig.run(120);
    for (const Body body : bodies)
      BOOST_CHECK((Aabb{{-3, -3}, {3, 3}}.contains(rig.position(body))));
  }
}

BOOST_AUTO_TEST_CASE(bullets_bounce_rightly_off_moving_things) {
  constexpr ShapeDef elastic{.material = {.friction = 0, .restitution = 1}};
  for (const BodyType type : {BodyType::kinematic, BodyType::dynamic}) {
    for (int phase = 0; phase < 10; ++phase) {
      Rig rig({}, 0);
      const Body board =
          rig.add(type, {5 + 0.17f * static_cast<float>(phase), 0}, rig.box({0.05f, 2}), elastic);
      const Body bullet = rig.ball({}, 0.05f, elastic);
      board.set_velocity({-10, 0});
      board.set_mass(3 * bullet.mass());
      bullet.set_bullet(true);
      bullet.set_velocity({100, 0});
      rig.run(8);
      CHECK_NEAR(bullet.velocity().x, type == BodyType::kinematic ? -120 : -65, 0.1);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_turning_bat_hits_a_bullet_at_rest) {
  Rig rig({}, 0);
  rig.add(BodyType::kinematic, {}, rig.box({6, 0.05f})).set_angular_velocity(40);
  const Body ball = rig.ball(rotate({2, 0}, 1), 0.05f);
  ball.set_bullet(true);
  rig.run(3);
  CHECK_NEAR(length(ball.velocity()), 80, 10);
}

BOOST_AUTO_TEST_CASE(a_fast_ball_sets_off_a_thin_sensor_unless_a_wall_stops_it) {
  IN_EVERY_FRAME(frame) {
    for (const bool walled : {false, true}) {
      Rig rig(frame, 0);
      rig.block({4.2f, 0}, {0.05f, 2}, {.sensor = true});
      if (walled) rig.block({4.1f, 0}, {0.05f, 2});
      rig.ball({}, 0.05f).set_velocity(rig.to({100, 0}));
      rig.run(10);
      BOOST_CHECK_EQUAL(rig.seen<SensorBegan>().size(), walled ? 0U : 1U);
      BOOST_CHECK_EQUAL(rig.seen<SensorEnded>().size(), walled ? 0U : 1U);
      BOOST_CHECK_EQUAL(rig.seen<Hit>().size(), walled ? 1U : 0U);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
