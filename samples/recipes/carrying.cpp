// The code of docs/recipes/carrying.md: a character lifts a crate, carries it and throws it.
#include <chrono>
#include <vector>

import jounce;
import picture;
using namespace jounce;
using namespace std::chrono_literals;
using picture::expect;

/// What the character has in its hands. It is not valid if that is nothing.
Body load_of(Character me) {
  const Joint arms = movement::status(me)->load;
  return arms.valid() ? arms.b() : Body();
}

Script<> slow_when_laden(Character me) {
  for (;; co_await next_step()) {
    const Body load = load_of(me);
    const float extra = load.valid() ? load.mass() : 0;
    movement::status(me)->speed_scale = me.mass() / (me.mass() + extra);
  }
}

struct Yard {
  explicit Yard(float crate_mass) {
    const Body ground = world.add_body({.type = BodyType::fixed});
    ground.add_shape(Box{.size = {60, 1}, .center = {0, -0.5f}});
    ground.add_shape(Box{.size = {0.4f, 1.8f}, .center = {8, 0.9f}});  // a wall

    crate = world.add_body({.position = {1, 0.4f}, .mass = crate_mass});
    crate.add_shape(Box{.size = {0.8f, 0.8f}});
    hero = add_character(world, {.position = {0, 0.81f}, .mass = 70});
    start(hero, movement::run, stick, RunDef{.speed = 4});
    start(hero, movement::carry, use,
          movement::CarryDef{.max_mass = 0.5f, .throw_velocity = Vec2{5, 5}});
    start(hero, slow_when_laden);
  }

  void play(int frames) {
    for (int i = 0; i < frames; ++i) {
      world.step();
      if (world.step_count() % 3 == 0) trail.push_back(crate.position());
    }
  }

  World world;
  Axis stick = add_axis(world);
  Button use = add_button(world);
  Body crate;
  Character hero;
  std::vector<Vec2> trail;
};

void tap(Button button) {
  button.set(true);
  button.set(false);
}

int main(int argc, char** argv) {
  picture::Picture sheet(200);
  picture::Panel& panel = sheet.panel({{-1.5f, -0.5f}, {14.5f, 3.9f}});

  Yard yard(20);
  yard.play(10);
  panel.ghost(yard.world);
  tap(yard.use);
  yard.play(60);
  expect(load_of(yard.hero) == yard.crate, "the hero lifted the crate");
  panel.ghost(yard.crate);

  yard.stick.set(1);
  yard.play(90);
  expect(yard.hero.velocity().x > 3 && yard.hero.velocity().x < 3.2f, "the load slows the hero");
  expect(yard.crate.position().y > 1.8f, "the crate is still overhead");
  panel.ghost(yard.crate);
  tap(yard.use);
  yard.stick.set(0);
  yard.play(180);
  expect(!load_of(yard.hero).valid(), "the hero's hands are empty");
  expect(yard.crate.position().x > 8.5f, "the crate flew over the wall");

  Yard heavy(40);
  heavy.play(10);
  tap(heavy.use);
  heavy.play(30);
  expect(!load_of(heavy.hero).valid(), "a crate of over half the hero's mass stays down");

  Yard low(20);
  low.world.add_body({.type = BodyType::fixed, .position = {4, 2.9f}})
      .add_shape(Box{.size = {1, 2}});
  low.play(10);
  tap(low.use);
  low.play(60);
  expect(load_of(low.hero) == low.crate, "the hero has the crate before the lintel");
  low.stick.set(1);
  low.play(180);
  expect(low.crate.position().y < 0.7f, "the hero let go of a crate that caught on a lintel");

  panel.path(yard.trail, picture::yellow);
  panel.draw(yard.world, {.palette = {.sleeping = picture::orange}});
  panel.label({0, 2.9f}, "1. lift");
  panel.label({2.3f, 2.4f}, "2. carry");
  panel.label({4.8f, 2.9f}, "3. throw");
  sheet.write(argc, argv, "carrying.svg");
}
