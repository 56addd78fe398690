module;
#include <initializer_list>
module view;

import jounce;
import jounce.sdl;
import game;

namespace game {

using sdl::Key;
using sdl::Pad;

void bind_controls(sdl::Input& input, const Controls& controls) {
  input.bind(controls.run, {Key::a, Key::left, Pad::dpad_left, Pad::left_stick_left},
             {Key::d, Key::right, Pad::dpad_right, Pad::left_stick_right});
  input.bind(controls.jump, {Key::space, Pad::south});
  input.bind(controls.climb, {Key::s, Key::down, Pad::dpad_down, Pad::left_stick_down},
             {Key::w, Key::up, Pad::dpad_up, Pad::left_stick_up});
  input.bind(controls.grab, {Key::e, Pad::east});
  input.bind(controls.dash, {Key::left_shift, Key::right_shift, Pad::west});
  input.bind(controls.down, {Key::s, Key::down, Pad::dpad_down, Pad::left_stick_down});
}

}  // namespace game
