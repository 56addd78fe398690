// The run of levels, and time.
module;
#include <algorithm>
#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <variant>
#include <vector>
module game;

import jounce;
import jounce.tiled;
import timeline;

namespace game {
namespace {

using namespace std::chrono_literals;

constexpr WorldDef world_def{.gravity = {0, -gravity}};

Controls add_controls(World& world) {
  return {add_axis(world),   add_button(world), add_button(world),
          add_button(world), add_axis(world),   add_button(world)};
}

std::optional<std::filesystem::path> next_after(const tiled::Map& map) {
  const std::string name = map.properties.text("next");
  if (name.empty()) return std::nullopt;
  const auto* file = std::get_if<std::filesystem::path>(map.properties.find("next"));
  return file != nullptr ? *file : map.path.parent_path() / name;
}

/// Ends at a map with no `next`, or with one that has come before.
std::vector<tiled::Map> load_maps(const std::filesystem::path& first) {
  std::vector<tiled::Map> maps;
  for (std::optional path = first; path; path = next_after(maps.back())) {
    const auto is_same = [&](const tiled::Map& map) {
      std::error_code missing;
      return std::filesystem::equivalent(map.path, *path, missing);
    };
    if (std::ranges::any_of(maps, is_same)) break;
    maps.push_back(tiled::load_map(*path));
  }
  return maps;
}

/// The world is in the first level when this begins.
Resumable<> campaign(World& world) {
  const State<Progress> progress = progress_of(world);
  for (Loop loop; loop.next();) {
    co_await received<GoalReached>(world);
    const bool is_last = once([&] {
      set_mode(world, Mode::cleared);
      for (const Player& player : progress->players) {
        if (!player.hero.valid()) continue;
        cancel_scripts(player.hero);
        start(player.hero, cheer);
      }
      return progress->level + 1 >= level_count(world);
    });
    co_await delay(2s);

    if (is_last) {
      set_mode(world, Mode::won);
      co_await pressed(progress->players[0].controls.jump);
      *progress = {.players = progress->players, .game_began = world.step_count()};
    } else {
      ++progress->level;
    }
    enter_stage(world);
  }
}

/// Brings the second player's hero in at the checkpoint, and takes it out again.
Resumable<> come_and_go(World& world, Button present) {
  const State<Progress> progress = progress_of(world);
  for (Loop loop; loop.next();) {
    co_await held(present);
    once([&] {
      if (!progress->players[1].hero.valid())
        add_hero(world, progress->players[1], progress->checkpoint);
    });
    co_await released(present);
    if (progress->players[1].hero.valid()) progress->players[1].hero.destroy();
  }
}

}  // namespace

State<Progress> progress_of(Owner owner) { return component<Progress>(owner.world()); }

SaveTypes save_types() {
  SaveTypes types;
  add_stage_types(types);
  types.add_value<Progress>("progress");
  types.add_value<Look>("look");
  types.add_value<Mishap>("mishap");
  types.add_value<Plank>("plank");
  types.add_value<RopeLink>("rope_link");
  types.add_value<Pool>("pool");
  types.add_value<Bursts>("bursts");
  types.add_value<Cue>("cue");
  types.add_value<Hurt>("hurt");
  types.add_value<Launch>("launch");
  types.add_value<Trodden>("trodden");
  types.add_value<GoalReached>("goal_reached");

  types.add_script("campaign", campaign);
  types.add_script("come_and_go", come_and_go);
  types.add_script("live", live);
  types.add_script("cheer", cheer);
  types.add_script("coin", coin);
  types.add_script("enemy", enemy);
  types.add_script("hazard", hazard);
  types.add_script("spring", spring);
  types.add_script("crumbling", crumbling);
  types.add_script("plate", plate);
  types.add_script("boulder", boulder);
  types.add_script("checkpoint", checkpoint);
  types.add_script("goal", goal);
  return types;
}

void set_mode(Owner owner, Mode mode) {
  progress_of(owner)->mode = mode;
  progress_of(owner)->mode_began = owner.world().step_count();
}

void burst(Owner owner, Burst::Kind kind, Vec2 position) {
  Bursts& bursts = *component<Bursts>(owner.world());
  bursts.ring[bursts.next++ % bursts.ring.size()] = {kind, position, owner.world().step_count()};
}

Game::Game(const std::filesystem::path& first_map, bool two_players)
    : maps_(load_maps(first_map)),
      world_(world_def),
      progress_(progress_of(world_)),
      timeline_(rewind_seconds * static_cast<std::size_t>(world_def.step_rate) + 1) {
  progress_->players.push_back({add_controls(world_)});
  if (two_players) {
    progress_->players.push_back({add_controls(world_), add_button(world_)});
    start(world_, come_and_go, *progress_->players[1].present);
  }
  keep_maps(world_, maps_);
  enter_stage(world_);
  notices_ = stage().level.warnings;
  // A mistake in a later map is better found now than on reaching it.
  for (const tiled::Map& map : std::span(maps_).subspan(1)) {
    World trial(world_def);
    keep_maps(trial, {&map, 1});
    enter_stage(trial);
    const std::vector<std::string>& warnings = stage_of(trial).level.warnings;
    notices_.insert(notices_.end(), warnings.begin(), warnings.end());
  }
  start(world_, campaign);
}

const Stage& Game::stage() const { return stage_of(world_); }

Character Game::hero(std::size_t player) const {
  const auto& players = progress_->players;
  return players[player < players.size() && players[player].hero.valid() ? player : 0].hero;
}

std::string Game::name() const {
  std::string text = "play";
  for (const tiled::Map& map : maps_) text += " " + map.path.stem().string();
  return text;
}

void Game::step() {
  world_.step();
  timeline_.record(world_);
}

void Game::advance(float seconds) {
  if (world_.advance(seconds) > 0) timeline_.record(world_);
}

void Game::rewind(float seconds) {
  const std::uint64_t now = world_.step_count();
  rewind_steps_ += std::min(seconds, seconds_kept()) * world_def.step_rate;
  const auto steps = static_cast<std::uint64_t>(std::max(0.0f, rewind_steps_ + 1e-3f));
  timeline_.seek(world_, now - std::min(now, steps));
  // Slow frames keep a snapshot for every few steps, so it may have gone further than was asked.
  rewind_steps_ -= static_cast<float>(now - world_.step_count());
}

float Game::seconds_kept() const {
  return static_cast<float>(world_.step_count() - timeline_.first_step()) * world_.step_time();
}

}  // namespace game
