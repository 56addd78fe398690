// A rig with a fluid in it. Include it after `import rig`.
#pragma once

class Pool : public rig::Rig {
 public:
  explicit Pool(const rig::Frame& in = {}, float radius = 0.05f, float gravity = 10,
                float step_rate = 60)
      : Rig(in, gravity, step_rate),
        fluid(world.add_behavior<jounce::fluids::Fluid>(
            jounce::fluids::FluidDef{.radius = radius * in.unit})) {}

  [[nodiscard]] jounce::Box between(jounce::Vec2 low, jounce::Vec2 high) const {
    return {.size = (high - low) * frame.unit, .center = to((low + high) / 2)};
  }
  /// Its inside runs from (0, 0).
  jounce::Body tank(float width, float height = 10, jounce::BodyType type = jounce::BodyType::fixed,
                    float wall = 0.5f, const jounce::ShapeDef& def = {}) {
    const jounce::Body body = world.add_body({.type = type});
    body.add_shape(between({-wall, -wall}, {width + wall, 0}), def);
    body.add_shape(between({-wall, 0}, {0, height}), def);
    body.add_shape(between({width, 0}, {width + wall, height}), def);
    return body;
  }
  std::size_t fill(jounce::Vec2 low, jounce::Vec2 high,
                   const jounce::fluids::Substance& substance = {}) {
    return fluid.fill(between(low, high), {.substance = substance});
  }
  void pass(float seconds) {
    for (auto steps = std::lround(seconds / world.step_time()); steps > 0; --steps) world.step();
  }
  /// False if it is still awake by then.
  bool settle(int most_seconds) {
    for (int seconds = 0; seconds < most_seconds && fluid.statistics().awake > 0; ++seconds)
      pass(1);
    return fluid.statistics().awake == 0;
  }

  // These are in metres.
  [[nodiscard]] float area_of(std::size_t count) const {
    return static_cast<float>(count) * fluid.drop_area() / (frame.unit * frame.unit);
  }
  [[nodiscard]] float area_in(jounce::Vec2 low, jounce::Vec2 high) const {
    return area_of(fluid.overlap(between(low, high)).size());
  }
  /// Of `value(position, velocity)`.
  template <class Value>
  [[nodiscard]] float mean(Value value) const {
    double sum = 0;
    for (const jounce::fluids::Drop& drop : fluid.drops())
      sum += value(from(drop.position), from(drop.velocity));
    return static_cast<float>(sum / static_cast<double>(fluid.count()));
  }
  [[nodiscard]] float mean_height() const {
    return mean([](jounce::Vec2 at, jounce::Vec2) { return at.y; });
  }
  [[nodiscard]] float mean_speed() const {
    return mean([](jounce::Vec2, jounce::Vec2 velocity) { return length(velocity); });
  }

  jounce::fluids::Fluid& fluid;
};
