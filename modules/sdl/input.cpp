module;
#include <SDL3/SDL.h>

#include <algorithm>
#include <map>
#include <memory>
module jounce.sdl;

import :canvas;

namespace jounce::sdl {
namespace {

constexpr int first_direction = static_cast<int>(Pad::left_stick_left);

static_assert(static_cast<int>(Key::space) == SDL_SCANCODE_SPACE &&
              static_cast<int>(Key::f12) == SDL_SCANCODE_F12 &&
              static_cast<int>(Key::up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::right_alt) == SDL_SCANCODE_RALT &&
              static_cast<int>(Pad::dpad_right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT);

}  // namespace

struct Gamepads {
  void open(SDL_JoystickID id) {
    if (!handles.contains(id)) handles[id].reset(SDL_OpenGamepad(id));
  }

  std::map<SDL_JoystickID, std::unique_ptr<SDL_Gamepad, Destroyer<SDL_CloseGamepad>>> handles;
};

Input::Input(const InputDef& def) : media::Input(def), gamepads_(std::make_unique<Gamepads>()) {
  if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) fail("Input: cannot read the devices");
  // If the game has started SDL itself, the news of these may have been read already.
  SDL_JoystickID* present = SDL_GetGamepads(nullptr);
  for (const SDL_JoystickID* id = present; id != nullptr && *id != 0; ++id) gamepads_->open(*id);
  SDL_free(present);
}

Input::~Input() {
  gamepads_.reset();
  SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

void Input::handle(const SDL_Event& event) {
  const auto change_pad = [&](SDL_JoystickID id, int control, float travel) {
    if (gamepads_->handles.contains(id))
      set_pad(id, static_cast<Pad>(control), std::clamp(travel, 0.0f, 1.0f));
  };
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      if (event.key.scancode < SDL_SCANCODE_COUNT)
        set_key(static_cast<Key>(event.key.scancode), event.key.down);
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      if (event.gbutton.button < first_direction)
        change_pad(event.gbutton.which, event.gbutton.button, event.gbutton.down ? 1 : 0);
      break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: {
      const SDL_GamepadAxisEvent& moved = event.gaxis;
      const float travel = static_cast<float>(moved.value) / SDL_JOYSTICK_AXIS_MAX;
      if (moved.axis <= SDL_GAMEPAD_AXIS_RIGHTY) {
        change_pad(moved.which, first_direction + 2 * moved.axis, -travel);
        change_pad(moved.which, first_direction + 2 * moved.axis + 1, travel);
      } else if (moved.axis <= SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) {
        const int trigger = moved.axis - SDL_GAMEPAD_AXIS_LEFT_TRIGGER;
        change_pad(moved.which, static_cast<int>(Pad::left_trigger) + trigger, travel);
      }
      break;
    }
    case SDL_EVENT_GAMEPAD_ADDED: gamepads_->open(event.gdevice.which); break;
    case SDL_EVENT_GAMEPAD_REMOVED:
      gamepads_->handles.erase(event.gdevice.which);
      remove_gamepad(event.gdevice.which);
      break;
    default: break;
  }
}

bool Input::poll() {
  return poll([](const SDL_Event&) { return false; });
}

bool Input::poll(FunctionRef<bool(const SDL_Event&)> take) {
  bool stay = true;
  begin_poll();
  for (SDL_Event event; SDL_PollEvent(&event);) {
    // A key that went down here must come up here, whoever has the keyboard by then.
    const bool lets_go = event.type == SDL_EVENT_KEY_UP ||
                         event.type == SDL_EVENT_GAMEPAD_BUTTON_UP ||
                         event.type == SDL_EVENT_GAMEPAD_REMOVED;
    if (take(event) && !lets_go) continue;
    stay = stay && event.type != SDL_EVENT_QUIT;
    handle(event);
  }
  end_poll();
  return stay;
}

}  // namespace jounce::sdl
