// Running a step on a game's own threads.
export module jounce.physics:executor;

import jounce.math;

export namespace jounce {

/// Lends a game's own job system to a world, in place of the built-in thread pool.
class Executor {
 public:
  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  /// Calls `task(0)` to `task(count - 1)` once each, in any order and on any threads, and returns
  /// when all have returned. Tasks never wait for each other and never throw. A busy step makes
  /// some hundreds of calls, so each should cost microseconds.
  virtual void run(int count, FunctionRef<void(int)> task) = 0;
};

}  // namespace jounce
