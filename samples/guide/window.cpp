// The program of docs/sdl.md. Give it a PNG sheet of 160-pixel frames to draw as the hero.
#include <cstdio>
#include <exception>
#include <filesystem>
#include <variant>
#include <vector>

import jounce;
import jounce.sdl;

using namespace jounce;
using sdl::Key;
using sdl::Pad;

int main(int argc, char** argv) try {
  if (argc != 2) Error("name a PNG sheet of 160-pixel frames").raise();
  const char* png = argv[1];

  World world({.gravity = {0, -30}});
  world.add_body({.type = BodyType::fixed}).add_shape(Box{.size = {30, 1}});
  const Character hero = add_character(world, {.position = {0, 3}});
  const Axis stick = add_axis(world);
  const Button jump = add_button(world);
  start(hero, movement::run, stick);
  start(hero, movement::jump, jump);

  sdl::Window window({.title = "My game"});
  const sdl::SpriteSheet sheet{window.load_image(png), {160, 160}};
  sdl::FollowCamera camera({.view_height = 12});
  sdl::Input input;
  input.bind(stick, {Key::a, Pad::left_stick_left}, {Key::d, Pad::left_stick_right});
  input.bind(jump, {Key::space, Pad::south});

  for (float seconds = 0; input.poll(); seconds = window.present()) {
    world.advance(seconds);
    camera.follow(hero.render_position(), seconds);
    window.begin(camera.camera(window.size()));
    draw(world, window);
    window.draw(sheet.frame(0), {.position = hero.render_position(), .size = {2, 2}});
    window.set_layer({.order = 1, .screen_height = 720});
    window.write("A and D run. Space jumps.", {.position = {20, 30}});
    if (!window.on_screen() && hero.grounded()) {
      window.save_png("window.png");
      break;
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
