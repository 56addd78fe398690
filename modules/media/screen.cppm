// Drawing sprites and text, in layers.
module;
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
export module jounce.media:screen;

import :backend;
import jounce.draw;

namespace jounce::media {
class Queue;
}

export namespace jounce::media {

/// A picture that one screen can draw. Copies share it, and the last one frees it.
class Image {
 public:
  /// In pixels. Zero for an image that was not loaded.
  [[nodiscard]] Vec2 size() const;

 private:
  friend Queue;
  std::weak_ptr<const Backend> owner_;
  std::shared_ptr<const Texture> texture_;
};

/// A part of an image.
struct Sprite {
  Image image{};
  std::optional<Aabb> source{};  ///< In pixels from the top left. By default, all of it.
};

/// An image that is a grid of frames, numbered from 0 along each row in turn.
struct SpriteSheet {
  Image image{};
  Vec2 frame_size{};  ///< In pixels, as are the rest. From 1 to the image's size.
  float margin = 0;   ///< Around the grid. At least 0.
  float spacing = 0;  ///< Between frames. At least 0.

  /// An `Error` if there is no such frame.
  [[nodiscard]] Sprite frame(int index) const;
};

/// Where and how to draw a sprite, in the layer's units. It is upright whichever way y points.
struct SpriteDef {
  Vec2 position{};         ///< Of its pivot.
  Vec2 size{};             ///< Zero means a unit for each of its pixels. At least 0.
  Vec2 pivot{0.5f, 0.5f};  ///< From (0, 0) at its top left to (1, 1) at its bottom right.
  float angle = 0;         ///< About the pivot, in radians, as a body's.
  bool flip_x = false;     ///< Mirrors the picture where it stands, before it is turned.
  bool flip_y = false;
  Color tint{255, 255, 255};  ///< Multiplies its colours and its alpha.
};

/// Which part of a line of text is at its position.
enum class Align : std::uint8_t { left, center, right };

/// Where and how to draw a line of text, in the layer's units.
struct TextDef {
  Vec2 position{};  ///< Level with the middle of its capitals.
  float size = 16;  ///< The height of its capitals. Above 0.
  Align align = Align::left;
  Color color{255, 255, 255};
  std::optional<Color> outline{};
};

/// How wide `Screen::write` draws a line of text whose capitals are `size` high.
[[nodiscard]] float text_width(std::string_view words, float size);

/// A sheet to draw on, with its own place in the pile and its own view of the camera.
struct Layer {
  int order = 0;  ///< Higher covers lower. Within one order, later covers earlier.
  /// How far it scrolls as the camera moves: 1 with the world, 0.5 far off, and 0 not at all.
  Vec2 parallax{1, 1};
  Vec2 parallax_origin{};  ///< It lines up with the world when the camera is centred here.
  /// Makes it a HUD, which ignores the camera: (0, 0) is the screen's top left, y is down, and the
  /// screen is this many units high. Above 0.
  std::optional<float> screen_height{};
};

/// A frame is `begin`, any drawing, and `flush`. As a `Renderer`, it draws on the current layer.
class Screen : public Renderer {
 public:
  explicit Screen(std::unique_ptr<Backend> backend);
  ~Screen() override;

  /// In pixels, each of which may be several of a dense display's.
  [[nodiscard]] Vec2 size() const;
  /// From a PNG file.
  [[nodiscard]] Image load_image(const std::filesystem::path& file, const ImageDef& def = {});
  /// From the bytes of one.
  [[nodiscard]] Image decode_image(std::span<const std::byte> file, const ImageDef& def = {});

  /// Clears the picture, and goes to the default layer.
  void begin(const Camera& camera, Color background = Color::hex(0x1b1e28));
  /// What follows is drawn on this layer. Layers can be visited in any order, and more than once.
  void set_layer(const Layer& layer);
  void draw(const Sprite& sprite, const SpriteDef& def);
  /// One line of UTF-8. The font has ASCII and the four arrows, and shows a box for the rest.
  void write(std::string_view words, const TextDef& def);

  /// The current layer's.
  [[nodiscard]] Camera camera() const override;
  void fill(std::span<const Vec2> convex_polygon, Color color) override;
  void stroke(std::span<const Vec2> points, bool closed, Color color) override;
  void text(Vec2 point, std::string_view words, Color color) override;

  /// Hands the picture so far to the back end, so that all that follows goes over it.
  void flush();
  [[nodiscard]] Backend& backend() const;

 private:
  void look_through(const Camera& camera);

  std::unique_ptr<Queue> queue_;
  Camera world_camera_;
  Camera layer_camera_;
  Camera display_camera_;  ///< The layer's, in the display's own pixels.
};

}  // namespace jounce::media
