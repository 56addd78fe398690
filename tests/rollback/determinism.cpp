// The small scenes, scripts and all, and short runs of the measured ones must give the same two
// hashes on every compiler, build type, processor, instruction set and thread count. It needs no
// test framework, so that it is easy to cross-compile.
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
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

constexpr std::uint64_t pinned_measured_hash = 6707771944664357225U;

/// Hashes a run of scenes on one instruction set, each with another number of threads.
class Run {
 public:
  Run(Simd simd, int& threads, bool verbose) : simd_(simd), threads_(threads), verbose_(verbose) {}

  void add(std::string_view name, WorldDef def, FunctionRef<void(World&)> play) {
    def.simd = simd_;
    def.threads = threads_ = threads_ % 8 + 1;
    def.executor = threads_ > 2 ? &executor_ : nullptr;
    World world(def);
    play(world);
    if (verbose_) std::printf("  %s %" PRIu64 "\n", std::string(name).c_str(), world.state_hash());
    all_.add(world.state_hash());
  }
  [[nodiscard]] std::uint64_t hash() const { return all_.value(); }

 private:
  Simd simd_;
  int& threads_;
  bool verbose_;
  InTurn executor_;
  Hasher all_;
};

std::uint64_t hash_of_small_scenes(Run run) {
  for (const scenes::Scene& scene : scenes::catalog()) {
    if (scene.name == "parabola") break;  // the measured scenes follow
    run.add(scene.name, scene.world, [&](World& world) {
      const scenes::Controls controls = scenes::add_controls(world);
      scene.build(world, controls);
      for (int step = 0; step < 160; ++step) {
        scenes::play_demo(controls, world.step_count());
        world.step();
      }
    });
  }
  return run.hash();
}

std::uint64_t hash_of_measured_scenes(Run run) {
  const scenes::Variation variation{.extent = 0.5f};
  for (const scenes::Trial& trial : scenes::trials()) {
    run.add(trial.name, trial.world(variation), [&](World& world) {
      scenes::JounceStage stage(world);
      trial.build(stage, variation);
      stage.run(40);
    });
  }
  // A crane, whose joints are solved directly, and a heap that comes to have ballast.
  for (const auto& [seed, steps] : {std::pair{287, 40}, std::pair{424, 120}}) {
    run.add("generated", scenes::generated_world(seed), [&](World& world) {
      scenes::JounceStage stage(world);
      scenes::generate(stage, seed);
      stage.run(steps);
    });
  }
  for (const auto group : {scenes::standard_scenes, scenes::unusual_scenes}) {
    for (const scenes::SpeedScene& scene : group()) {
      run.add(scene.name, scene.world, [&](World& world) {
        scenes::JounceStage stage(world);
        const scenes::Director director = scene.build(stage, 0.2f);
        for (int step = 0; step < 60; ++step) {
          if (director) director(stage, step);
          stage.step();
        }
      });
    }
  }
  return run.hash();
}

}  // namespace

// With any argument, it lists each scene's hash.
int main(int argc, char**) {
  int threads = 0;
  int failures = 0;
  for (const Simd simd :
       {Simd::portable, Simd::sse2, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
    if (!supported(simd)) continue;
    const std::uint64_t small = hash_of_small_scenes({simd, threads, argc > 1});
    const std::uint64_t measured = hash_of_measured_scenes({simd, threads, argc > 1});
    std::printf("instruction set %d: small scenes %" PRIu64 ", measured scenes %" PRIu64 "\n",
                static_cast<int>(simd), small, measured);
    failures += small == simulation_revision() && measured == pinned_measured_hash ? 0 : 1;
  }
  if (failures > 0) {
    std::puts(
        "If results were meant to change, give simulation_revision() the first hash, and "
        "pinned_measured_hash the second.");
  }
  return failures;
}
