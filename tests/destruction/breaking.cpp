// Bodies that shatter, and all of destruction among scripts, snapshots and saves.
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "../save/files.hpp"
#include "test.hpp"
import rig;
#include "totals.hpp"

using namespace rig;
using namespace destruction;
using namespace std::chrono_literals;

BOOST_AUTO_TEST_SUITE(breaking_tests)

namespace {

/// Steps until something shatters, and gives all that did so in that step.
std::vector<Shattered> run_until_broken(World& world, int most_steps) {
  for (int i = 0; i < most_steps; ++i) {
    world.step();
    const auto now = events<Shattered>(world);
    if (!now.empty()) return {now.begin(), now.end()};
  }
  return {};
}

Body throw_ball(Rig& rig, Vec2 from, float mass, float speed) {
  const Body ball = rig.ball(from, 0.25f);
  ball.set_mass(mass);
  ball.set_velocity(rig.to({speed, 0}));
  return ball;
}

Resumable<> gunner(World& world, State<Random> random) {
  for (scripting::Loop loop; loop.next();) {
    co_await delay(150ms);
    scripting::once([&] {
      const Vec2 at{random->uniform(-8, 8), 0};
      random->chance(0.7f) ? static_cast<void>(carve(world, Circle{1, at}))
                           : static_cast<void>(fill(*world.find_body("ground"), Circle{0.7f, at}));
      const Body crate = world.add_body({.position = at + Vec2{1, 3}, .velocity = {0, -9}});
      crate.add_shape(Box{.size = {1, 1}});
      make_breakable(crate, {.impulse = 4, .pieces = 3, .generations = 2});
      slice(world, {at.x, -1}, {at.x + 1, 9});
    });
  }
}

Resumable<> counter(World& world, State<int> count) {
  Inbox breaks(shattered(world));
  for (scripting::Loop loop; loop.next();) {
    const Shattered event = co_await breaks.next();
    *count += event.pieces;
  }
}

SaveTypes range_types() {
  SaveTypes types;
  types.add_script("gunner", gunner);
  types.add_script("counter", counter);
  return types;
}

State<int> build_range(World& world) {
  world.add_body({.type = BodyType::fixed, .name = "ground"}).add_shape(Box{{40, 20}, {0, -10}});
  add_character(world, {.position = {0, 1}});
  const State<int> count = add_state(world, 0);
  start(world, gunner, add_state(world, Random(3)));
  start(world, counter, count);
  return count;
}

}  // namespace

// At every phase of the step, at which the blow may fall on two steps, and on a seam.
BOOST_AUTO_TEST_CASE(a_pane_breaks_above_its_impulse_and_takes_just_that) {
  Random random(1);
  for (int i = 0; i < 900; ++i) {
    Rig rig(frames[i % 3], 0, std::array{60.0f, 30.0f, 240.0f}[i / 3 % 3]);
    const float speed = std::array{0.5f, 3.0f, 12.0f, 60.0f, 300.0f}[random.integer(0, 4)];
    const float mass = std::array{0.01f, 1.0f, 6000.0f}[random.integer(0, 2)];
    const float excess = std::array{0.9f, 1.1f, 1.9f, 10.0f}[random.integer(0, 3)];
    const bool seam = random.chance(0.5f);
    BOOST_TEST_INFO_SCOPE("case " << i << ": " << speed << " m/s, " << mass << " kg, " << excess
                                  << " times, seam " << seam);
    const Body pane = rig.block({0, seam ? 1.0f : 0.0f}, {0.1f, 2});
    if (seam) pane.add_shape(Box{rig.box({0.1f, 2}).size, rig.to({0, -2})});
    const float impulse = mass * speed * rig.frame.unit / excess;
    make_breakable(pane, {.impulse = impulse});
    const float lead = speed * rig.world.step_time() * random.uniform(2, 3);
    const Body ball = throw_ball(rig, {-0.33f - lead, 0}, mass, speed);
    const std::vector broken = run_until_broken(rig.world, 40);
    BOOST_CHECK_EQUAL(broken.size(), excess > 1 ? 1U : 0U);
    if (broken.empty()) continue;
    CHECK_NEAR(rig.velocity(ball).x / speed, 1 - 1 / excess, 0.01);
    const Shattered event = broken[0];
    BOOST_CHECK(event.body == pane && event.other == ball && event.pieces == 8);
    CHECK_NEAR(event.speed / rig.frame.unit / speed, 1, 0.01);
    CHECK_NEAR(rig.from(event.normal).x * rig.frame.unit, 1, 0.01);
    CHECK_NEAR(rig.from(event.point).y, 0, 0.05);
    BOOST_CHECK(pane.type() == BodyType::dynamic && !breakable(pane));
    BOOST_CHECK_EQUAL(pane.shapes()[0].max_impulse(), unlimited);
  }
}

// With no bounce, the blow would be the speed times the reduced mass.
BOOST_AUTO_TEST_CASE(a_free_crate_breaks_by_the_reduced_mass_and_momentum_is_kept) {
  Random random(2);
  for (int i = 0; i < 150; ++i) {
    Rig rig(frames[0], 0);
    const float mass = std::array{0.2f, 1.0f, 30.0f}[i % 3];
    const float speed = random.uniform(2, 80);
    const float excess = std::array{0.9f, 1.1f, 5.0f}[i / 3 % 3];
    BOOST_TEST_INFO_SCOPE("case " << i << ": " << speed << " m/s, " << mass << " kg, " << excess
                                  << " times");
    const float impulse = speed * mass / (mass + 1) / excess;
    make_breakable(rig.crate({}), {.impulse = impulse});
    const Body ball = throw_ball(rig, {-random.uniform(1, 3), 0}, mass, speed);
    const Totals before(rig.world.bodies());
    const bool broke = !run_until_broken(rig.world, 90).empty();
    BOOST_CHECK_EQUAL(broke, excess > 1);
    if (broke) CHECK_NEAR((speed - ball.velocity().x) * mass / impulse, 1, 0.02);
    rig.run(10);
    const Totals after(rig.world.bodies());
    CHECK_NEAR(after.momentum.x / before.momentum.x, 1, 1e-3);
    BOOST_CHECK_LT(after.energy, before.energy * 1.001);
  }
}

BOOST_AUTO_TEST_CASE(a_load_does_not_add_up_but_one_that_is_too_great_crushes) {
  for (const float share : {0.1f, 0.45f, 1.1f}) {
    for (const BodyType type : {BodyType::fixed, BodyType::dynamic}) {
      BOOST_TEST_INFO_SCOPE(share << " of what it bears, type " << static_cast<int>(type));
      Rig rig;
      rig.floor();
      make_breakable(rig.add(type, {0, 0.5f}, Box{.size = {1, 1}}), {.impulse = 5});
      const Body load = rig.crate({0, 1.5f});
      load.set_mass(share * 5 * 60 / 10);
      BOOST_CHECK_EQUAL(run_until_broken(rig.world, 200).size(), share > 1 ? 1U : 0U);
      if (share < 1) BOOST_CHECK(load.sleeping() && load.position().y > 1.49f);
    }
  }
  Rig rig;
  rig.floor();
  make_breakable(rig.crate({0, 0.5f}), {.impulse = 50});
  const Body press = rig.add(BodyType::kinematic, {0, 1.55f}, Box{.size = {3, 1}});
  press.set_velocity({0, -0.05f});
  BOOST_CHECK_EQUAL(run_until_broken(rig.world, 300).size(), 1U);
  BOOST_CHECK(press.position().y < 1.5f && press.position().y > 1.4f);
}

BOOST_AUTO_TEST_CASE(a_crate_breaks_by_its_fall_onto_any_ground_and_under_a_blow_from_above) {
  for (const float speed : {4.0f, 6.0f}) {
    for (int i = 0; i < 24; ++i) {
      BOOST_TEST_INFO_SCOPE(speed << " m/s, case " << i);
      Rig rig;
      for (const float x : {-0.4f, 0.0f, 0.4f}) rig.block({x, -0.5f}, {0.4f, 1});
      const bool falls = i % 2 == 0;
      const float drop = 0.03f + 0.004f * static_cast<float>(i);
      const Body crate = rig.crate({0, falls ? 0.5f + drop : 0.5f});
      const Body striker = falls ? crate : rig.ball({0, 1.5f + drop});
      striker.set_mass(falls ? 1 : 20);
      striker.set_velocity({0, -speed});
      make_breakable(crate, {.impulse = 5.2f * striker.mass()});
      BOOST_CHECK_EQUAL(run_until_broken(rig.world, 60).size(), speed > 5 ? 1U : 0U);
    }
  }
}

// A bounce takes more impulse than a dead stop.
BOOST_AUTO_TEST_CASE(a_bouncing_ball_breaks_a_crate_that_sleeps) {
  for (const float speed : {3.0f, 20.0f, 150.0f}) {
    for (const float excess : {0.8f, 1.2f}) {
      BOOST_TEST_INFO_SCOPE(speed << " m/s, " << excess << " times");
      Rig rig(frames[0], 0);
      const Body crate = rig.crate({}, {1, 1}, {.material = {.restitution = 0.8f}});
      make_breakable(crate, {.impulse = 1.8f * speed / 2 / excess});
      rig.run(40);
      BOOST_REQUIRE(crate.sleeping());
      throw_ball(rig, {-2, 0}, 1, speed);
      BOOST_CHECK_EQUAL(run_until_broken(rig.world, 60).size(), excess > 1 ? 1U : 0U);
    }
  }
}

BOOST_AUTO_TEST_CASE(several_blows_in_a_step_break_it_once_and_each_counts_alone) {
  for (const float speed : {7.0f, 30.0f}) {
    Rig rig(frames[0], 0);
    make_breakable(rig.block({}, {0.1f, 4}), {.impulse = 10});
    const std::array balls{throw_ball(rig, {-1, 1}, 1, speed), throw_ball(rig, {-1, 0}, 1, speed),
                           throw_ball(rig, {1, -1}, 1, -speed)};
    BOOST_CHECK_EQUAL(run_until_broken(rig.world, 30).size(), speed > 10 ? 1U : 0U);
    for (const Body ball : balls)
      CHECK_NEAR(length(ball.velocity()), std::max(speed - 10, 0.0f), 0.2);
  }
  // Of two that meet, the weaker gives way, or both if they are as strong.
  for (const float strength : {2.0f, 3.0f}) {
    Rig rig(frames[0], 0);
    const std::array crates{rig.crate({-1, 0}), rig.crate({1, 0})};
    make_breakable(crates[0], {.impulse = 2});
    make_breakable(crates[1], {.impulse = strength});
    crates[0].set_velocity({11, 0});
    BOOST_CHECK_EQUAL(run_until_broken(rig.world, 30).size(), strength == 2 ? 2U : 1U);
    CHECK_NEAR(crates[1].velocity().x, 2, 0.05);
  }
}

BOOST_AUTO_TEST_CASE(pieces_break_again_for_as_many_generations_as_were_asked) {
  Rig rig;
  rig.floor();
  const Body crate = rig.crate({0, 1}, {2, 2});
  make_breakable(crate, {.impulse = 6, .pieces = 4, .generations = 2});
  const Body half = slice(crate, {}, {0, 1})[1];
  BOOST_CHECK_EQUAL(breakable(half)->impulse, 6);
  make_unbreakable(half);
  BOOST_CHECK(!breakable(half) && half.shapes()[0].max_impulse() == unlimited);
  half.destroy();
  for (const Body piece : shatter(crate, {})) {
    CHECK_NEAR(breakable(piece)->impulse, 6 * std::sqrt(piece.mass() / 2), 1e-4);
    piece.precise_teleport(piece.precise_position() + (piece.center_of_mass() * 9));
    piece.set_velocity({0, -40});
  }
  rig.run(90);
  BOOST_CHECK_EQUAL(rig.world.bodies().size(), 17U);
}

BOOST_AUTO_TEST_CASE(scripts_hear_of_it_in_the_same_step) {
  Rig rig(frames[0], 0);
  const Body pane = rig.block({}, {0.1f, 2});
  make_breakable(pane, {.impulse = 1, .pieces = 5});
  throw_ball(rig, {-1, 0}, 1, 20);
  const State<int> pieces = add_state(rig.world, 0);
  start(pane, [](Body me) -> Script<> {
    const Shattered event = co_await shattered(me);
    event.other.destroy();
    me.destroy();
  });
  start(rig.world, [pieces](World& world) -> Script<> {
    for (;;) *pieces += (co_await split_off(world)).piece.valid() ? 1 : 0;
  });
  BOOST_CHECK_EQUAL(run_until_broken(rig.world, 10).size(), 1U);
  BOOST_CHECK(!pane.valid() && *pieces == 4 && rig.world.bodies().size() == 4);
  rig.run(1);
  BOOST_CHECK(events<Shattered>(rig.world).empty());
}

BOOST_AUTO_TEST_CASE(it_all_rolls_back_and_saves_and_is_the_same_on_any_threads) {
  World world;
  World threaded({.threads = 2});
  const State<int> count = build_range(world);
  build_range(threaded);
  std::vector<std::uint64_t> hashes;
  std::vector<Snapshot> snapshots;
  std::vector<std::vector<std::byte>> saves;
  constexpr int every = 7;
  for (int i = 0; i < 20 * every; ++i) {
    if (i % every == 0) snapshots.push_back(world.snapshot());
    if (i % every == 0) saves.push_back(save_bytes(world, range_types()));
    world.step();
    threaded.step();
    hashes.push_back(world.state_hash());
    BOOST_REQUIRE_EQUAL(threaded.state_hash(), hashes.back());
  }
  BOOST_CHECK_GT(*count, 20);
  for (std::size_t k = snapshots.size() - 1; k-- > 0;) {
    world.restore(snapshots[k]);
    load(threaded, saves[k], range_types());
    for (std::size_t i = every * k; i < every * (k + 2); ++i) {
      world.step();
      threaded.step();
      BOOST_REQUIRE_EQUAL(world.state_hash(), hashes[i]);
      BOOST_REQUIRE_EQUAL(threaded.state_hash(), hashes[i]);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_damaged_save_is_refused_or_is_safe_to_run) {
  Rig rig(frames[0], 0);
  for (const float y : {0.0f, 3.0f}) {
    make_breakable(rig.crate({0, y}), {.impulse = 1 + y, .pieces = 2, .generations = 2});
    throw_ball(rig, {-0.8f, y}, 1, 5);
  }
  rig.run(1);
  const Bytes sound = save_bytes(rig.world);
  // The records lie about the first body's focus of 0.7.
  const std::array focus{std::byte{0x3f}, std::byte{0x33}, std::byte{0x33}, std::byte{0x33}};
  const auto start = std::ranges::search(sound, focus).begin() - sound.begin() - 40;
  int refused = 0;
  World world;
  for (auto i = static_cast<std::size_t>(start); i < static_cast<std::size_t>(start) + 250; ++i) {
    Bytes damaged = sound;
    damaged.at(i) ^= i % 2 == 0 ? std::byte{0x40} : std::byte{0x81};
    const auto error = try_load(world, resealed(damaged));
    refused += error && std::string(error->what()).find("breakable") != std::string::npos ? 1 : 0;
    if (!error) message_of([&] { run_until_broken(world, 1); });
  }
  BOOST_CHECK_GT(refused, 3);
}

BOOST_AUTO_TEST_SUITE_END()
