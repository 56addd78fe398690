// Uses scripts, a character, saves and the error handler, without exceptions and without
// <coroutine>.
#include <cstdio>
#include <cstdlib>
#include <filesystem>

import jounce;
using namespace jounce;

namespace {

Resumable<> note_landing(Character me, State<bool> done) {
  const scripting::Vector<scripting::String> words(2, "a text that is long enough to need memory");
  co_await race(landed(me), steps(600));
  *done = me.grounded() && words[0] + "" == words[1];
}

}  // namespace

int main() {
  const auto expected_error = [](const Error& error) {
    std::printf("The game ran, and its mistake was reported: %s\n", error.what());
    std::exit(0);
  };
  World world({.threads = 2, .on_error = expected_error});
  world.add_body({.type = BodyType::fixed}).add_shape(Box{.size = {10, 1}});
  const State<bool> done = add_state(world, false);
  start(add_character(world, {.position = {0, 3}}), note_landing, done);
  SaveTypes types;
  types.add_script("note_landing", note_landing);
  for (int i = 0; i < 60; ++i) {
    world.step();
    if (try_load(world, save_bytes(world, types), types)) return 1;
  }
  if (!try_load(world, "no such save")) return 1;
  if (*done) world.add_body({}).add_shape(Circle{.radius = -1});
  return 1;
}
