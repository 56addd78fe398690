module;
#include <atomic>
#include <chrono>
#include <memory>
#include <thread>
#include <vector>
module jounce.physics;

import jounce.check;
import :buffers;
import :workers;

namespace jounce {
namespace {

/// Some microseconds: about as long as one task of a pass.
constexpr int spins_before_yield = 400;
/// Reading the clock costs as much as a few spins.
constexpr int spins_per_clock_read = 64;

/// Busy-waits briefly, then lets other threads have the core.
void pause(int attempt) {
  if (attempt > spins_before_yield) return std::this_thread::yield();
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#endif
}

/// The caller takes whatever tasks no helper has claimed, so a helper that is asleep or has lost
/// its core holds nothing up.
class ThreadPool final : public Executor {
 public:
  explicit ThreadPool(int threads) {
    for (int i = 1; i < threads; ++i) helpers_.emplace_back([this] { serve(); });
  }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool() override {
    unclaimed_.store(closing);
    unclaimed_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(int count, FunctionRef<void(int)> task) override {
    task_ = &task;
    unfinished_.store(count - 1, std::memory_order_relaxed);
    unclaimed_.store(count - 1);
    if (sleepers_.load() > 0) unclaimed_.notify_all();
    task(0);
    while (run_one()) {
    }
    for (int attempt = 0; unfinished_.load(std::memory_order_acquire) > 0; ++attempt)
      pause(attempt);
  }

 private:
  static constexpr int closing = -1;
  /// Longer than the serial stretches of a step, and much shorter than a frame.
  static constexpr std::chrono::microseconds patience{1500};

  bool run_one() {
    int task = unclaimed_.load(std::memory_order_relaxed);
    while (task > 0 &&
           !unclaimed_.compare_exchange_weak(task, task - 1, std::memory_order_acquire)) {
    }
    if (task <= 0) return false;
    (*task_)(task);
    unfinished_.fetch_sub(1, std::memory_order_release);
    return true;
  }

  void serve() {
    while (unclaimed_.load(std::memory_order_relaxed) != closing) {
      if (!run_one()) await_work();
    }
  }

  void await_work() {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (int attempt = 0; unclaimed_.load(std::memory_order_relaxed) == 0; ++attempt) {
      pause(attempt);
      if ((attempt + 1) % spins_per_clock_read != 0 || std::chrono::steady_clock::now() < deadline)
        continue;
      ++sleepers_;
      unclaimed_.wait(0);
      --sleepers_;
      return;
    }
  }

  alignas(cache_line) std::atomic<int> unclaimed_{0};  // tasks 1 to this
  std::atomic<int> unfinished_{0};
  std::atomic<int> sleepers_{0};
  const FunctionRef<void(int)>* task_ = nullptr;
  std::vector<std::thread> helpers_;
};

}  // namespace

std::unique_ptr<Executor> make_thread_pool(int threads) {
  return std::make_unique<ThreadPool>(threads);
}

}  // namespace jounce
