// A platformer whose every piece of gameplay is a coroutine.
#include <cstdint>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "options.hpp"

import jounce;
import jounce.sdl;
import game;
import online;
import view;

namespace {

using namespace game;

constexpr const char* first_level = GAME_FOLDER "/levels/meadow.tmx";
constexpr std::uint64_t demo_steps = 402;

struct Arguments {
  std::string map;
  std::string record;
  std::string replay;
  std::string screenshot;
  OnlineDef online;
  int steps = -1;
  bool debug = false;
  bool colliders = false;
};

void notify(const std::string& words) { std::fprintf(stderr, "play: %s\n", words.c_str()); }

void announce(const std::string& file) {
  std::printf("Wrote %s\n", std::filesystem::absolute(file).string().c_str());
}

void save_picture(sdl::Window& window, const Arguments& arguments) {
  const std::string file = arguments.screenshot.empty() ? "jounce-play.png" : arguments.screenshot;
  window.save_png(file);
  announce(file);
}

void play(sdl::Window& window, Game& game, const Arguments& arguments) {
  sdl::Input input;
  Sitting sitting(window, input, game);
  sitting.hud.debug = arguments.debug;
  sitting.hud.colliders = arguments.colliders;
  for (float seconds = 0; input.poll() && !input.pressed(sdl::Key::escape);
       seconds = window.present())
    sitting.frame(seconds);
}

/// Plays the replay if there is one, and otherwise the maps' own route.
void demonstrate(sdl::Window& window, Game& game, const Arguments& arguments) {
  const Playback* playback = game.world().find_behavior<Playback>();
  std::uint64_t steps = playback != nullptr ? playback->replay().last_step : demo_steps;
  if (arguments.steps >= 0) steps = static_cast<std::uint64_t>(arguments.steps);
  View view(window, game);
  Pilot pilot;
  while (game.world().step_count() < steps) {
    if (playback == nullptr) pilot.steer(game);
    game.world().step();
    view.update(game.world().step_time());
  }
  view.draw({.replaying = is_replaying(game),
             .debug = arguments.debug,
             .colliders = arguments.colliders});
  save_picture(window, arguments);
}

/// Tries all that replacing a file takes, but that.
void check_replaceable(const std::filesystem::path& file, const Replay& replay) {
  namespace fs = std::filesystem;
  if ((fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none)
    Error("cannot record to " + file.string() + ": it is read-only").raise();
  fs::path trial = fs::canonical(file);
  do trial += ".trial";
  while (fs::exists(trial));
  save_replay(replay, trial);
  fs::remove(trial);
}

/// Gives the program's exit code.
int judge(const Playback& playback) {
  if (!playback.mismatch()) {
    std::puts(playback.finished() ? "The replay matched to its end."
                                  : "The replay matched so far.");
    return 0;
  }
  notify("the game first differed from the replay at the start of step " +
         std::to_string(*playback.mismatch()));
  return playback.notice() ? 0 : 1;
}

int run_online(const Arguments& arguments) {
  if (!arguments.record.empty() || !arguments.replay.empty())
    Error("a game of two cannot be recorded or replayed").raise();
  Game game(arguments.map.empty() ? first_level : arguments.map, true);
  for (const std::string& notice : game.notices()) notify(notice);
  sdl::Window window({.offscreen = arguments.steps >= 0 || !arguments.screenshot.empty()});
  OnlineDef def = arguments.online;
  def.debug = arguments.debug;
  def.steps = arguments.steps >= 0 ? static_cast<std::uint64_t>(arguments.steps) : demo_steps;
#ifdef WITHOUT_NET
  Error("this build has no jounce.net; configure it with JOUNCE_NET").raise();
#else
  play_online(window, game, def);
#endif
  if (!window.on_screen()) save_picture(window, arguments);
  return 0;
}

int run(const Arguments& arguments) {
  if (!arguments.online.host.empty() || !arguments.online.join.empty())
    return run_online(arguments);
  std::optional<Replay> replay;
  if (!arguments.replay.empty()) replay = load_replay(arguments.replay);
  // The game's own levels have no label, so that their replays play in any checkout.
  std::string label = replay ? replay->label : "";
  if (!arguments.map.empty()) label = std::filesystem::absolute(arguments.map).string();

  Game game(label.empty() ? first_level : arguments.map.empty() ? label : arguments.map);
  for (const std::string& notice : game.notices()) notify(notice);
  World& world = game.world();
  const Playback* playback = replay ? &world.add_behavior<Playback>(std::move(*replay)) : nullptr;
  if (playback != nullptr && playback->notice()) notify(*playback->notice());
  const Recorder* recorder = nullptr;
  if (!arguments.record.empty()) {
    recorder = &world.add_behavior<Recorder>(RecorderDef{.label = label, .hash_interval = 1});
    // A bad place should fail now, not after the game. An old recording stays until the new is
    // whole.
    const bool exists = std::filesystem::is_regular_file(arguments.record);
    exists ? check_replaceable(arguments.record, recorder->replay())
           : save_replay(recorder->replay(), arguments.record);
  }

  const bool offscreen = arguments.steps >= 0 || !arguments.screenshot.empty();
  sdl::Window window({.offscreen = offscreen});
  if (!window.on_screen() && !offscreen)
    std::puts("There is no display, so the game plays itself.");
  window.on_screen() ? play(window, game, arguments) : demonstrate(window, game, arguments);
  if (recorder != nullptr) {
    save_replay(recorder->replay(), arguments.record);
    announce(arguments.record);
  }
  return playback != nullptr ? judge(*playback) : 0;
}

}  // namespace

int main(int argc, char** argv) try {
  Arguments arguments;
  const auto stop = samples::parse_options(
      argc, argv, "A platformer of four levels, which plays any orthogonal Tiled map too.",
      {{"map", &arguments.map, "A map or a .world file to begin with"},
       {"--debug", &arguments.debug, "Begin with the debug overlay on"},
       {"--colliders", &arguments.colliders, "Begin with the colliders shown over the art"},
       {"--host", &arguments.online.host, "Let a second player join, on this PORT or ADDRESS:PORT"},
       {"--join", &arguments.online.join, "Be the second player of the game at HOST:PORT"},
       {"--password", &arguments.online.password, "That the two players share"},
       {"--record", &arguments.record, "Write the input to this file, on leaving"},
       {"--replay", &arguments.replay, "Play a recording, and check that it comes out the same"},
       {"--steps", &arguments.steps, "Play this many steps by itself, with no window"},
       {"--screenshot", &arguments.screenshot, "Then write the picture to this PNG"}});
  return stop ? *stop : run(arguments);
} catch (const std::exception& error) {
  notify(error.what());
  return 1;
}
