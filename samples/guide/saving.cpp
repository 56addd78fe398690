// The code of docs/rollback.md and docs/saving.md.
#include <chrono>
#include <cstdio>

import jounce;
using namespace jounce;
using namespace std::chrono_literals;

struct Boom {
  Vec2 place{};
};

struct Fuse {
  int seconds_left = 3;
};

Script<> bomb(Body me, State<Fuse> fuse) {
  for (; fuse->seconds_left > 0; --fuse->seconds_left) co_await delay(1s);
  emit_effect(me.world(), Boom{me.position()});
  me.destroy();
}

void build_level(World& world) {
  const Body body = world.add_body({});
  start(body, bomb, add_state(body, Fuse{}));
}

int main() {
  World world;
  build_level(world);
  auto& recorder = world.add_behavior<Recorder>(RecorderDef{.label = "level 1"});
  for (int i = 0; i < 100; ++i) {
    if (const auto problem = check_step(world)) std::puts(problem->what());
  }
  save_replay(recorder.replay(), "run.replay");

  World again;
  build_level(again);
  auto& playback = again.add_behavior<Playback>(load_replay("run.replay"));
  while (!playback.finished()) again.step();
  if (playback.mismatch()) return 1;

  SaveTypes types;
  types.add_script("bomb", bomb);
  types.add_value<Fuse>("fuse");
  save(world, "slot1.save", types);
  load(world, "slot1.save", types);

  int booms = 0;
  const Snapshot past = world.snapshot();
  for (int pass = 0; pass < 2; ++pass) {
    world.restore(past);
    for (int i = 0; i < 150; ++i) world.step();
    for (const Effect<Boom>& boom : take_effects<Boom>(world)) booms += boom.step > 0 ? 1 : 0;
  }
  return booms == 1 ? 0 : 1;
}
