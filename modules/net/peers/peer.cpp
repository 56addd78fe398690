module;
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "../wire/frames.hpp"
#include "../wire/messages.hpp"
#include "../wire/seal.hpp"
module jounce.net;

import jounce.check;
import jounce.script;
import :connection;
import :desync;
import :peer;
import :timeline;

namespace jounce::net {
namespace {

/// Bytes of input in a packet. The rest of an update, and one more frame, fit beside them.
constexpr std::size_t run_budget = 800;

}  // namespace

Ending ending_of(const wire::Farewell& farewell) {
  std::string text = farewell.text;
  std::ranges::replace_if(text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  const auto reason = farewell.reason <= static_cast<std::uint8_t>(Reason::desync)
                          ? static_cast<Reason>(farewell.reason)
                          : Reason::left;
  return reason == Reason::desync ? ending_for({farewell.step.number, text}) : Ending{reason, text};
}

wire::Farewell farewell_for(const Ending& ending, std::uint64_t nonce) {
  return {nonce,
          static_cast<std::uint8_t>(ending.reason),
          {ending.desync ? ending.desync->step : 0},
          (ending.desync ? ending.desync->part : ending.message).substr(0, wire::max_text)};
}

Peer::Peer(World& world, Transport& transport, SessionDef def, wire::Direction outward)
    : world_(world),
      transport_(transport),
      def_(std::move(def)),
      password_(wire::key_from(def_.password)),
      porch_(transport, password_, outward),
      timeline_(world, def_),
      max_rollback_(static_cast<std::uint64_t>(def_.max_rollback)),
      controls_{def_.seats[0].axes, def_.seats[0].buttons},
      input_count_(controls_.axes.size() + controls_.buttons.size()) {
  for (Axis& axis : controls_.axes) axis = add_axis(pad_);
  for (Button& button : controls_.buttons) button = add_button(pad_);
}

Peer::~Peer() = default;

int Peer::advance(float seconds, Steer steer) {
  if (const auto error = Check("Session::advance").non_negative("seconds", seconds).error())
    world_.raise(*error);
  // A pause of this machine's is not the others' silence.
  constexpr float longest_frame = 0.25f;
  const double passed = std::min(seconds, longest_frame);
  now_ += passed;
  transport_.advance(seconds);
  if (ending_) return 0;
  receive_all();
  timeline_.correct();
  attend(passed);
  const int steps = ending_ ? 0 : take_steps(passed, steer);
  if (steps > 0 || now_ >= next_send_) {
    // A little over a step, so that it sends once for each at any frame rate.
    next_send_ = now_ + (steps > 0 ? 1.25 : 0.9) / step_rate();
    send();
  }
  return steps;
}

void Peer::receive_all() {
  constexpr int max_packets = 4096;  // in one frame, however many are waiting
  std::array<std::byte, max_packet_size + 1> buffer{};
  for (int count = 0; count < max_packets; ++count) {
    const std::optional<Datagram> datagram = transport_.receive(buffer);
    if (!datagram) return;
    if (datagram->size > max_packet_size ||
        !receive(datagram->from, std::span(buffer).first(datagram->size)))
      ++dropped_;
  }
}

int Peer::take_steps(double seconds, Steer steer) {
  // A frame of exactly one step must take one, however its length was rounded to a float.
  constexpr double rounding = 1e-5, longest_frame = 0.1;
  const std::uint64_t last_step =
      def_.last_step.value_or(std::numeric_limits<std::uint64_t>::max());
  const double speed = pace();
  credit_ += std::min(seconds, longest_frame) * step_rate() * speed;
  stalled_ = false;
  int steps = 0;
  for (; speed > 0 && credit_ >= 1 - rounding && timeline_.step() < last_step; ++steps) {
    give_input(std::min(timeline_.step() + 1 + def_.input_delay, last_step), steer);
    timeline_.correct();
    stalled_ = timeline_.step() >= timeline_.known() + max_rollback_;
    if (stalled_) break;
    credit_ = std::max(0.0, credit_ - 1);
    timeline_.advance();
  }
  if (stalled_) stalled_seconds_ += seconds;
  credit_ = std::min(credit_, 1.0);
  world_.set_render_fraction(static_cast<float>(credit_));
  return steps;
}

double Peer::step_rate() const { return world_.settings().step_rate; }

std::uint64_t Peer::game_hash() const {
  Hasher hasher;
  for (const char letter : def_.game) hasher.add(static_cast<unsigned char>(letter));
  for (const Seat& seat : def_.seats) {
    hasher.add(seat.axes.size(), seat.buttons.size());
    for (const std::size_t input : inputs_of(seat)) hasher.add(input);
  }
  return hasher.value();
}

void Peer::append(std::size_t player, const wire::Frame& frame) {
  const std::uint64_t step = timeline_[player].end();
  if (frame.present != timeline_[player].at(step).present)
    note({frame.present ? SessionEvent::Kind::joined : SessionEvent::Kind::left,
          static_cast<int>(player), step});
  timeline_.append(player, frame);
}

void Peer::read_controls(std::size_t player, std::uint64_t last_step, Steer steer) {
  while (timeline_[player].end() <= last_step) {
    steer(timeline_[player].end());
    Results<InputSample> samples = input_samples(pad_);
    wire::Frame frame{.present = true};
    for (std::size_t i = 0; InputSample& sample : samples) {
      frame.samples[i++] = {sample.value + 0.0f, sample.pressed, sample.released};
      sample.pressed = sample.released = false;
    }
    set_input_samples(pad_, samples);
    append(player, frame);
  }
}

void Peer::take_run(const wire::Run& run, std::uint64_t end, bool from_its_player) {
  if (run.player >= timeline_.players() || run.first.number > timeline_[run.player].end()) return;
  auto frames = wire::parse_frames(run.frames, input_count_);
  if (!frames) return;
  end = std::min(end, run.first.number + frames->size());
  for (std::uint64_t step = timeline_[run.player].end(); step < end; ++step) {
    wire::Frame& frame = (*frames)[static_cast<std::size_t>(step - run.first.number)];
    frame.present = frame.present || from_its_player;
    append(run.player, frame);
  }
}

std::vector<wire::Run> Peer::runs_of(std::size_t player, StepRange range) const {
  constexpr std::size_t max_runs = 4;
  const Stream& stream = timeline_[player];
  const std::uint64_t first = std::max(range.first, stream.first());
  std::vector<wire::Run> runs;
  wire::Frame before;
  for (std::uint64_t step = first;
       step < std::min({range.end, stream.end(), first + wire::max_run}); ++step) {
    if (runs.empty() || runs.back().frames.size() >= run_budget) {
      if (runs.size() == max_runs) break;
      runs.push_back({static_cast<std::uint8_t>(player), {step}});
      before = {};
    }
    wire::append_frame(runs.back().frames, stream.at(step), before, input_count_);
    before = stream.at(step);
  }
  return runs;
}

void Peer::send_update(Connection& connection, wire::Update update,
                       std::span<const StepRange> ranges) {
  update.step = {timeline_.step()};
  for (std::size_t player = 0; player < timeline_.players(); ++player)
    update.wanted.push_back({timeline_[player].end()});
  std::size_t size = 0;
  for (std::size_t player = 0; player < ranges.size(); ++player) {
    for (wire::Run& run : runs_of(player, ranges[player])) {
      if (!update.runs.empty() && size + run.frames.size() > run_budget) {
        connection.send(update, now_);
        update.runs.clear();
        size = 0;
      }
      size += run.frames.size();
      update.runs.push_back(std::move(run));
    }
  }
  connection.send(std::move(update), now_);
}

void Peer::send_farewell(Connection& connection, const Ending& ending) const {
  constexpr int copies = 5;  // since nobody stays to hear whether one came
  for (int i = 0; i < copies; ++i) connection.send(farewell_for(ending), now_);
}

void Peer::note(SessionEvent event) {
  constexpr std::size_t max_events = 256;
  if (events_.size() == max_events) events_.pop_front();
  events_.push_back(std::move(event));
}

std::vector<SessionEvent> Peer::take_events() {
  std::vector taken(events_.begin(), events_.end());
  events_.clear();
  return taken;
}

SessionStatistics Peer::statistics() const {
  const Timeline::Tally& tally = timeline_.tally();
  return {.rollbacks = tally.rollbacks,
          .steps_repeated = tally.steps_repeated,
          .longest_rollback = tally.longest,
          .stalled = Seconds(static_cast<float>(stalled_seconds_)),
          .packets_dropped = dropped_};
}

}  // namespace jounce::net
