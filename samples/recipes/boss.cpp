// The code of docs/recipes/boss.md: a fight in three phases, as one script.
#include <array>
#include <chrono>
#include <cstdint>
#include <format>
#include <optional>
#include <utility>

import jounce;
import picture;
using namespace jounce;
using namespace std::chrono_literals;
using picture::expect;

constexpr std::uint64_t terrain = 1, enemies = 2, enemy_shots = 4, player_shots = 8;

Script<> shot(Body me) {
  co_await timeout(collision(me), 3s);
  me.destroy();
}

void fire(World& world, Vec2 from, Vec2 velocity, Filter filter) {
  const Body body = world.add_body({.position = from, .velocity = velocity, .gravity_scale = 0});
  body.add_shape(Circle{.radius = 0.2f}, {.filter = filter});
  start(body, shot);
}

void fire(Body me, Vec2 velocity) {
  fire(me.world(), me.position(), velocity, {.category = enemy_shots, .mask = terrain});
}

Script<> strafe(Body me) {
  const Path beat{.points = {{-4, 8}, {4, 8}}, .speed = 3, .repeat = Repeat::back_and_forth};
  const Child<> flying = spawn(follow_path(me, beat));
  for (;; co_await delay(400ms)) fire(me, {0, -4});
}

Script<> spiral(Body me) {
  for (float angle = 0;; angle += 0.55f) {
    fire(me, rotate({4, 0}, angle));
    co_await delay(80ms);
  }
}

Script<> glide(Body me, Vec2 to, Seconds time, Ease ease) {
  co_await tween(me.position(), to, time, [me](Vec2 place) { me.move_to(place); }, ease);
}

Script<> stomp(Body me) {
  for (Random random(7);;) {
    const float x = random.uniform(-4, 4);
    co_await glide(me, {x, 7}, 700ms, Ease::in_out);
    co_await glide(me, {x, 1}, 300ms, Ease::in);
    fire(me, {-6, 0});
    fire(me, {6, 0});
    co_await delay(600ms);
  }
}

struct Boss {
  int health = 30;
  int phase = 0;  // 0 while it cannot be hurt
};

/// Attacks until the boss is down to this much health.
Script<> phase(Body me, int number, Script<> attack, int down_to) {
  const State<Boss> state = component<Boss>(me);
  state->phase = number;
  const Child<> attacking = spawn(std::move(attack));
  while (state->health > down_to) {
    co_await collision(me, {.mask = player_shots});
    --state->health;
  }
  state->phase = 0;
}

Script<> boss(Body me) {
  co_await phase(me, 1, strafe(me), 20);
  co_await glide(me, {0, 6}, 1s, Ease::in_out);
  co_await phase(me, 2, spiral(me), 10);
  co_await delay(1s);
  co_await phase(me, 3, stomp(me), 0);
  me.destroy();
}

/// Stands in for the player.
Script<> gunner(Body me, Body target) {
  for (; target.valid(); co_await delay(300ms)) {
    fire(me.world(), me.position(), normalize(target.position() - me.position()) * 30,
         {.category = player_shots, .mask = enemies});
  }
}

std::optional<Color> color_of(Shape shape) {
  if (shape.filter().category == terrain) return std::nullopt;
  return shape.filter().category == player_shots ? picture::yellow : picture::red;
}

int main(int argc, char** argv) {
  World world;
  world.add_body({.type = BodyType::fixed, .position = {0, -0.5f}}).add_shape(Box{.size = {40, 1}});
  const Body enemy = world.add_body({.type = BodyType::kinematic, .position = {-4, 8}});
  enemy.add_shape(Box{.size = {2, 2}, .radius = 0.5f}, {.filter = {.category = enemies}});
  const State<Boss> state = component<Boss>(enemy);
  start(enemy, boss);
  const Body player = world.add_body({.type = BodyType::fixed, .position = {-5, 0.5f}});
  player.add_shape(Box{.size = {0.6f, 1}});
  start(player, gunner, enemy);

  picture::Picture sheet(250, 3);
  const std::array names{"1. strafe", "2. spiral", "3. stomp"};
  const std::array moments{130, 130, 75};  // steps into each phase
  std::array<int, 4> steps_in{};
  Snapshot midway;
  while (enemy.valid() && world.step_count() < 3600) {
    const int now = state->phase;
    if (++steps_in[now]; now > 0 && steps_in[now] == moments[now - 1]) {
      picture::Panel& panel = sheet.panel({{-6, -0.7f}, {6, 11.5f}}, names[now - 1]);
      panel.draw(world, {.color_of = color_of});
      panel.caption(std::format("health {}", state->health), picture::red);
      if (now == 2) world.snapshot(midway);
    }
    world.step();
  }
  expect(!enemy.valid(), "the boss was beaten");
  expect(steps_in[1] > 0 && steps_in[2] > 0 && steps_in[3] > 0, "it went through every phase");

  const std::uint64_t end = world.step_count(), hash = world.state_hash();
  world.restore(midway);
  expect(enemy.valid() && state->phase == 2, "a restore brings the boss back in its phase");
  while (world.step_count() < end) world.step();
  expect(world.state_hash() == hash, "the fight ends the same way again");
  sheet.write(argc, argv, "boss.svg");
}
