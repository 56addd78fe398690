module;
#include <SDL3/SDL.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
module jounce.sdl;

import :canvas;
import :font;
import jounce.check;

namespace jounce::sdl {
namespace {

/// Larger letters are stretched from these.
constexpr float largest_letter = 256;

std::string utf8_of(const std::filesystem::path& file) {
  const std::u8string name = file.u8string();
  return {name.begin(), name.end()};
}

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

Sprite SpriteSheet::frame(int index) const {
  Check check("SpriteSheet::frame");
  check.within("frame_size.x", frame_size.x, 1, image.size().x)
      .within("frame_size.y", frame_size.y, 1, image.size().y)
      .non_negative("margin", margin, length(image.size()))
      .non_negative("spacing", spacing)
      .enforce();
  const Vec2 pitch = frame_size + Vec2{spacing, spacing};
  const int columns = std::max(0, static_cast<int>((image.size().x - margin + spacing) / pitch.x));
  const int rows = std::max(0, static_cast<int>((image.size().y - margin + spacing) / pitch.y));
  check.count("index", index, 0, std::int64_t{columns} * rows - 1).enforce();
  const int row = index / columns;
  const Vec2 corner{margin + static_cast<float>(index % columns) * pitch.x,
                    margin + static_cast<float>(row) * pitch.y};
  return {image, Aabb{corner, corner + frame_size}};
}

float text_width(std::string_view words, float size) {
  Check("text_width").positive("size", size).enforce();
  float width = words.empty() ? 0 : 2 * font::pen_radius - font::gap;
  for (const std::size_t glyph : font::glyphs_of(words)) width += font::advance(glyph);
  return width * size / font::capital;
}

std::optional<Error> validate(const WindowDef& def) {
  Check check("WindowDef");
  return check.count("width", def.width, 1, 16384).count("height", def.height, 1, 16384).error();
}

Window::Window(const WindowDef& def) {
  Check("Window").also(validate(def)).enforce();
  canvas_ = std::make_unique<Canvas>(def);
  begin({.screen = size()});
}

Window::~Window() = default;

bool Window::on_screen() const { return canvas_->window() != nullptr; }
SDL_Window* Window::sdl_window() const { return canvas_->window(); }
SDL_Renderer* Window::sdl_renderer() const { return canvas_->renderer(); }
Camera Window::camera() const { return layer_camera_; }
void Window::flush() { canvas_->flush(); }

Vec2 Window::size() const {
  int x = 0;
  int y = 0;
  SDL_GetRenderOutputSize(sdl_renderer(), &x, &y);
  return max({static_cast<float>(x), static_cast<float>(y)}, {1, 1});
}

Image Window::load_image(const std::filesystem::path& file, const ImageDef& def) {
  const std::string name = utf8_of(file);
  const Pixels read(SDL_LoadPNG(name.c_str()));
  const Pixels rgba(read ? SDL_ConvertSurface(read.get(), SDL_PIXELFORMAT_RGBA32) : nullptr);
  if (!rgba) fail("Window::load_image: cannot read " + name);
  clean_edges(*rgba, def.transparent);
  return canvas_->upload(*rgba, def.smooth, name);
}

void Window::begin(const Camera& camera, Color background) {
  Check("Window::begin")
      .finite("camera.center", camera.center)
      .positive("camera.pixels_per_unit", camera.pixels_per_unit)
      .finite("camera.screen", camera.screen)
      .enforce();
  world_camera_ = camera;
  canvas_->clear(background);
  set_layer({});
}

void Window::set_layer(const Layer& layer) {
  Check("Layer")
      .finite("parallax", layer.parallax)
      .finite("parallax_origin", layer.parallax_origin)
      .positive("screen_height", layer.screen_height.value_or(1))
      .enforce();
  canvas_->set_order(layer.order);
  if (layer.screen_height) {
    const float scale = size().y / *layer.screen_height;
    layer_camera_ = {size() / (2 * scale), scale, size(), true};
    return;
  }
  const Vec2 moved = world_camera_.center - layer.parallax_origin;
  layer_camera_ = world_camera_;
  layer_camera_.center -= {moved.x * (1 - layer.parallax.x), moved.y * (1 - layer.parallax.y)};
}

void Window::draw(const Sprite& sprite, const SpriteDef& def) {
  const Aabb all{{}, sprite.image.size()};
  const Aabb source = sprite.source.value_or(all);
  Check("Window::draw")
      .that(canvas_->owns(sprite.image), "the image was not loaded by this window")
      .that(all.contains(source) && source.size().x > 0 && source.size().y > 0,
            "the sprite's source is empty, or is not within its image")
      .finite("position", def.position)
      .non_negative("size.x", def.size.x)
      .non_negative("size.y", def.size.y)
      .finite("pivot", def.pivot)
      .finite("angle", def.angle)
      .enforce();
  const Camera& view = layer_camera_;
  const Vec2 extent = (def.size == Vec2{} ? source.size() : def.size) * view.pixels_per_unit;
  const Vec2 pivot = view.to_screen(def.position);
  const Vec2 corner = pivot - Vec2{extent.x * def.pivot.x, extent.y * def.pivot.y};
  const Aabb target{corner, corner + extent};
  const float swing = def.angle == 0 ? 0 : distance(pivot, corner) + length(extent);
  if (!overlaps(inflate(target, swing), {{}, view.screen})) return;
  canvas_->add({sprite.image, source, target, def.tint, pivot, view.y_down ? def.angle : -def.angle,
                def.flip_x, def.flip_y});
}

void Window::write(std::string_view words, const TextDef& def) {
  Check("Window::write").finite("position", def.position).positive("size", def.size).enforce();
  const float height = def.size * layer_camera_.pixels_per_unit;
  const float made = std::clamp(std::round(height), 1.0f, largest_letter);
  const float stretch = height > largest_letter ? height / made : 1;
  const float unit = height / font::capital;
  const float before = def.align == Align::left ? 0 : def.align == Align::center ? 0.5f : 1;
  const Vec2 first = layer_camera_.to_screen(def.position) +
                     Vec2{font::pen_radius * unit - before * text_width(words, height), 0};
  const auto pass = [&](bool outline, Color color) {
    Vec2 pen = first;
    for (const std::size_t glyph : font::glyphs_of(words)) {
      if (inflate({{}, layer_camera_.screen}, 2 * height).contains(pen)) {
        const Letter& letter = canvas_->letter(glyph, static_cast<int>(made), outline);
        const Vec2 corner = pen - letter.origin * stretch;
        const Vec2 pixels = letter.image.size();
        canvas_->add({letter.image, {{}, pixels}, {corner, corner + pixels * stretch}, color});
      }
      pen.x += font::advance(glyph) * unit;
    }
  };
  if (def.outline) pass(true, *def.outline);
  pass(false, def.color);
}

void Window::fill(std::span<const Vec2> convex_polygon, Color color) {
  Points pixels;
  for (const Vec2 point : convex_polygon) pixels.push_back(layer_camera_.to_screen(point));
  canvas_->add_fan(pixels, color);
}

// Lines are thin quads, so that a whole debug picture is one batch.
void Window::stroke(std::span<const Vec2> points, bool closed, Color color) {
  for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
    const Vec2 from = layer_camera_.to_screen(points[(i + points.size() - 1) % points.size()]);
    const Vec2 to = layer_camera_.to_screen(points[i]);
    const Vec2 side = perp(normalize(to - from)) * 0.7f;
    canvas_->add_fan(std::array{from - side, to - side, to + side, from + side}, color);
  }
}

void Window::text(Vec2 point, std::string_view words, Color color) {
  write(words, {.position = point, .size = 10 / layer_camera_.pixels_per_unit, .color = color});
}

void Window::save_png(const std::filesystem::path& file) {
  flush();
  const std::string name = utf8_of(file);
  const Pixels picture(SDL_RenderReadPixels(sdl_renderer(), nullptr));
  if (!picture || !SDL_SavePNG(picture.get(), name.c_str()))
    fail("Window::save_png: cannot write " + name);
}

float Window::present() {
  flush();
  SDL_RenderPresent(sdl_renderer());
  if (!on_screen()) return 1.0f / 60;
  const std::uint64_t now = SDL_GetTicksNS();
  return static_cast<float>(now - std::exchange(last_frame_, now).value_or(now)) / 1e9f;
}

}  // namespace jounce::sdl
