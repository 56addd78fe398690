module;
#include <SDL3/SDL.h>

#include <array>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module window;

import jounce;
import scenes;

namespace samples {
namespace {

constexpr int width = 1280;
constexpr int height = 720;

[[noreturn]] void fail(const std::string& what) {
  throw std::runtime_error(what + ": " + SDL_GetError());
}

bool has_display() {
#ifdef __linux__
  // Asking SDL would have its drivers print errors of their own.
  const auto is_set = [](const char* name) { return SDL_getenv(name) != nullptr; };
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEO_DRIVER")) return false;
#endif
  if (!SDL_Init(SDL_INIT_VIDEO)) return false;
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

}  // namespace

Window::Window(const char* title, bool hidden) {
  if (!hidden && has_display()) {
    if (!SDL_CreateWindowAndRenderer(title, width, height, SDL_WINDOW_RESIZABLE, &window_,
                                     &renderer_))
      fail("cannot open a window");
    SDL_SetRenderVSync(renderer_, 1);
  } else {
    surface_ = SDL_CreateSurface(width, height, SDL_PIXELFORMAT_XRGB8888);
    renderer_ = SDL_CreateSoftwareRenderer(surface_);
    if (renderer_ == nullptr) fail("cannot draw in memory");
  }
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
  last_frame_ = SDL_GetTicksNS();
}

Window::~Window() {
  SDL_DestroyRenderer(renderer_);
  SDL_DestroySurface(surface_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_Quit();
}

Vec2 Window::size() const {
  int x = 0;
  int y = 0;
  SDL_GetRenderOutputSize(renderer_, &x, &y);
  return max({static_cast<float>(x), static_cast<float>(y)}, {1, 1});
}

void Window::begin(const Camera& camera) {
  camera_ = camera;
  SDL_SetRenderDrawColor(renderer_, 0x1b, 0x1e, 0x28, 0xff);
  SDL_RenderClear(renderer_);
}

void Window::flush() {
  if (!triangles_.empty())
    SDL_RenderGeometry(renderer_, nullptr, triangles_.data(), static_cast<int>(triangles_.size()),
                       nullptr, 0);
  triangles_.clear();
}

void Window::add_fan(std::span<const Vec2> pixels, Color color) {
  const auto share = [](Uint8 value) { return static_cast<float>(value) / 255; };
  const SDL_FColor tint{share(color.r), share(color.g), share(color.b), share(color.a)};
  for (std::size_t i = 2; i < pixels.size(); ++i) {
    for (const Vec2 p : {pixels[0], pixels[i - 1], pixels[i]})
      triangles_.push_back({{p.x, p.y}, tint, {}});
  }
}

void Window::fill(std::span<const Vec2> convex_polygon, Color color) {
  Points pixels;
  for (const Vec2 point : convex_polygon) pixels.push_back(camera_.to_screen(point));
  add_fan(pixels, color);
}

// Lines are thin quads, so that a whole picture is one batch.
void Window::stroke(std::span<const Vec2> points, bool closed, Color color) {
  for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
    const Vec2 from = camera_.to_screen(points[(i + points.size() - 1) % points.size()]);
    const Vec2 to = camera_.to_screen(points[i]);
    const Vec2 side = perp(normalize(to - from)) * 0.7f;
    add_fan(std::array{from - side, to - side, to + side, from + side}, color);
  }
}

void Window::text(Vec2 point, std::string_view words, Color color) {
  label(camera_.to_screen(point), words, color);
}

void Window::label(Vec2 pixel, std::string_view words, Color color, float scale) {
  flush();
  SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
  SDL_SetRenderScale(renderer_, scale, scale);
  SDL_RenderDebugText(renderer_, pixel.x / scale, pixel.y / scale, std::string(words).c_str());
  SDL_SetRenderScale(renderer_, 1, 1);
}

void Window::save(const std::string& png) {
  flush();
  SDL_Surface* picture = SDL_RenderReadPixels(renderer_, nullptr);
  const bool saved = picture != nullptr && SDL_SavePNG(picture, png.c_str());
  SDL_DestroySurface(picture);
  if (!saved) fail("cannot write " + png);
}

float Window::present() {
  flush();
  SDL_RenderPresent(renderer_);
  const Uint64 now = SDL_GetTicksNS();
  return static_cast<float>(now - std::exchange(last_frame_, now)) / 1e9f;
}

void read_keys(const SDL_Event& event, const scenes::Controls& controls) {
  if (event.type != SDL_EVENT_KEY_DOWN && event.type != SDL_EVENT_KEY_UP) return;
  // The event's own key is taken from the event, so that a tap shorter than a frame still counts.
  const bool* keys = SDL_GetKeyboardState(nullptr);
  const auto is_down = [&](SDL_Scancode key) {
    return key == event.key.scancode ? event.key.down : keys[key];
  };
  const auto either = [&](SDL_Scancode a, SDL_Scancode b) { return is_down(a) || is_down(b); };
  const auto axis = [](bool minus, bool plus) {
    return (plus ? 1.0f : 0.0f) - (minus ? 1.0f : 0.0f);
  };
  const bool down = either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S);
  controls.sideways.set(
      axis(either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A), either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D)));
  controls.upward.set(axis(down, either(SDL_SCANCODE_UP, SDL_SCANCODE_W)));
  controls.jump.set(is_down(SDL_SCANCODE_SPACE));
  controls.dash.set(either(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT));
  controls.down.set(down);
}

}  // namespace samples
