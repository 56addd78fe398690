// A window to draw in.
module;
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
export module jounce.sdl:window;

import jounce.media;

// SDL's own types, for games that include its headers.
extern "C++" {
struct SDL_Window;
struct SDL_Renderer;
}

export namespace jounce::sdl {

using media::Align;
using media::FollowCamera;
using media::FollowCameraDef;
using media::Image;
using media::ImageDef;
using media::Layer;
using media::Sprite;
using media::SpriteDef;
using media::SpriteSheet;
using media::text_width;
using media::TextDef;
using media::validate;

/// The settings of a `Window`.
struct WindowDef {
  std::string_view title = "Jounce";
  int width = 1280;        ///< In pixels, 1 to 16,384. The player can resize it.
  int height = 720;        ///< Likewise.
  bool offscreen = false;  ///< Draws into memory, as it does anyway when there is no display.
};

[[nodiscard]] std::optional<Error> validate(const WindowDef& def);

/// A frame is `begin`, any drawing, and `present`.
class Window final : public media::Screen {
 public:
  explicit Window(const WindowDef& def = {});

  /// False if it draws into memory.
  [[nodiscard]] bool on_screen() const;
  /// Writes the picture so far as a PNG file.
  void save_png(const std::filesystem::path& file);
  /// Shows the picture at the display's next refresh, and gives the seconds since the last one.
  /// Offscreen, it does not wait, and always gives 1/60.
  float present();

  /// For calling SDL yourself. Offscreen, there is a renderer but no window.
  [[nodiscard]] SDL_Window* sdl_window() const;
  [[nodiscard]] SDL_Renderer* sdl_renderer() const;

 private:
  std::optional<std::uint64_t> last_frame_;
};

}  // namespace jounce::sdl
