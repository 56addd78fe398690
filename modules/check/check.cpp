module;
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
module jounce.check;

import jounce.math;

namespace jounce {
namespace {

template <class Real>
std::string shortest(Real value) {
  std::array<char, 32> digits{};
#ifdef __EMSCRIPTEN__
  // The tables behind std::to_chars would add 100 KB to a download.
  for (int count = 6; count <= std::numeric_limits<Real>::max_digits10; ++count) {
    std::snprintf(digits.data(), digits.size(), "%.*g", count, double{value});
    if (static_cast<Real>(std::strtod(digits.data(), nullptr)) == value) break;
  }
  return digits.data();
#else
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
#endif
}

}  // namespace

Piece::Piece(const char* words) : text(words) {}
Piece::Piece(std::string_view words) : text(words) {}
Piece::Piece(std::string words) : text(std::move(words)) {}
Piece::Piece(float value) : text(shortest(value)) {}
Piece::Piece(double value) : text(shortest(value)) {}
Piece::Piece(Vec2 value) : text(join({"(", value.x, ", ", value.y, ")"})) {}
Piece::Piece(PrecisePoint value) : text(join({"(", value.x, ", ", value.y, ")"})) {}

std::string join(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) text += piece.text;
  return text;
}

void Check::refuse(std::string_view problem) {
  if (!error_) error_.emplace(join({subject_, ": ", problem}));
}

void Check::refuse(std::string_view name, const Piece& value, std::string_view requirement) {
  refuse(join({name, " is ", value, "; it must be ", requirement}));
}

void Check::refuse_range(std::string_view name, float value, float low, float high) {
  if (!std::isfinite(value)) return refuse(name, value, "finite");
  refuse(name, value, value < low ? join({"at least ", low}) : join({"at most ", high}));
}

void Check::refuse_place(std::string_view name, PrecisePoint value, float bound) {
  refuse(name, value,
         std::isfinite(value.x) && std::isfinite(value.y)
             ? join({"within ", bound, " on each axis"})
             : "finite");
}

void Check::refuse_range(std::string_view name, Vec2 value, float bound) {
  refuse(name, value, is_finite(value) ? join({"within ", bound, " on each axis"}) : "finite");
}

}  // namespace jounce
