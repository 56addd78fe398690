// docs/concepts/events.md
module;
#include <algorithm>
#include <format>
#include <string>
#include <variant>
#include <vector>
module pages;

import jounce;
import picture;

namespace pages {
namespace {

/// A ball that flies through a sensor, bounces on one slab, and rolls to rest on the next.
Body add_scene(World& world) {
  add_block(world, {3.5f, -0.2f}, {8, 0.4f});
  add_block(world, {11.5f, -0.2f}, {8, 0.4f});
  add_block(world, {1.7f, 2}, {1.2f, 1.6f}, {.sensor = true});
  return add_ball(world, {.position = {0, 2.4f}, .velocity = {5, 1}}, 0.3f,
                  {.material = {.restitution = 0.45f, .rolling_resistance = 0.2f}});
}

constexpr int steps_shown = 300;

/// The steps that raised each kind of event.
struct History {
  std::vector<float> sensor_began, sensor_ended, began, hit, ended, slept;
};

History draw_flight(Panel& panel) {
  World world;
  const Body ball = add_scene(world);
  History history;
  std::vector<Vec2> path{ball.position()};
  panel.ghost(ball);
  for (int step = 1; step <= steps_shown; ++step) {
    world.step();
    if (!ball.sleeping()) path.push_back(ball.position());
    const auto note = [&](auto events, std::vector<float>& steps) {
      steps.insert(steps.end(), events.count(), now(world));
    };
    note(world.events<SensorBegan>(), history.sensor_began);
    note(world.events<SensorEnded>(), history.sensor_ended);
    note(world.events<ContactBegan>(), history.began);
    note(world.events<Hit>(), history.hit);
    note(world.events<ContactEnded>(), history.ended);
    note(world.events<BodySlept>(), history.slept);
    for (const Hit& hit : world.events<Hit>()) panel.dot(hit.point, red);
    if (step % 50 == 0 && step <= 150) {
      panel.ghost(ball);
      panel.label(ball.position() + Vec2{0, 1.1f}, std::format("step {}", step), faint);
    }
    expect(std::holds_alternative<Stepped>(world.events().back()), "Stepped ends every list");
  }
  panel.path(path);
  panel.draw(world);
  panel.label({1.7f, 0.95f}, "sensor", yellow);
  panel.label({3.5f, -0.7f}, "first slab", green);
  panel.label({10.5f, -0.7f}, "second slab", green);

  ball.destroy();
  world.step();
  expect(world.events<ContactEnded>().count() == 1, "destroying a body ends its contact");
  const ContactEnded ended = *world.events<ContactEnded>().begin();
  expect((ended.a == ball || ended.b == ball) && !ball.valid(), "an event can name what is gone");
  return history;
}

History draw_events(const Output& output) {
  Picture picture(190);
  const History history = draw_flight(picture.panel(
      {{-0.6f, -1}, {13.6f, 3.4f}}, "A ball is thrown from the left. Red dots are hits"));
  Timeline chart(picture, "The events that it raised",
                 {.height = 190, .left = 110, .lane = 23, .duration = steps_shown});
  for (int step = 0; step < steps_shown; step += 50)
    chart.tick(static_cast<float>(step), std::format("step {}", step));
  int lane = 0;
  const auto add = [&](const char* name, const std::vector<float>& steps, Color color) {
    chart.name(lane, name, color);
    for (const float step : steps) chart.mark(lane, step, color);
    ++lane;
  };
  add("SensorBegan", history.sensor_began, yellow);
  add("SensorEnded", history.sensor_ended, yellow);
  add("ContactBegan", history.began, green);
  add("ContactEnded", history.ended, green);
  add("Hit", history.hit, red);
  add("BodySlept", history.slept, violet);
  output.write(picture, "events.svg");

  expect(history.sensor_began.size() == 1 && history.sensor_ended.size() == 1,
         "a passage through a sensor is one pair of events");
  expect(history.began.size() == history.ended.size() + 1 && history.slept.size() == 1,
         "the last contact lasts while the ball sleeps");
  expect(history.hit.size() == 3 && history.began.size() == 5 &&
             history.began.back() > history.hit.back() + 10,
         "three landings are hits, and neither the fourth nor rolling onto the second slab is");
  return history;
}

Script<> count_hits(Body me, State<int> count) {
  for (;;) {
    co_await hit(me);
    ++*count;
  }
}

void check_three_ways(int hits) {
  World world;
  const Body ball = add_scene(world);
  int heard = 0;
  Subscription listening = world.on<Hit>([&](const Hit&) { ++heard; });
  const State<int> awaited = add_state(world, 0);
  start(ball, count_hits, awaited);

  float hardest = 0;
  int polled = 0;
  for (int i = 0; i < steps_shown; ++i) {
    world.step();
    for (const Hit& hit : world.events<Hit>()) hardest = std::max(hardest, hit.speed);
    polled += static_cast<int>(world.events<Hit>().count());
  }
  expect(heard == hits && *awaited == hits && polled == hits && hardest > 1,
         "callbacks, scripts and polling get the same events");
}

void check_polling_by_frames(int hits) {
  const auto polled_at = [](int frame_rate) {
    World world;
    add_scene(world);
    int polled = 0;
    while (now(world) < steps_shown) {
      world.advance(1 / static_cast<float>(frame_rate));
      polled += static_cast<int>(world.events<Hit>().count());
    }
    return polled;
  };
  expect(polled_at(144) > hits && polled_at(15) < hits,
         "polling once a frame repeats events or misses them");
}

}  // namespace

void events(const Output& output) {
  const auto hits = static_cast<int>(draw_events(output).hit.size());
  check_three_ways(hits);
  check_polling_by_frames(hits);
}

}  // namespace pages
