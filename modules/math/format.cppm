// std::format support. The specification applies to each number: "{:.1f}" gives "(1.0, 2.0)".
module;
#include <format>
#include <string>
export module jounce.math:format;

import jounce.arena;

import :aabb;
import :precise_point;
import :transform;
import :vec2;

namespace jounce {

template <class Formatter, class First, class Second, class Context>
auto format_pair(const Formatter& formatter, First first, Second second, const char* marks,
                 Context& context) {
  const auto put = [&](char mark) {
    auto out = context.out();
    *out++ = mark;
    context.advance_to(out);
  };
  put(marks[0]);
  context.advance_to(formatter.format(first, context));
  put(',');
  put(' ');
  context.advance_to(formatter.format(second, context));
  put(marks[1]);
  return context.out();
}

}  // namespace jounce

template <>
struct std::formatter<jounce::Vec2> {
  constexpr auto parse(auto& context) { return number.parse(context); }
  auto format(float value, auto& context) const { return number.format(value, context); }
  auto format(jounce::Vec2 v, auto& context) const {
    return jounce::format_pair(number, v.x, v.y, "()", context);
  }
  std::formatter<float> number;
};

template <>
struct std::formatter<jounce::PrecisePoint> : std::formatter<double> {
  auto format(jounce::PrecisePoint p, auto& context) const {
    return jounce::format_pair<std::formatter<double>>(*this, p.x, p.y, "()", context);
  }
};

/// As its angle.
template <>
struct std::formatter<jounce::Rotation> : std::formatter<jounce::Vec2> {
  auto format(jounce::Rotation r, auto& context) const { return number.format(r.angle(), context); }
};

/// As "[(x, y), angle]".
template <>
struct std::formatter<jounce::Transform> : std::formatter<jounce::Vec2> {
  auto format(const jounce::Transform& t, auto& context) const {
    return jounce::format_pair<std::formatter<jounce::Vec2>>(*this, t.position, t.rotation.angle(),
                                                             "[]", context);
  }
};

/// As "[min, max]".
template <>
struct std::formatter<jounce::Aabb> : std::formatter<jounce::Vec2> {
  auto format(const jounce::Aabb& box, auto& context) const {
    return jounce::format_pair<std::formatter<jounce::Vec2>>(*this, box.min, box.max, "[]",
                                                             context);
  }
};

template <>
struct std::formatter<jounce::rewinding::Rewound<std::string>> : std::formatter<std::string> {};
