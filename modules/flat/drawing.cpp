module;
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
module jounce.flat;

import jounce;
import jounce.check;
import :drawing;

namespace jounce::flat {
namespace {

Painted painted(Color color) {
  return {color.r << 16 | color.g << 8 | color.b, static_cast<float>(color.a) / 255};
}

class Recorder final : public Renderer {
 public:
  Recorder(const Camera& camera, std::vector<DrawCommand>& commands)
      : camera_(camera), commands_(commands) {}

  [[nodiscard]] Camera camera() const override { return camera_; }
  void fill(std::span<const Vec2> convex_polygon, Color color) override {
    commands_.emplace_back(DrawFill{painted(color), in_world(convex_polygon)});
  }
  void stroke(std::span<const Vec2> points, bool closed, Color color) override {
    commands_.emplace_back(DrawStroke{painted(color), closed, in_world(points)});
  }
  void text(Vec2 point, std::string_view words, Color color) override {
    commands_.emplace_back(DrawText{painted(color), camera_.origin + point, std::string(words)});
  }

 private:
  [[nodiscard]] std::vector<PrecisePoint> in_world(std::span<const Vec2> points) const {
    std::vector<PrecisePoint> all;
    all.reserve(points.size());
    for (const Vec2 point : points) all.push_back(camera_.origin + point);
    return all;
  }

  Camera camera_;
  std::vector<DrawCommand>& commands_;
};

}  // namespace

std::vector<DrawCommand> drawing_of(const World& world, const Camera& camera,
                                    const DrawOptions& options) {
  Check("Camera")
      .finite("center", camera.center)
      .positive("pixels_per_unit", camera.pixels_per_unit)
      .positive("screen.x", camera.screen.x)
      .positive("screen.y", camera.screen.y)
      .place("origin", camera.origin, world.precise_range())
      .enforce();
  std::vector<DrawCommand> commands;
  Recorder recorder(camera, commands);
  draw(world, recorder, options);
  return commands;
}

}  // namespace jounce::flat
