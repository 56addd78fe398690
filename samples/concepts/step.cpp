// docs/concepts/step.md
module;
#include <array>
#include <cmath>
#include <cstdint>
#include <format>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module pages;

import jounce;
import picture;

namespace pages {
namespace {

constexpr float shown_seconds = 0.12f;
constexpr Timeline::Layout frames_layout{
    .height = 170, .left = 130, .lane = 29, .duration = shown_seconds};

/// What a game does in each frame. Gives the place to draw the ball at.
Vec2 frame(World& world, Body ball, float seconds) {
  world.advance(seconds);                     // the time since the last frame
  const Vec2 place = ball.render_position();  // draw the ball here
  return place;
}

void draw_steps_in_frames(Picture& picture) {
  Timeline chart(picture, "Each bar is a frame, with the number of steps that advance takes for it",
                 frames_layout);
  for (int milliseconds = 0; milliseconds <= 120; milliseconds += 20)
    chart.tick(static_cast<float>(milliseconds) / 1000, std::format("{} ms", milliseconds));
  for (int lane = 0; const int rate : {144, 60, 25}) {
    World world;
    const float seconds = 1 / static_cast<float>(rate);
    chart.name(lane, std::format("{} frames/s", rate));
    for (int i = 0; i < rate * 120 / 1000; ++i) {
      const int steps = world.advance(seconds);
      const float start = static_cast<float>(i) * seconds;
      chart.bar(lane, start, start + seconds, steps > 0 ? blue : faint, std::to_string(steps));
    }
    expect(world.step_count() == 7, "120 ms hold seven steps at any frame rate");
    ++lane;
  }
  chart.name(3, "steps fall due");
  for (World world; now(world) < 7;) {
    world.step();
    chart.mark(3, now(world) * world.step_time(), orange);
  }
}

void draw_render_positions(Picture& picture) {
  Timeline chart(picture, "How far a steady ball has gone, in each frame at 144 frames/s",
                 frames_layout);
  World world({.gravity = {0, 0}});
  const Body ball = add_ball(world, {.velocity = {1, 0}}, 0.5f);
  std::vector<Vec2> stepped, smooth;
  for (int i = 1; i <= 17; ++i) {
    const float time = static_cast<float>(i) / 144;
    const float shown = frame(world, ball, 1.0f / 144).x;
    const auto plot = [&](float x) { return Vec2{chart.at(0, time).x, 155 - 1000 * x}; };
    stepped.push_back(plot(ball.position().x));
    smooth.push_back(plot(shown));
    expect(std::abs(shown - std::fmax(0.0f, time - world.step_time())) < 1e-5f,
           "the render position moves evenly, one step behind the clock");
  }
  for (const auto& [points, color] : {std::pair{stepped, orange}, std::pair{smooth, green}}) {
    chart.panel.path(points, color);
    for (const Vec2 point : points) chart.panel.dot(point, color);
  }
  chart.panel.renderer().text({8, 70}, "position()", orange);
  chart.panel.renderer().text({8, 90}, "render_position()", green);
}

/// A piece of the game's code that ran, and where it found the ball.
struct Visit {
  std::string_view what;
  Color color;
  float height = 0;
};

Script<> note_each_step(Body me, std::vector<Visit>* visits) {
  for (;;) {
    co_await next_step();
    visits->push_back({"scripts that wait for time or input", green, me.position().y});
  }
}

Script<> note_landing(Body me, std::vector<Visit>* visits) {
  co_await collision(me);
  visits->push_back({"scripts that wait for events", green, me.position().y});
}

/// What ran in the step in which a ball landed.
std::vector<Visit> visits_of_a_landing() {
  std::vector<Visit> visits;
  World world;
  add_block(world, {0, -0.5f}, {4, 1});
  const Body ball = add_ball(world, {.position = {0, 2.05f}}, 0.5f);
  for (const auto& [phase, name] : {std::pair{Phase::before_step, "before_step hooks"},
                                    {Phase::apply_forces, "apply_forces hooks"},
                                    {Phase::contacts_found, "contacts_found hooks"},
                                    {Phase::before_solve, "before_solve hooks"},
                                    {Phase::after_solve, "after_solve hooks"},
                                    {Phase::after_step, "after_step hooks"}}) {
    world.add_behavior(phase, [&visits, ball, name](World&) {
      visits.push_back({name, blue, ball.position().y});
    });
  }
  const Subscription callback = world.on<ContactBegan>([&](const ContactBegan&) {
    visits.push_back({"event callbacks", yellow, ball.position().y});
  });
  start(ball, note_each_step, &visits);
  const ScriptHandle<> landing = start(ball, note_landing, &visits);
  while (!landing.finished() && now(world) < 60) {
    visits.clear();
    world.step();
  }
  return visits;
}

void draw_order(const Output& output) {
  const std::vector<Visit> visits = visits_of_a_landing();
  constexpr std::array order{"scripts that wait for time",
                             "before_step",
                             "apply_forces",
                             "contacts_found",
                             "before_solve",
                             "after_solve",
                             "event callbacks",
                             "scripts that wait for events",
                             "after_step"};
  expect(visits.size() == order.size(), "each kind of code runs once in the step");
  Picture picture(260);
  Timeline chart(picture, "What ran in the step in which a ball landed, and the height that it saw",
                 {.height = 260, .left = 275, .lane = 22, .duration = 10.5f});
  int lane = 0;
  const auto add = [&](std::string_view what, Color color, std::string_view words) {
    const auto time = static_cast<float>(lane);
    chart.name(lane, what, color);
    chart.bar(lane++, time, time + 1.5f, color, words);
  };
  for (std::size_t i = 0; i < visits.size(); ++i) {
    expect(visits[i].what.starts_with(order[i]), "a step runs code in the order of the page");
    const bool moved = i > 0 && visits[i].height != visits[i - 1].height;
    expect(moved == visits[i].what.starts_with("after_solve"), "only the solve moves the ball");
    if (moved) add("the solver moves the bodies", orange, "");
    add(visits[i].what, visits[i].color, std::format("{:.2f} m", visits[i].height));
  }
  output.write(picture, "step_order.svg");
}

/// The speed of a body of 1 kg after a second of frames, in each of which it is pushed with 1 N.
float speed_after_pushes(int frame_rate, bool constant) {
  World world({.gravity = {0, 0}});
  const Body ball = add_ball(world, {.mass = 1}, 0.5f);
  while (now(world) < 60) {
    constant ? ball.set_constant_force({1, 0}) : ball.apply_force({1, 0});
    world.advance(1 / static_cast<float>(frame_rate));
  }
  return ball.velocity().x;
}

std::uint64_t hash_after_frames(int frame_rate) {
  World world;
  add_block(world, {0, -0.5f}, {20, 1});
  add_ball(world, {.position = {0, 2}, .velocity = {2, 0}}, 0.5f);
  while (now(world) < 60) world.advance(1 / static_cast<float>(frame_rate));
  return world.state_hash();
}

void check_frame_rates() {
  expect(hash_after_frames(30) == hash_after_frames(144), "the frame rate changes no result");
  for (const int rate : {30, 144}) {
    expect(std::abs(speed_after_pushes(rate, true) - 1) < 1e-3f,
           "a constant force is the same at any frame rate");
    expect(std::abs(speed_after_pushes(rate, false) - static_cast<float>(rate) / 60) < 0.02f,
           "a force that is applied in each frame follows the frame rate");
  }
  World world;
  expect(world.advance(5) == 6, "advance takes at most 100 ms of a frame");
  world.set_paused(true);
  expect(world.advance(1) == 0, "a paused world does not advance");
}

}  // namespace

void step(const Output& output) {
  Picture frames(static_cast<int>(frames_layout.height));
  draw_steps_in_frames(frames);
  draw_render_positions(frames);
  output.write(frames, "step_frames.svg");
  draw_order(output);
  check_frame_rates();
}

}  // namespace pages
