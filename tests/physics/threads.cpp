#include <array>
#include <atomic>
#include <coroutine>
#include <cstdint>
#include <optional>
#include <thread>
#include <vector>

#include "test.hpp"

import rig;
import scenes;
using namespace rig;

BOOST_AUTO_TEST_SUITE(threads_tests)

namespace {

/// Runs every task on the caller's thread, last first.
class Backward final : public Executor {
 public:
  void run(int count, FunctionRef<void(int)> task) override {
    while (count-- > 0) task(count);
  }
};

std::uint64_t hash_after(const scenes::SpeedScene& scene, int threads, Simd simd,
                         Executor* executor = nullptr) {
  WorldDef def = scene.world;
  def.threads = threads;
  def.simd = simd;
  def.executor = executor;
  World world(def);
  scenes::JounceStage stage(world);
  const scenes::Director director = scene.build(stage, 0.4f);
  for (int step = 0; step < (scene.name == "junkyard" || scene.name == "rain" ? 110 : 45); ++step) {
    if (director) director(stage, step);
    stage.step();
  }
  BOOST_CHECK(world.statistics().contacts + world.statistics().joints > 0);
  return world.state_hash();
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_thread_count_and_instruction_set_gives_the_same_bits) {
  Backward backward;
  for (const scenes::SpeedScene& scene : scenes::standard_scenes()) {
    BOOST_TEST_CONTEXT(scene.name) {
      const std::uint64_t expected = hash_after(scene, 1, Simd::best);
      BOOST_CHECK_EQUAL(hash_after(scene, 2, Simd::best), expected);
      if (supported(Simd::avx512)) BOOST_CHECK_EQUAL(hash_after(scene, 1, Simd::avx2), expected);
      BOOST_CHECK_EQUAL(hash_after(scene, 3, Simd::portable, &backward), expected);
      BOOST_CHECK_EQUAL(
          hash_after(scene, 8, supported(Simd::sse2) ? Simd::sse2 : Simd::best, &backward),
          expected);
    }
  }
}

BOOST_AUTO_TEST_CASE(queries_are_safe_from_several_threads) {
  Rig rig;
  for (int i = 0; i < 500; ++i) rig.ball({2.0f * static_cast<float>(i), 0});
  for (int round = 0; round < 10; ++round) {
    rig.run(3);
    std::atomic<std::size_t> found = 0;
    std::vector<std::thread> threads(4);
    for (std::thread& thread : threads)
      thread = std::thread([&] { found += rig.world.overlap_aabb({{-1, -9}, {1000, 9}}).size(); });
    for (std::thread& thread : threads) thread.join();
    BOOST_CHECK_EQUAL(found, 2000U);
  }
}

BOOST_AUTO_TEST_CASE(batches_of_rays_from_several_threads_hit_what_single_rays_do) {
  const scenes::SpeedScene scene = scenes::standard_scenes()[3];
  World world({.threads = 2});
  scenes::JounceStage stage(world);
  scene.build(stage, 0.4f);
  Random random(1);
  const std::array<QueryFilter, 3> filters{
      {{}, {.skip_inside = true}, {.accept = [](Shape shape) { return shape.index() % 2 == 0; }}}};
  for (const std::size_t count : {0U, 1U, 17U, 400U}) {
    stage.run(10);
    std::vector<Ray> rays(count);
    for (Ray& ray : rays)
      ray = {{random.uniform(-6, 6), random.uniform(4, 16)}, random.direction()};
    std::array<std::vector<std::optional<QueryHit>>, filters.size()> hits;
    std::array<std::thread, filters.size()> threads;
    for (std::size_t i = 0; i < filters.size(); ++i) {
      hits[i].resize(count);
      threads[i] = std::thread([&, i] { world.raycast_batch(rays, hits[i], filters[i]); });
    }
    for (std::thread& thread : threads) thread.join();

    for (std::size_t i = 0; i < filters.size(); ++i) {
      for (std::size_t ray = 0; ray < count; ++ray) {
        const QueryHit single = world.raycast(rays[ray], filters[i]).value_or(QueryHit{});
        BOOST_REQUIRE(hits[i][ray].value_or(QueryHit{}).shape == single.shape);
        BOOST_REQUIRE_EQUAL(hits[i][ray].value_or(QueryHit{}).distance, single.distance);
        BOOST_REQUIRE(i > 0 || single.shape.valid());  // the drum is closed
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_batch_with_a_bad_ray_or_too_few_hits_is_refused_whole) {
  Rig rig;
  rig.floor();
  const std::array rays{Ray{{0, 1}, {0, -1}}, Ray{{0, 1}, {0, -1}, -1}};
  std::array<std::optional<QueryHit>, 2> hits;
  BOOST_CHECK_THROW(rig.world.raycast_batch(rays, hits), Error);
  BOOST_CHECK_THROW(rig.world.raycast_batch({rays.data(), 1}, hits), Error);
  BOOST_CHECK(!hits[0]);
}

BOOST_AUTO_TEST_CASE(sensors_report_alike_on_any_number_of_threads) {
  const auto visits = [](int threads) {
    World world({.threads = threads});
    scenes::JounceStage stage(world);
    scenes::standard_scenes()[3].build(stage, 0.6f);
    for (const float y : {1.0f, 3.0f, 5.0f})
      world.add_body({.type = BodyType::fixed, .position = {0, y}})
          .add_shape(Box{.size = {18, 1}}, {.sensor = true});
    std::vector<std::uint32_t> found;
    for (int step = 0; step < 60; ++step) {
      world.step();
      for (const SensorBegan& began : world.events<SensorBegan>())
        found.push_back(began.visitor.index());
    }
    return found;
  };
  BOOST_CHECK_GT(visits(1).size(), 1000U);
  BOOST_CHECK(visits(1) == visits(2));
}

BOOST_AUTO_TEST_CASE(worlds_on_different_threads_are_independent) {
  const auto play = [] {
    World world(scenes::playground_world());
    const scenes::Controls controls = scenes::add_controls(world);
    scenes::build_playground(world, controls);
    for (int step = 0; step < 10; ++step) {
      scenes::play_demo(controls, world.step_count());
      world.step();
    }
    return world.state_hash();
  };
  std::uint64_t theirs = 0;
  std::thread other([&] { theirs = play(); });
  const std::uint64_t ours = play();
  other.join();
  BOOST_CHECK_EQUAL(ours, theirs);
}

BOOST_AUTO_TEST_CASE(parallel_for_covers_each_index_once_even_from_within_itself) {
  for (const int threads : {1, 2, 5}) {
    for (const std::size_t count : {0u, 1u, 7u, 1000u}) {
      const World world({.threads = threads});
      std::vector<int> visits(count * 3);
      std::atomic<bool> too_long = false;
      world.parallel_for(count, 6, [&](std::size_t first, std::size_t last) {
        world.parallel_for(3 * (last - first), 2, [&](std::size_t from, std::size_t to) {
          if (last - first > 6 || to - from > 2) too_long = true;
          for (std::size_t i = from; i < to; ++i) ++visits[3 * first + i];
        });
      });
      BOOST_CHECK(!too_long);
      BOOST_CHECK(visits == std::vector<int>(count * 3, 1));
    }
  }
  BOOST_CHECK_THROW(World().parallel_for(1, 0, [](std::size_t, std::size_t) {}), Error);
}

BOOST_AUTO_TEST_SUITE_END()
