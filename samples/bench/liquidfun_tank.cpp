#include <Box2D/Box2D.h>

#include <cmath>
#include <memory>

#include "liquid_tank.hpp"

namespace bench {
namespace {

constexpr float step_time = 1.0f / 60;

b2PolygonShape box_between(b2Vec2 low, b2Vec2 high) {
  b2PolygonShape box;
  box.SetAsBox((high.x - low.x) / 2, (high.y - low.y) / 2, 0.5f * (low + high), 0);
  return box;
}

class LiquidFunTank final : public LiquidTank {
 public:
  LiquidFunTank(const TankDef& def, int iterations) {
    const b2BodyDef fixed;
    b2Body* tank = world_.CreateBody(&fixed);
    for (const b2PolygonShape& wall :
         {box_between({-1, -1}, {def.width + 1, 0}), box_between({-1, 0}, {0, def.height}),
          box_between({def.width, 0}, {def.width + 1, def.height})})
      tank->CreateFixture(&wall, 0);
    // It lays particles on a square lattice, a stride apart, so this gives each the same area.
    b2ParticleSystemDef system;
    system.radius = std::sqrt(def.drop_area) / (2 * b2_particleStride);
    particles_ = world_.CreateParticleSystem(&system);
    const b2PolygonShape region = box_between({0, 0}, {def.liquid_width, def.depth});
    b2ParticleGroupDef group;
    group.shape = &region;
    particles_->CreateParticleGroup(group);
    iterations_ =
        iterations > 0 ? iterations : world_.CalculateReasonableParticleIterations(step_time);
  }

  void step() override { world_.Step(step_time, 8, 3, iterations_); }
  [[nodiscard]] int count() const override { return particles_->GetParticleCount(); }
  [[nodiscard]] int iterations() const override { return iterations_; }
  [[nodiscard]] double mean_height() const override {
    double sum = 0;
    for (int i = 0; i < count(); ++i) sum += particles_->GetPositionBuffer()[i].y;
    return sum / count();
  }

 private:
  b2World world_{{0, -10}};
  b2ParticleSystem* particles_ = nullptr;
  int iterations_ = 1;
};

}  // namespace

std::unique_ptr<LiquidTank> make_liquidfun_tank(const TankDef& def, int iterations) {
  return std::make_unique<LiquidFunTank>(def, iterations);
}

}  // namespace bench
