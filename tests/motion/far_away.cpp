// A scene far from the origin behaves as it does there.
#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "test.hpp"
import rig;

using namespace rig;

BOOST_AUTO_TEST_SUITE(far_away_tests)

namespace {

constexpr std::array far_places{PrecisePoint{1e5, 0}, PrecisePoint{1e7 + 0.123, -1e7 + 0.456},
                                PrecisePoint{-9e7, 3e6}};

/// A world, and the point that all in it is measured from.
struct Site {
  explicit Site(PrecisePoint at)
      : origin(at), floor(add(BodyType::fixed, {0, -1}, Box{{200, 2}})) {}

  Body add(BodyType type, Vec2 position, const Geometry& geometry, const ShapeDef& def = {}) {
    return world.add_body({.type = type, .position = position, .origin = origin})
        .add_shape(geometry, def)
        .body();
  }
  Body crate(Vec2 position, float size = 1, const ShapeDef& def = {}) {
    return add(BodyType::dynamic, position, Box{{size, size}}, def);
  }
  void run(int steps) {
    for (int i = 0; i < steps; ++i) world.step();
  }
  [[nodiscard]] std::vector<Vec2> positions() const {
    std::vector<Vec2> all;
    for (const Body body : world.bodies()) all.push_back(body.precise_position() - origin);
    for (const Particles* set : world.behaviors<Particles>()) {
      for (const ParticleId id : set->particles())
        all.push_back(set->precise_position(id) - origin);
    }
    return all;
  }

  World world;
  PrecisePoint origin;
  Body floor;
};

void check_alike(const std::function<void(Site&)>& play, float tolerance) {
  Site home({});
  play(home);
  const std::vector<Vec2> expected = home.positions();
  for (const PrecisePoint place : far_places) {
    Site site(place);
    play(site);
    const std::vector<Vec2> found = site.positions();
    BOOST_REQUIRE_EQUAL(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      BOOST_TEST_INFO("at " << place.x << ", item " << i);
      CHECK_NEAR(distance(found[i], expected[i]), 0, tolerance);
    }
    World loaded;
    load(loaded, save_bytes(site.world, {}, {.partial = true}));
    BOOST_CHECK(loaded.bodies()[1].precise_position() == site.world.bodies()[1].precise_position());
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_slick_box_slides_a_metre_in_ten_seconds) {
  for (const PrecisePoint place : far_places) {
    Site site(place);
    const Body box = site.crate({0, 0.5f}, 1, {.material = {.friction = 0}});
    box.set_velocity({0.1f, 0});
    site.run(600);
    CHECK_NEAR((box.precise_position() - place).x, 1, 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(stacks_joints_and_bullets) {
  check_alike(
      [](Site& site) {
        for (const float size : {0.01f, 1.0f}) {
          for (int i = 0; i < 8; ++i)
            site.crate({9 * size, size * (0.5f + static_cast<float>(i))}, size);
        }
        const Body bob = site.crate({-7, 6});
        site.world.add_joint(
            RevoluteJointDef{.a = site.floor, .b = bob, .anchor = {-10, 6}, .origin = site.origin});
        const Body one = site.crate({-22, 3});
        const Body two = site.crate({-20, 3}, 1.1f);
        site.world.add_joint(PulleyJointDef{.a = one,
                                            .b = two,
                                            .anchor_a = {-22, 3},
                                            .anchor_b = {-20, 3},
                                            .pulley_a = {-22, 9},
                                            .pulley_b = {-20, 9},
                                            .origin = site.origin});
        site.add(BodyType::fixed, {40, 5}, Segment{{0, -5}, {0, 5}});
        site.add(BodyType::dynamic, {20, 3}, Circle{0.01f},
                 {.material = {.friction = 0, .restitution = 0.01f}})
            .set_velocity({300, 0});
        site.run(150);
      },
      1e-3f);
}

BOOST_AUTO_TEST_CASE(characters_on_steps_and_platforms) {
  check_alike(
      [](Site& site) {
        site.add(BodyType::fixed, {4, 0.1f}, Box{{2, 0.2f}});
        site.add(BodyType::fixed, {}, Triangle{{6, 0}, {10, 0}, {10, 2}});
        add_character(site.world, {.position = {0, 1}, .origin = site.origin}).set_velocity({3, 0});
        const Body lift = site.add(BodyType::kinematic, {-9, 1}, Box{{8, 0.2f}});
        start(lift, follow_path, Path{.points = {{-12, 4}}, .speed = 1, .origin = site.origin});
        const Character rider =
            add_character(site.world, {.position = {-9, 2}, .origin = site.origin});
        site.run(180);
        BOOST_CHECK(rider.resize({0.8f, 1}));
        CHECK_NEAR((rider.ground().value_or(Surface{}).precise_point - lift.precise_position()).y,
                   0.1, 1e-3);
      },
      1e-3f);
}

BOOST_AUTO_TEST_CASE(particles_fields_bounds_and_pointers) {
  check_alike(
      [](Site& site) {
        World& world = site.world;
        auto& set =
            world.add_behavior<Particles>(ParticlesDef{.damping = 3, .origin = site.origin});
        const SoftBody rope = set.add_rope({.from = {0, 3}, .to = {0, 1.5f}, .segments = 6});
        set.attach(rope.particles.back(), site.crate({0, 1.3f}, 0.3f));
        set.add({.position = {3, 1}, .velocity = {1, -20}});
        world.add_behavior<Buoyancy>(
            BuoyancyDef{.region = {{10, 0}, {20, 3}}, .origin = site.origin});
        site.crate({15, 4});
        world.add_behavior<Drag>(DragDef{
            .linear = 1, .wind = {2, 0}, .region = Aabb{{20, 2}, {30, 4}}, .origin = site.origin});
        site.crate({25, 6});
        const Body moon = site.crate({-20, 9});
        moon.set_gravity_scale(0);
        moon.set_velocity({0, 2});
        world.add_behavior<Attractor>(AttractorDef{
            .position = {-22, 9}, .strength = 8, .max_distance = 4, .origin = site.origin});
        const Body caged = site.crate({45, 20});
        world.add_behavior<Bounds>(
            BoundsDef{.region = {{40, 2}, {50, 9}}, .targets = {{caged}}, .origin = site.origin});
        auto& grab = world.add_behavior<Grab>();
        site.crate({-9, 0.5f}, 0.2f);
        BOOST_CHECK(grab.precise_press(0, site.origin + Vec2{-9, 0.5f}));
        grab.precise_move(0, site.origin + Vec2{-8.7f, 2.2f});
        site.run(120);
      },
      3e-3f);
}

BOOST_AUTO_TEST_CASE(queries_events_and_pictures) {
  const auto picture = [](const Site& site) {
    SvgRenderer svg({.center = {0, 1}, .pixels_per_unit = 100, .origin = site.origin});
    draw(site.world, svg, {.contacts = true, .centers = true});
    return svg.document();
  };
  std::optional<std::string> expected;
  for (const PrecisePoint place : {PrecisePoint{}, far_places[1], far_places[2]}) {
    Site site(place);
    const Body die = site.crate({0.25f, 0.125f}, 0.0625f);
    const TileGrid grid = site.floor.add_tile_grid(
        {.columns = 9, .rows = 1, .cell_size = {0.25f, 0.25f}, .origin = {2, 1}});
    const std::string drawn = picture(site);
    BOOST_CHECK_EQUAL(drawn, expected.value_or(drawn));
    expected = drawn;
    const QueryFilter here{.origin = place};
    CHECK_NEAR(site.world.raycast({{0.25f, 1}, {0, -1}}, here).value_or(QueryHit{}).point.y,
               0.15625, 1e-6);
    BOOST_CHECK(site.world.overlap_point({0.28f, 0.125f}, here).size() == 1 &&
                site.world.overlap_point({0.29f, 0.125f}, here).empty());
    BOOST_CHECK(grid.precise_cell_at(grid.precise_center_of({5, 0})) == Cell(5, 0));
    const PredictedPath path = site.world.predict_path(die, {.filter = here});
    BOOST_REQUIRE_EQUAL(path.hits.size(), 1U);
    site.run(path.hits[0].step);
    BOOST_REQUIRE(!site.world.events<Hit>().empty());
    CHECK_NEAR(distance(site.world.events<Hit>().begin()->precise_point - place, {0.25f, 0}), 0,
               5e-3);
  }
}

BOOST_AUTO_TEST_SUITE_END()
