// Soft bodies against closed forms and invariants.
#include <array>

#include "test.hpp"

import rig;

#include "soft.hpp"

using namespace soft;

BOOST_AUTO_TEST_SUITE(mechanics)

namespace {

constexpr ShapeDef slick{.material = {.friction = 0}};

/// It moves only up and down.
Body add_plate(Rig& s, float height, float mass, const ShapeDef& def = {}) {
  const Body plate = s.crate({0, height + 0.1f}, {4, 0.2f}, def);
  plate.set_mass(mass);
  plate.set_fixed_rotation(true);
  plate.set_axis_lock(AxisLock::x);
  return plate;
}

struct Totals {
  float mass = 0;
  Vec2 momentum{};
  float angular_momentum = 0;  // about the origin
  float energy = 0;            // kinetic, and that of height under a gravity of 10
};

Totals totals_of(const World& world) {
  Totals sum;
  for (const Body body : world.bodies()) {
    if (!body.enabled()) continue;
    const float spin = body.angular_velocity();
    sum.mass += body.mass();
    sum.momentum += body.velocity() * body.mass();
    sum.angular_momentum +=
        body.mass() * cross(body.position(), body.velocity()) + body.inertia() * spin;
    sum.energy += body.mass() * (length_squared(body.velocity()) / 2 + 10 * body.position().y) +
                  body.inertia() * spin * spin / 2;
  }
  return sum;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_block_squashes_as_its_modulus_says_whatever_the_mesh) {
  struct Case {
    float spacing, stiffness, poisson_ratio, strain;
  };
  constexpr std::array cases{Case{0.5f, 3000, 0, 0.2f}, Case{0.25f, 100, 0.7f, 0.1f},
                             Case{0.125f, 300, 0.4f, 0.05f}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto [spacing, stiffness, ratio, strain] = cases[i];
    Rig s(frames[(i + 1) % frames.size()]);
    s.floor(slick);
    const Jelly block = add(s, slab({1, 1}),
                            {.position = {0, 0.5f},
                             .substance = {.stiffness = stiffness, .poisson_ratio = ratio},
                             .spacing = spacing,
                             .gravity_scale = 0});
    add_plate(s, 1, stiffness * strain / 10, slick);
    BOOST_CHECK(settles(s.world, 900));
    CHECK_NEAR(1 - size_of(s, block).y, strain, 0.03 * strain);
    CHECK_NEAR(size_of(s, block).x - 1, ratio * strain, 0.03 * strain);
  }
}

// A bar of length L stretches under its own weight by density g L^2 / (2 stiffness).
BOOST_AUTO_TEST_CASE(a_pinned_bar_stretches_under_its_own_weight) {
  IN_EVERY_FRAME(frame) {
    Rig s(frame);
    const Jelly bar = add(s, slab({0.5f, 3}), {.substance = {.poisson_ratio = 0}, .density = 2});
    const Vec2 one = s.to({-1, 1.49f}), other = s.to({1, 2});
    BOOST_CHECK_GE(bar.pin_all({min(one, other), max(one, other)}).size(), 3U);
    BOOST_CHECK(settles(s.world, 600));
    CHECK_NEAR(size_of(s, bar).y - 3, 2 * 10 * 9 / (2 * 300.0), 0.006);
  }
}

BOOST_AUTO_TEST_CASE(a_blob_keeps_its_area_under_a_load) {
  for (const float mass : {1.0f, 20.0f}) {
    Rig s(frames[mass > 1 ? 2 : 0]);
    s.floor();
    const Jelly blob = add(s, disc(0.5f), {.position = {0, 0.5f}, .substance = softbody::blob});
    add_plate(s, 1, mass);
    for (int step = 0; step < 120; ++step) {
      s.world.step();
      BOOST_REQUIRE_SMALL(blob.area() / blob.rest_area() - 1, 0.01f);
    }
    BOOST_CHECK_LT(size_of(s, blob).y, 0.8f);
    BOOST_CHECK_GT(size_of(s, blob).y, 0.3f);
  }
}

BOOST_AUTO_TEST_CASE(it_recovers_from_being_crushed_flat) {
  for (const auto& [outline, substance] :
       {std::pair(slab({1, 1}), softbody::gel), std::pair(star(10, 0.6f, 0.3f), softbody::gel),
        std::pair(disc(0.5f), softbody::blob)}) {
    Rig s({}, 0);
    const Body floor = s.floor();
    const Jelly jelly =
        add(s, outline, {.position = {0, 0.6f}, .substance = substance, .spacing = 0.25f});
    const Body press = s.add(BodyType::kinematic, {0, 2.25f}, s.box({30, 2}));
    press.set_velocity({0, -2.4f});
    s.run(30);
    BOOST_CHECK_LT(size_of(s, jelly).y, 0.35f);
    press.destroy();
    floor.destroy();
    s.run(120);
    jelly.set_angular_velocity(0);
    s.run(90);
    BOOST_CHECK_LT(jelly.strain(), 0.02f);
    CHECK_NEAR(jelly.area() / jelly.rest_area(), 1, 0.01);
  }
}

BOOST_AUTO_TEST_CASE(it_recovers_from_having_its_nodes_scattered) {
  for (int seed = 0; seed < 4; ++seed) {
    Rig s({}, 0);
    Random random(seed);
    const Jelly jelly = add(s, seed % 2 == 0 ? disc(0.5f) : slab({2, 0.5f}), {.spacing = 0.25f});
    for (const Body node : jelly.nodes()) node.teleport(random.direction() * 0.3f);
    s.run(240);
    jelly.set_angular_velocity(0);
    s.run(90);
    BOOST_CHECK_LT(jelly.strain(), 0.02f);
  }
}

BOOST_AUTO_TEST_CASE(two_that_collide_keep_their_momentum_and_make_no_energy) {
  for (const float speed : {2.0f, 15.0f}) {
    Rig s({}, 0);
    const Jelly one = add(
        s, disc(0.5f), {.position = {-1, 0}, .velocity = {speed, 0}, .substance = softbody::blob});
    const Jelly two =
        add(s, slab({1, 1}),
            {.position = {0.6f, 0.25f}, .angle = 0.3f, .angular_velocity = 1, .density = 2});
    const Totals before = totals_of(s.world);
    const auto kinetic = [&] {
      return totals_of(s.world).energy -
             10 * (one.mass() * one.center().y + two.mass() * two.center().y);
    };
    const float energy = kinetic();
    for (int step = 0; step < 60; ++step) {
      s.world.step();
      BOOST_REQUIRE_LE(kinetic(), energy * 1.005f);
    }
    const Totals after = totals_of(s.world);
    CHECK_NEAR(distance(after.momentum, before.momentum), 0, 1e-3 * speed);
    CHECK_NEAR(after.angular_momentum, before.angular_momentum, 0.02 * speed);
    BOOST_CHECK_GT(two.velocity().x, one.velocity().x);
  }
}

BOOST_AUTO_TEST_CASE(with_no_damping_it_bounces_and_never_gains_energy) {
  for (const softbody::Substance substance :
       {softbody::Substance{.stiffness = 3000, .damping = 0},
        softbody::Substance{.stiffness = 100, .damping = 0, .keeps_area = true}}) {
    Rig s;
    s.floor();
    const Jelly ball =
        add(s, disc(0.5f), {.position = {0, 2.5f}, .substance = substance, .spacing = 0.3f});
    const float energy = totals_of(s.world).energy;
    float apex = 0;
    for (int step = 0; step < 400; ++step) {
      s.world.step();
      BOOST_REQUIRE_LE(totals_of(s.world).energy, energy);
      if (step > 45) apex = std::max(apex, ball.center().y);
    }
    BOOST_CHECK_GT(apex, 1);
  }
}

BOOST_AUTO_TEST_CASE(nothing_fast_or_thin_gets_through) {
  Random random(1);
  for (const float speed : {5.0f, 30.0f, 200.0f}) {
    for (const Frame& frame : frames) {
      BOOST_TEST_INFO_SCOPE(frame.name << ", at " << speed);
      const JellyDef def{
          .position = {random.uniform(-3, -2), 0}, .angle = random.uniform(0, 3), .spacing = 0.25f};
      const Outline outline = random.chance(0.5f) ? disc(0.5f) : slab({1, 1});
      Rig wall(frame, 0), shot(frame, 0), pair(frame, 0);

      wall.add(BodyType::fixed, {}, Segment{wall.to({0, -50}), wall.to({0, 50})});
      const Jelly thrown = add(wall, outline, def);
      thrown.set_velocity(wall.to({speed, 0}));
      wall.run(60);
      for (const Body node : thrown.nodes()) BOOST_REQUIRE_LT(wall.position(node).x, 0.03f);

      const Jelly target = add(shot, disc(0.5f), def);
      const Body pellet = shot.ball({0, 0}, 0.02f, {.density = 10});
      pellet.set_velocity(shot.to({-speed, 0}));
      shot.run(60);
      BOOST_CHECK(!target.contains(pellet.position()));
      BOOST_CHECK_GT(shot.velocity(pellet).x, -speed / 2);

      const Jelly left = add(pair, outline, def),
                  right = add(pair, slab({1, 2}), {.spacing = 0.35f});
      left.set_velocity(pair.to({speed, 0}));
      pair.run(60);
      BOOST_CHECK_LT(pair.from(left.velocity() - right.velocity()).x, 0.1f * speed);
      BOOST_CHECK_EQUAL(deepest_overlap(pair.world), 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_pin_holds_it_up_between_two_nodes) {
  for (const float x : {0.0f, 0.06f, 0.125f, 0.19f}) {
    Rig s;
    for (const float side : {-0.75f, 0.5f}) s.block({side + x, -1}, {0.005f, 2});
    const Jelly beam = add(s, slab({2, 0.5f}), {.position = {0, 0.5f}, .spacing = 0.25f});
    s.run(120);
    BOOST_CHECK_GT(beam.center().y, 0.1f);
    for (const float side : {-0.75f, 0.5f}) BOOST_CHECK(!beam.contains({side + x, -0.01f}));
  }
}

BOOST_AUTO_TEST_CASE(what_is_put_inside_it_comes_out) {
  IN_EVERY_FRAME(frame) {
    Rig s(frame);
    s.add(BodyType::fixed, {}, Segment{s.to({-50, 0}), s.to({50, 0})});
    const JellyDef def{.position = {0, 1}, .spacing = 0.4f};
    add(s, disc(1), def);
    add(s, disc(1), def);
    const Jelly host = add(s, slab({2, 2}), {.position = {8, 1}, .spacing = 0.5f});
    const Body stone = s.ball({8.1f, 1.2f}, 0.1f);
    const Jelly sunk =
        add(s, slab({1, 1}), {.position = {-8, 0.2f}, .angle = 0.2f, .spacing = 0.25f});
    for (int step = 0; step < 150; ++step) {
      s.world.step();
      for (const Jelly jelly : softbody::jellies(s.world))
        BOOST_REQUIRE_LT(length(s.from(jelly.velocity())), 6);
    }
    BOOST_CHECK_LT(deepest_overlap(s.world) / frame.unit, 0.02f);
    BOOST_CHECK(!host.contains(stone.position()));
    CHECK_NEAR(s.from(sunk.center()).y, 0.5, 0.03);
  }
}

BOOST_AUTO_TEST_CASE(its_limbs_collide_with_each_other) {
  const Outline clip{
      {{0, 0}, {3, 0}, {3, 0.3f}, {0.3f, 0.3f}, {0.3f, 0.7f}, {3, 0.7f}, {3, 1}, {0, 1}}};
  for (const int group : {0, -1}) {
    Rig s;
    s.floor();
    const Jelly jelly = add(s, clip, {.filter = {.group = group}});
    const Body tip = jelly.node_near({3, 0.7f});
    s.run(180);
    CHECK_NEAR(tip.position().y, group == 0 ? 0.3 : 0, 0.03);
  }
}

BOOST_AUTO_TEST_CASE(a_generated_heap_comes_to_rest_untangled_and_sleeps) {
  for (const int seed : {0, 1}) {
    Rig s(frames[seed + 1]);
    Random random(seed);
    s.floor();
    for (const float x : {-3.1f, 3.1f}) s.block({x, 10}, {2, 20});
    for (int i = 0; i < 9; ++i) {
      const int row = i / 3;
      const Vec2 place =
          Vec2{static_cast<float>(i % 3 - 1), static_cast<float>(row) + 0.6f} * 1.35f;
      const float radius = random.uniform(0.4f, 0.55f);
      const std::array outlines{disc(radius), slab({2 * radius, radius}), tyre(radius),
                                star(8, 1.2f * radius, 0.55f * radius)};
      add(s, outlines[(i + seed) % 4],
          {.position = place,
           .angle = random.uniform(0, 6),
           .velocity = random.direction() * 8,
           .substance = i % 5 == 0 ? softbody::blob : softbody::gel,
           .spacing = 0.25f});
    }
    s.crate({0, 6}, {0.6f, 0.6f}, {.density = 5});
    BOOST_CHECK(settles(s.world, 1500));
    BOOST_CHECK_LT(deepest_overlap(s.world) / s.frame.unit, 0.02f);
    for (const Jelly jelly : softbody::jellies(s.world)) {
      BOOST_CHECK_LT(std::abs(s.from(jelly.center()).x), 2.1f);
      CHECK_NEAR(jelly.area() / jelly.rest_area(), 1, 0.15);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_character_stands_walks_and_jumps_on_one) {
  IN_EVERY_FRAME(frame) {
    Rig s(frame, 30);
    s.floor();
    const Jelly bed = add(s, slab({7, 1}), {.position = {0, 0.5f}, .spacing = 0.5f});
    const Character hero = add_character(s.world, {.position = s.to({-2.5f, 2})});
    const Axis stick = add_axis(s.world);
    const Button button = add_button(s.world);
    start(hero, movement::run, stick);
    start(hero, movement::jump, button);
    BOOST_CHECK(settles(s.world, 600));
    BOOST_CHECK(softbody::jelly_of(hero.ground()->body) == bed);
    const float height = s.position(hero.body()).y;
    BOOST_CHECK(height > 1.6f && height < 1.75f);  // it would stand at 1.81 on rock

    stick.set(0.5f * frame.flip.x);
    for (int step = 0; step < 60; ++step) {
      s.world.step();
      BOOST_REQUIRE(hero.grounded());
    }
    stick.set(0);
    s.run(60);
    BOOST_CHECK_GT(s.position(hero.body()).x, 1);
    button.set(true);
    float top = 0;
    for (int step = 0; step < 120; ++step) {
      s.world.step();
      top = std::max(top, s.position(hero.body()).y);
    }
    CHECK_NEAR(top - height, 2.5, 0.15);
    CHECK_NEAR(s.position(hero.body()).y, height, 0.08);
  }
}

BOOST_AUTO_TEST_CASE(it_floats_as_its_density_says) {
  Rig s;
  s.world.add_behavior<Buoyancy>(BuoyancyDef{.region = {{-9, -9}, {9, 0}}});
  const Jelly ball = add(s, disc(1), {.position = {0, 1}});
  s.run(400);
  CHECK_NEAR(ball.center().y, 0, 0.05);
}

BOOST_AUTO_TEST_CASE(a_tear_keeps_mass_and_momentum_and_its_new_edges_collide) {
  Rig s({}, 0);
  const Jelly bar =
      add(s, slab({3, 0.8f}),
          {.velocity = {0, 1}, .angular_velocity = 0.2f, .substance = {.tear_strain = 0.3f}});
  for (const Body node : bar.nodes()) node.apply_impulse({node.position().x * 12 * node.mass(), 0});
  const Totals before = totals_of(s.world);
  s.run(30);
  const Results<Jelly> pieces = softbody::jellies(s.world);
  BOOST_REQUIRE_GE(pieces.size(), 2U);
  const Totals after = totals_of(s.world);
  CHECK_NEAR(after.mass, 2.4, 1e-4);
  CHECK_NEAR(distance(after.momentum, before.momentum), 0, 1e-3);
  CHECK_NEAR(after.angular_momentum, before.angular_momentum, 0.05);

  IN_EVERY_FRAME(frame) {
    Rig t(frame);
    t.floor();
    const Jelly block = add(t, slab({2, 2}), {.position = {0, 1}});
    const Results<Jelly> off = block.cut(t.to({-2, 1.3f}), t.to({2, 1.3f}));
    BOOST_REQUIRE_EQUAL(off.size(), 1U);
    CHECK_NEAR(block.mass() + off[0].mass(), 4, 1e-4);
    BOOST_CHECK_GT(block.mass(), off[0].mass());
    const float height = t.from(off[0].center()).y;
    BOOST_CHECK(settles(t.world, 600));
    CHECK_NEAR(t.from(off[0].center()).y, height, 0.08);
    BOOST_CHECK(off[0].touching()[0] == block.body());
  }
}

BOOST_AUTO_TEST_CASE(it_tears_only_past_its_strain) {
  for (const float share : {0.7f, 1.3f}) {
    Rig s({}, 0);
    const Jelly bar =
        add(s, slab({2, 0.5f}), {.substance = {.poisson_ratio = 0, .tear_strain = 0.4f}});
    const Body grip =
        s.world.add_body({.type = BodyType::kinematic, .velocity = {share * 0.4f, 0}});
    bar.pin_all({{-2, -1}, {-0.99f, 1}});
    bar.pin_all({{0.99f, -1}, {2, 1}}, grip);
    s.run(120);
    BOOST_CHECK_EQUAL(softbody::jellies(s.world).size() > 1, share > 1);
  }
}

BOOST_AUTO_TEST_CASE(far_away_and_under_any_gravity_it_does_the_same) {
  const auto sag = [](PrecisePoint origin, float angle) {
    const Vec2 up = rotate({0, 1}, angle);
    World world({.gravity = up * -10});
    world.add_body({.type = BodyType::fixed, .position = -up, .angle = angle, .origin = origin})
        .add_shape(Box{.size = {20, 2}});
    const Jelly jelly = softbody::add_jelly(
        world, Box{.size = {2, 2}}, {.position = up * 1.5f, .angle = angle, .origin = origin});
    BOOST_CHECK(settles(world, 600));
    return dot(jelly.center(origin), up);
  };
  CHECK_NEAR(sag({1e7, -1e7}, 2), sag({}, 0), 0.002);
}

BOOST_AUTO_TEST_SUITE_END()
