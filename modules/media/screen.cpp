module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>
module jounce.media;

import :font;
import :queue;
import jounce.check;

namespace jounce::media {
namespace {

/// Larger letters are stretched from these.
constexpr float largest_letter = 256;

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

Screen::Screen(std::unique_ptr<Backend> backend) {
  Check("Screen").that(backend != nullptr, "the back end is null").enforce();
  queue_ = std::make_unique<Queue>(std::move(backend));
  begin({.screen = size()});
}

Screen::~Screen() = default;

Backend& Screen::backend() const { return queue_->backend(); }
Vec2 Screen::size() const { return backend().size() / backend().density(); }
Camera Screen::camera() const { return layer_camera_; }
void Screen::flush() { queue_->flush(); }

Image Screen::load_image(const std::filesystem::path& file, const ImageDef& def) {
  return queue_->image_of(backend().load(file, def));
}

Image Screen::decode_image(std::span<const std::byte> file, const ImageDef& def) {
  return queue_->image_of(backend().decode(file, def));
}

std::shared_ptr<Texture> Backend::decode(std::span<const std::byte>, const ImageDef&) {
  Error("Screen::decode_image: this back end reads images only from files").raise();
}

void Screen::begin(const Camera& camera, Color background) {
  Check("Screen::begin")
      .finite("camera.center", camera.center)
      .positive("camera.pixels_per_unit", camera.pixels_per_unit)
      .finite("camera.screen", camera.screen)
      .enforce();
  world_camera_ = camera;
  queue_->clear(background);
  set_layer({});
}

void Screen::set_layer(const Layer& layer) {
  Check("Layer")
      .finite("parallax", layer.parallax)
      .finite("parallax_origin", layer.parallax_origin)
      .positive("screen_height", layer.screen_height.value_or(1))
      .enforce();
  queue_->set_order(layer.order);
  if (layer.screen_height) {
    const float scale = size().y / *layer.screen_height;
    return look_through({size() / (2 * scale), scale, size(), true});
  }
  const Vec2 moved = world_camera_.center - layer.parallax_origin;
  Camera shifted = world_camera_;
  shifted.center -= {moved.x * (1 - layer.parallax.x), moved.y * (1 - layer.parallax.y)};
  look_through(shifted);
}

void Screen::look_through(const Camera& camera) {
  layer_camera_ = display_camera_ = camera;
  display_camera_.pixels_per_unit *= backend().density();
  display_camera_.screen *= backend().density();
}

void Screen::draw(const Sprite& sprite, const SpriteDef& def) {
  const Aabb all{{}, sprite.image.size()};
  const Aabb source = sprite.source.value_or(all);
  Check("Screen::draw")
      .that(queue_->owns(sprite.image), "the image was not loaded by this screen")
      .that(all.contains(source) && source.size().x > 0 && source.size().y > 0,
            "the sprite's source is empty, or is not within its image")
      .finite("position", def.position)
      .non_negative("size.x", def.size.x)
      .non_negative("size.y", def.size.y)
      .finite("pivot", def.pivot)
      .finite("angle", def.angle)
      .enforce();
  const Camera& view = display_camera_;
  const Vec2 extent = (def.size == Vec2{} ? source.size() : def.size) * view.pixels_per_unit;
  const Vec2 pivot = view.to_screen(def.position);
  const Vec2 corner = pivot - Vec2{extent.x * def.pivot.x, extent.y * def.pivot.y};
  const Aabb target{corner, corner + extent};
  const float swing = def.angle == 0 ? 0 : distance(pivot, corner) + length(extent);
  if (!overlaps(inflate(target, swing), {{}, view.screen})) return;
  queue_->add(sprite.image, {source, target, def.tint, {}, 0, def.flip_x, def.flip_y}, pivot,
              view.y_down ? def.angle : -def.angle);
}

void Screen::write(std::string_view words, const TextDef& def) {
  Check("Screen::write").finite("position", def.position).positive("size", def.size).enforce();
  const float height = def.size * display_camera_.pixels_per_unit;
  const float made = std::clamp(std::round(height), 1.0f, largest_letter);
  const float stretch = height > largest_letter ? height / made : 1;
  const float unit = height / font::capital;
  const float before = def.align == Align::left ? 0 : def.align == Align::center ? 0.5f : 1;
  const Vec2 first = display_camera_.to_screen(def.position) +
                     Vec2{font::pen_radius * unit - before * text_width(words, height), 0};
  const auto pass = [&](bool outline, Color color) {
    Vec2 pen = first;
    for (const std::size_t glyph : font::glyphs_of(words)) {
      if (inflate({{}, display_camera_.screen}, 2 * height).contains(pen)) {
        const Letter& letter = queue_->letter(glyph, static_cast<int>(made), outline);
        const Vec2 corner = pen - letter.origin * stretch;
        const Vec2 pixels = letter.image.size();
        queue_->add(letter.image, {{{}, pixels}, {corner, corner + pixels * stretch}, color});
      }
      pen.x += font::advance(glyph) * unit;
    }
  };
  if (def.outline) pass(true, *def.outline);
  pass(false, def.color);
}

void Screen::fill(std::span<const Vec2> convex_polygon, Color color) {
  Points pixels;
  for (const Vec2 point : convex_polygon) pixels.push_back(display_camera_.to_screen(point));
  queue_->add_fan(pixels, color);
}

// Lines are thin quads, so that a whole debug picture is one batch.
void Screen::stroke(std::span<const Vec2> points, bool closed, Color color) {
  const float half_width = 0.7f * backend().density();
  for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
    const Vec2 from = display_camera_.to_screen(points[(i + points.size() - 1) % points.size()]);
    const Vec2 to = display_camera_.to_screen(points[i]);
    const Vec2 side = perp(normalize(to - from)) * half_width;
    queue_->add_fan(std::array{from - side, to - side, to + side, from + side}, color);
  }
}

void Screen::text(Vec2 point, std::string_view words, Color color) {
  write(words, {.position = point, .size = 10 / layer_camera_.pixels_per_unit, .color = color});
}

}  // namespace jounce::media
