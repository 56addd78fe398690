module;
#include <SDL3/SDL.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.sdl;

import :canvas;
import jounce.check;

namespace jounce::sdl {
namespace {

constexpr int first_direction = static_cast<int>(Pad::left_stick_left);
constexpr int pad_controls = static_cast<int>(Pad::right_trigger) + 1;

static_assert(static_cast<int>(Key::space) == SDL_SCANCODE_SPACE &&
              static_cast<int>(Key::f12) == SDL_SCANCODE_F12 &&
              static_cast<int>(Key::up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::right_alt) == SDL_SCANCODE_RALT &&
              static_cast<int>(Pad::dpad_right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT);

void check_controls(std::string_view call, std::span<const Control> controls) {
  Check check(call);
  for (const Control control : controls) {
    if (const Key* key = std::get_if<Key>(&control))
      check.count("a key", static_cast<int>(*key), 0, SDL_SCANCODE_COUNT - 1);
    if (const Pad* pad = std::get_if<Pad>(&control))
      check.count("a gamepad's control", static_cast<int>(*pad), 0, pad_controls - 1);
  }
  check.enforce();
}

}  // namespace

struct Devices {
  struct Gamepad {
    std::unique_ptr<SDL_Gamepad, Destroyer<SDL_CloseGamepad>> handle;
    std::array<float, pad_controls> values{};
  };
  struct Binding {
    std::variant<Button, Axis> target;
    std::vector<Control> negative;
    std::vector<Control> positive;
  };

  [[nodiscard]] float value(Control control) const {
    if (const Key* key = std::get_if<Key>(&control)) return keys[static_cast<std::size_t>(*key)];
    float most = 0;
    for (const auto& [id, gamepad] : gamepads)
      most = std::max(most, gamepad.values[static_cast<std::size_t>(std::get<Pad>(control))]);
    return most;
  }

  [[nodiscard]] float strongest(const std::vector<Control>& controls) const {
    float most = 0;
    for (const Control control : controls) most = std::max(most, value(control));
    return most;
  }

  void bind(Binding binding) {
    check_controls("Input::bind", binding.negative);
    check_controls("Input::bind", binding.positive);
    apply(binding);  // which refuses an empty handle
    std::erase_if(bindings, [&](const Binding& old) { return old.target == binding.target; });
    bindings.push_back(std::move(binding));
  }

  void apply(const Binding& binding) const {
    const float level = strongest(binding.positive) - strongest(binding.negative);
    if (const Axis* axis = std::get_if<Axis>(&binding.target)) return axis->set(level);
    std::get<Button>(binding.target).set(level > 0.5f);
  }

  void apply_all() const {
    for (const Binding& binding : bindings) apply(binding);
  }

  // What is bound is set at each change, so that a tap shorter than a frame still counts.
  void change(Control control, float& stored, float level) {
    if (std::exchange(stored, level) <= 0.5f && level > 0.5f) {
      presses.push_back(control);
      using_gamepad = std::holds_alternative<Pad>(control);
    }
    apply_all();
  }

  void change_pad(SDL_JoystickID id, int control, float level) {
    if (const auto found = gamepads.find(id); found != gamepads.end())
      change(static_cast<Pad>(control), found->second.values[control], level);
  }

  void move_axis(const SDL_GamepadAxisEvent& event) {
    const float travel = std::max(-1.0f, static_cast<float>(event.value) / SDL_JOYSTICK_AXIS_MAX);
    const auto level = [&](float t) { return std::max(0.0f, (t - dead_zone) / (1 - dead_zone)); };
    if (event.axis <= SDL_GAMEPAD_AXIS_RIGHTY) {
      change_pad(event.which, first_direction + 2 * event.axis, level(-travel));
      change_pad(event.which, first_direction + 2 * event.axis + 1, level(travel));
    } else if (event.axis <= SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) {
      change_pad(event.which, pad_controls - 1 - (SDL_GAMEPAD_AXIS_RIGHT_TRIGGER - event.axis),
                 level(travel));
    }
  }

  void open(SDL_JoystickID id) {
    if (!gamepads.contains(id)) gamepads[id].handle.reset(SDL_OpenGamepad(id));
  }

  void handle(const SDL_Event& event) {
    switch (event.type) {
      case SDL_EVENT_KEY_DOWN:
      case SDL_EVENT_KEY_UP:
        if (event.key.scancode < SDL_SCANCODE_COUNT)
          change(static_cast<Key>(event.key.scancode), keys[event.key.scancode],
                 event.key.down ? 1 : 0);
        break;
      case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
      case SDL_EVENT_GAMEPAD_BUTTON_UP:
        if (event.gbutton.button < first_direction)
          change_pad(event.gbutton.which, event.gbutton.button, event.gbutton.down ? 1 : 0);
        break;
      case SDL_EVENT_GAMEPAD_AXIS_MOTION: move_axis(event.gaxis); break;
      case SDL_EVENT_GAMEPAD_ADDED: open(event.gdevice.which); break;
      case SDL_EVENT_GAMEPAD_REMOVED: gamepads.erase(event.gdevice.which); break;
      default: break;
    }
  }

  float dead_zone = 0;
  std::array<float, SDL_SCANCODE_COUNT> keys{};
  std::map<SDL_JoystickID, Gamepad> gamepads;
  std::vector<Binding> bindings;
  std::vector<Control> presses;
  bool using_gamepad = false;
};

std::optional<Error> validate(const InputDef& def) {
  return Check("InputDef").non_negative("dead_zone", def.dead_zone, 0.9f).error();
}

Input::Input(const InputDef& def) : devices_(std::make_unique<Devices>()) {
  Check("Input").also(validate(def)).enforce();
  devices_->dead_zone = def.dead_zone;
  if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) fail("Input: cannot read the devices");
  // If the game has started SDL itself, the news of these may have been read already.
  SDL_JoystickID* present = SDL_GetGamepads(nullptr);
  for (const SDL_JoystickID* id = present; id != nullptr && *id != 0; ++id) devices_->open(*id);
  SDL_free(present);
}

Input::~Input() {
  devices_.reset();
  SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

void Input::bind(Button button, std::vector<Control> controls) {
  devices_->bind({button, {}, std::move(controls)});
}

void Input::bind(Axis axis, std::vector<Control> negative, std::vector<Control> positive) {
  devices_->bind({axis, std::move(negative), std::move(positive)});
}

void Input::unbind_all() { devices_->bindings.clear(); }

bool Input::poll() {
  return poll([](const SDL_Event&) { return false; });
}

bool Input::poll(FunctionRef<bool(const SDL_Event&)> take) {
  bool stay = true;
  devices_->presses.clear();
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (take(event)) continue;
    stay = stay && event.type != SDL_EVENT_QUIT;
    devices_->handle(event);
  }
  devices_->apply_all();
  return stay;
}

float Input::value(Control control) const {
  check_controls("Input::value", {&control, 1});
  return devices_->value(control);
}

bool Input::down(Control control) const { return value(control) > 0.5f; }

bool Input::pressed(Control control) const {
  return std::ranges::find(devices_->presses, control) != devices_->presses.end();
}

bool Input::using_gamepad() const { return devices_->using_gamepad; }

}  // namespace jounce::sdl
