module;
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <thread>
module jounce.physics;

import jounce.check;
import :effort;
import :table;
import :workers;

namespace jounce {
namespace {

/// More threads than cores would only get in each other's way.
int most_useful_threads() {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  return 1;
#else
  return std::max(2, static_cast<int>(std::thread::hardware_concurrency()));
#endif
}

void work_alone(Index size, Index grain, Workers::Work work) {
  for (Index first = 0; first < size; first += grain) work(first, std::min(size, first + grain), 0);
}

}  // namespace

void Workers::configure(int threads, Executor* borrowed) {
  if (borrowed == nullptr) threads = std::min(threads, most_useful_threads());
  if (borrowed != nullptr || threads == 1) {
    pool_.reset();
  } else if (!pool_ || threads != count_) {
    pool_ = make_thread_pool(threads);
  }
  executor_ = borrowed != nullptr ? borrowed : pool_.get();
  count_ = threads;
}

// Each worker starts on a share of its own, so that from one loop to the next it finds the same
// data in its cache, and then helps with the others'.
void Workers::for_each(Index size, Index grain, Work work) {
  const auto tasks = static_cast<int>(std::min<Index>(count_, (size + grain - 1) / grain));
  if (tasks <= 1) return work_alone(size, grain, work);
  for (int task = 0; task < tasks; ++task) {
    shares_[task].next.store(static_cast<Index>(std::uint64_t{size} * task / tasks),
                             std::memory_order_relaxed);
    shares_[task].end = static_cast<Index>(std::uint64_t{size} * (task + 1) / tasks);
  }
  const auto run_task = [&](int task) {
    const StandardFloats floats;
    for (int i = 0; i < tasks; ++i) {
      Share& share = shares_[(task + i) % tasks];
      while (share.next.load(std::memory_order_relaxed) < share.end) {
        const Index first = share.next.fetch_add(grain, std::memory_order_relaxed);
        if (first < share.end) work(first, std::min(share.end, first + grain), task);
      }
    }
  };
  StandardFloats::lend_thread([&] { executor_->run(tasks, run_task); });
}

void Workers::for_each_if_idle(Index size, Index grain, Work work) {
  if (lent_.test_and_set(std::memory_order_acquire)) return work_alone(size, grain, work);
  for_each(size, grain, work);
  lent_.clear(std::memory_order_release);
}

}  // namespace jounce
