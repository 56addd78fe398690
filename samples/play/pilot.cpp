// Input that goes by where things are, not by the clock, so that a small change to the physics does
// not throw it off its route.
module;
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>
module game;

import jounce;
import jounce.tiled;

namespace game {
namespace {

bool is_due(const Cue& cue, Character hero) {
  if (!cue.area.contains(cue.watch.valid() ? cue.watch.position() : hero.position())) return false;
  switch (cue.when) {
    case Cue::When::grounded: return hero.grounded();
    case Cue::When::falling: return !hero.grounded() && hero.velocity().y < 0;
    case Cue::When::wall: return !hero.grounded() && hero.wall();
    case Cue::When::still: return hero.grounded() && hero.velocity().x == 0;
    case Cue::When::carrying: return movement::status(hero)->load.valid();
    case Cue::When::always: break;
  }
  return true;
}

}  // namespace

void Pilot::steer(Game& game, const Controls& controls, Character hero) {
  if (std::exchange(level_began_, game.progress().level_began) != game.progress().level_began) {
    next_ = 0;
    controls.run.set(0);
    controls.climb.set(0);
  }
  jump_left_ -= game.world().step_time();
  if (jump_left_ <= 0) controls.jump.set(false);
  controls.dash.set(false);
  controls.down.set(false);
  controls.grab.set(false);

  const std::vector<tiled::Level::Thing>& things = game.stage().level.things;
  const auto is_cue = [](Body body) { return body.valid() && find_component<Cue>(body); };
  while (next_ < things.size() && !is_cue(things[next_].body)) ++next_;
  if (next_ == things.size()) return;
  const Cue cue = *component<Cue>(things[next_].body);
  if (!is_due(cue, hero)) return;

  ++next_;
  controls.run.set(cue.run);
  controls.dash.set(cue.dash);
  controls.down.set(cue.down);
  controls.climb.set(cue.up);
  controls.grab.set(cue.grab);
  if (cue.jump <= 0) return;
  jump_left_ = cue.jump;
  controls.jump.set(false);
  controls.jump.set(true);
}

}  // namespace game
