module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

class TimedStage final : public scenes::JounceStage {
 public:
  TimedStage(World& world, Engine& engine) : JounceStage(world), engine_(engine) {}
  void step() override {
    engine_.count_step(seconds_of([this] { JounceStage::step(); }));
  }

 private:
  Engine& engine_;
};

class JounceEngine final : public Engine {
 public:
  explicit JounceEngine(const WorldDef& def) : world_(def) {}

  scenes::Stage& stage() override { return stage_; }
  [[nodiscard]] PhaseTimes times() const override { return world_.statistics().times; }
  std::size_t raycast(const Ray& ray) override {
    return world_.raycast(ray, {.skip_inside = true}) ? 1 : 0;
  }
  std::size_t cast_circle(float radius, const Ray& ray) override {
    return world_.shapecast(Circle{.radius = radius}, ray) ? 1 : 0;
  }
  std::size_t overlap(const Aabb& box) override { return world_.overlap_aabb(box).size(); }
  std::size_t save() override {
    world_.snapshot(snapshot_);
    return snapshot_.bytes();
  }
  void restore() override { world_.restore(snapshot_); }

 private:
  World world_;
  TimedStage stage_{world_, *this};
  Snapshot snapshot_;
};

}  // namespace

std::unique_ptr<Engine> make_jounce(const WorldDef& def) {
  return std::make_unique<JounceEngine>(def);
}

std::vector<MakeEngine> engines() {
#ifdef WITH_BOX2D
  return {make_jounce, make_box2d};
#else
  return {make_jounce};
#endif
}

std::string describe_builds() {
  const std::string vectors = supported(Simd::avx512) ? "AVX-512"
                              : supported(Simd::avx2) ? "AVX2"
                                                      : "vectors of four lanes";
  const std::string ours = "Jounce was built by " COMPILER ", and uses " + vectors + ". ";
#ifdef WITH_BOX2D
  return ours + PEER_BUILD;
#else
  return ours + "Box2D 3.2 was not found, so Jounce runs alone; see docs/performance.md.";
#endif
}

int buy_substeps(double budget, double at_default, RunWith run) {
  const int least = WorldDef{}.substeps;
  // A world that sleeps at once costs next to nothing at any number, so there must be an end.
  constexpr double most = 256;
  const auto whole = [&](double substeps) {
    return static_cast<int>(std::lround(std::clamp<double>(substeps, least, most)));
  };
  if (!(budget > at_default && at_default > 0)) return least;
  // Time in proportion to sub-steps gives too few, since finding contacts is paid for only once.
  const int first = whole(std::ceil(least * budget / at_default));
  const double each = (run(first) - at_default) / (first - least);
  const int bought = each > 0 ? whole(least + (budget - at_default) / each) : first;
  if (bought != first && bought != least) run(bought);
  return bought;
}

}  // namespace bench
