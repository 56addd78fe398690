// A renderer that needs no window.
module;
#include <span>
#include <string>
#include <string_view>
export module jounce.draw:svg;

import jounce.physics;
import :renderer;

export namespace jounce {

/// Collects what is drawn as an SVG document.
class SvgRenderer final : public Renderer {
 public:
  explicit SvgRenderer(const Camera& camera, Color background = Color::hex(0x1b1e28));

  [[nodiscard]] Camera camera() const override;
  void fill(std::span<const Vec2> convex_polygon, Color color) override;
  void stroke(std::span<const Vec2> points, bool closed, Color color) override;
  void text(Vec2 point, std::string_view words, Color color) override;

  [[nodiscard]] std::string document() const;

 private:
  Camera camera_;
  std::string elements_;
};

}  // namespace jounce
