// Liquids and sand against closed forms, measurements and invariants.
#include <array>
#include <cstddef>
#include <utility>

#include "test.hpp"

import rig;
using namespace rig;
using namespace fluids;

#include "pool.hpp"

BOOST_AUTO_TEST_SUITE(fluid_physics)

namespace {

/// Each case of a sweep runs in the next frame.
const Frame& next_frame() {
  static std::size_t turn = 0;
  return frames[turn++ % frames.size()];
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_resting_column_is_compressed_by_under_two_percent) {
  struct Case {
    float depth, radius, gravity, density, step_rate;
  };
  for (const Case c : {Case{5, 0.05f, 10, 2, 60}, Case{5, 0.1f, 30, 1000, 60},
                       Case{12, 0.1f, 10, 0.01f, 30}, Case{1, 0.02f, 10, 2, 120}}) {
    Pool pool(next_frame(), c.radius, c.gravity, c.step_rate);
    const float width = 24 * c.radius;
    pool.tank(width, 20);
    const float depth =
        pool.area_of(pool.fill({}, {width, c.depth}, {.density = c.density})) / width;
    pool.pass(4);
    BOOST_TEST_CONTEXT("depth " << c.depth << ", radius " << c.radius) {
      CHECK_NEAR(depth, c.depth, c.radius * 2);
      CHECK_NEAR(1 - 2 * pool.mean_height() / depth, 0.01, 0.01);
      BOOST_CHECK_LT(pool.mean_speed(), 0.1f);
    }
  }
}

BOOST_AUTO_TEST_CASE(levels_in_joined_vessels_agree_within_a_particle) {
  for (const auto& [divider, viscosity] :
       {std::pair{0.6f, 0.0f}, std::pair{0.01f, 0.0f}, std::pair{0.3f, 0.05f}}) {
    Pool pool(next_frame());
    pool.tank(2.5f).add_shape(pool.between({1, 0.5f}, {1 + divider, 10}));
    pool.fill({}, {1, 2.5f}, {.viscosity = viscosity});
    pool.fill({1, 0}, {2.5f, 0.5f}, {.viscosity = viscosity});
    BOOST_CHECK(pool.settle(40));
    CHECK_NEAR(pool.area_in({}, {1, 10}),
               pool.area_in({1 + divider, 0}, {2.5f, 10}) / (1.5f - divider), 0.1);
  }
}

BOOST_AUTO_TEST_CASE(a_box_floats_as_deep_as_its_density_says) {
  for (const auto& [share, density] :
       {std::pair{0.5f, 2.0f}, std::pair{0.5f, 1000.0f}, std::pair{0.02f, 2.0f},
        std::pair{0.25f, 0.1f}, std::pair{0.8f, 2.0f}}) {
    Pool pool(next_frame());
    pool.tank(4);
    pool.fill({}, {4, 1.2f}, {.density = density});
    const Vec2 size{1.6f, 0.7f};
    const Body box = pool.crate({2, 1.6f}, size, {.density = share * density});
    pool.pass(5);
    float draught = 0;
    for (int i = 0; i < 120; ++i, pool.world.step()) {
      // Away from the box, the surface is twice as high as the mean particle.
      const auto is_clear = [&](Vec2 at) {
        return std::abs(at.x - pool.position(box).x) > 1 ? 1.0f : 0.0f;
      };
      const float level = 2 * pool.mean([&](Vec2 at, Vec2) { return is_clear(at) * at.y; }) /
                          pool.mean([&](Vec2 at, Vec2) { return is_clear(at); });
      draught += (level - (pool.position(box).y - size.y / 2)) / 120;
    }
    BOOST_TEST_INFO("share " << share << ", density " << density);
    CHECK_NEAR(draught / size.y, share, 0.05);
  }
}

// Martin and Moyce (1952), a column twice as high as its width a of 2.25 inches, as read from their
// figure 3 for PySPH: t sqrt(2 g / a), and the front over a.
BOOST_AUTO_TEST_CASE(a_dam_break_follows_martin_and_moyce) {
  const std::array<Vec2, 10> measured{{{0.832f, 1.217f},
                                       {1.219f, 1.474f},
                                       {1.997f, 2.292f},
                                       {2.547f, 2.995f},
                                       {3.345f, 4.134f},
                                       {4.034f, 4.944f},
                                       {4.418f, 5.881f},
                                       {5.091f, 6.980f},
                                       {6.306f, 8.966f},
                                       {7.439f, 10.963f}}};
  for (const auto& [a, radius] :
       {std::pair{1.0f, 0.05f}, std::pair{2.0f, 0.05f}, std::pair{0.3f, 0.01f}}) {
    Pool pool(next_frame(), radius);
    pool.tank(20 * a);
    pool.fill({}, {a, 2 * a});
    Vec2 last{0, 1}, now = last;
    for (const Vec2 point : measured) {
      while (now.x < point.x) {
        pool.world.step();
        last = std::exchange(now, {now.x + pool.world.step_time() * std::sqrt(20 / a), 0});
        for (const Drop& drop : pool.fluid.drops())
          now.y = std::max(now.y, pool.from(drop.position).x / a);
      }
      BOOST_TEST_INFO("a " << a << ", time " << point.x);
      CHECK_NEAR(lerp(last, now, (point.x - last.x) / (now.x - last.x)).y / point.y, 1, 0.15);
    }
  }
}

// Under a body force f along it, a film of depth H from rest has the mean speed
// sum 2 f (1 - exp(-nu k^2 t)) / (nu H^2 k^4), over k = (n + 1/2) pi / H.
BOOST_AUTO_TEST_CASE(a_film_runs_down_a_slope_as_its_viscosity_says) {
  for (const float viscosity : {0.03f, 0.3f}) {
    Pool pool(next_frame());
    pool.world.set_gravity(pool.to({1, -10}));
    pool.floor();
    pool.fill({-7, 0}, {7, 1}, {.viscosity = viscosity});
    pool.pass(1);
    double expected = 0, speed = 0;
    for (int n = 0; n < 20; ++n) {
      const double k = (n + 0.5) * pi;
      expected += 2 * (1 - std::exp(-viscosity * k * k)) / (viscosity * k * k * k * k);
    }
    const Results<Drop> middle = pool.fluid.overlap(pool.between({-1, 0}, {1.5f, 2}));
    for (const Drop& drop : middle)
      speed += pool.from(drop.velocity).x / static_cast<double>(middle.size());
    CHECK_NEAR(speed / expected, 1, 0.2);
  }
}

BOOST_AUTO_TEST_CASE(surface_tension_rounds_a_drop_and_holds_up_a_puddle) {
  for (const float tension : {0.3f, 1.0f}) {
    const Substance thick{.viscosity = 0.03f, .surface_tension = tension};
    Pool drop(next_frame(), 0.05f, 0);
    drop.fill({-1, -0.4f}, {1, 0.4f}, thick);
    drop.pass(6);
    // A disc has the least moment: its area over two pi.
    const float moment = drop.mean([](Vec2 at, Vec2) { return length_squared(at); });
    CHECK_NEAR(moment * 2 * pi / drop.area_of(drop.fluid.count()), 1, 0.05);

    Pool puddle(next_frame());
    puddle.floor();
    puddle.fill({-2, 0}, {2, 0.7f}, thick);
    puddle.settle(20);
    CHECK_NEAR(puddle.mean_height() / std::sqrt(tension / 10), 1, 0.2);
  }
}

BOOST_AUTO_TEST_CASE(oil_rises_over_water_and_sand_sinks) {
  Pool pool;
  pool.tank(1.5f);
  pool.fill({}, {1.5f, 0.6f}, {.density = 1, .id = 1});
  pool.fill({0, 0.6f}, {1.5f, 1.4f});
  pool.fill({0.2f, 1.6f}, {1.3f, 1.8f}, {.density = 5, .granular = true, .id = 2});
  pool.pass(12);
  std::array<Vec2, 3> heights{};  // sums and counts
  for (const Drop& drop : pool.fluid.drops()) heights[drop.substance.id] += {drop.position.y, 1};
  BOOST_CHECK_GT(heights[1].x / heights[1].y, 1);
  BOOST_CHECK_LT(heights[0].x / heights[0].y, 0.7f);
  BOOST_CHECK_LT(heights[2].x / heights[2].y, 0.25f);
}

BOOST_AUTO_TEST_CASE(sand_keeps_a_slope_that_rises_with_its_friction) {
  for (const bool poured : {false, true}) {
    float last = 3;
    for (const float friction : {0.15f, 0.4f, 1.0f}) {
      Pool pool(next_frame());
      pool.floor({.material = {.friction = 1}});
      const Substance grains{.granular = true, .friction = friction};
      if (poured) {
        const EmitterId spout = pool.fluid.add_emitter(
            {pool.to({0, 2.5f}), pool.to({0, -1.5f}), 0.5f * pool.frame.unit, {}, grains});
        pool.pass(6);
        pool.fluid.remove(spout);
      } else {
        pool.fill({-1, 0}, {1, 2.2f}, grains);
      }
      BOOST_CHECK(pool.settle(15));
      // In a triangle, the mean height over the mean distance from the middle is the slope.
      const float slope =
          std::atan(pool.mean_height() / pool.mean([](Vec2 at, Vec2) { return std::abs(at.x); })) *
          180 / pi;
      BOOST_TEST_INFO("friction " << friction << ", poured " << poured << ", slope " << slope);
      BOOST_CHECK(slope > last + 2 && slope < 48);
      last = slope;
    }
    BOOST_CHECK_GT(last, 28);
  }
}

BOOST_AUTO_TEST_CASE(none_leaks_from_a_shaken_jar) {
  Random random(3);
  for (int trial = 0; trial < 12; ++trial) {
    Pool pool(next_frame(), random.uniform(0.05f, 0.09f));
    Points corners;
    const int count = random.integer(3, 9);
    for (int k = 0; k < count; ++k)
      corners.push_back(
          pool.to(rotate({1.1f, 0}, (static_cast<float>(k) + random.uniform(0, 0.3f)) * 2 * pi /
                                        static_cast<float>(count))));
    const bool driven = trial % 3 != 2;
    const Body jar = pool.world.add_body({.type = driven ? BodyType::kinematic : BodyType::dynamic,
                                          .mass = random.uniform(0.05f, 20)});
    jar.add_chain({.points = corners, .loop = true, .one_sided = false});
    Polygon middle{corners};
    for (Vec2& corner : middle.points) corner *= trial < 6 ? 0.6f : 0.95f;
    pool.fluid.fill(middle, {.substance = trial % 2 == 0 ? water : sand});
    const float reach = random.uniform(0.05f, 1.2f), pace = random.uniform(0.1f, 0.8f);
    for (int step = 1; step <= 90; ++step) {
      const float phase = static_cast<float>(step) * pace;
      const Vec2 place = pool.to(Vec2{std::sin(phase), std::sin(1.3f * phase)} * reach);
      if (driven) {
        jar.move_to(place, reach * std::sin(0.7f * phase));
      } else {
        jar.set_velocity((place - jar.position()) * 20);
      }
      pool.world.step();
    }
    const Convex inside(Polygon{corners});
    BOOST_TEST_INFO("trial " << trial);
    BOOST_CHECK(std::ranges::all_of(pool.fluid.drops(), [&](const Drop& drop) {
      return contains(inside, jar.to_local(drop.position));
    }));
  }
}

BOOST_AUTO_TEST_CASE(no_speed_takes_a_particle_through_a_thin_wall) {
  for (const float speed : {3.0f, 30.0f, 390.0f}) {
    for (const Substance& substance : {water, sand}) {
      Pool pool(next_frame(), 0.05f, 0);
      pool.add(BodyType::fixed, {}, Segment{pool.to({3, -500}), pool.to({3.5f, 500})});
      pool.fluid.fill(pool.between({1.5f, -0.3f}, {2.5f, 0.3f}), {substance, pool.to({speed, 0})});
      pool.pass(0.7f);
      for (const Drop& drop : pool.fluid.drops()) {
        const Vec2 at = pool.from(drop.position);
        BOOST_REQUIRE_LT(at.x, 3.25f + at.y / 2000);
      }
      BOOST_CHECK_LT(pool.mean_speed(), speed);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_jet_and_a_body_keep_their_momentum_and_make_no_energy) {
  for (const Substance& substance : {water, sand}) {
    for (const float density : {0.5f, 5.0f, 100.0f}) {
      Pool pool(next_frame(), 0.05f, 0);
      const Body body = pool.crate({2, 0.2f}, {1, 1}, {.density = density});
      const float mass =
          substance.density * pool.area_of(pool.fluid.fill(pool.between({0, -0.4f}, {1, 0.4f}),
                                                           {substance, pool.to({5, 0})}));
      pool.pass(1.5f);
      const float momentum =
          mass * pool.mean([](Vec2, Vec2 v) { return v.x; }) + density * pool.velocity(body).x;
      const float energy = mass * pool.mean([](Vec2, Vec2 v) { return length_squared(v); }) +
                           density * length_squared(pool.velocity(body));
      BOOST_TEST_CONTEXT("density " << density << ", granular " << substance.granular) {
        CHECK_NEAR(momentum / (mass * 5), 1, 0.03);
        BOOST_CHECK_LT(energy, mass * 25);
        BOOST_CHECK_GT(pool.velocity(body).x, 0.02f);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_cup_of_any_weight_holds_its_water_and_the_rope_holds_both) {
  for (const float density : {0.1f, 3.0f, 100.0f}) {
    Pool pool(next_frame());
    const Body cup = pool.tank(1, 1.4f, BodyType::dynamic, 0.05f, {.density = density});
    const Joint rope = pool.world.add_joint(RevoluteJointDef{
        .a = pool.block({0.5f, 4}, {0.2f, 0.2f}), .b = cup, .anchor = pool.to({0.5f, 3})});
    const float area = pool.area_of(pool.fill({}, {1, 1}));
    pool.pass(3);
    float force = 0;
    for (int i = 0; i < 60; ++i, pool.world.step())
      force += length(rope.force()) / (60 * pool.frame.unit);
    CHECK_NEAR(force / (10 * (cup.mass() + 2 * area)), 1, 0.02);
    CHECK_NEAR(pool.mean_height(), area / 2, 0.03);
    BOOST_CHECK_LT(pool.mean_speed(), 0.2f);
  }
}

BOOST_AUTO_TEST_CASE(particles_made_at_one_point_seep_apart) {
  for (const Substance& substance : {water, sand}) {
    Pool pool;
    pool.tank(2);
    for (int i = 0; i < 150; ++i) pool.fluid.add({1, 0.5f}, {.substance = substance});
    float fastest = 0;
    for (int step = 0; step < 360; ++step, pool.world.step())
      fastest = std::max(fastest, pool.mean_speed());
    BOOST_CHECK_LT(fastest, 5);
    BOOST_CHECK_GT(pool.mean_height(), 0.9f * pool.area_of(150) / 4);
  }
}

BOOST_AUTO_TEST_SUITE_END()
