/// What the windowed samples share: an SDL3 window that is a `jounce::Renderer`.
module;
#include <SDL3/SDL.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>
export module window;

import jounce;
import scenes;

export namespace samples {
using namespace jounce;

class Window final : public Renderer {
 public:
  /// With no display, or if `hidden`, it draws into memory. That gives the same pixels everywhere.
  Window(const char* title, bool hidden);
  ~Window() override;

  [[nodiscard]] bool on_screen() const { return window_ != nullptr; }
  [[nodiscard]] SDL_Window* sdl_window() const { return window_; }
  [[nodiscard]] SDL_Renderer* sdl_renderer() const { return renderer_; }
  [[nodiscard]] Vec2 size() const;

  /// Clears the picture.
  void begin(const Camera& camera);
  /// Draws what has been batched, so that what SDL is told next goes on top.
  void flush();
  void label(Vec2 pixel, std::string_view words, Color color, float scale = 1);
  void save(const std::string& png);
  /// Shows the picture, and gives the seconds since the last.
  float present();

  [[nodiscard]] Camera camera() const override { return camera_; }
  void fill(std::span<const Vec2> convex_polygon, Color color) override;
  void stroke(std::span<const Vec2> points, bool closed, Color color) override;
  void text(Vec2 point, std::string_view words, Color color) override;

 private:
  void add_fan(std::span<const Vec2> pixels, Color color);

  SDL_Window* window_ = nullptr;
  SDL_Surface* surface_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  Camera camera_;
  std::vector<SDL_Vertex> triangles_;
  Uint64 last_frame_ = 0;
};

/// Sets the controls from a key event: arrows or WASD, space, and shift.
void read_keys(const SDL_Event& event, const scenes::Controls& controls);

}  // namespace samples
