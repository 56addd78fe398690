module;
#include <array>
#include <atomic>
#include <memory>
module jounce.physics:workers;

import jounce.geometry;
import :buffers;
import :effort;
import :executor;
import :table;

namespace jounce {

/// More than a step can keep busy.
inline constexpr int max_threads = 64;

std::unique_ptr<Executor> make_thread_pool(int threads);

/// Shares loops out among a world's threads.
class Workers {
 public:
  /// `worker` is below `count()`, and no two calls run at once with the same one.
  using Work = FunctionRef<void(Index first, Index last, int worker)>;

  void configure(int threads, Executor* borrowed);
  [[nodiscard]] inline int count() const { return count_; }

  /// Covers 0 to `size` in pieces of up to `grain`. Which worker gets which must not matter.
  void for_each(Index size, Index grain, Work work);

  /// The same, for a query. Several threads may call it at once, and all but one then work alone.
  void for_each_if_idle(Index size, Index grain, Work work);

 private:
  struct alignas(cache_line) Share {
    std::atomic<Index> next;
    Index end;
  };

  int count_ = 1;
  std::atomic_flag lent_;
  Executor* executor_ = nullptr;
  std::unique_ptr<Executor> pool_;
  std::array<Share, max_threads> shares_{};
};

}  // namespace jounce
