#include "test.hpp"

import rig;
import scenes;
using namespace rig;

BOOST_AUTO_TEST_SUITE(contacts_tests)

BOOST_AUTO_TEST_CASE(friction_mixes_as_asked) {
  for (const auto& [rule, expected] : {std::pair{Mixing::geometric_mean, 0.4},
                                       {Mixing::average, 0.5},
                                       {Mixing::minimum, 0.2},
                                       {Mixing::maximum, 0.8},
                                       {Mixing::product, 0.16}}) {
    Rig rig;
    rig.world.set_settings({.friction_mixing = rule});
    rig.floor({.material = {.friction = 0.2f}});
    const Body crate = rig.crate({0, 0.25f}, {2, 0.5f}, {.material = {.friction = 0.8f}});
    crate.set_velocity({5, 0});
    rig.run(240);
    CHECK_NEAR(crate.position().x * 20 * expected / 25, 1, 0.02);
  }
}

BOOST_AUTO_TEST_CASE(a_disc_rolls_down_a_slope_at_two_thirds) {
  Rig rig;
  rig.world.set_gravity({3, -10});
  rig.floor();
  const Body disc = rig.ball({0, 0.5f});
  rig.run(60);
  CHECK_NEAR(disc.velocity().x, 2, 0.01);
  CHECK_NEAR(disc.angular_velocity(), -4, 0.02);
}

BOOST_AUTO_TEST_CASE(every_pair_of_shapes_comes_to_rest_touching) {
  Polygon many;
  for (int i = 0; i < 40; ++i)
    many.points.push_back(rotate({0.5f, 0}, radians(9) * static_cast<float>(i)));
  const std::vector<Geometry> kinds{Circle{.radius = 0.5f},
                                    Box{.size = {1, 1}},
                                    Box{.size = {1, 1}, .radius = 0.1f},
                                    Triangle{{-0.5f, 0}, {0.5f, 0}, {0, 0.5f}},
                                    many,
                                    Capsule{.length = 1, .radius = 0.3f},
                                    Segment{{-1, 0}, {1, 0}}};
  for (const Geometry& lower : kinds) {
    for (const Geometry& upper : kinds) {
      Rig rig;
      const Body base = rig.add(BodyType::fixed, {}, lower);
      const Body top = rig.add(BodyType::dynamic, {0, 1.2f}, upper);
      rig.world.add_joint(
          PrismaticJointDef{.a = base, .b = top, .axis = {0, 1}, .collide_connected = true});
      rig.run(90);
      BOOST_TEST_INFO(lower.index() << " under " << upper.index());
      CHECK_NEAR(separation(base.shapes()[0], top.shapes()[0]).distance, 0, 0.005);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_simd_manifolds_agree_with_the_exact_distance) {
  Rig rig({}, 0);
  Random random(1);
  std::vector<std::pair<Body, Separation>> expected;
  for (int i = 0; i < 2000; ++i) {
    const Vec2 place{static_cast<float>(i % 40) * 5, std::floor(static_cast<float>(i) / 40) * 5};
    const Shape a =
        rig.world
            .add_body({.type = BodyType::fixed, .position = place, .angle = random.uniform(0, 7)})
            .add_shape(scenes::random_geometry(random));
    const Vec2 offset = random.direction() * 3;
    const Shape b = rig.world.add_body({.position = place + offset, .angle = random.uniform(0, 7)})
                        .add_shape(scenes::random_geometry(random));
    const Separation gap = separation(a, b);
    b.body().teleport(b.body().position() - gap.normal * (gap.distance + 0.01f));
    expected.emplace_back(b.body(), separation(a, b));
  }
  rig.run(1);
  for (const auto& [body, gap] : expected) {
    const Results<Contact> contacts = body.contacts();
    BOOST_REQUIRE_EQUAL(contacts.size(), 1U);
    CHECK_NEAR(std::ranges::min(contacts[0].points, {}, &ManifoldPoint::separation).separation,
               gap.distance, 0.003);
  }
}

BOOST_AUTO_TEST_CASE(filters_need_both_sides_and_groups_override) {
  const auto lands = [](Filter floor, Filter ball) {
    Rig rig;
    rig.floor({.filter = floor});
    const Body body = rig.ball({0, 1}, 0.5f, {.filter = ball});
    rig.run(60);
    return body.position().y > 0;
  };
  constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;
  BOOST_CHECK(lands({.category = top_bit}, {.mask = top_bit}));
  BOOST_CHECK(!lands({.category = top_bit, .mask = 2}, {.mask = top_bit}));
  BOOST_CHECK(lands({.mask = 0, .group = 3}, {.group = 3}));
  BOOST_CHECK(!lands({.group = -3}, {.group = -3}));
}

BOOST_AUTO_TEST_CASE(overlaps_are_resolved_with_no_added_speed) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    rig.floor();
    for (const float x : {-0.7f, 0.7f}) rig.crate({x, 0.5f});
    const Shape added =
        rig.world.add_body({.position = rig.to({0, 0.2f}), .resolve_overlaps = true})
            .add_shape(rig.box({1, 1}));
    for (const Body other : rig.world.bodies()) {
      if (other != added.body())
        BOOST_CHECK_GT(separation(added, other.shapes()[0]).distance, -0.002f * frame.unit);
    }
    rig.run(1);
    BOOST_CHECK_LT(length(rig.velocity(added.body())), 0.17f);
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

BOOST_AUTO_TEST_SUITE_END()
