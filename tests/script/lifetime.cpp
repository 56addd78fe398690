#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <variant>

#include "test.hpp"

import rig;
using namespace rig;

BOOST_AUTO_TEST_SUITE(lifetime_tests)

namespace {

using namespace std::chrono_literals;

/// Notes its own destruction.
struct Witness {
  Witness(std::string& to, char letter) : log(to), mark(letter) {}
  Witness(const Witness&) = delete;
  Witness& operator=(const Witness&) = delete;
  ~Witness() { log += mark; }
  std::string& log;
  char mark;
};

template <std::size_t Alignment, std::size_t Size>
struct alignas(Alignment) Aligned : std::array<char, Size> {};

template <std::size_t Alignment, std::size_t Size>
Script<> note_misalignment(World&, std::uintptr_t* worst) {
  Aligned<Alignment, Size> local{};
  const char* volatile address = local.data();
  co_await next_step();
  *worst = std::max(*worst, reinterpret_cast<std::uintptr_t>(address) % Alignment);
  address = local.data();
}

Script<> sleeper(std::string& log, char mark) {
  const Witness witness(log, mark);
  co_await delay(1h);
  log += '!';
}

Script<int> twice(int value) { co_return 2 * value; }

Script<> descend(int depth, int& unwound) {
  const std::unique_ptr<int, void (*)(int*)> counter(&unwound, [](int* count) { ++*count; });
  if (depth == 0) co_return co_await delay(1h);
  if (depth % 1000 == 1) co_await race(descend(depth - 1, unwound));
  co_await descend(depth - 1, unwound);
}

Script<> thrower() {
  co_await next_step();
  throw std::runtime_error("out of cheese");
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_destroyed_owner_ends_its_scripts_and_tells_others) {
  IN_EVERY_FRAME(frame) {
    std::string log;
    Rig rig(frame);
    const Body floor = rig.floor();
    const Body n = rig.crate({0, 0.5f});
    const ScriptHandle<> own = start(n, [&](Body) { return sleeper(log, 'n'); });
    start(rig.world, [&](World&) -> Script<> { log += co_await own ? '?' : 'a'; });
    start(rig.world,
          [&](World&) -> Script<> { log += (co_await parted(floor)).other == n ? 'b' : '?'; });
    start(rig.world, [&](World&) -> Script<> {
      co_await destroyed(n);
      log += 'd';
    });
    rig.run(3);
    n.destroy();
    start(rig.crate({9, 9}), [&](Body) { return sleeper(log, 'x'); });  // takes n's index
    rig.run(1);
    BOOST_CHECK_EQUAL(log, "nabd");
  }
}

BOOST_AUTO_TEST_CASE(a_script_may_destroy_its_owner_or_cancel_itself) {
  std::string log;
  Rig rig;
  start(rig.crate({}), [&](Body me) -> Script<> {
    const Witness witness(log, 'w');
    me.destroy();
    log += '1';
    co_await twice(1);
    log += '!';
  });
  ScriptHandle<> self;
  self = start(rig.world, [&](World&) -> Script<> {
    const Witness witness(log, 'v');
    self.cancel();
    log += '2';
    co_await steps(0);
    log += '!';
  });
  rig.run(2);
  BOOST_CHECK_EQUAL(log, "1w2v");
  BOOST_CHECK(!self.running() && !self.finished());
}

BOOST_AUTO_TEST_CASE(a_destructor_may_start_a_script_as_the_world_ends) {
  const auto token = std::make_shared<int>();
  {
    World world;
    start(world, [&](World& home) -> Script<> {
      const auto restart = [&](World* w) { start(*w, [token](World&) -> Script<> { co_return; }); };
      const std::unique_ptr<World, decltype(restart)> guard(&home, restart);
      co_await delay(1h);
    });
    world.step();
  }
  BOOST_CHECK_EQUAL(token.use_count(), 1);
}

BOOST_AUTO_TEST_CASE(children_end_first_and_with_their_scope) {
  std::string log;
  World world;
  const auto parent = start(world, [&](World&) -> Script<> {
    {
      const Child<> brief = spawn(sleeper(log, 'b'));
      co_await next_step();
    }
    Child<int> sum = spawn(twice(4));
    log += static_cast<char>('0' + (co_await sum).value_or(0));
    const Child<> child = spawn(sleeper(log, 'c'));
    const Witness witness(log, 'p');
    co_await sleeper(log, 'n');
  });
  for (int i = 0; i < 3; ++i) world.step();
  parent.cancel();
  BOOST_CHECK_EQUAL(log, "b8cnp");
}

BOOST_AUTO_TEST_CASE(many_and_deep_children_need_no_stack) {
  World world;
  long total = 0;
  int unwound = 0;
  start(world, [&](World&) -> Script<> {
    for (int i = 0; i < 1'000'000; ++i) total += co_await twice(1);
  });
  const auto chain = start(world, [&](World&) { return descend(100'000, unwound); });
  world.step();
  chain.cancel();
  BOOST_CHECK_EQUAL(total, 2'000'000);
  BOOST_CHECK_EQUAL(unwound, 100'001);
}

BOOST_AUTO_TEST_CASE(a_loop_that_never_waits_is_stopped_with_its_line) {
  World world;
  const int line = __LINE__ + 2;
  start(world, [](World&) -> Script<> {
    for (;;) co_await until([] { return true; });
  });
  CHECK_REFUSED("lifetime.cpp:" + std::to_string(line), world.step());
  BOOST_CHECK(list_scripts(world).empty());
}

BOOST_AUTO_TEST_CASE(exceptions_reach_the_parent_and_then_the_step) {
  World world;
  int caught = 0;
  int ticks = 0;
  start(world, [&](World&) -> Script<> {
    for (int way = 0; way < 3; ++way) {
      try {
        if (way == 0) co_await thrower();
        if (way == 1) co_await race(delay(1h), thrower());
        const Child<> child = spawn(thrower());
        co_await delay(1h);
      } catch (const std::runtime_error&) {
        ++caught;
      }
    }
    co_await thrower();
  });
  start(world, [&](World&) -> Script<> {
    for (;; ++ticks) co_await next_step();
  });
  for (int i = 0; i < 4; ++i) world.step();
  const std::string report = message_of([&] { world.step(); });
  check_contains(report, "out of cheese");
  check_contains(report, "thrower");
  BOOST_CHECK_EQUAL(std::ranges::count(report, '\n'), 2);
  BOOST_CHECK(caught == 3 && ticks == 4);

  on_script_error(world, [&](const ScriptError& error) {
    CHECK_REFUSED("cheese", std::rethrow_exception(error.cause()));
    ++caught;
  });
  start(world, [](World&) { return thrower(); });
  for (int i = 0; i < 2; ++i) world.step();
  BOOST_CHECK_EQUAL(caught, 4);
}

BOOST_AUTO_TEST_CASE(start_copies_its_callable_and_arguments) {
  World world;
  std::string heard;
  start(
      world,
      [&heard, first = std::string(40, 'a')](World&, const std::string& second) -> Script<> {
        co_await next_step();
        heard = first + second;
      },
      std::string(40, 'b'));
  CHECK_REFUSED("lifetime.cpp", world.snapshot());
  for (int i = 0; i < 2; ++i) world.step();
  BOOST_CHECK_EQUAL(heard, std::string(40, 'a') + std::string(40, 'b'));
  BOOST_CHECK(!world.snapshot().empty());
  CHECK_REFUSED("start()", ScriptList<int>().push_back(1));
}

BOOST_AUTO_TEST_CASE(handles_give_results_and_slots_replace) {
  std::string log;
  World world;
  const ScriptHandle<int> sum = start(world, [](World&) { return twice(21); });
  ScriptSlot slot;
  slot.start(world, [&](World&) { return sleeper(log, '1'); });
  world.step();
  slot.start(world, [&](World&) -> Script<> { log += std::to_string((co_await sum).value_or(0)); });
  world.step();
  BOOST_CHECK_EQUAL(log, "142");
  BOOST_CHECK(sum.finished() && sum.result() == 42 && !slot.running());
}

BOOST_AUTO_TEST_CASE(results_are_kept_in_any_order_until_they_are_cancelled) {
  World world;
  Random random(1);
  std::vector<ScriptHandle<int>> handles;
  const auto count_to = [](World&, int value, int wait) -> Script<int> {
    co_await steps(wait);
    co_return value;
  };
  handles.reserve(100);
  for (int i = 0; i < 100; ++i) handles.push_back(start(world, count_to, i, random.integer(0, 9)));
  const auto large = start(world, [](World&) -> Script<Aabb> { co_return Aabb{{1, 2}, {3, 4}}; });
  for (int i = 0; i < 10; ++i) world.step();
  const Snapshot past = world.snapshot();
  for (int i = 0; i < 100; i += 3) handles[i].cancel();
  for (int i = 0; i < 100; ++i)
    BOOST_CHECK(handles[i].finished() &&
                handles[i].result() == (i % 3 == 0 ? std::nullopt : std::optional(i)));
  cancel_scripts(world);
  BOOST_CHECK(!handles[1].result() && !large.result());
  world.restore(past);
  BOOST_CHECK(handles[3].result() == 3 && large.result()->max.y == 4);
}

BOOST_AUTO_TEST_CASE(the_dump_shows_owner_stack_and_wait) {
  std::string log;
  World world;
  start(world.add_body({.name = "door"}),
        [&](Body me) -> Script<> { co_await race(sleeper(log, 's'), collision(me)); });
  world.step();
  const std::string dump = dump_scripts(world);
  for (const char* part :
       {"script of body \"door\" waits for its branches", "a timer (216000 steps left)",
        "a collision", "lifetime.cpp:", "sleeper"})
    check_contains(dump, part);
  BOOST_CHECK(dump.find("combinators") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(scripts_outside_rollback_are_left_alone) {
  World world;
  std::vector<std::uint64_t> heard;
  start_outside_rollback(world, [&heard, keep = std::string("anything")](World& home) -> Script<> {
    for (;; co_await next_step()) heard.push_back(home.step_count());
  });
  const Snapshot beginning = world.snapshot();
  for (int i = 0; i < 2; ++i) world.step();
  world.restore(beginning);
  for (int i = 0; i < 3; ++i) world.step();
  BOOST_CHECK((heard == std::vector<std::uint64_t>{1, 2, 3}));
  CHECK_REFUSED("another world", World().restore(beginning));
}

BOOST_AUTO_TEST_CASE(a_state_goes_stale_with_its_owner_for_all_but_the_owners_scripts) {
  struct Farewell {
    State<int> state;
    int* last;
    ~Farewell() { *last = ++*state; }
  };
  World world;
  const Body body = world.add_body({});
  const State<int> state = add_state(body, 1);
  int last = 0;
  start(body, [state, &last](Body me) -> Script<> {
    const Farewell farewell{state, &last};
    co_await next_step();
    me.destroy();
    ++*state;
    co_await next_step();
  });
  world.step();
  const Snapshot past = world.snapshot();
  body.destroy();
  BOOST_CHECK(!state.valid());
  BOOST_CHECK_THROW(*state = 9, Error);
  world.step();
  BOOST_CHECK_EQUAL(last, 2);
  world.restore(past);
  BOOST_CHECK_EQUAL(*state, 1);
  world.step();
  BOOST_CHECK(last == 3 && !state.valid());
}

BOOST_AUTO_TEST_CASE(locals_are_aligned_as_they_ask) {
  const std::array scripts{note_misalignment<16, 8>,     note_misalignment<16, 24>,
                           note_misalignment<32, 32>,    note_misalignment<32, 2000>,
                           note_misalignment<32, 100>,   note_misalignment<32, 1>,
                           note_misalignment<32, 70'000>};
  World world;
  Random random(1);
  std::uintptr_t worst = 0;
  for (int i = 0; i < 1000; ++i) {
    start(world, scripts[random.bits() % scripts.size()], &worst);
    if (random.chance(0.05f)) world.step();
  }
  BOOST_TEST(worst == 0U);
}

BOOST_AUTO_TEST_SUITE_END()
