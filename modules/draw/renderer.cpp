module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
module jounce.draw;

import jounce.check;

namespace jounce {

Camera Camera::fitting(const Aabb& area, Vec2 screen, bool y_down) {
  Check("Camera::fitting")
      .positive("the area's width", area.size().x)
      .positive("the area's height", area.size().y)
      .positive("screen.x", screen.x)
      .positive("screen.y", screen.y)
      .enforce();
  return {area.center(), std::min(screen.x / area.size().x, screen.y / area.size().y), screen,
          y_down};
}

void draw_line(Renderer& renderer, Vec2 from, Vec2 to, Color color) {
  renderer.stroke(std::array{from, to}, false, color);
}

void draw_dashed(Renderer& renderer, std::span<const Vec2> ring, Color color) {
  float perimeter = 0;
  for (std::size_t i = 0; i < ring.size(); ++i)
    perimeter += distance(ring[i], ring[(i + 1) % ring.size()]);
  const float dash = std::max(5 / renderer.camera().pixels_per_unit, perimeter / 2000);
  float next = 0;  // where the next dash starts, from this edge's beginning
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
    const float side = length(edge);
    while (next < side) {
      draw_line(renderer, ring[i] + normalize(edge) * std::max(next, 0.0f),
                ring[i] + normalize(edge) * std::min(next + dash, side), color);
      if (next + dash > side) break;
      next += 2 * dash;
    }
    next -= side;
  }
}

void draw_dot(Renderer& renderer, Vec2 point, float pixels, Color color) {
  const Aabb box = inflate({point, point}, pixels / 2 / renderer.camera().pixels_per_unit);
  renderer.fill(
      std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}, color);
}

Points border_of(ConvexView shape, const Transform& place, const Camera& camera) {
  // A chord of angle a strays from its arc by r a^2 / 8, which is kept to a quarter of a pixel.
  const float finest =
      std::clamp(std::sqrt(2 / (shape.radius * camera.pixels_per_unit + 1e-6f)), 0.05f, 0.8f);
  Points border;
  Vec2 from = shape.corners.back().normal;
  for (const Corner& corner : shape.corners) {
    const float bend =
        shape.corners.size() == 1
            ? 2 * pi
            : reproducible::atan2(std::abs(cross(from, corner.normal)), dot(from, corner.normal));
    const int pieces = shape.radius > 0 ? static_cast<int>(bend / finest) + 1 : 0;
    for (int i = 0; i < pieces; ++i) {
      border.push_back(place.to_world(
          corner.point +
          rotate(from, bend * static_cast<float>(i) / static_cast<float>(pieces)) * shape.radius));
    }
    border.push_back(place.to_world(corner.point + corner.normal * shape.radius));
    from = corner.normal;
  }
  return border;
}

}  // namespace jounce
