// Casting a body, and predicting its path.
#include <cstddef>
#include <cstdint>
#include <vector>

#include "test.hpp"
import rig;

using namespace rig;

BOOST_AUTO_TEST_SUITE(foresight_tests)

BOOST_AUTO_TEST_CASE(a_resting_crate_that_is_cast_finds_the_wall_nothing_and_the_floor) {
  IN_EVERY_FRAME(frame) {
    for (const float size : {0.02f, 1.0f, 20.0f}) {
      for (const bool round : {false, true}) {
        BOOST_TEST_INFO_SCOPE("size " << size << ", round " << round);
        Rig rig(frame);
        for (int i = -3; i < 9; ++i)
          rig.block(Vec2{static_cast<float>(i) + 0.3f, -0.5f} * size, {size, size});
        const Body wall = rig.block(Vec2{6, 1} * size, Vec2{1, 2} * size);
        const Geometry geometry = round ? Geometry{rig.circle(size / 2)} : rig.box({size, size});
        const Body crate = rig.add(BodyType::dynamic, {0, size / 2}, geometry);
        rig.run(60);
        for (const bool own_shapes : {false, true}) {
          const auto cast = [&](Vec2 direction) {
            if (own_shapes) return rig.world.bodycast(crate, rig.to(direction));
            return rig.world.shapecast(geometry, {crate.position(), rig.to(direction)},
                                       {.ignore = crate, .skip_grazing = true});
          };
          const QueryHit ahead = cast({1, 0}).value_or(QueryHit{});
          const QueryHit below = cast({0.3f, -1}).value_or(QueryHit{});
          BOOST_CHECK(ahead.body == wall && !cast({0, 1}) && !cast({-1, 0}) && below.body.valid());
          CHECK_NEAR(ahead.distance / frame.unit, 5 * size, 2e-4 + 1e-3 * size);
          CHECK_NEAR(rig.from(ahead.point).x, 5.5f * size, 2e-4 + 1e-3 * size);
          BOOST_CHECK(below.distance == 0 && !below.inside &&
                      rig.from(below.normal).y * frame.unit > 0.9f);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_body_that_is_cast_uses_all_its_shapes_as_they_lie_and_their_filters) {
  Rig rig({}, 0);
  const Body hammer = rig.world.add_body({.angle = pi / 2});
  hammer.add_shape(Box{{4, 0.2f}}, {.filter = {.mask = 1}});
  hammer.add_shape(Box{{0.5f, 2}, {2, 0}}, {.filter = {.mask = 1}});
  hammer.add_shape(Circle{3}, {.sensor = true});
  rig.block({3, 0}, {1, 9}, {.filter = {.category = 2}});
  rig.block({4, 0}, {0.1f, 9}, {.one_way = true, .one_way_normal = {1, 0}});
  rig.block({6, 0}, {1, 9});
  CHECK_NEAR(rig.world.bodycast(hammer, {2, 0}).value_or(QueryHit{}).distance, 4.5, 1e-4);
  BOOST_CHECK(!rig.world.bodycast(hammer, {1, 0}, 4.4f));
  CHECK_REFUSED("another world", World().bodycast(hammer, {1, 0}));
}

BOOST_AUTO_TEST_CASE(a_prediction_is_the_path_that_the_body_then_takes) {
  Random random(1);
  for (int i = 0; i < 36; ++i) {
    Rig rig(frames[i % 3]);
    rig.floor();
    for (const float x : {-12.0f, 12.0f}) rig.block({x, 50}, {0.2f, 100});
    rig.polygon({{3, 0}, {9, 0}, {9, 3}});
    rig.block({-5, 4}, {4, 0.2f}, {.one_way = true});
    rig.block({0, 3}, {30, 1}, {.sensor = true});
    rig.add(BodyType::kinematic, {-30, 8}, rig.box({5, 0.3f})).set_velocity(rig.to({20, 0}));
    if (i % 2 == 0) rig.world.add_behavior<Drag>(DragDef{.linear = 0.05f, .wind = rig.to({3, 0})});
    if (i % 4 == 1)
      rig.world.add_behavior<Attractor>(
          AttractorDef{.position = rig.to({0, 20}), .strength = 3 * rig.frame.unit, .order = 0});
    const Body ball = rig.ball({0, 2}, 0.3f, {.material = {.restitution = i % 5 == 0 ? 0 : 0.7f}});
    ball.set_constant_force(rig.to({0.1f, 0}));
    const Vec2 launch = rig.to(random.direction() * random.uniform(3, 40));

    const std::uint64_t hash = rig.world.state_hash();
    const PredictedPath path = rig.world.predict_path(ball, {.seconds = 2, .velocity = launch});
    BOOST_TEST_INFO_SCOPE("case " << i);
    BOOST_REQUIRE(rig.world.state_hash() == hash && path.poses.size() == 121);
    ball.set_velocity(launch);
    for (std::size_t step = 1; step < path.poses.size(); ++step) {
      rig.run(1);
      BOOST_REQUIRE_SMALL(distance(ball.position(), path.poses[step].position) / rig.frame.unit,
                          0.02f);
    }
    const std::vector<Hit> hits = rig.seen<Hit>();
    BOOST_REQUIRE_EQUAL(path.hits.size(), hits.size());
    for (std::size_t k = 0; k < hits.size(); ++k)
      BOOST_CHECK(path.hits[k].shape == hits[k].shape_a);
  }
}

BOOST_AUTO_TEST_CASE(a_prediction_ends_at_its_last_hit_and_leaves_out_what_is_filtered) {
  Rig rig({}, 0);
  const Body ball = rig.ball({}, 0.5f, {.material = {.restitution = 1}});
  const Body ghost = rig.block({2, 0}, {1, 9});
  const Body hidden = rig.block({4, 0}, {1, 9});
  const Body crate = rig.crate({7.05f, 0});
  rig.world.set_pair_filter([&](Shape, Shape b) { return b.body() != ghost; });
  const PredictedPath path = rig.world.predict_path(
      ball, {.velocity = Vec2{12, 0}, .max_hits = 1, .filter = {.ignore = hidden}});
  BOOST_REQUIRE_EQUAL(path.hits.size(), 1U);
  BOOST_CHECK(path.hits[0].body == crate && path.hits[0].step == 31 && path.poses.size() == 32);
  CHECK_NEAR(distance(path.hits[0].point, {6.55f, 0}), 0, 1e-3);
  CHECK_REFUSED("not dynamic", rig.world.predict_path(ghost));
  CHECK_REFUSED("seconds is -1", rig.world.predict_path(ball, {.seconds = -1}));
}

BOOST_AUTO_TEST_SUITE_END()
