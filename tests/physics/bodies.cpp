#include <unordered_set>

#include "test.hpp"

import rig;
import scenes;
using namespace rig;

BOOST_AUTO_TEST_SUITE(bodies_tests)

BOOST_AUTO_TEST_CASE(forces_and_impulses_follow_newton) {
  Rig rig({}, 0);
  const Body body = rig.crate({}, {2, 1}, {.density = 2});
  CHECK_NEAR(body.inertia(), 4.0 * 5 / 12, 1e-5);
  body.apply_force({240, 0});
  body.apply_torque(100);
  rig.run(2);  // they last for one
  CHECK_NEAR(body.velocity().x, 1, 1e-5);
  CHECK_NEAR(body.angular_velocity(), 1, 1e-5);
  body.apply_impulse({0, 4}, body.position() + Vec2{1, 0});
  body.apply_angular_impulse(-4);
  CHECK_NEAR(body.velocity().y, 1, 1e-5);
  CHECK_NEAR(body.angular_velocity(), 1, 1e-5);
}

BOOST_AUTO_TEST_CASE(mass_comes_from_density_or_is_given) {
  IN_EVERY_FRAME(frame) {
    Rig rig(frame);
    const Body body = rig.crate({});
    body.add_shape(Box{.size = rig.box({1, 1}).size, .center = rig.to({2, 0})}, {.density = 3});
    CHECK_NEAR(body.mass(), 4, 1e-5);
    CHECK_NEAR(rig.from(body.center_of_mass()).x, 1.5, 1e-5);
    const float inertia = body.inertia();
    CHECK_NEAR(inertia / (frame.unit * frame.unit), 4.0 / 6 + 3, 1e-4);
    body.set_mass(8);
    CHECK_NEAR(body.inertia() / inertia, 2, 1e-5);
    body.reset_mass();
    body.shapes()[1].destroy();
    CHECK_NEAR(body.mass(), 1, 1e-5);
  }
}

BOOST_AUTO_TEST_CASE(damping_and_gravity_scale) {
  Rig rig;
  const Body damped = rig.world.add_body(
      {.velocity = {1, 0}, .angular_velocity = 1, .linear_damping = 1, .angular_damping = 2});
  const Body light = rig.world.add_body({.gravity_scale = 0.5f});
  rig.run(60);
  CHECK_NEAR(damped.velocity().x, std::exp(-1), 1e-3);
  CHECK_NEAR(damped.velocity().y, -10 * (1 - std::exp(-1)), 1e-2);
  CHECK_NEAR(damped.angular_velocity(), std::exp(-2), 1e-3);
  CHECK_NEAR(light.position().y, -2.5, 1e-4);
}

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

BOOST_AUTO_TEST_CASE(types_and_enabling_change_while_running) {
  Rig rig;
  const Body floor = rig.floor();
  const Body crate = rig.crate({0, 3});
  crate.set_type(BodyType::fixed);
  rig.run(10);
  BOOST_CHECK(crate.position().y == 3 && crate.mass() == 0);
  crate.set_type(BodyType::dynamic);
  crate.set_enabled(false);
  rig.run(10);
  BOOST_CHECK(crate.position().y == 3 && rig.world.overlap_point({0, 3}).empty());
  crate.set_enabled(true);
  rig.run(120);
  CHECK_NEAR(crate.position().y, 0.5, 0.005);
  floor.set_enabled(false);
  rig.run(60);
  BOOST_CHECK_LT(crate.position().y, -3);
}

BOOST_AUTO_TEST_CASE(a_kinematic_body_reaches_its_target_and_stays) {
  Rig rig;
  const Body body = rig.add(BodyType::kinematic, {}, rig.box({1, 1}));
  body.move_to({1, 2}, 0.5f + 2 * pi);
  rig.run(5);
  CHECK_NEAR(distance(body.position(), {1, 2}), 0, 1e-5);
  CHECK_NEAR(body.angle(), 0.5, 1e-5);
}

BOOST_AUTO_TEST_CASE(advance_accumulates_clamps_and_interpolates) {
  World world({.gravity = {0, 0}});
  const Body body = world.add_body({.velocity = {60, 0}});
  BOOST_CHECK_EQUAL(world.advance(1.25f / 60), 1);
  CHECK_NEAR(body.render_position().x, 0.25, 1e-4);
  BOOST_CHECK_EQUAL(world.advance(5), 6);
  world.set_time_scale(2);
  BOOST_CHECK_EQUAL(world.advance(1.0f / 60), 2);
  world.set_paused(true);
  BOOST_CHECK_EQUAL(world.advance(1), 0);
  body.teleport({-5, 0}, 1);
  BOOST_CHECK(body.render_position().x == -5 && body.render_angle() == 1);
}

BOOST_AUTO_TEST_CASE(handles_go_stale_and_never_name_another) {
  Rig rig;
  const Body old = rig.world.add_body({.name = "old", .user_data = 7});
  const Shape shape = old.add_shape(rig.circle(1));
  BOOST_CHECK(rig.world.find_body("old") == old && old.user_data() == 7);
  rig.world.clear();
  const Body fresh = rig.crate({});
  BOOST_CHECK(fresh.index() == old.index() && !old.valid() && !shape.valid() &&
              fresh.name().empty());
  BOOST_CHECK_EQUAL((std::unordered_set<Body>{old, fresh, fresh}).size(), 2U);
  CHECK_REFUSED("stale", old.position());
  CHECK_REFUSED("empty", Body{}.wake());
}

BOOST_AUTO_TEST_CASE(bad_input_names_the_argument_and_changes_nothing) {
  Rig rig;
  Rig other;
  const Body floor = rig.floor();
  const Body body = rig.crate({0, 1});
  const Body foreign = other.crate({});
  World& world = rig.world;
  const auto before = world.state_hash();
  CHECK_REFUSED("position is (nan, 0)", world.add_body({.position = {not_a_number, 0}}));
  CHECK_REFUSED("within 1e+06", body.teleport({2e6f, 0}));
  CHECK_REFUSED("mass is -1", world.add_body({.mass = -1.0f}));
  CHECK_REFUSED("density is -1", body.add_shape(rig.circle(1), {.density = -1}));
  CHECK_REFUSED("one line", body.add_shape(Polygon{{{0, 0}, {1, 1}, {2, 2}}}));
  CHECK_REFUSED("segment 1", floor.add_chain({{{0, 0}, {1, 0}, {1, 0}}}));
  CHECK_REFUSED("force is (inf, 0)", body.apply_force({std::numeric_limits<float>::infinity(), 0}));
  CHECK_REFUSED("fixed", floor.set_velocity({1, 0}));
  CHECK_REFUSED("not kinematic", body.move_to({}));
  CHECK_REFUSED("name", body.set_name(std::string(64, 'x')));
  CHECK_REFUSED("different worlds", world.add_joint(WeldJointDef{.a = body, .b = foreign}));
  CHECK_REFUSED("another world", world.add_joint(MouseJointDef{.body = foreign}));
  CHECK_REFUSED("seconds is -1", world.advance(-1));
  CHECK_REFUSED("substeps is 0", world.set_settings({.substeps = 0}));
  CHECK_REFUSED("ray.direction", world.raycast({{}, {not_a_number, 0}}));
  CHECK_REFUSED("columns is 0", floor.add_tile_grid({}));
  BOOST_CHECK_EQUAL(world.state_hash(), before);
}

BOOST_AUTO_TEST_CASE(a_body_that_overflows_is_disabled_and_the_rest_go_on) {
  Rig rig;
  rig.floor();
  const Body under = rig.crate({0, 0.5f});
  const Body wild = rig.crate({0, 1.5f});
  rig.run(2);
  for (int i = 0; i < 2; ++i) wild.apply_force({3e38f, 0});
  rig.run(30);
  BOOST_CHECK(rig.seen<BodyFailed>().size() == 1 && !wild.enabled() && is_finite(wild.position()));
  CHECK_NEAR(under.position().y, 0.5, 0.005);
}

BOOST_AUTO_TEST_CASE(speed_is_held_to_the_limit) {
  Rig rig({}, 0);
  const Body body = rig.ball({});
  body.apply_force({1e30f, 0});
  rig.run(1);
  CHECK_NEAR(body.velocity().x, 400, 0.1);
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

BOOST_AUTO_TEST_CASE(an_explosion_pushes_by_exposed_length) {
  Rig rig({}, 0);
  const Body wide = rig.crate({1.5f, 0}, {1, 2});
  const Body fading = rig.ball({-3.5f, 0});
  const Body masked = rig.ball({0, 1.5f}, 0.5f, {.filter = {.category = 2}});
  rig.world.explode({.radius = 2, .falloff = 2, .impulse_per_length = 3, .mask = 1});
  CHECK_NEAR(wide.velocity().x * wide.mass(), 6, 1e-4);
  CHECK_NEAR(fading.velocity().x * fading.mass(), -1.5, 1e-4);
  BOOST_CHECK(masked.velocity() == Vec2{});
}

BOOST_AUTO_TEST_CASE(setters_of_mass_and_spin_take_effect) {
  Rig rig({}, 0);
  const Body body = rig.crate({});
  body.shapes()[0].set_density(3);
  CHECK_NEAR(body.inertia(), 0.5, 1e-6);
  body.set_mass_properties({.mass = 4, .center = {1, 0}, .inertia = 2});
  body.apply_angular_impulse(6);
  body.set_angular_damping(1);
  rig.run(60);
  CHECK_NEAR(body.angular_velocity(), 3 / std::exp(1), 1e-3);
  CHECK_NEAR(distance(body.center_of_mass(), {1, 0}), 0, 1e-5);
  body.set_fixed_rotation(true);
  body.apply_torque(9);
  rig.run(1);
  BOOST_CHECK_EQUAL(body.angular_velocity(), 0);
  body.set_user_data(5);
  body.shapes()[0].set_user_data(6);
  BOOST_CHECK(body.user_data() == 5 && body.shapes()[0].user_data() == 6);
}

BOOST_AUTO_TEST_SUITE_END()
