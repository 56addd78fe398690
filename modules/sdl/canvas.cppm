// What lies under a window: SDL's objects, and the frame's drawing, queued in pixels until its
// layers can be put in order.
module;
#include <SDL3/SDL.h>

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <vector>
module jounce.sdl:canvas;

import :window;
import jounce.draw;

namespace jounce::sdl {

/// Raises SDL's last error, after what was being done.
[[noreturn]] void fail(const std::string& what);

template <auto Destroy>
struct Destroyer {
  void operator()(auto* object) const { Destroy(object); }
};
using Pixels = std::unique_ptr<SDL_Surface, Destroyer<SDL_DestroySurface>>;

/// SDL destroys a renderer's textures with it, so one that outlives it has nothing to free.
struct Texture {
  ~Texture();

  std::weak_ptr<SDL_Renderer> renderer;
  SDL_Texture* texture = nullptr;
  Vec2 size{};
  bool smooth = false;
};

/// A part of an image, and where it goes on the screen before it is turned.
struct Stamp {
  Image image{};
  Aabb source{};
  Aabb target{};
  Color tint{};
  Vec2 pivot{};     ///< On the screen.
  float angle = 0;  ///< Clockwise.
  bool flip_x = false;
  bool flip_y = false;
};

struct Letter {
  Image image{};
  Vec2 origin{};
};

class Canvas {
 public:
  explicit Canvas(const WindowDef& def);

  [[nodiscard]] SDL_Window* window() const { return window_.get(); }
  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }
  [[nodiscard]] Image upload(SDL_Surface& pixels, bool smooth, const std::string& name) const;
  [[nodiscard]] bool owns(const Image& image) const;
  /// With capitals of this many pixels.
  const Letter& letter(std::size_t glyph, int pixels, bool outline);

  void clear(Color background);
  void set_order(int order) { order_ = order; }
  void add(const Stamp& stamp);
  void add_fan(std::span<const Vec2> pixels, Color color);
  void flush();

 private:
  /// A stamp, or else a run of `vertices_`.
  struct Command {
    int order = 0;
    Stamp stamp{};
    std::size_t first = 0;
    std::size_t count = 0;
  };
  struct Video {
    ~Video();
    bool started = false;
  };

  void paint(const Stamp& stamp) const;

  Video video_;
  std::unique_ptr<SDL_Window, Destroyer<SDL_DestroyWindow>> window_;
  Pixels memory_;
  std::shared_ptr<SDL_Renderer> renderer_;
  bool software_ = false;
  std::map<std::tuple<std::size_t, int, bool>, Letter> letters_;
  int order_ = 0;
  std::vector<Command> commands_;
  std::vector<SDL_Vertex> vertices_;
};

}  // namespace jounce::sdl
