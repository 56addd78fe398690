// Worlds that are saved and loaded at every step go on as those that are not.
#include <array>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <set>
#include <tuple>
#include <utility>
#include <variant>

#include "files.hpp"
#include "test.hpp"

import rig;
#include "athletes.hpp"
#include "wanderers.hpp"
using namespace rig;

BOOST_AUTO_TEST_SUITE(every_step_tests)

namespace {

/// `before_step` is called on each. The copy also rolls back now and then.
void check_goes_on(World& original, const SaveTypes& types, int steps,
                   FunctionRef<void(World&)> before_step) {
  World copy;
  load(copy, save_bytes(original, types), types);
  const LoadOptions options{.on_restart = [](const auto& script) { BOOST_ERROR(script.problem); }};
  for (int step = 0; step < steps; ++step) {
    BOOST_TEST_INFO_SCOPE("step " << step);
    for (World* world : {&original, &copy}) before_step(*world);
    const Bytes bytes = save_bytes(copy, types);
    load(copy, bytes, types, options);
    BOOST_REQUIRE_EQUAL(copy.state_hash(), original.state_hash());
    BOOST_REQUIRE(save_bytes(copy, types) == bytes);
    if (step % 5 == 0) {
      const Snapshot loaded = copy.snapshot();
      for (int ahead = 0; ahead < 3; ++ahead) copy.step();
      copy.restore(loaded);
    }
    for (World* world : {&original, &copy}) world->step();
    BOOST_REQUIRE_EQUAL(copy.state_hash(), original.state_hash());
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(made_up_scripts_resume) {
  const SaveTypes types = wanderers::types();
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    World world;
    check_goes_on(world, types, 200, [&](World& one) { wanderers::meddle(one, seed); });
  }
}

BOOST_AUTO_TEST_CASE(every_stock_script_resumes_in_every_pose) {
  const SaveTypes types;
  std::set<movement::Pose> poses;
  std::set<std::string> deeds;
  constexpr auto all_poses = static_cast<std::size_t>(movement::Pose::custom);
  // Which seeds reach the rarer poses changes with the last bits of the simulation.
  const auto seen_all = [&] { return poses.size() == all_poses && deeds.size() == 4; };
  for (std::uint64_t seed = 1; seed <= 4 || (seed <= 24 && !seen_all()); ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    World world;
    athletes::build(world);
    check_goes_on(world, types, 400, [&](World& one) {
      athletes::steer(one, seed);
      for (const Body hero : one.bodies_tagged("hero")) {
        const movement::Status status = *movement::status(hero);
        poses.insert(status.animation.pose);
        if (status.kicking) deeds.insert("kick");
        if (status.crouching) deeds.insert("crouch");
        if (status.load.valid()) deeds.insert("carry");
        if (status.stopped) deeds.insert("stop");
      }
    });
  }
  BOOST_CHECK_EQUAL(poses.size(), all_poses);
  BOOST_CHECK_EQUAL(deeds.size(), 4U);
}

BOOST_AUTO_TEST_CASE(a_jump_that_is_let_go_after_a_load_is_cut_short) {
  IN_EVERY_FRAME(frame) {
    std::array<float, 2> heights{};
    for (const bool reloads : {false, true}) {
      Rig rig(frame, 30);
      rig.floor();
      const Character hero = add_character(rig.world, {.position = rig.to({0, 0.9f})});
      const Button button = add_button(rig.world);
      start(hero, movement::jump, button);
      rig.run(20);
      const float ground = rig.position(hero.body()).y;
      button.set(true);
      rig.run(5);
      if (reloads) load(rig.world, save_bytes(rig.world));
      button.set(false);
      for (int step = 0; step < 40; ++step, rig.run(1))
        heights[reloads] = std::max(heights[reloads], rig.position(hero.body()).y - ground);
    }
    BOOST_CHECK_EQUAL(heights[0], heights[1]);
    CHECK_NEAR(heights[1], 1.31, 0.01);
  }
}

BOOST_AUTO_TEST_SUITE_END()
