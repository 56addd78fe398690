#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "script_load.hpp"

// SquidTasks needs this, and the standard headers above.
using std::nullptr_t;
#include <TaskManager.h>

namespace bench {
namespace {

Task<> tick(std::uint64_t* ticks) {
  for (;;) {
    ++*ticks;
    co_await Suspend();
  }
}

Task<> wait(const double* clock) {
  co_await WaitSeconds(3600, [clock] { return *clock; });
}

class SquidLoad final : public ScriptLoad {
 public:
  void start_ticking(int count) override {
    for (int i = 0; i < count; ++i) manager_.RunManaged(tick(&ticks));
  }
  void start_waiting(int count) override {
    for (int i = 0; i < count; ++i) manager_.RunManaged(wait(&clock_));
  }
  void step() override {
    clock_ += 1.0 / 60;
    manager_.Update();
  }
  void cancel_all() override { manager_.KillAllTasks(); }

 private:
  double clock_ = 0;
  TaskManager manager_;
};

}  // namespace

std::unique_ptr<ScriptLoad> make_squid_load() { return std::make_unique<SquidLoad>(); }

}  // namespace bench
