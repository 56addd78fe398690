// Keys and gamepads, and binding them to a world's axes and buttons.
module;
#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>
export module jounce.media:input;

import jounce.script;

namespace jounce::media {
struct Devices;
}

export namespace jounce::media {

// clang-format off
/// A key, named for its place on a US keyboard, so that WASD is the same four keys in any layout.
/// The values are USB's and SDL's scancodes; cast one of those for a key that has no name here.
enum class Key : std::uint16_t {  // NOLINT(performance-enum-size): scancodes go up to 511
  a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  one, two, three, four, five, six, seven, eight, nine, zero,
  enter, escape, backspace, tab, space,
  f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
  right = 79, left, down, up,
  left_control = 224, left_shift, left_alt, right_control = 228, right_shift, right_alt,
};

/// A button of a gamepad, a trigger, or one direction of a stick. South is A on an Xbox pad.
enum class Pad : std::uint8_t {
  south, east, west, north, back, guide, start, left_stick_click, right_stick_click,
  left_shoulder, right_shoulder, dpad_up, dpad_down, dpad_left, dpad_right,
  left_stick_left, left_stick_right, left_stick_up, left_stick_down,
  right_stick_left, right_stick_right, right_stick_up, right_stick_down,
  left_trigger, right_trigger,
};
// clang-format on

/// Anything that can be bound.
using Control = std::variant<Key, Pad>;

/// The settings of an `Input`.
struct InputDef {
  float dead_zone = 0.2f;  ///< The share of a stick's or a trigger's travel that is 0. Up to 0.9.
};

[[nodiscard]] std::optional<Error> validate(const InputDef& def);

/// The keyboard and the gamepads, which may come and go and all act as one. A class that derives
/// from it polls a system for them.
class Input {
 public:
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  virtual ~Input();

  /// The button is down while any of the controls is. Replaces what it was bound to.
  void bind(Button button, std::vector<Control> controls);
  /// The axis is the strongest of `positive` less the strongest of `negative`.
  void bind(Axis axis, std::vector<Control> negative, std::vector<Control> positive);
  /// Call it before polling again if the world of what is bound has gone.
  void unbind_all();

  // For what is outside the simulation, such as menus. All are as of the last poll.

  /// From 0 to 1.
  [[nodiscard]] float value(Control control) const;
  /// Whether its value is over a half.
  [[nodiscard]] bool down(Control control) const;
  /// Whether it went down in the last poll, even if it is up again.
  [[nodiscard]] bool pressed(Control control) const;
  /// Whether the last thing that went down was on a gamepad, for choosing which prompts to show.
  [[nodiscard]] bool using_gamepad() const;

 protected:
  explicit Input(const InputDef& def);

  /// A poll is `begin_poll`, each change in the order that it came, and `end_poll`.
  void begin_poll();
  void set_key(Key key, bool down);
  /// `travel` is from 0 to 1, before the dead zone. A gamepad is any number of your choosing.
  void set_pad(std::uint32_t gamepad, Pad control, float travel);
  void remove_gamepad(std::uint32_t gamepad);
  void end_poll();

 private:
  std::unique_ptr<Devices> devices_;
};

}  // namespace jounce::media
