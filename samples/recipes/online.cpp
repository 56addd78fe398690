// The code of docs/recipes/online.md: a game of football for two, over a bad simulated link.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <format>
#include <initializer_list>
#include <utility>
#include <vector>

import jounce;
import jounce.net;
import picture;
using namespace jounce;
using namespace std::chrono_literals;
using picture::expect;

using Score = std::array<int, 2>;
struct Cheer {};

constexpr Vec2 kick_off{0, 3};

Script<> goal(Body me, Body ball, State<Score> score, int scorer) {
  for (;;) {
    co_await entered(me, {.body = ball});
    ++(*score)[scorer];
    emit_effect(me.world(), Cheer{});
    co_await delay(500ms);
    ball.teleport(kick_off);
    ball.set_velocity({});
    ball.set_angular_velocity(0);
  }
}

Script<> kick(Character me, Button button, Body ball, float toward) {
  for (;;) {
    co_await pressed(button);
    if (distance(me.position(), ball.position()) < 1.6f) ball.set_velocity({9 * toward, 5});
  }
}

Body add_pitch_and_ball(World& world) {
  world.add_body({.type = BodyType::fixed})
      .add_chain({.points = {{-8, 0}, {-8, 6}, {8, 6}, {8, 0}}, .loop = true});
  const Body ball = world.add_body({.position = kick_off});
  ball.add_shape(Circle{.radius = 0.35f}, {.material = {.restitution = 0.6f}});
  return ball;
}

/// Every machine builds this, with the same calls in the same order.
struct Match {
  Match() {
    for (const int player : {0, 1}) {
      const float toward = player == 0 ? 1 : -1;
      const Character hero = add_character(world, {.position = {-4 * toward, 0.81f}});
      const net::Seat seat{.axes = {add_axis(world)}, .buttons = {add_button(world)}};
      start(hero, movement::run, seat.axes[0], RunDef{.speed = 5});
      start(hero, kick, seat.buttons[0], ball, toward);
      def.seats.push_back(seat);
      heroes.push_back(hero);

      const Body mouth =
          world.add_body({.type = BodyType::fixed, .position = {7.6f * toward, 1.5f}});
      mouth.add_shape(Box{.size = {0.8f, 3}}, {.sensor = true});
      start(mouth, goal, ball, score, player);
    }
  }

  World world;
  Body ball = add_pitch_and_ball(world);
  State<Score> score = add_state(world, Score{});
  std::vector<Character> heroes;
  net::SessionDef def{.game = "football 1", .last_step = 900};
};

struct Keys {
  float stick = 0;
  bool kick = false;
};

/// One frame on one machine. Gives how many cheers to play.
std::size_t play_frame(Match& match, net::Session& session, Keys keys) {
  session.controls().axes[0].set(keys.stick);
  session.controls().buttons[0].set(keys.kick);
  session.advance(1.0f / 60);  // the frame's time
  return take_effects_up_to<Cheer>(match.world, session.confirmed_step()).size();
}

/// Stands in for a player, who chases the ball as their own machine shows it.
Keys chase_ball(const Match& match, std::size_t player, Random& random) {
  const float gap = match.ball.position().x - match.heroes[player].position().x;
  return {std::clamp(std::trunc(2 * gap), -1.0f, 1.0f), random.chance(0.05f)};
}

void show(picture::Picture& sheet, const std::array<Match, 2>& matches, const char* when) {
  for (std::size_t i = 0; i < 2; ++i) {
    const Match& match = matches[i];
    picture::Panel& panel = sheet.panel({{-8.4f, -0.4f}, {8.4f, 7.6f}});
    panel.caption(std::format("{}, {}", i == 0 ? "host" : "guest", when));
    panel.label({0, 5.2f}, std::format("{} : {}", (*match.score)[0], (*match.score)[1]),
                picture::yellow);
    panel.draw(match.world);
    panel.label(match.heroes[0].render_position(), "H");
    panel.label(match.heroes[1].render_position(), "G");
  }
}

int main(int argc, char** argv) {
  net::SimulatedNetwork network({.delay = 80ms, .jitter = 20ms, .loss = 0.05f});
  const net::SimulatedNetwork::Endpoint here = network.add(), there = network.add();
  std::array<Match, 2> matches;
  std::array sessions{
      net::Session::host(matches[0].world, here.transport, matches[0].def),
      net::Session::join(matches[1].world, there.transport, here.address, matches[1].def),
  };

  picture::Picture sheet(175, 2);
  std::array<std::size_t, 2> cheers{};
  bool disagreed = false;
  Random random(1);
  const auto playing = [](const net::Session& each) {
    return each.status() < net::Status::finished;
  };
  while (std::ranges::any_of(sessions, playing)) {
    for (std::size_t i = 0; i < 2; ++i)
      cheers[i] += play_frame(matches[i], sessions[i], chase_ball(matches[i], i, random));
    const bool in_step = matches[0].world.step_count() == matches[1].world.step_count();
    if (!disagreed && in_step &&
        distance(matches[0].ball.position(), matches[1].ball.position()) > 0.7f) {
      disagreed = true;
      show(sheet, matches, "while one guesses wrong");
    }
  }
  show(sheet, matches, "at the end");

  expect(disagreed, "a machine guessed wrong for a moment");
  for (std::size_t i = 0; i < 2; ++i) {
    const Score score = *matches[i].score;
    expect(sessions[i].status() == net::Status::finished, "the match was played to its end");
    expect(cheers[i] > 0 && std::cmp_equal(cheers[i], score[0] + score[1]),
           "each goal was cheered once");
  }
  expect(matches[0].world.state_hash() == matches[1].world.state_hash(),
         "both worlds are the same");
  sheet.write(argc, argv, "online.svg");
}
