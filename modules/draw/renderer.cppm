// Colours, a camera, and the interface that a world is drawn through.
module;
#include <cstdint>
#include <span>
#include <string_view>
export module jounce.draw:renderer;

import jounce.physics;

export namespace jounce {

/// Red, green, blue and alpha, each from 0 to 255. An alpha of 255 is opaque.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  /// From 0xRRGGBB.
  static constexpr Color hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
  }
  [[nodiscard]] constexpr Color with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }
  constexpr bool operator==(const Color&) const = default;
};

/// Which part of the world a picture shows.
struct Camera {
  Vec2 center{};               ///< The point of the world that is in the middle of the screen.
  float pixels_per_unit = 20;  ///< Above 0.
  Vec2 screen{1280, 720};      ///< In pixels.
  bool y_down = false;         ///< Whether the world's +y is down the screen.
  /// For large worlds: `center`, and all points that are drawn, are measured from here.
  PrecisePoint origin{};

  /// The camera that shows all of `area`, as large as fits.
  [[nodiscard]] static Camera fitting(const Aabb& area, Vec2 screen, bool y_down = false);

  /// In pixels from the top left.
  [[nodiscard]] constexpr Vec2 to_screen(Vec2 point) const {
    const Vec2 offset = (point - center) * pixels_per_unit;
    return screen / 2 + Vec2{offset.x, y_down ? offset.y : -offset.y};
  }
  [[nodiscard]] constexpr Vec2 to_world(Vec2 pixel) const {
    const Vec2 offset = (pixel - screen / 2) / pixels_per_unit;
    return center + Vec2{offset.x, y_down ? offset.y : -offset.y};
  }
  /// The part of the world that it shows.
  [[nodiscard]] constexpr Aabb visible() const {
    return {center - screen / (2 * pixels_per_unit), center + screen / (2 * pixels_per_unit)};
  }
};

/// What a back end must be able to draw. Points are in the world, from its camera's `origin`.
class Renderer {
 public:
  Renderer() = default;
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  virtual ~Renderer() = default;

  [[nodiscard]] virtual Camera camera() const = 0;
  virtual void fill(std::span<const Vec2> convex_polygon, Color color) = 0;
  /// About a pixel wide.
  virtual void stroke(std::span<const Vec2> points, bool closed, Color color) = 0;
  virtual void text(Vec2 point, std::string_view words, Color color) = 0;
};

void draw_line(Renderer& renderer, Vec2 from, Vec2 to, Color color);
void draw_dashed(Renderer& renderer, std::span<const Vec2> ring, Color color);
/// A square that keeps its size on the screen.
void draw_dot(Renderer& renderer, Vec2 point, float pixels, Color color);

/// A shape's border as a polygon, with its arcs fine enough for the camera.
[[nodiscard]] Points border_of(ConvexView shape, const Transform& place, const Camera& camera);

}  // namespace jounce
