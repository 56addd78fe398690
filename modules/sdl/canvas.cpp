module;
#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>
module jounce.sdl;

import :canvas;
import :font;

namespace jounce::sdl {
namespace {

/// Text that zooms makes letters of ever new sizes, so the store is emptied when it has this many.
constexpr std::size_t most_letters = 2000;

bool may_have_display() {
#ifdef __linux__
  // Asking SDL would have its drivers print errors of their own.
  const auto is_set = [](const char* name) { return SDL_getenv(name) != nullptr; };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEO_DRIVER");
#else
  return true;
#endif
}

bool driver_shows_windows() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

Vec2 whole(Vec2 pixel) { return {std::floor(pixel.x + 0.5f), std::floor(pixel.y + 0.5f)}; }

SDL_FRect rect_of(const Aabb& box) { return {box.min.x, box.min.y, box.size().x, box.size().y}; }

}  // namespace

void fail(const std::string& what) { Error(what + ": " + SDL_GetError()).raise(); }

Texture::~Texture() {
  if (!renderer.expired()) SDL_DestroyTexture(texture);
}

Vec2 Image::size() const { return texture_ ? texture_->size : Vec2{}; }

Canvas::Video::~Video() {
  if (started) SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Canvas::Canvas(const WindowDef& def) {
  video_.started = !def.offscreen && may_have_display() && SDL_InitSubSystem(SDL_INIT_VIDEO);
  SDL_Renderer* made = nullptr;
  if (video_.started && driver_shows_windows()) {
    window_.reset(SDL_CreateWindow(std::string(def.title).c_str(), def.width, def.height,
                                   SDL_WINDOW_RESIZABLE));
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
}

Image Canvas::upload(SDL_Surface& pixels, bool smooth, const std::string& name) const {
  const auto made = std::make_shared<Texture>();
  made->texture = SDL_CreateTextureFromSurface(renderer(), &pixels);
  if (made->texture == nullptr) fail("Window: cannot use " + name);
  made->renderer = renderer_;
  made->size = {static_cast<float>(pixels.w), static_cast<float>(pixels.h)};
  made->smooth = smooth;
  SDL_SetTextureBlendMode(made->texture, SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(made->texture, smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);
  Image image;
  image.texture_ = made;
  return image;
}

bool Canvas::owns(const Image& image) const {
  return image.texture_ && image.texture_->renderer.lock() == renderer_;
}

const Letter& Canvas::letter(std::size_t glyph, int pixels, bool outline) {
  const std::tuple key(glyph, pixels, outline);
  if (const auto found = letters_.find(key); found != letters_.end()) return found->second;
  if (letters_.size() >= most_letters) letters_.clear();
  const font::Stencil stencil = font::stencil_of(glyph, static_cast<float>(pixels) / font::capital,
                                                 outline ? font::outline_radius : font::pen_radius);
  std::vector<Color> white;
  white.reserve(stencil.coverage.size());
  for (const Uint8 alpha : stencil.coverage) white.push_back({255, 255, 255, alpha});
  const Pixels surface(SDL_CreateSurfaceFrom(stencil.width, stencil.height, SDL_PIXELFORMAT_RGBA32,
                                             white.data(), stencil.width * 4));
  if (!surface) fail("Window: cannot draw a letter");
  return letters_[key] = {upload(*surface, true, "a letter"), stencil.origin};
}

void Canvas::clear(Color background) {
  commands_.clear();
  vertices_.clear();
  SDL_SetRenderDrawColor(renderer(), background.r, background.g, background.b, 255);
  SDL_RenderClear(renderer());
}

void Canvas::add(const Stamp& stamp) { commands_.push_back({order_, stamp}); }

void Canvas::add_fan(std::span<const Vec2> pixels, Color color) {
  if (pixels.size() < 3) return;
  if (commands_.empty() || commands_.back().count == 0 || commands_.back().order != order_)
    commands_.push_back({.order = order_, .first = vertices_.size()});
  const auto share = [](Uint8 value) { return static_cast<float>(value) / 255; };
  const SDL_FColor tint{share(color.r), share(color.g), share(color.b), share(color.a)};
  for (std::size_t i = 2; i < pixels.size(); ++i) {
    for (const Vec2 p : {pixels[0], pixels[i - 1], pixels[i]})
      vertices_.push_back({{p.x, p.y}, tint, {}});
  }
  commands_.back().count = vertices_.size() - commands_.back().first;
}

void Canvas::paint(const Stamp& stamp) const {
  const Texture& image = *stamp.image.texture_;
  // With their corners on whole pixels, sprites that lie side by side leave no crack.
  const float askew = std::remainder(stamp.angle, pi / 2);
  const bool square = std::abs(askew) * length(stamp.target.size()) < 0.5f;
  const Aabb target =
      square ? Aabb{whole(stamp.target.min), whole(stamp.target.max)} : stamp.target;
  if (target.size().x <= 0 || target.size().y <= 0) return;
  // A graphics card that blends pixels would take in a sliver of the sheet's next frame.
  const bool bleeds = image.smooth && !software_ && target.size() != stamp.source.size();
  const SDL_FRect from = rect_of(bleeds ? inflate(stamp.source, -0.499f) : stamp.source);
  const SDL_FRect to = rect_of(target);
  const Vec2 size = stamp.target.size();
  const SDL_FPoint pivot{(stamp.pivot.x - stamp.target.min.x) / size.x * to.w,
                         (stamp.pivot.y - stamp.target.min.y) / size.y * to.h};
  const auto flip = static_cast<SDL_FlipMode>((stamp.flip_x ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE) |
                                              (stamp.flip_y ? SDL_FLIP_VERTICAL : SDL_FLIP_NONE));
  SDL_SetTextureColorMod(image.texture, stamp.tint.r, stamp.tint.g, stamp.tint.b);
  SDL_SetTextureAlphaMod(image.texture, stamp.tint.a);
  SDL_RenderTextureRotated(renderer(), image.texture, &from, &to,
                           square ? std::round(degrees(stamp.angle - askew)) : degrees(stamp.angle),
                           &pivot, flip);
}

void Canvas::flush() {
  std::ranges::stable_sort(commands_, {}, &Command::order);
  for (const Command& command : commands_) {
    if (command.count == 0) {
      paint(command.stamp);
    } else {
      SDL_RenderGeometry(renderer(), nullptr, &vertices_[command.first],
                         static_cast<int>(command.count), nullptr, 0);
    }
  }
  commands_.clear();
  vertices_.clear();
}

}  // namespace jounce::sdl
