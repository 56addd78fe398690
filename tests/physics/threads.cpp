#include <atomic>
#include <coroutine>
#include <cstdint>
#include <thread>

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

BOOST_AUTO_TEST_SUITE_END()
