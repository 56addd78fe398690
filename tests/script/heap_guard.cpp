// Scripts that hold heap memory, in a program that links jounce::heap_guard.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "test.hpp"

import chaos;
import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(heap_guard_tests)

namespace {

template <class T>
void use(const T& value) {
  static const void* volatile seen = nullptr;
  seen = static_cast<const void*>(&value);
  BOOST_REQUIRE(seen != nullptr);
}

constexpr int hoarding_line = __LINE__ + 5;
template <class Make>
Script<> hoard(Body, Make make) {
  co_await steps(2);
  const auto held = make();
  co_await steps(2);
  use(held);
}

template <class Make>
void check_is_caught(Make make) {
  World world;
  for (int i = 0; i < 3; ++i) start(world, [](World&) -> Script<> { co_await steps(99); });
  start(world.add_body({.name = "miser"}), hoard<Make>, make);
  Snapshot snapshot;
  for (int step = 1; step <= 6; ++step) {
    world.step();
    const std::string refusal = message_of([&] { world.snapshot(snapshot); });
    BOOST_CHECK_EQUAL(refusal.empty(), step < 3 || step > 4);
    if (refusal.empty()) continue;
    for (const std::string& words : {std::string("body \"miser\""), std::string("hoard"),
                                     "heap_guard.cpp:" + std::to_string(hoarding_line)})
      check_contains(refusal, words);
    BOOST_CHECK_EQUAL(snapshot.step_count(), 2U);
  }
}

Script<> take(std::string text) {
  co_await next_step();
  use(text);
}

/// Its temporaries leave their addresses in its frame, and the log soon gets blocks of their sizes.
Script<> tidy(World& world, std::vector<std::unique_ptr<std::vector<int>>>* log, int period) {
  for (Random random(7);; co_await next_step()) {
    if (static_cast<int>(world.step_count()) % period == 0) {
      const std::vector<int> numbers(static_cast<std::size_t>(random.integer(1, 6)));
      const std::string text(23, 'x');
      use(numbers), use(text);
    } else {
      log->push_back(std::make_unique<std::vector<int>>(random.integer(1, 6)));
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_snapshot_fails_for_as_long_as_a_script_holds_heap_memory) {
  check_is_caught([] { return std::vector<int>(1); });
  check_is_caught([] { return std::vector<char>(1 << 20); });
  check_is_caught([] { return std::string(40, 's'); });
  check_is_caught([] { return std::map<int, int>{{1, 2}}; });
  check_is_caught([] { return std::make_shared<int>(3); });
  check_is_caught(
      [] { return std::function<char()>([text = std::string("a")] { return text[0]; }); });
}

BOOST_AUTO_TEST_CASE(so_it_does_for_an_argument_of_a_call_or_of_a_child) {
  for (const int way : {0, 1, 2}) {
    World world;
    start(world, [way](World&) -> Script<> {
      Script<> later = take(std::string(40, 's'));
      if (way == 0)
        co_await std::move(later);
      else if (way == 1)
        co_await race(std::move(later), steps(5));
      else
        co_await next_step();
    });
    world.step();
    CHECK_REFUSED("keeps heap memory", world.snapshot());
    world.step();
    BOOST_CHECK(!world.snapshot().empty());
  }
}

BOOST_AUTO_TEST_CASE(memory_that_is_freed_or_is_anothers_is_no_fault) {
  std::vector<std::unique_ptr<std::vector<int>>> log;
  World world;
  for (const int period : {1, 2, 7, 50}) start(world, tidy, &log, period);
  start(world, [](World& home) -> Script<> {
    const Outline outline{{}, {{{1, 2}}}};
    const Options options{{"label", std::string(50, 'x')}};
    const Subscription subscription = home.on<Stepped>([](const Stepped&) {});
    const scripting::Vector<int> numbers(99, 1);
    co_await steps(9999);
    use(outline), use(options), use(numbers);
  });
  start_outside_rollback(world, [](World&) { return take(std::string(40, 's')); });
  Random random(1);
  std::vector<Snapshot> held(4, world.snapshot());
  for (int turn = 0; turn < 3000; ++turn) {
    world.step();
    if (turn < 1000 || turn > 2500) world.snapshot(held[random.integer(0, 3)]);
    if (random.chance(0.05f)) world.restore(held[random.integer(0, 3)]);
    if (random.chance(0.01f)) log.clear();
  }
  BOOST_CHECK(!check_step(world));
}

BOOST_AUTO_TEST_CASE(what_a_script_gives_away_or_borrows_is_no_fault_but_what_it_shares_is) {
  struct Stop {
    Body body;
    ~Stop() { body.destroy(); }
  };
  std::vector<std::string> log;
  std::map<int, std::shared_ptr<int>> shared;
  World world;
  const Body body = world.add_body({});
  start(world, [&](World&) -> Script<> {
    const Stop stop{body};
    for (int round = 0; round < 9; ++round) {
      log.push_back(std::to_string(round) + std::string(30, 'x'));
      const char* const borrowed = log.back().data();
      const auto entry = shared.emplace(round, std::make_shared<int>(round)).first;
      co_await next_step();
      use(borrowed), use(entry);
    }
    const auto kept = shared[9] = std::make_shared<int>(9);
    co_await next_step();
    use(kept);
  });
  for (int step = 0; step < 9; ++step) {
    world.step();
    const std::uint64_t hash = world.state_hash();
    BOOST_CHECK(!world.snapshot().empty() && world.state_hash() == hash && body.valid());
  }
  world.step();
  CHECK_REFUSED("keeps heap memory", world.snapshot());
  world.step();
  BOOST_CHECK(log.size() == 9 && shared.at(9).use_count() == 1 && !body.valid());
}

BOOST_AUTO_TEST_CASE(random_use_of_the_engine_is_no_fault) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    World world;
    chaos::set_up(world);
    Snapshot snapshot;
    for (int step = 0; step < 150; ++step) {
      start(world, [=](World& home) -> Script<> {
        chaos::make_calls(home, seed, true);
        co_await steps(3);
      });
      chaos::step(world);
      BOOST_REQUIRE_EQUAL(message_of([&] { world.snapshot(snapshot); }), "");
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
