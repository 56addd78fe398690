// A project to copy. docs/tutorial.md builds it up piece by piece.
#include <chrono>
#include <cstdio>
#include <string>

import jounce;
import jounce.sdl;
using namespace jounce;
using namespace std::chrono_literals;
using sdl::Key;

Script<> coin(Body me, Character hero, State<int> score) {
  for (;;) {
    co_await entered(me, {.body = hero.body()});
    ++*score;
    me.set_enabled(false);
    co_await delay(3s);
    me.set_enabled(true);
  }
}

int main() {
  World world({.gravity = {0, -30}});
  Body ground = world.add_body({.type = BodyType::fixed});
  ground.add_shape(Box{.size = {40, 1}});
  ground.add_shape(Box{.size = {4, 0.3f}, .center = {4, 3}}, {.one_way = true});
  world.add_body({.position = {-3, 4}}).add_shape(Box{.size = {1, 1}});

  Character hero = add_character(world, {.position = {0, 5}});
  Axis stick = add_axis(world);
  Button jump = add_button(world);
  start(hero, movement::run, stick);
  start(hero, movement::jump, jump, JumpDef{.heights = {3, 2}});

  State<int> score = add_state(world, 0);
  for (Vec2 place : {Vec2{0, 3}, Vec2{4, 4.5f}, Vec2{8, 7}}) {
    Body body = world.add_body({.type = BodyType::fixed, .position = place});
    body.add_shape(Circle{.radius = 0.3f}, {.sensor = true});
    start(body, coin, hero, score);
  }

  sdl::Window window({.title = "Starter"});
  sdl::FollowCamera camera({.view_height = 14});
  sdl::Input input;
  input.bind(stick, {Key::a, Key::left}, {Key::d, Key::right});
  input.bind(jump, {Key::space, Key::up});

  for (float seconds = 0; input.poll(); seconds = window.present()) {
    world.advance(seconds);
    camera.follow(hero.render_position(), seconds);
    window.begin(camera.camera(window.size()));
    draw(world, window);
    window.set_layer({.order = 1, .screen_height = 720});
    window.write("Coins: " + std::to_string(*score), {.position = {20, 30}});

    if (!window.on_screen() && world.step_count() == 60) {
      window.save_png("starter.png");
      std::printf("There is no display, so starter.png shows the game. Coins: %d\n", *score);
      break;
    }
  }
}
