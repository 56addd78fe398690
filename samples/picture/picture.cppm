/// What the manual's programs share: they draw labelled pictures, and check what their pages claim.
module;
#include <array>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
export module picture;

import jounce.draw;

using namespace jounce;

export namespace picture {

inline constexpr Color ink = Color::hex(0xe8eaf0);
inline constexpr Color faint = Color::hex(0x8d93a5);
inline constexpr Color red = Palette{}.contact;
inline constexpr Color orange = Palette{}.dynamic;
inline constexpr Color yellow = Palette{}.sensor;
inline constexpr Color green = Palette{}.fixed;
inline constexpr Color blue = Palette{}.kinematic;
inline constexpr Color violet = Palette{}.overlay;

/// Ends the program with a failure unless the claim holds.
void expect(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "It is not so that %s.\n", claim);
  std::exit(EXIT_FAILURE);
}

/// One view of a world. Points are in the world, and what lies outside the view is cut off.
class Panel {
 public:
  explicit Panel(const Camera& camera) : svg_(camera) {}

  /// For whatever the functions below do not draw.
  [[nodiscard]] SvgRenderer& renderer() { return svg_; }

  void draw(const World& world, const DrawOptions& options = {}) {
    jounce::draw(world, svg_, options);
  }

  /// A faint outline of the body where it is now, to show it later as an earlier pose.
  void ghost(Body body, Color color = faint) {
    for (const Shape shape : body.shapes())
      svg_.stroke(border_of(shape.convex(), body.transform(), svg_.camera()), true,
                  color.with_alpha(150));
  }
  /// The same for every body that is not fixed.
  void ghost(const World& world, Color color = faint) {
    for (const Body body : world.bodies())
      if (body.type() != BodyType::fixed) ghost(body, color);
  }

  /// One line of text, centred on the point.
  void label(Vec2 point, std::string_view words, Color color = ink) {
    const Camera camera = svg_.camera();
    const Vec2 to_start{-letter_width * static_cast<float>(words.size()) / 2, 4};
    svg_.text(camera.to_world(camera.to_screen(point) + to_start), words, color);
  }
  /// Text in the top left corner. Each call adds a line.
  void caption(std::string_view words, Color color = ink) {
    caption_height_ += line_height;
    svg_.text(svg_.camera().to_world({8, caption_height_}), words, color);
  }

  void path(std::span<const Vec2> points, Color color = faint) {
    svg_.stroke(points, false, color);
  }
  void line(Vec2 from, Vec2 to, Color color = faint) { draw_line(svg_, from, to, color); }
  void arrow(Vec2 from, Vec2 to, Color color = ink) {
    const Vec2 back = normalize(from - to) * (8 / svg_.camera().pixels_per_unit);
    line(from, to, color);
    svg_.fill(std::array{to, to + rotate(back, 0.4f), to + rotate(back, -0.4f)}, color);
  }
  void dot(Vec2 point, Color color = ink) { draw_dot(svg_, point, 5, color); }
  /// A filled rectangle, as for a bar of a chart.
  void box(const Aabb& box, Color color) {
    svg_.fill(std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}},
              color);
  }

 private:
  static constexpr float letter_width = 7.2f;  // pixels, in the renderer's font
  static constexpr float line_height = 16;

  SvgRenderer svg_;
  float caption_height_ = 0;
};

/// Panels of one size in rows, 720 pixels wide in all.
class Picture {
 public:
  /// The height is that of one panel, in pixels.
  explicit Picture(int height, int columns = 1)
      : columns_(columns), width_((full_width + gap) / columns - gap), height_(height) {}

  /// Adds the next panel, which shows at least this area. It lasts as long as the picture.
  Panel& panel(const Aabb& area, std::string_view caption = {}, bool y_down = false) {
    const Vec2 screen{static_cast<float>(width_), static_cast<float>(height_)};
    Panel& added = panels_.emplace_back(Camera::fitting(area, screen, y_down));
    if (!caption.empty()) added.caption(caption);
    return added;
  }

  /// Takes the arguments of `main`. If they name a folder, writes the file `name` in it.
  void write(int argc, char** argv, std::string_view name) {
    if (argc < 2) return;
    std::ofstream file(std::filesystem::path(argv[1]) / name, std::ios::binary);
    const int rows = (static_cast<int>(panels_.size()) + columns_ - 1) / columns_;
    const int height = rows * (height_ + gap) - gap;
    file << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << full_width << R"(" height=")"
         << height << R"(" viewBox="0 0 )" << full_width << ' ' << height << "\">\n"
         << R"(<rect width="100%" height="100%" fill="#3a3f52"/>)" << '\n';
    for (int i = 0; Panel& each : panels_) {
      file << "<g transform=\"translate(" << i % columns_ * (width_ + gap) << ' '
           << i / columns_ * (height_ + gap) << ")\">\n"
           << each.renderer().document() << "</g>\n";
      ++i;
    }
    file << "</svg>\n" << std::flush;
    expect(file.good(), "the picture could be written to that folder");
  }

 private:
  static constexpr int full_width = 720;
  static constexpr int gap = 3;

  int columns_;
  int width_;
  int height_;
  std::deque<Panel> panels_;
};

}  // namespace picture
