// The input of jounce.sdl, fed by key events and by SDL's virtual gamepad.
#include <SDL3/SDL.h>

#include <variant>
#include <vector>

#include "test.hpp"

import jounce;
import jounce.sdl;

using namespace jounce;
using sdl::Key;
using sdl::Pad;

namespace {

void send_key(SDL_Scancode key, bool down) {
  SDL_Event event{};
  event.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP;
  event.key.scancode = key;
  event.key.down = down;
  BOOST_REQUIRE(SDL_PushEvent(&event));
}

class VirtualPad {
 public:
  VirtualPad() {
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
    joystick_ = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
    BOOST_REQUIRE(joystick_ != nullptr);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;
  ~VirtualPad() {
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(joystick_));
    SDL_CloseJoystick(joystick_);
  }

  void set(SDL_GamepadButton button, bool down) {
    SDL_SetJoystickVirtualButton(joystick_, button, down);
  }
  void set(SDL_GamepadAxis axis, float value) {
    SDL_SetJoystickVirtualAxis(joystick_, axis, static_cast<Sint16>(value * SDL_JOYSTICK_AXIS_MAX));
  }

 private:
  SDL_Joystick* joystick_;
};

struct Desk {
  Desk() {
    input.bind(stick, {Key::a, Pad::left_stick_left}, {Key::d, Pad::left_stick_right});
    input.bind(jump, {Key::space, Key::w, Pad::south, Pad::right_trigger});
  }
  void frame() {
    BOOST_REQUIRE(input.poll());
    world.step();
  }

  World world;
  Axis stick = add_axis(world);
  Button jump = add_button(world);
  sdl::Input input;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(inputs, Desk)

BOOST_AUTO_TEST_CASE(opposite_keys_cancel_and_either_key_holds_a_button) {
  send_key(SDL_SCANCODE_A, true);
  send_key(SDL_SCANCODE_SPACE, true);
  send_key(SDL_SCANCODE_W, true);
  frame();
  BOOST_CHECK(stick.value() == -1 && jump.down() && input.pressed(Key::a));
  send_key(SDL_SCANCODE_A, true);  // the key repeats
  send_key(SDL_SCANCODE_D, true);
  send_key(SDL_SCANCODE_SPACE, false);
  frame();
  BOOST_CHECK(stick.value() == 0 && jump.down() && !input.pressed(Key::a) && input.down(Key::a));
}

BOOST_AUTO_TEST_CASE(a_tap_within_one_frame_counts) {
  send_key(SDL_SCANCODE_SPACE, true);
  send_key(SDL_SCANCODE_SPACE, false);
  frame();
  BOOST_CHECK(jump.take_press() && !jump.down() && input.pressed(Key::space));
}

BOOST_AUTO_TEST_CASE(a_restore_does_not_leave_a_key_stuck) {
  send_key(SDL_SCANCODE_D, true);
  frame();
  const Snapshot running = world.snapshot();
  send_key(SDL_SCANCODE_D, false);
  frame();
  world.restore(running);
  BOOST_REQUIRE_EQUAL(stick.value(), 1);
  frame();
  BOOST_CHECK_EQUAL(stick.value(), 0);
}

BOOST_AUTO_TEST_CASE(a_gamepad_comes_is_read_and_goes) {
  {
    VirtualPad pad;
    frame();
    pad.set(SDL_GAMEPAD_AXIS_LEFTX, 0.15f);
    pad.set(SDL_GAMEPAD_BUTTON_SOUTH, true);
    frame();
    BOOST_CHECK(stick.value() == 0 && jump.down() && input.using_gamepad());
    pad.set(SDL_GAMEPAD_AXIS_LEFTX, -0.6f);
    pad.set(SDL_GAMEPAD_AXIS_RIGHTY, 1);
    pad.set(SDL_GAMEPAD_BUTTON_SOUTH, false);
    frame();
    CHECK_NEAR(stick.value(), -0.5, 1e-3);
    BOOST_CHECK(!jump.down() && input.down(Pad::right_stick_down));
    pad.set(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 1);
    frame();
    BOOST_CHECK(jump.down() && !input.down(Pad::left_trigger));
  }
  frame();
  BOOST_CHECK(stick.value() == 0 && !jump.down());
  send_key(SDL_SCANCODE_D, true);
  frame();
  BOOST_CHECK(!input.using_gamepad());
}

BOOST_AUTO_TEST_CASE(bindings_can_be_replaced_and_dropped) {
  input.bind(jump, {Key::enter});
  send_key(SDL_SCANCODE_SPACE, true);
  frame();
  BOOST_CHECK(!jump.take_press());
  input.unbind_all();
  send_key(SDL_SCANCODE_RETURN, true);
  frame();
  BOOST_CHECK(!jump.down() && input.down(Key::enter));
  CHECK_REFUSED("the handle is empty", input.bind(Button(), {Key::a}));
  CHECK_REFUSED("a key is 600", input.bind(jump, {static_cast<Key>(600)}));
  CHECK_REFUSED("dead_zone is 1", sdl::Input({.dead_zone = 1}));
}

BOOST_AUTO_TEST_CASE(a_game_can_take_events_first_and_sees_the_window_close) {
  send_key(SDL_SCANCODE_D, true);
  BOOST_CHECK(input.poll([](const SDL_Event& event) { return event.type == SDL_EVENT_KEY_DOWN; }));
  BOOST_CHECK(!input.down(Key::d));
  send_key(SDL_SCANCODE_A, true);
  input.poll();
  send_key(SDL_SCANCODE_A, false);
  input.poll([](const SDL_Event&) { return true; });
  BOOST_CHECK(!input.down(Key::a));
  SDL_Event quit{};
  quit.type = SDL_EVENT_QUIT;
  SDL_PushEvent(&quit);
  BOOST_CHECK(!input.poll());
}

BOOST_AUTO_TEST_SUITE_END()
