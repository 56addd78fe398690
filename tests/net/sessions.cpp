// Sessions over simulated links.
#include <array>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <span>
#include <utility>
#include <variant>

#include "test.hpp"

import jounce;
import jounce.net;
#include "match.hpp"
#include "table.hpp"
using namespace match;
using namespace std::chrono_literals;

BOOST_AUTO_TEST_SUITE(sessions_tests)

namespace {

using net::Reason;
using net::Status;

constexpr net::LinkDef poor{150ms, 30ms, 0.1f, 0.05f};

Script<> plain(World&) { co_await steps(100'000); }

}  // namespace

BOOST_AUTO_TEST_CASE(any_number_of_players_over_any_link_end_as_on_one_machine) {
  for (std::uint64_t seed = 0; seed < 14; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed);
    const int players = 2 + static_cast<int>(seed % 7);
    const Seconds delay(random.uniform(0, 0.2f));
    Table table({delay, delay * random.uniform(), random.uniform(0, 0.3f), 0.1f, seed}, players);
    table.last_step = 200;
    for (int i = 0; i <= players; ++i) {
      table.add([&](Party& party) {
        party.def.players_to_start = players;
        party.def.spectator = i == players;
        party.def.input_delay = random.integer(0, 6);
        party.def.max_rollback = random.integer(seed % 2 == 0 ? 20 : 0, 40);
        party.def.check_interval = random.integer(1, 30);
        party.def.timeout = 100s;
      });
    }
    table.finish();
    BOOST_CHECK_EQUAL(table.count_agreeing(), players + 1);
    for (Party& party : table.parties) {
      BOOST_CHECK_LE(party.session->statistics().longest_rollback,
                     static_cast<std::uint64_t>(party.def.max_rollback));
      if (!party.def.spectator) BOOST_CHECK_EQUAL(party.bangs, *component<int>(party.world));
    }
  }
}

BOOST_AUTO_TEST_CASE(players_come_and_go_at_any_time) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed);
    net::LinkDef link = poor;
    link.seed = seed;
    Table table(link, 3, seed == 0 ? 100 : 4);
    table.last_step = 900;
    table.add([](Party& host) { host.def.players_to_start = 1; });
    table.run(random.integer(0, 60));
    Party& first = table.add();
    table.run(random.integer(0, 60));
    table.add();
    table.add([](Party& late) { late.def.spectator = true; });
    table.run(random.integer(220, 280));
    const std::optional<int> seat = first.session->player();
    if (seed % 2 == 0) first.session->leave();
    first.frozen = seed % 2 == 1;
    table.run(240);
    const Party& last = table.add();
    table.finish();
    BOOST_CHECK_EQUAL(table.count_agreeing(), 4);
    BOOST_CHECK(seat && last.session->player() == seat);
    BOOST_REQUIRE_EQUAL(table.endings().size(), 1U);
    BOOST_CHECK(table.endings()[0].reason == (seed % 2 == 0 ? Reason::left : Reason::timed_out));
  }
}

BOOST_AUTO_TEST_CASE(a_guest_keeps_time_with_the_host_whatever_its_clock_and_frame_rate) {
  for (const float clock : {0.97f, 1.0f, 1.03f}) {
    for (const int frames : {1, 4}) {
      Table table(poor);
      table.last_step = 10'000;
      const Party& host = table.add();
      Party& guest = table.add();
      guest.frozen = true;
      for (int i = 0; i < 700; ++i, table.run(1)) {
        if (i >= 300 && i < 315) continue;  // a hitch
        for (int frame = 0; frame < frames; ++frame)
          advance(*guest.session, clock * tick / static_cast<float>(frames));
      }
      CHECK_NEAR(guest.world.step_count(), host.world.step_count(), 2);
      const net::SessionStatistics figures = host.session->statistics();
      CHECK_NEAR(figures.links.at(0).round_trip.count(), 0.32, 0.04);
      CHECK_NEAR(figures.links[0].loss, 0.1, 0.06);
      BOOST_CHECK(figures.stalled < 0.2s && figures.rollbacks > 10 && figures.packets_dropped > 0);
      BOOST_CHECK_LT(figures.links[0].bytes_received, 700U * 100);
    }
  }
}

BOOST_AUTO_TEST_CASE(input_delay_hides_a_short_link_and_no_tap_is_lost) {
  Table table({20ms});
  const auto delayed = [](Party& party) { party.def.input_delay = 4; };
  Party &host = table.add(delayed), &guest = table.add(delayed);
  table.run(100);
  const std::uint64_t rollbacks = host.session->statistics().rollbacks;
  table.run(100);
  BOOST_CHECK_EQUAL(host.session->statistics().rollbacks, rollbacks);

  const auto idle = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) host.session->advance(tick), guest.session->advance(tick);
  };
  for (Party* party : {&host, &guest}) party->session->controls().buttons[1].set(false);
  idle(60);
  const int shots = *component<int>(host.world);
  for (const bool down : {true, false}) guest.session->controls().buttons[1].set(down);
  idle(10);
  BOOST_CHECK_EQUAL(*component<int>(host.world), shots + 1);
}

BOOST_AUTO_TEST_CASE(a_desync_names_its_first_step_and_part_to_both_and_the_rest_play_on) {
  for (const std::uint64_t step : {101U, 110U, 157U}) {
    for (const bool in_body : {false, true}) {
      Table table(poor, 3);
      const auto all_three = [](Party& party) { party.def.players_to_start = 3; };
      table.add(all_three);
      table.add();
      const Party& faulty = table.add([&](Party& party) {
        party.world.add_behavior(Phase::after_step,
                                 [=](World& world) {
                                   if (world.step_count() != step) return;
                                   in_body ? world.bodies()[2].set_angular_velocity(0.123f)
                                           : void(++*component<int>(world));
                                 },
                                 {.saved = false});
      });
      table.finish();
      BOOST_CHECK_EQUAL(table.count_agreeing(), 2);
      for (const net::Ending& ending : {faulty.session->ending().value(), table.endings().at(0)}) {
        BOOST_CHECK(ending.reason == Reason::desync && ending.desync.value().step == step);
        check_contains(ending.message, in_body ? "body \"crate\"" : "the State<int> of the world");
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(each_refusal_says_why) {
  const auto refusal = [](auto change_host, auto change_guest, Reason reason, const char* words) {
    Table table({20ms});
    table.last_step = 10'000;
    table.add([&](Party& host) { host.def.players_to_start = 1, change_host(host); });
    table.run(20);
    const Party& guest = table.add(change_guest);
    table.run(620);
    BOOST_CHECK(guest.session->status() == Status::ended && guest.reason() == reason);
    check_contains(guest.session->ending()->message, words);
    BOOST_CHECK_EQUAL(table.parties[0].world.step_count(), 640U);
  };
  const auto same = [](Party&) {};
  const auto unnamed = [](Party& party) { start(party.world, plain); };
  const auto restarts = [&](Party& party) {
    unnamed(party), party.def.types.add_script("plain", plain);
  };
  refusal(same, [](Party& p) { p.def.game = "chess"; }, Reason::other_game, "another game");
  refusal(same, [](Party& p) { p.def.password = "guess"; }, Reason::timed_out, "password");
  refusal([](Party& p) { p.def.max_spectators = 0; }, [](Party& p) { p.def.spectator = true; },
          Reason::full, "spectator");
  refusal(unnamed, unnamed, Reason::cannot_load, "plain");
  refusal(restarts, restarts, Reason::cannot_load, "must be Resumable");
  refusal(same, [](Party& p) { p.def.types = {}; }, Reason::cannot_load, "not among the SaveTypes");

  Table table;
  for (int i = 0; i < 3; ++i) table.add(unnamed);  // before the start, nothing need be saved
  table.run(30);
  BOOST_CHECK(table.parties[1].session->status() == Status::running &&
              table.parties[2].reason() == Reason::full);
}

BOOST_AUTO_TEST_CASE(the_game_is_over_when_the_host_leaves_or_vanishes) {
  for (const bool vanishes : {false, true}) {
    Table table({20ms});
    Party& host = table.add();
    BOOST_CHECK(host.session->status() == Status::waiting);
    const Party& guest = table.add();
    table.run(50);
    vanishes ? void(host.frozen = true) : host.session->leave();
    CHECK_NEAR(table.finish(), vanishes ? 180 : 3, 3);
    BOOST_CHECK(guest.reason() == (vanishes ? Reason::timed_out : Reason::left));
    BOOST_CHECK_LE(guest.world.step_count(), guest.session->confirmed_step() + 24);
  }
}

BOOST_AUTO_TEST_CASE(a_guest_that_holds_the_game_up_is_dropped) {
  Table table({20ms});
  table.last_step = 1000;
  table.add();
  Party& slow = table.add();
  table.run(50);
  slow.frozen = true;
  for (int i = 0; i < 600; ++i, table.run(1)) advance(*slow.session, i % 6 == 0 ? tick / 8 : 0);
  BOOST_CHECK(slow.reason() == Reason::too_slow);
  table.finish();
  BOOST_CHECK_EQUAL(table.count_agreeing(), 1);
}

BOOST_AUTO_TEST_CASE(misuse_is_refused) {
  net::SimulatedNetwork network;
  net::Transport& transport = network.add().transport;
  const auto host_with = [&](auto change) {
    Game game;
    change(game);
    return message_of(
        [&] { static_cast<void>(net::Session::host(game.world, transport, game.def)); });
  };
  check_contains(host_with([](Game& g) { g.def.seats.pop_back(); }), "number of seats is 1");
  check_contains(host_with([](Game& g) { g.def.seats[1] = g.def.seats[0]; }), "listed twice");
  check_contains(host_with([](Game& g) { g.def.seats[1].axes.clear(); }), "differ");
  check_contains(host_with([](Game& g) { g.def.input_delay = -1; }), "input_delay is -1");
  check_contains(host_with([](Game& g) { g.def = Game(8).def; }), "another world");
  CHECK_REFUSED("loss is 2", net::SimulatedNetwork({.loss = 2}));
  for (const char* text : {"", "host", ":1", "127.0.0.1:65536", "127.0.0.1:1x"})
    CHECK_REFUSED("a colon and a port", net::resolve(text));

  Game game;
  net::Session session = net::Session::host(game.world, transport, game.def);
  CHECK_REFUSED("seconds is -1", session.advance(-1));
  game.world.step();
  CHECK_REFUSED("outside its session", session.advance(tick));
}

BOOST_AUTO_TEST_SUITE_END()
