// The code of docs/recipes/own-job-system.md: a world that steps on the game's own threads.
#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

import jounce;
import picture;
using namespace jounce;
using picture::expect;

/// Stands in for your job system.
class JobSystem {
 public:
  explicit JobSystem(int workers) {
    for (int i = 0; i < workers; ++i) threads_.emplace_back([this] { serve(); });
  }
  ~JobSystem() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  [[nodiscard]] int workers() const { return static_cast<int>(threads_.size()); }
  [[nodiscard]] int submitted() const { return submitted_; }

  void submit(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    queue_.push_back(std::move(job));
    ++submitted_;
    changed_.notify_one();
  }
  /// Runs a waiting job on the caller's thread. False if there is none.
  bool run_one() {
    std::unique_lock lock(mutex_);
    if (queue_.empty()) return false;
    const std::function<void()> job = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    job();
    return true;
  }

 private:
  void serve() {
    for (;; run_one()) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return closing_ || !queue_.empty(); });
      if (closing_) return;
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> queue_;
  bool closing_ = false;
  std::atomic<int> submitted_ = 0;
  std::vector<std::thread> threads_;
};

class JobExecutor final : public Executor {
 public:
  explicit JobExecutor(JobSystem& jobs) : jobs_(jobs) {}

  void run(int count, FunctionRef<void(int)> task) override {
    std::atomic<int> unfinished = count - 1;
    for (int i = 1; i < count; ++i) {
      jobs_.submit([&, i] {
        task(i);
        --unfinished;
      });
    }
    task(0);
    while (unfinished > 0) {
      if (!jobs_.run_one()) std::this_thread::yield();
    }
  }

 private:
  JobSystem& jobs_;
};

/// Drops a thousand boxes into a pit.
void pour(World& world) {
  world.add_body({.type = BodyType::fixed})
      .add_chain({.points = {{50, 50}, {50, 0}, {-50, 0}, {-50, 50}}});
  Random random(1);
  for (int row = 0; row < 20; ++row) {
    for (int column = -25; column < 25; ++column) {
      const Vec2 place = Vec2{static_cast<float>(column), static_cast<float>(row + 1)} * 1.5f;
      world.add_body({.position = place, .angle = random.uniform(0, pi)})
          .add_shape(Box{.size = {1, 1}});
    }
  }
  for (int step = 0; step < 90; ++step) world.step();
}

int main(int argc, char** argv) {
  JobSystem jobs(3);
  JobExecutor executor(jobs);
  World world({.threads = jobs.workers() + 1, .executor = &executor});
  pour(world);

  World alone;
  pour(alone);
  expect(jobs.submitted() > 0, "the steps used the job system");
  expect(world.state_hash() == alone.state_hash(), "the threads changed no result");

  picture::Picture sheet(200, 2);
  const Aabb view{{-4, -1.2f}, {4, 3.2f}};
  for (const auto& [each, name] :
       {std::pair(&alone, "one thread"), std::pair(&world, "four, of a job system")}) {
    picture::Panel& panel = sheet.panel(view);
    panel.draw(*each);
    panel.label({0, -0.6f}, name);
  }
  sheet.write(argc, argv, "own-job-system.svg");
}
