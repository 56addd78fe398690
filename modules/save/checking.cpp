// Running some steps again from a save, to find what it does not bring back.
module;
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>
module jounce.save;

import jounce.check;

namespace jounce {

std::optional<Error> check_save(World& world, const SaveTypes& types, int steps) {
  constexpr int max_steps = 100'000;
  if (auto error = Check("check_save").count("steps", steps, 0, max_steps).error()) return error;
  if (const std::vector<std::string> names = unsavable(world, types); !names.empty())
    return Error("check_save: a save cannot store " + names.front());

  const std::vector<std::byte> bytes = save_bytes(world, types);
  std::vector<Snapshot> expected{world.snapshot()};
  const Finally put_back([&] {
    world.restore(expected.front());
    forget_future(world);
  });
  std::vector hashes{world.state_hash()};
  for (int step = 0; step < steps; ++step) {
    world.step();
    expected.push_back(world.snapshot());
    hashes.push_back(world.state_hash());
  }

  if (auto error = try_load(world, bytes, types)) return error;
  std::size_t step = 0;
  for (; world.state_hash() == hashes[step]; world.step()) {
    if (++step == hashes.size()) return std::nullopt;
  }
  const std::vector loaded = scripting::digests_of(world);
  world.restore(expected[step]);
  const std::vector original = scripting::digests_of(world);
  return Error(join({"check_save: ", std::ranges::mismatch(original, loaded).in1->name,
                     " came out differently, ", step, " steps after a load"}));
}

}  // namespace jounce
