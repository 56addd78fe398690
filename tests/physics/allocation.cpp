#include <chrono>
#include <coroutine>

#include "allocations.hpp"
#include "test.hpp"

import rig;
import scenes;
using namespace rig;

BOOST_AUTO_TEST_SUITE(allocation_tests)

namespace {

Script<> busy(Body me) {
  for (Inbox hits(hit(me));;) co_await race(hits.next(), delay(std::chrono::milliseconds(50)));
}

Script<> brief(World&) { co_await next_step(); }

}  // namespace

// Running the same steps twice shows that nothing is allocated that was not needed before.
BOOST_AUTO_TEST_CASE(a_warm_step_allocates_nothing) {
  for (const scenes::SpeedScene& scene : scenes::standard_scenes()) {
    for (const int threads : {1, 2}) {
      WorldDef def = scene.world;
      def.threads = threads;
      World world(def);
      scenes::JounceStage stage(world);
      if (const scenes::Director director = scene.build(stage, 0.3f)) director(stage, 0);
      start(world.bodies()[2], busy);
      const Snapshot beginning = world.snapshot();
      std::size_t allocated = 0;
      for (int pass = 0; pass < 3; ++pass) {
        world.restore(beginning);
        const std::size_t before = allocation_count();
        for (int step = 0; step < 120; ++step) {
          start(world, brief);
          world.step();
        }
        allocated = allocation_count() - before;
      }
      BOOST_TEST_INFO(scene.name << " on " << threads);
      BOOST_CHECK_EQUAL(allocated, 0U);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_warm_snapshot_allocates_nothing) {
  World world(scenes::playground_world());
  scenes::build_playground(world, scenes::add_controls(world));
  Snapshot snapshot;
  std::size_t allocated = 0;
  for (int pass = 0; pass < 8; ++pass) {
    const std::size_t before = allocation_count();
    world.snapshot(snapshot);
    world.restore(snapshot);
    allocated = allocation_count() - before;
    world.step();
  }
  BOOST_CHECK_EQUAL(allocated, 0U);
}

BOOST_AUTO_TEST_SUITE_END()
