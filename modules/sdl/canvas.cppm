// What lies under a window: SDL's objects, as the back end of a screen.
module;
#include <SDL3/SDL.h>

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>
module jounce.sdl:canvas;

import :window;
import jounce.media;

namespace jounce::sdl {

/// Raises SDL's last error, after what was being done.
[[noreturn]] void fail(const std::string& what);
std::string utf8_of(const std::filesystem::path& file);

template <auto Destroy>
struct Destroyer {
  void operator()(auto* object) const { Destroy(object); }
};
using Pixels = std::unique_ptr<SDL_Surface, Destroyer<SDL_DestroySurface>>;

class Canvas final : public media::Backend {
 public:
  explicit Canvas(const WindowDef& def);
  ~Canvas() override;

  [[nodiscard]] SDL_Window* window() const { return window_.get(); }
  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_.get(); }

  [[nodiscard]] Vec2 size() const override;
  [[nodiscard]] float density() const override;
  std::shared_ptr<media::Texture> load(const std::filesystem::path& file,
                                       const ImageDef& def) override;
  std::shared_ptr<media::Texture> decode(std::span<const std::byte> file,
                                         const ImageDef& def) override;
  std::shared_ptr<media::Texture> upload(std::span<const Color> pixels, int width) override;
  void clear(Color background) override;
  void paint(const media::Texture& texture, const media::Stamp& stamp) override;
  void paint(std::span<const media::Vertex> triangles) override;

 private:
  struct Video {
    ~Video();
    bool started = false;
  };

  std::shared_ptr<media::Texture> texture_of(SDL_Surface& pixels, bool smooth,
                                             const std::string& name) const;
  [[nodiscard]] std::shared_ptr<media::Texture> texture_of(const Pixels& read, const ImageDef& def,
                                                           const std::string& name) const;

  Video video_;
  std::unique_ptr<SDL_Window, Destroyer<SDL_DestroyWindow>> window_;
  Pixels memory_;
  std::shared_ptr<SDL_Renderer> renderer_;
  bool software_ = false;
  std::atomic<int> resets_ = 0;  // of the device
  std::vector<SDL_Vertex> vertices_;
};

}  // namespace jounce::sdl
