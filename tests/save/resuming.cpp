// Scripts that go on from where they were, and what a load says when they cannot.
#include <any>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "files.hpp"
#include "test.hpp"

import rig;
using namespace rig;
using namespace std::chrono_literals;
using scripting::Loop;
using scripting::once;

BOOST_AUTO_TEST_SUITE(resuming_tests)

namespace {

using Count = State<int>;

template <class Result>
Result bomb(World&, Count count) {
  ++*count;
  co_await delay(10s);
  *count += 100;
}

Resumable<> moved_bomb(World&, Count count) {
  ++*count;
  co_await delay(10s);
  *count += 100;
}

Resumable<> quicker_bomb(World&, Count count) {
  ++*count;
  co_await delay(5s);
  *count += 100;
}

template <class Result>
Result longer_bomb(World&, Count count) {
  ++*count;
  *count += 10;
  co_await delay(10s);
}

Resumable<> dud(World&, Count count) {
  ++*count;
  co_return;
}

template <class T>
Resumable<> keeper(World&, Count count) {
  [[maybe_unused]] const T kept = once([&] { return T{}; });
  co_await delay(10s);
  *count += 100;
}

int outside = 0;

Resumable<> cannon(World& world, Count count) {
  int shots = 0;
  for (Loop loop(shots); loop.next(); ++shots) {
    const Body ball = once([&] {
      ++outside;
      return world.add_body({.velocity = {1, static_cast<float>(shots % 7)}});
    });
    ball.apply_force({1, 0});
    emit_effect(world, shots);
    emit(world, 1);
    const Count own = add_state(ball, shots);
    start(world, bomb<Resumable<>>, count);
    co_await timeout(collision(ball), 500ms);
    *count += *own % 2;
    ball.destroy();
  }
}

Resumable<> careless(World& world, Count count, int fault) {
  if (fault == 0) world.add_body({});
  if (fault == 1 && *count == 0) co_await steps(50);
  const int seen = fault == 2 ? (*count)++ : 0;
  if (fault == 3) {
    for (;;) co_await next_step();
  }
  std::optional<Inbox<int>> inbox;
  for (Loop loop; fault == 4 && loop.next(); co_await next_step())
    if (!inbox) inbox.emplace(received<int>(world));
  co_await steps(20);
  *count += seen;
}

Script<int> plain_callee(Count count) {
  ++*count;
  co_await steps(10);
  co_return 1000;
}

Resumable<> thrower() {
  co_await next_step();
  throw std::runtime_error("caught");
}

Resumable<> caller(World&, Count count) {
  int caught = 0;
  try {
    co_await thrower();
  } catch (const std::runtime_error&) {
    caught = 100;
  }
  const int given = co_await plain_callee(count);
  *count += caught + given;
}

struct Saved {
  template <class F, class... Args>
  explicit Saved(F script, Args... args) : types(types_with(script)) {
    world.add_body({});
    start(world, script, count, args...);
  }
  template <class F>
  static SaveTypes types_with(F script) {
    SaveTypes all;
    all.add_script("subject", script);
    all.add_script("bomb", bomb<Resumable<>>);
    return all;
  }
  Saved& run(int steps) {
    for (int i = 0; i < steps; ++i) world.step();
    return *this;
  }
  void reload() { load(world, save_bytes(world, types), types); }

  World world;
  Count count = add_state(world, 0);
  SaveTypes types;
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_script_resumes_if_it_asks_to_and_otherwise_restarts) {
  Saved resumed(bomb<Resumable<>>), restarted(bomb<Script<>>);
  for (int round = 0; round < 6; ++round) {
    resumed.run(300).reload();
    restarted.run(300).reload();
  }
  BOOST_CHECK_EQUAL(*resumed.count, 101);
  BOOST_CHECK_EQUAL(*restarted.count, 6);
}

BOOST_AUTO_TEST_CASE(nothing_that_it_did_is_done_twice) {
  Saved straight(cannon), loaded(cannon);
  std::size_t effects = 0;
  outside = 0;
  for (int step = 0; step < 700; ++step) {
    effects += take_effects<int>(loaded.run(1).world).size();
    loaded.reload();
    BOOST_REQUIRE_EQUAL(loaded.world.state_hash(), straight.run(1).world.state_hash());
  }
  BOOST_CHECK(effects == 24 && outside == 2 * 24 && *loaded.count == 24 + 400 + 11);
}

BOOST_AUTO_TEST_CASE(an_endless_loop_takes_no_more_room_after_an_hour) {
  Saved game(cannon);
  const std::size_t early = save_bytes(game.run(60 * 60).world, game.types).size();
  const std::size_t late = save_bytes(game.run(59 * 60 * 60).world, game.types).size();
  // Larger numbers take more bytes, and each script ever started takes a bit.
  const std::size_t started = 3 * 2 * 3600;
  BOOST_CHECK_LT(late, early + 300 + 2 * started / 8);
}

BOOST_AUTO_TEST_CASE(changed_code_is_named_and_fails_the_load_or_restarts) {
  const auto check = [](auto before, auto after, const std::string& words) {
    Saved game(before);
    const Bytes bytes = save_bytes(game.run(100).world, game.types);
    const SaveTypes types = Saved::types_with(after);
    const std::uint64_t hash = game.run(5).world.state_hash();
    if (words.empty()) {
      BOOST_CHECK(!try_load(game.world, bytes, types));
      return;
    }
    for (const std::string& part :
         {words, std::string("\"subject\" of the world"), std::string("resuming.cpp:")})
      CHECK_REFUSED(part, load(game.world, bytes, types));
    BOOST_CHECK_EQUAL(game.world.state_hash(), hash);

    std::vector<std::string> told;
    load(game.world, bytes, types,
         {scripting::IfChanged::restart, [&](const auto& script) { told.push_back(script.name); }});
    BOOST_CHECK(told == std::vector<std::string>{"subject"} && game.world.step_count() == 100);
    BOOST_CHECK_EQUAL(list_scripts(game.world).at(0).waiting_for, "its first step");
    BOOST_CHECK_LE(*game.count, 1);
  };
  check(bomb<Resumable<>>, moved_bomb, "");
  check(bomb<Script<>>, moved_bomb, "");
  check(bomb<Resumable<void, 1>>, longer_bomb<Resumable<void, 1>>, "");
  check(bomb<Resumable<>>, quicker_bomb, "awaits something else");
  check(bomb<Resumable<>>, longer_bomb<Resumable<>>, "another line");
  check(bomb<Resumable<>>, dud, "it ends before");
  check(bomb<Resumable<>>, bomb<Script<>>, "not Resumable");
  check(bomb<Resumable<void, 1>>, bomb<Resumable<void, 2>>, "version is 2, and was 1");
  check(keeper<Vec2>, keeper<Aabb>, "another type");
}

BOOST_AUTO_TEST_CASE(a_script_that_breaks_the_rules_is_named_before_a_file_is_written) {
  const auto refusal = [](int fault, int steps) {
    Saved game(careless, fault);
    game.run(steps);
    if (fault == 1) *game.count = 1;
    const std::uint64_t hash = game.world.state_hash();
    const std::optional<Error> error = try_save(game.world, "careless.save", game.types);
    BOOST_CHECK(game.world.state_hash() == hash && !std::filesystem::exists("careless.save"));
    return std::string(error.value().what());
  };
  check_contains(refusal(0, 5), "outside `once`");
  check_contains(refusal(1, 5), "needs `once`");
  check_contains(refusal(3, 10'001), "give its loop a Loop");
  check_contains(refusal(4, 5), "outlived the round");

  Saved reader(careless, 2);
  const std::uint64_t hash = reader.run(5).world.state_hash();
  check_contains(check_save(reader.world, reader.types).value().what(),
                 "State<int> of the world came out differently, 16 steps");
  BOOST_CHECK_EQUAL(reader.world.state_hash(), hash);
  Saved sound(cannon);
  BOOST_CHECK(!check_save(sound.run(45).world, sound.types));
  BOOST_CHECK(!check_save(sound.world, sound.types, 600));
  BOOST_CHECK(take_effects<int>(sound.world).empty());

  Saved endless(careless, 3);
  endless.run(10'001);
  load(endless.world, save_bytes(endless.world, endless.types, {.partial = true}), endless.types);
  BOOST_CHECK_EQUAL(list_scripts(endless.world).at(0).waiting_for, "its first step");
}

BOOST_AUTO_TEST_CASE(a_plain_callee_restarts_and_a_caught_exception_is_thrown_again) {
  Saved game(caller);
  game.run(5).reload();
  game.run(20);
  BOOST_CHECK_EQUAL(*game.count, 1102);
}

BOOST_AUTO_TEST_CASE(stock_scripts_resume_even_in_a_world_that_has_no_snapshots) {
  struct Stubborn final : Behavior {
    [[nodiscard]] bool saved() const override { return false; }
    std::optional<Error> snapshot(std::any&) const override { return Error("no snapshots"); }
  };
  Saved game(bomb<Resumable<>>);
  game.world.add_behavior<Stubborn>();
  start(add_character(game.world, {}), movement::knockback, Vec2{3, 4});
  std::string problems;
  load(
      game.world, save_bytes(game.run(5).world, game.types), game.types,
      {.on_restart = [&](const auto& script) { problems += script.name + ": " + script.problem; }});
  BOOST_CHECK_EQUAL(problems, "subject: no snapshots");
}

BOOST_AUTO_TEST_SUITE_END()
