// A world keeps trees, islands, layouts and lists from step to step. None may change a result, or
// miss a change to what it was made from.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <variant>
#include <vector>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(derived_tests)

namespace {

/// A bin of mixed bodies, some of them hinged, that is meddled with now and then. It has long quiet
/// spells, in which what is derived can be kept.
class Bin {
 public:
  Bin(int seed, const WorldDef& def)
      : world(def), random_(seed), unit_(random_.uniform(0.15f, 1.5f)) {
    const Body bin = world.add_body({.type = BodyType::fixed});
    bin.add_shape(Box{.size = Vec2{40, 2} * unit_, .center = {0, -unit_}});
    for (const float side : {-1.0f, 1.0f})
      bin.add_shape(Box{.size = Vec2{2, 40} * unit_, .center = Vec2{11 * side, 19} * unit_});
    for (int i = random_.integer(5, 90); i > 0; --i) add_body();
  }

  void step() {
    if (world.step_count() % 60 < 30 && random_.chance(0.4f)) meddle();
    world.step();
  }

  World world;

 private:
  Body any_body() {
    return world.bodies()[random_.integer(1, static_cast<int>(world.bodies().size()) - 1)];
  }
  Vec2 any_place() { return Vec2{random_.uniform(-9, 9), random_.uniform(1, 16)} * unit_; }
  /// Some meet only the bin, and some of those each other as well.
  Filter any_filter() {
    const std::array<Filter, 4> filters{{{.category = 2},
                                         {.category = 4, .mask = 1},
                                         {.category = 4, .mask = 1, .group = 1},
                                         {.category = 2, .group = -1}}};
    return filters[random_.integer(0, 3)];
  }
  Geometry any_geometry() {
    const Vec2 size = Vec2{random_.uniform(0.5f, 2), random_.uniform(0.5f, 2)} * unit_;
    if (random_.chance(0.6f)) return Box{.size = size};
    if (random_.chance(0.7f)) return Circle{.radius = size.x / 2};
    Polygon wheel;
    for (int i = 0; i < 11; ++i)
      wheel.points.push_back(rotate({size.x / 2, 0}, 2 * pi * static_cast<float>(i) / 11));
    return wheel;
  }

  void add_body() {
    const Body body = world.add_body({.position = any_place()});
    body.add_shape(any_geometry(), {.filter = any_filter()});
    if (random_.chance(0.2f))
      body.add_shape(Circle{.radius = 1.5f * unit_}, {.filter = any_filter(), .sensor = true});
    if (!random_.chance(0.25f)) return;
    const Body other =
        world.add_body({.type = random_.chance(0.5f) ? BodyType::fixed : BodyType::dynamic,
                        .position = body.position() + Vec2{2 * unit_, 0}});
    other.add_shape(any_geometry(), {.filter = any_filter()});
    world.add_joint(RevoluteJointDef{.a = other, .b = body, .anchor = other.position()});
  }

  void meddle() {
    const Body body = any_body();
    switch (random_.integer(0, 7)) {
      case 0: return add_body();
      case 1: return body.set_enabled(!body.enabled());
      case 2: return body.set_type(static_cast<BodyType>(random_.integer(0, 2)));
      case 3: return body.shapes()[0].set_filter(any_filter());
      case 4: body.add_shape(any_geometry(), {.filter = any_filter()}); return;
      case 5: return body.teleport(any_place());
      case 6:
        if (body.type() == BodyType::dynamic) body.set_velocity(random_.direction() * 60 * unit_);
        return;
      default:
        if (world.bodies().size() > 4) body.destroy();
    }
  }

  Random random_;
  float unit_;
};

std::vector<Shape> enabled_shapes(const World& world) {
  std::vector<Shape> all;
  for (const Body body : world.bodies()) {
    if (!body.enabled()) continue;
    for (const Shape shape : body.shapes()) all.push_back(shape);
  }
  return all;
}

Aabb bounds_of(Shape shape) { return bounds(shape.convex(), shape.body().transform()); }

}  // namespace

BOOST_AUTO_TEST_CASE(a_world_goes_on_as_one_does_that_has_kept_nothing) {
  for (int seed = 0; seed < 12; ++seed) {
    Bin bin(seed, {.allow_sleep = seed % 2 == 0});
    World fresh;
    for (int step = 0; step < 150; ++step) {
      bin.step();
      if (step % 3 != 0) continue;
      load(fresh, save_bytes(bin.world));
      fresh.step();
      bin.world.step();
      BOOST_TEST_INFO("seed " << seed << ", step " << step);
      BOOST_REQUIRE_EQUAL(bin.world.state_hash(), fresh.state_hash());
    }
  }
}

BOOST_AUTO_TEST_CASE(queries_find_what_brute_force_does_and_change_nothing) {
  for (int seed = 0; seed < 12; ++seed) {
    Bin asked(seed, {});
    Bin left_alone(seed, {});
    Random random(seed);
    const int period = std::array{1, 3, 25}[seed % 3];
    for (int step = 0; step < 200; ++step) {
      asked.step();
      left_alone.step();
      if (step % period != 0) continue;
      if (random.chance(0.3f)) {
        const Snapshot before = asked.world.snapshot();
        asked.world.bodies()[1].destroy();
        asked.world.step();
        BOOST_CHECK(asked.world.raycast({{0, -99}, {0, 1}}));
        asked.world.restore(before);
      }
      const Aabb area = inflate({}, random.uniform(0, 12));
      const std::vector<Shape> all = enabled_shapes(asked.world);
      const auto inside =
          std::ranges::count_if(all, [&](Shape shape) { return overlaps(bounds_of(shape), area); });
      BOOST_TEST_INFO("seed " << seed << ", step " << step);
      BOOST_REQUIRE_EQUAL(std::ssize(asked.world.overlap_aabb(area, {.sensors = true})), inside);
    }
    BOOST_CHECK_EQUAL(asked.world.state_hash(), left_alone.world.state_hash());
  }
}

// A sensor shows whether a pair has been found, once, since nothing but its distance decides.
BOOST_AUTO_TEST_CASE(sensors_report_each_overlap_that_brute_force_finds_once) {
  constexpr float rounding = 1e-4f;
  int checked = 0;
  for (int seed = 0; seed < 12; ++seed) {
    Bin bin(seed, {.allow_sleep = seed % 2 == 0});
    std::set<std::pair<std::uint64_t, std::uint64_t>> reported;
    for (int step = 0; step < 150; ++step) {
      bin.step();
      BOOST_TEST_INFO_SCOPE("seed " << seed << ", step " << step);
      for (const Event& event : bin.world.events()) {
        if (const auto* began = std::get_if<SensorBegan>(&event))
          BOOST_REQUIRE(
              reported.emplace(began->sensor_shape.id(), began->visitor_shape.id()).second);
        if (const auto* ended = std::get_if<SensorEnded>(&event))
          BOOST_REQUIRE_EQUAL(reported.erase({ended->sensor_shape.id(), ended->visitor_shape.id()}),
                              1U);
      }
      const std::vector<Shape> all = enabled_shapes(bin.world);
      for (const Shape a : all) {
        if (!a.sensor() || a.body().type() == BodyType::fixed || !a.body().joints().empty())
          continue;
        for (const Shape b : all) {
          if (b.sensor() || a.body() == b.body() || !a.filter().meets(b.filter())) continue;
          const float gap =
              separation(a.convex(), a.body().transform(), b.convex(), b.body().transform())
                  .distance;
          if (std::abs(gap) > rounding)
            BOOST_REQUIRE_EQUAL(reported.contains({a.id(), b.id()}), gap < 0);
          checked += gap < 0 ? 1 : 0;
        }
      }
    }
  }
  BOOST_CHECK_GT(checked, 1000);
}

// The kernels move the plain bodies, and scalar code of the same method moves the rest.
BOOST_AUTO_TEST_CASE(a_lock_across_a_slide_changes_nothing_along_it) {
  for (const float damping : {0.0f, 0.3f, 40.0f}) {
    const auto slide = [&](AxisLock lock) {
      World world;
      world.add_body({.type = BodyType::fixed})
          .add_shape(Box{.size = {200, 2}}, {.material = {.friction = 0}});
      const Body wheel = world.add_body({.position = {0, 1.499f},
                                         .velocity = {3, 0},
                                         .angular_velocity = 9,
                                         .linear_damping = damping,
                                         .angular_damping = damping,
                                         .axis_lock = lock});
      wheel.add_shape(Circle{.radius = 0.5f});
      wheel.set_constant_force({2, 0});
      wheel.set_constant_torque(0.1f);
      for (int step = 0; step < 90; ++step) world.step();
      const Rotation turned = wheel.transform().rotation;
      CHECK_NEAR(turned.cos, Rotation::from_angle(wheel.angle()).cos, 2e-6f);
      CHECK_NEAR(turned.sin, Rotation::from_angle(wheel.angle()).sin, 2e-6f);
      return std::pair(wheel.position().x, wheel.angular_velocity());
    };
    CHECK_NEAR(slide(AxisLock::y).first, slide(AxisLock::none).first, 1e-5f);
    CHECK_NEAR(slide(AxisLock::y).second, slide(AxisLock::none).second, 1e-5f);
  }
}

BOOST_AUTO_TEST_CASE(a_snapshot_copies_hardly_more_for_the_bodies_that_sleep) {
  const auto copied = [](int sleepers) {
    Rig rig;
    rig.block({0, -1}, {60'000, 2});
    for (int i = 0; i < 100; ++i)
      rig.crate({-2.0f * static_cast<float>(i + 1), 0.5f}).set_allow_sleep(false);
    for (int i = 0; i < sleepers; ++i) rig.crate({2.0f * static_cast<float>(i), 0.5f});
    Snapshot snapshot;
    for (int step = 0; step < 60; ++step) {
      rig.world.step();
      rig.world.snapshot(snapshot);
    }
    BOOST_CHECK_EQUAL(rig.world.statistics().asleep, static_cast<std::size_t>(sleepers));
    return snapshot.bytes();
  };
  // Both fill a page of the tables that have a byte for each body.
  BOOST_CHECK_EQUAL(copied(12'500), copied(8500));
}

BOOST_AUTO_TEST_SUITE_END()
