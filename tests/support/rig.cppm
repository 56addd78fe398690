/// A world for tests. A test is written in metres with y up; the rig can run it mirrored, or in
/// pixels with y down.
module;
#include <array>
#include <cstddef>
#include <functional>
#include <variant>
#include <vector>
export module rig;

export import jounce;

export namespace rig {
using namespace jounce;

struct Frame {
  const char* name = "metres";
  float unit = 1;
  Vec2 flip{1, 1};
};

inline constexpr std::array frames{Frame{}, Frame{"mirrored", 1, {-1, 1}},
                                   Frame{"pixels", 64, {1, -1}}};

class Rig {
 public:
  explicit Rig(const Frame& in = {}, float gravity = 10, float step_rate = 60)
      : frame(in),
        world({.gravity = to({0, -gravity}), .units_per_meter = in.unit, .step_rate = step_rate}) {}

  [[nodiscard]] Vec2 to(Vec2 v) const {
    return Vec2{v.x * frame.flip.x, v.y * frame.flip.y} * frame.unit;
  }
  [[nodiscard]] Vec2 from(Vec2 v) const {
    return Vec2{v.x * frame.flip.x, v.y * frame.flip.y} / frame.unit;
  }
  [[nodiscard]] float turn(float angle) const { return angle * frame.flip.x * frame.flip.y; }
  [[nodiscard]] Box box(Vec2 size) const { return {.size = size * frame.unit}; }
  [[nodiscard]] Circle circle(float radius) const { return {.radius = radius * frame.unit}; }
  [[nodiscard]] Vec2 position(Body body) const { return from(body.position()); }
  [[nodiscard]] Vec2 velocity(Body body) const { return from(body.velocity()); }

  Body add(BodyType type, Vec2 center, const Geometry& geometry, const ShapeDef& def = {}) {
    return world.add_body({.type = type, .position = to(center)}).add_shape(geometry, def).body();
  }
  Body block(Vec2 center, Vec2 size, const ShapeDef& def = {}) {
    return add(BodyType::fixed, center, box(size), def);
  }
  /// Its top is at y = 0.
  Body floor(const ShapeDef& def = {}) { return block({0, -1}, {200, 2}, def); }
  Body crate(Vec2 center, Vec2 size = {1, 1}, const ShapeDef& def = {}) {
    return add(BodyType::dynamic, center, box(size), def);
  }
  Body ball(Vec2 center, float radius = 0.5f, const ShapeDef& def = {}) {
    return add(BodyType::dynamic, center, circle(radius), def);
  }
  Body polygon(const Points& corners, const ShapeDef& def = {}) {
    Polygon shape;
    for (const Vec2 corner : corners) shape.points.push_back(to(corner));
    return add(BodyType::fixed, {}, shape, def);
  }

  void run(int steps) {
    for (int i = 0; i < steps; ++i) {
      world.step();
      log.insert(log.end(), world.events().begin(), world.events().end());
    }
  }

  /// The events of a type that `run` has seen.
  template <class T>
  [[nodiscard]] std::vector<T> seen() const {
    const EventView<T> view(log);
    return {view.begin(), view.end()};
  }

  Frame frame;
  World world;
  std::vector<Event> log;
};

}  // namespace rig
