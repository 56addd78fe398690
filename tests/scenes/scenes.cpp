#include <cstdint>
#include <functional>

#include "test.hpp"

import rig;
import scenes;
using namespace rig;

BOOST_AUTO_TEST_SUITE(scenes_tests)

BOOST_AUTO_TEST_CASE(every_trial_is_within_its_limit) {
  for (const scenes::Trial& trial : scenes::trials()) {
    World world(trial.world());
    scenes::JounceStage stage(world);
    BOOST_TEST_INFO(trial.name);
    BOOST_CHECK_LE(trial.build(stage, {})(), trial.must);
  }
}

BOOST_AUTO_TEST_CASE(so_are_other_sizes_shapes_counts_gravities_and_units) {
  Random random(1);
  for (const scenes::Trial& trial : scenes::trials()) {
    for (int i = 0; i < 4; ++i) {
      const scenes::Variation v{random.uniform(0.5f, 3), random.uniform(0.5f, 3),
                                random.uniform(0.2f, trial.name == "pyramid" ? 0.4f : 1),
                                i % 2 == 0 ? 1.0f : 50.0f, i >= 2};
      World world(trial.world(v));
      scenes::JounceStage stage(world);
      BOOST_TEST_INFO(trial.name << ": size " << v.size << ", gravity " << v.gravity << ", extent "
                                 << v.extent << ", case " << i);
      BOOST_CHECK_LE(trial.build(stage, v)(), trial.must);
    }
  }
}

// The scenes cover every feature, so this is also the broadest test of rollback.
BOOST_AUTO_TEST_CASE(every_small_scene_runs_and_rolls_back) {
  for (const scenes::Scene& scene : scenes::catalog()) {
    if (scene.name == "parabola") break;  // the measured scenes follow
    BOOST_TEST_CONTEXT(scene.name) {
      World world(scene.world);
      const scenes::Controls controls = scenes::add_controls(world);
      scene.build(world, controls);
      const auto step = [&] {
        scenes::play_demo(controls, world.step_count());
        world.step();
        BOOST_REQUIRE(world.events<BodyFailed>().empty());
        return world.state_hash() + world.events().size();
      };
      std::vector<Snapshot> snapshots;
      std::vector<std::uint64_t> hashes;
      for (int i = 0; i < 240; ++i) {
        if (i % 60 == 0) snapshots.push_back(world.snapshot());
        hashes.push_back(step());
      }
      for (const int i : {2, 0, 3, 1}) {
        world.restore(snapshots[i]);
        for (int k = 60 * i; k < 60 * i + 60; ++k) BOOST_REQUIRE_EQUAL(step(), hashes[k]);
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
