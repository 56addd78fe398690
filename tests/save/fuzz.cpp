// Feeds the readers of saves and replays. The checksum is mended first, so that changes get past
// it.
#include <array>
#include <chrono>
#include <coroutine>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>

#include "files.hpp"

import jounce;
#include "quest.hpp"
#include "wanderers.hpp"
using namespace jounce;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const SaveTypes types = wanderers::types(quest::types());
  const auto given = std::as_bytes(std::span(data, size));
  Bytes bytes(given.begin(), given.end());
  if (size >= header_end + 4) {
    if (size % 4 != 0) put_number(bytes, revision_end, 8, simulation_revision());
    bytes = resealed(bytes);
  }
  World world;
  add_axis(world);
  world.add_body({}).add_shape(Circle{.radius = 1});
  const std::uint64_t before = world.state_hash();
  Replay replay;
  if (!try_load_replay(replay, bytes)) {
    world.add_behavior<Playback>(replay);
  } else if (try_load(world, bytes, types)) {
    if (world.state_hash() != before) std::abort();
    return 0;
  }
  // What loads may hold nonsense, and so raise errors, but must be safe to run.
  try {
    for (int i = 0; i < 3; ++i) world.step();
    world.restore(world.snapshot());
    world.clear();
    world.step();
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
