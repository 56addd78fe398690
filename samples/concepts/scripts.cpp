// docs/concepts/scripts.md
module;
#include <array>
#include <chrono>
#include <format>
#include <string>
#include <vector>
module pages;

import jounce;
import picture;

namespace pages {
namespace {

using namespace std::chrono_literals;

Script<> turnstile(Body me, State<int> count) {
  for (;;) {
    co_await entered(me);
    ++*count;
    co_await delay(1s);
  }
}

Script<> patient_turnstile(Body me, State<int> count) {
  Inbox visitors(entered(me));
  for (;;) {
    co_await visitors.next();
    ++*count;
    co_await delay(1s);
  }
}

void draw_waits(const Output& output) {
  World world({.gravity = {0, 0}});
  const Body gate = add_block(world, {}, {1, 4}, {.sensor = true});
  for (const float x : {-2.5f, -4.0f, -5.5f, -21.0f})
    add_ball(world, {.position = {x, 0}, .velocity = {5, 0}}, 0.25f);
  State<int> count = add_state(world, 0);
  start(gate, turnstile, count);
  const std::array counts{count, add_state(world, 0)};
  start(gate, patient_turnstile, counts[1]);

  Picture picture(150);
  Timeline chart(picture, "Four balls enter a gate. A bar is a script's time in its delay",
                 {.height = 150, .left = 145, .lane = 32, .duration = 330});
  for (int second = 0; second <= 5; ++second)
    chart.tick(60 * static_cast<float>(second), std::format("{} s", second));
  chart.name(0, "a ball enters", yellow);
  chart.name(1, "turnstile", blue);
  chart.name(2, "patient_turnstile", green);
  int balls = 0;
  while (now(world) < 330) {
    const std::array before{*counts[0], *counts[1]};
    world.step();
    if (!world.events<SensorBegan>().empty())
      chart.mark(0, now(world), yellow, std::to_string(++balls));
    for (int i = 0; i < 2; ++i) {
      if (*counts[i] == before[i]) continue;
      const auto wait = static_cast<float>(list_scripts(world)[i].steps_left);
      expect(wait == 60, "a delay of a second is 60 steps");
      chart.bar(i + 1, now(world), now(world) + wait, i == 0 ? blue : green,
                std::format("count = {}", *counts[i]));
    }
  }
  expect(balls == 4 && *counts[0] == 2 && *counts[1] == 4,
         "a busy script misses occurrences, and an inbox keeps them");
  gate.destroy();
  world.step();
  expect(list_scripts(world).empty(), "scripts end with their owner");
  output.write(picture, "scripts_waits.svg");
}

/// The turns that scripts took, each in a script phase. The phases are numbered from 0.
struct Turns {
  struct Turn {
    int script = 0;
    int phase = 0;
    bool operator==(const Turn&) const = default;
  };
  void take(int script) { taken.push_back({script, phase}); }

  int phase = 0;
  std::vector<Turn> taken;
};

struct Bang {};

Script<> listener(World& world, Turns* turns) {
  for (;;) {
    turns->take(0);
    co_await received<Bang>(world);
  }
}

Script<> bomb(Body me, Turns* turns) {
  turns->take(1);
  co_await collision(me);
  turns->take(1);
  emit(me.world(), Bang{});
}

Script<> ticker(World&, Turns* turns) {
  for (;;) {
    turns->take(2);
    co_await next_step();
  }
}

void draw_order(const Output& output) {
  Turns turns;
  World world;
  add_block(world, {0, -0.5f}, {4, 1});
  const Body ball = add_ball(world, {.position = {0, 0.6f}, .velocity = {0, -4}}, 0.5f);
  for (const Phase phase : {Phase::before_solve, Phase::after_step})
    world.add_behavior(phase, [&turns](World&) { ++turns.phase; });
  start(world, listener, &turns);
  start(ball, bomb, &turns);
  start(world, ticker, &turns);
  expect(turns.taken.empty(), "start does not run a script");
  run(world, 3);
  const std::vector<Turns::Turn> order{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 3}, {0, 4}, {2, 4}};
  expect(turns.taken == order, "scripts resume by phase, and then in order of start");

  // Each step is three columns: its first phase, the physics, and its second phase.
  Picture picture(190);
  Timeline chart(picture, "The order in which three scripts ran. The bomb lands in step 2",
                 {.height = 190, .left = 160, .lane = 34, .duration = 9});
  chart.name(1, "listener: a Bang", violet);
  chart.name(2, "bomb: a collision", red);
  chart.name(3, "ticker: next_step", green);
  chart.panel.renderer().text({8, chart.at(0, 0).y + 4}, "script: waits for", faint);
  chart.tick(0);
  for (int step = 0; step < 3; ++step) {
    const auto left = static_cast<float>(3 * step);
    chart.tick(left + 3);
    chart.note(left + 1.5f, std::format("step {}", step + 1));
    chart.panel.label(chart.at(0, left + 0.5f), "start");
    chart.bar(0, left + 1, left + 2, orange, "physics");
    chart.panel.label(chart.at(0, left + 2.5f), "end");
  }
  std::vector<Vec2> places;
  for (const auto [script, phase] : turns.taken) {
    const int column = phase + (phase + 1) / 2;
    const auto left = static_cast<float>(column);
    places.push_back(chart.at(script + 1, left + 0.5f));
    chart.bar(script + 1, left + 0.2f, left + 0.8f, std::array{violet, red, green}[script],
              std::to_string(places.size()));
  }
  chart.panel.arrow(places[4] + Vec2{16, -9}, places[5] + Vec2{-18, 9});
  chart.panel.label(places[4] + Vec2{-2, -22}, "emit");
  output.write(picture, "scripts_order.svg");
}

Script<> fuse(Body me, Button cut) {
  const auto first = co_await race(pressed(cut), delay(3s));
  if (first.index() == 1) me.destroy();
}

void check_race() {
  for (const bool cuts : {false, true}) {
    World world;
    const Body charge = add_block(world, {}, {1, 1});
    const Button cut = add_button(world);
    start(charge, fuse, cut);
    run(world, 30);
    cut.set(cuts);
    run(world, 180);
    expect(charge.valid() == cuts, "a race gives its first to end, and cancels the other");
  }
}

}  // namespace

void scripts(const Output& output) {
  draw_waits(output);
  draw_order(output);
  check_race();
}

}  // namespace pages
