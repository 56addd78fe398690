module;
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
export module jounce.sdl:window;

import jounce.draw;

// SDL's own types, for games that include its headers.
extern "C++" {
struct SDL_Window;
struct SDL_Renderer;
}

namespace jounce::sdl {
class Canvas;
struct Texture;
}  // namespace jounce::sdl

export namespace jounce::sdl {

struct ImageDef {
  bool smooth = true;  ///< Blends its pixels when it is scaled. Turn it off for pixel art.
  std::optional<Color> transparent{};  ///< Pixels of this colour are left out.
};

/// A picture that one window can draw. Copies share it, and the last one frees it.
class Image {
 public:
  /// In pixels. Zero for an image that was not loaded.
  [[nodiscard]] Vec2 size() const;

 private:
  friend Canvas;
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
  Vec2 frame_size{};  ///< In pixels, as are the rest.
  float margin = 0;   ///< Around the grid.
  float spacing = 0;  ///< Between frames.

  [[nodiscard]] Sprite frame(int index) const;
};

/// Where and how to draw a sprite, in the layer's units. It is upright whichever way y points.
struct SpriteDef {
  Vec2 position{};         ///< Of its pivot.
  Vec2 size{};             ///< Zero means a unit for each of its pixels.
  Vec2 pivot{0.5f, 0.5f};  ///< From (0, 0) at its top left to (1, 1) at its bottom right.
  float angle = 0;         ///< About the pivot, in radians, as a body's.
  bool flip_x = false;     ///< Mirrors the picture where it stands, before it is turned.
  bool flip_y = false;
  Color tint{255, 255, 255};  ///< Multiplies its colours and its alpha.
};

enum class Align : std::uint8_t { left, center, right };

/// Where and how to draw a line of text, in the layer's units.
struct TextDef {
  Vec2 position{};  ///< Level with the middle of its capitals.
  float size = 16;  ///< The height of its capitals.
  Align align = Align::left;
  Color color{255, 255, 255};
  std::optional<Color> outline{};
};

/// How wide `Window::write` draws a line of text whose capitals are `size` high.
[[nodiscard]] float text_width(std::string_view words, float size);

/// A sheet to draw on, with its own place in the pile and its own view of the camera.
struct Layer {
  int order = 0;  ///< Higher covers lower. Within one order, later covers earlier.
  /// How far it scrolls as the camera moves: 1 with the world, 0.5 far off, and 0 not at all.
  Vec2 parallax{1, 1};
  Vec2 parallax_origin{};  ///< It lines up with the world when the camera is centred here.
  /// Makes it a HUD, which ignores the camera: (0, 0) is the screen's top left, y is down, and the
  /// screen is this many units high.
  std::optional<float> screen_height{};
};

struct WindowDef {
  std::string_view title = "Jounce";
  int width = 1280;  ///< In pixels, 1 to 16,384. The player can resize it.
  int height = 720;
  bool offscreen = false;  ///< Draws into memory, as it does anyway when there is no display.
};

[[nodiscard]] std::optional<Error> validate(const WindowDef& def);

/// A frame is `begin`, any drawing, and `present`. As a `Renderer`, it draws on the current layer.
class Window final : public Renderer {
 public:
  explicit Window(const WindowDef& def = {});
  ~Window() override;

  [[nodiscard]] bool on_screen() const;
  /// In pixels.
  [[nodiscard]] Vec2 size() const;
  /// From a PNG file.
  [[nodiscard]] Image load_image(const std::filesystem::path& file, const ImageDef& def = {});

  /// Clears the picture, and goes to the default layer.
  void begin(const Camera& camera, Color background = Color::hex(0x1b1e28));
  /// What follows is drawn on this layer. Layers can be visited in any order, and more than once.
  void set_layer(const Layer& layer);
  void draw(const Sprite& sprite, const SpriteDef& def);
  /// One line of UTF-8. The font has ASCII and the four arrows, and shows a box for the rest.
  void write(std::string_view words, const TextDef& def);
  /// Writes the picture so far as a PNG file.
  void save_png(const std::filesystem::path& file);
  /// Shows the picture at the display's next refresh, and gives the seconds since the last one.
  /// Offscreen, it does not wait, and always gives 1/60.
  float present();

  /// The current layer's.
  [[nodiscard]] Camera camera() const override;
  void fill(std::span<const Vec2> convex_polygon, Color color) override;
  void stroke(std::span<const Vec2> points, bool closed, Color color) override;
  void text(Vec2 point, std::string_view words, Color color) override;

  /// Hands the picture so far to SDL, so that all that follows goes over it.
  void flush();
  /// For calling SDL yourself. Offscreen, there is a renderer but no window.
  [[nodiscard]] SDL_Window* sdl_window() const;
  [[nodiscard]] SDL_Renderer* sdl_renderer() const;

 private:
  std::unique_ptr<Canvas> canvas_;
  Camera world_camera_;
  Camera layer_camera_;
  std::optional<std::uint64_t> last_frame_;
};

}  // namespace jounce::sdl
