module;
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "../wire/frames.hpp"
#include "../wire/messages.hpp"
module jounce.net;

import jounce.check;
import jounce.script;
import :timeline;

namespace jounce::net {
namespace {

/// Snapshots beyond those for rollback. A desync is traced in them, a round trip and a few checks
/// after it happened.
constexpr std::size_t extra_snapshots = 120;
constexpr std::size_t max_checksums = 4096;

}  // namespace

std::vector<std::size_t> inputs_of(const Seat& seat) {
  std::vector<std::size_t> ids;
  ids.reserve(seat.axes.size() + seat.buttons.size() + 1);
  for (const Axis axis : seat.axes) ids.push_back(static_cast<std::size_t>(axis.id()));
  for (const Button button : seat.buttons) ids.push_back(static_cast<std::size_t>(button.id()));
  if (seat.taken) ids.push_back(static_cast<std::size_t>(seat.taken->id()));
  return ids;
}

const wire::Frame& Stream::at(std::uint64_t step) const {
  return step < end() ? frames_[static_cast<std::size_t>(step - first_)] : guess_;
}

void Stream::append(const wire::Frame& frame) { guess_ = frames_.emplace_back(frame).held(); }

void Stream::forget_before(std::uint64_t step) {
  for (; first_ < step && !frames_.empty(); ++first_) frames_.pop_front();
}

Timeline::Timeline(World& world, const SessionDef& def)
    : world_(world),
      axes_(def.seats[0].axes.size()),
      controls_(axes_ + def.seats[0].buttons.size()),
      ring_(static_cast<std::size_t>(def.max_rollback) + extra_snapshots) {
  for (const Seat& seat : def.seats) inputs_.push_back(inputs_of(seat));
  begin(def.check_interval);
}

void Timeline::begin(int check_interval) {
  check_interval_ = static_cast<std::uint64_t>(check_interval);
  begin_ = newest_ = checked_ = step();
  streams_.assign(inputs_.size(), Stream(step() + 1));
  wrong_from_.reset();
  checksums_.clear();
  keep();
}

std::uint64_t Timeline::known() const {
  return std::ranges::min(streams_ | std::views::transform(&Stream::end)) - 1;
}

std::uint64_t Timeline::confirmed() const {
  return std::min({known(), kept_, wrong_from_.value_or(kept_ + 1) - 1});
}

void Timeline::append(std::size_t player, const wire::Frame& frame) {
  Stream& stream = streams_[player];
  if (stream.end() <= step() && frame != stream.at(stream.end()))
    wrong_from_ = std::min(wrong_from_.value_or(stream.end()), stream.end());
  stream.append(frame);
}

// If a script throws, the step is over all the same, and the next call goes on from there.
void Timeline::correct() {
  if (stepping_) keep();
  if (kept_ != step())
    world_.raise(
        Error("Session::advance: the world has been stepped or restored outside its session"));
  if (const std::optional<std::uint64_t> wrong = std::exchange(wrong_from_, std::nullopt)) {
    ++tally_.rollbacks;
    tally_.steps_repeated += newest_ + 1 - *wrong;
    tally_.longest = std::max(tally_.longest, newest_ + 1 - *wrong);
    world_.restore(moment(kept_ = *wrong - 1).snapshot);
  }
  while (step() < newest_) simulate();
  note_checksums();
}

void Timeline::advance() {
  newest_ = step() + 1;
  simulate();
  note_checksums();
}

void Timeline::simulate() {
  apply_input(step() + 1);
  stepping_ = true;
  world_.step();
  keep();
}

void Timeline::keep() {
  world_.snapshot(moment(step()).snapshot);
  if (step() % check_interval_ == 0) moment(step()).hash = world_.state_hash();
  kept_ = step();
  stepping_ = false;
}

void Timeline::apply_input(std::uint64_t step) {
  Results<InputSample> samples = input_samples(world_);
  for (std::size_t player = 0; player < players(); ++player) {
    const wire::Frame& frame = streams_[player].at(step);
    for (std::size_t i = 0; i < inputs_[player].size(); ++i) {
      InputSample& sample = samples[inputs_[player][i]];
      const bool was_down = i >= axes_ && sample.value != 0;
      if (i == controls_) {
        sample = {frame.present ? 1.0f : 0.0f, frame.present && !was_down,
                  !frame.present && was_down};
      } else if (frame.present) {
        sample = {frame.samples[i].value, frame.samples[i].pressed, frame.samples[i].released};
      } else {
        sample = {.released = was_down};
      }
    }
  }
  set_input_samples(world_, samples);
}

void Timeline::note_checksums() {
  for (const std::uint64_t last = confirmed(); checked_ < last;) {
    if (++checked_ % check_interval_ == 0)
      checksums_.push_back({{checked_}, moment(checked_).hash});
    if (checksums_.size() > max_checksums) checksums_.pop_front();
  }
}

void Timeline::forget_before(std::size_t player, std::uint64_t step) {
  streams_[player].forget_before(std::min(step, confirmed() + 1));
}

std::uint64_t Timeline::oldest_snapshot() const {
  return newest_ - std::min<std::uint64_t>(newest_ - begin_, ring_.size() - 1);
}

void Timeline::look_at(std::uint64_t step, FunctionRef<void()> look) {
  const Finally go_back([&] { world_.restore(moment(kept_).snapshot); });
  world_.restore(moment(step).snapshot);
  look();
}

}  // namespace jounce::net
