#include <memory>
#include <stdexcept>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(behaviors_tests)

BOOST_AUTO_TEST_CASE(behaviors_run_by_phase_then_priority_then_age) {
  World world;
  std::string log;
  const auto add = [&](char letter, Phase phase, int priority) -> Behavior& {
    return world.add_behavior(phase, [&log, letter](World&) { log += letter; },
                              {.priority = priority});
  };
  add('z', Phase::after_step, 9);
  Behavior& a = add('a', Phase::before_solve, 0);
  add('b', Phase::before_solve, 0);
  add('c', Phase::before_solve, 5);
  add('f', Phase::apply_forces, -5);
  const auto order = [&] {
    log.clear();
    world.step();
    return log;
  };
  BOOST_CHECK_EQUAL(order(), "fcabz");
  const Snapshot past = world.snapshot();
  a.set_priority(6);
  add('n', Phase::before_step, 0);
  BOOST_CHECK_EQUAL(order(), "nfacbz");
  world.remove_behavior(a);
  BOOST_CHECK_EQUAL(order(), "nfcbz");
  world.restore(past);
  BOOST_CHECK_EQUAL(order(), "fcabz");
  BOOST_CHECK_EQUAL(a.priority(), 0);
}

BOOST_AUTO_TEST_CASE(a_hook_may_add_and_remove_behaviors_itself_included) {
  World world;
  int runs = 0;
  Behavior* self = nullptr;
  self = &world.add_behavior(Phase::before_step, [&](World& w) {
    w.remove_behavior(*self);
    w.add_behavior(Phase::after_solve, [&](World&) { ++runs; });
  });
  world.step();
  world.step();
  BOOST_CHECK_EQUAL(runs, 2);
  BOOST_CHECK_EQUAL(world.behaviors().size(), 1U);
}

BOOST_AUTO_TEST_CASE(a_mutable_lambda_rolls_back_or_says_that_it_cannot) {
  World world;
  int seen = 0;
  world.add_behavior(Phase::before_step, [&seen, count = 0](World&) mutable { seen = ++count; });
  world.step();
  const Snapshot past = world.snapshot();
  world.step();
  world.restore(past);
  world.step();
  BOOST_CHECK_EQUAL(seen, 2);
  world.add_behavior(Phase::before_step,
                     [n = std::make_unique<int>()](World&) mutable { n.reset(); },
                     {.name = "hoarder"});
  CHECK_REFUSED("hoarder", world.snapshot());
}

BOOST_AUTO_TEST_CASE(a_behavior_that_throws_changes_nothing_else) {
  Rig calm, troubled;
  for (Rig* rig : {&calm, &troubled}) {
    rig->floor();
    for (const float y : {0.5f, 1.6f, 2.7f}) rig->crate({y / 9, y});
  }
  for (int phase = 0; phase <= static_cast<int>(Phase::after_step); ++phase)
    troubled.world.add_behavior(static_cast<Phase>(phase),
                                [](World&) { throw std::runtime_error("oops"); });
  for (int i = 0; i < 60; ++i) {
    calm.world.step();
    CHECK_REFUSED("oops", troubled.world.step());
  }
  BOOST_CHECK_EQUAL(calm.world.state_hash(), troubled.world.state_hash());
}

BOOST_AUTO_TEST_CASE(behaviors_see_each_phase_and_may_throw) {
  struct Recorder final : Behavior {
    std::string phases;
    void before_step(World&) override { phases += '1'; }
    void apply_forces(World&) override { throw std::runtime_error("oops"); }
    void contacts_found(World& world) override {
      phases += world.contacts().size() == 1 ? '3' : '?';
    }
    void before_solve(World& world) override { world.bodies()[1].destroy(); }
    void after_solve(World&) override { phases += '5'; }
    void after_step(World&) override { phases += '6'; }
  };
  Rig rig;
  rig.floor();
  rig.crate({0, 0.5f});
  auto& recorder = rig.world.add_behavior<Recorder>();
  CHECK_REFUSED("oops", rig.world.step());
  BOOST_CHECK_EQUAL(recorder.phases, "1356");
  rig.world.remove_behavior(recorder);
  rig.run(1);
  BOOST_CHECK(rig.world.find_behavior<Recorder>() == nullptr);
}

BOOST_AUTO_TEST_SUITE_END()
