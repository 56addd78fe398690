module;
#include <SDL3/SDL.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
module jounce.sdl;

import :canvas;

namespace jounce::sdl {
namespace {

/// It keeps its pixels, since a device that is reset loses its textures. SDL destroys a renderer's
/// textures with it, so one that outlives it has nothing to free.
struct Texture final : media::Texture {
  ~Texture() override {
    if (!renderer.expired()) SDL_DestroyTexture(handle);
  }

  /// False if it could not.
  bool upload(int resets) const {
    if (handle != nullptr) SDL_DestroyTexture(handle);
    handle = SDL_CreateTextureFromSurface(renderer.lock().get(), pixels.get());
    uploaded_after = resets;
    return handle != nullptr && SDL_SetTextureBlendMode(handle, SDL_BLENDMODE_BLEND) &&
           SDL_SetTextureScaleMode(handle, smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);
  }

  std::weak_ptr<SDL_Renderer> renderer;
  Pixels pixels;
  bool smooth = false;
  mutable SDL_Texture* handle = nullptr;
  mutable int uploaded_after = 0;  // resets
};

bool SDLCALL count_reset(void* resets, SDL_Event* event) {
  if (event->type == SDL_EVENT_RENDER_DEVICE_RESET) ++*static_cast<std::atomic<int>*>(resets);
  return true;
}

/// Whether the environment or the game has named a display or a driver. If not, having none is no
/// fault.
bool expects_display() {
#ifdef __linux__
  const auto is_set = [](const char* value) { return value != nullptr && *value != '\0'; };
  // The hint is also SDL_VIDEO_DRIVER and SDL_VIDEODRIVER.
  return is_set(SDL_getenv("DISPLAY")) || is_set(SDL_getenv("WAYLAND_DISPLAY")) ||
         is_set(SDL_GetHint(SDL_HINT_VIDEO_DRIVER));
#else
  return true;
#endif
}

/// Without that, only a game that has started video itself or a console's own screen can give one.
/// Asking SDL in any case would have its drivers print errors of their own.
bool may_have_display() {
  return expects_display() || SDL_WasInit(SDL_INIT_VIDEO) != 0 ||
         SDL_GetPathInfo("/dev/dri", nullptr);
}

bool driver_shows_windows() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

SDL_FRect rect_of(const Aabb& box) { return {box.min.x, box.min.y, box.size().x, box.size().y}; }

/// Takes out the transparent colour, and then gives each clear pixel the colour of a neighbour, so
/// that blending leaves no dark fringe.
void clean_edges(SDL_Surface& rgba, std::optional<Color> transparent) {
  const auto at = [&](int x, int y) -> Color& {
    return static_cast<Color*>(rgba.pixels)[std::clamp(y, 0, rgba.h - 1) * (rgba.pitch / 4) +
                                            std::clamp(x, 0, rgba.w - 1)];
  };
  for (int y = 0; transparent && y < rgba.h; ++y) {
    for (int x = 0; x < rgba.w; ++x)
      if (at(x, y).with_alpha(0) == transparent->with_alpha(0)) at(x, y) = {0, 0, 0, 0};
  }
  for (int y = 0; y < rgba.h; ++y) {
    for (int x = 0; x < rgba.w; ++x) {
      if (at(x, y).a != 0) continue;
      for (const Color beside : {at(x - 1, y), at(x + 1, y), at(x, y - 1), at(x, y + 1)})
        if (beside.a != 0) at(x, y) = beside.with_alpha(0);
    }
  }
}

}  // namespace

void fail(const std::string& what) { Error(what + ": " + SDL_GetError()).raise(); }

std::string utf8_of(const std::filesystem::path& file) {
  const std::u8string name = file.u8string();
  return {name.begin(), name.end()};
}

Canvas::Video::~Video() {
  if (started) SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Canvas::Canvas(const WindowDef& def) {
  video_.started = !def.offscreen && may_have_display() && SDL_InitSubSystem(SDL_INIT_VIDEO);
  if (!def.offscreen && expects_display()) {
    if (!video_.started) fail("Window: cannot start video");
    // Left to choose, SDL falls back on a driver that shows nothing.
    if (!driver_shows_windows() && SDL_GetHint(SDL_HINT_VIDEO_DRIVER) == nullptr)
      Error(
          "Window: cannot start video: no driver of SDL can open the display; set "
          "WindowDef::offscreen to go without")
          .raise();
  }
  SDL_Renderer* made = nullptr;
  if (video_.started && driver_shows_windows()) {
    window_.reset(SDL_CreateWindow(std::string(def.title).c_str(), def.width, def.height,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY));
    if (window_) made = SDL_CreateRenderer(window_.get(), nullptr);
    if (made == nullptr) fail("Window: cannot open a window");
    SDL_SetRenderVSync(made, 1);
  } else {
    memory_.reset(SDL_CreateSurface(def.width, def.height, SDL_PIXELFORMAT_XRGB8888));
    if (memory_) made = SDL_CreateSoftwareRenderer(memory_.get());
    if (made == nullptr) fail("Window: cannot draw in memory");
  }
  renderer_.reset(made, Destroyer<SDL_DestroyRenderer>{});
  software_ = std::string_view(SDL_GetRendererName(made)) == SDL_SOFTWARE_RENDERER;
  SDL_SetRenderDrawBlendMode(made, SDL_BLENDMODE_BLEND);
  SDL_AddEventWatch(count_reset, &resets_);
}

Canvas::~Canvas() { SDL_RemoveEventWatch(count_reset, &resets_); }

float Canvas::density() const {
  const float density = window_ ? SDL_GetWindowPixelDensity(window_.get()) : 1;
  return density > 0 ? density : 1;
}

Vec2 Canvas::size() const {
  int x = 0;
  int y = 0;
  SDL_GetRenderOutputSize(renderer(), &x, &y);
  return max({static_cast<float>(x), static_cast<float>(y)}, {1, 1});
}

std::shared_ptr<media::Texture> Canvas::texture_of(SDL_Surface& pixels, bool smooth,
                                                   const std::string& name) const {
  auto made = std::make_shared<Texture>();
  made->renderer = renderer_;
  made->pixels.reset(SDL_DuplicateSurface(&pixels));
  made->smooth = smooth;
  if (!made->pixels || !made->upload(resets_)) fail("Window: cannot use " + name);
  made->size = {static_cast<float>(pixels.w), static_cast<float>(pixels.h)};
  made->bleeds = smooth && !software_;
  return made;
}

std::shared_ptr<media::Texture> Canvas::texture_of(const Pixels& read, const ImageDef& def,
                                                   const std::string& name) const {
  const Pixels rgba(read ? SDL_ConvertSurface(read.get(), SDL_PIXELFORMAT_RGBA32) : nullptr);
  if (!rgba) fail("Window::load_image: cannot read " + name);
  clean_edges(*rgba, def.transparent);
  return texture_of(*rgba, def.smooth, name);
}

std::shared_ptr<media::Texture> Canvas::load(const std::filesystem::path& file,
                                             const ImageDef& def) {
  const std::string name = utf8_of(file);
  return texture_of(Pixels(SDL_LoadPNG(name.c_str())), def, name);
}

std::shared_ptr<media::Texture> Canvas::decode(std::span<const std::byte> file,
                                               const ImageDef& def) {
  return texture_of(Pixels(SDL_LoadPNG_IO(SDL_IOFromConstMem(file.data(), file.size()), true)), def,
                    "an image in memory");
}

std::shared_ptr<media::Texture> Canvas::upload(std::span<const Color> pixels, int width) {
  // SDL only reads them.
  const Pixels surface(SDL_CreateSurfaceFrom(width, static_cast<int>(pixels.size()) / width,
                                             SDL_PIXELFORMAT_RGBA32,
                                             const_cast<Color*>(pixels.data()), width * 4));
  if (!surface) fail("Window: cannot draw a letter");
  return texture_of(*surface, true, "a letter");
}

void Canvas::clear(Color background) {
  SDL_SetRenderDrawColor(renderer(), background.r, background.g, background.b, 255);
  SDL_RenderClear(renderer());
}

void Canvas::paint(const media::Texture& texture, const media::Stamp& stamp) {
  const auto& own = static_cast<const Texture&>(texture);
  if (own.uploaded_after != resets_ && !own.upload(resets_))
    fail("Window: cannot restore an image");
  SDL_Texture* handle = own.handle;
  const SDL_FRect from = rect_of(stamp.source);
  const SDL_FRect to = rect_of(stamp.target);
  const SDL_FPoint pivot{stamp.pivot.x, stamp.pivot.y};
  const auto flip = static_cast<SDL_FlipMode>((stamp.flip_x ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE) |
                                              (stamp.flip_y ? SDL_FLIP_VERTICAL : SDL_FLIP_NONE));
  SDL_SetTextureColorMod(handle, stamp.tint.r, stamp.tint.g, stamp.tint.b);
  SDL_SetTextureAlphaMod(handle, stamp.tint.a);
  SDL_RenderTextureRotated(renderer(), handle, &from, &to, stamp.degrees, &pivot, flip);
}

void Canvas::paint(std::span<const media::Vertex> triangles) {
  const auto share = [](Uint8 value) { return static_cast<float>(value) / 255; };
  vertices_.clear();
  for (const auto& [point, color] : triangles) {
    vertices_.push_back(
        {{point.x, point.y}, {share(color.r), share(color.g), share(color.b), share(color.a)}, {}});
  }
  SDL_RenderGeometry(renderer(), nullptr, vertices_.data(), static_cast<int>(vertices_.size()),
                     nullptr, 0);
}

}  // namespace jounce::sdl
