// The rules, as scripts.
module;
#include <algorithm>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>
module slingshot;

import jounce;

namespace slingshot {
namespace {

using namespace std::chrono_literals;

constexpr float top_speed = 16, deadly_impulse = 4;
constexpr int points_for_block = 50, points_for_ember = 500, points_for_spare_shot = 1000;

void award(World& world, int points, Vec2 position) {
  Progress& progress = *component<Progress>(world);
  progress.score += points;
  if (progress.awards.size() == 16) progress.awards.erase(progress.awards.begin());
  progress.awards.push_back({position, points, world.step_count()});
}

Script<> struck(Body me) {
  while ((co_await hit(me)).impulse < deadly_impulse) {
  }
}

/// A splash is not enough.
Script<> soaked(Body me) {
  for (;;) {
    co_await fluids::wetted(me);
    if (!co_await timeout(fluids::dried(me), 500ms)) co_return;
  }
}

Script<> ember(Body me, State<Progress> progress) {
  co_await race(struck(me), soaked(me),
                until([me] { return !inflate(field, 1).contains(Vec2{me.position().x, 0}); }));
  award(me.world(), points_for_ember, me.position());
  --progress->embers;
  me.destroy();
}

Script<> vanish(Body me, Seconds after) {
  co_await delay(after);
  me.destroy();
}

Script<> count_breakage(World& world) {
  for (;;) {
    const destruction::Shattered crash = co_await destruction::shattered(world);
    award(world, points_for_block, crash.point);
  }
}

bool is_calm(const World& world) {
  return std::ranges::all_of(world.bodies(), [](Body body) { return length(body.velocity()) < 1; });
}

/// Ends when the last shot has had its effect.
Script<> use_up_shots(World& world, State<Progress> progress, Controls controls) {
  while (progress->shots > 0) {
    progress->mode = Mode::aiming;
    co_await pressed(controls.let_go);
    const Vec2 pull{controls.pull_x.value(), controls.pull_y.value()};
    const Body ball = world.add_body({.position = pouch, .velocity = launch_velocity(pull)});
    ball.add_shape(Circle{.radius = ball_radius}, made_of(Stuff::ball));
    start(ball, vanish, 7s);
    --progress->shots;
    progress->mode = Mode::reloading;
    co_await delay(1s);
  }
  co_await delay(5s);
  co_await timeout(until([&world] { return is_calm(world); }), 5s);
}

/// Gives whether the level was won, once the player has seen that.
Script<bool> attempt(World& world, State<Progress> progress, Controls controls) {
  const Level& level = levels()[progress->level];
  build(world, level);
  progress->shots = level.shots;
  for (const Body body : world.bodies_tagged("ember")) {
    ++progress->embers;
    start(body, ember, progress);
  }

  const Child<> counting = spawn(count_breakage(world));
  co_await race(until([progress] { return progress->embers == 0; }),
                use_up_shots(world, progress, controls));
  progress->mode = Mode::reloading;
  co_await delay(1s);

  const bool won = progress->embers == 0;
  if (won && progress->shots > 0) award(world, points_for_spare_shot * progress->shots, pouch);
  counting.cancel();
  progress->mode = won ? Mode::won : Mode::lost;
  co_await pressed(controls.go_on);
  co_return won;
}

/// A level that is lost or restarted gives its points back. After the last comes a new game.
Script<> campaign(World& world, State<Progress> progress, Controls controls) {
  for (;;) {
    const int level = progress->level, score = progress->score;
    const std::optional<bool> won =
        co_await interrupt(attempt(world, progress, controls), pressed(controls.restart));
    if (!won.value_or(false)) {
      *progress = {.level = level, .score = score};
    } else if (level + 1 < std::ssize(levels())) {
      *progress = {.level = level + 1, .score = progress->score};
    } else {
      *progress = {};
    }
  }
}

void tap(Button button) {
  button.set(true);
  button.set(false);
}

}  // namespace

Vec2 launch_velocity(Vec2 pull) { return pull * (-top_speed / std::max(1.0f, length(pull))); }

Game::Game(int level)
    : progress(component<Progress>(world, {.level = level})),
      controls_{add_axis(world), add_axis(world), add_button(world), add_button(world),
                add_button(world)} {
  if (level < 0 || level >= std::ssize(levels()))
    Error("the levels are numbered from 1 to " + std::to_string(levels().size())).raise();
  world.add_behavior<fluids::Fluid>(fluids::FluidDef{.radius = 0.07f});
  start(world, campaign, progress, controls_);
  world.step();  // in which the script builds the level
}

void Game::shoot(Vec2 pull) const {
  const Vec2 within = pull / std::max(1.0f, length(pull));
  controls_.pull_x.set(within.x);
  controls_.pull_y.set(within.y);
  tap(controls_.let_go);
}

void Game::go_on() const { tap(controls_.go_on); }
void Game::restart() const { tap(controls_.restart); }

void Game::demonstrate(int steps) {
  const std::vector<Vec2>& solution = levels()[progress->level].solution;
  for (int step = 0; step < steps; ++step) {
    const auto shot = static_cast<std::size_t>(step / steps_per_shot);
    if (step % steps_per_shot == 30 && shot < solution.size()) shoot(solution[shot]);
    world.step();
  }
}

}  // namespace slingshot
