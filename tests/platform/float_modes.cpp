// A game's floating-point mode must change no result, and must be the same after each call.
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <thread>
#include <vector>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "float_tour.hpp"
#include "require.hpp"

import jounce;
import scenes;
using namespace jounce;

namespace {

using Mode = std::uint32_t;

#ifdef __SSE2__
constexpr Mode standard = 0x1f80, flushing = standard | 0x8040, trapping = 0;
constexpr Mode upward = standard | 0x4000, downward = standard | 0x2000;
Mode current_mode() { return _mm_getcsr() & 0xffc0; }
void set_mode(Mode mode) { _mm_setcsr(mode); }
#else
constexpr Mode standard = 0, flushing = 1 << 24,
               trapping = standard;  // few Arm processors can trap
constexpr Mode upward = 1 << 22, downward = 1 << 23;
Mode current_mode() {
  std::uint64_t bits = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
  return static_cast<Mode>(bits);
}
void set_mode(Mode mode) { __asm__ volatile("msr fpcr, %0" : : "r"(std::uint64_t{mode})); }
#endif

void in_mode(Mode mode, FunctionRef<void()> calls) {
  set_mode(mode);
  calls();
  const Mode after = current_mode();
  set_mode(standard);
  require(after == mode, "the caller's mode is left as it was");
}

/// Runs the tasks on a thread that is in another mode, and leaves its caller in that mode too.
class CarelessExecutor final : public Executor {
 public:
  explicit CarelessExecutor(Mode mode) : mode_(mode) {}

  void run(int count, FunctionRef<void(int)> task) override {
    std::thread([&] {
      while (count-- > 0) in_mode(mode_, [&] { task(count); });
    }).join();
    set_mode(mode_);
    ++runs;
  }

  int runs = 0;

 private:
  Mode mode_;
};

// With every trap on, any arithmetic in the caller's mode that rounds ends the program.
void check_calls() {
  const std::vector<std::byte> expected = tour_of_the_api();
  for (const Mode mode : {flushing, upward, downward, upward | downward, trapping}) {
    std::vector<std::byte> results;
    in_mode(mode, [&] { results = tour_of_the_api(); });
    require(results == expected, "every call gives the same bits");
  }
}

void check_scenes() {
  for (const scenes::Scene& scene : scenes::catalog()) {
    if (scene.name == "parabola") break;  // the measured scenes follow
    const auto hash_in = [&](Mode mode) {
      World world(scene.world);
      scene.build(world, scenes::add_controls(world));
      for (int step = 0; step < 100; ++step) in_mode(mode, [&] { world.step(); });
      return world.state_hash();
    };
    require(hash_in(flushing | upward) == hash_in(standard), scene.name.c_str());
  }
}

/// Of many bodies that slow down until their speeds are denormal.
std::uint64_t hash_of_drift(Executor* executor, FunctionRef<void()> hook) {
  World world({.gravity = {0, 0}, .threads = 3, .allow_sleep = false, .executor = executor});
  world.add_behavior(Phase::before_step, [hook](World&) { hook(); });
  for (int i = 0; i < 5000; ++i) {
    world
        .add_body({.position = {static_cast<float>(i), 0},
                   .velocity = {1e-37f, 0.3f},
                   .linear_damping = 60})
        .add_shape(Circle{.radius = 0.3f});
  }
  for (int step = 0; step < 6; ++step) in_mode(standard, [&] { world.step(); });
  const float speed = world.bodies()[0].velocity().x;
  require(speed > 0 && speed < 1e-38f, "the speeds are denormal");
  return world.state_hash();
}

void check_code_within_the_step() {
  const std::uint64_t expected = hash_of_drift(nullptr, [] {});
  for (const Mode mode : {flushing, downward}) {
    CarelessExecutor executor(mode);
    require(hash_of_drift(&executor, [] {}) == expected, "an executor's mode changes nothing");
    require(executor.runs > 0, "the executor was used");
    require(hash_of_drift(nullptr, [&] { set_mode(mode); }) == expected,
            "a mode that a hook sets changes nothing");
  }
}

}  // namespace

int main() {
  check_calls();
  check_scenes();
  check_code_within_the_step();
}
