#include <cstdint>
#include <functional>

#include "test.hpp"

import rig;
import scenes;
using namespace rig;

BOOST_AUTO_TEST_SUITE(scenes_tests)

namespace {

/// As a height to which the whole scene could be lifted.
double energy_of(const Results<Body>& bodies) {
  double total = 0;
  double weight = 0;
  for (const Body body : bodies) {
    const float spin = body.angular_velocity();
    total += body.mass() * (10 * body.position().y + length_squared(body.velocity()) / 2) +
             body.inertia() * spin * spin / 2;
    weight += 10 * body.mass();
  }
  return total / weight;
}

}  // namespace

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

BOOST_AUTO_TEST_CASE(strained_scenes_gain_no_energy_and_stacks_fall_asleep) {
  for (const scenes::Trial& trial : scenes::trials()) {
    const bool stack =
        trial.name.starts_with("heavy") || trial.name == "column" || trial.name == "pyramid";
    if (!stack && !trial.name.starts_with("chain")) continue;
    BOOST_TEST_CONTEXT(trial.name) {
      World world(trial.world());
      scenes::JounceStage stage(world);
      trial.build(stage, {});
      const Results<Body> bodies = world.bodies();
      for (const Body body : bodies) body.set_allow_sleep(true);
      // Rounding a sub-step's gravity into a fast link's velocity is worth up to 0.05% of its fall.
      const double most = energy_of(bodies) + (stack ? 0.002 : 0.015);
      for (int step = 0; step < 1200; ++step) {
        world.step();
        if (step % 10 == 0) BOOST_REQUIRE_LE(energy_of(bodies), most);
      }
      if (stack) BOOST_CHECK_EQUAL(world.statistics().awake, 0U);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_bridge_is_not_wound_up_by_loads_that_come_and_go) {
  const std::vector<scenes::Scene> all = scenes::catalog();
  World world;
  std::ranges::find(all, "bridge", &scenes::Scene::name)->build(world, scenes::add_controls(world));
  const Results<Body> bodies = world.bodies();
  double last = energy_of(bodies);
  // The peak of each two seconds, since the joints' springs hold some of it in between.
  for (int round = 0; round < 10; ++round) {
    double peak = 0;
    for (int step = 0; step < 120; ++step) {
      world.step();
      peak = std::max(peak, energy_of(bodies));
    }
    BOOST_TEST_MESSAGE("peak " << peak);
    BOOST_CHECK_LE(peak, last + 0.002);
    last = peak;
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

BOOST_AUTO_TEST_CASE(every_small_scene_saves_and_loads) {
  int exact = 0;
  for (const scenes::Scene& scene : scenes::catalog()) {
    if (scene.name == "parabola") break;
    BOOST_TEST_INFO_SCOPE(scene.name);
    World world(scene.world), copy(scene.world);
    // Filter functions are not in a save, so the copy gets its own.
    for (World* each : {&world, &copy}) scene.build(*each, scenes::add_controls(*each));
    for (int i = 0; i < 100; ++i) world.step();
    load(copy, save_bytes(world, {}, {.partial = true}));
    BOOST_CHECK_EQUAL(copy.statistics().pairs, world.statistics().pairs);
    if (!list_scripts(world).empty() || !unsavable(world).empty()) continue;
    for (int i = 0; i < 60; ++i) world.step(), copy.step();
    BOOST_CHECK_EQUAL(copy.state_hash(), world.state_hash());
    ++exact;
  }
  BOOST_CHECK_GT(exact, 10);
}

BOOST_AUTO_TEST_SUITE_END()
