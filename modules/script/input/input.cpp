module;
#include <algorithm>
#include <coroutine>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>
module jounce.script;

import jounce.check;
import :scheduler;
import :scripting;

namespace jounce {
namespace inner {
namespace {

InputRecord& record_of(const InputId& id, std::string_view call) {
  if (id.scripting == nullptr) Error(join({call, ": the handle is empty"})).raise();
  if (id.index >= id.scripting->inputs.size())
    id.scripting->world().raise(
        Error(join({call, ": the input was added after the snapshot that was restored"})));
  return id.scripting->inputs[id.index];
}

// The types of topic.
struct Press {};
struct Release {};
struct Change {};

template <class What>
Channel input_channel(const InputId& id, std::string_view call) {
  record_of(id, call);
  return {&id.scripting->world(), {&key_of<What>, id.index}};
}

// Each has a topic to itself, so these need no subject.
std::optional<Nothing> match_edge(const Subject<void>&, const Notification&) { return Nothing{}; }
std::optional<float> match_change(const Subject<float>&, const Notification& notification) {
  return notification.as<InputRecord>().value;
}

Passive<void, relays> take_next_press(Button button, Seconds buffer) {
  const auto take = [&] { return button.take_press(buffer); };
  for (scripting::Loop loop; loop.next() && !scripting::once(take);) co_await pressed(button);
}

Passive<void, relays> wait_until_down(Button button) {
  if (!scripting::once([&] { return button.down(); })) co_await pressed(button);
}

}  // namespace

void Scripting::latch_inputs() {
  for (InputRecord& input : inputs) {
    input.changed = std::exchange(input.value, input.pending) != input.pending;
    input.pressed = std::exchange(input.press_pending, false);
    input.released = std::exchange(input.release_pending, false);
    if (input.pressed) input.press_step = world().step_count();
  }
  latched_ = inputs;
}

// Of a press and a release in one step, the one that the button is left in came last.
void Scripting::post_inputs(Scheduler& scheduler) const {
  for (Index i = 0; i < latched_.size(); ++i) {
    const InputRecord& input = latched_[i];
    const auto post = [&](bool happened, const void* type) {
      if (happened) scheduler.post({.type = type, .notification = {&input}, .subject = i});
    };
    post(input.released && input.value != 0, &key_of<Release>);
    post(input.pressed, &key_of<Press>);
    post(input.released && input.value == 0, &key_of<Release>);
    post(input.changed, &key_of<Change>);
  }
}

}  // namespace inner

using inner::Scripting;
using inner::WaitReason;

Axis add_axis(World& world) { return Scripting::of(world).add_input<Axis>(); }
Button add_button(World& world) { return Scripting::of(world).add_input<Button>(); }

Results<InputSample> input_samples(const World& world) {
  Results<InputSample> samples;
  if (const auto* scripting = world.find_behavior<Scripting>()) {
    for (const inner::InputRecord& input : scripting->inputs)
      samples.push_back({input.pending, input.press_pending, input.release_pending});
  }
  return samples;
}

void set_input_samples(World& world, std::span<const InputSample> samples) {
  const StandardFloats floats;
  Check check("set_input_samples");
  for (const InputSample& sample : samples) check.within("a value", sample.value, -1, 1);
  if (check.error()) world.raise(*check.error());
  auto* scripting = world.find_behavior<Scripting>();
  for (std::size_t i = 0;
       scripting != nullptr && i < std::min(samples.size(), scripting->inputs.size()); ++i) {
    inner::InputRecord& input = scripting->inputs[i];
    input.pending = samples[i].value;
    input.press_pending = samples[i].pressed;
    input.release_pending = samples[i].released;
  }
}

void Axis::set(float value) const {
  const StandardFloats floats;
  inner::InputRecord& record = inner::record_of(id_, "Axis::set");
  if (const auto error = Check("Axis::set").finite("value", value).error())
    id_.scripting->world().raise(*error);
  record.pending = std::clamp(value, -1.0f, 1.0f);
}

float Axis::value() const { return inner::record_of(id_, "Axis::value").value; }

void Button::set(bool down) const {
  const StandardFloats floats;
  inner::InputRecord& record = inner::record_of(id_, "Button::set");
  if (down == (record.pending != 0)) return;
  record.pending = down ? 1 : 0;
  (down ? record.press_pending : record.release_pending) = true;
}

bool Button::down() const {
  const StandardFloats floats;
  return floats.settled(inner::record_of(id_, "Button::down").value != 0);
}

bool Button::take_press(Seconds buffer) const {
  const StandardFloats floats;
  inner::InputRecord& record = inner::record_of(id_, "Button::take_press");
  const World& world = id_.scripting->world();
  if (const auto error = Check("Button::take_press").non_negative("buffer", buffer.count()).error())
    world.raise(*error);
  if (record.press_step == 0) return false;
  if (static_cast<float>(world.step_count() - record.press_step) >
      buffer.count() * world.settings().step_rate + static_cast<float>(inner::step_tolerance))
    return false;
  record.press_step = 0;
  return true;
}

scripting::Occurrence<> pressed(Button button) {
  const inner::Channel channel =
      inner::input_channel<inner::Press>(Scripting::id_of(button), "pressed");
  return scripting::Occurrence<>({inner::match_edge, {}, channel, WaitReason::press});
}

scripting::Occurrence<> released(Button button) {
  const inner::Channel channel =
      inner::input_channel<inner::Release>(Scripting::id_of(button), "released");
  return scripting::Occurrence<>({inner::match_edge, {}, channel, WaitReason::release});
}

scripting::Occurrence<float> changed(Axis axis) {
  const inner::Channel channel =
      inner::input_channel<inner::Change>(Scripting::id_of(axis), "changed");
  return scripting::Occurrence<float>({inner::match_change, {}, channel, WaitReason::axis});
}

Script<> pressed(Button button, Seconds buffer) { return inner::take_next_press(button, buffer); }
Script<> held(Button button) { return inner::wait_until_down(button); }

}  // namespace jounce
