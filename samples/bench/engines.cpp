module;
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>
module bench;

import jounce;
import scenes;

namespace bench {
namespace {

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
  scenes::JounceStage stage_{world_};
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

}  // namespace bench
