// Making, finding and removing particles; sleep, events, scripts, rollback and saves.
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string_view>

#include "test.hpp"

import rig;
using namespace rig;
using namespace fluids;

#include "pool.hpp"

BOOST_AUTO_TEST_SUITE(fluid_handling)

namespace {

Script<> count_wettings(Body me, State<int> wettings) {
  for (;;) {
    co_await wetted(me);
    ++*wettings;
    co_await dried(me);
  }
}

/// A little of everything: two liquids, sand, an emitter on a cart, a drain, a float and a
/// character.
Fluid& build_mixture(World& world) {
  const Body ground = world.add_body({.type = BodyType::fixed});
  ground.add_chain({.points = {{-4, 5}, {-4, 0}, {1, 0}, {1.2f, 1}, {1.4f, 0}, {4, 0}, {4, 5}},
                    .one_sided = false});
  auto& fluid = world.add_behavior<Fluid>(FluidDef{.radius = 0.06f});
  fluid.fill(Box{{2, 1.5f}, {-3, 0.75f}});
  fluid.fill(Circle{0.5f, {-1, 2}},
             {.substance = {.density = 1, .viscosity = 0.05f, .surface_tension = 0.1f}});
  fluid.fill(Box{{1, 0.4f}, {3, 0.2f}}, {.substance = sand});
  const Body cart = world.add_body({.position = {-2, 3}, .angular_velocity = 2});
  fluid.set_watched(cart.add_shape(Box{{0.8f, 0.4f}}));
  fluid.add_emitter(
      {.position = {0.6f, 0}, .velocity = {2, 0}, .substance = sand, .lifetime = 1, .body = cart});
  fluid.set_drain(ground.add_shape(Box{{0.3f, 0.3f}, {0.5f, 0}}, {.sensor = true}));
  add_character(world, {.position = {0, 1}, .mass = 2});
  return fluid;
}

class Recorder final : public Renderer {
 public:
  [[nodiscard]] Camera camera() const override {
    return {.center = {1, 1}, .pixels_per_unit = 200};
  }
  void fill(std::span<const Vec2> polygon, Color) override {
    for (std::size_t i = 2; i < polygon.size(); ++i)
      area += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]) / 2;
    ++fills;
  }
  void stroke(std::span<const Vec2> points, bool, Color) override {
    outline += distance(points.front(), points.back());
  }
  void text(Vec2, std::string_view, Color) override {}

  float area = 0, outline = 0;
  int fills = 0;
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_lone_particle_falls_freely_and_ends_on_time) {
  IN_EVERY_FRAME(frame) {
    Pool pool(frame);
    const DropId id = pool.fluid.add({}, {.velocity = pool.to({3, 0}), .lifetime = 1});
    pool.pass(0.5f);
    CHECK_NEAR(pool.from(pool.fluid.drop(id).position).x, 1.5, 1e-4);
    CHECK_NEAR(pool.from(pool.fluid.drop(id).position).y, -1.25, 0.025);
    pool.pass(29.0f / 60);
    BOOST_CHECK(pool.fluid.valid(id));
    pool.world.step();
    BOOST_REQUIRE_EQUAL(pool.fluid.events().removed.size(), 1U);
    BOOST_CHECK(pool.fluid.events().removed[0].drop.id == id && !pool.fluid.valid(id));
    BOOST_CHECK(pool.fluid.add({}) != id);
  }
}

BOOST_AUTO_TEST_CASE(a_particle_that_falls_for_ever_is_removed) {
  Pool pool({}, 0.001f);
  pool.fluid.add({});
  pool.pass(5);
  BOOST_CHECK_EQUAL(pool.fluid.count(), 0U);
}

BOOST_AUTO_TEST_CASE(filling_leaves_out_shapes_particles_and_holes) {
  Pool pool;
  pool.block({1, 1}, {1, 1});
  CHECK_NEAR(pool.area_of(pool.fill({}, {3, 2})), 5, 0.2);
  BOOST_CHECK_EQUAL(pool.fill({}, {3, 2}), 0U);
  Outline frame{.points = {{10, 0}, {14, 0}, {14, 4}, {10, 4}}};
  frame.holes.push_back({{11, 1}, {13, 1}, {13, 3}, {11, 3}});
  CHECK_NEAR(pool.area_of(pool.fluid.fill_outline(frame)), 12, 0.3);
  CHECK_NEAR(pool.area_of(pool.fluid.remove_in(Box{{2, 4}, {11, 2}})), 6, 0.3);
  pool.fluid.clear();
  BOOST_CHECK(pool.fluid.count() == 0 && pool.fluid.drops().empty() && !pool.fluid.closest({}));
}

BOOST_AUTO_TEST_CASE(an_emitter_gives_its_width_times_its_speed_or_its_rate) {
  for (const float speed : {0.7f, 4.0f, 25.0f}) {
    Pool pool(frames[2], 0.05f, 0);
    const EmitterId id =
        pool.fluid.add_emitter({.velocity = pool.to({speed, 0}), .width = 0.4f * 64});
    pool.pass(2);
    CHECK_NEAR(pool.area_of(pool.fluid.count()) / (2 * 0.4f * speed), 1, 0.06);
    pool.fluid.clear();
    pool.fluid.set_emitter(id, {.velocity = pool.to({speed, 0}), .rate = 5});
    pool.pass(2);
    CHECK_NEAR(pool.fluid.count(), 10, 1);
  }
}

BOOST_AUTO_TEST_CASE(queries_agree_with_brute_force) {
  World world;
  Fluid& fluid = build_mixture(world);
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    for (int step = 0; step < 3; ++step) world.step();
    const Vec2 point = random.direction() * 3;
    fluid.add(point + random.direction());
    fluid.remove(fluid.drops()[random.integer(0, 99)].id);
    const Ray ray{point, random.direction(), random.uniform(0, 9)};
    const Convex region(Capsule{2, 0.6f, point, 1}), disc(Circle{0.12f / std::sqrt(3.0f)});
    std::size_t inside = 0;
    float nearest = unlimited, first = unlimited;
    for (const Drop& drop : fluid.drops()) {
      inside += contains(region, drop.position) ? 1 : 0;
      nearest = std::min(nearest, distance(point, drop.position));
      if (const auto hit = raycast(ray, disc, {drop.position}))
        first = std::min(first, hit->distance);
    }
    BOOST_CHECK_EQUAL(fluid.overlap(Capsule{2, 0.6f, point, 1}).size(), inside);
    BOOST_CHECK_EQUAL(distance(point, fluid.closest(point).value_or(Drop{}).position), nearest);
    CHECK_NEAR(fluid.raycast(ray).value_or(DropHit{.distance = unlimited}).distance, first, 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(a_sample_tells_inside_from_outside_and_a_blast_scatters) {
  Pool pool({}, 0.05f, 0);
  pool.fluid.fill(Box{{2, 2}}, {.substance = {.id = 7}, .velocity = {1, 0}});
  CHECK_NEAR(pool.fluid.sample({0.13f, 0.2f}).fullness, 1, 0.03);
  CHECK_NEAR(pool.fluid.sample({0, 1}).fullness, 0.5, 0.06);
  BOOST_CHECK(pool.fluid.sample({0, 1.3f}).fullness == 0 &&
              pool.fluid.sample({}).substance.id == 7);
  CHECK_NEAR(pool.fluid.sample({}).velocity.x, 1, 1e-5);
  pool.fluid.explode({.radius = 0.5f, .impulse_per_length = 8});
  CHECK_NEAR(pool.fluid.sample({0, 0.25f}).velocity.y, 4, 0.3);
  BOOST_CHECK_EQUAL(pool.fluid.sample({0, 0.8f}).velocity.y, 0);
}

BOOST_AUTO_TEST_CASE(each_particle_enters_and_leaves_a_sensor_once_and_none_jumps_a_drain) {
  for (const float speed : {2.0f, 60.0f}) {
    Pool pool({}, 0.05f, 0);
    const Body gate = pool.block({2, 0}, {0.05f, 9}, {.sensor = true});
    const Body sink = pool.block({3, 0}, {0.02f, 9}, {.sensor = true});
    pool.fluid.set_watched(gate.shapes()[0]);
    pool.fluid.set_drain(sink.shapes()[0]);
    const State<int> wettings = add_state(pool.world, 0);
    start(gate, count_wettings, wettings);
    const std::size_t count = pool.fluid.fill(Box{{0.2f, 0.8f}}, {.velocity = {speed, 0}});
    std::set<std::uint32_t> entered, exited;
    std::size_t drained = 0;
    for (int step = 0; step < 120; ++step) {
      pool.world.step();
      for (const DropEntered& e : pool.fluid.events().entered)
        BOOST_CHECK(entered.insert(e.drop.id.index).second);
      for (const DropExited& e : pool.fluid.events().exited)
        BOOST_CHECK(exited.insert(e.id.index).second);
      for (const DropRemoved& e : pool.fluid.events().removed) drained += e.body == sink ? 1 : 0;
    }
    BOOST_CHECK(entered.size() == count && exited == entered && drained == count);
    BOOST_CHECK_GE(*wettings, 1);
  }
}

BOOST_AUTO_TEST_CASE(a_shape_is_wet_while_a_substance_touches_it_asleep_or_not) {
  Pool pool;
  const Body tank = pool.tank(1);
  const State<int> wettings = add_state(pool.world, 0);
  start(tank, count_wettings, wettings);
  pool.fill({0, 0.3f}, {1, 0.7f});
  int wet = 0;
  const auto run = [&](int steps) {
    for (; steps > 0; --steps) {
      pool.world.step();
      wet += static_cast<int>(pool.fluid.events().wetted.size() - pool.fluid.events().dried.size());
    }
  };
  run(900);
  BOOST_CHECK(pool.fluid.statistics().awake == 0 && wet == 3);
  BOOST_CHECK_GE(pool.fluid.touching(tank.shapes()[0]).size(), 9U);
  pool.fluid.clear();
  run(1);
  BOOST_CHECK(wet == 0 && *wettings >= 1);
}

BOOST_AUTO_TEST_CASE(a_pool_sleeps_by_itself_and_wakes_for_every_cause) {
  const std::vector<std::function<void(Pool&, Body)>> causes{
      [](Pool&, Body tank) { tank.shapes()[0].destroy(); },
      [](Pool&, Body tank) { tank.teleport({0, -0.3f}); },
      [](Pool&, Body tank) { tank.shapes()[2].set_filter({.mask = 0}); },
      [](Pool& pool, Body) { pool.world.set_gravity({5, -10}); },
      [](Pool& pool, Body) {
        pool.world.add_behavior<Attractor>(AttractorDef{.position = {0, 3}});
      },
      [](Pool& pool, Body) { pool.ball({0.5f, 1}, 0.15f); },
      [](Pool& pool, Body) { pool.fluid.add({0.5f, 1}); },
      [](Pool& pool, Body) { pool.fluid.remove_in(Circle{0.2f, {0.5f, 0}}); },
      [](Pool& pool, Body) { pool.fluid.set_velocity(pool.fluid.drops()[0].id, {0, 1}); }};
  Pool pool;
  const Body tank = pool.tank(1, 2);
  pool.fill({}, {1, 0.4f});
  pool.block({5, -0.5f}, {4, 1});
  const std::size_t grains = pool.fill({4.7f, 0}, {5.3f, 0.3f}, sand);
  BOOST_REQUIRE(pool.settle(20));
  const Snapshot asleep = pool.world.snapshot();
  for (std::size_t cause = 0; cause < causes.size(); ++cause) {
    pool.world.restore(asleep);
    causes[cause](pool, tank);
    pool.pass(0.5f);
    BOOST_TEST_INFO("cause " << cause);
    BOOST_CHECK_EQUAL(pool.fluid.statistics().asleep, cause == 3 || cause == 4 ? 0 : grains);
  }
  pool.world.restore(asleep);
  pool.ball({2.5f, 1}, 0.1f);
  pool.pass(1);
  BOOST_CHECK_EQUAL(pool.fluid.statistics().awake, 0U);
}

BOOST_AUTO_TEST_CASE(a_float_sleeps_with_its_pool_and_follows_it_down) {
  Pool pool({}, 0.06f);
  const Body tank = pool.tank(1.6f);
  pool.fill({}, {1.6f, 1}, {.viscosity = 0.03f});
  const Body raft = pool.crate({0.8f, 1.2f}, {0.9f, 0.35f});
  BOOST_REQUIRE(pool.settle(40) && raft.sleeping());
  const Snapshot asleep = pool.world.snapshot();
  const Shape plug = tank.add_shape(Circle{0.07f, {0.1f, 0}}, {.sensor = true});
  pool.fluid.set_drain(plug);
  pool.pass(3);
  plug.destroy();
  pool.pass(3);
  BOOST_CHECK_LT(pool.area_of(pool.fluid.count()), 1.5f);
  CHECK_NEAR(raft.position().y, (pool.area_of(pool.fluid.count()) + raft.mass() / 2) / 1.6f, 0.06);
  for (const bool whole : {false, true}) {
    pool.world.restore(asleep);
    whole ? pool.world.remove_behavior(pool.fluid) : pool.fluid.clear();
    pool.pass(1);
    BOOST_CHECK_LT(raft.position().y, 0.2f);
  }
}

BOOST_AUTO_TEST_CASE(a_character_floats_sinks_and_parts_the_water_by_its_mass) {
  for (const float share : {0.5f, 3.0f}) {
    Pool pool({}, 0.07f);
    pool.tank(3);
    const float area = pool.area_of(pool.fill({}, {3, 1.8f}, {.density = 100}));
    const Character hero = add_character(
        pool.world, {.position = {1.5f, 2.6f}, .size = {0.8f, 1.2f}, .mass = share * 96});
    pool.pass(6);
    const float level = (area + 0.96f * std::min(share, 1.0f)) / 3;
    BOOST_TEST_INFO("share " << share);
    CHECK_NEAR(hero.position().y, share < 1 ? level : 0.6f, 0.2);
    BOOST_CHECK(pool.fluid.overlap(Box{{0.5f, 0.8f}, hero.position()}).empty());
  }
}

BOOST_AUTO_TEST_CASE(a_field_holds_an_ocean_to_a_planet_far_from_the_origin) {
  const PrecisePoint far{3e7, -2e7};
  World world({.gravity = {0, 0}});
  world.add_body({.type = BodyType::fixed, .origin = far}).add_shape(Circle{1});
  world.add_behavior<Attractor>(AttractorDef{.strength = 10, .order = 0, .origin = far});
  Fluid& fluid = world.add_behavior<Fluid>(FluidDef{.origin = far});
  fluid.fill(Box{{1.6f, 1.6f}, {0, 2}});
  for (int step = 0; step < 600; ++step) world.step();
  const float shore = std::sqrt(1 + static_cast<float>(fluid.count()) * fluid.drop_area() / pi);
  for (const Drop& drop : fluid.drops())
    BOOST_REQUIRE(length(drop.position) > 1 && length(drop.position) < shore + 0.1f);
}

BOOST_AUTO_TEST_CASE(threads_instruction_sets_rollback_and_saves_change_no_bit) {
  const auto hash_after = [](World& world, int steps) {
    for (; steps > 0; --steps) world.step();
    return world.state_hash();
  };
  World world;
  build_mixture(world).fill(Box{{7, 1.2f}, {0, 4}});
  const std::uint64_t early = hash_after(world, 25);
  for (const Simd simd : {Simd::portable, Simd::sse2, Simd::avx2, Simd::neon}) {
    if (!supported(simd)) continue;
    World other({.threads = 2, .simd = simd});
    build_mixture(other).fill(Box{{7, 1.2f}, {0, 4}});
    BOOST_CHECK_EQUAL(hash_after(other, 25), early);
  }
  Fluid& fluid = *world.find_behavior<Fluid>();
  fluid.remove_in(Box{{9, 3}, {0, 4}});
  for (const int wait : {0, 40, 200}) {
    hash_after(world, wait);
    fluid.add({0, 3});
    const Snapshot snapshot = world.snapshot();
    World loaded;
    load(loaded, save_bytes(world));
    BOOST_CHECK_EQUAL(loaded.state_hash(), world.state_hash());
    const std::uint64_t later = hash_after(world, 35);
    BOOST_CHECK_EQUAL(hash_after(loaded, 35), later);
    world.restore(snapshot);
    BOOST_CHECK_EQUAL(hash_after(world, 35), later);
  }
}

BOOST_AUTO_TEST_CASE(a_sleeping_pool_is_saved_asleep) {
  Pool pool;
  pool.tank(1);
  pool.fill({}, {1, 0.4f});
  BOOST_REQUIRE(pool.settle(20));
  World loaded;
  load(loaded, save_bytes(pool.world));
  for (World* world : {&pool.world, &loaded}) world->step();
  BOOST_CHECK_EQUAL(loaded.find_behavior<Fluid>()->statistics().awake, 0U);
  BOOST_CHECK_EQUAL(loaded.state_hash(), pool.world.state_hash());
}

BOOST_AUTO_TEST_CASE(a_liquid_is_drawn_as_its_area_with_an_outline) {
  Pool pool;
  const std::size_t count = pool.fill({}, {3, 2});
  Recorder recorder;
  draw(pool.world, recorder, {.palette = {.water = {0, 0, 255, 128}}});
  CHECK_NEAR(recorder.area, 6, 0.3);
  CHECK_NEAR(recorder.outline, 10, 1.5);
  BOOST_CHECK_LT(recorder.fills, static_cast<int>(count) / 2);
}

BOOST_AUTO_TEST_CASE(misuse_is_refused_and_changes_nothing) {
  Pool pool;
  Fluid& fluid = pool.fluid;
  const DropId gone = fluid.add({});
  fluid.remove(gone);
  const DropId id = fluid.add({});
  World other;
  const std::uint64_t before = pool.world.state_hash();
  CHECK_REFUSED("has been removed", fluid.drop(gone));
  CHECK_REFUSED("position", fluid.add({not_a_number, 0}));
  CHECK_REFUSED("origin", fluid.add({1e5f, 0}));
  CHECK_REFUSED("density", fluid.set_substance(id, {.density = 0}));
  CHECK_REFUSED("lifetime", fluid.fill(Box{{1, 1}}, {.lifetime = 0}));
  CHECK_REFUSED("four million", fluid.fill(Box{{900, 900}}));
  CHECK_REFUSED("radius", fluid.fill(Circle{}));
  CHECK_REFUSED("a velocity or a rate", fluid.add_emitter({}));
  CHECK_REFUSED("another world", fluid.add_emitter({.rate = 1, .body = other.add_body({})}));
  CHECK_REFUSED("has ended", fluid.remove(EmitterId{}));
  CHECK_REFUSED("shape", fluid.set_drain({}));
  CHECK_REFUSED("cannot change", fluid.set_settings({.radius = 1}));
  CHECK_REFUSED("compression", other.add_behavior<Fluid>(FluidDef{.compression = 0}));
  BOOST_CHECK_EQUAL(pool.world.state_hash(), before);
  for (std::uint32_t kind = 1; kind < 256; ++kind) fluid.add({}, {.substance = {.id = kind}});
  CHECK_REFUSED("256 substances", fluid.add({}, {.substance = sand}));
  fluid.remove(id);
  BOOST_CHECK(fluid.drop(fluid.add({}, {.substance = sand})).substance == sand);
}

BOOST_AUTO_TEST_SUITE_END()
