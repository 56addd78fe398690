module;
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <variant>

#include "syntax/syntax.hpp"
module jounce.tiled;

import :values;
import jounce.check;

namespace jounce::tiled {
namespace {

/// An inherited value is parsed once for each heir, so a padded one must not get through.
constexpr std::size_t longest_value = 400;

/// Takes the next character that counts from a name, in lower case. Gives -1 at the end.
int next_letter(std::string_view& name) {
  while (!name.empty()) {
    const auto letter = static_cast<unsigned char>(name.front());
    name.remove_prefix(1);
    if (letter >= 'A' && letter <= 'Z') return letter - 'A' + 'a';
    if (letter != ' ' && letter != '-' && letter != '_') return letter;
  }
  return -1;
}

int compare_names(std::string_view a, std::string_view b) {
  for (;;) {
    const int letter = next_letter(a);
    const int difference = letter - next_letter(b);
    if (difference != 0 || letter < 0) return difference;
  }
}

std::string text_of(bool value) { return value ? "true" : "false"; }
std::string text_of(const std::string& value) { return value; }
std::string text_of(const std::filesystem::path& value) { return utf8(value); }
std::string text_of(Reference value) { return std::to_string(value.id); }

std::string text_of(double value) {
  constexpr double max_whole = 1e15;  // under 2^53, so every digit is exact
  if (std::abs(value) < max_whole && value == std::floor(value))
    return std::to_string(static_cast<std::int64_t>(value));
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string text_of(Color value) {
  std::string text = "#";
  for (const int channel : {value.a, value.r, value.g, value.b}) {
    for (const int digit : {channel / 16, channel % 16}) text += "0123456789abcdef"[digit];
  }
  return text;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) { return compare_names(a, b) == 0; }
bool name_before(std::string_view a, std::string_view b) { return compare_names(a, b) < 0; }

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view one) { return same_name(name, one); });
}

std::optional<double> parse_number(std::string_view text) {
  if (text.size() > longest_value) return std::nullopt;
  text = syntax::trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
#ifdef __cpp_lib_to_chars
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
#else
  // libc++ may have no `from_chars` for doubles. A stream would take hexadecimal as well.
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  if (text.starts_with('+') || text.find_first_not_of("0123456789+-.eE") != text.npos ||
      !(stream >> value) || !stream.eof())
    return std::nullopt;
#endif
  return value;
}

std::optional<bool> parse_flag(std::string_view text) {
  if (text.size() > longest_value) return std::nullopt;
  text = syntax::trim(text);
  if (text == "1" || is_one_of(text, {"true", "yes"})) return true;
  if (text == "0" || is_one_of(text, {"false", "no"})) return false;
  return std::nullopt;
}

std::optional<Vec2> parse_point(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::optional<double> x = parse_number(text.substr(0, comma));
  const std::optional<double> y = parse_number(text.substr(comma + 1));
  if (!x || !y) return std::nullopt;
  return Vec2{narrow(*x), narrow(*y)};
}

std::optional<Color> parse_color(std::string_view text) {
  text = syntax::trim(text);
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, 16);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return Color::hex(value).with_alpha(text.size() == 8 ? static_cast<std::uint8_t>(value >> 24)
                                                       : std::uint8_t{255});
}

std::optional<bool> as_flag(const Property::Value& value) { return parse_flag(as_text(value)); }

std::optional<double> as_number(const Property::Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* text = std::get_if<std::string>(&value)) return parse_number(*text);
  return std::nullopt;
}

std::string as_text(const Property::Value& value) {
  return std::visit([](const auto& one) { return text_of(one); }, value);
}

float narrow(double value) {
  return static_cast<float>(std::clamp<double>(value, -Check::largest, Check::largest));
}

// The generic form would take a slash out of a URL.
std::string utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string().find(u8"://") != std::u8string::npos
                                 ? path.u8string()
                                 : path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string misfit(std::string_view name, const Property::Value& value,
                   std::string_view requirement) {
  return join({"property ", syntax::quote(name), " is ", syntax::quote(as_text(value)),
               "; it must be ", requirement});
}

std::string describe(std::string_view kind, int id, std::string_view name) {
  return join(
      {kind, id != 0 ? join({" ", id}) : "", name.empty() ? "" : " " + syntax::quote(name)});
}

}  // namespace jounce::tiled
