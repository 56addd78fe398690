module;
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <tuple>
#include <utility>
#include <vector>
module jounce.media;

import :font;
import :queue;

namespace jounce::media {
namespace {

/// Text that zooms makes letters of ever new sizes, so the store is emptied when it has this many.
constexpr std::size_t most_letters = 2000;

/// Edges often lie just halfway between pixels, where a float's error would part two neighbours. So
/// it turns a little short of halfway.
Vec2 whole(Vec2 pixel) { return {std::floor(pixel.x + 0.503f), std::floor(pixel.y + 0.503f)}; }

}  // namespace

Vec2 Image::size() const { return texture_ ? texture_->size : Vec2{}; }

Queue::Queue(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}

Image Queue::image_of(std::shared_ptr<const Texture> texture) const {
  Image image;
  image.owner_ = backend_;
  image.texture_ = std::move(texture);
  return image;
}

bool Queue::owns(const Image& image) const {
  return image.texture_ && image.owner_.lock() == backend_;
}

const Letter& Queue::letter(std::size_t glyph, int pixels, bool outline) {
  const std::tuple key(glyph, pixels, outline);
  if (const auto found = letters_.find(key); found != letters_.end()) return found->second;
  if (letters_.size() >= most_letters) letters_.clear();
  const font::Stencil stencil = font::stencil_of(glyph, static_cast<float>(pixels) / font::capital,
                                                 outline ? font::outline_radius : font::pen_radius);
  std::vector<Color> white;
  white.reserve(stencil.coverage.size());
  for (const std::uint8_t alpha : stencil.coverage) white.push_back({255, 255, 255, alpha});
  return letters_[key] = {image_of(backend_->upload(white, stencil.width)), stencil.origin};
}

void Queue::clear(Color background) {
  commands_.clear();
  vertices_.clear();
  backend_->clear(background);
}

void Queue::add(const Image& image, Stamp stamp, Vec2 pivot, float angle) {
  // With their corners on whole pixels, sprites that lie side by side leave no crack.
  const Aabb exact = stamp.target;
  const float askew = std::remainder(angle, pi / 2);
  const bool square = std::abs(askew) * length(exact.size()) < 0.5f;
  if (square) stamp.target = {whole(exact.min), whole(exact.max)};
  const Vec2 size = stamp.target.size();
  if (size.x <= 0 || size.y <= 0) return;
  if (image.texture_->bleeds && size != stamp.source.size())
    stamp.source = inflate(stamp.source, -0.499f);
  stamp.pivot = {(pivot.x - exact.min.x) / exact.size().x * size.x,
                 (pivot.y - exact.min.y) / exact.size().y * size.y};
  stamp.degrees = square ? std::round(degrees(angle - askew)) : degrees(angle);
  commands_.push_back({order_, image.texture_, stamp});
}

void Queue::add_fan(std::span<const Vec2> pixels, Color color) {
  if (pixels.size() < 3) return;
  if (commands_.empty() || commands_.back().texture || commands_.back().order != order_)
    commands_.push_back({.order = order_, .first = vertices_.size()});
  for (std::size_t i = 2; i < pixels.size(); ++i) {
    for (const Vec2 p : {pixels[0], pixels[i - 1], pixels[i]}) vertices_.push_back({p, color});
  }
  commands_.back().count = vertices_.size() - commands_.back().first;
}

void Queue::flush() {
  std::ranges::stable_sort(commands_, {}, &Command::order);
  for (const Command& command : commands_) {
    if (command.texture) {
      backend_->paint(*command.texture, command.stamp);
    } else {
      backend_->paint(std::span(vertices_).subspan(command.first, command.count));
    }
  }
  commands_.clear();
  vertices_.clear();
}

}  // namespace jounce::media
