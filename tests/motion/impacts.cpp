// Two shapes meet where and when they should, at any speed and size.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "test.hpp"
import rig;

using namespace rig;

BOOST_AUTO_TEST_SUITE(impacts_tests)

namespace {

constexpr float dt = 1.0f / 60;
constexpr std::array speeds{1.0f, 3.0f, 10.0f, 20.0f, 40.0f, 100.0f, 190.0f};
constexpr std::array radii{0.005f, 0.03f, 0.1f, 0.25f, 5.0f};

ShapeDef slick(float restitution) {
  return {.material = {.friction = 0, .restitution = restitution}};
}

float log_uniform(Random& random, float low, float high) {
  return low * std::pow(high / low, random.uniform(0, 1));
}

Geometry any_shape(const Rig& rig, Random& random, float size) {
  const float unit = rig.frame.unit;
  const float thickness = std::max(size * random.uniform(0.1f, 1), 0.01f);
  switch (random.integer(0, 3)) {
    case 0: return rig.circle(size / 2);
    case 1: return rig.box({size, thickness});
    case 2: return Capsule{.length = size * unit, .radius = thickness * unit / 2};
    default: break;
  }
  Polygon polygon;
  const int corners = random.integer(3, 11);
  for (int i = 0; i < corners; ++i)
    polygon.points.push_back(
        rotate({size * unit, 0}, 2 * pi * static_cast<float>(i) / static_cast<float>(corners)));
  return polygon;
}

Points ring_of(const Rig& rig, int corners, float radius) {
  Points points;
  for (int i = 0; i < corners; ++i)
    points.push_back(
        rig.to(rotate({radius, 0}, 2 * pi * static_cast<float>(i) / static_cast<float>(corners))));
  return points;
}

}  // namespace

BOOST_AUTO_TEST_CASE(balls_head_on_end_where_the_closed_form_puts_them) {
  Random random(1);
  IN_EVERY_FRAME(frame) {
    for (const float radius : radii) {
      for (const float speed : speeds) {
        for (const float restitution : {0.0f, 0.5f, 1.0f}) {
          BOOST_TEST_INFO_SCOPE("radius " << radius << ", speed " << speed << ", restitution "
                                          << restitution);
          for (int timing = 0; timing < 8; ++timing) {
            Rig rig(frame, 0);
            const float meeting = random.uniform(0.01f, 3) * dt;
            const Body left = rig.ball({-radius - speed * meeting, 0}, radius, slick(restitution));
            const Body right = rig.ball({radius + speed * meeting, 0}, radius, slick(restitution));
            left.set_velocity(rig.to({speed, 0}));
            right.set_velocity(rig.to({-speed, 0}));
            rig.run(6);
            const float leaving = restitution * speed;
            // A slow impact is left to the solver, which bounces at the end of a step.
            const float lateness =
                2 * speed * dt > std::min(radius / 2, 0.04f) ? 0 : 2 * speed * dt;
            BOOST_REQUIRE_SMALL(rig.velocity(right).x - leaving, 1e-3f * speed);
            BOOST_REQUIRE_SMALL(rig.position(right).x - radius - leaving * (6 * dt - meeting),
                                std::min(radius / 8, 0.006f) + lateness);
            BOOST_REQUIRE_EQUAL(rig.seen<Hit>().size(), 1U);
            BOOST_REQUIRE_EQUAL(rig.seen<ContactBegan>().size(), 1U);
          }
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_glancing_ball_sends_another_off_along_their_line_of_centres) {
  Random random(2);
  for (int i = 0; i < 600; ++i) {
    Rig rig(frames[i % 3], 0);
    const float radius = log_uniform(random, 0.005f, 2);
    const float speed = log_uniform(random, 12, 400);
    const float offset = random.uniform(-0.9f, 0.9f);
    const float restitution = i % 2 == 0 ? 1 : 0;
    BOOST_TEST_INFO_SCOPE("radius " << radius << ", speed " << speed << ", offset " << offset
                                    << ", restitution " << restitution);
    const Vec2 normal{std::sqrt(1 - offset * offset), -offset};
    const Body struck = rig.ball({}, radius, slick(restitution));
    if (i % 4 < 2) struck.sleep();
    rig.ball(normal * (-2 * radius) - Vec2{speed * dt * random.uniform(0.05f, 2), 0}, radius,
             slick(restitution))
        .set_velocity(rig.to({speed, 0}));
    rig.run(4);
    const Vec2 expected = normal * (speed * normal.x * (1 + restitution) / 2);
    BOOST_REQUIRE_SMALL(distance(rig.velocity(struck), expected), 0.02f * speed);
  }
}

BOOST_AUTO_TEST_CASE(nothing_passes_through_a_plate_of_any_kind) {
  Random random(3);
  for (int i = 0; i < 2400; ++i) {
    Rig rig(frames[i % 3], 0);
    const float size = log_uniform(random, 0.01f, 10);
    const float thickness = log_uniform(random, 0.01f, 1);
    const float speed = log_uniform(random, 1, 400);
    const auto type = static_cast<BodyType>(i / 3 % 3);
    const ShapeDef def{.material = {.friction = random.uniform(0, 1),
                                    .restitution = i % 2 == 0 ? 0 : random.uniform(0, 1)}};
    BOOST_TEST_INFO_SCOPE("case " << i << ": size " << size << ", plate " << thickness << ", speed "
                                  << speed);
    const float height = 40 * size + 60;
    const Body plate = type != BodyType::dynamic && i % 5 == 0
                           ? rig.add(type, {}, Segment{rig.to({0, -height}), rig.to({0, height})})
                           : rig.add(type, {}, rig.box({thickness, 2 * height}));
    const Body shot = rig.add(BodyType::dynamic,
                              {-thickness - size * 1.1f - speed * dt * random.uniform(0, 2), 0},
                              any_shape(rig, random, size), def);
    shot.teleport(shot.position(), random.uniform(-pi, pi));
    plate.set_mass(shot.mass() * log_uniform(random, 0.1f, 100));
    const float share = type == BodyType::fixed ? 0 : random.uniform(0, 1);
    if (share > 0) plate.set_velocity(rig.to({-speed * share, 0}));
    shot.set_velocity(rig.to(Vec2{1 - share, random.uniform(-0.3f, 0.3f)} * speed));
    shot.set_angular_velocity(
        random.chance(0.5f) ? random.uniform(-1, 1) * std::min(speed / size, 150.0f) : 0);
    for (int step = 0; step < 8; ++step) {
      rig.world.step();
      BOOST_REQUIRE_LT(rig.from(plate.to_local(shot.position())).x, 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_ball_stays_on_its_side_of_a_door_that_stands_or_hangs) {
  Random random(4);
  for (int i = 0; i < 300; ++i) {
    Rig rig(frames[i % 3]);
    rig.floor();
    const Body door = rig.crate({0, 1.01f}, {0.1f, 2});
    if (i % 2 == 0)
      rig.world.add_joint(RevoluteJointDef{rig.block({0, 3}, {0.1f, 0.1f}), door, rig.to({0, 2})});
    if (i % 4 < 2) rig.run(60);
    const float speed = log_uniform(random, 5, 400);
    const Body ball = rig.ball({-0.2f - speed * dt * random.uniform(0, 2), 1}, 0.1f,
                               {.material = {.restitution = i % 5 == 0 ? 0.6f : 0}});
    ball.set_velocity(rig.to({speed, 0}));
    BOOST_TEST_INFO_SCOPE("case " << i << ", speed " << speed);
    for (int step = 0; step < 5 && rig.seen<Hit>().empty(); ++step) rig.run(1);
    BOOST_REQUIRE(!rig.seen<Hit>().empty());
    const Vec2 local = rig.from(door.to_local(ball.position()));
    BOOST_REQUIRE(local.x < 0 || std::abs(local.y) > 1);
    BOOST_REQUIRE_LT(rig.velocity(ball).x, 0.5f * speed);
  }
}

BOOST_AUTO_TEST_CASE(nothing_gets_out_of_a_ring_by_its_corners) {
  Random random(5);
  for (int i = 0; i < 180; ++i) {
    Rig rig(frames[i % 3], 0);
    const auto type = static_cast<BodyType>(i / 3 % 3);
    const int corners = random.integer(3, 12);
    const float thickness = i % 2 == 0 ? 1 : 0.1f;
    const Body ring = rig.world.add_body({.type = type});
    ring.add_outline({ring_of(rig, corners, 3 + thickness), {ring_of(rig, corners, 3)}},
                     {.density = 10});
    if (type != BodyType::fixed && i % 4 < 2) {
      ring.set_velocity(rig.to(random.direction() * 20));
      ring.set_angular_velocity(random.uniform(-5, 5));
    }
    std::vector<Body> inside;
    for (int corner = 0; corner < corners; ++corner) {
      const ShapeDef def{.material = {.restitution = i % 5 < 2 ? 0.9f : 0},
                         .filter = {.group = -1}};
      inside.push_back(corner % 2 == 0 ? rig.ball({}, 0.05f, def)
                                       : rig.crate({}, {0.2f, 0.05f}, def));
      inside.back().set_velocity(normalize(ring_of(rig, corners, 1)[corner]) *
                                 (log_uniform(random, 5, 400) * rig.frame.unit));
    }
    for (int step = 0; step < 45; ++step) rig.world.step();

    BOOST_TEST_INFO_SCOPE("case " << i);
    for (const Body body : inside)
      BOOST_REQUIRE_LT(distance(rig.position(body), rig.position(ring)), 3);
  }
}

BOOST_AUTO_TEST_CASE(a_blow_through_a_resting_body_is_a_hit_and_bounces_at_every_timing) {
  IN_EVERY_FRAME(frame) {
    for (const float mass : {0.1f, 1.5f, 10.0f, 50.0f}) {
      for (const float speed : {3.0f, 10.0f, 30.0f, 100.0f}) {
        for (int timing = 0; timing < 20; ++timing) {
          Rig rig(frame);
          rig.floor();
          rig.crate({0, 0.5f});
          rig.run(5);
          const float gap = speed * dt * (1 + static_cast<float>(timing) / 20);
          const bool bouncy = timing % 2 == 0;
          const Body ball = rig.world.add_body({.position = rig.to({0, 1.6f + gap}),
                                                .velocity = rig.to({0, -speed}),
                                                .mass = mass,
                                                .gravity_scale = 0});
          ball.add_shape(timing % 4 < 2 ? Geometry(rig.circle(0.6f)) : rig.box({0.8f, 1.2f}),
                         slick(bouncy ? 0.8f : 0));
          rig.run(5);

          BOOST_TEST_INFO_SCOPE(mass << " kg at " << speed << " m/s, timing " << timing);
          float fastest = 0;
          for (const Hit& hit : rig.seen<Hit>()) {
            if (hit.a == ball || hit.b == ball) fastest = std::max(fastest, hit.speed / frame.unit);
          }
          CHECK_NEAR(fastest / speed, 1, 0.02);
          if (bouncy) BOOST_CHECK_GT(rig.velocity(ball).y, (mass < 1 ? 0.7f : 0.2f) * speed);
          BOOST_CHECK_LT(rig.velocity(ball).y, 0.82f * speed);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_ball_in_a_loop_covers_the_path_that_its_speed_gives) {
  IN_EVERY_FRAME(frame) {
    for (const int edges : {32, 128, 512}) {
      for (const float speed : {5.0f, 30.0f, 100.0f}) {
        for (const float radius : {0.02f, 0.25f}) {
          BOOST_TEST_INFO_SCOPE(edges << " edges, speed " << speed << ", radius " << radius);
          Rig rig(frame, 0);
          rig.world.add_body({.type = BodyType::fixed})
              .add_chain({ring_of(rig, edges, 5), true, false}, slick(0));
          const float corner = 2 * pi / static_cast<float>(edges);
          const Vec2 out = rotate({1, 0}, corner / 2);
          const Body ball = rig.ball(out * (5 * std::cos(corner / 2) - radius), radius, slick(0));
          ball.set_velocity(rig.to(perp(out) * speed));
          double covered = 0, given = 0;
          for (int step = 0; step < 60; ++step) {
            const Vec2 from = rig.position(ball);
            const float before = length(rig.velocity(ball));
            rig.world.step();
            const Vec2 to = rig.position(ball);
            const float after = length(rig.velocity(ball));
            const float turn = std::atan2(cross(from, to), dot(from, to));
            covered += turn * length(to);
            given += (before + after) / 2 * dt;
            BOOST_REQUIRE_LT(length(to), 5 - radius / 2);
            // Each corner takes half the square of its angle, and a fast ball may take a few as
            // one.
            BOOST_REQUIRE_GT(after / before, 1 - std::max(corner, 0.15f) * (turn + corner));
          }
          BOOST_CHECK_GT(covered / given, 0.98);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(what_passes_close_by_is_not_deflected) {
  Random random(6);
  for (int i = 0; i < 1500; ++i) {
    Rig rig(frames[i % 3], 0);
    const float radius = log_uniform(random, 0.005f, 2);
    const float speed = log_uniform(random, 1, 400);
    const float clearance = std::min(radius / 10, 0.003f);
    const auto type = static_cast<BodyType>(i / 3 % 3);
    const Body obstacle = rig.add(type, {}, any_shape(rig, random, log_uniform(random, 0.02f, 3)));
    obstacle.teleport({}, random.uniform(-pi, pi));
    const Body passer =
        rig.add(BodyType::dynamic, {},
                i % 2 == 0 ? rig.circle(radius) : any_shape(rig, random, 2 * radius));
    passer.teleport({}, random.uniform(-pi, pi));
    const auto extent = [&](Body body, Vec2 toward) {
      const Vec2 local = inverse(body.transform().rotation) * normalize(rig.to(toward));
      return rig.from(body.to_world(support(body.shapes()[0].convex(), local)));
    };
    passer.teleport(rig.to(extent(obstacle, {0, 1}) - extent(passer, {0, -1}) +
                           Vec2{-speed * dt * random.uniform(2, 3), clearance}));
    passer.set_velocity(rig.to({speed, 0}));
    rig.run(6);
    BOOST_TEST_INFO("case " << i << ": radius " << radius << ", speed " << speed);
    BOOST_REQUIRE(passer.velocity() == rig.to({speed, 0}) && passer.angular_velocity() == 0 &&
                  rig.seen<Hit>().empty());
  }
}

BOOST_AUTO_TEST_CASE(a_turning_blade_strikes_what_lies_in_its_way) {
  Random random(7);
  for (int i = 0; i < 400; ++i) {
    Rig rig(frames[i % 3], 0);
    const float reach = log_uniform(random, 0.1f, 5);
    const float spin = std::min(log_uniform(random, 2, 150), 150 / reach);
    const float restitution = i % 4 < 2 ? 0 : 1;
    const Body blade = rig.add(i % 2 == 0 ? BodyType::kinematic : BodyType::dynamic, {},
                               rig.box({2 * reach, 0.02f}), slick(restitution));
    const float arm = reach * random.uniform(0.5f, 0.9f);
    const float angle = random.uniform(0.5f, 2.5f);
    const Body ball = rig.ball(rotate({arm, 0}, angle), 0.01f, slick(restitution));
    blade.set_mass(1e4f * ball.mass());
    blade.set_angular_velocity(rig.turn(spin));
    rig.run(static_cast<int>(angle / spin / dt) + 2);
    BOOST_TEST_INFO_SCOPE("case " << i << ": reach " << reach << ", spin " << spin);
    BOOST_REQUIRE(!rig.seen<Hit>().empty() || spin * arm < 1.1f);
    if (spin * arm > 1.1f)
      BOOST_REQUIRE_GT(length(rig.velocity(ball)), 0.95f * spin * arm * (1 + restitution));
  }
}

BOOST_AUTO_TEST_CASE(a_ball_between_two_walls_loses_no_time_in_bouncing) {
  for (const float speed : {7.0f, 60.0f, 400.0f}) {
    for (const bool filtered : {false, true}) {
      Rig rig({}, 0);
      for (const float x : {-0.1f, 1.1f}) rig.block({x, 0}, {0.1f, 1000}, slick(1));
      if (filtered) rig.world.set_pair_filter([](Shape, Shape) { return true; });
      const Body ball = rig.ball({0.5f, 0}, 0.05f, slick(1));
      ball.set_velocity({speed * 0.6f, speed * 0.8f});
      rig.run(31);
      const double folded = std::fmod(0.5 + 0.6 * speed * 31 * dt, 2);
      CHECK_NEAR(ball.position().x, folded < 1 ? folded : 2 - folded, 0.03);
      CHECK_NEAR(ball.position().y, 0.8 * speed * 31 * dt, 0.003);
      CHECK_NEAR(length(ball.velocity()), speed, 1e-4 * speed);
    }
  }
}

BOOST_AUTO_TEST_CASE(what_is_knocked_into_a_third_body_stays_before_it) {
  Random random(8);
  for (int i = 0; i < 400; ++i) {
    Rig rig(frames[i % 3], 0);
    const float speed = log_uniform(random, 5, 400);
    const ShapeDef def = slick(i % 2 == 0 ? 0 : random.uniform(0, 1));
    std::vector<Body> row{rig.ball({-0.2f - speed * dt * random.uniform(0, 1), 0}, 0.05f, def)};
    for (float x = 0; row.size() < 5; x += random.uniform(0.1f, 0.5f)) {
      row.push_back(rig.crate({x, 0}, {0.05f, 1}, def));
      row.back().set_mass(row[0].mass() * log_uniform(random, 0.01f, 10));
      row.back().set_fixed_rotation(true);
      if (i % 4 < 2) row.back().sleep();
    }
    const bool walled = i % 5 < 3;
    if (walled) row.push_back(rig.block({rig.position(row.back()).x + 0.3f, 0}, {0.02f, 2}));
    row[0].set_velocity(rig.to({speed, 0}));
    BOOST_TEST_INFO_SCOPE("case " << i << ", speed " << speed);
    for (int step = 0; step < 20; ++step) {
      rig.world.step();
      float momentum = 0, energy = 0;

      for (const Body body : row) {
        momentum += body.mass() * rig.velocity(body).x;
        energy += body.mass() * length_squared(rig.velocity(body));
      }
      for (std::size_t k = 1; k < row.size(); ++k)
        BOOST_REQUIRE_LT(rig.position(row[k - 1]).x, rig.position(row[k]).x);
      BOOST_REQUIRE_LT(energy, 1.001f * row[0].mass() * speed * speed);
      if (!walled) BOOST_REQUIRE_CLOSE(momentum, row[0].mass() * speed, 0.1f);
    }
  }
}

// So many that it is a swarm, which is not foreseen as exactly.
BOOST_AUTO_TEST_CASE(nothing_of_a_heap_that_is_flung_about_gets_out_of_a_thin_bowl) {
  Random random(9);
  for (const float spin : {4.0f, 15.0f}) {
    Rig rig({}, 10);
    Points ring = ring_of(rig, 100, 9);
    std::ranges::reverse(ring);
    const Body bowl = rig.world.add_body({.type = BodyType::fixed});
    bowl.add_chain({.points = ring, .loop = true});
    const Body bar = rig.crate({0, -3.5f}, {0.5f, 10.6f});
    rig.world.add_joint(
        RevoluteJointDef{.a = bowl, .b = bar, .anchor = {0, -3.5f}, .motor = Motor{spin}});
    std::vector<Body> heap;
    while (heap.size() < 700) {
      heap.push_back(rig.world.add_body({.position = random.direction() * random.uniform(1, 8)}));
      heap.back().add_shape(any_shape(rig, random, 0.3f), slick(0.1f));
    }
    rig.run(120);
    for (const Body body : heap) BOOST_REQUIRE_LT(length(body.position()), 9);
  }
}

BOOST_AUTO_TEST_CASE(a_fast_body_obeys_filters_sides_and_pre_solve) {
  enum Way : std::uint8_t {
    solid,
    by_filter,
    by_joint,
    by_function,
    by_pre_solve,
    one_way_in,
    one_way_out,
    one_sided_in,
    one_sided_out
  };
  for (int way = solid; way <= one_sided_out; ++way) {
    for (const bool after_bounce : {false, true}) {
      Rig rig({}, 0);
      const Vec2 side{way == one_way_in || way == one_sided_in ? -1.0f : 1.0f, 0};
      const ShapeDef def{.filter = {.group = way == by_filter ? -1 : 0},
                         .one_way = way == one_way_in || way == one_way_out,
                         .one_way_normal = side,
                         .pre_solve = true};
      const Body wall = rig.add(BodyType::fixed, {2, 0},
                                Segment{-perp(side), perp(side), way >= one_sided_in}, def);
      const Body ball = rig.ball({}, 0.05f, {.material = {.friction = 0}, .filter = {.group = -1}});
      rig.block({-0.2f, 0}, {0.1f, 1}, slick(1));
      if (way == by_joint) rig.world.add_joint(FilterJointDef{wall, ball});
      rig.world.set_pair_filter(
          [&](Shape a, Shape) { return way != by_function || a.body() != wall; });
      rig.world.set_pre_solve([&](const Contact& contact, ContactResponse& response) {
        CHECK_NEAR(contact.points[0].point.x, 2, 0.06);
        response.enabled = way != by_pre_solve;
      });
      ball.set_velocity({after_bounce ? -300.0f : 300.0f, 0});
      rig.run(3);
      BOOST_TEST_INFO("way " << way << ", after a bounce " << after_bounce);
      BOOST_CHECK_EQUAL(ball.position().x < 2,
                        way == solid || way == one_way_in || way == one_sided_in);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_hit_is_reported_where_it_happened_and_sensors_see_the_bent_path) {
  for (const float restitution : {0.0f, 1.0f}) {
    Rig rig({}, 0);
    rig.floor(slick(restitution));
    const Body on_path = rig.block({1, 0.05f + restitution}, {0.02f, 0.2f}, {.sensor = true});
    rig.block({1, 3}, {0.02f, 0.2f}, {.sensor = true});
    rig.block({1, -1}, {0.02f, 0.2f}, {.sensor = true});
    rig.ball({-1.5f, 1.55f}, 0.05f, slick(restitution)).set_velocity({240, -240});
    rig.run(1);
    BOOST_REQUIRE(rig.seen<Hit>().size() == 1 && rig.seen<SensorBegan>().size() == 1);
    CHECK_NEAR(length(rig.seen<Hit>()[0].point), 0, 0.002);
    CHECK_NEAR(rig.seen<Hit>()[0].speed, 240, 0.01);
    BOOST_CHECK(rig.seen<SensorBegan>()[0].sensor == on_path);
  }
}

BOOST_AUTO_TEST_CASE(a_pane_with_a_most_impulse_takes_just_that_from_a_ball) {
  Random random(9);
  for (int i = 0; i < 120; ++i) {
    Rig rig(frames[i % 3], 0);
    const float mass = log_uniform(random, 1, 6000);
    const float speed = log_uniform(random, 3, 300);
    const float share = i % 4 == 0 ? 3 : random.uniform(0.01f, 0.5f);
    const float most = share * mass * speed * rig.frame.unit;
    const Body pane = rig.block(
        {}, {0.05f, 4}, i % 2 == 0 ? ShapeDef{.max_impulse = most} : ShapeDef{.pre_solve = true});
    rig.world.set_pre_solve(
        [&](const Contact&, ContactResponse& response) { response.max_impulse = most; });
    const Body ball = rig.ball({-0.6f - speed * dt * random.uniform(0, 2), 0});
    ball.set_mass(mass);
    ball.set_velocity(rig.to({speed, 0}));
    const Subscription shatter = rig.world.on<Hit>([&](const Hit&) { pane.destroy(); });
    rig.run(8);
    BOOST_TEST_INFO_SCOPE("case " << i << ", speed " << speed);
    BOOST_REQUIRE_EQUAL(rig.seen<Hit>().size(), 1U);
    if (share > 1) {
      BOOST_REQUIRE_SMALL(rig.velocity(ball).x, 0.01f * speed);
    } else {
      BOOST_REQUIRE_CLOSE(rig.velocity(ball).x, speed * (1 - share), 0.1f);
      BOOST_REQUIRE_CLOSE(rig.seen<Hit>()[0].impulse, most, 0.1f);
    }
  }
  Rig rig;
  CHECK_REFUSED("max_impulse is 0", rig.crate({}, {1, 1}, {.max_impulse = 0}));
  CHECK_REFUSED("impulse is -1", rig.crate({}).shapes()[0].set_max_impulse(-1));
}

BOOST_AUTO_TEST_SUITE_END()
