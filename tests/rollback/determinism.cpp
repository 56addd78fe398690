// The small scenes, scripts and all, must give one hash on every compiler, build type, processor,
// instruction set and thread count. It needs no test framework, so that it is easy to
// cross-compile.
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <vector>

import jounce;
import scenes;
using namespace jounce;

namespace {

/// With a pool of its own, a world would start no more threads than there are cores.
class InTurn final : public Executor {
 public:
  void run(int count, FunctionRef<void(int)> task) override {
    while (count-- > 0) task(count);
  }
};

std::uint64_t hash_of_scenes(Simd simd, int& threads, bool verbose) {
  InTurn executor;
  Hasher all;
  for (const scenes::Scene& scene : scenes::catalog()) {
    if (scene.name == "parabola") break;  // the measured scenes follow
    WorldDef def = scene.world;
    def.simd = simd;
    def.threads = threads = threads % 8 + 1;
    def.executor = threads > 2 ? &executor : nullptr;
    World world(def);
    const scenes::Controls controls = scenes::add_controls(world);
    scene.build(world, controls);
    for (int step = 0; step < 160; ++step) {
      scenes::play_demo(controls, world.step_count());
      world.step();
    }
    if (verbose) std::printf("  %s %" PRIu64 "\n", scene.name.c_str(), world.state_hash());
    all.add(world.state_hash());
  }
  return all.value();
}

}  // namespace

// With any argument, it lists each scene's hash.
int main(int argc, char**) {
  int threads = 0;
  int failures = 0;
  for (const Simd simd : {Simd::portable, Simd::sse2, Simd::avx2, Simd::neon}) {
    if (!supported(simd)) continue;
    const std::uint64_t hash = hash_of_scenes(simd, threads, argc > 1);
    std::printf("instruction set %d: %" PRIu64 "\n", static_cast<int>(simd), hash);
    failures += hash == simulation_revision() ? 0 : 1;
  }
  if (failures > 0)
    std::puts("If results were meant to change, give simulation_revision() the new hash.");
  return failures;
}
