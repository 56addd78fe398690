module;
#include <cmath>
#include <span>
#include <string>
#include <string_view>
module jounce.draw;

import jounce.check;

namespace jounce {
namespace {

float rounded(float value) { return std::round(value * 100) / 100 + 0.0f; }

std::string paint(const char* property, Color c) {
  const std::string opacity =
      c.a == 255
          ? ""
          : join({" ", property, "-opacity=\"", rounded(static_cast<float>(c.a) / 255), "\""});
  return join({property, "=\"rgb(", int{c.r}, ",", int{c.g}, ",", int{c.b}, ")\"", opacity});
}

std::string point_list(const Camera& camera, std::span<const Vec2> points) {
  std::string list;
  for (const Vec2 point : points) {
    const Vec2 pixel = camera.to_screen(point);
    list += join({list.empty() ? "" : " ", rounded(pixel.x), ",", rounded(pixel.y)});
  }
  return join({"points=\"", list, "\""});
}

std::string escaped(std::string_view words) {
  std::string text;
  for (const char c : words) {
    const bool control = static_cast<unsigned char>(c) < ' ';
    text += c == '<' || c == '>' || c == '&' ? join({"&#", int{c}, ";"})
                                             : std::string(1, control ? ' ' : c);
  }
  return text;
}

}  // namespace

SvgRenderer::SvgRenderer(const Camera& camera, Color background)
    : camera_(camera),
      elements_(join({R"(<rect width="100%" height="100%" )", paint("fill", background), "/>\n"})) {
  Check("SvgRenderer")
      .finite("camera.center", camera.center)
      .place("camera.origin", camera.origin)
      .positive("camera.pixels_per_unit", camera.pixels_per_unit)
      .positive("camera.screen.x", camera.screen.x)
      .positive("camera.screen.y", camera.screen.y)
      .enforce();
}

Camera SvgRenderer::camera() const { return camera_; }

void SvgRenderer::fill(std::span<const Vec2> convex_polygon, Color color) {
  elements_ +=
      join({"<polygon ", point_list(camera_, convex_polygon), " ", paint("fill", color), "/>\n"});
}

void SvgRenderer::stroke(std::span<const Vec2> points, bool closed, Color color) {
  elements_ += join({closed ? "<polygon " : "<polyline ", point_list(camera_, points),
                     " fill=\"none\" ", paint("stroke", color), "/>\n"});
}

void SvgRenderer::text(Vec2 point, std::string_view words, Color color) {
  const Vec2 pixel = camera_.to_screen(point);
  elements_ += join({"<text x=\"", rounded(pixel.x), "\" y=\"", rounded(pixel.y),
                     R"(" font-family="monospace" font-size="12" )", paint("fill", color), ">",
                     escaped(words), "</text>\n"});
}

std::string SvgRenderer::document() const {
  return join({R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", camera_.screen.x,
               "\" height=\"", camera_.screen.y, "\" viewBox=\"0 0 ", camera_.screen.x, " ",
               camera_.screen.y, "\">\n", elements_, "</svg>\n"});
}

}  // namespace jounce
