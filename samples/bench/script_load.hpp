// A scripting library under load, so that Jounce's and a peer's are measured by the same code.
#pragma once

#include <cstdint>
#include <memory>

namespace bench {

class ScriptLoad {
 public:
  ScriptLoad() = default;
  ScriptLoad(const ScriptLoad&) = delete;
  ScriptLoad& operator=(const ScriptLoad&) = delete;
  virtual ~ScriptLoad() = default;

  /// Scripts that add to `ticks` in every step.
  virtual void start_ticking(int count) = 0;
  /// Scripts that wait for an hour.
  virtual void start_waiting(int count) = 0;
  virtual void step() = 0;
  virtual void cancel_all() = 0;

  std::uint64_t ticks = 0;
};

std::unique_ptr<ScriptLoad> make_squid_load();

}  // namespace bench
