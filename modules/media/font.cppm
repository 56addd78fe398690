// The built-in font. Its letters are the paths of a round pen, so they are sharp at any size.
module;
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>
module jounce.media:font;

import jounce.draw;

namespace jounce::media::font {

// A point is two hexadecimal digits: x, and then y from the top. Capitals run from 1 down to b,
// small letters from 4, and tails to e. A point after ~ is pulled toward, as in a quadratic spline,
// and a space lifts the pen.
// clang-format off
inline constexpr std::array<std::string_view, 100> paths{
    "", "0108 0b0b", "0104 3134", "311b 715b 1484 0878",                           //  !"#
    "63~5232~0204~0636~6668~6a3a~1a09 303c", "711b 11~31~35~05~0111 7b~5b~57~87~8b7b",  // $%
    "7b24~0131~6144~3526~07~0b3b~6b77", "0104", "30~03~093c", "00~33~390c",        // &'()
    "3137 0256 6216", "3339 0666", "1b0d", "0747", "0b0b", "500c",                 // *+,-./
    "31~6166~6b3b~0b06~0131", "23414b", "03~1131~6164~66380b6b",                   // 012
    "02~1131~61~6636 2636~66~6b3b~1b0a", "5b510868", "611106~1535~65~6b3b~1b0a",   // 345
    "51~0107~0b3b~6b~6535~1507", "01612b", "36~06~0131~61~6636~06~0b3b~6b~6636",   // 678
    "1b~6b65~6131~01~0737~5765", "0505 0b0b", "1515 1b0d", "530659", "0565 0868",  // 9:;<=
    "035609", "03~0131~6163~6546~3638 3b3b", "65~35~3959~6965 68~69~9996~9151~0107~0d5d",  // >?@
    "0b418b 1878", "0b0131~61~663606 36~76~7b3b0b", "72~6141~0106~0b4b~6b7a",      // ABC
    "010b3b~8b86~813101", "61010b6b 0656", "61010b 0656",                          // DEF
    "72~6141~0106~0b4b~8b8757", "010b 717b 0676", "010b", "5158~5b2b~1b0a",        // GHIJ
    "010b 6107 257b", "010b6b", "0b0148818b", "0b017b71",                          // KLMN
    "41~8186~8b4b~0b06~0141", "0b0131~71~773707", "41~8186~8b4b~0b06~0141 588c",   // OPQ
    "0b0131~71~773707 377b", "62~5131~01~0536~67~6b3b~1b0a", "0181 414b",          // RST
    "0107~0b3b4b~7b7771", "014b81", "013b639bc1", "017b 710b", "014781 474b",      // UVWXY
    "01710b7b", "30000c3c", "005c", "00303c0c", "053165", "0d6d", "0123",          // Z[\]^_`
    "646b 66~5434~04~0b3b~5b69", "010b 06~1434~64~6b3b~1b09", "55~4434~04~0b3b~4b5a",  // abc
    "616b 66~5434~04~0b3b~5b69", "0767~6434~04~0b3b~5b6a", "51~2124 242b 0555",    // def
    "646b~6e3e~2e1d 66~5434~04~0a3a~5a68", "010b 07~0434~64676b", "040b 0101",     // ghi
    "242c~2e0e 2121", "010b 5408 275b", "0109~0b2b",                               // jkl
    "040b 07~0424~54575b 57~5484~a4a7ab", "040b 07~0434~64676b", "34~64~6b3b~0b~0434",  // mno
    "040e 06~1434~64~6b3b~1b09", "646e 66~5434~04~0b3b~5b69", "040b 08~0444",      // pqr
    "55~4424~04~0727~58~5b2b~1b0a", "2229~2b4b 0444", "646b 0408~0b3b~6b68",       // stu
    "043b64", "042b558ba4", "046b 640b", "043b 642d~2e0e", "04540b5b",             // vwxyz
    "40~2023~2606~2629~2c4c", "000d", "00~2023~2646~2629~2c0c", "07~1436~5865",    // {|}~
    "420649 0696", "054185 414b", "529659 0696", "074b87 414b", "01616b0b01"};     // arrows, box
// clang-format on

inline constexpr std::size_t first_arrow = 95;
inline constexpr std::size_t missing = 99;
/// These are in the units of the paths.
inline constexpr float capital = 11.6f;  ///< With the pen's width.
inline constexpr float middle = 6;
inline constexpr float pen_radius = 0.8f;
inline constexpr float outline_radius = 2;
inline constexpr float gap = 3.1f;
inline constexpr float line_height = 14;

constexpr float digit(char c) { return static_cast<float>(c <= '9' ? c - '0' : c - 'a' + 10); }

struct Line {
  Vec2 from;
  Vec2 to;
};

std::vector<Line> lines_of(std::size_t glyph) {
  std::vector<Line> lines;
  std::string_view rest = paths[glyph];
  const auto point = [&](std::size_t at) { return Vec2{digit(rest[at]), digit(rest[at + 1])}; };
  bool lifted = true;
  for (Vec2 pen; !rest.empty();) {
    if (rest[0] == ' ') {
      lifted = true;
      rest.remove_prefix(1);
    } else if (rest[0] == '~') {
      const Vec2 from = pen;
      const Vec2 pull = point(1);
      const Vec2 to = rest[3] == '~' ? lerp(pull, point(4), 0.5f) : point(3);
      for (int i = 1; i <= 8; ++i) {
        const float t = static_cast<float>(i) / 8;
        lines.push_back({pen, lerp(lerp(from, pull, t), lerp(pull, to, t), t)});
        pen = lines.back().to;
      }
      rest.remove_prefix(3);
    } else {
      if (!lifted) lines.push_back({pen, point(0)});
      pen = point(0);
      lifted = false;
      rest.remove_prefix(2);
    }
  }
  return lines;
}

/// From one letter's origin to the next one's.
float advance(std::size_t glyph) {
  static const auto advances = [] {
    std::array<float, paths.size()> all{};
    for (std::size_t i = 0; i < all.size(); ++i) {
      float width = i == 0 ? 2 : 0;
      for (const Line& line : lines_of(i)) width = std::max({width, line.from.x, line.to.x});
      // Digits share a width, so that a counter does not shake.
      all[i] = (i >= '0' - ' ' && i <= '9' - ' ' ? 6 : width) + gap;
    }
    return all;
  }();
  return advances[glyph];
}

std::vector<std::size_t> glyphs_of(std::string_view utf8) {
  constexpr std::array<std::string_view, 4> arrows{"←", "↑", "→", "↓"};
  std::vector<std::size_t> glyphs;
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    const auto byte = static_cast<unsigned char>(utf8[i]);
    if (byte >= ' ' && byte <= '~') {
      glyphs.push_back(byte - std::size_t{' '});
    } else if (byte < 0x80 || byte >= 0xc0) {  // the others continue a letter
      const auto arrow = std::ranges::find(arrows, utf8.substr(i, 3));
      glyphs.push_back(arrow == arrows.end() ? missing : first_arrow + (arrow - arrows.begin()));
    }
  }
  return glyphs;
}

/// How much of each pixel a letter covers, row by row.
struct Stencil {
  int width = 0;
  int height = 0;
  Vec2 origin{};  ///< The pixel at which the paths' (0, `middle`) lies.
  std::vector<std::uint8_t> coverage{};
};

Stencil stencil_of(std::size_t glyph, float pixels_per_unit, float radius) {
  const float border = std::ceil(radius * pixels_per_unit) + 1;
  const Vec2 origin{border + 0.5f, border + middle * pixels_per_unit};
  Stencil stencil{static_cast<int>(advance(glyph) * pixels_per_unit + 2 * border),
                  static_cast<int>(line_height * pixels_per_unit + 2 * border), origin};
  stencil.coverage.resize(static_cast<std::size_t>(stencil.width) * stencil.height);
  const float reach = radius * pixels_per_unit + 0.5f;
  for (const Line& line : lines_of(glyph)) {
    const Vec2 from = origin + (line.from - Vec2{0, middle}) * pixels_per_unit;
    const Vec2 along = (line.to - line.from) * pixels_per_unit;
    const Aabb box = inflate(extend({from, from}, along), reach);
    const int right = std::min(stencil.width - 1, static_cast<int>(box.max.x));
    const int bottom = std::min(stencil.height - 1, static_cast<int>(box.max.y));
    for (int y = static_cast<int>(box.min.y); y <= bottom; ++y) {
      for (int x = static_cast<int>(box.min.x); x <= right; ++x) {
        const Vec2 offset = Vec2{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f} - from;
        const float t = std::clamp(dot(offset, along) / (dot(along, along) + 1e-9f), 0.0f, 1.0f);
        const float covered = std::clamp(reach - distance(offset, along * t), 0.0f, 1.0f);
        std::uint8_t& pixel = stencil.coverage[static_cast<std::size_t>(y) * stencil.width + x];
        pixel = std::max(pixel, static_cast<std::uint8_t>(covered * 255));
      }
    }
  }
  return stencil;
}

}  // namespace jounce::media::font
