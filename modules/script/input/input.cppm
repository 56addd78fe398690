// Input. The game sets it at any time, and each step latches it, so scripts see one value for a
// whole step and a rollback sees the same again.
module;
#include <cstdint>
#include <span>
export module jounce.script:input;

import jounce.physics;
import :core;
import :coroutine;
import :occurrence;

namespace jounce::inner {

struct InputId {
  Scripting* scripting = nullptr;
  std::uint32_t index = 0;

  void archive(Archive& archive);
  bool operator==(const InputId&) const = default;
};

}  // namespace jounce::inner

export namespace jounce {

/// A stick or a pair of keys.
class Axis {
 public:
  /// Clamped to between -1 and 1.
  void set(float value) const;
  /// As of this step.
  [[nodiscard]] float value() const;

  [[nodiscard]] inline std::uint64_t id() const { return id_.index; }
  bool operator==(const Axis&) const = default;

 private:
  friend Archive;
  friend inner::Scripting;
  inline void archive(Archive& archive) { id_.archive(archive); }

  inner::InputId id_;
};

/// A key, a button, or anything else that is down or up.
class Button {
 public:
  /// A press counts even if it is released again before the next step.
  void set(bool down) const;
  /// As of this step.
  [[nodiscard]] bool down() const;
  /// Whether it was pressed in this step or within `buffer` before. Each press is given out once.
  bool take_press(Seconds buffer = {}) const;

  [[nodiscard]] inline std::uint64_t id() const { return id_.index; }
  bool operator==(const Button&) const = default;

 private:
  friend Archive;
  friend inner::Scripting;
  inline void archive(Archive& archive) { id_.archive(archive); }

  inner::InputId id_;
};

Axis add_axis(World& world);
Button add_button(World& world);

/// What an axis or a button has been set to for the coming step.
struct InputSample {
  float value = 0;       ///< -1 to 1.
  bool pressed = false;  ///< Since the last step.
  bool released = false;

  bool operator==(const InputSample&) const = default;
};

/// All of a world's input at once, by id: for replays, and for sending over a network.
[[nodiscard]] Results<InputSample> input_samples(const World& world);
/// Inputs that the list has no sample for are left alone, and so are samples with no input.
void set_input_samples(World& world, std::span<const InputSample> samples);

/// These two wait for the next occurrence.
[[nodiscard]] scripting::Occurrence<> pressed(Button button);
[[nodiscard]] scripting::Occurrence<> released(Button button);
/// Gives the new value.
[[nodiscard]] scripting::Occurrence<float> changed(Axis axis);

/// Waits until `take_press(buffer)` succeeds, which may be at once.
Script<> pressed(Button button, Seconds buffer);
/// A state: ready at once if the button is down.
Script<> held(Button button);

}  // namespace jounce
