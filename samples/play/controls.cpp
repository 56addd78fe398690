// What the keys and the gamepad do.
module;
#include <initializer_list>
module view;

import jounce;
import jounce.media;
import game;

namespace game {

using media::Key;
using media::Pad;

constexpr float rewind_speed = 2;

void bind_controls(media::Input& input, const Controls& controls) {
  input.bind(controls.run, {Key::a, Key::left, Pad::dpad_left, Pad::left_stick_left},
             {Key::d, Key::right, Pad::dpad_right, Pad::left_stick_right});
  input.bind(controls.jump, {Key::space, Pad::south});
  input.bind(controls.climb, {Key::s, Key::down, Pad::dpad_down, Pad::left_stick_down},
             {Key::w, Key::up, Pad::dpad_up, Pad::left_stick_up});
  input.bind(controls.grab, {Key::e, Pad::east});
  input.bind(controls.dash, {Key::left_shift, Key::right_shift, Pad::west});
  input.bind(controls.down, {Key::s, Key::down, Pad::dpad_down, Pad::left_stick_down});
}

void update_hud(Hud& hud, const media::Input& input) {
  hud.gamepad = input.using_gamepad();
  if (input.pressed(Key::tab) || input.pressed(Pad::back)) hud.debug = !hud.debug;
  if (input.pressed(Key::c)) hud.colliders = !hud.colliders;
}

bool is_replaying(Game& game) {
  const Playback* playback = game.world().find_behavior<Playback>();
  return playback != nullptr && !playback->finished();
}

Sitting::Sitting(media::Screen& screen, media::Input& input, Game& game)
    : input_(input), game_(game), view_(screen, game) {
  input.unbind_all();
  bind_controls(input, game.controls());
}

void Sitting::frame(float seconds) {
  hud.rewinding = input_.down(Key::r) || input_.down(Pad::left_shoulder);
  hud.rewinding ? game_.rewind(rewind_speed * seconds) : game_.advance(seconds);
  hud.replaying = is_replaying(game_);
  update_hud(hud, input_);
  view_.update(seconds);
  view_.draw(hud);
}

}  // namespace game
