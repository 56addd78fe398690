#include "frames.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cmath>

namespace jounce::net::wire {
namespace {

constexpr std::byte present_bit{1}, held_bit{2};
constexpr std::byte pressed_bit{1}, released_bit{2};
/// The rest of an input's flags: a place in this list, or one of the next two.
constexpr std::array common_values{0.0f, 1.0f, -1.0f};
constexpr std::size_t as_before = 3, spelled_out = 4;
constexpr int code_shift = 2;

using Digits = std::array<unsigned char, sizeof(float)>;

bool parse_sample(std::span<const std::byte>& rest, Sample& sample) {
  if (rest.empty()) return false;
  const std::byte flags = rest.front();
  rest = rest.subspan(1);
  sample.pressed = (flags & pressed_bit) != std::byte{};
  sample.released = (flags & released_bit) != std::byte{};
  const auto code = std::to_integer<std::size_t>(flags >> code_shift);
  if (code < common_values.size()) sample.value = common_values[code];
  if (code != spelled_out) return code < spelled_out;
  if (rest.size() < sizeof(Digits)) return false;
  sample.value = boost::endian::endian_load<float, sizeof(float), boost::endian::order::little>(
      reinterpret_cast<const unsigned char*>(rest.data()));
  rest = rest.subspan(sizeof(Digits));
  return std::abs(sample.value) <= 1 && sample.value != 0;
}

}  // namespace

Frame Frame::held() const {
  Frame next = *this;
  for (Sample& sample : next.samples) sample.pressed = sample.released = false;
  return next;
}

void append_frame(Bytes& run, const Frame& frame, const Frame& before, std::size_t inputs) {
  const bool holds = frame.samples == before.held().samples;
  run.push_back((frame.present ? present_bit : std::byte{}) | (holds ? held_bit : std::byte{}));
  for (std::size_t i = 0; !holds && i < inputs; ++i) {
    const auto [value, pressed, released] = frame.samples[i];
    auto code =
        static_cast<std::size_t>(std::ranges::find(common_values, value) - common_values.begin());
    if (code == as_before && value != before.samples[i].value) code = spelled_out;
    run.push_back(static_cast<std::byte>(code << code_shift) |
                  (pressed ? pressed_bit : std::byte{}) | (released ? released_bit : std::byte{}));
    if (code != spelled_out) continue;
    Digits digits{};
    boost::endian::endian_store<float, sizeof(float), boost::endian::order::little>(digits.data(),
                                                                                    value);
    for (const unsigned char digit : digits) run.push_back(std::byte{digit});
  }
}

std::optional<std::vector<Frame>> parse_frames(std::span<const std::byte> run, std::size_t inputs) {
  std::vector<Frame> frames;
  for (Frame frame; !run.empty(); frame = frame.held()) {
    const std::byte head = run.front();
    run = run.subspan(1);
    if (head > (present_bit | held_bit) || frames.size() == max_run) return std::nullopt;
    frame.present = (head & present_bit) != std::byte{};
    for (std::size_t i = 0; (head & held_bit) == std::byte{} && i < inputs; ++i) {
      if (!parse_sample(run, frame.samples[i])) return std::nullopt;
    }
    frames.push_back(frame);
  }
  return frames;
}

}  // namespace jounce::net::wire
