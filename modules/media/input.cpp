module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
module jounce.media;

import jounce.check;

namespace jounce::media {
namespace {

constexpr int key_count = 512;
constexpr int pad_controls = static_cast<int>(Pad::right_trigger) + 1;

void check_controls(std::string_view call, std::span<const Control> controls) {
  Check check(call);
  for (const Control control : controls) {
    if (const Key* key = std::get_if<Key>(&control))
      check.count("a key", static_cast<int>(*key), 0, key_count - 1);
    if (const Pad* pad = std::get_if<Pad>(&control))
      check.count("a gamepad's control", static_cast<int>(*pad), 0, pad_controls - 1);
  }
  check.enforce();
}

}  // namespace

struct Devices {
  struct Binding {
    std::variant<Button, Axis> target;
    std::vector<Control> negative;
    std::vector<Control> positive;
  };

  [[nodiscard]] float value(Control control) const {
    if (const Key* key = std::get_if<Key>(&control)) return keys[static_cast<std::size_t>(*key)];
    float most = 0;
    for (const auto& [id, gamepad] : gamepads)
      most = std::max(most, gamepad[static_cast<std::size_t>(std::get<Pad>(control))]);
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

  float dead_zone = 0;
  std::array<float, key_count> keys{};
  std::map<std::uint32_t, std::array<float, pad_controls>> gamepads;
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
}

Input::~Input() = default;

void Input::bind(Button button, std::vector<Control> controls) {
  devices_->bind({button, {}, std::move(controls)});
}

void Input::bind(Axis axis, std::vector<Control> negative, std::vector<Control> positive) {
  devices_->bind({axis, std::move(negative), std::move(positive)});
}

void Input::unbind_all() { devices_->bindings.clear(); }

void Input::begin_poll() { devices_->presses.clear(); }
void Input::end_poll() { devices_->apply_all(); }
void Input::remove_gamepad(std::uint32_t gamepad) { devices_->gamepads.erase(gamepad); }

void Input::set_key(Key key, bool down) {
  check_controls("Input::set_key", std::array{Control(key)});
  devices_->change(key, devices_->keys[static_cast<std::size_t>(key)], down ? 1 : 0);
}

void Input::set_pad(std::uint32_t gamepad, Pad control, float travel) {
  check_controls("Input::set_pad", std::array{Control(control)});
  Check("Input::set_pad").non_negative("travel", travel, 1).enforce();
  const float dead_zone = devices_->dead_zone;
  devices_->change(control, devices_->gamepads[gamepad][static_cast<std::size_t>(control)],
                   std::max(0.0f, (travel - dead_zone) / (1 - dead_zone)));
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

}  // namespace jounce::media
