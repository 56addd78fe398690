// One player's input for one step, and runs of those as bytes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace jounce::net::wire {

using Bytes = std::vector<std::byte>;

inline constexpr std::size_t max_inputs = 16;
/// Frames. Two seconds of play at 60 Hz.
inline constexpr std::size_t max_run = 128;

struct Sample {
  float value = 0;  // from -1 to 1, and never -0
  bool pressed = false;
  bool released = false;

  bool operator==(const Sample&) const = default;
};

struct Frame {
  bool present = false;  // somebody is in the seat
  std::array<Sample, max_inputs> samples{};

  /// The same in the next step, if nothing is touched.
  [[nodiscard]] Frame held() const;
  bool operator==(const Frame&) const = default;
};

/// A byte says whether a frame is present, and whether it only holds the one before. If not, each
/// input has a byte of flags, and four more if its value is new and is not -1, 0 or 1.
void append_frame(Bytes& run, const Frame& frame, const Frame& before, std::size_t inputs);
/// The first frame follows an empty one. Nothing if the run is malformed or too long.
std::optional<std::vector<Frame>> parse_frames(std::span<const std::byte> run, std::size_t inputs);

}  // namespace jounce::net::wire
