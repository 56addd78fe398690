// A liquid's surface is a contour of a sum of bumps, one on each particle, found by marching
// squares.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>
module jounce.draw;

import jounce.fluids;
import :painters;

namespace jounce {
namespace {

/// In radii. With this level, the contour lies about a radius outside the outermost centres.
constexpr float bump_radius = 2.6f, contour_level = 0.72f;
/// A square is a radius wide, or this many pixels if that is more.
constexpr float least_square = 2.5f;
/// Along a side of the view. It bounds the work for a camera of any size.
constexpr float most_squares = 2048;

Color shaded(Color color, float toward_white) {
  const auto mix = [&](std::uint8_t value) {
    const float end = toward_white > 0 ? 255 : 0, from = value;
    return static_cast<std::uint8_t>(from + (end - from) * std::abs(toward_white));
  };
  return {mix(color.r), mix(color.g), mix(color.b), color.a};
}

class Surface {
 public:
  Surface(std::span<const Vec2> centers, float radius, float square) : square_(square) {
    const float reach = std::max(bump_radius * radius, 1.5f * square);
    level_ = contour_level * (reach / (bump_radius * radius)) * (reach / (bump_radius * radius));
    Aabb box{centers[0], centers[0]};
    for (const Vec2 center : centers) box = merge(box, {center, center});
    box = inflate(box, reach + 2 * square);
    // The squares keep their places as the liquid moves, or its outline would shimmer.
    corner_ = Vec2{std::floor(box.min.x / square), std::floor(box.min.y / square)} * square;
    columns_ = static_cast<int>(box.size().x / square) + 3;
    rows_ = static_cast<int>(box.size().y / square) + 3;
    heights_.resize(static_cast<std::size_t>(columns_) * rows_);
    for (const Vec2 center : centers) add_bump((center - corner_) / square, reach / square);
  }

  /// Opaque pieces overlap by `bleed`, so that no seam shows between them.
  void draw(Renderer& out, Color color, float bleed) const {
    std::vector<std::array<Vec2, 2>> contour;
    for (int row = 0; row + 1 < rows_; ++row) {
      for (int column = 0; column + 1 < columns_; ++column) {
        const int first = column;
        while (column + 2 < columns_ && is_full(column, row)) ++column;
        if (column > first) {
          const Aabb run = inflate({point(first, row), point(column, row + 1)}, bleed);
          out.fill(
              std::array{run.min, Vec2{run.max.x, run.min.y}, run.max, Vec2{run.min.x, run.max.y}},
              color);
        }
        draw_square(out, column, row, color, bleed, contour);
      }
    }
    for (const auto& piece : contour) out.stroke(piece, false, shaded(color, 0.55f));
  }

 private:
  void add_bump(Vec2 at, float reach) {
    const auto from = [&](float middle) {
      return std::max(0, static_cast<int>(middle - reach) + 1);
    };
    const auto to = [&](float middle, int count) {
      return std::min(count - 1, static_cast<int>(middle + reach));
    };
    for (int row = from(at.y); row <= to(at.y, rows_); ++row) {
      for (int column = from(at.x); column <= to(at.x, columns_); ++column) {
        const Vec2 away = Vec2{static_cast<float>(column), static_cast<float>(row)} - at;
        const float rest = std::max(0.0f, 1 - length_squared(away) / (reach * reach));
        heights_[static_cast<std::size_t>(row) * columns_ + column] += rest * rest;
      }
    }
  }

  [[nodiscard]] float above(int column, int row) const {
    return heights_[static_cast<std::size_t>(row) * columns_ + column] - level_;
  }
  [[nodiscard]] bool is_full(int column, int row) const {
    return std::min({above(column, row), above(column + 1, row), above(column, row + 1),
                     above(column + 1, row + 1)}) > 0;
  }
  [[nodiscard]] Vec2 point(int column, int row) const {
    return corner_ + Vec2{static_cast<float>(column), static_cast<float>(row)} * square_;
  }

  /// Its wet corners and the crossings between, which all lie on its sides and so are convex.
  void draw_square(Renderer& out, int column, int row, Color color, float bleed,
                   std::vector<std::array<Vec2, 2>>& contour) const {
    const std::array heights{above(column, row), above(column + 1, row), above(column + 1, row + 1),
                             above(column, row + 1)};
    if (std::ranges::max(heights) <= 0) return;
    const Aabb box = inflate({point(column, row), point(column + 1, row + 1)}, bleed);
    const std::array corners{box.min, Vec2{box.max.x, box.min.y}, box.max,
                             Vec2{box.min.x, box.max.y}};
    InlineVector<Vec2, 6> polygon;
    InlineVector<std::size_t, 2> exits;
    for (std::size_t k = 0; k < corners.size(); ++k) {
      const std::size_t next = (k + 1) % corners.size();
      if (heights[k] > 0) polygon.push_back(corners[k]);
      if ((heights[k] > 0) == (heights[next] > 0)) continue;
      if (heights[k] > 0) exits.push_back(polygon.size());
      polygon.push_back(lerp(corners[k], corners[next], heights[k] / (heights[k] - heights[next])));
    }
    out.fill({polygon.begin(), polygon.size()}, color);
    for (const std::size_t exit : exits)
      contour.push_back({polygon[exit], polygon[(exit + 1) % polygon.size()]});
  }

  float square_, level_;
  Vec2 corner_;
  int columns_, rows_;
  std::vector<float> heights_;
};

void draw_grain(Renderer& out, Vec2 center, float radius, Color color, std::uint32_t index) {
  constexpr float half = 0.5f, high = 0.866f;
  const auto at = [&](float x, float y) { return center + Vec2{x, y} * radius; };
  Random random(index);
  out.fill(std::array{at(1, 0), at(half, high), at(-half, high), at(-1, 0), at(-half, -high),
                      at(half, -high)},
           shaded(color, random.uniform(-0.22f, 0.12f)));
}

}  // namespace

void draw_fluids(const World& world, Renderer& renderer, const Palette& palette) {
  const Camera camera = renderer.camera();
  const float pixel = 1 / camera.pixels_per_unit;
  for (const fluids::Fluid* fluid : world.behaviors<fluids::Fluid>()) {
    const Vec2 shift = fluid->settings().origin - camera.origin;
    const float radius = fluid->radius();
    const float square =
        std::max({radius, least_square * pixel, length(camera.visible().size()) / most_squares});
    const Aabb view = inflate(camera.visible(), 2 * bump_radius * square);
    const auto color_of = [&](const std::optional<std::uint32_t>& own, Color usual) {
      return own ? Color::hex(*own).with_alpha(usual.a) : usual;
    };
    std::map<std::optional<std::uint32_t>, std::vector<Vec2>> liquids;
    std::vector<fluids::Drop> grains;
    fluid->for_each_shown({view.min - shift, view.max - shift}, [&](const fluids::Drop& drop) {
      if (!view.contains(drop.position + shift)) return;
      if (drop.substance.granular) return grains.push_back(drop);
      liquids[drop.substance.color].push_back(drop.position + shift);
    });
    for (const auto& [own, centers] : liquids) {
      const Color color = color_of(own, palette.water);
      Surface(centers, radius, square).draw(renderer, color, color.a == 255 ? pixel / 2 : 0);
    }
    for (const fluids::Drop& grain : grains) {
      draw_grain(renderer, grain.position + shift, std::max(1.2f * radius, pixel),
                 color_of(grain.substance.color, palette.sand), grain.id.index);
    }
  }
}

}  // namespace jounce
